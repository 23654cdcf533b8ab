#include "gameplay/query/scenery.h"

#include "collision/cast.h"
#include "gameplay/query/bare_surface.h"

// Metres of a line of sight that do not count, so that it can begin on the ground.
#define SIGHT_SKIN 0.01f

enum { LEVEL, BLOCKERS, CRATES };

scenery_colliders thg_scenery_get_colliders(const playing *game, int which, uint32_t mask)
{
    const collider_set *sets[SCENERY_SET_COUNT] = {[LEVEL] = game->step->level.colliders,
                                                   [BLOCKERS] = game->step->level.blockers,
                                                   [CRATES] = &game->play->prop_colliders};
    return (scenery_colliders){sets[which], which == LEVEL || !mask ? mask : UINT32_MAX};
}

static throng_hit name_prop(const gameplay *play, uint32_t index)
{
    return (throng_hit){sizeof(throng_hit), entity_ref(&play->props, THRONG_KIND_PROP, index),
                        .user_data = ITEM_AT(prop, &play->props, index)->def.user_data};
}

throng_hit thg_scenery_identify(const playing *game, int which, const collider *met)
{
    throng_collider_id id = colliders_id_of(thg_scenery_get_colliders(game, which, 0).colliders, met);
    if (which == CRATES) return name_prop(game->play, (uint32_t)met->def.user_data);
    if (which == LEVEL)
        return (throng_hit){
            sizeof(throng_hit), {THRONG_KIND_COLLIDER, id.index, id.generation}, .user_data = met->def.user_data};
    uint32_t index = (uint32_t)met->def.user_data;
    uint32_t owner = game->modifiers->items[index].owner;
    if (owner) return name_prop(game->play, owner - 1);
    return (throng_hit){sizeof(throng_hit),
                        .what = {THRONG_KIND_MODIFIER, index, game->modifiers->ids.generations[index]}};
}

static bool cast_at_sets(const playing *game, vec3 from, vec3 to, float radius, uint32_t mask, throng_hit *hit)
{
    float least = INFINITY;
    for (int which = 0; mask && which < SCENERY_SET_COUNT; which++) {
        scenery_colliders set = thg_scenery_get_colliders(game, which, mask);
        sweep_hit first;
        const collider *met =
            thg_colliders_cast(set.colliders, &(throng_cast_def){0, from, to, radius, set.layers, false}, &first);
        if (!met || first.fraction >= least) continue;
        least = first.fraction;
        *hit = thg_scenery_identify(game, which, met);
        hit->distance = first.fraction * vec3_length(vec3_sub(to, from));
        hit->point = vec3_add(from, first.point);
        hit->normal = first.normal;
    }
    return least < INFINITY;
}

bool thg_scenery_cast(const playing *game, vec3 from, vec3 to, float radius, uint32_t mask, throng_hit *hit)
{
    const throng_surface *bare = find_bare_surface(game, mask);
    throng_hit wall = {.size = sizeof wall};
    bool is_met = cast_at_sets(game, from, to, radius, mask, hit);
    if (!bare || !thg_bare_surface_cast(bare, from, to, radius, &wall)) return is_met;
    if (!is_met || wall.distance < hit->distance) *hit = wall;
    return true;
}

bool thg_has_line_of_sight(const playing *game, vec3 from, vec3 to, uint32_t mask, throng_ref subject)
{
    const throng_surface *bare = find_bare_surface(game, mask);
    if (bare && !thg_bare_surface_line_is_clear(bare, from, to, 0)) return false;
    vec3 along = vec3_sub(to, from);
    float length = vec3_length(along);
    throng_hit hit;
    return length <= SIGHT_SKIN ||
           !cast_at_sets(game, vec3_add(from, vec3_scale(along, SIGHT_SKIN / length)), to, 0, mask, &hit) ||
           refs_equal(hit.what, subject);
}

world_pos thg_scenery_slide(const playing *game, character body, int sets, world_pos from, world_pos to)
{
    uint32_t mask = body.layers;
    // Walls have the last word.
    for (int which = sets - 1; mask && which >= 0; which--) {
        scenery_colliders set = thg_scenery_get_colliders(game, which, mask);
        body.colliders = set.colliders;
        body.layers = set.layers;
        if (set.colliders->count) to = thg_character_slide(&body, from, to).end;
    }
    const throng_surface *bare = find_bare_surface(game, mask);
    return bare ? thg_bare_surface_slide(bare, body.radius, from, to) : to;
}

float thg_scenery_ground_height(const playing *game, character body, world_pos at, float depth)
{
    const level_view *level = &game->step->level;
    body.colliders = level->colliders;
    float ground = body.colliders->count
                       ? thg_character_probe_ground(&body, at, depth, game->step->settings->grounding.probe_radius)
                       : -INFINITY;
    const throng_surface *bare = find_bare_surface(game, body.layers);
    float baked = bare ? thg_bare_surface_ground_height(bare, at) : -INFINITY;
    if (baked > -INFINITY) return baked >= at.y - depth ? max_float(ground, baked) : ground;
    return level->has_floor && at.y >= -body.step_height && at.y <= depth ? max_float(ground, 0) : ground;
}
