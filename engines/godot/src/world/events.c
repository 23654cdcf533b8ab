// The events of a step: as signals of the world and of its nodes, and as Dictionaries.
#include "nodes/entity.h"
#include "world/records.h"

#define EVENT_MEMBERS(name, ...) static const record_member name[] = {__VA_ARGS__, {0}}
#define AGENT_MEMBERS MEMBER(agent, INT64), MEMBER(user_data, INT64)
#define CREDIT_MEMBERS MEMBER(source, REF), MEMBER(owner, REF)

#define RECORD throng_arrival_event
EVENT_MEMBERS(arrival_members, AGENT_MEMBERS, MEMBER(target, TARGET), MEMBER(order, INT64));
#undef RECORD
#define RECORD throng_crush_event
EVENT_MEMBERS(crush_members, AGENT_MEMBERS, NODE_MEMBER(collider, COLLIDER));
#undef RECORD
#define RECORD throng_fall_event
EVENT_MEMBERS(fall_members, AGENT_MEMBERS);
#undef RECORD
#define RECORD throng_attack_event
EVENT_MEMBERS(attack_members, MEMBER(attacker, REF), MEMBER(victim, REF), MEMBER(from, POINT), MEMBER(to, POINT));
#undef RECORD
#define RECORD throng_damage_event
EVENT_MEMBERS(damage_members, MEMBER(victim, REF), MEMBER(user_data, INT64), CREDIT_MEMBERS, MEMBER(tag, INT),
              MEMBER(hitbox, INT), MEMBER(amount, FLOAT), MEMBER(knockback, FLOAT), MEMBER(point, POINT),
              MEMBER(direction, POINT));
#undef RECORD
#define RECORD throng_death_event
EVENT_MEMBERS(death_members, AGENT_MEMBERS, MEMBER(archetype, ARCHETYPE), MEMBER(position, POINT), CREDIT_MEMBERS,
              MEMBER(tag, INT), MEMBER(hitbox, INT), MEMBER(target, TARGET));
#undef RECORD
#define RECORD throng_impact_event
EVENT_MEMBERS(impact_members, CREDIT_MEMBERS, MEMBER(what, REF), MEMBER(tag, INT), MEMBER(point, POINT),
              MEMBER(normal, POINT));
#undef RECORD
#define RECORD throng_trigger_event
EVENT_MEMBERS(trigger_members, AGENT_MEMBERS, NODE_MEMBER(trigger, TRIGGER), MEMBER(entered, BOOL));
#undef RECORD
#define RECORD throng_break_event
EVENT_MEMBERS(break_members, NODE_MEMBER(prop, PROP), CREDIT_MEMBERS);
#undef RECORD
#define RECORD throng_population_event
EVENT_MEMBERS(population_members, AGENT_MEMBERS, MEMBER(archetype, ARCHETYPE), MEMBER(position, POINT),
              NODE_MEMBER(director, DIRECTOR));
#undef RECORD
#define RECORD throng_encounter_event
EVENT_MEMBERS(encounter_members, NODE_MEMBER(director, DIRECTOR));
#undef RECORD
#define RECORD throng_link_event
EVENT_MEMBERS(link_members, AGENT_MEMBERS, NODE_MEMBER(link, LINK), MEMBER(entered, BOOL), MEMBER(backward, BOOL));
#undef RECORD
#define RECORD throng_attention_event
EVENT_MEMBERS(attention_members, AGENT_MEMBERS, MEMBER(quarry, REF), MEMBER(acquired, BOOL));
#undef RECORD
#define RECORD throng_order_event
EVENT_MEMBERS(order_members, MEMBER(order, INT64), MEMBER(kind, INT), MEMBER(outcome, INT));
#undef RECORD

#define EVENT_KIND(name, members)                     \
    {                                                 \
#name, offsetof(throng_events, name), members \
    }
static const struct {
    const char *name;
    size_t offset;
    const record_member *members;
} event_kinds[] = {
    EVENT_KIND(arrivals, arrival_members),     EVENT_KIND(crushed, crush_members),
    EVENT_KIND(falls, fall_members),           EVENT_KIND(attacks, attack_members),
    EVENT_KIND(damage, damage_members),        EVENT_KIND(deaths, death_members),
    EVENT_KIND(impacts, impact_members),       EVENT_KIND(triggers, trigger_members),
    EVENT_KIND(breaks, break_members),         EVENT_KIND(spawns, population_members),
    EVENT_KIND(despawns, population_members),  EVENT_KIND(relocations, population_members),
    EVENT_KIND(encounters, encounter_members), EVENT_KIND(links, link_members),
    EVENT_KIND(attention, attention_members),  EVENT_KIND(orders, order_members),
};

static gd_value get_events(gd_invocation call)
{
    const world_node *world = call.self;
    const char *events = (const char *)throng_world_events(world->sim), *name = gd_to_text(call.args[0]), *names = "";
    for (int i = 0; i < COUNT_OF(event_kinds); i++)
        if (strcmp(name, event_kinds[i].name) == 0)
            return records_value(world, event_kinds[i].members,
                                 *(const throng_event_array *)(events + event_kinds[i].offset));
    for (int i = 0; i < COUNT_OF(event_kinds); i++)
        names = gd_format("%s%s%s", names, i ? ", " : "", event_kinds[i].name);
    return gd_error("there is no kind of event \"%s\". The kinds are: %s.", name, names);
}

