// Decides when each flow field is rebuilt, and shares a step's budget among the builds.
#include "nav/navigator.h"

#include "base/error.h"
#include "base/hash.h"
#include "nav/modifiers/footprints.h"

// The near wavefront runs this many metres beyond the direct approach distance, and at least this many cells in all.
#define NEAR_WAVEFRONT_METRES 8.0f
#define NEAR_WAVEFRONT_CELLS 24.0f

throng_status thg_navigator_create(heap *heap, throng_surface *surface, navigator **created, throng_error *error)
{
    navigator *navigator = thg_heap_allocate(heap, 1, sizeof *navigator);
    if (!navigator) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a navigator");
    *navigator = (struct navigator){.heap = heap, .surface = surface, .enforces_walls = true};
    *created = navigator;
    return THRONG_OK;
}

// Whether two frames have the same cells and clearance radius, and lie whole tiles apart after a shift in metres.
static bool share_lattice(const surface_frame *next, const surface_frame *previous, vec2 shift)
{
    tile_offset tiles = tile_offset_between(next, previous, shift);
    double side = (double)next->cell_size * TILE_SIDE;
    return next->cell_size == previous->cell_size && next->clearance_radius == previous->clearance_radius &&
           fabs(next->origin_x - previous->origin_x - shift.x - tiles.x * side) < 1e-6 &&
           fabs(next->origin_z - previous->origin_z - shift.z - tiles.z * side) < 1e-6;
}

// Puts each field's replacement in its place, or with `commit` false frees the replacement.
static void finish_replacement(navigator *navigator, bool commit)
{
    for (int32_t i = 0; i < navigator_field_count(navigator); i++) {
        managed_field *managed = &navigator->fields[i];
        thg_field_destroy(commit ? managed->field : managed->replacement);
        if (commit)
            *managed =
                (managed_field){managed->replacement, .freshness = managed->replacement ? ROUTES_STALE : ROUTES_FRESH};
        managed->replacement = NULL;
    }
}

static void forget_links(navigator *navigator)
{
    thg_link_table_release(navigator->heap, navigator->rules.links);
    navigator->rules.links = NULL;
    navigator->link_table_is_current = false;
}

bool thg_navigator_replace_surface(navigator *navigator, throng_surface *surface, vec2 shift)
{
    bool carries_over = surface && share_lattice(&surface->frame, &navigator->surface->frame, shift), carried = true;
    for (int32_t i = 0; carries_over && carried && i < navigator_field_count(navigator); i++) {
        managed_field *managed = &navigator->fields[i];
        if (managed->field)
            carried = (managed->replacement = thg_field_carry_over(managed->field, surface, shift)) != NULL;
    }
    finish_replacement(navigator, carried);
    if (!carried) return false;
    thg_congestion_destroy(&navigator->rules.congestion, navigator->heap);
    forget_links(navigator);
    for (int32_t i = 0; i < navigator->rules.masked_footprints.count; i++) {
        vec3 *centre = &navigator->rules.masked_footprints.items[i].centre;
        *centre = vec3_add(*centre, (vec3){shift.x, 0, shift.z});
    }
    // Only the surface that a world is using has footprints applied.
    if (surface) thg_footprints_clear(navigator->surface);
    thg_surface_destroy(navigator->surface);
    navigator->surface = surface;
    return true;
}

void thg_navigator_destroy(navigator *navigator)
{
    if (!navigator) return;
    thg_navigator_replace_surface(navigator, NULL, (vec2){0, 0});
    thg_heap_free(navigator->heap, navigator->rules.masked_footprints.items);
    thg_heap_free(navigator->heap, navigator->fields);
    thg_heap_free(navigator->heap, navigator->slots);
    thg_heap_free(navigator->heap, navigator);
}

const throng_surface *thg_navigator_surface(const navigator *navigator) { return navigator->surface; }

void thg_navigator_invalidate_fields(navigator *navigator)
{
    for (int32_t i = 0; i < navigator_field_count(navigator); i++) navigator->fields[i].freshness = ROUTES_STALE;
}

void thg_navigator_invalidate_congestion(navigator *navigator)
{
    for (int32_t i = 0; i < navigator_field_count(navigator); i++) navigator->fields[i].congestion_changed = true;
}

void thg_navigator_invalidate_links(navigator *navigator)
{
    forget_links(navigator);
    navigator->has_links = true;
    thg_navigator_invalidate_fields(navigator);
}

