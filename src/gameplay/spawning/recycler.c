// The recycler's settings, its tick, and its overlay. A tick scores the agents that are far from every player, and
// moves the best candidates. docs/gameplay.md gives the rules.
#include "gameplay/spawning/recycler.h"

#include "crowd/storage/lifecycle.h"

// A player's heading is smoothed over this many seconds, and is kept while the player is slower than this, in m/s.
#define HEADING_SMOOTHING_TIME 0.4f
#define MIN_HEADING_SPEED 0.1f
#define SUPPORT_COLOUR 0x4d8dffffu
#define RECYCLE_COLOUR 0xff9933ffu
#define SECTOR_COLOUR 0xffe14d40u
// The sector is filled with convex pieces, each of at most this angle.
#define SECTOR_PIECE_DEG 5.0f

static const char *const recycle_mode_names[] = {"relocate", "respawn", NULL};

#define OWNER throng_recycler_settings
static const throng_param recycler_rows[] = {
    BOOL_ROW(enabled, 0, "Whether the recycler runs."),
    MASK_ROW(player_mask, UINT32_MAX, "The layers of the chased prey that are players."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that the recycler may move."),
    ENUM_ROW(mode, THRONG_RECYCLE_RELOCATE, recycle_mode_names, "Whether an agent keeps its id and its state."),
    FLOAT_ROW(tick_interval, "s", 0.25, 0, 60, "The time between the recycler's ticks."),
    FLOAT_ROW(combat_radius, "m", 12, 0, 10000, "The distance from a player within which no agent is taken or placed."),
    FLOAT_ROW(support_radius, "m", 25, 0, 10000, "The distance from a player within which no agent is taken."),
    FLOAT_ROW(recycle_radius, "m", 45, 0, 10000, "The distance from a player beyond which agents are taken first."),
    BOOL_ROW(require_offscreen, 1, "Whether agents are taken and placed only outside every view."),
    FLOAT_ROW(grace_time, "s", 2, 0, 3600, "How long an agent must have been out of view."),
    FLOAT_ROW(behind_bonus, "", 0.5, 0, 100, "Added to the score of an agent that is behind."),
    FLOAT_ROW(keep_behind_quota, "", 0.2, 0, 1, "The fraction of the agents behind the player that always stay there."),
    INT_ROW(max_per_tick, "agents", 32, 1, 65536, "The most agents that are moved in a tick."),
    BOOL_ROW(use_facing, 0, "Whether forward is the player's facing, and not its smoothed direction of travel."),
    ROW(front_distance, RANGE, "m", "How far from the player it places them. It begins at combat_radius or beyond.",
        .initial = 30, .initial_width = 10, .max = 10000, .accepts_reversed = true),
    FLOAT_ROW(front_arc_deg, "deg", 140, 0, 360, "The full angle round forward within which agents are placed."),
    FLOAT_ROW(viewport_padding, "", 0.08, 0, 10,
              "A margin round the screen where no agent is placed, as a fraction of the screen."),
    INT_ROW(max_placement_attempts, "", 8, 1, 256, "Spots tried for one agent, which then waits for a later tick."),
    INT_ROW(max_failures_per_tick, "agents", 128, 1, 65536, "How many find no spot before the tick gives up."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_recycler_settings_table = GROUP_TABLE("recycler_settings", recycler_rows, NULL);
#undef OWNER

#define OWNER throng_recycler_counts
static const record_field recycler_counts_fields[] = {
    UNUSED_FIELD(size),
    NUMBER_FIELD("ticks", ticks),
    NUMBER_FIELD("candidates", candidates),
    NUMBER_FIELD("recycled", recycled),
    NUMBER_FIELD("kept_behind", kept_behind),
    NUMBER_FIELD("unplaced", unplaced),
    NUMBER_FIELD("too_near", too_near),
    NUMBER_FIELD("on_screen", on_screen),
    NUMBER_FIELD("unwalkable", unwalkable),
    NUMBER_FIELD("unreachable", unreachable),
    NUMBER_FIELD("occupied", occupied),
};
const record_type thg_recycler_counts_record = RECORD_TYPE(recycler_counts_fields);
#undef OWNER

#define OWNER player_heading
static const record_field player_heading_fields[] = {
    NESTED_FIELD("player", player, thg_id_record),
    NESTED_FIELD("direction", direction, thg_vec2_record),
};
const record_type thg_player_heading_record = RECORD_TYPE(player_heading_fields);
#undef OWNER

typedef struct recycler_player {
    world_pos position;
    vec2 forward;
    int32_t goal_slot; // -1 when the player is not being chased.
} recycler_player;

// The working state of one tick.
typedef struct recycler_tick {
    const throng_recycler_settings *settings;
    throng_recycler_counts *counts;
    view_frustums views;
    rng_state rng;
    int32_t player_count;
    recycler_player players[THRONG_MAX_ACTIVE_TARGETS];
    int32_t movable_count; // How many agents the recycler may move.
    int32_t behind_count;  // How many of those are behind their nearest player.
} recycler_tick;

// Where a point is relative to the player that is nearest to it.
typedef struct nearest_player {
    const recycler_player *player;
    float distance;
    bool is_behind;
} nearest_player;

// The settings with each distance that is out of order pushed out to the one before it. The game's own stay as it gave
// them, so lowering a radius again undoes the push.
static throng_recycler_settings with_distances_in_order(const throng_recycler_settings *given)
{
    throng_recycler_settings settings = *given;
    settings.support_radius = max_float(settings.support_radius, settings.combat_radius);
    settings.recycle_radius = max_float(settings.recycle_radius, settings.support_radius);
    settings.front_distance.min = max_float(settings.front_distance.min, settings.combat_radius);
    settings.front_distance.max = max_float(settings.front_distance.max, settings.front_distance.min);
    return settings;
}

// The unit vector that counts as forward for the target at an index.
static vec2 player_forward(const player_heading_list *headings, const targets *targets,
                           const throng_recycler_settings *settings, uint32_t index)
{
    vec2 heading = index < (uint32_t)headings->count ? vec2_normalize(headings->items[index].direction) : (vec2){0, 0};
    bool has_travelled = heading.x != 0 || heading.z != 0;
    return has_travelled && !settings->use_facing ? heading : thg_direction_of_yaw(targets->items[index].def.yaw);
}

// Turns each target's heading toward its velocity. False when out of memory.
static bool update_headings(player_heading_list *headings, const targets *targets, float timestep,
                            step_allocator allocator)
{
    int32_t added = max_int(targets->ids.used - headings->count, 0);
    if (!STEP_RESERVE(headings, allocator, added)) return false;
    while (added--) headings->items[headings->count++] = (player_heading){{0, 0}, {0, 0}};
    FOR_EACH_INDEX(index, targets) {
        vec2 velocity = vec3_xz(targets->items[index].motion.velocity);
        player_heading *heading = &headings->items[index];
        if (heading->player.generation != targets->ids.generations[index])
            *heading = (player_heading){{index, targets->ids.generations[index]}, {0, 0}};
        if (vec2_length(velocity) < MIN_HEADING_SPEED) continue;
        vec2 next = vec2_add(heading->direction, vec2_scale(vec2_sub(vec2_normalize(velocity), heading->direction),
                                                            timestep / (timestep + HEADING_SMOOTHING_TIME)));
        // A component that decays is snapped to zero before it goes denormal.
        heading->direction = (vec2){fabsf(next.x) < 1e-6f ? 0 : next.x, fabsf(next.z) < 1e-6f ? 0 : next.z};
    }
    return true;
}

// Adds to a tick either the players that are being chased, or the others.
static void add_players(recycler_tick *tick, const player_heading_list *headings, const targets *targets, bool chased)
{
    FOR_EACH_INDEX(index, targets) {
        const target *each = &targets->items[index];
        if ((each->slot >= 0) == chased && is_player(&each->def, tick->settings) &&
            tick->player_count < COUNT_OF(tick->players))
            tick->players[tick->player_count++] =
                (recycler_player){world_pos_from_vec3(each->def.position),
                                  player_forward(headings, targets, tick->settings, index), each->slot};
    }
}

FORCE_INLINE nearest_player find_nearest_player(const recycler_tick *tick, world_pos point)
{
    const recycler_player *nearest = tick->players;
    vec2 offset = world_pos_delta(nearest->position, point);
    for (const recycler_player *other = nearest + 1; other < tick->players + tick->player_count; other++) {
        vec2 from_other = world_pos_delta(other->position, point);
        if (vec2_dot(from_other, from_other) >= vec2_dot(offset, offset)) continue;
        nearest = other;
        offset = from_other;
    }
    return (nearest_player){nearest, vec2_length(offset), vec2_dot(nearest->forward, offset) < 0};
}

// A candidate's key sorts a higher score first, and then a lower index. Its lowest bit says that the agent is behind.
static uint64_t candidate_key(const throng_recycler_settings *settings, nearest_player nearest, uint32_t index)
{
    // A candidate is beyond the support radius, so one within the recycle radius never divides by zero.
    float score =
        nearest.distance > settings->recycle_radius
            ? 2
            : (nearest.distance - settings->support_radius) / (settings->recycle_radius - settings->support_radius);
    if (nearest.is_behind) score += settings->behind_bonus;
    return (uint64_t)~float_bits(score) << 32 | index << 1 | nearest.is_behind;
}

// Sorts the candidates, and keeps the best `max_count` of those behind and as many of the others. When a group is full,
// its cutoff becomes its last key. False when out of memory.
static bool prune_candidates(key_list *candidates, int32_t max_count, uint64_t cutoffs[2], step_allocator allocator)
{
    if (!thg_sort_key_list(candidates, allocator)) return false;
    int32_t kept = 0, counts[2] = {0, 0};
    for (int32_t i = 0; i < candidates->count; i++) {
        uint64_t key = candidates->items[i];
        if (++counts[key & 1] <= max_count) candidates->items[kept++] = key;
        if (counts[key & 1] == max_count) cutoffs[key & 1] = key;
    }
    candidates->count = kept;
    return true;
}

// Whether the game has put an agent where it is, or has said where it is to go. The recycler leaves such an agent
// alone.
static bool is_placed_by_game(const crowd *crowd, const body *body)
{
    int32_t drive = variant_of(&crowd->archetypes, body).drive;
    const order *order = agent_order(&crowd->targets, body);
    return (drive && drive < DRIVE_LINK) || !can_travel(&crowd->archetypes, body) || (body->status & STATUS_HOLDING) ||
           (order && !order->is_noise);
}

// Updates how long each agent has been unseen, and lists the keys of the best candidates, in order. `seconds` is the
// time since the last tick. False when out of memory.
static bool find_candidates(recycler_tick *tick, crowd *crowd, float seconds, key_list *candidates,
                            step_allocator allocator)
{
    const throng_recycler_settings *settings = tick->settings;
    agents *agents = &crowd->agents;
    // A tick cannot get to more candidates than this. The list is pruned whenever it holds four times as many.
    int32_t max_count = settings->max_per_tick + settings->max_failures_per_tick;
    uint64_t cutoffs[2] = {UINT64_MAX, UINT64_MAX};
    candidates->count = 0;
    if (!STEP_RESERVE(candidates, allocator, 8 * max_count)) return false;
    for (int32_t slot = 0; slot < agents->count; slot++) {
        const body *body = &agents->now.bodies[slot];
        const body_shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
        PREFETCH(&agents->gameplay_states[agents->now.bodies[min_int(slot + 16, agents->count - 1)].index]);
        if (!(shape->layer_bit & settings->mask) || is_placed_by_game(crowd, body)) continue;
        nearest_player nearest = find_nearest_player(tick, body_place(body));
        tick->movable_count++;
        tick->behind_count += nearest.is_behind;
        float *unseen_time = &agents->gameplay_states[body->index].unseen_time;
        if (nearest.distance <= settings->support_radius || is_on_screen(&tick->views, body_place(body), shape)) {
            *unseen_time = 0;
            continue;
        }
        *unseen_time = min_float(*unseen_time + seconds, MAX_EFFECT_DURATION + 2 * seconds);
        // The agent went out of view at some unknown time in its first unseen interval, so that interval does not
        // count.
        if (settings->require_offscreen && *unseen_time - seconds < settings->grace_time - 1e-4f) continue;
        tick->counts->candidates++;
        uint64_t key = candidate_key(settings, nearest, body->index);
        if (key < cutoffs[key & 1]) candidates->items[candidates->count++] = key;
        if (candidates->count == 4 * max_count && !prune_candidates(candidates, max_count, cutoffs, allocator))
            return false;
    }
    return prune_candidates(candidates, max_count, cutoffs, allocator);
}

vec2 thg_random_front_offset(const throng_recycler_settings *settings, vec2 forward, rng_state *rng)
{
    throng_range band = with_distances_in_order(settings).front_distance;
    float distance = band.min + (band.max - band.min) * rng_next_float(rng);
    vec2 turn = thg_direction_of_yaw((rng_next_float(rng) - 0.5f) * settings->front_arc_deg * RADIANS_PER_DEGREE);
    return vec2_scale(vec3_xz(vec3_rotate_y((vec3){forward.x, 0, forward.z}, turn)), distance);
}

// Tries random points ahead of a player until one is free, and counts why the others were not. False when none was.
static bool find_point_ahead(recycler_tick *tick, const spawn_scene *scene, const recycler_player *player,
                             int32_t archetype, world_pos *point)
{
    const throng_recycler_settings *settings = tick->settings;
    const navigator *navigator = scene->scenery.step->navigator;
    throng_recycler_counts *counts = tick->counts;
    uint64_t *rejections[] = {[SPAWN_POINT_ON_SCREEN] = &counts->on_screen,
                              [SPAWN_POINT_UNWALKABLE] = &counts->unwalkable,
                              [SPAWN_POINT_UNREACHABLE] = &counts->unreachable,
                              [SPAWN_POINT_OCCUPIED] = &counts->occupied};
    for (int32_t attempt = 0; attempt < settings->max_placement_attempts; attempt++) {
        *point = world_pos_moved(player->position, thg_random_front_offset(settings, player->forward, &tick->rng));
        if (find_nearest_player(tick, *point).distance < settings->combat_radius - 1e-3f) {
            counts->too_near++;
            continue;
        }
        spawn_point_status status = thg_check_spawn_point(scene, &tick->views, archetype, player->goal_slot, point);
        // A player that is not being chased has no flow field, so the surface's islands decide.
        if (status == SPAWN_POINT_FREE && player->goal_slot < 0 && navigator &&
            needs_route(&scene->crowd->archetypes.items[archetype].def) &&
            !thg_navigator_may_connect(navigator, *point, player->position))
            status = SPAWN_POINT_UNREACHABLE;
        if (status == SPAWN_POINT_FREE) return true;
        ++*rejections[status];
    }
    return false;
}

// Moves an agent to a point, or replaces it with a fresh one there, as the recycler's mode says.
static void recycle_agent(const population_context *population, int32_t slot, world_pos point, vec2 facing)
{
    crowd *crowd = population->crowd;
    agents *agents = &crowd->agents;
    uint32_t index = agents->now.bodies[slot].index, director_number = agents->gameplay_states[index].director;
    if (population->step->settings->recycler.mode == THRONG_RECYCLE_RELOCATE) {
        thg_crowd_relocate(crowd, slot, point);
        agents->gameplay_states[index].unseen_time = 0;
        thg_raise_population_event(population, EVENT_RELOCATIONS, slot);
        return;
    }
    throng_spawn_def def = {.archetype = declared_archetype(&crowd->archetypes, &agents->now.bodies[slot]),
                            .target = agents->target_overrides[index],
                            .user_data = agents->user_data[index],
                            .speed_multiplier = 1};
    thg_despawn_and_report(population, slot);
    thg_spawn_and_report(population, &def, director_number, point, facing);
}

// Recycles the candidates in order, until the tick reaches its limit of successes or of failures.
static void recycle_candidates(recycler_tick *tick, const population_context *population, const spawn_scene *scene,
                               const key_list *candidates)
{
    const throng_recycler_settings *settings = tick->settings;
    const crowd *crowd = population->crowd;
    // The last factor undoes the rounding of a quota such as 0.2, which as a float is a little over a fifth.
    int32_t min_behind = (int32_t)ceil((double)tick->movable_count * settings->keep_behind_quota * (1 - 1e-7));
    int32_t moved = 0, failed = 0;
    for (int32_t i = 0;
         i < candidates->count && moved < settings->max_per_tick && failed < settings->max_failures_per_tick; i++) {
        int32_t slot = (int32_t)crowd->agents.ids.links[(uint32_t)candidates->items[i] >> 1];
        nearest_player nearest = find_nearest_player(tick, body_place(&crowd->agents.now.bodies[slot]));
        if (nearest.is_behind && tick->behind_count <= min_behind) {
            tick->counts->kept_behind++;
            continue;
        }
        int32_t archetype = (int32_t)(undriven_shape(crowd, slot) - crowd->archetypes.shapes);
        world_pos point;
        if (!find_point_ahead(tick, scene, nearest.player, archetype, &point)) {
            failed++;
            continue;
        }
        tick->behind_count += find_nearest_player(tick, point).is_behind - nearest.is_behind;
        recycle_agent(population, slot, point, world_pos_delta(point, nearest.player->position));
        moved++;
    }
    tick->counts->recycled += (uint64_t)moved;
    tick->counts->unplaced += (uint64_t)failed;
}

void thg_update_recycler(player_heading_list *headings, throng_recycler_counts *counts,
                         const population_context *population, const spawn_scene *scene, key_list *keys)
{
    crowd *crowd = population->crowd;
    const crowd_step *step = population->step;
    const throng_recycler_settings *settings = &step->settings->recycler;
    float timestep = step->settings->timestep;
    if (!settings->enabled || !update_headings(headings, &crowd->targets, timestep, population->allocator)) return;
    uint64_t steps_per_tick = (uint64_t)max_float(settings->tick_interval / timestep + 0.5f, 1);
    if ((step->number + 1) % steps_per_tick) return;
    const throng_recycler_settings in_order = with_distances_in_order(settings);
    recycler_tick tick = {&in_order, counts, .rng = rng_for_step(crowd, step, 0)};
    // The chased players come first, in case there is no room for all.
    add_players(&tick, headings, &crowd->targets, true);
    add_players(&tick, headings, &crowd->targets, false);
    counts->ticks++;
    // Agents are taken from outside the views as they are, and placed outside the padded views.
    if (settings->require_offscreen) thg_view_frustums_init(&tick.views, scene->views, 0);
    if (!tick.player_count ||
        !find_candidates(&tick, crowd, (float)steps_per_tick * timestep, keys, population->allocator))
        return;
    if (settings->require_offscreen) thg_view_frustums_init(&tick.views, scene->views, settings->viewport_padding);
    recycle_candidates(&tick, population, scene, keys);
}

bool thg_validate_player_headings(const player_heading_list *headings)
{
    for (int32_t i = 0; i < headings->count; i++)
        if (!IS_WITHIN(headings->items[i].direction, 2)) return false;
    return true;
}

// The point at a yaw and a distance from a centre.
static vec3 point_at(vec3 centre, float yaw, float distance)
{
    return vec3_add_planar(centre, vec2_scale(thg_direction_of_yaw(yaw), distance));
}

// Draws the region in which agents are placed: filled, with two straight edges and two arcs.
static void draw_sector(const throng_recycler_settings *settings, vec3 centre, float yaw, const debug_draw *draw)
{
    throng_range band = settings->front_distance;
    float arc = settings->front_arc_deg * RADIANS_PER_DEGREE, first = yaw - arc / 2;
    int32_t pieces = (int32_t)ceilf(settings->front_arc_deg / SECTOR_PIECE_DEG);
    for (int32_t i = 0; draw->hooks.fill && i < pieces; i++) {
        float from = first + arc * (float)i / (float)pieces, to = first + arc * (float)(i + 1) / (float)pieces;
        const vec3 corners[] = {point_at(centre, from, band.min), point_at(centre, from, band.max),
                                point_at(centre, to, band.max), point_at(centre, to, band.min)};
        draw->hooks.fill(corners, COUNT_OF(corners), SECTOR_COLOUR, draw->hooks.context);
    }
    for (int i = 0; i < 2; i++) {
        float edge = i ? first + arc : first;
        thg_debug_draw_line(draw, point_at(centre, edge, band.min), point_at(centre, edge, band.max), WEAPON_COLOUR);
        thg_debug_draw_arc(draw, centre, i ? band.max : band.min, first, first + arc, WEAPON_COLOUR);
    }
    thg_debug_draw_label(draw, point_at(centre, yaw - arc / 4, (band.min + band.max) / 2), "placement", WEAPON_COLOUR);
}

static void draw_zones(const throng_recycler_settings *given, vec3 centre, vec2 forward, const debug_draw *draw)
{
    const throng_recycler_settings settings = with_distances_in_order(given);
    const struct {
        const char *label;
        float radius;
        uint32_t colour;
    } zones[] = {{"combat", settings.combat_radius, OPEN_COLOUR},
                 {"support", settings.support_radius, SUPPORT_COLOUR},
                 {"recycle", settings.recycle_radius, RECYCLE_COLOUR}};
    float yaw = thg_yaw_of_direction(forward);
    for (int i = 0; i < COUNT_OF(zones); i++) {
        thg_debug_draw_ring(draw, centre, zones[i].radius, 1, zones[i].colour);
        // The labels stand behind the player, fanned out so that those of equal rings stay apart.
        thg_debug_draw_label(draw, point_at(centre, yaw + PI + 0.4f * (float)(i - 1), zones[i].radius), zones[i].label,
                             zones[i].colour);
    }
    draw_sector(&settings, centre, yaw, draw);
    thg_debug_draw_arrow(draw, centre, vec2_scale(forward, settings.front_distance.min),
                         settings.use_facing ? "forward (facing)" : "forward (travel)", FLOW_COLOUR);
}

void thg_draw_recycler(const player_heading_list *headings, const targets *targets,
                       const throng_recycler_settings *settings, const debug_draw *draw)
{
    FOR_EACH_INDEX(index, targets) {
        const throng_target_def *def = &targets->items[index].def;
        if (is_player(def, settings))
            draw_zones(settings, def->position, player_forward(headings, targets, settings, index), draw);
    }
}
