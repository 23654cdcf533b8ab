# The benchmark's measuring, which needs none of its rivals.
set(bench ${PROJECT_SOURCE_DIR}/bench)
throng_add_test(bench_measures measures.c ${bench}/quality.c ${bench}/ring.c ${bench}/support.c ${bench}/timing.c)
target_include_directories(test_bench_measures PRIVATE ${bench})
target_compile_definitions(test_bench_measures PRIVATE _POSIX_C_SOURCE=200809L)
