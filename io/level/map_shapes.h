// The shapes of a two-dimensional map: painting them onto a tile grid as walls, and keeping them as markers. Points are
// on the ground, in tiles: `x` is along X, and `y` along Z.
#ifndef THRONG_IO_LEVEL_MAP_SHAPES_H
#define THRONG_IO_LEVEL_MAP_SHAPES_H

#include "level/level_file.h"

// How far from the origin anything in a map may lie, in tiles.
#define MAX_TILE_COORDINATE 1e9
// An edge that is this near to a line of the grid counts as on it, in tiles. Shapes drawn freehand miss by a pixel.
#define GRID_TOLERANCE (1.0 / 16)

typedef struct map_point {
    double x, y;
} map_point;

// An affine transform, as the images of the two unit vectors and of the origin.
typedef struct affine {
    map_point x_axis, y_axis, origin;
} affine;

static inline map_point affine_vector(affine m, map_point v)
{
    return (map_point){m.x_axis.x * v.x + m.y_axis.x * v.y, m.x_axis.y * v.x + m.y_axis.y * v.y};
}

static inline map_point affine_point(affine m, map_point p)
{
    map_point v = affine_vector(m, p);
    return (map_point){v.x + m.origin.x, v.y + m.origin.y};
}

// Returns the transform that applies `inner` first, and then `outer`.
static inline affine affine_product(affine outer, affine inner)
{
    return (affine){affine_vector(outer, inner.x_axis), affine_vector(outer, inner.y_axis),
                    affine_point(outer, inner.origin)};
}

static inline affine affine_scaling(double x, double y) { return (affine){{x, 0}, {0, y}, {0, 0}}; }
static inline affine affine_shift(double x, double y) { return (affine){{1, 0}, {0, 1}, {x, y}}; }

// A rectangle of tiles. It uses doubles because a file can give any number, which is checked later.
typedef struct tile_area {
    double x, y, width, height;
} tile_area;

// Returns the smallest area that holds two. One without a width counts as empty.
tile_area thg_io_area_union(tile_area a, tile_area b);

// The outline of one shape. Initialise it to zero, set it as often as needed, and free its points.
typedef struct map_outline {
    throng_marker_shape shape;
    affine frame; // A box or an ellipse fills the image of the unit square. A point lies at the image of the origin.
    map_point *points;
    size_t count, capacity;
} map_outline;

// Starts an outline. A box and an ellipse get their points, and a polygon and a path none yet. Returns false when out
// of memory, as does the next function.
bool thg_io_outline_start(map_outline *self, throng_marker_shape shape, affine frame);

// Adds the image of a point under the outline's frame.
bool thg_io_outline_add(map_outline *self, map_point point);

// Adds an outline to a file as a marker with the texts of `names`, `rise` tiles above the origin.
throng_status thg_io_outline_to_marker(const map_outline *self, throng_marker names, double rise,
                                       const throng_level_file_def *def, throng_level_file *file, throng_error *error);

// Paints shapes onto tile grids. A reader paints its map twice. Until the first grid is started, the painter only
// measures what it is given, to choose the subdivisions. Initialise it with `path`, `def`, `file` and `error`.
typedef struct wall_painter {
    const char *path;
    const throng_level_file_def *def;
    throng_level_file *file;
    throng_error *error;

    tile_area bounds;     // Of all the outlines that were measured.
    int32_t subdivisions; // The cells along a side of a tile: at first what those outlines need, or 0.
    bool is_rounded;      // Whether one of them fits no grid.
    double work;          // An estimate of the steps that painting them takes, with one cell for each tile.

    throng_tile_map grid; // The grid that is being painted.
    map_point corner;     // Its least corner.
    double *crossings;    // Scratch space, for where an outline crosses a line of cells.
    size_t crossing_capacity;
} wall_painter;

// Ends the measuring, and settles the subdivisions for grids of up to `most_tiles` each.
throng_status thg_io_painter_end_measuring(wall_painter *self, double most_tiles);

// Starts a grid over an area, with every cell set to `tile`.
throng_status thg_io_painter_start_grid(wall_painter *self, tile_area area, uint8_t tile);

// Makes one tile's square solid, at the nearest cells. It is not measured.
void thg_io_paint_square(wall_painter *self, map_point corner);

// Sets the cells whose centres are within an outline to `tile`. A solid outline that slips between the centres, and a
// path, also take the cells that they need to leave no gap.
throng_status thg_io_paint_outline(wall_painter *self, const map_outline *outline, uint8_t tile);

// Adds the grid to the file, `rise` tiles above the origin.
throng_status thg_io_painter_finish_grid(wall_painter *self, double rise);

void thg_io_painter_free(wall_painter *self);

#endif
