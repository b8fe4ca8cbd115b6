# The language level, floating-point rules, warnings and sanitizers of every target of ours.
function(carom_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
    return()
  endif()
  # A fused multiply-add rounds differently, so results would depend on the CPU. The flags come
  # last, and so undo a -ffast-math in a project that vendors carom.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow)
  if(CAROM_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(CAROM_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers})
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC ${sanitizers})
  endif()
endfunction()

# Sets `variable` to the source files in the given folders of src/.
function(carom_sources variable)
  list(TRANSFORM ARGN REPLACE ".+" "${carom_SOURCE_DIR}/src/\\0/*.cpp")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
