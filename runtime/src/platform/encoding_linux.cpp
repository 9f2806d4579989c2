#include <iconv.h>

#include <cstdint>
#include <memory>
#include <system_error>

#include "platform/encoding.hpp"

namespace fragplay::platform {
namespace {

class Utf8Converter {
public:
    explicit Utf8Converter(const char* encoding) : handle_(nullptr, iconv_close) {
        iconv_t opened = iconv_open("UTF-8", encoding);
        if (reinterpret_cast<std::intptr_t>(opened) == -1)
            throw std::system_error(errno, std::generic_category(), "iconv");
        handle_.reset(opened);
    }

    /// Moves from `bytes` to `text` all that comes before the first malformed character.
    void convert(std::string_view& bytes, std::string& text) const {
        for (bool is_full = true; is_full;) {
            char block[1 << 14];
            char* from = const_cast<char*>(bytes.data());  // iconv only reads it.
            char* to = block;
            std::size_t unread = bytes.size();
            std::size_t room = sizeof block;
            is_full =
                iconv(handle_.get(), &from, &unread, &to, &room) == static_cast<std::size_t>(-1) && errno == E2BIG;
            text.append(block, to);
            bytes.remove_prefix(bytes.size() - unread);
        }
    }

private:
    std::unique_ptr<void, int (*)(iconv_t)> handle_;
};

}  // namespace

std::optional<std::string> utf16_to_utf8(std::string_view bytes) {
    std::string text;
    Utf8Converter("UTF-16").convert(bytes, text);
    return bytes.empty() ? std::optional(text) : std::nullopt;
}

std::size_t get_utf8_prefix_size(std::string_view bytes) {
    thread_local const Utf8Converter utf8("UTF-8");
    std::string text;
    utf8.convert(bytes, text);
    return text.size();
}

}  // namespace fragplay::platform
