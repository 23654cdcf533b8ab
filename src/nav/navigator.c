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

static bool have_one_lattice(const surface_frame *next, const surface_frame *last, vec2 shift)
{
    tile_shift tiles = tile_shift_between(next, last, shift);
    double side = (double)next->cell_size * TILE_SIDE;
    return next->cell_size == last->cell_size && next->clearance_radius == last->clearance_radius &&
           fabs(next->origin_x - last->origin_x - shift.x - tiles.x * side) < 1e-6 &&
           fabs(next->origin_z - last->origin_z - shift.z - tiles.z * side) < 1e-6;
}

// Takes each field's heir, or with `keep` false throws it away.
static void settle_heirs(navigator *navigator, bool keep)
{
    for (int32_t i = 0; i < field_count(navigator); i++) {
        kept_field *kept = &navigator->fields[i];
        field_destroy(keep ? kept->field : kept->heir);
        if (keep) *kept = (kept_field){kept->heir, .routes = kept->heir ? ROUTES_STALE : ROUTES_FRESH};
        kept->heir = NULL;
    }
}

static void forget_links(navigator *navigator)
{
    crossings_release(navigator->heap, navigator->rules.links);
    navigator->rules.links = NULL;
    navigator->knows_links = false;
}

bool navigator_replace_surface(navigator *navigator, throng_surface *surface, vec2 shift)
{
    bool carries_over = surface && have_one_lattice(&surface->frame, &navigator->surface->frame, shift), carried = true;
    for (int32_t i = 0; carries_over && carried && i < field_count(navigator); i++) {
        kept_field *kept = &navigator->fields[i];
        if (kept->field) carried = (kept->heir = field_carry_over(kept->field, surface, shift)) != NULL;
    }
    settle_heirs(navigator, carried);
    if (!carried) return false;
    congestion_destroy(&navigator->rules.congestion, navigator->heap);
    forget_links(navigator);
    for (int32_t i = 0; i < navigator->rules.partial.count; i++) {
        vec3 *centre = &navigator->rules.partial.items[i].centre;
        *centre = vec3_add(*centre, (vec3){shift.x, 0, shift.z});
    }
    // Only the surface that a world is using has stamps.
    if (surface) stamps_clear(navigator->surface);
    surface_destroy(navigator->surface);
    navigator->surface = surface;
    return true;
}

void navigator_destroy(navigator *navigator)
{
    if (!navigator) return;
    navigator_replace_surface(navigator, NULL, (vec2){0, 0});
    heap_free(navigator->heap, navigator->rules.partial.items);
    heap_free(navigator->heap, navigator->fields);
    heap_free(navigator->heap, navigator->slots);
    heap_free(navigator->heap, navigator);
}

const throng_surface *navigator_surface(const navigator *navigator) { return navigator->surface; }

void navigator_note_change(navigator *navigator)
{
    for (int32_t i = 0; i < field_count(navigator); i++) navigator->fields[i].routes = ROUTES_STALE;
}

void navigator_note_congestion(navigator *navigator)
{
    for (int32_t i = 0; i < field_count(navigator); i++) navigator->fields[i].recosted = true;
}

void navigator_note_links(navigator *navigator)
{
    forget_links(navigator);
    navigator->has_links = true;
    navigator_note_change(navigator);
}

// Gives each goal its slot. That of a target keeps its fields' memory for the next.
static bool assign_slots(navigator *navigator, const goal_request *goals, int32_t goal_count)
{
    if (!heap_grow(navigator->heap, &navigator->slots, &navigator->slot_capacity, goal_count, sizeof(goal_slot)) ||
        !heap_grow(navigator->heap, &navigator->fields, &navigator->field_capacity, goal_count * navigator->class_count,
                   sizeof(kept_field)))
        return false;
    navigator->slot_count = max_int(navigator->slot_count, goal_count);
    for (int32_t i = 0; i < navigator->slot_count; i++) {
        goal_slot *slot = &navigator->slots[i];
        goal_request wanted = i < goal_count ? goals[i] : (goal_request){0};
        for (int32_t k = 0; wanted.key != slot->key && k < navigator->class_count; k++) {
            kept_field *kept = &navigator->fields[i * navigator->class_count + k];
            if (slot->on_demand) field_destroy(kept->field);
            *kept = (kept_field){slot->on_demand ? NULL : kept->field, .routes = ROUTES_STALE};
            if (kept->field) field_clear(kept->field);
        }
        *slot = (goal_slot){wanted.key, slot->route_version, wanted.on_demand, wanted.at, 0};
    }
    return true;
}

