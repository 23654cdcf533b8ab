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
    const ground_sample *samples[LOOKUP_CHUNK]; // set only in a tile of several layers, on a surface that has samples
} cell_lookup;

// Does what surface_locate does, for up to LOOKUP_CHUNK positions.
static inline void look_up_cells(const surface *surface, const fixed *x, const fixed *z, const float *y, int32_t count,
                                 cell_lookup *restrict found)
{
    int32_t squares[LOOKUP_CHUNK], in_pages[LOOKUP_CHUNK], is_outside[LOOKUP_CHUNK], on_storeys[LOOKUP_CHUNK];
    double scale = surface->cells_per_fixed, column_at_zero = surface->column_at_zero,
           row_at_zero = surface->row_at_zero;
    uint32_t tiles_x = (uint32_t)surface->tiles_x, tiles_z = (uint32_t)surface->tiles_z,
             pages_x = (uint32_t)surface->pages_x;
    // This loop has all the arithmetic of surface_find_tile, and vectorises. For now a cell holds its window index.
    for (int32_t i = 0; i < count; i++) {
        double exact_x = x[i] * scale + column_at_zero + COLUMN_BIAS,
               exact_z = z[i] * scale + row_at_zero + COLUMN_BIAS;
        int32_t column = (int32_t)exact_x, row = (int32_t)exact_z;
        found->offset_x[i] = (float)(exact_x - column) - 0.5f;
        found->offset_z[i] = (float)(exact_z - row) - 0.5f;
        uint32_t tile_x = (uint32_t)column / TILE_SIDE, tile_z = (uint32_t)row / TILE_SIDE;
        found->cells[i] = window_index((int32_t)((uint32_t)column - tile_x * TILE_SIDE),
                                       (int32_t)((uint32_t)row - tile_z * TILE_SIDE));
        tile_x -= TILE_BIAS;
        tile_z -= TILE_BIAS;
        is_outside[i] = -(int32_t)((tile_x >= tiles_x) | (tile_z >= tiles_z));
        squares[i] = (int32_t)((tile_z >> PAGE_SHIFT) * pages_x + (tile_x >> PAGE_SHIFT));
        in_pages[i] = (int32_t)((tile_z & (PAGE_SIDE - 1)) * PAGE_SIDE + (tile_x & (PAGE_SIDE - 1)));
    }
    const int32_t *page_of = surface->page_of, *pages = surface->pages;
    for (int32_t i = 0; i < count; i++)
        found->tiles[i] =
            is_outside[i] ? -1 : pages[(size_t)page_of[squares[i]] * PAGE_TILES + (size_t)in_pages[i]] - 1;
    const tile *tiles = surface->tiles;
    int32_t storey_count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (UNLIKELY(found->tiles[i] < 0)) {
            found->cells[i] = NO_CELL;
            continue;
        }
        // On a mesh, tiles of one layer and of several alternate at random, so this has no branch.
        const tile *own = &tiles[found->tiles[i]];
        int32_t has_storeys = own->layer_count != 1;
        found->cells[i] += make_cell_id(own->first_layer, 0) & (has_storeys - 1);
        on_storeys[storey_count] = i;
        storey_count += has_storeys;
    }
    for (int32_t k = 0; surface->ground_samples && k < storey_count; k++)
        PREFETCH(column_samples(surface, &tiles[found->tiles[on_storeys[k]]], found->cells[on_storeys[k]]));
    for (int32_t k = 0; k < storey_count; k++) {
        int32_t i = on_storeys[k];
        const tile *own = &tiles[found->tiles[i]];
        if (UNLIKELY(!surface->ground_samples || !own->layer_count)) {
            found->cells[i] = surface_pick_floor(surface, own, found->cells[i], y[i]);
            continue;
        }
        found->samples[i] = pick_ground_sample(surface, own, found->cells[i], y[i]);
        found->cells[i] = cell_of_ground_sample(surface, own, found->cells[i], y[i], found->samples[i]);
    }
}

#endif
