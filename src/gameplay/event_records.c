// How each kind of event is saved.
#include "gameplay/event_records.h"

#include "base/serialize/common_records.h"
#include "throng/event.h"

#define OWNER throng_arrival_event
static const record_field arrival_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("agent", agent, thg_id_record),
    NESTED_FIELD("target", target, thg_id_record),
    NESTED_FIELD("order", order, thg_id_record),
};
const record_type thg_arrival_event_record = RECORD_TYPE(arrival_event_fields);
#undef OWNER

#define OWNER throng_crush_event
static const record_field crush_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("agent", agent, thg_id_record),
    NESTED_FIELD("collider", collider, thg_id_record),
};
const record_type thg_crush_event_record = RECORD_TYPE(crush_event_fields);
#undef OWNER

#define OWNER throng_fall_event
static const record_field fall_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("agent", agent, thg_id_record),
};
const record_type thg_fall_event_record = RECORD_TYPE(fall_event_fields);
#undef OWNER

#define OWNER throng_attack_event
static const record_field attack_event_fields[] = {
    NUMBER_FIELD("step", step),
    NESTED_FIELD("attacker", attacker, thg_ref_record),
    NESTED_FIELD("victim", victim, thg_ref_record),
    NESTED_FIELD("from", from, thg_vec3_record),
    NESTED_FIELD("to", to, thg_vec3_record),
};
const record_type thg_attack_event_record = RECORD_TYPE(attack_event_fields);
#undef OWNER

#define OWNER throng_damage_event
static const record_field damage_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("victim", victim, thg_ref_record),
    NESTED_FIELD("source", source, thg_ref_record),
    NESTED_FIELD("owner", owner, thg_ref_record),
    NUMBER_FIELD("tag", tag),
    NUMBER_FIELD("hitbox", hitbox),
    NUMBER_FIELD("amount", amount),
    NUMBER_FIELD("knockback", knockback),
    NESTED_FIELD("point", point, thg_vec3_record),
    NESTED_FIELD("direction", direction, thg_vec3_record),
    UNUSED_FIELD(reserved),
};
const record_type thg_damage_event_record = RECORD_TYPE(damage_event_fields);
#undef OWNER

#define OWNER throng_death_event
static const record_field death_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("agent", agent, thg_id_record),
    NESTED_FIELD("archetype", archetype, thg_archetype_id_record),
    NESTED_FIELD("position", position, thg_vec3_record),
    NESTED_FIELD("source", source, thg_ref_record),
    NESTED_FIELD("owner", owner, thg_ref_record),
    NUMBER_FIELD("tag", tag),
    NUMBER_FIELD("hitbox", hitbox),
    NESTED_FIELD("target", target, thg_id_record),
};
const record_type thg_death_event_record = RECORD_TYPE(death_event_fields);
#undef OWNER

#define OWNER throng_impact_event
static const record_field impact_event_fields[] = {
    NUMBER_FIELD("step", step),
    NESTED_FIELD("source", source, thg_ref_record),
    NESTED_FIELD("owner", owner, thg_ref_record),
    NESTED_FIELD("what", what, thg_ref_record),
    NUMBER_FIELD("tag", tag),
    NESTED_FIELD("point", point, thg_vec3_record),
    NESTED_FIELD("normal", normal, thg_vec3_record),
};
const record_type thg_impact_event_record = RECORD_TYPE(impact_event_fields);
#undef OWNER

#define OWNER throng_trigger_event
static const record_field trigger_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("agent", agent, thg_id_record),
    NESTED_FIELD("trigger", trigger, thg_id_record),
    NUMBER_FIELD("entered", entered),
    UNUSED_FIELD(reserved),
};
const record_type thg_trigger_event_record = RECORD_TYPE(trigger_event_fields);
#undef OWNER

#define OWNER throng_break_event
static const record_field break_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("prop", prop, thg_id_record),
    NESTED_FIELD("source", source, thg_ref_record),
    NESTED_FIELD("owner", owner, thg_ref_record),
};
const record_type thg_break_event_record = RECORD_TYPE(break_event_fields);
#undef OWNER

#define OWNER throng_population_event
static const record_field population_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("agent", agent, thg_id_record),
    NESTED_FIELD("archetype", archetype, thg_archetype_id_record),
    NESTED_FIELD("position", position, thg_vec3_record),
    NESTED_FIELD("director", director, thg_id_record),
};
const record_type thg_population_event_record = RECORD_TYPE(population_event_fields);
#undef OWNER

#define OWNER throng_encounter_event
static const record_field encounter_event_fields[] = {
    NUMBER_FIELD("step", step),
    NESTED_FIELD("director", director, thg_id_record),
};
const record_type thg_encounter_event_record = RECORD_TYPE(encounter_event_fields);
#undef OWNER

#define OWNER throng_link_event
static const record_field link_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("agent", agent, thg_id_record),
    NESTED_FIELD("link", link, thg_id_record),
    NUMBER_FIELD("entered", entered),
    NUMBER_FIELD("backward", backward),
};
const record_type thg_link_event_record = RECORD_TYPE(link_event_fields);
#undef OWNER

#define OWNER throng_attention_event
static const record_field attention_event_fields[] = {
    NUMBER_FIELD("step", step),
    NUMBER_FIELD("user_data", user_data),
    NESTED_FIELD("agent", agent, thg_id_record),
    NESTED_FIELD("quarry", quarry, thg_ref_record),
    NUMBER_FIELD("acquired", acquired),
};
const record_type thg_attention_event_record = RECORD_TYPE(attention_event_fields);
#undef OWNER

#define OWNER throng_order_event
static const record_field order_event_fields[] = {
    NUMBER_FIELD("step", step),
    NESTED_FIELD("order", order, thg_id_record),
    NUMBER_FIELD("kind", kind),
    NUMBER_FIELD("outcome", outcome),
};
const record_type thg_order_event_record = RECORD_TYPE(order_event_fields);
#undef OWNER
