// A mask says which pixels are active. All pixels compute every node; only exits and stores heed the mask.
//
// Where pixels disagree, those that do not go on at once wait: at the end of a divergent scope, or after a divergent
// `when`. Whenever no pixel is active, control jumps to the innermost place where some may be waiting.
#include "cpu/back/emit.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <map>

#include "cpu/back/emit_values.hpp"

namespace fragplay::cpu {

namespace {

/// Up to this many outputs, a loop blends them on every turn instead of asking whether any pixel is leaving.
constexpr std::size_t max_blended_outputs = 1;
constexpr unsigned leading_pointers = 3;

using Label = LLVMBasicBlockRef;

/// A function takes the kernel's three pointers, the mask, and its parameters, with booleans as words. Each result
/// has a block's worth of words in `results`.
Register declare(const Plan& plan, Word index, const Instructions& code, LLVMModuleRef module) {
    const bool is_entry = index + 1 == plan.module.functions.size();
    const std::string name = is_entry ? kernel_symbol : "function" + std::to_string(index);
    if (Register known = LLVMGetNamedFunction(module, name.c_str())) return known;

    std::vector<LLVMTypeRef> types(leading_pointers, code.pointer_type());
    const auto add = [&](Type type, bool wide, int count) { types.insert(types.end(), count, code.type(type, wide)); };
    if (is_entry) {
        add(Type::integer, false, 4);
    } else {
        add(Type::integer, true, plan.target.registers);
        for (const Value parameter : plan.module.functions[index].parameters) {
            const bool wide = plan.varies[parameter];
            add(plan.module[parameter].type == Type::real ? Type::real : Type::integer, wide,
                wide ? plan.target.registers : 1);
        }
    }
    Register function = LLVMAddFunction(
        module, name.c_str(), LLVMFunctionType(LLVMVoidTypeInContext(code.context()), types.data(), types.size(), 0));
    if (!is_entry) LLVMSetVisibility(function, LLVMHiddenVisibility);
    constexpr std::string_view no_unwind = "nounwind";
    LLVMAddAttributeAtIndex(
        function, LLVMAttributeFunctionIndex,
        LLVMCreateEnumAttribute(code.context(), LLVMGetEnumAttributeKindForName(no_unwind.data(), no_unwind.size()),
                                0));
    LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
    return function;
}

class FunctionEmitter {
public:
    FunctionEmitter(const Plan& plan, Word index, const Instructions& code, LLVMModuleRef module)
        : plan_(plan),
          code_(code),
          builder_(code.builder()),
          module_(module),
          source_(plan.module.functions[index]),
          is_entry_(&source_ == &plan.module.functions.back()),
          function_(declare(plan, index, code, module)),
          values_(plan, code, LLVMGetParam(function_, 0), LLVMGetParam(function_, 1)),
          allocations_(label()) {}

    void run() {
        Label start = label();
        stops_.push_back(label());
        enter(stops_.back());
        LLVMBuildRetVoid(builder_);
        enter(start);
        mask_ = variable(Type::boolean, true);
        is_entry_ ? receive_pixels() : receive_arguments();
        call_results_ = code_.allocate(
            LLVMArrayType(code_.type(Type::integer, true), most_call_results() * plan_.target.registers));
        emit_region(source_.body);
        LLVMPositionBuilderAtEnd(builder_, allocations_);
        LLVMBuildBr(builder_, start);
    }

private:
    /// A stack slot for each register.
    using Variable = Registers;

    struct OpenScope {
        Label end = nullptr;
        std::vector<Variable> outputs;
        /// The pixels that have reached its end, unless all that enter it do.
        Variable arrived;
        /// An exit may have set its outputs.
        bool has_outputs = false;
        /// For each output, the value that it starts as, or `no_value`.
        Values initial_values;
        /// How many loops were open around it.
        std::size_t outer_loops = 0;
        /// For a loop.
        Label start = nullptr;
        std::vector<Variable> parameters;
    };

