// A finished race, as tables, JSON and a plot.
#ifndef THRONG_BENCH_REPORT_H
#define THRONG_BENCH_REPORT_H

#include "comparisons.h"

#include <stdio.h>

// A comparison that could not be run here.
typedef struct omission {
    const char *name, *need;
} omission;

typedef struct report {
    const race *race;
    const figure *figures;
    int figure_count;
    const omission *omissions;
    int omission_count;
    bool standard; // whether the sizes and steps are those that the goals are set for
    char processor[128];
    int processor_count;
} report;

// Markdown, padded so that it also reads well in a terminal.
void write_tables(FILE *file, const report *report);

void write_json(FILE *file, const report *report);

// An SVG of each entry's time per agent.
void write_plot(FILE *file, const report *report);

// A short text, returned by value.
typedef struct label {
    char text[96];
} label;

__attribute__((format(printf, 1, 2))) label format_label(const char *format, ...);

// A count with commas between its thousands.
label count_label(int count);

// A value to three figures, or to the nearest whole number when it has more.
label value_label(double value);

// The compiler that built the benchmark and the library.
#ifdef __clang__
#define COMPILER_NAME __VERSION__
#else
#define COMPILER_NAME "gcc " __VERSION__
#endif

#endif
