// The compiler's own form of a pass: what one pixel computes, as scalars.
//
// Pure operations are nodes of one shared graph and have no place of their own until `schedule` gives them one.
// Control flow and memory are a tree of statements. A value that a statement makes is visible only in the rest of
// that statement's region, so whatever leaves a scope or a loop does so as one of its outputs.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace fragplay::cpu {

/// Every value is 32 bits. Operations, not types, tell signed integers from unsigned.
enum class Type : std::uint8_t { real, integer, boolean };
using Word = std::uint32_t;

enum class Op : std::uint8_t {
    constant,  ///< The immediate is its bits.
    input,     ///< The immediate counts words into `FrameInputs`.
    pinned,    ///< A parameter, or the output of a statement.

    add,
    subtract,
    multiply,
    divide,  ///< Signed for integers, whose divisor is never 0.
    divide_unsigned,
    fused_multiply_add,
    negate,
    absolute,
    square_root,
    floor,
    truncate,
    round,    ///< Ties go to even.
    lesser,   ///< `a < b ? a : b`
    greater,  ///< `a > b ? a : b`
    lesser_unsigned,
    min,    ///< As on a GPU, a number wins over NaN.
    max,    ///< The same.
    power,  ///< Only until `optimise`, which knows the exponent and expands it.

    bit_and,
    bit_or,
    bit_xor,
    shift_left,  ///< Shift counts are below 32.
    shift_right,
    shift_right_signed,

    less,
    less_equal,
    less_unsigned,
    equal,
    not_equal,
    select,

    to_real,
    to_integer,  ///< Out of range, it gives some integer.
    from_half,   ///< The low 16 bits of an integer.
    reinterpret,

    derivative,  ///< Across the pixel's 2x2 quad. The immediate is a `Difference`.
    table,       ///< The immediate indexes `Module::tables`. The operand is in range.
    texel,       ///< The words at an element; the immediate is a `TexelSource`. The operand is in range.
    /// The same for four floats, interpolated with the next element, then with those one row on, by the second and
    /// third operands. It reads a top level, and is never frame-invariant.
    filtered_texel,
    texel_word,  ///< The immediate picks one word of a `texel` or `filtered_texel`.
};

constexpr bool reads_texels(Op op) { return op == Op::texel || op == Op::filtered_texel; }

/// An index into `Module::nodes`. Operands come before their users.
using Value = std::uint32_t;
using Values = std::vector<Value>;
inline constexpr Value no_value = 0;

struct Node {
    Op op = Op::constant;
    Type type = Type::real;
    Word immediate = 0;
    std::array<Value, 3> operands{};

    bool operator==(const Node&) const = default;
};

/// The most words that one `Op::texel` reads.
inline constexpr int quadruple_words = 4;

struct TexelSource {
    /// An index into `KernelContext::texels`.
    std::uint16_t memory = 0;
    /// The words from one element to the next, and how many are read: 1, or a quadruple.
    std::uint8_t stride = 1;
    std::uint8_t words = 1;
};

/// Which pixels of a quad a derivative compares.
struct Difference {
    std::uint16_t axis = 0;
    /// All four pixels take the value of the bottom left one.
    std::uint16_t is_coarse = 0;
};

struct Statement;
/// It ends with `exit`, `repeat` or `finish`.
using Region = std::vector<std::unique_ptr<Statement>>;

/// The line of a loop that the compiler made, which is known to be short.
inline constexpr Word own_loop = ~Word{0};

enum class Kind : std::uint8_t {
    scope,   ///< Runs its body. Its outputs are the inputs of the `exit` that left it.
    loop,    ///< A scope whose parameters start as its inputs. The immediate is its line.
    when,    ///< Runs its body if its input is true. The body never comes back.
    exit,    ///< Leaves `target`.
    repeat,  ///< Last in a loop's body: starts the next turn, with its inputs as the parameters.
    finish,  ///< Last in a function's body: returns its inputs.
    call,    ///< The immediate indexes `Module::functions`.
    load,    ///< From the array that the immediate names, at an index that is in range.
    store,   ///< The same, with a second input to store.
    vote,    ///< Whether its input is true for any of the pixels that run together.
    note,    ///< Hands its input to a trace. The immediate says what it is.
};

struct Statement {
    Kind kind = Kind::scope;
    Word immediate = 0;
    Values inputs;
    Values parameters;
    Values outputs;
    Region body;
    Statement* target = nullptr;
    /// The values made while it was being built are `[first_value, end_value)`.
    Value first_value = no_value;
    Value end_value = no_value;
    /// From `schedule`: the nodes to compute just before it.
    Values prelude;
    /// From `find_divergence`, for a scope or loop: pixels may leave it at different times.
    bool divergent = false;
};

struct Function {
    Values parameters;
    /// Empty if nothing calls it.
    Region body;

    const Values& results() const { return body.back()->inputs; }
};

/// The entry function takes a pixel's centre and returns these.
enum EntryResult : std::uint8_t { red, green, blue, alpha, packed_color, kept, entry_result_count };

class Module {
public:
    /// Callees come before their callers, so the entry function is the last.
    std::vector<Function> functions;
    /// The length of each array that is too large to be held as values.
    std::vector<Word> arrays;
    /// Values that are fixed for a frame and read by index.
    std::vector<Values> tables;

    Module();

    const Node& operator[](Value value) const { return entries_[value].node; }
    Value value_count() const { return static_cast<Value>(entries_.size()); }
    /// The newest pinned value that `value` depends on. It can be computed wherever that one is visible.
    Value anchor(Value value) const { return entries_[value].anchor; }
    /// It is the same for every pixel of a frame.
    bool is_fixed(Value value) const { return anchor(value) == no_value; }
    bool is_constant(Value value) const { return entries_[value].node.op == Op::constant; }
    bool is_never_nan(Value value) const { return entries_[value].never_nan; }

    /// Equal nodes are one value.
    Value intern(const Node& node);
    Value pin(Type type, bool never_nan = false);
    Word intern_table(const Values& values);

private:
    struct Entry {
        Node node;
        Value anchor = no_value;
        bool never_nan = false;
    };
    struct NodeHash {
        std::size_t operator()(const Node& node) const;
    };

    bool gives_number(const Node& node) const;

    std::vector<Entry> entries_;
    std::unordered_map<Node, Value, NodeHash> known_;
    std::map<Values, Word> known_tables_;
};

/// Roughly the instructions that an operation takes on one vector register.
int cost(Op op);

/// Calls `visit` on every statement, parents first.
template <typename Visit>
void for_each_statement(const Region& region, const Visit& visit) {
    for (const auto& statement : region) {
        visit(*statement);
        for_each_statement(statement->body, visit);
    }
}

}  // namespace fragplay::cpu
