// Runs the scenarios, each in several variants, and prints every figure beside its limit.
//
// Usage: test_scenarios [FILTER...]
//
// A test is named SCENARIO[/CASE]/VARIANT. A filter is a scenario, or nothing for all, followed by any words that the
// name must have: C3, C3/turned, W1/2m, /plain. With THRONG_TEST_PICTURES set to a folder, pictures are written there.
#include "scenarios/scenarios.h"

#include <stdio.h>
#include <string.h>

enum { PLAIN, TURNED, MIRRORED, FAR, FEWER, MORE, MESH, FAR_MESH, VARIANT_COUNT };
enum {
    USUAL = (1 << MESH) - 1,
    MESHES = 1 << MESH | 1 << FAR_MESH,
    ALL = USUAL | MESHES,
    SOME = 1 << PLAIN | 1 << FAR | 1 << FEWER
};
enum { USUAL_RATE = 60, NAME_SIZE = 64, EXIT_SKIPPED = 77 };

static const variant variants[VARIANT_COUNT] = {
    [PLAIN] = {"plain", .seed = 1, .scale = 1},
    [TURNED] = {"turned", .turn_deg = 37, .quarter_turns = 1, .seed = 1, .scale = 1},
    [MIRRORED] = {"mirrored", .mirrored = true, .seed = 1, .scale = 1},
    [FAR] = {"far", .origin = {4800, -1400}, .seed = 1, .scale = 1},
    [FEWER] = {"fewer", .turn_deg = 161, .quarter_turns = 2, .seed = 2, .jitter = 0.07, .scale = 0.75},
    [MORE] = {"more", .turn_deg = 283, .quarter_turns = 3, .seed = 3, .jitter = 0.07, .scale = 1.25},
    [MESH] = {"mesh", .turn_deg = 37, .seed = 1, .scale = 1, .meshes = true},
    [FAR_MESH] = {"far-mesh", .turn_deg = 161, .mirrored = true, .origin = {4800, -1400}, .seed = 2, .jitter = 0.07,
                  .scale = 1, .meshes = true},
};

typedef struct scenario {
    const char *name;
    scenario_fn *run;
    double size;
    const char *file;
    bool at_other_rates; // at 30 and 120 steps a second, against the time taken at 60
    unsigned only;       // a bit for each variant to run; 0 for the usual ones
} scenario;

static const scenario scenarios[] = {
    {"C1", .run = press_on_target},
    {"C2", .run = swap_places},
    {"C3", .run = counterflow, .only = ALL},
    {"C4", .run = pass_immovable_row},
    {"C5", .run = gather_at_destination},
    {"C6", .run = stop_from_speed},
    {"C7/2", .run = spawn_on_one_point, .size = 2},
    {"C7/40", .run = spawn_on_one_point, .size = 40},
    {"C7/500", .run = spawn_on_one_point, .size = 500},
    {"C8", .run = surround_target},
    {"C9", .run = chase_in_circles},
    {"C10", .run = boss_through_crowd},
    {"C11", .run = overtake},
    {"C12/C1", .run = press_on_target, .at_other_rates = true},
    {"C12/C5", .run = gather_at_destination, .at_other_rates = true},
    // These are the longest, so they share the variants out.
    {"C12/W1/1m", .run = leave_by_door, .size = 1, .at_other_rates = true, .only = 1 << PLAIN | 1 << TURNED},
    {"C12/W1/2m", .run = leave_by_door, .size = 2, .at_other_rates = true,
     .only = 1 << PLAIN | 1 << MIRRORED | 1 << FAR | 1 << FEWER},
    {"C12/W1/4m", .run = leave_by_door, .size = 4, .at_other_rates = true},
    {"C13", .run = sleep_and_wake},
    {"W1/1m", .run = leave_by_door, .size = 1, .only = ALL},
    {"W1/2m", .run = leave_by_door, .size = 2, .only = ALL},
    {"W1/4m", .run = leave_by_door, .size = 4, .only = ALL},
    {"W2", .run = meet_in_passage, .only = ALL},
    {"W5/1m", .run = pass_pillar, .size = 1, .only = ALL},
    {"W5/4m", .run = pass_pillar, .size = 4, .only = ALL},
    {"W6", .run = walk_straight, .only = USUAL | 1 << MESH},
    {"W7", .run = round_corner, .only = ALL},
    {"W10", .run = target_walled_in, .only = ALL},
    {"W3/0", .run = press_on_pen, .size = 0, .only = SOME},
    {"W3/30", .run = press_on_pen, .size = 30, .only = 1 << PLAIN},
    {"W3/45", .run = press_on_pen, .size = 45, .only = 1 << PLAIN | 1 << MIRRORED},
    {"W4", .run = knock_at_wall},
    {"W8", .run = choose_bridge, .only = SOME | 1 << MESH},
    {"W9", .run = shut_door, .only = ALL},
    {"W11", .run = fit_through_gap, .only = ALL},
    {"W12", .run = cross_over_and_under},
    {"mesh/nav_test", .run = cross_mesh, .file = "nav_test.obj", .only = SOME},
    {"mesh/undulating", .run = cross_mesh, .file = "undulating.obj", .only = SOME},
    {"mesh/zdm2", .run = cross_mesh, .file = "zdm2.glb", .only = SOME},
    {"W13/den", .run = cross_map, .file = "den520d.map", .only = USUAL | 1 << MESH},
    {"W13/berlin", .run = cross_map, .file = "Berlin_0_256.map", .only = 1 << PLAIN | 1 << TURNED | 1 << MORE},
    {"W13/battleground", .run = cross_map, .file = "battleground.map", .only = 1 << PLAIN | 1 << MIRRORED},
    {"W13/paris", .run = cross_map, .file = "Paris_1_1024.map", .only = 1 << FAR},
    {"W13/maze", .run = cross_map, .file = "maze512-32-9.map", .only = 1 << PLAIN},
};

