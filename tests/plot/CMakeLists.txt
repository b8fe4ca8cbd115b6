# Heavy, because the sanitizers take the caches of Cairo's fonts for leaks.
carom_add_test(plot_test SOURCES plot_test.cpp LIBRARIES carom_plot cli_program LABELS heavy)
