# The sanitizers and unoptimised builds are too slow for these scenes.
if(NOT TARGET throng_cli OR THRONG_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL Debug)
    return()
endif()

throng_add_script_tests(fault)
