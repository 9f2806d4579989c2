// The meaning of the site's JSON, in both directions. What a writer would not write by itself is kept as `SiteFields`.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "project/json.hpp"
#include "project/passes.hpp"

namespace fragplay::site_format {

/// The API says `ctype` and `src` and has numbers for ids; the site's own pages say `type` and `filepath`, with
/// strings.
enum class Shape { api, site };
inline constexpr Vocabulary<Shape, 2> shape_names{{"api", "site"}};

/// What is around a shader: `{"Shader": …}`, nothing, or `[…]`.
enum class Outer { wrapped, bare, list };
inline constexpr Vocabulary<Outer, 3> outer_names{{"wrapped", "bare", "list"}};

/// The member in which fragplay adds what the site has no words for.
inline constexpr const char* extension_key = "fragplay";

/// Buffers by the ids that other programs make up for them.
using BufferIds = std::map<std::string, int>;

/// A path that is not the site's has the origin `file`, and is still as it was written.
Input decode_input(const Json& json, const BufferIds& made_up_ids = {});
Json encode_input(const Input& input, Shape shape);

PassKind decode_pass_kind(const Json& json);
/// Empty unless the output's id is one of the site's.
std::optional<int> decode_output_buffer(const Json& json);
/// Without inputs.
Json encode_pass(const Pass& pass, Shape shape);

/// Without the link and the licence, which follow from the rest.
ProjectInfo decode_info(const Json& shader);
/// Without passes.
Json encode_shader(const ProjectInfo& info);

/// The page of a shader that has an id; else empty.
std::string page_url(const std::string& id);
/// The licence that the code states at its top, or else the site's default for a shader that is on it.
std::string licence_of(const Project& project);

}  // namespace fragplay::site_format
