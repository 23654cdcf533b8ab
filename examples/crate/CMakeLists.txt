find_package(PkgConfig REQUIRED)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET ode)

add_executable(example_crate main.c)
throng_target_options(example_crate)
target_link_libraries(example_crate PRIVATE throng::throng PkgConfig::ode m)
add_test(NAME example_crate COMMAND example_crate)
set_tests_properties(example_crate PROPERTIES LABELS examples)
