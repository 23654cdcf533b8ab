#include "gameplay/common.h"

#define TOUCHING (BODY + 0.5f)

static throng_player_move move_once(const throng_world *world, throng_player_def *def)
{
    throng_player_move allowed = {.size = sizeof allowed};
    assert_ok(throng_world_resolve_player_move(world, def, &allowed, NULL));
    def->position = vec3_add(def->position, allowed.move);
    return allowed;
}

// As a game would: the player moves at a velocity, its target follows, and the world steps.
static throng_player_move play_for(throng_world *world, throng_player_def *def, throng_vec3 velocity, int32_t steps)
{
    throng_target_id target;
    if (!throng_targets_list(world, &target, 1)) target = add_prey(world, def->position.x, def->position.z);
    throng_player_move allowed = {0};
    def->move = vec3_scale(velocity, STEP);
    for (int32_t step = 0; step < steps; step++) {
        allowed = move_once(world, def);
        assert_ok(throng_target_set_position(world, target, def->position));
        run_steps(world, 1);
    }
    return allowed;
}

TEST(a_move_in_the_open_is_whole_and_the_call_changes_nothing)
{
    throng_world *world = dummy_world(1);
    add_walker(world, -1, 0);
    throng_player_def def = throng_default_player_def();
    def.move = AT(3, 0.5f, -2);
    uint64_t hash = throng_world_hash(world);
    assert_vec3(move_once(world, &def).move, def.move, 1e-3);
    assert_int_equal(throng_world_hash(world), hash);
    def.move.z = NAN;
    throng_error error;
    throng_player_move allowed = {.size = sizeof allowed};
    assert_error(throng_world_resolve_player_move(world, &def, &allowed, &error), THRONG_ERROR_ARGUMENT, &error,
                 "move");
    throng_world_destroy(world);
}

TEST(a_long_move_stops_at_a_body_unless_that_is_out_of_the_mask_or_below)
{
    throng_world *world = dummy_world(1);
    add_walker(world, 5, 0);
    for (int variant = 0; variant < 3; variant++) {
        throng_player_def def = throng_default_player_def();
        def.move.x = 10;
        def.mask = variant == 1 ? 2 : 1;
        def.position.y = variant == 2 ? 2 : 0;
        assert_int_equal(move_once(world, &def).touching, variant == 0);
        assert_near(def.position.x, variant ? 10 : 5 - TOUCHING, 0.01);
    }
    throng_world_destroy(world);
}

// A player at the origin, against whom a pack of chasers has come to press from +X.
static throng_world *pack_ahead(int32_t count, float mass)
{
    throng_world *world = small_world(count);
    throng_archetype_def def = throng_default_archetype_def();
    def.mass = mass;
    throng_archetype_id kind = add_kind(world, &def);
    // The bodies stand in ranks of two and three by turns, each touching the rank before it.
    static const float files[] = {0.4f, -0.4f, 0, 0.8f, -0.8f};
    for (int32_t i = 0; i < count; i++) {
        int32_t rank = i / 5 * 2 + (i % 5 >= 2);
        add_agent(world, kind, count == 1 ? AT(TOUCHING, 0, 0) : AT(0.81f + 0.7f * (float)rank, 0, files[i % 5]));
    }
    return world;
}

// The share of its speed of 5 m/s that a player makes along X in a number of steps.
static float speed_through(throng_world *world, throng_player_def def, int32_t steps)
{
    play_for(world, &def, AT(5, 0, 0), steps);
    throng_world_destroy(world);
    return def.position.x / (5 * STEP * (float)steps);
}

