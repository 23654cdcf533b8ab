#include "gameplay/links/links.h"

#include "gameplay/spawning/unloading.h"
#include "gameplay/tables.h"
#include "nav/flow/flow_field.h"

// Metres beyond a link's radius within which a body finds room at its end.
#define LANDING_REACH 1.0f

static const char *const path_names[] = {"ladder", "jump", "portal", NULL};

#define OWNER throng_link_def
static const throng_param link_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(path, THRONG_LINK_LADDER, path_names, "How a body crosses."),
    POSITION_ROW(from, "One end, on the ground."),
    POSITION_ROW(to, "The other."),
    BOOL_ROW(both_ways, 1, "Whether it leads back too."),
    FLOAT_ROW(radius, "m", 0.75, 0, 25,
              "Agents enter within this of an end. One that fits nowhere there does not use it."),
    FLOAT_ROW(cost, "m", 5, 0, 10000, "The length of open ground that it is worth to a route."),
    FLOAT_ROW(duration, "s", 1.5, 0, MAX_EFFECT_DURATION, "How long a crossing takes."),
    FLOAT_ROW(interval, "s", 0.5, 0, MAX_EFFECT_DURATION,
              "Between one agent's entering and the next's. The others queue."),
    FLOAT_ROW(arc_height, "m", 1, 0, 1000, "Of a jump. With none, it is a drop."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that use it."),
    BOOL_ROW(baked, 0, "Whether it is a drop that the bake found. The next bake of its place removes it."),
    UINT64_ROW(user_data, 0, "The game's own."),
};
const throng_param_table thg_link_def_table = DEF_TABLE("link_def", link_rows, user_data, NULL);
#undef OWNER

static float distance_between(vec3 a, vec3 b) { return vec3_length(vec3_sub(b, a)); }

static vec3 point_on_ladder(const link_traversal *own, float share)
{
    vec3 start = world_pos_to_vec3(own->start), end = world_pos_to_vec3(own->end),
         foot = end.y > start.y ? world_pos_to_vec3(own->entrance) : end;
    const vec3 corners[] = {start, {foot.x, start.y, foot.z}, {foot.x, end.y, foot.z}, end};
    float left = share * (distance_between(corners[0], corners[1]) + fabsf(end.y - start.y) +
                          distance_between(corners[2], corners[3]));
    for (int i = 0; i < 3; i++) {
        float length = distance_between(corners[i], corners[i + 1]);
        if (left < length) return vec3_lerp(corners[i], corners[i + 1], left / length);
        left -= length;
    }
    return end;
}

static vec3 point_after(const link_traversal *own, float seconds)
{
    float share = seconds < own->duration ? seconds / own->duration : 1;
    vec3 start = world_pos_to_vec3(own->start), end = world_pos_to_vec3(own->end), point = vec3_lerp(start, end, share);
    if (own->path != THRONG_LINK_JUMP) return own->path == THRONG_LINK_LADDER ? point_on_ladder(own, share) : start;
    // A fall gathers speed, and a leap upward loses it.
    point.y += (4 * own->arc_height + fabsf(end.y - start.y)) * share * (1 - share);
    return clamp_to_world(point);
}

static void announce(const playing *game, const link_traversal *own, bool entered)
{
    raise_event(game, EVENT_LINKS,
                &(throng_link_event){0, own->user_data, own->agent, own->link, entered, own->backward});
}

// The next sweep takes it along, so that it is drawn smoothly. Only its height is set here.
static void carry(const playing *game, const link_traversal *own, int32_t slot)
{
    body *body = &game->crowd->agents.now.bodies[slot];
    float timestep = game->step->settings->timestep;
    vec2 velocity =
        vec2_scale(world_pos_delta(body_place(body), world_pos_from_vec3(point_after(own, own->elapsed + timestep))),
                   1 / timestep);
    body->velocity = vec2_scale(velocity, min_float(SPEED_LIMIT / max_float(vec2_length(velocity), 1e-9f), 1));
    body->y = point_after(own, own->elapsed).y;
}

