#include "gameplay/combat/projectiles.h"

#include "base/sort.h"
#include "gameplay/combat/status_effects.h"
#include "gameplay/query/query.h"
#include "gameplay/query/scenery.h"

// A blast goes off this many metres clear of the wall that its shot ends on.
#define BLAST_CLEARANCE 0.02f

static vec3 middle_of(const playing *game, const throng_hit *hit)
{
    int32_t slot = agents_slot_of(&game->crowd->agents, throng_ref_agent(hit->what));
    if (slot >= 0) return agent_centre(game->crowd, slot);
    if (hit->what.kind != THRONG_KIND_TARGET) return hit->point;
    const throng_target_def *prey = &game->crowd->targets.items[hit->what.index].def;
    return vec3_add(prey->position, (vec3){0, prey->height / 2, 0});
}

bool thg_apply_blast_damage(const playing *game, const throng_blast_def *def, throng_ref owner, bool by_game)
{
    gameplay *play = game->play;
    query within = make_query(THRONG_QUERY_SPHERE, def->position, def->position, def->radius, def->hurt_mask);
    within.target_mask = def->target_mask;
    // Any layer brings the props in.
    within.def.collider_mask = def->hurts_props ? 1u << 31 : 0;
    if (!thg_query_all_hits(game, &within) || !thg_reserve_for_hits(game, play->hits.count)) return false;
    // Cover is judged first, since the blast may break it.
    int32_t exposed = 0;
    for (int32_t i = 0; i < play->hits.count; i++) {
        const throng_hit *hit = &play->hits.items[i];
        if (thg_has_line_of_sight(game, def->position, middle_of(game, hit), def->cover_mask, hit->what))
            play->hits.items[exposed++] = *hit;
    }
    for (int32_t i = 0; i < exposed; i++) {
        const throng_hit *hit = &play->hits.items[i];
        float share = 1 - def->falloff * min_float(hit->distance / max_float(def->radius, 1e-9f), 1);
        thg_apply_hit(game, hit->what,
                      &(damage_hit){&def->damage,
                                    {def->source, owner},
                                    share,
                                    hit->point,
                                    vec3_normalize(vec3_sub(middle_of(game, hit), def->position)),
                                    0,
                                    by_game});
    }
    return true;
}

// A shot's part of the play's `victims`.
typedef struct victim_range {
    int32_t first, count;
} victim_range;

static uint64_t victim_key(throng_ref body)
{
    return (uint64_t)body.generation << 32 | body.index << 1 | (body.kind == THRONG_KIND_TARGET);
}

static bool has_hit(const gameplay *play, victim_range known, throng_ref body)
{
    if (!known.count) return false;
    const uint64_t *keys = play->victims.items + known.first;
    int32_t at = thg_lower_bound_key(keys, known.count, victim_key(body));
    return at < known.count && keys[at] == victim_key(body);
}

// Makes room past the end of `next_victims` for those of a shot, and for sorting them.
static bool prepare_victims(const playing *game, const projectile *shot)
{
    int32_t most = min_int(shot->pierced + game->play->hits.count, shot->weapon.pierce);
    return note_memory(game, LIST_RESERVE(&game->play->next_victims, game->heap, 2 * most));
}

// Its new victims are in that room already, after the place for the known.
static void keep_victims(gameplay *play, const projectile *shot, victim_range known)
{
    if (!shot->pierced) return;
    uint64_t *keys = play->next_victims.items + play->next_victims.count;
    if (known.count) memcpy(keys, play->victims.items + known.first, (size_t)known.count * sizeof *keys);
    if (shot->pierced > known.count) thg_sort_keys(keys, shot->pierced, keys + shot->pierced);
    play->next_victims.count += shot->pierced;
}

static bool end_shot(const playing *game, const projectile *shot, throng_ref source, const throng_hit *end)
{
    const throng_weapon *weapon = &shot->weapon;
    throng_blast_def blast = {0,
                              weapon->damage,
                              vec3_add(end->point, vec3_scale(end->normal, BLAST_CLEARANCE)),
                              weapon->blast_radius,
                              weapon->blast_falloff,
                              weapon->hurt_mask,
                              weapon->target_mask,
                              weapon->stop_mask,
                              weapon->hurts_props,
                              source};
    if (weapon->blast_radius > 0 && !thg_apply_blast_damage(game, &blast, shot->owner, false)) return false;
    raise_event(game, EVENT_IMPACTS,
                &(throng_impact_event){0, source, shot->owner, end->what, weapon->damage.tag, end->point, end->normal});
    return true;
}

typedef enum flight { FLIGHT_GOES_ON, FLIGHT_ENDED, FLIGHT_STARVED } flight;

