#include "nav/walls.h"

// A tile's walls reach at most this far beyond it.
#define WALL_OVERHANG 1.0f
// A line is checked in pieces this long. Off the level, where there is nothing to meet, they are a tile long.
#define LINE_PIECE 1.0f
// A line that crosses a blocked stamp has a piece that ends in a cell this near it.
#define STAMP_BERTH 1.25f
#define GRAZE 1e-3f

bool wall_meets(const wall *wall, vec2 from, vec2 to)
{
    float before = wall_side(wall, from), after = wall_side(wall, to);
    if ((before > 0 && after > 0) || (before < 0 && after < 0) || before == after) return false;
    vec2 crossing = vec2_add(from, vec2_scale(vec2_sub(to, from), before / (before - after)));
    return wall_distance_squared(wall, crossing) < 1e-9f;
}

static void keep_if_near(wall_list *list, const wall *wall, vec2 point, float reach)
{
    float squared = wall_distance_squared(wall, point);
    if (squared > reach * reach) return;
    int32_t slot = list->count;
    if (slot < MOST_NEAR_WALLS)
        list->count++;
    else
        for (int32_t i = 0; i < MOST_NEAR_WALLS; i++) {
            float other = wall_distance_squared(&list->walls[i], point);
            if (other <= squared) continue;
            squared = other;
            slot = i;
        }
    if (slot < MOST_NEAR_WALLS) list->walls[slot] = *wall;
}

static void gather_from_list(const sheet *sheet, spot where, float reach, wall_list *list)
{
    const wall *walls = (const wall *)((const char *)sheet + sheet->walls_offset);
    const uint16_t *first_near = sheet->first_near;
    const uint16_t *near = (const uint16_t *)((const char *)sheet + sheet->near_offset);
    for (int32_t i = first_near[where.at]; i < first_near[where.at + 1]; i++)
        keep_if_near(list, &walls[near[i]], where.point, reach);
}

static int32_t tiles_to(float cells) { return (int32_t)floorf(cells / TILE_SIDE); }

void gather_walls(const surface *surface, spot where, cell_id cell, float y, float reach, wall_list *list)
{
    list->count = 0;
    if (cell != NO_CELL && reach + HALF_DIAGONAL <= surface->near_reach && sheet_of(surface, cell)->near_offset) {
        gather_from_list(sheet_of(surface, cell), where, reach, list);
        return;
    }
    float span = reach + WALL_OVERHANG, storey = surface->frame.flat ? INFINITY : surface->frame.storey;
    for (int32_t z = tiles_to(where.point.z - span); z <= tiles_to(where.point.z + span); z++)
        for (int32_t x = tiles_to(where.point.x - span); x <= tiles_to(where.point.x + span); x++) {
            int32_t tile = surface_tile(surface, where.tile_x + x, where.tile_z + z);
            for (int32_t i = 0; tile >= 0 && i < surface->layouts[tile]->wall_count; i++) {
                wall wall = wall_shifted(layout_walls(surface->layouts[tile])[i], x, z);
                if (wall_is_between(&wall, y, y, storey)) keep_if_near(list, &wall, where.point, reach);
            }
        }
}

footing find_footing(const surface *surface, spot where, float y)
{
    cell_id cell = surface_locate(surface, where, y);
    return (footing){where, cell, cell == NO_CELL ? y : cell_height_at(surface, cell, where.point)};
}

footing footing_moved(const surface *surface, footing from, vec2 cells)
{
    footing to = find_footing(surface, spot_moved(from.where, cells), from.y);
    if (surface->frame.flat || fabsf(to.y - from.y) <= surface->frame.storey) return to;
    return (footing){to.where, NO_CELL, from.y};
}

bool footing_is_buried(const surface *surface, footing at)
{
    if (at.cell != NO_CELL || !surface_covers(surface, at.where)) return false;
    if (surface->frame.flat) return true;
    wall_list list;
    gather_walls(surface, at.where, NO_CELL, at.y, 1, &list);
    float nearest = INFINITY;
    bool buried = true;
    for (const wall *wall = list.walls; wall < list.walls + list.count; wall++) {
        float squared = wall_distance_squared(wall, at.where.point);
        if (squared >= nearest) continue;
        nearest = squared;
        buried = wall_side(wall, at.where.point) < 0;
    }
    return buried;
}