    Label label() const { return LLVMAppendBasicBlockInContext(code_.context(), function_, ""); }

    void enter(Label block) const {
        LLVMMoveBasicBlockAfter(block, LLVMGetLastBasicBlock(function_));
        LLVMPositionBuilderAtEnd(builder_, block);
    }

    /// Goes on if `condition` is `wanted`, and else jumps.
    void go_on_if(Register condition, bool wanted, Label otherwise) const {
        Label next = label();
        LLVMBuildCondBr(builder_, condition, wanted ? next : otherwise, wanted ? otherwise : next);
        LLVMPositionBuilderAtEnd(builder_, next);
    }

    Variable variable(Type type, bool wide) const {
        Variable slots(wide ? plan_.target.registers : 1);
        for (Register& slot : slots) slot = code_.allocate(code_.type(type, wide));
        return slots;
    }

    std::vector<Variable> variables(const Values& values) const {
        std::vector<Variable> made;
        for (const Value value : values) made.push_back(variable(values_.type(value), values_.varies(value)));
        return made;
    }

    Registers read(Variable slots) const {
        for (Register& slot : slots) slot = LLVMBuildLoad2(builder_, LLVMGetAllocatedType(slot), slot, "");
        return slots;
    }

    void write(const Variable& slots, const Registers& registers) const {
        for (std::size_t index = 0; index < slots.size(); ++index)
            LLVMBuildStore(builder_, registers[index], slots[index]);
    }

    void clear(const Variable& slots) const {
        for (Register slot : slots) LLVMBuildStore(builder_, LLVMConstNull(LLVMGetAllocatedType(slot)), slot);
    }

    /// Sets the variables of `targets` to `values`.
    void assign(const std::vector<Variable>& slots, const Values& targets, const Values& values) {
        for (std::size_t index = 0; index < slots.size(); ++index) {
            write(slots[index], values_.get(values[index], values_.varies(targets[index])));
        }
    }

    void define(const Values& values, const std::vector<Variable>& slots) {
        for (std::size_t index = 0; index < values.size(); ++index) values_.define(values[index], read(slots[index]));
    }

    Registers combine(Op op, Registers a, const Registers& b) const {
        for (std::size_t index = 0; index < a.size(); ++index)
            a[index] = code_.compute(op, Type::boolean, a[index], b[index]);
        return a;
    }

    void receive_pixels() {
        const Target& target = plan_.target;
        Registers mask(target.registers, code_.constant(Type::boolean, 1, true));
        for (unsigned axis = 0; axis < 2; ++axis) {
            Register corner = code_.widen(LLVMGetParam(function_, leading_pointers + axis), Type::integer);
            Register extent = code_.widen(LLVMGetParam(function_, leading_pointers + 2 + axis), Type::integer);
            Register half = code_.constant(Type::real, std::bit_cast<Word>(0.5F), true);
            Registers centres;
            Registers inside;
            for (int lane = 0; lane < target.block_pixels(); lane += target.lanes) {
                Register step = axis == 0 ? code_.sequence(lane, 1, target.block_width())
                                          : code_.sequence(lane, target.block_width(), target.block_height());
                Register pixel =
                    code_.compute(Op::to_real, Type::integer, code_.compute(Op::add, Type::integer, corner, step));
                centres.push_back(code_.compute(Op::add, Type::real, pixel, half));
                inside.push_back(code_.compute(Op::less, Type::integer, step, extent));
            }
            values_.define(source_.parameters[axis], centres);
            mask = combine(Op::bit_and, mask, inside);
        }
        write(mask_, mask);
    }

    void receive_arguments() {
        unsigned next = leading_pointers;
        const auto take = [&](Type type, bool wide) {
            Registers taken(wide ? plan_.target.registers : 1);
            for (Register& argument : taken) argument = code_.from_words(LLVMGetParam(function_, next++), type);
            return taken;
        };
        write(mask_, take(Type::boolean, true));
        for (const Value parameter : source_.parameters) {
            values_.define(parameter, take(values_.type(parameter), values_.varies(parameter)));
        }
    }

