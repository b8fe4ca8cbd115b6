#include "formats/reading/binary_files.hpp"

#include "text/text.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

namespace carom::formats {
namespace {

using namespace std::string_view_literals;

struct BinaryKind {
    std::string_view name;
    std::string_view advice;
    Words signatures;
    std::size_t offset = 0;
};

constexpr std::string_view other_formats =
    "carom reads JSON, tables, XYZ, the text files of LAMMPS, GSD and its own snapshots";

std::vector<BinaryKind> known_kinds() {
    constexpr std::string_view as_table =
        "save the balls as CSV, under a header such as x,y,radius";
    constexpr std::string_view as_xyz = "export it as extended XYZ, with ASE or OVITO";
    return {
        {"a workbook or an archive",
         "save the sheet as CSV UTF-8, or unpack the archive",
         {"PK\x03\x04", "\xd0\xcf\x11\xe0", "7z\xbc\xaf"}},
        {"compressed", "unpack it, or use `zcat FILE | carom run -`", {"\x1f\x8b"}},
        {"compressed", "unpack it", {"BZh91AY", "\xfd\x37zXZ", "\x28\xb5\x2f\xfd"}},
        {"a PNG picture", other_formats, {"\x89PNG"}},
        {"a JPEG picture", other_formats, {"\xff\xd8\xff"}},
        {"a GIF picture", other_formats, {"GIF87a", "GIF89a"}},
        {"a video", other_formats, {"ftypisom", "ftypmp4", "ftypqt"}, 4},
        {"a PDF document", other_formats, {"%PDF-"}},
        {"a program", other_formats, {"\177ELF", "\xcf\xfa\xed\xfe", "MZ\x90"}},
        {"a NumPy array", as_table, {"\x93NUMPY"}},
        {"a Python pickle", as_table, {"\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05"}},
        {"an HDF5 file", as_table, {"\x89HDF"}},
        {"a MATLAB file", as_table, {"MATLAB 5.0 MAT", "MATLAB 7.3 MAT"}},
        {"a Parquet table", as_table, {"PAR1\x15"}},
        {"an SQLite database", as_table, {"SQLite format 3\0"sv}},
        {"an ASE trajectory", as_xyz, {"- of Ulm"}},
        {"a restart file of LAMMPS",
         "`lmp -restart2data` makes a data file of it",
         {"LammpS RestartT"}},
        {"a NetCDF file", as_xyz, {"CDF\x01", "CDF\x02", "CDF\x05"}},
        {"a DCD trajectory", as_xyz, {"\x54\0\0\0CORD"sv}},
        {"an OVITO session", as_xyz, {"\x0f\xac\xc5\xab"}},
    };
}

/// A name may hold any character, so past the first line a control code alone proves nothing.
bool is_binary(std::string_view head) {
    constexpr std::size_t longest_character = 4;
    const auto has_control = [](std::string_view text) {
        return std::any_of(text.begin(), text.end(),
                           [](unsigned char byte) { return byte < '\t'; });
    };
    // Exports of fixed width pad their lines with zero bytes.
    const std::string_view first_line = head.substr(0, head.find_first_of("\r\n"));
    const std::size_t last = first_line.find_last_not_of('\0');
    if (has_control(first_line.substr(0, last))) return true;
    if (!has_control(head)) return false;
    for (std::size_t bytes = 0; head.size() >= longest_character; head.remove_prefix(bytes)) {
        bytes = first_character(head).bytes;
        if (bytes == 0) return true;
    }
    return false;
}

} // namespace

void refuse_unless_text(std::string_view head, const Problems& problems) {
    for (const auto& [name, advice, signatures, offset] : known_kinds()) {
        for (const std::string_view signature : signatures) {
            if (!head.substr(std::min(offset, head.size())).starts_with(signature)) continue;
            problems.give_up(no_line, fmt::format("this seems to be {}; {}", name, advice));
        }
    }
    if (head.size() >= 4 && (head[0] == 0) != (head[1] == 0) && (head[0] == 0) == (head[2] == 0) &&
        (head[1] == 0) == (head[3] == 0)) {
        problems.give_up(
            no_line,
            "this seems to be UTF-16 without its byte-order mark, or UTF-32; save it as UTF-8");
    }
    if (!is_binary(head)) return;
    problems.give_up(no_line, fmt::format("this seems to be binary data, not text: it has {}; {}",
                                          head.find('\0') != npos ? "a zero byte" : "control codes",
                                          other_formats));
}

} // namespace carom::formats
