// Climbers: the agents that get over a wall by piling up against it. piles.h describes a pile. stacking.c moves the
// agents that are in one, and pile_joining.c brings others to it.
#ifndef THRONG_CROWD_MOVEMENT_CLIMBING_H
#define THRONG_CROWD_MOVEMENT_CLIMBING_H

#include "crowd/crowd.h"

// A braced body takes up this share of its height, since it stoops.
#define BRACED_HEIGHT 0.75f

extern const throng_param_table thg_climbing_table;

// Whether agents of an archetype climb.
static inline bool archetype_climbs(const archetype *archetype, const throng_settings *settings)
{
    const throng_archetype_def *def = &archetype->def;
    return (def->climbing.enabled || settings->stacking.enabled) && settings->grounding.enabled && !def->flying &&
           !def->immovable && !def->passive && !archetype->variant.drive;
}

static inline bool is_pile_mode(int32_t mode) { return mode >= VERTICAL_ON_PILE && mode <= VERTICAL_MANTLING; }

// Whether any live agent climbs, or any pile stands.
bool thg_crowd_has_climbers(const crowd *crowd, const throng_settings *settings);

// Builds, drains and drops the piles, and sets the velocities of the agents in them. It runs before the sort, and the
// agents' aerial states must be allocated. False when it has run out of memory, and has left some of that for a later
// step.
bool thg_crowd_update_piles(crowd *crowd, const crowd_step *step, heap *heap);

// Moves an agent in a pile for one step toward the height of its place.
void thg_climb_to_height(const crowd *crowd, const crowd_step *step, body *body);

// The rest is shared by the files that update the piles.

// One update of the piles.
typedef struct pile_update {
    crowd *crowd;
    const crowd_step *step;
    piles *piles;
    heap *heap;
    float interval;  // Seconds until the next update.
    uint64_t number; // How many updates have come before it.
    bool has_memory;
} pile_update;

// The updates between two slow checks of an agent or a column, which come about twice a second.
enum { CHECK_PERIOD = 8 };

// Whether a slow check of the agent or the column with an index falls in this update.
static inline bool check_is_due(const pile_update *update, uint32_t index)
{
    return (update->number + index) % CHECK_PERIOD == 0;
}

// Finds the wall that a body at `foot` meets within `gap` metres of its side, looking along a unit vector. It is all
// zero unless it is on a climbable layer, and has a top that a pile may reach.
climbable_wall thg_find_climbable_wall(const pile_update *update, int32_t slot, world_pos foot, vec2 direction,
                                       float gap);

// Whether an agent has a goal beyond a column's wall, and may climb that. It does not ask whether there is a way round.
bool thg_goal_is_beyond_wall(const pile_update *update, int32_t slot, const pile_column *column);

// Whether an agent at `foot` has no route to its goal, or a wall that routes do not know may be in the way of it.
bool thg_lacks_way_round(const pile_update *update, int32_t slot, world_pos foot, const climbable_wall *wall);

// Whether nothing of the level is between a body and the top of a column.
bool thg_hop_is_clear(const pile_update *update, int32_t slot, int32_t column);

// Puts an agent in a pile, or gives it another place in one.
void thg_take_place_in_pile(const pile_update *update, int32_t slot, int32_t mode, int32_t column, world_pos place);

// Sends an agent to the top of a column that has no climber.
void thg_hop_to_column(const pile_update *update, int32_t slot, int32_t column);

// Has the climbers that are in no pile begin one, widen its base, get on it, or make for it.
void thg_bring_climbers_to_piles(pile_update *update);

#endif
