# The file formats and the scene generators serve the programs. They are not installed.
add_subdirectory(${PROJECT_SOURCE_DIR}/src/formats formats)
add_subdirectory(${PROJECT_SOURCE_DIR}/src/make make)

add_subdirectory(cli)
