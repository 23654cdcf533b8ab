#include "nav/navigator.h"

#include "base/error.h"
#include "base/hash.h"
#include "nav/stamps.h"

// The near wave runs this far beyond the direct approach distance, in metres, and at least this many cells in all.
#define NEAR_WAVE_METRES 8.0f
#define NEAR_WAVE_CELLS 24.0f

throng_status navigator_create(heap *heap, throng_surface *surface, navigator **created, throng_error *error)
{
    navigator *navigator = heap_allocate(heap, 1, sizeof *navigator);
    if (!navigator) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a navigator");
    *navigator = (struct navigator){.heap = heap, .surface = surface, .holds_bodies = true};
    *created = navigator;
    return THRONG_OK;
}

static void drop_fields(goal_slot *slot)
{
    for (int32_t i = 0; i < MAX_FIELD_SIZES; i++) {
        field_destroy(slot->fields[i].field);
        slot->fields[i] = (kept_field){0};
    }
}

static bool have_one_grid(const surface_frame *a, const surface_frame *b)
{
    return a->origin_x == b->origin_x && a->origin_z == b->origin_z && a->cell_size == b->cell_size &&
           a->clearance_radius == b->clearance_radius;
}

// Takes each field's heir, or with `keep` false throws it away.
static void settle_heirs(navigator *navigator, bool keep)
{
    for (int32_t i = 0; i < navigator->slot_count * MAX_FIELD_SIZES; i++) {
        kept_field *kept = &navigator->slots[i / MAX_FIELD_SIZES].fields[i % MAX_FIELD_SIZES];
        field_destroy(keep ? kept->field : kept->heir);
        if (keep) *kept = (kept_field){kept->heir, .routes = kept->heir ? ROUTES_STALE : ROUTES_FRESH};
        kept->heir = NULL;
    }
}

bool navigator_replace_surface(navigator *navigator, throng_surface *surface)
{
    bool carries_over = surface && have_one_grid(&surface->frame, &navigator->surface->frame), carried = true;
    for (int32_t i = 0; carries_over && carried && i < navigator->slot_count * MAX_FIELD_SIZES; i++) {
        kept_field *kept = &navigator->slots[i / MAX_FIELD_SIZES].fields[i % MAX_FIELD_SIZES];
        if (kept->field) carried = (kept->heir = field_carry_over(kept->field, surface)) != NULL;
    }
    settle_heirs(navigator, carried);
    if (!carried) return false;
    congestion_destroy(&navigator->congestion, navigator->heap);
    // Only the surface that a world is using has stamps.
    if (surface) stamps_clear(navigator->surface);
    surface_destroy(navigator->surface);
    navigator->surface = surface;
    return true;
}

void navigator_destroy(navigator *navigator)
{
    if (!navigator) return;
    navigator_replace_surface(navigator, NULL);
    heap_free(navigator->heap, navigator->slots);
    heap_free(navigator->heap, navigator);
}

const throng_surface *navigator_surface(const navigator *navigator) { return navigator->surface; }

void navigator_note_change(navigator *navigator)
{
    for (int32_t i = 0; i < navigator->slot_count; i++)
        for (int32_t size = 0; size < MAX_FIELD_SIZES; size++) navigator->slots[i].fields[size].routes = ROUTES_STALE;
}

void navigator_note_congestion(navigator *navigator)
{
    for (int32_t i = 0; i < navigator->slot_count; i++)
        for (int32_t size = 0; size < MAX_FIELD_SIZES; size++) navigator->slots[i].fields[size].recosted = true;
}

// Adds a radius to a rising list. Bodies that fit everywhere are of one class, and so are those of equal clearance.
static int32_t add_size_class(const surface *surface, float *radii, int32_t count, float radius)
{
    int32_t narrowest = surface->stamped_count ? 0 : surface->census.narrowest;
    int32_t at = 0, clearance = max_int(surface_clearance_for(surface, radius), narrowest);
    for (; at < count; at++) {
        int32_t other = max_int(surface_clearance_for(surface, radii[at]), narrowest);
        if (other > clearance) break;
        if (other < clearance) continue;
        radii[at] = max_float(radii[at], radius);
        return count;
    }
    memmove(radii + at + 1, radii + at, (size_t)(count++ - at) * sizeof *radii);
    radii[at] = radius;
    if (count <= MAX_FIELD_SIZES) return count;
    int32_t closest = 0;
    for (int32_t i = 1; i + 1 < count; i++)
        if (radii[i + 1] * radii[closest] < radii[closest + 1] * radii[i]) closest = i;
    memmove(radii + closest, radii + closest + 1, (size_t)(--count - closest) * sizeof *radii);
    return count;
}

