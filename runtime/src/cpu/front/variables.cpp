#include "cpu/front/variables.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "fragplay/error.hpp"
#include "glsl/uniforms.hpp"

namespace fragplay::cpu {

namespace {

/// Longer runs of constants are stored by a loop.
constexpr std::size_t max_separate_stores = 8;
constexpr std::uint64_t max_array_words = 1U << 20U;

Expr from_word(Expr word, Type type) {
    if (type == Type::real) return reinterpret(word);
    return type == Type::boolean ? not_equal(word, 0) : word;
}

}  // namespace

Expr to_word(Expr value) {
    if (value.type() == Type::real) return reinterpret(value);
    return value.type() == Type::boolean ? select(value, 1, 0) : value;
}

Exprs zero_value(const Spirv& spirv, Builder& builder, Id type) {
    Exprs zeros;
    for (const Id scalar : spirv.scalars(type))
        zeros.push_back({&builder, builder.constant(spirv.scalar_type(scalar), 0)});
    return zeros;
}

Exprs constant_value(const Spirv& spirv, Builder& builder, Id constant) {
    const Instruction& definition = spirv.definition(constant);
    switch (definition.op) {
        case spv::OpConstantTrue: return {{&builder, builder.boolean(true)}};
        case spv::OpConstant:
            return {{&builder, builder.constant(spirv.scalar_type(definition.type), definition.operands[0])}};
        case spv::OpConstantComposite: {
            Exprs all;
            for (const Id member : definition.operands) {
                const Exprs part = constant_value(spirv, builder, member);
                all.insert(all.end(), part.begin(), part.end());
            }
            return all;
        }
        default: return zero_value(spirv, builder, definition.type);
    }
}

void Variables::declare(Id variable) {
    if (usage_.storage(variable) != Storage::values) return;
    first_slots_[variable] = state_.size();
    for (const Expr zero : zero_value(spirv_, builder_, spirv_.data_type(variable))) state_.push_back(zero.value);
}

void Variables::initialise(Id variable) {
    const Id initial = usage_.initial_value(variable);
    if (initial != 0 && usage_.storage(variable) != Storage::constant) {
        store(whole(variable), constant_value(spirv_, builder_, initial));
    }
}

std::vector<std::size_t> Variables::slots(const std::set<Id>& variables) const {
    std::vector<std::size_t> found;
    for (const Id variable : variables) {
        const auto first = first_slots_.find(variable);
        if (first == first_slots_.end()) continue;
        const Word count = spirv_.type(spirv_.data_type(variable)).scalars;
        for (Word offset = 0; offset < count; ++offset) found.push_back(first->second + offset);
    }
    return found;
}

Pointer Variables::part(Pointer pointer, Expr index) const {
    const SpirvType& type = spirv_.type(pointer.type);
    index = clamp(index, 0, static_cast<int>(type.length) - 1);
    const Module& module = builder_.module();
    if (!module.is_constant(index.value)) {
        pointer.indices.push_back({index, type.length, spirv_.type(type.element).scalars});
        pointer.path += "[]";
        pointer.type = type.element;
        return pointer;
    }
    const Word number = module[index.value].immediate;
    if (type.op == spv::OpTypeStruct) {
        pointer.path += '.' + spirv_.name(pointer.type, number);
    } else if (type.op == spv::OpTypeVector) {
        pointer.path += {'.', "xyzw"[number]};
    } else {
        pointer.path += '[' + std::to_string(number) + ']';
    }
    const Part found = spirv_.part(pointer.type, number);
    pointer.type = found.type;
    pointer.offset += found.offset;
    return pointer;
}

std::pair<std::vector<Word>, Expr> Variables::choices(const Pointer& pointer) const {
    std::vector<Word> offsets{pointer.offset};
    Expr chosen = Operand(0).in(builder_);
    for (const RuntimeIndex& step : pointer.indices) {
        std::vector<Word> finer;
        for (const Word offset : offsets) {
            for (Word index = 0; index < step.length; ++index) finer.push_back(offset + index * step.stride);
        }
        offsets = std::move(finer);
        chosen = chosen * static_cast<int>(step.length) + step.index;
    }
    return {offsets, chosen};
}

Expr Variables::address(const Pointer& pointer) const {
    Expr sum = Operand(static_cast<int>(pointer.offset)).in(builder_);
    for (const RuntimeIndex& step : pointer.indices) sum = sum + step.index * static_cast<int>(step.stride);
    return sum;
}

Word Variables::array(Id variable) {
    std::vector<Word>& lengths = builder_.module().arrays;
    const auto [known, is_new] = shared_.arrays.try_emplace(variable, static_cast<Word>(lengths.size()));
    if (is_new) {
        lengths.push_back(spirv_.type(spirv_.data_type(variable)).scalars);
        if (std::accumulate(lengths.begin(), lengths.end(), std::uint64_t{0}) > max_array_words) {
            throw Error("the shader's arrays are too large for the CPU engine");
        }
    }
    return known->second;
}

void Variables::add_uniforms(Id id, Word bytes, Values& values) const {
    const SpirvType& type = spirv_.type(id);
    if (type.length == 0) {
        const Expr input{&builder_, builder_.make({Op::input, spirv_.scalar_type(id), bytes / Word{sizeof(Word)}})};
        // Loops often start at `min(iFrame, 0)`, to hide their length from GPU compilers. This lets it fold.
        values.push_back((bytes == offsetof(glsl::Uniforms, frame) ? greater(input, 0) : input).value);
    }
    const Word stride = spirv_.decoration(id, spv::DecorationArrayStride).value_or(sizeof(Word));
    for (Word index = 0; index < type.length; ++index) {
        const Word offset = spirv_.decoration(id, spv::DecorationOffset, index).value_or(index * stride);
        add_uniforms(spirv_.part(id, index).type, bytes + offset, values);
    }
}

const Values& Variables::constant(Id variable) {
    const auto [known, is_new] = shared_.constants.try_emplace(variable);
    Values& values = known->second;
    if (!is_new) return values;
    if (const Id initial = usage_.initial_value(variable); initial != 0) {
        values = values_of(constant_value(spirv_, builder_, initial));
    } else if (spirv_.definition(variable).operands[0] == spv::StorageClassUniform) {
        add_uniforms(spirv_.data_type(variable), 0, values);
    } else {
        values = {builder_.integer(spirv_.decoration(variable, spv::DecorationBinding).value_or(0))};
    }
    return values;
}

Exprs Variables::load(const Pointer& pointer) {
    const Storage storage = usage_.storage(pointer.variable);
    Exprs loaded;
    if (storage == Storage::memory) {
        const Expr start = address(pointer);
        for (const Id scalar : spirv_.scalars(pointer.type)) {
            const Expr index = start + static_cast<int>(loaded.size());
            const Values word = builder_.add(Kind::load, array(pointer.variable), {index.value}, {Type::integer});
            loaded.push_back(from_word(index.with(word.front()), spirv_.scalar_type(scalar)));
        }
        return loaded;
    }
    const Value* first =
        storage == Storage::constant ? constant(pointer.variable).data() : &state_[first_slots_.at(pointer.variable)];
    const auto [offsets, chosen] = choices(pointer);
    for (Word scalar = 0; scalar < spirv_.type(pointer.type).scalars; ++scalar) {
        Values candidates;
        for (const Word offset : offsets) candidates.push_back(first[offset + scalar]);
        loaded.push_back(chosen.with(builder_.pick(candidates, chosen.value)));
    }
    return loaded;
}

void Variables::store(const Pointer& pointer, const Exprs& values) {
    const Storage storage = usage_.storage(pointer.variable);
    if (storage == Storage::memory) store_in_memory(pointer, values);
    if (storage != Storage::values) return;
    Value* first = &state_[first_slots_.at(pointer.variable)];
    const auto [offsets, chosen] = choices(pointer);
    for (std::size_t choice = 0; choice < offsets.size(); ++choice) {
        const Expr is_chosen = equal(chosen, static_cast<int>(choice));
        for (std::size_t scalar = 0; scalar < values.size(); ++scalar) {
            Value& slot = first[offsets[choice] + scalar];
            slot = select(is_chosen, values[scalar], chosen.with(slot)).value;
        }
    }
}

void Variables::store_in_memory(const Pointer& pointer, const Exprs& values) {
    Values words;
    for (const Expr value : values) words.push_back(to_word(value).value);
    const auto is_fixed = [&](Value word) { return builder_.module().is_fixed(word); };
    if (words.size() > max_separate_stores && std::all_of(words.begin(), words.end(), is_fixed)) {
        return store_by_loop(pointer, words.size(), [&](Expr index) { return builder_.pick(words, index.value); });
    }
    const Expr start = address(pointer);
    for (std::size_t index = 0; index < words.size(); ++index) {
        builder_.add(Kind::store, array(pointer.variable), {(start + static_cast<int>(index)).value, words[index]});
    }
}

void Variables::copy(Id source, const Pointer& target) {
    if (usage_.storage(source) != Storage::memory) return store_in_memory(target, load(whole(source)));
    store_by_loop(target, spirv_.type(target.type).scalars, [&](Expr index) {
        return builder_.add(Kind::load, array(source), {index.value}, {Type::integer}).front();
    });
}

void Variables::store_by_loop(const Pointer& pointer, std::size_t count, const std::function<Value(Expr)>& get_word) {
    const Expr start = address(pointer);
    builder_.loop({builder_.integer(0)}, own_loop, [&](Statement& loop) {
        const Expr index = start.with(loop.parameters.front());
        builder_.add(Kind::store, array(pointer.variable), {(start + index).value, get_word(index)});
        builder_.when(equal(index, static_cast<int>(count) - 1).value, [&] { builder_.exit(loop, {}); });
        builder_.repeat({(index + 1).value});
    });
}

}  // namespace fragplay::cpu
