add_library(io_harness STATIC harness.c)
throng_target_options(io_harness)
target_include_directories(io_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(io_harness PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(io_harness PUBLIC throng_io PkgConfig::cmocka)

foreach(topic encodings entities level_file picture route_list save scene stage)
    throng_add_test(io_${topic} ${topic}.c LIBRARIES io_harness)
endforeach()
