#include "text/text_input.hpp"

#include "text/limits.hpp"
#include "text/text.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

#include <ios>

namespace carom::formats {
namespace {

constexpr std::size_t piece_bytes = 1U << 14U;

} // namespace

TextInput::TextInput(std::streambuf& bytes, const Problems& problems)
    : bytes_(&bytes), problems_(&problems) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    while (ahead().starts_with(byte_order_mark)) skip(byte_order_mark.size());
}

void TextInput::read_piece() {
    next_ = 0;
    piece_.resize(piece_bytes);
    try {
        piece_.resize(static_cast<std::size_t>(bytes_->sgetn(piece_.data(), piece_bytes)));
    } catch (const std::ios_base::failure& failure) {
        problems_->give_up(no_line, "cannot read on: " + failure.code().message());
    }
    ended_ = piece_.size() < piece_bytes;
    bytes_read_ += piece_.size();
    problems_->check_size(bytes_read_);
}

bool TextInput::take(std::size_t count, std::string& out) {
    while (count > 0 && !ahead().empty()) {
        const std::string_view part = ahead().substr(0, count);
        out += part;
        skip(part.size());
        count -= part.size();
    }
    return count == 0;
}

bool LineReader::next() {
    text_.clear();
    if (input_->ahead().empty()) return false;
    ++number_;
    for (bool whole = false; !whole;) {
        const std::string_view ahead = input_->ahead();
        std::string_view part = ahead.substr(0, ahead.find('\n'));
        part = part.substr(0, part.find('\r'));
        text_ += part;
        input_->skip(part.size());
        whole = ahead.empty() || part.size() < ahead.size();
        if (text_.size() > limit::line_bytes) {
            problems_->give_up(number_, fmt::format("the line is longer than {} bytes",
                                                    with_commas(limit::line_bytes)));
        }
    }
    const bool has_return = input_->peek() == '\r';
    if (has_return) input_->skip();
    const bool has_feed = input_->peek() == '\n';
    if (has_feed) input_->skip();
    ending_ = !has_return ? "\n" : has_feed ? "\r\n" : "\r";
    return true;
}

bool LineReader::next_with_text() {
    while (next()) {
        const std::string_view text = trimmed(text_);
        if (text.empty()) continue;
        if ((text.front() & 0x80) == 0) return true;
        std::string spaced(text);
        make_spaces_plain(spaced);
        if (!trimmed(spaced).empty()) return true;
    }
    return false;
}

std::string_view LineReader::spaced_text() {
    make_spaces_plain(text_);
    return text_;
}

} // namespace carom::formats
