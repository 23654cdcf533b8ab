// What a wave does to one sheet.
#include "base/hash.h"
#include "nav/field.h"

// Drops in distance below these, in cells, are not passed on. Two grid routes of different lengths differ by more.
#define GRID_TOLERANCE 0.002f
#define EIKONAL_TOLERANCE 0.02f
// A cell is tight when a body anywhere in it could be this near a wall, in cells.
#define TIGHT_GAP 0.75f
// Cells by which a link may be longer than walking on, and still be taken. It is less than the cheapest costs.
#define LINK_SLACK 0.5f

void hash_wave_tile(wave_tile *tile)
{
    uint64_t hash = hash_bytes(tile->seeded, tile->cut_off, sizeof tile->cut_off);
    tile->pooled.hash = hash_tile(hash, tile->distance, sizeof tile->distance);
}

// A sheet's arrays as a field's layer finds them.
static const sheet *ground_of(const field *field, int32_t index, sheet *scratch)
{
    return stamps_press_for(field->surface, index, field_stamps(field), field->state.layer, scratch);
}

static void load_window(const field *field, const wave *wave, int32_t index, const sheet *ground, stencil *stencil)
{
    const sheet *sheet = field->surface->sheets[index];
    stencil_load(stencil, ground, field->state.clearance);
    congestion_raise_costs(&field->rules->congestion, field->surface, index, stencil->cost.at);
    memcpy(stencil->distance.at, wave->tiles[index]->distance, sizeof stencil->distance.at);

    const wave_tile *tiles[WINDOW_CELLS];
    int32_t shifts[WINDOW_CELLS];
    for (int32_t i = 1; i < sheet->neighbour_count; i++) {
        tiles[i] = wave->tiles[surface_neighbour(field->surface, index, i)];
        shifts[i] = (sheet_neighbours(sheet)[i].z * WINDOW_SIDE + sheet_neighbours(sheet)[i].x) * TILE_SIDE;
    }
    for (int32_t i = 0; i < sheet->ghost_count; i++) {
        int32_t at = sheet_ghosts(sheet)[i], owner = sheet->owner[at];
        if (tiles[owner]) stencil->distance.at[at] = tiles[owner]->distance[at - shifts[owner]];
    }
}

static void mark_cut_off(wave_tile *tile, const float *lowered)
{
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        if (tile->distance[at] > REACHED && lowered[at] < REACHED)
            tile->cut_off[at / WINDOW_SIDE] |= (uint16_t)(1 << at % WINDOW_SIDE);
}

// Takes the new distances, and returns the greatest. Non-negative floats order as their bits do, which vectorises.
static float keep_distances(wave_tile *restrict tile, const float *restrict lowered, float tolerance, bool *changed)
{
    int32_t greatest = 0, drops = 0;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        drops += tile->distance[at] - lowered[at] > tolerance;
        tile->distance[at] = lowered[at];
        greatest = max_int(greatest, (int32_t)float_bits(lowered[at]) & -(int32_t)(lowered[at] < REACHED));
    }
    *changed = drops > 0;
    return float_from_bits((uint32_t)greatest);
}

void relax_sheet(const field *field, const wave *wave, sheet_job *job)
{
    const sheet *sheet = field->surface->sheets[job->sheet];
    wave_tile *tile = wave->tiles[job->sheet];
    bool any_angle = field->state.quality == THRONG_FLOW_EIKONAL;
    float tolerance = any_angle ? EIKONAL_TOLERANCE : GRID_TOLERANCE, before[WINDOW_CELLS];
    stencil stencil;
    struct sheet scratch;
    load_window(field, wave, job->sheet, ground_of(field, job->sheet, &scratch), &stencil);
    memcpy(before, stencil.distance.at, sizeof before);
    stencil_relax(&stencil, any_angle, tolerance);

    // Ghosts are relaxed too, which tells exactly which neighbours have something to gain.
    for (int32_t i = 0; i < sheet->neighbour_count; i++) job->wakes[i] = UNREACHED;
    for (int32_t i = 0; i < sheet->ghost_count; i++) {
        int32_t at = sheet_ghosts(sheet)[i];
        float lowered = stencil.distance.at[at], *wake = &job->wakes[sheet->owner[at]];
        *wake = min_float(*wake, before[at] - lowered > tolerance ? lowered : UNREACHED);
        stencil.distance.at[at] = UNREACHED;
    }
    if (wave->state.phase == WAVE_FILLING) mark_cut_off(tile, stencil.distance.at);
    job->distance = keep_distances(tile, stencil.distance.at, tolerance, &job->changed);
    job->changed |= tile->seeded != 0;
    tile->seeded = 0;
    hash_wave_tile(tile);
}

static void point_at(flow_cell *flow, place from, place to, int state)
{
    vec2 direction = vec2_unit(place_offset(from, to));
    flow->state = (uint8_t)((flow->state | state) & ~FLOW_TIGHT);
    flow->x = (int8_t)(direction.x * DIRECTION_STEPS);
    flow->z = (int8_t)(direction.z * DIRECTION_STEPS);
}

static place wave_goal_from(const field *field, const wave *wave, place from)
{
    return field->state.part_count ? field_goal_from(field, from) : wave->state.goal;
}

