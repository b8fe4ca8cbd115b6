include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

# Moved, so that no file can lean on the prefix that it was installed to.
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/first)
file(RENAME ${work}/first ${work}/prefix)

use_through_cmake(${work}/prefix)
use_through_pkg_config(${work}/prefix/${LIBDIR})
file(REMOVE_RECURSE ${work})
