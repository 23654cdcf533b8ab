#include "gameplay/spawning/recycler.h"

#include "gameplay/combat/status_effects.h"
#include "gameplay/query/proximity.h"
#include "gameplay/spawning/spawn_points.h"

// A player's direction of travel is smoothed over this many seconds, and held below this speed, in m/s.
#define TRAVEL_SMOOTHING 0.4f
#define LEAST_TRAVEL 0.1f

typedef struct player {
    world_pos at;
    vec2 forward;
    int32_t slot; // or -1
} player;

typedef struct tick {
    const playing *game;
    const throng_recycler_settings *settings;
    throng_recycler_counts *counts;
    view_frustums views;
    rng_state state;
    int32_t player_count;
    player players[THRONG_MAX_ACTIVE_TARGETS];
    int32_t active, behind; // of the agents that it may move
} tick;

// How an agent stands to the nearest player.
typedef struct standing {
    const player *player;
    float distance;
    bool is_behind;
} standing;

vec2 thg_player_forward(const playing *game, uint32_t index)
{
    vec2 travel = index < (uint32_t)game->play->player_headings.count
                      ? vec2_normalize(game->play->player_headings.items[index].direction)
                      : (vec2){0, 0};
    bool has_travelled = travel.x != 0 || travel.z != 0;
    return has_travelled && !game->step->settings->recycler.use_facing
               ? travel
               : thg_direction_of_yaw(game->crowd->targets.items[index].def.yaw);
}

static bool follow_players(const playing *game)
{
    const targets *targets = &game->crowd->targets;
    gameplay *play = game->play;
    int32_t added = max_int(targets->ids.used - play->player_headings.count, 0);
    if (!note_memory(game, LIST_RESERVE(&play->player_headings, game->heap, added))) return false;
    while (added--) play->player_headings.items[play->player_headings.count++] = (player_heading){{0, 0}, {0, 0}};
    float timestep = game->step->settings->timestep;
    FOR_EACH_INDEX(index, targets) {
        vec2 velocity = vec3_xz(targets->items[index].motion.velocity);
        player_heading *own = &play->player_headings.items[index];
        if (own->player.generation != targets->ids.generations[index])
            *own = (player_heading){{index, targets->ids.generations[index]}, {0, 0}};
        if (vec2_length(velocity) < LEAST_TRAVEL) continue;
        own->direction = vec2_add(own->direction, vec2_scale(vec2_sub(vec2_normalize(velocity), own->direction),
                                                             timestep / (timestep + TRAVEL_SMOOTHING)));
        // A part that decays must not go denormal.
        own->direction = (vec2){fabsf(own->direction.x) < 1e-6f ? 0 : own->direction.x,
                                fabsf(own->direction.z) < 1e-6f ? 0 : own->direction.z};
    }
    return true;
}

FORCE_INLINE standing standing_of(const tick *self, world_pos at)
{
    const player *nearest = self->players;
    vec2 offset = world_pos_delta(nearest->at, at);
    for (const player *other = nearest + 1; other < self->players + self->player_count; other++) {
        vec2 from_other = world_pos_delta(other->at, at);
        if (vec2_dot(from_other, from_other) >= vec2_dot(offset, offset)) continue;
        nearest = other;
        offset = from_other;
    }
    return (standing){nearest, vec2_length(offset), vec2_dot(nearest->forward, offset) < 0};
}

// A key sorts the higher score first, and then the lower index. Its lowest bit says that the agent is behind.
static uint64_t key_of(const throng_recycler_settings *settings, standing stands, uint32_t index)
{
    float score = clamp_float((stands.distance - settings->support_radius) /
                                  (settings->recycle_radius - settings->support_radius),
                              0, 1) +
                  (stands.distance > settings->recycle_radius ? 1.0f : 0) +
                  (stands.is_behind ? settings->behind_bonus : 0);
    return (uint64_t)~float_bits(score) << 32 | index << 1 | stands.is_behind;
}

