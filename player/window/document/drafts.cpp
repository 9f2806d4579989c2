#include "window/document/drafts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "fragplay/error.hpp"
#include "fragplay/examples.hpp"
#include "fragplay/files.hpp"
#include "fragplay/frame.hpp"
#include "fragplay/load.hpp"
#include "window/document/autosave.hpp"
#include "window/document/text.hpp"

namespace fragplay::player {
namespace {

namespace fs = std::filesystem;

fs::path drafts_folder() { return state_folder() / "drafts"; }

/// The first line that is a comment with words in it.
std::string first_comment(std::string_view code) {
    for (const std::string_view untrimmed : split_lines(code)) {
        const std::string_view line = trim(untrimmed);
        const std::size_t words = line.find_first_not_of("/*-=# \t");
        if (line.starts_with('/') && words != std::string_view::npos) return std::string(line.substr(words));
    }
    return {};
}

}  // namespace

fs::path new_draft_path() {
    const auto [year, month_index, day, seconds] = date_uniform(std::chrono::system_clock::now());
    const int second = static_cast<int>(seconds);
    const std::string stamp = fmt::format("{:.0f}-{:02.0f}-{:02.0f}_{:02}-{:02}-{:02}", year, month_index + 1, day,
                                          second / 3600, second / 60 % 60, second % 60);

    fs::create_directories(drafts_folder());
    fs::path folder = drafts_folder() / stamp;
    // Making the folder claims its name, against other windows too.
    for (int n = 2; !fs::create_directory(folder); ++n) folder = drafts_folder() / fmt::format("{}_{}", stamp, n);
    return folder;
}

bool is_draft(const fs::path& folder) {
    std::error_code ignored;
    return fs::is_directory(folder, ignored) && fs::equivalent(folder / "..", drafts_folder(), ignored);
}

std::vector<fs::path> list_drafts() {
    std::vector<fs::path> drafts;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(drafts_folder(), ignored)) {
        if (entry.is_directory(ignored) && !fs::is_empty(entry, ignored)) drafts.push_back(entry.path());
    }
    std::ranges::sort(drafts, std::greater());
    return drafts;
}

std::string draft_summary(const fs::path& folder) try {
    const std::optional<Source> origin = read_draft_origin(folder);
    if (origin && origin->example() != nullptr) return std::string(origin->example()->title);
    if (origin) return origin->pick.empty() ? fs::path(origin->location).filename().string() : origin->pick;
    Project project = load_project(folder.string());
    if (!project.info.title.empty()) return project.info.title;
    return first_comment(code_text(tab_pass(project, PassKind::image).code));
} catch (const Error&) {
    return {};  // Opening it says what is wrong.
}

void discard_draft(const fs::path& folder) {
    if (is_draft(folder)) fs::remove_all(folder);
}

}  // namespace fragplay::player
