// Paints a map's shapes onto a tile grid, by scan lines through the centres of its cells.
//
// Both the rows and the columns are scanned. Where a line passes through a shape between two centres, the nearer cell
// is made solid, so no chain of open cells crosses a shape, however thin it is.
#include "level/json_map.h"
#include "level/map_shapes.h"
#include "level/tile_map.h"
#include "support/memory.h"
#include "throng/reflect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_AUTO_SUBDIVISIONS = 4 };
// The most steps that painting a map's outlines may take, which is some seconds. A step visits one edge on one line, or
// fills CELLS_PER_STEP cells.
#define MAX_WORK 2e9
#define CELLS_PER_STEP 16
// The side of a square grid of THRONG_MAX_CELLS. What lies beyond a grid is not painted, and so costs nothing.
#define LONGEST_COUNTED_SIDE 8192.0

// Whether each edge of a closed outline runs along a line of the grid with this many cells for a tile's side.
static bool fits_grid(const map_outline *outline, int32_t subdivisions)
{
    if (outline->shape == THRONG_MARKER_PATH) return false;
    for (size_t i = 0; i < outline->count; i++) {
        map_point a = outline->points[i], b = outline->points[(i + 1) % outline->count];
        double x = round(a.x * subdivisions), y = round(a.y * subdivisions);
        if (fabs(x / subdivisions - a.x) > GRID_TOLERANCE || fabs(y / subdivisions - a.y) > GRID_TOLERANCE)
            return false;
        bool is_repeated = a.x == b.x && a.y == b.y;
        if (!is_repeated && (x == round(b.x * subdivisions)) == (y == round(b.y * subdivisions))) return false;
    }
    return true;
}

static void measure_outline(wall_painter *self, const map_outline *outline, map_point low, map_point high)
{
    if (!self->subdivisions) self->subdivisions = 1;
    while (!self->is_rounded && !fits_grid(outline, self->subdivisions)) {
        self->is_rounded = self->subdivisions == MAX_AUTO_SUBDIVISIONS;
        if (!self->is_rounded) self->subdivisions *= 2;
    }
    tile_area tiles = {floor(low.x + GRID_TOLERANCE), floor(low.y + GRID_TOLERANCE)};
    tiles.width = fmax(ceil(high.x - GRID_TOLERANCE) - tiles.x, 1);
    tiles.height = fmax(ceil(high.y - GRID_TOLERANCE) - tiles.y, 1);
    self->bounds = thg_io_area_union(self->bounds, tiles);
    double width = fmin(tiles.width, LONGEST_COUNTED_SIDE), height = fmin(tiles.height, LONGEST_COUNTED_SIDE);
    self->work += (double)outline->count * (width + height) + width * height / CELLS_PER_STEP;
}

throng_status thg_io_painter_end_measuring(wall_painter *self, double most_tiles)
{
    const throng_param *cell_size = throng_param_find(throng_param_table_find("tile_grid_def"), "cell_size", NULL);
    int32_t needed = self->subdivisions ? self->subdivisions : 1, count = needed;
    while (count > 1 &&
           (most_tiles * count * count > THRONG_MAX_CELLS || self->def->cell_size / (float)count < cell_size->min))
        count /= 2;
    self->subdivisions = self->def->subdivisions ? self->def->subdivisions : count;
    if (!self->def->subdivisions && (self->is_rounded || count < needed))
        thg_io_level_file_add_note(self->file, self->path,
                                   "some shapes are off the grid, and are rounded to cells of 1/%d of a tile; "
                                   "subdivisions sets another size",
                                   count);
    if (self->work * self->subdivisions <= MAX_WORK) return THRONG_OK;
    return FAIL(self->error, THRONG_ERROR_LIMIT,
                "%s: its shapes pass the limit of %.0f edges times the lines of cells "
                "that they span",
                thg_io_path_for_message(self->path), MAX_WORK);
}

throng_status thg_io_painter_start_grid(wall_painter *self, tile_area area, uint8_t tile)
{
    if (!(area.width >= 1 && area.height >= 1 && fabs(area.x) <= MAX_TILE_COORDINATE &&
          fabs(area.y) <= MAX_TILE_COORDINATE))
        return BAD_MAP(self, "it is %g by %g tiles at (%g, %g), which cannot be", area.width, area.height, area.x,
                       area.y);
    TRY(thg_io_path_prefix_error(self->path,
                                 thg_io_tile_map_create(&self->grid, floor(area.width) * self->subdivisions,
                                                        floor(area.height) * self->subdivisions, self->error),
                                 self->error));
    memset(self->grid.tiles, tile, (size_t)self->grid.columns * (size_t)self->grid.rows);
    self->corner = (map_point){area.x, area.y};
    return THRONG_OK;
}

// Returns a point in cells from the grid's corner, with its coordinates swapped if the lines are columns.
static map_point in_cells(const wall_painter *self, map_point point, bool along_columns)
{
    double x = (point.x - self->corner.x) * self->subdivisions, y = (point.y - self->corner.y) * self->subdivisions;
    return along_columns ? (map_point){y, x} : (map_point){x, y};
}

static size_t clamp_cell(double cell, int32_t count) { return (size_t)fmin(fmax(cell, 0), count); }

