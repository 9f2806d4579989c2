#include "unit/cpu/random_program.hpp"

#include <map>
#include <random>
#include <string_view>
#include <vector>

namespace fragplay {
namespace {

/// What a `$` and a letter may become. The first choice of each is the simplest.
const std::map<char, std::vector<std::string_view>> grammar{
    // Unsigned variables. `u` and `n` are mostly the same for all pixels.
    {'v', {"a", "b", "c", "u", "g", "pair.first", "pair.rest.y"}},
    {'k', {"1u", "0u", "2u", "3u", "7u", "12u", "2654435761u"}},
    // Places to assign to: arrays that are held as values, and in memory.
    {'p',
     {"$v", "$v", "$v", "few[$e % 3u]", "many[$e % 40u]", "many[n]", "many[2]", "pair.rest[$e & 1u]",
      "pairs[$e % 8u].first", "pairs[n % 8u].rest[$e & 1u]"}},
    // Expressions, and those that are the same for all pixels.
    {'e',
     {"$v",
      "$k",
      "$u",
      "$p",
      "($e + $e)",
      "($e - $e)",
      "($e * $e)",
      "($e ^ $e)",
      "($e & $e)",
      "($e >> ($e & 7u))",
      "($e / ($e | 1u))",
      "($e % 7u)",
      "min($e, $e)",
      "($t ? $e : $e)",
      "uint(max(int($e), int($e)) >> 2)",
      "uint(int($e) / 5)",
      "uint(abs($f))",
      "table[$e % 20u]",
      "pairs[$e % 8u].rest.y",
      "uint(texelFetch(iChannel0, ivec2($e & 7u, $u & 7u), 0).g * 255. + .5)",
      "read(many, $e)",
      "read_constant(many, $e)"}},
    {'u',
     {"n", "$k", "uint(iResolution.x)", "($u * 5u + $u)", "(($u * 747796405u + 9u) >> 9 ^ $u)", "table[$u % 20u]"}},
    {'f',
     {"float($v & 15u)", "($f * .5 + $f)", "floor($f / 4.)", "max($f, -$f)", "mod($f, 8.)", "step($f, $f)",
      "(mat2(1, 2, 3, -1) * vec2($f, $f)).y", "float($t)"}},
    {'t',
     {"($v & 1u) == 0u", "$e < $e", "($e & 3u) != 1u", "($u & 2u) == 0u", "$f > $f", "!($t)", "($t && $t)",
      "($t || $t)"}},
    // Statements. `$j` is a jump and `$c` a call, of those that are allowed there.
    {'s',
     {"$v += $v * 3u + 1u;", "$v = $e;", "$v ^= $e;", "$p += $v;", "u = $u;", "if ($t) { $b }",
      "if ($t) { $b } else { $b }", "if ($t) { $s $j }", "if ($t) $j", "$c", "$c", "$L", "$L",
      "{ uint t = a; a = b; b = t; }", "pair = pairs[$e % 8u];", "pairs[$u % 8u] = pair;",
      // Mesa 25 miscompiles a write to the original while its copy is in use, so there is none.
      "{ uint copy[40] = many; copy[$u % 40u] += 1u; $v += copy[$e % 40u]; }",
      "switch ($e % 5u) { case 4u: $v ^= $e; default: case 1u: if ($t) $j case 0u: $v *= 3u; break; case 2u: $v--; }",
      "switch ($e & 3u) { case 0u: $v += $e; case 1u: $v ^= $e; break; case 2u: if ($t) break; default: $v -= $e; }"}},
    {'b', {"$s", "$s $s", "$s $s $s"}},
    {'l',
     {"for (uint n = 0u; n < 3u; n++) { $b }", "for (uint n = 0u; n < 21u; n++) { $v = $v * 3u + ($u ^ $u * $u); $s }",
      "for (uint n = $e & 3u; n < 4u; n++) { $b }", "for (uint n = uint(min(iFrame, 0)); n < 4u; n++) { $b }",
      "{ uint n = 0u; while (n++ < 3u && $t) { $b } }", "{ uint n = 0u; do { n++; $b } while (n < 3u && $t); }"}},
};

constexpr std::string_view preamble = R"(
struct Pair { uint first; uvec2 rest; };
const uint table[] = uint[](3u, 1u, 4u, 1u, 5u, 9u, 2u, 6u, 5u, 35u, 8u, 97u, 9u, 32u, 3u, 84u, 6u, 26u, 4u, 33u);
uint g = 5u, many[40];
Pair pairs[8];
uint read(uint values[40], uint index) { return values[index % 40u]; }
uint read_constant(const uint values[40], uint index) { return values[index % 40u] + read(values, index + 1u); }
)";
constexpr std::string_view locals = "uint c = $k, n = 1u, few[3]; Pair pair = Pair(a, uvec2(b, u));\n";
constexpr std::string_view summary =
    "a + 3u * c + 5u * u + few[0] + 7u * few[2] + pair.first + pair.rest.x * pair.rest.y";

class Generator {
public:
    explicit Generator(unsigned seed) : random_(seed) {}

