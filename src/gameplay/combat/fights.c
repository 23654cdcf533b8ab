// Picks each fighter's hostile, on many threads, and then steers the fighter toward it.
#include "gameplay/combat/fights.h"

#include "base/hash.h"
#include "crowd/movement/flight.h"
#include "crowd/storage/lifecycle.h"
#include "crowd/targets/sight.h"
#include "gameplay/combat/attacks.h"
#include "gameplay/combat/flanking.h"
#include "gameplay/combat/retaliation.h"
#include "gameplay/query/sight_search.h"

// Besides the hysteresis, a hostile must be this many metres nearer to take the place of a fighter's current one.
#define SWITCH_MARGIN 0.25f
// A fighter closes to this fraction of its weapon's range, or of its swing's reach. With neither, it closes to this
// gap, in metres.
#define RANGE_FRACTION 0.9f
#define REACH_FRACTION 0.5f
#define UNARMED_GAP 0.02f
// A leashed agent picks a hostile that is up to this fraction of its reach beyond its leash, so it stops short of the
// end.
#define LEASH_REACH_FRACTION 0.8f
// A melee agent looks for room once it is held up within this many of its radii of its hostile. It then keeps the
// hostile that has room for this many seconds.
#define QUEUEING_RADII 25.0f
#define FLANKING_TIME 2.0f
// Two agents count as on one slope while their heights differ by no more than this for each metre between them.
#define MAX_SLOPE 1.0f
// Metres added to a distance that only rules agents out, to cover rounding.
#define ROUNDING 0.02f
enum {
    RAYS_PER_STEP = 2048,    // The step's seekers share these.
    FLANKING_STEPS = 4,      // Steps between the searches for room.
    MAX_FLANK_SEARCHES = 12, // The most that one such step makes.
    MIN_AGENTS_PER_TASK = 128,
    PREFETCHED_AGENTS = 24, // How far ahead a pass over agents fetches their extras.
};

// What the threads that pick hostiles share. A seeker is an agent that picks in this step.
typedef struct hostile_selection {
    crowd *crowd;
    const scenery *scenery;
    const agent_tree *tree;
    const key_list *seekers; // Their slots.
    int32_t rays_per_search, task_count;
    const status_effects_list *status_effects;
} hostile_selection;

// Metres between the outlines of two agents, on the ground plane.
static float gap_between(const crowd *crowd, int32_t slot, int32_t other)
{
    const body *bodies = crowd->agents.now.bodies;
    return vec2_length(world_pos_delta(body_place(&bodies[slot]), body_place(&bodies[other]))) -
           crowd_shape_at(crowd, slot)->radius - crowd_shape_at(crowd, other)->radius;
}

// Whether an agent can either shoot another that it sees, or go straight to it.
static bool can_get_at(const crowd *crowd, const scenery *scenery, int32_t slot, int32_t other)
{
    const crowd_step *step = scenery->step;
    const throng_archetype_def *def = crowd_def_at(crowd, slot), *other_def = crowd_def_at(crowd, other);
    world_pos from = body_place(&crowd->agents.now.bodies[slot]), to = body_place(&crowd->agents.now.bodies[other]);
    vec3 eye = agent_centre(crowd, slot), other_centre = agent_centre(crowd, other);
    float rise = def->flying || other_def->flying ? 0 : MAX_SLOPE * max_float(gap_between(crowd, slot, other), 0);
    bool can_shoot =
        def->attack.ranged.enabled && vec3_length(vec3_sub(other_centre, eye)) <= def->attack.ranged.weapon.range;
    bool is_level = def->attack.ranged.enabled || (dives_to_strike(def) && to.y <= from.y) ||
                    (to.y - from.y < def->height + rise && from.y - to.y < other_def->height + rise);
    return is_level &&
           (can_shoot || def->flying || !step->navigator || thg_navigator_line_is_clear(step->navigator, from, to, 0));
}

// The widest gap across which an archetype can attack, in metres.
static float attack_reach(const throng_archetype_def *def)
{
    const throng_attack_profile *attack = &def->attack;
    return max_float(max_float(attack->swing.enabled ? attack->swing.reach : 0, TOUCH_GAP),
                     attack->ranged.enabled ? attack->ranged.weapon.range - def->radius : 0);
}

