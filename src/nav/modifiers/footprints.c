#include "nav/stamps.h"

// A stamp that is this many metres above a tile grid is out of the way.
#define GRID_HEADROOM 1.0f

// A link is measured at this many points, and a stamp is swollen by half their spacing, so that none slips between
// them.
enum { LINK_SAMPLES = 5 };
#define THINNEST (0.5f / (LINK_SAMPLES - 1))

bounds stamp_bounds(const stamp *stamp)
{
    vec2 forward = {fabsf(stamp->forward.x), fabsf(stamp->forward.z)};
    return bounds_round(stamp->centre,
                        (vec3){forward.z * stamp->half.x + forward.x * stamp->half.z + stamp->radius, stamp->half.y,
                               forward.x * stamp->half.x + forward.z * stamp->half.z + stamp->radius});
}

static tile_range reach_of(const surface *surface, const stamp *stamp)
{
    return tiles_near(surface, stamp_bounds(stamp), 2 + (stamp->route == THRONG_ROUTE_BLOCKED ? surface->reach : 0));
}

static tile_range range_of(const surface *surface, const stamp *stamp)
{
    return stamp->route == THRONG_ROUTE_FREE || stamp->spared ? (tile_range){0} : reach_of(surface, stamp);
}

static bool copy_sheet(surface *surface, int32_t index)
{
    if (surface->unstamped[index]) return true;
    sheet *baked = surface->sheets[index], *copy = heap_allocate(surface->heap, baked->block.size + WINDOW_CELLS, 1);
    if (!copy) return false;
    memcpy(copy, baked, baked->block.size);
    copy->block = (block){1, baked->block.size + WINDOW_CELLS, baked->block.hash};
    surface->unstamped[index] = baked;
    surface->sheets[index] = copy;
    surface->stamped_count++;
    return true;
}

static void restore_sheet(surface *surface, int32_t index)
{
    block_release(surface->heap, surface->sheets[index]);
    surface->sheets[index] = surface->unstamped[index];
    surface->unstamped[index] = NULL;
    surface->stamped_count--;
}

bool stamps_prepare(surface *surface, const stamp *stamp)
{
    tile_range range = range_of(surface, stamp);
    for (int32_t z = range.z0; z < range.z1; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_tile(surface, x, z);
            for (int32_t i = 0; tile >= 0 && i < surface->tiles[tile].sheet_count; i++)
                if (!copy_sheet(surface, surface->tiles[tile].first_sheet + i)) return false;
        }
    return true;
}

// A stamp in the cells of one tile.
typedef struct local_stamp {
    stamp shape;
    vec2 centre;
} local_stamp;

static local_stamp localise(const surface *surface, const tile *tile, const stamp *stamp)
{
    const surface_frame *frame = &surface->frame;
    local_stamp local = {*stamp,
                         {(float)((stamp->centre.x - frame->origin_x) / frame->cell_size - tile->x * TILE_SIDE),
                          (float)((stamp->centre.z - frame->origin_z) / frame->cell_size - tile->z * TILE_SIDE)}};
    local.shape.radius *= surface->cells_per_metre;
    local.shape.half.x = max_float(stamp->half.x * surface->cells_per_metre, THINNEST - local.shape.radius);
    local.shape.half.z = max_float(stamp->half.z * surface->cells_per_metre, THINNEST - local.shape.radius);
    return local;
}

static uint16_t lowered(uint16_t steps, float cells)
{
    return (uint16_t)min_float(steps, cells * CLEARANCE_STEPS + 0.01f);
}

static uint16_t narrowed_link(uint16_t clearance, const local_stamp *local, vec2 offset, vec2 along)
{
    for (int i = 0; i < LINK_SAMPLES && clearance; i++)
        clearance =
            lowered(clearance,
                    stamp_distance(&local->shape, vec2_add(offset, vec2_scale(along, (float)i / (LINK_SAMPLES - 1)))));
    return clearance;
}

