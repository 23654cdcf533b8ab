// What the cuts along a line of centres say of the way from one to the next: whether it is open, and where it ends.
#include "nav/bake/tile_scan.h"

// In cells: an obstacle this little beyond the end of the ground is what ends it.
#define SAME_PLACE 0.1f
enum { MOST_GROUND_PIECES = 16 };

// A cut as seen from a centre, looking one way: `near` and `far` are distances ahead.
typedef struct sight {
    float near, far, near_height, far_height;
    int near_end;
} sight;

static sight sight_of(const facet_slice *cut, float from, int32_t sign)
{
    int near = sign < 0;
    return (sight){(cut->at[near] - from) * (float)sign, (cut->at[!near] - from) * (float)sign, cut->height[near],
                   cut->height[!near], near};
}

static float height_at(sight seen, float distance)
{
    return seen.near_height + (seen.far_height - seen.near_height) *
                                  clamp_float((distance - seen.near) / max_float(seen.far - seen.near, 1e-6f), 0, 1);
}

// The least distance up to 1 at which a cut is between two heights; above 1 for none. Forbidden ground obstructs even
// at the feet.
static float first_obstruction(const facet_slice *cut, sight seen, float low, float high, float climb)
{
    if (seen.near > 1 || seen.far < 0) return 2;
    if (cut->kind == FACET_FORBIDDEN) low -= climb + FORBIDDEN_DEPTH;
    float rise = seen.far_height - seen.near_height, enter = 0, leave = 1;
    if (!clip_axis(seen.near_height, rise, low, high, &enter, &leave)) return 2;
    float run = seen.far - seen.near;
    return seen.near + run * leave < 0 ? 2 : max_float(seen.near + run * enter, 0);
}

bool thg_piece_obstructs(const slice_piece *piece, float from, float low, float high, float climb)
{
    return first_obstruction(piece->slice, sight_of(piece->slice, from, 1), low, high, climb) <= 1;
}

// Follows walkable cuts from a centre, over cracks and steps, and returns how far they go.
static float end_of_ground(const slice_piece *gap, const surface_frame *frame, float from, int32_t sign, float height,
                           vec2 *normal)
{
    float reach = 0, crack = RISER_REACH / frame->cell_size;
    for (int32_t piece = 0; piece < MOST_GROUND_PIECES && reach < 1; piece++) {
        float furthest = reach, end_height = height;
        for (const slice_piece *next = gap; next; next = next->next) {
            const facet_slice *cut = next->slice;
            if (!piece_may_obstruct(next, height - frame->step_height, height + frame->step_height)) continue;
            sight seen = sight_of(cut, from, sign);
            if (cut->kind != FACET_WALKABLE || seen.near > reach + crack || seen.far <= furthest ||
                fabsf(height_at(seen, reach) - height) > frame->step_height)
                continue;
            furthest = seen.far;
            end_height = seen.far_height;
            *normal = cut->edge_normals[!seen.near_end];
        }
        if (furthest == reach) break;
        reach = furthest;
        height = end_height;
    }
    return reach;
}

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
        const facet_slice *cut = piece->slice;
        if (!piece_may_obstruct(piece, low, high)) continue;
        // An upright face says best which way a wall runs, so it wins a tie with the top or the bottom.
        float found = first_obstruction(cut, sight_of(cut, from, sign), low, high, frame->step_height) +
                      (cut->is_upright ? 0 : 1e-3f);
        if (found >= distance) continue;
        distance = found;
        nearest = cut;
    }
    vec2 edge = {0, 0};
    float ground = end_of_ground(gap, frame, from, sign, height, &edge);
    if (!nearest || distance > 1.01f || distance > ground + SAME_PLACE)
        return ground < 1 ? (wall_hit){0, ground, facing_back(edge, side), 0.5f, 0.5f}
                          : (wall_hit){0, 0.5f, {0, 0}, 0.5f, 0.5f};

    sight seen = sight_of(nearest, from, sign);
    bool at_edge = !nearest->is_upright && distance <= seen.near + 2e-3f;
    wall_hit stop = {0, min_float(distance, 1),
                     facing_back(at_edge ? nearest->edge_normals[seen.near_end] : nearest->normal, side), 0.5f, 0.5f};
    if (!nearest->is_upright) return stop;
    vec2 point = vec2_add((vec2){(float)x + 0.5f, (float)z + 0.5f}, vec2_scale(side_vector(side), stop.distance));
    float along = point.x * nearest->normal.z - point.z * nearest->normal.x;
    bool flipped = vec2_dot(stop.normal, nearest->normal) < 0;
    stop.ahead = clamp_float(flipped ? along - nearest->min_along : nearest->max_along - along, 0, 2);
    stop.behind = clamp_float(flipped ? nearest->max_along - along : along - nearest->min_along, 0, 2);
    return stop;
}