typedef struct test {
    char name[NAME_SIZE];
    const scenario *scenario;
    int variant;
} test;

static int tests_not_skipped;

static trial trial_of(const test *test, const char *name, int steps_per_second)
{
    return (trial){.name = name,
                   .variant = &variants[test->variant],
                   .size = test->scenario->size,
                   .file = test->scenario->file,
                   .steps_per_second = steps_per_second,
                   .threads = 1};
}

static throng_simd another_width(void)
{
    if (throng_simd_supported(THRONG_SIMD_AVX2)) return THRONG_SIMD_SSE2;
    return THRONG_SIMD_SCALAR;
}

// Runs a scenario, and adds the figures that all share. One variant is run again on other threads and vectors.
static void judge(const test *test, trial *judged)
{
    trial twin = *judged;
    test->scenario->run(judged);
    figure(judged, "NaNs seen", judged->not_finite, EXACTLY, 0);
    figure(judged, "deepest in a wall, in radii", judged->intrusion, AT_MOST, WALL_TOLERANCE);
    if (test->variant != FEWER) return;
    twin.silent = true;
    twin.threads = 3;
    twin.simd = another_width();
    test->scenario->run(&twin);
    figure(judged, "same hash on 3 threads and narrower vectors", twin.hash == judged->hash, EXACTLY, 1);
}

static int misses_at_other_rates(const test *test)
{
    trial usual = trial_of(test, test->name, USUAL_RATE);
    usual.silent = true;
    test->scenario->run(&usual);
    int misses = 0;
    for (int rate = USUAL_RATE / 2; rate <= USUAL_RATE * 2; rate *= 4) {
        char name[2 * NAME_SIZE];
        snprintf(name, sizeof name, "%s@%d", test->name, rate);
        trial other = trial_of(test, name, rate);
        judge(test, &other);
        figure(&other, "change in time from 60 steps a second", fabs(other.duration / usual.duration - 1), AT_MOST,
               0.2);
        misses += other.misses;
    }
    return misses;
}

static void play(void **state)
{
    const test *test = *state;
    trial trial = trial_of(test, test->name, USUAL_RATE);
    if (test->scenario->at_other_rates)
        trial.misses = misses_at_other_rates(test);
    else
        judge(test, &trial);
    tests_not_skipped++;
    if (trial.misses) fail_msg("%d of the figures missed", trial.misses);
}

// Whether a path begins with a word, which ends at a slash or a zero.
static bool begins_with(const char *path, const char *word)
{
    size_t length = strcspn(word, "/");
    return strcspn(path, "/") == length && strncmp(path, word, length) == 0;
}

static bool matches(const char *name, const char *filter)
{
    if (filter[0] != '/' && !begins_with(name, filter)) return false;
    for (const char *word = strchr(filter, '/'); word; word = strchr(word + 1, '/')) {
        const char *part = strchr(name, '/');
        while (part && !begins_with(part + 1, word + 1)) part = strchr(part + 1, '/');
        if (!part) return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    static test tests[COUNT_OF(scenarios) * VARIANT_COUNT];
    static struct CMUnitTest chosen[COUNT_OF(tests)];
    size_t count = 0;
    for (int i = 0; i < COUNT_OF(tests); i++) {
        test *test = &tests[i];
        test->scenario = &scenarios[i / VARIANT_COUNT];
        test->variant = i % VARIANT_COUNT;
        if (!((test->scenario->only ? test->scenario->only : USUAL) >> test->variant & 1)) continue;
        snprintf(test->name, sizeof test->name, "%s/%s", test->scenario->name, variants[test->variant].name);
        bool wanted = argc == 1;
        for (int argument = 1; argument < argc; argument++) wanted |= matches(test->name, argv[argument]);
        if (wanted) chosen[count++] = (struct CMUnitTest){.name = test->name, .test_func = play, .initial_state = test};
    }
    if (!count) {
        fprintf(stderr, "no scenario matches; try C3, C3/turned, W1/2m or /plain\n");
        return EXIT_FAILURE;
    }
    if (_cmocka_run_group_tests("scenarios", chosen, count, NULL, NULL)) return EXIT_FAILURE;
    return tests_not_skipped ? EXIT_SUCCESS : EXIT_SKIPPED;
}
