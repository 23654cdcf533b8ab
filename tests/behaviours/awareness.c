// Noticing prey, losing it, and following those who have not.
#include "behaviours/common.h"

static throng_archetype_def short_sighted(void)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.idle.enabled = false;
    def.behaviour.awareness.sight_distance = 15;
    def.behaviour.awareness.rise_time = 1;
    def.behaviour.awareness.decay_time = 2;
    return def;
}

static double awareness_after(rig *rig, double seconds)
{
    rig_run(rig, seconds);
    return rig_float(rig, 0, THRONG_AGENT_AWARENESS);
}

TEST(awareness_rises_in_sight_and_decays_out_of_it)
{
    rig *rig = rig_open();
    rig->settings.lod.enabled = rig->settings.dormancy.enabled = false;
    rig_apply_settings(rig);
    throng_archetype_def def = short_sighted();
    throng_target_id prey = rig_prey(rig, (point){16, 0});
    spawn_one(rig, &def, ORIGIN);
    assert_about(awareness_after(rig, 2), 0, 0);
    assert_about(rig->agents[0].strayed, 0, 1e-3);

    rig_move_target(rig, prey, (point){14, 0});
    assert_about(awareness_after(rig, 0.4), 0.4, 0.03);
    assert_between(speed_of(rig, 0), 0.1, 0.8 * RUN_SPEED);
    assert_about(awareness_after(rig, 1.1), 1, 0);
    assert_about(speed_of(rig, 0), RUN_SPEED, 0.02);

    rig_move_target(rig, prey, (point){40, 0});
    assert_about(awareness_after(rig, 1), 0.5, 0.03);
    assert_about(awareness_after(rig, 2), 0, 0);
    assert_about(speed_of(rig, 0), 0, 0.01);
    assert_int_equal(rig_int(rig, 0, THRONG_AGENT_STATE), THRONG_STATE_IDLE);
    rig_close(rig);
}

TEST(a_destination_needs_no_sight)
{
    rig *rig = rig_open();
    throng_archetype_def def = short_sighted();
    rig_destination(rig, (point){25, 0});
    spawn_one(rig, &def, ORIGIN);
    assert_about(awareness_after(rig, 2), 1, 0);
    assert_about(speed_of(rig, 0), RUN_SPEED, 0.02);
    rig_close(rig);
}

TEST(walls_block_sight_if_asked)
{
    for (int blocking = 0; blocking < 2; blocking++) {
        rig *rig = rig_open();
        rig_build(rig, room_with_wall((box){3, -5, 4, 5}));
        throng_archetype_def def = short_sighted();
        def.behaviour.awareness.walls_block_sight = blocking;
        throng_target_id prey = rig_prey(rig, (point){8, 0});
        spawn_one(rig, &def, ORIGIN);
        assert_about(awareness_after(rig, 1.5), !blocking, 0);
        assert_int_equal(rig->agents[0].strayed > 0.01, !blocking);
        rig_move_target(rig, prey, (point){-8, 0});
        assert_about(awareness_after(rig, 1.5), 1, 0);
        rig_close(rig);
    }
}

// Agent 0 cannot see the prey. Its neighbour, which starts `apart` metres to the side, sees it and runs along +X.
static rig *open_follower(bool follow_crowd, double apart)
{
    rig *rig = rig_open();
    rig_prey(rig, (point){28, 0});
    throng_archetype_def def = short_sighted();
    def.behaviour.awareness.follow_crowd = follow_crowd;
    def.behaviour.awareness.follow_radius = 6;
    spawn_one(rig, &def, ORIGIN);
    spawn_person(rig, (point){0, apart});
    rig_run(rig, 2);
    assert_about(rig_float(rig, 0, THRONG_AGENT_AWARENESS), 0, 0);
    return rig;
}

TEST(the_fallback_follows_neighbours_until_the_prey_is_in_sight)
{
    rig *rig = open_follower(true, 2);
    assert_int_equal(rig_int(rig, 0, THRONG_AGENT_STATE), THRONG_STATE_FOLLOWING_CROWD);
    assert_at_least(rig->agents[0].at.x, 4);
    assert_about(awareness_after(rig, 4.5), 1, 0);
    assert_int_equal(rig_int(rig, 0, THRONG_AGENT_STATE), THRONG_STATE_APPROACHING);
    rig_close(rig);
}

TEST(nobody_follows_with_the_fallback_off_or_no_neighbour_near)
{
    for (int follow_crowd = 0; follow_crowd < 2; follow_crowd++) {
        rig *rig = open_follower(follow_crowd, follow_crowd ? 9 : 2);
        assert_int_equal(rig_int(rig, 0, THRONG_AGENT_STATE), THRONG_STATE_IDLE);
        assert_about(rig->agents[0].strayed, 0, 1e-3);
        rig_close(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awareness_rises_in_sight_and_decays_out_of_it),
        cmocka_unit_test(a_destination_needs_no_sight),
        cmocka_unit_test(walls_block_sight_if_asked),
        cmocka_unit_test(the_fallback_follows_neighbours_until_the_prey_is_in_sight),
        cmocka_unit_test(nobody_follows_with_the_fallback_off_or_no_neighbour_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
