#include "window/document/text.hpp"

#include <algorithm>
#include <tuple>

namespace fragplay::player {

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        lines.push_back(line);
    }
    return lines;
}

bool in_natural_order(std::string_view left, std::string_view right) {
    // Removes one number or one other character, and returns its sort key. Numbers sort where digits do.
    const auto take_token = [](std::string_view& text) {
        const std::size_t digit_count = std::min(text.find_first_not_of("0123456789"), text.size());
        std::string_view digits = text.substr(0, digit_count);
        digits.remove_prefix(std::min(digits.find_first_not_of('0'), digit_count));
        const auto character = static_cast<unsigned char>(digit_count > 0 ? '0' : text[0]);
        text.remove_prefix(std::max<std::size_t>(digit_count, 1));
        return std::tuple(character, digits.size(), digits);
    };
    std::string_view left_rest = left;
    std::string_view right_rest = right;
    while (!left_rest.empty() && !right_rest.empty()) {
        if (const auto order = take_token(left_rest) <=> take_token(right_rest); std::is_neq(order))
            return std::is_lt(order);
    }
    return left_rest.empty() && right_rest.empty() ? left < right : left_rest.empty();
}

}  // namespace fragplay::player
