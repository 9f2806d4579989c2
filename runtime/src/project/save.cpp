#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <list>

#include "fragplay/error_code.hpp"
#include "fragplay/files.hpp"
#include "fragplay/project_io.hpp"
#include "project/manifest.hpp"
#include "project/passes.hpp"
#include "project/shadertoy_export.hpp"
#include "project/site_json.hpp"

namespace fragplay {
namespace {

namespace fs = std::filesystem;

bool have_same_bytes(const fs::path& one, const fs::path& other) {
    std::error_code missing;
    if (fs::file_size(one, missing) != fs::file_size(other, missing)) return false;
    std::ifstream first(one, std::ios::binary);
    std::ifstream second(other, std::ios::binary);
    using Bytes = std::istreambuf_iterator<char>;
    return first && second && std::equal(Bytes(first), Bytes(), Bytes(second));
}

/// On Windows, libstdc++'s `copy_file` takes any existing destination for the source itself.
void copy_contents(const fs::path& source, PendingFile& copy) {
    std::ifstream stream(source, std::ios::binary);
    std::string block(std::size_t{1} << 20, '\0');
    while (const std::streamsize count = stream.read(block.data(), std::ssize(block)).gcount()) {
        copy.write(std::string_view(block).substr(0, count));
    }
    if (!stream.eof()) throw Error(fmt::format("cannot copy {}: it is not readable", source.string()));
}

/// Files for one folder, which all appear or none does.
class Output {
public:
    enum class Existing { keep, replace };

    Output(fs::path folder, std::span<const Project> projects, const SaveOptions& options)
        : folder_(std::move(folder)), real_folder_(real_path(folder_)), projects_(projects), options_(options) {
        std::error_code missing;
        for (fs::path path = real_folder_; !fs::exists(path, missing) && path.has_relative_path();
             path = path.parent_path()) {
            new_folders_.push_back(path);
        }
    }
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    ~Output() {
        pending_.clear();
        std::error_code not_empty;
        for (const fs::path& folder : new_folders_) fs::remove(folder, not_empty);
    }

    std::string reserve_name(const std::string& stem, const std::string& extension) {
        return names_.take(stem, extension);
    }

    /// A name that no file in the directory has.
    std::string reserve_unused_name(const std::string& stem, const std::string& extension) {
        std::string name;
        std::error_code missing;
        do {
            name = names_.take(stem, extension);
        } while (fs::exists(fs::symlink_status(folder_ / name, missing)));
        return name;
    }

    void write(const std::string& name, std::string_view bytes, Existing existing) {
        PendingFile& file = start(name);
        file.write(bytes);
        settle(name, existing, [&] {
            std::error_code missing;
            return fs::file_size(folder_ / name, missing) == bytes.size() &&
                   read_file(folder_ / name, bytes.size()) == bytes;
        });
    }

    /// The name under which a media file is in the folder: its own if it is there, else that of a copy in `subfolder`.
    std::string add_media(const fs::path& source, const std::string& subfolder) {
        if (const auto known = media_names_.find(source); known != media_names_.end()) return known->second;
        std::error_code cause;
        if (!fs::is_regular_file(source, cause)) throw Error(fmt::format("cannot find the file {}", source.string()));
        if (const std::optional<fs::path> inside = path_inside(real_folder_, real_path(source));
            inside && !inside->string().starts_with('.')) {
            return media_names_[source] = inside->generic_string();
        }
        std::string name;
        do {
            name = names_.take(subfolder + safe_name(source.stem().string()),
                               "." + safe_name(source.extension().string()));
        } while (fs::exists(folder_ / name, cause) && !have_same_bytes(source, folder_ / name));
        if (!fs::exists(folder_ / name, cause)) {
            if (!fs::exists(folder_ / subfolder, cause)) new_folders_.push_front(folder_ / subfolder);
            copy_contents(source, start(name));
        }
        return media_names_[source] = name;
    }

    void commit() {
        for (PendingFile& file : pending_) file.flush();
        for (PendingFile& file : pending_) file.commit();
        new_folders_.clear();
    }

private:
    PendingFile& start(const std::string& name) {
        const fs::path path = folder_ / name;
        if (name.find('/') != std::string::npos && !path_inside(real_folder_, real_path(path.parent_path()))) {
            throw Error(
                fmt::format("cannot write {}: a symbolic link points outside the output directory", path.string()));
        }
        return pending_.emplace_back(path);
    }

