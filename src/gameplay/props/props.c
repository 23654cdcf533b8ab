#include "gameplay/props/props.h"

#include "base/error.h"
#include "nav/surface/surface.h"

// Routes learn of a prop's wounds in this many stages, since each has the fields built again.
#define HEALTH_STAGES 4.0f
#define MOST_COST 255.0f

// What a metre of a breakable prop's ground is worth, for crossing it to be worth its detour.
static float breaking_cost(const playing *game, const prop *own)
{
    const throng_prop_def *def = &own->def;
    float cell = game->step->navigator ? thg_navigator_surface(game->step->navigator)->frame.cell_size : 0.5f;
    float thickness = 2 * min_float(def->half_extents.x, def->half_extents.z);
    // A stamp takes the cells whose centres are within half a cell of it.
    thickness = ceilf(thickness / cell - 0.01f) * cell;
    float left = ceilf((1 - own->damage_taken / def->health) * HEALTH_STAGES) / HEALTH_STAGES;
    return clamp_float(1 + def->detour * left / max_float(thickness, cell), 1, MOST_COST);
}

static throng_modifier_def modifier_for(const playing *game, const prop *own)
{
    throng_modifier_def def = throng_default_modifier_def();
    bool breakable = own->def.kind == THRONG_PROP_BREAKABLE, stands = prop_is_solid(own);
    def.position = own->def.position;
    def.yaw = own->def.yaw;
    def.half_extents = own->def.half_extents;
    def.blocks_agents = breakable && stands;
    def.route = def.blocks_agents                  ? THRONG_ROUTE_COSTLY
                : stands && own->def.blocks_routes ? THRONG_ROUTE_BLOCKED
                                                   : THRONG_ROUTE_FREE;
    def.cost = def.blocks_agents ? breaking_cost(game, own) : 1;
    return def;
}

static bool has_crate(const prop *own) { return own->def.kind != THRONG_PROP_BREAKABLE && !own->def.open; }

// A crate is put in place between steps, so it sweeps nobody.
static throng_status add_crate(const playing *game, uint32_t index, prop *next, throng_error *error)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    def.position = next->def.position;
    def.rotation = throng_quat_of_yaw(next->def.yaw);
    def.half_extents = next->def.half_extents;
    def.user_data = index;
    return thg_colliders_add(&game->play->prop_colliders, game->heap, &def, &next->collider, error);
}

static throng_status put_modifier(const playing *game, uint32_t index, prop *next, throng_error *error)
{
    throng_modifier_def def = modifier_for(game, next);
    modifier_set *set = game->modifiers;
    bool blocked = next->modifier.generation && set->items[next->modifier.index].def.blocks_agents;
    if (next->modifier.generation)
        TRY(thg_modifiers_change(set, game->host, next->modifier.index, &def, error));
    else
        TRY(thg_modifiers_add(set, game->host, &def, &next->modifier.index, error));
    next->modifier.generation = set->ids.generations[next->modifier.index];
    set->items[next->modifier.index].owner = index + 1;
    if (def.blocks_agents && !blocked)
        thg_crowd_evict_from_footprint(game->crowd, game->step, &set->items[next->modifier.index].footprint);
    return THRONG_OK;
}

throng_status thg_store_prop_state(const playing *game, uint32_t index, prop next, throng_error *error)
{
    gameplay *play = game->play;
    prop *stored = ITEM_AT(prop, &play->props, index);
    vec3 old = stored->def.half_extents, half = next.def.half_extents;
    bool keeps_crate =
        has_crate(&next) && next.collider.generation && old.x == half.x && old.y == half.y && old.z == half.z;
    // With this room, all that follows the modifier goes through.
    if (has_crate(&next) && !keeps_crate && !thg_colliders_reserve_one(&play->prop_colliders, game->heap))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a prop");
    TRY(put_modifier(game, index, &next, error));
    if (!keeps_crate && next.collider.generation) {
        thg_colliders_remove(&play->prop_colliders, game->heap, next.collider, NULL);
        next.collider = (throng_collider_id){0};
    }
    if (keeps_crate)
        thg_colliders_move(&play->prop_colliders, next.collider,
                           (collider_placement){next.def.position, throng_quat_of_yaw(next.def.yaw)}, NULL);
    else if (has_crate(&next))
        add_crate(game, index, &next, NULL);
    thg_colliders_end_step(&play->prop_colliders);
    *stored = next;
    return THRONG_OK;
}

void thg_remove_prop_from_level(const playing *game, const prop *old)
{
    thg_modifiers_remove(game->modifiers, game->host, old->modifier.index);
    if (old->collider.generation) thg_colliders_remove(&game->play->prop_colliders, game->heap, old->collider, NULL);
}

void thg_damage_prop(const playing *game, uint32_t index, float amount, instigator dealer)
{
    slot_map *props = &game->play->props;
    prop next = *ITEM_AT(prop, props, index);
    next.damage_taken = min_float(next.damage_taken + amount, next.def.health);
    note_memory(game, thg_store_prop_state(game, index, next, NULL) == THRONG_OK);
    if (!prop_is_solid(&next))
        raise_event(game, EVENT_BREAKS,
                    &(throng_break_event){
                        0, next.def.user_data, {index, props->ids.generations[index]}, dealer.source, dealer.owner});
}
