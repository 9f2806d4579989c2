#include "cpu/library/sampling.hpp"

#include <bit>
#include <cstddef>
#include <functional>

#include "cpu/kernel.hpp"
#include "cpu/library/math.hpp"

namespace fragplay::cpu {

namespace {

/// GPUs weigh texels in 256ths, so a lookup this near to a texel's centre gives that texel alone.
constexpr float centre_tolerance = 1.0F / 512;

/// One level of a texture.
struct Level {
    Expr number;
    /// Of a cube, without the border.
    Exprs size;
};

/// Where a lookup lands: from 0 to 1 on each axis, and on which face of a cube.
struct Position {
    Exprs coordinates;
    Expr face;
    /// In texels; empty for none.
    Exprs offset;
};

/// The two texels that a coordinate lies between, and the weight of the second.
struct Span {
    std::array<Expr, 2> index;
    Expr weight;
};

/// Which face of a cube a direction points at (table 3.21 of the specification).
class CubeFace {
public:
    explicit CubeFace(const Exprs& direction)
        : on_z_(abs(direction[2]) >= greater(abs(direction[0]), abs(direction[1]))),
          on_y_(abs(direction[1]) >= abs(direction[0])),
          negative_(major(direction) < 0.0F) {}

    Expr index() const { return select(on_z_, 4, select(on_y_, 2, 0)) + select(negative_, 1, 0); }

    /// A vector's components across the face, up it, and toward it.
    Exprs project(const Exprs& v) const {
        return {select(on_z_, outward(v[0]), select(on_y_, v[0], -outward(v[2]))),
                select(on_y_ & !on_z_, outward(v[2]), -v[1]), outward(major(v))};
    }

private:
    Expr major(const Exprs& v) const { return select(on_z_, v[2], select(on_y_, v[1], v[0])); }
    Expr outward(Expr x) const { return select(negative_, -x, x); }

    Expr on_z_;
    Expr on_y_;
    Expr negative_;
};

Exprs blend(const Exprs& a, const Exprs& b, Expr weight) {
    Exprs blended;
    for (std::size_t index = 0; index < a.size(); ++index) {
        // This form keeps a flat colour exact.
        const bool same = a[index].value == b[index].value;
        blended.push_back(same ? a[index] : multiply_add(b[index] - a[index], weight, a[index]));
    }
    return blended;
}

class Channel {
public:
    Channel(Builder& builder, Word index, const ChannelSampling& sampling)
        : builder_(builder), index_(index), sampling_(sampling) {}

    std::size_t axes() const { return sampling_.shape == TextureShape::volume ? 3 : 2; }
    bool is_cube() const { return sampling_.shape == TextureShape::cube; }
    Expr last_level() const { return input(offsetof(TextureInputs, last_level), 0); }

    Level level(Operand wanted) const {
        Level level{wanted.in(builder_)};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Expr full = input(offsetof(TextureInputs, size), is_cube() ? 0 : axis);
            level.size.push_back(greater(full >> level.number, 1));
        }
        return level;
    }

    Expr first_texel(const Level& level) const { return start(offsetof(TextureInputs, level_start), level); }

    /// Bytes are not to scale until `normalise`.
    Exprs read(Expr address) const {
        if (sampling_.is_large) return unpack_bytes(read_large(address));
        const int stride = texel_words(sampling_.format);
        const Exprs words = read_words(index_, stride, has_bytes() ? 1 : quadruple_words, address);
        if (has_bytes()) return unpack_bytes(words[0]);
        if (sampling_.format == TexelFormat::rgba16f) {
            return {from_half(words[0]), from_half(words[0] >> 16), from_half(words[1]), from_half(words[1] >> 16)};
        }
        return {reinterpret(words[0]), reinterpret(words[1]), reinterpret(words[2]), reinterpret(words[3])};
    }

    Exprs normalise(Exprs color) const {
        if (!has_bytes()) return color;
        constexpr std::array<float, 4> scales{1.0F / 0xff, 1.0F / 0xff00, 1.0F / 0xff0000, 1.0F / 0xff};
        for (std::size_t index = 0; index < color.size(); ++index) color[index] = color[index] * scales[index];
        if (sampling_.format == TexelFormat::r8) color.insert(color.end(), {real(0), real(0), real(1)});
        return color;
    }

