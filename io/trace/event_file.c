// Writes a stage's events to a file as JSON Lines, with the scene's names in place of ids.
#include "throng/io/event_file.h"

#include "stage/stage.h"
#include "support/memory.h"
#include "support/output.h"
#include "support/units.h"

#include <stdlib.h>
#include <string.h>

// How a field of an event is written. A positive value is a throng_kind, and means an id of that kind.
enum {
    AS_REF = -1,
    AS_ARCHETYPE = -2,
    AS_INT = -3,
    AS_BOOL = -4,
    AS_FLOAT = -5,
    AS_POINT = -6,
    AS_USER_DATA = -7,
    AS_LENGTH = -8,
    AS_DIRECTION = -9,
    AS_ORDER_KIND = -10,
    AS_OUTCOME = -11,
};

typedef struct event_field {
    const char *name;
    size_t offset;
    int32_t type;
} event_field;

#define FIELD(name, type)                         \
    {                                             \
#name, offsetof(EVENT_STRUCT, name), type \
    }
#define AGENT_FIELDS FIELD(agent, THRONG_KIND_AGENT), FIELD(user_data, AS_USER_DATA)
#define INSTIGATOR_FIELDS FIELD(source, AS_REF), FIELD(owner, AS_REF)

#define EVENT_STRUCT throng_arrival_event
static const event_field arrival[] = {
    AGENT_FIELDS, FIELD(target, THRONG_KIND_TARGET), FIELD(order, THRONG_KIND_ORDER), {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_crush_event
static const event_field crush[] = {AGENT_FIELDS, FIELD(collider, THRONG_KIND_COLLIDER), {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_fall_event
static const event_field fall[] = {AGENT_FIELDS, {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_attack_event
static const event_field attack[] = {
    FIELD(attacker, AS_REF), FIELD(victim, AS_REF), FIELD(from, AS_POINT), FIELD(to, AS_POINT), {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_damage_event
static const event_field damage[] = {FIELD(victim, AS_REF),
                                     FIELD(user_data, AS_USER_DATA),
                                     INSTIGATOR_FIELDS,
                                     FIELD(tag, AS_INT),
                                     FIELD(hitbox, AS_INT),
                                     FIELD(amount, AS_FLOAT),
                                     FIELD(knockback, AS_LENGTH),
                                     FIELD(point, AS_POINT),
                                     FIELD(direction, AS_DIRECTION),
                                     {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_death_event
static const event_field death[] = {
    AGENT_FIELDS,       FIELD(archetype, AS_ARCHETYPE), FIELD(position, AS_POINT),         INSTIGATOR_FIELDS,
    FIELD(tag, AS_INT), FIELD(hitbox, AS_INT),          FIELD(target, THRONG_KIND_TARGET), {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_impact_event
static const event_field impact[] = {INSTIGATOR_FIELDS,      FIELD(what, AS_REF),         FIELD(tag, AS_INT),
                                     FIELD(point, AS_POINT), FIELD(normal, AS_DIRECTION), {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_trigger_event
static const event_field trigger[] = {AGENT_FIELDS, FIELD(trigger, THRONG_KIND_TRIGGER), FIELD(entered, AS_BOOL), {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_break_event
static const event_field breakage[] = {
    FIELD(prop, THRONG_KIND_PROP), FIELD(user_data, AS_USER_DATA), INSTIGATOR_FIELDS, {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_population_event
static const event_field population[] = {AGENT_FIELDS,
                                         FIELD(archetype, AS_ARCHETYPE),
                                         FIELD(position, AS_POINT),
                                         FIELD(director, THRONG_KIND_DIRECTOR),
                                         {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_encounter_event
static const event_field encounter[] = {FIELD(director, THRONG_KIND_DIRECTOR), {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_link_event
static const event_field link_use[] = {
    AGENT_FIELDS, FIELD(link, THRONG_KIND_LINK), FIELD(entered, AS_BOOL), FIELD(backward, AS_BOOL), {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_attention_event
static const event_field attention[] = {AGENT_FIELDS, FIELD(quarry, AS_REF), FIELD(acquired, AS_BOOL), {0}};
#undef EVENT_STRUCT
#define EVENT_STRUCT throng_order_event
static const event_field order_end[] = {
    FIELD(order, THRONG_KIND_ORDER), FIELD(kind, AS_ORDER_KIND), FIELD(outcome, AS_OUTCOME), {0}};
#undef EVENT_STRUCT

// The kinds of event, in the order in which a step produces them.
#define KIND(array, name, fields)                    \
    {                                                \
        name, offsetof(throng_events, array), fields \
    }
static const struct event_kind {
    const char *name;
    size_t array; // The offset of its array in throng_events.
    const event_field *fields;
} kinds[] = {
    KIND(despawns, "despawn", population),
    KIND(spawns, "spawn", population),
    KIND(relocations, "relocation", population),
    KIND(encounters, "encounter_end", encounter),
    KIND(orders, "order_end", order_end),
    KIND(links, "link", link_use),
    KIND(arrivals, "arrival", arrival),
    KIND(crushed, "crush", crush),
    KIND(falls, "fall", fall),
    KIND(attacks, "attack", attack),
    KIND(triggers, "trigger", trigger),
    KIND(damage, "damage", damage),
    KIND(impacts, "impact", impact),
    KIND(deaths, "death", death),
    KIND(breaks, "break", breakage),
    KIND(attention, "attention", attention),
};
_Static_assert(COUNT_OF(kinds) * sizeof(throng_event_array) == sizeof(throng_events), "a kind of event is left out");

struct throng_event_file {
    output file;
    // Chained lists that find an agent's number from its id. Each entry is a position in the stage's agents plus 1, or
    // 0 for none. `latest` has the last agent with each id index, and `earlier` the previous agent with the same index.
    int32_t *latest, *earlier;
    size_t latest_capacity, earlier_capacity;
    int32_t indexed_count; // How many of the stage's agents are in the lists.
};

throng_status throng_event_file_open(const char *path, throng_event_file **opened, throng_error *error)
{
    REQUIRE(error, opened);
    *opened = NULL;
    REQUIRE(error, path);
    throng_event_file *self = thg_io_allocate_zeroed(1, sizeof *self);
    throng_status status = self ? thg_io_output_open(&self->file, path, error) : NO_MEMORY(error);
    if (status == THRONG_OK)
        *opened = self;
    else
        free(self);
    return status;
}

static bool grow_zeroed(int32_t **items, size_t *capacity, size_t needed)
{
    size_t before = *capacity;
    int32_t *grown = thg_io_grow_array(*items, capacity, needed, sizeof *grown);
    if (!grown) return false;
    memset(grown + before, 0, (*capacity - before) * sizeof *grown);
    *items = grown;
    return true;
}

// Adds the agents that the stage has spawned since the last call to the lists. Returns false when out of memory.
static bool index_new_agents(throng_event_file *self, const throng_stage *stage)
{
    for (; self->indexed_count < stage->script.agent_count; self->indexed_count++) {
        uint32_t index = stage->script.agents[self->indexed_count].index % THRONG_MAX_AGENTS;
        if (!grow_zeroed(&self->latest, &self->latest_capacity, index + 1) ||
            !grow_zeroed(&self->earlier, &self->earlier_capacity, (size_t)self->indexed_count + 1))
            return false;
        self->earlier[self->indexed_count] = self->latest[index];
        self->latest[index] = self->indexed_count + 1;
    }
    return true;
}

// Returns an agent's position in the stage's order of spawning, or JSON's null.
static json_t *agent_number(const throng_event_file *self, const throng_stage *stage, throng_ref agent)
{
    for (int32_t position = agent.index < self->latest_capacity ? self->latest[agent.index] : 0;
         position && position <= stage->script.agent_count; position = self->earlier[position - 1])
        if (stage->script.agents[position - 1].generation == agent.generation) return json_integer(position - 1);
    return json_null();
}

// Returns the name that the scene gives a target, a collider or an entity, or null.
static const char *name_of(const throng_stage *stage, throng_ref thing)
{
    const throng_scene *scene = stage->scene;
    for (int32_t i = 0; thing.kind == THRONG_KIND_TARGET && i < scene->target_names.count; i++)
        if (IS_SAME_ID(stage->script.targets[i].id, thing)) return scene->targets[i].def.name;
    for (int32_t i = 0; thing.kind == THRONG_KIND_COLLIDER && i < scene->collider_names.count; i++)
        if (IS_SAME_ID(stage->script.colliders[i].id, thing)) return node_string(scene->colliders[i].node, "name");
    const doc_node *entity = thg_io_stage_find_entity_node(stage, thing);
    return entity ? node_string(entity, "name") : NULL;
}

// Returns how the file identifies something: an agent by its number, and anything else by its name or else its index.
static json_t *ref_to_json(const throng_event_file *self, const throng_stage *stage, throng_ref thing)
{
    if (!thing.generation) return json_null();
    if (thing.kind == THRONG_KIND_AGENT) return agent_number(self, stage, thing);
    const char *name = name_of(stage, thing);
    return name && *name ? json_string(name) : json_integer(thing.index);
}

static json_t *vector_to_json(throng_vec3 v) { return json_pack("[fff]", v.x, v.y, v.z); }

static json_t *field_to_json(const throng_event_file *self, const throng_stage *stage, int32_t type, const void *field)
{
    const uint32_t *integers = field;
    const float *floats = field;
    const throng_ref *ref = field;
    throng_units units = throng_world_units(stage->world);
    throng_archetype_def def;
    switch (type) {
    case AS_REF:
        return ref->kind
                   ? json_pack("{ss?so}", "kind", throng_kind_name(ref->kind), "id", ref_to_json(self, stage, *ref))
                   : json_null();
    case AS_ARCHETYPE:
        def = throng_default_archetype_def();
        throng_archetype_get(stage->world, (throng_archetype_id){*integers}, &def, NULL);
        return json_pack("s?", *def.name ? def.name : NULL);
    case AS_INT: return json_integer((int32_t)*integers);
    case AS_ORDER_KIND: return json_string(throng_order_kind_name((int32_t)*integers));
    case AS_OUTCOME: return json_string(throng_order_outcome_name((int32_t)*integers));
    case AS_BOOL: return json_boolean(*integers);
    case AS_FLOAT: return json_real(*floats);
    case AS_LENGTH: return json_real(*floats / units.per_metre);
    case AS_POINT: return vector_to_json(vector_to_metres(units, *(const throng_vec3 *)field));
    case AS_DIRECTION: return vector_to_json(swap_axes(units, *(const throng_vec3 *)field));
    // As in scenes, a number too large for a double to hold exactly is written as a string.
    case AS_USER_DATA:
        return *(const uint64_t *)field >> 53 ? json_sprintf("%llu", (unsigned long long)*(const uint64_t *)field)
                                              : json_integer(*(const json_int_t *)field);
    default: return ref_to_json(self, stage, (throng_ref){type, integers[0], integers[1]});
    }
}

static int write_text(const char *text, size_t length, void *file)
{
    thg_io_output_write(file, text, length);
    return 0;
}

static bool write_event(throng_event_file *self, const throng_stage *stage, const struct event_kind *kind,
                        const void *event)
{
    json_t *line = json_pack("{sIss}", "step", (json_int_t) * (const uint64_t *)event, "event", kind->name);
    bool succeeded = line != NULL;
    for (const event_field *field = kind->fields; succeeded && field->name; field++)
        succeeded =
            json_object_set_new(line, field->name,
                                field_to_json(self, stage, field->type, (const char *)event + field->offset)) == 0;
    succeeded =
        succeeded && json_dump_callback(line, write_text, &self->file, JSON_COMPACT | JSON_REAL_PRECISION(7)) == 0;
    thg_io_output_write(&self->file, "\n", 1);
    json_decref(line);
    return succeeded;
}

throng_status throng_event_file_write(throng_event_file *file, const throng_stage *stage, throng_error *error)
{
    REQUIRE(error, file);
    REQUIRE(error, stage);
    if (!index_new_agents(file, stage)) return NO_MEMORY(error);
    for (const struct event_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        throng_event_array events;
        memcpy(&events, (const char *)throng_world_events(stage->world) + kind->array, sizeof events);
        for (int32_t i = 0; i < events.count; i++)
            if (!write_event(file, stage, kind, throng_event_at(events, i))) return NO_MEMORY(error);
    }
    return thg_io_output_status(&file->file, error);
}

static void free_file(throng_event_file *self)
{
    free(self->latest);
    free(self->earlier);
    free(self);
}

throng_status throng_event_file_finish(throng_event_file *file, throng_error *error)
{
    REQUIRE(error, file);
    throng_status status = thg_io_output_commit(&file->file, error);
    free_file(file);
    return status;
}

void throng_event_file_discard(throng_event_file *file)
{
    if (!file) return;
    thg_io_output_discard(&file->file);
    free_file(file);
}
