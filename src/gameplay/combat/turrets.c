// A turret's parameters, its choice of an agent, its firing, and its row as an entity.
#include "gameplay/combat/turrets.h"

#include "gameplay/carrier.h"

// A turret first tests its line of sight to this many of the nearest agents, and then to eight times as many, and so
// on.
enum { FIRST_CANDIDATES = 8 };
// Seconds that a turret waits after it has seen no agent.
#define IDLE_INTERVAL 0.1f

#define OWNER throng_turret_def
static const throng_param turret_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(weapon, thg_weapon_table, "What it fires."),
    POSITION_ROW(position, "Of its muzzle; from the feet of what it rides on."),
    OPAQUE_ROW(carrier),
    FLOAT_ROW(interval, "s", 0.5, 0, 3600, "Time between shots."),
    BOOL_ROW(enabled, 1, "Whether it fires."),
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
};
static const record_type turret_record = RECORD_TYPE(turret_fields);
#undef OWNER

// The slot of the nearest agent in range that can be seen from a muzzle, or -1. `hits` is scratch.
static int32_t find_visible_agent(const crowd *crowd, const scenery *scenery, const throng_turret_def *def, vec3 muzzle,
                                  hit_list *hits, step_allocator allocator)
{
    query nearest = make_query(THRONG_QUERY_NEAREST, muzzle, muzzle, def->weapon.range, def->weapon.hurt_mask);
    nearest.ignored = def->carrier;
    hits->count = 0;
    for (int32_t tried = 0, wanted = FIRST_CANDIDATES; STEP_RESERVE(hits, allocator, wanted); wanted *= 8) {
        int32_t count = thg_run_query(crowd, scenery, &nearest, hits->items, wanted);
        for (; tried < count; tried++) {
            throng_ref agent = hits->items[tried].what;
            int32_t slot = agents_slot_of(&crowd->agents, throng_ref_agent(agent));
            if (thg_has_line_of_sight(scenery, muzzle, agent_centre(crowd, slot), def->weapon.stop_mask, agent))
                return slot;
        }
        if (count < wanted) break;
    }
    return -1;
}

static void update_turret(slot_map *turrets, uint32_t index, const weapon_context *weapons)
{
    const crowd *crowd = weapons->damage.crowd;
    turret *self = ITEM_AT(turret, turrets, index);
    const throng_turret_def *def = &self->def;
    vec3 feet;
    if (!thg_find_carrier(crowd, def->carrier, &feet)) {
        thg_slot_map_remove(turrets, index, sizeof *self);
        return;
    }
    self->cooldown = count_down(self->cooldown, weapons->damage.settings->timestep);
    if (self->cooldown > 0 || !def->enabled) return;
    vec3 muzzle = clamp_to_world(vec3_add(feet, def->position));
    int32_t slot = find_visible_agent(crowd, &weapons->scenery, def, muzzle, weapons->hits, weapons->damage.allocator);
    self->cooldown = slot < 0 ? min_float(IDLE_INTERVAL, def->interval) : def->interval;
    if (slot < 0) return;
    throng_ref source = entity_ref(turrets, THRONG_KIND_TURRET, index),
               victim = throng_agent_ref(agents_id_at(&crowd->agents, slot));
    vec3 centre = agent_centre(crowd, slot),
         aim = thg_predict_aim_point(&def->weapon, muzzle, centre, crowd->agents.now.bodies[slot].velocity);
    raise_event(&weapons->damage.events, EVENT_ATTACKS, &(throng_attack_event){0, source, victim, muzzle, centre});
    throng_shot_def shot = {.weapon = def->weapon,
                            .from = muzzle,
                            .direction = vec3_normalize(vec3_sub(aim, muzzle)),
                            .owner = def->carrier.kind ? def->carrier : source};
    thg_fire_shot(weapons, &shot, source, NULL);
}

void thg_update_turrets(slot_map *turrets, const weapon_context *weapons)
{
    FOR_EACH_INDEX(index, turrets) update_turret(turrets, index, weapons);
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
    return timer_is_valid(((const turret *)item)->cooldown);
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
