#include "rig/plan.h"

#include "rig/check.h"

static point tile_centre(const plan *plan, int column, int row)
{
    return point_add(plan->corner, (point){column + 0.5, row + 0.5});
}

plan plan_room(box floor)
{
    plan room = {.corner = {floor.min_x - 1, floor.min_z - 1},
                 .columns = (int)lround(floor.max_x - floor.min_x) + 2,
                 .rows = (int)lround(floor.max_z - floor.min_z) + 2};
    room.tiles = allocate(room.columns * room.rows, 1);
    plan_fill(&room, floor, THRONG_TILE_OPEN);
    return room;
}

void plan_fill(plan *plan, box area, uint8_t tile)
{
    for (int row = 0; row < plan->rows; row++) {
        for (int column = 0; column < plan->columns; column++) {
            point at = tile_centre(plan, column, row);
            if (at.x > area.min_x && at.x < area.max_x && at.z > area.min_z && at.z < area.max_z)
                plan->tiles[row * plan->columns + column] = tile;
        }
    }
}

static int tile_under(double offset, int tiles) { return offset < 0 ? 0 : offset >= tiles ? tiles - 1 : (int)offset; }

double plan_intrusion(const plan *plan, point centre, double radius)
{
    point local = point_sub(centre, plan->corner);
    double nearest = radius;
    for (int row = tile_under(local.z - radius, plan->rows); row <= tile_under(local.z + radius, plan->rows); row++) {
        int last = tile_under(local.x + radius, plan->columns);
        for (int column = tile_under(local.x - radius, plan->columns); column <= last; column++) {
            if (plan->tiles[row * plan->columns + column] != THRONG_TILE_SOLID) continue;
            point offset = point_sub(centre, tile_centre(plan, column, row));
            point gap = {fmax(fabs(offset.x) - 0.5, 0), fmax(fabs(offset.z) - 0.5, 0)};
            nearest = fmin(nearest, point_length(gap));
        }
    }
    return 1 - nearest / radius;
}

throng_status plan_add_to_world(const plan *plan, const frame *frame, throng_world *world, throng_collider_id *collider)
{
    throng_vec3 a = frame_to_world(frame, plan->corner);
    throng_vec3 b = frame_to_world(frame, point_add(plan->corner, (point){plan->columns, plan->rows}));
    throng_tile_grid_def def =
        throng_default_tile_grid_def((int32_t)lroundf(fabsf(b.x - a.x)), (int32_t)lroundf(fabsf(b.z - a.z)));
    def.origin = (throng_vec3){fminf(a.x, b.x), plan->height, fminf(a.z, b.z)};
    assert_true(frame->x_axis.x == 0 || frame->x_axis.z == 0);

    uint8_t *tiles = allocate(def.columns * def.rows, 1);
    for (int row = 0; row < plan->rows; row++) {
        for (int column = 0; column < plan->columns; column++) {
            throng_vec3 at = frame_to_world(frame, tile_centre(plan, column, row));
            tiles[(int)(at.z - def.origin.z) * def.columns + (int)(at.x - def.origin.x)] =
                plan->tiles[row * plan->columns + column];
        }
    }
    throng_status status = throng_world_add_tile_grid(world, &def, tiles, collider);
    free(tiles);
    return status;
}
