# Each test is a script that does what a user does, in a new folder outside the checkout.
function(add_package_test name script)
  add_test(NAME ${name}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
            -DCOMPILER=${CMAKE_CXX_COMPILER} -DGENERATOR=${CMAKE_GENERATOR}
            -DLIBDIR=${CMAKE_INSTALL_LIBDIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES LABELS heavy ${ARGN})
endfunction()

# Installing writes a manifest into the build folder.
set(installs RESOURCE_LOCK install_manifest)
add_package_test(InstalledPackage.BuildsAndRunsTheProgramsOfTheDocs docs_programs.cmake ${installs})
add_package_test(InstalledPackage.ServesCppAndCThroughCMakeAndPkgConfig installed.cmake ${installs})
add_package_test(FetchContent.BuildsTheEngineAloneStaticOrShared fetch_content.cmake)
if(TARGET carom_view AND EXISTS /etc/debian_version)
  add_package_test(DebianPackage.RunsTheCradleAndServesPrograms debian.cmake ${installs})
endif()
