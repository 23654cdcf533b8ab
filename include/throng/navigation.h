/// Routes: the baked surface and the flow fields on it.
#ifndef THRONG_NAVIGATION_H
#define THRONG_NAVIGATION_H

#include "types.h"

/// How a flow field measures distance and direction.
typedef int32_t throng_flow_quality;
enum {
    THRONG_FLOW_GRID = 0,    ///< Exact distances over the eight neighbours of each cell.
    THRONG_FLOW_SMOOTH = 1,  ///< Those distances, with blended directions.
    THRONG_FLOW_EIKONAL = 2, ///< Distances at any angle, with no bias toward the grid.
};

/// How a world's agents use its baked surface.
typedef struct throng_navigation_settings {
    /// Whether agents follow routes. Without them they steer straight, and walls still hold them.
    throng_bool enabled;
    /// How fields measure distance and direction.
    throng_flow_quality quality;
    /// Cells that field builds may settle in one step. Higher follows a running target sooner, and costs more.
    int32_t cell_budget;
    /// Metres along the route within which an agent heads straight for a target that nothing hides.
    float direct_approach_distance;
    /// Metres along the route within which the behaviours alone run the surround.
    float goal_release_distance;
    /// Whether the surface keeps bodies out of its closed cells.
    throng_bool enforce_cell_boundaries;
    /// The gap kept at run time between a body and a wall, in metres. It shrinks where a passage needs it.
    float wall_margin;
    /// Room to grow.
    uint32_t reserved[24];
} throng_navigation_settings;

#endif
