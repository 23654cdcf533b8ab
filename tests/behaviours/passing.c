// Getting past other agents: who makes way, who blocks, and how a chaser and a mixed crowd move.
#include "behaviours/common.h"

static throng_archetype_def standing_archetype(void)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.idle.enabled = false;
    def.target_mask = 0;
    return def;
}

// Two rooms, joined by a passage along X from -8 to 8.
static rig *open_passage(double width)
{
    rig *rig = rig_open();
    plan plan = plan_room((box){-24, -8, 24, 8});
    plan_fill(&plan, (box){-8, -99, 8, 99}, THRONG_TILE_SOLID);
    plan_fill(&plan, (box){-8, 0, 8, width}, THRONG_TILE_OPEN);
    rig_build(rig, plan);
    return rig;
}

// Sends one walker at four ranks that fill a passage 2 m wide, and returns how far along it is after 30 s.
static double walk_at_ranks(rig *rig, throng_spawn_def ranks, group *standing)
{
    *standing = rig_spawn_block(rig, ranks, (point){0, 1}, 8, 2, 0.9);
    int walker = rig_spawn(rig, rig_people(rig, rig_destination(rig, (point){20, 1})), (point){-12, 1});
    rig_run(rig, 30);
    return rig->agents[walker].at.x;
}

TEST(idle_friends_make_way_and_go_back_to_their_places)
{
    rig *rig = open_passage(2);
    throng_archetype_def def = standing_archetype();
    group friends;
    assert_about(walk_at_ranks(rig, rig_kind(rig, &def, NO_TARGET), &friends), 20, 0.5);
    assert_at_least(furthest_strayed(rig, friends), 0.2);
    FOR_EACH(i, friends) assert_at_most(distance(rig->agents[i].at, rig->agents[i].mark), 0.3);
    assert_at_most(drift(rig, friends), STILL_DISTANCE);
    rig_close(rig);
}

TEST(hostile_and_holding_agents_block_a_passage)
{
    for (int hostile = 0; hostile < 2; hostile++) {
        rig *rig = open_passage(2);
        throng_archetype_def def = standing_archetype();
        def.layer = hostile;
        def.attack.hostile_mask = hostile ? 1 : 0;
        def.attack.aggro_radius = 0.1f;
        throng_spawn_def ranks = rig_kind(rig, &def, NO_TARGET);
        ranks.hold_position = !hostile;
        group guards;
        assert_at_most(walk_at_ranks(rig, ranks, &guards), 0);
        rig_close(rig);
    }
}

TEST(one_crowd_backs_out_of_a_passage_that_is_one_body_wide)
{
    rig *rig = open_passage(1);
    throng_spawn_def def = rig_people(rig, rig_destination(rig, (point){20, 0.5}));
    group eastward = rig_spawn_square(rig, def, (point){-12, 0.5}, 6);
    def.target = rig_destination(rig, (point){-20, 0.5});
    group westward = rig_spawn_square(rig, def, (point){12, 0.5}, 6);
    rig_run(rig, 50);
    assert_int_equal(count_within(rig, eastward, (point){20, 0.5}, 3), 6);
    assert_int_equal(count_within(rig, westward, (point){-20, 0.5}, 3), 6);
    rig_close(rig);
}

TEST(an_agent_settles_behind_a_crowd_that_has_taken_its_destination)
{
    rig *rig = rig_open();
    group first = rig_spawn_square(rig, rig_people(rig, rig_destination(rig, ORIGIN)), (point){-15, 0}, 100);
    rig_run(rig, 25);
    rig_mark(rig);
    int late = rig_spawn(rig, rig_people(rig, rig_destination(rig, (point){0.5, 0})), (point){15, 0});
    rig_run(rig, 15);
    assert_int_equal(rig->agents[late].arrivals, 1);
    assert_about(point_length(rig->agents[late].at), packed_radius(100), 2);
    assert_at_most(furthest_strayed(rig, first), 0.3);
    rig_close(rig);
}

TEST(a_chaser_stays_at_the_heels_of_prey_that_is_nearly_as_fast)
{
    rig *rig = rig_open();
    throng_target_id prey = rig_prey(rig, (point){2, 0});
    spawn_person(rig, ORIGIN);
    rig_run_moving(rig, 10, prey, (point){3.2, 0});
    assert_about(rig->agents[0].at.x, 2 + 32 - TOUCHING_PREY, 0.15);
    rig_close(rig);
}

TEST(an_agent_needs_no_sight_of_the_target_that_it_is_sent_to)
{
    rig *rig = rig_open();
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.idle.enabled = false;
    def.behaviour.awareness.sight_distance = 5;
    throng_spawn_def spawn = rig_kind(rig, &def, NO_TARGET);
    int unsent = rig_spawn(rig, spawn, (point){-20, 0});
    spawn.target = rig_prey(rig, ORIGIN);
    int sent = rig_spawn(rig, spawn, (point){20, 0});
    rig_run(rig, 8);
    assert_about(rig->agents[sent].at.x, TOUCHING_PREY, 0.1);
    assert_about(rig->agents[unsent].strayed, 0, 1e-3);
    rig_close(rig);
}

// Runs 150 agents of three sizes and speeds round a wall. With `apart`, each kind has a setting of its own in a
// behaviour that is off, which changes nothing but keeps the kinds in separate SIMD batches.
static rig *run_three_kinds(bool apart)
{
    rig *rig = rig_open();
    rig_build(rig, room_with_wall((box){0, -6, 1, 6}));
    throng_target_id prey = rig_prey(rig, (point){10, 0});
    throng_spawn_def kinds[3];
    for (int i = 0; i < 3; i++) {
        throng_archetype_def def = throng_default_archetype_def();
        def.radius = 0.3f + 0.1f * (float)i;
        def.mass = 1 + (float)i;
        def.movement.max_speed = (throng_range){3, 3 + (float)i};
        def.movement.max_turn_speed_deg = exactly(200 + 100 * (float)i);
        if (apart) def.behaviour.orbit.radius += (float)i;
        kinds[i] = rig_kind(rig, &def, prey);
    }
    for (int i = 0; i < 150; i++) {
        int rank = i / 11;
        rig_spawn(rig, kinds[i % 3], (point){-18 + 1.1 * rank, -5.5 + 1.1 * (i % 11)});
    }
    rig_run(rig, 15);
    return rig;
}

TEST(archetypes_that_share_a_batch_move_as_they_do_in_separate_ones)
{
    rig *together = run_three_kinds(false), *apart = run_three_kinds(true);
    assert_at_least(count_within(together, rig_everyone(together), (point){10, 0}, 5), 50);
    FOR_EACH(i, rig_everyone(together)) {
        assert_about(distance(together->agents[i].at, apart->agents[i].at), 0, 0);
        assert_about(rig_float(together, i, THRONG_AGENT_YAW), rig_float(apart, i, THRONG_AGENT_YAW), 0);
    }
    rig_close(together);
    rig_close(apart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(idle_friends_make_way_and_go_back_to_their_places),
        cmocka_unit_test(hostile_and_holding_agents_block_a_passage),
        cmocka_unit_test(one_crowd_backs_out_of_a_passage_that_is_one_body_wide),
        cmocka_unit_test(an_agent_settles_behind_a_crowd_that_has_taken_its_destination),
        cmocka_unit_test(a_chaser_stays_at_the_heels_of_prey_that_is_nearly_as_fast),
        cmocka_unit_test(an_agent_needs_no_sight_of_the_target_that_it_is_sent_to),
        cmocka_unit_test(archetypes_that_share_a_batch_move_as_they_do_in_separate_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
