#include "gameplay/query/bare_surface.h"

#include "nav/query/walls.h"

// Metres under a floor that do not count, so that a ray can run along it.
#define FLOOR_SKIN 0.002f
enum { BISECTIONS = 20 };

static surface_point footing_under(const surface *bare, world_pos at)
{
    return thg_find_surface_point(bare, surface_grid_point(bare, at.x, at.z), at.y);
}

bool thg_bare_surface_line_is_clear(const surface *bare, vec3 from, vec3 to, float radius)
{
    return thg_surface_line_is_clear(bare, (line_query){world_pos_from_vec3(clamp_to_world(from)),
                                                        world_pos_from_vec3(clamp_to_world(to)), .radius = radius});
}

// From the nearest wall within some metres to a point, in metres; zero with none.
static vec2 offset_from_walls(const surface *bare, vec3 point, float reach)
{
    surface_point at = footing_under(bare, world_pos_from_vec3(clamp_to_world(point)));
    wall_list near;
    thg_gather_walls(bare, at.where, at.cell, at.y, reach * bare->cells_per_metre, &near);
    vec2 least = {0, 0};
    for (int32_t i = 0; i < near.count; i++) {
        const wall *own = &near.walls[i];
        vec2 offset = wall_offset(own, at.where.point), along = vec2_sub(own->to, own->from);
        // A point on the wall is as good as on its open side.
        if (vec2_length(offset) < 1e-2f) offset = vec2_scale(vec2_normalize((vec2){-along.z, along.x}), 1e-2f);
        if (!i || vec2_dot(offset, offset) < vec2_dot(least, least)) least = offset;
    }
    return vec2_scale(least, bare->frame.cell_size);
}

static bool goes_under(const surface *bare, vec3 from, vec3 to)
{
    surface_point ground = footing_under(bare, world_pos_from_vec3(clamp_to_world(to)));
    // Beside a wall, the only floor of a column may be the wall's top.
    return to.y < ground.y - FLOOR_SKIN && (ground.y <= from.y || surface_point_free_radius(bare, ground) > 0);
}

static bool gets_to(const surface *bare, vec3 from, vec3 to, float radius)
{
    return !goes_under(bare, from, to) && thg_bare_surface_line_is_clear(bare, from, to, radius);
}

bool thg_bare_surface_cast(const surface *bare, vec3 from, vec3 to, float radius, throng_hit *hit)
{
    if (gets_to(bare, from, to, radius)) return false;
    float clear = 0, blocked = 1;
    for (int round = 0; round < BISECTIONS; round++) {
        float middle = (clear + blocked) / 2;
        *(gets_to(bare, from, vec3_lerp(from, to, middle), radius) ? &clear : &blocked) = middle;
    }
    vec3 centre = vec3_lerp(from, to, clear);
    vec2 away = vec2_normalize(offset_from_walls(bare, centre, radius + bare->frame.cell_size));
    hit->distance = clear * vec3_length(vec3_sub(to, from));
    bool is_floor = goes_under(bare, from, vec3_lerp(from, to, blocked));
    hit->normal = is_floor ? (vec3){0, 1, 0} : (vec3){away.x, 0, away.z};
    hit->point = vec3_sub(centre, vec3_scale(hit->normal, is_floor ? 0 : radius));
    return true;
}

void thg_bare_surface_visit_walls(const surface *bare, collider_search *search)
{
    const swept_box *box = &search->sweep;
    surface_point at = footing_under(bare, world_pos_from_vec3(clamp_to_world(search->origin)));
    float reach = vec2_length(vec3_xz(box->start)) + vec2_length(vec3_xz(box->half_extents));
    wall_list near;
    thg_gather_walls(bare, at.where, at.cell, at.y, reach * bare->cells_per_metre, &near);
    for (const wall *own = near.walls; own < near.walls + near.count; own++) {
        vec2 from = vec2_scale(vec2_sub(own->from, at.where.point), bare->frame.cell_size),
             to = vec2_scale(vec2_sub(own->to, at.where.point), bare->frame.cell_size);
        float foot = min_float(own->from_y, own->to_y) - search->origin.y,
              top = max_float(box->start.y + box->half_extents.y, foot) + 1;
        const vec3 corners[] = {{from.x, foot, from.z}, {to.x, foot, to.z}, {to.x, top, to.z}, {from.x, top, from.z}};
        for (int half = 0; half < 2; half++)
            search->visit(search, &(facet){corners[0], corners[1 + half], corners[2 + half], .radius = 0});
    }
}

world_pos thg_bare_surface_slide(const surface *bare, float radius, world_pos from, world_pos to)
{
    surface_point start = footing_under(bare, from);
    vec2 move = vec2_scale(world_pos_delta(from, to), bare->cells_per_metre);
    surface_point end = thg_slide_along_walls(bare, start, move, radius * bare->cells_per_metre, 0);
    vec2 held_back = vec2_sub(grid_point_offset(start.where, end.where), move);
    return vec2_dot(held_back, held_back) > 1e-10f ? thg_grid_point_to_world(bare, end.where, to.y) : to;
}

float thg_bare_surface_ground_height(const surface *bare, world_pos at)
{
    surface_point ground = footing_under(bare, at);
    return ground.cell == NO_CELL ? -INFINITY : ground.y;
}
