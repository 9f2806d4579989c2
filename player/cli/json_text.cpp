#include "cli/json_text.hpp"

#include <nlohmann/json.hpp>

namespace fragplay::player {

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace fragplay::player
