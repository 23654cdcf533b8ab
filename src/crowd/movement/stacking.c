// Moves the agents that are in piles: from column to column, into the ramp and out of it, and onto the wall.
#include "base/simd/wide.h"
#include "base/sort.h"
#include "crowd/movement/climbing.h"
#include "crowd/movement/room.h"

// Seconds between two updates of the piles.
#define UPDATE_INTERVAL (1.0f / 15)
// The share of its max speed that an agent keeps on a pile.
#define PILE_PACE 0.75f
// An agent goes down a pile this many times as fast as it climbs.
#define DESCENT_RATIO 2.0f
// How fast a pile collapses, in m/s.
#define SINKING_SPEED 5.0f
// The time constant, in seconds, with which an agent on a pile turns to face its way.
#define TURNING_TIME 0.1f
// A pile is fed, and so may widen, while this many agents queue beside it.
enum { FEEDING_QUEUE = 4 };
// In the heights of braced bodies: how far the ramp must be above a column to need another body, how far below it to
// spare one, and how low the ramp's fringe must be before the crest may rise.
#define NEEDING_DEPTH 0.5f
#define SPARING_HEIGHT 0.75f
#define LOW_FRINGE 1.3f
// A braced body leans toward a linked column by up to this share of the way, so that a pile is not a row of towers.
#define MAX_LEAN 0.45f
// An agent ends its pull onto a wall this many radii behind the face.
#define MANTLE_DEPTH 0.5f
// The agents of an order have got as near as they can when their pile has stalled for this many seconds.
#define GIVING_UP_TIME 10.0f
// Seconds at which the columns' timers stop.
#define TIMER_LIMIT 1000.0f
// A member's key holds its column, its height in the column in centimetres, and its slot.
enum { SLOT_BITS = 22, HEIGHT_BITS = 20 };

bool thg_crowd_has_climbers(const crowd *crowd, const throng_settings *settings)
{
    for (int32_t i = 0; i < crowd->archetypes.count; i++)
        if (crowd->archetypes.items[i].population && archetype_climbs(&crowd->archetypes.items[i], settings))
            return true;
    return crowd->piles.columns.count > 0;
}

static int32_t *mode_of(const crowd *crowd, int32_t slot)
{
    return &crowd->agents.vertical_states[crowd->agents.now.bodies[slot].index].mode;
}

static aerial_state *state_of(const crowd *crowd, int32_t slot)
{
    return &crowd->agents.aerial_states[crowd->agents.now.bodies[slot].index];
}

static float braced_height(const crowd *crowd, int32_t slot)
{
    return BRACED_HEIGHT * crowd_shape_at(crowd, slot)->height;
}

static int32_t slot_of_member(uint64_t key) { return (int32_t)(key & ((1u << SLOT_BITS) - 1)); }

void thg_take_place_in_pile(const pile_update *update, int32_t slot, int32_t mode, int32_t column, world_pos place)
{
    body *body = &update->crowd->agents.now.bodies[slot];
    steering_state *steering = &update->crowd->agents.now.steering_states[slot];
    agent_restart_travel(body, steering);
    body->status &= ~(uint32_t)(STATUS_SURRENDERED | STATUS_DODGING | STATUS_PASSING);
    body->status |= STATUS_ALOFT | STATUS_CLIMBING;
    steering->turn_rate = 0;
    *mode_of(update->crowd, slot) = mode;
    *state_of(update->crowd, slot) = (aerial_state){.target = place, .column = (uint32_t)column};
}

// Lets go of an agent, which then falls or stands as any other does.
static void leave_pile(crowd *crowd, int32_t slot, int32_t mode)
{
    body *body = &crowd->agents.now.bodies[slot];
    body->status &= ~(uint32_t)STATUS_CLIMBING;
    agent_restart_travel(body, &crowd->agents.now.steering_states[slot]);
    *mode_of(crowd, slot) = mode;
    *state_of(crowd, slot) = (aerial_state){.course.direction = mode == VERTICAL_NONE ? COURSE_NONE : COURSE_STRAIGHT};
}

// Whether an agent with STATUS_CLIMBING can stay in its pile for another step.
static bool holds_on(const crowd *crowd, const throng_settings *settings, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    return archetype_climbs(&crowd->archetypes.items[body_archetype(body)], settings) &&
           !(body->status & (STATUS_HOLDING | STATUS_FIGHTING)) &&
           !(crowd->agents.now.steering_states[slot].flags & STEERING_KNOCKED_BACK) &&
           is_pile_mode(*mode_of(crowd, slot)) && state_of(crowd, slot)->column < (uint32_t)crowd->piles.columns.count;
}

