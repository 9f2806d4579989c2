// A watch follows a file or directory, not its name. So each directory that resolving a path passes through is
// watched for the one entry that the path uses, and the paths are resolved again after every change.
#include "fragplay/file_watcher.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "fragplay/log.hpp"
#include "platform/event_loop.hpp"
#include "platform/file_system.hpp"

namespace fragplay {

struct FileWatcher::State {
    using Path = std::filesystem::path;

    static constexpr std::uint64_t saved_debounce_ms = 15;
    /// Editors remove or truncate the old file before they write the new one.
    static constexpr std::uint64_t incomplete_debounce_ms = 250;
    static constexpr int max_symlink_count = 40;

    struct DirectoryWatch {
        State* state = nullptr;
        Path directory;
        std::set<std::string> entry_names;
        platform::UniqueHandle<uv_fs_event_t> handle;
    };

    // The loop's thread owns these.
    std::function<void()> on_change;
    std::vector<Path> paths;
    std::map<Path, DirectoryWatch> watches;
    platform::UniqueHandle<uv_timer_t> debounce_timer;
    bool has_warned = false;
    platform::EventLoop loop;

    explicit State(std::function<void()> callback) : on_change(std::move(callback)) {
        loop.invoke([this] { debounce_timer = loop.create_handle(this, uv_timer_init); });
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        loop.invoke([this] {
            watches.clear();
            debounce_timer.reset();
        });
    }

    void rebuild_watches() {
        // The old watches stay until the new ones have started, so that no event is lost.
        const std::map<Path, DirectoryWatch> old_watches = std::exchange(watches, {});
        for (const Path& path : paths) {
            int symlink_count = 0;
            const Path resolved = watch_components({}, path, symlink_count);
            // Events name a file as the file system does, which may differ from `path` in letter case.
            if (const Path final_path = platform::get_final_path(resolved); final_path != resolved) {
                watch_components({}, final_path, symlink_count);
            }
        }
    }

    /// Resolves `path` from `directory` as the system would, and returns the result. Each entry is watched before it
    /// is examined.
    Path watch_components(Path directory, const Path& path, int& symlink_count) {
        if (path.has_root_path()) directory = path.root_path();
        for (const Path& name : path.relative_path()) {
            if (name.empty() || name == ".") continue;
            if (name == "..") {
                directory = directory.parent_path();
                continue;
            }
            watch_entry(directory, name);
            std::error_code not_a_symlink;
            const Path target = std::filesystem::read_symlink(directory / name, not_a_symlink);
            directory = not_a_symlink || ++symlink_count > max_symlink_count
                            ? directory / name
                            : watch_components(directory, target, symlink_count);
        }
        return directory;
    }

    void watch_entry(const Path& directory, const Path& name) {
        DirectoryWatch& watch = watches[directory];
        watch.entry_names.insert(name.string());
        if (watch.handle) return;
        watch.state = this;
        watch.directory = directory;
        watch.handle = loop.create_handle(&watch, uv_fs_event_init);
        const int status = uv_fs_event_start(watch.handle.get(), on_event, directory.string().c_str(), 0);
        // A directory that is missing or unreadable is covered by the watch on its parent.
        if ((status == UV_ENOSPC || status == UV_EMFILE) && !std::exchange(has_warned, true)) {
            log::warning(
                fmt::format("cannot watch {} for changes: the system's limit on file watches is reached "
                            "(fs.inotify.max_user_{} on Linux)",
                            directory.string(), status == UV_ENOSPC ? "watches" : "instances"));
        }
    }

    static void on_event(uv_fs_event_t* handle, const char* name, int /*events*/, int /*status*/) {
        const DirectoryWatch& watch = *static_cast<DirectoryWatch*>(handle->data);
        if (name != nullptr && !watch.entry_names.contains(name)) return;
        std::error_code not_a_file;
        const bool is_saved =
            name != nullptr && std::filesystem::file_size(watch.directory / name, not_a_file) > 0 && !not_a_file;
        uv_timer_start(watch.state->debounce_timer.get(), on_debounce_timeout,
                       is_saved ? saved_debounce_ms : incomplete_debounce_ms, 0);
    }

    static void on_debounce_timeout(uv_timer_t* timer) {
        State& state = *static_cast<State*>(timer->data);
        // On Windows a deleted directory stays until its watch closes. `on_change` covers events that this loses.
        state.watches.clear();
        state.rebuild_watches();
        state.on_change();
    }
};

FileWatcher::FileWatcher(std::function<void()> on_change) : state_(std::make_unique<State>(std::move(on_change))) {}

FileWatcher::~FileWatcher() = default;

void FileWatcher::watch(const std::vector<std::filesystem::path>& paths) {
    state_->loop.invoke([&] {
        state_->paths.clear();
        for (const std::filesystem::path& path : paths) {
            std::error_code no_working_directory;
            state_->paths.push_back(std::filesystem::absolute(path, no_working_directory));
        }
        state_->rebuild_watches();
    });
}

}  // namespace fragplay