// Takes a shot to a point, through what it can pierce. With `is_last`, it ends there at the latest.
static flight fly(const playing *game, projectile *shot, victim_range known, throng_ref source, vec3 to, bool is_last)
{
    const throng_weapon *weapon = &shot->weapon;
    throng_hit end = {.point = clamp_to_world(to)};
    if (weapon->stop_mask && game->step->level.has_floor && shot->position.y >= 0 && to.y < 0) {
        end = (throng_hit){
            .point = clamp_to_world(vec3_lerp(shot->position, to, shot->position.y / (shot->position.y - to.y))),
            .normal = {0, 1, 0}};
        is_last = true;
    }
    // The first thing that a fat shot meets may not count.
    bool stops_at_first = weapon->pierce == 0 && weapon->radius == 0;
    query path = make_query(stops_at_first ? THRONG_QUERY_FIRST_HIT : THRONG_QUERY_ALL_HITS, shot->position, end.point,
                            weapon->radius, weapon->hurt_mask);
    path.def.collider_mask = weapon->stop_mask;
    path.target_mask = weapon->target_mask;
    path.ignored = shot->owner;
    if (!thg_query_all_hits(game, &path) || !thg_reserve_for_hits(game, game->play->hits.count) ||
        !prepare_victims(game, shot))
        return FLIGHT_STARVED;
    vec3 way = vec3_normalize(vec3_sub(end.point, shot->position));
    for (int32_t i = 0; i < game->play->hits.count; i++) {
        throng_hit hit = game->play->hits.items[i];
        bool is_body = hit.what.kind == THRONG_KIND_AGENT || hit.what.kind == THRONG_KIND_TARGET;
        if (is_body && has_hit(game->play, known, hit.what)) continue;
        // A fat shot by a wall may overlap a body beyond it.
        vec3 centre = vec3_add(shot->position, vec3_scale(way, hit.distance));
        if (is_body && weapon->radius > 0 &&
            !thg_has_line_of_sight(game, centre, hit.distance > 0 ? hit.point : middle_of(game, &hit),
                                   weapon->stop_mask, hit.what))
            continue;
        if (weapon->blast_radius == 0 && (is_body || weapon->hurts_props))
            thg_apply_hit(game, hit.what,
                          &(damage_hit){&weapon->damage,
                                        {source, shot->owner},
                                        1,
                                        hit.point,
                                        vec3_normalize(shot->velocity),
                                        hit.hitbox,
                                        false});
        if (!is_body || shot->pierced == weapon->pierce)
            return end_shot(game, shot, source, &hit) ? FLIGHT_ENDED : FLIGHT_STARVED;
        game->play->next_victims.items[game->play->next_victims.count + shot->pierced++] = victim_key(hit.what);
    }
    shot->position = end.point;
    if (is_last || !within_world(to)) return end_shot(game, shot, source, &end) ? FLIGHT_ENDED : FLIGHT_STARVED;
    keep_victims(game->play, shot, known);
    return FLIGHT_GOES_ON;
}

bool thg_fire_shot(const playing *game, const throng_shot_def *def, throng_ref source, throng_projectile_id *fired)
{
    const throng_weapon *weapon = &def->weapon;
    projectile shot = {*weapon, def->owner, def->from,
                       .velocity = vec3_scale(def->direction, weapon->speed > 0 ? weapon->speed : weapon->range)};
    if (weapon->speed == 0)
        return fly(game, &shot, (victim_range){0, 0}, source, vec3_add(shot.position, shot.velocity), true) ==
               FLIGHT_ENDED;
    slot_map *flying = &game->play->projectiles;
    if (!note_memory(game, thg_slot_map_reserve(flying, game->heap, sizeof shot))) return false;
    uint32_t index = thg_id_pool_acquire(&flying->ids);
    *ITEM_AT(projectile, flying, index) = shot;
    if (fired) *fired = (throng_projectile_id){index, flying->ids.generations[index]};
    return true;
}

vec3 thg_predict_aim_point(const throng_weapon *weapon, vec3 muzzle, vec3 middle, vec2 velocity)
{
    vec3 aim = middle;
    for (int round = 0; weapon->speed > 0 && round < 3; round++) {
        float seconds = min_float(vec3_length(vec3_sub(aim, muzzle)) / weapon->speed, weapon->lifetime);
        aim = vec3_add(middle,
                       (vec3){velocity.x * seconds, weapon->gravity * seconds * seconds / 2, velocity.z * seconds});
    }
    return aim;
}

void thg_update_projectiles(const playing *game)
{
    gameplay *play = game->play;
    slot_map *flying = &play->projectiles;
    float timestep = game->step->settings->timestep;
    int32_t first_victim = 0;
    play->next_victims.count = 0;
    FOR_EACH_INDEX(index, flying) {
        projectile *shot = ITEM_AT(projectile, flying, index);
        vec3 before = shot->velocity;
        shot->velocity.y -= shot->weapon.gravity * timestep;
        shot->age += timestep;
        vec3 to = vec3_add(shot->position, vec3_scale(vec3_add(before, shot->velocity), timestep / 2));
        victim_range known = {first_victim, shot->pierced};
        first_victim += shot->pierced;
        if (fly(game, shot, known, entity_ref(flying, THRONG_KIND_PROJECTILE, index), to,
                shot->age > shot->weapon.lifetime - timestep / 2) != FLIGHT_GOES_ON)
            thg_slot_map_remove(flying, index, sizeof *shot);
    }
    victim_list last = play->victims;
    play->victims = play->next_victims;
    play->next_victims = last;
}
