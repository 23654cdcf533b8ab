// The navigator as a crowd uses it: fields within a budget, zones, and walls that hold.
#include "nav/navigator.h"
#include "maps.h"
#include "support/allocator.h"

typedef struct rig {
    ledger ledger;
    heap heap;
    scheduler scheduler;
    navigator *navigator;
    throng_navigation_settings settings;
    float radius;
} rig;

static void open_rig(rig *rig, const map *map, int32_t threads)
{
    *rig = (struct rig){.settings = throng_default_settings().navigation, .radius = 0.4f};
    throng_allocator allocator = ledger_allocator(&rig->ledger);
    assert_ok(thg_heap_init(&rig->heap, &allocator, NULL));
    assert_ok(thg_scheduler_init(&rig->scheduler, &rig->heap, NULL, threads, NULL));
    throng_bake_def def = throng_default_bake_def();
    def.clearance_radius = 0.1f;
    assert_ok(thg_navigator_create(&rig->heap, bake_map(map, def), &rig->navigator, NULL));
    assert_ok(thg_navigator_update_goals(rig->navigator, &rig->settings, &(route_inputs){0}, NULL));
}

static void close_rig(rig *rig)
{
    thg_navigator_destroy(rig->navigator);
    thg_scheduler_destroy(&rig->scheduler, &rig->heap);
    assert_int_equal(rig->ledger.bytes_held, 0);
}

static world_pos at(float x, float z) { return world_pos_from_vec3((throng_vec3){x, 0, z}); }

static throng_status update(rig *rig, world_pos goal)
{
    route_inputs inputs = {.goals = &(goal_request){1, .at = goal},
                           .goal_count = 1,
                           .bodies = &(body_class){.radius = rig->radius},
                           .body_count = 1};
    throng_status status = thg_navigator_update_goals(rig->navigator, &rig->settings, &inputs, NULL);
    return status != THRONG_OK ? status : thg_navigator_build(rig->navigator, &rig->settings, &rig->scheduler, NULL);
}

static void finish_building(rig *rig, world_pos goal)
{
    for (int32_t round = 0; round < 2; round++) do
            assert_ok(update(rig, goal));
        while (thg_navigator_report(rig->navigator, 0, (body_class){.radius = rig->radius}).building);
}

typedef struct advice {
    vec2 direction;
    float distance;
    int32_t zone;
} advice;

static advice ask(const rig *rig, world_pos from)
{
    advice advice;
    thg_field_guide_bodies(thg_navigator_field(rig->navigator, 0, (body_class){.radius = rig->radius}),
                           (body_span){1, &from.x, &from.z, &from.y, &rig->radius},
                           (guidance_span){&advice.direction.x, &advice.direction.z, &advice.distance, &advice.zone});
    return advice;
}

static world_pos move(const rig *rig, world_pos from, vec2 metres)
{
    world_pos to = world_pos_moved(from, metres);
    thg_navigator_constrain_moves(rig->navigator, (body_span){1, &from.x, &from.z, &from.y, &rig->radius}, &(float){0},
                                  &to.x, &to.z, &to.y, &(uint8_t){0});
    return to;
}

// The steps of 6 cm that following the field takes to the direct approach; -1 when it never gets there.
static int32_t steps_to_goal(const rig *rig, world_pos from)
{
    for (int32_t steps = 0; steps < 20000; steps++) {
        advice advice = ask(rig, from);
        if (advice.zone != ZONE_FIELD) return advice.zone <= ZONE_RELEASE ? steps : -1;
        from = move(rig, from, vec2_scale(advice.direction, 0.06f));
    }
    return -1;
}

