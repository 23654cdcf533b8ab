// Keeps a navigator's fields in step with its goals and classes of body.
#include "nav/navigator.h"

#include "base/error.h"
#include "base/hash.h"

// Fields cover the whole surface, beyond where their bodies are, while their layers total at most this: 16 MB.
enum { WHOLE_FIELD_LAYERS = 8192 };
// Beyond that, the first field does once its bodies have drawn it over one part in this many of the surface.
enum { WHOLE_FIELD_DIVISOR = 4 };
// Whole fields whose layers total at most this get all their memory at once, so that no later step allocates.
enum { RESERVED_LAYERS = 512 };
// A class that can borrow loses its own field once no body has needed that for this many steps.
enum { UNNEEDED_STEPS = 300 };
// Once a goal has kept to one cell for this many steps, its bodies get exact routes.
enum { REST_STEPS = 30 };
// A repaired field is built afresh, in the background, after this many steps without an edit or this many repairs.
enum { SETTLE_STEPS = 120, MAX_REPAIRS = 32 };

throng_status thg_navigator_create(heap *heap, throng_surface *surface, navigator **created, throng_error *error)
{
    navigator *navigator = thg_heap_allocate(heap, 1, sizeof *navigator);
    tile_store *store = navigator ? thg_tile_store_create(heap) : NULL;
    if (!store) {
        thg_heap_free(heap, navigator);
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a navigator");
    }
    *navigator =
        (struct navigator){heap, surface, store, thg_flow_kernels_for(THRONG_SIMD_SCALAR), .enforces_walls = true};
    for (int32_t i = 0; i < BUILDER_COUNT; i++) navigator->builders[i].task.field = NO_FIELD;
    *created = navigator;
    return THRONG_OK;
}

void thg_navigator_destroy(navigator *navigator)
{
    if (!navigator) return;
    heap *heap = navigator->heap;
    for (int32_t i = 0; i < BUILDER_COUNT; i++) {
        thg_builder_stop(navigator, &navigator->builders[i]);
        thg_wavefront_destroy(&navigator->builders[i].front, heap);
    }
    for (int32_t i = 0; i < navigator->fields.count; i++) thg_field_destroy(navigator->fields.items[i].field);
    thg_tile_store_release(navigator->store, heap);
    thg_congestion_destroy(&navigator->rules.congestion, heap);
    thg_link_table_release(heap, navigator->rules.links);
    thg_surface_destroy(navigator->surface);
    void *allocations[] = {navigator->rules.masked_footprints.items,
                           navigator->rules.obstacles.items,
                           navigator->classes.items,
                           navigator->next_classes.items,
                           navigator->fields.items,
                           navigator->slots.items,
                           navigator};
    for (int32_t i = 0; i < COUNT_OF(allocations); i++) thg_heap_free(heap, allocations[i]);
}

const throng_surface *thg_navigator_surface(const navigator *navigator) { return navigator->surface; }

static void link_to_slot(navigator *navigator, int32_t index)
{
    managed_field *managed = &navigator->fields.items[index];
    goal_slot *slot = &navigator->slots.items[managed->field->state.goal_slot];
    managed->next = slot->first_field;
    slot->first_field = index;
}

managed_field *thg_navigator_add_field(navigator *navigator, int32_t slot, int32_t class_index)
{
    body_class body = navigator->classes.items[class_index].largest;
    flow_field *field;
    if (!thg_navigator_allocate_builders(navigator) || !LIST_RESERVE(&navigator->fields, navigator->heap, 1) ||
        thg_field_create(surface_of_class(navigator, body), navigator->heap, navigator->store, navigator->quality,
                         body.radius, &field, NULL) != THRONG_OK)
        return NULL;
    field->navigator = navigator;
    field->rules = &navigator->rules;
    field->kernels = navigator->kernels;
    field->state.agent_layer = body.agent_layer;
    field->state.goal_slot = slot;
    int32_t index = navigator->fields.count++;
    navigator->fields.items[index] = (managed_field){
        field, .schedule = {.valid_from = 1, .edited_at = 1, .body_class = class_index, .ground_changed = true}};
    link_to_slot(navigator, index);
    return &navigator->fields.items[index];
}

