// Agents against agents. Each picks the nearest hostile that it can get at, a few times a second, and goes straight for
// it, so a fight needs no field and no slot.
#include "crowd/grid/proximity_query.h"
#include "gameplay/combat/status_effects.h"
#include "gameplay/query/query.h"
#include "gameplay/query/scenery.h"

// In metres: the gap that is searched first, since in a melee that is enough.
#define NEAR_GAP 1.0f
// The shares of its range and of its reach that a fighter closes to, and the gap for one with neither, in metres.
#define RANGE_USED 0.9f
#define REACH_USED 0.5f
#define BARE_GAP 0.02f
// Two can stand this much higher than each other for each metre between them, and still be on one slope.
#define MOST_SLOPE 1.0f
enum { CANDIDATES = 8, SEARCH_GRAIN = 128, AGENTS_PER_SQUARE = 8, LEAST_SQUARES = 1024 };

// The layers in each square of the ground, hashed. It only spares searches, so its collisions change nothing.
typedef struct layer_map {
    uint32_t *layers;
    uint32_t mask;
    int shift;
} layer_map;

typedef struct muster {
    const playing *game;
    layer_map map;
    slot_range slots;
    int32_t parts;
} muster;

static uint32_t *square_at(layer_map map, const body *body, int32_t aside, int32_t along)
{
    uint32_t x = ((uint32_t)(body->x + (1 << 30)) >> map.shift) + (uint32_t)aside,
             z = ((uint32_t)(body->z + (1 << 30)) >> map.shift) + (uint32_t)along;
    return &map.layers[(x + (z * 0x9e3779b1u >> 8)) & map.mask];
}

// A square is at least `reach` metres across.
static bool map_layers(const playing *game, float reach, layer_map *map)
{
    const crowd *crowd = game->crowd;
    int32_t squares = LEAST_SQUARES;
    while (squares < crowd->agents.count / AGENTS_PER_SQUARE) squares *= 2;
    if (!note_memory(game, LIST_RESERVE(&game->play->layer_map, game->heap, squares))) return false;
    *map = (layer_map){memset(game->play->layer_map.items, 0, (size_t)squares * sizeof(uint32_t)),
                       (uint32_t)squares - 1, 16};
    while (map->shift < 30 && to_metres(1 << map->shift) < reach) map->shift++;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++)
        *square_at(*map, &crowd->agents.now.bodies[slot], 0, 0) |= crowd_shape_at(crowd, slot)->layer_bit;
    return true;
}

static uint32_t layers_near(layer_map map, const body *body)
{
    uint32_t layers = 0;
    for (int32_t i = 0; i < 9; i++) layers |= *square_at(map, body, i % 3 - 1, i / 3 - 1);
    return layers;
}

static float gap_between(const crowd *crowd, int32_t slot, int32_t other)
{
    const body *bodies = crowd->agents.now.bodies;
    return vec2_length(world_pos_delta(body_place(&bodies[slot]), body_place(&bodies[other]))) -
           crowd_shape_at(crowd, slot)->radius - crowd_shape_at(crowd, other)->radius;
}

static bool can_get_at(const playing *game, int32_t slot, int32_t other)
{
    const crowd *crowd = game->crowd;
    const throng_archetype_def *def = crowd_def_at(crowd, slot), *its = crowd_def_at(crowd, other);
    world_pos from = body_place(&crowd->agents.now.bodies[slot]), to = body_place(&crowd->agents.now.bodies[other]);
    vec3 eye = agent_centre(crowd, slot), middle = agent_centre(crowd, other);
    float slope = def->flying || its->flying ? 0 : MOST_SLOPE * max_float(gap_between(crowd, slot, other), 0);
    bool can_shoot =
        def->attack.ranged.enabled && vec3_length(vec3_sub(middle, eye)) <= def->attack.ranged.weapon.range;
    bool is_level =
        def->attack.ranged.enabled || (to.y - from.y < def->height + slope && from.y - to.y < its->height + slope);
    return is_level &&
           (can_shoot || def->flying || !game->step->navigator ||
            thg_navigator_line_is_clear(game->step->navigator, from, to, 0)) &&
           thg_has_line_of_sight(game, eye, middle, game->step->settings->combat.cover_mask, (throng_ref){0});
}

// The nearest few, each as its gap and its index, which is their order.
typedef struct lookout {
    proximity_query probe;
    const crowd *crowd;
    int32_t slot, count;
    float least_gap, most_gap;
    uint64_t keys[CANDIDATES];
} lookout;

static void note_hostile(proximity_query *probe, int32_t slot)
{
    lookout *self = (lookout *)probe;
    float gap = max_float(gap_between(self->crowd, self->slot, slot), 0);
    if (slot == self->slot || gap < self->least_gap || gap >= self->most_gap) return;
    uint64_t key = (uint64_t)float_bits(gap) << 32 | self->crowd->agents.now.bodies[slot].index;
    int32_t at = self->count < CANDIDATES ? self->count++ : CANDIDATES;
    for (; at > 0 && self->keys[at - 1] > key; at--)
        if (at < CANDIDATES) self->keys[at] = self->keys[at - 1];
    if (at < CANDIDATES) self->keys[at] = key;
}

// The slot of the nearest that it can get at, with a gap in a range; or -1.
static int32_t nearest_hostile(const playing *game, int32_t slot, float least_gap, float most_gap)
{
    const crowd *crowd = game->crowd;
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    lookout self = {{body_place(&crowd->agents.now.bodies[slot]),
                     {0, 0},
                     def->radius + most_gap,
                     def->attack.hostile_mask,
                     note_hostile},
                    crowd,
                    slot,
                    0,
                    least_gap,
                    most_gap,
                    {0}};
    if (least_gap < most_gap) thg_crowd_query_proximity(crowd, &self.probe);
    for (int32_t i = 0; i < self.count; i++) {
        int32_t other = (int32_t)crowd->agents.ids.links[(uint32_t)self.keys[i]];
        if (can_get_at(game, slot, other)) return other;
    }
    return -1;
}

