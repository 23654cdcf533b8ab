# What the packages and the bindings are compared with, by .ci/check-packages and scripts/bench-languages.
add_executable(horde horde.c)
throng_target_options(horde)
target_link_libraries(horde PRIVATE throng)