static void mark_end(const field *field, const wave *wave, cell_id cell, flow_cell *flow)
{
    place centre = cell_centre(field->surface, cell);
    point_at(flow, centre, wave_goal_from(field, wave, centre), FLOW_END);
}

float distance_across(const field *field, const wave *wave, const crossing *way)
{
    float least = UNREACHED;
    for (int32_t i = way->exit.begin; (way->mask >> field->state.layer & 1) && i < way->exit.end; i++) {
        pad exit = field->rules->links->pads.items[i];
        const wave_tile *tile = wave->tiles[cell_sheet(exit.cell)];
        if (tile && !(tile->cut_off[cell_place(exit.cell) / WINDOW_SIDE] >> cell_place(exit.cell) % WINDOW_SIDE & 1))
            least = min_float(least, tile->distance[cell_place(exit.cell)] + exit.offset + way->cost);
    }
    return least;
}

// Marks the cells from which a link is about as short as any other way.
static void mark_links(const field *field, const wave *wave, int32_t sheet)
{
    const crossings *table = field->rules->links;
    way_range beginning = crossings_in(table, sheet, false);
    for (const uint64_t *key = beginning.begin; key != beginning.end; key++) {
        const crossing *way = &table->ways.items[(uint32_t)*key];
        float across = distance_across(field, wave, way);
        for (int32_t i = way->entry.begin; across < REACHED && i < way->entry.end; i++) {
            pad entry = table->pads.items[i];
            float own = wave_distance(wave, entry.cell);
            if (cell_sheet(entry.cell) == sheet && own < min_float(wave->state.limit, REACHED) &&
                across + entry.offset < own + LINK_SLACK)
                point_at(&field->tiles[sheet]->cells[cell_place(entry.cell)], cell_centre(field->surface, entry.cell),
                         way->from, FLOW_LINK);
        }
    }
}

static int8_t in_direction_steps(float part) { return (int8_t)((int32_t)(part * DIRECTION_STEPS + 128.5f) - 128); }

void publish_sheet(const field *field, const wave *wave, sheet_job *job)
{
    sheet scratch;
    const sheet *sheet = ground_of(field, job->sheet, &scratch);
    const wave_tile *from = wave->tiles[job->sheet];
    flow_tile *tile = field->tiles[job->sheet];
    stencil stencil;
    float x[WINDOW_CELLS], z[WINDOW_CELLS], cell_size = field->surface->frame.cell_size;
    load_window(field, wave, job->sheet, sheet, &stencil);
    stencil_directions(&stencil, field->state.quality != THRONG_FLOW_GRID, x, z);

    bool is_near = wave == &field->near;
    uint8_t cycle = (uint8_t)field->state.cycle, stamp = (uint8_t)(cycle - !is_near);
    int32_t clearance = field->state.clearance, tight = clearance + (int32_t)(TIGHT_GAP * CLEARANCE_STEPS);
    float limit = min_float(wave->state.limit, REACHED);
    for (int32_t row = 1; row <= TILE_SIDE; row++)
        for (int32_t column = 1; column <= TILE_SIDE; column++) {
            int32_t at = row * WINDOW_SIDE + column;
            flow_cell *cell = &tile->cells[at];
            if (from->distance[at] > limit) {
                if (sheet->owner[at] != OWN || sheet->clearance[at] < clearance) *cell = (flow_cell){0};
                continue;
            }
            if (!is_near && cell->state && cell->cycle == cycle) continue;
            int32_t state = FLOW_KNOWN | (from->cut_off[row] >> column & 1) * FLOW_CUT_OFF |
                            (sheet->wall_distance[at] < tight) * FLOW_TIGHT;
            *cell = (flow_cell){from->distance[at] * cell_size, in_direction_steps(x[at]), in_direction_steps(z[at]),
                                (uint8_t)state, stamp};
            if (UNLIKELY(from->distance[at] < 1)) mark_end(field, wave, cell_in(job->sheet, at), cell);
        }
    mark_links(field, wave, job->sheet);
    tile->pooled.hash = hash_tile(0, tile->cells, sizeof tile->cells);
}

void survey_sheet(const field *field, const wave *wave, sheet_job *job)
{
    const surface *surface = field->surface;
    sheet scratch;
    const sheet *sheet = ground_of(field, job->sheet, &scratch);
    const wave_tile *tile = wave->tiles[job->sheet];
    int32_t fitting = 0, clearance = field->state.clearance;
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        fitting += (sheet->owner[at] == OWN) & (sheet->clearance[at] >= clearance);
    int32_t unreached = fitting;
    for (int32_t at = 0; tile && at < WINDOW_CELLS; at++) unreached -= tile->distance[at] < REACHED;
    job->changed = fitting > 0;
    job->distance = UNREACHED;
    if (!unreached) return;

    spot corner = cell_spot(surface, cell_in(job->sheet, 0));
    place end = wave_goal_from(field, wave, spot_place(surface, corner, 0));
    vec2 goal = vec2_add(corner.point, spot_offset(corner, surface_spot(surface, end.x, end.z)));
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (sheet->owner[at] != OWN || sheet->clearance[at] < clearance || (tile && tile->distance[at] < REACHED))
            continue;
        float squared = cell_distance_squared(surface, sheet, at, goal, end.y);
        if (squared >= job->distance) continue;
        job->distance = squared;
        job->at = at;
    }
}
