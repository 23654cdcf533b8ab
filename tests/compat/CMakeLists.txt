# .ci/check-compat compiles its own copy against the release's headers. This one gets the project's warnings.
add_executable(describe describe.c)
throng_target_options(describe)
target_link_libraries(describe PRIVATE throng)
