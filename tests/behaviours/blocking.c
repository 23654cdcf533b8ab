// Bodies against bodies and against targets, and the crowd readout.
#include "behaviours/common.h"

// Metres. Shallow, so that the cap on the speed of contacts does not come into it.
#define OVERLAP 0.04

// Agents 0 and 1 overlap along X.
static rig *open_overlapping(const throng_archetype_def *first, const throng_archetype_def *second)
{
    rig *rig = rig_open();
    spawn_one(rig, first, ORIGIN);
    spawn_one(rig, second, (point){first->radius + second->radius - OVERLAP, 0});
    return rig;
}

// The share of their overlap that two bodies have given up after a second. Closes the rig.
static double parting(rig *rig)
{
    double before = between(rig, 0, 1);
    rig_run(rig, 1);
    double share = (between(rig, 0, 1) - before) / OVERLAP;
    rig_close(rig);
    return share;
}

TEST(body_blocking_parts_bodies_when_it_is_on)
{
    throng_archetype_def def = inert_archetype();
    assert_at_least(parting(open_overlapping(&def, &def)), 0.95);
    rig *rig = open_overlapping(&def, &def);
    rig->settings.body_blocking.enabled = false;
    rig_apply_settings(rig);
    assert_about(parting(rig), 0, 0);
}

static double share_of_the_first(const throng_archetype_def *first, const throng_archetype_def *second)
{
    rig *rig = open_overlapping(first, second);
    rig_step(rig);
    double share = rig->agents[0].strayed / (rig->agents[0].strayed + rig->agents[1].strayed);
    rig_close(rig);
    return share;
}

TEST(an_overlap_is_shared_by_mass_whatever_the_sizes)
{
    throng_archetype_def light = inert_archetype(), other = light;
    assert_about(share_of_the_first(&light, &other), 0.5, 0.01);
    other.mass = 3;
    assert_about(share_of_the_first(&light, &other), 0.75, 0.01);
    other.radius = 5;
    assert_about(share_of_the_first(&light, &other), 0.75, 0.01);
    other.immovable = true;
    assert_about(share_of_the_first(&light, &other), 1, 0);
}

static double overlap_after_a_step(float strength, int32_t iterations)
{
    throng_archetype_def def = inert_archetype();
    rig *rig = rig_open();
    rig->settings.body_blocking = (throng_body_blocking_settings){true, strength, .iterations = iterations};
    rig_apply_settings(rig);
    // They barely touch, because deeper contacts are firmer.
    group pair = rig_spawn_block(rig, rig_kind(rig, &def, NO_TARGET), ORIGIN, 2, 2, 0.797);
    double before = overlap_percentile(rig, pair, 1);
    rig_step(rig);
    double left = overlap_percentile(rig, pair, 1) / before;
    rig_close(rig);
    return left;
}

TEST(each_body_gives_up_the_strength_in_each_iteration)
{
    for (int iterations = 1; iterations <= 4; iterations++) {
        assert_about(overlap_after_a_step(0.1f, iterations), pow(0.8, iterations), 0.02);
        assert_about(overlap_after_a_step(0.2f, iterations), pow(0.6, iterations), 0.02);
    }
}

TEST(bodies_collide_only_when_both_masks_agree)
{
    throng_archetype_def first = inert_archetype(), second = first;
    first.layer = 3;
    second.layer = 31;
    for (int agreeing = 0; agreeing < 4; agreeing++) {
        first.collision_mask = agreeing & 1 ? 1u << 31 : ~(1u << 31);
        second.collision_mask = agreeing & 2 ? 1u << 3 : ~(1u << 3);
        double parted = parting(open_overlapping(&first, &second));
        assert_true(agreeing == 3 ? parted >= 0.95 : parted == 0);
    }
}

TEST(a_ghost_runs_through_a_wall_of_bodies_at_full_speed)
{
    rig *rig = rig_open();
    rig_prey(rig, (point){20, 0});
    throng_archetype_def ghost = throng_default_archetype_def();
    ghost.collision_mask = 0;
    spawn_one(rig, &ghost, ORIGIN);
    spawn_cage(rig, (point){3, 0});
    rig_run(rig, 2);
    assert_at_least(rig->agents[0].at.x, 1.8 * RUN_SPEED);
    assert_about(rig->agents[0].at.z, 0, 1e-3);
    rig_close(rig);
}

// How far a heavy body that flies past at a height moves one that stands in its way.
static double shove_from_height(float height, float standing_body_height)
{
    throng_archetype_def standing = inert_archetype(), runner = standing;
    standing.height = standing_body_height;
    runner.mass = 100;
    runner.movement.max_speed = exactly(10);
    rig *rig = rig_open();
    spawn_one(rig, &standing, ORIGIN);
    runner.flying = true;
    rig->height = height;
    steer(rig, spawn_one(rig, &runner, (point){12, 0.3}), -1, 0);
    rig_run(rig, 3);
    assert_at_most(rig->agents[1].at.x, -2);
    double shove = rig->agents[0].strayed;
    rig_close(rig);
    return shove;
}

TEST(bodies_whose_heights_do_not_overlap_ignore_each_other)
{
    assert_at_least(shove_from_height(1.7f, 1.8f), 0.3);
    assert_about(shove_from_height(1.9f, 1.8f), 0, 0);
    assert_at_least(shove_from_height(1.9f, 2.5f), 0.3);
    assert_about(shove_from_height(-1.9f, 2.5f), 0, 0);
}

