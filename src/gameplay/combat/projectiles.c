// Fires shots and moves projectiles, and describes a projectile as an entity.
#include "gameplay/combat/projectiles.h"

#include "base/sort.h"
#include "gameplay/combat/blasts.h"

// A shot's blast goes off this many metres clear of the wall that the shot ends on.
#define BLAST_CLEARANCE 0.02f
// The length of a projectile's trail in the overlay, in seconds of flight.
#define TRAIL_TIME 0.03f

#define OWNER throng_shot_def
static const throng_param shot_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(weapon, thg_weapon_table, "What is fired."),
    POSITION_ROW(from, "The muzzle."),
    VEC3_ROW(direction, "", 0, -1e6, 1e6, "The direction of the shot. It need not have length 1."),
    OPAQUE_ROW(owner),
};
const throng_param_table thg_shot_def_table = DEF_TABLE("shot_def", shot_rows, owner, NULL);
#undef OWNER

#define OWNER throng_weapon
static const record_type weapon_record = TABLE_RECORD_TYPE(thg_weapon_table);
#undef OWNER

#define OWNER projectile
static const record_field projectile_fields[] = {
    NESTED_FIELD("weapon", weapon, weapon_record),
    NESTED_FIELD("owner", owner, thg_ref_record),
    NESTED_FIELD("position", position, thg_vec3_record),
    NESTED_FIELD("velocity", velocity, thg_vec3_record),
    NUMBER_FIELD("age", age),
    NUMBER_FIELD("pierced", pierced),
};
static const record_type projectile_record = RECORD_TYPE(projectile_fields);
#undef OWNER

// One projectile's run in the current list of pierced victims.
typedef struct victim_range {
    int32_t first, count;
} victim_range;

// Packs the id of an agent or a target into a key.
static uint64_t victim_key(throng_ref body)
{
    return (uint64_t)body.generation << 32 | body.index << 1 | (body.kind == THRONG_KIND_TARGET);
}

static bool was_pierced(const pierced_victims *victims, victim_range earlier, throng_ref body)
{
    if (!earlier.count) return false;
    const uint64_t *keys = victims->current.items + earlier.first;
    int32_t at = thg_lower_bound_key(keys, earlier.count, victim_key(body));
    return at < earlier.count && keys[at] == victim_key(body);
}

// Makes room past the end of the next list for all of a shot's victims, and as much again for sorting them.
static bool reserve_victims(pierced_victims *victims, const projectile *shot, int32_t hit_count,
                            step_allocator allocator)
{
    int32_t max_count = min_int(shot->pierced + hit_count, shot->weapon.pierce);
    return STEP_RESERVE(&victims->next, allocator, 2 * max_count);
}

// Appends a shot's run to the next list. This step's victims already lie past the list's end, after a gap that is left
// for the earlier ones.
static void commit_victims(pierced_victims *victims, const projectile *shot, victim_range earlier)
{
    if (!shot->pierced) return;
    uint64_t *keys = victims->next.items + victims->next.count;
    if (earlier.count) memcpy(keys, victims->current.items + earlier.first, (size_t)earlier.count * sizeof *keys);
    if (shot->pierced > earlier.count) thg_sort_keys(keys, shot->pierced, keys + shot->pierced);
    victims->next.count += shot->pierced;
}

typedef enum shot_result { SHOT_FLYING, SHOT_ENDED, SHOT_OUT_OF_MEMORY } shot_result;

// Sets off a shot's blast, if it has one, and reports its impact.
static shot_result end_shot(const weapon_context *weapons, const projectile *shot, throng_ref source,
                            const throng_hit *end)
{
    const throng_weapon *weapon = &shot->weapon;
    throng_blast_def blast = {
        .damage = weapon->damage,
        .position = vec3_add(end->point, vec3_scale(end->normal, BLAST_CLEARANCE)),
        .radius = weapon->blast_radius,
        .falloff = weapon->blast_falloff,
        .hurt_mask = weapon->hurt_mask,
        .target_mask = weapon->target_mask,
        .cover_mask = weapon->stop_mask,
        .hurts_props = weapon->hurts_props,
        .source = source,
    };
    if (weapon->blast_radius > 0 && !thg_apply_blast_damage(&weapons->damage, &weapons->scenery, weapons->hits,
                                                            weapons->slots, &blast, shot->owner, false))
        return SHOT_OUT_OF_MEMORY;
    raise_event(&weapons->damage.events, EVENT_IMPACTS,
                &(throng_impact_event){0, source, shot->owner, end->what, weapon->damage.tag, end->point, end->normal});
    return SHOT_ENDED;
}

