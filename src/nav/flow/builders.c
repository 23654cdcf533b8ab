// Lends the navigator's few wavefronts to the fields that need a build, and shares a step's budget among them.
#include "nav/navigator.h"
#include "nav/query/walls.h"

// A near build goes at most this many metres beyond the direct approach distance, or this many cells if that is more. A
// middle build goes this many times as far.
#define NEAR_METRES 8.0f
#define NEAR_CELLS 24.0f
#define MIDDLE_FACTOR 3.0f
// A near build follows each move of the goal by this many metres.
#define NEAR_INTERVAL 1.5f
// A build goes this many times as far as the body that asked for it, plus some cells, so that it also serves the bodies
// that were about to ask.
#define REACH_GROWTH 1.25f
#define REACH_MARGIN 4.0f
// A goal has jumped when the way back to where it was is longer than this many times its move, plus some metres.
#define JUMP_STRETCH 2.0f
#define JUMP_METRES 2.0f
// A repair that spreads to more layers than this gives way to a new build, which serves the nearest bodies first.
enum { MAX_REPAIR_LAYERS = 128 };
// What the budget is divided by: for builds that nobody is waiting for, for a field's first whole build at the least,
// and for whole builds behind a moving goal.
enum { ROUTINE_DIVISOR = 4, FIRST_WHOLE_DIVISOR = 8, TRICKLE_DIVISOR = 64 };

bool thg_navigator_allocate_builders(navigator *navigator)
{
    for (builder *each = navigator->builders; each < navigator->builders + BUILDER_COUNT; each++) {
        if (each->front.tiles || thg_wavefront_create(&each->front, navigator->heap, navigator->surface->layer_count))
            continue;
        thg_wavefront_destroy(&each->front, navigator->heap);
        return false;
    }
    return true;
}

void thg_builder_stop(navigator *navigator, builder *builder)
{
    thg_wavefront_reset(&builder->front, navigator->store);
    builder->task = (builder_task){NO_FIELD, .next_field = builder->task.next_field};
}

float thg_builder_limit(const flow_field *field, builder_kind kind)
{
    const flow_field_state *state = &field->state;
    float metres = max_float(state->direct_distance, state->release_distance) + NEAR_METRES;
    float cells = max_float(metres * field->surface->cells_per_metre, NEAR_CELLS);
    if (state->goal_cell != NO_CELL)
        cells *=
            max_float(layer_of_cell(field->surface, state->goal_cell)->cost[cell_window_index(state->goal_cell)], 1);
    return kind == BUILDER_NEAR ? cells : cells * MIDDLE_FACTOR;
}

// The cells that a field's goal has moved since its last near build.
static float moved_since_near_build(const managed_field *managed)
{
    return (float)(managed->field->state.revision - managed->schedule.near_revision) / REVISIONS_PER_METRE *
           managed->field->surface->cells_per_metre;
}

// Whether a wall stands between a goal and where it was at the last near build. However short that move was, the old
// routes may then go a long way round.
static bool has_passed_wall(const managed_field *managed)
{
    const flow_field *field = managed->field;
    const field_schedule *schedule = &managed->schedule;
    cell_id last = schedule->anchor_count ? schedule->anchors[0] : NO_CELL, now = field->state.goal_cell;
    if (field->state.part_count || last == now || last == NO_CELL || now == NO_CELL) return false;
    return !thg_surface_line_is_clear(
        field->surface, (line_query){cell_centre(field->surface, last), .to = cell_centre(field->surface, now)});
}

static route_demand *demand_for(field_schedule *schedule, builder_kind kind)
{
    return &schedule->demands[kind == BUILDER_FOCUSED ? BUILDER_FAR : kind];
}

// Drops the cells of a demand that another build has served since, or that an edit has closed.
static void drop_met_demand(const managed_field *managed, route_demand *demand)
{
    const flow_field *field = managed->field;
    route_demand unmet = {0};
    for (int32_t i = 0; i < demand->count; i++) {
        cell_id cell = demand->cells[i];
        const tile_layer *layer = layer_of_cell(field->surface, cell);
        if (layer->owner[cell_window_index(cell)] != OWNER_SELF ||
            layer->clearance[cell_window_index(cell)] < field->state.clearance)
            continue;
        route_need need = thg_route_need(managed, field_cell(field, cell), cell_centre(field->surface, cell));
        if (need != NEED_NONE)
            thg_demand_add(&unmet, cell, demand->distances[i], demand->is_urgent && need == NEED_URGENT);
    }
    *demand = unmet;
}

