// Finds the cells of many bodies at once. A spread crowd misses the cache at every body, so callers go through a chunk
// in stages, and ask for the memory of each stage before they need it.
#ifndef THRONG_NAV_LOOKUP_H
#define THRONG_NAV_LOOKUP_H

#include "nav/guide.h"
#include "nav/surface.h"

enum { CHUNK = 64 };

static inline body_span chunk_of(body_span all, int32_t first)
{
    return (body_span){min_int(all.count - first, CHUNK), all.x + first, all.z + first, all.y + first,
                       all.radius + first};
}

typedef struct lookup {
    // In a tile of one sheet, it may name a place that holds no cell. Such a place has no room and no flow.
    cell_id cells[CHUNK];
    int32_t tiles[CHUNK];
    float off_x[CHUNK], off_z[CHUNK]; // from the centre of the column
} lookup;

static inline void look_up(const surface *surface, const fixed *x, const fixed *z, const float *y, int32_t count,
                           lookup *restrict found)
{
    int32_t columns[CHUNK], rows[CHUNK];
    double scale = surface->cells_per_fixed, column_at_zero = surface->column_at_zero,
           row_at_zero = surface->row_at_zero;
    for (int32_t i = 0; i < count; i++) {
        double column = x[i] * scale + column_at_zero + COLUMN_BIAS, row = z[i] * scale + row_at_zero + COLUMN_BIAS;
        columns[i] = (int32_t)column;
        rows[i] = (int32_t)row;
        found->off_x[i] = (float)(column - columns[i]) - 0.5f;
        found->off_z[i] = (float)(row - rows[i]) - 0.5f;
    }
    for (int32_t i = 0; i < count; i++) {
        uint32_t column = (uint32_t)columns[i], row = (uint32_t)rows[i];
        int32_t index =
            surface_tile(surface, (int32_t)(column / TILE_SIDE) - TILE_BIAS, (int32_t)(row / TILE_SIDE) - TILE_BIAS);
        int32_t at = window_place((int32_t)(column % TILE_SIDE), (int32_t)(row % TILE_SIDE));
        found->tiles[i] = index;
        if (index < 0)
            found->cells[i] = NO_CELL;
        else if (surface->tiles[index].sheet_count == 1)
            found->cells[i] = cell_in(surface->tiles[index].first_sheet, at);
        else
            found->cells[i] = surface_pick_floor(surface, &surface->tiles[index], at, y[i]);
    }
}

static inline void prefetch_near_walls(const surface *surface, cell_id cell)
{
    const sheet *sheet = sheet_of(surface, cell);
    PREFETCH(sheet);
    PREFETCH(&sheet->owner[cell_place(cell)]);
    PREFETCH(&sheet->first_near[cell_place(cell)]);
}

#endif
