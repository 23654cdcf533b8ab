// Building the outlines of a map's shapes, and turning them into markers.
#include "level/map_shapes.h"
#include "support/angles.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { ELLIPSE_CORNERS = 32 };

tile_area thg_io_area_union(tile_area a, tile_area b)
{
    if (!(a.width > 0) || !(b.width > 0)) return a.width > 0 ? a : b;
    double x = fmin(a.x, b.x), y = fmin(a.y, b.y);
    return (tile_area){x, y, fmax(a.x + a.width, b.x + b.width) - x, fmax(a.y + a.height, b.y + b.height) - y};
}

bool thg_io_outline_add(map_outline *self, map_point point)
{
    map_point *points = thg_io_grow_array(self->points, &self->capacity, self->count + 1, sizeof *points);
    if (!points) return false;
    self->points = points;
    points[self->count++] = affine_point(self->frame, point);
    return true;
}

bool thg_io_outline_start(map_outline *self, throng_marker_shape shape, affine frame)
{
    static const map_point square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    self->shape = shape;
    self->frame = frame;
    self->count = 0;
    for (size_t i = 0; shape == THRONG_MARKER_BOX && i < COUNT_OF(square); i++)
        if (!thg_io_outline_add(self, square[i])) return false;
    for (int i = 0; shape == THRONG_MARKER_ELLIPSE && i < ELLIPSE_CORNERS; i++) {
        double angle = 2 * PI * i / ELLIPSE_CORNERS;
        if (!thg_io_outline_add(self, (map_point){0.5 + 0.5 * cos(angle), 0.5 + 0.5 * sin(angle)})) return false;
    }
    return true;
}

// Converts tiles to the def's lengths. A number past the range of a float would be undefined, so it is clamped first.
static float length_of(double tiles, const throng_level_file_def *def)
{
    return (float)fmax(fmin(tiles * def->cell_size, 1e30), -1e30);
}

throng_status thg_io_outline_to_marker(const map_outline *self, throng_marker names, double rise,
                                       const throng_level_file_def *def, throng_level_file *file, throng_error *error)
{
    const affine frame = self->frame;
    map_point centre = frame.origin, size = {0, 0};
    throng_marker marker = names;
    marker.shape = self->shape;
    marker.yaw = (float)atan2(frame.y_axis.x, frame.y_axis.y);
    if (marker.shape == THRONG_MARKER_BOX || marker.shape == THRONG_MARKER_ELLIPSE) {
        centre = affine_point(frame, (map_point){0.5, 0.5});
        size = (map_point){hypot(frame.x_axis.x, frame.x_axis.y), hypot(frame.y_axis.x, frame.y_axis.y)};
        // A rectangle that is turned on an isometric screen is sheared on the ground.
        double dot = frame.x_axis.x * frame.y_axis.x + frame.x_axis.y * frame.y_axis.y;
        if (fabs(dot) > 1e-6 * size.x * size.y) marker.shape = THRONG_MARKER_POLYGON;
    }
    throng_vec3 *points = thg_io_allocate_zeroed(self->count, sizeof *points);
    if (!points) return NO_MEMORY(error);
    map_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < self->count; i++) {
        map_point point = self->points[i];
        points[i] = (throng_vec3){length_of(point.x, def), length_of(rise, def), length_of(point.y, def)};
        low = (map_point){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (map_point){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    if (marker.shape == THRONG_MARKER_POLYGON || marker.shape == THRONG_MARKER_PATH) {
        centre = (map_point){(low.x + high.x) / 2, (low.y + high.y) / 2};
        size = (map_point){high.x - low.x, high.y - low.y};
        marker.yaw = 0;
    }
    marker.position = (throng_vec3){length_of(centre.x, def), length_of(rise, def), length_of(centre.y, def)};
    marker.half_extents = (throng_vec3){length_of(size.x / 2, def), 0, length_of(size.y / 2, def)};
    marker.point_count = (int32_t)self->count;
    throng_status status = thg_io_level_file_add_marker(file, marker, points, error);
    free(points);
    return status;
}
