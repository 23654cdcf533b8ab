# The throng program, at the top of the build folder.
find_package(Threads REQUIRED)

add_executable(throng_cli
    bake.c check.c common.c drawing.c inspect.c main.c options.c panels.c replay.c route.c run.c schema.c)
throng_target_options(throng_cli)
set_target_properties(throng_cli PROPERTIES OUTPUT_NAME throng RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(throng_cli PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(throng_cli PRIVATE throng_io PkgConfig::jansson Threads::Threads m)
