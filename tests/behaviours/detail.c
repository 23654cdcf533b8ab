// Level of detail.
#include "behaviours/common.h"

enum { TIERS = 3 };
// A distance well inside each tier.
static const double within_tier[TIERS] = {20, 50, 90};

static rig *open_tiered(void)
{
    rig *rig = rig_open();
    rig->settings.lod = (throng_lod_settings){true,
                                              .reduced_distance = 30,
                                              .cheap_distance = 60,
                                              .hysteresis = 4,
                                              .reduced_interval = 4.0f / 60,
                                              .cheap_interval = 16.0f / 60};
    rig_apply_settings(rig);
    return rig;
}

// Agent `tier` runs along +X at prey at the origin, from within that tier.
static throng_target_id spawn_one_in_each_tier(rig *rig, const throng_archetype_def *def)
{
    for (int tier = 0; tier < TIERS; tier++) spawn_one(rig, def, (point){-within_tier[tier], 0});
    return rig_prey(rig, ORIGIN);
}

TEST(distance_to_the_target_decides_the_tier)
{
    rig *rig = open_tiered();
    throng_archetype_def def = throng_default_archetype_def();
    spawn_one_in_each_tier(rig, &def);
    rig_run(rig, 1);
    for (int tier = 0; tier < TIERS; tier++) {
        assert_int_equal(rig_int(rig, tier, THRONG_AGENT_LOD_TIER), tier);
        assert_int_equal(stats_of(rig).agents_in_tier[tier], 1);
    }
    rig->settings.lod.enabled = false;
    rig_apply_settings(rig);
    rig_run(rig, 0.5);
    assert_int_equal(stats_of(rig).agents_in_tier[THRONG_LOD_FULL], TIERS);
    rig_close(rig);
}

TEST(a_tier_drops_only_past_the_hysteresis)
{
    static const struct {
        double distance;
        throng_lod_tier tier;
    } stops[] = {{29, THRONG_LOD_FULL},    {33, THRONG_LOD_FULL},    {35, THRONG_LOD_REDUCED},
                 {31, THRONG_LOD_REDUCED}, {63, THRONG_LOD_REDUCED}, {65, THRONG_LOD_CHEAP},
                 {61, THRONG_LOD_CHEAP},   {59, THRONG_LOD_REDUCED}, {29, THRONG_LOD_FULL}};
    rig *rig = open_tiered();
    throng_spawn_def frozen = rig_people(rig, rig_prey(rig, (point){1, 0}));
    frozen.speed_multiplier = 0;
    int agent = rig_spawn(rig, frozen, ORIGIN);
    for (int i = 0; i < COUNT_OF(stops); i++) {
        rig_move_target(rig, frozen.target, (point){stops[i].distance, 0});
        rig_run(rig, 1);
        assert_int_equal(rig_int(rig, agent, THRONG_AGENT_LOD_TIER), stops[i].tier);
    }
    rig_close(rig);
}

TEST(a_point_of_interest_keeps_those_near_it_at_full)
{
    rig *rig = open_tiered();
    rig_prey(rig, ORIGIN);
    int watched = spawn_person(rig, (point){-200, 0}), unwatched = spawn_person(rig, (point){200, 0});
    throng_vec3 cameras[] = {{0, 0, 500}, {-195, 0, 5}};
    for (int count = 2; count > 0; count--) {
        rig_must(rig, throng_world_set_points_of_interest(rig->world, cameras, sizeof *cameras, count));
        rig_run(rig, 1);
        assert_int_equal(rig_int(rig, watched, THRONG_AGENT_LOD_TIER), count == 2 ? THRONG_LOD_FULL : THRONG_LOD_CHEAP);
        assert_int_equal(rig_int(rig, unwatched, THRONG_AGENT_LOD_TIER), THRONG_LOD_CHEAP);
    }
    rig_close(rig);
}