// Lists the agents in the piles, by column and from the bottom up. False when out of memory.
static bool list_members(pile_update *update)
{
    crowd *crowd = update->crowd;
    piles *piles = update->piles;
    piles->members.count = 0;
    for (int32_t slot = 0; piles->columns.count && slot < crowd->agents.count; slot++) {
        if (!(crowd->agents.now.bodies[slot].status & STATUS_CLIMBING)) continue;
        // The sort's buffer lies past the end of the list.
        if (piles->members.capacity < 2 * (piles->members.count + 1) &&
            !LIST_RESERVE(&piles->members, update->heap, piles->members.count + 2))
            return false;
        const aerial_state *state = state_of(crowd, slot);
        float centimetres = *mode_of(crowd, slot) == VERTICAL_BRACED
                                ? 100 * (state->target.y - piles->columns.items[state->column].foot.y)
                                : INFINITY;
        uint64_t height = (uint64_t)clamp_float(centimetres, 0, (1 << HEIGHT_BITS) - 1);
        piles->members.items[piles->members.count++] =
            ((uint64_t)state->column << HEIGHT_BITS | height) << SLOT_BITS | (uint64_t)slot;
    }
    if (piles->members.count)
        thg_sort_keys(piles->members.items, piles->members.count, piles->members.items + piles->members.count);
    piles->surveys.count = 0;
    return LIST_RESERVE(&piles->surveys, update->heap, piles->columns.count);
}

// Drops the columns that are empty, and stacks the members of the others, so that the gaps left by the dead close.
static void stack_members(const pile_update *update)
{
    piles *piles = update->piles;
    uint32_t previous = UINT32_MAX;
    for (int32_t i = 0; i < piles->members.count; i++) {
        int32_t slot = slot_of_member(piles->members.items[i]);
        aerial_state *state = state_of(update->crowd, slot);
        if (state->column != previous) {
            previous = state->column;
            const pile_column column = piles->columns.items[piles->surveys.count] = piles->columns.items[previous];
            piles->surveys.items[piles->surveys.count++] =
                (column_survey){.top_y = column.foot.y, .top_slot = NOBODY, .climber = NOBODY, .member = slot};
        }
        state->column = (uint32_t)piles->surveys.count - 1;
        column_survey *survey = &piles->surveys.items[state->column];
        int32_t mode = *mode_of(update->crowd, slot);
        // Those that are leaving take no room, so the next climber comes up while one is still getting onto the wall.
        if (mode == VERTICAL_MANTLING || mode == VERTICAL_SINKING) continue;
        survey->reach = crowd_shape_at(update->crowd, slot)->height;
        state->target.y = survey->top_y;
        if (mode != VERTICAL_BRACED) {
            survey->climber = slot;
            continue;
        }
        survey->top_y += braced_height(update->crowd, slot);
        survey->top_slot = slot;
        survey->bodies++;
    }
    piles->columns.count = piles->surveys.count;
}

// Looks again at the walls of this update's share of the columns, since the level may have changed.
static void check_walls(const pile_update *update)
{
    for (int32_t i = 0; i < update->piles->columns.count; i++) {
        pile_column *column = &update->piles->columns.items[i];
        const column_survey *survey = &update->piles->surveys.items[i];
        if (!column_has_wall(column) || !check_is_due(update, (uint32_t)i)) continue;
        column->wall =
            thg_find_climbable_wall(update, survey->member, column->foot, column->wall.way, column->wall.distance);
    }
}

// Lowers the awareness of a member whose prey is out of sight, as steering would. Returns whether it is still aware.
static bool stays_aware(const pile_update *update, int32_t slot, float seconds)
{
    const crowd *crowd = update->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    steering_state *steering = &crowd->agents.now.steering_states[slot];
    if (goal_of(&crowd->targets, body)->destination ||
        targets_find(&crowd->targets, crowd->agents.target_overrides[body->index]) ||
        thg_crowd_sees_goal(crowd, update->step, body, agent_goal_slot(&crowd->targets, body)))
        return true;
    float decay_time = max_float(crowd_def_at(crowd, slot)->behaviour.awareness.decay_time, 1e-4f);
    steering_set_awareness(steering, max_float(steering_awareness(steering) - seconds / decay_time, 0));
    return steering_awareness(steering) > 0;
}

// Whether a member still has a reason to be in its pile.
static bool has_reason_to_stay(const pile_update *update, int32_t slot, int32_t column)
{
    const piles *piles = update->piles;
    int32_t crest = piles->groups.items[piles->surveys.items[column].pile].crest;
    if (crest == NOBODY || !thg_goal_is_beyond_wall(update, slot, &piles->columns.items[crest])) return false;
    return !check_is_due(update, (uint32_t)column) ||
           (thg_lacks_way_round(update, slot, piles->columns.items[column].foot, &piles->columns.items[crest].wall) &&
            stays_aware(update, slot, CHECK_PERIOD * update->interval));
}

