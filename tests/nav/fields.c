// Fields that stand alone, against plain answers.
#include "maps.h"

enum { MAPS = 25, MOST_CORNERS = 512 };
static double expected[MAP_TILES];

static throng_flow_status expected_status(const map *map, int32_t index, int32_t goal)
{
    if (!map->tiles[index]) return THRONG_FLOW_STATUS_UNWALKABLE;
    if (index == goal) return THRONG_FLOW_STATUS_GOAL;
    return isinf(expected[index]) ? THRONG_FLOW_STATUS_UNREACHABLE : THRONG_FLOW_STATUS_FLOW;
}

static void check_quality(throng_flow_quality quality, bool costly)
{
    dice dice = 100;
    for (int32_t round = 0; round < MAPS; round++) {
        map map = random_map(&dice, costly);
        int32_t goal = random_open_tile(&map, &dice);
        grid_distances(&map, goal, expected);
        throng_surface *surface = bake_map(&map, plain_bake_def());
        throng_field *field = field_to(surface, quality, 0, tile_centre(&map, goal));
        for (int32_t i = 0; i < map.columns * map.rows; i++) {
            throng_flow_sample sample = sample_at(field, tile_centre(&map, i));
            assert_int_equal(sample.status, expected_status(&map, i, goal));
            if (sample.status != THRONG_FLOW_STATUS_FLOW) continue;
            assert_near(hypotf(sample.direction.x, sample.direction.z), 1, 1e-3);
            double straight = planar_distance(tile_centre(&map, i), tile_centre(&map, goal));
            if (quality != THRONG_FLOW_EIKONAL) assert_near(sample.distance, expected[i], 1e-4 * expected[i]);
            assert_true(sample.distance >= straight - 1e-3 && sample.distance <= expected[i] + 0.1);
        }
        throng_field_destroy(field);
        throng_surface_destroy(surface);
    }
}

TEST(grid_and_smooth_distances_are_exact)
{
    check_quality(THRONG_FLOW_GRID, false);
    check_quality(THRONG_FLOW_GRID, true);
    check_quality(THRONG_FLOW_SMOOTH, true);
}

TEST(eikonal_distances_lie_between_straight_and_grid)
{
    check_quality(THRONG_FLOW_EIKONAL, false);
    check_quality(THRONG_FLOW_EIKONAL, true);
}

// The worst angle between the field and the straight way, in degrees, on a circle of 40 m.
static double worst_angle(throng_flow_quality quality)
{
    map map = open_map(MAP_SIDE, MAP_SIDE);
    throng_surface *surface = bake_map(&map, plain_bake_def());
    throng_field *field = field_to(surface, quality, 0, (throng_vec3){48.5f, 0, 48.5f});
    double worst = 0;
    for (int32_t step = 0; step < 360; step++) {
        float x = cosf((float)step), z = sinf((float)step);
        throng_vec2 way = sample_at(field, (throng_vec3){48.5f + 40 * x, 0, 48.5f + 40 * z}).direction;
        worst = fmax(worst, acos(fmin(-way.x * x - way.z * z, 1)) * 57.2958);
    }
    throng_field_destroy(field);
    throng_surface_destroy(surface);
    return worst;
}

TEST(each_quality_points_truer_than_the_last)
{
    assert_true(worst_angle(THRONG_FLOW_GRID) > 35);
    assert_in_range(worst_angle(THRONG_FLOW_SMOOTH), 15, 25);
    assert_true(worst_angle(THRONG_FLOW_EIKONAL) < 4);
}

static void check_route(const map *map, const throng_field *field, throng_vec3 from, throng_vec3 goal, double longest)
{
    throng_vec3 corners[MOST_CORNERS];
    throng_route route = {.size = sizeof route};
    assert_ok(throng_field_route(field, from, corners, MOST_CORNERS, &route, NULL));
    assert_near(planar_distance(corners[0], from) + planar_distance(corners[route.point_count - 1], goal), 0, 1e-3);
    double length = 0;
    for (int32_t i = 1; i < route.point_count; i++) {
        throng_vec3 a = corners[i - 1], b = corners[i];
        length += planar_distance(a, b);
        for (int32_t k = 0; k < 40; k++)
            assert_true(distance_to_walls(map, a.x + (b.x - a.x) * (k / 40.0), a.z + (b.z - a.z) * (k / 40.0)) > 0.49);
    }
    assert_near(route.length, length, 1e-2);
    assert_true(length <= longest);
}

TEST(routes_keep_clear_of_walls_and_a_partial_build_gives_the_same)
{
    dice dice = 200;
    for (int32_t round = 0; round < 3 * MAPS; round++) {
        map map = random_map(&dice, false);
        int32_t goal = random_open_tile(&map, &dice), start = random_open_tile(&map, &dice);
        throng_vec3 to = tile_centre(&map, goal), from = tile_centre(&map, start);
        grid_distances(&map, goal, expected);
        throng_surface *surface = bake_map(&map, plain_bake_def());
        throng_field *field = field_to(surface, round % 3, 0, to);
        throng_flow_sample whole = sample_at(field, from);
        assert_ok(throng_field_build_from(field, to, from, NULL));
        assert_int_equal(sample_at(field, from).status, whole.status);
        assert_near(sample_at(field, from).distance, whole.distance, 0.05);
        if (isinf(expected[start]))
            assert_int_equal(route_from(field, from).point_count, 0);
        else
            check_route(&map, field, from, to, expected[start] * 1.02 + 1e-3);
        throng_field_destroy(field);
        throng_surface_destroy(surface);
    }
}

