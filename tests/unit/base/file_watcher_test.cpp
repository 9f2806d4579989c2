#include "fragplay/file_watcher.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <condition_variable>
#include <fstream>
#include <iterator>
#include <mutex>
#include <optional>
#include <random>
#include <string>
#include <thread>

namespace fragplay {
namespace {

namespace fs = std::filesystem;

/// Reads the watched file after each notification, as a player reloads it.
class FileWatcherTest : public testing::Test {
protected:
    ~FileWatcherTest() override {
        watcher_.reset();
        fs::remove_all(root_);
    }

    void write(const fs::path& relative_path, const std::string& text) const {
        fs::create_directories((root_ / relative_path).parent_path());
        std::ofstream(root_ / relative_path) << text;
    }

    void watch(const fs::path& relative_path) {
        watcher_.emplace([this, path = root_ / relative_path] {
            std::ifstream file(path);
            const std::lock_guard lock(mutex_);
            reloads_.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
            reloaded_.notify_all();
        });
        watcher_->watch({root_ / relative_path});
    }

    /// A missing file reads as empty.
    bool wait_for_reload(const std::string& expected) {
        std::unique_lock lock(mutex_);
        return reloaded_.wait_for(lock, std::chrono::seconds(20),
                                  [&] { return !reloads_.empty() && reloads_.back() == expected; });
    }

    void expect_save_reloads(const fs::path& relative_path, const std::string& text) {
        write(relative_path, text);
        EXPECT_TRUE(wait_for_reload(text)) << text;
    }

    bool can_create_symlinks() const {
        fs::create_directories(root_);
        std::error_code error;
        fs::create_symlink("missing", root_ / "trial", error);
        return error != std::errc::function_not_supported;
    }

    const fs::path root_ = fs::temp_directory_path() / ("fragplay é " + std::to_string(std::random_device()()));
    std::mutex mutex_;
    std::condition_variable reloaded_;
    std::vector<std::string> reloads_;
    std::optional<FileWatcher> watcher_;
};

TEST_F(FileWatcherTest, ReportsSavesInPlaceAndByRename) {
    write("a.glsl", "original");
    watch("a.glsl");
    expect_save_reloads("a.glsl", "in place");
    write("a.tmp", "renamed");
    fs::rename(root_ / "a.tmp", root_ / "a.glsl");
    EXPECT_TRUE(wait_for_reload("renamed"));
    expect_save_reloads("a.glsl", "in place again");
}

TEST_F(FileWatcherTest, SurvivesRemovalOfItsDirectoryOrAnAncestor) {
    write("outer/inner/a.glsl", "original");
    watch("outer/inner/a.glsl");
    for (const std::string directory : {"outer/inner", "outer"}) {
        // Windows may keep a watched directory, and so its parent, until the watcher has released it.
        std::error_code error;
        for (int attempt = 0; attempt < 200 && (fs::remove_all(root_ / directory, error), error); ++attempt) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
        ASSERT_FALSE(error) << error.message();
        ASSERT_TRUE(wait_for_reload(""));
        expect_save_reloads("outer/inner/a.glsl", "recreated " + directory);
        expect_save_reloads("outer/inner/a.glsl", "edited " + directory);
    }
}

TEST_F(FileWatcherTest, FollowsThePathWhenAnAncestorIsRenamed) {
    write("outer/inner/a.glsl", "original");
    write("next/inner/a.glsl", "replacement");
    watch("outer/inner/a.glsl");
    fs::rename(root_ / "outer", root_ / "previous");
    fs::rename(root_ / "next", root_ / "outer");
    EXPECT_TRUE(wait_for_reload("replacement"));
    expect_save_reloads("outer/inner/a.glsl", "edited");
}

TEST_F(FileWatcherTest, FollowsARetargetedSymlinkInAChain) {
    if (!can_create_symlinks()) GTEST_SKIP() << "std::filesystem cannot create symbolic links here";
    write("one/a.glsl", "first");
    write("two/a.glsl", "second");
    fs::create_directory_symlink("one", root_ / "current");
    fs::create_symlink("two/../current/a.glsl", root_ / "link.glsl");
    watch("link.glsl");
    expect_save_reloads("one/a.glsl", "first, edited");
    fs::create_directory_symlink(root_ / "two", root_ / "new");
    fs::rename(root_ / "new", root_ / "current");
    EXPECT_TRUE(wait_for_reload("second"));
    expect_save_reloads("two/a.glsl", "second, edited");
}

TEST_F(FileWatcherTest, RecoversFromASymlinkCycle) {
    if (!can_create_symlinks()) GTEST_SKIP() << "std::filesystem cannot create symbolic links here";
    fs::create_symlink("a.glsl", root_ / "a.glsl");
    watch("a.glsl");
    fs::remove(root_ / "a.glsl");
    expect_save_reloads("a.glsl", "a regular file");
}

}  // namespace
}  // namespace fragplay