    std::string program() {
        std::string text(preamble);
        for (; functions_ < 3; ++functions_) {
            text += "uint f" + std::to_string(functions_) + "(uint a, inout uint b, uint u) {\n" + body("$b\n$b\n") +
                    "return " + std::string(summary) + ";\n}\n";
        }
        is_main_ = true;
        return text + "void mainImage(out vec4 o, vec2 p) {\nuint a = uint(p.x), b = uint(p.y) / 3u, u = 2u;\n" +
               body("$b\n$c\n$L\n$c\n") + "o = vec4(uvec4(" + std::string(summary) +
               ", b, g, many[2] + many[a % 40u] + pairs[b % 8u].first) % 16777213u);\n}\n";
    }

private:
    static constexpr int max_depth = 7;
    /// More could pass the number of turns at which llvmpipe gives up.
    static constexpr int max_loops = 2;

    std::size_t below(std::size_t count) { return random_() % count; }

    std::string body(std::string_view pattern) { return expand(std::string(locals) + std::string(pattern), 0); }

    std::string expand(std::string_view pattern, int depth) {
        std::string text;
        for (std::size_t index = 0; index < pattern.size(); ++index) {
            text += pattern[index] == '$' ? choose(pattern[++index], depth) : std::string(1, pattern[index]);
        }
        return text;
    }

    std::string choose(char symbol, int depth) {
        if (symbol == 'j') return jump(depth);
        if (symbol == 'L') return loop(depth);
        if (symbol == 'c') return call(depth);
        const std::vector<std::string_view>& choices = grammar.at(symbol);
        const bool is_simple = depth >= max_depth && symbol != 'v' && symbol != 'k';
        return expand(choices[is_simple ? 0 : below(choices.size())], depth + (symbol == 'e' || symbol == 'f' ? 2 : 1));
    }

    std::string jump(int depth) {
        if (loops_ > 0 && below(4) != 0) return below(2) == 0 ? "break;" : "continue;";
        return expand(is_main_ ? "if (a % 8u == 3u) { o.x = float(b & 255u); return; }" : "return $e;", depth);
    }

    std::string loop(int depth) {
        if (loops_ == max_loops) return choose('s', max_depth);
        ++loops_;
        std::string text = choose('l', depth - 1);
        --loops_;
        return text;
    }

    std::string call(int depth) {
        if (functions_ == 0 || loops_ > (is_main_ ? 1 : 0)) return choose('s', max_depth);
        const std::string callee = "f" + std::to_string(below(functions_));
        return expand("{ uint t = " + callee + "($e, b, $u); $v ^= t; }", depth + 2);
    }

    std::mt19937 random_;
    std::size_t functions_ = 0;
    int loops_ = 0;
    bool is_main_ = false;
};

}  // namespace

std::string random_program(unsigned seed) { return Generator(seed).program(); }

}  // namespace fragplay
