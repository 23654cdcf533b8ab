// Sleeping in a jam, each rule that wakes a sleeper, and surrender.
#include "behaviours/common.h"

enum { SLEEPER = 0 };
#define CAGE ((group){1, 6})
#define THRESHOLD 0.3f

typedef struct jail {
    rig *rig;
    throng_target_id prey;
} jail;

// A rig whose optional wake rules are all off.
static rig *open_quiet(void)
{
    rig *rig = rig_open();
    throng_dormancy_settings *dormancy = &rig->settings.dormancy;
    dormancy->distance_threshold = THRESHOLD;
    dormancy->required_blockers = 0;
    dormancy->wake_on_target_move = false;
    dormancy->wake_motion_radius = 0;
    dormancy->probe_interval = 0;
    rig_apply_settings(rig);
    return rig;
}

// Cages an agent at the origin, which wants prey of layer 0 along +X.
static jail lock_up(rig *rig)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.target_mask = 1;
    spawn_one(rig, &def, ORIGIN);
    spawn_cage(rig, ORIGIN);
    return (jail){rig, rig_prey(rig, (point){10, 0})};
}

static bool wakes_within(rig *rig, double seconds)
{
    for (double end = rig->time + seconds; rig->time < end; rig_step(rig))
        if (!rig_int(rig, SLEEPER, THRONG_AGENT_DORMANT)) return true;
    return false;
}

// Nothing wakes this sleeper unless the test does.
static jail put_to_sleep(rig *rig)
{
    jail jail = lock_up(rig);
    rig_run(rig, 6);
    assert_false(wakes_within(rig, 1));
    return jail;
}

static void remove_post(rig *rig, int post) { relocate(rig, CAGE.first + post, (point){-15, 2.0 * post}); }

static void remove_cage(rig *rig)
{
    for (int post = 0; post < CAGE.count; post++) remove_post(rig, post);
}

static double time_to_sleep(bool enabled, float window)
{
    rig *rig = open_quiet();
    rig->settings.dormancy.enabled = enabled;
    rig->settings.dormancy.window = window;
    rig_apply_settings(rig);
    lock_up(rig);
    while (!rig_int(rig, SLEEPER, THRONG_AGENT_DORMANT) && rig->time < 10) rig_step(rig);
    double time = rig->time;
    assert_int_equal(stats_of(rig).dormant, enabled);
    rig_close(rig);
    return time;
}

TEST(a_blocked_agent_sleeps_after_the_window)
{
    assert_between(time_to_sleep(true, 1), 1, 1.5);
    assert_between(time_to_sleep(true, 4), 4, 4.5);
    assert_at_least(time_to_sleep(false, 1), 10);
}

TEST(neither_a_runner_nor_one_who_wants_nothing_sleeps)
{
    rig *rig = open_quiet();
    rig_prey(rig, (point){40, 0});
    spawn_person(rig, ORIGIN);
    throng_archetype_def inert = inert_archetype();
    spawn_one(rig, &inert, (point){0, 5});
    while (rig->time < 6) {
        rig_run(rig, GLANCE);
        assert_int_equal(stats_of(rig).dormant, 0);
    }
    rig_close(rig);
}

TEST(a_sleeper_does_not_steer_until_dormancy_is_turned_off)
{
    rig *rig = put_to_sleep(open_quiet()).rig;
    remove_cage(rig);
    rig_mark(rig);
    assert_false(wakes_within(rig, 2));
    assert_at_most(rig->agents[SLEEPER].strayed, 0.01);
    rig->settings.dormancy.enabled = false;
    rig_apply_settings(rig);
    rig_run(rig, 1);
    assert_at_least(rig->agents[SLEEPER].at.x, 2);
    rig_close(rig);
}

TEST(a_sleeper_keeps_its_spacing)
{
    rig *rig = put_to_sleep(open_quiet()).rig;
    remove_cage(rig);
    relocate(rig, CAGE.first, point_add(rig->agents[SLEEPER].at, (point){0, 0.65}));
    assert_false(wakes_within(rig, 2));
    assert_at_least(between(rig, SLEEPER, CAGE.first), 0.78);
    rig_close(rig);
}

