#include "cpu/front/notes.hpp"

#include "glsl/compiled_pass.hpp"

namespace fragplay::cpu {

namespace {

/// Setting a longer array as a whole would bury the trace.
constexpr Word max_noted_elements = 8;

/// A name or a path without the front end's prefixes.
std::string as_written(std::string name) {
    const std::string_view prefix = glsl::renamed_prefix;
    for (auto found = name.find(prefix); found != std::string::npos; found = name.find(prefix, found)) {
        name.erase(found, prefix.size());
    }
    return name;
}

/// Empty if the author did not write it. A function's name goes on with its parameters' types.
std::string author_name(const std::string& name) {
    return name.starts_with(glsl::renamed_prefix) ? as_written(name.substr(0, name.find('('))) : std::string();
}

NoteSite::Format format_of(const SpirvType& scalar) {
    if (scalar.op == spv::OpTypeFloat) return NoteSite::Format::real;
    if (scalar.op == spv::OpTypeBool) return NoteSite::Format::boolean;
    return scalar.is_unsigned ? NoteSite::Format::unsigned_integer : NoteSite::Format::integer;
}

}  // namespace

void Notes::add(NoteSite site, const Exprs& values) {
    for (const Expr value : values) builder_.add(Kind::note, static_cast<Word>(sites_->size()), {to_word(value).value});
    sites_->push_back(std::move(site));
}

void Notes::event(NoteSite::Event event, Id function) {
    if (sites_ == nullptr) return;
    add({.event = event, .name = author_name(spirv_.name(function))}, {Operand(0).in(builder_)});
}

void Notes::assignment(const Pointer& pointer, const Exprs& value, Word line) {
    if (sites_ == nullptr) return;
    const std::string name = author_name(spirv_.name(pointer.variable));
    if (name.empty()) return;
    Exprs indices;
    for (const RuntimeIndex& step : pointer.indices) indices.push_back(step.index);
    add_parts(name + pointer.path, pointer.type, indices, value, line);
}

void Notes::returned(Id type, const Exprs& value, Word line) {
    if (sites_ != nullptr) add_parts("return", type, {}, value, line);
}

void Notes::add_parts(const std::string& name, Id id, const Exprs& indices, std::span<const Expr> value, Word line) {
    const SpirvType& type = spirv_.type(id);
    const bool is_long = type.op == spv::OpTypeArray && type.length > max_noted_elements;
    if (line == 0 || is_long || type.op == spv::OpTypeSampledImage) return;
    if (type.op != spv::OpTypeStruct && type.op != spv::OpTypeArray) {
        Exprs all = indices;
        all.insert(all.end(), value.begin(), value.end());
        const auto format = format_of(spirv_.type(spirv_.scalars(id).front()));
        add({NoteSite::Event::assign, line, as_written(name), indices.size(), value.size(), format}, all);
        return;
    }
    for (Word index = 0; index < type.length; ++index) {
        const Part part = spirv_.part(id, index);
        const std::string step =
            type.op == spv::OpTypeStruct ? '.' + spirv_.name(id, index) : '[' + std::to_string(index) + ']';
        add_parts(name + step, part.type, indices, value.subspan(part.offset, spirv_.type(part.type).scalars), line);
    }
}

}  // namespace fragplay::cpu
