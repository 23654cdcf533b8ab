// Moves upright characters against colliders, and finds the ground that they stand on.
#ifndef THRONG_COLLISION_CHARACTER_H
#define THRONG_COLLISION_CHARACTER_H

#include "collision/facets.h"

// An upright cylinder, and the colliders that it collides with.
typedef struct character {
    const collider_set *colliders;
    float radius, height;
    float step_height;  // it steps over whatever is no higher than this above its feet
    float min_normal_y; // the least Y of a unit normal that it can walk on
    uint32_t layers;    // of the colliders that stop or carry it
    int subset;         // COLLIDERS_ALL or COLLIDERS_UNBAKED
    bool include_triggers;
    uint32_t layer_bit; // its own layer as a mask, to test against a collider's ignored_layers
} character;

// How a move ended.
typedef struct character_move {
    world_pos end;
    float penetration; // metres by which it still overlaps something, or 0
} character_move;

// Moves a character from one position toward another, sliding along obstacles and never passing through one. Colliders
// that have moved since the last step are left out.
character_move thg_character_slide(const character *body, world_pos from, world_pos to);

// Moves a character against one collider that has moved since the last step, and which pushes it along.
world_pos thg_character_slide_past_mover(const character *body, const collider *mover, world_pos from, world_pos to);

// The bounds of a collider's previous and present positions together.
bounds thg_collider_swept_bounds(const collider *mover);

// Metres by which a character overlaps one collider.
float thg_character_penetration(const character *body, const collider *obstacle, world_pos at);

// Metres from a character's side to the collider `only`, or to the nearest of all when that is null. They are negative
// in an overlap, and INFINITY beyond `reach` metres. `outward` receives the unit direction out of that collider.
float thg_character_gap_to(const character *body, const collider *only, world_pos at, float reach, vec2 *outward);

// Whether no obstacle is within `reach` metres of a character's side.
bool thg_character_has_clearance(const character *body, world_pos at, float reach);

// The height of the highest ground from a step above the feet down to `depth` below them, or -INFINITY. Ground too
// steep to walk on carries a character, but never lifts it. Where a ray finds no ground within a step, a sphere of
// `probe_radius` is cast too, to bridge gaps.
float thg_character_probe_ground(const character *body, world_pos at, float depth, float probe_radius);

#endif