// Whether a field has work for a builder.
static bool has_work(const navigator *navigator, managed_field *managed, builder_kind kind)
{
    const flow_field *field = managed->field;
    field_schedule *schedule = &managed->schedule;
    if (kind == BUILDER_BACKGROUND) return schedule->is_whole && schedule->whole_revision != field->state.revision;
    if (schedule->edited_count && schedule->whole_revision != field->state.revision) return false;
    if (!field->state.revision || field_is_focused(navigator, field) != (kind == BUILDER_FOCUSED)) return false;
    if (kind == BUILDER_NEAR &&
        (schedule->edited_count || schedule->near_revision < schedule->valid_from ||
         (field->state.revision > schedule->near_revision && schedule->near_revision < schedule->refresh_from) ||
         moved_since_near_build(managed) >= NEAR_INTERVAL * field->surface->cells_per_metre ||
         (field->state.revision > schedule->near_revision && has_passed_wall(managed))))
        return true;
    route_demand *demand = demand_for(schedule, kind);
    if (demand->count) drop_met_demand(managed, demand);
    // A whole build that is due at full speed serves the same bodies in the same order.
    bool awaits_whole_build = kind == BUILDER_FAR && schedule->is_whole &&
                              schedule->whole_revision < schedule->edited_at && goal_is_at_rest(managed) &&
                              (navigator->builders[BUILDER_BACKGROUND].task.field == NO_FIELD ||
                               field_is_being_completed(navigator, managed));
    return demand->count && !awaits_whole_build;
}

// Makes a build go as far as the cells of a demand, but for those that it is too old to help.
static void take_demand(managed_field *managed, builder *builder, route_demand *demand)
{
    route_demand left = {0};
    for (int32_t i = 0; i < demand->count; i++) {
        uint64_t revision = field_cell(managed->field, demand->cells[i]).revision;
        if (revision >= builder->front.state.revision || !thg_wavefront_add_probe(&builder->front, demand->cells[i])) {
            thg_demand_add(&left, demand->cells[i], demand->distances[i], demand->is_urgent);
            continue;
        }
        builder->task.announces |= revision < managed->schedule.edited_at;
        builder->task.is_urgent |= demand->is_urgent;
    }
    *demand = left;
}

// Makes a near build reach the cells where the goal was at the last one, so that older routes lead into its own, and
// notes the present ones for the next.
static void take_anchors(managed_field *managed, builder *builder)
{
    const flow_field *field = managed->field;
    field_schedule *schedule = &managed->schedule;
    builder_task *task = &builder->task;
    bool is_invalid = schedule->near_revision < schedule->valid_from;
    task->is_urgent = is_invalid;
    task->announces = schedule->near_revision < schedule->edited_at;
    task->goal_moved = moved_since_near_build(managed);
    int32_t count = max_int(field->state.part_count, 1);
    for (int32_t i = 0; i < count; i++) {
        cell_id last = i < schedule->anchor_count ? schedule->anchors[i] : NO_CELL;
        const outline *part = &field->state.parts[i];
        // A box is as good as there from any of its sides.
        world_pos side = world_pos_moved(part->centre, vec2_scale(part->forward, part->half_extents.z));
        schedule->anchors[i] =
            field->state.part_count ? thg_field_goal_cell(field, side, INFINITY) : field->state.goal_cell;
        if (is_invalid || last == NO_CELL || last == schedule->anchors[i]) continue;
        task->anchors[task->anchor_count++] = last;
        thg_wavefront_add_probe(&builder->front, last);
    }
    schedule->anchor_count = count;
    schedule->near_revision = field->state.revision;
}

static wavefront_extent extent_for(const managed_field *managed, builder_kind kind)
{
    const field_schedule *schedule = &managed->schedule;
    if (kind != BUILDER_FOCUSED)
        return (wavefront_extent){kind <= BUILDER_MIDDLE ? thg_builder_limit(managed->field, kind) : INFINITY,
                                  REACH_GROWTH, .margin = REACH_MARGIN};
    return (wavefront_extent){INFINITY, 1, (float)(TILE_SIDE << schedule->focused_builds), schedule->focus};
}

