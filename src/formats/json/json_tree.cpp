#include "formats/json/json_tree.hpp"

#include "text/limits.hpp"
#include "text/plain_number.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <utility>

namespace carom::formats {
namespace {

using Kind = JsonValue::Kind;

constexpr std::size_t longest_shown = 60;
/// Around such a list are the scene, its obstacles and the mesh.
constexpr std::size_t mesh_list_depth = 3;

bool holds_triples(const JsonValue& value) {
    return value.kind == Kind::list && is_list_of_mesh(value.key);
}

/// The input as RapidJSON's stream, which counts lines. A zero stands for the end.
struct Source {
    using Ch = char;

    TextInput* input;
    Line line = 1;
    Line token_line = 1;   ///< Of the last byte that was not blank.
    Line comment_line = 0; ///< Of the last `/*`.

    /// To the parser only a line feed ends a comment.
    [[nodiscard]] char Peek() const {
        const std::string_view ahead = input->ahead();
        return ahead.empty() ? '\0' : ahead.front() == '\r' ? '\n' : ahead.front();
    }
    char Take() {
        const int byte = input->peek();
        if (byte == TextInput::end) return '\0';
        input->skip();
        if (byte > ' ') token_line = line;
        if (byte == '/' && input->peek() == '*') comment_line = line;
        if (byte == '\n' || (byte == '\r' && input->peek() != '\n')) ++line;
        return byte == '\r' ? '\n' : static_cast<char>(byte);
    }

    // The parser asks for these too, but makes no use of them here.
    static std::size_t Tell() { return 0; }
    static char* PutBegin() { return nullptr; }
    static void Put(char /*byte*/) {}
    static std::size_t PutEnd(char* /*begin*/) { return 0; }
};

/// The parser's only memory, which holds one string or number, and may not grow.
struct ValueBuffer : rapidjson::CrtAllocator {
    struct Full {};

    void* Realloc(void* old, std::size_t /*old_size*/, std::size_t size) {
        if (old != nullptr) throw Full{};
        void* memory = Malloc(size);
        return memory != nullptr ? memory : throw std::bad_alloc();
    }
};

/// `rest` starts with what the parser could not take.
std::string syntax_cause(rapidjson::ParseErrorCode error, std::string_view rest) {
    if (rest.empty()) return "unexpected end of input";
    // Which of these it is depends on the version of RapidJSON.
    const bool in_string = error == rapidjson::kParseErrorStringEscapeInvalid ||
                           error == rapidjson::kParseErrorStringInvalidEncoding;
    if (in_string && rest.find_first_of("\t\r\n") == 0)
        return R"(a string lacks its closing quotation mark, or needs \n or \t)";
    const std::size_t size = std::max<std::size_t>(rest.find_first_of(" \t\r\n,:]}"), 1);
    return fmt::format("unexpected '{}'. {}", shortened(rest.substr(0, size), longest_shown),
                       rapidjson::GetParseError_En(error));
}

/// Receives the parser's events.
class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
public:
    TreeBuilder(const Source& source, const StreamedList& streamed, const Problems& problems)
        : source_(&source), streamed_(&streamed), problems_(&problems) {}

    JsonValue take_root() { return std::move(root_); }

    bool Null() { return close(start(Kind::null)); }
    bool Bool(bool value) { return scalar(Kind::boolean, value ? 1 : 0); }
    /// RapidJSON's own doubles are not always the nearest.
    bool RawNumber(const char* digits, std::size_t size, bool /*copy*/) {
        const std::string_view text(digits, size);
        // A whole number has no sign to keep.
        if (const auto number = read_plain_number(text == "-0" ? "0" : text)) {
            return scalar(Kind::number, *number);
        }
        refuse(rapidjson::kParseErrorNumberTooBig);
    }
    bool String(const char* text, std::size_t size, bool /*copy*/) {
        JsonValue value = start(Kind::text);
        hold(value.text.assign(text, size));
        return close(std::move(value));
    }
    bool Key(const char* name, std::size_t size, bool /*copy*/) {
        key_.assign(name, size);
        return true;
    }
    bool StartObject() { return open(Kind::object); }
    bool StartArray() { return open(Kind::list); }
    bool EndObject(std::size_t size) { return EndArray(size); }
    bool EndArray(std::size_t /*size*/) {
        JsonValue value = std::move(open_.back());
        open_.pop_back();
        return close(std::move(value));
    }

