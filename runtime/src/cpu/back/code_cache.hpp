// Machine code kept on disk, so that a shader's second start skips the code generator. Any thread or process.
#pragma once

#include <filesystem>
#include <optional>

#include "cpu/back/machine_code.hpp"

namespace fragplay::cpu {

/// The cache is only a help: an entry that cannot be read is missing, and one that cannot be written is dropped.
class CacheEntry {
public:
    CacheEntry(const ProgramSpec& spec, Purpose purpose, const Target& target);

    std::optional<Objects> read() const;
    /// Also drops the least recently used entries, if the cache has outgrown its limit.
    void write(const Objects& objects) const;

private:
    std::filesystem::path path() const;

    std::string key_;
};

}  // namespace fragplay::cpu