TEST(no_move_takes_a_body_into_or_through_a_wall)
{
    static double distances[MAP_TILES];
    dice dice = 1;
    for (int32_t round = 0; round < 24; round++) {
        map map = random_map(&dice, false);
        rig rig;
        open_rig(&rig, &map, 1);
        rig.radius = (float[]){0.05f, 0.4f, 0.5f, 0.9f}[round % 4];
        world_pos body = world_pos_from_vec3(tile_centre(&map, random_open_tile(&map, &dice)));
        assert_true(thg_navigator_snap_to_walkable(rig.navigator, &body, rig.radius, 100));
        grid_distances(&map, (body.z >> 16) * map.columns + (body.x >> 16), distances);
        double travelled = 0;
        for (int32_t shove = 0; shove < 150; shove++) {
            vec2 heading = thg_direction_of_yaw(roll_between(&dice, -PI, PI));
            float length = shove % 10 ? roll_between(&dice, 0, 0.4f) : roll_between(&dice, 1, 300);
            for (int32_t step = 0; step < 8; step++) {
                world_pos next = move(&rig, body, vec2_scale(heading, length));
                travelled += vec2_length(world_pos_delta(body, next));
                assert_true(vec2_length(world_pos_delta(body, next)) <= length + 0.15f);
                body = next;
                assert_true(distance_to_walls(&map, to_metres(body.x), to_metres(body.z)) > 0.97 * rig.radius);
                assert_true(distances[(body.z >> 16) * map.columns + (body.x >> 16)] < INFINITY);
            }
        }
        assert_true(travelled > 0 || rig.radius >= 0.5f);
        close_rig(&rig);
    }
}

TEST(a_body_glides_along_a_wall_at_its_margin)
{
    map map = open_map(60, 10);
    rig rig;
    open_rig(&rig, &map, 1);
    world_pos body = at(2, 0.6f);
    for (int32_t step = 0; step < 500; step++) body = move(&rig, body, (vec2){0.1f, -0.05f});
    assert_near(to_metres(body.x), 52, 0.02);
    assert_near(to_metres(body.z), 0.45, 0.003);

    rig.settings.enforce_cell_boundaries = false;
    assert_ok(update(&rig, body));
    assert_near(to_metres(move(&rig, body, (vec2){0, -1}).z), -0.55, 0.003);
    close_rig(&rig);
}

TEST(the_margin_gives_way_in_a_door)
{
    map map = open_map(30, 20);
    paint(&map, 10, 0, 12, 20, THRONG_TILE_SOLID);
    paint(&map, 10, 9, 12, 10, THRONG_TILE_OPEN);
    const float cases[][2] = {{0.4f, 0.05f}, {0.48f, 0.05f}, {0.5f, 0.05f}, {0.4f, 0.3f}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        rig rig;
        open_rig(&rig, &map, 1);
        rig.radius = cases[i][0];
        rig.settings.wall_margin = cases[i][1];
        finish_building(&rig, at(25, 9.5f));
        for (int32_t offset = -8; offset <= 8; offset++) {
            world_pos from = at(9.2f, 9.5f + 0.11f * (float)offset);
            int32_t steps = steps_to_goal(&rig, from);
            assert_that(steps > 0 && steps < 175, "case %d took %d steps from offset %d", i, steps, offset);
        }
        close_rig(&rig);
    }
}

TEST(following_a_field_always_arrives)
{
    dice dice = 2;
    for (int32_t round = 0; round < 18; round++) {
        map map = random_map(&dice, round % 2);
        rig rig;
        open_rig(&rig, &map, 1);
        rig.settings.quality = round % 3;
        rig.radius = round < 12 ? 0.4f : 0.9f;
        world_pos goal = world_pos_from_vec3(tile_centre(&map, random_open_tile(&map, &dice)));
        assert_true(thg_navigator_snap_to_walkable(rig.navigator, &goal, rig.radius, 100));
        finish_building(&rig, goal);
        for (int32_t i = 0; i < 20; i++) {
            world_pos from = world_pos_from_vec3(tile_centre(&map, random_open_tile(&map, &dice)));
            assert_true(thg_navigator_snap_to_walkable(rig.navigator, &from, rig.radius, 100));
            advice first = ask(&rig, from);
            int32_t steps = first.zone == ZONE_FIELD ? steps_to_goal(&rig, from) : 0;
            assert_that(steps >= 0 && steps * 0.06 <= 1.2 * first.distance + 1, "round %d, body %d: %d steps for %g m",
                        round, i, steps, (double)first.distance);
        }
        close_rig(&rig);
    }
}

