// Runs every operation of one form of the wide type over the same inputs.
#ifndef THRONG_TESTS_BASE_WIDE_FORM_H
#define THRONG_TESTS_BASE_WIDE_FORM_H

#include <stdint.h>

enum { SAMPLES = 4096, MAX_RESULTS = 80 };

typedef struct wide_inputs {
    float a[SAMPLES], b[SAMPLES]; // any floats
    float modest[SAMPLES];        // they fit in 16 bits when truncated
    int32_t i[SAMPLES], j[SAMPLES];
} wide_inputs;

typedef struct wide_results {
    int count;
    const char *names[MAX_RESULTS];
    int32_t bits[MAX_RESULTS][SAMPLES];
} wide_results;

typedef void run_form(const wide_inputs *inputs, wide_results *results);
run_form run_scalar, run_sse2, run_avx2, run_avx512, run_neon;

#endif