// Starts an idle builder on a field that has work for it. Returns false when out of memory.
static bool start_build(navigator *navigator, builder_kind kind, int32_t index)
{
    builder *builder = &navigator->builders[kind];
    managed_field *managed = &navigator->fields.items[index];
    field_schedule *schedule = &managed->schedule;
    bool is_repair = kind == BUILDER_NEAR && schedule->edited_count;
    if (!is_repair && !thg_wavefront_start(managed->field, &builder->front, extent_for(managed, kind))) return false;
    builder->task = (builder_task){index, index + 1, .is_urgent = is_repair, .announces = is_repair};
    if (is_repair) {
        thg_wavefront_start_repair(managed->field, &builder->front, schedule->edited_layers, schedule->edited_count);
        schedule->edited_count = schedule->steps_since_repair = 0;
        schedule->repair_count++;
        return true;
    }
    if (kind == BUILDER_BACKGROUND) {
        builder->task.announces = schedule->whole_revision < schedule->edited_at;
        return true;
    }
    // After an edit or a jump, a near build has no probes, and so goes to its limit.
    bool goes_to_limit = kind == BUILDER_NEAR && schedule->near_revision < schedule->valid_from;
    if (kind == BUILDER_NEAR) take_anchors(managed, builder);
    if (goes_to_limit) return true;
    builder->front.state.is_seeking = true;
    take_demand(managed, builder, demand_for(schedule, kind));
    if (kind != BUILDER_FOCUSED) return true;
    schedule->focus = (wavefront_focus){0};
    schedule->focused_builds = min_int(schedule->focused_builds + 1, MAX_CORRIDOR_DOUBLINGS);
    return true;
}

// Whether a near build has found a short way back to each place where the goal was.
static bool has_reached_anchors(const flow_field *field, const builder *builder)
{
    float longest = builder->task.goal_moved * JUMP_STRETCH + JUMP_METRES * field->surface->cells_per_metre + 2;
    for (int32_t i = 0; i < builder->task.anchor_count; i++)
        if (!builder->front.tiles[cell_layer_index(builder->task.anchors[i])] ||
            wavefront_distance(&builder->front, builder->task.anchors[i]) > builder->front.state.extent.limit ||
            wavefront_length(&builder->front, builder->task.anchors[i]) > longest)
            return false;
    return true;
}

// Records what a build has achieved, and frees its builder.
static void finish_build(navigator *navigator, builder *builder)
{
    managed_field *managed = &navigator->fields.items[builder->task.field];
    field_schedule *schedule = &managed->schedule;
    const wavefront_state *state = &builder->front.state;
    if (state->is_whole && state->revision > schedule->whole_revision) schedule->whole_revision = state->revision;
    if (!has_reached_anchors(managed->field, builder)) {
        if (state->revision > schedule->valid_from) schedule->valid_from = state->revision;
    } else if (state->extent.limit < INFINITY) {
        // The cells that were beyond the build's limit pass to the far builder.
        for (int32_t i = 0; i < state->probe_count; i++)
            thg_demand_add(&schedule->demands[BUILDER_FAR], state->probes[i], state->extent.limit,
                           builder->task.is_urgent);
    }
    if (builder == &navigator->builders[BUILDER_FAR] && schedule->age == WARM_UP_STEPS) schedule->is_ready = true;
    navigator->slots.items[managed->field->state.goal_slot].route_version += builder->task.announces != 0;
    bool has_lost_cells = state->has_lost_cells;
    thg_builder_stop(navigator, builder);
    if (has_lost_cells) thg_invalidate_field(navigator, managed);
}

// Whether a build is of so little use now that a new one should take its place. One that a body is waiting for goes on
// whatever has changed, as does a field's first whole build.
static bool is_outdated(const managed_field *managed, const builder *builder, builder_kind kind)
{
    const field_schedule *schedule = &managed->schedule;
    uint64_t revision = builder->front.state.revision;
    if (kind != BUILDER_BACKGROUND)
        return kind != BUILDER_NEAR && !builder->task.is_urgent && revision < schedule->valid_from;
    if (!schedule->is_whole || revision <= schedule->whole_revision) return true;
    return schedule->whole_revision >= schedule->edited_at && !builder->task.announces &&
           revision < schedule->valid_from;
}

// Works on a builder's present build, within a budget. Returns false when out of memory.
static bool continue_build(navigator *navigator, builder_kind kind, int32_t *budget, const scheduler *scheduler)
{
    builder *builder = &navigator->builders[kind];
    managed_field *managed = &navigator->fields.items[builder->task.field];
    const wavefront_state *state = &builder->front.state;
    if (is_outdated(managed, builder, kind)) {
        thg_builder_stop(navigator, builder);
        return true;
    }
    if (kind == BUILDER_FAR && state->is_seeking) take_demand(managed, builder, demand_for(&managed->schedule, kind));
    if (!thg_wavefront_advance(managed->field, &builder->front, budget, scheduler)) return false;
    if (state->phase == WAVEFRONT_IDLE)
        finish_build(navigator, builder);
    else if (state->is_repair && state->touched_count > MAX_REPAIR_LAYERS && state->phase == WAVEFRONT_CLEARING)
        thg_invalidate_field(navigator, managed);
    return true;
}