#define FOR_EVENTS(type, array)                                                                                  \
    for (const type *event = (array).data, *end = (array).count ? throng_event_at(array, (array).count) : event; \
         event != end; event = (const type *)((const char *)event + (array).stride))

// The events of a kind, or none when nothing is connected to the world's signal for them.
static throng_event_array heard(const world_node *world, const char *signal, throng_event_array events)
{
    if (events.count > 0 && !gd_to_bool(gd_call(gd_self(world), "has_connections", gd_name(signal)))) events.count = 0;
    return events;
}

static gd_value node_of(const world_node *world, throng_kind kind, const void *id)
{
    return value_at(world, VALUE_ID_OF + kind, id);
}
static gd_value vector_of(const world_node *world, throng_vec3 point)
{
    return point_value(world->instance.dimensions, point);
}

static void emit_combat_events(const world_node *world, const throng_events *events, gd_value self)
{
    throng_event_array attacks = heard(world, "agent_attacked", events->attacks),
                       damage = heard(world, "agent_damaged", events->damage);
    throng_event_array kills = heard(world, "agent_killed", events->deaths),
                       impacts = heard(world, "shot_ended", events->impacts);
    FOR_EVENTS(throng_attack_event, attacks)
        if (event->attacker.kind == THRONG_KIND_AGENT)
            gd_emit(self, "agent_attacked", world_thing_value(world, event->attacker),
                    world_thing_value(world, event->victim));
    FOR_EVENTS(throng_attack_event, events->attacks)
        if (event->attacker.kind == THRONG_KIND_TURRET)
            gd_emit(world_thing_value(world, event->attacker), "fired", agent_value(throng_ref_agent(event->victim)),
                    vector_of(world, event->to));
    FOR_EVENTS(throng_impact_event, impacts)
        gd_emit(self, "shot_ended", vector_of(world, event->point), vector_of(world, event->normal),
                world_thing_value(world, event->what), gd_int(event->tag));
    FOR_EVENTS(throng_damage_event, damage)
        if (event->victim.kind == THRONG_KIND_AGENT)
            gd_emit(self, "agent_damaged", world_thing_value(world, event->victim), gd_float(event->amount),
                    world_thing_value(world, event->owner));
    FOR_EVENTS(throng_damage_event, events->damage) {
        if (event->victim.kind == THRONG_KIND_AGENT) continue;
        throng_vec3 impulse = {event->direction.x * event->knockback, event->direction.y * event->knockback,
                               event->direction.z * event->knockback};
        gd_emit(world_thing_value(world, event->victim), "damaged", gd_float(event->amount),
                world_thing_value(world, event->owner), vector_of(world, impulse));
    }
    FOR_EVENTS(throng_death_event, events->deaths) {
        if (event->agent.generation) gd_emit(self, "agent_died", agent_value(event->agent));
        if (event->target.generation) gd_emit(node_of(world, THRONG_KIND_TARGET, &event->target), "died");
    }
    FOR_EVENTS(throng_death_event, kills)
        if (event->agent.generation)
            gd_emit(self, "agent_killed", agent_value(event->agent), vector_of(world, event->position),
                    world_archetype_of(world, event->archetype), world_thing_value(world, event->owner));
    FOR_EVENTS(throng_break_event, events->breaks) gd_emit(node_of(world, THRONG_KIND_PROP, &event->prop), "broken");
}

static void emit_movement_events(const world_node *world, const throng_events *events, gd_value self)
{
    FOR_EVENTS(throng_arrival_event, events->arrivals) {
        gd_value target = node_of(world, THRONG_KIND_TARGET, &event->target);
        gd_emit(self, "agent_arrived", agent_value(event->agent), target);
        gd_emit(target, "agent_arrived", agent_value(event->agent));
    }
    FOR_EVENTS(throng_crush_event, events->crushed)
        gd_emit(self, "agent_crushed", agent_value(event->agent),
                node_of(world, THRONG_KIND_COLLIDER, &event->collider));
    FOR_EVENTS(throng_fall_event, events->falls) gd_emit(self, "agent_fell", agent_value(event->agent));
    FOR_EVENTS(throng_trigger_event, events->triggers)
        gd_emit(node_of(world, THRONG_KIND_TRIGGER, &event->trigger), event->entered ? "agent_entered" : "agent_exited",
                agent_value(event->agent));
    FOR_EVENTS(throng_link_event, events->links)
        gd_emit(node_of(world, THRONG_KIND_LINK, &event->link), event->entered ? "agent_entered" : "agent_exited",
                agent_value(event->agent), gd_bool(event->backward));
    FOR_EVENTS(throng_attention_event, events->attention)
        gd_emit(self, event->acquired ? "agent_noticed" : "agent_lost_track", agent_value(event->agent),
                world_thing_value(world, event->quarry));
    FOR_EVENTS(throng_order_event, events->orders)
        gd_emit(self, "order_finished", id_value(event->order.index, event->order.generation), gd_int(event->outcome));
}

