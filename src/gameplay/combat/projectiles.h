// Shots. A weapon with a speed fires a projectile, which is swept along its path in each step. One with none is
// hitscan: its whole path is swept at once.
#ifndef THRONG_GAMEPLAY_COMBAT_PROJECTILES_H
#define THRONG_GAMEPLAY_COMBAT_PROJECTILES_H

#include "gameplay/combat/damage.h"
#include "gameplay/query/query.h"

typedef struct projectile {
    throng_weapon weapon;
    throng_ref owner;
    vec3 position, velocity;
    float age;       // In seconds.
    int32_t pierced; // How many bodies it has gone through. `pierced_victims` says which.
} projectile;

extern const throng_param_table thg_shot_def_table;
extern const entity_kind thg_projectile_kind;

// The bodies that projectiles have gone through, so that none is hit twice. Each projectile, in order of index, has a
// sorted run of `pierced` keys.
typedef struct pierced_victims {
    key_list current;
    key_list next; // Scratch, in which a step builds the next list.
} pierced_victims;

// What it takes to fire a weapon.
typedef struct weapon_context {
    damage_context damage;
    scenery scenery;
    slot_map *projectiles;
    pierced_victims *victims;
    hit_list *hits;  // Scratch.
    key_list *slots; // Scratch.
} weapon_context;

// Fires a shot, whose direction must be a unit vector. A projectile's id goes to `fired`, which may be null. Hitscan
// has no id, and names `source` as the source of its hits. False, with nothing changed, when out of memory.
bool thg_fire_shot(const weapon_context *weapons, const throng_shot_def *def, throng_ref source,
                   throng_projectile_id *fired);

// Where to aim so as to hit a moving body, allowing for the shot's time of flight and for gravity.
vec3 thg_predict_aim_point(const throng_weapon *weapon, vec3 muzzle, vec3 body_centre, vec2 body_velocity);

// Moves each projectile by a step, deals its hits, and removes it when it ends.
void thg_update_projectiles(const weapon_context *weapons);

// Checks that a loaded list is as long as the projectiles say.
bool thg_validate_pierced_victims(const pierced_victims *victims, const slot_map *projectiles);

#endif
