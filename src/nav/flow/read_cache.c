// Builds and keeps the private fields that answer the game's reads far from any body. See read_cache.h.
#include "base/platform/platform.h"
#include "nav/navigator.h"

// By tier: the most metres that the goal may have moved since the checkpoint, and the metres of route that a build
// reaches. Each lag is MAX_LAG_SHARE of the reach before it, so a read is as exact as a body's route.
static const float tier_lags[READ_TIERS] = {MIN_LAG, 32 * MAX_LAG_SHARE, 256 * MAX_LAG_SHARE};
static const float tier_reaches[READ_TIERS] = {32, 256, INFINITY};

void thg_read_cache_destroy(read_cache *cache)
{
    for (int32_t checkpoint = 0; checkpoint < READ_TIERS; checkpoint++)
        for (int32_t reach = 0; reach < READ_TIERS; reach++) thg_field_destroy(cache->fields[checkpoint][reach]);
}

// A tier's checkpoint, or the present goal if that checkpoint is too old.
static goal_checkpoint usable_checkpoint(const managed_field *managed, int32_t tier)
{
    const field_schedule *schedule = &managed->schedule;
    goal_checkpoint last = schedule->checkpoints[tier];
    bool is_usable = last.revision >= schedule->valid_from && last.revision >= schedule->refresh_from &&
                     field_lag_since(managed->field, last.revision) <= tier_lags[tier];
    return is_usable ? last
                     : (goal_checkpoint){managed->field->state.revision, .at = managed->field->state.revised_goal};
}

void thg_update_checkpoints(managed_field *managed)
{
    for (int32_t tier = 0; tier < READ_TIERS; tier++)
        managed->schedule.checkpoints[tier] = usable_checkpoint(managed, tier);
}

// The goal that a private field is built from. A checkpoint holds one point, so a moving goal of several parts stands
// at the cells that its parts had at the last near build.
static flow_field_state state_at_checkpoint(const managed_field *managed, int32_t tier)
{
    const flow_field *field = managed->field;
    const field_schedule *schedule = &managed->schedule;
    flow_field_state state = field->state;
    if (!state.part_count) {
        goal_checkpoint checkpoint = usable_checkpoint(managed, tier);
        state.revision = checkpoint.revision;
        state.revised_goal = checkpoint.at;
        return state;
    }
    if (goal_is_at_rest(managed) || schedule->anchor_count != state.part_count ||
        schedule->near_revision < schedule->valid_from)
        return state;
    for (int32_t i = 0; i < state.part_count; i++)
        if (schedule->anchors[i] == NO_CELL) return field->state;
    for (int32_t i = 0; i < state.part_count; i++)
        state.parts[i] = (outline){cell_centre(field->surface, schedule->anchors[i]), .forward = {0, 1}};
    state.revision = schedule->near_revision;
    state.revised_goal = state.parts[0].centre;
    return state;
}

// A hash of all that a private field's routes depend on.
static uint64_t hash_inputs(const flow_field *field, const flow_field_state *state)
{
    const navigator *navigator = field->navigator;
    const congestion *congestion = &navigator->rules.congestion;
    const uint64_t inputs[] = {state->revision,
                               (uint32_t)state->clearance,
                               float_bits(state->radius),
                               (uintptr_t)field->surface,
                               field->surface->hash,
                               navigator->edit_count,
                               navigator->edits_at_update,
                               congestion->extra_cost > 0 ? congestion->hash : 0};
    return hash_bytes(hash_bytes(0, inputs, sizeof inputs), state->parts, (size_t)state->part_count * sizeof(outline));
}

