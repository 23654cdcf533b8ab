// Spawners: the areas in which a director places its agents. A spawner's item is just its def.
#ifndef THRONG_GAMEPLAY_SPAWNING_SPAWNERS_H
#define THRONG_GAMEPLAY_SPAWNING_SPAWNERS_H

#include "gameplay/entity_kind.h"
#include "gameplay/random.h"
#include "throng/population.h"

extern const throng_param_table thg_spawner_def_table;
extern const entity_kind thg_spawner_kind;

// Picks one of a director's spawners at random, by weight. Those that follow a removed target are left out. Null when
// none is left.
const throng_spawner_def *thg_pick_spawner(const slot_map *spawners, const targets *targets, uint32_t director_index,
                                           rng_state *rng);

// The position of a spawner's centre, which moves with the target that it follows.
vec3 thg_spawner_centre(const throng_spawner_def *def, const targets *targets);

// A uniformly random point of a spawner, relative to its centre.
vec3 thg_random_spawner_offset(const throng_spawner_def *def, rng_state *rng);

// Checks the target that a spawner's or a director's def names, which may be null. It may be one that has been removed,
// if it is unchanged, so that a game can always read a def, edit it and set it.
throng_status thg_check_changed_target(const targets *targets, throng_target_id old_id, throng_target_id new_id,
                                       throng_error *error);

#endif
