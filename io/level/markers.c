// Storing and finding the named points and regions of a level file.
#include "level/level_file.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

static throng_vec3 from_origin(const throng_level_file *file, throng_vec3 point)
{
    return (throng_vec3){file->origin.x + point.x, file->origin.y + point.y, file->origin.z + point.z};
}

throng_status thg_io_level_file_add_marker(throng_level_file *file, throng_marker marker, const throng_vec3 *points,
                                           throng_error *error)
{
    level_marker *markers =
        thg_io_grow_array(file->markers, &file->marker_capacity, file->marker_count + 1, sizeof *markers);
    if (!markers) return NO_MEMORY(error);
    file->markers = markers;
    const char **texts[] = {&marker.name, &marker.type, &marker.layer};
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!*texts[i]) *texts[i] = "";
        size += strlen(*texts[i]) + 1;
    }
    level_marker *added = &markers[file->marker_count++];
    *added = (level_marker){.texts = malloc(size),
                            .points = thg_io_allocate_zeroed((size_t)marker.point_count, sizeof *points)};
    if (!added->texts || !added->points) return NO_MEMORY(error);
    for (size_t i = 0, at = 0; i < COUNT_OF(texts); i++) {
        size_t length = strlen(*texts[i]) + 1;
        *texts[i] = memcpy(added->texts + at, *texts[i], length);
        at += length;
    }
    for (int32_t i = 0; i < marker.point_count; i++) added->points[i] = from_origin(file, points[i]);
    marker.position = from_origin(file, marker.position);
    added->marker = marker;
    return THRONG_OK;
}

int32_t throng_level_file_marker_count(const throng_level_file *file) { return file ? (int32_t)file->marker_count : 0; }

int32_t throng_level_file_find_marker(const throng_level_file *file, const char *name, int32_t first)
{
    for (int32_t i = first < 0 ? 0 : first; name && i < throng_level_file_marker_count(file); i++)
        if (strcmp(file->markers[i].marker.name, name) == 0) return i;
    return -1;
}
