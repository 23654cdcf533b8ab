if(NOT TARGET throng_cli)
    return()
endif()

add_library(cli_program STATIC program.c)
throng_target_options(cli_program)
target_compile_definitions(cli_program PRIVATE PROGRAM="$<TARGET_FILE:throng_cli>")
target_link_libraries(cli_program PUBLIC io_harness PkgConfig::jansson)
add_dependencies(cli_program throng_cli)

throng_add_test(cli cli.c LIBRARIES cli_program)
throng_add_test(cli_arguments arguments.c LIBRARIES cli_program)
throng_add_test(cli_stored stored.c LIBRARIES cli_program)
# The sanitizers need terabytes of addresses, and the time allowed is for an optimised build.
if(NOT THRONG_SANITIZE AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    throng_add_test(cli_limits limits.c LIBRARIES cli_program PkgConfig::io_formats)
endif()
