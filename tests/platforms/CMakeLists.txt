# scripts/platforms.sh compares this program's output between builds. Here it checks only that
# each scene does what it is there for.
add_executable(play_scenes play_scenes.cpp)
carom_target_defaults(play_scenes)
target_link_libraries(play_scenes PRIVATE carom::carom)
add_test(NAME PlatformScenes.ShowTheirEventsAndResumeFromSnapshots COMMAND play_scenes)
