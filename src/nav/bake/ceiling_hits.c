// Records where the ceiling comes down between one cell centre and the next, so that the walls for a body of any height
// can be traced later, without the colliders.
#include "nav/bake/tile_scan.h"

// In cells: a hit this little nearer than another is no nearer.
#define DISTANCE_TOLERANCE 2e-3f

// The hits of one side of a floor.
typedef struct side_hits {
    ceiling_hit *hits;
    int32_t count, capacity;
} side_hits;

// Whether one hit stops every body that another does, and no later.
static bool hides(const ceiling_hit *one, const ceiling_hit *other)
{
    if (one->far_level > other->far_level) return false;
    bool is_nearer = one->far_distance <= other->wall.distance + DISTANCE_TOLERANCE;
    return is_nearer ||
           (one->near_level <= other->far_level && one->wall.distance <= other->wall.distance + DISTANCE_TOLERANCE);
}

// Adds a hit unless one of its side hides it, and removes those that it hides. An upright face says best which way a
// wall runs, so it wins a tie. Returns false when the list is full.
static bool add_hit(side_hits *list, ceiling_hit added, bool is_upright)
{
    for (int32_t i = 0; i < list->count; i++)
        if (hides(&list->hits[i], &added) && !(is_upright && hides(&added, &list->hits[i]))) return true;
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; i++)
        if (!hides(&added, &list->hits[i])) list->hits[kept++] = list->hits[i];
    if (kept == list->capacity) return false;
    list->hits[kept] = added;
    list->count = kept + 1;
    return true;
}

// Adds the hits of one slice: where the ray passes under its near end, and the stretch along which it comes down.
static bool add_slice(side_hits *list, const facet_slice *slice, const ceiling_ray *ray)
{
    ray_slice ahead = slice_along_side(slice, ray->x, ray->z, ray->side);
    if (max_float(ahead.near, 0) > ray->length || ahead.far < 0) return true;
    float near = max_float(ahead.near, 0), far = min_float(ahead.far, ray->length);
    float near_room =
        (ahead.near >= 0 ? ahead.near_height : ray_slice_height(ahead, near)) - ray->height - ray->rise * near;
    float far_room =
        (ahead.far <= far ? ahead.far_height : ray_slice_height(ahead, far)) - ray->height - ray->rise * far;
    // A slice that is lower than this is the ground, or the wall that the bake has already found.
    if (max_float(near_room, far_room) < ray->least_room - HEADROOM_SLACK) return true;
    uint8_t near_level = level_of_ceiling(max_float(near_room, ray->least_room)),
            far_level = level_of_ceiling(max_float(far_room, ray->least_room));
    bool is_wall = far - near <= DISTANCE_TOLERANCE;
    if (is_wall) near_level = far_level = (uint8_t)min_int(near_level, far_level);
    if (near_level < ray->level) {
        ceiling_hit edge = {thg_wall_hit_on_slice(slice, ray->x, ray->z, ray->side, near), near, near_level, near_level,
                            0};
        edge.wall.key = ray->key;
        if (!add_hit(list, edge, slice->is_upright)) return false;
    }
    if (far_level >= min_int(near_level, ray->level)) return true;
    return add_hit(list, (ceiling_hit){{ray->key, near, {0, 0}, 0.5f, 0.5f}, far, near_level, far_level, 0}, false);
}

int32_t thg_find_ceiling_hits(const tile_scan *scan, const ceiling_ray *ray, ceiling_hit *hits, int32_t capacity)
{
    side_hits list = {hits, 0, capacity};
    float low = ray->height + min_float(ray->rise, 0) + ray->least_room - HEADROOM_SLACK,
          high = ray->ceiling + max_float(ray->rise, 0);
    for (const slice_piece *piece = scan_gap(scan, ray->x, ray->z, ray->side); piece; piece = piece->next)
        if (piece_may_obstruct(piece, low, high) && !add_slice(&list, piece->slice, ray)) return -1;
    return list.count;
}