// Gives each goal its slot. When a target's slot gets another goal, its fields are cleared but keep their memory.
static bool assign_slots(navigator *navigator, const goal_request *goals, int32_t goal_count)
{
    if (!thg_heap_grow(navigator->heap, &navigator->slots, &navigator->slot_capacity, goal_count, sizeof(goal_slot)) ||
        !thg_heap_grow(navigator->heap, &navigator->fields, &navigator->field_capacity,
                       goal_count * navigator->class_count, sizeof(managed_field)))
        return false;
    navigator->slot_count = max_int(navigator->slot_count, goal_count);
    for (int32_t i = 0; i < navigator->slot_count; i++) {
        goal_slot *slot = &navigator->slots[i];
        goal_request wanted = i < goal_count ? goals[i] : (goal_request){0};
        for (int32_t k = 0; wanted.key != slot->key && k < navigator->class_count; k++) {
            managed_field *managed = &navigator->fields[i * navigator->class_count + k];
            if (slot->on_demand) thg_field_destroy(managed->field);
            *managed = (managed_field){slot->on_demand ? NULL : managed->field, .freshness = ROUTES_STALE};
            if (managed->field) thg_field_clear(managed->field);
        }
        *slot = (goal_slot){wanted.key, slot->route_version, wanted.on_demand, wanted.at, 0};
    }
    return true;
}

// Starts the far wavefront if it is idle and the routes are out of date. If it is busy and the goal has moved, starts
// the near one. Returns false when out of memory.
static bool start_wavefronts(managed_field *managed)
{
    flow_field *field = managed->field;
    const flow_field_state *state = &field->state;
    if (field->far.state.phase == WAVEFRONT_IDLE) {
        if (managed->freshness != ROUTES_STALE && !managed->congestion_changed &&
            state->goal_signature == field->far.state.goal_signature &&
            state->goal_signature == managed->latest_goal_signature)
            return true;
        if (!thg_wavefront_start(field, &field->far, INFINITY)) return false;
        thg_wavefront_stop(field, &field->near);
        managed->congestion_changed = false;
        if (managed->freshness == ROUTES_STALE) managed->freshness = ROUTES_REBUILDING;
    } else {
        if (field->near.state.phase != WAVEFRONT_IDLE || state->goal_signature == managed->latest_goal_signature)
            return true;
        float metres = max_float(state->direct_distance, state->release_distance) + NEAR_WAVEFRONT_METRES;
        if (!thg_wavefront_start(field, &field->near,
                                 max_float(metres * field->surface->cells_per_metre, NEAR_WAVEFRONT_CELLS)))
            return false;
    }
    managed->latest_goal_signature = state->goal_signature;
    return true;
}

throng_status thg_navigator_ensure_field(navigator *navigator, int32_t field_index,
                                         const throng_navigation_settings *settings, throng_error *error)
{
    managed_field *managed = &navigator->fields[field_index];
    if (!managed->field) {
        body_class body = navigator->classes[field_index % navigator->class_count];
        TRY(thg_field_create(navigator->surface, navigator->heap,
                             navigator->slots[field_index / navigator->class_count].on_demand ? FIELD_ON_DEMAND
                                                                                              : FIELD_RESERVED,
                             settings->quality, body.radius, &managed->field, error));
        managed->field->rules = &navigator->rules;
        managed->field->state.agent_layer = body.agent_layer;
        managed->freshness = ROUTES_STALE;
    }
    managed->field->state.direct_distance = settings->direct_approach_distance;
    managed->field->state.release_distance = settings->goal_release_distance;
    return THRONG_OK;
}

