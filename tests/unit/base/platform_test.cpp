// What each system implements in its own way.
#include <gtest/gtest.h>

#include <optional>

#include "platform/encoding.hpp"
#include "platform/file_lock.hpp"
#include "platform/local_time.hpp"
#include "project/names.hpp"
#include "unit/support.hpp"

namespace fragplay::platform {
namespace {

using namespace std::string_view_literals;

TEST(Encoding, ConvertsUtf16OfEitherByteOrderAndRejectsMalformedInput) {
    EXPECT_EQ(utf16_to_utf8("\xFF\xFE\xE9\0\x3D\xD8\0\xDE"sv), "é😀");
    EXPECT_EQ(utf16_to_utf8("\xFE\xFF\0\xE9\xD8\x3D\xDE\0"sv), "é😀");
    EXPECT_EQ(utf16_to_utf8("\xFF\xFE"sv), "");
    EXPECT_EQ(utf16_to_utf8("\xFF\xFE\x3D\xD8 \0"sv), std::nullopt);
    EXPECT_EQ(utf16_to_utf8("\xFF\xFE \0 "sv), std::nullopt);
}

TEST(Encoding, KeepsUtf8AndReadsOtherBytesAsLatin1) {
    EXPECT_EQ(as_utf8("é \xE9 😀\xA9\xC3"), "é é 😀©Ã");
    EXPECT_EQ(as_utf8("\xED\xA1\xA1"), "í¡¡");  // A surrogate.
}

TEST(LocalTime, RoundTripsDatesOnBothSidesOfTheEpoch) {
    for (const int year : {1700, 1969, 1970, 2024, 2200}) {
        const std::tm date{.tm_hour = 12, .tm_mday = 28, .tm_mon = 1, .tm_year = year - 1900, .tm_isdst = -1};
        const std::time_t seconds = from_local_time(date);
        EXPECT_EQ(seconds < 0, year < 1970);
        const std::tm result = to_local_time(seconds);
        EXPECT_EQ(std::tuple(result.tm_year + 1900, result.tm_mon, result.tm_mday, result.tm_hour),
                  std::tuple(year, 1, 28, 12));
    }
}

TEST(FileLock, HasOneHolderAtATime) {
    const std::filesystem::path directory = create_temporary_directory();
    {
        std::optional<FileLock> first(directory / "locks" / "é");
        FileLock second(directory / "locks" / "é");
        EXPECT_TRUE(first->try_lock());
        EXPECT_FALSE(second.try_lock());
        first.reset();
        EXPECT_TRUE(second.try_lock());
    }
    std::filesystem::remove_all(directory);
}

TEST(SafeName, IsValidOnWindowsOnEverySystem) {
    EXPECT_EQ(safe_name("CON"), "CON_");
    EXPECT_EQ(safe_name("aux.v2"), "aux_.v2");
    EXPECT_EQ(safe_name("Lpt1"), "Lpt1_");
    EXPECT_EQ(safe_name("a:b?."), "a-b");
    EXPECT_EQ(safe_name("console"), "console");
    EXPECT_EQ(safe_name("com"), "com");
}

}  // namespace
}  // namespace fragplay::platform