// Sets a rectangle of cells, as far as it is in the grid.
static void fill_cells(wall_painter *self, tile_area cells, uint8_t tile)
{
    const throng_tile_map *grid = &self->grid;
    size_t first = clamp_cell(cells.x, grid->columns), end = clamp_cell(cells.x + cells.width, grid->columns);
    for (size_t row = clamp_cell(cells.y, grid->rows); row < clamp_cell(cells.y + cells.height, grid->rows); row++)
        memset(grid->tiles + row * (size_t)grid->columns + first, tile, end - first);
}

void thg_io_paint_square(wall_painter *self, map_point corner)
{
    if (!self->grid.tiles) return;
    map_point at = in_cells(self, corner, false);
    fill_cells(self, (tile_area){floor(at.x + 0.5), floor(at.y + 0.5), self->subdivisions, self->subdivisions},
               THRONG_TILE_SOLID);
}

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

// Lists in order where an outline crosses the centres of one line of cells, and returns how often it does.
static size_t find_crossings(wall_painter *self, const map_outline *outline, size_t line, bool along_columns)
{
    double centre = (double)line + 0.5;
    size_t count = 0, edges = outline->count - (outline->shape == THRONG_MARKER_PATH);
    for (size_t i = 0; i < edges; i++) {
        map_point a = in_cells(self, outline->points[i], along_columns),
                  b = in_cells(self, outline->points[(i + 1) % outline->count], along_columns);
        if ((a.y <= centre) == (b.y <= centre)) continue;
        // Two shapes that share an edge must get the same bits from it, whichever way each runs along it.
        map_point low = a.y < b.y ? a : b, high = a.y < b.y ? b : a;
        self->crossings[count++] = low.x + (centre - low.y) * (high.x - low.x) / (high.y - low.y);
    }
    qsort(self->crossings, count, sizeof *self->crossings, compare_numbers);
    return count;
}

// Paints an outline along each row or each column between two of its corners. Returns whether it crosses any.
static bool scan_lines(wall_painter *self, const map_outline *outline, map_point low, map_point high,
                       bool along_columns, uint8_t tile)
{
    int32_t lines = along_columns ? self->grid.columns : self->grid.rows;
    size_t ends = outline->shape == THRONG_MARKER_PATH ? 1 : 2,
           end = clamp_cell(ceil(in_cells(self, high, along_columns).y), lines);
    bool crosses = false;
    for (size_t line = clamp_cell(floor(in_cells(self, low, along_columns).y), lines); line < end; line++) {
        size_t count = find_crossings(self, outline, line, along_columns);
        crosses |= count > 0;
        for (size_t i = 0; i + ends <= count; i += ends) {
            double from = self->crossings[i], to = self->crossings[i + ends - 1];
            double first = ceil(from - 0.5), length = ceil(to - 0.5) - first, middle = floor((from + to) / 2);
            if (length > 0 && !along_columns) fill_cells(self, (tile_area){first, (double)line, length, 1}, tile);
            if (length > 0 || tile != THRONG_TILE_SOLID) continue;
            fill_cells(
                self, along_columns ? (tile_area){(double)line, middle, 1, 1} : (tile_area){middle, (double)line, 1, 1},
                tile);
        }
    }
    return crosses;
}

throng_status thg_io_paint_outline(wall_painter *self, const map_outline *outline, uint8_t tile)
{
    if (!outline->count) return THRONG_OK;
    map_point low = outline->points[0], high = low;
    for (size_t i = 0; i < outline->count; i++) {
        map_point point = outline->points[i];
        if (!(fabs(point.x) <= MAX_TILE_COORDINATE && fabs(point.y) <= MAX_TILE_COORDINATE))
            return BAD_MAP(self, "a shape has a corner at (%g, %g) tiles, which cannot be", point.x, point.y);
        low = (map_point){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (map_point){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    if (!self->grid.tiles) {
        measure_outline(self, outline, low, high);
        // A map that is far past the limit is refused before it has all been measured.
        return self->work > MAX_WORK ? thg_io_painter_end_measuring(self, 0) : THRONG_OK;
    }
    double *crossings = thg_io_grow_array(self->crossings, &self->crossing_capacity, outline->count, sizeof *crossings);
    if (!crossings) return NO_MEMORY(self->error);
    self->crossings = crossings;
    bool crosses = scan_lines(self, outline, low, high, false, tile);
    if (tile != THRONG_TILE_SOLID) return THRONG_OK;
    crosses |= scan_lines(self, outline, low, high, true, tile);
    map_point middle = in_cells(self, (map_point){(low.x + high.x) / 2, (low.y + high.y) / 2}, false);
    if (!crosses) fill_cells(self, (tile_area){floor(middle.x), floor(middle.y), 1, 1}, tile);
    return THRONG_OK;
}

throng_status thg_io_painter_finish_grid(wall_painter *self, double rise)
{
    return thg_io_level_file_add_tiles(self->file, self->def, &self->grid,
                                       (double[]){self->corner.x, rise, self->corner.y}, self->subdivisions,
                                       self->error);
}

void thg_io_painter_free(wall_painter *self)
{
    throng_tile_map_free(&self->grid);
    free(self->crossings);
}
