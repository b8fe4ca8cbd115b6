# Follows the first step of the guide, with a git repository of the sources as they are now.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

foreach(part CMakeLists.txt LICENSE apps cmake include scenes src)
  file(COPY ${SOURCE}/${part} DESTINATION ${work}/carom)
endforeach()
# A git hook that runs the tests sets these, and they would point git at the checkout.
unset(ENV{GIT_DIR})
unset(ENV{GIT_INDEX_FILE})
unset(ENV{GIT_WORK_TREE})
set(git git -C ${work}/carom -c user.name=test -c user.email=test@example.invalid
        -c commit.gpgsign=false)
run(${git} init --quiet --initial-branch=main)
run(${git} add .)
run(${git} commit --quiet --message=Sources)

file(READ ${SOURCE}/docs/guide.md guide)
if(NOT guide MATCHES "```cmake\n(cmake_minimum_required[^`]*FetchContent[^`]*)```")
  message(FATAL_ERROR "The guide shows no project that fetches carom.")
endif()
string(REGEX REPLACE "GIT_REPOSITORY [^ \n]+" "GIT_REPOSITORY file://${work}/carom"
       project "${CMAKE_MATCH_1}")
set(game ${work}/game)
configure_file(${user_files}/game.cpp ${game}/main.cpp COPYONLY)
configure_file(${user_files}/game.c ${game}/main.c COPYONLY)

# No package, header or library can be found, so the compiler must be enough.
set(options -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
            -DCMAKE_FIND_ROOT_PATH=${work}/nothing)
foreach(kind PACKAGE INCLUDE LIBRARY)
  list(APPEND options -DCMAKE_FIND_ROOT_PATH_MODE_${kind}=ONLY)
endforeach()

file(WRITE ${game}/CMakeLists.txt "${project}")
build_project(${game} ${options})
expect_collision(${game}/build/game)

file(GLOB_RECURSE built ${game}/build/_deps/carom-build/*.o)
list(FILTER built EXCLUDE REGEX /carom\\.dir/)
if(built)
  message(FATAL_ERROR "More than the engine was built: ${built}")
endif()

# The same in C, as the guide's comment says. The engine's objects serve again.
string(REPLACE "project(game CXX)" "project(game C)" project "${project}")
string(REPLACE main.cpp main.c project "${project}")
file(WRITE ${game}/CMakeLists.txt "${project}")
file(REMOVE ${game}/build/game)
build_project(${game})
expect_collision(${game}/build/game)

build_project(${game} -DBUILD_SHARED_LIBS=ON -DCAROM_INSTALL=ON -DCMAKE_INSTALL_LIBDIR=lib)
expect_collision(${game}/build/game)
run(${CMAKE_COMMAND} --install ${game}/build --prefix ${work}/prefix)
file(REMOVE_RECURSE ${game})
if(EXISTS ${work}/prefix/lib/libcarom.a)
  message(FATAL_ERROR "BUILD_SHARED_LIBS gave a static library.")
endif()
use_through_cmake(${work}/prefix)
use_through_pkg_config(${work}/prefix/lib)
file(REMOVE_RECURSE ${work})
