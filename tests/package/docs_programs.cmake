# Installs the library, then builds every program in the docs against it, as a user would. A
# program is a cpp block that starts with #include. Its last comment, "// Prints: ...", is checked.
cmake_minimum_required(VERSION 3.21)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK})
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${WORK}/prefix)

set(project "cmake_minimum_required(VERSION 3.21)\nproject(user CXX)\n")
string(APPEND project "find_package(carom REQUIRED)\nadd_compile_options(-Wall -Wextra -Werror)\n")
set(count 0)
file(GLOB pages ${SOURCE}/README.md ${SOURCE}/docs/*.md)
foreach(page IN LISTS pages)
  file(READ ${page} text)
  while(text MATCHES "```cpp\n(#include[^`]*)```(.*)")
    set(program "${CMAKE_MATCH_1}")
    set(text "${CMAKE_MATCH_2}")
    math(EXPR count "${count} + 1")
    if(NOT program MATCHES "// Prints: ([^\n]*)")
      message(FATAL_ERROR "A program in ${page} does not say what it prints.")
    endif()
    set(expected_${count} "${CMAKE_MATCH_1}")
    file(WRITE ${WORK}/user/program_${count}.cpp "${program}")
    string(APPEND project "add_executable(program_${count} program_${count}.cpp)\n"
                          "target_link_libraries(program_${count} PRIVATE carom::carom)\n")
  endwhile()
endforeach()
if(count EQUAL 0)
  message(FATAL_ERROR "The docs show no program.")
endif()

file(WRITE ${WORK}/user/CMakeLists.txt "${project}")
run(${CMAKE_COMMAND} -S ${WORK}/user -B ${WORK}/build -G ${GENERATOR}
    -DCMAKE_PREFIX_PATH=${WORK}/prefix -DCMAKE_CXX_COMPILER=${COMPILER})
run(${CMAKE_COMMAND} --build ${WORK}/build)
foreach(i RANGE 1 ${count})
  execute_process(COMMAND ${WORK}/build/program_${i} OUTPUT_VARIABLE output
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  if(NOT output STREQUAL expected_${i})
    message(FATAL_ERROR "Program ${i} printed \"${output}\", not \"${expected_${i}}\".")
  endif()
endforeach()
