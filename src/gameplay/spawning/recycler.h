// The recycler, which makes a fixed pool of agents feel endless by moving those left behind to the ground ahead of a
// player.
#ifndef THRONG_GAMEPLAY_SPAWNING_RECYCLER_H
#define THRONG_GAMEPLAY_SPAWNING_RECYCLER_H

#include "base/debug_draw.h"
#include "base/params/params.h"
#include "gameplay/query/proximity.h"
#include "gameplay/random.h"
#include "gameplay/spawning/population.h"
#include "gameplay/spawning/spawn_points.h"

extern const throng_param_table thg_recycler_settings_table;

// The direction in which a target has been travelling.
typedef struct player_heading {
    throng_target_id player;
    vec2 direction; // Smoothed over time, and so not a unit vector.
} player_heading;

// Indexed as the targets are.
typedef LIST_OF(player_heading) player_heading_list;

// Whether the recycler counts a target as a player.
static inline bool is_player(const throng_target_def *def, const throng_recycler_settings *settings)
{
    return def->enabled && !def->destination && (settings->player_mask >> def->layer & 1);
}

// A random point in the arc ahead of a player, relative to the player.
vec2 thg_random_front_offset(const throng_recycler_settings *settings, vec2 forward, rng_state *rng);

// Follows the players' headings, and at each tick recycles agents. This pass runs before the crowd is sorted. `keys` is
// scratch.
void thg_update_recycler(player_heading_list *headings, throng_recycler_counts *counts,
                         const population_context *population, const spawn_scene *scene, key_list *keys);

extern const record_type thg_player_heading_record, thg_recycler_counts_record;

bool thg_validate_player_headings(const player_heading_list *headings);

// Draws the recycler's zones round each player, the arc that it places agents in, and the player's forward direction.
void thg_draw_recycler(const player_heading_list *headings, const targets *targets,
                       const throng_recycler_settings *settings, const debug_draw *draw);

#endif
