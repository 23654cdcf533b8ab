#include "throng/io/event_file.h"

#include "scene/entities.h"
#include "stage/stage.h"
#include "support/memory.h"
#include "support/output.h"

#include <stdlib.h>
#include <string.h>

// A throng_kind stands for an id of that kind.
enum { AS_REF = -1, AS_ARCHETYPE = -2, AS_INT = -3, AS_BOOL = -4, AS_FLOAT = -5, AS_VEC3 = -6, AS_USER_DATA = -7 };

typedef struct event_field {
    const char *name;
    size_t offset;
    int32_t type;
} event_field;

#define FIELD(name, type)                  \
    {                                      \
#name, offsetof(OWNER, name), type \
    }
#define WHO FIELD(agent, THRONG_KIND_AGENT), FIELD(user_data, AS_USER_DATA)
#define BLAME FIELD(source, AS_REF), FIELD(owner, AS_REF)

#define OWNER throng_arrival_event
static const event_field arrival[] = {WHO, FIELD(target, THRONG_KIND_TARGET), FIELD(order, THRONG_KIND_ORDER), {0}};
#undef OWNER
#define OWNER throng_crush_event
static const event_field crush[] = {WHO, FIELD(collider, THRONG_KIND_COLLIDER), {0}};
#undef OWNER
#define OWNER throng_fall_event
static const event_field fall[] = {WHO, {0}};
#undef OWNER
#define OWNER throng_attack_event
static const event_field attack[] = {
    FIELD(attacker, AS_REF), FIELD(victim, AS_REF), FIELD(from, AS_VEC3), FIELD(to, AS_VEC3), {0}};
#undef OWNER
#define OWNER throng_damage_event
static const event_field damage[] = {FIELD(victim, AS_REF),
                                     FIELD(user_data, AS_USER_DATA),
                                     BLAME,
                                     FIELD(tag, AS_INT),
                                     FIELD(hitbox, AS_INT),
                                     FIELD(amount, AS_FLOAT),
                                     FIELD(knockback, AS_FLOAT),
                                     FIELD(point, AS_VEC3),
                                     FIELD(direction, AS_VEC3),
                                     {0}};
#undef OWNER
#define OWNER throng_death_event
static const event_field death[] = {WHO,
                                    FIELD(archetype, AS_ARCHETYPE),
                                    FIELD(position, AS_VEC3),
                                    BLAME,
                                    FIELD(tag, AS_INT),
                                    FIELD(hitbox, AS_INT),
                                    FIELD(target, THRONG_KIND_TARGET),
                                    {0}};
#undef OWNER
#define OWNER throng_impact_event
static const event_field impact[] = {
    BLAME, FIELD(what, AS_REF), FIELD(tag, AS_INT), FIELD(point, AS_VEC3), FIELD(normal, AS_VEC3), {0}};
#undef OWNER
#define OWNER throng_trigger_event
static const event_field trigger[] = {WHO, FIELD(trigger, THRONG_KIND_TRIGGER), FIELD(entered, AS_BOOL), {0}};
#undef OWNER
#define OWNER throng_break_event
static const event_field breakage[] = {FIELD(prop, THRONG_KIND_PROP), FIELD(user_data, AS_USER_DATA), BLAME, {0}};
#undef OWNER
#define OWNER throng_population_event
static const event_field population[] = {
    WHO, FIELD(archetype, AS_ARCHETYPE), FIELD(position, AS_VEC3), FIELD(director, THRONG_KIND_DIRECTOR), {0}};
#undef OWNER
#define OWNER throng_encounter_event
static const event_field encounter[] = {FIELD(director, THRONG_KIND_DIRECTOR), {0}};
#undef OWNER
#define OWNER throng_link_event
static const event_field passage[] = {
    WHO, FIELD(link, THRONG_KIND_LINK), FIELD(entered, AS_BOOL), FIELD(backward, AS_BOOL), {0}};
#undef OWNER
#define OWNER throng_attention_event
static const event_field attention[] = {WHO, FIELD(quarry, AS_REF), FIELD(acquired, AS_BOOL), {0}};
#undef OWNER

// In the order in which a step comes to them.
#define KIND(array, name, fields)                    \
    {                                                \
        name, offsetof(throng_events, array), fields \
    }
