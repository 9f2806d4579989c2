// A function takes its arguments, then the globals that it uses. It returns its result, then the arguments and
// globals that it may have changed.
#include "cpu/front/translate.hpp"

#include <algorithm>
#include <utility>

#include "cpu/front/array_copies.hpp"
#include "cpu/front/notes.hpp"
#include "cpu/front/operations.hpp"
#include "cpu/library/builtins.hpp"
#include "cpu/library/math.hpp"

namespace fragplay::cpu {

namespace {

using Event = NoteSite::Event;

/// The arguments that a function is specialised on.
struct Specialisation {
    /// The values of its samplers.
    Values channels;
    /// For each large array parameter that is passed by reference, the variable.
    std::map<Id, Id> arrays;

    auto operator<=>(const Specialisation&) const = default;
};

/// What the translations of all functions share.
struct Shared {
    Shared(const ProgramSpec& spec, const TranslateOptions& given)
        : options(given),
          spirv(spec.pass->spirv),
          discarded(spirv.add_global_integer()),
          turns(options.purpose == Purpose::count_loops ? spirv.add_global_integer() : 0),
          usage(spirv, discarded, turns),
          samplers(spec.channels) {}

    /// The pointer parameters, then the globals held as values, that are in `wanted`.
    std::vector<Id> passed(const std::vector<Id>& parameters, const std::set<Id>& wanted) const {
        std::vector<Id> found;
        for (const Id parameter : parameters) {
            if (wanted.contains(parameter)) found.push_back(parameter);
        }
        for (const Id variable : wanted) {
            if (is_global(spirv, variable) && usage.storage(variable) == Storage::values) found.push_back(variable);
        }
        return found;
    }
    std::vector<Id> globals_in(Id function) const { return passed({}, usage.effects(function).used); }
    std::vector<Id> variables_out(Id function) const {
        return passed(spirv.function(function).parameters, usage.effects(function).written);
    }

    TranslateOptions options;
    Spirv spirv;
    Id discarded;
    Id turns;
    Usage usage;
    Samplers samplers;
    SharedVariables variables;
    Module module;
    std::map<std::pair<Id, Specialisation>, Word> translated;
};

void append(Values& values, const Exprs& more) {
    for (const Expr expression : more) values.push_back(expression.value);
}

class FunctionTranslator {
public:
    explicit FunctionTranslator(Shared& shared)
        : shared_(shared),
          spirv_(shared.spirv),
          builder_(shared.module, shared.options.fuse),
          variables_(spirv_, shared.usage, shared.variables, builder_),
          notes_(spirv_, builder_, shared.options.sites) {}

    /// Sets up the globals for a pixel, calls `main`, and returns each `EntryResult`.
    Function entry() {
        const Expr x{&builder_, builder_.parameter(Type::real)};
        const Expr y{&builder_, builder_.parameter(Type::real)};
        Id output = 0;
        for (const Id global : spirv_.globals()) {
            variables_.declare(global);
            variables_.initialise(global);
            if (spirv_.definition(global).operands[0] == spv::StorageClassOutput) output = global;
            const auto built_in = spirv_.decoration(global, spv::DecorationBuiltIn);
            if (built_in == spv::BuiltInFragCoord) {
                variables_.store(variables_.whole(global),
                                 {x, y, x.with(builder_.real(0.5F)), x.with(builder_.real(1))});
            } else if (built_in == spv::BuiltInFrontFacing) {
                variables_.store(variables_.whole(global), {x.with(builder_.boolean(true))});
            }
        }
        call(spirv_.entry_point(), {});
        Exprs results = load(output);
        results.push_back(shared_.turns != 0 ? load(shared_.turns).front() : pack_bytes(results));
        results.push_back(load(shared_.discarded).front() ^ 1);
        return builder_.finish(values_of(results));
    }

    Function function(Id id, const Specialisation& specialisation) {
        function_ = id;
        const SpirvFunction& function = spirv_.function(id);
        notes_.event(Event::enter_call, id);
        receive_arguments(specialisation);
        for (const Id label : function.blocks) {
            for (const Instruction& instruction : spirv_.block(label).instructions) {
                if (instruction.op == spv::OpVariable || instruction.op == spv::OpPhi)
                    variables_.declare(instruction.result);
            }
        }
        const std::optional<Values> results = builder_.scope([&](Statement& scope) {
            body_ = &scope;
            run(function.blocks.front());
        });
        notes_.event(Event::leave_call);
        return builder_.finish(*results);
    }

private:
    /// A loop that is being translated.
    struct OpenLoop {
        Id header = 0;
        /// The slots of the variables that it changes.
        std::vector<std::size_t> carried;
    };

