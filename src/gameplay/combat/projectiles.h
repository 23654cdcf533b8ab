// Blasts and shots. Each returns false when memory is refused, and has then changed nothing.
#ifndef THRONG_PLAY_WEAPONS_H
#define THRONG_PLAY_WEAPONS_H

#include "play/play.h"

// With `by_game`, it applies even when the rules only report.
bool set_off_blast(const playing *game, const throng_blast_def *def, throng_ref owner, bool by_game);

// The direction is a unit vector. `source` is what hitscan is blamed on. `fired` is left alone for hitscan.
bool fire_shot(const playing *game, const throng_shot_def *def, throng_ref source, throng_projectile_id *fired);

// Where to aim so as to meet a body, allowing for its velocity and for gravity.
vec3 lead_shot(const throng_weapon *weapon, vec3 muzzle, vec3 middle, vec2 velocity);

#endif
