// Picks each fighter's hostile, on many threads, and then steers the fighter toward it.
#include "gameplay/combat/fights.h"

#include "crowd/grid/proximity_query.h"
#include "crowd/storage/lifecycle.h"
#include "gameplay/combat/attacks.h"

// A search first covers this gap, in metres, which is enough in a melee.
#define FIRST_SEARCH_GAP 1.0f
// A fighter closes to this fraction of its weapon's range, or of its swing's reach. With neither, it closes to this
// gap, in metres.
#define RANGE_FRACTION 0.9f
#define REACH_FRACTION 0.5f
#define UNARMED_GAP 0.02f
// Two agents count as on one slope while their heights differ by no more than this for each metre between them.
#define MAX_SLOPE 1.0f
enum {
    MAX_CANDIDATES = 8, // How many of the nearest hostiles a search tries to engage.
    MIN_AGENTS_PER_TASK = 128,
    AGENTS_PER_BUCKET = 8,
    MIN_BUCKETS = 1024,
};

// A spatial hash of the layers of the agents in each square of the ground. It only lets searches be skipped, so hash
// collisions change no result.
typedef struct layer_hash {
    uint32_t *buckets;
    uint32_t bucket_mask;
    int square_shift; // A square's side is 1 << square_shift, in fixed point.
} layer_hash;

// What the threads that pick hostiles share.
typedef struct hostile_selection {
    crowd *crowd;
    const scenery *scenery;
    layer_hash layers;
    slot_range due; // The agents that pick in this step.
    int32_t task_count;
} hostile_selection;

// The bucket of the square that lies so many squares from a body's.
static uint32_t *bucket_near(layer_hash hash, const body *body, int32_t offset_x, int32_t offset_z)
{
    uint32_t x = ((uint32_t)(body->x + (1 << 30)) >> hash.square_shift) + (uint32_t)offset_x,
             z = ((uint32_t)(body->z + (1 << 30)) >> hash.square_shift) + (uint32_t)offset_z;
    return &hash.buckets[(x + (z * 0x9e3779b1u >> 8)) & hash.bucket_mask];
}

// Builds the hash in `storage`, with squares at least `min_side` metres across. False when out of memory.
static bool build_layer_hash(const crowd *crowd, float min_side, layer_mask_list *storage, step_allocator allocator,
                             layer_hash *hash)
{
    int32_t bucket_count = MIN_BUCKETS;
    while (bucket_count < crowd->agents.count / AGENTS_PER_BUCKET) bucket_count *= 2;
    if (!STEP_RESERVE(storage, allocator, bucket_count)) return false;
    memset(storage->items, 0, (size_t)bucket_count * sizeof *storage->items);
    *hash = (layer_hash){storage->items, (uint32_t)bucket_count - 1, 16};
    while (hash->square_shift < 30 && to_metres(1 << hash->square_shift) < min_side) hash->square_shift++;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++)
        *bucket_near(*hash, &crowd->agents.now.bodies[slot], 0, 0) |= crowd_shape_at(crowd, slot)->layer_bit;
    return true;
}

// The layers that may be in the three by three squares round a body.
static uint32_t layers_near(layer_hash hash, const body *body)
{
    uint32_t layers = 0;
    for (int32_t i = 0; i < 9; i++) layers |= *bucket_near(hash, body, i % 3 - 1, i / 3 - 1);
    return layers;
}

// Metres between the outlines of two agents, on the ground plane.
static float gap_between(const crowd *crowd, int32_t slot, int32_t other)
{
    const body *bodies = crowd->agents.now.bodies;
    return vec2_length(world_pos_delta(body_place(&bodies[slot]), body_place(&bodies[other]))) -
           crowd_shape_at(crowd, slot)->radius - crowd_shape_at(crowd, other)->radius;
}

// Whether an agent sees another, and can either shoot it or go straight to it.
static bool can_engage(const crowd *crowd, const scenery *scenery, int32_t slot, int32_t other)
{
    const crowd_step *step = scenery->step;
    const throng_archetype_def *def = crowd_def_at(crowd, slot), *other_def = crowd_def_at(crowd, other);
    world_pos from = body_place(&crowd->agents.now.bodies[slot]), to = body_place(&crowd->agents.now.bodies[other]);
    vec3 eye = agent_centre(crowd, slot), other_centre = agent_centre(crowd, other);
    float rise = def->flying || other_def->flying ? 0 : MAX_SLOPE * max_float(gap_between(crowd, slot, other), 0);
    bool can_shoot =
        def->attack.ranged.enabled && vec3_length(vec3_sub(other_centre, eye)) <= def->attack.ranged.weapon.range;
    bool is_level =
        def->attack.ranged.enabled || (to.y - from.y < def->height + rise && from.y - to.y < other_def->height + rise);
    return is_level &&
           (can_shoot || def->flying || !step->navigator ||
            thg_navigator_line_is_clear(step->navigator, from, to, 0)) &&
           thg_has_line_of_sight(scenery, eye, other_centre, step->settings->combat.cover_mask, (throng_ref){0});
}

