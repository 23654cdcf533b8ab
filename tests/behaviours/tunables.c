// No tunable is accepted and ignored: a change to any row of the settings or of an archetype changes what some scene
// comes to. The world's own hash would not show this, since it takes in the tunables themselves.
#include "behaviours/common.h"
#include "behaviours/tunable_scenes.h"

#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 128, MAX_SCENES = 32, CHANGES = 3 };

static void digest(uint64_t *outcome, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    *outcome = (*outcome ^ bits) * 0x9e3779b97f4a7c15u;
    *outcome ^= *outcome >> 32;
}

static void digest_log_line(throng_log_level level, const char *message, void *outcome)
{
    assert_int_equal(level, THRONG_LOG_INFO);
    for (; *message; message++) digest(outcome, *message);
}

// Only what agents did counts, and not fields that echo the archetype.
static void digest_world(uint64_t *outcome, const rig *rig)
{
    for (int i = 0; i < rig->count; i++) {
        const watched *agent = &rig->agents[i];
        double seen[] = {
            agent->at.x,    agent->at.z, agent->height, agent->mishaps, rig_float(rig, i, THRONG_AGENT_YAW),
            agent->arrivals};
        for (int part = 0; part < COUNT_OF(seen); part++) digest(outcome, seen[part]);
    }
    *outcome ^= rig->digest;
    throng_target_id target;
    throng_readout readout = {.size = sizeof readout};
    if (throng_targets_list(rig->world, &target, 1) &&
        throng_target_get_readout(rig->world, target, &readout, NULL) == THRONG_OK)
        for (int sector = 0; sector < THRONG_READOUT_SECTORS; sector++) digest(outcome, readout.blocked[sector]);
    digest(outcome, stats_of(rig).mean_pass_ms[THRONG_PASS_MOVE] > 0);
}

// Zero when this build refuses the settings, as a release build does the handle monitor.
static uint64_t outcome_of(const tunable_scene *scene, const tuning *tuning)
{
    uint64_t outcome = 1;
    throng_world_def def = throng_default_world_def();
    def.capacity = 64;
    def.threads = 1;
    def.log = (throng_log_hook){digest_log_line, &outcome};
    rig *rig = rig_open_in(&def, frame_make(0, false, ORIGIN));
    rig->jitter = 0.05;
    rig->settings = tuning->settings;
    if (throng_world_set_settings(rig->world, &rig->settings) == THRONG_ERROR_UNSUPPORTED) {
        outcome = 0;
    } else {
        rig_apply_settings(rig);
        scene->play(rig, &tuning->archetype);
        digest_world(&outcome, rig);
    }
    assert_int_equal(rig->not_finite, 0);
    rig_free(rig);
    return outcome;
}

static tuning tuning_for(const tunable_scene *scene)
{
    tuning tuning = {throng_default_settings(), throng_default_archetype_def()};
    tuning.settings.events.arrivals = tuning.settings.events.crushed = tuning.settings.events.falls = true;
    scene->prepare(&tuning);
    return tuning;
}

static uint64_t usual_outcome(int scene)
{
    static uint64_t outcomes[MAX_SCENES];
    assert_in_range(scene, 0, MAX_SCENES - 1);
    tuning tuning = tuning_for(&tunable_scenes[scene]);
    if (!outcomes[scene]) outcomes[scene] = outcome_of(&tunable_scenes[scene], &tuning);
    return outcomes[scene];
}

static double changed_number(const throng_param *row, double value, int change)
{
    const double changed[CHANGES] = {value / 2, value * 2 + 1, value / 20};
    return fmin(fmax(changed[change], row->min), row->max);
}

