// The integer expressions of `#if`, `#elif` and `#line`.
#pragma once

#include "glsl/macros.hpp"

namespace fragplay::glsl {

/// Reads one expression after another from the rest of a directive's line. Arithmetic is 32-bit, and wraps.
class ConditionReader {
public:
    /// `directive` is the name and what follows it, and must outlive the reader.
    ConditionReader(Source& source, Macros& macros, std::span<const Token> directive);

    std::int32_t expression() { return binary(0, true); }
    bool at_end() const { return token_.is_end(); }
    void expect_end() const;

private:
    /// Unless `is_evaluated`, the operand lies on the side of `&&` or `||` that is skipped.
    std::int32_t binary(int min_precedence, bool is_evaluated);
    std::int32_t unary(bool is_evaluated);
    std::int32_t primary(bool is_evaluated);
    bool is_defined();
    [[noreturn]] void fail_expecting(std::string_view what) const;

    Source& source_;
    Macros& macros_;
    Token directive_;
    MacroExpander expander_;
    Token token_;
    std::size_t depth_ = 0;
};

}  // namespace fragplay::glsl
