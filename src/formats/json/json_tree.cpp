#include "formats/json/json_tree.hpp"

#include "formats/json/json_text.hpp"
#include "text/limits.hpp"
#include "text/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <iterator>
#include <utility>

namespace carom::formats {
namespace {

using Kind = JsonValue::Kind;

constexpr std::size_t longest_syntax_message = 200;

/// Every iterator is at the source's position, so comparing two asks whether that is the end.
struct SourceIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    JsonText* source = nullptr;

    char operator*() const { return static_cast<char>(source->peek()); }
    SourceIterator& operator++() {
        source->skip();
        return *this;
    }
    bool operator==(const SourceIterator& /*end*/) const {
        return source->peek() == TextInput::end;
    }
};

/// The parser's message without its error code and position.
std::string syntax_cause(std::string_view message) {
    const std::size_t dash = message.find(" - ");
    const std::size_t start = dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2;
    return shortened(message.substr(start), longest_syntax_message);
}

/// Receives the parser's events.
class TreeBuilder {
public:
    TreeBuilder(const JsonText& source, const StreamedList& streamed, const Problems& problems)
        : source_(&source), streamed_(&streamed), problems_(&problems) {}

    JsonValue take_root() { return std::move(root_); }

    bool null() { return close(start(Kind::null)); }
    bool boolean(bool value) { return scalar(Kind::boolean, value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return scalar(Kind::number, value); }
    bool number_unsigned(std::uint64_t value) { return scalar(Kind::number, value); }
    bool number_float(double value, const std::string& /*text*/) {
        return scalar(Kind::number, value);
    }
    bool string(const std::string& text) {
        JsonValue value = start(Kind::text);
        hold(text);
        value.text = text;
        return close(std::move(value));
    }
    static bool binary(const nlohmann::json::binary_t& /*never in text*/) { return false; }

    bool key(const std::string& name) {
        key_ = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Kind::list); }
    bool end_object() { return end_array(); }
    bool end_array() {
        JsonValue value = std::move(open_.back());
        open_.pop_back();
        return close(std::move(value));
    }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) {
        if (source_->blank_so_far()) give_up("the file is empty");
        const bool in_item = open_.size() > 2 && open_[1].key == streamed_->key;
        const std::string item = in_item ? fmt::format("{} {}: ", streamed_->noun, taken_) : "";
        constexpr int number_overflow = 406;
        if (error.id == number_overflow) {
            const std::string& key = key_.empty() && !open_.empty() ? open_.back().key : key_;
            give_up(fmt::format("{}{} is not finite: {}", item,
                                key.empty() ? "a number" : shortened(key, longest_syntax_message),
                                syntax_cause(error.what())));
        }
        const std::string after = key_.empty() ? "" : " after the key " + in_quotes(key_);
        give_up(fmt::format("{}broken JSON{}: {}", item, after, syntax_cause(error.what())));
    }

private:
    [[noreturn]] void give_up(std::string_view cause) const {
        problems_->give_up(source_->line(), cause);
    }

    [[noreturn]] void too_much(std::size_t most, std::string_view what) const {
        give_up(fmt::format("more than {} {} under the key {}", with_commas(most), what,
                            in_quotes(open_.size() > 1 ? open_[1].key : key_)));
    }

    void hold(const std::string& text) {
        held_.text += text.size();
        if (held_.text > limit::json_text_held) too_much(limit::json_text_held, "bytes of text");
    }

    [[nodiscard]] bool in_streamed_list() const {
        return open_.size() == 2 && open_[1].kind == Kind::list && open_[1].key == streamed_->key;
    }

    JsonValue start(Kind kind) {
        if (open_.empty() && kind != Kind::object) {
            give_up(fmt::format("expected an object, such as {{\"{}\": [...]}}", streamed_->key));
        }
        if (in_streamed_list()) held_before_item_ = held_;
        if (++held_.values > limit::json_values_held) too_much(limit::json_values_held, "values");
        hold(key_);
        return {.kind = kind, .line = source_->line(), .key = std::exchange(key_, {})};
    }

    bool scalar(Kind kind, double number) {
        JsonValue value = start(kind);
        value.number = number;
        return close(std::move(value));
    }

    bool open(Kind kind) {
        if (open_.size() == limit::json_nesting) {
            give_up(
                fmt::format("the JSON is nested more than {} levels deep", limit::json_nesting));
        }
        open_.push_back(start(kind));
        constexpr std::size_t usual_size = 4;
        constexpr std::size_t usual_item = 32;
        if (held_.values - held_before_item_.values < usual_item)
            open_.back().items.reserve(usual_size);
        return true;
    }

    bool close(JsonValue&& value) {
        if (open_.empty()) {
            root_ = std::move(value);
        } else if (in_streamed_list()) {
            streamed_->take(value, open_.front());
            held_ = held_before_item_;
            ++taken_;
        } else {
            open_.back().items.push_back(std::move(value));
        }
        return true;
    }

    const JsonText* source_;
    const StreamedList* streamed_;
    const Problems* problems_;
    std::vector<JsonValue> open_; ///< The lists and objects around the present position.
    std::string key_;
    JsonValue root_;
    std::size_t taken_ = 0; ///< Items of the streamed list.
    struct Amount {
        std::size_t values = 0;
        std::size_t text = 0;
    };
    Amount held_;
    Amount held_before_item_;
};

} // namespace

const JsonValue* JsonValue::find(std::string_view name) const {
    for (const JsonValue& member : items) {
        if (member.key == name) return &member;
    }
    return nullptr;
}

JsonValue read_json_object(TextInput& input, const StreamedList& streamed,
                           const Problems& problems) {
    JsonText source(input, problems);
    TreeBuilder builder(source, streamed, problems);
    nlohmann::json::sax_parse(SourceIterator{&source}, SourceIterator{&source}, &builder);
    return builder.take_root();
}

std::string json_string(std::string_view text) {
    // Of valid UTF-8, `printable` changes only what could steer a terminal, and as JSON would.
    return printable(
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace carom::formats
