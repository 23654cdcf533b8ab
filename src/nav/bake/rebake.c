// Builds a surface from the previous one, for a rebake of a region or for a shift of the origin.
#include "base/error.h"
#include "nav/bake/bake.h"

static int32_t metres_to_tiles(double metres, const surface_frame *frame)
{
    return (int32_t)floor(metres / frame->cell_size / TILE_SIDE);
}

// Widens a frame by whole tiles to take in a region, and drops the empty tiles at its edges.
static void grow_frame(surface_frame *frame, const surface *previous, bounds region)
{
    float rim = 2 * frame->cell_size;
    const float limit = THRONG_MAX_COORDINATE;
    tile_range kept = {metres_to_tiles(max_float(region.min.x, -limit) - rim - frame->origin_x, frame),
                       metres_to_tiles(max_float(region.min.z, -limit) - rim - frame->origin_z, frame),
                       metres_to_tiles(min_float(region.max.x, limit) + rim - frame->origin_x, frame) + 1,
                       metres_to_tiles(min_float(region.max.z, limit) + rim - frame->origin_z, frame) + 1};
    for (const tile *own = previous->tiles; own < previous->tiles + previous->tile_count; own++)
        kept = (tile_range){min_int(kept.x0, own->x), min_int(kept.z0, own->z), max_int(kept.x1, own->x + 1),
                            max_int(kept.z1, own->z + 1)};
    frame->origin_x += (double)kept.x0 * TILE_SIDE * frame->cell_size;
    frame->origin_z += (double)kept.z0 * TILE_SIDE * frame->cell_size;
    frame->columns = (kept.x1 - kept.x0) * TILE_SIDE;
    frame->rows = (kept.z1 - kept.z0) * TILE_SIDE;
}

// The bounds, in X and Z, of the parts of the baked colliders that lie in a region.
static bounds occupied_part(const collider_set *colliders, const surface_frame *frame, bounds region)
{
    bounds occupied = EMPTY_BOUNDS;
    for (int32_t i = 0; i < colliders->ids.used; i++)
        if (collider_is_solid_on(&colliders->colliders[i], baked_collider_mask(frame)) &&
            bounds_overlap(region, colliders->colliders[i].box))
            occupied = bounds_union(occupied, colliders->colliders[i].box);
    return (bounds){{max_float(occupied.min.x, region.min.x), 0, max_float(occupied.min.z, region.min.z)},
                    {min_float(occupied.max.x, region.max.x), 0, min_float(occupied.max.z, region.max.z)}};
}

// Lists the previous surface's tiles outside the change and the occupied tiles inside it, and builds a surface of them.
static throng_status build_from_previous(const bake_request *request, const surface_frame *frame,
                                         const rebake_source *from, surface **baked, throng_error *error)
{
    tile_list tiles = {0};
    bool listed = true;
    for (int32_t i = 0; listed && i < from->previous->tile_count; i++) {
        int32_t x = from->previous->tiles[i].x - from->offset.x, z = from->previous->tiles[i].z - from->offset.z;
        listed = tile_range_contains(from->changed, x, z, 0) || thg_tile_list_add(&tiles, request->heap, x, z);
    }
    throng_status status;
    if (!listed || !thg_list_occupied_tiles(request, frame, from->changed, MAX_TILES, &tiles))
        status = FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", tiles.count);
    else if (tiles.count > MAX_TILES)
        status = FAIL(error, THRONG_ERROR_LIMIT, "the surface would have more than %d cells", THRONG_MAX_CELLS);
    else
        status = thg_build_surface(request, frame, &tiles, from, baked, error);
    thg_heap_free(request->heap, tiles.keys);
    return status;
}

throng_status thg_frame_for_rebake(const bake_request *request, const surface *previous, bounds region,
                                   surface_frame *next, throng_error *error)
{
    surface_frame frame = previous->frame;
    frame.version = request->colliders->bake_count + 1;
    if (frame.is_tile_grid && !thg_tile_grids_are_aligned(request->colliders, &frame))
        return FAIL(error, THRONG_ERROR_STATE,
                    "a tile grid differs from the surface in its cell size, its height or its lattice; bake all of it");
    bounds occupied = occupied_part(request->colliders, &frame, region);
    rect_margins margins = margins_in_rect(frame_bounds(&frame), vec3_xz(occupied.min), vec3_xz(occupied.max));
    if (frame.can_grow && !bounds_are_empty(occupied) && (margins.from_min < 0 || margins.to_max < 0))
        grow_frame(&frame, previous, occupied);
    *next = frame;
    return THRONG_OK;
}

throng_status thg_rebake_surface(const bake_request *request, const surface *previous, bounds region, surface **baked,
                                 throng_error *error)
{
    surface_frame frame;
    TRY(thg_frame_for_rebake(request, previous, region, &frame, error));
    return build_from_previous(request, &frame,
                               &(rebake_source){previous, tiles_to_rebake(&frame, region),
                                                tile_offset_between(&frame, &previous->frame, (vec2){0, 0})},
                               baked, error);
}

throng_status thg_shift_surface(const bake_request *request, const surface *previous, vec2 shift, surface **shifted,
                                throng_error *error)
{
    surface_frame frame = previous->frame;
    frame.origin_x += shift.x;
    frame.origin_z += shift.z;
    const double far = 2 * THRONG_MAX_COORDINATE;
    ground_rect moved = frame_bounds(&frame);
    if (fabs(moved.min_x) > far || fabs(moved.min_z) > far || moved.max_x > far || moved.max_z > far)
        return FAIL(error, THRONG_ERROR_LIMIT, "the surface would lie more than %g m from the origin",
                    (double)THRONG_MAX_COORDINATE);
    return build_from_previous(request, &frame, &(rebake_source){previous, {0, 0, 0, 0}, {0, 0}}, shifted, error);
}
