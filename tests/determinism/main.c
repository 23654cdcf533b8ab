// Plays one busy scene at each instruction set and thread count. Every run, from every compiler and processor, must
// give the pinned hash.
#include "base/hash.h"
#include "support/scene.h"

#include <inttypes.h>
#include <stdio.h>

// A change to the rules of the simulation, or to a default, changes this. When all the runs agree on another value, the
// test prints the line to put here.
#define PINNED_HASH 0xbb194765a208567cu

// What a run went through, so that the scene cannot quietly stop covering a feature.
enum { DORMANT, SURRENDERED, REDUCED_TIER, CHEAP_TIER, ARRIVALS, TOUCHING, FEATURE_COUNT };
static const char *const feature_names[FEATURE_COUNT] = {"dormancy",       "surrender", "the reduced tier",
                                                         "the cheap tier", "arrivals",  "the readout"};

typedef struct outcome {
    uint64_t hash;
    int64_t counts[FEATURE_COUNT];
} outcome;

// Folds in the state after a step, and what the step reported.
static void note_step(const scene *scene, outcome *outcome)
{
    throng_event_array arrivals = throng_world_events(scene->world)->arrivals;
    throng_readout readout = {.size = sizeof readout};
    throng_stats stats = {.size = sizeof stats};
    throng_target_get_readout(scene->world, scene->targets[0], &readout, NULL);
    throng_world_get_stats(scene->world, &stats, NULL);
    outcome->hash = hash_add(outcome->hash, throng_world_hash(scene->world));
    outcome->hash = hash_bytes(outcome->hash, arrivals.data, (size_t)arrivals.count * arrivals.stride);
    outcome->hash = hash_bytes(outcome->hash, &readout, sizeof readout);
    outcome->counts[DORMANT] += stats.dormant;
    outcome->counts[SURRENDERED] += stats.surrendered;
    outcome->counts[REDUCED_TIER] += stats.agents_in_tier[THRONG_LOD_REDUCED];
    outcome->counts[CHEAP_TIER] += stats.agents_in_tier[THRONG_LOD_CHEAP];
    outcome->counts[ARRIVALS] += arrivals.count;
    outcome->counts[TOUCHING] += readout.touching;
}

static bool play(throng_simd simd, int32_t threads, outcome *outcome)
{
    throng_world_def def = throng_default_world_def();
    def.capacity = SCENE_CAPACITY;
    def.simd = simd;
    def.threads = threads;
    scene scene = {.thinning = 1};
    throng_error error;
    throng_status status = throng_world_create(&def, &scene.world, &error);
    while (status == THRONG_OK && !scene_is_over(&scene)) {
        uint64_t steps = throng_world_step_count(scene.world);
        status = scene_continue(&scene);
        if (status != THRONG_OK) error = *throng_world_error(scene.world);
        if (throng_world_step_count(scene.world) > steps) note_step(&scene, outcome);
    }
    throng_world_destroy(scene.world);
    if (status != THRONG_OK) printf("FAILED: %s\n", error.message);
    return status == THRONG_OK;
}

static bool covers_every_feature(const outcome *outcome)
{
    bool covered = true;
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        if (outcome->counts[feature] > 0) continue;
        printf("FAILED: the scene no longer exercises %s\n", feature_names[feature]);
        covered = false;
    }
    return covered;
}

int main(void)
{
    static const int32_t thread_counts[] = {1, 2, 7};
    outcome first = {0};
    int runs = 0, disagreements = 0;
    for (throng_simd simd = THRONG_SIMD_SCALAR; throng_simd_name(simd); simd++) {
        if (!throng_simd_supported(simd)) {
            printf("%-6s not run: this processor lacks it\n", throng_simd_name(simd));
            continue;
        }
        for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++) {
            outcome outcome = {0};
            if (!play(simd, thread_counts[i], &outcome)) return 1;
            printf("%-6s threads %d  %016" PRIx64 "\n", throng_simd_name(simd), thread_counts[i], outcome.hash);
            if (runs++ == 0) first = outcome;
            disagreements += outcome.hash != first.hash;
        }
    }
    if (disagreements)
        printf("FAILED: %d of %d runs differ from the first\n", disagreements, runs);
    else if (first.hash != PINNED_HASH)
        printf("FAILED: the runs agree, but not with the pinned hash. If the rules were meant to change, put this in "
               "tests/determinism/main.c:\n#define PINNED_HASH 0x%016" PRIx64 "u\n",
               first.hash);
    return covers_every_feature(&first) && !disagreements && first.hash == PINNED_HASH ? 0 : 1;
}