// docs/gameplay.md has this table.
TEST(the_players_speed_falls_with_the_number_of_bodies_ahead_and_has_no_cliff)
{
    float first[13] = {1}, mean[13] = {1};
    for (int32_t count = 1; count < COUNT_OF(first); count++) {
        first[count] = speed_through(pack_ahead(count, 1), throng_default_player_def(), 1);
        mean[count] = speed_through(pack_ahead(count, 1), throng_default_player_def(), 30);
        print_message("%2d bodies: %.2f at first, %.2f over half a second\n", count, (double)first[count],
                      (double)mean[count]);
    }
    for (int32_t count = 1; count < COUNT_OF(first); count++) {
        assert_near(first[count - 1] - first[count], 0.1, 0.1);
        assert_near(mean[count - 1] - mean[count], 0.125, 0.125);
    }
    assert_true(first[2] > 0.8f && mean[2] > 0.8f);
    assert_near(first[4], 0.5, 0.1);
    assert_true(first[12] > 0 && first[12] < 0.15f && mean[12] < 0.25f);
}

TEST(each_body_that_joins_a_ring_slows_the_player_until_the_ring_closes)
{
    float before = 1;
    for (int32_t count = 1; count <= 6; count++) {
        throng_world *world = dummy_world(count);
        for (int32_t i = 0; i < count; i++) {
            float angle = 2 * asinf(BODY / TOUCHING) * ((float)i - (float)(count - 1) / 2);
            add_walker(world, TOUCHING * cosf(angle), TOUCHING * sinf(angle));
        }
        throng_player_def def = throng_default_player_def();
        def.move.x = 0.2f;
        float speed = move_once(world, &def).move.x / 0.2f;
        print_message("%d in a ring: %.2f\n", count, (double)speed);
        assert_near(before - speed, 0.175, 0.175);
        before = speed;
        throng_world_destroy(world);
    }
    assert_true(before < 0.02f);
}

TEST(resistance_goes_by_mass_and_a_deep_crowd_holds_the_player)
{
    throng_player_def def = throng_default_player_def(), heavy = def, weak = def;
    heavy.mass = 4;
    weak.crowd_strength = 0;
    float usual = speed_through(pack_ahead(4, 1), def, 1);
    assert_near(speed_through(pack_ahead(1, 4), def, 1), usual, 0.03);
    assert_near(speed_through(pack_ahead(4, 4), heavy, 1), usual, 0.01);
    assert_true(speed_through(pack_ahead(12, 0.05f), def, 30) > 0.9f);
    assert_true(speed_through(pack_ahead(30, 1), def, 10) < 0.01f);
    assert_near(speed_through(pack_ahead(2, 1), weak, 1), 0, 0.1);
}

TEST(the_player_gets_through_a_few_chasers_from_any_side)
{
    for (int32_t count = 1; count <= 4; count++)
        for (int turn = 0; turn < 8; turn++) {
            throng_world *world = pack_ahead(count, 1);
            throng_player_def def = throng_default_player_def();
            play_for(world, &def, AT(0, 0, 0), 120);
            vec2 way = thg_direction_of_yaw(PI / 4 * (float)turn);
            play_for(world, &def, AT(5 * way.x, 0, 5 * way.z), 60);
            assert_true(apart(def.position, AT(0, 0, 0)) > 3.5f);
            throng_world_destroy(world);
        }
}

TEST(the_player_slides_round_a_giant_and_along_a_crowd_and_shoves_nobody_through_a_wall)
{
    throng_player_def def = throng_default_player_def();
    def.position.z = 0.3f;
    assert_true(speed_through(pack_ahead(1, 1000), def, 60) > 0.7f);

    throng_world *world = dummy_world(100);
    free(add_block(world, AT(-2, 0, TOUCHING), 100, 20, 0.81f));
    assert_true(speed_through(world, throng_default_player_def(), 60) > 0.95f);

    world = dummy_world(1);
    add_wall(world, 2);
    throng_agent_id cornered = add_walker(world, 1, 0);
    def = throng_default_player_def();
    play_for(world, &def, AT(5, 0, 0), 60);
    assert_near(position_of(world, cornered).x, 2 - BODY, 0.02);
    assert_true(apart(def.position, position_of(world, cornered)) > TOUCHING - 0.26f);
    throng_world_destroy(world);
}