static const struct event_kind {
    const char *name;
    size_t array;
    const event_field *fields;
} kinds[] = {
    KIND(despawns, "despawn", population),
    KIND(spawns, "spawn", population),
    KIND(relocations, "relocation", population),
    KIND(encounters, "encounter_end", encounter),
    KIND(links, "link", passage),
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
    // Places in the stage's agents, plus 1: the last with each index, and for each place the one before it with the
    // same.
    int32_t *latest, *earlier;
    size_t latest_capacity, earlier_capacity;
    int32_t known;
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

static bool learn_agents(throng_event_file *self, const throng_stage *stage)
{
    for (; self->known < stage->agent_count; self->known++) {
        uint32_t index = stage->agents[self->known].index % THRONG_MAX_AGENTS;
        if (!grow_zeroed(&self->latest, &self->latest_capacity, index + 1) ||
            !grow_zeroed(&self->earlier, &self->earlier_capacity, (size_t)self->known + 1))
            return false;
        self->earlier[self->known] = self->latest[index];
        self->latest[index] = self->known + 1;
    }
    return true;
}

static json_t *agent_number(const throng_event_file *self, const throng_stage *stage, throng_ref agent)
{
    for (int32_t place = agent.index < self->latest_capacity ? self->latest[agent.index] : 0;
         place && place <= stage->agent_count; place = self->earlier[place - 1])
        if (stage->agents[place - 1].generation == agent.generation) return json_integer(place - 1);
    return json_null();
}

static const char *name_in(const node *at) { return json_string_value(json_object_get(at->value, "name")); }

// Null for a thing that has none.
static const char *name_of(const throng_stage *stage, throng_ref thing)
{
#define IS(id) ((id).index == thing.index && (id).generation == thing.generation)
    const throng_scene *scene = stage->scene;
    for (int32_t i = 0; thing.kind == THRONG_KIND_TARGET && i < scene->target_names.count; i++)
        if (IS(stage->targets[i].id)) return scene->targets[i].def.name;
    for (int32_t i = 0; thing.kind == THRONG_KIND_COLLIDER && i < scene->collider_names.count; i++)
        if (IS(stage->colliders[i].id)) return name_in(scene->colliders[i].at);
    for (device_kind kind = 0; kind < DEVICE_KINDS; kind++)
        for (int32_t i = 0; thing.kind == thg_io_device_types[kind].kind && i < scene->devices[kind].names.count; i++)
            if (IS(stage->devices[kind][i])) return name_in(scene->devices[kind].items[i].at);
    return NULL;
}

// An agent's number, or a thing's name, or else its index.
static json_t *identity_of(const throng_event_file *self, const throng_stage *stage, throng_ref thing)
{
    if (!thing.generation) return json_null();
    if (thing.kind == THRONG_KIND_AGENT) return agent_number(self, stage, thing);
    const char *name = name_of(stage, thing);
    return name && *name ? json_string(name) : json_integer(thing.index);
}

static json_t *value_of(const throng_event_file *self, const throng_stage *stage, int32_t type, const void *field)
{
    const uint32_t *words = field;
    const float *reals = field;
    const throng_ref *ref = field;
    throng_archetype_def def;
    switch (type) {
    case AS_REF:
        return ref->kind
                   ? json_pack("{ss?so}", "kind", throng_kind_name(ref->kind), "id", identity_of(self, stage, *ref))
                   : json_null();
    case AS_ARCHETYPE:
        def = throng_default_archetype_def();
        throng_archetype_get(stage->world, (throng_archetype_id){*words}, &def, NULL);
        return json_pack("s?", *def.name ? def.name : NULL);
    case AS_INT: return json_integer((int32_t)*words);
    case AS_BOOL: return json_boolean(*words);
    case AS_FLOAT: return json_real(*reals);
    case AS_VEC3: return json_pack("[fff]", reals[0], reals[1], reals[2]);
    // As in scenes, one that a reader's doubles would round is a string.
    case AS_USER_DATA:
        return *(const uint64_t *)field >> 53 ? json_sprintf("%llu", (unsigned long long)*(const uint64_t *)field)
                                              : json_integer(*(const json_int_t *)field);
    default: return identity_of(self, stage, (throng_ref){type, words[0], words[1]});
    }
}

static int pass_on(const char *text, size_t length, void *file)
{
    thg_io_output_write(file, text, length);
    return 0;
}

static bool write_event(throng_event_file *self, const throng_stage *stage, const struct event_kind *kind,
                        const void *event)
{
    json_t *line = json_pack("{sIss}", "step", (json_int_t) * (const uint64_t *)event, "event", kind->name);
    bool made = line != NULL;
    for (const event_field *field = kind->fields; made && field->name; field++)
        made = json_object_set_new(line, field->name,
                                   value_of(self, stage, field->type, (const char *)event + field->offset)) == 0;
    made = made && json_dump_callback(line, pass_on, &self->file, JSON_COMPACT | JSON_REAL_PRECISION(7)) == 0;
    thg_io_output_write(&self->file, "\n", 1);
    json_decref(line);
    return made;
}

throng_status throng_event_file_write(throng_event_file *file, const throng_stage *stage, throng_error *error)
{
    REQUIRE(error, file);
    REQUIRE(error, stage);
    if (!learn_agents(file, stage)) return NO_MEMORY(error);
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