static void listen_for(world_node *world, throng_bool *is_heard, gd_value node, const char *signal)
{
    if (*is_heard || !gd_to_bool(gd_call(node, "has_connections", gd_name(signal)))) return;
    *is_heard = true;
    world->settings_stamp = 0;
}

void world_listen(world_node *world)
{
    throng_event_settings *events = &world->heard_events;
    gd_value self = gd_self(world);
    listen_for(world, &events->arrivals, self, "agent_arrived");
    listen_for(world, &events->crushed, self, "agent_crushed");
    listen_for(world, &events->falls, self, "agent_fell");
    listen_for(world, &events->attention, self, "agent_noticed");
    listen_for(world, &events->attention, self, "agent_lost_track");
    for (size_t i = 0; i < world->entities.count && !events->arrivals; i++) {
        const entity_node *node = world->entities.items[i];
        if (node->instance.def == &target_class && node->def.target.destination)
            listen_for(world, &events->arrivals, gd_self(node), "agent_arrived");
    }
}

void world_emit_events(world_node *world)
{
    const throng_events *events = throng_world_events(world->sim);
    gd_value self = gd_self(world);
    FOR_EVENTS(throng_population_event, events->despawns) gd_emit(self, "agent_despawned", agent_value(event->agent));
    FOR_EVENTS(throng_population_event, events->spawns) {
        gd_emit(self, "agent_spawned", agent_value(event->agent));
        gd_emit(node_of(world, THRONG_KIND_DIRECTOR, &event->director), "agent_spawned", agent_value(event->agent));
    }
    FOR_EVENTS(throng_population_event, events->relocations) gd_emit(self, "agent_recycled", agent_value(event->agent));
    emit_movement_events(world, events, self);
    emit_combat_events(world, events, self);
    FOR_EVENTS(throng_encounter_event, events->encounters)
        gd_emit(node_of(world, THRONG_KIND_DIRECTOR, &event->director), "encounter_finished");
}

void bind_world_events(gd_class *class)
{
    static const char *const signals[][3] = {
        {"agent_died(agent: int)", "deaths", "An agent's health has run out, and it is stale by now."},
        {"agent_killed(agent: int, position: Vector#, archetype: ThrongArchetype, killer: Variant)", "deaths",
         "Follows [signal agent_died], with what can no longer be read from the agent. [param killer] is an agent, a "
         "node or null."},
        {"agent_damaged(agent: int, amount: float, source: Variant)", "damage",
         "An agent has been dealt a blow. [param source] is an agent, a node or null."},
        {"agent_attacked(agent: int, victim: Variant)", "attacks",
         "An agent has begun a swing, or has fired, at an agent or a node."},
        {"shot_ended(position: Vector#, normal: Vector#, what: Variant, tag: int)", "impacts",
         "A shot has ended: on an agent, on a node, or with null at the end of its range."},
        {"agent_spawned(agent: int)", "spawns", "A spawner or the recycler has spawned an agent."},
        {"agent_despawned(agent: int)", "despawns", "The recycler has despawned an agent, or its ground has gone."},
        {"agent_recycled(agent: int)", "relocations", "The recycler has moved an agent."},
        {"agent_arrived(agent: int, target: ThrongTarget#D)", "arrivals",
         "An agent has come to rest at a destination, or with null at the point of an order."},
        {"agent_crushed(agent: int, body: Node)", "crushed",
         "A moving body, or with null a flow modifier, has pressed an agent against a wall."},
        {"agent_fell(agent: int)", "falls",
         "An agent has fallen to the kill height. It stays there until you despawn or relocate it."},
        {"agent_noticed(agent: int, quarry: Variant)", "attention",
         "An agent has become aware of a target, or has picked a hostile."},
        {"agent_lost_track(agent: int, quarry: Variant)", "attention", "An agent has lost its target or its hostile."},
        {"order_finished(order: int, outcome: int)", "orders", "An order has ended, with an [enum OrderOutcome]."},
    };
    for (int i = 0; i < COUNT_OF(signals); i++)
        gd_bind_signal(class, signals[i][0],
                       gd_format(has_word("arrivals crushed falls attention", signals[i][1])
                                     ? "%s Connecting to it turns on [member ThrongSettings.events_%s]."
                                     : "%s It needs [member ThrongSettings.events_%s].",
                                 signals[i][2], signals[i][1]));
    const char *help = "All that is known about the last physics frame's events of one kind. Call it from [signal "
                       "stepped]. The kinds are:";
    for (int i = 0; i < COUNT_OF(event_kinds); i++)
        help = with_keys(gd_format("%s\n- [code]\"%s\"[/code].", help, event_kinds[i].name), event_kinds[i].members);
    bind_world_method(class, "get_events(kind: String) -> Array[Dictionary]", get_events, help);
}