// Whether an agent's sight cone and leash let it pick another. One that is fighting already looks all round. Under a
// leash, it must be able to attack the other from within that.
static bool stance_allows(const crowd *crowd, int32_t slot, int32_t other)
{
    const agents *agents = &crowd->agents;
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const body *self = &agents->now.bodies[slot];
    world_pos point = body_place(&agents->now.bodies[other]);
    if (has_sight_cone(&def->behaviour.awareness) && !agents->extras[self->index].hostile.generation &&
        !is_in_sight_cone(&def->behaviour.awareness, self, &agents->now.steering_states[slot], point))
        return false;
    const leash *leash = find_leash(&crowd->leashes, agents, self->index);
    float length = def->behaviour.stance.leash;
    return !leash || (is_near_post(leash, body_place(self), length) &&
                      is_near_post(leash, point, length + def->radius + LEASH_REACH_FRACTION * attack_reach(def)));
}

// The slot of the hostile attacker that an agent remembers and can go for, or -1.
static int32_t find_attacker(const hostile_selection *selection, int32_t slot)
{
    const crowd *crowd = selection->crowd;
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    throng_ref remembered = remembered_attacker(status_effects_of(selection->status_effects, crowd, slot));
    int32_t attacker = agents_slot_of(&crowd->agents, throng_ref_agent(remembered));
    if (attacker < 0 || !thg_may_go_for_attacker(crowd, slot) ||
        (def->behaviour.stance.hold_ground && gap_between(crowd, slot, attacker) > attack_reach(def)))
        return -1;
    return can_get_at(crowd, selection->scenery, slot, attacker) ? attacker : -1;
}

// The search for the hostile that is nearest to the agent in the search's `ignored_slot`.
typedef struct hostile_search {
    sight_search sight;
    const hostile_selection *selection;
} hostile_search;

static bool accepts_hostile(const sight_search *search, int32_t other)
{
    const hostile_selection *selection = ((const hostile_search *)search)->selection;
    return stance_allows(selection->crowd, search->ignored_slot, other) &&
           can_get_at(selection->crowd, selection->scenery, search->ignored_slot, other);
}

// Picks an agent's hostile. It keeps its current one unless another is clearly nearer, and with none in
// sight it goes for its attacker. Only the agent's own extras are
// written, because other threads are reading the bodies.
static void select_hostile(const hostile_selection *selection, int32_t slot)
{
    crowd *crowd = selection->crowd;
    const scenery *scenery = selection->scenery;
    const throng_settings *settings = scenery->step->settings;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    agent_extras *extras = &crowd->agents.extras[body->index];
    float hysteresis = 1 + settings->targeting.hysteresis, max_gap = def->attack.aggro_radius;
    float keeping_gap = max_gap * hysteresis;
    if (def->behaviour.stance.hold_ground) max_gap = keeping_gap = min_float(max_gap, attack_reach(def));
    vec3 eye = agent_centre(crowd, slot);
    int32_t current = agents_slot_of(&crowd->agents, extras->hostile);
    if (extras->flanking_time > 0)
        keeping_gap = max_float(keeping_gap, (FLANKING_RADII + 2) * def->radius + attack_reach(def));
    if (current >= 0 &&
        (!(crowd_shape_at(crowd, current)->layer_bit & def->attack.hostile_mask) ||
         gap_between(crowd, slot, current) > keeping_gap || !can_get_at(crowd, scenery, slot, current) ||
         thg_find_occluder(scenery, eye, agent_centre(crowd, current), settings->combat.cover_mask, NULL)))
        current = -1;
    if (current >= 0) max_gap = min_float(max_gap, gap_between(crowd, slot, current) / hysteresis - SWITCH_MARGIN);
    if (extras->flanking_time > 0) {
        extras->flanking_time =
            current < 0
                ? 0
                : max_float(extras->flanking_time - max_float(settings->targeting.interval, settings->timestep), 0);
        if (extras->flanking_time > 0) max_gap = min_float(max_gap, attack_reach(def));
    }
    hostile_search search = {{.eye = {body->x, body->z, eye.y},
                              .max_distance = max_gap > 0 ? def->radius + max_gap : 0,
                              .ignores_height = true,
                              .layers = def->attack.hostile_mask,
                              .cover_mask = settings->combat.cover_mask,
                              .ignored_slot = slot,
                              .max_rays = selection->rays_per_search,
                              .resume_distance = extras->hostile_resume_distance,
                              .accepts = accepts_hostile},
                             selection};
    sight_result found = thg_find_nearest_in_sight(crowd, scenery, selection->tree, &search.sight);
    if (found.slot >= 0) current = found.slot;
    if (current < 0) current = find_attacker(selection, slot);
    extras->hostile = current < 0 ? (throng_agent_id){0} : agents_id_at(&crowd->agents, current);
    extras->hostile_resume_distance = found.resume_distance;
}