static void note_use(const pile_update *update, int32_t column)
{
    pile_survey *pile = &update->piles->groups.items[update->piles->surveys.items[column].pile];
    pile->is_moving = true;
    if (pile->queue >= FEEDING_QUEUE) update->piles->columns.items[column].unfed_time = 0;
}

void thg_hop_to_column(const pile_update *update, int32_t slot, int32_t column)
{
    column_survey *survey = &update->piles->surveys.items[column];
    world_pos foot = update->piles->columns.items[column].foot;
    thg_take_place_in_pile(update, slot, VERTICAL_ON_PILE, column, (world_pos){foot.x, foot.z, survey->top_y});
    survey->climber = slot;
    note_use(update, column);
}

// Whether there is room under the roof for a body to brace on a column, and for another to stand on that.
static bool has_headroom(const pile_update *update, int32_t slot, int32_t column)
{
    return update->piles->surveys.items[column].top_y + braced_height(update->crowd, slot) +
               crowd_shape_at(update->crowd, slot)->height <=
           update->piles->columns.items[column].roof_y;
}

static bool needs_body(const pile_update *update, int32_t slot, int32_t column)
{
    const column_survey *survey = &update->piles->surveys.items[column];
    return survey->ramp_y - survey->top_y > NEEDING_DEPTH * braced_height(update->crowd, slot) &&
           !column_reaches_top(update->piles, column) && has_headroom(update, slot, column);
}

// Makes a column's climber part of it.
static void brace(const pile_update *update, int32_t slot, int32_t column)
{
    const piles *piles = update->piles;
    column_survey *survey = &piles->surveys.items[column];
    world_pos place = piles->columns.items[column].foot;
    if (survey->bodies && survey->link_count) {
        float random = w_random((int32_t)update->crowd->agents.now.bodies[slot].index,
                                update->crowd->salts[RANDOM_SEPARATION] + 1) *
                       (float)survey->link_count;
        int32_t link = min_int((int32_t)random, survey->link_count - 1);
        vec2 lean = world_pos_delta(place, piles->columns.items[survey->links[link]].foot);
        if (thg_hop_is_clear(update, slot, survey->links[link]))
            place = world_pos_moved(place, vec2_scale(lean, MAX_LEAN * (random - (float)link)));
    }
    place.y = survey->top_y;
    thg_take_place_in_pile(update, slot, VERTICAL_BRACED, column, place);
    survey->top_y += braced_height(update->crowd, slot);
    survey->top_slot = slot;
    survey->bodies++;
    survey->climber = NOBODY;
    note_use(update, column);
}

// The linked column to go on to, or NOBODY. One that needs a body comes first, and then the steepest way up the ramp.
// From a column that itself needs a body, the only way is up the ramp to another that does and is no higher.
static int32_t choose_next_column(const pile_update *update, int32_t slot, int32_t column)
{
    const piles *piles = update->piles;
    const column_survey *here = &piles->surveys.items[column];
    bool is_needed_here = needs_body(update, slot, column);
    float step = braced_height(update->crowd, slot), scores[MAX_COLUMN_LINKS];
    for (int32_t i = 0; i < here->link_count; i++) {
        const column_survey *next = &piles->surveys.items[here->links[i]];
        scores[i] = 0;
        if (next->climber != NOBODY) continue;
        float slope = (next->ramp_y - here->ramp_y) /
                      max_float(distance_to_column(piles, here->links[i], piles->columns.items[column].foot), 1e-3f);
        bool is_needed = needs_body(update, slot, here->links[i]);
        if (!is_needed_here)
            scores[i] = is_needed ? 3 * RAMP_SLOPE + slope : slope;
        else if (is_needed && next->top_y < here->top_y + step / 2)
            scores[i] = slope;
    }
    for (;;) {
        int32_t best = NOBODY;
        for (int32_t i = 0; i < here->link_count; i++)
            if (scores[i] > (best == NOBODY ? 0 : scores[best])) best = i;
        if (best == NOBODY) return NOBODY;
        if (thg_hop_is_clear(update, slot, here->links[best])) return here->links[best];
        scores[best] = 0;
    }
}