// Keeps only as many of those behind, and of the rest, as a tick could get to. Gives the last key that is kept of each.
static bool prune(const playing *game, int32_t most, uint64_t bounds[2])
{
    gameplay *play = game->play;
    if (!thg_sort_scratch_keys(game)) return false;
    int32_t kept = 0, counts[2] = {0, 0};
    for (int32_t i = 0; i < play->keys.count; i++) {
        uint64_t key = play->keys.items[i];
        if (++counts[key & 1] <= most) play->keys.items[kept++] = key;
        if (counts[key & 1] == most) bounds[key & 1] = key;
    }
    play->keys.count = kept;
    return true;
}

// The game has put it where it is, or has said where it is to go.
static bool is_placed_by_game(const crowd *crowd, const body *body)
{
    int32_t drive = variant_of(&crowd->archetypes, body).drive;
    const order *obeyed = order_in_slot(&crowd->targets, status_goal_slot(body->status));
    return (drive && drive < DRIVE_LINK) || !can_travel(&crowd->archetypes, body) || (body->status & STATUS_HOLDING) ||
           (obeyed && !obeyed->is_noise);
}

static bool find_candidates(tick *self, float seconds)
{
    const throng_recycler_settings *settings = self->settings;
    const crowd *crowd = self->game->crowd;
    gameplay *play = self->game->play;
    int32_t most = settings->max_per_tick + settings->max_failures_per_tick;
    uint64_t bounds[2] = {UINT64_MAX, UINT64_MAX};
    play->keys.count = 0;
    if (!note_memory(self->game, LIST_RESERVE(&play->keys, self->game->heap, 8 * most))) return false;
    float protection = max_float(settings->combat_radius, settings->support_radius);
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const body_shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
        PREFETCH(&crowd->agents
                      .gameplay_states[crowd->agents.now.bodies[min_int(slot + 16, crowd->agents.count - 1)].index]);
        if (!(shape->layer_bit & settings->mask) || is_placed_by_game(crowd, body)) continue;
        standing stands = standing_of(self, body_place(body));
        self->active++;
        self->behind += stands.is_behind;
        float *unseen = &crowd->agents.gameplay_states[body->index].unseen_time;
        if (stands.distance <= protection || is_on_screen(&self->views, body_place(body), shape)) {
            *unseen = 0;
            continue;
        }
        *unseen = min_float(*unseen + seconds, MAX_EFFECT_DURATION + 2 * seconds);
        // It went out of view at some time in the first interval, which does not count.
        if (settings->require_offscreen && *unseen - seconds < settings->grace_time - 1e-4f) continue;
        self->counts->candidates++;
        uint64_t key = key_of(settings, stands, body->index);
        if (key < bounds[key & 1]) play->keys.items[play->keys.count++] = key;
        if (play->keys.count == 4 * most && !prune(self->game, most, bounds)) return false;
    }
    return prune(self->game, most, bounds);
}

vec2 thg_random_front_offset(const throng_recycler_settings *settings, vec2 forward, rng_state *state)
{
    float distance = settings->front_distance.min +
                     (settings->front_distance.max - settings->front_distance.min) * rng_next_float(state);
    vec2 turn = thg_direction_of_yaw((rng_next_float(state) - 0.5f) * settings->front_arc_deg * RADIANS_PER_DEGREE);
    return vec2_scale((vec2){forward.x * turn.z + forward.z * turn.x, forward.z * turn.z - forward.x * turn.x},
                      distance);
}

static bool find_spot(tick *self, const player *ahead_of, int32_t archetype, world_pos *at)
{
    const throng_recycler_settings *settings = self->settings;
    throng_recycler_counts *counts = self->counts;
    uint64_t *rejections[] = {[SPAWN_POINT_ON_SCREEN] = &counts->on_screen,
                              [SPAWN_POINT_UNWALKABLE] = &counts->unwalkable,
                              [SPAWN_POINT_UNREACHABLE] = &counts->unreachable,
                              [SPAWN_POINT_OCCUPIED] = &counts->occupied};
    for (int32_t attempt = 0; attempt < settings->max_placement_attempts; attempt++) {
        *at = world_pos_moved(ahead_of->at, thg_random_front_offset(settings, ahead_of->forward, &self->state));
        if (standing_of(self, *at).distance < settings->combat_radius - 1e-3f) {
            counts->too_near++;
            continue;
        }
        spawn_point_status verdict = thg_check_spawn_point(self->game, &self->views, archetype, ahead_of->slot, at);
        const navigator *routes = self->game->step->navigator;
        // A player that is not chased has no field to ask.
        if (verdict == SPAWN_POINT_FREE && ahead_of->slot < 0 && routes &&
            !self->game->crowd->archetypes.shapes[archetype].flying &&
            !thg_navigator_may_connect(routes, *at, ahead_of->at))
            verdict = SPAWN_POINT_UNREACHABLE;
        if (verdict == SPAWN_POINT_FREE) return true;
        ++*rejections[verdict];
    }
    return false;
}