// Lets a builder serve the fields in turn, and spend up to `share` of the budget. Returns false when out of memory.
static bool run_builder(navigator *navigator, builder_kind kind, int32_t share, int32_t *budget,
                        const scheduler *scheduler)
{
    builder_task *task = &navigator->builders[kind].task;
    int32_t left = share;
    for (int32_t unvisited = navigator->fields.count; left > 0;) {
        for (; task->field == NO_FIELD && unvisited; unvisited--) {
            int32_t index = task->next_field < navigator->fields.count ? task->next_field : 0;
            if (has_work(navigator, &navigator->fields.items[index], kind) && !start_build(navigator, kind, index))
                return false;
            task->next_field = index + 1;
        }
        if (task->field == NO_FIELD) break;
        if (!continue_build(navigator, kind, &left, scheduler)) return false;
    }
    *budget -= share - left;
    return true;
}

// Whether any body is waiting for a route.
static bool has_urgent_work(const navigator *navigator)
{
    bool is_urgent = false;
    for (int32_t i = 0; i < BUILDER_COUNT; i++) is_urgent |= navigator->builders[i].task.is_urgent != 0;
    for (int32_t i = 0; !is_urgent && i < navigator->fields.count; i++) {
        const managed_field *managed = &navigator->fields.items[i];
        const field_schedule *schedule = &managed->schedule;
        is_urgent = schedule->edited_count ||
                    (schedule->near_revision < schedule->valid_from && !field_is_focused(navigator, managed->field));
        for (int32_t kind = 0; kind <= BUILDER_FAR; kind++) is_urgent |= schedule->demands[kind].is_urgent != 0;
    }
    return is_urgent;
}

// The budget that the background builder may have, if the others leave it. It is all of it until every whole field has
// been built once, and next to none for goals that move, unless spawn points are tested against their fields.
static int32_t background_allowance(const navigator *navigator, int32_t budget)
{
    int32_t divisor = TRICKLE_DIVISOR;
    for (int32_t i = 0; i < navigator->fields.count; i++) {
        const managed_field *managed = &navigator->fields.items[i];
        const field_schedule *schedule = &managed->schedule;
        if (!schedule->is_whole || schedule->whole_revision == managed->field->state.revision) continue;
        if (schedule->whole_revision < schedule->edited_at &&
            (goal_is_at_rest(managed) || navigator->classes.items[schedule->body_class].needs_whole_fields))
            return budget;
        if (schedule->refresh_from == managed->field->state.revision) divisor = ROUTINE_DIVISOR;
    }
    return (budget + divisor - 1) / divisor;
}

// Whether this is the first step of all the fields, and no order or spawner waits for one. That step also sorts
// the whole crowd afresh, and has every agent choose its target and steer.
static bool is_first_step(const navigator *navigator)
{
    for (int32_t i = 0; i < navigator->fields.count; i++) {
        const managed_field *managed = &navigator->fields.items[i];
        if (managed->schedule.age > 1 || navigator->slots.items[managed->field->state.goal_slot].on_demand ||
            navigator->classes.items[managed->schedule.body_class].needs_whole_fields)
            return false;
    }
    return true;
}

bool thg_navigator_run_builders(navigator *navigator, int32_t budget, const scheduler *scheduler)
{
    if (is_first_step(navigator)) budget = (budget + ROUTINE_DIVISOR - 1) / ROUTINE_DIVISOR;
    int32_t background = background_allowance(navigator, budget);
    int32_t assured = min_int(background, (budget + FIRST_WHOLE_DIVISOR - 1) / FIRST_WHOLE_DIVISOR);
    int32_t allowed = min_int(has_urgent_work(navigator) ? budget : (budget + ROUTINE_DIVISOR - 1) / ROUTINE_DIVISOR,
                              budget - assured);
    int32_t left = allowed;
    // Each builder has an even share first. What they leave then goes to the nearest bodies.
    for (builder_kind kind = BUILDER_NEAR; kind < BUILDER_BACKGROUND; kind++)
        if (!run_builder(navigator, kind, min_int((allowed + BUILDER_BACKGROUND - 1) / BUILDER_BACKGROUND, left), &left,
                         scheduler))
            return false;
    for (builder_kind kind = BUILDER_NEAR; kind < BUILDER_BACKGROUND && left < allowed; kind++)
        if (!run_builder(navigator, kind, left, &left, scheduler)) return false;
    return run_builder(navigator, BUILDER_BACKGROUND, min_int(background, budget - (allowed - left)), &left, scheduler);
}