    /// How far apart texels are along each axis, and then layers.
    Exprs strides(const Level& level) const {
        const int border = is_cube() ? 2 : 0;
        const Expr row = level.size[0] + border;
        return {Operand(1).in(builder_), row, row * (level.size[1] + border)};
    }

    /// `detail` is the level of detail, if the channel has mipmaps.
    Exprs sample(const Position& position, Expr detail) const {
        if (sampling_.filter == Filter::nearest) return normalise(nearest(position));
        return normalise(sampling_.filter == Filter::linear ? linear(position) : between_levels(position, detail));
    }

private:
    Expr real(float value) const { return {&builder_, builder_.real(value)}; }

    Expr input(std::size_t member, std::size_t element) const {
        const std::size_t bytes = offsetof(FrameInputs, textures) + index_ * sizeof(TextureInputs) + member;
        return {&builder_,
                builder_.make({Op::input, Type::integer, static_cast<Word>(bytes / sizeof(Word) + element)})};
    }

    /// Where a level starts, by the list at `member` of `TextureInputs`.
    Expr start(std::size_t member, const Level& level) const {
        Values starts{builder_.integer(0)};
        for (std::size_t next = 1; next < max_levels; ++next) starts.push_back(input(member, next).value);
        return level.number.with(builder_.pick(starts, level.number.value));
    }

    bool has_bytes() const { return texel_words(sampling_.format) == 1; }

    Exprs read_words(Word memory, int stride, int count, Expr element) const {
        return read_words(Op::texel, memory, stride, count, {element.value});
    }

    Exprs read_words(Op op, Word memory, int stride, int count, const std::array<Value, 3>& operands) const {
        const TexelSource source{static_cast<std::uint16_t>(memory), static_cast<std::uint8_t>(stride),
                                 static_cast<std::uint8_t>(count)};
        const Value texel = builder_.make({op, Type::integer, std::bit_cast<Word>(source), operands});
        Exprs words;
        for (Word number = 0; number < source.words; ++number) {
            words.push_back({&builder_, builder_.make({Op::texel_word, Type::integer, number, {texel}})});
        }
        return words;
    }

    Expr read_large(Expr address) const {
        const Expr is_top = address < input(offsetof(TextureInputs, level_start), 1);
        const Expr in_top = read_words(max_channel_count + index_, 1, 1, select(is_top, address, 0)).front();
        const auto read_any_level = [&] {
            return Exprs{select(is_top, in_top, read_words(index_, 1, 1, select(is_top, 0, address)).front())};
        };
        return branch_on_any(!is_top, read_any_level, [&] { return Exprs{in_top}; }).front();
    }

    /// Green and blue stay where they lie in the word, which saves shifting them.
    Exprs unpack_bytes(Expr word) const {
        if (sampling_.format == TexelFormat::r8) return {to_real(word & 0xff)};
        return {to_real(word & 0xff), to_real(word & 0xff00), to_real(word & 0xff0000), to_real(word >> 24)};
    }

    Expr any(Expr condition) const {
        return condition.with(builder_.add(Kind::vote, 0, {condition.value}, {Type::boolean}).front());
    }

    bool repeats() const { return !is_cube() && sampling_.wrap == Wrap::repeat; }

    /// A coordinate in texels, from 0 to the size, plus `shift`. NaN is 0.
    Expr wrapped(const Position& position, const Level& level, std::size_t axis, float shift) const {
        const Expr size = to_real(level.size[axis]);
        Expr x = position.coordinates[axis];
        if (!position.offset.empty()) x = x + to_real(position.offset[axis]) / size;
        if (repeats()) return multiply_add(greater(x - floor(x), 0.0F), size, shift);
        if (!is_cube() && sampling_.wrap == Wrap::mirror) x = abs(multiply_add(round(x * 0.5F), -2.0F, x));
        return multiply_add(clamp(x, 0.0F, 1.0F), size, shift);
    }

    /// The address of the first texel of the position's layer.
    Expr origin(const Position& position, const Level& level) const {
        if (!is_cube()) return first_texel(level);
        const Exprs stride = strides(level);
        return first_texel(level) + (stride[1] + 1) + position.face * stride[2];
    }

    Exprs nearest(const Position& position) const {
        const Level top = level(0);
        Expr address = origin(position, top);
        for (std::size_t axis = 0; axis < axes(); ++axis) {
            address =
                address + lesser(to_integer(wrapped(position, top, axis, 0)), top.size[axis] - 1) * strides(top)[axis];
        }
        return read(address);
    }

