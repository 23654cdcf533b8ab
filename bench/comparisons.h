// The figures that the benchmark reports, and their goals.
#ifndef THRONG_BENCH_COMPARISONS_H
#define THRONG_BENCH_COMPARISONS_H

#include "race.h"

// The sizes and the length for which the goals are set.
enum { STANDARD_AGENTS = 100000, STANDARD_STEPS = 600 };

typedef double metric_fn(const result *result);

// One number about one entry.
typedef struct reading {
    metric_fn *metric;
    entry entry;
} reading;

typedef enum bound { NO_GOAL, AT_MOST, AT_LEAST } bound;

// A figure is `top` divided by `bottom`, or `top` alone when `bottom` has no metric.
typedef struct comparison {
    const char *name; // rows that share a name are chosen together
    const char *title;
    bound bound;
    double goal;
    reading top, bottom;
} comparison;

extern const comparison comparisons[];
extern const int comparison_count;

// A comparison that has been entered in a race.
typedef struct figure {
    const comparison *comparison;
    const result *top, *bottom;
} figure;

// Enters both sides, with their sizes scaled as STANDARD_AGENTS is to `agents`, unless the top has a fixed size.
figure figure_enter(race *race, const comparison *comparison, int agents);

double figure_value(const figure *figure);

// Whether a figure that has a goal meets it.
bool figure_is_met(const figure *figure);

#endif
