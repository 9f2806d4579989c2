// Which large arrays are known to hold copies of which. glslang copies an array to pass it to a function, and to index
// one that is not a variable. Reading the original instead leaves the copy unused, and it is pruned.
#pragma once

#include <unordered_map>

#include "cpu/front/spirv.hpp"

namespace fragplay::cpu {

class ArrayCopies {
public:
    /// The variable whose current contents `id`, a value or a variable, has; or 0.
    Id find_original(Id id) const {
        if (const auto found = parameters_.find(id); found != parameters_.end()) return found->second;
        const auto found = copies_.find(id);
        return found != copies_.end() ? found->second : 0;
    }

    /// It holds for the whole function, which writes neither.
    void bind_parameter(Id parameter, Id original) { parameters_[parameter] = original; }
    void add_copy(Id copy, Id original) { copies_[copy] = original; }
    /// Call it when `variable` is written.
    void invalidate(Id variable) {
        std::erase_if(copies_, [&](const auto& copy) { return copy.first == variable || copy.second == variable; });
    }
    /// Call it where control flow branches or joins.
    void clear_copies() { copies_.clear(); }

private:
    std::unordered_map<Id, Id> parameters_;
    std::unordered_map<Id, Id> copies_;
};

}  // namespace fragplay::cpu
