// Queues agents at links, moves them along a link's path, and sets them down at its far end.
#include "gameplay/links/traversal.h"

#include "crowd/movement/movement.h"
#include "crowd/movement/room.h"
#include "crowd/storage/lifecycle.h"
#include "gameplay/spawning/unloading.h"
#include "nav/flow/flow_field.h"

// An agent looks for room to land within this many metres beyond a link's radius.
#define LANDING_MARGIN 1.0f
// A landing moves away from the bodies on it during the last so many seconds of a crossing, at this speed in m/s.
#define LANDING_SEARCH_TIME 1.0f
#define LANDING_SEARCH_SPEED 2.0f
// An agent goes to a ladder at no more than this speed in m/s, or it would ram those in its way into each other. That
// may slow it for at most this share of the crossing.
#define LADDER_APPROACH_SPEED 1.5f
#define MAX_APPROACH_SHARE 0.5f
// An agent is called to take its turn from within this many of the crossing agent's radii beyond a link's radius.
#define CALLING_REACH 3.0f
// The edge of a ledge is about this share of the way from a baked drop's start to its end.
#define EDGE_SHARE 0.45f
// An agent that pours over a ledge keeps up to this share of its speed as it falls, for at most MAX_LEAP metres.
#define LEAP_PACE 0.6f
#define MAX_LEAP 3.0f

#define OWNER link_traversal
static const record_field link_traversal_fields[] = {
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("agent", agent, thg_id_record),
    NESTED_FIELD("link", link, thg_id_record),
    NUMBER_FIELD("backward", backward),
    NUMBER_FIELD("has_entered", has_entered),
    NUMBER_FIELD("path", path),
    NUMBER_FIELD("duration", duration),
    NUMBER_FIELD("arc_height", arc_height),
    NUMBER_FIELD("elapsed", elapsed),
    NESTED_FIELD("start", start, thg_world_pos_record),
    NESTED_FIELD("entrance", entrance, thg_world_pos_record),
    NESTED_FIELD("end", end, thg_world_pos_record),
    NUMBER_FIELD("run_time", run_time),
};
const record_type thg_link_traversal_record = RECORD_TYPE(link_traversal_fields);
#undef OWNER

static float distance_between(vec3 a, vec3 b) { return vec3_length(vec3_sub(b, a)); }

// A ladder's path has three legs: along the ground to the ladder, up or down it, and along the ground to the end.
static vec3 position_on_ladder(const link_traversal *traversal, float fraction)
{
    vec3 start = world_pos_to_vec3(traversal->start), end = world_pos_to_vec3(traversal->end),
         foot = end.y > start.y ? world_pos_to_vec3(traversal->entrance) : end;
    const vec3 corners[] = {start, {foot.x, start.y, foot.z}, {foot.x, end.y, foot.z}, end};
    float approach = distance_between(corners[0], corners[1]), climb = fabsf(end.y - start.y),
          departure = distance_between(corners[2], corners[3]);
    float even_share = approach / max_float(approach + climb + departure, 1e-6f),
          walking_share = approach / max_float(LADDER_APPROACH_SPEED * traversal->duration, 1e-6f);
    float share = max_float(even_share, min_float(walking_share, MAX_APPROACH_SHARE));
    if (fraction < share) return vec3_lerp(corners[0], corners[1], fraction / share);
    if (fraction >= 1) return end;
    float distance = (fraction - share) / (1 - share) * (climb + departure);
    if (distance < climb) return vec3_lerp(corners[1], corners[2], distance / climb);
    return departure > 0 ? vec3_lerp(corners[2], corners[3], (distance - climb) / departure) : end;
}

// The path over a ledge has two legs: a run to the edge, and a free fall from there.
static vec3 position_over_ledge(const link_traversal *traversal, float seconds)
{
    vec3 edge = world_pos_to_vec3(traversal->entrance), end = world_pos_to_vec3(traversal->end);
    if (seconds < traversal->run_time)
        return vec3_lerp(world_pos_to_vec3(traversal->start), edge, seconds / traversal->run_time);
    if (seconds >= traversal->duration) return end;
    float fraction = (seconds - traversal->run_time) / (traversal->duration - traversal->run_time);
    vec3 point = vec3_lerp(edge, end, fraction);
    point.y = edge.y + (end.y - edge.y) * fraction * fraction;
    return point;
}

