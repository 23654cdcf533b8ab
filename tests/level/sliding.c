// The quick ways in which a batch of moves is held at walls, against the oracle of sliding each body along them.
#include "nav/navigator.h"
#include "nav/query/walls.h"
#include "support/dice.h"
#include "support/fixture.h"
#include "world/world.h"

enum { SIDE = 30, BATCH = 64 };

// Random solid squares, baked as a tile grid, or as a mesh with this cell size.
static throng_world *world_of_squares(dice *dice, float cell_size)
{
    throng_world *world = small_world(1);
    uint8_t tiles[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) tiles[i] = roll_below(dice, 4) ? THRONG_TILE_OPEN : THRONG_TILE_SOLID;
    throng_tile_grid_def grid = throng_default_tile_grid_def(SIDE, SIDE);
    throng_bake_def bake = throng_default_bake_def();
    bake.cell_size = cell_size;
    assert_ok(throng_world_add_tile_grid(world, &grid, tiles, NULL));
    assert_ok(throng_world_bake(world, &bake));
    run_steps(world, 1);
    return world;
}

static void compare_moves(float cell_size)
{
    dice dice = 7;
    throng_world *world = world_of_squares(&dice, cell_size);
    const surface *surface = world->navigator->surface;
    float scale = surface->cells_per_metre, margin = world->navigator->wall_margin;
    int32_t pushed = 0;
    for (int round = 0; round < 100; round++) {
        fixed x[BATCH], z[BATCH], to_x[BATCH], to_z[BATCH];
        float y[BATCH] = {0}, to_y[BATCH], radius[BATCH], heights[BATCH] = {0};
        uint8_t constraints[BATCH];
        world_pos expected[BATCH];
        for (int i = 0; i < BATCH; i++) {
            radius[i] = roll_between(&dice, 0.2f, 0.48f);
            world_pos from = {to_fixed(roll_between(&dice, 1, SIDE - 1)), 0, 0};
            from.z = to_fixed(roll_between(&dice, 1, SIDE - 1));
            assert_true(thg_surface_snap_to_walkable(surface, &from, radius[i] + margin, 100));
            vec2 move = vec2_scale(thg_direction_of_yaw(roll_between(&dice, 0, 6.28f)), 0.1f);
            surface_point start = thg_find_surface_point(surface, surface_grid_point(surface, from.x, from.z), 0);
            surface_point end =
                thg_slide_along_walls(surface, start, vec2_scale(move, scale), radius[i] * scale, margin * scale);
            expected[i] = thg_grid_point_to_world(surface, end.where, end.y);
            world_pos to = world_pos_moved(from, move);
            pushed += vec2_length(world_pos_delta(to, expected[i])) > 0.02f;
            x[i] = from.x;
            z[i] = from.z;
            to_x[i] = to.x;
            to_z[i] = to.z;
        }
        thg_navigator_constrain_moves(world->navigator,
                                      (body_span){.count = BATCH, .x = x, .z = z, .y = y, .radius = radius}, heights,
                                      to_x, to_z, to_y, constraints);
        for (int i = 0; i < BATCH; i++) {
            assert_near(vec2_length(world_pos_delta(expected[i], (world_pos){to_x[i], to_z[i], 0})), 0, 0.005);
            assert_near(to_y[i], expected[i].y, 1e-4);
        }
    }
    assert_true(pushed > 500);
    throng_world_destroy(world);
}

TEST(moves_on_a_tile_grid_end_where_sliding_ends) { compare_moves(THRONG_BAKE_AUTO); }

TEST(moves_on_a_mesh_end_where_sliding_ends) { compare_moves(0.32f); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_on_a_tile_grid_end_where_sliding_ends),
        cmocka_unit_test(moves_on_a_mesh_end_where_sliding_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
