// Finds the cells of many bodies at once. A spread crowd misses the cache at every body, so callers go through a chunk
// of bodies in stages, and prefetch the memory of each stage before they need it.
#ifndef THRONG_NAV_QUERY_CELL_LOOKUP_H
#define THRONG_NAV_QUERY_CELL_LOOKUP_H

#include "nav/navigation.h"
#include "nav/surface/surface.h"

enum { LOOKUP_CHUNK = 64 };

// The chunk of a span that begins at `first`.
static inline body_span body_span_chunk(body_span all, int32_t first)
{
    return (body_span){min_int(all.count - first, LOOKUP_CHUNK), all.x + first, all.z + first, all.y + first,
                       all.radius + first};
}

typedef struct cell_lookup {
    // In a tile of one layer, an id may name an empty entry of the window. Such an entry has no free radius and no
    // route.
    cell_id cells[LOOKUP_CHUNK];
    int32_t tiles[LOOKUP_CHUNK];
    float offset_x[LOOKUP_CHUNK], offset_z[LOOKUP_CHUNK]; // in cells, from the centre of the column
} cell_lookup;

// Does what surface_locate does, for up to LOOKUP_CHUNK positions.
static inline void look_up_cells(const surface *surface, const fixed *x, const fixed *z, const float *y, int32_t count,
                                 cell_lookup *restrict found)
{
    int32_t columns[LOOKUP_CHUNK], rows[LOOKUP_CHUNK], on_storeys[LOOKUP_CHUNK], storey_count = 0;
    double scale = surface->cells_per_fixed, column_at_zero = surface->column_at_zero,
           row_at_zero = surface->row_at_zero;
    for (int32_t i = 0; i < count; i++) {
        double column = x[i] * scale + column_at_zero + COLUMN_BIAS, row = z[i] * scale + row_at_zero + COLUMN_BIAS;
        columns[i] = (int32_t)column;
        rows[i] = (int32_t)row;
        found->offset_x[i] = (float)(column - columns[i]) - 0.5f;
        found->offset_z[i] = (float)(row - rows[i]) - 0.5f;
    }
    for (int32_t i = 0; i < count; i++) {
        uint32_t column = (uint32_t)columns[i], row = (uint32_t)rows[i];
        int32_t index = surface_find_tile(surface, (int32_t)(column / TILE_SIDE) - TILE_BIAS,
                                          (int32_t)(row / TILE_SIDE) - TILE_BIAS);
        int32_t at = window_index((int32_t)(column % TILE_SIDE), (int32_t)(row % TILE_SIDE));
        found->tiles[i] = index;
        if (index < 0)
            found->cells[i] = NO_CELL;
        else if (surface->tiles[index].layer_count == 1)
            found->cells[i] = make_cell_id(surface->tiles[index].first_layer, at);
        else {
            // For now the cell holds the window index.
            found->cells[i] = at;
            on_storeys[storey_count++] = i;
            if (surface->ground_samples) PREFETCH(column_samples(surface, &surface->tiles[index], at));
        }
    }
    for (int32_t k = 0; k < storey_count; k++) {
        int32_t i = on_storeys[k];
        found->cells[i] = surface_pick_floor(surface, &surface->tiles[found->tiles[i]], found->cells[i], y[i]);
    }
}

#endif