TEST(displacement_past_the_threshold_wakes)
{
    rig *rig = put_to_sleep(open_quiet()).rig;
    remove_cage(rig);
    throng_target_def ram = throng_default_target_def();
    ram.layer = 1;
    point at = rig->agents[SLEEPER].at;
    throng_target_id target = rig_target(rig, ram, point_add(at, (point){0, THRESHOLD / 2 - TOUCHING_PREY}));
    assert_false(wakes_within(rig, 1));
    assert_about(rig->agents[SLEEPER].at.z - at.z, THRESHOLD / 2, 0.02);
    ram.position = frame_to_world(&rig->frame, point_add(at, (point){0, THRESHOLD * 1.5 - TOUCHING_PREY}));
    rig_must(rig, throng_target_set(rig->world, target, &ram));
    assert_true(wakes_within(rig, 0.5));
    rig_close(rig);
}

static bool wakes_when_post_goes(int post, int32_t required_blockers, float half_angle_deg)
{
    rig *rig = open_quiet();
    rig->settings.dormancy.required_blockers = required_blockers;
    rig->settings.dormancy.wake_half_angle_deg = half_angle_deg;
    rig_apply_settings(rig);
    put_to_sleep(rig);
    remove_post(rig, post);
    bool woke = wakes_within(rig, 1);
    rig_close(rig);
    return woke;
}

TEST(too_few_blockers_in_the_cone_wake)
{
    enum { AHEAD = 0, HALF_ASIDE = 1, BEHIND = 3 };
    assert_true(wakes_when_post_goes(AHEAD, 1, 40));
    assert_false(wakes_when_post_goes(AHEAD, 0, 40));
    assert_false(wakes_when_post_goes(BEHIND, 1, 40));
    assert_false(wakes_when_post_goes(AHEAD, 2, 80));
    assert_true(wakes_when_post_goes(HALF_ASIDE, 3, 80));
}

TEST(a_move_of_the_target_wakes_if_asked)
{
    for (int rule = 0; rule < 2; rule++) {
        rig *rig = open_quiet();
        rig->settings.dormancy.wake_on_target_move = rule;
        rig_apply_settings(rig);
        rig_move_target(rig, put_to_sleep(rig).prey, (point){12, 0});
        assert_int_equal(wakes_within(rig, 0.5), rule);
        rig_close(rig);
    }
}

// The passer-by keeps a gap of 0.4 m.
static bool wakes_when_passed(float radius, double speed)
{
    rig *rig = open_quiet();
    rig->settings.dormancy.wake_motion_radius = radius;
    rig->settings.dormancy.wake_motion_speed = 1;
    rig_apply_settings(rig);
    put_to_sleep(rig);
    remove_cage(rig);
    throng_archetype_def inert = inert_archetype();
    int passer = spawn_one(rig, &inert, point_add(rig->agents[SLEEPER].at, (point){-3, 1.2}));
    steer(rig, passer, (float)(speed / RUN_SPEED), 0);
    bool woke = wakes_within(rig, 6 / speed);
    assert_true(woke || rig->agents[passer].at.x > 2);
    rig_close(rig);
    return woke;
}

TEST(a_near_and_fast_neighbour_wakes)
{
    assert_true(wakes_when_passed(0.6f, 2));
    assert_false(wakes_when_passed(0, 2));
    assert_false(wakes_when_passed(0.2f, 2));
    assert_false(wakes_when_passed(0.6f, 0.7));
}

TEST(probes_wake_at_the_mean_interval)
{
    rig *rig = put_to_sleep(open_quiet()).rig;
    rig->settings.dormancy.probe_interval = 2;
    rig_apply_settings(rig);
    double asleep = 0, wakings = 0;
    for (bool slept = true; wakings < 40 && rig->time < 400;) {
        rig_step(rig);
        bool sleeps = rig_int(rig, SLEEPER, THRONG_AGENT_DORMANT);
        asleep += slept ? rig->settings.timestep : 0;
        wakings += slept && !sleeps;
        slept = sleeps;
    }
    // Three standard errors of an exponential mean.
    assert_about(asleep / wakings, 2, 0.95);
    rig_close(rig);
}

TEST(relocation_wakes_even_on_the_spot)
{
    rig *rig = put_to_sleep(open_quiet()).rig;
    relocate(rig, SLEEPER, rig->agents[SLEEPER].at);
    assert_true(wakes_within(rig, 0.05));
    rig_close(rig);
}

TEST(a_new_target_wakes)
{
    jail jail = put_to_sleep(open_quiet());
    rig *rig = jail.rig;
    throng_target_id further = rig_prey(rig, (point){15, 0});
    assert_false(wakes_within(rig, 2));
    rig_write(rig, SLEEPER, THRONG_AGENT_TARGET_OVERRIDE, &further);
    assert_true(wakes_within(rig, 0.05));

    rig_run(rig, 6);
    assert_false(wakes_within(rig, 1));
    throng_target_id nearer = rig_prey(rig, (point){3, 0});
    rig_must(rig, throng_target_destroy(rig->world, further));
    assert_true(wakes_within(rig, 0.05));
    rig_step(rig);
    assert_true(goes_for(rig, SLEEPER, nearer));
    rig_close(rig);
}