void thg_navigator_remove_marked_fields(navigator *navigator)
{
    for (goal_slot *slot = navigator->slots.items;
         navigator->slots.count && slot < navigator->slots.items + navigator->slots.count; slot++) {
        slot->first_field = NO_FIELD;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < navigator->fields.count; i++) {
        managed_field *managed = &navigator->fields.items[i];
        bool remains = managed->schedule.body_class >= 0;
        for (builder *each = navigator->builders; each < navigator->builders + BUILDER_COUNT; each++) {
            if (each->task.field == i && !remains) thg_builder_stop(navigator, each);
            if (each->task.field == i) each->task.field = kept;
            if (each->task.next_field == i) each->task.next_field = kept;
        }
        if (!remains) {
            thg_field_destroy(managed->field);
            continue;
        }
        if (kept != i) navigator->fields.items[kept] = *managed;
        link_to_slot(navigator, kept++);
    }
    navigator->fields.count = kept;
}

// Gives each goal its slot, and frees the fields of the goals that have gone, or of all when the quality has changed.
// Returns false when out of memory.
static bool assign_slots(navigator *navigator, const goal_request *goals, int32_t goal_count,
                         throng_flow_quality quality)
{
    if (!LIST_RESERVE(&navigator->slots, navigator->heap, goal_count - navigator->slots.count)) return false;
    while (navigator->slots.count < goal_count)
        navigator->slots.items[navigator->slots.count++] = (goal_slot){.first_field = NO_FIELD};
    bool any_marked = false;
    for (int32_t i = 0; i < navigator->slots.count; i++) {
        goal_slot *slot = &navigator->slots.items[i];
        uint64_t key = i < goal_count ? goals[i].key : 0;
        for (int32_t k = slot->first_field; k != NO_FIELD && (key != slot->key || quality != navigator->quality);
             k = navigator->fields.items[k].next) {
            navigator->fields.items[k].schedule.body_class = -1;
            any_marked = true;
        }
        slot->key = key;
        slot->on_demand = key && goals[i].on_demand;
    }
    navigator->quality = quality;
    if (any_marked) thg_navigator_remove_marked_fields(navigator);
    return true;
}

// Frees the fields of classes that can borrow again.
static void remove_unneeded_fields(navigator *navigator)
{
    bool any_marked = false;
    for (int32_t i = 0; i < navigator->fields.count; i++) {
        field_schedule *schedule = &navigator->fields.items[i].schedule;
        if (!class_borrows(navigator, navigator->fields.items[i].field->state.goal_slot, schedule->body_class) ||
            ++schedule->steps_unneeded < UNNEEDED_STEPS)
            continue;
        schedule->body_class = -1;
        any_marked = true;
    }
    if (any_marked) thg_navigator_remove_marked_fields(navigator);
}

// Adds a field for each class that does not borrow to each slot that is not built on demand, the smallest bodies first.
// Returns false when out of memory.
static bool add_missing_fields(navigator *navigator)
{
    int32_t slot_count = navigator->slots.count;
    while (slot_count &&
           (!navigator->slots.items[slot_count - 1].key || navigator->slots.items[slot_count - 1].on_demand))
        slot_count--;
    for (int32_t class_index = 0; class_index < navigator->classes.count; class_index++)
        for (int32_t i = 0; navigator->classes.items[class_index].band_last < 0 && i < slot_count; i++) {
            const goal_slot *slot = &navigator->slots.items[i];
            if (slot->key && !slot->on_demand && !navigator_field_of_class(navigator, i, class_index) &&
                !thg_navigator_add_field(navigator, i, class_index))
                return false;
        }
    return true;
}

