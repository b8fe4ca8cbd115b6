carom_add_test(sandbox_test
  SOURCES charts_test.cpp maze_test.cpp pinball_test.cpp player_test.cpp pool_test.cpp
          sandbox_test.cpp
  LIBRARIES carom_sandbox carom_make)

if(TARGET carom_window)
  find_package(X11 REQUIRED)
  carom_add_test(window_test
    SOURCES window_test.cpp desktop.cpp # Last, because X11's macros break GoogleTest's headers.
    LIBRARIES carom_window carom_make cli_program X11::X11
    LABELS heavy)
  add_dependencies(window_test carom_view)
endif()
