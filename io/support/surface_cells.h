// An iterator over every walkable cell of a surface.
#ifndef THRONG_IO_SUPPORT_SURFACE_CELLS_H
#define THRONG_IO_SUPPORT_SURFACE_CELLS_H

#include "support/error.h"
#include "throng/surface.h"

typedef struct cell_reader {
    const throng_surface *surface;
    throng_surface_info info;
    int32_t next; // The index of the next cell. Set it to 0 to start again.
    throng_cell batch[128];
} cell_reader;

static inline throng_status cell_reader_open(cell_reader *reader, const throng_surface *surface, throng_error *error)
{
    reader->surface = surface;
    reader->next = 0;
    reader->info.size = sizeof reader->info;
    return throng_surface_get_info(surface, &reader->info, error);
}

// Returns the next cell, or null after the last one.
static inline const throng_cell *cell_reader_next(cell_reader *reader)
{
    int32_t batch_size = COUNT_OF(reader->batch), remaining = reader->info.walkable_cells - reader->next;
    if (remaining <= 0) return NULL;
    if (reader->next % batch_size == 0) {
        reader->batch[0].size = sizeof *reader->batch;
        (void)throng_surface_read_cells(reader->surface, reader->next, remaining < batch_size ? remaining : batch_size,
                                        reader->batch, NULL);
    }
    return &reader->batch[reader->next++ % batch_size];
}

#endif
