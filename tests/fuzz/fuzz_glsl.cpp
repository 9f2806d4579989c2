// The front end, from any bytes to SPIR-V or a diagnostic.
#include <cstdint>

#include "fragplay/shader.hpp"
#include "fragplay/tunables.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace fragplay;
    const std::string text(reinterpret_cast<const char*>(data), size);
    try {
        const Shader shader = compile({.passes = {{.code = {{"fuzzed.glsl", 1, text}}}}}, {.live_tunables = true});
        for (const Tunable& tunable : shader.tunables) with_tunable_values(text, {{tunable.name, {1, 0, 1, 0}}});
    } catch (const CompileError&) {
        // A refusal is a right answer.
    }
    return 0;
}