    /// With `snap`, a coordinate at a texel's centre gives the second texel no weight at all.
    std::vector<Span> spans(const Position& position, const Level& level, bool snap) const {
        std::vector<Span> found;
        for (std::size_t axis = 0; axis < axes(); ++axis) {
            const Expr x = wrapped(position, level, axis, -0.5F);
            const Expr whole = floor(snap ? x + centre_tolerance : x);
            const Expr last = level.size[axis] - 1;
            Expr low = to_integer(whole);
            Expr high = low + 1;
            if (repeats()) {
                low = apply(Op::lesser_unsigned, low, last);
                high = select(high > last, 0, high);
            } else if (!is_cube()) {
                low = greater(low, 0);
                high = lesser(high, last);
            }
            const Expr stride = strides(level)[axis];
            const Expr weight = x - whole;
            found.push_back(
                {{low * stride, high * stride}, snap ? select(weight < centre_tolerance, 0.0F, weight) : weight});
        }
        return found;
    }

    Exprs interpolate(Expr address, std::span<const Span> spans) const {
        if (spans.empty()) return read(address);
        const Span& span = spans.back();
        const auto rest = spans.first(spans.size() - 1);
        const Exprs low = interpolate(address + span.index[0], rest);
        return blend(low, interpolate(address + span.index[1], rest), span.weight);
    }

    /// `if_any` where `condition` holds for any pixel of the block, else `if_none`.
    Exprs branch_on_any(Expr condition, const std::function<Exprs()>& if_any,
                        const std::function<Exprs()>& if_none) const {
        return expressions_of(builder_, *builder_.scope([&](Statement& scope) {
            builder_.when(any(condition).value, [&] { builder_.exit(scope, values_of(if_any())); });
            builder_.exit(scope, values_of(if_none()));
        }));
    }

    /// With `snap`, as for `spans`; it then reads one texel where all pixels are at centres.
    Exprs interpolate_footprints(const Position& position, const Level& level, bool snap = false) const {
        const Expr row = level.size[0] + 2;
        const Exprs stride{Operand(1).in(builder_), row, row * (level.size[1] + 1)};
        Expr address = start(offsetof(TextureInputs, footprint_start), level);
        if (is_cube()) address = address + position.face * stride[2];
        Exprs weights;
        for (std::size_t axis = 0; axis < axes(); ++axis) {
            const Expr x = wrapped(position, level, axis, 0.5F);
            const Expr shifted = snap ? x + centre_tolerance : x;
            const Expr weight = x - floor(shifted);
            address = address + to_integer(shifted) * stride[axis];
            weights.push_back(snap ? select(weight < centre_tolerance, 0.0F, weight) : weight);
        }
        const auto read_footprint = [&](Expr first) {
            return read_words(max_channel_count + index_, footprint_words, quadruple_words, first);
        };
        const auto in_layer = [&](Expr first) {
            const Exprs words = read_footprint(first);
            const auto unpack = [&](std::size_t index) {
                return sampling_.format == TexelFormat::r8 ? Exprs{reinterpret(words[index])}
                                                           : unpack_bytes(words[index]);
            };
            const Exprs lower = blend(unpack(0), unpack(2), weights[0]);
            return blend(lower, blend(unpack(1), unpack(3), weights[0]), weights[1]);
        };
        if (snap) {
            const auto read_first = [&] { return unpack_bytes(read_footprint(address)[0]); };
            return branch_on_any(
                weights[0] + weights[1] > 0.0F, [&] { return in_layer(address); }, read_first);
        }
        const Exprs near = in_layer(address);
        return axes() == 2 ? near : blend(near, in_layer(address + stride[2]), weights[2]);
    }

    Exprs in_level(const Position& position, const Level& level) const {
        if (has_bytes() && !sampling_.is_large) return interpolate_footprints(position, level);
        return interpolate(origin(position, level), spans(position, level, false));
    }

