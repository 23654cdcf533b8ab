// Casts and moves against the walls and floors of a navigation surface.
#include "gameplay/query/bare_surface.h"

#include "nav/query/walls.h"

// A point this many metres under a floor still counts as above it, so that a ray can run along the floor.
#define FLOOR_SKIN 0.002f
// The surface only says whether a path is clear, so a cast finds its hit by halving the path this many times.
enum { BISECTIONS = 20 };

static surface_point surface_point_under(const surface *bare, world_pos at)
{
    return thg_find_surface_point(bare, surface_grid_point(bare, at.x, at.z), at.y);
}

bool thg_bare_surface_line_is_clear(const surface *bare, vec3 from, vec3 to, float radius)
{
    return thg_surface_line_is_clear(bare, (line_query){world_pos_from_vec3(clamp_to_world(from)),
                                                        world_pos_from_vec3(clamp_to_world(to)), .radius = radius});
}

// The vector, in metres, to a point from the nearest wall within `range` metres. Zero when there is no such wall.
static vec2 offset_from_nearest_wall(const surface *bare, vec3 point, float range)
{
    surface_point at = surface_point_under(bare, world_pos_from_vec3(clamp_to_world(point)));
    wall_list nearby;
    thg_gather_walls(bare, at.where, at.cell, at.y, range * bare->cells_per_metre, &nearby);
    vec2 shortest = {0, 0};
    for (int32_t i = 0; i < nearby.count; i++) {
        const wall *each = &nearby.walls[i];
        vec2 offset = wall_offset(each, at.where.point), along = vec2_sub(each->to, each->from);
        // A point on a wall counts as just on the wall's walkable side.
        if (vec2_length(offset) < 1e-2f) offset = vec2_scale(vec2_normalize((vec2){-along.z, along.x}), 1e-2f);
        if (!i || vec2_dot(offset, offset) < vec2_dot(shortest, shortest)) shortest = offset;
    }
    return vec2_scale(shortest, bare->frame.cell_size);
}

// Whether a path ends below the floor.
static bool ends_under_floor(const surface *bare, vec3 from, vec3 to)
{
    surface_point ground = surface_point_under(bare, world_pos_from_vec3(clamp_to_world(to)));
    // Beside a wall, the only floor of a column may be the wall's top.
    return to.y < ground.y - FLOOR_SKIN && (ground.y <= from.y || surface_point_free_radius(bare, ground) > 0);
}

static bool is_path_clear(const surface *bare, vec3 from, vec3 to, float radius)
{
    return !ends_under_floor(bare, from, to) && thg_bare_surface_line_is_clear(bare, from, to, radius);
}

bool thg_bare_surface_cast(const surface *bare, vec3 from, vec3 to, float radius, throng_hit *hit)
{
    if (is_path_clear(bare, from, to, radius)) return false;
    float clear = 0, blocked = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        float middle = (clear + blocked) / 2;
        *(is_path_clear(bare, from, vec3_lerp(from, to, middle), radius) ? &clear : &blocked) = middle;
    }
    vec3 centre = vec3_lerp(from, to, clear);
    vec2 away = vec2_normalize(offset_from_nearest_wall(bare, centre, radius + bare->frame.cell_size));
    hit->distance = clear * vec3_length(vec3_sub(to, from));
    bool is_floor = ends_under_floor(bare, from, vec3_lerp(from, to, blocked));
    hit->normal = is_floor ? (vec3){0, 1, 0} : (vec3){away.x, 0, away.z};
    hit->point = vec3_sub(centre, vec3_scale(hit->normal, is_floor ? 0 : radius));
    return true;
}

void thg_bare_surface_visit_walls(const surface *bare, collider_search *search)
{
    const swept_box *box = &search->sweep;
    surface_point at = surface_point_under(bare, world_pos_from_vec3(clamp_to_world(search->origin)));
    float range = vec2_length(vec3_xz(box->start)) + vec2_length(vec3_xz(box->half_extents));
    wall_list nearby;
    thg_gather_walls(bare, at.where, at.cell, at.y, range * bare->cells_per_metre, &nearby);
    for (const wall *each = nearby.walls; each < nearby.walls + nearby.count; each++) {
        vec2 from = vec2_scale(vec2_sub(each->from, at.where.point), bare->frame.cell_size),
             to = vec2_scale(vec2_sub(each->to, at.where.point), bare->frame.cell_size);
        float bottom = min_float(each->from_y, each->to_y) - search->origin.y,
              top = max_float(box->start.y + box->half_extents.y, bottom) + 1;
        const vec3 corners[] = {
            {from.x, bottom, from.z}, {to.x, bottom, to.z}, {to.x, top, to.z}, {from.x, top, from.z}};
        for (int triangle = 0; triangle < 2; triangle++)
            search->visit(search, &(facet){corners[0], corners[1 + triangle], corners[2 + triangle], .radius = 0});
    }
}

world_pos thg_bare_surface_slide(const surface *bare, float radius, world_pos from, world_pos to)
{
    surface_point start = surface_point_under(bare, from);
    vec2 move = vec2_scale(world_pos_delta(from, to), bare->cells_per_metre);
    surface_point end = thg_slide_along_walls(bare, start, move, radius * bare->cells_per_metre, 0);
    vec2 correction = vec2_sub(grid_point_offset(start.where, end.where), move);
    return vec2_dot(correction, correction) > 1e-10f ? thg_grid_point_to_world(bare, end.where, to.y) : to;
}

float thg_bare_surface_ground_height(const surface *bare, world_pos position)
{
    surface_point ground = surface_point_under(bare, position);
    return ground.cell == NO_CELL ? -INFINITY : ground.y;
}
