// Runs a cast, a slide or a ground probe on each part of the scenery, and combines the results.
#include "gameplay/query/scenery.h"

#include "collision/cast.h"
#include "gameplay/props/props.h"
#include "gameplay/query/bare_surface.h"

// A line of sight ignores its first so many metres, so that it can begin on the ground.
#define SIGHT_SKIN 0.01f

scenery_colliders thg_scenery_get_colliders(const scenery *scenery, scenery_set set, uint32_t mask)
{
    const collider_set *sets[SCENERY_SET_COUNT] = {[SCENERY_LEVEL] = scenery->step->level.colliders,
                                                   [SCENERY_BLOCKERS] = scenery->step->level.blockers,
                                                   [SCENERY_PROPS] = scenery->prop_colliders};
    return (scenery_colliders){sets[set], set == SCENERY_LEVEL || !mask ? mask : UINT32_MAX};
}

const throng_surface *thg_scenery_bare_surface(const scenery *scenery, uint32_t mask)
{
    const crowd_step *step = scenery->step;
    bool is_bare = scenery->surface_is_bare || !step->level.colliders->count;
    return mask && step->navigator && is_bare ? thg_navigator_surface(step->navigator) : NULL;
}

static throng_hit identify_prop(const slot_map *props, uint32_t index)
{
    return (throng_hit){sizeof(throng_hit), entity_ref(props, THRONG_KIND_PROP, index),
                        .user_data = ITEM_AT(const prop, props, index)->def.user_data};
}

throng_hit thg_scenery_identify(const scenery *scenery, scenery_set set, const collider *collider)
{
    if (set == SCENERY_LEVEL) {
        throng_collider_id id = colliders_id_of(scenery->step->level.colliders, collider);
        return (throng_hit){
            sizeof(throng_hit), {THRONG_KIND_COLLIDER, id.index, id.generation}, .user_data = collider->def.user_data};
    }
    // In the other sets, a collider's user data is the index of its prop or its modifier.
    uint32_t index = (uint32_t)collider->def.user_data;
    if (set == SCENERY_PROPS) return identify_prop(scenery->props, index);
    uint32_t owner = scenery->modifiers->items[index].owner;
    if (owner) return identify_prop(scenery->props, owner - 1);
    return (throng_hit){sizeof(throng_hit),
                        .what = {THRONG_KIND_MODIFIER, index, scenery->modifiers->ids.generations[index]},
                        .user_data = scenery->modifiers->items[index].def.user_data};
}

// As thg_scenery_cast, without the bare surface.
static bool cast_against_colliders(const scenery *scenery, vec3 from, vec3 to, float radius, uint32_t mask,
                                   throng_hit *hit)
{
    float min_fraction = INFINITY;
    for (scenery_set set = 0; mask && set < SCENERY_SET_COUNT; set++) {
        scenery_colliders part = thg_scenery_get_colliders(scenery, set, mask);
        sweep_hit first;
        const collider *found =
            thg_colliders_cast(part.colliders, &(throng_cast_def){0, from, to, radius, part.layers, false}, &first);
        if (!found || first.fraction >= min_fraction) continue;
        min_fraction = first.fraction;
        *hit = thg_scenery_identify(scenery, set, found);
        hit->distance = first.fraction * vec3_length(vec3_sub(to, from));
        hit->point = vec3_add(from, first.point);
        hit->normal = first.normal;
    }
    return min_fraction < INFINITY;
}

bool thg_scenery_cast(const scenery *scenery, vec3 from, vec3 to, float radius, uint32_t mask, throng_hit *hit)
{
    const throng_surface *bare = thg_scenery_bare_surface(scenery, mask);
    throng_hit wall = {.size = sizeof wall};
    bool has_hit = cast_against_colliders(scenery, from, to, radius, mask, hit);
    if (!bare || !thg_bare_surface_cast(bare, from, to, radius, &wall)) return has_hit;
    if (!has_hit || wall.distance < hit->distance) *hit = wall;
    return true;
}

bool thg_find_occluder(const scenery *scenery, vec3 from, vec3 to, uint32_t mask, occluder *found)
{
    for (scenery_set set = 0; mask && set < SCENERY_SET_COUNT; set++) {
        scenery_colliders part = thg_scenery_get_colliders(scenery, set, mask);
        if (!part.colliders->count) continue;
        vec3 delta = vec3_sub(to, from);
        float length = vec3_length(delta);
        if (length <= SIGHT_SKIN) break;
        vec3 start = vec3_add(from, vec3_scale(delta, SIGHT_SKIN / length));
        if (!thg_colliders_block_line(part.colliders, start, to, part.layers, found)) continue;
        for (int32_t i = 0; found && i < found->corner_count; i++)
            found->corners[i] = vec3_add(found->corners[i], vec3_sub(start, from));
        return true;
    }
    if (found) found->corner_count = 0;
    const throng_surface *bare = thg_scenery_bare_surface(scenery, mask);
    return bare && !thg_bare_surface_line_is_clear(bare, from, to, 0);
}

bool thg_has_line_of_sight(const scenery *scenery, vec3 from, vec3 to, uint32_t mask, throng_ref subject)
{
    // Only for a subject that is part of the scenery does it matter which hit comes first.
    if (!subject.kind || subject.kind == THRONG_KIND_AGENT || subject.kind == THRONG_KIND_TARGET)
        return !thg_find_occluder(scenery, from, to, mask, NULL);
    const throng_surface *bare = thg_scenery_bare_surface(scenery, mask);
    if (bare && !thg_bare_surface_line_is_clear(bare, from, to, 0)) return false;
    vec3 delta = vec3_sub(to, from);
    float length = vec3_length(delta);
    throng_hit hit;
    return length <= SIGHT_SKIN ||
           !cast_against_colliders(scenery, vec3_add(from, vec3_scale(delta, SIGHT_SKIN / length)), to, 0, mask,
                                   &hit) ||
           refs_equal(hit.what, subject);
}

world_pos thg_scenery_slide(const scenery *scenery, character body, scenery_set last_set, world_pos from, world_pos to)
{
    uint32_t mask = body.layers;
    // The level's walls come last, so that no other set can push the body into one.
    for (int set = (int)last_set; mask && set >= SCENERY_LEVEL; set--) {
        scenery_colliders part = thg_scenery_get_colliders(scenery, (scenery_set)set, mask);
        body.colliders = part.colliders;
        body.layers = part.layers;
        if (part.colliders->count) to = thg_character_slide(&body, from, to).end;
    }
    const throng_surface *bare = thg_scenery_bare_surface(scenery, mask);
    return bare ? thg_bare_surface_slide(bare, body.radius, from, to) : to;
}

float thg_scenery_ground_height(const scenery *scenery, character body, world_pos feet, float depth)
{
    const level_view *level = &scenery->step->level;
    body.colliders = level->colliders;
    float ground = body.colliders->count
                       ? thg_character_probe_ground(&body, feet, depth, scenery->step->settings->grounding.probe_radius)
                       : -INFINITY;
    const throng_surface *bare = thg_scenery_bare_surface(scenery, body.layers);
    float baked = bare ? thg_bare_surface_ground_height(bare, feet) : -INFINITY;
    if (baked > -INFINITY) return baked >= feet.y - depth ? max_float(ground, baked) : ground;
    return level->has_floor && feet.y >= -body.step_height && feet.y <= depth ? max_float(ground, 0) : ground;
}
