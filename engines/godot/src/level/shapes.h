// Reads the collision of one node of a scene as Throng's colliders.
#ifndef THRONG_GODOT_LEVEL_SHAPES_H
#define THRONG_GODOT_LEVEL_SHAPES_H

#include "world/world.h"

// The layer of the colliders that move, which the bake leaves out.
#define MOVING_LAYER 31

// The node whose colliders are being added.
typedef struct collider_source {
    world_node *world;
    gd_value node;
    int32_t layer;
    bool moves;
} collider_source;

// Sets a source's layer to the lowest of some physics layers that the level takes. Returns false when it takes none.
bool choose_layer(collider_source *source, gd_value physics_layers);

// A collider whose bounds hold nothing yet, and the growing of those.
level_collider empty_bounds(void);
void widen_bounds(level_collider *collider, throng_vec3 point);

// Mixes numbers into a hash. Differences of less than a hundredth seldom count.
uint64_t hash_numbers(uint64_t hash, const float *numbers, size_t count);

// Adds a collider at a global transform. Its own shape lies within `reach` of its origin along each axis.
void add_collider(const collider_source *source, throng_collider_def *def, const gd_transform3d *transform,
                  throng_vec3 reach);

// Adds a mesh, a hull or a polygon. The transform is applied to its vertices, so it may have any skew.
void add_vertex_collider(const collider_source *source, throng_collider_def *def, const gd_transform3d *transform,
                         const throng_vec3 *vertices, int32_t count);

// Each adds a Shape3D or a Shape2D.
void add_shape_3d(const collider_source *source, gd_value shape, const gd_transform3d *transform);
void add_shape_2d(const collider_source *source, gd_value shape, const gd_transform3d *transform);

void add_csg(collider_source *source);
void add_grid_map(collider_source *source);
void add_tile_map_layer(collider_source *source);

#endif