    [[noreturn]] void refuse(rapidjson::ParseErrorCode error) const {
        const std::string_view rest = source_->input->ahead();
        if (error == rapidjson::kParseErrorDocumentEmpty) give_up("the file is empty");
        if (error == rapidjson::kParseErrorUnspecificSyntaxError) {
            if (rest.empty() && source_->comment_line != no_line)
                problems_->give_up(source_->comment_line, "a comment opens here, and never ends");
            give_up("broken JSON: a comment starts with // or /*");
        }
        const std::string item = item_in_hand();
        if (error == rapidjson::kParseErrorNumberTooBig) {
            const std::string& key = key_.empty() && !open_.empty() ? open_.back().key : key_;
            give_up(fmt::format("{}{} is not finite: it is beyond 1.8e308", item,
                                key.empty() ? "a number" : shortened(key, longest_shown)));
        }
        const std::string after = key_.empty() ? "" : " after the key " + in_quotes(key_);
        problems_->give_up(
            rest.empty() ? source_->token_line : source_->line,
            fmt::format("{}broken JSON{}: {}", item, after, syntax_cause(error, rest)));
    }

private:
    [[noreturn]] void give_up(std::string_view cause) const {
        problems_->give_up(source_->token_line, cause);
    }

    /// The start of a message about an item of a long list, such as "ball 3: ".
    [[nodiscard]] std::string item_in_hand() const {
        if (open_.size() > 2 && open_[1].key == streamed_->key)
            return fmt::format("{} {}: ", streamed_->noun, taken_);
        if (open_.size() <= mesh_list_depth || !holds_triples(open_[mesh_list_depth])) return {};
        const JsonValue& list = open_[mesh_list_depth];
        return list.items.empty() ? fmt::format("{}[{}]: ", list.key, list.size()) : "";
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

    [[nodiscard]] bool in_list_of_mesh() const {
        return open_.size() == mesh_list_depth + 1 && holds_triples(open_.back());
    }

    void add_triple(JsonValue&& item) {
        JsonValue& list = open_.back();
        const std::vector<JsonValue>& parts = item.items;
        const auto is_number = [](const JsonValue& part) { return part.kind == Kind::number; };
        const bool fits = item.kind == Kind::list && parts.size() == 3 &&
                          std::all_of(parts.begin(), parts.end(), is_number);
        if (!fits && list.items.empty()) return list.items.push_back(std::move(item));
        if (++triples_ > limit::json_triples_held)
            too_much(limit::json_triples_held, "vertices and triangles");
        if (list.items.empty())
            list.triples.push_back({parts[0].number, parts[1].number, parts[2].number});
        held_ = held_before_triple_;
    }

    JsonValue start(Kind kind) {
        if (open_.empty() && kind != Kind::object) {
            give_up(fmt::format("expected an object, such as {{\"{}\": [...]}}", streamed_->key));
        }
        if (in_streamed_list()) held_before_item_ = held_;
        if (in_list_of_mesh()) held_before_triple_ = held_;
        if (++held_.values > limit::json_values_held) too_much(limit::json_values_held, "values");
        hold(key_);
        return {.kind = kind, .line = source_->line, .key = std::exchange(key_, {})};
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
        const bool is_triple = in_list_of_mesh();
        open_.push_back(start(kind));
        constexpr std::size_t usual_size = 4;
        constexpr std::size_t usual_item = 32;
        if (is_triple || held_.values - held_before_item_.values < usual_item)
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
        } else if (in_list_of_mesh()) {
            add_triple(std::move(value));
        } else {
            open_.back().items.push_back(std::move(value));
        }
        return true;
    }

    const Source* source_;
    const StreamedList* streamed_;
    const Problems* problems_;
    std::vector<JsonValue> open_; ///< The lists and objects around the present position.
    std::string key_;
    JsonValue root_;
    std::size_t taken_ = 0; ///< Items of the streamed list.
    std::size_t triples_ = 0;
    struct Amount {
        std::size_t values = 0;
        std::size_t text = 0;
    };
    Amount held_;
    Amount held_before_item_;
    Amount held_before_triple_;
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
    constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseNumbersAsStringsFlag;
    Source source{&input};
    TreeBuilder builder(source, streamed, problems);
    ValueBuffer buffer;
    rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, ValueBuffer> parser(
        &buffer, limit::line_bytes);
    try {
        parser.Parse<flags>(source, builder);
    } catch (const ValueBuffer::Full&) {
        problems.give_up(source.line, fmt::format("a value is longer than {} bytes",
                                                  with_commas(limit::line_bytes)));
    }
    // The parser takes a zero for the end, and would ignore what follows.
    if (input.peek() == 0)
        problems.give_up(source.line, "this is not UTF-8 text: it has a zero byte");
    if (parser.HasParseError()) builder.refuse(parser.GetParseErrorCode());
    return builder.take_root();
}

std::string json_string(std::string_view text) {
    rapidjson::StringBuffer json;
    rapidjson::Writer(json).String(text.empty() ? "" : text.data(), text.size());
    // Of valid UTF-8, `printable` changes only what could steer a terminal, and as JSON would.
    return printable({json.GetString(), json.GetSize()});
}

} // namespace carom::formats
