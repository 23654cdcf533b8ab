// The cost that obstacles add to a field's ground, and the test of a line against them.
#include "nav/flow/obstacles.h"

// Ground inside an obstacle costs this many times its length. The cost falls to nothing extra where a body is clear.
#define INSIDE_COST 400.0f
// An obstacle reaches at least this many cells beyond its outline, so that no route slips through a thin one.
#define MIN_REACH 0.75f
// An obstacle whose foot is this many metres above a floor is not in the way on that floor.
#define HEADROOM 1.5f

static bool stands_on_floor(const route_obstacle *obstacle, float floor)
{
    return floor > obstacle->shape.centre.y - HEADROOM && floor < obstacle->shape.centre.y + obstacle->height;
}

bounds thg_obstacle_bounds(const surface *surface, const route_obstacle *obstacle, float radius)
{
    const outline *shape = &obstacle->shape;
    vec2 forward = {fabsf(shape->forward.x), fabsf(shape->forward.z)};
    float rim = shape->radius + max_float(radius, surface->frame.wall_clearance_distance) + surface->frame.cell_size;
    return bounds_around(world_pos_to_vec3(shape->centre),
                         (vec3){forward.z * shape->half_extents.x + forward.x * shape->half_extents.z + rim,
                                obstacle->height + HEADROOM,
                                forward.x * shape->half_extents.x + forward.z * shape->half_extents.z + rim});
}

// Lowers each cell's gap, in cells, to that from an obstacle. `corner` is the obstacle's offset to the tile's corner.
static void lower_gaps(const surface *surface, const tile_layer *layer, const route_obstacle *obstacle, vec2 corner,
                       float gaps[WINDOW_CELLS])
{
    const outline *shape = &obstacle->shape;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (!surface->frame.is_tile_grid && !stands_on_floor(obstacle, layer->height[at])) continue;
        vec2 offset = vec2_add(corner, vec2_scale(window_centre(at), surface->frame.cell_size));
        vec2 outside = {max_float(fabsf(vec2_cross(offset, shape->forward)) - shape->half_extents.x, 0),
                        max_float(fabsf(vec2_dot(offset, shape->forward)) - shape->half_extents.z, 0)};
        gaps[at] = min_float(gaps[at], max_float(vec2_length(outside) - shape->radius, 0) * surface->cells_per_metre);
    }
}

void thg_obstacles_raise_costs(obstacle_view view, const surface *surface, int32_t index, float costs[WINDOW_CELLS])
{
    if (!view.count) return;
    const tile_layer *layer = surface->layers[index];
    world_pos corner = cell_centre(surface, make_cell_id(index, window_index(0, 0)));
    float cell_size = surface->frame.cell_size, gaps[WINDOW_CELLS];
    float rim = max_float(view.radius, surface->frame.wall_clearance_distance) + WINDOW_SIDE * cell_size;
    corner = world_pos_moved(corner, (vec2){-cell_size / 2, -cell_size / 2});
    bool overlaps = false;
    for (int32_t i = 0; i < view.count; i++) {
        const route_obstacle *each = &view.items[i];
        vec2 offset = world_pos_delta(each->shape.centre, corner);
        float reach = each->shape.half_extents.x + each->shape.half_extents.z + each->shape.radius + rim;
        if (each->height == 0 || each->goal_slot == view.goal_slot ||
            max_float(fabsf(offset.x), fabsf(offset.z)) > reach)
            continue;
        for (int32_t at = 0; !overlaps && at < WINDOW_CELLS; at++) gaps[at] = UINT16_MAX / CLEARANCE_STEPS;
        overlaps = true;
        lower_gaps(surface, layer, each, offset, gaps);
    }
    // A corner can reach in between the centres of two cells, so a body needs this gap at each to be sure to pass it.
    float needed = max_float(vec2_length((vec2){view.radius * surface->cells_per_metre, 0.5f}), MIN_REACH);
    for (int32_t at = 0; overlaps && at < WINDOW_CELLS; at++) {
        // Routes keep the same distance from an obstacle as they would from a wall.
        uint16_t wall_distance = (uint16_t)min_float(gaps[at] * CLEARANCE_STEPS, layer->wall_distance[at]);
        float depth = max_float(1 - gaps[at] / needed, 0);
        costs[at] *= wall_cost_factor(surface, wall_distance) / wall_cost_factor(surface, layer->wall_distance[at]) *
                     (1 + INSIDE_COST * depth);
    }
}

bool thg_obstacles_intersect_line(obstacle_view view, world_pos from, world_pos to, float radius)
{
    vec2 along = world_pos_delta(from, to);
    float length = vec2_length(along), tolerance = max_float(radius, 0.05f) / 2;
    for (int32_t i = 0; i < view.count; i++) {
        const route_obstacle *each = &view.items[i];
        if (each->height == 0 || each->goal_slot == view.goal_slot || !stands_on_floor(each, from.y)) continue;
        // This is sphere tracing: nothing is nearer than the last distance found, so that is a safe stride.
        for (float travelled = 0; travelled < length;) {
            float gap = outline_distance(&each->shape, world_pos_moved(from, vec2_scale(along, travelled / length)));
            if (gap <= tolerance) return true;
            travelled += gap;
        }
    }
    return false;
}