// The cost of the route from the centre of a tile; infinite where none is known.
static float known_distance(const rig *rig, const map *map, int32_t x, int32_t z)
{
    if (x < 0 || z < 0 || x >= map->columns || z >= map->rows) return INFINITY;
    const flow_field *field = thg_navigator_field(rig->navigator, 0, (body_class){.radius = rig->radius});
    world_pos centre = at((float)x + 0.5f, (float)z + 0.5f);
    cell_id cell = surface_locate(field->surface, surface_grid_point(field->surface, centre.x, centre.z), 0);
    return cell != NO_CELL && route_reaches_goal(field_cell(field, cell).route) ? field_cell(field, cell).distance
                                                                                : INFINITY;
}

TEST(a_corridor_has_no_dead_end)
{
    dice dice = 5;
    int32_t known = 0, open = 0;
    for (int32_t round = 0; round < 60; round++) {
        map map = random_map(&dice, round % 2);
        rig rig;
        open_rig(&rig, &map, 1);
        body_class body = {.radius = rig.radius};
        goal_request goal = {1, world_pos_from_vec3(tile_centre(&map, random_open_tile(&map, &dice))),
                             .on_demand = true};
        world_pos from = world_pos_from_vec3(tile_centre(&map, random_open_tile(&map, &dice)));
        route_inputs inputs = {.goals = &goal, .goal_count = 1, .bodies = &body, .body_count = 1};
        for (int32_t step = 0; step < 20; step++) {
            assert_ok(thg_navigator_update_goals(rig.navigator, &rig.settings, &inputs, NULL));
            thg_navigator_request_route(rig.navigator, 0, body, from, INFINITY);
            assert_ok(thg_navigator_build(rig.navigator, &rig.settings, &rig.scheduler, NULL));
        }
        for (int32_t tile = 0; tile < map.columns * map.rows; tile++) {
            int32_t x = tile % map.columns, z = tile / map.columns;
            float own = known_distance(&rig, &map, x, z), lowest = own;
            for (int32_t i = 0; i < 9; i++)
                lowest = fminf(lowest, known_distance(&rig, &map, x + i % 3 - 1, z + i / 3 - 1));
            assert_that(own == INFINITY || own < 1 || lowest < own, "round %d: tile %d, %d leads nowhere", round, x, z);
            known += own < INFINITY;
            open += tile_at(&map, x, z) != THRONG_TILE_SOLID;
        }
        close_rig(&rig);
    }
    assert_in_range(known, open / 10, open * 3 / 4);
}

TEST(zones_go_by_the_route_and_by_what_is_in_the_way)
{
    map map = open_map(60, 40);
    paint(&map, 21, 0, 22, 22, THRONG_TILE_SOLID);
    paint(&map, 50, 0, 51, 40, THRONG_TILE_SOLID);
    rig rig;
    open_rig(&rig, &map, 1);
    finish_building(&rig, at(20.5f, 15));
    assert_int_equal(ask(&rig, at(19.5f, 15)).zone, ZONE_RELEASE);
    assert_int_equal(ask(&rig, at(15, 15)).zone, ZONE_DIRECT);
    assert_near(ask(&rig, at(15, 15)).distance, 5.5, 1e-3);
    assert_int_equal(ask(&rig, at(5, 15)).zone, ZONE_FIELD);
    assert_int_equal(ask(&rig, at(22.5f, 15)).zone, ZONE_FIELD);
    assert_int_equal(ask(&rig, at(55, 15)).zone, ZONE_NO_ROUTE);
    assert_int_equal(ask(&rig, at(-5, 15)).zone, ZONE_NO_FIELD);

    // In sight past the end of the wall, but with no room for the body.
    finish_building(&rig, at(20.2f, 22.1f));
    assert_int_equal(ask(&rig, at(23, 22.1f)).zone, ZONE_FIELD);
    rig.settings.goal_release_distance = 7;
    finish_building(&rig, at(20.2f, 22.1f));
    assert_int_equal(ask(&rig, at(23, 22.1f)).zone, ZONE_RELEASE);
    close_rig(&rig);
}