// Whether a climber that can go no farther should raise a column by the wall above the ramp: to raise the crest, once
// the ramp has its full length, or to widen a crest that cannot take all who come.
static bool should_raise_wall_column(const pile_update *update, int32_t slot, int32_t column)
{
    const piles *piles = update->piles;
    const column_survey *survey = &piles->surveys.items[column];
    const pile_survey *pile = &piles->groups.items[survey->pile];
    if (!column_has_wall(&piles->columns.items[column]) || !has_headroom(update, slot, column)) return false;
    if (column == pile->crest) return pile->fringe <= LOW_FRINGE * braced_height(update->crowd, slot);
    return column_reaches_top(piles, pile->crest) && pile->queue >= FEEDING_QUEUE && survey->top_y < survey->ramp_y;
}

// The seconds that an agent needs to get to its place in a pile; INFINITY while it is frozen.
static float time_to_place(const crowd *crowd, const throng_settings *settings, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    world_pos place = state_of(crowd, slot)->target;
    float speed = PILE_PACE * thg_max_speed_of(crowd, slot), rise = place.y - body->y;
    if (speed == 0) return INFINITY;
    return max_float(vec2_length(world_pos_delta(body_place(body), place)) / speed,
                     max_float(rise, -rise / DESCENT_RATIO) / settings->stacking.climb_speed);
}

// Decides what the climber on a column does next, once it has nearly got there.
static void move_climber_on(const pile_update *update, int32_t slot, int32_t column)
{
    const piles *piles = update->piles;
    const pile_column *here = &piles->columns.items[column];
    column_survey *survey = &piles->surveys.items[column];
    if (time_to_place(update->crowd, update->step->settings, slot) > update->interval) return;
    if (column_reaches_top(piles, column) && thg_goal_is_beyond_wall(update, slot, here)) {
        float depth = here->wall.distance + MANTLE_DEPTH * crowd_shape_at(update->crowd, slot)->radius;
        world_pos top = world_pos_moved(here->foot, vec2_scale(here->wall.way, depth));
        top.y = here->wall.top_y;
        if (thg_is_place_taken(update->crowd, update->step, crowd_shape_at(update->crowd, slot), top)) return;
        thg_take_place_in_pile(update, slot, VERTICAL_MANTLING, column, top);
        survey->climber = NOBODY;
        note_use(update, column);
        return;
    }
    int32_t next = choose_next_column(update, slot, column);
    if (next != NOBODY) {
        survey->climber = NOBODY;
        thg_hop_to_column(update, slot, next);
    } else if (needs_body(update, slot, column) || should_raise_wall_column(update, slot, column)) {
        brace(update, slot, column);
    }
}

// Has the top body of a column get up, if the ramp can spare it. A base waits until the columns beyond it have gone.
static void spare_top_body(const pile_update *update, int32_t column)
{
    const piles *piles = update->piles;
    column_survey *survey = &piles->surveys.items[column];
    int32_t slot = survey->top_slot;
    if (survey->climber != NOBODY || slot == NOBODY || piles->groups.items[survey->pile].queue >= FEEDING_QUEUE ||
        survey->top_y - survey->ramp_y <= SPARING_HEIGHT * braced_height(update->crowd, slot) ||
        *mode_of(update->crowd, slot) != VERTICAL_BRACED)
        return;
    for (int32_t i = 0; survey->bodies == 1 && i < survey->link_count; i++)
        if (piles->surveys.items[survey->links[i]].ramp_y < survey->ramp_y) return;
    survey->top_y -= braced_height(update->crowd, slot);
    thg_hop_to_column(update, slot, column);
}

// Ends the journey of a member that follows an order, so that the order can end, and the pile with it.
static void give_up(crowd *crowd, int32_t slot)
{
    body *body = &crowd->agents.now.bodies[slot];
    steering_state *steering = &crowd->agents.now.steering_states[slot];
    if (agent_goal_slot(&crowd->targets, body) < FIRST_ORDER_SLOT || (body->status & STATUS_SETTLED)) return;
    body->status |= STATUS_SETTLED;
    steering_set_field(steering, STEERING_TRAVEL_SHIFT, THRONG_TRAVEL_ARRIVED);
    steering->flags |= STEERING_EVENT_ARRIVED;
    crowd->may_have_events = true;
}

