// A trial: one run of a scenario in one variant. It hands out rigs, and judges and prints the figures.
#ifndef THRONG_TESTS_SCENARIOS_TRIAL_H
#define THRONG_TESTS_SCENARIOS_TRIAL_H

#include "rig/measure.h"

// A change to a scene that must not change what it shows.
typedef struct variant {
    const char *name;
    double turn_deg;   // in the open
    int quarter_turns; // on tiles
    bool mirrored;
    point origin;
    uint64_t seed;
    double jitter; // metres
    double scale;  // of the counts
    bool meshes;   // plans are built as meshes, and turn as in the open
} variant;

typedef struct trial {
    // What to run.
    const char *name;
    const variant *variant;
    double size;      // the scenario's own parameter
    const char *file; // likewise
    int steps_per_second;
    int threads;
    throng_simd simd;
    bool silent; // figures are neither printed nor judged
    // What came of it.
    int misses;
    double duration; // the time that the scenario's crowd took, where it has one
    uint64_t hash;
    int not_finite;
    double intrusion;
} trial;

rig *trial_open(const trial *trial);
// The same, turned further.
rig *trial_open_at(const trial *trial, double turn_deg);
rig *trial_open_on(const trial *trial, plan plan);
// Takes a last picture, keeps the hash and what the rig saw of NaNs and walls, and frees the rig.
void trial_close(trial *trial, rig *rig);

// A count of the plain scene, in this variant.
int trial_count(const trial *trial, int plain_count);

typedef enum bound { AT_LEAST, AT_MOST, UNDER, EXACTLY } bound;

// Prints a figure beside its limit, and counts a miss. The scenario goes on either way.
void figure(trial *trial, const char *what, double value, bound bound, double limit);

// Runs until each of a group has raised an arrival event. Returns the seconds taken, or infinity past `patience`.
double time_to_arrive(rig *rig, group agents, double patience);

// Draws the rig into the folder that THRONG_TEST_PICTURES names, if it is set.
void trial_picture(const trial *trial, const rig *rig);
// Does so whenever the rig's time has just passed a multiple of `interval`, for a loop that runs `stride` s at a time.
void trial_picture_every(const trial *trial, const rig *rig, double interval, double stride);

#endif