    Exprs load(Id variable) { return variables_.load(variables_.whole(variable)); }

    const Exprs& value(Id id) {
        const auto [known, is_new] = values_.try_emplace(id);
        if (is_new) known->second = constant_value(spirv_, builder_, id);
        return known->second;
    }

    Pointer pointer(Id id) const {
        const auto found = pointers_.find(id);
        return found != pointers_.end() ? found->second : variables_.whole(id);
    }

    /// The large array variable that has the contents of `id`, a value or a whole variable; or 0.
    Id find_large_array(Id id) const {
        if (const Id original = copies_.find_original(id); original != 0) return original;
        return spirv_.is_pointer(id) && !pointers_.contains(id) && shared_.usage.is_large_array(id) ? id : 0;
    }

    Exprs load_through(Id id) {
        Pointer source = pointer(id);
        if (const Id original = copies_.find_original(source.variable); original != 0) source.variable = original;
        return variables_.load(source);
    }

    bool is_sampler(Id scalar) const { return spirv_.type(scalar).op == spv::OpTypeSampledImage; }

    /// SPIR-V has no `out`, but the front end starts a function by zeroing each such parameter.
    bool is_output(Id parameter) const {
        const auto& start = spirv_.block(spirv_.function(function_).blocks.front()).instructions;
        const auto first_use = std::find_if(start.begin(), start.end(), [&](const Instruction& instruction) {
            return instruction.op != spv::OpVariable &&
                   (instruction.op != spv::OpStore || instruction.operands[0] == parameter);
        });
        return first_use != start.end() && first_use->op == spv::OpStore;
    }

    void receive_arguments(const Specialisation& specialisation) {
        auto channel = specialisation.channels.begin();
        std::vector<Id> received = spirv_.function(function_).parameters;
        for (const Id global : shared_.globals_in(function_)) received.push_back(global);
        for (const Id id : received) {
            if (const auto array = specialisation.arrays.find(id); array != specialisation.arrays.end()) {
                copies_.bind_parameter(id, array->second);
                if (!spirv_.is_pointer(id)) values_[id] = load(array->second);
                continue;
            }
            Exprs argument;
            for (const Id scalar : spirv_.scalars(spirv_.data_type(id))) {
                argument.push_back(
                    {&builder_, is_sampler(scalar) ? *channel++ : builder_.parameter(spirv_.scalar_type(scalar))});
            }
            if (!is_global(spirv_, id) && !is_output(id)) {
                notes_.assignment(variables_.whole(id), argument, spirv_.definition(function_).line);
            }
            if (spirv_.is_pointer(id)) {
                variables_.declare(id);
                variables_.store(variables_.whole(id), argument);
            } else {
                values_[id] = argument;
            }
        }
    }

    Exprs call(Id callee, std::span<const Id> arguments) {
        std::vector<Id> passed(arguments.begin(), arguments.end());
        for (const Id global : shared_.globals_in(callee)) passed.push_back(global);
        Values inputs;
        Specialisation specialisation;
        const std::vector<Id>& parameters = spirv_.function(callee).parameters;
        const std::set<Id>& written = shared_.usage.effects(callee).written;
        for (std::size_t position = 0; position < passed.size(); ++position) {
            const Id id = passed[position];
            const Id array = position < parameters.size() ? find_large_array(id) : 0;
            if (array != 0 && !written.contains(parameters[position]) && !written.contains(array)) {
                specialisation.arrays[parameters[position]] = array;
                continue;
            }
            const Exprs argument = spirv_.is_pointer(id) ? load_through(id) : value(id);
            const std::vector<Id> scalars = spirv_.scalars(spirv_.data_type(id));
            for (std::size_t index = 0; index < scalars.size(); ++index) {
                (is_sampler(scalars[index]) ? specialisation.channels : inputs).push_back(argument[index].value);
            }
        }

        const Word translated = translate_once(callee, specialisation);
        for (const Id variable : written) copies_.invalidate(variable);
        std::vector<Type> types;
        for (const Value result : shared_.module.functions[translated].results())
            types.push_back(shared_.module[result].type);
        const Exprs outputs = expressions_of(builder_, builder_.add(Kind::call, translated, inputs, types));
        auto next = outputs.begin();
        const auto take = [&](Id type) {
            const auto first = std::exchange(next, next + spirv_.type(type).scalars);
            return Exprs(first, next);
        };
        Exprs result = take(spirv_.definition(callee).type);
        for (const Id variable : shared_.variables_out(callee)) {
            const auto position = std::find(parameters.begin(), parameters.end(), variable);
            const Pointer target =
                pointer(position == parameters.end() ? variable : arguments[position - parameters.begin()]);
            copies_.invalidate(target.variable);
            variables_.store(target, take(target.type));
        }
        return result;
    }

