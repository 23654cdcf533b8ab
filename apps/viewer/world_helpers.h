// Shorthands for reading a world through the public API.
#ifndef THRONG_VIEWER_WORLD_HELPERS_H
#define THRONG_VIEWER_WORLD_HELPERS_H

#include "list.h"
#include "vector.h"

// A shape whose top is no higher than this many metres counts as ground, as it does for THRONG_FLOOR_AUTO.
#define GROUND_TOP 0.5f
// The height of the flag that is drawn on a destination, in metres.
#define FLAG_HEIGHT 3.0f

typedef LIST(throng_ref) ref_list;

// Replaces a list's contents with all of a world's entities of one kind.
void list_entities(const throng_world *world, throng_kind kind, ref_list *list);

// Converts a throng_ref to a typed id, as in ID_OF(turret, ref).
#define ID_OF(kind, ref) ((throng_##kind##_id){(ref).index, (ref).generation})

static inline bool refs_equal(throng_ref a, throng_ref b)
{
    return a.kind == b.kind && a.index == b.index && a.generation == b.generation;
}

// Whether a flow modifier is the one that a prop keeps at its own position. `props` lists the world's props.
bool modifier_belongs_to_prop(const throng_world *world, throng_ref modifier, const ref_list *props);

throng_settings world_settings(const throng_world *world);

// The time that a world has simulated.
double world_seconds(const throng_world *world);

vec3 target_velocity(const throng_world *world, throng_target_id target);

// Reads a target, at the position where it is drawn: `lag` seconds before the last step. Returns false if it is gone.
bool get_drawn_target(const throng_world *world, throng_target_id target, float lag, throng_target_def *def);

// Reads an agent's position in the same way.
bool get_drawn_agent_position(const throng_world *world, throng_agent_id agent, float lag, vec3 *position);

// The feet of the target or agent that carries an entity, or the origin if there is no carrier.
vec3 carrier_position(const throng_world *world, throng_ref carrier, float lag);

// The metres from a point down to the level, or to the endless floor.
float height_above_ground(const throng_world *world, vec3 point);

// Each finds a live agent, by the index of its id or by its storage slot, or returns the null id.
throng_agent_id agent_with_index(const throng_world *world, uint32_t index);
throng_agent_id agent_in_slot(const throng_world *world, int32_t slot);

#endif
