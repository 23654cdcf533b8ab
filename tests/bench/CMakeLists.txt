throng_add_test(bench_measures measures.c LIBRARIES bench_measures)
