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

TEST(a_few_agents_slow_the_player)
{
    float gone[2];
    for (int slows = 0; slows < 2; slows++) {
        throng_world *world = dummy_world(3);
        for (int i = 0; i < 3; i++) add_walker(world, 2 + 2 * (float)i, i % 2 ? 0.6f : -0.6f);
        throng_player_def def = throng_default_player_def();
        if (!slows) def.crowd_strength = 0;
        play_for(world, &def, AT(5, 0, 0), 120);
        gone[slows] = def.position.x;
        throng_world_destroy(world);
    }
    assert_true(gone[0] < 9.95f && gone[1] < gone[0] - 0.1f && gone[1] > 7);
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
        cmocka_unit_test(a_few_agents_slow_the_player),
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