// Where an agent is, so many seconds after it has entered a link.
static vec3 position_at_time(const link_traversal *traversal, float seconds)
{
    if (traversal->run_time > 0) return position_over_ledge(traversal, seconds);
    float fraction = seconds < traversal->duration ? seconds / traversal->duration : 1;
    if (traversal->path == THRONG_LINK_LADDER) return position_on_ladder(traversal, fraction);
    vec3 start = world_pos_to_vec3(traversal->start), end = world_pos_to_vec3(traversal->end);
    if (traversal->path != THRONG_LINK_JUMP) return start;
    // The parabola includes the difference in height, so that a fall gathers speed and a leap upward loses it.
    vec3 point = vec3_lerp(start, end, fraction);
    point.y += (4 * traversal->arc_height + fabsf(end.y - start.y)) * fraction * (1 - fraction);
    return clamp_to_world(point);
}

static void raise_link_event(const event_writer *events, const link_traversal *traversal, bool entered)
{
    raise_event(
        events, EVENT_LINKS,
        &(throng_link_event){0, traversal->user_data, traversal->agent, traversal->link, entered, traversal->backward});
}

// Sets a body's height, and the velocity that takes it to its next point on the path. The crowd's next move applies
// that velocity, so the agent is drawn smoothly.
static void drive_along_path(body *body, const link_traversal *traversal, float timestep)
{
    world_pos next = world_pos_from_vec3(position_at_time(traversal, traversal->elapsed + timestep));
    body->velocity = vec2_clamp_length(vec2_scale(world_pos_delta(body_place(body), next), 1 / timestep), SPEED_LIMIT);
    body->y = position_at_time(traversal, traversal->elapsed).y;
}

// Lets a waiting agent enter its link, if the link's interval has passed. False when the link no longer exists.
static bool enter_when_free(link_traversal *traversal, slot_map *links, const population_context *population,
                            int32_t slot)
{
    const crowd_step *step = population->step;
    sorted_arrays agents = population->crowd->agents.now;
    if (!id_pool_is_live(&links->ids, traversal->link.index, traversal->link.generation)) return false;
    nav_link *link = ITEM_AT(nav_link, links, traversal->link.index);
    if (step->number < link->next_entry_step) return true;
    link->next_entry_step = step->number + (uint64_t)(link->def.interval / step->settings->timestep + 0.5f);
    traversal->has_entered = true;
    vec2 facing = vec2_normalize(world_pos_delta(traversal->entrance, traversal->end));
    // An agent faces a ladder on the way down too.
    if (traversal->path == THRONG_LINK_LADDER && traversal->end.y < traversal->start.y) facing = vec2_scale(facing, -1);
    if (vec2_dot(facing, facing) > 0) agents.steering_states[slot].facing = pack_vec2(facing);
    raise_link_event(&population->events, traversal, true);
    drive_along_path(&agents.bodies[slot], traversal, step->settings->timestep);
    return true;
}

// Makes room for the archetype variants that changes of drive may add. False when out of memory, or at their limit.
static bool reserve_variants(archetypes *archetypes, step_allocator allocator, int32_t count)
{
    throng_status status = thg_archetypes_reserve_variants(archetypes, allocator.heap, count, NULL);
    note_allocation(allocator, status != THRONG_ERROR_MEMORY);
    return status == THRONG_OK;
}

