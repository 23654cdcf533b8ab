# The throng program, at the top of the build folder, and the part of it that the viewer shares.
find_package(Threads REQUIRED)

add_library(cli_shared STATIC horde.c inspection_json.c output.c progress.c stage.c support.c world_file.c)
throng_target_options(cli_shared)
target_compile_definitions(cli_shared PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(cli_shared PUBLIC throng_io PkgConfig::jansson Threads::Threads m)

add_executable(throng_cli
    bake.c bake_animation.c check.c diff.c inspect.c main.c option_values.c options.c replay.c route.c run.c schema.c)
throng_target_options(throng_cli)
set_target_properties(throng_cli PROPERTIES OUTPUT_NAME throng RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_cli PRIVATE cli_shared)
if(TARGET throng_viewer)
    target_link_libraries(throng_cli PRIVATE throng_viewer)
else()
    target_sources(throng_cli PRIVATE no_viewer.c)
endif()