// Decides which fields cover the whole surface, and reserves their tiles if those are few. Returns false when out of
// memory.
static bool choose_whole_fields(navigator *navigator)
{
    int32_t layer_count = navigator->surface->layer_count;
    int64_t layers = 0;
    for (int32_t i = 0; i < navigator->fields.count; i++) {
        managed_field *managed = &navigator->fields.items[i];
        int32_t slot = managed->field->state.goal_slot;
        managed->schedule.is_whole = !navigator->slots.items[slot].on_demand &&
                                     !class_borrows(navigator, slot, managed->schedule.body_class) &&
                                     (layers + layer_count <= WHOLE_FIELD_LAYERS ||
                                      (!layers && managed->field->tiles.count >= layer_count / WHOLE_FIELD_DIVISOR) ||
                                      navigator->classes.items[managed->schedule.body_class].needs_whole_fields);
        if (managed->schedule.is_whole) layers += layer_count;
    }
    if (!layers || layers > RESERVED_LAYERS) return true;
    for (int32_t i = 0; i < navigator->fields.count; i++)
        if (navigator->fields.items[i].schedule.is_whole &&
            !thg_tile_map_reserve(&navigator->fields.items[i].field->tiles, navigator->heap, layer_count, layer_count))
            return false;
    tile_pool *published = &navigator->store->flow_tiles, *working = &navigator->store->wavefront_tiles;
    return thg_tile_pool_reserve(published, navigator->heap, (int32_t)layers + ROUND_SIZE - published->used) &&
           thg_tile_pool_reserve(working, navigator->heap,
                                 (BUILDER_COUNT - 1) * layer_count + ROUND_SIZE - working->used);
}

static bool goal_is_unchanged(const flow_field_state *state, const goal_request *goal)
{
    return goal->at.x == state->wanted_goal.x && goal->at.z == state->wanted_goal.z &&
           goal->at.y == state->wanted_goal.y && goal->part_count == state->part_count &&
           goal->destination_radius == state->destination_radius &&
           (!goal->part_count || hash_bytes(0, state->parts, (size_t)goal->part_count * sizeof(outline)) ==
                                     hash_bytes(0, goal->parts, (size_t)goal->part_count * sizeof(outline)));
}

// Gives a field its goal's present position, and notes which of its routes that leaves out of date.
static void follow_goal(navigator *navigator, managed_field *managed, const goal_request *goal)
{
    flow_field *field = managed->field;
    field_schedule *schedule = &managed->schedule;
    float moved =
        schedule->ground_changed || !goal_is_unchanged(&field->state, goal) ? thg_field_set_goal(field, goal) : -1;
    schedule->ground_changed = false;
    schedule->age = min_int(schedule->age + 1, WARM_UP_STEPS);
    if (schedule->age == WARM_UP_STEPS && !schedule->demands[BUILDER_FAR].count &&
        navigator->builders[BUILDER_FAR].task.field != managed - navigator->fields.items)
        schedule->is_ready = true;
    schedule->steps_at_rest = moved >= 0 ? 0 : min_int(schedule->steps_at_rest + 1, REST_STEPS);
    if (schedule->steps_at_rest == REST_STEPS) schedule->refresh_from = field->state.revision;
    if (moved > 0 && moved * field->surface->cells_per_metre > thg_builder_limit(field, BUILDER_NEAR))
        schedule->valid_from = field->state.revision;

    const builder *near = &navigator->builders[BUILDER_NEAR];
    bool is_repairing = schedule->edited_count ||
                        (near->task.field == managed - navigator->fields.items && near->front.state.is_repair);
    if (is_repairing && schedule->whole_revision != field->state.revision &&
        !field_is_being_completed(navigator, managed))
        thg_invalidate_field(navigator, managed);
    if (is_repairing || !schedule->repair_count) return;
    if (++schedule->steps_since_repair < SETTLE_STEPS && schedule->repair_count < MAX_REPAIRS) return;
    schedule->repair_count = 0;
    field->state.revision++;
}