    unsigned most_call_results() const {
        std::size_t most = 0;
        for_each_statement(source_.body, [&](const Statement& statement) {
            if (statement.kind == Kind::call) most = std::max(most, statement.outputs.size());
        });
        return most;
    }

    Register result_address(Register results, std::size_t result, std::size_t index) const {
        return code_.offset(results, (result * plan_.target.registers + index) * plan_.target.lanes * sizeof(Word));
    }

    void emit_region(const Region& region) {
        for (std::size_t index = 0; index < region.size(); ++index) {
            const Statement& statement = *region[index];
            values_.compute(statement.prelude);
            switch (statement.kind) {
                case Kind::scope:
                case Kind::loop: emit_scope(statement); break;
                case Kind::when: emit_when(statement, *region[index + 1]); break;
                case Kind::exit: emit_exit(statement); break;
                case Kind::repeat: emit_repeat(statement); break;
                case Kind::finish: emit_finish(statement); break;
                case Kind::call: emit_call(statement); break;
                case Kind::load: values_.load(statement); break;
                case Kind::store: values_.store(statement, read(mask_)); break;
                case Kind::vote: values_.define(statement.outputs.front(), {code_.any(active_where(statement))}); break;
                case Kind::note: emit_note(statement); break;
            }
        }
    }

    /// The active pixels for which a statement's input is true.
    Registers active_where(const Statement& statement) {
        return combine(Op::bit_and, read(mask_), values_.get(statement.inputs.front(), true));
    }

    /// Some exit in it leaves a scope that is already open.
    bool lets_pixels_escape(const Statement& scope) const {
        bool found = false;
        for_each_statement(scope.body,
                           [&](const Statement& inner) { found = found || scopes_.contains(inner.target); });
        return found;
    }

    /// For each output of a scope, the value from before it that most exits pass. Those exits need not set the output.
    Values choose_initial_values(const Statement& scope) const {
        std::vector<std::map<Value, int>> counts(scope.outputs.size());
        for_each_statement(scope.body, [&](const Statement& exit) {
            for (std::size_t index = 0; exit.target == &scope && index < counts.size(); ++index) {
                if (values_.is_available(exit.inputs[index])) ++counts[index][exit.inputs[index]];
            }
        });
        Values chosen;
        for (const std::map<Value, int>& candidates : counts) {
            const auto best = std::max_element(candidates.begin(), candidates.end(),
                                               [](const auto& a, const auto& b) { return a.second < b.second; });
            chosen.push_back(best == candidates.end() ? no_value : best->first);
        }
        return chosen;
    }

    void emit_scope(const Statement& scope) {
        OpenScope open{.end = label(), .outputs = variables(scope.outputs), .outer_loops = loops_.size()};
        const Registers entering = read(mask_);
        if (scope.divergent) {
            if (lets_pixels_escape(scope)) open.arrived = variable(Type::boolean, true);
            clear(open.arrived);
            open.initial_values = choose_initial_values(scope);
            for (std::size_t index = 0; index < open.outputs.size(); ++index) {
                const Value initial = open.initial_values[index];
                initial == no_value ? clear(open.outputs[index])
                                    : write(open.outputs[index], values_.get(initial, true));
            }
            waiting_.push_back(open.end);
        }
        scopes_[&scope] = open;
        scope.kind == Kind::loop ? emit_loop_body(scope) : emit_region(scope.body);
        scopes_.erase(&scope);

        enter(open.end);
        if (scope.divergent) {
            waiting_.pop_back();
            write(mask_, open.arrived.empty() ? entering : read(open.arrived));
            if (!open.arrived.empty()) go_on_if(code_.any(read(mask_)), true, waiting_.back());
        }
        define(scope.outputs, open.outputs);
    }