static double push_from_target(throng_target_def target, bool blocking)
{
    rig *rig = rig_open();
    rig->settings.target_blocking.enabled = blocking;
    rig_apply_settings(rig);
    rig_target(rig, target, ORIGIN);
    throng_archetype_def def = inert_archetype();
    spawn_one(rig, &def, (point){0.3, 0});
    rig_run(rig, 1);
    double push = rig->agents[0].strayed;
    rig_close(rig);
    return push;
}

TEST(prey_is_solid_and_throws_nobody)
{
    throng_target_def prey = throng_default_target_def();
    assert_about(push_from_target(prey, true), TOUCHING_PREY - 0.3, 0.01);
    assert_about(push_from_target(prey, false), 0, 0);
    prey.radius = 4;
    assert_about(push_from_target(prey, true), 4.1, 0.01);
}

TEST(a_destination_and_disabled_prey_are_not_solid)
{
    throng_target_def destination = throng_default_target_def(), disabled = destination;
    destination.destination = true;
    disabled.enabled = false;
    assert_about(push_from_target(destination, true), 0, 0);
    assert_about(push_from_target(disabled, true), 0, 0);
}

TEST(prey_on_another_storey_touches_nobody)
{
    static const struct {
        float height;
        bool touches;
    } storeys[] = {{1.7f, true}, {1.9f, false}, {-1.7f, true}, {-1.9f, false}};
    for (int i = 0; i < COUNT_OF(storeys); i++) {
        throng_target_def prey = throng_default_target_def();
        prey.position.y = storeys[i].height;
        assert_int_equal(push_from_target(prey, true) > 0, storeys[i].touches);
    }
}

TEST(running_prey_ploughs_through_bodies)
{
    rig *rig = rig_open();
    throng_archetype_def def = inert_archetype();
    group crowd = rig_spawn_square(rig, rig_kind(rig, &def, NO_TARGET), (point){5, 0.2}, 25);
    throng_target_id prey = rig_prey(rig, ORIGIN);
    for (int step = 1; step <= 150; step++) {
        point at = {step / 15.0, 0};
        rig_move_target(rig, prey, at);
        rig_step(rig);
        assert_at_least(nearest_distance(rig, crowd, at), TOUCHING_PREY - 0.01);
    }
    rig_close(rig);
}

// Agents of mass 2 press on prey at the origin from each of the given yaws. `spread` receives a measure of where they
// end.
static throng_readout read_out(const double *yaws_deg, int count, double prey_yaw_deg, bool enabled, double *spread)
{
    rig *rig = rig_open();
    rig->settings.readout.enabled = enabled;
    rig_apply_settings(rig);
    throng_target_def target = throng_default_target_def();
    target.yaw = (float)(prey_yaw_deg * DEGREE);
    throng_target_id prey = rig_target(rig, target, ORIGIN);
    throng_archetype_def def = throng_default_archetype_def();
    def.mass = 2;
    for (int i = 0; i < count; i++) spawn_one(rig, &def, polar(3, (90 - yaws_deg[i]) * DEGREE));
    rig_run(rig, 5);
    throng_readout readout = {.size = sizeof readout};
    assert_int_equal(throng_target_get_readout(rig->world, prey, &readout, NULL),
                     enabled ? THRONG_OK : THRONG_ERROR_STATE);
    if (spread) *spread = furthest_distance(rig, rig_everyone(rig), (point){3, 7});
    rig_close(rig);
    return readout;
}

TEST(the_readout_tells_who_presses_and_from_where)
{
    const double from_east[] = {90};
    for (int quarter = 0; quarter < 4; quarter++) {
        throng_readout readout = read_out(from_east, 1, 90 * quarter, true, NULL);
        assert_int_equal(readout.touching, 1);
        assert_about(readout.pressure, 2, 0.05);
        assert_about(readout.push.x, -2, 0.05);
        assert_about(readout.push.z, 0, 0.05);
        int facing_it = (10 - 2 * quarter) % THRONG_READOUT_SECTORS;
        assert_about(readout.blocked[facing_it], 1, 0.1);
        for (int away = 2; away <= 6; away++)
            assert_about(readout.blocked[(facing_it + away) % THRONG_READOUT_SECTORS], 0, 0.01);
    }
}

TEST(opposed_pushes_cancel_and_the_readout_moves_nobody)
{
    const double all_round[] = {0, 90, 180, 270};
    double measured, unmeasured;
    throng_readout readout = read_out(all_round, 4, 0, true, &measured);
    assert_int_equal(readout.touching, 4);
    assert_about(readout.pressure, 8, 0.2);
    assert_about(hypotf(readout.push.x, readout.push.z), 0, 0.1);
    for (int sector = 0; sector < THRONG_READOUT_SECTORS; sector++) assert_at_least(readout.blocked[sector], 0.3);
    read_out(all_round, 4, 0, false, &unmeasured);
    assert_about(measured, unmeasured, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(body_blocking_parts_bodies_when_it_is_on),
        cmocka_unit_test(an_overlap_is_shared_by_mass_whatever_the_sizes),
        cmocka_unit_test(each_body_gives_up_the_strength_in_each_iteration),
        cmocka_unit_test(bodies_collide_only_when_both_masks_agree),
        cmocka_unit_test(a_ghost_runs_through_a_wall_of_bodies_at_full_speed),
        cmocka_unit_test(bodies_whose_heights_do_not_overlap_ignore_each_other),
        cmocka_unit_test(prey_is_solid_and_throws_nobody),
        cmocka_unit_test(a_destination_and_disabled_prey_are_not_solid),
        cmocka_unit_test(prey_on_another_storey_touches_nobody),
        cmocka_unit_test(running_prey_ploughs_through_bodies),
        cmocka_unit_test(the_readout_tells_who_presses_and_from_where),
        cmocka_unit_test(opposed_pushes_cancel_and_the_readout_moves_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
