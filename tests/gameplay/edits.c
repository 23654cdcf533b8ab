// Levels that change in play: edited tiles, chunks that come and go, and an origin that moves.
#include "gameplay/common.h"
#include "support/dice.h"

static throng_world *living_level(int32_t capacity, int32_t threads)
{
    throng_world_def def = small_world_def(capacity);
    def.threads = threads;
    throng_world *world = world_from(def);
    SET(world, navigation.auto_rebake, true);
    return world;
}

static void fill_tiles(throng_world *world, throng_collider_id grid, int32_t column, int32_t row, int32_t columns,
                       int32_t rows, uint8_t tile)
{
    uint8_t tiles[64 * 64];
    assert_ok(throng_world_set_tiles(world, grid, column, row, columns, rows, memset(tiles, tile, sizeof tiles)));
}

static int64_t walkable_cells(const throng_world *world)
{
    throng_surface_info info = {.size = sizeof info};
    assert_ok(throng_surface_get_info(throng_world_surface(world), &info, NULL));
    return info.walkable_cells;
}

TEST(a_wall_built_across_a_route_is_gone_round_and_never_entered)
{
    throng_world *world = living_level(20, 1);
    throng_collider_id grid = add_field(world, AT(0, 0, 0), 40, 20);
    bake(world);
    throng_agent_id ids[20];
    add_walkers(world, 2, 2, 20, ids);
    add_destination(world, 36, 3);
    run_steps(world, 60);
    fill_tiles(world, grid, 18, 0, 1, 17, THRONG_TILE_SOLID);
    assert_refused(world, throng_world_set_tiles(world, grid, 39, 0, 2, 1, (uint8_t[2]){0}), THRONG_ERROR_ARGUMENT,
                   "40");
    for (int step = 0; step < 1200; step++) {
        run_steps(world, 1);
        for (int i = 0; i < 20; i++)
            assert_false(fabsf(position_of(world, ids[i]).x - 18.5f) < 0.8f && position_of(world, ids[i]).z < 17);
    }
    for (int i = 0; i < 20; i++) assert_true(position_of(world, ids[i]).x > 30);
    throng_world_destroy(world);
}

TEST(a_large_edit_is_spread_over_steps_by_the_budget_alone_and_rollback_undoes_it)
{
    enum { STEPS = 30 };
    uint64_t hashes[STEPS];
    for (int threads = 1; threads <= 3; threads += 2) {
        throng_world *world = living_level(20, threads);
        SET(world, navigation.rebake_budget, 1024);
        throng_collider_id grid = add_field(world, AT(0, 0, 0), 64, 64);
        bake(world);
        add_walkers(world, 2, 2, 20, NULL);
        add_prey(world, 60, 60);
        run_steps(world, 5);
        throng_snapshot *before = NULL, *midway = NULL;
        uint64_t hash_before = throng_world_hash(world);
        assert_ok(throng_world_snapshot(world, &before));
        fill_tiles(world, grid, 10, 10, 40, 40, THRONG_TILE_SOLID);
        for (int step = 0; step < STEPS; step++) {
            if (step == 1) {
                assert_in_range(walkable_cells(world), 64 * 64 - 40 * 40 + 1, 64 * 64 - 1);
                assert_ok(throng_world_snapshot(world, &midway));
            }
            run_steps(world, 1);
            if (threads == 1) hashes[step] = throng_world_hash(world);
            assert_int_equal(throng_world_hash(world), hashes[step]);
        }
        assert_int_equal(walkable_cells(world), 64 * 64 - 40 * 40);
        assert_ok(throng_world_restore(world, midway));
        run_steps(world, STEPS - 1);
        assert_int_equal(throng_world_hash(world), hashes[STEPS - 1]);
        assert_ok(throng_world_restore(world, before));
        assert_true(throng_world_hash(world) == hash_before && walkable_cells(world) == 64 * 64);
        fill_tiles(world, grid, 10, 10, 40, 40, THRONG_TILE_SOLID);
        run_steps(world, STEPS);
        assert_int_equal(throng_world_hash(world), hashes[STEPS - 1]);
        throng_world_destroy(world);
    }
}

