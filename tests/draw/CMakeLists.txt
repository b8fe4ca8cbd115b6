carom_add_test(draw_test
  SOURCES joint_picture_test.cpp matter_picture_test.cpp obstacle_picture_test.cpp picture_test.cpp
          render_test.cpp shape_picture_test.cpp
  LIBRARIES carom_draw cli_program)
