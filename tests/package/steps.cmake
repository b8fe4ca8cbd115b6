# The steps that the tests of packaging share. It makes the folder `work`, which a test removes
# once it has passed.
cmake_minimum_required(VERSION 3.21)

set(user_files ${CMAKE_CURRENT_LIST_DIR}/user)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(read_output variable)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE
                  WORKING_DIRECTORY ${work} COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${output}" PARENT_SCOPE)
endfunction()

function(expect_output expected)
  read_output(output ${ARGN})
  if(NOT output STREQUAL expected)
    message(FATAL_ERROR "${ARGN} printed \"${output}\", not \"${expected}\".")
  endif()
endfunction()

# Both programs of user/ play one collision of masses 3 and 1, at a speed of 4.
function(expect_collision)
  expect_output("hit at 0.500, then 2.000 and 6.000\na ball with no radius is refused" ${ARGN})
endfunction()

# Builds the project in `folder` into its `build`. Further arguments go to CMake.
function(build_project folder)
  run(${CMAKE_COMMAND} -S ${folder} -B ${folder}/build -G ${GENERATOR} --no-warn-unused-cli
      -DCMAKE_CXX_COMPILER=${COMPILER} ${ARGN})
  run(${CMAKE_COMMAND} --build ${folder}/build)
endfunction()

# Builds and runs both programs against the package under `prefix`, each in a project that knows
# only its own language.
function(use_through_cmake prefix)
  foreach(language CXX C)
    file(COPY ${user_files}/ DESTINATION ${work}/${language})
    build_project(${work}/${language} -DLANGUAGE=${language} -DCMAKE_PREFIX_PATH=${prefix})
    expect_collision(${work}/${language}/build/game)
  endforeach()
endfunction()

function(use_through_pkg_config libdir)
  set(ENV{PKG_CONFIG_PATH} ${libdir}/pkgconfig)
  read_output(flags pkg-config --cflags --libs carom)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  file(COPY ${user_files}/ DESTINATION ${work}/plain)
  set(strict -Wall -Wextra -Wpedantic -Werror)
  run(${COMPILER} -std=c++20 ${strict} ${work}/plain/game.cpp ${flags} -o ${work}/plain/cpp)
  find_program(c_compiler NAMES $ENV{CC} cc REQUIRED)
  run(${c_compiler} -std=c99 ${strict} ${work}/plain/game.c ${flags} -o ${work}/plain/c)
  foreach(program cpp c)
    expect_collision(${CMAKE_COMMAND} -E env LD_LIBRARY_PATH=${libdir} ${work}/plain/${program})
  endforeach()
endfunction()

execute_process(COMMAND mktemp -d -t carom-package.XXXXXX OUTPUT_VARIABLE work
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