static map winding_map(void)
{
    map map = open_map(MAP_SIDE, MAP_SIDE);
    for (int32_t z = 20; z < MAP_SIDE; z += 12)
        paint(&map, z % 24 == 20 ? 0 : 6, z, z % 24 == 20 ? 90 : 96, z + 1, THRONG_TILE_SOLID);
    return map;
}

TEST(the_goals_neighbourhood_is_refreshed_while_the_rest_keeps_old_routes)
{
    map map = winding_map();
    rig rig;
    open_rig(&rig, &map, 1);
    rig.settings.cell_budget = 1024;
    assert_ok(update(&rig, at(20, 10)));
    assert_true(thg_navigator_report(rig.navigator, 0, (body_class){.radius = rig.radius}).reachable_cells <= 1024);
    finish_building(&rig, at(20, 10));
    uint32_t version = thg_navigator_route_version(rig.navigator, 0);
    float far_before = ask(&rig, at(50, 94)).distance;
    for (int32_t step = 0; step < 12; step++) assert_ok(update(&rig, at(step ? 40 : 21, 10)));
    assert_true(thg_navigator_report(rig.navigator, 0, (body_class){.radius = rig.radius}).building);
    assert_true(ask(&rig, at(28, 10)).direction.x > 0.9f);
    assert_near(ask(&rig, at(50, 94)).distance, far_before, 0);
    assert_true(steps_to_goal(&rig, at(50, 94)) > 0);

    finish_building(&rig, at(40, 10));
    assert_near(ask(&rig, at(50, 94)).distance, far_before - 20, 1.5);
    assert_int_equal(thg_navigator_route_version(rig.navigator, 0), version);
    close_rig(&rig);
}

static uint64_t hash_of_chase(int32_t threads, int64_t refused_request)
{
    map map = winding_map();
    rig rig;
    open_rig(&rig, &map, threads);
    rig.settings.cell_budget = 6000;
    if (refused_request) rig.ledger.refused_request = rig.ledger.requests + refused_request;
    uint64_t hash = 0;
    int64_t requests = 0;
    for (int32_t step = 0; step < 40; step++) {
        world_pos goal = at(5 + (float)step * 0.7f, 10);
        if (update(&rig, goal) != THRONG_OK) assert_ok(update(&rig, goal));
        if (!step) requests = rig.ledger.requests;
        hash = thg_navigator_hash(hash, rig.navigator);
    }
    assert_int_equal(rig.ledger.requests, requests);
    close_rig(&rig);
    return hash;
}

TEST(threads_and_refused_memory_change_nothing_and_a_chase_allocates_nothing)
{
    uint64_t hash = hash_of_chase(1, 0);
    assert_int_equal(hash_of_chase(2, 0), hash);
    assert_int_equal(hash_of_chase(7, 0), hash);
    for (int64_t request = 1; request < 24; request++) assert_int_equal(hash_of_chase(1, request), hash);
}

TEST(sizes_that_fit_the_same_gaps_share_a_field)
{
    map map = winding_map();
    rig rig;
    open_rig(&rig, &map, 1);
    body_class radii[20] = {{.radius = 0.2f}, {.radius = 0.45f}};
    for (int32_t i = 2; i < COUNT_OF(radii); i++) radii[i].radius = 0.4f * (float)i;
    route_inputs inputs = {
        .goals = &(goal_request){1, .at = at(9, 9)}, .goal_count = 1, .bodies = radii, .body_count = COUNT_OF(radii)};
    assert_ok(thg_navigator_update_goals(rig.navigator, &rig.settings, &inputs, NULL));
    assert_ptr_equal(thg_navigator_field(rig.navigator, 0, (body_class){.radius = 0.2f}),
                     thg_navigator_field(rig.navigator, 0, (body_class){.radius = 0.45f}));
    assert_ptr_not_equal(thg_navigator_field(rig.navigator, 0, (body_class){.radius = 0.45f}),
                         thg_navigator_field(rig.navigator, 0, (body_class){.radius = 0.8f}));
    for (int32_t i = 0; i < COUNT_OF(radii); i++) {
        float radius = thg_navigator_field(rig.navigator, 0, radii[i])->state.radius;
        assert_true(radius >= radii[i].radius && radius <= max_float(1.5f * radii[i].radius, 0.45f));
    }
    assert_null(thg_navigator_field(rig.navigator, 1, (body_class){.radius = 0.4f}));
    close_rig(&rig);
}

