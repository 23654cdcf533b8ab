// From the times of single steps to the figures that are reported.
#ifndef THRONG_BENCH_TIMING_H
#define THRONG_BENCH_TIMING_H

// A step does the same work in every repeat, so it counts at its median over them. That drops the machine's hiccups and
// keeps the program's own.
typedef struct timing {
    double mean_ms, median_ms, p99_ms, max_ms; // over the steps
    double spread;                             // the slowest repeat's mean less the fastest's, as a share of mean_ms
} timing;

// `step_ms` holds all the steps of one repeat, then those of the next.
timing summarise_times(const double *step_ms, int steps, int repeats);

#endif