static throng_flow_sample sample_at(const throng_field *field, throng_vec3 at)
{
    throng_flow_sample sample = {.size = sizeof sample};
    assert_ok(throng_field_sample(field, at, &sample, NULL));
    return sample;
}

static throng_field *field_toward(const throng_world *world, throng_vec3 goal)
{
    throng_field_def def = throng_default_field_def();
    def.quality = THRONG_FLOW_GRID;
    throng_field *field;
    assert_ok(throng_field_create(throng_world_surface(world), &def, &field, NULL));
    assert_ok(throng_field_build(field, goal, NULL));
    return field;
}

TEST(random_edits_and_chunks_leave_the_routes_that_a_whole_bake_would)
{
    enum { CHUNK = 16, ABREAST = 3 };
    for (dice seed = 0; seed < 4; seed++) {
        throng_world *worlds[] = {living_level(1, 1), small_world(1)};
        for (int i = 0; i < 2; i++) {
            dice dice = 1000 * seed;
            throng_collider_id chunks[ABREAST * ABREAST] = {[4] = add_field(worlds[i], AT(0, 0, 0), CHUNK, CHUNK)};
            bake(worlds[i]);
            for (int edit = 0; edit < 40; edit++) {
                int32_t which = roll_below(&dice, COUNT_OF(chunks)), column = roll_below(&dice, CHUNK - 5),
                        row = roll_below(&dice, CHUNK - 5), length = roll_below(&dice, 5);
                int32_t x = which % ABREAST - 1, z = which / ABREAST - 1;
                if (!chunks[which].generation) {
                    chunks[which] = add_field(worlds[i], AT((float)(x * CHUNK), 0, (float)(z * CHUNK)), CHUNK, CHUNK);
                } else if (length || which == 4) {
                    fill_tiles(worlds[i], chunks[which], column + 1, row + 1, 1 + length, 5 - length,
                               edit % 4 ? THRONG_TILE_SOLID : THRONG_TILE_OPEN);
                } else {
                    assert_ok(throng_world_remove_collider(worlds[i], chunks[which]));
                    chunks[which] = (throng_collider_id){0};
                }
                run_steps(worlds[i], edit % 3);
            }
        }
        run_steps(worlds[0], 20);
        bake(worlds[1]);
        throng_field *edited = field_toward(worlds[0], AT(0.5f, 0, 0.5f)),
                     *whole = field_toward(worlds[1], AT(0.5f, 0, 0.5f));
        for (int z = -CHUNK; z < 2 * CHUNK; z++)
            for (int x = -CHUNK; x < 2 * CHUNK; x++) {
                throng_flow_sample own = sample_at(edited, AT((float)x + 0.5f, 0, (float)z + 0.5f)),
                                   truth = sample_at(whole, AT((float)x + 0.5f, 0, (float)z + 0.5f));
                assert_int_equal(own.status == THRONG_FLOW_STATUS_FLOW, truth.status == THRONG_FLOW_STATUS_FLOW);
                if (own.status == THRONG_FLOW_STATUS_FLOW) assert_near(own.distance, truth.distance, 0.01);
            }
        throng_field_destroy(edited);
        throng_field_destroy(whole);
        for (int i = 0; i < 2; i++) throng_world_destroy(worlds[i]);
    }
}

