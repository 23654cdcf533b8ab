// "Agents do not move as they should", from docs/troubleshooting.md.
#include "setup.h"

// Puts a walker 10 m west of the origin, and prey at a point. Destroys the world, and returns whether they met in 25 s.
static bool reaches(throng_world *world, throng_vec3 point)
{
    throng_agent_id agent = add_walker(world, -10, 0);
    throng_target_def prey = throng_default_target_def();
    prey.position = point;
    assert_ok(throng_target_create(world, &prey, NULL));
    run_steps(world, 1500);
    throng_vec3 at = position_of(world, agent);
    throng_world_destroy(world);
    return hypotf(at.x - point.x, at.z - point.z) < 2 && fabsf(at.y - point.y) < 0.5f;
}

static bool crosses(throng_world *world) { return reaches(world, (throng_vec3){10, 0, 0}); }

TEST(a_target_must_be_enabled_in_the_mask_in_sight_and_active)
{
    enum { DISABLED, MASKED, TOO_FAR, INACTIVE, CAUSES };
    for (int cause = 0; cause < CAUSES; cause++) {
        BEFORE_AND_AFTER(cured) {
            throng_world *world = small_world(1);
            throng_target_def player = throng_default_target_def(), other = throng_default_target_def();
            player.position.x = 15;
            player.enabled = cured || cause != DISABLED;
            other.layer = 1;
            other.priority = 100;
            assert_ok(throng_target_create(world, &player, NULL));
            if (cause == INACTIVE) assert_ok(throng_target_create(world, &other, NULL));
            SET(world, targeting.max_active_targets, cured ? 2 : 1);
            SET_WALKER(world, target_mask, !cured && cause == MASKED ? 4u : 1u);
            SET_WALKER(world, behaviour.awareness.sight_distance, !cured && cause == TOO_FAR ? 3.0f : 30.0f);
            throng_agent_id agent = add_walker(world, 0, 3);
            run_steps(world, 480);
            assert_int_equal(position_of(world, agent).x > 12, cured);
            throng_world_destroy(world);
        }
    }
}

TEST(a_wall_needs_a_bake)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        add_floor(world);
        add_wall(world, -20, 15);
        if (cured) bake_by_default(world);
        assert_int_equal(crosses(world), cured);
    }
}

// The only open door is too far from the closed one for an agent to find by going round.
static throng_world *two_rooms_with_two_doors(void)
{
    throng_world *world = small_world(200);
    add_floor(world);
    add_wall(world, -20, -1);
    add_wall(world, 1, 12);
    add_wall(world, 14, 20);
    bake_by_default(world);
    return world;
}

TEST(a_new_wall_needs_another_bake_or_an_automatic_one)
{
    enum { NO_CURE, BAKE, AUTO_REBAKE, CURES };
    for (int cure = 0; cure < CURES; cure++) {
        throng_world *world = two_rooms_with_two_doors();
        SET(world, navigation.auto_rebake, cure == AUTO_REBAKE);
        add_wall(world, -1, 1);
        if (cure == BAKE) bake_by_default(world);
        assert_int_equal(crosses(world), cure != NO_CURE);
    }
}

TEST(routes_go_round_a_crate_that_blocks_them)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = two_rooms_with_two_doors();
        throng_prop_def crate = throng_default_prop_def(THRONG_PROP_PUSHABLE);
        crate.position.y = 1;
        crate.half_extents = (throng_vec3){1, 1, 1};
        crate.blocks_routes = cured;
        assert_ok(throng_prop_create(world, &crate, NULL));
        assert_int_equal(crosses(world), cured);
    }
}

TEST(an_order_with_no_route_says_so_and_a_link_mends_it)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        add_floor(world);
        add_wall(world, -20, 20);
        bake_by_default(world);
        throng_link_def ladder = throng_default_link_def((throng_vec3){-2, 0, 0}, (throng_vec3){2, 0, 0});
        if (cured) assert_ok(throng_link_create(world, &ladder, NULL));
        throng_agent_id agent = add_walker(world, -10, 0);
        throng_order_def order = throng_default_order_def((throng_vec3){10, 0, 0});
        assert_ok(throng_agents_order(world, &agent, 0, 1, &order, NULL));
        for (int step = 0; step < 1500 && !throng_world_events(world)->orders.count; step++) run_steps(world, 1);
        assert_int_equal(throng_world_events(world)->orders.count, 1);
        const throng_order_event *end = throng_event_at(throng_world_events(world)->orders, 0);
        assert_int_equal(end->outcome, cured ? THRONG_ORDER_DONE : THRONG_ORDER_UNREACHABLE);
        throng_world_destroy(world);
    }
}

