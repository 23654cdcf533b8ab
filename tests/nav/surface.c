// Surfaces of tile grids, against plain answers.
#include "maps.h"
#include "support/allocator.h"

enum { MAPS = 20 };
static throng_cell cells[MAP_TILES];
static double distances[MAP_TILES];

static void check_links(const map *map, const throng_cell *cell)
{
    static const int32_t dx[] = {1, 1, 0, -1, -1, -1, 0, 1}, dz[] = {0, 1, 1, 1, 0, -1, -1, -1};
    for (int32_t k = 0; k < 8; k++) {
        int32_t x = cell->column + dx[k], z = cell->row + dz[k];
        assert_int_equal(cell->links >> k & 1,
                         tile_at(map, x, z) && tile_at(map, x, cell->row) && tile_at(map, cell->column, z));
    }
}

TEST(cells_have_the_right_links_islands_and_clearance)
{
    dice dice = 1;
    for (int32_t round = 0; round < MAPS; round++) {
        map map = random_map(&dice, true);
        throng_surface *surface = bake_map(&map, plain_bake_def());
        throng_surface_info info = info_of(surface);
        int32_t open = 0, seed = random_open_tile(&map, &dice);
        for (int32_t i = 0; i < map.columns * map.rows; i++) open += map.tiles[i] != 0;
        assert_int_equal(info.walkable_cells, open);
        assert_int_equal(info.cells, map.columns * map.rows);

        throng_cell home = {.size = sizeof home};
        assert_ok(throng_surface_find_cell(surface, tile_centre(&map, seed), &home, NULL));
        grid_distances(&map, seed, distances);
        cells[0].size = sizeof cells[0];
        assert_ok(throng_surface_read_cells(surface, 0, open, cells, NULL));
        assert_memory_equal(&cells[home.index], &home, sizeof home);
        for (const throng_cell *cell = cells; cell < cells + open; cell++) {
            assert_int_equal(cell->island == home.island, !isinf(distances[cell->row * map.columns + cell->column]));
            assert_in_range(cell->island, 0, info.islands - 1);
            assert_near(cell->cost, tile_at(&map, cell->column, cell->row), 0);
            check_links(&map, cell);
            double centred = fmin(distance_to_walls(&map, cell->centre.x, cell->centre.z), 12);
            assert_true(cell->clearance > centred - 0.02 && cell->clearance < centred + 0.72);
        }
        throng_surface_destroy(surface);
    }
}

TEST(walls_are_the_outline_and_face_the_open)
{
    dice dice = 2;
    for (int32_t round = 0; round < MAPS; round++) {
        map map = random_map(&dice, false);
        throng_surface *surface = bake_map(&map, plain_bake_def());
        double outline = 0;
        for (int32_t z = 0; z <= map.rows; z++)
            for (int32_t x = 0; x <= map.columns; x++)
                outline +=
                    (tile_at(&map, x, z) != tile_at(&map, x - 1, z)) + (tile_at(&map, x, z) != tile_at(&map, x, z - 1));
        for (int32_t i = info_of(surface).walls - 1; i >= 0; i--) {
            throng_wall wall = {.size = sizeof wall};
            assert_ok(throng_surface_read_walls(surface, i, 1, &wall, NULL));
            double length = planar_distance(wall.from, wall.to), dx = wall.to.x - wall.from.x,
                   dz = wall.to.z - wall.from.z;
            double x = wall.from.x + dx * 0.25 / length, z = wall.from.z + dz * 0.25 / length;
            assert_near(distance_to_walls(&map, x, z), 0, 1e-6);
            assert_near(distance_to_walls(&map, x - dz * 0.1 / length, z + dx * 0.1 / length), 0.1, 1e-6);
            outline -= length;
        }
        assert_near(outline, 0, 1e-3);
        throng_surface_destroy(surface);
    }
}

static throng_vec3 point_near(dice *dice, throng_vec3 middle, float reach)
{
    middle.x += roll_between(dice, -reach, reach);
    middle.z += roll_between(dice, -reach, reach);
    return middle;
}

TEST(lines_are_clear_when_no_point_of_them_is_near_a_wall)
{
    dice dice = 3;
    int32_t counts[2] = {0};
    for (int32_t round = 0; round < MAPS; round++) {
        map map = random_map(&dice, false);
        throng_surface *surface = bake_map(&map, plain_bake_def());
        for (int32_t i = 0; i < 60; i++) {
            throng_vec3 from = point_near(&dice, tile_centre(&map, random_open_tile(&map, &dice)), 0.45f);
            throng_vec3 to = point_near(&dice, from, 6);
            float radius = i % 2 ? 0 : roll_between(&dice, 0.1f, 1.5f);
            double least = INFINITY;
            for (int32_t k = 0; k <= 400; k++)
                least = fmin(least, distance_to_walls(&map, from.x + (to.x - from.x) * (k / 400.0),
                                                      from.z + (to.z - from.z) * (k / 400.0)));
            if (least > 0 && fabs(least - radius) < 0.02) continue;
            assert_int_equal(line_is_clear(surface, from, to, radius), least > radius);
            counts[least > radius]++;
        }
        throng_surface_destroy(surface);
    }
    assert_true(counts[0] > 100 && counts[1] > 100);
}