// Moves the end of a traversal a step's worth away from the bodies that stand on it, so that the agent in `slot` does
// not come down on one.
static void seek_free_landing(link_traversal *traversal, const population_context *population, int32_t slot,
                              key_list *slots)
{
    const crowd *crowd = population->crowd;
    const crowd_step *step = population->step;
    if (traversal->duration - traversal->elapsed > LANDING_SEARCH_TIME || !step->settings->body_blocking.enabled)
        return;
    const body_shape *shape = crowd_shape_at(crowd, slot);
    const upright_shape landing = upright_cylinder(traversal->end, shape);
    vec2 shift = {0, 0};
    thg_list_nearby_agents(crowd, traversal->end, shape->radius, slots, population->allocator);
    for (int32_t i = 0; i < slots->count; i++) {
        int32_t other = (int32_t)slots->items[i];
        proximity contact;
        if (other != slot && (shape->collision_mask & crowd_shape_at(crowd, other)->layer_bit) &&
            fabsf(crowd->agents.now.bodies[other].y - traversal->end.y) <= step->settings->grounding.max_step_height &&
            measure_agent_proximity(crowd, other, &landing, &contact) && contact.gap < 0)
            shift = vec2_add(shift, vec2_scale(contact.outward, contact.gap));
    }
    shift = vec2_clamp_length(shift, LANDING_SEARCH_SPEED * step->settings->timestep);
    world_pos moved = world_pos_moved(traversal->end, shift);
    if (vec2_length(shift) > 0 && thg_find_standing_place(step, shape, &moved, vec2_length(shift)))
        traversal->end = moved;
}

// Advances one traversal by a step. Returns whether it goes on.
static bool advance_traversal(link_traversal *traversal, slot_map *links, const population_context *population,
                              key_list *slots)
{
    crowd *crowd = population->crowd;
    float timestep = population->step->settings->timestep;
    int32_t slot = agents_slot_of(&crowd->agents, traversal->agent);
    // The agent may have been removed, relocated, or taken over by the game.
    bool is_on_link = slot >= 0 && variant_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]).drive == DRIVE_LINK;
    if (is_on_link && !traversal->has_entered) {
        if (enter_when_free(traversal, links, population, slot)) return true;
        thg_crowd_set_drive(crowd, slot, THRONG_DRIVE_NONE);
        return false;
    }
    traversal->elapsed += timestep;
    if (is_on_link && traversal->elapsed < traversal->duration - timestep / 2) {
        seek_free_landing(traversal, population, slot, slots);
        drive_along_path(&crowd->agents.now.bodies[slot], traversal, timestep);
        return true;
    }
    if (is_on_link) {
        vec2 velocity = crowd->agents.now.bodies[slot].velocity;
        thg_crowd_relocate(crowd, slot, traversal->end);
        if (traversal->run_time > 0) crowd->agents.now.bodies[slot].velocity = velocity;
    }
    if (traversal->has_entered) raise_link_event(&population->events, traversal, false);
    if (is_on_link && thg_has_lost_ground(crowd, population->step, slot) &&
        reserve_variants(&crowd->archetypes, population->allocator, 1))
        thg_unload_agent(population, slot);
    return false;
}

static bool has_waiting_agent(const link_traversal_list *traversals, uint32_t link_index, bool backward)
{
    for (int32_t i = 0; i < traversals->count; i++) {
        const link_traversal *other = &traversals->items[i];
        if (!other->has_entered && other->link.index == link_index && other->backward == backward) return true;
    }
    return false;
}

// The link by which the route of the agent in a slot goes on from a position. Null if there is none, or if the agent is
// not free to take one.
static const directed_link *link_on_route(const population_context *population, int32_t slot, world_pos at)
{
    const crowd *crowd = population->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    if (!(body->status & STATUS_GOAL) || variant_of(&crowd->archetypes, body).drive ||
        crowd->agents.now.steering_states[slot].speed_multiplier == 0)
        return NULL;
    const flow_field *flow =
        thg_crowd_flow_field(population->step, agent_goal_slot(&crowd->targets, body), crowd_def_at(crowd, slot));
    cell_id cell = flow ? thg_field_sample(flow, at).cell : NO_CELL;
    return cell == NO_CELL ? NULL : thg_field_link_from_cell(flow, cell);
}

// Whether agents cross a link side by side, each from where it is, as they do the drops that a bake finds.
static bool is_open_ledge(const throng_link_def *def)
{
    return def->baked && def->interval == 0 && def->path == THRONG_LINK_JUMP && !def->both_ways;
}