TEST(a_shove_is_as_fast_with_several_moves_between_steps)
{
    throng_world *world = pack_ahead(1, 1);
    throng_player_def def = throng_default_player_def();
    def.seconds = STEP / 4;
    def.move.x = 5 * def.seconds;
    for (int frame = 0; frame < 4; frame++) move_once(world, &def);
    assert_near(def.position.x, 0.95 * 5 * STEP, 1e-3);
    throng_world_destroy(world);
}

TEST(a_ring_holds_the_player_and_never_lifts_it)
{
    throng_world *world = small_world(60);
    for (int i = 0; i < 60; i++) {
        vec2 way = thg_direction_of_yaw(2.4f * (float)i);
        add_walker(world, way.x * (3 + 0.1f * (float)i), way.z * (3 + 0.1f * (float)i));
    }
    throng_player_def def = throng_default_player_def();
    def.ground_mask = 1;
    play_for(world, &def, AT(0, 0, 0), 240);
    for (int turn = 0; turn < 4; turn++) {
        vec2 way = thg_direction_of_yaw(1.7f * (float)turn);
        throng_player_move last = play_for(world, &def, AT(6 * way.x, -1, 6 * way.z), 120);
        assert_true(last.touching >= 3 && last.grounded && def.position.y == 0);
        assert_near(apart(def.position, AT(0, 0, 0)), 0, 1);
    }
    throng_world_destroy(world);
}

TEST(those_who_press_on_one_side_push_the_player_if_asked)
{
    for (int pushes = 0; pushes < 2; pushes++) {
        throng_world *world = small_world(1);
        add_walker(world, -1, 0);
        throng_player_def def = throng_default_player_def();
        def.push_speed = pushes ? 0.5f : 0;
        play_for(world, &def, AT(0, 0, 0), 120);
        assert_near(def.position.x, pushes, 0.1);
        throng_world_destroy(world);
    }
}

TEST(a_player_who_lands_on_the_crowd_slides_off)
{
    throng_world *world = dummy_world(1);
    throng_archetype_def post = dummy_def();
    post.immovable = true;
    add_agent(world, add_kind(world, &post), AT(0, 0, 0));
    throng_player_def def = throng_default_player_def();
    def.ground_mask = 1;
    def.position.y = 3;
    def.move.y = -0.1f;
    for (int step = 0; step < 40; step++) {
        throng_player_move allowed = move_once(world, &def);
        assert_true(apart(allowed.move, AT(0, 0, 0)) <= def.slide_off_speed * STEP + 1e-3f);
        assert_int_equal(allowed.grounded, def.position.y == 0);
    }
    assert_near(def.position.y, 0, 0);
    assert_near(apart(def.position, AT(0, 0, 0)), TOUCHING, 0.01);
    throng_world_destroy(world);
}

TEST(it_slides_along_walls_and_props_only_with_an_obstacle_mask)
{
    for (int variant = 0; variant < 4; variant++) {
        throng_world *world = dummy_world(1);
        throng_prop_def crate = throng_default_prop_def(THRONG_PROP_PUSHABLE);
        crate.position = AT(2.5f, 1, 0);
        crate.half_extents = AT(0.5f, 1, 9);
        if (variant & 2)
            add_prop(world, &crate);
        else
            add_wall(world, 2);
        throng_player_def def = throng_default_player_def();
        def.obstacle_mask = variant & 1;
        def.move = AT(5, 0, 5);
        assert_vec3(move_once(world, &def).move, AT(variant & 1 ? 1.5f : 5, 0, 5), 0.02);
        throng_world_destroy(world);
    }
}

TEST(it_stands_on_the_ground_in_its_mask_takes_steps_and_falls_off_ledges)
{
    throng_world *world = dummy_world(1);
    add_box(world, AT(-5, -9, -5), AT(5, 0, 5));
    add_box(world, AT(1, 0, -5), AT(2, 0.2f, 5));
    throng_player_def def = throng_default_player_def();
    def.obstacle_mask = def.ground_mask = 1;
    def.move = AT(1.5f, 0, 0);
    const float heights[] = {0.2f, 0, 0};
    for (int i = 0; i < COUNT_OF(heights); i++) {
        assert_true(move_once(world, &def).grounded);
        assert_near(def.position.y, heights[i], 1e-3);
    }
    throng_player_def jump = def, ghost = def;
    jump.move = AT(0, 0.1f, 0);
    assert_false(move_once(world, &jump).grounded);
    ghost.move = AT(0, -0.1f, 0);
    ghost.ground_mask = 2;
    assert_false(move_once(world, &ghost).grounded);
    def.move = AT(3, -0.5f, 0);
    assert_false(move_once(world, &def).grounded);
    assert_true(def.position.y < -0.2f);
    throng_world_destroy(world);
}

