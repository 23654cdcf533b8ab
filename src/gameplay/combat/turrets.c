// A turret's parameters, its choice of an agent, its firing, and its row as an entity.
#include "gameplay/combat/turrets.h"

#include "gameplay/carrier.h"
#include "gameplay/query/sight_search.h"

// The turrets that are ready to fire in a step share this many rays.
enum { RAYS_PER_STEP = 768 };
// A tree of agents reaches this many times a turret's range, so that the turrets near that one can search it too.
#define TREE_RANGE_SCALE 1.25f
// A turret first looks this many metres away, with so many rays, and doubles the distance for as long as it sees
// nobody.
#define FIRST_SEARCH_DISTANCE 4.0f
enum { RAYS_PER_NEAR_SEARCH = 2 };
// Seconds that a turret waits after it has seen no agent.
#define IDLE_INTERVAL 0.1f

#define OWNER throng_turret_def
static const throng_param turret_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(weapon, thg_weapon_table, "The weapon that the turret fires."),
    POSITION_ROW(position, "The position of the muzzle. With a carrier, it is relative to the carrier's feet."),
    OPAQUE_ROW(carrier),
    FLOAT_ROW(interval, "s", 0.5, 0, 3600, "Time between shots."),
    BOOL_ROW(enabled, 1, "Whether the turret fires."),
};
const throng_param_table thg_turret_def_table = DEF_TABLE("turret_def", turret_rows, enabled, NULL);
#undef OWNER

#define OWNER throng_turret_def
static const record_field turret_def_fields[] = {NESTED_FIELD("carrier", carrier, thg_ref_record)};
static const record_type turret_def_record = TABLE_RECORD_TYPE_WITH(thg_turret_def_table, turret_def_fields);
#undef OWNER

#define OWNER turret
static const record_field turret_fields[] = {
    NESTED_FIELD("def", def, turret_def_record),
    NUMBER_FIELD("cooldown", cooldown),
    NESTED_FIELD("victim", victim, thg_id_record),
    NUMBER_FIELD("resume_distance", resume_distance),
};
static const record_type turret_record = RECORD_TYPE(turret_fields);
#undef OWNER

// What the turrets of one step share.
typedef struct turret_pass {
    const weapon_context *weapons;
    int32_t rays_per_search;
    agent_tree *tree;
    tree_region tree_region; // A disc. It and the layers say which agents the tree has.
    uint32_t tree_layers;
} turret_pass;

static bool tree_covers(const turret_pass *pass, const sight_search *search)
{
    float offset = vec2_length(world_pos_delta(pass->tree_region.from, search->eye));
    return !(search->layers & ~pass->tree_layers) && offset + search->max_distance <= pass->tree_region.radius;
}

// Runs a search. If the pass's tree does not cover it, that is first rebuilt to `tree_radius` metres from the eye.
static sight_result run_search(turret_pass *pass, const sight_search *search, float tree_radius)
{
    const damage_context *damage = &pass->weapons->damage;
    if (!tree_covers(pass, search)) {
        pass->tree_region = (tree_region){search->eye, {0, 0}, tree_radius};
        pass->tree_layers |= search->layers;
        thg_agent_tree_build(pass->tree, damage->crowd, pass->tree_region, pass->tree_layers, damage->allocator);
    }
    return thg_find_nearest_in_sight(damage->crowd, &pass->weapons->scenery, pass->tree, search);
}

// Runs a search outward in stages, so that a turret in the thick of a crowd needs no tree of all those in its range.
static sight_result search_outward(turret_pass *pass, const sight_search *search)
{
    sight_search nearby = *search;
    nearby.max_distance = FIRST_SEARCH_DISTANCE;
    nearby.max_rays = RAYS_PER_NEAR_SEARCH;
    while (2 * nearby.max_distance <= search->max_distance && !tree_covers(pass, search)) {
        sight_result found = run_search(pass, &nearby, nearby.max_distance);
        if (found.slot >= 0) return found;
        if (found.resume_distance > 0) break;
        nearby.max_distance *= 2;
    }
    return run_search(pass, search, TREE_RANGE_SCALE * search->max_distance);
}

// The slot of the agent that a turret last fired at, if that is still in range and in sight; or -1.
static int32_t find_last_victim(const weapon_context *weapons, const turret *self, vec3 muzzle)
{
    const crowd *crowd = weapons->damage.crowd;
    const throng_weapon *weapon = &self->def.weapon;
    int32_t slot = agents_slot_of(&crowd->agents, self->victim);
    if (slot < 0 || refs_equal(throng_agent_ref(self->victim), self->def.carrier)) return -1;
    const body_shape *shape = crowd_shape_at(crowd, slot);
    vec3 centre = agent_centre(crowd, slot);
    bool can_hit = (shape->layer_bit & weapon->hurt_mask) &&
                   vec3_length(vec3_sub(centre, muzzle)) - shape->radius <= weapon->range &&
                   !thg_find_occluder(&weapons->scenery, muzzle, centre, weapon->stop_mask, NULL);
    return can_hit ? slot : -1;
}