TEST(every_tier_moves_at_full_speed_in_every_step)
{
    rig *rig = open_tiered();
    throng_archetype_def def = throng_default_archetype_def();
    spawn_one_in_each_tier(rig, &def);
    rig_run(rig, 1.5);
    for (int step = 0; step < 40; step++) {
        rig_mark(rig);
        rig_step(rig);
        for (int tier = 0; tier < TIERS; tier++)
            assert_about(rig->agents[tier].strayed / rig->settings.timestep, RUN_SPEED, 0.02);
    }
    rig_close(rig);
}

TEST(lower_tiers_steer_less_often)
{
    static const int steps_between[TIERS] = {1, 4, 16};
    rig *rig = open_tiered();
    throng_archetype_def def = throng_default_archetype_def();
    throng_target_id prey = spawn_one_in_each_tier(rig, &def);
    rig_run_moving(rig, 1, prey, (point){0, 3});
    int changes[TIERS] = {0};
    for (int step = 0; step < 64; step++) {
        double before[TIERS];
        for (int tier = 0; tier < TIERS; tier++) before[tier] = rig->agents[tier].velocity.z;
        rig_run_moving(rig, rig->settings.timestep, prey, (point){0, 3});
        for (int tier = 0; tier < TIERS; tier++) changes[tier] += rig->agents[tier].velocity.z != before[tier];
    }
    for (int tier = 0; tier < TIERS; tier++) assert_int_equal(changes[tier], 64 / steps_between[tier]);
    rig_close(rig);
}

TEST(lower_tiers_skip_the_secondary_behaviours)
{
    for (int tier = 0; tier < TIERS; tier++) {
        rig *rig = open_tiered();
        throng_target_id prey = rig_prey(rig, ORIGIN);
        throng_archetype_def pulled = inert_archetype(), leading = inert_archetype();
        pulled.behaviour.group_pull.enabled = true;
        leading.behaviour.catch_up.enabled = true;
        group pair = rig_spawn_block(rig, rig_kind(rig, &pulled, prey), (point){within_tier[tier], 0}, 2, 2, 4);
        int leader = spawn_one(rig, &leading, (point){-within_tier[tier], 0});
        rig_run_moving(rig, 0.7, prey, (point){0, 1});
        assert_int_equal(speed_of(rig, pair.first) > 0.1, tier == THRONG_LOD_FULL);
        assert_int_equal(speed_of(rig, leader) > 0.1, tier != THRONG_LOD_CHEAP);
        rig_close(rig);
    }
}

TEST(walls_hold_in_every_tier)
{
    for (int tier = 0; tier < TIERS; tier++) {
        rig *rig = open_tiered();
        // Without routes, agents run straight at the wall.
        rig->settings.navigation.enabled = false;
        rig_apply_settings(rig);
        rig_build(rig, room_with_wall((box){0, -20, 1, 20}));
        rig_prey(rig, (point){within_tier[tier] - 4, 0});
        throng_archetype_def def = throng_default_archetype_def();
        def.movement.max_speed = (throng_range){3, 20};
        group crowd = rig_spawn_block(rig, rig_kind(rig, &def, NO_TARGET), (point){-6, 0}, 8, 8, 2);
        while (rig->time < 3) rig_step(rig);
        FOR_EACH(i, crowd) {
            assert_int_equal(rig_int(rig, i, THRONG_AGENT_LOD_TIER), tier);
            assert_between(rig->agents[i].at.x, -2.5, -0.36);
        }
        rig_close(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_to_the_target_decides_the_tier),
        cmocka_unit_test(a_tier_drops_only_past_the_hysteresis),
        cmocka_unit_test(a_point_of_interest_keeps_those_near_it_at_full),
        cmocka_unit_test(every_tier_moves_at_full_speed_in_every_step),
        cmocka_unit_test(lower_tiers_steer_less_often),
        cmocka_unit_test(lower_tiers_skip_the_secondary_behaviours),
        cmocka_unit_test(walls_hold_in_every_tier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
