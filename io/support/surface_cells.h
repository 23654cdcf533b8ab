// Going through every walkable cell of a surface.
#ifndef THRONG_IO_SUPPORT_CELLS_H
#define THRONG_IO_SUPPORT_CELLS_H

#include "support/fail.h"
#include "throng/surface.h"

typedef struct cell_reader {
    const throng_surface *surface;
    throng_surface_info info;
    int32_t next;
    throng_cell batch[128];
} cell_reader;

static inline throng_status cells_open(cell_reader *reader, const throng_surface *surface, throng_error *error)
{
    reader->surface = surface;
    reader->next = 0;
    reader->info.size = sizeof reader->info;
    return throng_surface_get_info(surface, &reader->info, error);
}

// Null past the last.
static inline const throng_cell *cells_next(cell_reader *reader)
{
    int32_t room = COUNT_OF(reader->batch), left = reader->info.walkable_cells - reader->next;
    if (left <= 0) return NULL;
    if (reader->next % room == 0) {
        reader->batch[0].size = sizeof *reader->batch;
        (void)throng_surface_read_cells(reader->surface, reader->next, left < room ? left : room, reader->batch, NULL);
    }
    return &reader->batch[reader->next++ % room];
}

#endif
