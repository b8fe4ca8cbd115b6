#include "text/utf16.hpp"

#include "text/text.hpp"

#include <fmt/format.h>

namespace carom::formats {

FromUtf16::FromUtf16(TextInput& input, const Problems& problems)
    : input_(&input), problems_(&problems), converter_(nullptr, iconv_close) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        problems.give_up(no_line, "this system cannot read UTF-16; save the file as UTF-8");
    converter_.reset(converter);
}

FromUtf16::int_type FromUtf16::underflow() {
    const std::string_view piece = input_->ahead();
    unconverted_ += piece;
    input_->skip(piece.size());
    converted_.resize(2 * unconverted_.size());
    char* from = unconverted_.data();
    char* to = converted_.data();
    std::size_t left = unconverted_.size();
    std::size_t room = converted_.size();
    iconv(converter_.get(), &from, &left, &to, &room);
    bytes_converted_ += unconverted_.size() - left;
    unconverted_.erase(0, unconverted_.size() - left);
    setg(converted_.data(), converted_.data(), to);
    if (to != converted_.data()) return traits_type::to_int_type(converted_.front());
    if (left == 0) return traits_type::eof();
    problems_->give_up(no_line, fmt::format("the UTF-16 text is broken after {} bytes",
                                            with_commas(bytes_converted_)));
}

} // namespace carom::formats
