// What each variable holds at the point of a function that is being translated.
#pragma once

#include "cpu/front/usage.hpp"
#include "cpu/ir/expression.hpp"

namespace fragplay::cpu {

/// An index that is known only at run time, clamped to its range.
struct RuntimeIndex {
    Expr index;
    Word length = 0;
    /// In scalars.
    Word stride = 0;
};

/// A part of a variable.
struct Pointer {
    Id variable = 0;
    Id type = 0;
    /// In scalars, with each run-time index at 0.
    Word offset = 0;
    std::vector<RuntimeIndex> indices;
    /// As an author would write it after the variable's name, with `[]` for each run-time index.
    std::string path;
};

/// The variables that belong to the whole module.
struct SharedVariables {
    std::unordered_map<Id, Word> arrays;
    std::unordered_map<Id, Values> constants;
};

Exprs constant_value(const Spirv& spirv, Builder& builder, Id constant);
Exprs zero_value(const Spirv& spirv, Builder& builder, Id type);

class Variables {
public:
    Variables(const Spirv& spirv, const Usage& usage, SharedVariables& shared, Builder& builder)
        : spirv_(spirv), usage_(usage), shared_(shared), builder_(builder) {}

    /// Makes room in `state` for a variable, if it is held as values. It starts at zero.
    void declare(Id variable);
    /// Gives a declared variable its initialiser, if it has one.
    void initialise(Id variable);
    Pointer whole(Id variable) const { return {variable, spirv_.data_type(variable)}; }
    Pointer part(Pointer pointer, Expr index) const;
    Exprs load(const Pointer& pointer);
    void store(const Pointer& pointer, const Exprs& values);
    /// Copies all of `source` to `target`, which is in memory, by a loop.
    void copy(Id source, const Pointer& target);

    /// The scalars of all variables that are held as values.
    Values& state() { return state_; }
    /// Where in `state` these variables lie.
    std::vector<std::size_t> slots(const std::set<Id>& variables) const;

private:
    /// Every offset that a pointer may have, and which of them it has.
    std::pair<std::vector<Word>, Expr> choices(const Pointer& pointer) const;
    Expr address(const Pointer& pointer) const;
    Word array(Id variable);
    const Values& constant(Id variable);
    void add_uniforms(Id id, Word bytes, Values& values) const;
    void store_in_memory(const Pointer& pointer, const Exprs& values);
    /// Stores `count` words, each of which `get_word` gives for its index.
    void store_by_loop(const Pointer& pointer, std::size_t count, const std::function<Value(Expr index)>& get_word);

    const Spirv& spirv_;
    const Usage& usage_;
    SharedVariables& shared_;
    Builder& builder_;
    Values state_;
    std::unordered_map<Id, std::size_t> first_slots_;
};

/// Any value as the bits of an integer.
Expr to_word(Expr value);

}  // namespace fragplay::cpu