// It writes only the agent's own extra, since other threads are reading the bodies.
static void pick_foe(const muster *self, int32_t slot)
{
    const playing *game = self->game;
    const crowd *crowd = game->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const order *followed = order_in_slot(&crowd->targets, status_goal_slot(body->status));
    if (!def->attack.hostile_mask || def->passive || (followed && !followed->engage)) return;
    if (!(body->status & STATUS_FIGHTING) && !(layers_near(self->map, body) & def->attack.hostile_mask)) return;
    agent_extras *own = &crowd->agents.extras[body->index];
    float slack = 1 + game->step->settings->targeting.hysteresis, most_gap = def->attack.aggro_radius;
    int32_t held = agents_slot_of(&crowd->agents, own->hostile);
    if (held >= 0 && (!(crowd_shape_at(crowd, held)->layer_bit & def->attack.hostile_mask) ||
                      gap_between(crowd, slot, held) > most_gap * slack || !can_get_at(game, slot, held)))
        held = -1;
    if (held >= 0) most_gap = min_float(most_gap, gap_between(crowd, slot, held) / slack - NEAR_GAP / 4);
    int32_t found = nearest_hostile(game, slot, 0, min_float(most_gap, NEAR_GAP));
    if (found < 0) found = nearest_hostile(game, slot, NEAR_GAP, most_gap);
    if (found < 0) found = held;
    own->hostile = found < 0 ? (throng_agent_id){0} : agents_id_at(&crowd->agents, found);
}

static void pick_foes(int32_t part, void *context)
{
    const muster *self = context;
    int32_t count = self->slots.end - self->slots.begin;
    for (int32_t i = split_point(count, self->parts, part); i < split_point(count, self->parts, part + 1); i++)
        pick_foe(self, self->slots.begin + i);
}

static void follow_foe(const playing *game, int32_t slot, int32_t foe)
{
    crowd *crowd = game->crowd;
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const throng_attack_profile *attack = &def->attack;
    body *self = &crowd->agents.now.bodies[slot];
    const body *other = &crowd->agents.now.bodies[foe];
    agent_extras *own = &crowd->agents.extras[self->index];
    if (!(self->status & STATUS_FIGHTING)) agent_restart_travel(self, &crowd->agents.now.steering_states[slot]);
    self->status |= STATUS_FIGHTING;
    own->hostile_position = (ground_point){other->x, other->z};
    own->hostile_stop_distance = def->radius + crowd_shape_at(crowd, foe)->radius +
                                 (attack->swing.enabled ? REACH_USED * attack->swing.reach : BARE_GAP);
    if (!attack->ranged.enabled) return;
    float range = RANGE_USED * attack->ranged.weapon.range,
          rise = agent_centre(crowd, foe).y - agent_centre(crowd, slot).y;
    own->hostile_stop_distance =
        max_float(own->hostile_stop_distance, sqrtf(max_float(range * range - rise * rise, 0)));
}

// Leaves in the play's `keys` the indices of those who have a foe.
static void follow_foes(const muster *self)
{
    const playing *game = self->game;
    crowd *crowd = game->crowd;
    gameplay *play = game->play;
    play->keys.count = 0;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        bool fights = body->status & STATUS_FIGHTING;
        if (!fights && (slot < self->slots.begin || slot >= self->slots.end)) continue;
        agent_extras *own = &crowd->agents.extras[body->index];
        // One whose foe has just died looks for the next at once.
        if (fights && own->hostile.generation && agents_slot_of(&crowd->agents, own->hostile) < 0) pick_foe(self, slot);
        int32_t foe = agents_slot_of(&crowd->agents, own->hostile);
        if (foe < 0) {
            thg_crowd_clear_hostile(crowd, slot);
            continue;
        }
        follow_foe(game, slot, foe);
        if (note_memory(game, LIST_RESERVE(&play->keys, game->heap, 1)))
            play->keys.items[play->keys.count++] = body->index;
    }
}

float thg_max_aggro_radius(const crowd *crowd)
{
    float longest = -1;
    for (const archetype *kind = crowd->archetypes.items;
         kind && kind < crowd->archetypes.items + crowd->archetypes.declared_count; kind++)
        if (kind->def.attack.hostile_mask) longest = max_float(longest, kind->def.attack.aggro_radius);
    return longest;
}

void thg_update_fights(const playing *game)
{
    crowd *crowd = game->crowd;
    float aggro = thg_max_aggro_radius(crowd);
    muster self = {game,
                   .slots = thg_slots_due(crowd->agents.count, game->step->settings->targeting.interval, game->step)};
    if (aggro < 0 || !map_layers(game, aggro + 2 * crowd->archetypes.max_bounding_radius, &self.map)) return;
    self.parts =
        thg_scheduler_task_count(game->step->scheduler, self.slots.end - self.slots.begin, SEARCH_GRAIN, INT32_MAX);
    thg_scheduler_run(game->step->scheduler, pick_foes, self.parts, &self);
    follow_foes(&self);
    // Deaths move the slots, so these go by index.
    for (int32_t i = 0; i < game->play->keys.count; i++) {
        uint32_t index = (uint32_t)game->play->keys.items[i];
        if (id_pool_in_use(&crowd->agents.ids, index)) thg_attack_foe(game, (int32_t)crowd->agents.ids.links[index]);
    }
}
