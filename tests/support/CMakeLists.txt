# Helpers for any test: link test_support, and include "support/...".
add_library(test_support STATIC allocator.c bytes.c fixture.c monkey.c scene.c)
throng_target_options(test_support)
target_include_directories(test_support PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC throng PkgConfig::cmocka)