static void press(const surface *surface, const local_stamp *local, sheet *sheet, uint8_t gaps[WINDOW_CELLS],
                  float factors[WINDOW_CELLS])
{
    const stamp *stamp = &local->shape;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        float below = stamp->centre.y - sheet->height[at];
        if (sheet->owner[at] == VACANT || below < -stamp->half.y ||
            below > stamp->half.y + (surface->frame.flat ? GRID_HEADROOM : surface->frame.storey))
            continue;
        vec2 offset = vec2_sub(window_centre(at), local->centre);
        float distance = stamp_distance(stamp, offset);
        if (stamp->route == THRONG_ROUTE_COSTLY) {
            if (distance < 0.5f) factors[at] = max_float(factors[at], stamp->cost);
            continue;
        }
        gaps[at] = (uint8_t)min_float(gaps[at], distance * ROOM_STEPS);
        sheet->clearance[at] = lowered(sheet->clearance[at], distance);
        sheet->wall_distance[at] = lowered(sheet->wall_distance[at], distance);
        if ((distance - 1) * CLEARANCE_STEPS > (float)max_int(sheet->east[at], sheet->south[at])) continue;
        sheet->east[at] = narrowed_link(sheet->east[at], local, offset, (vec2){1, 0});
        sheet->south[at] = narrowed_link(sheet->south[at], local, offset, (vec2){0, 1});
    }
}

// `factors` are those of costly stamps, and `before` is the sheet that it is a copy of.
static void raise_costs(const surface *surface, sheet *pressed, const sheet *before, const float factors[WINDOW_CELLS])
{
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        pressed->cost[at] *= max_float(factors[at], 1) * (wall_cost_factor(surface, pressed->wall_distance[at]) /
                                                          wall_cost_factor(surface, before->wall_distance[at]));
}

const sheet *stamps_press_for(const surface *surface, int32_t index, stamp_span partial, int32_t layer, sheet *scratch)
{
    const sheet *own = surface->sheets[index];
    if (!partial.count) return own;
    const tile *tile = &surface->tiles[surface->tile_of_sheet[index]];
    float factors[WINDOW_CELLS] = {0};
    uint8_t gaps[WINDOW_CELLS] = {0};
    bool reached = false;
    for (const stamp *each = partial.items; each < partial.items + partial.count; each++) {
        if ((each->spared >> layer & 1) || !range_holds(reach_of(surface, each), tile->x, tile->z, 0)) continue;
        if (!reached) *scratch = *own;
        reached = true;
        local_stamp local = localise(surface, tile, each);
        press(surface, &local, scratch, gaps, factors);
    }
    if (reached) raise_costs(surface, scratch, own, factors);
    return reached ? scratch : own;
}

bool stamps_meet_line(stamp_span partial, int32_t layer, place from, place to, float radius)
{
    vec2 along = place_offset(from, to);
    float length = vec2_length(along), least_stride = max_float(radius, 0.05f);
    for (int32_t i = 0; i < partial.count; i++) {
        const stamp *each = &partial.items[i];
        if ((each->spared >> layer & 1) || fabsf(each->centre.y - from.y) > each->half.y + GRID_HEADROOM) continue;
        // Nothing is nearer than the last distance found, so that is a safe stride.
        vec2 start = place_offset(place_of(each->centre), from);
        float gone = 0;
        while (gone < length) {
            float distance = stamp_distance(each, vec2_add(start, vec2_scale(along, gone / length)));
            if (distance <= least_stride / 2) return true;
            gone += distance;
        }
    }
    return false;
}

static void restamp_sheet(surface *surface, const tile *tile, int32_t index, const stamp *all, int32_t count)
{
    const sheet *baked = surface->unstamped[index];
    sheet *sheet = surface->sheets[index];
    if (!baked) return;
    memcpy((block *)sheet + 1, (const block *)baked + 1, sizeof *sheet - sizeof(block));
    sheet->gaps_offset = baked->block.size;
    memset((char *)sheet + sheet->gaps_offset, UINT8_MAX, WINDOW_CELLS);
    float factors[WINDOW_CELLS] = {0};
    bool reached = false;
    for (int32_t i = 0; i < count; i++) {
        if (!range_holds(range_of(surface, &all[i]), tile->x, tile->z, 0)) continue;
        local_stamp local = localise(surface, tile, &all[i]);
        press(surface, &local, sheet, (uint8_t *)sheet + sheet->gaps_offset, factors);
        reached = true;
    }
    raise_costs(surface, sheet, baked, factors);
    if (!reached) restore_sheet(surface, index);
}

void stamps_apply(surface *surface, const stamp *changed, const stamp *all, int32_t count)
{
    tile_range range = range_of(surface, changed);
    for (int32_t z = range.z0; z < range.z1; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_tile(surface, x, z);
            for (int32_t i = 0; tile >= 0 && i < surface->tiles[tile].sheet_count; i++)
                restamp_sheet(surface, &surface->tiles[tile], surface->tiles[tile].first_sheet + i, all, count);
        }
}

void stamps_clear(surface *surface)
{
    for (int32_t index = 0; surface->stamped_count; index++)
        if (surface->unstamped[index]) restore_sheet(surface, index);
}
