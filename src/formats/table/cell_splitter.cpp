#include "formats/table/cell_splitter.hpp"

#include <csv.h>

#include <new>

namespace carom::formats {
namespace {

void destroy(csv_parser* parser) {
    csv_free(parser);
    delete parser;
}

} // namespace

CellSplitter::CellSplitter(char separator)
    : separator_(separator), parser_(new csv_parser{}, destroy) {
    // Otherwise a stray quotation mark could silently swallow the rows up to the next.
    csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
}

CellSplitter::Result CellSplitter::take(std::string_view line, std::string_view ending) {
    if (separator_ == ' ') {
        text_ = line;
        make_spaces_plain(text_);
        split_words(text_, cells_);
        return Result::row;
    }
    if (row_ended_) {
        text_.clear();
        ends_.clear();
        row_ended_ = false;
    }
    cells_.clear();
    const auto end_cell = [](void* bytes, std::size_t size, void* data) {
        CellSplitter& self = *static_cast<CellSplitter*>(data);
        if (size > 0) self.text_.append(static_cast<const char*>(bytes), size);
        self.ends_.push_back(self.text_.size());
    };
    const auto end_row = [](int, void* data) {
        static_cast<CellSplitter*>(data)->row_ended_ = true;
    };
    for (const std::string_view part : {line, ending}) {
        if (csv_parse(parser_.get(), part.data(), part.size(), end_cell, end_row, this) ==
            part.size()) {
            continue;
        }
        if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
        return Result::stray_quote;
    }
    if (!row_ended_) return Result::goes_on;
    for (std::size_t start = 0, cell = 0; start < text_.size(); start = ends_[cell++]) {
        cells_.push_back(std::string_view(text_).substr(start, ends_[cell] - start));
    }
    return Result::row;
}

} // namespace carom::formats
