// Runs through every feature at each instruction set, and in each way that an engine may host a world. Every run, from
// every compiler, processor and system, must give the pinned hashes. Start it in the project's root. With --brief,
// for slow builds, it runs each instruction set once; with --threads, only the widest on several threads.
#include "base/compiler.h"
#include "base/platform/float_mode.h"
#include "determinism/run.h"
#include "support/bytes.h"
#include "world/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The hash of states, ids and events under each version of the rules, from 1 on. An entry never changes: a change to
// the simulation or to a default adds one, and raises THG_RULES_VERSION. When all the runs agree on a value that is not
// pinned, the test prints it.
static const uint64_t state_hashes[] = {
    0x962d8d97da22e191u,
    0x746fcc4ddcf68693u,
};
_Static_assert(COUNT_OF(state_hashes) == THG_RULES_VERSION, "each version of the rules has one pinned hash");

// The hash of the saves' bytes, which every platform must share. It changes with the rules and with the saved form.
#define PINNED_SAVE_HASH 0x26d39fd494875a62u

// Denormal results, and on x86 inputs too, are taken for zero.
#if ARCH_X86_64
#define FLUSHING_MODE (0x1f80 | 0x8000 | 0x40)
#elif ARCH_ARM64
#define FLUSHING_MODE (1 << 24)
#else
#define FLUSHING_MODE 0
#endif

typedef struct host {
    const char *name;
    int32_t threads;
    bool shuffles, flushes, reloads;
} host;

static const host hosts[] = {
    {"7 threads", .threads = 7},
    {"2 threads, flushing, reloading", .threads = 2, .flushes = true, .reloads = true},
    {"1 thread", .threads = 1},
    {"shuffled jobs", .threads = 5, .shuffles = true},
};

// A job system that runs each set of tasks in a new order.
static void *run_shuffled(throng_task_fn *task, int32_t count, void *task_context, void *dice)
{
    int32_t *order = calloc((size_t)count, sizeof *order);
    if (!order) abort();
    for (int32_t i = 0; i < count; i++) {
        int32_t place = roll_below(dice, i + 1);
        order[i] = order[place];
        order[place] = i;
    }
    for (int32_t i = 0; i < count; i++) task(order[i], task_context);
    return order;
}

static void finish_shuffled(void *order, void *dice)
{
    (void)dice;
    free(order);
}

static bool is_flushing(void)
{
    volatile float tiny = 1e-30f, product = tiny * 1e-10f;
    return product == 0;
}

static bool run_in(const host *host, throng_simd simd, outcome *outcome)
{
    dice dice = 0;
    throng_world_def def = throng_default_world_def();
    def.simd = simd;
    def.threads = host->threads;
#ifdef __wasm__
    if (!host->shuffles) def.threads = 1; // It cannot start one.
#endif
    if (host->shuffles) def.tasks = (throng_task_hooks){run_shuffled, finish_shuffled, &dice};
    bool flushes = host->flushes && FLUSHING_MODE != 0;
    if (flushes) thg_float_mode_leave(FLUSHING_MODE);
    bool played = run_everything(def, host->reloads, outcome);
    bool was_hosted = is_flushing() == flushes && (dice > 0) == host->shuffles;
    (void)thg_float_mode_enter();
    printf("%-6s  %-30s  %016" PRIx64 "  %016" PRIx64 "\n", throng_simd_name(simd), host->name, outcome->state_hash,
           outcome->save_hash);
    if (played && !was_hosted) printf("FAILED: that run lost its floating-point mode, or never used its jobs\n");
    return played && was_hosted;
}

static bool covers_every_feature(const outcome *outcome)
{
    static const char *const names[FEATURE_COUNT] = {"dormancy",       "surrender", "the reduced tier",
                                                     "the cheap tier", "arrivals",  "the readout"};
    int gaps = 0;
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        if (!outcome->counts[feature]) gaps += printf("FAILED: the scene no longer exercises %s\n", names[feature]);
    for (int kind = 0; kind < EVENT_ARRAYS; kind++)
        if (!outcome->events[kind]) gaps += printf("FAILED: the monkeys leave array %d of the events empty\n", kind);
    return !gaps;
}

