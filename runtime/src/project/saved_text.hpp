// Text as people really save and paste it.
#pragma once

#include <string>
#include <string_view>

namespace fragplay {

/// The text without its byte order mark, as UTF-8 if the mark says UTF-16. If it holds a Markdown code block, only
/// that block's text, on the lines where it was. Errors name it `name`.
std::string decode_text(std::string bytes, const std::string& name);

/// Whether `decode_text` would leave it as it is.
bool is_plain_text(std::string_view bytes);

/// Whether decoded text starts as JSON does.
bool looks_like_json(std::string_view text);

}  // namespace fragplay
