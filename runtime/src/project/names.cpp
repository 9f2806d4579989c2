#include "project/names.hpp"

#include <cctype>

#include "fragplay/log.hpp"
#include "fragplay/strings.hpp"
#include "platform/file_system.hpp"
#include "project/limits.hpp"

namespace fragplay {

std::string buffer_letter(int buffer) { return {static_cast<char>('A' + buffer)}; }

std::optional<int> buffer_of_letter(std::string_view letter) {
    if (letter.size() != 1) return {};
    const int buffer = lower_case(letter)[0] - 'a';
    return buffer >= 0 && buffer < limits::buffers ? std::optional(buffer) : std::nullopt;
}

std::optional<int> number_after(std::string_view prefix, std::string_view name) {
    if (!name.starts_with(prefix)) return {};
    const std::optional<int> number = parse_number<int>(name.substr(prefix.size()));
    return number >= 0 ? number : std::nullopt;
}

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

std::string safe_name(std::string_view text) {
    constexpr std::size_t max_bytes = 100;
    std::string name;
    // `printable` turns control codes, and a character that the cut has split, into question marks.
    for (const char letter : printable(text.substr(0, max_bytes))) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >= 0x80 || std::isalnum(byte) != 0 || letter == '_') {
            name += letter;
        } else if (!name.empty() && name.back() != '-' && name.back() != '.') {
            name += letter == '.' ? '.' : '-';
        }
    }
    name.erase(name.find_last_not_of("-.") + 1);
    // On every system, so that a project saved on one can be copied to another.
    if (platform::is_windows_device_name(name)) name.insert(std::min(name.find('.'), name.size()), "_");
    return name.empty() ? "shader" : name;
}

std::string UniqueNames::take(const std::string& stem, const std::string& extension) {
    int& requests = requests_[lower_case(stem + extension)];
    if (++requests == 1) return stem + extension;
    return take(stem + "-" + std::to_string(requests), extension);
}

}  // namespace fragplay