// The query for all that a shot meets on its way to a point.
static query make_path_query(const projectile *shot, vec3 to)
{
    const throng_weapon *weapon = &shot->weapon;
    // A shot with a radius needs all its hits, because the first may be a body behind a wall, which does not count.
    bool stops_at_first = weapon->pierce == 0 && weapon->radius == 0;
    query path = make_query(stops_at_first ? THRONG_QUERY_FIRST_HIT : THRONG_QUERY_ALL_HITS, shot->position, to,
                            weapon->radius, weapon->hurt_mask);
    path.def.collider_mask = weapon->stop_mask;
    path.target_mask = weapon->target_mask;
    path.ignored = shot->owner;
    return path;
}

// Sweeps a shot toward a point, hitting what it meets, until something stops it. With `must_end`, the shot ends at that
// point at the latest.
static shot_result sweep_shot(const weapon_context *weapons, projectile *shot, victim_range earlier, throng_ref source,
                              vec3 to, bool must_end)
{
    const damage_context *damage = &weapons->damage;
    const scenery *scenery = &weapons->scenery;
    const throng_weapon *weapon = &shot->weapon;
    pierced_victims *victims = weapons->victims;
    hit_list *hits = weapons->hits;
    throng_hit end = {.point = clamp_to_world(to)};
    // The endless floor is not a collider, so the query does not find it.
    if (weapon->stop_mask && scenery->step->level.has_floor && shot->position.y >= 0 && to.y < 0) {
        end = (throng_hit){
            .point = clamp_to_world(vec3_lerp(shot->position, to, shot->position.y / (shot->position.y - to.y))),
            .normal = {0, 1, 0}};
        must_end = true;
    }
    const query path = make_path_query(shot, end.point);
    if (!thg_query_all_hits(damage->crowd, scenery, &path, hits, damage->allocator) ||
        !thg_reserve_for_hits(damage, hits->count) || !reserve_victims(victims, shot, hits->count, damage->allocator))
        return SHOT_OUT_OF_MEMORY;
    vec3 direction = vec3_normalize(vec3_sub(end.point, shot->position));
    for (int32_t i = 0; i < hits->count; i++) {
        // This is a copy, because the shot's blast reuses the list.
        throng_hit found = hits->items[i];
        bool is_body = found.what.kind == THRONG_KIND_AGENT || found.what.kind == THRONG_KIND_TARGET;
        if (is_body && was_pierced(victims, earlier, found.what)) continue;
        // A shot with a radius that passes close to a wall may overlap a body on its far side.
        vec3 centre = vec3_add(shot->position, vec3_scale(direction, found.distance));
        if (is_body && weapon->radius > 0 &&
            !thg_has_line_of_sight(scenery, centre,
                                   found.distance > 0 ? found.point : thg_hit_body_centre(damage->crowd, &found),
                                   weapon->stop_mask, found.what))
            continue;
        if (weapon->blast_radius == 0 && (is_body || weapon->hurts_props)) {
            damage_hit hit = {&weapon->damage,
                              {source, shot->owner},
                              .scale = 1,
                              .point = found.point,
                              .direction = vec3_normalize(shot->velocity),
                              .hitbox = found.hitbox};
            thg_apply_hit(damage, found.what, &hit);
        }
        if (!is_body || shot->pierced == weapon->pierce) return end_shot(weapons, shot, source, &found);
        victims->next.items[victims->next.count + shot->pierced++] = victim_key(found.what);
    }
    shot->position = end.point;
    if (must_end || !within_world(to)) return end_shot(weapons, shot, source, &end);
    commit_victims(victims, shot, earlier);
    return SHOT_FLYING;
}

