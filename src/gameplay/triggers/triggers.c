// A trigger's parameters, its update, and its row as an entity. Each step lists the occupants afresh, and merges that
// list with the last step's to find who has entered and who has left.
#include "gameplay/triggers/triggers.h"

#include "gameplay/carrier.h"

#define TRIGGER_COLOUR 0xc86bffffu

static const char *const trigger_shape_names[] = {"sphere", "box", NULL};

#define OWNER throng_trigger_def
static const throng_param trigger_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(shape, THRONG_TRIGGER_SPHERE, trigger_shape_names, "The volume's shape."),
    POSITION_ROW(position, "The centre. With a carrier, it is relative to the carrier's feet."),
    FLOAT_ROW(yaw, "rad", 0, -1000, 1000, "The yaw of a box."),
    VEC3_ROW(half_extents, "m", 1, 0, THRONG_MAX_COORDINATE, "Half the size of a box."),
    FLOAT_ROW(radius, "m", 1, 0, THRONG_UNLIMITED_SIGHT, "The radius of a sphere."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that the volume detects."),
    MASK_ROW(cover_mask, UINT32_MAX, "The layers of the colliders that hide an agent from its centre; 0 for none."),
    GROUP_ROW(damage, thg_zero_damage_table,
              "The damage to an agent as it enters, and again at each interval. Knockback is outward."),
    FLOAT_ROW(interval, "s", 0.5, 0, 3600, "The time between hits on an agent that stays inside."),
    OPAQUE_ROW(carrier),
    FLOAT_ROW(orbit_speed, "rad/s", 0, -100, 100, "How fast the volume circles its carrier."),
    BOOL_ROW(enabled, 1, "Whether the volume detects agents."),
    UINT64_ROW(user_data, 0, "The game's own."),
};
const throng_param_table thg_trigger_def_table = DEF_TABLE("trigger_def", trigger_rows, enabled, NULL);
#undef OWNER

#define OWNER trigger_occupant
static const record_field trigger_occupant_fields[] = {
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("trigger", trigger, thg_id_record),
    NESTED_FIELD("agent", agent, thg_id_record),
    NUMBER_FIELD("cooldown", cooldown),
    UNUSED_FIELD(unused),
};
const record_type thg_trigger_occupant_record = RECORD_TYPE(trigger_occupant_fields);
#undef OWNER

#define OWNER throng_trigger_def
static const record_field trigger_def_fields[] = {NESTED_FIELD("carrier", carrier, thg_ref_record)};
static const record_type trigger_def_record = TABLE_RECORD_TYPE_WITH(thg_trigger_def_table, trigger_def_fields);
#undef OWNER

#define OWNER trigger
static const record_field trigger_fields[] = {
    NESTED_FIELD("def", def, trigger_def_record),
    NUMBER_FIELD("orbit_angle", orbit_angle),
    UNUSED_FIELD(padding),
};
static const record_type trigger_record = RECORD_TYPE(trigger_fields);
#undef OWNER

bool thg_find_trigger_centre(const crowd *crowd, const trigger *trigger, vec3 *centre)
{
    vec3 offset = trigger->def.position, feet;
    bool has_carrier = thg_find_carrier(crowd, trigger->def.carrier, &feet);
    if (trigger->orbit_angle != 0) offset = vec3_rotate_y(offset, thg_direction_of_yaw(trigger->orbit_angle));
    *centre = clamp_to_world(vec3_add(feet, offset));
    return has_carrier;
}

// Lists, in rising order, the indices of the agents that are inside a trigger and not hidden from its centre. False
// when out of memory.
static bool find_agents_inside(const crowd *crowd, const scenery *scenery, const trigger *trigger, vec3 centre,
                               hit_list *hits, key_list *indices, step_allocator allocator)
{
    const throng_trigger_def *def = &trigger->def;
    query volume = make_query(def->shape == THRONG_TRIGGER_BOX ? THRONG_QUERY_BOX : THRONG_QUERY_SPHERE, centre, centre,
                              def->radius, def->mask);
    volume.def.half_extents = def->half_extents;
    volume.def.rotation = quat_from_yaw(def->yaw + trigger->orbit_angle);
    volume.ignored = def->carrier;
    indices->count = 0;
    if (!thg_query_all_hits(crowd, scenery, &volume, hits, allocator) || !STEP_RESERVE(indices, allocator, hits->count))
        return false;
    for (int32_t i = 0; i < hits->count; i++) {
        throng_ref agent = hits->items[i].what;
        int32_t slot = (int32_t)crowd->agents.ids.links[agent.index];
        if (thg_has_line_of_sight(scenery, centre, agent_centre(crowd, slot), def->cover_mask, agent))
            indices->items[indices->count++] = agent.index;
    }
    return thg_sort_key_list(indices, allocator);
}

// Appends a trigger's occupants to a list. False when out of memory.
static bool add_occupants(trigger_occupant_list *list, throng_trigger_id trigger, const agents *agents,
                          const key_list *indices, step_allocator allocator)
{
    if (!STEP_RESERVE(list, allocator, indices->count)) return false;
    for (int32_t i = 0; i < indices->count; i++) {
        uint32_t index = (uint32_t)indices->items[i];
        list->items[list->count++] =
            (trigger_occupant){agents->user_data[index], trigger, .agent = {index, agents->ids.generations[index]}};
    }
    return true;
}

static uint64_t occupant_sort_key(const trigger_occupant *occupant)
{
    return (uint64_t)occupant->trigger.index << 32 | occupant->agent.index;
}

static void raise_trigger_event(const event_writer *events, const trigger_occupant *occupant, bool entered)
{
    raise_event(events, EVENT_TRIGGERS,
                &(throng_trigger_event){0, occupant->user_data, occupant->agent, occupant->trigger, entered, 0});
}

