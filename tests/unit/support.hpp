// What tests need in order to run in every build, on every system.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <list>
#include <random>
#include <string>

#define SKIP_WITHOUT_CPU_ENGINE()                                                 \
    do {                                                                          \
        if (!FRAGPLAY_CPU_ENGINE) GTEST_SKIP() << "this build has no CPU engine"; \
    } while (false)

namespace fragplay {

/// Windows has no `setenv`.
inline void set_environment_variable(const std::string& name, const std::string& value) {
    // The environment keeps the pointer.
    static std::list<std::string> entries;
    putenv(entries.emplace_back(name + "=" + value).data());
}

/// A new directory, which the caller removes.
inline std::filesystem::path create_temporary_directory() {
    const std::filesystem::path path =
        std::filesystem::canonical(testing::TempDir()) / ("fragplay-" + std::to_string(std::random_device()()));
    std::filesystem::create_directory(path);
    return path;
}

}  // namespace fragplay
