#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace carom::formats {

enum class Format : std::uint8_t { json, csv, tsv, xyz, sph, classroom, snapshot, dump, data, gsd };

/// For messages and help.
inline constexpr std::string_view format_extensions =
    ".json, .csv, .tsv, .xyz, .dump, .data, .gsd, .sph, .txt or .carom";

/// In lower case, with its dot.
std::string extension_of(std::string_view file_name);

/// By the extension, in any letter case.
std::optional<Format> format_of(std::string_view file_name);

/// The same, but a name with no extension, such as `-`, gets JSON. Throws `InputError`.
Format format_to_write(std::string_view file_name);

/// Of a trajectory. A name with no extension, such as `-`, gets CSV. Throws `InputError`.
Format format_of_trajectory(std::string_view file_name);

/// `head` is the start of the file. It decides for a snapshot, a dump and GSD, and where the name
/// says too little.
Format format_to_read(std::string_view file_name, std::string_view head);

} // namespace carom::formats