bool thg_fire_shot(const weapon_context *weapons, const throng_shot_def *def, throng_ref source,
                   throng_projectile_id *fired)
{
    const throng_weapon *weapon = &def->weapon;
    projectile shot = {*weapon, def->owner, def->from,
                       .velocity = vec3_scale(def->direction, weapon->speed > 0 ? weapon->speed : weapon->range)};
    if (weapon->speed == 0)
        return sweep_shot(weapons, &shot, (victim_range){0, 0}, source, vec3_add(shot.position, shot.velocity), true) ==
               SHOT_ENDED;
    slot_map *projectiles = weapons->projectiles;
    step_allocator allocator = weapons->damage.allocator;
    if (!note_allocation(allocator, thg_slot_map_reserve(projectiles, allocator.heap, sizeof shot))) return false;
    uint32_t index = thg_id_pool_acquire(&projectiles->ids);
    *ITEM_AT(projectile, projectiles, index) = shot;
    if (fired) *fired = (throng_projectile_id){index, projectiles->ids.generations[index]};
    return true;
}

vec3 thg_predict_aim_point(const throng_weapon *weapon, vec3 muzzle, vec3 body_centre, vec2 body_velocity)
{
    vec3 aim = body_centre;
    // The time of flight depends on the aim, so the two are refined in turn.
    for (int iteration = 0; weapon->speed > 0 && iteration < 3; iteration++) {
        float seconds = min_float(vec3_length(vec3_sub(aim, muzzle)) / weapon->speed, weapon->lifetime);
        aim = vec3_add(body_centre, (vec3){body_velocity.x * seconds, weapon->gravity * seconds * seconds / 2,
                                           body_velocity.z * seconds});
    }
    return aim;
}

void thg_update_projectiles(const weapon_context *weapons)
{
    slot_map *projectiles = weapons->projectiles;
    pierced_victims *victims = weapons->victims;
    float timestep = weapons->damage.settings->timestep;
    int32_t first_victim = 0;
    victims->next.count = 0;
    FOR_EACH_INDEX(index, projectiles) {
        projectile *shot = ITEM_AT(projectile, projectiles, index);
        vec3 old_velocity = shot->velocity;
        shot->velocity.y -= shot->weapon.gravity * timestep;
        shot->age += timestep;
        vec3 to = vec3_add(shot->position, vec3_scale(vec3_add(old_velocity, shot->velocity), timestep / 2));
        victim_range earlier = {first_victim, shot->pierced};
        first_victim += shot->pierced;
        bool expires = shot->age > shot->weapon.lifetime - timestep / 2;
        if (sweep_shot(weapons, shot, earlier, entity_ref(projectiles, THRONG_KIND_PROJECTILE, index), to, expires) !=
            SHOT_FLYING)
            thg_slot_map_remove(projectiles, index, sizeof *shot);
    }
    *victims = (pierced_victims){.current = victims->next, .next = victims->current};
}

bool thg_validate_pierced_victims(const pierced_victims *victims, const slot_map *projectiles)
{
    int64_t count = 0;
    FOR_EACH_INDEX(index, projectiles) count += ITEM_AT(const projectile, projectiles, index)->pierced;
    return count == victims->current.count;
}

static bool validate_projectile(const void *item, const crowd *crowd)
{
    (void)crowd;
    const projectile *shot = item;
    return thg_params_are_valid(&thg_weapon_table, &shot->weapon) && within_world(shot->position) &&
           IS_WITHIN(shot->velocity, 1e7f) && timer_is_valid(shot->age) && shot->pierced >= 0 &&
           shot->pierced <= shot->weapon.pierce;
}

static void shift_projectile(void *item, origin_shift *shift) { shift_vec3(shift, &((projectile *)item)->position); }

static void draw_projectile(const void *item, const crowd *crowd, const debug_draw *draw)
{
    (void)crowd;
    const projectile *shot = item;
    thg_debug_draw_line(draw, vec3_sub(shot->position, vec3_scale(shot->velocity, TRAIL_TIME)), shot->position,
                        WEAPON_COLOUR);
}

const entity_kind thg_projectile_kind = {
    .id = THRONG_KIND_PROJECTILE,
    .name = "projectile",
    .stored_name = "projectiles",
    .record = &projectile_record,
    .validate = validate_projectile,
    .shift_origin = shift_projectile,
    .draw = draw_projectile,
};