TEST(a_narrow_door_needs_the_small_archetype_before_the_bake)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        add_floor(world);
        add_wall(world, -20, -0.3f);
        add_wall(world, 0.3f, 20);
        if (cured) SET_WALKER(world, radius, 0.2f);
        bake_by_default(world);
        SET_WALKER(world, radius, 0.2f);
        assert_int_equal(crosses(world), cured);
    }
}

TEST(a_high_step_needs_a_higher_limit)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        add_floor(world);
        add_box(world, (throng_vec3){10, 0.35f, 0}, (throng_vec3){10, 0.35f, 20});
        throng_bake_def bake = throng_default_bake_def();
        if (cured) bake.max_step_height = 0.8f;
        assert_ok(throng_world_bake(world, &bake));
        assert_int_equal(reaches(world, (throng_vec3){10, 0.7f, 0}), cured);
    }
}

static void add_quad(throng_world *world, const throng_vec3 corners[4], bool faces_up, int32_t layer)
{
    static const uint32_t up[] = {0, 1, 2, 0, 2, 3}, down[] = {2, 1, 0, 3, 2, 0};
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_MESH);
    def.vertices = corners;
    def.vertex_count = 4;
    def.indices = faces_up ? up : down;
    def.triangle_count = 2;
    def.layer = layer;
    assert_ok(throng_world_add_collider(world, &def, NULL));
}

TEST(a_steep_ramp_needs_a_higher_limit)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        add_floor(world);
        add_quad(world, (throng_vec3[]){{-3, 0, -5}, {-3, 0, 5}, {0, 4, 5}, {0, 4, -5}}, true, 0);
        add_box(world, (throng_vec3){10, 2, 0}, (throng_vec3){10, 2, 20});
        throng_bake_def bake = throng_default_bake_def();
        if (cured) bake.max_slope_deg = 60;
        assert_ok(throng_world_bake(world, &bake));
        assert_int_equal(reaches(world, (throng_vec3){10, 4, 0}), cured);
    }
}

static const throng_vec3 ground[] = {{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}};

TEST(ground_must_be_in_the_mask)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        throng_agent_id agent = add_walker(world, 0, 0);
        add_quad(world, ground, true, 3);
        SET(world, grounding.floor, THRONG_FLOOR_OFF);
        SET(world, grounding.mask, cured ? 1u << 3 : 1u);
        run_steps(world, 120);
        assert_int_equal(position_of(world, agent).y > -1, cured);
        throng_world_destroy(world);
    }
}

TEST(a_mesh_must_face_up_to_be_baked_as_a_floor)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        add_box(world, (throng_vec3){20, -0.5f, 0}, (throng_vec3){5, 0.5f, 5});
        add_quad(world, ground, cured, 0);
        bake_by_default(world);
        throng_cell cell = {.size = sizeof cell};
        assert_int_equal(throng_surface_find_cell(throng_world_surface(world), (throng_vec3){0}, &cell, NULL),
                         cured ? THRONG_OK : THRONG_ERROR_NOT_FOUND);
        throng_world_destroy(world);
    }
}

static int steps_to_turn_round(int32_t cell_budget)
{
    enum { SIDE = 400, MOST_STEPS = 600 };
    static uint8_t tiles[SIDE * SIDE];
    memset(tiles, THRONG_TILE_OPEN, sizeof tiles);
    throng_world *world = small_world(1);
    throng_tile_grid_def grid = throng_default_tile_grid_def(SIDE, SIDE);
    assert_ok(throng_world_add_tile_grid(world, &grid, tiles, NULL));
    bake_by_default(world);
    throng_target_id prey = add_prey(world, 390, 200);
    throng_agent_id agent = add_walker(world, 200, 200);
    run_steps(world, 120);
    SET(world, navigation.cell_budget, cell_budget);
    assert_ok(throng_target_set_position(world, prey, (throng_vec3){10, 0, 200}));
    int steps = 0;
    for (; steps < MOST_STEPS && vec3_field(world, agent, THRONG_AGENT_VELOCITY).x > 0; steps++) run_steps(world, 1);
    throng_world_destroy(world);
    return steps;
}

TEST(a_larger_budget_turns_agents_sooner) { assert_true(steps_to_turn_round(1 << 20) < steps_to_turn_round(1024)); }

TEST(rerouting_uses_the_other_door)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = two_rooms_with_two_doors();
        SET(world, navigation.congestion_reroute, cured);
        throng_agent_id agents[200];
        add_walkers(world, -14, -14, COUNT_OF(agents), agents);
        add_prey(world, 15, 0);
        bool uses_it = false;
        for (int step = 0; step < 1200 && !uses_it; step += 10) {
            run_steps(world, 10);
            for (int i = 0; i < COUNT_OF(agents); i++) {
                throng_vec3 at = position_of(world, agents[i]);
                uses_it |= fabsf(at.x) < 0.5f && at.z > 12;
            }
        }
        assert_int_equal(uses_it, cured);
        throng_world_destroy(world);
    }
}

