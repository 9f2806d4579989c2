#include "project/directives.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "fragplay/strings.hpp"
#include "project/limits.hpp"
#include "project/names.hpp"

namespace fragplay {
namespace {

namespace fs = std::filesystem;
using text::Token;
using text::TokenKind;

bool is_include(const std::string& name) {
    return name == "include" || name == "pragma include" || name == "pragma use";
}

bool belongs_to_another_tool(const std::string& name) {
    return number_after("iChannel", name) || name == "iUniform" || name == "iKeyboard" || name == "iVertex" ||
           name == "iFirstPersonControls" || name == "StrictCompatibility" || name == "pragma map";
}

/// A directive, with the bytes and lines that it covers.
struct DirectiveLine {
    Directive directive;
    std::size_t start = 0;
    std::size_t end = 0;
    int last_line = 0;
    /// No code comes before it.
    bool is_first = false;
};

class DirectiveScanner {
public:
    explicit DirectiveScanner(std::string_view text) : text_(text), lexer_(text, text::Strings::recognised) {
        advance();
    }

    std::optional<DirectiveLine> next() {
        while (token_.kind != TokenKind::end && !(token_.starts_line && token_.is("#"))) advance();
        if (token_.kind == TokenKind::end) return {};
        DirectiveLine line{.start = token_.offset, .is_first = tokens_seen_ == 1};
        Directive& directive = line.directive;
        directive.location = {.line = token_.line, .column = token_.column};
        do {
            line.end = token_.end();
            line.last_line = token_.line;
            advance();
        } while (take(directive));
        if (!directive.arguments.empty()) {
            const std::size_t first = directive.arguments[0].offset;
            directive.argument_text = text_.substr(first, line.end - first);
            directive.rest_of_line = trim(text::line_of(text_.substr(first), 1));
        }
        return line;
    }

private:
    void advance() {
        do {
            token_ = lexer_.next();
        } while (token_.kind == TokenKind::comment);
        ++tokens_seen_;
    }

    /// Adds the current token, unless the directive has ended.
    bool take(Directive& directive) const {
        constexpr std::size_t max_arguments = 256;  // Only a long macro has more, and its body is not needed.
        if (token_.kind == TokenKind::end || token_.starts_line) return false;
        if (directive.name.empty()) {
            directive.name = token_.text;
        } else if (directive.name == "pragma") {
            directive.name += " " + token_.text;
        } else if (directive.arguments.size() < max_arguments) {
            directive.arguments.push_back(token_);
        }
        return true;
    }

    std::string_view text_;
    text::Lexer lexer_;
    Token token_;
    std::size_t tokens_seen_ = 0;
};

class Expander {
public:
    Expander(SourceFiles& files, const ExpandOptions& options) : files_(files), options_(options) {}

    ExpandedCode run(const SourceText& source) {
        expand(source, files_.identity(source.path));
        if (result_.code.empty()) result_.code.push_back({.file = source.path.string()});
        return std::move(result_);
    }

private:
    struct OpenFile {
        fs::path path;
        fs::path identity;
        /// It opens with `#ifndef`, so meeting it again adds nothing.
        bool has_guard = false;
    };

    void expand(const SourceText& source, const fs::path& identity) {
        bytes_ += source.text.size();
        open_.push_back({source.path, identity});
        std::size_t copied = 0;
        int copied_line = 1;
        const auto copy_up_to = [&](std::size_t end) {
            if (end > copied)
                result_.code.push_back({source.path.string(), copied_line, source.text.substr(copied, end - copied)});
        };
        DirectiveScanner scanner(source.text);
        while (std::optional<DirectiveLine> line = scanner.next()) {
            Directive& directive = line->directive;
            follow_conditions(*line);
            if (!is_include(directive.name) && !(options_.other_tools && belongs_to_another_tool(directive.name)))
                continue;
            locate(directive, source, *line);
            std::optional<fs::path> included;
            if (is_include(directive.name) && !(included = find_included(directive))) continue;
            copy_up_to(line->start);
            copied = line->end;
            copied_line = line->last_line;
            if (included) {
                result_.has_pragma_use |= directive.name == "pragma use";
                include(*included, directive);
            } else {
                result_.directives.push_back(std::move(directive));
            }
        }
        copy_up_to(source.text.size());
        open_.pop_back();
    }

    void follow_conditions(const DirectiveLine& line) {
        const std::string& name = line.directive.name;
        if (name == "if" || name == "ifdef" || name == "ifndef") ++open_conditions_;
        if (name == "endif" && open_conditions_ > 0) --open_conditions_;
        if (name == "ifndef" && line.is_first) open_.back().has_guard = true;
        if (name == "pragma once") only_once_.insert(open_.back().identity);
    }

