#include "glsl/tutorial_forms.hpp"

#include <algorithm>

namespace fragplay::glsl {

void mend_tutorial_forms(Tokens& tokens) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        Token token = tokens[at];
        const auto skip = [&](std::initializer_list<std::string_view> words) {
            const bool matches = words.size() < tokens.size() - at &&
                                 std::equal(words.begin(), words.end(), &tokens[at],
                                            [](std::string_view word, const Token& other) { return other.is(word); });
            if (matches) at += words.size() - 1;
            return matches;
        };
        // The site's list of inputs has `uniform samplerXX iChannel0..3;`, and people paste it.
        if (skip({"uniform", "samplerXX", "iChannel0", ".", ".3", ";"})) continue;
        if (skip({"gl_FragData", "[", "0", "]"})) token.text = "gl_FragColor";
        // As qualifiers, which 1.00 lacks, these would have a word after them.
        if (token.is("smooth") && !tokens[at + 1].is_word()) token.text = "smooth_";
        if (token.is("centroid") && !tokens[at + 1].is_word()) token.text = "centroid_";
        tokens[kept++] = token;
    }
    tokens.resize(kept);
}

}  // namespace fragplay::glsl