// Fields whose class lives on are kept.
static void sort_into_classes(navigator *navigator, const float *radii, int32_t radius_count,
                              throng_flow_quality quality)
{
    const surface *surface = navigator->surface;
    float classes[MAX_FIELD_SIZES + 1];
    int32_t count = 0;
    for (int32_t i = 0; i < radius_count; i++)
        count = add_size_class(surface, classes, count, max_float(radii[i], surface->frame.clearance_radius));
    for (int32_t index = 0; index < navigator->slot_count; index++) {
        goal_slot *slot = &navigator->slots[index];
        goal_slot before = *slot;
        memset(slot->fields, 0, sizeof slot->fields);
        for (kept_field *kept = before.fields; kept < before.fields + MAX_FIELD_SIZES; kept++)
            for (int32_t i = 0; i < count && kept->field; i++) {
                if (kept->field->state.radius != classes[i] || kept->field->state.quality != quality) continue;
                slot->fields[i] = *kept;
                kept->field = NULL;
            }
        drop_fields(&before);
    }
    navigator->class_count = count;
    memcpy(navigator->class_radii, classes, (size_t)count * sizeof *classes);
}

// Gives each goal its slot. A slot keeps its fields' memory for the next goal.
static throng_status assign_slots(navigator *navigator, const goal_request *goals, int32_t goal_count,
                                  throng_error *error)
{
    if (!heap_grow(navigator->heap, &navigator->slots, &navigator->slot_capacity, goal_count, sizeof(goal_slot)))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the fields of %d targets", goal_count);
    navigator->slot_count = max_int(navigator->slot_count, goal_count);
    for (int32_t i = 0; i < navigator->slot_count; i++) {
        goal_slot *slot = &navigator->slots[i];
        uint64_t key = i < goal_count ? goals[i].key : 0;
        if (key == slot->key) continue;
        slot->key = key;
        for (kept_field *kept = slot->fields; kept < slot->fields + MAX_FIELD_SIZES; kept++) {
            if (kept->field) field_clear(kept->field);
            kept->routes = ROUTES_STALE;
        }
    }
    return THRONG_OK;
}

static bool start_waves(kept_field *kept)
{
    field *field = kept->field;
    const field_state *state = &field->state;
    if (field->far.state.phase == WAVE_IDLE) {
        if (kept->routes != ROUTES_STALE && !kept->recosted && state->goal_cell == field->far.state.goal_cell &&
            state->goal_cell == kept->latest_goal_cell)
            return true;
        if (!wave_start(field, &field->far, INFINITY)) return false;
        wave_stop(field, &field->near);
        kept->recosted = false;
        if (kept->routes == ROUTES_STALE) kept->routes = ROUTES_RENEWING;
    } else {
        if (field->near.state.phase != WAVE_IDLE || state->goal_cell == kept->latest_goal_cell) return true;
        float metres = max_float(state->direct_distance, state->release_distance) + NEAR_WAVE_METRES;
        if (!wave_start(field, &field->near, max_float(metres * field->surface->cells_per_metre, NEAR_WAVE_CELLS)))
            return false;
    }
    kept->latest_goal_cell = state->goal_cell;
    return true;
}