// Whether the agent in a slot can run straight on from `from`, and fall to a landing at about the height `y`.
static bool can_leap_to(const population_context *population, int32_t slot, world_pos from, world_pos *landing, float y)
{
    const crowd_step *step = population->step;
    const body_shape *shape = crowd_shape_at(population->crowd, slot);
    character body = thg_character_of_body(step, shape, step->level.colliders, COLLIDERS_ALL);
    body.radius /= 2;
    world_pos above = {landing->x, landing->z, from.y};
    landing->y = y;
    return vec2_length(world_pos_delta(thg_character_slide(&body, from, above).end, above)) < body.radius &&
           thg_find_standing_place(step, shape, landing, shape->radius) &&
           fabsf(landing->y - y) <= step->settings->grounding.max_step_height;
}

// Lays a traversal straight over a ledge from where its agent stands. If something is in the way there, it leaves the
// traversal to the link's own line. False when the agent has to wait for room below.
static bool plan_leap(link_traversal *traversal, const population_context *population, int32_t slot,
                      const throng_link_def *def)
{
    const crowd *crowd = population->crowd;
    vec2 span = vec3_xz(vec3_sub(def->to, def->from)), way = vec2_normalize(span);
    float width = vec2_length(span), speed = max_float(thg_max_speed_of(crowd, slot), 0.1f);
    float run =
        max_float(vec2_dot(world_pos_delta(traversal->start, traversal->entrance), way) + EDGE_SHARE * width, 0.01f);
    float gravity = max_float(population->step->settings->grounding.gravity, 1);
    float fall_time = sqrtf(2 * max_float(traversal->start.y - def->to.y, 0.01f) / gravity);
    world_pos edge = world_pos_moved(traversal->start, vec2_scale(way, run));
    float shortest = (1 - EDGE_SHARE) * width;
    const float leaps[] = {max_float(min_float(LEAP_PACE * speed * fall_time, MAX_LEAP), shortest), shortest};
    bool is_taken = false;
    for (int i = 0; i < COUNT_OF(leaps); i++) {
        world_pos landing = world_pos_moved(edge, vec2_scale(way, leaps[i]));
        if (!can_leap_to(population, slot, traversal->start, &landing, def->to.y)) continue;
        if ((is_taken = thg_is_place_taken(crowd, population->step, crowd_shape_at(crowd, slot), landing))) continue;
        traversal->entrance = edge;
        traversal->end = landing;
        traversal->run_time = min_float(run / speed, MAX_EFFECT_DURATION);
        traversal->duration = traversal->run_time + fall_time;
        return true;
    }
    return !is_taken && !thg_is_place_taken(crowd, population->step, crowd_shape_at(crowd, slot), traversal->end);
}

// Has an agent enter a link from where it stands, or wait there as the next to.
static void add_traversal(link_traversal_list *traversals, slot_map *links, const population_context *population,
                          int32_t slot, const directed_link *route)
{
    crowd *crowd = population->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_link_def *def = &ITEM_AT(nav_link, links, route->link)->def;
    link_traversal traversal = {
        .user_data = crowd->agents.user_data[body->index],
        .agent = agents_id_at(&crowd->agents, slot),
        .link = {route->link, links->ids.generations[route->link]},
        .backward = route->backward,
        .path = def->path,
        .duration = def->duration,
        .arc_height = def->arc_height,
        .start = body_place(body),
        .entrance = route->from,
        .end = world_pos_from_vec3(route->backward ? def->from : def->to),
    };
    if (is_open_ledge(def) && !plan_leap(&traversal, population, slot, def)) return;
    if (!thg_find_standing_place(population->step, crowd_shape_at(crowd, slot), &traversal.end,
                                 def->radius + LANDING_MARGIN) ||
        !reserve_variants(&crowd->archetypes, population->allocator, 2) ||
        !STEP_RESERVE(traversals, population->allocator, 1))
        return;
    thg_crowd_set_drive(crowd, slot, DRIVE_LINK);
    enter_when_free(&traversal, links, population, slot);
    traversals->items[traversals->count++] = traversal;
}

