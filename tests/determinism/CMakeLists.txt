# It needs only the core, so that it can be built for any processor.
add_executable(test_determinism main.c ../support/scene.c)
throng_target_options(test_determinism)
target_include_directories(test_determinism PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_determinism PRIVATE throng)
add_test(NAME determinism COMMAND test_determinism)
set_tests_properties(determinism PROPERTIES LABELS determinism)
