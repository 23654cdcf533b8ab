// Props: upright boxes that a crowd breaks, pushes or is pushed by. Every prop owns a flow modifier. A breakable prop
// blocks agents with that modifier. Any other has a box collider, which agents are moved out of.
#ifndef THRONG_GAMEPLAY_PROPS_PROPS_H
#define THRONG_GAMEPLAY_PROPS_PROPS_H

#include "gameplay/entity_kind.h"
#include "gameplay/query/proximity.h"
#include "gameplay/query/scenery.h"
#include "throng/prop.h"

typedef struct prop {
    throng_prop_def def;
    throng_modifier_id modifier;
    throng_collider_id collider; // Null for a breakable prop, and while a prop is open.
    float damage_taken;
    vec2 velocity;          // Only a sliding prop has any.
    int32_t pressing_count; // How many agents pressed on it in the last step.
} prop;

extern const throng_param_table thg_prop_def_table;
extern const entity_kind thg_prop_kind;

// What it takes to change a prop, and its collider and its modifier with it.
typedef struct prop_context {
    slot_map *props;
    collider_set *colliders;
    entity_host host;
} prop_context;

// The mean force and torque of the crowd on a prop, over a frame's steps. They depend on how frames are paced, so they
// are not part of the state.
typedef struct prop_load {
    vec2 force;
    float torque;
} prop_load;

// Indexed as the props are. Its count stays 0, and its capacity says how many props have an entry.
typedef LIST_OF(prop_load) prop_load_list;

static inline prop_load prop_load_at(const prop_load_list *loads, uint32_t index)
{
    return (int32_t)index < loads->capacity ? loads->items[index] : (prop_load){{0, 0}, 0};
}

// Whether a prop is neither open nor broken.
static inline bool prop_is_solid(const prop *prop)
{
    return !prop->def.open && (prop->def.kind != THRONG_PROP_BREAKABLE || prop->damage_taken < prop->def.health);
}

// Null unless the id names a breakable prop that is solid.
static inline const prop *find_solid_breakable(const slot_map *props, throng_ref ref)
{
    const prop *found =
        id_pool_is_live(&props->ids, ref.index, ref.generation) ? ITEM_AT(const prop, props, ref.index) : NULL;
    return found && found->def.kind == THRONG_PROP_BREAKABLE && prop_is_solid(found) ? found : NULL;
}

static inline upright_shape prop_upright_shape(const throng_prop_def *def)
{
    world_pos base = world_pos_from_vec3(def->position);
    base.y -= def->half_extents.y;
    return (upright_shape){base, thg_direction_of_yaw(def->yaw), vec3_xz(def->half_extents), 0,
                           2 * def->half_extents.y};
}

// Updates a prop's modifier and collider to match `next`, creating them if need be, and then stores `next` at the
// index. On failure nothing changes.
throng_status thg_store_prop_state(const prop_context *context, uint32_t index, prop next, throng_error *error);

// Gives health back to a breakable prop, broken or not.
throng_status thg_repair_prop(const prop_context *context, uint32_t index, float health, throng_error *error);

// Checks that loaded props, their colliders and their modifiers refer to each other.
bool thg_validate_prop_parts(const slot_map *props, const collider_set *colliders, const modifier_set *modifiers);

// Moves agents out of the props that have colliders, adds their push to the means in `loads`, and moves the sliding
// props. `steps_averaged` counts the steps in those means. `slots` is scratch.
void thg_update_props(const prop_context *context, const scenery *scenery, prop_load_list *loads,
                      int32_t *steps_averaged, key_list *slots, step_allocator allocator);

// Moves a sliding prop by one step, under a force in newtons. `neighbours` is scratch. False when out of memory.
bool thg_slide_prop(const prop_context *context, const scenery *scenery, uint32_t index, vec2 force,
                    key_list *neighbours, step_allocator allocator);

#endif
