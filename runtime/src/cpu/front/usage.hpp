// How a shader uses its variables: which of them each function and loop touches, and so where each is best kept.
#pragma once

#include <set>
#include <unordered_map>

#include "cpu/front/spirv.hpp"

namespace fragplay::cpu {

enum class Storage : std::uint8_t {
    values,    ///< One value for each scalar.
    constant,  ///< A uniform, a sampler, or an array that only ever holds one constant.
    memory,    ///< A large array that is indexed at run time.
};

class Usage {
public:
    /// What a function does, with all that it calls.
    struct Effects {
        /// The variables and parameters that it reads or writes, and those that it writes.
        std::set<Id> used;
        std::set<Id> written;
    };

    /// `discarded` is written by `discard`, and `turns`, unless it is 0, by every loop.
    Usage(const Spirv& spirv, Id discarded, Id turns);

    Storage storage(Id variable) const;
    /// What a variable starts as, or always holds if it is constant; 0 if it is not given.
    Id initial_value(Id variable) const;
    /// It is an array, in memory or constant, that is better passed by reference than as values.
    bool is_large_array(Id variable) const;
    /// The compiler made it to pass an argument.
    bool is_argument(Id variable) const;
    const Effects& effects(Id function) const { return functions_.at(function); }
    /// The variables that may change in the loop that starts at `header`.
    std::set<Id> written_in_loop(Id header) const;

private:
    struct Facts {
        int writes = 0;
        Id stored_constant = 0;
        bool indexed = false;
        bool indexed_write = false;
        bool argument = false;
    };

    /// The variable or parameter that a pointer leads into, and whether an index on the way is known only at run time.
    std::pair<Id, bool> root(Id pointer) const;
    void study(Id function);
    void note_facts(const Instruction& instruction);
    void add_effects(const Block& block, Effects& effects) const;
    Facts facts(Id variable) const;

    const Spirv& spirv_;
    Id discarded_;
    Id turns_;
    std::unordered_map<Id, Facts> facts_;
    std::unordered_map<Id, Effects> functions_;
};

/// It outlives any one call of a function.
bool is_global(const Spirv& spirv, Id variable);

}  // namespace fragplay::cpu