// A search for the hostiles that are nearest to the agent in `slot`.
typedef struct hostile_search {
    proximity_query query;
    const crowd *crowd;
    int32_t slot, count;
    float min_gap, max_gap;
    uint64_t keys[MAX_CANDIDATES]; // Sorted. A key has a hostile's gap in its high half, and its index in its low half.
} hostile_search;

static void add_candidate(proximity_query *query, int32_t slot)
{
    hostile_search *self = (hostile_search *)query;
    float gap = max_float(gap_between(self->crowd, self->slot, slot), 0);
    if (slot == self->slot || gap < self->min_gap || gap >= self->max_gap) return;
    uint64_t key = (uint64_t)float_bits(gap) << 32 | self->crowd->agents.now.bodies[slot].index;
    int32_t at = self->count < MAX_CANDIDATES ? self->count++ : MAX_CANDIDATES;
    for (; at > 0 && self->keys[at - 1] > key; at--)
        if (at < MAX_CANDIDATES) self->keys[at] = self->keys[at - 1];
    if (at < MAX_CANDIDATES) self->keys[at] = key;
}

// The slot of the nearest hostile that an agent can engage, at a gap from `min_gap` up to `max_gap`; or -1.
static int32_t find_nearest_hostile(const crowd *crowd, const scenery *scenery, int32_t slot, float min_gap,
                                    float max_gap)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    hostile_search search = {
        .query = {body_place(&crowd->agents.now.bodies[slot]),
                  {0, 0},
                  def->radius + max_gap,
                  def->attack.hostile_mask,
                  add_candidate},
        .crowd = crowd,
        .slot = slot,
        .min_gap = min_gap,
        .max_gap = max_gap,
    };
    if (min_gap < max_gap) thg_crowd_query_proximity(crowd, &search.query);
    for (int32_t i = 0; i < search.count; i++) {
        int32_t other = (int32_t)crowd->agents.ids.links[(uint32_t)search.keys[i]];
        if (can_engage(crowd, scenery, slot, other)) return other;
    }
    return -1;
}

// Picks an agent's hostile. It keeps its current one unless another is clearly nearer. Only the agent's own extras are
// written, because other threads are reading the bodies.
static void select_hostile(const hostile_selection *selection, int32_t slot)
{
    crowd *crowd = selection->crowd;
    const scenery *scenery = selection->scenery;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const order *order = order_in_slot(&crowd->targets, status_goal_slot(body->status));
    if (!def->attack.hostile_mask || def->passive || (order && !order->engage)) return;
    if (!(body->status & STATUS_FIGHTING) && !(layers_near(selection->layers, body) & def->attack.hostile_mask)) return;
    agent_extras *extras = &crowd->agents.extras[body->index];
    float hysteresis = 1 + scenery->step->settings->targeting.hysteresis, max_gap = def->attack.aggro_radius;
    int32_t current = agents_slot_of(&crowd->agents, extras->hostile);
    if (current >= 0 &&
        (!(crowd_shape_at(crowd, current)->layer_bit & def->attack.hostile_mask) ||
         gap_between(crowd, slot, current) > max_gap * hysteresis || !can_engage(crowd, scenery, slot, current)))
        current = -1;
    if (current >= 0)
        max_gap = min_float(max_gap, gap_between(crowd, slot, current) / hysteresis - FIRST_SEARCH_GAP / 4);
    int32_t found = find_nearest_hostile(crowd, scenery, slot, 0, min_float(max_gap, FIRST_SEARCH_GAP));
    if (found < 0) found = find_nearest_hostile(crowd, scenery, slot, FIRST_SEARCH_GAP, max_gap);
    if (found < 0) found = current;
    extras->hostile = found < 0 ? (throng_agent_id){0} : agents_id_at(&crowd->agents, found);
}

static void select_hostiles_task(int32_t task, void *context)
{
    const hostile_selection *selection = context;
    int32_t count = selection->due.end - selection->due.begin,
            end = split_point(count, selection->task_count, task + 1);
    for (int32_t i = split_point(count, selection->task_count, task); i < end; i++)
        select_hostile(selection, selection->due.begin + i);
}