static bool start_waves(kept_field *kept)
{
    field *field = kept->field;
    const field_state *state = &field->state;
    if (field->far.state.phase == WAVE_IDLE) {
        if (kept->routes != ROUTES_STALE && !kept->recosted && state->goal_mark == field->far.state.goal_mark &&
            state->goal_mark == kept->latest_goal_mark)
            return true;
        if (!wave_start(field, &field->far, INFINITY)) return false;
        wave_stop(field, &field->near);
        kept->recosted = false;
        if (kept->routes == ROUTES_STALE) kept->routes = ROUTES_RENEWING;
    } else {
        if (field->near.state.phase != WAVE_IDLE || state->goal_mark == kept->latest_goal_mark) return true;
        float metres = max_float(state->direct_distance, state->release_distance) + NEAR_WAVE_METRES;
        if (!wave_start(field, &field->near, max_float(metres * field->surface->cells_per_metre, NEAR_WAVE_CELLS)))
            return false;
    }
    kept->latest_goal_mark = state->goal_mark;
    return true;
}

throng_status open_field(navigator *navigator, int32_t number, const throng_navigation_settings *settings,
                         throng_error *error)
{
    kept_field *kept = &navigator->fields[number];
    if (!kept->field) {
        traveller who = navigator->classes[number % navigator->class_count];
        TRY(field_create(navigator->surface, navigator->heap,
                         navigator->slots[number / navigator->class_count].on_demand ? FIELD_ON_DEMAND : FIELD_RESERVED,
                         settings->quality, who.radius, &kept->field, error));
        kept->field->rules = &navigator->rules;
        kept->field->state.layer = who.layer;
        kept->routes = ROUTES_STALE;
    }
    kept->field->state.direct_distance = settings->direct_approach_distance;
    kept->field->state.release_distance = settings->goal_release_distance;
    return THRONG_OK;
}