void thg_start_link_traversal(link_traversal_list *traversals, slot_map *links, const population_context *population,
                              int32_t slot)
{
    const directed_link *route =
        link_on_route(population, slot, body_place(&population->crowd->agents.now.bodies[slot]));
    if (route && (is_open_ledge(&ITEM_AT(nav_link, links, route->link)->def) ||
                  !has_waiting_agent(traversals, route->link, route->backward)))
        add_traversal(traversals, links, population, slot, route);
}

// Gives the next turn on a link to the nearest agent that queues where a traversal will land. That agent waits where it
// stands. Otherwise a stream of agents that land would keep the queue from the link's end for as long as it lasted.
static void call_other_side(link_traversal_list *traversals, slot_map *links, const population_context *population,
                            const link_traversal *crossing, key_list *slots)
{
    const crowd *crowd = population->crowd;
    int32_t crosser = agents_slot_of(&crowd->agents, crossing->agent), nearest = -1;
    if (crosser < 0 || !id_pool_is_live(&links->ids, crossing->link.index, crossing->link.generation)) return;
    const throng_link_def *def = &ITEM_AT(nav_link, links, crossing->link.index)->def;
    if (!def->both_ways || has_waiting_agent(traversals, crossing->link.index, !crossing->backward)) return;
    float least = def->radius + CALLING_REACH * crowd_shape_at(crowd, crosser)->radius;
    const directed_link *called_route = NULL;
    thg_list_nearby_agents(crowd, crossing->end, least, slots, population->allocator);
    for (int32_t i = 0; i < slots->count; i++) {
        int32_t slot = (int32_t)slots->items[i];
        const body *body = &crowd->agents.now.bodies[slot];
        vec2 offset = world_pos_delta(body_place(body), crossing->end);
        if (vec2_length(offset) >= least || vec2_dot(offset, unpack_vec2(body->heading)) <= 0 ||
            (body->status & (STATUS_HOLDING | STATUS_FIGHTING | STATUS_ALOFT)) ||
            fabsf(body->y - crossing->end.y) > population->step->settings->grounding.max_step_height)
            continue;
        const directed_link *route = link_on_route(population, slot, crossing->end);
        if (!route || route->link != crossing->link.index || !route->backward == !crossing->backward ||
            !thg_navigator_line_is_clear(population->step->navigator, body_place(body), crossing->end, 0))
            continue;
        least = vec2_length(offset);
        nearest = slot;
        called_route = route;
    }
    if (called_route) add_traversal(traversals, links, population, nearest, called_route);
}

void thg_update_link_traversals(link_traversal_list *traversals, slot_map *links, const population_context *population,
                                key_list *slots)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < traversals->count; i++)
        if (advance_traversal(&traversals->items[i], links, population, slots))
            traversals->items[kept++] = traversals->items[i];
    traversals->count = kept;
    for (int32_t i = 0; i < kept; i++) {
        // This is a copy, because a call can move the list.
        const link_traversal each = traversals->items[i];
        if (each.has_entered && each.elapsed <= population->step->settings->timestep)
            call_other_side(traversals, links, population, &each, slots);
    }
}

bool thg_validate_link_traversals(const link_traversal_list *traversals)
{
    const float limit = 2 * MAX_EFFECT_DURATION;
    for (int32_t i = 0; i < traversals->count; i++) {
        const link_traversal *each = &traversals->items[i];
        if (!is_from_zero_to(each->duration, limit) || !is_from_zero_to(each->arc_height, limit) ||
            !is_from_zero_to(each->elapsed, limit) || !is_from_zero_to(each->run_time, limit) ||
            !place_is_valid(each->start) || !place_is_valid(each->entrance) || !place_is_valid(each->end))
            return false;
    }
    return true;
}

void thg_shift_link_traversals(link_traversal_list *traversals, origin_shift *shift)
{
    for (int32_t i = 0; i < traversals->count; i++) {
        SHIFT_FIXED(shift, traversals->items[i].start);
        SHIFT_FIXED(shift, traversals->items[i].entrance);
        SHIFT_FIXED(shift, traversals->items[i].end);
    }
}