static void update_members(const pile_update *update)
{
    piles *piles = update->piles;
    for (int32_t i = 0; i < piles->members.count; i++) {
        int32_t slot = slot_of_member(piles->members.items[i]), mode = *mode_of(update->crowd, slot);
        int32_t column = (int32_t)state_of(update->crowd, slot)->column;
        if (mode == VERTICAL_MANTLING || mode == VERTICAL_SINKING) continue;
        // A body that simply fell could be pushed over the edge of the floor, which holds only those that are on it.
        if (!has_reason_to_stay(update, slot, column))
            thg_take_place_in_pile(update, slot, VERTICAL_SINKING, column, piles->columns.items[column].foot);
        else if (piles->columns.items[column].stalled_time > GIVING_UP_TIME)
            give_up(update->crowd, slot);
        if (*mode_of(update->crowd, slot) == VERTICAL_ON_PILE) move_climber_on(update, slot, column);
    }
    for (int32_t i = 0; i < piles->surveys.count; i++) spare_top_body(update, i);
    for (int32_t i = 0; i < piles->surveys.count; i++) {
        pile_column *column = &piles->columns.items[i];
        column->unfed_time = min_float(column->unfed_time + update->interval, TIMER_LIMIT);
        column->stalled_time = piles->groups.items[piles->surveys.items[i].pile].is_moving
                                   ? 0
                                   : min_float(column->stalled_time + update->interval, TIMER_LIMIT);
    }
}

// Gives a member the velocity that takes it to its place, and keeps it out of this step's steering.
static void drive_member(crowd *crowd, const throng_settings *settings, int32_t slot)
{
    body *body = &crowd->agents.now.bodies[slot];
    steering_state *steering = &crowd->agents.now.steering_states[slot];
    world_pos place = state_of(crowd, slot)->target;
    vec2 offset = world_pos_delta(body_place(body), place);
    steering->flags = (steering->flags & ~(uint32_t)STEERING_WAIT_STEPS) | 1;
    body->velocity = (vec2){0, 0};
    bool is_mantling = *mode_of(crowd, slot) == VERTICAL_MANTLING;
    if (*mode_of(crowd, slot) == VERTICAL_SINKING) {
        body->velocity = vec2_clamp_length(vec2_scale(offset, 1 / settings->timestep), SINKING_SPEED);
        if (body->y <= place.y && vec2_length(offset) < 0.01f) leave_pile(crowd, slot, VERTICAL_NONE);
        return;
    }
    if (!is_mantling && vec2_dot(offset, offset) < 1e-6f) return;
    float seconds = time_to_place(crowd, settings, slot);
    if (!is_mantling || place.y - body->y < settings->grounding.max_step_height)
        body->velocity = vec2_scale(offset, 1 / max_float(seconds, settings->timestep));
    if (is_mantling && seconds <= settings->timestep) leave_pile(crowd, slot, VERTICAL_OVER_WALL);
    if (*mode_of(crowd, slot) == VERTICAL_BRACED || seconds == INFINITY) return;
    float share = settings->timestep / (settings->timestep + TURNING_TIME);
    steering->facing =
        pack_vec2(vec2_normalize(vec2_add(unpack_vec2(steering->facing), vec2_scale(vec2_normalize(offset), share))));
}

bool thg_crowd_update_piles(crowd *crowd, const crowd_step *step, heap *heap)
{
    const throng_settings *settings = step->settings;
    uint64_t steps = (uint64_t)max_float(UPDATE_INTERVAL / settings->timestep + 0.5f, 1);
    pile_update update = {crowd, step, &crowd->piles, heap, (float)steps * settings->timestep, step->number / steps,
                          true};
    bool had_piles = crowd->piles.columns.count > 0;
    for (int32_t slot = 0; had_piles && slot < crowd->agents.count; slot++)
        if ((crowd->agents.now.bodies[slot].status & STATUS_CLIMBING) && !holds_on(crowd, settings, slot))
            leave_pile(crowd, slot, VERTICAL_NONE);
    if (step->number % steps == 0) {
        update.has_memory = list_members(&update);
        if (update.has_memory) {
            stack_members(&update);
            check_walls(&update);
            update.has_memory = thg_survey_piles(&crowd->piles, heap);
        }
        if (update.has_memory) {
            thg_bring_climbers_to_piles(&update);
            update_members(&update);
        }
    }
    for (int32_t slot = 0; crowd->piles.columns.count && slot < crowd->agents.count; slot++)
        if (crowd->agents.now.bodies[slot].status & STATUS_CLIMBING) drive_member(crowd, settings, slot);
    return update.has_memory;
}

void thg_climb_to_height(const crowd *crowd, const crowd_step *step, body *body)
{
    float wanted = read_aerial_state(&crowd->agents, body->index)->target.y;
    float most = step->settings->stacking.climb_speed * step->settings->timestep;
    bool sinks = crowd->agents.vertical_states[body->index].mode == VERTICAL_SINKING;
    float drop = sinks ? SINKING_SPEED * step->settings->timestep : DESCENT_RATIO * most;
    body->y = clamp_float(wanted, body->y - drop, body->y + most);
}