// Fetches the members of an agent's extras that are about its hostile, which may lie in two cache lines.
FORCE_INLINE void prefetch_extras(const agents *agents, int32_t slot)
{
    const agent_extras *extras = &agents->extras[agents->now.bodies[slot].index];
    PREFETCH(&extras->hostile);
    PREFETCH(&extras->hostile_resume_distance);
}

static void select_hostiles_task(int32_t task, void *context)
{
    const hostile_selection *selection = context;
    int32_t count = selection->seekers->count, end = split_point(count, selection->task_count, task + 1);
    for (int32_t i = split_point(count, selection->task_count, task); i < end; i++) {
        prefetch_extras(&selection->crowd->agents,
                        (int32_t)selection->seekers->items[min_int(i + PREFETCHED_AGENTS, end - 1)]);
        select_hostile(selection, (int32_t)selection->seekers->items[i]);
    }
}

// Whether a melee agent is kept from its hostile, or is on its way round to one that had room.
static bool needs_room(const crowd *crowd, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const agent_extras *extras = &crowd->agents.extras[body->index];
    float least_speed = def->movement.max_speed.min * crowd->agents.now.steering_states[slot].speed_multiplier / 2;
    if ((body->status & (STATUS_FIGHTING | STATUS_HOLDING)) != STATUS_FIGHTING || !body->heading ||
        def->attack.ranged.enabled ||
        (extras->flanking_time == 0 && vec2_dot(body->velocity, body->velocity) >= least_speed * least_speed))
        return false;
    int32_t hostile = agents_slot_of(&crowd->agents, extras->hostile);
    float gap = hostile < 0 ? 0 : gap_between(crowd, slot, hostile);
    return gap > attack_reach(def) && (extras->flanking_time > 0 || gap < QUEUEING_RADII * def->radius);
}

// Steers a flanking agent to the room beside its hostile. Others then find that ground taken.
static void aim_at_room(crowd *crowd, int32_t slot, int32_t hostile)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    agent_extras *extras = &crowd->agents.extras[crowd->agents.now.bodies[slot].index];
    float distance = def->radius + crowd_shape_at(crowd, hostile)->radius + REACH_FRACTION * attack_reach(def);
    world_pos room = world_pos_moved(body_place(&crowd->agents.now.bodies[hostile]),
                                     vec2_scale(unpack_vec2(extras->flanking_side), distance));
    extras->hostile_position = (ground_point){room.x, room.z};
    extras->hostile_stop_distance = 0;
}

// Has a few of the seekers that need room pick a hostile that has some. They take turns, from step to step. The first
// that finds none ends the step's searches, so a front that is full costs next to nothing.
static void send_round_flanks(crowd *crowd, const scenery *scenery, const key_list *seekers)
{
    const crowd_step *step = scenery->step;
    int32_t first =
        (int32_t)(random_bits(crowd->salts[RANDOM_GAMEPLAY], 0, step->number, 0) % (uint32_t)seekers->count);
    for (int32_t i = 0, searches = 0; i < seekers->count && searches < MAX_FLANK_SEARCHES; i++) {
        int32_t slot = (int32_t)seekers->items[(first + i) % seekers->count];
        if (!needs_room(crowd, slot)) continue;
        searches++;
        room_to_fight room = thg_find_room_to_fight(crowd, slot, attack_reach(crowd_def_at(crowd, slot)));
        int32_t found = room.hostile;
        if (found < 0) return;
        if (!stance_allows(crowd, slot, found) || !can_get_at(crowd, scenery, slot, found) ||
            thg_find_occluder(scenery, agent_centre(crowd, slot), agent_centre(crowd, found),
                              step->settings->combat.cover_mask, NULL))
            continue;
        body *body = &crowd->agents.now.bodies[slot];
        agent_extras *extras = &crowd->agents.extras[body->index];
        if (found != agents_slot_of(&crowd->agents, extras->hostile))
            agent_restart_travel(body, &crowd->agents.now.steering_states[slot]);
        extras->hostile = agents_id_at(&crowd->agents, found);
        extras->flanking_time = FLANKING_TIME;
        extras->flanking_side = pack_vec2(room.side);
        aim_at_room(crowd, slot, found);
    }
}

static void append_key(key_list *list, step_allocator allocator, uint32_t key)
{
    if (list->count < list->capacity || STEP_RESERVE(list, allocator, 1)) list->items[list->count++] = key;
}