// Reports the differences between the current list and the next, carries over the cooldowns of the agents that are in
// both, and makes the next list the current one.
static void merge_occupants(trigger_occupants *occupants, const event_writer *events, float timestep)
{
    trigger_occupant_list before = occupants->current, after = occupants->next;
    for (int32_t i = 0, j = 0; i < before.count || j < after.count;) {
        uint64_t before_key = i < before.count ? occupant_sort_key(&before.items[i]) : UINT64_MAX,
                 after_key = j < after.count ? occupant_sort_key(&after.items[j]) : UINT64_MAX;
        if (before_key == after_key && before.items[i].agent.generation == after.items[j].agent.generation &&
            before.items[i].trigger.generation == after.items[j].trigger.generation)
            after.items[j++].cooldown = count_down(before.items[i++].cooldown, timestep);
        else if (i < before.count && before_key <= after_key)
            raise_trigger_event(events, &before.items[i++], false);
        else
            raise_trigger_event(events, &after.items[j++], true);
    }
    *occupants = (trigger_occupants){.current = after, .next = before};
}

// Hits an occupant, if its cooldown has ended.
static void damage_occupant(const damage_context *damage, const trigger *trigger, trigger_occupant *occupant)
{
    const throng_trigger_def *def = &trigger->def;
    int32_t slot = agents_slot_of(&damage->crowd->agents, occupant->agent);
    vec3 centre;
    if (occupant->cooldown > 0 || slot < 0 || is_harmless(&def->damage) ||
        !thg_find_trigger_centre(damage->crowd, trigger, &centre) || !thg_reserve_for_hits(damage, 1))
        return;
    occupant->cooldown = def->interval;
    throng_ref source = {THRONG_KIND_TRIGGER, occupant->trigger.index, occupant->trigger.generation};
    vec3 point = agent_centre(damage->crowd, slot);
    damage_hit hit = {
        .damage = &def->damage,
        .instigator = {source, def->carrier.kind ? def->carrier : source},
        .scale = 1,
        .point = point,
        .direction = vec3_normalize(vec3_sub(point, centre)),
    };
    thg_apply_hit(damage, throng_agent_ref(occupant->agent), &hit);
}

void thg_update_triggers(slot_map *triggers, trigger_occupants *occupants, const damage_context *damage,
                         const scenery *scenery, hit_list *hits, key_list *keys)
{
    const crowd *crowd = damage->crowd;
    float timestep = damage->settings->timestep;
    occupants->next.count = 0;
    FOR_EACH_INDEX(index, triggers) {
        trigger *each = ITEM_AT(trigger, triggers, index);
        if (each->def.carrier.kind) each->orbit_angle += each->def.orbit_speed * timestep;
        each->orbit_angle -= 2 * PI * (float)(int32_t)(each->orbit_angle / (2 * PI));
        vec3 centre;
        if (!thg_find_trigger_centre(crowd, each, &centre)) {
            thg_slot_map_remove(triggers, index, sizeof *each);
            continue;
        }
        if (!each->def.enabled) continue;
        throng_trigger_id id = {index, triggers->ids.generations[index]};
        if (!find_agents_inside(crowd, scenery, each, centre, hits, keys, damage->allocator) ||
            !add_occupants(&occupants->next, id, &crowd->agents, keys, damage->allocator))
            return;
    }
    merge_occupants(occupants, &damage->events, timestep);
    for (int32_t i = 0; i < occupants->current.count; i++) {
        trigger_occupant *occupant = &occupants->current.items[i];
        damage_occupant(damage, ITEM_AT(trigger, triggers, occupant->trigger.index), occupant);
    }
}

bool thg_validate_trigger_occupants(const trigger_occupants *occupants, const slot_map *triggers)
{
    for (int32_t i = 0; i < occupants->current.count; i++) {
        const trigger_occupant *occupant = &occupants->current.items[i];
        if (!timer_is_valid(occupant->cooldown) || occupant->trigger.index >= (uint32_t)triggers->ids.used)
            return false;
    }
    return true;
}

static throng_status check_trigger_def(const void *item, const void *def, const struct gameplay *gameplay,
                                       const crowd *crowd, throng_error *error)
{
    (void)item;
    (void)gameplay;
    return thg_check_carrier(crowd, ((const throng_trigger_def *)def)->carrier, error);
}

static bool validate_trigger(const void *item, const crowd *crowd)
{
    (void)crowd;
    const trigger *self = item;
    // The angle is kept within a turn, either way.
    return IS_WITHIN(self->orbit_angle, 7);
}

static void shift_trigger(void *item, origin_shift *shift)
{
    throng_trigger_def *def = &((trigger *)item)->def;
    if (!def->carrier.kind) shift_vec3(shift, &def->position);
}

static void draw_trigger(const void *item, const crowd *crowd, const debug_draw *draw)
{
    const trigger *self = item;
    uint32_t colour = self->def.enabled ? TRIGGER_COLOUR : INACTIVE_COLOUR;
    vec3 centre;
    if (!thg_find_trigger_centre(crowd, self, &centre)) return;
    if (self->def.shape == THRONG_TRIGGER_BOX)
        thg_debug_draw_box(draw, centre, self->def.yaw + self->orbit_angle, self->def.half_extents, colour);
    else
        thg_debug_draw_ring(draw, centre, self->def.radius, 1, colour);
}

const entity_kind thg_trigger_kind = {
    .id = THRONG_KIND_TRIGGER,
    .name = "trigger",
    .stored_name = "triggers",
    .record = &trigger_record,
    .def_table = &thg_trigger_def_table,
    .first_opcode = 112,
    .check_def = check_trigger_def,
    .validate = validate_trigger,
    .shift_origin = shift_trigger,
    .draw = draw_trigger,
};