    /// Decides what becomes of a file that is in the way of the last one started.
    template <typename Compare>
    void settle(const std::string& name, Existing existing, Compare is_unchanged) {
        const fs::path path = folder_ / name;
        std::error_code missing;
        if (!fs::exists(fs::symlink_status(path, missing))) return;
        if (is_input(path)) throw Error(fmt::format("cannot write {}: it is an input of this shader", path.string()));
        if (is_unchanged()) return pending_.pop_back();
        if (existing == Existing::keep) {
            throw Error(ErrorCode::output_exists,
                        fmt::format("{} already exists with different contents", path.string()));
        }
    }

    bool is_input(const fs::path& path) const {
        std::error_code missing;
        const auto is_same = [&](const fs::path& input) { return fs::equivalent(input, path, missing); };
        if (options_.keep.contains(real_path(path))) return true;
        for (const auto& [source, name] : media_names_) {
            if (is_same(source)) return true;
        }
        return !options_.replace && std::any_of(projects_.begin(), projects_.end(), [&](const Project& project) {
            return std::any_of(project.files.begin(), project.files.end(), is_same);
        });
    }

    fs::path folder_;
    fs::path real_folder_;
    std::span<const Project> projects_;
    const SaveOptions& options_;
    /// The deepest first.
    std::list<fs::path> new_folders_;
    std::list<PendingFile> pending_;
    UniqueNames names_;
    std::map<fs::path, std::string> media_names_;
};

Output::Existing get_existing_policy(const SaveOptions& options) {
    return options.replace ? Output::Existing::replace : Output::Existing::keep;
}

std::string get_pass_file_stem(const Pass& pass) { return safe_name(lower_case(tab_name(pass.kind, pass.buffer))); }

}  // namespace

void save_project(const Project& project, const fs::path& folder, const SaveOptions& options) {
    Output output(folder, {&project, 1}, options);
    const auto existing = get_existing_policy(options);
    output.reserve_name(fs::path(manifest_name).stem().string(), fs::path(manifest_name).extension().string());
    std::vector<PassFile> pass_files;
    for (const Pass& pass : project.passes) {
        pass_files.push_back({output.reserve_name(get_pass_file_stem(pass), ".glsl")});
    }
    const Json manifest =
        manifest_of(project, pass_files, [&](const fs::path& media) { return output.add_media(media, ""); });
    for (std::size_t index = 0; index < pass_files.size(); ++index) {
        output.write(pass_files[index].name, code_text(project.passes[index].code), existing);
    }
    // It comes last, so that whoever watches the folder never sees it name a file that is not there yet.
    output.write(manifest_name, manifest.indented(), existing);
    output.commit();
}

void save_manifest(const Project& project, const fs::path& directory) {
    const SaveOptions options{.replace = true};
    Output output(directory, {&project, 1}, options);
    const auto is_from_file = [&](const CodeChunk& chunk) {
        std::error_code missing;
        return std::ranges::any_of(project.files,
                                   [&](const fs::path& file) { return fs::equivalent(file, chunk.file, missing); });
    };
    std::vector<PassFile> pass_files;
    for (const Pass& pass : project.passes) {
        if (pass.file.empty() && std::ranges::any_of(pass.code, is_from_file)) {
            throw Error(fmt::format("cannot write a manifest in {}: the {} pass is translated from another format",
                                    directory.string(), pass.name));
        }
        if (const auto relative = pass.file.empty() ? std::nullopt : path_inside(real_path(directory), pass.file)) {
            pass_files.push_back({relative->generic_string(), pass.code.size() == 1});
        } else {
            pass_files.push_back({output.reserve_unused_name(get_pass_file_stem(pass), ".glsl")});
            output.write(pass_files.back().name, code_text(pass.code), Output::Existing::keep);
        }
    }
    const Json manifest =
        manifest_of(project, pass_files, [&](const fs::path& media) { return output.add_media(media, ""); });
    const LoadOptions no_options;
    const fs::path file = SourceFiles(no_options).list(directory).file_named(manifest_name).value_or(manifest_name);
    output.write(file.filename().string(), manifest.indented(), Output::Existing::replace);
    output.commit();
}

void save_json(std::span<const Project> projects, const fs::path& file, const SaveOptions& options) {
    Output output(file.parent_path(), projects, options);
    const std::string media_folder = safe_name(file.stem().string()) + "-media/";
    // A large collection usually needs no translation, so it is copied only for one.
    std::vector<Project> translated;
    for (std::size_t index = 0; index < projects.size(); ++index) {
        std::optional<Project> project = translate_for_shadertoy(projects[index]);
        if (!project) continue;
        if (translated.empty()) translated.assign(projects.begin(), projects.end());
        translated[index] = std::move(*project);
    }
    const std::string text = site_json_text(translated.empty() ? projects : translated, [&](const fs::path& media) {
        return output.add_media(media, media_folder);
    });
    output.write(file.filename().string(), text, get_existing_policy(options));
    output.commit();
}

}  // namespace fragplay
