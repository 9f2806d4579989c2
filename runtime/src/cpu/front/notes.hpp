// What a traced pass reports as it runs.
#pragma once

#include <string>
#include <vector>

#include "cpu/front/variables.hpp"

namespace fragplay::cpu {

/// One place in the code that reports. `Kind::note` indexes a list of them.
struct NoteSite {
    enum class Event : std::uint8_t { enter_call, leave_call, enter_loop, next_turn, leave_loop, assign };
    enum class Format : std::uint8_t { real, integer, unsigned_integer, boolean };

    Event event = Event::assign;
    Word line = 0;
    /// Of the function that is called, or of what is assigned to, with `[]` for each run-time index.
    std::string name;
    /// An assignment takes one note for each run-time index, then one for each scalar.
    std::size_t indices = 0;
    std::size_t scalars = 0;
    Format format = Format::real;
};

/// Adds notes to a function. Without `sites`, it does nothing.
class Notes {
public:
    Notes(const Spirv& spirv, Builder& builder, std::vector<NoteSite>* sites)
        : spirv_(spirv), builder_(builder), sites_(sites) {}

    /// `function` is the one that is entered. The front end's own get no name.
    void event(NoteSite::Event event, Id function = 0);
    /// The front end's own variables and code are left out.
    void assignment(const Pointer& pointer, const Exprs& value, Word line);
    void returned(Id type, const Exprs& value, Word line);

private:
    /// A struct or array gives a site for each scalar, vector or matrix in it.
    void add_parts(const std::string& name, Id id, const Exprs& indices, std::span<const Expr> value, Word line);
    void add(NoteSite site, const Exprs& values);

    const Spirv& spirv_;
    Builder& builder_;
    std::vector<NoteSite>* sites_;
};

}  // namespace fragplay::cpu
