// Casts a ray from one cell centre to the next through the slices of a scan, to find whether the way is open, and if
// not, where the wall is: at an obstacle, or at the end of the ground.
#include "nav/bake/tile_scan.h"

// In cells: an obstacle this little beyond the end of the ground is what ends it.
#define EDGE_TOLERANCE 0.1f
// In cells: the most that rounding parts two slices which meet.
#define SEAM_WIDTH 1e-3f
// In cells: how far an obstacle that only grazes the next centre is taken to be.
#define GRAZING_DISTANCE 0.99f

// The least distance up to 1 at which a slice is between two heights; above 1 if it never is. Forbidden ground
// obstructs even at the feet.
static float first_obstruction(const facet_slice *slice, ray_slice ahead, float low, float high, float step_height)
{
    if (ahead.near > 1 + SEAM_WIDTH || ahead.far < 0) return 2;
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

// Follows walkable slices from a centre, over steps and over cracks up to `crack` cells wide. Returns how far they go,
// and the normal of their last edge.
static float end_of_ground(const slice_piece *gap, const surface_frame *frame, float from, int32_t sign, float height,
                           float crack, vec2 *normal)
{
    float reach = 0;
    while (reach < 1) {
        float furthest = reach, end_height = height;
        for (const slice_piece *next = gap; next; next = next->next) {
            const facet_slice *slice = next->slice;
            if (!piece_may_obstruct(next, height - frame->step_height, height + frame->step_height)) continue;
            ray_slice ahead = slice_along_ray(slice, from, sign);
            if (slice->kind != FACET_WALKABLE || ahead.near > reach + crack || ahead.far <= furthest ||
                fabsf(ray_slice_height(ahead, reach) - height) > frame->step_height)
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

wall_hit thg_wall_hit_on_slice(const facet_slice *slice, int32_t x, int32_t z, int32_t side, float distance)
{
    ray_slice ahead = slice_along_side(slice, x, z, side);
    bool at_edge = !slice->is_upright && distance <= ahead.near + 2e-3f;
    wall_hit hit = {0, min_float(distance, 1),
                    facing_back(at_edge ? slice->edge_normals[ahead.near_end] : slice->normal, side), 0.5f, 0.5f};
    if (!slice->is_upright) return hit;
    vec2 point = vec2_add((vec2){(float)x + 0.5f, (float)z + 0.5f}, vec2_scale(side_vector(side), hit.distance));
    float along = point.x * slice->normal.z - point.z * slice->normal.x;
    bool flipped = vec2_dot(hit.normal, slice->normal) < 0;
    hit.ahead = clamp_float(flipped ? along - slice->min_along : slice->max_along - along, 0, 2);
    hit.behind = clamp_float(flipped ? slice->max_along - along : along - slice->min_along, 0, 2);
    return hit;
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
    float ground = end_of_ground(gap, frame, from, sign, height, RISER_REACH / frame->cell_size, &edge);
    bool has_obstacle = nearest && distance <= 1.01f;
    // With nothing else to close the side, the next centre is in what passed for a crack.
    if (!has_obstacle && ground >= 1) ground = end_of_ground(gap, frame, from, sign, height, SEAM_WIDTH, &edge);
    if (!has_obstacle || distance > ground + EDGE_TOLERANCE)
        return ground < 1 ? (wall_hit){0, ground, facing_back(edge, side), 0.5f, 0.5f}
                          : (wall_hit){0, GRAZING_DISTANCE, {0, 0}, 0.5f, 0.5f};

    return thg_wall_hit_on_slice(nearest, x, z, side, distance);
}
