// The record types of vectors, boxes and ids.
#include "base/serialize/common_records.h"

#include "base/maths_3d.h"
#include "base/outline.h"

#define OWNER vec2
static const record_field vec2_fields[] = {NUMBER_FIELD("x", x), NUMBER_FIELD("z", z)};
const record_type thg_vec2_record = RECORD_TYPE(vec2_fields);
#undef OWNER

#define OWNER vec3
static const record_field vec3_fields[] = {NUMBER_FIELD("x", x), NUMBER_FIELD("y", y), NUMBER_FIELD("z", z)};
const record_type thg_vec3_record = RECORD_TYPE(vec3_fields);
#undef OWNER

// Fixed-point coordinates have names of their own, since their unit is not the metre.
#define OWNER world_pos
static const record_field world_pos_fields[] = {NUMBER_FIELD("fixed_x", x), NUMBER_FIELD("fixed_z", z),
                                                NUMBER_FIELD("y", y)};
const record_type thg_world_pos_record = RECORD_TYPE(world_pos_fields);
#undef OWNER

#define OWNER rigid_transform
static const record_field transform_fields[] = {
    NESTED_FIELD("position", position, thg_vec3_record),
    NESTED_FIELD("x_axis", x, thg_vec3_record),
    NESTED_FIELD("y_axis", y, thg_vec3_record),
    NESTED_FIELD("z_axis", z, thg_vec3_record),
};
const record_type thg_transform_record = RECORD_TYPE(transform_fields);
#undef OWNER

#define OWNER bounds
static const record_field bounds_fields[] = {
    NESTED_FIELD("min", min, thg_vec3_record),
    NESTED_FIELD("max", max, thg_vec3_record),
};
const record_type thg_bounds_record = RECORD_TYPE(bounds_fields);
#undef OWNER

#define OWNER outline
static const record_field outline_fields[] = {
    NESTED_FIELD("centre", centre, thg_world_pos_record),
    NESTED_FIELD("forward", forward, thg_vec2_record),
    NESTED_FIELD("half_extents", half_extents, thg_vec2_record),
    NUMBER_FIELD("radius", radius),
    NUMBER_FIELD("owner", owner),
};
const record_type thg_outline_record = RECORD_TYPE(outline_fields);
#undef OWNER

#define OWNER throng_agent_id
static const record_field id_fields[] = {NUMBER_FIELD("index", index), NUMBER_FIELD("generation", generation)};
const record_type thg_id_record = RECORD_TYPE(id_fields);
#undef OWNER

#define OWNER throng_archetype_id
static const record_field archetype_id_fields[] = {NUMBER_FIELD("index", index)};
const record_type thg_archetype_id_record = RECORD_TYPE(archetype_id_fields);
#undef OWNER

#define OWNER throng_ref
static const record_field ref_fields[] = {
    NUMBER_FIELD("kind", kind),
    NUMBER_FIELD("index", index),
    NUMBER_FIELD("generation", generation),
};
const record_type thg_ref_record = RECORD_TYPE(ref_fields);
#undef OWNER
