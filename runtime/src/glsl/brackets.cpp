#include "glsl/brackets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "glsl/limits.hpp"
#include "text/vocabulary.hpp"

namespace fragplay::glsl {
namespace {

constexpr std::string_view opening_brackets = "([{";
constexpr std::string_view closing_brackets = ")]}";

/// An upper bound on the depth of the expressions inside one pair of brackets.
struct BracketLevel {
    std::size_t opening = 0;
    /// Its commas part arguments, and are not operators.
    bool is_list = false;
    /// An expression is read as a chain of terms, each a product with brackets in it.
    std::size_t terms = 0;
    std::size_t deepest_term = 0;
    std::size_t factors = 0;
    std::size_t deepest_brackets = 0;
    std::size_t deepest_expression = 0;

    std::size_t depth() const { return terms + std::max(deepest_term, factors + deepest_brackets); }
    void end_term() {
        deepest_term = std::max(deepest_term, factors + deepest_brackets);
        factors = deepest_brackets = 0;
        ++terms;
    }
    void end_expression() {
        deepest_expression = std::max(deepest_expression, depth());
        terms = deepest_term = factors = deepest_brackets = 0;
    }
};

bool opens_list(const Tokens& tokens, std::size_t at) {
    if (at == 0) return false;
    const Token& previous = tokens[at - 1];
    if (tokens[at].is("{")) return previous.is("=") || previous.is(",");
    return previous.is("]") ||
           (previous.is_word() && (text::is_builtin_type(previous.text) || !text::is_keyword(previous.text)));
}

}  // namespace

BracketEnds pair_brackets(const Source& source, const Tokens& tokens) {
    BracketEnds ends(tokens.size());
    std::iota(ends.begin(), ends.end(), 0);
    std::vector<BracketLevel> levels(1);
    const auto fail_unclosed = [&] {
        const Token& opening = tokens[levels.back().opening];
        source.fail(opening, fmt::format("this '{}' is never closed", opening.text));
    };
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.kind != TokenKind::punctuator) continue;
        if (opening_brackets.find(token.text[0]) != std::string_view::npos) {
            levels.back().factors += token.is("[") ? 1 : 0;
            levels.push_back({at, opens_list(tokens, at)});
            if (levels.size() > limits::nesting + 1) {
                source.fail(token, fmt::format("brackets are nested past the limit of {}", limits::nesting));
            }
        } else if (const std::size_t shape = closing_brackets.find(token.text[0]); shape != std::string_view::npos) {
            const auto has_shape = [&](const BracketLevel& level) {
                return tokens[level.opening].text[0] == opening_brackets[shape];
            };
            if (std::none_of(levels.begin() + 1, levels.end(), has_shape)) {
                source.fail(token, fmt::format("this '{}' closes nothing", token.text));
            }
            if (!has_shape(levels.back())) fail_unclosed();
            BracketLevel closed = levels.back();
            levels.pop_back();
            closed.end_expression();
            ends[closed.opening] = static_cast<std::uint32_t>(at);
            levels.back().deepest_brackets = std::max(levels.back().deepest_brackets, closed.deepest_expression + 1);
            if (token.is("}")) levels.back().end_expression();
        } else if (token.is(";") || (token.is(",") && (levels.back().is_list || levels.size() == 1))) {
            levels.back().end_expression();
        } else if (token.is("*") || token.is("/") || token.is(".")) {
            ++levels.back().factors;
        } else {
            levels.back().end_term();
        }
        if (levels.back().depth() > limits::expression_depth) {
            source.fail(token,
                        fmt::format("the expression is over the limit of {} operators", limits::expression_depth));
        }
    }
    if (levels.size() > 1) fail_unclosed();
    return ends;
}

}  // namespace fragplay::glsl