    Word translate_once(Id callee, const Specialisation& specialisation) {
        const auto [known, is_new] = shared_.translated.try_emplace({callee, specialisation});
        if (is_new) {
            Function function = std::make_unique<FunctionTranslator>(shared_)->function(callee, specialisation);
            known->second = static_cast<Word>(shared_.module.functions.size());
            shared_.module.functions.push_back(std::move(function));
        }
        return known->second;
    }

    void leave_function(const Exprs& result) {
        Values results = values_of(result);
        for (const Id variable : shared_.variables_out(function_)) append(results, load(variable));
        builder_.exit(*body_, results);
    }

    void abandon_function() { leave_function(zero_value(spirv_, builder_, spirv_.definition(function_).type)); }

    /// `original`, unless it is 0, is a large array that holds `assigned`.
    void assign(Id target, const Exprs& assigned, Word line, Id original = 0) {
        const Pointer location = pointer(target);
        copies_.invalidate(location.variable);
        if (original != 0 && shared_.usage.storage(location.variable) == Storage::memory) {
            variables_.copy(original, location);
        } else {
            variables_.store(location, assigned);
        }
        if (original != 0 && original != target && target == location.variable) copies_.add_copy(target, original);
        if (!shared_.usage.is_argument(location.variable)) notes_.assignment(location, assigned, line);
    }

    void execute(const Instruction& instruction) {
        const std::span operands = instruction.operands;
        const Id result = instruction.result;
        if (instruction.op == spv::OpVariable) {
            variables_.initialise(result);
        } else if (instruction.op == spv::OpAccessChain) {
            Pointer chain = pointer(operands[0]);
            for (const Id index : operands.subspan(1)) chain = variables_.part(std::move(chain), value(index).front());
            pointers_[result] = std::move(chain);
        } else if (instruction.op == spv::OpLoad) {
            values_[result] = load_through(operands[0]);
            if (const Id array = find_large_array(operands[0]); array != 0) copies_.add_copy(result, array);
        } else if (instruction.op == spv::OpPhi) {
            values_[result] = load(result);
        } else if (instruction.op == spv::OpStore) {
            assign(operands[0], value(operands[1]), instruction.line, copies_.find_original(operands[1]));
        } else if (instruction.op == spv::OpFunctionCall) {
            values_[result] = call(operands[0], operands.subspan(1));
            if (shared_.usage.effects(operands[0]).written.contains(shared_.discarded)) {
                when(equal(load(shared_.discarded).front(), 1), [&] { abandon_function(); });
            }
        } else if (instruction.op == spv::OpExtInst && operands[1] == GLSLstd450Modf) {
            Exprs fraction = value(operands[2]);
            const Exprs whole = builtin(GLSLstd450Trunc, {fraction});
            for (std::size_t index = 0; index < whole.size(); ++index) fraction[index] = fraction[index] - whole[index];
            assign(operands[3], whole, instruction.line);
            values_[result] = fraction;
        } else {
            const auto operand = [this](Id id) -> const Exprs& { return value(id); };
            Exprs computed = translate_operation(instruction, {spirv_, builder_, shared_.samplers, operand});
            values_[result] = std::move(computed);
        }
    }

    /// What `body` assigns is not seen after it.
    void when(Expr condition, const std::function<void()>& body) {
        Values before = variables_.state();
        builder_.when(condition.value, body);
        variables_.state() = std::move(before);
    }

    /// Runs `body` in a scope that a branch to `label` leaves. Returns whether any does.
    bool until(Id label, const std::function<void()>& body) {
        std::optional<Values> state = builder_.scope([&](Statement& scope) {
            scopes_[label] = &scope;
            body();
            scopes_.erase(label);
        });
        if (state) variables_.state() = std::move(*state);
        return state.has_value();
    }