TEST(nearest_and_random_points_fit)
{
    dice dice = 4;
    for (int32_t round = 0; round < MAPS; round++) {
        map map = random_map(&dice, false);
        throng_surface *surface = bake_map(&map, plain_bake_def());
        int32_t home = random_open_tile(&map, &dice);
        grid_distances(&map, home, distances);
        for (uint64_t i = 0; i < 30; i++) {
            throng_vec3 point = point_near(&dice, tile_centre(&map, random_open_tile(&map, &dice)), 8), found;
            double nearest_centre = INFINITY;
            for (int32_t k = 0; k < map.columns * map.rows; k++)
                if (map.tiles[k]) nearest_centre = fmin(nearest_centre, planar_distance(point, tile_centre(&map, k)));
            assert_ok(throng_surface_nearest_point(surface, point, 0.4f, 100, &found, NULL));
            assert_true(distance_to_walls(&map, found.x, found.z) > 0.39);
            assert_true(planar_distance(point, found) <= nearest_centre + 0.01);
            if (distance_to_walls(&map, point.x, point.z) > 0.4) assert_near(planar_distance(point, found), 0, 1e-4);

            assert_ok(throng_surface_random_point(surface, tile_centre(&map, home), 0.4f, i, &found, NULL));
            assert_true(distance_to_walls(&map, found.x, found.z) > 0.39);
            assert_true(distances[(int32_t)found.z * map.columns + (int32_t)found.x] < INFINITY);
        }
        throng_surface_destroy(surface);
    }
}

TEST(grids_far_apart_cost_only_their_own_cells)
{
    map map = open_map(30, 30);
    throng_level *level = level_with(1);
    throng_tile_grid_def grid = throng_default_tile_grid_def(30, 30);
    const float corners[] = {-15000, 15000, 15020};
    for (int32_t i = 0; i < COUNT_OF(corners); i++) {
        grid.origin = (throng_vec3){corners[i], 3, corners[i]};
        assert_ok(throng_level_add_tile_grid(level, &grid, map.tiles, NULL, NULL));
    }
    throng_surface *surface = bake_level(level, plain_bake_def());
    throng_surface_info info = info_of(surface);
    assert_int_equal(info.walkable_cells, 3 * 900 - 100);
    assert_int_equal(info.islands, 2);
    assert_true(info.memory_bytes < 1 << 20);
    throng_field *field = field_to(surface, THRONG_FLOW_GRID, 0, (throng_vec3){15000.5f, 0, 15000.5f});
    assert_near(sample_at(field, (throng_vec3){15049.5f, 0, 15049.5f}).distance, 49 * sqrt(2), 1e-3);
    throng_field_destroy(field);
    throng_surface_destroy(surface);
    throng_level_destroy(level);
}

TEST(refusals_name_the_cause)
{
    throng_level *level = level_with(1);
    throng_bake_def def = throng_default_bake_def();
    throng_surface *surface;
    throng_error error;
    assert_error(throng_level_bake(level, &def, &surface, &error), THRONG_ERROR_STATE, &error, "no colliders");
    throng_level_destroy(level);

    map map = open_map(6, 6);
    surface = bake_map(&map, def);
    throng_vec3 inside = {3, 0, 3}, outside = {30, 0, 3}, found;
    throng_cell cell = {.size = sizeof cell};
    assert_error(throng_surface_find_cell(surface, outside, &cell, &error), THRONG_ERROR_NOT_FOUND, &error, "walkable");
    assert_error(throng_surface_read_cells(surface, 36, 1, &cell, &error), THRONG_ERROR_ARGUMENT, &error, "36 cells");
    assert_error(throng_surface_nearest_point(surface, outside, 0.4f, 20, &found, &error), THRONG_ERROR_NOT_FOUND,
                 &error, "20 m");
    assert_error(throng_surface_nearest_point(surface, inside, -1, 20, &found, &error), THRONG_ERROR_ARGUMENT, &error,
                 "radius");
    assert_error(throng_surface_random_point(surface, inside, 4, 0, &found, &error), THRONG_ERROR_NOT_FOUND, &error,
                 "fits nowhere");
    throng_surface_destroy(surface);
}

static throng_status bake_and_route(ledger *ledger, const map *map)
{
    throng_level_def level_def = throng_default_level_def();
    level_def.threads = 1;
    level_def.allocator = ledger_allocator(ledger);
    throng_tile_grid_def grid = throng_default_tile_grid_def(map->columns, map->rows);
    throng_bake_def bake_def = throng_default_bake_def();
    throng_field_def field_def = throng_default_field_def();
    throng_level *level = NULL;
    throng_surface *surface = NULL;
    throng_field *field = NULL;
    throng_status status = throng_level_create(&level_def, &level, NULL);
    if (!status) status = throng_level_add_tile_grid(level, &grid, map->tiles, NULL, NULL);
    if (!status) status = throng_level_bake(level, &bake_def, &surface, NULL);
    throng_level_destroy(level);
    if (!status) status = throng_field_create(surface, &field_def, &field, NULL);
    if (!status) status = throng_field_build(field, (throng_vec3){3, 0, 3}, NULL);
    throng_field_destroy(field);
    throng_surface_destroy(surface);
    return status;
}

TEST(each_allocation_can_fail)
{
    dice dice = 5;
    map map = random_map(&dice, false);
    ledger whole = {0};
    assert_ok(bake_and_route(&whole, &map));
    for (int64_t request = 1; request <= whole.requests; request++) {
        ledger ledger = {.refused_request = request};
        assert_int_equal(bake_and_route(&ledger, &map), THRONG_ERROR_MEMORY);
        assert_int_equal(ledger.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_have_the_right_links_islands_and_clearance),
        cmocka_unit_test(walls_are_the_outline_and_face_the_open),
        cmocka_unit_test(lines_are_clear_when_no_point_of_them_is_near_a_wall),
        cmocka_unit_test(nearest_and_random_points_fit),
        cmocka_unit_test(grids_far_apart_cost_only_their_own_cells),
        cmocka_unit_test(refusals_name_the_cause),
        cmocka_unit_test(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