    Exprs linear(const Position& position) const {
        const Level top = level(0);
        // Filters mostly read a video or a photo at its texels' centres. Noise, which repeats, is read between them.
        const bool is_non_repeating_rgba8 = sampling_.format == TexelFormat::rgba8 && !repeats();
        if (sampling_.shape != TextureShape::flat ||
            (!is_non_repeating_rgba8 && sampling_.format != TexelFormat::rgba32f)) {
            return in_level(position, top);
        }
        if (is_non_repeating_rgba8 && !sampling_.is_large) return interpolate_footprints(position, top, true);
        // Buffers are mostly read at their texels' centres, where one texel does for four.
        const Expr start = origin(position, top);
        const std::vector<Span> between = spans(position, top, true);
        const auto blend_all = [&] {
            return has_bytes() ? interpolate(start, between) : interpolate_floats(between, strides(top)[1]);
        };
        return branch_on_any(between[0].weight + between[1].weight > 0.0F, blend_all,
                             [&] { return read(start + between[1].index[0] + between[0].index[0]); });
    }

    /// `interpolate` for the top level of a flat `rgba32f` texture. It is faster where no pixel's texels wrap or clamp.
    Exprs interpolate_floats(const std::vector<Span>& between, Expr row_length) const {
        const Span& x = between[0];
        const Span& y = between[1];
        const Expr is_at_edge =
            any(not_equal(x.index[1] - x.index[0], 1) | not_equal(y.index[1] - y.index[0], row_length));
        // It is 0. Addresses that depend on the vote are neither frame-invariant, nor computed before the branch.
        const Expr offset = select(is_at_edge, 1, 0) >> 1;
        return expressions_of(builder_, *builder_.scope([&](Statement& scope) {
            builder_.when(is_at_edge.value, [&] { builder_.exit(scope, values_of(interpolate(offset, between))); });
            const Expr address = x.index[0] + y.index[0] + offset;
            Exprs color = read_words(Op::filtered_texel, index_, quadruple_words, quadruple_words,
                                     {address.value, x.weight.value, y.weight.value});
            for (Expr& component : color) component = reinterpret(component);
            builder_.exit(scope, values_of(color));
        }));
    }

    // A loop of two turns, of which the second is skipped when no pixel needs it.
    Exprs between_levels(const Position& position, Expr detail) const {
        const Expr bounded = clamp(detail, 0.0F, to_real(last_level()));
        const Expr finer = to_integer(bounded);
        const Expr coarse_weight = bounded - floor(bounded);
        Exprs initial(sampling_.format == TexelFormat::r8 ? 1 : 4, real(0));
        initial.push_back(Operand(0).in(builder_));
        return expressions_of(builder_, *builder_.loop(values_of(initial), own_loop, [&](Statement& loop) {
            Exprs so_far = expressions_of(builder_, loop.parameters);
            const Expr turn = so_far.back();
            so_far.pop_back();
            const Exprs color = in_level(position, level(lesser(finer + turn, last_level())));
            const Expr is_first = equal(turn, 0);
            Exprs blended = blend(so_far, color, select(is_first, 1.0F, coarse_weight));
            builder_.when((!(is_first & any(coarse_weight > 0.0F))).value,
                          [&] { builder_.exit(loop, values_of(blended)); });
            blended.push_back(turn + 1);
            builder_.repeat(values_of(blended));
        }));
    }

