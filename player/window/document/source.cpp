#include "window/document/source.hpp"

#include <algorithm>
#include <array>

#include "fragplay/bindings.hpp"
#include "fragplay/error.hpp"
#include "fragplay/examples.hpp"
#include "fragplay/files.hpp"
#include "fragplay/log.hpp"
#include "fragplay/site.hpp"
#include "window/document/drafts.hpp"
#include "window/document/text.hpp"

namespace fragplay::player {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view example_prefix = "example:";
constexpr std::size_t max_playlist_bytes = 1 << 20;

constexpr std::string_view starter_code = R"(// New shader

const float speed = 1.0; // @range(0, 4) Animation speed
const vec3 tint = vec3(1.0, 0.55, 0.2); // @color Colour of the rings

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    // Centred coordinates, with y from -1 to 1.
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;

    float d = length(p) - 0.5;
    float rings = 0.5 + 0.5 * cos(24.0 * d - 3.0 * speed * iTime);
    vec3 color = tint * rings * exp(-3.0 * abs(d));

    fragColor = vec4(color, 1.0);
}
)";

bool looks_like_shader(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) return is_project_folder(path);
    return has_code_extension(path) || get_lowercase_extension(path) == ".json";
}

/// With the command line's bindings.
Source make_source(const std::string& location, const std::string& pick, const LoadOptions& options) {
    // A relative path would stop resolving if the working directory were removed and created again.
    std::error_code ignored;
    Source source{fs::exists(location, ignored) ? fs::absolute(location).string() : location, pick, options.bindings};
    for (const auto& [channel, spec] : options.channels) source.bindings.push_back({channel, spec});
    return source;
}

std::vector<Source> shaders_in(const fs::path& folder) {
    std::vector<Source> sources;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const fs::path name = entry.path().filename();
        if (!name.string().starts_with('.') && looks_like_shader(entry.path()))
            sources.push_back({(folder / name).string()});
    }
    std::ranges::sort(sources, in_natural_order, &Source::location);
    return sources;
}

std::vector<Source> read_playlist(const fs::path& file) {
    std::string text = read_file(file, max_playlist_bytes);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    std::vector<Source> sources;
    for (const std::string_view untrimmed : split_lines(text)) {
        const std::string line(trim(untrimmed));
        if (line.empty() || line.starts_with('#')) continue;
        const bool is_path = !line.starts_with(example_prefix) && line.find("://") == std::string::npos;
        sources.push_back({is_path ? (fs::absolute(file).parent_path() / line).lexically_normal().string() : line});
    }
    if (sources.empty()) throw Error(file.string() + ": the playlist names no shader");
    return sources;
}

std::vector<Source> members(Collection collection, const std::string& location, const LoadOptions& options) {
    for (const std::string& failure : collection.failures) log::warning(failure);
    if (collection.projects.size() == 1 && collection.failures.empty()) {
        return {make_source(location, options.pick, options)};
    }
    // A folder's files may be edited before their turn comes.
    std::error_code ignored;
    const bool is_folder = fs::is_directory(location, ignored);
    std::vector<Source> sources;
    for (Project& project : collection.projects) {
        sources.push_back(make_source(location, project.name, options));
        if (!is_folder) sources.back().loaded = std::make_shared<Project>(std::move(project));
    }
    return sources;
}

/// Only a lone shader is somebody's work in progress. The members of an export become drafts when they are edited.
std::vector<Source> keep(Collection collection) {
    if (collection.projects.size() > 1) return members(std::move(collection), "", {});
    const fs::path draft = new_draft_path();
    save_project(collection.projects.front(), draft);
    return {{draft.string()}};
}

}  // namespace

Project Source::load(LoadOptions options) const {
    if (loaded) return *loaded;
    options.pick = pick;
    options.bindings.insert(options.bindings.end(), bindings.begin(), bindings.end());
    return load_project(location, options);
}

std::string Source::get_persistent_location() const {
    if (example() != nullptr) return location;
    std::error_code ignored;
    const fs::path path = fs::canonical(location, ignored);
    return path.empty() ? shader_id(location).value_or("") : path.string();
}

const Example* Source::example() const {
    return location.starts_with(example_prefix) ? find_example(location.substr(example_prefix.size())) : nullptr;
}

Source example_source(const Example& example) { return {std::string(example_prefix).append(example.name)}; }

Source create_starter_draft() { return keep(load_text(starter_code, "starter")).front(); }

std::string get_lowercase_extension(const fs::path& path) { return lower_case(path.extension().string()); }

bool has_code_extension(const fs::path& path) {
    constexpr std::array<std::string_view, 4> extensions{".glsl", ".frag", ".fs", ".fsh"};
    return std::ranges::count(extensions, get_lowercase_extension(path)) != 0;
}

std::vector<Source> find_sources(const std::string& location, const LoadOptions& options) {
    if (get_lowercase_extension(location) == ".playlist") return read_playlist(location);
    std::error_code ignored;
    if (location == "-" || location == "clipboard:" || fs::is_other(location, ignored)) {
        return keep(load_projects(location, options));
    }
    try {
        return members(load_projects(location, options), location, options);
    } catch (const MissingBindingsError&) {
        return {make_source(location, options.pick, options)};
    } catch (const UsageError&) {
        throw;
    } catch (const Error&) {
        if (!fs::exists(location, ignored) || !looks_like_shader(location)) throw;
        return {make_source(location, options.pick, options)};
    }
}

std::vector<Source> paste_sources(const std::string& text, const LoadOptions& options) {
    return keep(load_text(text, "the pasted text", options));
}

Playlist::Playlist(std::vector<Source> sources) : sources_(std::move(sources)) {
    if (sources_.size() != 1) return;
    const Source lone = sources_.front();
    std::vector<Source> company;
    std::error_code ignored;
    if (lone.example() != nullptr) {
        for (const Example& example : examples()) company.push_back(example_source(example));
    } else if (fs::exists(lone.location, ignored) && !is_draft(lone.location)) {
        company = shaders_in(fs::path(lone.location).parent_path());
    }
    const auto found = std::ranges::find(company, lone.location, &Source::location);
    if (found == company.end()) return;
    *found = lone;
    position_ = static_cast<std::size_t>(found - company.begin());
    sources_ = std::move(company);
}

const Source& Playlist::current() const {
    const auto redirection = redirections_.find(position_);
    std::error_code ignored;
    const bool is_redirected = redirection != redirections_.end() && fs::exists(redirection->second.location, ignored);
    return is_redirected ? redirection->second : sources_.at(position_);
}

void Playlist::move(int steps) {
    const int count = static_cast<int>(size());
    if (count > 0)
        position_ = static_cast<std::size_t>(((static_cast<int>(position_) + steps) % count + count) % count);
}

}  // namespace fragplay::player