    /// Follows the edge between two blocks. Returns the block to translate next, or 0 if the edge leaves a scope.
    Id cross(Id from, Id to) {
        for (const Instruction& phi : spirv_.block(to).instructions) {
            if (phi.op != spv::OpPhi) break;
            for (std::size_t index = 0; index < phi.operands.size(); index += 2) {
                if (phi.operands[index + 1] == from)
                    variables_.store(variables_.whole(phi.result), value(phi.operands[index]));
            }
        }
        if (const auto scope = scopes_.find(to); scope != scopes_.end()) {
            builder_.exit(*scope->second, variables_.state());
            return 0;
        }
        if (!loops_.empty() && loops_.back().header == to) {
            notes_.event(Event::next_turn);
            builder_.repeat(carried_values());
            return 0;
        }
        return to;
    }

    /// Translates blocks from `label` on, until control has left the current region.
    void run(Id label) {
        while (label != 0 && builder_.reachable()) {
            label = spirv_.block(label).merge.op == spv::OpLoopMerge ? loop(label) : run_block(label);
        }
    }

    /// Returns the block that follows, or 0.
    Id run_block(Id label) {
        const Block& block = spirv_.block(label);
        copies_.clear_copies();
        if (counted_blocks_.contains(label)) {
            variables_.store(variables_.whole(shared_.turns), {load(shared_.turns).front() + 1});
        }
        for (const Instruction& instruction : block.instructions) execute(instruction);
        if (block.merge.op != spv::OpSelectionMerge) return branch(label);
        const Id merge = block.merge.operands[0];
        return until(merge, [&] { run(branch(label)); }) ? merge : 0;
    }

    Id branch(Id label) {
        const Instruction& terminator = spirv_.block(label).terminator;
        const std::span operands = terminator.operands;
        switch (terminator.op) {
            case spv::OpBranch: return cross(label, operands[0]);
            case spv::OpBranchConditional: {
                // A loop's test goes aside to leave the loop, and the body follows.
                const bool inverted =
                    spirv_.block(label).merge.op != spv::OpSelectionMerge && scopes_.contains(operands[2]);
                const Expr condition = value(operands[0]).front();
                when(inverted ? !condition : condition, [&] { run(cross(label, operands[inverted ? 2 : 1])); });
                return builder_.reachable() ? cross(label, operands[inverted ? 1 : 2]) : 0;
            }
            case spv::OpSwitch: switch_cases(label); return 0;
            case spv::OpReturnValue:
                notes_.returned(spirv_.data_type(operands[0]), value(operands[0]), terminator.line);
                leave_function(value(operands[0]));
                return 0;
            case spv::OpKill:
                variables_.store(variables_.whole(shared_.discarded), {Operand(1).in(builder_)});
                [[fallthrough]];
            default: abandon_function(); return 0;
        }
    }

    /// When each of a switch's targets is chosen.
    using CaseConditions = std::map<Id, Expr>;

    // Each run of cases that fall into one another gets a `when`, and the default's run takes what is left.
    void switch_cases(Id label) {
        const std::span operands = spirv_.block(label).terminator.operands;
        const Id otherwise = operands[1];
        const Expr selector = value(operands[0]).front();
        CaseConditions conditions;
        std::set<Id> targets{otherwise};
        for (std::size_t index = 2; index < operands.size(); index += 2) {
            const Expr matches = equal(selector, static_cast<int>(operands[index]));
            Expr& condition = conditions.try_emplace(operands[index + 1], matches).first->second;
            condition = condition | matches;
            targets.insert(operands[index + 1]);
        }
        std::vector<Id> default_run;
        for (const std::vector<Id>& cases : runs_of(targets)) {
            if (std::find(cases.begin(), cases.end(), otherwise) != cases.end()) {
                default_run = cases;
            } else if (builder_.reachable()) {
                Expr any = conditions.at(cases.front());
                for (const Id target : cases) any = any | conditions.at(target);
                when(any, [&] { run_cases(label, cases, conditions); });
            }
        }
        if (!builder_.reachable()) return;
        Expr is_other_case{&builder_, builder_.boolean(false)};
        for (const Id target : default_run) {
            if (target != otherwise) is_other_case = is_other_case | conditions.at(target);
        }
        conditions[otherwise] = !is_other_case;
        run_cases(label, default_run, conditions);
    }