TEST(a_cut_off_island_leads_to_its_cell_nearest_the_goal)
{
    dice dice = 300;
    int32_t checked = 0;
    for (int32_t round = 0; round < 2 * MAPS; round++) {
        map map = random_map(&dice, false);
        int32_t start = random_open_tile(&map, &dice), nearest = start;
        paint(&map, 0, start / map.columns < 6 ? 7 : 5, map.columns, start / map.columns < 6 ? 8 : 6,
              THRONG_TILE_SOLID);
        throng_vec3 goal = tile_centre(&map, random_open_tile(&map, &dice));
        goal.x += 0.137f;
        goal.z += 0.291f;
        throng_surface *surface = bake_map(&map, plain_bake_def());
        throng_field *field = field_to(surface, THRONG_FLOW_GRID, 0, goal);
        throng_flow_sample sample = sample_at(field, tile_centre(&map, start));
        if (sample.status == THRONG_FLOW_STATUS_UNREACHABLE) {
            grid_distances(&map, start, expected);
            for (int32_t i = 0; i < map.columns * map.rows; i++)
                if (!isinf(expected[i]) &&
                    planar_distance(tile_centre(&map, i), goal) < planar_distance(tile_centre(&map, nearest), goal))
                    nearest = i;
            assert_near(sample.distance, expected[nearest], 1e-2);
            checked++;
        }
        throng_field_destroy(field);
        throng_surface_destroy(surface);
    }
    assert_true(checked > 5);
}

TEST(a_body_passes_exactly_the_gaps_that_it_fits)
{
    for (int32_t gap = 1; gap <= 6; gap++)
        for (int32_t too_large = 0; too_large < 2; too_large++) {
            map map = open_map(40, 40);
            paint(&map, 20, 0, 21, 40, THRONG_TILE_SOLID);
            paint(&map, 20, 11, 21, 11 + gap, THRONG_TILE_OPEN);
            throng_surface *surface = bake_map(&map, throng_default_bake_def());
            float radius = (float)gap / 2 + (too_large ? 0.03f : 0);
            throng_field *field = field_to(surface, THRONG_FLOW_EIKONAL, radius, (throng_vec3){32, 0, 30});
            assert_int_equal(sample_at(field, (throng_vec3){8, 0, 30}).status,
                             too_large ? THRONG_FLOW_STATUS_UNREACHABLE : THRONG_FLOW_STATUS_FLOW);
            throng_field_destroy(field);
            throng_surface_destroy(surface);
        }
}

TEST(a_taut_route_goes_round_dear_ground)
{
    map map = open_map(40, 40);
    paint(&map, 15, 10, 25, 30, 20);
    throng_surface *surface = bake_map(&map, plain_bake_def());
    throng_field *field = field_to(surface, THRONG_FLOW_EIKONAL, 0, (throng_vec3){35, 0, 20});
    assert_near(route_from(field, (throng_vec3){5, 0, 20}).length, 10 + 2 * hypot(10, 10), 1.5);
    throng_field_destroy(field);
    throng_surface_destroy(surface);
}

TEST(statuses_and_refusals)
{
    map map = open_map(20, 20);
    paint(&map, 8, 8, 12, 12, THRONG_TILE_SOLID);
    throng_surface *surface = bake_map(&map, plain_bake_def());
    throng_field_def def = throng_default_field_def();
    throng_field *field;
    throng_error error;
    throng_vec3 from = {2, 0, 10}, corners[2];
    assert_ok(throng_field_create(surface, &def, &field, NULL));
    assert_string_equal(throng_flow_status_name(sample_at(field, from).status), "invalid field");
    assert_null(throng_flow_status_name(THRONG_FLOW_STATUS_INVALID + 1));

    assert_ok(throng_field_build(field, (throng_vec3){11.9f, 0, 10.5f}, NULL));
    assert_int_equal(sample_at(field, (throng_vec3){12.5f, 0, 10.5f}).status, THRONG_FLOW_STATUS_GOAL);
    assert_int_equal(sample_at(field, (throng_vec3){-1, 0, 5}).status, THRONG_FLOW_STATUS_OFF_GRID);
    throng_route route = {.size = sizeof route};
    assert_int_equal(throng_field_route(field, from, corners, 2, &route, NULL), THRONG_PARTIAL);
    assert_true(route.point_count > 2);

    assert_error(throng_field_build(field, (throng_vec3){NAN, 0, 0}, &error), THRONG_ERROR_ARGUMENT, &error, "goal");
    assert_error(throng_field_route(field, from, NULL, -1, &route, &error), THRONG_ERROR_ARGUMENT, &error, "capacity");
    assert_int_equal(sample_at(field, from).status, THRONG_FLOW_STATUS_FLOW);
    throng_field_destroy(field);
    def.quality = 7;
    assert_error(throng_field_create(surface, &def, &field, &error), THRONG_ERROR_ARGUMENT, &error, "quality");
    throng_surface_destroy(surface);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grid_and_smooth_distances_are_exact),
        cmocka_unit_test(eikonal_distances_lie_between_straight_and_grid),
        cmocka_unit_test(each_quality_points_truer_than_the_last),
        cmocka_unit_test(routes_keep_clear_of_walls_and_a_partial_build_gives_the_same),
        cmocka_unit_test(a_cut_off_island_leads_to_its_cell_nearest_the_goal),
        cmocka_unit_test(a_body_passes_exactly_the_gaps_that_it_fits),
        cmocka_unit_test(a_taut_route_goes_round_dear_ground),
        cmocka_unit_test(statuses_and_refusals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