// Builds a field like `model` from a goal, out to `reach` metres. Returns null when out of memory.
static flow_field *build_private_field(const flow_field *model, const flow_field_state *state, float reach)
{
    flow_field *field;
    if (thg_field_create(model->surface, model->heap, NULL, state->quality, 0, &field, NULL) != THRONG_OK) return NULL;
    field->rules = model->rules;
    field->kernels = model->kernels;
    field->state = *state;
    field->state.goal_cell = thg_field_goal_cell(field, state->revised_goal, INFINITY);
    wavefront *front = field->wavefront;
    bool is_built =
        thg_wavefront_start(field, front, (wavefront_extent){.limit = reach * field->surface->cells_per_metre}) &&
        thg_wavefront_advance(field, front, &(int32_t){INT32_MAX}, NULL);
    thg_wavefront_destroy(front, field->heap);
    thg_tile_pool_destroy(&field->store->wavefront_tiles, field->heap);
    if (is_built) return field;
    thg_field_destroy(field);
    return NULL;
}

// Points a view at the routes of one private field, which is built first if need be. Returns false when out of memory.
static bool view_private_field(const managed_field *managed, int32_t checkpoint, int32_t reach, flow_field *view)
{
    flow_field_state state = state_at_checkpoint(managed, checkpoint);
    uint64_t key = hash_inputs(managed->field, &state);
    read_cache *cache = &managed->field->read_cache;
    flow_field **kept = &cache->fields[checkpoint][reach];
    int32_t ticket = thg_atomic32_fetch_add(&cache->next_ticket, 1);
    while (thg_atomic32_load(&cache->serving) != ticket) thg_thread_yield();
    if (!*kept || cache->keys[checkpoint][reach] != key) {
        thg_field_destroy(*kept);
        *kept = build_private_field(managed->field, &state, tier_reaches[reach]);
        cache->keys[checkpoint][reach] = key;
    }
    bool is_built = *kept != NULL;
    if (is_built) view->tiles = (*kept)->tiles;
    thg_atomic32_fetch_add(&cache->serving, 1);
    return is_built;
}

// The route that a read at a point gets; all zero where there is none.
static flow_cell route_under(const flow_field *field, grid_point where, float y)
{
    cell_id cell = thg_field_cell_under(field, where, y);
    return cell == NO_CELL ? (flow_cell){0} : field_cell(field, cell);
}

static const managed_field *managed_field_of(const flow_field *field)
{
    const navigator *navigator = field->navigator;
    int32_t index = navigator->slots.items[field->state.goal_slot].first_field;
    while (navigator->fields.items[index].field != field) index = navigator->fields.items[index].next;
    return &navigator->fields.items[index];
}

const flow_field *thg_field_for_read(const flow_field *field, world_pos at, read_kind kind, flow_field *view)
{
    if (!field->navigator || !field->state.revision) return field;
    const managed_field *managed = managed_field_of(field);
    grid_point where = surface_grid_point(field->surface, at.x, at.z);
    if (thg_field_cell_under(field, where, at.y) == NO_CELL) return field;
    flow_cell flow = route_under(field, where, at.y);
    if (flow.route && thg_route_need(managed, flow, at) == NEED_NONE) return field;

    // Another thread may be writing the cache, so the view is not a copy of the whole struct.
    *view = (flow_field){field->surface, .rules = field->rules, .kernels = field->kernels, .state = field->state};
    float straight = vec2_length(world_pos_delta(at, field_nearest_goal_point(field, at)));
    for (int32_t tier = 0; tier < READ_TIERS; tier++) {
        if (straight > tier_reaches[tier]) continue;
        if (!view_private_field(managed, kind == READ_ROUTE ? 0 : tier, tier, view)) return NULL;
        flow = route_under(view, where, at.y);
        if (!flow.route) continue;
        // On costly ground a route can be short, though it is beyond the reach of the tier before.
        float length = route_length(flow.route) * field->surface->frame.cell_size;
        bool is_too_old = !(flow.route & FLOW_CUT_OFF) &&
                          field_lag_since(field, flow.revision) > max_float(length * MAX_LAG_SHARE, MIN_LAG);
        if (is_too_old && !view_private_field(managed, 0, tier, view)) return NULL;
        if (route_under(view, where, at.y).route) break;
    }
    return view;
}
