# The first seeds of each family. The sanitizers and unoptimised builds are too slow for them.
if(NOT TARGET throng_cli OR THRONG_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL Debug)
    return()
endif()

throng_add_script_tests(trial --first-seed 1 --count 4 --jobs 1)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS families.py more_families.py height_families.py)
