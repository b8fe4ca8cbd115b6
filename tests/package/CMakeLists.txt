add_test(NAME InstalledPackage.BuildsAndRunsTheProgramsOfTheDocs
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
          -DWORK=${CMAKE_CURRENT_BINARY_DIR}/work -DCOMPILER=${CMAKE_CXX_COMPILER}
          -DGENERATOR=${CMAKE_GENERATOR} -P ${CMAKE_CURRENT_SOURCE_DIR}/docs_programs.cmake)
set_tests_properties(InstalledPackage.BuildsAndRunsTheProgramsOfTheDocs PROPERTIES LABELS heavy)