TEST(neither_a_bake_nor_a_spawn_pulls_an_agent_on_the_open_floor_onto_the_surface)
{
    throng_world *world = dummy_world(2);
    throng_agent_id before = add_walker(world, 70, 0);
    add_box(world, AT(-1, 0, -1), AT(1, 2, 1));
    bake(world);
    throng_surface_info info = {.size = sizeof info};
    assert_ok(throng_surface_get_info(throng_world_surface(world), &info, NULL));
    assert_true(info.max.x < 60);
    throng_agent_id after = add_walker(world, info.max.x + 1, 0);
    run_steps(world, 5);
    assert_vec3(position_of(world, before), AT(70, 0, 0), 0);
    assert_vec3(position_of(world, after), AT(info.max.x + 1, 0, 0), 1e-4);
    throng_world_destroy(world);
}

TEST(agents_on_unloaded_ground_freeze_until_it_returns_or_are_despawned)
{
    for (throng_unloading rule = THRONG_UNLOAD_FREEZE; rule <= THRONG_UNLOAD_DESPAWN; rule++) {
        throng_world *world = living_level(2, 1);
        SET(world, navigation.unloading, rule);
        add_field(world, AT(0, 0, 0), 20, 20);
        throng_collider_id east = add_field(world, AT(20, 0, 0), 20, 20);
        bake(world);
        throng_agent_id safe = add_walker(world, 15, 10), stranded = add_walker(world, 35, 10);
        add_prey(world, 2, 10);
        assert_ok(throng_world_remove_collider(world, east));
        run_steps(world, 1);
        assert_int_equal(EVENTS(world, despawns).count, rule == THRONG_UNLOAD_DESPAWN);
        run_steps(world, 120);
        assert_true(position_of(world, safe).x < 12 &&
                    throng_agent_alive(world, stranded) == (rule == THRONG_UNLOAD_FREEZE));
        if (rule == THRONG_UNLOAD_FREEZE) {
            assert_vec3(position_of(world, stranded), AT(35, 0, 10), 0.01);
            assert_why(world, stranded, "unloaded");
            add_field(world, AT(20, 0, 0), 20, 20);
            run_steps(world, 120);
            assert_true(position_of(world, stranded).x < 32);
        }
        throng_world_destroy(world);
    }
}

TEST(a_world_whose_origin_is_shifted_goes_on_as_one_whose_origin_is_not)
{
    enum { COUNT = 4 };
    const throng_vec3 shift = {1024, 0, -512};
    throng_world *worlds[2];
    throng_agent_id ids[COUNT];
    for (int i = 0; i < 2; i++) {
        throng_world *world = worlds[i] = small_world(COUNT);
        add_courtyard(world, 0);
        throng_modifier_def door = throng_default_modifier_def();
        door.position = AT(6, 0.5f, 10);
        throng_turret_def turret = throng_default_turret_def();
        turret.position = AT(18, 2, 18);
        turret.weapon.speed = 10;
        turret.weapon.damage.amount = 1;
        throng_trigger_def trap = throng_default_trigger_def();
        trap.position = AT(10, 1, 15);
        trap.radius = 2;
        trap.damage.amount = 2;
        throng_link_def jump = throng_default_link_def(AT(13, 0, 4), AT(14, 0, 15));
        jump.path = THRONG_LINK_JUMP;
        jump.cost = 1;
        assert_ok(throng_modifier_create(world, &door, NULL));
        assert_ok(throng_turret_create(world, &turret, NULL));
        assert_ok(throng_trigger_create(world, &trap, NULL));
        assert_ok(throng_link_create(world, &jump, NULL));
        add_prey(world, 10, 18);
        for (int k = 0; k < COUNT; k++) ids[k] = add_walker(world, 2 + 4 * (float)k, 3);
        throng_order_def order = throng_default_order_def(AT(2, 0, 18));
        assert_ok(throng_agents_order(world, ids, 0, 1, &order, NULL));
        run_steps(world, 60);
    }
    assert_refused(worlds[1], throng_world_shift_origin(worlds[1], (throng_vec2){-THRONG_MAX_COORDINATE, 0}),
                   THRONG_ERROR_LIMIT, "origin");
    assert_ok(throng_world_shift_origin(worlds[1], (throng_vec2){shift.x, shift.z}));
    float damage = damage_in(worlds[0], 240);
    assert_true(damage > 5);
    assert_near(damage_in(worlds[1], 240), damage, 0);
    for (int k = 0; k < COUNT; k++)
        assert_vec3(vec3_add(position_of(worlds[1], ids[k]), shift), position_of(worlds[0], ids[k]), 0.05);
    for (int i = 0; i < 2; i++) throng_world_destroy(worlds[i]);
}