    /// The case that this one can fall into, or 0.
    Id case_after(Id start, const std::set<Id>& targets) const {
        std::set<Id> seen;
        for (std::vector<Id> waiting{start}; !waiting.empty() && !scopes_.contains(start);) {
            const Block& block = spirv_.block(waiting.back());
            waiting.pop_back();
            for (const Id next : spirv_.successors(block)) {
                if (scopes_.contains(next)) continue;
                if (targets.contains(next)) return next;
                if (seen.insert(next).second) waiting.push_back(next);
            }
        }
        return 0;
    }

    std::vector<std::vector<Id>> runs_of(const std::set<Id>& targets) const {
        std::map<Id, Id> following;
        std::set<Id> starts = targets;
        for (const Id target : targets) starts.erase(following[target] = case_after(target, targets));
        std::vector<std::vector<Id>> runs;
        for (Id target : starts) {
            for (runs.emplace_back(); target != 0; target = following[target]) runs.back().push_back(target);
        }
        return runs;
    }

    /// Translates cases that fall into one another, of which one is chosen. Each runs if it or an earlier one is.
    void run_cases(Id label, const std::vector<Id>& cases, const CaseConditions& conditions) {
        const auto run_case = [&](Id target) { run(target == cases.front() ? cross(label, target) : target); };
        Expr has_entered{&builder_, builder_.boolean(false)};
        for (std::size_t index = 0; index + 1 < cases.size(); ++index) {
            has_entered = has_entered | conditions.at(cases[index]);
            const bool reaches_next = until(cases[index + 1], [&] {
                when(has_entered, [&] { run_case(cases[index]); });
                if (builder_.reachable()) cross(label, cases[index + 1]);
            });
            if (!reaches_next) return;
        }
        run_case(cases.back());
    }

    Values carried_values() {
        Values values;
        for (const std::size_t slot : loops_.back().carried) values.push_back(variables_.state()[slot]);
        return values;
    }

    /// Where a turn of a loop starts: after its test, if that comes first.
    Id body_of(Id header) const {
        const std::span merge = spirv_.block(header).merge.operands;
        for (Id label = header; label != merge[0] && label != merge[1];) {
            const Block& block = spirv_.block(label);
            const std::span operands = block.terminator.operands;
            if (block.merge.op == spv::OpSelectionMerge) {
                label = block.merge.operands[0];
            } else if (block.terminator.op == spv::OpBranchConditional && operands[2] == merge[0]) {
                return operands[1];
            } else if (block.terminator.op == spv::OpBranch && (label == header || block.merge.op == spv::OpNop)) {
                label = operands[0];
            } else {
                break;
            }
        }
        return header;
    }

    Id loop(Id header) {
        const Instruction& merge = spirv_.block(header).merge;
        const Id after = merge.operands[0];
        const Id continuation = merge.operands[1];
        if (shared_.turns != 0) counted_blocks_.insert(body_of(header));
        notes_.event(Event::enter_loop);
        loops_.push_back({header, variables_.slots(shared_.usage.written_in_loop(header))});
        const Values before = variables_.state();
        const std::optional<Values> state = builder_.loop(carried_values(), merge.line, [&](Statement& statement) {
            for (std::size_t index = 0; index < statement.parameters.size(); ++index) {
                variables_.state()[loops_.back().carried[index]] = statement.parameters[index];
            }
            scopes_[after] = &statement;
            if (until(continuation, [&] { run(run_block(header)); })) run(continuation);
            scopes_.erase(after);
        });
        loops_.pop_back();
        variables_.state() = state.value_or(before);
        notes_.event(Event::leave_loop);
        return after;
    }

    Shared& shared_;
    const Spirv& spirv_;
    Builder builder_;
    Variables variables_;
    Notes notes_;
    ArrayCopies copies_;
    Id function_ = 0;
    /// The scope that a `return` leaves.
    Statement* body_ = nullptr;
    std::unordered_map<Id, Exprs> values_;
    std::unordered_map<Id, Pointer> pointers_;
    /// The open scopes, by the block that follows each.
    std::unordered_map<Id, Statement*> scopes_;
    std::vector<OpenLoop> loops_;
    /// Entering one of these blocks is a turn of a loop.
    std::set<Id> counted_blocks_;
};

}  // namespace

Module translate(const ProgramSpec& spec, const TranslateOptions& options) {
    Shared shared(spec, options);
    Function entry = FunctionTranslator(shared).entry();
    shared.module.functions.push_back(std::move(entry));
    return std::move(shared.module);
}

}  // namespace fragplay::cpu
