// JSON values that know where they came from, so that every complaint names the field.
#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fragplay/error.hpp"
#include "project/names.hpp"

namespace fragplay {

/// A handle: copies share one value. A handle to a member lasts until its parent is changed. Members keep their order.
/// Bytes that are not UTF-8 are taken for Latin-1.
class Json {
public:
    /// Null.
    Json();
    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const char* text) : Json(std::string_view(text)) {}
    Json(bool value);
    Json(int value);
    Json(double value);
    static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});
    static Json array(std::initializer_list<Json> items = {});

    /// Takes the objects of a long list one at a time, so that the whole is never in memory.
    struct Stream {
        /// The list is the document itself, or the member of this name.
        std::string_view list;
        std::function<void(const Json&)> take;
    };

    /// Throws `Error` for bad syntax and past the limits. What `stream` took is left out of the result.
    static Json parse(std::string text, const std::string& name, const Stream& stream = {});

    bool is_null() const;
    bool is_text() const;
    bool is_boolean() const;
    bool is_object() const;
    bool is_array() const;

    // These throw `Error` for a value of another type. An absent member is null, and null has no members or items.
    Json operator[](std::string_view key) const;
    bool has(std::string_view key) const { return !(*this)[key].is_null(); }
    std::vector<std::pair<std::string, Json>> members() const;
    std::vector<Json> items() const;
    const std::string& text() const;
    std::string text_or_empty() const { return is_null() ? "" : text(); }
    bool boolean() const;
    int integer(int min, int max) const;
    double number(double min, double max) const;

    template <typename Enum, std::size_t count>
    Enum word(const Vocabulary<Enum, count>& vocabulary) const {
        const std::optional<Enum> value = is_text() ? vocabulary.find(lower_case(text())) : std::nullopt;
        if (!value) expected(vocabulary.choices());
        return *value;
    }

    /// `file: path.to[0].field`
    std::string where() const;
    [[noreturn]] void fail(std::string_view problem) const;
    [[noreturn]] void expected(std::string_view what) const;

    /// Gives this string to `action`, and reports an `Error` from it at this field.
    template <typename Action>
    auto blame(Action action) const {
        const std::string& value = text();
        try {
            return action(value);
        } catch (const Error& failure) {
            fail(failure.what());
        }
    }

    void set(std::string_view key, const Json& value);
    void push(const Json& value);

    /// The members in which this object differs from `base`, at any depth, but for those in `except`. Those
    /// that only `base` has are listed under `"-"`. A merge patch would not do: it cannot hold a null.
    Json difference_from(const Json& base, std::initializer_list<std::string_view> except = {}) const;
    /// A copy with such a difference applied.
    Json with_difference(const Json& difference) const;

    /// On one line.
    std::string compact() const;
    std::string indented() const;

private:
    Json(std::shared_ptr<nlohmann::ordered_json> value, std::string file, std::string path);
    Json child(nlohmann::ordered_json& value, std::string path) const;
    std::string path_of(std::string_view key) const;

    std::shared_ptr<nlohmann::ordered_json> value_;
    std::string file_;
    std::string path_;
};

}  // namespace fragplay