// Gives a field its goal's present position, and starts any build that is due.
static throng_status follow_goal(managed_field *managed, const goal_request *goal, throng_error *error)
{
    const flow_field_state *state = &managed->field->state;
    if (managed->freshness == ROUTES_STALE || goal->at.x != state->goal.x || goal->at.z != state->goal.z ||
        goal->at.y != state->goal.y || goal->part_count != state->part_count ||
        hash_bytes(0, state->parts, (size_t)goal->part_count * sizeof(outline)) !=
            hash_bytes(0, goal->parts, (size_t)goal->part_count * sizeof(outline)))
        thg_field_set_goal(managed->field, goal->at, goal->parts, goal->part_count);
    if (start_wavefronts(managed)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
}

// A field's near or far wavefront, if that has work to do and the field is not built on demand; otherwise null.
static wavefront *busy_wavefront(const navigator *navigator, int32_t field_index, bool near)
{
    flow_field *field = navigator->fields[field_index].field;
    if (!field || navigator->slots[field_index / navigator->class_count].on_demand) return NULL;
    wavefront *front = near ? &field->near : &field->far;
    return front->state.phase != WAVEFRONT_IDLE ? front : NULL;
}

// Shares a budget evenly among the near or the far wavefronts. What one leaves goes to the next.
static bool advance_wavefronts(navigator *navigator, bool near, int32_t *budget, const scheduler *scheduler)
{
    int32_t count = navigator_field_count(navigator), busy = 0;
    for (int32_t i = 0; i < count; i++) busy += busy_wavefront(navigator, i, near) != NULL;
    for (int32_t served = 0; served < count && busy; served++) {
        int32_t i = (int32_t)((navigator->round_robin + (uint32_t)served) % (uint32_t)count);
        managed_field *managed = &navigator->fields[i];
        wavefront *front = busy_wavefront(navigator, i, near);
        if (!front) continue;
        int32_t share = (*budget + busy - 1) / busy;
        busy--;
        *budget -= share;
        if (!thg_wavefront_advance(managed->field, front, &share, scheduler)) return false;
        *budget += share;
        if (near || front->state.phase != WAVEFRONT_IDLE || managed->freshness != ROUTES_REBUILDING) continue;
        managed->freshness = ROUTES_FRESH;
        navigator->slots[i / navigator->class_count].route_version++;
    }
    return true;
}

// Spends a step's budget. Near wavefronts come first, with up to half. On-demand fields get up to half of the rest. Far
// wavefronts, near ones and on-demand fields then take what remains, in that order.
static throng_status spend_budget(navigator *navigator, const throng_navigation_settings *settings,
                                  const scheduler *scheduler, throng_error *error)
{
    int32_t layer_count = settings->cell_budget / TILE_COLUMNS, budget = layer_count / 2;
    bool advanced = advance_wavefronts(navigator, true, &budget, scheduler);
    budget += layer_count - layer_count / 2;
    int32_t share = budget / 2;
    budget -= share;
    TRY(thg_navigator_advance_on_demand_fields(navigator, settings, &share, scheduler, error));
    budget = max_int(budget + share, 0);
    if (!advanced || !advance_wavefronts(navigator, false, &budget, scheduler) ||
        !advance_wavefronts(navigator, true, &budget, scheduler))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
    return thg_navigator_advance_on_demand_fields(navigator, settings, &budget, scheduler, error);
}

throng_status thg_navigator_update(navigator *navigator, const throng_navigation_settings *settings,
                                   const route_inputs *inputs, const scheduler *scheduler, throng_error *error)
{
    navigator->enforces_walls = settings->enforce_cell_boundaries;
    navigator->wall_margin = settings->wall_margin;
    int32_t goal_count = settings->enabled ? inputs->goal_count : 0;
    if (!assign_slots(navigator, inputs->goals, goal_count) ||
        !thg_navigator_update_classes(navigator, inputs, settings->quality))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the fields of %d targets and orders", goal_count);
    for (int32_t i = 0; i < goal_count * navigator->class_count; i++) {
        const goal_request *goal = &inputs->goals[i / navigator->class_count];
        if (!goal->key || (goal->on_demand && !navigator->fields[i].field)) continue;
        TRY(thg_navigator_ensure_field(navigator, i, settings, error));
        if (!goal->on_demand) TRY(follow_goal(&navigator->fields[i], goal, error));
    }
    throng_status status = spend_budget(navigator, settings, scheduler, error);
    navigator->round_robin++;
    return status;
}

const flow_field *thg_navigator_field(const navigator *navigator, int32_t slot, body_class body)
{
    const managed_field *managed = thg_navigator_find_field(navigator, slot, body);
    return managed ? managed->field : NULL;
}

flow_report thg_navigator_report(const navigator *navigator, int32_t slot, body_class body)
{
    const flow_field *field = thg_navigator_field(navigator, slot, body);
    if (!field) return (flow_report){.goal_cell = -1};
    flow_report report = {thg_surface_cell_index(field->surface, field->state.goal_cell),
                          .building =
                              field->far.state.phase != WAVEFRONT_IDLE && field->far.state.phase != WAVEFRONT_PAUSED};
    for (cell_id cell = 0; cell < make_cell_id(field->surface->layer_count, 0); cell++) {
        uint8_t state = field_cell(field, cell).state & (FLOW_KNOWN | FLOW_CUT_OFF);
        report.reachable_cells += state == FLOW_KNOWN;
        report.unreachable_cells += state > FLOW_KNOWN;
    }
    return report;
}

uint32_t thg_navigator_route_version(const navigator *navigator, int32_t slot)
{
    return slot < navigator->slot_count ? navigator->slots[slot].route_version : 0;
}

uint64_t thg_navigator_hash(uint64_t hash, const navigator *navigator)
{
    hash = hash_add(hash_add(hash, navigator->surface->hash),
                    (uint64_t)navigator->on_demand_round_robin << 32 | navigator->round_robin);
    hash = hash_add(hash, navigator->rules.congestion.hash);
    hash = hash_bytes(hash, navigator->slots, (size_t)navigator->slot_count * sizeof(goal_slot));
    for (int32_t i = 0; i < navigator_field_count(navigator); i++) {
        const managed_field *managed = &navigator->fields[i];
        if (managed->demand.is_set)
            hash = hash_bytes(hash_add(hash, (uint32_t)i), &managed->demand, sizeof managed->demand);
        if (managed->field)
            hash =
                thg_field_hash(hash_add(hash, (uint64_t)(managed->freshness * 2 + managed->congestion_changed) << 32 |
                                                  (uint32_t)managed->latest_goal_signature),
                               managed->field);
    }
    return hash;
}
