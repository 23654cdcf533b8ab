// Props. Each has a flow modifier of its own. A breakable one blocks by that; the others have a crate, which agents are
// moved out of.
#ifndef THRONG_GAMEPLAY_PROPS_PROPS_H
#define THRONG_GAMEPLAY_PROPS_PROPS_H

#include "gameplay/query/proximity.h"

// Brings the modifier and the crate of a prop, new or not, into line with `next`, and then stores that at its index. On
// failure nothing changes.
throng_status thg_store_prop_state(const playing *game, uint32_t index, prop next, throng_error *error);

// Takes away a prop's modifier and its crate.
void thg_remove_prop_from_level(const playing *game, const prop *old);

// Moves a sliding one on by a step, under a force in newtons.
void thg_slide_prop(const playing *game, uint32_t index, vec2 force);

void thg_damage_prop(const playing *game, uint32_t index, float amount, instigator dealer);

static inline bool prop_is_solid(const prop *own)
{
    return !own->def.open && (own->def.kind != THRONG_PROP_BREAKABLE || own->damage_taken < own->def.health);
}

// Null unless it is a breakable prop that is neither open nor broken.
static inline prop *find_solid_breakable(const gameplay *play, throng_ref ref)
{
    prop *found =
        id_pool_is_live(&play->props.ids, ref.index, ref.generation) ? ITEM_AT(prop, &play->props, ref.index) : NULL;
    return found && found->def.kind == THRONG_PROP_BREAKABLE && prop_is_solid(found) ? found : NULL;
}

static inline upright_shape prop_upright_shape(const throng_prop_def *def)
{
    world_pos foot = world_pos_from_vec3(def->position);
    foot.y -= def->half_extents.y;
    return (upright_shape){foot, thg_direction_of_yaw(def->yaw), vec3_xz(def->half_extents), 0,
                           2 * def->half_extents.y};
}

#endif
