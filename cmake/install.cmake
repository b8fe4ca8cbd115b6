# Installs the library so that find_package(carom) gives the target carom::carom.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
install(TARGETS carom EXPORT carom-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/carom TYPE INCLUDE)
install(EXPORT carom-targets NAMESPACE carom:: DESTINATION ${package_dir})

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/carom-config.cmake.in
  ${PROJECT_BINARY_DIR}/carom-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/carom-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/carom-config.cmake
              ${PROJECT_BINARY_DIR}/carom-config-version.cmake
        DESTINATION ${package_dir})
