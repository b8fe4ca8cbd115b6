# Writes the source of built_in_scenes(). Takes FILES, a list of scenes, and OUTPUT.
set(arrays "")
set(entries "")
foreach(file IN LISTS FILES)
  cmake_path(GET file STEM name)
  string(MAKE_C_IDENTIFIER "scene_${name}" array)
  file(READ "${file}" bytes HEX)
  # Bytes, because compilers limit the length of a string literal.
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(REPLACE "'\\x0a'," "'\\n',\n" bytes "${bytes}")
  string(APPEND arrays "const char ${array}[] = {\n${bytes}};\n")
  string(APPEND entries "    {\"${name}\", {${array}, sizeof ${array}}},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Generated from the files under scenes/.
#include \"scene/built_in_scenes.hpp\"

namespace carom::formats {
namespace {
${arrays}
const BuiltInScene scenes[] = {
${entries}};
} // namespace

std::span<const BuiltInScene> built_in_scenes() { return scenes; }

} // namespace carom::formats
")