// Tells an agent's steering where its hostile is, and how far from it to stop. If the hostile may be within reach of an
// attack, the agent's index is added to `attackers`.
FORCE_INLINE void follow_hostile(crowd *crowd, int32_t slot, int32_t hostile, key_list *attackers,
                                 step_allocator allocator)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const throng_attack_profile *attack = &def->attack;
    body *self = &crowd->agents.now.bodies[slot];
    const body *other = &crowd->agents.now.bodies[hostile];
    agent_extras *extras = &crowd->agents.extras[self->index];
    if (!(self->status & STATUS_FIGHTING)) {
        agent_restart_travel(self, &crowd->agents.now.steering_states[slot]);
        self->status |= STATUS_FIGHTING;
    }
    float touching = def->radius + crowd_shape_at(crowd, hostile)->radius,
          reach = max_float(attack->swing.enabled ? attack->swing.reach : 0, TOUCH_GAP);
    extras->hostile_stop_distance =
        touching + (attack->swing.enabled ? REACH_FRACTION * attack->swing.reach : UNARMED_GAP);
    if (attack->ranged.enabled) {
        float range = RANGE_FRACTION * attack->ranged.weapon.range,
              rise = agent_centre(crowd, hostile).y - agent_centre(crowd, slot).y;
        extras->hostile_stop_distance =
            max_float(extras->hostile_stop_distance, sqrtf(max_float(range * range - rise * rise, 0)));
        reach = max_float(reach, attack->ranged.weapon.range);
    }
    if (def->behaviour.stance.hold_ground && !has_attack_order(&crowd->targets, self))
        extras->hostile_stop_distance = THRONG_UNLIMITED_SIGHT;
    vec2 offset = world_pos_delta(body_place(self), body_place(other));
    world_pos aim = body_place(other);
    // A hostile that draws away is led by so much that the agent, at its stop distance, still wants the hostile's
    // speed. Further off, the agent does not slow anyway.
    float lead_range = extras->hostile_stop_distance + 2 * HOSTILE_SLOWING;
    if (vec2_dot(offset, offset) < lead_range * lead_range && vec2_dot(other->velocity, offset) > 0) {
        float lead = HOSTILE_SLOWING * min_float(thg_receding_share(crowd, slot, throng_agent_ref(extras->hostile)), 1);
        aim = world_pos_moved(aim, vec2_scale(vec2_normalize(offset), lead));
    }
    extras->hostile_position = (ground_point){aim.x, aim.z};
    float limit = touching + reach + ROUNDING;
    if (vec2_dot(offset, offset) <= limit * limit) {
        append_key(attackers, allocator, self->index);
        extras->flanking_time = 0;
    } else if (extras->flanking_time > 0) {
        aim_at_room(crowd, slot, hostile);
    }
}

// The fast case of follow_hostile, for a melee agent that is far from the hostile that it has been following: only the
// hostile's position has changed. Returns whether the case applies. Twice its stop distance is beyond its reach.
FORCE_INLINE bool follow_distant_hostile(agent_extras *extras, const body *self, const body *hostile)
{
    vec2 offset = world_pos_delta(body_place(self), body_place(hostile));
    float limit = 2 * (extras->hostile_stop_distance + HOSTILE_SLOWING);
    if ((self->status & STATUS_SHOOTER) == STATUS_SHOOTER || extras->hostile_stop_distance == 0 ||
        vec2_dot(offset, offset) <= limit * limit)
        return false;
    extras->hostile_position = (ground_point){hostile->x, hostile->z};
    return true;
}

// Whether an agent's order keeps it from picking a hostile of its own.
static bool may_not_engage(const crowd *crowd, int32_t slot)
{
    const order *order = agent_order(&crowd->targets, &crowd->agents.now.bodies[slot]);
    return order && !order->engage;
}

static bool looks_for_hostiles(const crowd *crowd, int32_t slot)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    return def->attack.hostile_mask && !def->passive && !def->behaviour.stance.hold_fire &&
           !may_not_engage(crowd, slot);
}

// Ends the fight of an agent that has no hostile. One that is on its way back to its post carries on.
static void end_fight(crowd *crowd, int32_t slot)
{
    if (!leash_steers(find_leash(&crowd->leashes, &crowd->agents, crowd->agents.now.bodies[slot].index)))
        thg_crowd_clear_hostile(crowd, slot);
}

