#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <thread>

#include "fragplay/error.hpp"
#include "fragplay/strings.hpp"
#include "platform/process.hpp"

namespace fragplay::platform {
namespace {

using Bytes = std::vector<std::uint8_t>;

std::string read_short_output(Process& process) {
    Bytes bytes(200);
    bytes.resize(process.read(bytes));
    return {bytes.begin(), bytes.end()};
}

TEST(Process, TransfersMoreThanAPipeHoldsInBothDirections) {
    Bytes sent(5'000'000);
    for (std::size_t index = 0; index < sent.size(); ++index) sent[index] = static_cast<std::uint8_t>(index % 251);
    Process process({"cat"}, {.pipe_input = true, .pipe_output = true});
    std::jthread writer([&] { EXPECT_TRUE(process.write(sent)); });
    Bytes received(sent.size());
    EXPECT_EQ(process.read(received), sent.size());
    writer.join();
    EXPECT_TRUE(received == sent);
    EXPECT_GT(process.get_cpu_seconds(), 0);
    EXPECT_TRUE(process.wait().succeeded);
}

TEST(Process, PassesArgumentsAsText) {
    Process process({"printf", "%s", "$HOME; 'é' *"}, {.pipe_output = true});
    EXPECT_EQ(read_short_output(process), "$HOME; 'é' *");
}

TEST(Process, ReportsTheStatusAndTheEndOfStandardError) {
    Process process({"sh", "-c", "seq 100000 >&2; exit 3"}, {});
    const ProcessResult result = process.wait();
    EXPECT_FALSE(result.succeeded);
    EXPECT_THAT(result.report, testing::StartsWith("sh exited with status 3: "));
    EXPECT_THAT(result.report, testing::EndsWith("99999\n100000"));
    EXPECT_LT(result.report.size(), 2100U);
}

TEST(Process, ThrowsForAMissingProgram) { EXPECT_THROW(Process({"fragplay-missing-program"}, {}), Error); }

TEST(Process, WriteFailsWithoutASignalOnceTheChildHasExited) {
    Process process({"true"}, {.pipe_input = true});
    EXPECT_FALSE(process.write(Bytes(5'000'000)));
}

TEST(Process, HasItsOwnProcessGroupWhichKillEnds) {
    Process process({"sh", "-c", "sleep 600 & printf %-200s $$; wait"}, {.pipe_output = true});
    const int process_id = parse_user_number<int>(read_short_output(process)).value();
    EXPECT_EQ(getpgid(process_id), process_id);
    const std::jthread killer([&] { process.kill(); });
    EXPECT_EQ(read_short_output(process), "");
    EXPECT_EQ(process.wait().report, "sh was stopped by signal 9");
}

}  // namespace
}  // namespace fragplay::platform
