// Casts a ray from one cell centre to the next through the slices of a scan, to find whether the way is open, and if
// not, where the wall is: at an obstacle, or at the end of the ground.
#include "nav/bake/tile_scan.h"

// In cells: an obstacle this little beyond the end of the ground is what ends it.
#define EDGE_TOLERANCE 0.1f
enum { MAX_GROUND_PIECES = 16 };

// A slice in the coordinates of a ray from a centre: `near` and `far` are distances ahead, in cells.
typedef struct ray_slice {
    float near, far, near_height, far_height;
    int near_end;
} ray_slice;

static ray_slice slice_along_ray(const facet_slice *slice, float from, int32_t sign)
{
    int near = sign < 0;
    return (ray_slice){(slice->at[near] - from) * (float)sign, (slice->at[!near] - from) * (float)sign,
                       slice->height[near], slice->height[!near], near};
}

static float height_at(ray_slice ahead, float distance)
{
    return ahead.near_height +
           (ahead.far_height - ahead.near_height) *
               clamp_float((distance - ahead.near) / max_float(ahead.far - ahead.near, 1e-6f), 0, 1);
}

// The least distance up to 1 at which a slice is between two heights; above 1 if it never is. Forbidden ground
// obstructs even at the feet.
static float first_obstruction(const facet_slice *slice, ray_slice ahead, float low, float high, float step_height)
{
    if (ahead.near > 1 || ahead.far < 0) return 2;
    if (slice->kind == FACET_FORBIDDEN) low -= step_height + FORBIDDEN_DEPTH;
    float rise = ahead.far_height - ahead.near_height, enter = 0, leave = 1;
    if (!clip_axis(ahead.near_height, rise, low, high, &enter, &leave)) return 2;
    float run = ahead.far - ahead.near;
    return ahead.near + run * leave < 0 ? 2 : max_float(ahead.near + run * enter, 0);
}

bool thg_piece_obstructs(const slice_piece *piece, float from, float low, float high, float step_height)
{
    return first_obstruction(piece->slice, slice_along_ray(piece->slice, from, 1), low, high, step_height) <= 1;
}

// Follows walkable slices from a centre, over cracks and steps. Returns how far they go, and the normal of their last
// edge.
static float end_of_ground(const slice_piece *gap, const surface_frame *frame, float from, int32_t sign, float height,
                           vec2 *normal)
{
    float reach = 0, crack = RISER_REACH / frame->cell_size;
    for (int32_t piece = 0; piece < MAX_GROUND_PIECES && reach < 1; piece++) {
        float furthest = reach, end_height = height;
        for (const slice_piece *next = gap; next; next = next->next) {
            const facet_slice *slice = next->slice;
            if (!piece_may_obstruct(next, height - frame->step_height, height + frame->step_height)) continue;
            ray_slice ahead = slice_along_ray(slice, from, sign);
            if (slice->kind != FACET_WALKABLE || ahead.near > reach + crack || ahead.far <= furthest ||
                fabsf(height_at(ahead, reach) - height) > frame->step_height)
                continue;
            furthest = ahead.far;
            end_height = ahead.far_height;
            *normal = slice->edge_normals[!ahead.near_end];
        }
        if (furthest == reach) break;
        reach = furthest;
        height = end_height;
    }
    return reach;
}

// Normalises a normal, and turns it to face the cell whose side this is.
static vec2 facing_back(vec2 normal, int32_t side)
{
    return vec2_normalize(vec2_scale(normal, vec2_dot(normal, side_vector(side)) > 0 ? -1 : 1));
}

wall_hit thg_find_wall_hit(const tile_scan *scan, const surface_frame *frame, int32_t x, int32_t z, int32_t side,
                           float height, float rise)
{
    int32_t axis = side % 2, sign = side < 2 ? 1 : -1;
    const slice_piece *gap = scan_gap(scan, x, z, side);
    const facet_slice *nearest = NULL;
    float from = (float)(axis ? z : x) + 0.5f, distance = 2;
    float low = height + max_float(frame->step_height, rise + frame->step_height / 2) + 1e-3f,
          high = max_float(height + frame->headroom, low) - 2e-3f;
    for (const slice_piece *piece = gap; piece; piece = piece->next) {
        const facet_slice *slice = piece->slice;
        if (!piece_may_obstruct(piece, low, high)) continue;
        // An upright face says best which way a wall runs, so it wins a tie with the top or the bottom.
        float found = first_obstruction(slice, slice_along_ray(slice, from, sign), low, high, frame->step_height) +
                      (slice->is_upright ? 0 : 1e-3f);
        if (found >= distance) continue;
        distance = found;
        nearest = slice;
    }
    vec2 edge = {0, 0};
    float ground = end_of_ground(gap, frame, from, sign, height, &edge);
    if (!nearest || distance > 1.01f || distance > ground + EDGE_TOLERANCE)
        return ground < 1 ? (wall_hit){0, ground, facing_back(edge, side), 0.5f, 0.5f}
                          : (wall_hit){0, 0.5f, {0, 0}, 0.5f, 0.5f};

    ray_slice ahead = slice_along_ray(nearest, from, sign);
    bool at_edge = !nearest->is_upright && distance <= ahead.near + 2e-3f;
    wall_hit hit = {0, min_float(distance, 1),
                    facing_back(at_edge ? nearest->edge_normals[ahead.near_end] : nearest->normal, side), 0.5f, 0.5f};
    if (!nearest->is_upright) return hit;
    vec2 point = vec2_add((vec2){(float)x + 0.5f, (float)z + 0.5f}, vec2_scale(side_vector(side), hit.distance));
    float along = point.x * nearest->normal.z - point.z * nearest->normal.x;
    bool flipped = vec2_dot(hit.normal, nearest->normal) < 0;
    hit.ahead = clamp_float(flipped ? along - nearest->min_along : nearest->max_along - along, 0, 2);
    hit.behind = clamp_float(flipped ? nearest->max_along - along : along - nearest->min_along, 0, 2);
    return hit;
}