static void change_field(const throng_param *row, void *field, int change)
{
    int32_t *whole = field;
    float *real = field;
    switch (row->type) {
    case THRONG_PARAM_BOOL: *whole = !*whole; break;
    case THRONG_PARAM_MASK: *whole = ~*whole; break;
    case THRONG_PARAM_ENUM: *whole = row->choices[*whole + 1] ? *whole + 1 : 0; break;
    case THRONG_PARAM_INT: *whole = (int32_t)changed_number(row, *whole, change); break;
    case THRONG_PARAM_FLOAT: *real = (float)changed_number(row, *real, change); break;
    case THRONG_PARAM_RANGE: real[0] = real[1] = (float)changed_number(row, *real, change); break;
    case THRONG_PARAM_VEC3: real[1] = (float)changed_number(row, real[1], change); break;
    default: fail_msg("this test cannot change %s yet", row->name);
    }
}

static bool is_valid(const tuning *tuning)
{
    return throng_params_validate(throng_param_table_find("settings"), &tuning->settings, NULL) == THRONG_OK &&
           throng_params_validate(throng_param_table_find("archetype_def"), &tuning->archetype, NULL) == THRONG_OK;
}

// `offset` is that of the row's field in a tuning.
static bool matters(const throng_param *row, size_t offset)
{
    // Rows that stand together mostly matter in the same scene, so the search goes on from the last.
    static int scene;
    for (int tried = 0; tried < tunable_scene_count; tried++, scene = (scene + 1) % tunable_scene_count) {
        uint64_t usual = usual_outcome(scene);
        for (int change = 0; usual && change < CHANGES; change++) {
            tuning tuning = tuning_for(&tunable_scenes[scene]);
            change_field(row, (char *)&tuning + offset, change);
            uint64_t outcome = is_valid(&tuning) ? outcome_of(&tunable_scenes[scene], &tuning) : 0;
            if (outcome && outcome != usual) return true;
        }
    }
    return false;
}

static bool is_refused_by_this_build(const char *path)
{
    if (strcmp(path, "settings.handle_monitor") != 0) return false;
    rig *rig = rig_open();
    rig->settings.handle_monitor.enabled = true;
    bool refused = throng_world_set_settings(rig->world, &rig->settings) == THRONG_ERROR_UNSUPPORTED;
    rig_close(rig);
    return refused;
}

// Another test shows that this changes no result.
static bool is_for_speed_alone(const char *path)
{
    return strcmp(path, "settings.obstacle_blocking.query_interval") == 0;
}

typedef struct tally {
    int tried, ignored;
} tally;

static void try_rows(const throng_param_table *table, const char *prefix, size_t offset, tally *tally)
{
    const throng_param *row;
    for (int32_t index = 0; (row = throng_param_at(table, index)) != NULL; index++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s.%s", prefix, row->name);
        if (row->type == THRONG_PARAM_OPAQUE || row->type == THRONG_PARAM_NAME || is_for_speed_alone(path) ||
            is_refused_by_this_build(path))
            continue;
        if (row->type == THRONG_PARAM_GROUP) {
            try_rows(row->table, path, offset + row->offset, tally);
            continue;
        }
        tally->tried++;
        if (matters(row, offset + row->offset)) continue;
        tally->ignored++;
        print_error("%s changes no scene\n", path);
    }
}

static void assert_all_matter(const char *table, size_t offset)
{
    tally tally = {0};
    try_rows(throng_param_table_find(table), table, offset, &tally);
    assert_at_least(tally.tried, 40);
    assert_int_equal(tally.ignored, 0);
}

// Otherwise every tunable would seem to matter.
TEST(a_scene_comes_to_the_same_when_nothing_is_changed)
{
    for (int scene = 0; scene < tunable_scene_count; scene++) {
        tuning tuning = tuning_for(&tunable_scenes[scene]);
        strcpy(tuning.archetype.name, "renamed");
        assert_true(outcome_of(&tunable_scenes[scene], &tuning) == usual_outcome(scene));
    }
}

TEST(every_setting_changes_some_scene) { assert_all_matter("settings", offsetof(tuning, settings)); }

TEST(every_tunable_of_an_archetype_changes_some_scene)
{
    assert_all_matter("archetype_def", offsetof(tuning, archetype));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_comes_to_the_same_when_nothing_is_changed),
        cmocka_unit_test(every_setting_changes_some_scene),
        cmocka_unit_test(every_tunable_of_an_archetype_changes_some_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