typedef struct line_walk {
    const surface *surface;
    line_query query;
    float radius;
    spot start, end;
} line_walk;

static float line_distance_squared(const wall *other, vec2 from, vec2 to)
{
    wall line = {.from = from, .to = to};
    return min_float(min_float(wall_distance_squared(other, from), wall_distance_squared(other, to)),
                     min_float(wall_distance_squared(&line, other->from), wall_distance_squared(&line, other->to)));
}

static bool piece_is_clear(const line_walk *walk, footing at, vec2 piece)
{
    wall_list list;
    gather_walls(walk->surface, at.where, at.cell, at.y, vec2_length(piece) + walk->radius + GRAZE, &list);
    vec2 from = at.where.point, to = vec2_add(from, piece);
    for (const wall *wall = list.walls; wall < list.walls + list.count; wall++) {
        if (wall_meets(wall, from, to)) return false;
        float needed = walk->radius;
        if (walk->query.forgiving) {
            float start = wall_distance_squared(wall, vec2_add(from, spot_offset(at.where, walk->start)));
            float end = wall_distance_squared(wall, vec2_add(from, spot_offset(at.where, walk->end)));
            needed = min_float(needed, sqrtf(min_float(start, end)));
        }
        needed -= GRAZE;
        if (needed > 0 && line_distance_squared(wall, from, to) < needed * needed) return false;
    }
    return true;
}

// How far a line can go on from here without a look at the walls.
static float free_run(const line_walk *walk, footing at)
{
    const surface *surface = walk->surface;
    if (at.cell == NO_CELL) return 0;
    float run = footing_room(surface, at) - walk->radius;
    // Heights and costs are followed cell by cell.
    return surface->frame.flat && walk->query.most_cost == 0 ? run : min_float(run, LINE_PIECE);
}

static bool is_too_costly(const line_walk *walk, footing at)
{
    if (walk->query.most_cost == 0 || at.cell == NO_CELL) return false;
    const sheet *sheet = sheet_of(walk->surface, at.cell);
    const uint8_t *gaps = (const uint8_t *)sheet + sheet->gaps_offset;
    if (sheet->gaps_offset && (float)gaps[cell_place(at.cell)] < max_float(walk->radius, STAMP_BERTH) * ROOM_STEPS)
        return true;
    return cell_ground_cost(walk->surface, at.cell) > walk->query.most_cost;
}

bool surface_line_is_clear(const surface *surface, line_query query)
{
    if (surface->frame.flat && !surface->stamped_count && query.most_cost >= surface->census.dearest)
        query.most_cost = 0;
    line_walk walk = {surface, query, query.radius * surface->cells_per_metre,
                      surface_spot(surface, query.from.x, query.from.z), surface_spot(surface, query.to.x, query.to.z)};
    footing at = find_footing(surface, walk.start, query.from.y), end = find_footing(surface, walk.end, query.to.y);
    if (footing_is_buried(surface, at) || footing_is_buried(surface, end)) return false;
    for (bool arrived = false; !arrived;) {
        vec2 left = spot_offset(at.where, walk.end);
        float length = vec2_length(left), run = free_run(&walk, at);
        bool off_level = surface_tile(surface, at.where.tile_x, at.where.tile_z) < 0 && surface->frame.flat;
        float stride = max_float(run, off_level ? TILE_SIDE : LINE_PIECE);
        arrived = stride >= length;
        vec2 piece = arrived ? left : vec2_scale(left, stride / length);
        if (run < stride && !piece_is_clear(&walk, at, piece)) return false;
        at = footing_moved(surface, at, piece);
        if (is_too_costly(&walk, at)) return false;
    }
    return surface->frame.flat || end.cell == NO_CELL || fabsf(at.y - end.y) <= surface->frame.climb;
}