TEST(a_copy_of_a_half_built_field_shares_its_tiles_and_goes_on_alike)
{
    map map = winding_map();
    rig rig;
    open_rig(&rig, &map, 1);
    finish_building(&rig, at(20, 10));
    rig.settings.cell_budget = 4000;
    assert_ok(update(&rig, at(70, 10)));
    assert_true(thg_navigator_report(rig.navigator, 0, (body_class){.radius = rig.radius}).building);
    const tile_store *store = rig.navigator->store;
    int32_t tiles = store->flow_tiles.used + store->wavefront_tiles.used;
    uint64_t half_built = thg_navigator_hash(0, rig.navigator);
    navigator *copy = thg_navigator_copy(rig.navigator), *original = rig.navigator;
    assert_int_equal(store->flow_tiles.used + store->wavefront_tiles.used, tiles);

    float before = ask(&rig, at(50, 94)).distance;
    finish_building(&rig, at(70, 10));
    rig.navigator = copy;
    assert_int_equal(thg_navigator_hash(0, copy), half_built);
    assert_near(ask(&rig, at(50, 94)).distance, before, 0);
    finish_building(&rig, at(70, 10));
    assert_int_equal(thg_navigator_hash(0, copy), thg_navigator_hash(0, original));
    thg_navigator_destroy(original);
    close_rig(&rig);
}

static void margins_tell_inside_from_outside_and_each_side_from_the_others(void **state)
{
    (void)state;
    ground_rect rect =
        frame_bounds(&(surface_frame){.origin_x = -2, .origin_z = 1, .cell_size = 0.5f, .columns = 10, .rows = 4});
    // Every box with its corners on a lattice of half metres round the bounds, which run from (-2, 1) to (3, 3).
    for (int i = 0; i < 15 * 15 * 4 * 4; i++) {
        int column = i % 15, row = i / 15 % 15, width = i / 225 % 4, depth = i / 900;
        vec2 low = {(float)column / 2 - 3.5f, (float)row / 2 - 2};
        vec2 high = {low.x + (float)width / 2, low.z + (float)depth / 2};
        rect_margins inner = margins_in_rect(rect, low, high), outer = margins_in_rect(rect, high, low);
        assert_int_equal(inner.from_min >= 0, low.x >= -2 && low.z >= 1);
        assert_int_equal(inner.to_max >= 0, high.x <= 3 && high.z <= 3);
        assert_int_equal(inner.to_max > 0, high.x < 3 && high.z < 3);
        assert_int_equal(outer.from_min < 0 || outer.to_max < 0, high.x < -2 || high.z < 1 || low.x > 3 || low.z > 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_move_takes_a_body_into_or_through_a_wall),
        cmocka_unit_test(a_body_glides_along_a_wall_at_its_margin),
        cmocka_unit_test(the_margin_gives_way_in_a_door),
        cmocka_unit_test(following_a_field_always_arrives),
        cmocka_unit_test(a_corridor_has_no_dead_end),
        cmocka_unit_test(zones_go_by_the_route_and_by_what_is_in_the_way),
        cmocka_unit_test(the_goals_neighbourhood_is_refreshed_while_the_rest_keeps_old_routes),
        cmocka_unit_test(threads_and_refused_memory_change_nothing_and_a_chase_allocates_nothing),
        cmocka_unit_test(sizes_that_fit_the_same_gaps_share_a_field),
        cmocka_unit_test(a_copy_of_a_half_built_field_shares_its_tiles_and_goes_on_alike),
        cmocka_unit_test(margins_tell_inside_from_outside_and_each_side_from_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
