#include "play/recycler.h"

#include "play/conditions.h"
#include "play/near.h"
#include "play/spots.h"

// A player's direction of travel is smoothed over this many seconds, and held below this speed, in m/s.
#define TRAVEL_SMOOTHING 0.4f
#define LEAST_TRAVEL 0.1f

typedef struct player {
    place at;
    vec2 forward;
    int32_t slot; // or -1
} player;

typedef struct tick {
    const playing *game;
    const throng_recycler_settings *settings;
    throng_recycler_counts *counts;
    screens views;
    lots state;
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

vec2 player_forward(const playing *game, uint32_t index)
{
    vec2 travel = index < (uint32_t)game->play->bearings.count ? vec2_unit(game->play->bearings.items[index].travel)
                                                               : (vec2){0, 0};
    bool has_travelled = travel.x != 0 || travel.z != 0;
    return has_travelled && !game->step->settings->recycler.use_facing
               ? travel
               : direction_of_yaw(game->crowd->targets.items[index].def.yaw);
}

static bool follow_players(const playing *game)
{
    const targets *targets = &game->crowd->targets;
    play *play = game->play;
    int32_t added = max_int(targets->ids.used - play->bearings.count, 0);
    if (!note_memory(game, LIST_RESERVE(&play->bearings, game->heap, added))) return false;
    while (added--) play->bearings.items[play->bearings.count++] = (bearing){{0, 0}, {0, 0}};
    float timestep = game->step->settings->timestep;
    FOR_EACH_INDEX(index, targets) {
        vec2 velocity = vec3_planar(targets->items[index].motion.velocity);
        bearing *own = &play->bearings.items[index];
        if (own->player.generation != targets->ids.generations[index])
            *own = (bearing){{index, targets->ids.generations[index]}, {0, 0}};
        if (vec2_length(velocity) < LEAST_TRAVEL) continue;
        own->travel = vec2_add(own->travel, vec2_scale(vec2_sub(vec2_unit(velocity), own->travel),
                                                       timestep / (timestep + TRAVEL_SMOOTHING)));
        // A part that decays must not go denormal.
        own->travel =
            (vec2){fabsf(own->travel.x) < 1e-6f ? 0 : own->travel.x, fabsf(own->travel.z) < 1e-6f ? 0 : own->travel.z};
    }
    return true;
}

FORCE_INLINE standing standing_of(const tick *self, place at)
{
    const player *nearest = self->players;
    vec2 offset = place_offset(nearest->at, at);
    for (const player *other = nearest + 1; other < self->players + self->player_count; other++) {
        vec2 from_other = place_offset(other->at, at);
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
    play *play = game->play;
    if (!sort_play_keys(game)) return false;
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
    int32_t drive = form_of(&crowd->archetypes, body).drive;
    const order *obeyed = order_in_slot(&crowd->targets, status_goal(body->status));
    return (drive && drive < DRIVE_LINK) || !can_travel(&crowd->archetypes, body) || (body->status & STATUS_HOLDING) ||
           (obeyed && !obeyed->is_noise);
}

static bool find_candidates(tick *self, float seconds)
{
    const throng_recycler_settings *settings = self->settings;
    const crowd *crowd = self->game->crowd;
    play *play = self->game->play;
    int32_t most = settings->max_per_tick + settings->max_failures_per_tick;
    uint64_t bounds[2] = {UINT64_MAX, UINT64_MAX};
    play->keys.count = 0;
    if (!note_memory(self->game, LIST_RESERVE(&play->keys, self->game->heap, 8 * most))) return false;
    float protection = max_float(settings->combat_radius, settings->support_radius);
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
        PREFETCH(&crowd->agents.vitals[crowd->agents.now.bodies[min_int(slot + 16, crowd->agents.count - 1)].index]);
        if (!(shape->layer_bit & settings->mask) || is_placed_by_game(crowd, body)) continue;
        standing stands = standing_of(self, body_place(body));
        self->active++;
        self->behind += stands.is_behind;
        float *unseen = &crowd->agents.vitals[body->index].unseen;
        if (stands.distance <= protection || is_on_screen(&self->views, body_place(body), shape)) {
            *unseen = 0;
            continue;
        }
        *unseen = min_float(*unseen + seconds, LONGEST_EFFECT + 2 * seconds);
        // It went out of view at some time in the first interval, which does not count.
        if (settings->require_offscreen && *unseen - seconds < settings->grace_time - 1e-4f) continue;
        self->counts->candidates++;
        uint64_t key = key_of(settings, stands, body->index);
        if (key < bounds[key & 1]) play->keys.items[play->keys.count++] = key;
        if (play->keys.count == 4 * most && !prune(self->game, most, bounds)) return false;
    }
    return prune(self->game, most, bounds);
}

vec2 draw_front_offset(const throng_recycler_settings *settings, vec2 forward, lots *state)
{
    float distance =
        settings->front_distance.min + (settings->front_distance.max - settings->front_distance.min) * draw_lot(state);
    vec2 turn = direction_of_yaw((draw_lot(state) - 0.5f) * settings->front_arc_deg * RADIANS_PER_DEGREE);
    return vec2_scale((vec2){forward.x * turn.z + forward.z * turn.x, forward.z * turn.z - forward.x * turn.x},
                      distance);
}

static bool find_spot(tick *self, const player *ahead_of, int32_t archetype, place *at)
{
    const throng_recycler_settings *settings = self->settings;
    throng_recycler_counts *counts = self->counts;
    uint64_t *rejections[] = {[SPOT_ON_SCREEN] = &counts->on_screen,
                              [SPOT_UNWALKABLE] = &counts->unwalkable,
                              [SPOT_UNREACHABLE] = &counts->unreachable,
                              [SPOT_OCCUPIED] = &counts->occupied};
    for (int32_t attempt = 0; attempt < settings->max_placement_attempts; attempt++) {
        *at = place_moved(ahead_of->at, draw_front_offset(settings, ahead_of->forward, &self->state));
        if (standing_of(self, *at).distance < settings->combat_radius - 1e-3f) {
            counts->too_near++;
            continue;
        }
        spot_verdict verdict = judge_spot(self->game, &self->views, archetype, ahead_of->slot, at);
        const navigator *routes = self->game->step->navigator;
        // A player that is not chased has no field to ask.
        if (verdict == SPOT_FREE && ahead_of->slot < 0 && routes &&
            !self->game->crowd->archetypes.shapes[archetype].flying && !navigator_connects(routes, *at, ahead_of->at))
            verdict = SPOT_UNREACHABLE;
        if (verdict == SPOT_FREE) return true;
        ++*rejections[verdict];
    }
    return false;
}

static void recycle(const tick *self, int32_t slot, place at, vec2 facing)
{
    const playing *game = self->game;
    agents *agents = &game->crowd->agents;
    uint32_t index = agents->now.bodies[slot].index, director_number = agents->vitals[index].director;
    if (self->settings->mode == THRONG_RECYCLE_RELOCATE) {
        crowd_relocate(game->crowd, slot, at);
        agents->vitals[index].unseen = 0;
        announce_agent(game, EVENT_RELOCATIONS, slot);
        return;
    }
    throng_spawn_def def = {.archetype = declared_archetype(&game->crowd->archetypes, &agents->now.bodies[slot]),
                            .target = agents->overrides[index],
                            .user_data = agents->user_data[index],
                            .speed_multiplier = 1};
    announce_agent(game, EVENT_DESPAWNS, slot);
    play_remove_agent(game->play, game->crowd, slot);
    spawn_for(game, &def, director_number, at, facing);
}

static void move_candidates(tick *self)
{
    const throng_recycler_settings *settings = self->settings;
    const play *play = self->game->play;
    const agents *agents = &self->game->crowd->agents;
    // Less the rounding of a share such as 0.2, which is a little over a fifth.
    int32_t quota = (int32_t)ceil((double)self->active * settings->keep_behind_quota * (1 - 1e-7)), moved = 0,
            failed = 0;
    for (int32_t i = 0;
         i < play->keys.count && moved < settings->max_per_tick && failed < settings->max_failures_per_tick; i++) {
        int32_t slot = (int32_t)agents->ids.links[(uint32_t)play->keys.items[i] >> 1];
        standing stands = standing_of(self, body_place(&agents->now.bodies[slot]));
        place at;
        if (stands.is_behind && self->behind <= quota) {
            self->counts->kept_behind++;
        } else if (find_spot(self, stands.player,
                             (int32_t)(free_shape(self->game->crowd, slot) - self->game->crowd->archetypes.shapes),
                             &at)) {
            self->behind += standing_of(self, at).is_behind - stands.is_behind;
            recycle(self, slot, at, place_offset(at, stands.player->at));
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
                (player){place_of(each->def.position), player_forward(self->game, index), each->slot};
    }
}

void run_recycler(const playing *game)
{
    const throng_settings *all = game->step->settings;
    const throng_recycler_settings *settings = &all->recycler;
    if (!settings->enabled || !follow_players(game)) return;
    uint64_t interval = (uint64_t)max_float(settings->tick_interval / all->timestep + 0.5f, 1);
    if ((game->step->number + 1) % interval) return;
    tick self = {game, settings, &game->play->recycled, .state = lots_for(game, 0)};
    add_players(&self, true);
    add_players(&self, false);
    self.counts->ticks++;
    if (settings->require_offscreen) screens_open(&self.views, game->play, 0);
    if (!self.player_count || !find_candidates(&self, (float)interval * all->timestep)) return;
    if (settings->require_offscreen) screens_open(&self.views, game->play, settings->viewport_padding);
    move_candidates(&self);
}
