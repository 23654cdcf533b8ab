// The record types of events, which a save holds until they are reported.
#ifndef THRONG_GAMEPLAY_EVENT_RECORDS_H
#define THRONG_GAMEPLAY_EVENT_RECORDS_H

#include "base/serialize/record.h"

extern const record_type thg_arrival_event_record, thg_crush_event_record, thg_fall_event_record,
    thg_attack_event_record, thg_damage_event_record, thg_death_event_record, thg_impact_event_record,
    thg_trigger_event_record, thg_break_event_record, thg_population_event_record, thg_encounter_event_record,
    thg_link_event_record, thg_attention_event_record, thg_order_event_record;

#endif