    void emit_loop_body(const Statement& loop) {
        OpenScope& open = scopes_.at(&loop);
        open.parameters = variables(loop.parameters);
        assign(open.parameters, loop.parameters, loop.inputs);
        const bool is_watched = loop.immediate != own_loop;
        LLVMTypeRef count = LLVMInt64TypeInContext(code_.context());
        const Variable turns{code_.allocate(count)};
        clear(turns);
        open.start = label();
        LLVMBuildBr(builder_, open.start);
        if (is_watched) stops_.push_back(emit_stop(loop.immediate, turns));

        enter(open.start);
        if (is_watched) write(turns, {LLVMBuildAdd(builder_, read(turns).front(), LLVMConstInt(count, 1, 0), "")});
        define(loop.parameters, open.parameters);
        loops_.push_back(&loop);
        emit_region(loop.body);
        loops_.pop_back();
        if (is_watched) stops_.pop_back();
    }

    /// On being stopped, each open loop takes the blame if it has run for more turns than those inside it.
    Label emit_stop(Word line, const Variable& turns) {
        Label stop = label();
        enter(stop);
        Register own = read(turns).front();
        Register most = values_.member(offsetof(KernelContext, stopped_turns));
        go_on_if(LLVMBuildICmp(builder_, LLVMIntUGT, own, code_.load(LLVMTypeOf(own), most), ""), true, stops_.back());
        code_.store(own, most);
        code_.store(code_.integer(line), values_.member(offsetof(KernelContext, stopped_line)));
        LLVMBuildBr(builder_, stops_.back());
        return stop;
    }

    void poll() {
        Register flag = code_.load_fixed(code_.pointer_type(), values_.member(offsetof(KernelContext, stop)));
        Register stop = code_.load(code_.type(Type::integer, false), flag);
        LLVMSetOrdering(stop, LLVMAtomicOrderingMonotonic);
        go_on_if(LLVMBuildIsNull(builder_, stop, ""), true, stops_.back());
    }

    void emit_repeat(const Statement& repeat) {
        const Statement& loop = *loops_.back();
        const OpenScope& open = scopes_.at(&loop);
        assign(open.parameters, loop.parameters, repeat.inputs);
        if (loop.immediate != own_loop) poll();
        LLVMBuildBr(builder_, open.start);
    }

    /// Lets the pixels of `mask` wait at the end of a divergent scope.
    void arrive(const Statement& exit, const Registers& mask) {
        OpenScope& open = scopes_.at(exit.target);
        // The first to arrive may overwrite the others' outputs, unless a loop could bring it round again.
        const bool is_first = !open.has_outputs && loops_.size() == open.outer_loops;
        for (std::size_t output = 0; output < open.outputs.size(); ++output) {
            const Value initial = open.initial_values[output];
            if (exit.inputs[output] == initial) continue;
            Registers value = values_.get(exit.inputs[output], true);
            const Registers others = read(open.outputs[output]);
            for (std::size_t index = 0; (!is_first || initial != no_value) && index < value.size(); ++index) {
                value[index] = code_.select(mask[index], value[index], others[index]);
            }
            write(open.outputs[output], value);
        }
        open.has_outputs = true;
        write(open.arrived, combine(Op::bit_or, read(open.arrived), mask));
    }

    void emit_exit(const Statement& exit) {
        if (exit.target->divergent) {
            arrive(exit, read(mask_));
            LLVMBuildBr(builder_, waiting_.back());
        } else {
            const OpenScope& open = scopes_.at(exit.target);
            assign(open.outputs, exit.target->outputs, exit.inputs);
            LLVMBuildBr(builder_, open.end);
        }
    }

    static bool is_bare_exit(const Statement& statement) {
        return statement.kind == Kind::exit && statement.prelude.empty() && statement.target->divergent;
    }

