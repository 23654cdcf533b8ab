# throng.wasm: the core as a module with no main, which exports its API and its allocator.
add_executable(throng_wasm host.c)
throng_target_options(throng_wasm)
set_target_properties(throng_wasm PROPERTIES
    OUTPUT_NAME throng SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_wasm PRIVATE -Wl,--whole-archive throng -Wl,--no-whole-archive)
target_link_options(throng_wasm PRIVATE -mexec-model=reactor
    "LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all")
