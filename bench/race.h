// Timing entries against each other: all are alive at once, and take turns at a few steps each, so that a slow spell of
// the machine falls on all alike.
#ifndef THRONG_BENCH_RACE_H
#define THRONG_BENCH_RACE_H

#include "contestant.h"
#include "timing.h"

#include <stdbool.h>

// An entry, and how it did.
typedef struct result {
    entry entry;
    const contestant *contestant;
    int repeats;
    timing time;
    double ns_per_agent_step;
    quality quality;        // after the last step
    double bytes_per_agent; // 0 for all but Throng
    findings findings;
    double pass_ms[THRONG_MAX_PASSES]; // the mean, when passes are timed
} result;

enum { MOST_RESULTS = 128 };

typedef struct race {
    conditions conditions;
    int steps;
    int repeats;
    int slice;        // steps in a turn
    bool repeat_slow; // whether slow entries are repeated like the rest
    bool cpu_time;    // whether steps are timed by the thread's clock, instead of the wall's
    throng_simd simd; // the widest that Throng used
    int result_count;
    result results[MOST_RESULTS];
} race;

extern const contestant *const contestants[];
extern const int contestant_count;

// Quits when there is none of that name.
const contestant *find_contestant(const char *name);

// Names what an entry needs that this machine or the test data lacks, or returns null.
const char *race_lacks(const race *race, const entry *entry);

// Adds an entry unless it is there already, and returns where its result will be. Quits when it cannot be played.
const result *race_enter(race *race, entry entry);

void race_run(race *race);

#endif
