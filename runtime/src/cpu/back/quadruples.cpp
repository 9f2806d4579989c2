// One load for each lane and a transposition are several times quicker than four gathers.
#include "cpu/back/quadruples.hpp"

#include <array>
#include <numeric>

namespace fragplay::cpu {

namespace {

/// Addresses count pairs of words, which is the largest step by which x86 scales an index.
constexpr unsigned pair_words = 2;

Register pair_address(const Instructions& code, Register base, Register pair) {
    Register count = LLVMBuildZExt(code.builder(), pair, LLVMInt64TypeInContext(code.context()), "");
    return LLVMBuildGEP2(code.builder(), LLVMArrayType(code.type(Type::integer, false), pair_words), base, &count, 1,
                         "");
}

Register concatenate(const Instructions& code, Registers quadruples) {
    for (std::size_t width = 8; quadruples.size() > 1; width *= 2) {
        std::vector<int> both(width);
        std::iota(both.begin(), both.end(), 0);
        for (std::size_t pair = 0; pair < quadruples.size() / 2; ++pair) {
            quadruples[pair] = code.shuffle(quadruples[2 * pair], quadruples[2 * pair + 1], both);
        }
        quadruples.resize(quadruples.size() / 2);
    }
    return quadruples.front();
}

/// Within each group of four lanes.
Registers transpose_groups(const Instructions& code, const Registers& rows) {
    // A pattern picks from the group in `a` (0 to 3) and in `b` (4 to 7).
    const auto mingle = [&](Register a, Register b, std::array<int, 4> pattern) {
        std::vector<int> lanes;
        for (int lane = 0; lane < code.lanes(); ++lane) {
            lanes.push_back(lane / 4 * 4 + pattern[lane % 4] % 4 + pattern[lane % 4] / 4 * code.lanes());
        }
        return code.shuffle(a, b, lanes);
    };
    Registers columns;
    for (const int first : {0, 2}) {
        const std::array<int, 4> interleaved{first, first + 4, first + 1, first + 5};
        Register a = mingle(rows[0], rows[1], interleaved);
        Register b = mingle(rows[2], rows[3], interleaved);
        columns.push_back(code.to_words(mingle(a, b, {0, 1, 4, 5})));
        columns.push_back(code.to_words(mingle(a, b, {2, 3, 6, 7})));
    }
    return columns;
}

/// For each of `bases`, the quadruples of lanes `row`, `row + 4` and so on. `slot` holds each lane's pair index.
Registers load_row(const Instructions& code, const Registers& bases, Register slot, int row) {
    LLVMTypeRef quadruple = LLVMVectorType(code.type(Type::real, false), quadruple_words);
    Registers pairs;
    for (int lane = row; lane < code.lanes(); lane += quadruple_words) pairs.push_back(code.load_lane(slot, lane));
    Registers rows;
    for (Register base : bases) {
        Registers parts;
        for (Register pair : pairs) parts.push_back(code.load(quadruple, pair_address(code, base, pair)));
        rows.push_back(concatenate(code, parts));
    }
    return rows;
}

}  // namespace

Registers gather_quadruples(const Instructions& code, Register base, Register index, bool is_wide, unsigned stride) {
    Register pairs = stride == pair_words ? index : code.compute(Op::add, Type::integer, index, index);
    Registers rows;
    if (!is_wide) {
        Register first = pair_address(code, base, pairs);
        for (int word = 0; word < quadruple_words; ++word) rows.push_back(code.gather(first, code.integer(word)));
        return rows;
    }
    Register slot = code.spill(pairs);
    for (int row = 0; row < quadruple_words; ++row) rows.push_back(load_row(code, {base}, slot, row).front());
    return transpose_groups(code, rows);
}

// Interpolating first leaves one transposition instead of four.
Registers filter_texels(const Instructions& code, Register base, Register row_length, Register index, bool is_wide,
                        Register weight_x, Register weight_y) {
    const auto interpolate = [&](Register a, Register b, Register weight) {
        return code.multiply_add(code.compute(Op::subtract, Type::real, b, a), weight, a);
    };
    const auto filter = [&](const Registers& corners, Register x, Register y) {
        return interpolate(interpolate(corners[0], corners[1], x), interpolate(corners[2], corners[3], x), y);
    };
    constexpr std::size_t bytes_per_texel = quadruple_words * sizeof(Word);
    Register above = pair_address(code, base, code.compute(Op::add, Type::integer, row_length, row_length));
    const Registers bases{base, code.offset(base, bytes_per_texel), above, code.offset(above, bytes_per_texel)};
    Registers rows;
    if (!is_wide) {
        std::array<Registers, quadruple_words> corners;
        for (Register corner : bases) {
            const Registers words = gather_quadruples(code, corner, index, false, quadruple_words);
            for (int word = 0; word < quadruple_words; ++word)
                corners[word].push_back(code.from_words(words[word], Type::real));
        }
        for (const Registers& words : corners) rows.push_back(code.to_words(filter(words, weight_x, weight_y)));
        return rows;
    }
    Register slot = code.spill(code.compute(Op::add, Type::integer, index, index));
    for (int row = 0; row < quadruple_words; ++row) {
        std::vector<int> lanes(code.lanes());
        for (int lane = 0; lane < code.lanes(); ++lane) lanes[lane] = lane / quadruple_words * quadruple_words + row;
        rows.push_back(filter(load_row(code, bases, slot, row), code.shuffle(weight_x, weight_x, lanes),
                              code.shuffle(weight_y, weight_y, lanes)));
    }
    return transpose_groups(code, rows);
}

}  // namespace fragplay::cpu
