#include "media/locate.hpp"

#include <fmt/core.h>

#include "fragplay/error_code.hpp"
#include "media/cubemap.hpp"
#include "media/validation.hpp"
#include "platform/file_system.hpp"
#include "site/downloads.hpp"

namespace fragplay::media {
namespace {

namespace fs = std::filesystem;

/// A file that an input needs: the one it names, or a later face that goes with that one.
struct Wanted {
    MediaRef media;
    int face = 0;
};

/// The site's rule: `x.png` or `x_0.png` is followed by `x_1.png` to `x_5.png`.
std::string face_name(const std::string& first, int face) {
    if (face == 0) return first;
    const std::string extension = fs::path(first).extension().string();
    std::string stem = first.substr(0, first.size() - extension.size());
    if (stem.ends_with("_0")) stem.resize(stem.size() - 2);
    return fmt::format("{}_{}{}", stem, face, extension);
}

/// A pipe or a device is not: reading it might never end.
bool is_file(const fs::path& path) {
    std::error_code absent;
    return fs::is_regular_file(path, absent);
}

void check_inside(const fs::path& file, const fs::path& folder) {
    std::error_code cause;
    const auto resolve = [&](const fs::path& path) { return platform::get_final_path(fs::canonical(path, cause)); };
    const fs::path relative = resolve(file).lexically_relative(resolve(folder));
    if (cause || relative.empty() || *relative.begin() == "..") {
        throw MissingMedia(fmt::format("{} is a symbolic link to a file outside {}", file.string(), folder.string()));
    }
}

bool names_six_faces(const MediaRef& first) {
    if (first.origin != MediaOrigin::file) return first.origin == MediaOrigin::site;
    for (int face = 1; face < face_count; ++face) {
        if (!is_file(face_name(first.location, face))) return false;
    }
    return true;
}

std::vector<Wanted> wanted_files(const Input& input, const MediaOptions& options) {
    std::vector<Wanted> wanted;
    for (const MediaRef& media : input.media) {
        if (media.origin == MediaOrigin::none || media.origin == MediaOrigin::preset) continue;
        wanted.push_back({site::normalised(media, options.site)});
    }
    if (input.kind == InputKind::cubemap && wanted.size() == 1 && names_six_faces(wanted[0].media)) {
        for (int face = 1; face < face_count; ++face) wanted.push_back({wanted[0].media, face});
    }
    return wanted;
}

fs::path own_file(const Wanted& wanted) {
    fs::path path = face_name(wanted.media.location, wanted.face);
    if (!is_file(path)) throw MissingMedia("there is no such file");
    // The reader has checked only the file that the input names.
    if (wanted.face > 0) check_inside(path, path.parent_path());
    return path;
}

/// The stated place first, then those where people put what they have saved from the site.
std::vector<fs::path> places_in_folder(const std::string& site_path) {
    const fs::path path(site_path);
    std::vector<fs::path> places;
    if (site_path.starts_with("/media/")) places.push_back(path.lexically_relative("/media"));
    places.insert(places.end(), {path.relative_path(), path.filename()});
    if (const StockItem* item = find_stock(site_path)) {
        const fs::path old_path(item->old_path);
        if (!old_path.empty()) places.insert(places.end(), {old_path.relative_path(), old_path.filename()});
        places.emplace_back(std::string(item->name) + path.extension().string());
    }
    if (path.extension() == ".ogv" || path.extension() == ".webm") {
        for (fs::path place : std::vector(places)) places.push_back(place.replace_extension(".mp4"));
    }
    return places;
}

fs::path file_in_folder(const Wanted& wanted, const MediaOptions& options) {
    const std::string& location = wanted.media.location;
    std::vector<fs::path> places;
    if (wanted.media.origin == MediaOrigin::site) {
        site::check_media_path(location);
        places = places_in_folder(location);
    } else {
        places = {site::download_path(wanted.media, options.site).filename()};
    }
    for (fs::path& place : places) {
        place = options.folder / face_name(place.string(), wanted.face);
        if (!is_file(place)) continue;
        check_inside(place, options.folder);
        return place;
    }
    throw MissingMedia(
        ErrorCode::not_in_media_directory,
        fmt::format("there is no {}, and nothing is downloaded when a media directory is set", places[0].string()));
}

enum class Requests { allowed, none };

fs::path download_valid_file(const MediaRef& media, InputKind kind, const MediaOptions& options) {
    return site::download(media, options.site, [&](const fs::path& file) {
        try {
            validate_file(kind, file, options);
        } catch (const MissingMedia&) {
            // Without its decoder, the file can still be fetched for later.
        }
    });
}

MediaFile locate(const Wanted& wanted, InputKind kind, const MediaOptions& options, Requests requests) try {
    if (wanted.media.origin == MediaOrigin::file) return {own_file(wanted)};
    if (!options.folder.empty()) return {file_in_folder(wanted, options)};
    const MediaRef media{wanted.media.origin, face_name(wanted.media.location, wanted.face)};
    if (requests == Requests::none) return {site::download_path(media, options.site), true};
    return {download_valid_file(media, kind, options), true};
} catch (const Cancelled&) {
    throw;
} catch (const Error& cause) {
    throw MissingMedia(cause.what());
}

}  // namespace

std::vector<MediaFile> obtain_files(const Input& input, const MediaOptions& options) {
    if (is_soundcloud(input)) throw MissingMedia("only Shadertoy can stream it, so it needs a local audio file");
    std::vector<MediaFile> files;
    for (const Wanted& wanted : wanted_files(input, options))
        files.push_back(locate(wanted, input.kind, options, Requests::allowed));
    return files;
}

std::vector<fs::path> present_files(const Input& input, const MediaOptions& options) {
    std::vector<fs::path> files;
    for (const Wanted& wanted : wanted_files(input, options)) {
        try {
            if (fs::path path = locate(wanted, input.kind, options, Requests::none).path; is_file(path))
                files.push_back(path);
        } catch (const MissingMedia&) {
            // Loading reports it.
        }
    }
    return files;
}

const StockItem* stock_item(const Input& input, const MediaOptions& options) {
    if (input.media.empty()) return nullptr;
    const MediaRef media = site::normalised(input.media[0], options.site);
    return media.origin == MediaOrigin::site ? find_stock(media.location) : nullptr;
}

Input resolved(Input input, const MediaOptions& options) {
    if (const StockItem* item = stock_item(input, options)) input.red_only = input.red_only || item->red_only;
    if (!options.music.empty() && is_sound(input.kind)) {
        input.kind = InputKind::music;
        input.media = {{MediaOrigin::file, options.music.string()}};
    }
    return input;
}

bool is_soundcloud(const Input& input) {
    return input.kind == InputKind::music_stream && (input.media.empty() || input.media[0].origin != MediaOrigin::file);
}

}  // namespace fragplay::media