static throng_status aim_field(navigator *navigator, kept_field *kept, float radius, place goal,
                               const throng_navigation_settings *settings, throng_error *error)
{
    if (!kept->field) {
        TRY(field_create(navigator->surface, navigator->heap, false, settings->quality, radius, &kept->field, error));
        kept->field->congestion = &navigator->congestion;
        kept->routes = ROUTES_STALE;
    }
    field_state *state = &kept->field->state;
    state->direct_distance = settings->direct_approach_distance;
    state->release_distance = settings->goal_release_distance;
    if (kept->routes == ROUTES_STALE || goal.x != state->goal.x || goal.z != state->goal.z || goal.y != state->goal.y)
        field_set_goal(kept->field, goal);
    if (start_waves(kept)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
}

static wave *busy_wave(const kept_field *kept, bool near)
{
    wave *wave = !kept->field ? NULL : near ? &kept->field->near : &kept->field->far;
    return wave && wave->state.phase != WAVE_IDLE ? wave : NULL;
}

// Shares a budget evenly among the near or the far waves. What one leaves goes to the next.
static bool advance_waves(navigator *navigator, bool near, int32_t *budget, const scheduler *scheduler)
{
    int32_t classes = navigator->class_count, count = navigator->slot_count * classes, busy = 0;
    for (int32_t i = 0; i < count; i++)
        busy += busy_wave(&navigator->slots[i / classes].fields[i % classes], near) != NULL;
    for (int32_t served = 0; served < count && busy; served++) {
        int32_t i = (int32_t)((navigator->turn + (uint32_t)served) % (uint32_t)count);
        goal_slot *slot = &navigator->slots[i / classes];
        kept_field *kept = &slot->fields[i % classes];
        wave *wave = busy_wave(kept, near);
        if (!wave) continue;
        int32_t share = (*budget + busy - 1) / busy;
        busy--;
        *budget -= share;
        if (!wave_advance(kept->field, wave, &share, scheduler)) return false;
        *budget += share;
        if (near || wave->state.phase != WAVE_IDLE || kept->routes != ROUTES_RENEWING) continue;
        kept->routes = ROUTES_FRESH;
        slot->route_version++;
    }
    return true;
}

throng_status navigator_update(navigator *navigator, const throng_navigation_settings *settings,
                               const goal_request *goals, int32_t goal_count, const float *radii, int32_t radius_count,
                               const scheduler *scheduler, throng_error *error)
{
    navigator->holds_bodies = settings->enforce_cell_boundaries;
    navigator->wall_margin = settings->wall_margin;
    if (!settings->enabled) goal_count = 0;
    TRY(assign_slots(navigator, goals, goal_count, error));
    sort_into_classes(navigator, radii, radius_count, settings->quality);
    for (int32_t i = 0; i < goal_count; i++)
        for (int32_t size = 0; goals[i].key && size < navigator->class_count; size++)
            TRY(aim_field(navigator, &navigator->slots[i].fields[size], navigator->class_radii[size], goals[i].at,
                          settings, error));

    int32_t sheets = settings->cell_budget / TILE_COLUMNS, budget = sheets / 2;
    bool advanced = advance_waves(navigator, true, &budget, scheduler);
    budget += sheets - sheets / 2;
    advanced = advanced && advance_waves(navigator, false, &budget, scheduler) &&
               advance_waves(navigator, true, &budget, scheduler);
    navigator->turn++;
    return advanced ? THRONG_OK : FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
}

const flow *navigator_flow(const navigator *navigator, int32_t slot, float radius)
{
    if (slot < 0 || slot >= navigator->slot_count || !navigator->slots[slot].key) return NULL;
    int32_t size = 0;
    while (size + 1 < navigator->class_count && navigator->class_radii[size] < radius) size++;
    return navigator->slots[slot].fields[size].field;
}

flow_report navigator_report(const navigator *navigator, int32_t slot, float radius)
{
    const field *field = navigator_flow(navigator, slot, radius);
    if (!field) return (flow_report){.goal_cell = -1};
    flow_report report = {surface_cell_index(field->surface, field->state.goal_cell),
                          .building = field->far.state.phase != WAVE_IDLE};
    for (cell_id cell = 0; cell < cell_in(field->surface->sheet_count, 0); cell++) {
        uint8_t state = field_cell(field, cell).state & (FLOW_KNOWN | FLOW_CUT_OFF);
        report.reachable_cells += state == FLOW_KNOWN;
        report.unreachable_cells += state > FLOW_KNOWN;
    }
    return report;
}

uint32_t navigator_route_version(const navigator *navigator, int32_t slot)
{
    return slot < navigator->slot_count ? navigator->slots[slot].route_version : 0;
}

uint64_t navigator_hash(uint64_t hash, const navigator *navigator)
{
    hash = hash_add(hash_add(hash, navigator->surface->hash), navigator->turn);
    hash = hash_add(hash, navigator->congestion.hash);
    for (int32_t index = 0; index < navigator->slot_count; index++) {
        const goal_slot *slot = &navigator->slots[index];
        hash = hash_add(hash_add(hash, slot->key), slot->route_version);
        for (const kept_field *kept = slot->fields; kept < slot->fields + MAX_FIELD_SIZES; kept++)
            if (kept->field)
                hash = field_hash(hash_add(hash, (uint64_t)(kept->routes * 2 + kept->recosted) << 32 |
                                                     (uint32_t)kept->latest_goal_cell),
                                  kept->field);
    }
    return hash;
}