TEST(a_queue_sleeps_until_its_door_opens)
{
    throng_world *world = two_rooms_with_two_doors();
    throng_prop_def door = throng_default_prop_def(THRONG_PROP_PUSHABLE);
    door.position.y = 1;
    door.half_extents = (throng_vec3){0.5f, 1, 1};
    throng_prop_id id;
    assert_ok(throng_prop_create(world, &door, &id));
    throng_agent_id agents[40];
    add_walkers(world, -14, -2, COUNT_OF(agents), agents);
    add_prey(world, 15, 0);
    run_steps(world, 900);
    assert_true(stats_of(world).dormant > 10);
    assert_ok(throng_prop_destroy(world, id));
    run_steps(world, 1500);
    for (int i = 0; i < COUNT_OF(agents); i++) assert_true(position_of(world, agents[i]).x > 0);
    throng_world_destroy(world);
}

TEST(an_immovable_agent_blocks_a_corridor_until_it_is_released)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(2);
        add_box(world, (throng_vec3){0, -0.5f, 0}, (throng_vec3){20, 0.5f, 0.75f});
        bake_by_default(world);
        throng_archetype_def guard = throng_default_archetype_def();
        guard.immovable = !cured;
        guard.target_mask = 0;
        throng_spawn_def spawn = throng_default_spawn_def(WALKER);
        assert_ok(throng_archetype_create(world, &guard, &spawn.archetype));
        assert_ok(throng_agent_spawn(world, &spawn, (throng_vec3){0}, NULL));
        assert_int_equal(crosses(world), cured);
    }
}

TEST(a_point_of_interest_keeps_full_detail)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        add_prey(world, 100, 0);
        throng_agent_id agent = add_walker(world, 0, 0);
        assert_ok(throng_world_set_points_of_interest(world, &(throng_vec3){0}, 0, cured));
        run_steps(world, 30);
        assert_int_equal(int_field(world, agent, THRONG_AGENT_LOD_TIER), cured ? THRONG_LOD_FULL : THRONG_LOD_CHEAP);
        throng_world_destroy(world);
    }
}

TEST(agents_collide_only_with_the_layers_in_their_mask)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(2);
        SET_WALKER(world, behaviour.idle.enabled, false);
        SET_WALKER(world, collision_mask, cured ? 1u : 2u);
        throng_agent_id first = add_walker(world, 0, 0), second = add_walker(world, 0.1f, 0);
        run_steps(world, 120);
        assert_int_equal(position_of(world, second).x - position_of(world, first).x > 0.7f, cured);
        throng_world_destroy(world);
    }
}

TEST(a_world_in_pixels_needs_its_own_defaults)
{
    BEFORE_AND_AFTER(cured) {
        throng_world_def def = small_world_def(1);
        def.units_per_metre = 4;
        throng_world *world;
        assert_ok(throng_world_create(&def, &world, NULL));
        throng_archetype_def walker = throng_default_archetype_def();
        if (cured) assert_ok(throng_world_get_defaults(world, "archetype_def", &walker, sizeof walker, NULL));
        assert_ok(throng_archetype_create(world, &walker, NULL));
        throng_agent_id agent = add_walker(world, 0, 0);
        assert_near(float_field(world, agent, THRONG_AGENT_RADIUS) / def.units_per_metre, cured ? 0.4 : 0.1, 1e-3);
        throng_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_must_be_enabled_in_the_mask_in_sight_and_active),
        cmocka_unit_test(a_wall_needs_a_bake),
        cmocka_unit_test(a_new_wall_needs_another_bake_or_an_automatic_one),
        cmocka_unit_test(routes_go_round_a_crate_that_blocks_them),
        cmocka_unit_test(an_order_with_no_route_says_so_and_a_link_mends_it),
        cmocka_unit_test(a_narrow_door_needs_the_small_archetype_before_the_bake),
        cmocka_unit_test(a_high_step_needs_a_higher_limit),
        cmocka_unit_test(a_steep_ramp_needs_a_higher_limit),
        cmocka_unit_test(ground_must_be_in_the_mask),
        cmocka_unit_test(a_mesh_must_face_up_to_be_baked_as_a_floor),
        cmocka_unit_test(a_larger_budget_turns_agents_sooner),
        cmocka_unit_test(rerouting_uses_the_other_door),
        cmocka_unit_test(a_queue_sleeps_until_its_door_opens),
        cmocka_unit_test(an_immovable_agent_blocks_a_corridor_until_it_is_released),
        cmocka_unit_test(a_point_of_interest_keeps_full_detail),
        cmocka_unit_test(agents_collide_only_with_the_layers_in_their_mask),
        cmocka_unit_test(a_world_in_pixels_needs_its_own_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