static throng_status follow_goal(kept_field *kept, const goal_request *goal, throng_error *error)
{
    const field_state *state = &kept->field->state;
    if (kept->routes == ROUTES_STALE || goal->at.x != state->goal.x || goal->at.z != state->goal.z ||
        goal->at.y != state->goal.y || goal->part_count != state->part_count ||
        hash_bytes(0, state->parts, (size_t)goal->part_count * sizeof(outline)) !=
            hash_bytes(0, goal->parts, (size_t)goal->part_count * sizeof(outline)))
        field_set_goal(kept->field, goal->at, goal->parts, goal->part_count);
    if (start_waves(kept)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
}

static wave *busy_wave(const navigator *navigator, int32_t number, bool near)
{
    field *field = navigator->fields[number].field;
    if (!field || navigator->slots[number / navigator->class_count].on_demand) return NULL;
    wave *wave = near ? &field->near : &field->far;
    return wave->state.phase != WAVE_IDLE ? wave : NULL;
}

// Shares a budget evenly among the near or the far waves. What one leaves goes to the next.
static bool advance_waves(navigator *navigator, bool near, int32_t *budget, const scheduler *scheduler)
{
    int32_t count = field_count(navigator), busy = 0;
    for (int32_t i = 0; i < count; i++) busy += busy_wave(navigator, i, near) != NULL;
    for (int32_t served = 0; served < count && busy; served++) {
        int32_t i = (int32_t)((navigator->turn + (uint32_t)served) % (uint32_t)count);
        kept_field *kept = &navigator->fields[i];
        wave *wave = busy_wave(navigator, i, near);
        if (!wave) continue;
        int32_t share = (*budget + busy - 1) / busy;
        busy--;
        *budget -= share;
        if (!wave_advance(kept->field, wave, &share, scheduler)) return false;
        *budget += share;
        if (near || wave->state.phase != WAVE_IDLE || kept->routes != ROUTES_RENEWING) continue;
        kept->routes = ROUTES_FRESH;
        navigator->slots[i / navigator->class_count].route_version++;
    }
    return true;
}

// Near waves have the first claim, on half. Demands then have half of what is left, and in the end all.
static throng_status spend_budget(navigator *navigator, const throng_navigation_settings *settings,
                                  const scheduler *scheduler, throng_error *error)
{
    int32_t sheets = settings->cell_budget / TILE_COLUMNS, budget = sheets / 2;
    bool advanced = advance_waves(navigator, true, &budget, scheduler);
    budget += sheets - sheets / 2;
    int32_t share = budget / 2;
    budget -= share;
    TRY(serve_demands(navigator, settings, &share, scheduler, error));
    budget = max_int(budget + share, 0);
    if (!advanced || !advance_waves(navigator, false, &budget, scheduler) ||
        !advance_waves(navigator, true, &budget, scheduler))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
    return serve_demands(navigator, settings, &budget, scheduler, error);
}

throng_status navigator_update(navigator *navigator, const throng_navigation_settings *settings,
                               const route_inputs *inputs, const scheduler *scheduler, throng_error *error)
{
    navigator->holds_bodies = settings->enforce_cell_boundaries;
    navigator->wall_margin = settings->wall_margin;
    int32_t goal_count = settings->enabled ? inputs->goal_count : 0;
    if (!assign_slots(navigator, inputs->goals, goal_count) || !sort_into_classes(navigator, inputs, settings->quality))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the fields of %d targets and orders", goal_count);
    for (int32_t i = 0; i < goal_count * navigator->class_count; i++) {
        const goal_request *goal = &inputs->goals[i / navigator->class_count];
        if (!goal->key || (goal->on_demand && !navigator->fields[i].field)) continue;
        TRY(open_field(navigator, i, settings, error));
        if (!goal->on_demand) TRY(follow_goal(&navigator->fields[i], goal, error));
    }
    throng_status status = spend_budget(navigator, settings, scheduler, error);
    navigator->turn++;
    return status;
}

const flow *navigator_flow(const navigator *navigator, int32_t slot, traveller who)
{
    const kept_field *kept = find_kept_field(navigator, slot, who);
    return kept ? kept->field : NULL;
}

flow_report navigator_report(const navigator *navigator, int32_t slot, traveller who)
{
    const field *field = navigator_flow(navigator, slot, who);
    if (!field) return (flow_report){.goal_cell = -1};
    flow_report report = {surface_cell_index(field->surface, field->state.goal_cell),
                          .building = field->far.state.phase != WAVE_IDLE && field->far.state.phase != WAVE_PAUSED};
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
    hash = hash_add(hash_add(hash, navigator->surface->hash), (uint64_t)navigator->order_turn << 32 | navigator->turn);
    hash = hash_add(hash, navigator->rules.congestion.hash);
    hash = hash_bytes(hash, navigator->slots, (size_t)navigator->slot_count * sizeof(goal_slot));
    for (int32_t i = 0; i < field_count(navigator); i++) {
        const kept_field *kept = &navigator->fields[i];
        if (kept->demand.is_set) hash = hash_bytes(hash_add(hash, (uint32_t)i), &kept->demand, sizeof kept->demand);
        if (kept->field)
            hash = field_hash(
                hash_add(hash, (uint64_t)(kept->routes * 2 + kept->recosted) << 32 | (uint32_t)kept->latest_goal_mark),
                kept->field);
    }
    return hash;
}
