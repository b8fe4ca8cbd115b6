include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -B ${work})
file(GLOB package ${work}/carom_*.deb)
run(dpkg-deb --extract ${package} ${work}/root)

read_output(depends dpkg-deb --field ${package} Depends)
foreach(need fonts-inter libsdl2 libstdc)
  if(NOT depends MATCHES ${need})
    message(FATAL_ERROR "The package depends on \"${depends}\", without ${need}.")
  endif()
endforeach()

read_output(summary ${work}/root/usr/bin/carom run cradle --json)
string(JSON collisions GET "${summary}" ball_collisions)
if(NOT collisions GREATER 0)
  message(FATAL_ERROR "Nothing collided in the cradle: ${summary}")
endif()

read_output(version dpkg-deb --field ${package} Version)
expect_output("carom ${version}" ${work}/root/usr/bin/carom-view --version)
use_through_pkg_config(${work}/root/usr/${LIBDIR})
file(REMOVE_RECURSE ${work})
