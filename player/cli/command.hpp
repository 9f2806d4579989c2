// The command line as data. The parser, the help, the manual page and the completions all come from it.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fragplay::player {

struct Option {
    /// `--size`. `Arguments` knows the option by this name.
    std::string name;
    /// `WxH`; empty for a flag. Completions offer paths for `FILE`, `DIR`, `OUT` and `SPEC`.
    std::string value_name;
    std::string help;
    /// `-o`
    std::string short_name;
    std::vector<std::string> choices;
    bool repeats = false;
    bool required = false;
};

struct Operands {
    static constexpr int any_number = -1;

    std::string name;
    std::string help;
    int min = 0;
    int max = 0;
};

/// What the user typed for one command.
struct Arguments {
    std::vector<std::string> operands;
    std::map<std::string, std::vector<std::string>> options;

    bool has(const std::string& option) const;
    std::optional<std::string> text(const std::string& option) const;
    std::vector<std::string> all(const std::string& option) const;
    /// These throw `UsageError`, naming the option, for a value that is malformed or out of range.
    std::optional<int> integer(const std::string& option, int min, int max) const;
    std::optional<double> number(const std::string& option, double min, double max) const;
    /// Exactly `count` numbers, separated by commas.
    std::optional<std::vector<double>> numbers(const std::string& option, std::size_t count) const;
};

enum class ExitStatus { done = 0, failed = 1, wrong_usage = 2 };

struct Command {
    std::string name;
    std::string summary;
    Operands operands;
    std::vector<Option> options;
    /// May throw: `UsageError` is wrong usage, and any other exception a failure.
    std::function<ExitStatus(const Arguments&)> run;
};

}  // namespace fragplay::player