static void recycle(const tick *self, int32_t slot, world_pos at, vec2 facing)
{
    const playing *game = self->game;
    agents *agents = &game->crowd->agents;
    uint32_t index = agents->now.bodies[slot].index, director_number = agents->gameplay_states[index].director;
    if (self->settings->mode == THRONG_RECYCLE_RELOCATE) {
        thg_crowd_relocate(game->crowd, slot, at);
        agents->gameplay_states[index].unseen_time = 0;
        thg_raise_population_event(game, EVENT_RELOCATIONS, slot);
        return;
    }
    throng_spawn_def def = {.archetype = declared_archetype(&game->crowd->archetypes, &agents->now.bodies[slot]),
                            .target = agents->target_overrides[index],
                            .user_data = agents->user_data[index],
                            .speed_multiplier = 1};
    thg_raise_population_event(game, EVENT_DESPAWNS, slot);
    thg_remove_agent(game->play, game->crowd, slot);
    thg_spawn_for_director(game, &def, director_number, at, facing);
}

static void move_candidates(tick *self)
{
    const throng_recycler_settings *settings = self->settings;
    const gameplay *play = self->game->play;
    const agents *agents = &self->game->crowd->agents;
    // Less the rounding of a share such as 0.2, which is a little over a fifth.
    int32_t quota = (int32_t)ceil((double)self->active * settings->keep_behind_quota * (1 - 1e-7)), moved = 0,
            failed = 0;
    for (int32_t i = 0;
         i < play->keys.count && moved < settings->max_per_tick && failed < settings->max_failures_per_tick; i++) {
        int32_t slot = (int32_t)agents->ids.links[(uint32_t)play->keys.items[i] >> 1];
        standing stands = standing_of(self, body_place(&agents->now.bodies[slot]));
        world_pos at;
        if (stands.is_behind && self->behind <= quota) {
            self->counts->kept_behind++;
        } else if (find_spot(self, stands.player,
                             (int32_t)(undriven_shape(self->game->crowd, slot) - self->game->crowd->archetypes.shapes),
                             &at)) {
            self->behind += standing_of(self, at).is_behind - stands.is_behind;
            recycle(self, slot, at, world_pos_delta(at, stands.player->at));
            moved++;
        } else {
            failed++;
        }
    }
    self->counts->recycled += (uint64_t)moved;
    self->counts->unplaced += (uint64_t)failed;
}

static void add_players(tick *self, bool chased)
{
    const targets *targets = &self->game->crowd->targets;
    FOR_EACH_INDEX(index, targets) {
        const target *each = &targets->items[index];
        if ((each->slot >= 0) == chased && is_player(&each->def, self->settings) &&
            self->player_count < COUNT_OF(self->players))
            self->players[self->player_count++] =
                (player){world_pos_from_vec3(each->def.position), thg_player_forward(self->game, index), each->slot};
    }
}

void thg_update_recycler(const playing *game)
{
    const throng_settings *all = game->step->settings;
    const throng_recycler_settings *settings = &all->recycler;
    if (!settings->enabled || !follow_players(game)) return;
    uint64_t interval = (uint64_t)max_float(settings->tick_interval / all->timestep + 0.5f, 1);
    if ((game->step->number + 1) % interval) return;
    tick self = {game, settings, &game->play->recycler_counts, .state = rng_for_step(game, 0)};
    add_players(&self, true);
    add_players(&self, false);
    self.counts->ticks++;
    if (settings->require_offscreen) thg_view_frustums_init(&self.views, game->play, 0);
    if (!self.player_count || !find_candidates(&self, (float)interval * all->timestep)) return;
    if (settings->require_offscreen) thg_view_frustums_init(&self.views, game->play, settings->viewport_padding);
    move_candidates(&self);
}
