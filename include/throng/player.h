/// The player: a capsule that can push through a few agents. A crowd slows, pushes and stops it, but never lifts it.
#ifndef THRONG_PLAYER_H
#define THRONG_PLAYER_H

#include "query.h"
#include "types.h"

/// One move of a player. Start from throng_default_player_def.
typedef struct throng_player_def {
    uint32_t size;        ///< The size of this struct, set by its default function.
    throng_vec3 position; ///< The position of the player's feet.
    throng_vec3 move;     ///< The move that the player wants to make, in metres.
    float seconds;        ///< How long the move takes.
    float radius, height; ///< The size of the player's body, in metres.
    uint32_t mask;        ///< The layers of the agents that are solid to the player. The rest pass through.
    float crowd_radius;   ///< The gap within which agents ahead slow the player, in metres.
    /// The fraction of the move that is lost to one agent of the player's mass, touching and straight ahead. With 0,
    /// agents neither slow the player nor give way.
    float crowd_strength;
    /// The speed at which agents that press on one side push the player, in m/s; 0 turns that off.
    float push_speed;
    /// The speed at which the player leaves agents that it overlaps, as after landing on them, in m/s.
    float slide_off_speed;
    /// The layers of the colliders that the player slides along. Unless this is 0, it slides along props and blocking
    /// modifiers too.
    uint32_t obstacle_mask;
    uint32_t ground_mask; ///< The layers that the player stands on. With 0, the game controls its height.
    /// The player's mass, in kilograms. An agent's resistance to a push is its own mass divided by this.
    float mass;
} throng_player_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_player_def_init(throng_player_def *def, size_t size);

/// The default def: a person among agents on any layer, whom the game's own controller keeps out of walls.
static inline throng_player_def throng_default_player_def(void)
{
    throng_player_def def;
    throng_player_def_init(&def, sizeof def);
    return def;
}

/// The move that a player may make.
typedef struct throng_player_move {
    uint32_t size;           ///< The size of this struct. Set it before the call.
    throng_vec3 move;        ///< The allowed move, in metres. Agents never change its Y.
    int32_t touching;        ///< How many solid agents the player touches after the move.
    throng_bool grounded;    ///< Whether the player ends on ground in `ground_mask`.
    throng_bool hit_ceiling; ///< Whether something in `obstacle_mask` stopped the player's rise.
} throng_player_move;

/// Finds the move that the crowd allows, and the level too if the def has masks for it. The call changes nothing, so
/// move the player's target yourself. The target's body pushes aside the agents that the player has walked into, so
/// give it the player's radius.
THRONG_API throng_status throng_world_resolve_player_move(const throng_world *world, const throng_player_def *def,
                                                          throng_player_move *allowed, throng_error *error);

#endif