    void locate(Directive& directive, const SourceText& source, const DirectiveLine& line) {
        const std::size_t indent = std::min(static_cast<std::size_t>(directive.location.column - 1), line.start);
        constexpr std::size_t max_shown = 400;
        const std::string_view shown = std::string_view(source.text).substr(line.start - indent, max_shown);
        directive.source_line = text::line_of(shown, 1);
        directive.location.file = source.path.string();
        directive.folder = source.path.parent_path();
        directive.is_conditional =
            open_conditions_ >
            std::count_if(open_.begin() + 1, open_.end(), [](const OpenFile& file) { return file.has_guard; });
        if (++directive_count_ > limits::directives) {
            directive.fail(fmt::format("a pass is over the limit of {} includes and directives", limits::directives));
        }
    }

    std::optional<fs::path> find_included(const Directive& directive) const {
        std::string name = directive.argument_text;
        if (!directive.arguments.empty() && directive.arguments[0].kind == TokenKind::string) {
            name = unquoted(directive.arguments[0].text);
        } else if (name.starts_with('<') && name.ends_with('>')) {
            name = name.substr(1, name.size() - 2);
        }
        // The site ignores any pragma, so one that names no file is not ours.
        if (directive.name != "include" && name == directive.argument_text) return {};
        return directive.blame([&]() -> std::optional<fs::path> {
            if (directive.is_conditional) return files_.try_find(name, directive.folder);
            if (name.empty()) throw Error("#include needs the name of a file, in quotes");
            return files_.find(name, directive.folder);
        });
    }

    void include(const fs::path& path, const Directive& directive) {
        const fs::path identity = files_.identity(path);
        const auto open =
            std::find_if(open_.begin(), open_.end(), [&](const OpenFile& file) { return file.identity == identity; });
        if (open != open_.end() && !open->has_guard && !only_once_.contains(identity)) {
            std::string cycle;
            for (auto file = open; file != open_.end(); ++file) cycle += file->path.string() + " -> ";
            directive.fail(fmt::format("include cycle: {}{}", cycle, path.string()));
        }
        if (open != open_.end() || only_once_.contains(identity)) return;
        if (open_.size() > limits::include_depth) {
            directive.fail(fmt::format("includes are nested deeper than the limit of {}", limits::include_depth));
        }
        const SourceText source{path, directive.blame([&] { return files_.read_text(path); })};
        if (bytes_ + source.text.size() > limits::code_bytes) {
            directive.fail(
                fmt::format("with its includes, this pass is over the limit of {} bytes", limits::code_bytes));
        }
        expand(source, identity);
        if (options_.include_once || directive.name != "include") only_once_.insert(identity);
    }

    SourceFiles& files_;
    ExpandOptions options_;
    ExpandedCode result_;
    std::vector<OpenFile> open_;
    std::set<fs::path> only_once_;
    int open_conditions_ = 0;
    std::size_t bytes_ = 0;
    std::size_t directive_count_ = 0;
};

}  // namespace

void Directive::fail(std::string message) const {
    throw CompileError({{.location = location, .message = std::move(message), .source_line = source_line}});
}

std::string unquoted(std::string_view text) {
    if (text.size() < 2 || (text[0] != '"' && text[0] != '\'') || text.back() != text[0]) return std::string(text);
    std::string plain;
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        // Before anything else, a backslash is taken for a Windows path's.
        if (text[at] == '\\' && (text[at + 1] == '\\' || text[at + 1] == text[0])) ++at;
        plain += text[at];
    }
    return plain;
}

ExpandedCode expand(const SourceText& source, SourceFiles& files, const ExpandOptions& options) {
    return Expander(files, options).run(source);
}

Code read_code(const fs::path& file, SourceFiles& files) { return expand({file, files.read_text(file)}, files).code; }

void for_each_directive(std::string_view text, const std::function<void(const Directive&, std::string_view)>& visit) {
    DirectiveScanner scanner(text);
    while (const std::optional<DirectiveLine> line = scanner.next()) {
        visit(line->directive, text.substr(line->start, line->end - line->start));
    }
}

bool has_includes(std::string_view text) {
    if (text.find("include") == std::string_view::npos && text.find("pragma") == std::string_view::npos) return false;
    DirectiveScanner scanner(text);
    while (const std::optional<DirectiveLine> line = scanner.next()) {
        if (is_include(line->directive.name)) return true;
    }
    return false;
}

}  // namespace fragplay
