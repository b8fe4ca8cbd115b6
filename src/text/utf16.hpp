// Apart from `TextInput`, so that the reader for browsers, which decode text themselves, needs no
// iconv.
#pragma once

#include "text/text_input.hpp"

#include <iconv.h>

#include <memory>

namespace carom::formats {

inline bool starts_as_utf16(std::string_view head) {
    return head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff");
}

/// UTF-16 that starts with its byte-order mark, as UTF-8.
class FromUtf16 final : public std::streambuf {
public:
    FromUtf16(TextInput& input, const Problems& problems);

private:
    int_type underflow() override;

    TextInput* input_;
    const Problems* problems_;
    std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter_;
    std::string unconverted_; ///< A character that the end of a piece cut in two.
    std::string converted_;
    std::uint64_t bytes_converted_ = 0;
};

} // namespace carom::formats
