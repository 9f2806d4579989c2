#include "cpu/library/builtins.hpp"

#include <numbers>

#include "cpu/library/math.hpp"
#include "cpu/library/matrix.hpp"
#include "fragplay/error.hpp"

namespace fragplay::cpu {

namespace {

constexpr float radians_per_degree = static_cast<float>(std::numbers::pi / 180);
constexpr float degrees_per_radian = static_cast<float>(180 / std::numbers::pi);

Expr greater_unsigned(Expr a, Expr b) { return select(apply(Op::less_unsigned, a, b), b, a); }

std::optional<Expr> unary(GLSLstd450 function, Expr x) {
    switch (function) {
        case GLSLstd450Round:
        case GLSLstd450RoundEven: return round(x);
        case GLSLstd450Trunc: return apply(Op::truncate, x);
        case GLSLstd450FAbs:
        case GLSLstd450SAbs: return abs(x);
        case GLSLstd450FSign: return select(x > 0.0F, 1.0F, select(x < 0.0F, -1.0F, 0.0F));
        case GLSLstd450SSign: return clamp(x, -1, 1);
        case GLSLstd450Floor: return floor(x);
        case GLSLstd450Ceil: return -floor(-x);
        case GLSLstd450Fract: return x - floor(x);
        case GLSLstd450Radians: return x * radians_per_degree;
        case GLSLstd450Degrees: return x * degrees_per_radian;
        case GLSLstd450Sin: return sin(x);
        case GLSLstd450Cos: return cos(x);
        case GLSLstd450Tan: return tan(x);
        case GLSLstd450Asin: return asin(x);
        case GLSLstd450Acos: return acos(x);
        case GLSLstd450Atan: return atan(x);
        case GLSLstd450Sinh: return sinh(x);
        case GLSLstd450Cosh: return cosh(x);
        case GLSLstd450Tanh: return tanh(x);
        case GLSLstd450Asinh: return asinh(x);
        case GLSLstd450Acosh: return acosh(x);
        case GLSLstd450Atanh: return atanh(x);
        case GLSLstd450Exp: return exp(x);
        case GLSLstd450Log: return log(x);
        case GLSLstd450Exp2: return exp2(x);
        case GLSLstd450Log2: return log2(x);
        case GLSLstd450Sqrt: return sqrt(x);
        case GLSLstd450InverseSqrt: return 1.0F / sqrt(x);
        default: return {};
    }
}

std::optional<Expr> binary(GLSLstd450 function, Expr a, Expr b) {
    switch (function) {
        case GLSLstd450Atan2: return atan2(a, b);
        case GLSLstd450Pow: return apply(Op::power, a, b);
        case GLSLstd450FMin: return apply(Op::min, a, b);
        case GLSLstd450FMax: return apply(Op::max, a, b);
        case GLSLstd450SMin: return lesser(a, b);
        case GLSLstd450SMax: return greater(a, b);
        case GLSLstd450UMin: return apply(Op::lesser_unsigned, a, b);
        case GLSLstd450UMax: return greater_unsigned(a, b);
        case GLSLstd450Step: return select(b >= a, 1.0F, 0.0F);
        default: return {};
    }
}

std::optional<Expr> ternary(GLSLstd450 function, Expr a, Expr b, Expr c) {
    switch (function) {
        case GLSLstd450FClamp: return apply(Op::min, apply(Op::max, a, b), c);
        case GLSLstd450SClamp: return clamp(a, b, c);
        case GLSLstd450UClamp: return apply(Op::lesser_unsigned, greater_unsigned(a, b), c);
        case GLSLstd450FMix: return mix(a, b, c);
        case GLSLstd450SmoothStep: {
            const Expr t = clamp((c - a) * (1.0F / (b - a)), 0.0F, 1.0F);
            return t * t * multiply_add(t, -2.0F, 3.0F);
        }
        default: return {};
    }
}

template <typename Compute>
Exprs for_each_component(const Exprs& vector, const Compute& compute) {
    Exprs result;
    for (std::size_t index = 0; index < vector.size(); ++index) result.push_back(compute(index));
    return result;
}

Expr length(const Exprs& v) { return v.size() == 1 ? abs(v.front()) : sqrt(dot(v, v)); }

Exprs refract(const Exprs& incident, const Exprs& normal, Expr ratio) {
    const Expr cosine = dot(normal, incident);
    const Expr k = 1.0F - ratio * ratio * (1.0F - cosine * cosine);
    const Expr bend = multiply_add(ratio, cosine, sqrt(k));
    return for_each_component(incident, [&](std::size_t i) {
        return select(k < 0.0F, 0.0F, multiply_add(-bend, normal[i], ratio * incident[i]));
    });
}

std::optional<Exprs> geometric(GLSLstd450 function, const std::vector<Exprs>& arguments) {
    const Exprs& a = arguments.front();
    const Exprs& b = arguments[arguments.size() > 1 ? 1 : 0];
    const Exprs& c = arguments.back();
    const auto each = [&](const std::function<Expr(std::size_t)>& compute) { return for_each_component(a, compute); };
    switch (function) {
        case GLSLstd450Length: return Exprs{length(a)};
        case GLSLstd450Distance: return Exprs{length(each([&](std::size_t i) { return a[i] - b[i]; }))};
        case GLSLstd450Normalize:
            return each([&](std::size_t i) { return a.size() == 1 ? a[i] / length(a) : a[i] * (1.0F / length(a)); });
        case GLSLstd450Cross:
            return each(
                [&](std::size_t i) { return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]; });
        case GLSLstd450FaceForward: return each([&](std::size_t i) { return select(dot(c, b) < 0.0F, a[i], -a[i]); });
        case GLSLstd450Reflect: return each([&](std::size_t i) { return multiply_add(dot(a, b) * -2.0F, b[i], a[i]); });
        case GLSLstd450Refract: return refract(a, b, c.front());
        case GLSLstd450Determinant: return Exprs{determinant(square_matrix(a))};
        case GLSLstd450MatrixInverse: return inverse(square_matrix(a)).elements;
        default: return {};
    }
}

std::optional<Exprs> packing(GLSLstd450 function, const Exprs& v) {
    const auto pack = [&](Expr (*half)(Expr)) { return Exprs{(half(v[0]) & 0xffff) | (half(v[1]) << 16)}; };
    const auto unpack = [&](Expr (*half)(Expr)) { return Exprs{half(v[0] & 0xffff), half(v[0] >> 16)}; };
    switch (function) {
        case GLSLstd450PackHalf2x16: return pack(to_half);
        case GLSLstd450UnpackHalf2x16: return unpack(from_half);
        case GLSLstd450PackUnorm2x16:
            return pack([](Expr x) { return to_integer(round(clamp(x, 0.0F, 1.0F) * 65535.0F)); });
        case GLSLstd450UnpackUnorm2x16: return unpack([](Expr bits) { return to_real(bits) / 65535.0F; });
        case GLSLstd450PackSnorm2x16:
            return pack([](Expr x) { return to_integer(round(clamp(x, -1.0F, 1.0F) * 32767.0F)); });
        case GLSLstd450UnpackSnorm2x16:
            return unpack([](Expr bits) {
                return greater(to_real(apply(Op::shift_right_signed, bits << 16, 16)) / 32767.0F, -1.0F);
            });
        default: return {};
    }
}

}  // namespace

Exprs builtin(GLSLstd450 function, const std::vector<Exprs>& arguments) {
    if (auto result = geometric(function, arguments)) return std::move(*result);
    if (auto result = packing(function, arguments.front())) return std::move(*result);
    return for_each_component(arguments.front(), [&](std::size_t index) {
        const auto at = [&](std::size_t position) { return arguments[position].at(index); };
        std::optional<Expr> result;
        if (arguments.size() == 1) result = unary(function, at(0));
        if (arguments.size() == 2) result = binary(function, at(0), at(1));
        if (arguments.size() == 3) result = ternary(function, at(0), at(1), at(2));
        if (!result) throw Error("the CPU engine lacks built-in function " + std::to_string(function));
        return *result;
    });
}

}  // namespace fragplay::cpu