TEST(a_change_of_route_wakes)
{
    rig *rig = open_quiet();
    rig_build(rig, room_with_wall((box){5, 10, 6, 20}));
    put_to_sleep(rig);
    rig_build(rig, room_with_wall((box){5, -10, 6, 20}));
    assert_true(wakes_within(rig, 0.5));
    rig_close(rig);
}

// One who wants to go along +X, in the middle of `crush` immovable bodies that it overlaps.
static rig *open_crush(int crush, bool enabled)
{
    rig *rig = rig_open();
    rig->settings.surrender.enabled = enabled;
    rig->settings.surrender.enter_count = 8;
    rig->settings.surrender.exit_count = 4;
    rig->settings.dormancy.enabled = false;
    // Nothing shifts it but its own steering.
    rig->settings.body_blocking.enabled = false;
    rig_apply_settings(rig);
    rig_prey(rig, (point){10, 0});
    throng_archetype_def def = inert_archetype();
    def.behaviour.approach.enabled = true;
    spawn_one(rig, &def, ORIGIN);
    def.immovable = true;
    throng_spawn_def post = rig_kind(rig, &def, NO_TARGET);
    // They stand behind it, so that its way is free.
    for (int i = 0; i < crush; i++) rig_spawn(rig, post, polar(0.3, (140 + 8 * i) * DEGREE));
    return rig;
}

static double advance_from_crush(int crush, bool enabled)
{
    rig *rig = open_crush(crush, enabled);
    rig_run(rig, 1);
    double advance = rig->agents[0].at.x;
    assert_int_equal(rig_int(rig, 0, THRONG_AGENT_SURRENDERED), advance < 1);
    rig_close(rig);
    return advance;
}

TEST(an_agent_among_too_many_stops_steering)
{
    assert_at_most(advance_from_crush(9, true), 0.05);
    assert_at_least(advance_from_crush(8, true), 2.5);
    assert_at_least(advance_from_crush(9, false), 2.5);
}

TEST(it_resumes_at_the_lower_count)
{
    rig *rig = open_crush(9, true);
    for (int left = 9; left > 4; left--) {
        rig_run(rig, 0.3);
        assert_true(rig_int(rig, 0, THRONG_AGENT_SURRENDERED));
        relocate(rig, left, (point){-10, 2.0 * left});
    }
    rig_run(rig, 1);
    assert_false(rig_int(rig, 0, THRONG_AGENT_SURRENDERED));
    assert_at_least(rig->agents[0].at.x, 2);
    rig_close(rig);
}

TEST(contacts_still_part_those_who_have_surrendered)
{
    rig *rig = rig_open();
    rig_prey(rig, (point){15, 0});
    group pile = rig_spawn_block(rig, rig_people(rig, NO_TARGET), ORIGIN, 25, 5, 0.1);
    rig_run(rig, 0.05);
    assert_int_equal(stats_of(rig).surrendered, pile.count);
    rig_run(rig, 3);
    assert_int_equal(stats_of(rig).surrendered, 0);
    assert_at_most(overlap_percentile(rig, pile, 1), 0.1);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blocked_agent_sleeps_after_the_window),
        cmocka_unit_test(neither_a_runner_nor_one_who_wants_nothing_sleeps),
        cmocka_unit_test(a_sleeper_does_not_steer_until_dormancy_is_turned_off),
        cmocka_unit_test(a_sleeper_keeps_its_spacing),
        cmocka_unit_test(displacement_past_the_threshold_wakes),
        cmocka_unit_test(too_few_blockers_in_the_cone_wake),
        cmocka_unit_test(a_move_of_the_target_wakes_if_asked),
        cmocka_unit_test(a_near_and_fast_neighbour_wakes),
        cmocka_unit_test(probes_wake_at_the_mean_interval),
        cmocka_unit_test(relocation_wakes_even_on_the_spot),
        cmocka_unit_test(a_new_target_wakes),
        cmocka_unit_test(a_change_of_route_wakes),
        cmocka_unit_test(an_agent_among_too_many_stops_steering),
        cmocka_unit_test(it_resumes_at_the_lower_count),
        cmocka_unit_test(contacts_still_part_those_who_have_surrendered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
