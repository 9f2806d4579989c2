// From what an input names to files on this machine.
#pragma once

#include <filesystem>
#include <vector>

#include "fragplay/error.hpp"
#include "fragplay/media.hpp"
#include "fragplay/project.hpp"
#include "project/stock_media.hpp"

namespace fragplay::media {

/// Media that is not to be had, as against damaged: a stand-in may replace it. The message is the cause alone.
class MissingMedia : public Error {
public:
    using Error::Error;
};

struct MediaFile {
    std::filesystem::path path;
    bool is_cached = false;
};

/// One file, or the six of a cubemap, downloaded if need be. None for a preset or a device. Throws `MissingMedia`.
std::vector<MediaFile> obtain_files(const Input& input, const MediaOptions& options);

/// Those of them that are here already. Makes no request.
std::vector<std::filesystem::path> present_files(const Input& input, const MediaOptions& options);

/// The site's own item that an input names, or null.
const StockItem* stock_item(const Input& input, const MediaOptions& options);

/// The input as it is to be loaded: with the site's rule for red-only textures, and `MediaOptions::music`.
Input resolved(Input input, const MediaOptions& options);

constexpr bool is_sound(InputKind kind) {
    return kind == InputKind::music || kind == InputKind::music_stream || kind == InputKind::microphone;
}

/// A track that only the site can stream.
bool is_soundcloud(const Input& input);

}  // namespace fragplay::media