// Tells an agent's steering where its hostile is, and how far from it to stop.
static void follow_hostile(crowd *crowd, int32_t slot, int32_t hostile)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const throng_attack_profile *attack = &def->attack;
    body *self = &crowd->agents.now.bodies[slot];
    const body *other = &crowd->agents.now.bodies[hostile];
    agent_extras *extras = &crowd->agents.extras[self->index];
    if (!(self->status & STATUS_FIGHTING)) agent_restart_travel(self, &crowd->agents.now.steering_states[slot]);
    self->status |= STATUS_FIGHTING;
    // A hostile that draws away is led by so much that the agent, at its stop distance, still wants the hostile's
    // speed.
    float lead = HOSTILE_SLOWING * min_float(thg_receding_share(crowd, slot, throng_agent_ref(extras->hostile)), 1);
    world_pos aim = world_pos_moved(
        body_place(other), vec2_scale(vec2_normalize(world_pos_delta(body_place(self), body_place(other))), lead));
    extras->hostile_position = (ground_point){aim.x, aim.z};
    extras->hostile_stop_distance = def->radius + crowd_shape_at(crowd, hostile)->radius +
                                    (attack->swing.enabled ? REACH_FRACTION * attack->swing.reach : UNARMED_GAP);
    if (!attack->ranged.enabled) return;
    float range = RANGE_FRACTION * attack->ranged.weapon.range,
          rise = agent_centre(crowd, hostile).y - agent_centre(crowd, slot).y;
    extras->hostile_stop_distance =
        max_float(extras->hostile_stop_distance, sqrtf(max_float(range * range - rise * rise, 0)));
}

// Has every agent that has a hostile follow it, and lists those agents' indices in `fighters`.
static void follow_hostiles(const hostile_selection *selection, key_list *fighters, step_allocator allocator)
{
    crowd *crowd = selection->crowd;
    fighters->count = 0;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        bool is_fighting = body->status & STATUS_FIGHTING;
        if (!is_fighting && (slot < selection->due.begin || slot >= selection->due.end)) continue;
        const agent_extras *extras = &crowd->agents.extras[body->index];
        // An agent whose hostile has just died looks for the next at once.
        if (is_fighting && extras->hostile.generation && agents_slot_of(&crowd->agents, extras->hostile) < 0)
            select_hostile(selection, slot);
        int32_t hostile = agents_slot_of(&crowd->agents, extras->hostile);
        if (hostile < 0) {
            thg_crowd_clear_hostile(crowd, slot);
            continue;
        }
        follow_hostile(crowd, slot, hostile);
        if (STEP_RESERVE(fighters, allocator, 1)) fighters->items[fighters->count++] = body->index;
    }
}

float thg_max_aggro_radius(const crowd *crowd)
{
    float radius = -1;
    for (int32_t i = 0; i < crowd->archetypes.declared_count; i++) {
        const throng_attack_profile *attack = &crowd->archetypes.items[i].def.attack;
        if (attack->hostile_mask) radius = max_float(radius, attack->aggro_radius);
    }
    return radius;
}

void thg_update_fights(const damage_context *context, const scenery *scenery, layer_mask_list *layers,
                       key_list *fighters)
{
    crowd *crowd = context->crowd;
    const crowd_step *step = scenery->step;
    float aggro_radius = thg_max_aggro_radius(crowd);
    hostile_selection selection = {crowd, scenery,
                                   .due = thg_slots_due(crowd->agents.count, step->settings->targeting.interval, step)};
    if (aggro_radius < 0 || !build_layer_hash(crowd, aggro_radius + 2 * crowd->archetypes.max_bounding_radius, layers,
                                              context->allocator, &selection.layers))
        return;
    selection.task_count = thg_scheduler_task_count(step->scheduler, selection.due.end - selection.due.begin,
                                                    MIN_AGENTS_PER_TASK, INT32_MAX);
    thg_scheduler_run(step->scheduler, select_hostiles_task, selection.task_count, &selection);
    follow_hostiles(&selection, fighters, context->allocator);
    // The fighters are listed by index, because each death moves the slots.
    for (int32_t i = 0; i < fighters->count; i++) {
        uint32_t index = (uint32_t)fighters->items[i];
        if (id_pool_in_use(&crowd->agents.ids, index))
            thg_attack_hostile(context, scenery, (int32_t)crowd->agents.ids.links[index]);
    }
}
