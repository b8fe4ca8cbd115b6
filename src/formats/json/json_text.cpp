#include "formats/json/json_text.hpp"

#include "text/limits.hpp"
#include "text/text.hpp"

#include <fmt/core.h>

namespace carom::formats {
namespace {

bool starts_gap(int byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r' || byte == '/';
}

bool awaits_value(int mark) { return mark == '[' || mark == '{' || mark == ',' || mark == ':'; }

} // namespace

int JsonText::take() {
    const int byte = input_->peek();
    if (byte == TextInput::end) return byte;
    input_->skip();
    // The parser would take a zero for the end, and ignore what follows.
    if (byte == 0) problems_->give_up(input_line_, "this is not UTF-8 text: it has a zero byte");
    if (byte == '\n' || (byte == '\r' && input_->peek() != '\n')) ++input_line_;
    return byte;
}

void JsonText::fetch() {
    fetched_ = true;
    next_line_ = input_line_;
    if (++value_bytes_ > limit::line_bytes) {
        problems_->give_up(
            line_, fmt::format("a value is longer than {} bytes", with_commas(limit::line_bytes)));
    }
    if (!in_string_ && starts_gap(input_->peek())) {
        skip_blanks_and_comments();
        next_ = ' ';
        return;
    }
    next_ = take();
    if (next_ == TextInput::end) return;
    if (in_string_) {
        in_string_ = escaped_ || next_ != '"';
        escaped_ = !escaped_ && next_ == '\\';
        return;
    }
    in_string_ = next_ == '"';
    const bool follows_value = !awaits_value(last_mark_);
    last_mark_ = next_;
    if (awaits_value(next_)) value_bytes_ = 0;
    if (next_ != ',') return;
    skip_blanks_and_comments();
    if (follows_value && (input_->peek() == ']' || input_->peek() == '}')) next_ = ' ';
}

void JsonText::skip_blanks_and_comments() {
    while (starts_gap(input_->peek())) {
        if (take() == '/') skip_comment();
    }
}

void JsonText::skip_comment() {
    const Line first = input_line_;
    const int kind = take();
    if (kind == '/') {
        while (input_line_ == first && take() != TextInput::end) {
        }
        return;
    }
    if (kind != '*') problems_->give_up(first, "broken JSON: a comment starts with // or /*");
    for (int byte = take(); byte != '*' || input_->peek() != '/'; byte = take()) {
        if (byte == TextInput::end)
            problems_->give_up(first, "a comment opens here, and never ends");
    }
    take();
}

} // namespace carom::formats