    void emit_when(const Statement& when, const Statement& next) {
        Label after = label();
        if (!when.divergent) {
            go_on_if(values_.get(when.inputs.front(), false).front(), true, after);
            emit_region(when.body);
            enter(after);
            return;
        }
        const Registers entering = read(mask_);
        const Registers taking = active_where(when);
        const Statement& first = *when.body.front();
        if (is_bare_exit(first) && (loops_.empty() || first.inputs.size() <= max_blended_outputs)) {
            arrive(first, taking);
        } else {
            go_on_if(code_.any(taking), true, after);
            waiting_.push_back(label());
            write(mask_, taking);
            emit_region(when.body);
            enter(waiting_.back());
            waiting_.pop_back();
        }
        const Registers others = combine(Op::bit_xor, entering, taking);
        write(mask_, others);
        if (!is_bare_exit(next)) go_on_if(code_.any(others), true, waiting_.back());
        LLVMBuildBr(builder_, after);
        enter(after);
    }

    void emit_finish(const Statement& finish) {
        for (std::size_t result = 0; result < finish.inputs.size(); ++result) {
            const Value value = finish.inputs[result];
            const Registers registers = values_.get(value, is_entry_ || values_.varies(value));
            for (std::size_t index = 0; index < registers.size(); ++index) {
                code_.store(code_.to_words(registers[index]),
                            result_address(LLVMGetParam(function_, 2), result, index));
            }
        }
        LLVMBuildRetVoid(builder_);
    }

    void emit_call(const Statement& call) {
        Registers arguments{LLVMGetParam(function_, 0), LLVMGetParam(function_, 1), call_results_};
        for (Register mask : read(mask_)) arguments.push_back(code_.to_words(mask));
        const Values& parameters = plan_.module.functions[call.immediate].parameters;
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            for (Register argument : values_.get(call.inputs[index], values_.varies(parameters[index]))) {
                arguments.push_back(values_.type(parameters[index]) == Type::boolean ? code_.to_words(argument)
                                                                                     : argument);
            }
        }
        Register callee = declare(plan_, call.immediate, code_, module_);
        LLVMBuildCall2(builder_, LLVMGlobalGetValueType(callee), callee, arguments.data(), arguments.size(), "");
        poll();
        for (std::size_t result = 0; result < call.outputs.size(); ++result) {
            const Value output = call.outputs[result];
            Registers registers(values_.varies(output) ? plan_.target.registers : 1);
            for (std::size_t index = 0; index < registers.size(); ++index) {
                Register words = code_.load(code_.type(Type::integer, values_.varies(output)),
                                            result_address(call_results_, result, index));
                registers[index] = code_.from_words(words, values_.type(output));
            }
            values_.define(output, registers);
        }
    }

    void emit_note(const Statement& note) {
        Registers arguments{LLVMGetParam(function_, 1), code_.integer(note.immediate),
                            code_.to_words(read(mask_).front()), values_.get(note.inputs.front(), true).front()};
        std::vector<LLVMTypeRef> types;
        for (Register argument : arguments) types.push_back(LLVMTypeOf(argument));
        LLVMBuildCall2(builder_,
                       LLVMFunctionType(LLVMVoidTypeInContext(code_.context()), types.data(), types.size(), 0),
                       code_.load(code_.pointer_type(), values_.member(offsetof(KernelContext, note))),
                       arguments.data(), arguments.size(), "");
    }

    const Plan& plan_;
    const Instructions& code_;
    LLVMBuilderRef builder_;
    LLVMModuleRef module_;
    const Function& source_;
    bool is_entry_;
    Register function_;
    ValueEmitter values_;
    Label allocations_;
    Variable mask_;
    Register call_results_ = nullptr;
    std::unordered_map<const Statement*, OpenScope> scopes_;
    std::vector<const Statement*> loops_;
    /// Where pixels may be waiting, innermost last.
    std::vector<Label> waiting_;
    /// The way out of the function and of each open loop, for when drawing is stopped.
    std::vector<Label> stops_;
};

}  // namespace

void emit(const Plan& plan, std::span<const Word> functions, LLVMModuleRef module) {
    const Instructions code(module, plan.target);
    for (const Word index : functions) FunctionEmitter(plan, index, code, module).run();
}

}  // namespace fragplay::cpu
