// The record types of the small structs that many saved structs contain.
#ifndef THRONG_BASE_SERIALIZE_COMMON_RECORDS_H
#define THRONG_BASE_SERIALIZE_COMMON_RECORDS_H

#include "base/serialize/record.h"

// A vec2 and a vec3 name their coordinates alike, so a member can change from the one to the other.
extern const record_type thg_vec2_record, thg_vec3_record, thg_world_pos_record;
extern const record_type thg_transform_record, thg_bounds_record, thg_outline_record;

// The first serves every id that is an index and a generation.
extern const record_type thg_id_record, thg_archetype_id_record, thg_ref_record;

#endif
