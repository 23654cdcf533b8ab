// Building and searching a recording's seek index.
#include "persist/recording/seek_index.h"

#include "base/error.h"

void thg_seek_index_add(seek_index *index, seek_point point)
{
    if (index->offered++ % (UINT64_C(1) << index->thinnings)) return;
    if (index->count == SEEK_INDEX_CAPACITY) {
        // The capacity is even, so the new point is among those that the next stride keeps.
        index->count /= 2;
        index->thinnings++;
        for (size_t i = 0; i < (size_t)index->count; i++) index->points[i] = index->points[2 * i];
    }
    index->points[index->count++] = point;
}

// A key frame shows the world after the step that precedes it, whereas a load already belongs to the next step.
static bool can_reach(seek_point point, int64_t position)
{
    return point.position + (point.save.kind == CHUNK_LOAD) <= position;
}

throng_status thg_seek_index_find(const seek_index *index, const chunk_reader *reader, uint64_t end, int64_t position,
                                  seek_point *found, throng_error *error)
{
    int32_t last = index->count - 1;
    while (last > 0 && !can_reach(index->points[last], position)) last--;
    *found = index->points[last];
    if (!index->thinnings) return THRONG_OK;
    for (seek_point next = *found; next.save.end < end && next.position <= position;) {
        const uint64_t offset = next.save.end;
        TRY(thg_chunk_status(thg_chunk_read_header(reader, offset, &next.save), offset, next.position, error));
        next.position += next.save.kind == CHUNK_STEP;
        if (is_seek_point(next.save.kind) && can_reach(next, position)) *found = next;
    }
    return THRONG_OK;
}
