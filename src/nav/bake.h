// The bake, stage by stage: colliders give floors, floors give layouts, layouts give sheets, and a census ends it.
#ifndef THRONG_NAV_BAKE_H
#define THRONG_NAV_BAKE_H

#include "level/level.h"
#include "nav/surface.h"

typedef struct bake_request {
    const collider_set *colliders; // not empty
    const throng_bake_def *def;    // has passed its table
    float body_radius;             // what THRONG_BAKE_AUTO stands for; 0 when there are no bodies
    heap *heap;
    bool alone; // see surface_create
    const scheduler *scheduler;
} bake_request;

throng_status bake_surface(const bake_request *request, surface **baked, throng_error *error);

// The first stage for a level of tile grids: a surface with its floors.
throng_status bake_grid_floors(const bake_request *request, const workshop *workshop, surface_frame frame,
                               surface **baked, throng_error *error);

// The later stages. Their context is the surface.
block_maker make_layout, make_sheet;

// Writes a tile's walls at the top of `scratch`, with `work` for its own use, and returns how many; -1 when it is full.
int32_t trace_walls(const floor_patch *patch, float climb, uint8_t *work, arena *scratch);

// Gives a sheet whose links are 0 or 1 and whose costs are the ground's own its clearances, rooms and near walls. The
// sheet must be the last thing in `scratch`.
bool measure_sheet(const surface *surface, const tile *home, sheet *sheet, arena *scratch);

throng_status take_census(surface *surface, throng_error *error);

#endif
