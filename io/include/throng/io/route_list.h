/// Lists of routes to measure: a start and a goal on each row.
#ifndef THRONG_IO_ROUTE_LIST_H
#define THRONG_IO_ROUTE_LIST_H

#include "throng/surface.h"

/// One row of a list.
typedef struct throng_listed_route {
    throng_vec3 from, to; ///< The start and the goal, in the surface's units and plane.
    float length;         ///< The length that the file gives; -1 for no route, or when the file gives none.
    uint32_t reserved[3]; ///< Reserved for later versions.
} throng_listed_route;

/// The rows of a file, in order.
typedef struct throng_route_list {
    throng_listed_route *routes; ///< The first row.
    int32_t count;               ///< How many rows there are.
    uint32_t reserved[3];        ///< Reserved for later versions.
} throng_route_list;

/// Reads a Moving AI `.scen`, whose cells become the centres of the surface's, or a CSV with the columns `from_x`,
/// `from_z`, `to_x` and `to_z`, and optionally `from_y`, `to_y` and `length`. The contents decide which. A CSV is in
/// the surface's units, and its Y is always the height.
THRONG_API throng_status throng_route_list_load(const char *path, const throng_surface *surface,
                                                throng_route_list *list, throng_error *error);

/// Frees a list's rows, and zeroes it.
THRONG_API void throng_route_list_free(throng_route_list *list);

#endif