TEST(a_shape_added_to_tile_grids_closes_the_tiles_that_it_stands_in_until_it_goes)
{
    throng_world *world = living_level(1, 1);
    add_field(world, AT(0, 0, 0), 40, 20);
    bake(world);
    throng_agent_id walker = add_walker(world, 2, 2);
    add_destination(world, 36, 3);
    throng_collider_id wall = add_box(world, AT(13, 0, 0), AT(15, 2, 17));
    // A kerb, a beam overhead, and a thin fence on the line between two columns.
    add_box(world, AT(5, 0, 0), AT(6, 0.3f, 20));
    add_box(world, AT(8, 3, 0), AT(9, 4, 20));
    add_box(world, AT(24.97f, 0, 17), AT(25.03f, 2, 20));
    run_steps(world, 1200);
    assert_int_equal(walkable_cells(world), 800 - 2 * 17 - 2 * 3);
    assert_true(position_of(world, walker).x > 30);
    assert_ok(throng_world_remove_collider(world, wall));
    run_steps(world, 1);
    assert_int_equal(walkable_cells(world), 800 - 2 * 3);
    add_field(world, AT(40.5f, 0, 0), 4, 4);
    assert_error(throng_world_step(world), THRONG_PARTIAL, throng_world_error(world), "lattice");
    throng_world_destroy(world);
}

TEST(a_grid_that_was_edited_hashes_as_one_that_was_made_so)
{
    enum { SIDE = 37 };
    uint8_t tiles[SIDE * SIDE];
    memset(tiles, THRONG_TILE_OPEN, sizeof tiles);
    const throng_tile_grid_def def = throng_default_tile_grid_def(SIDE, SIDE);
    throng_world *edited = small_world(1);
    throng_collider_id grid;
    assert_ok(throng_world_add_tile_grid(edited, &def, tiles, &grid));
    for (int32_t at = 0; at < SIDE * SIDE; at += 19) {
        uint64_t before = throng_world_hash(edited);
        int32_t length = SIDE - at % SIDE;
        memset(tiles + at, 2 + at / 19, (size_t)length);
        assert_ok(throng_world_set_tiles(edited, grid, at % SIDE, at / SIDE, length, 1, tiles + at));
        throng_world *made = small_world(1);
        assert_ok(throng_world_add_tile_grid(made, &def, tiles, NULL));
        assert_int_equal(throng_world_hash(edited), throng_world_hash(made));
        assert_int_not_equal(throng_world_hash(edited), before);
        throng_world_destroy(made);
    }
    throng_world_destroy(edited);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_built_across_a_route_is_gone_round_and_never_entered),
        cmocka_unit_test(a_large_edit_is_spread_over_steps_by_the_budget_alone_and_rollback_undoes_it),
        cmocka_unit_test(random_edits_and_chunks_leave_the_routes_that_a_whole_bake_would),
        cmocka_unit_test(neither_a_bake_nor_a_spawn_pulls_an_agent_on_the_open_floor_onto_the_surface),
        cmocka_unit_test(agents_on_unloaded_ground_freeze_until_it_returns_or_are_despawned),
        cmocka_unit_test(a_world_whose_origin_is_shifted_goes_on_as_one_whose_origin_is_not),
        cmocka_unit_test(a_shape_added_to_tile_grids_closes_the_tiles_that_it_stands_in_until_it_goes),
        cmocka_unit_test(a_grid_that_was_edited_hashes_as_one_that_was_made_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