// Lists the slots of the seekers: the agents that are due, and those whose hostile has just died. Every other fighter
// follows the hostile that it has.
static void list_seekers(crowd *crowd, slot_range due, key_list *seekers, key_list *attackers, step_allocator allocator)
{
    const agents *agents = &crowd->agents;
    const body *bodies = agents->now.bodies;
    for (int32_t slot = 0; slot < agents->count; slot++) {
        bool is_fighting = bodies[slot].status & STATUS_FIGHTING, is_due = slot >= due.begin && slot < due.end;
        if (!is_fighting && !is_due) continue;
        prefetch_extras(agents, min_int(slot + PREFETCHED_AGENTS, agents->count - 1));
        int32_t hostile = is_fighting ? agents_slot_of(agents, agents->extras[bodies[slot].index].hostile) : -1;
        if (hostile >= 0 && !is_due &&
            follow_distant_hostile(&agents->extras[bodies[slot].index], &bodies[slot], &bodies[hostile]))
            continue;
        if (hostile >= 0 && (!is_due || may_not_engage(crowd, slot)))
            follow_hostile(crowd, slot, hostile, attackers, allocator);
        else if (!looks_for_hostiles(crowd, slot))
            end_fight(crowd, slot);
        else if (is_due || !is_returning_to_post(agents, &bodies[slot]))
            append_key(seekers, allocator, (uint32_t)slot);
    }
}

// Builds the tree of the agents that any seeker could pick. There must be a seeker.
static void build_hostile_tree(agent_tree *tree, const crowd *crowd, const key_list *seekers, step_allocator allocator)
{
    world_pos min = {INT32_MAX, INT32_MAX, 0}, max = {INT32_MIN, INT32_MIN, 0};
    uint32_t layers = 0;
    float reach = 0;
    for (int32_t i = 0; i < seekers->count; i++) {
        const body *body = &crowd->agents.now.bodies[seekers->items[i]];
        const throng_archetype_def *def = crowd_def_at(crowd, (int32_t)seekers->items[i]);
        min = (world_pos){min_int(min.x, body->x), min_int(min.z, body->z), 0};
        max = (world_pos){max_int(max.x, body->x), max_int(max.z, body->z), 0};
        layers |= def->attack.hostile_mask;
        reach = max_float(reach, def->radius + def->attack.aggro_radius);
    }
    // The agents that are due stand in a band of the grid's rows, which run along X.
    vec2 size = world_pos_delta(min, max);
    tree_region band = {world_pos_moved(min, (vec2){0, size.z / 2}), {size.x, 0}, size.z / 2 + reach};
    thg_agent_tree_build(tree, crowd, band, layers, allocator);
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

void thg_update_fights(const damage_context *context, const scenery *scenery, agent_tree *tree, key_list *seekers,
                       key_list *attackers)
{
    crowd *crowd = context->crowd;
    const crowd_step *step = scenery->step;
    if (thg_max_aggro_radius(crowd) < 0) return;
    seekers->count = attackers->count = 0;
    list_seekers(crowd, thg_slots_due(crowd->agents.count, step->settings->targeting.interval, step), seekers,
                 attackers, context->allocator);
    if (seekers->count) {
        build_hostile_tree(tree, crowd, seekers, context->allocator);
        hostile_selection selection = {
            crowd,
            scenery,
            tree,
            seekers,
            thg_rays_per_search(RAYS_PER_STEP, seekers->count),
            thg_scheduler_task_count(step->scheduler, seekers->count, MIN_AGENTS_PER_TASK, INT32_MAX),
            context->status_effects};
        thg_scheduler_run(step->scheduler, select_hostiles_task, selection.task_count, &selection);
        if (step->number % FLANKING_STEPS == 0) send_round_flanks(crowd, scenery, seekers);
    }
    for (int32_t i = 0; i < seekers->count; i++) {
        int32_t slot = (int32_t)seekers->items[i];
        int32_t hostile =
            agents_slot_of(&crowd->agents, crowd->agents.extras[crowd->agents.now.bodies[slot].index].hostile);
        if (hostile >= 0)
            follow_hostile(crowd, slot, hostile, attackers, context->allocator);
        else
            end_fight(crowd, slot);
        if (hostile < 0 && step->navigator) thg_route_to_attacker(context, step, slot);
    }
    // The attackers are listed by index, because each death moves the slots.
    for (int32_t i = 0; i < attackers->count; i++) {
        uint32_t index = (uint32_t)attackers->items[i];
        if (id_pool_in_use(&crowd->agents.ids, index))
            thg_attack_hostile(context, scenery, (int32_t)crowd->agents.ids.links[index]);
    }
}