TEST(a_ceiling_cuts_a_jump_short_and_a_wall_at_its_side_does_not)
{
    throng_world *world = dummy_world(1);
    add_wall(world, 0.5f);
    add_box(world, AT(-5, 2.5f, -5), AT(5, 2.6f, 5));
    for (int variant = 0; variant < 4; variant++) {
        bool is_under = variant < 2;
        throng_player_def def = throng_default_player_def();
        def.obstacle_mask = 1;
        def.ground_mask = variant % 2 ? 1 : 0;
        def.position.z = is_under ? 0 : 10;
        def.move = AT(0, 5, 1);
        throng_player_move allowed = move_once(world, &def);
        assert_int_equal(allowed.hit_ceiling, is_under);
        assert_vec3(allowed.move, AT(0, is_under ? 2.5f - def.height : 5, 1), 0.02);
        assert_false(allowed.grounded);
    }
    throng_world_destroy(world);
}

TEST(a_ring_of_very_many_small_bodies_holds_a_large_player_and_all_are_counted)
{
    enum { COUNT = 150 };
    throng_world *world = dummy_world(COUNT);
    throng_archetype_def def = dummy_def();
    def.radius = 0.05f;
    throng_archetype_id mite = add_kind(world, &def);
    // The bodies ahead are a little farther than those behind.
    for (int i = 0; i < COUNT; i++) {
        float angle = 6.2832f * (float)i / COUNT;
        add_agent(world, mite, AT(3.07f * cosf(angle) + 0.01f, 0, 3.07f * sinf(angle)));
    }
    throng_player_def player = throng_default_player_def();
    player.radius = 3;
    player.crowd_strength = 0;
    player.move = AT(0.5f, 0, 0);
    throng_player_move allowed = {.size = sizeof allowed};
    assert_ok(throng_world_resolve_player_move(world, &player, &allowed, NULL));
    assert_near(allowed.move.x, 0.02, 0.025);
    assert_true(allowed.touching > 100);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_in_the_open_is_whole_and_the_call_changes_nothing),
        cmocka_unit_test(a_long_move_stops_at_a_body_unless_that_is_out_of_the_mask_or_below),
        cmocka_unit_test(the_players_speed_falls_with_the_number_of_bodies_ahead_and_has_no_cliff),
        cmocka_unit_test(each_body_that_joins_a_ring_slows_the_player_until_the_ring_closes),
        cmocka_unit_test(resistance_goes_by_mass_and_a_deep_crowd_holds_the_player),
        cmocka_unit_test(the_player_gets_through_a_few_chasers_from_any_side),
        cmocka_unit_test(the_player_slides_round_a_giant_and_along_a_crowd_and_shoves_nobody_through_a_wall),
        cmocka_unit_test(a_shove_is_as_fast_with_several_moves_between_steps),
        cmocka_unit_test(a_ring_holds_the_player_and_never_lifts_it),
        cmocka_unit_test(those_who_press_on_one_side_push_the_player_if_asked),
        cmocka_unit_test(a_player_who_lands_on_the_crowd_slides_off),
        cmocka_unit_test(it_slides_along_walls_and_props_only_with_an_obstacle_mask),
        cmocka_unit_test(it_stands_on_the_ground_in_its_mask_takes_steps_and_falls_off_ledges),
        cmocka_unit_test(a_ceiling_cuts_a_jump_short_and_a_wall_at_its_side_does_not),
        cmocka_unit_test(a_ring_of_very_many_small_bodies_holds_a_large_player_and_all_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