// False when the link has gone.
static bool try_to_enter(const playing *game, link_traversal *own, int32_t slot)
{
    if (!id_pool_is_live(&game->play->links.ids, own->link.index, own->link.generation)) return false;
    nav_link *link = ITEM_AT(nav_link, &game->play->links, own->link.index);
    if (game->step->number < link->next_entry_step) return true;
    link->next_entry_step = game->step->number + (uint64_t)(link->def.interval / game->step->settings->timestep + 0.5f);
    own->has_entered = true;
    vec2 way = vec2_normalize(world_pos_delta(own->entrance, own->end));
    // It faces a ladder on the way down too.
    if (own->path == THRONG_LINK_LADDER && own->end.y < own->start.y) way = vec2_scale(way, -1);
    if (vec2_dot(way, way) > 0) game->crowd->agents.now.steering_states[slot].facing = pack_vec2(way);
    announce(game, own, true);
    carry(game, own, slot);
    return true;
}

static bool make_room_for_forms(const playing *game, int32_t count)
{
    throng_status room = thg_archetypes_reserve_variants(&game->crowd->archetypes, game->heap, count, NULL);
    note_memory(game, room != THRONG_ERROR_MEMORY);
    return room == THRONG_OK;
}

// Returns whether it goes on.
static bool run_transit(const playing *game, link_traversal *own)
{
    crowd *crowd = game->crowd;
    int32_t slot = agents_slot_of(&crowd->agents, own->agent);
    bool is_on_it = slot >= 0 && variant_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]).drive == DRIVE_LINK;
    if (is_on_it && !own->has_entered) {
        if (try_to_enter(game, own, slot)) return true;
        thg_crowd_set_drive(crowd, slot, THRONG_DRIVE_NONE);
        return false;
    }
    own->elapsed += game->step->settings->timestep;
    if (is_on_it && own->elapsed < own->duration - game->step->settings->timestep / 2) {
        carry(game, own, slot);
        return true;
    }
    if (is_on_it) thg_crowd_relocate(crowd, slot, own->end);
    if (own->has_entered) announce(game, own, false);
    if (is_on_it && thg_has_lost_ground(game, slot) && make_room_for_forms(game, 1)) thg_unload_agent(game, slot);
    return false;
}

void thg_update_link_traversals(const playing *game)
{
    gameplay *play = game->play;
    int32_t kept = 0;
    for (int32_t i = 0; i < play->traversals.count; i++)
        if (run_transit(game, &play->traversals.items[i])) play->traversals.items[kept++] = play->traversals.items[i];
    play->traversals.count = kept;
}

static bool has_next(const gameplay *play, const directed_link *way)
{
    for (int32_t i = 0; i < play->traversals.count; i++) {
        const link_traversal *other = &play->traversals.items[i];
        if (!other->has_entered && other->link.index == way->link && other->backward == way->backward) return true;
    }
    return false;
}

void thg_start_link_traversal(const playing *game, int32_t slot)
{
    crowd *crowd = game->crowd;
    gameplay *play = game->play;
    const body *body = &crowd->agents.now.bodies[slot];
    const flow_field *flow =
        thg_crowd_flow_field(game->step, status_goal_slot(body->status), crowd_def_at(crowd, slot));
    if (!flow || variant_of(&crowd->archetypes, body).drive ||
        crowd->agents.now.steering_states[slot].speed_multiplier == 0)
        return;
    cell_id cell = thg_field_sample(flow, body_place(body)).cell;
    const directed_link *way = cell == NO_CELL ? NULL : thg_field_link_from_cell(flow, cell);
    if (!way || has_next(play, way)) return;
    const throng_link_def *def = &ITEM_AT(nav_link, &play->links, way->link)->def;
    throng_agent_id id = agents_id_at(&crowd->agents, slot);
    link_traversal own = {crowd->agents.user_data[id.index],
                          id,
                          {way->link, play->links.ids.generations[way->link]},
                          way->backward,
                          false,
                          def->path,
                          def->duration,
                          def->arc_height,
                          0,
                          body_place(body),
                          way->from,
                          world_pos_from_vec3(way->backward ? def->from : def->to),
                          0};
    if (!thg_find_standing_place(game->step, crowd_shape_at(crowd, slot), &own.end, def->radius + LANDING_REACH))
        return;
    if (!make_room_for_forms(game, 2) || !note_memory(game, LIST_RESERVE(&play->traversals, game->heap, 1))) return;
    thg_crowd_set_drive(crowd, slot, DRIVE_LINK);
    try_to_enter(game, &own, slot);
    play->traversals.items[play->traversals.count++] = own;
}