throng_status thg_navigator_update_goals(navigator *navigator, const throng_navigation_settings *settings,
                                         const route_inputs *inputs, throng_error *error)
{
    navigator->enforces_walls = settings->enforce_cell_boundaries;
    navigator->wall_margin = settings->wall_margin;
    navigator->kernels = thg_flow_kernels_for(inputs->simd);
    int32_t goal_count = settings->enabled ? inputs->goal_count : 0;
    if (!assign_slots(navigator, inputs->goals, goal_count, settings->quality) ||
        !thg_navigator_update_classes(navigator, inputs) || !thg_navigator_update_obstacles(navigator, inputs) ||
        !add_missing_fields(navigator) || !choose_whole_fields(navigator))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the fields of %d targets and orders", goal_count);
    for (int32_t i = 0; i < navigator->fields.count; i++) {
        navigator->fields.items[i].field->kernels = navigator->kernels;
        flow_field_state *state = &navigator->fields.items[i].field->state;
        state->direct_distance = settings->direct_approach_distance;
        state->release_distance = settings->goal_release_distance;
        follow_goal(navigator, &navigator->fields.items[i], &inputs->goals[state->goal_slot]);
        thg_update_checkpoints(&navigator->fields.items[i]);
    }
    navigator->edits_at_update = navigator->edit_count;
    remove_unneeded_fields(navigator);
    return THRONG_OK;
}

throng_status thg_navigator_build(navigator *navigator, const throng_navigation_settings *settings,
                                  const scheduler *scheduler, throng_error *error)
{
    if (thg_navigator_run_builders(navigator, settings->cell_budget / TILE_COLUMNS, scheduler)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
}

const flow_field *thg_navigator_field(const navigator *navigator, int32_t slot, body_class body)
{
    const managed_field *managed = navigator_followed_field(navigator, slot, thg_navigator_find_class(navigator, body));
    return managed ? managed->field : NULL;
}

// Whether a field has a build under way or to come.
static bool is_building(const navigator *navigator, const managed_field *managed)
{
    const field_schedule *schedule = &managed->schedule;
    bool building =
        schedule->edited_count || (schedule->is_whole && schedule->whole_revision != managed->field->state.revision);
    for (int32_t i = 0; i < BUILDER_COUNT; i++)
        building |= navigator->builders[i].task.field == managed - navigator->fields.items ||
                    (i <= BUILDER_FAR && schedule->demands[i].count);
    return building;
}

flow_report thg_navigator_report(const navigator *navigator, int32_t slot, body_class body)
{
    const managed_field *managed = navigator_followed_field(navigator, slot, thg_navigator_find_class(navigator, body));
    if (!managed) return (flow_report){.goal_cell = -1};
    const flow_field *field = managed->field;
    flow_report report = {thg_surface_cell_index(navigator->surface, field->state.goal_cell),
                          .building = is_building(navigator, managed)};
    for (int32_t i = 0; i < field->tiles.count; i++)
        for (int32_t column = 0; field->tiles.entries[i].tile && column < TILE_COLUMNS; column++) {
            packed_route route = field->tiles.entries[i].tile->routes[column];
            report.reachable_cells += route_reaches_goal(route);
            report.unreachable_cells += (route & FLOW_CUT_OFF) != 0;
        }
    return report;
}

uint32_t thg_navigator_route_version(const navigator *navigator, int32_t slot)
{
    return slot < navigator->slots.count ? navigator->slots.items[slot].route_version : 0;
}

uint64_t thg_navigator_hash(uint64_t hash, const navigator *navigator)
{
    const route_rules *rules = &navigator->rules;
    hash = hash_add(hash_add(hash, navigator->surface->hash), rules->congestion.hash);
    hash = hash_bytes(hash, rules->obstacles.items, (size_t)rules->obstacles.count * sizeof(route_obstacle));
    hash = hash_bytes(hash, navigator->classes.items, (size_t)navigator->classes.count * sizeof(field_class));
    hash = hash_bytes(hash, navigator->slots.items, (size_t)navigator->slots.count * sizeof(goal_slot));
    for (const builder *each = navigator->builders; each < navigator->builders + BUILDER_COUNT; each++)
        hash = thg_wavefront_hash(hash_bytes(hash, &each->task, sizeof each->task), &each->front);
    for (int32_t i = 0; i < navigator->fields.count; i++) {
        const managed_field *managed = &navigator->fields.items[i];
        hash = thg_field_hash(thg_hash_tile(hash, &managed->schedule, sizeof managed->schedule), managed->field);
    }
    return hash;
}
