// Placing a level file's colliders and markers in a world or a level, whose units and plane are known only then.
#include "level/level_file.h"
#include "support/defs.h"
#include "support/memory.h"
#include "support/units.h"

#include <stdlib.h>

// What converts a file's contents to metres, for a world of some units.
typedef struct length_conversion {
    float width_per_metre, height_per_metre; // The file's lengths in a metre, along the ground and upward.
    throng_vec3 file_origin, origin;         // The def's origin as the contents have it, and in metres with Y up.
    bool is_needed;
} length_conversion;

static length_conversion conversion_for(const throng_level_file *file, throng_units units)
{
    if (file->is_in_metres) units = METRES_Y_UP;
    return (length_conversion){
        file->has_widths_in_metres ? 1 : units.per_metre, file->has_heights_in_metres ? 1 : units.per_metre,
        file->origin, vector_to_metres(units, file->origin), units.per_metre != 1 || units.plane != THRONG_PLANE_XZ};
}

static throng_vec3 convert_vector(const length_conversion *self, throng_vec3 v)
{
    return (throng_vec3){v.x / self->width_per_metre, v.y / self->height_per_metre, v.z / self->width_per_metre};
}

static throng_vec3 convert_point(const length_conversion *self, throng_vec3 point)
{
    if (!self->is_needed) return point;
    throng_vec3 from = self->file_origin;
    throng_vec3 offset = convert_vector(self, (throng_vec3){point.x - from.x, point.y - from.y, point.z - from.z});
    return (throng_vec3){self->origin.x + offset.x, self->origin.y + offset.y, self->origin.z + offset.z};
}

// Converts a copy of a collider to metres. `array` receives the vertices or the heights that it then points to, which
// the caller frees.
static throng_status convert_collider(const length_conversion *self, level_collider *entry, void **array,
                                      throng_error *error)
{
    if (entry->tiles) {
        entry->grid.origin = convert_point(self, entry->grid.origin);
        entry->grid.cell_size /= self->width_per_metre;
        entry->grid.wall_height /= self->height_per_metre;
        return THRONG_OK;
    }
    throng_collider_def *def = &entry->collider;
    def->position = convert_point(self, def->position);
    if (def->shape == THRONG_SHAPE_MESH) {
        throng_vec3 *vertices = *array = thg_io_allocate_zeroed((size_t)def->vertex_count, sizeof *vertices);
        if (!vertices) return NO_MEMORY(error);
        for (int32_t i = 0; i < def->vertex_count; i++) vertices[i] = convert_vector(self, def->vertices[i]);
        def->vertices = vertices;
        return THRONG_OK;
    }
    size_t count = (size_t)def->columns * (size_t)def->rows;
    float *heights = *array = thg_io_allocate_zeroed(count, sizeof *heights);
    if (!heights) return NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) heights[i] = def->heights[i] / self->height_per_metre;
    def->heights = heights;
    def->spacing /= self->width_per_metre;
    return THRONG_OK;
}

// Adds one collider in metres to `level` or, if that is null, to `world`.
static throng_status add_collider(const level_collider *entry, throng_world *world, throng_level *level,
                                  throng_collider_id *id, throng_error *error)
{
    if (level)
        return entry->tiles ? throng_level_add_tile_grid(level, &entry->grid, entry->tiles, id, error)
                            : throng_level_add_collider(level, &entry->collider, id, error);
    return thg_io_copy_world_error(world,
                                   entry->tiles ? throng_world_add_tile_grid(world, &entry->grid, entry->tiles, id)
                                                : throng_world_add_collider(world, &entry->collider, id),
                                   error);
}

// Adds all of a file's colliders, or none of them if one fails. `units` are those that the def was written in.
static throng_status add_colliders(const throng_level_file *file, throng_units units, throng_world *world,
                                   throng_level *level, throng_error *error)
{
    REQUIRE(error, file);
    throng_collider_id *ids = thg_io_allocate_zeroed(file->count, sizeof *ids);
    if (!ids) return NO_MEMORY(error);
    const length_conversion conversion = conversion_for(file, units);
    throng_status status = THRONG_OK;
    size_t added = 0;
    while (status == THRONG_OK && added < file->count) {
        level_collider entry = file->colliders[added];
        void *array = NULL;
        if (conversion.is_needed) status = convert_collider(&conversion, &entry, &array, error);
        if (status == THRONG_OK) status = add_collider(&entry, world, level, &ids[added], error);
        added += status == THRONG_OK;
        free(array);
    }
    while (status != THRONG_OK && added--)
        (void)(level ? throng_level_remove_collider(level, ids[added], NULL)
                     : throng_world_remove_collider(world, ids[added]));
    free(ids);
    return status;
}

throng_status throng_level_file_add_to_world(const throng_level_file *file, throng_world *world, throng_error *error)
{
    REQUIRE(error, world);
    throng_units units = switch_to_metres(world);
    throng_status status = add_colliders(file, units, world, NULL, error);
    restore_units(world, units);
    if (status != THRONG_ERROR_ARGUMENT || units.per_metre == 1 || !file || !error) return status;
    return FAIL(error, status,
                "%s; a length that is set in the level file's def is in the world's units, of which a "
                "metre has %g",
                error->message, (double)units.per_metre);
}

throng_status throng_level_file_add_to_level(const throng_level_file *file, throng_level *level, throng_error *error)
{
    REQUIRE(error, level);
    return add_colliders(file, METRES_Y_UP, NULL, level, error);
}

static throng_status check_marker_index(const throng_level_file *file, int32_t index, throng_error *error)
{
    REQUIRE(error, file);
    if (index >= 0 && (size_t)index < file->marker_count) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "index is %d; the file has %zu markers, counted from 0", index,
                file->marker_count);
}

throng_status throng_level_file_get_marker(const throng_level_file *file, int32_t index, const throng_world *world,
                                           throng_marker *marker, throng_error *error)
{
    TRY(check_marker_index(file, index, error));
    REQUIRE(error, marker);
    const throng_units units = throng_world_units(world);
    const length_conversion conversion = conversion_for(file, units);
    throng_marker placed = file->markers[index].marker;
    placed.position = vector_from_metres(units, convert_point(&conversion, placed.position));
    placed.half_extents = vector_from_metres(units, convert_vector(&conversion, placed.half_extents));
    return thg_io_export_def(&placed, sizeof placed, marker, error);
}

throng_status throng_level_file_get_marker_points(const throng_level_file *file, int32_t index,
                                                  const throng_world *world, throng_vec3 *points, int32_t capacity,
                                                  throng_error *error)
{
    TRY(check_marker_index(file, index, error));
    const level_marker *found = &file->markers[index];
    if (capacity < found->marker.point_count)
        return FAIL(error, THRONG_ERROR_LIMIT, "capacity is %d; the marker has %d points", capacity,
                    found->marker.point_count);
    if (found->marker.point_count) REQUIRE(error, points);
    const throng_units units = throng_world_units(world);
    const length_conversion conversion = conversion_for(file, units);
    for (int32_t i = 0; i < found->marker.point_count; i++)
        points[i] = vector_from_metres(units, convert_point(&conversion, found->points[i]));
    return THRONG_OK;
}
