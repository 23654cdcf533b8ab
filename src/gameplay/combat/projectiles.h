// Blasts and shots. Each returns false when memory is refused, and has then changed nothing.
#ifndef THRONG_GAMEPLAY_COMBAT_PROJECTILES_H
#define THRONG_GAMEPLAY_COMBAT_PROJECTILES_H

#include "gameplay/gameplay.h"

// With `by_game`, it applies even when the rules only report.
bool thg_apply_blast_damage(const playing *game, const throng_blast_def *def, throng_ref owner, bool by_game);

// The direction is a unit vector. `source` is what hitscan is blamed on. `fired` is left alone for hitscan.
bool thg_fire_shot(const playing *game, const throng_shot_def *def, throng_ref source, throng_projectile_id *fired);

// Where to aim so as to meet a body, allowing for its velocity and for gravity.
vec3 thg_predict_aim_point(const throng_weapon *weapon, vec3 muzzle, vec3 middle, vec2 velocity);

#endif
