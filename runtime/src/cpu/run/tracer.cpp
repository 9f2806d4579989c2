#include "cpu/run/tracer.hpp"

#include <algorithm>
#include <bit>

#include "cpu/run/launch.hpp"

namespace fragplay::cpu {

namespace {

constexpr std::size_t max_steps = 200'000;

double number(Word bits, NoteSite::Format format) {
    if (format == NoteSite::Format::real) return std::bit_cast<float>(bits);
    if (format == NoteSite::Format::integer) return std::bit_cast<std::int32_t>(bits);
    return bits;
}

ScalarType scalar_type(NoteSite::Format format) {
    if (format == NoteSite::Format::real) return ScalarType::real;
    return format == NoteSite::Format::boolean ? ScalarType::boolean : ScalarType::integer;
}

class Tracer {
public:
    Tracer(const CpuProgram& program, int lane) : program_(program), lane_(lane) {}

    static void take_note(KernelContext* context, Word site, QuadWords active, QuadWords value) noexcept {
        auto& self = *static_cast<Tracer*>(context->note_taker);
        if (active[self.lane_] != 0 && !self.trace.truncated) self.take(self.program_.sites[site], value[self.lane_]);
    }

    Trace trace;

private:
    struct Call {
        const std::string* function;
        /// How many loops were running when it began.
        std::size_t outer_loops;
    };

    void take(const NoteSite& site, Word word) {
        switch (site.event) {
            case NoteSite::Event::enter_call: calls_.push_back({&site.name, turns_.size()}); break;
            case NoteSite::Event::leave_call:
                turns_.resize(calls_.back().outer_loops);
                calls_.pop_back();
                break;
            case NoteSite::Event::enter_loop: turns_.push_back(0); break;
            case NoteSite::Event::next_turn: ++turns_.back(); break;
            case NoteSite::Event::leave_loop: turns_.pop_back(); break;
            case NoteSite::Event::assign:
                words_.push_back(word);
                if (words_.size() < site.indices + site.scalars) return;
                add_step(site);
                words_.clear();
        }
    }

    void add_step(const NoteSite& site) {
        trace.truncated = trace.steps.size() == max_steps;
        const std::vector<SourceLocation>& locations = program_.spec.pass->locations;
        if (trace.truncated || site.line >= locations.size() || locations[site.line].line == 0) return;
        // `main` is the front end's, and the first call in it is to the author's entry point.
        const int depth = static_cast<int>(calls_.size()) - 2;
        if (depth > 0 && calls_.back().function->empty()) return;

        TraceStep step{.location = locations[site.line],
                       .function = depth >= 0 ? *calls_.back().function : std::string(),
                       .variable = site.name,
                       .type = scalar_type(site.format),
                       .call_depth = std::max(depth, 0),
                       .iterations = turns_};
        for (std::size_t index = 0; index < words_.size(); ++index) {
            if (index < site.indices) {
                step.variable.insert(step.variable.find("[]") + 1, std::to_string(words_[index]));
            } else {
                step.value.push_back(number(words_[index], site.format));
            }
        }
        trace.steps.push_back(std::move(step));
    }

    const CpuProgram& program_;
    int lane_;
    std::vector<Call> calls_;
    std::vector<int> turns_;
    /// Of the assignment that is being reported.
    std::vector<Word> words_;
};

}  // namespace

Trace trace_pixel(const CpuProgram& program, const ProgramInputs& inputs, Pixel pixel, Watchdog& watchdog) {
    const Pixel in_quad{pixel.x & 1, pixel.y & 1};
    Tracer tracer(program, 2 * in_quad.y + in_quad.x);
    Launch launch(program, inputs, watchdog);
    launch.context().note = Tracer::take_note;
    launch.context().note_taker = &tracer;
    launch.run({pixel.x - in_quad.x, pixel.y - in_quad.y}, {2, 2}, [&](const BlockResults& quad) {
        for (const EntryResult component : {red, green, blue, alpha}) {
            tracer.trace.color[component] = std::bit_cast<float>(*quad.at(component, in_quad.x, in_quad.y));
        }
    });
    return std::move(tracer.trace);
}

}  // namespace fragplay::cpu