    Builder& builder_;
    Word index_;
    ChannelSampling sampling_;
};

/// log2 to within 0.001, which is finer than GPUs weigh levels.
Expr rough_log2(Expr x) {
    const Expr bits = reinterpret(x);
    const Expr f = reinterpret((bits & 0x7fffff) | 0x3f800000) - 1.0F;
    return multiply_add(f, polynomial(f, {1.4228645F, -0.5820849F, 0.1592204F}), to_real((bits >> 23) - 127));
}

/// Turns a lookup in a cube into one in a face.
Expr enter_face(Lookup& lookup) {
    const CubeFace face(lookup.coordinates);
    const Exprs point = face.project(lookup.coordinates);
    const Expr scale = 0.5F / point[2];
    const Exprs from_centre{point[0] * scale, point[1] * scale};
    lookup.coordinates = {from_centre[0] + 0.5F, from_centre[1] + 0.5F};
    for (Exprs* gradient : {&lookup.gradient_x, &lookup.gradient_y}) {
        if (gradient->empty()) continue;
        const Exprs step = face.project(*gradient);
        const Expr shrink = step[2] * -2.0F;
        *gradient = {multiply_add(from_centre[0], shrink, step[0]) * scale,
                     multiply_add(from_centre[1], shrink, step[1]) * scale};
    }
    return face.index();
}

Expr level_of_detail(const Lookup& lookup, const Channel& channel) {
    if (!lookup.level.empty()) return lookup.level.front();
    const Exprs size = channel.level(0).size;
    const auto squared_texels = [&](Exprs step) {
        for (std::size_t axis = 0; axis < step.size(); ++axis) step[axis] = step[axis] * to_real(size[axis]);
        return dot(step, step);
    };
    const Expr longest = greater(greater(squared_texels(lookup.gradient_x), squared_texels(lookup.gradient_y)), 0.0F);
    const Expr detail = rough_log2(longest) * 0.5F;
    return lookup.bias.empty() ? detail : detail + lookup.bias.front();
}

/// The parts of a lookup that its function takes as arguments.
std::array<Exprs*, 6> arguments_of(Lookup& lookup) {
    return {&lookup.coordinates, &lookup.bias, &lookup.level, &lookup.gradient_x, &lookup.gradient_y, &lookup.offset};
}

Function sampling_function(Lookup lookup, const ChannelSampling& sampling) {
    const Builder& caller = *lookup.coordinates.front().builder;
    Builder builder(caller.module(), caller.fuses());
    for (Exprs* part : arguments_of(lookup)) {
        for (Expr& argument : *part) argument = {&builder, builder.parameter(argument.type())};
    }
    const bool has_levels = sampling.filter == Filter::mipmap;
    if (has_levels && lookup.level.empty() && lookup.gradient_x.empty()) {
        // As on a GPU, a quad shares one level.
        for (const Expr coordinate : lookup.coordinates) {
            lookup.gradient_x.push_back(derivative(coordinate, {.axis = 0, .is_coarse = true}));
            lookup.gradient_y.push_back(derivative(coordinate, {.axis = 1, .is_coarse = true}));
        }
    }
    const Channel channel(builder, lookup.channel, sampling);
    const Expr face = channel.is_cube() ? enter_face(lookup) : Expr{};
    const Expr detail = has_levels ? level_of_detail(lookup, channel) : Expr{};
    return builder.finish(values_of(channel.sample({lookup.coordinates, face, lookup.offset}, detail)));
}

}  // namespace

Exprs Samplers::sample(Lookup lookup) {
    Builder& builder = *lookup.coordinates.front().builder;
    ChannelSampling sampling = channels_.at(lookup.channel);
    const bool at_top_level = !lookup.level.empty() && lookup.level.front().value == builder.real(0);
    if (sampling.filter == Filter::mipmap && at_top_level) sampling.filter = Filter::linear;
    if (sampling.filter != Filter::mipmap) lookup.bias = lookup.level = lookup.gradient_x = lookup.gradient_y = {};

    Values arguments;
    std::vector<Word> signature{lookup.channel, static_cast<Word>(sampling.filter)};
    for (const Exprs* part : arguments_of(lookup)) {
        signature.push_back(static_cast<Word>(part->size()));
        for (const Expr argument : *part) arguments.push_back(argument.value);
    }
    std::vector<Function>& functions = builder.module().functions;
    const auto [known, is_new] = functions_.try_emplace(signature, static_cast<Word>(functions.size()));
    if (is_new) functions.push_back(sampling_function(lookup, sampling));
    return expressions_of(builder, builder.add(Kind::call, known->second, arguments, std::vector(4, Type::real)));
}

Exprs Samplers::fetch(const Lookup& lookup) const {
    const Channel channel(*lookup.coordinates.front().builder, lookup.channel, channels_.at(lookup.channel));
    const Level level =
        channel.level(lookup.level.empty() ? Operand(0) : bounded_level(lookup.channel, lookup.level.front()));
    Expr address = channel.first_texel(level);
    for (std::size_t axis = 0; axis < channel.axes(); ++axis) {
        const Expr index = lookup.coordinates[axis] + (lookup.offset.empty() ? Operand(0) : lookup.offset[axis]);
        address = address + clamp(index, 0, level.size[axis] - 1) * channel.strides(level)[axis];
    }
    return channel.normalise(channel.read(address));
}

Exprs Samplers::size(Word channel, Expr level) const {
    return Channel(*level.builder, channel, channels_.at(channel)).level(clamp(level, 0, max_levels - 1)).size;
}

Expr Samplers::level_count(Builder& builder, Word channel) const {
    return Channel(builder, channel, channels_.at(channel)).last_level() + 1;
}

Expr Samplers::bounded_level(Word channel, Expr level) const {
    Builder& builder = *level.builder;
    return level.value == builder.integer(0) ? level : clamp(level, 0, level_count(builder, channel) - 1);
}

}  // namespace fragplay::cpu
