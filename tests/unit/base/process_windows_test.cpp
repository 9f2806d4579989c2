#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thread>

#include "fragplay/error.hpp"
#include "fragplay/files.hpp"
#include "platform/module.hpp"
#include "platform/process.hpp"

namespace fragplay::platform {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// tests/windows/helper.cpp, which is found beside this program.
constexpr const char* helper = "windows_helper";

TEST(Process, TransfersMoreThanAPipeHoldsInBothDirections) {
    Bytes sent(5'000'000);
    for (std::size_t index = 0; index < sent.size(); ++index) sent[index] = static_cast<std::uint8_t>(index % 251);
    Process process({helper, "copy"}, {.pipe_input = true, .pipe_output = true});
    std::jthread writer([&] { EXPECT_TRUE(process.write(sent)); });
    Bytes received(sent.size());
    EXPECT_EQ(process.read(received), sent.size());
    writer.join();
    EXPECT_TRUE(received == sent);
    EXPECT_TRUE(process.wait().succeeded);
}

TEST(Process, PassesArgumentsAsTextAndReportsTheFailure) {
    const std::vector<std::string> arguments{"", "a b\\", "\\\"", "\" & calc \"", "%PATH%^|", "é日本😀", "*"};
    std::vector<std::string> command{helper};
    std::string expected;
    for (const std::string& argument : arguments) {
        command.push_back(argument);
        expected += argument + '\n';
    }
    const ProcessResult result = Process(command, {}).wait();
    EXPECT_FALSE(result.succeeded);
    EXPECT_EQ(result.report, "windows_helper exited with status 3: the helper failed");
    EXPECT_EQ(read_file(library_file(helper).replace_filename("windows_helper.arguments"), 1000), expected);
}

TEST(Process, ThrowsForAMissingProgram) { EXPECT_THROW(Process({"fragplay-missing-program"}, {}), Error); }

TEST(Process, WriteFailsOnceTheChildHasExited) {
    Process process({helper, "fail"}, {.pipe_input = true});
    EXPECT_FALSE(process.write(Bytes(5'000'000)));
}

TEST(Process, KillReleasesABlockedReader) {
    Process process({helper, "sleep"}, {.pipe_output = true});
    const std::jthread killer([&] { process.kill(); });
    Bytes bytes(1);
    EXPECT_EQ(process.read(bytes), 0U);
    EXPECT_FALSE(process.wait().succeeded);
}

}  // namespace
}  // namespace fragplay::platform
