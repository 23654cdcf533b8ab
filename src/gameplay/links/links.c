#include "play/links.h"

#include "nav/field.h"
#include "play/tables.h"
#include "play/unloading.h"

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
    FLOAT_ROW(duration, "s", 1.5, 0, LONGEST_EFFECT, "How long a crossing takes."),
    FLOAT_ROW(interval, "s", 0.5, 0, LONGEST_EFFECT, "Between one agent's entering and the next's. The others queue."),
    FLOAT_ROW(arc_height, "m", 1, 0, 1000, "Of a jump. With none, it is a drop."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that use it."),
    BOOL_ROW(baked, 0, "Whether it is a drop that the bake found. The next bake of its place removes it."),
    UINT64_ROW(user_data, 0, "The game's own."),
};
const throng_param_table link_def_table = DEF_TABLE("link_def", link_rows, user_data, NULL);
#undef OWNER

DEFINE_INIT(link_def)

static float distance_between(vec3 a, vec3 b) { return vec3_length(vec3_sub(b, a)); }

static vec3 point_on_ladder(const transit *own, float share)
{
    vec3 start = place_to_vec3(own->start), end = place_to_vec3(own->end),
         foot = end.y > start.y ? place_to_vec3(own->mouth) : end;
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

static vec3 point_after(const transit *own, float seconds)
{
    float share = seconds < own->duration ? seconds / own->duration : 1;
    vec3 start = place_to_vec3(own->start), end = place_to_vec3(own->end), point = vec3_lerp(start, end, share);
    if (own->path != THRONG_LINK_JUMP) return own->path == THRONG_LINK_LADDER ? point_on_ladder(own, share) : start;
    // A fall gathers speed, and a leap upward loses it.
    point.y += (4 * own->arc_height + fabsf(end.y - start.y)) * share * (1 - share);
    return kept_within_world(point);
}

static void announce(const playing *game, const transit *own, bool entered)
{
    raise_event(game, EVENT_LINKS,
                &(throng_link_event){0, own->user_data, own->agent, own->link, entered, own->backward});
}

// The next sweep takes it along, so that it is drawn smoothly. Only its height is set here.
static void carry(const playing *game, const transit *own, int32_t slot)
{
    body *body = &game->crowd->agents.now.bodies[slot];
    float timestep = game->step->settings->timestep;
    vec2 velocity =
        vec2_scale(place_offset(body_place(body), place_of(point_after(own, own->elapsed + timestep))), 1 / timestep);
    body->velocity = vec2_scale(velocity, min_float(SPEED_LIMIT / max_float(vec2_length(velocity), 1e-9f), 1));
    body->y = point_after(own, own->elapsed).y;
}

// False when the link has gone.
static bool try_to_enter(const playing *game, transit *own, int32_t slot)
{
    if (!id_pool_resolves(&game->play->links.ids, own->link.index, own->link.generation)) return false;
    level_link *link = ITEM_AT(level_link, &game->play->links, own->link.index);
    if (game->step->number < link->free_from) return true;
    link->free_from = game->step->number + (uint64_t)(link->def.interval / game->step->settings->timestep + 0.5f);
    own->has_entered = true;
    vec2 way = vec2_unit(place_offset(own->mouth, own->end));
    // It faces a ladder on the way down too.
    if (own->path == THRONG_LINK_LADDER && own->end.y < own->start.y) way = vec2_scale(way, -1);
    if (vec2_dot(way, way) > 0) game->crowd->agents.now.minds[slot].facing = pack_vec2(way);
    announce(game, own, true);
    carry(game, own, slot);
    return true;
}

static bool make_room_for_forms(const playing *game, int32_t count)
{
    throng_status room = archetypes_make_room(&game->crowd->archetypes, game->heap, count, NULL);
    note_memory(game, room != THRONG_ERROR_MEMORY);
    return room == THRONG_OK;
}

// Returns whether it goes on.
static bool run_transit(const playing *game, transit *own)
{
    crowd *crowd = game->crowd;
    int32_t slot = agents_slot_of(&crowd->agents, own->agent);
    bool is_on_it = slot >= 0 && form_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]).drive == DRIVE_LINK;
    if (is_on_it && !own->has_entered) {
        if (try_to_enter(game, own, slot)) return true;
        crowd_drive(crowd, slot, THRONG_DRIVE_NONE);
        return false;
    }
    own->elapsed += game->step->settings->timestep;
    if (is_on_it && own->elapsed < own->duration - game->step->settings->timestep / 2) {
        carry(game, own, slot);
        return true;
    }
    if (is_on_it) crowd_relocate(crowd, slot, own->end);
    if (own->has_entered) announce(game, own, false);
    if (is_on_it && has_lost_ground(game, slot) && make_room_for_forms(game, 1)) unload_agent(game, slot);
    return false;
}

void run_transits(const playing *game)
{
    play *play = game->play;
    int32_t kept = 0;
    for (int32_t i = 0; i < play->transits.count; i++)
        if (run_transit(game, &play->transits.items[i])) play->transits.items[kept++] = play->transits.items[i];
    play->transits.count = kept;
}

static bool has_next(const play *play, const crossing *way)
{
    for (int32_t i = 0; i < play->transits.count; i++) {
        const transit *other = &play->transits.items[i];
        if (!other->has_entered && other->link.index == way->link && other->backward == way->backward) return true;
    }
    return false;
}

void offer_link(const playing *game, int32_t slot)
{
    crowd *crowd = game->crowd;
    play *play = game->play;
    const body *body = &crowd->agents.now.bodies[slot];
    const field *flow = crowd_flow(game->step, status_goal(body->status), crowd_def_at(crowd, slot));
    if (!flow || form_of(&crowd->archetypes, body).drive || crowd->agents.now.minds[slot].speed_multiplier == 0) return;
    cell_id cell = field_read(flow, body_place(body)).cell;
    const crossing *way = cell == NO_CELL ? NULL : field_crossing(flow, cell);
    if (!way || has_next(play, way)) return;
    const throng_link_def *def = &ITEM_AT(level_link, &play->links, way->link)->def;
    throng_agent_id id = agents_id_at(&crowd->agents, slot);
    transit own = {crowd->agents.user_data[id.index],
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
                   place_of(way->backward ? def->from : def->to),
                   0};
    if (!find_room(game->step, crowd_shape_at(crowd, slot), &own.end, def->radius + LANDING_REACH)) return;
    if (!make_room_for_forms(game, 2) || !note_memory(game, LIST_RESERVE(&play->transits, game->heap, 1))) return;
    crowd_drive(crowd, slot, DRIVE_LINK);
    try_to_enter(game, &own, slot);
    play->transits.items[play->transits.count++] = own;
}
