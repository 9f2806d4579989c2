// Facts that follow from one another, such as "this value is needed".
#pragma once

#include <cstdint>
#include <vector>

namespace fragplay::cpu {

class Implications {
public:
    using Fact = std::uint32_t;

    /// Facts below `count` exist from the start.
    explicit Implications(Fact count) : first_rule_(count) {}

    /// Returns the first of `count` new facts.
    Fact add(std::size_t count = 1) {
        const auto first = static_cast<Fact>(first_rule_.size());
        first_rule_.resize(first + count);
        return first;
    }

    void imply(Fact cause, Fact effect) {
        rules_.push_back({effect, first_rule_[cause]});
        first_rule_[cause] = static_cast<std::uint32_t>(rules_.size());
    }

    void assume(Fact fact) { assumed_.push_back(fact); }

    /// Which facts hold.
    std::vector<bool> solve() const {
        std::vector<bool> holds(first_rule_.size());
        for (std::vector<Fact> waiting = assumed_; !waiting.empty();) {
            const Fact fact = waiting.back();
            waiting.pop_back();
            if (holds[fact]) continue;
            holds[fact] = true;
            for (auto rule = first_rule_[fact]; rule != 0; rule = rules_[rule - 1].next) {
                waiting.push_back(rules_[rule - 1].effect);
            }
        }
        return holds;
    }

private:
    /// The rules of each cause are a linked list. Links count from 1.
    struct Rule {
        Fact effect;
        std::uint32_t next;
    };

    std::vector<std::uint32_t> first_rule_;
    std::vector<Rule> rules_;
    std::vector<Fact> assumed_;
};

}  // namespace fragplay::cpu
