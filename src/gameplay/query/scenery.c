#include "play/scenery.h"

#include "level/cast.h"
#include "play/bare_surface.h"

// Metres of a line of sight that do not count, so that it can begin on the ground.
#define SIGHT_SKIN 0.01f

enum { LEVEL, BLOCKERS, CRATES };

scenery_set scenery_set_for(const playing *game, int which, uint32_t mask)
{
    const collider_set *sets[SCENERY_SETS] = {
        [LEVEL] = game->step->level.colliders, [BLOCKERS] = game->step->level.blockers, [CRATES] = &game->play->crates};
    return (scenery_set){sets[which], which == LEVEL || !mask ? mask : UINT32_MAX};
}

static throng_hit name_prop(const play *play, uint32_t index)
{
    return (throng_hit){sizeof(throng_hit), ref_in(&play->props, THRONG_KIND_PROP, index),
                        .user_data = ITEM_AT(prop, &play->props, index)->def.user_data};
}

throng_hit scenery_name(const playing *game, int which, const collider *met)
{
    throng_collider_id id = colliders_id_of(scenery_set_for(game, which, 0).colliders, met);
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
    for (int which = 0; mask && which < SCENERY_SETS; which++) {
        scenery_set set = scenery_set_for(game, which, mask);
        touch first;
        const collider *met =
            colliders_cast(set.colliders, &(throng_cast_def){0, from, to, radius, set.layers, false}, &first);
        if (!met || first.share >= least) continue;
        least = first.share;
        *hit = scenery_name(game, which, met);
        hit->distance = first.share * vec3_length(vec3_sub(to, from));
        hit->point = vec3_add(from, first.point);
        hit->normal = first.normal;
    }
    return least < INFINITY;
}

bool scenery_cast(const playing *game, vec3 from, vec3 to, float radius, uint32_t mask, throng_hit *hit)
{
    const throng_surface *bare = bare_surface(game, mask);
    throng_hit wall = {.size = sizeof wall};
    bool is_met = cast_at_sets(game, from, to, radius, mask, hit);
    if (!bare || !bare_cast(bare, from, to, radius, &wall)) return is_met;
    if (!is_met || wall.distance < hit->distance) *hit = wall;
    return true;
}

bool is_in_sight(const playing *game, vec3 from, vec3 to, uint32_t mask, throng_ref subject)
{
    const throng_surface *bare = bare_surface(game, mask);
    if (bare && !bare_line_is_clear(bare, from, to, 0)) return false;
    vec3 along = vec3_sub(to, from);
    float length = vec3_length(along);
    throng_hit hit;
    return length <= SIGHT_SKIN ||
           !cast_at_sets(game, vec3_add(from, vec3_scale(along, SIGHT_SKIN / length)), to, 0, mask, &hit) ||
           same_ref(hit.what, subject);
}

place scenery_slide(const playing *game, walker body, int sets, place from, place to)
{
    uint32_t mask = body.layers;
    // Walls have the last word.
    for (int which = sets - 1; mask && which >= 0; which--) {
        scenery_set set = scenery_set_for(game, which, mask);
        body.colliders = set.colliders;
        body.layers = set.layers;
        if (set.colliders->count) to = pass_obstacles(&body, from, to).end;
    }
    const throng_surface *bare = bare_surface(game, mask);
    return bare ? bare_slide(bare, body.radius, from, to) : to;
}

float scenery_ground(const playing *game, walker body, place at, float depth)
{
    const level_view *level = &game->step->level;
    body.colliders = level->colliders;
    float ground = body.colliders->count ? probe_ground(&body, at, depth, game->step->settings->grounding.probe_radius)
                                         : -INFINITY;
    const throng_surface *bare = bare_surface(game, body.layers);
    float baked = bare ? bare_ground(bare, at) : -INFINITY;
    if (baked > -INFINITY) return baked >= at.y - depth ? max_float(ground, baked) : ground;
    return level->has_floor && at.y >= -body.step && at.y <= depth ? max_float(ground, 0) : ground;
}