static bool matches_pins(const outcome *outcome)
{
    bool same_rules = outcome->state_hash == state_hashes[THG_RULES_VERSION - 1];
    if (!same_rules)
        printf("FAILED: the runs agree, but not with rules %d. If the rules were meant to change, raise "
               "THG_RULES_VERSION in src/world/rules.h, and add 0x%016" PRIx64 "u to state_hashes in "
               "tests/determinism/main.c\n",
               THG_RULES_VERSION, outcome->state_hash);
    if (outcome->save_hash != PINNED_SAVE_HASH)
        printf("FAILED: the saves agree, but not with the pinned hash. If they were meant to change, put this in "
               "tests/determinism/main.c:\n#define PINNED_SAVE_HASH 0x%016" PRIx64 "u\n",
               outcome->save_hash);
    return same_rules && outcome->save_hash == PINNED_SAVE_HASH;
}

// The fixtures were written on x86-64 Linux under rules 1. Here the recording must play to its end and the save must
// load, and under those rules the two worlds must save as the same bytes.
static bool shares_files(void)
{
    bytes file = bytes_of_file("tests/stored/fixtures/1.world");
    bytes tape = bytes_of_file("tests/stored/fixtures/1.recording"), played = {0}, loaded = {0};
    throng_world_def def = throng_default_world_def();
    throng_replay *replay;
    throng_error error;
    throng_status status = throng_replay_create(&def, tape.data, tape.size, &replay, &error);
    while (status == THRONG_OK) status = throng_replay_step(replay, &error);
    if (status == THRONG_ERROR_NOT_FOUND) {
        throng_world *world = throng_replay_world(replay);
        played = save_of(world);
        if (throng_world_load(world, file.data, file.size) == THRONG_OK) loaded = save_of(world);
        error = *throng_world_error(world);
    }
    bool shared = loaded.data && (THG_RULES_VERSION != 1 ||
                                  (played.size == loaded.size && memcmp(played.data, loaded.data, loaded.size) == 0));
    if (!shared) printf("FAILED: tests/stored/fixtures: %s\n", loaded.data ? "the save differs here" : error.message);
    throng_replay_destroy(replay);
    free(file.data);
    free(tape.data);
    free(played.data);
    free(loaded.data);
    return shared;
}

int main(int argc, char **argv)
{
    bool only_threads = argc == 2 && strcmp(argv[1], "--threads") == 0;
    int widest_runs = only_threads || (argc == 2 && strcmp(argv[1], "--brief") == 0) ? 1 : COUNT_OF(hosts);
    throng_simd widest = THRONG_SIMD_SCALAR;
    for (throng_simd simd = widest; throng_simd_name(simd); simd++)
        if (throng_simd_supported(simd)) widest = simd;
    outcome first = {0};
    int runs = 0, disagreements = 0;
    for (throng_simd simd = only_threads ? widest : THRONG_SIMD_SCALAR; throng_simd_name(simd); simd++) {
        if (!throng_simd_supported(simd)) printf("%-6s  not run: this processor lacks it\n", throng_simd_name(simd));
        // The widest runs in every host, and the others take turns.
        for (int i = 0; throng_simd_supported(simd) && i < (simd == widest ? widest_runs : 1); i++) {
            outcome outcome = {0};
            if (!run_in(&hosts[runs % COUNT_OF(hosts)], simd, &outcome)) return 1;
            if (runs++ == 0) first = outcome;
            disagreements += outcome.state_hash != first.state_hash || outcome.save_hash != first.save_hash;
        }
    }
    if (disagreements) printf("FAILED: %d of %d runs differ from the first\n", disagreements, runs);
    bool pinned = !disagreements && matches_pins(&first), covered = covers_every_feature(&first);
    return shares_files() && covered && pinned ? 0 : 1;
}
