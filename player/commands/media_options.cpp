#include "commands/media_options.hpp"

#include <cstdlib>

#include "commands/shared_options.hpp"
#include "fragplay/error.hpp"

namespace fragplay::player {

std::vector<Option> media_options() {
    return {
        {"--media", "DIR", "Read Shadertoy's media from DIR instead of downloading it: /media/a/x.png is DIR/a/x.png"},
        {"--music", "FILE", "The soundtrack, which every music, SoundCloud and microphone channel also plays"},
        {"--stand-ins", "", "Replace missing media with generated placeholders"},
        {"--site", "URL", "Use this URL instead of " + SiteOptions{}.url},
        {"--allow-remote", "", "Let a shader download media from hosts other than Shadertoy"},
        {"--refresh", "", "Download again what the cache already holds"},
    };
}

MediaOptions read_media_options(const Arguments& arguments) {
    MediaOptions options;
    if (const auto directory = arguments.text("--media")) {
        if (directory->empty()) throw UsageError("--media needs a directory, not an empty value");
        options.folder = *directory;
    }
    if (const auto url = arguments.text("--site")) {
        if (!url->starts_with("http://") && !url->starts_with("https://")) {
            throw UsageError("--site needs a URL that starts with https:// or http://");
        }
        options.site.url = *url;
    }
    options.music = arguments.text("--music").value_or("");
    if (const auto timeout = read_timeout(arguments)) options.timeout = options.site.timeout = *timeout;
    if (const char* key = std::getenv("SHADERTOY_API_KEY")) options.site.api_key = key;
    options.site.refresh = arguments.has("--refresh");
    options.site.allow_remote = arguments.has("--allow-remote");
    options.stand_ins = arguments.has("--stand-ins");
    return options;
}

}  // namespace fragplay::player
