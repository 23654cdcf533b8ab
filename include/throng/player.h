/// The player: a capsule that shoves through a few bodies, and that a crowd slows, pushes and holds, but never lifts.
#ifndef THRONG_PLAYER_H
#define THRONG_PLAYER_H

#include "query.h"
#include "types.h"

/// One move of a player. Start from throng_default_player_def.
typedef struct throng_player_def {
    uint32_t size;        ///< The size of this struct, set by its default function.
    throng_vec3 position; ///< Of its feet.
    throng_vec3 move;     ///< The move that it wants to make, in metres.
    float seconds;        ///< How long the move takes.
    float radius, height; ///< Of its body, in metres.
    uint32_t mask;        ///< The layers of the agents that are solid to it. The rest pass through.
    float crowd_radius;   ///< The gap within which bodies ahead slow it, in metres.
    /// The share of its move that one body of its own mass, touching and dead ahead, takes. With 0, bodies neither
    /// slow it nor give way.
    float crowd_strength;
    float push_speed;      ///< Metres a second at which bodies that press on one side push it; 0 turns that off.
    float slide_off_speed; ///< Metres a second at which it leaves bodies that it overlaps, as after landing on them.
    /// The layers of the colliders that it slides along; with any, props and blocking modifiers too.
    uint32_t obstacle_mask;
    uint32_t ground_mask; ///< The layers that it stands on. With none, the game sees to its height.
    float mass;           ///< Kilograms, as an archetype's. A body resists a shove by its mass over this.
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
    throng_vec3 move;        ///< In metres. Agents never change its Y.
    int32_t touching;        ///< Solid agents that it touches at the end.
    throng_bool grounded;    ///< Whether it ends on ground in its mask.
    throng_bool hit_ceiling; ///< Whether something in its obstacle mask cut its rise short.
} throng_player_move;

/// Finds the move that the crowd, and the level if asked, allow. It changes nothing: move the player's target yourself.
/// The target's body pushes aside the agents that the move has shoved into, so give it the player's radius.
THRONG_API throng_status throng_world_resolve_player_move(const throng_world *world, const throng_player_def *def,
                                                          throng_player_move *allowed, throng_error *error);

#endif
