// Props. Each has a flow modifier of its own. A breakable one blocks by that; the others have a crate, which agents are
// moved out of.
#ifndef THRONG_PLAY_PROPS_H
#define THRONG_PLAY_PROPS_H

#include "play/near.h"

// Brings the modifier and the crate of a prop, new or not, into line with `next`, and then stores that at its index. On
// failure nothing changes.
throng_status put_prop(const playing *game, uint32_t index, prop next, throng_error *error);

// Takes away a prop's modifier and its crate.
void dismantle_prop(const playing *game, const prop *old);

// Moves a sliding one on by a step, under a force in newtons.
void slide_prop(const playing *game, uint32_t index, vec2 force);

void wound_prop(const playing *game, uint32_t index, float amount, blame dealer);

static inline bool prop_stands(const prop *own)
{
    return !own->def.open && (own->def.kind != THRONG_PROP_BREAKABLE || own->wounds < own->def.health);
}

// Null unless it is a breakable prop that is neither open nor broken.
static inline prop *standing_breakable(const play *play, throng_ref ref)
{
    prop *found =
        id_pool_resolves(&play->props.ids, ref.index, ref.generation) ? ITEM_AT(prop, &play->props, ref.index) : NULL;
    return found && found->def.kind == THRONG_PROP_BREAKABLE && prop_stands(found) ? found : NULL;
}

static inline upright upright_of_prop(const throng_prop_def *def)
{
    place foot = place_of(def->position);
    foot.y -= def->half_extents.y;
    return (upright){foot, direction_of_yaw(def->yaw), vec3_planar(def->half_extents), 0, 2 * def->half_extents.y};
}

#endif
