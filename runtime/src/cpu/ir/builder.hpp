// Builds one function, simplifying as it goes. Nodes are in fold.cpp, statements in builder.cpp.
#pragma once

#include <functional>
#include <optional>

#include "cpu/ir/ir.hpp"

namespace fragplay::cpu {

class Builder {
public:
    /// Without `fuse`, the processor has no quick fused multiply-add.
    Builder(Module& module, bool fuse) : module_(module), fuse_(fuse), region_(&function_.body) {}
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    Module& module() const { return module_; }
    bool fuses() const { return fuse_; }

    Value constant(Type type, Word bits) { return module_.intern({Op::constant, type, bits}); }
    Value real(float value);
    Value integer(std::int64_t value) { return constant(Type::integer, static_cast<Word>(value)); }
    Value boolean(bool value);
    /// `node`, or something simpler with the same value.
    Value make(Node node);
    /// The same, working out the type.
    Value make(Op op, Value a, Value b = no_value, Value c = no_value);
    /// `values[index]`, for an index that is in range.
    Value pick(const Values& values, Value index);

    /// False after `exit` or `repeat`, until the enclosing statement is closed. Add no statement meanwhile.
    bool reachable() const { return reachable_; }
    Value parameter(Type type);
    /// Runs `body` to fill a scope, and returns its outputs. Nothing if no `exit` leaves it.
    std::optional<Values> scope(const std::function<void(Statement& scope)>& body);
    /// The same for a loop, but what follows a loop always counts as reachable.
    std::optional<Values> loop(const Values& initial, Word line, const std::function<void(Statement& loop)>& body);
    /// `body` must end in an `exit`.
    void when(Value condition, const std::function<void()>& body);
    void exit(Statement& scope, Values values);
    void repeat(Values values);
    /// Any statement without a body. Returns its outputs.
    Values add(Kind kind, Word immediate, Values inputs, const std::vector<Type>& output_types = {});
    Function finish(Values results);

private:
    std::optional<Value> simplify(const Node& node);
    std::optional<Value> simplify_real(const Node& node);
    std::optional<Value> simplify_comparison(const Node& node);
    std::optional<Value> simplify_integer(const Node& node);
    std::optional<Value> simplify_select(Value condition, Value a, Value b);
    bool is(Value value, float real) const;
    bool is_word(Value value, Word bits) const;

    Statement& append(Kind kind, Word immediate, Values inputs);
    /// Fills the statement's body, and returns the exits that leave it.
    std::vector<Statement*> fill(Statement& statement, const std::function<void()>& body);
    Values merge(Statement& scope, const std::vector<Statement*>& exits);
    Values flatten(const Statement& scope);

    Module& module_;
    bool fuse_;
    Function function_;
    Region* region_;
    bool reachable_ = true;
    /// The exits so far of each open scope.
    std::unordered_map<const Statement*, std::vector<Statement*>> exits_;
    /// The cost of the nodes made so far that are not fixed.
    std::int64_t work_ = 0;
};

}  // namespace fragplay::cpu