// The slot of the nearest agent in range and in sight, or -1. While a search is unfinished, the last victim will do.
static int32_t choose_victim(turret_pass *pass, turret *self, vec3 muzzle)
{
    const crowd *crowd = pass->weapons->damage.crowd;
    const throng_turret_def *def = &self->def;
    sight_search search = {.eye = world_pos_from_vec3(muzzle),
                           .max_distance = def->weapon.range,
                           .layers = def->weapon.hurt_mask,
                           .cover_mask = def->weapon.stop_mask,
                           .ignored_slot = agents_slot_of(&crowd->agents, throng_ref_agent(def->carrier)),
                           .max_rays = pass->rays_per_search,
                           .resume_distance = self->resume_distance};
    sight_result found = search_outward(pass, &search);
    // A resumed search skips the agents that were hidden before, and the last victim may have walked in among them.
    bool is_whole = found.resume_distance == 0 && self->resume_distance == 0;
    self->resume_distance = found.resume_distance;
    return found.slot >= 0 || is_whole ? found.slot : find_last_victim(pass->weapons, self, muzzle);
}

static bool is_ready(const turret *self) { return self->cooldown == 0 && self->def.enabled; }

static void update_turret(turret_pass *pass, slot_map *turrets, uint32_t index)
{
    const weapon_context *weapons = pass->weapons;
    const crowd *crowd = weapons->damage.crowd;
    turret *self = ITEM_AT(turret, turrets, index);
    const throng_turret_def *def = &self->def;
    vec3 feet;
    if (!thg_find_carrier(crowd, def->carrier, &feet)) {
        thg_slot_map_remove(turrets, index, sizeof *self);
        return;
    }
    if (!is_ready(self)) return;
    vec3 muzzle = clamp_to_world(vec3_add(feet, def->position));
    int32_t slot = choose_victim(pass, self, muzzle);
    if (slot < 0) {
        // An unfinished search goes on in the next step.
        if (self->resume_distance == 0) self->cooldown = min_float(IDLE_INTERVAL, def->interval);
        return;
    }
    self->cooldown = def->interval;
    self->victim = agents_id_at(&crowd->agents, slot);
    throng_ref source = entity_ref(turrets, THRONG_KIND_TURRET, index), victim = throng_agent_ref(self->victim);
    vec3 centre = agent_centre(crowd, slot),
         aim = thg_predict_aim_point(&def->weapon, muzzle, centre, crowd->agents.now.bodies[slot].velocity);
    raise_event(&weapons->damage.events, EVENT_ATTACKS, &(throng_attack_event){0, source, victim, muzzle, centre});
    throng_shot_def shot = {.weapon = def->weapon,
                            .from = muzzle,
                            .direction = vec3_normalize(vec3_sub(aim, muzzle)),
                            .owner = def->carrier.kind ? def->carrier : source};
    thg_fire_shot(weapons, &shot, source, NULL);
}

void thg_update_turrets(slot_map *turrets, const weapon_context *weapons, agent_tree *tree)
{
    int32_t ready_count = 0;
    FOR_EACH_INDEX(index, turrets) {
        turret *each = ITEM_AT(turret, turrets, index);
        each->cooldown = count_down(each->cooldown, weapons->damage.settings->timestep);
        ready_count += is_ready(each);
    }
    turret_pass pass = {weapons, thg_rays_per_search(RAYS_PER_STEP, ready_count), .tree = tree};
    FOR_EACH_INDEX(index, turrets) update_turret(&pass, turrets, index);
}

static throng_status check_turret_def(const void *item, const void *def, const struct gameplay *gameplay,
                                      const crowd *crowd, throng_error *error)
{
    (void)item;
    (void)gameplay;
    return thg_check_carrier(crowd, ((const throng_turret_def *)def)->carrier, error);
}

static bool validate_turret(const void *item, const crowd *crowd)
{
    (void)crowd;
    const turret *self = item;
    return timer_is_valid(self->cooldown) && is_from_zero_to(self->resume_distance, THRONG_MAX_COORDINATE);
}

static void shift_turret(void *item, origin_shift *shift)
{
    throng_turret_def *def = &((turret *)item)->def;
    if (!def->carrier.kind) shift_vec3(shift, &def->position);
}

static void draw_turret(const void *item, const crowd *crowd, const debug_draw *draw)
{
    const throng_turret_def *def = &((const turret *)item)->def;
    vec3 feet;
    if (thg_find_carrier(crowd, def->carrier, &feet))
        thg_debug_draw_disc(draw, vec3_add(feet, def->position), MARKER_RADIUS,
                            def->enabled ? WEAPON_COLOUR : INACTIVE_COLOUR);
}

const entity_kind thg_turret_kind = {
    .id = THRONG_KIND_TURRET,
    .name = "turret",
    .stored_name = "turrets",
    .record = &turret_record,
    .def_table = &thg_turret_def_table,
    .first_opcode = 116,
    .check_def = check_turret_def,
    .validate = validate_turret,
    .shift_origin = shift_turret,
    .draw = draw_turret,
};
