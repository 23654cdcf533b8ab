// Traces a tile's walls. Each closed side of a cell knows the exact point and normal of its wall. Joining the points of
// successive sides, through the intersection of their tangents, gives slanted walls and sharp corners with no
// staircase, and contours with no holes. After Ju, Losasso, Schaefer and Warren, "Dual contouring of Hermite data"
// (2002).
#include "nav/bake/bake.h"

// In cells: how far a point may be from a line that it counts as on, and a corner from the square that it belongs in.
#define STRAIGHT_TOLERANCE 0.01f
#define CORNER_SLACK 0.25f
// A wall that turns by more than the angle of this cosine within a cell has a corner there, and not a curve.
#define CURVE_COSINE 0.2f
// Round one corner of the grid, a contour turns at most four times on each floor.
enum { MAX_TURNS = 8 };
// The marks on each side of each floor.
enum { CLOSED = 1, FOLLOWS_ANOTHER = 2, TRACED = 4 };

typedef struct closed_side {
    floor_ref floor;
    int32_t side;
} closed_side;

// A wall hit as a point in the tile. `ahead` and `behind` are as in wall_hit.
typedef struct wall_point {
    vec2 at, normal;
    float y, ahead, behind;
} wall_point;

typedef struct tracer {
    const floor_patch *patch;
    float step_height;
    wall *walls;
    int32_t count, capacity; // the count exceeds the capacity when the walls do not fit
    bool extending;          // whether the last wall ends where the next begins
    vec2 heading;            // the unit direction of the last wall
} tracer;

static vec2 floor_centre(floor_ref floor) { return (vec2){(float)floor.x + 0.5f, (float)floor.z + 0.5f}; }

// The wall hit of a closed side, by binary search. A side that has none gets a wall square across the cell's edge.
static wall_hit hit_of_side(const floor_patch *patch, closed_side closed)
{
    const floor_tile *tile = patch->tiles[patch_column_of(patch, closed.floor)->tile];
    const wall_hit *hits = tile_wall_hits(tile);
    int32_t key = patch_index(patch, closed.floor) * SIDES + closed.side, low = 0;
    for (int32_t high = tile->wall_hit_count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (hits[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < tile->wall_hit_count && hits[low].key == key) return hits[low];
    return (wall_hit){key, 0.5f, side_vector(side_turned(closed.side, 2)), 0.5f, 0.5f};
}

static wall_point wall_point_of(const floor_patch *patch, closed_side closed)
{
    wall_hit hit = hit_of_side(patch, closed);
    return (wall_point){vec2_add(floor_centre(closed.floor), vec2_scale(side_vector(closed.side), hit.distance)),
                        hit.normal, patch_floor(patch, closed.floor)->height, hit.ahead, hit.behind};
}

// Finds the next closed side along a contour. Returns false where the contour leaves the bounds of the bake.
static bool next_closed_side(const floor_patch *patch, closed_side from, closed_side *next)
{
    *next = (closed_side){from.floor, side_turned(from.side, 1)};
    for (int32_t turn = 0; turn < MAX_TURNS; turn++) {
        if (!patch_step(patch, next->floor, next->side, &next->floor))
            return patch_floor(patch, next->floor)->neighbour_floor[next->side] != SIDE_OUT_OF_BOUNDS;
        next->side = side_turned(next->side, -1);
    }
    return false;
}

// Appends a segment to the walls, or lengthens the last wall if the segment continues it in a straight line.
static void add_segment(tracer *tracer, vec2 from, vec2 to, float from_y, float to_y)
{
    vec2 along = vec2_sub(to, from);
    if (vec2_dot(along, along) == 0) return;
    if (tracer->extending && tracer->count <= tracer->capacity) {
        wall *last = &tracer->walls[tracer->count - 1];
        vec2 whole = vec2_sub(to, last->from);
        if (vec2_dot(along, tracer->heading) > 0 && fabsf(vec2_cross(tracer->heading, whole)) < STRAIGHT_TOLERANCE &&
            fabsf(to_y - last->from_y) <= tracer->step_height / 2) {
            last->to = to;
            last->to_y = to_y;
            return;
        }
    }
    if (tracer->count++ >= tracer->capacity) return;
    tracer->walls[tracer->count - 1] = (wall){from, to, from_y, to_y};
    tracer->extending = true;
    tracer->heading = vec2_normalize(along);
}

static vec2 tangent_of(vec2 normal) { return (vec2){normal.z, -normal.x}; }

// How far a point can move along a unit vector within the square between the four cell centres round `corner`.
static float distance_to_square_edge(vec2 point, vec2 along, vec2 corner)
{
    float distance = 2;
    if (fabsf(along.x) > 1e-3f)
        distance = min_float(distance, (corner.x + copysignf(0.5f, along.x) - point.x) / along.x);
    if (fabsf(along.z) > 1e-3f)
        distance = min_float(distance, (corner.z + copysignf(0.5f, along.z) - point.z) / along.z);
    return max_float(distance, 0);
}

// Finds the contour's vertices between two successive wall points that lie round `corner`. Returns how many, from 0 to
// 2.
static int32_t find_bends(wall_point first, wall_point second, vec2 corner, vec2 bends[2])
{
    vec2 forward = tangent_of(first.normal), backward = vec2_scale(tangent_of(second.normal), -1);
    vec2 chord = vec2_sub(second.at, first.at);
    float turn = vec2_cross(forward, backward);
    if (fabsf(turn) > 0.05f) {
        float first_run = vec2_cross(chord, backward) / turn, second_run = vec2_cross(chord, forward) / turn;
        bends[0] = vec2_add(first.at, vec2_scale(forward, first_run));
        if (first_run >= 0 && second_run >= 0 && fabsf(bends[0].x - corner.x) <= 0.5f + CORNER_SLACK &&
            fabsf(bends[0].z - corner.z) <= 0.5f + CORNER_SLACK) {
            bool is_curve = first.ahead < first_run - STRAIGHT_TOLERANCE &&
                            second.behind < second_run - STRAIGHT_TOLERANCE &&
                            vec2_dot(first.normal, second.normal) > CURVE_COSINE;
            if (!is_curve) return 1;
            // Both faces end before their tangents meet, as on a round pillar, so the corner is cut off.
            bends[0] = vec2_add(first.at, vec2_scale(forward, max_float(first.ahead, first_run / 2)));
            bends[1] = vec2_add(second.at, vec2_scale(backward, max_float(second.behind, second_run / 2)));
            return 2;
        }
    }
    if (vec2_dot(first.normal, second.normal) > -0.5f) return 0;
    // The points are on the two faces of a thin wall, which ends here.
    bends[0] = vec2_add(
        first.at, vec2_scale(forward, min_float(first.ahead, distance_to_square_edge(first.at, forward, corner))));
    bends[1] =
        vec2_add(second.at,
                 vec2_scale(backward, min_float(second.behind, distance_to_square_edge(second.at, backward, corner))));
    return 2;
}

// Adds the segments from one closed side's wall point to the next. With `to` null, the contour ends at the cell's
// corner.
static void join_sides(tracer *tracer, closed_side from, const closed_side *to)
{
    vec2 forward = side_vector(side_turned(from.side, 1));
    vec2 corner = vec2_add(floor_centre(from.floor), vec2_scale(vec2_add(side_vector(from.side), forward), 0.5f));
    wall_point first = wall_point_of(tracer->patch, from);
    wall_point second = to ? wall_point_of(tracer->patch, *to) : (wall_point){.at = corner, .y = first.y};
    vec2 bends[2], at = first.at;
    int32_t bend_count = find_bends(first, second, corner, bends);
    for (int32_t i = 0; i < bend_count; at = bends[i++]) add_segment(tracer, at, bends[i], first.y, first.y);
    add_segment(tracer, at, second.at, first.y, second.y);
}

static int32_t key_of(const floor_patch *patch, closed_side closed)
{
    return patch_index(patch, closed.floor) * SIDES + closed.side;
}

static closed_side side_of_key(const floor_patch *patch, int32_t key)
{
    return (closed_side){patch_ref(patch, key / SIDES), key % SIDES};
}

// Traces a contour from one side until it closes, or leaves the tile or the bounds.
static void trace_contour(tracer *tracer, int32_t key, uint8_t *marks)
{
    tracer->extending = false;
    for (closed_side at = side_of_key(tracer->patch, key), next; !(marks[key] & TRACED); at = next) {
        marks[key] |= TRACED;
        bool continues = next_closed_side(tracer->patch, at, &next);
        join_sides(tracer, at, continues ? &next : NULL);
        if (!continues || !patch_in_centre_tile(next.floor)) return;
        key = key_of(tracer->patch, next);
    }
}

int32_t thg_trace_walls(const floor_patch *patch, float step_height, uint8_t *marks, arena *scratch)
{
    int32_t keys = floor_count(patch->tiles[4]) * SIDES, last_closed = -1;
    for (int32_t key = 0; key < keys; key++) {
        if (marks[key] == SIDE_KNOWN_OPEN) continue;
        closed_side closed = side_of_key(patch, key), next;
        if (patch_step(patch, closed.floor, closed.side, &next.floor) ||
            patch_floor(patch, closed.floor)->neighbour_floor[closed.side] == SIDE_OUT_OF_BOUNDS ||
            patch_floor(patch, closed.floor)->neighbour_floor[closed.side] == SIDE_TOO_LOW)
            continue;
        marks[key] |= CLOSED;
        last_closed = key;
        if (next_closed_side(patch, closed, &next) && patch_in_centre_tile(next.floor))
            marks[key_of(patch, next)] |= FOLLOWS_ANOTHER;
    }
    tracer tracer = {patch, step_height, arena_top(scratch),
                     .capacity = thg_arena_capacity_left(scratch, sizeof(wall))};
    // Contours that come in from another tile go first, so that each is traced whole. The closed loops follow.
    for (int32_t key = 0; key <= last_closed; key++)
        if (marks[key] == CLOSED) trace_contour(&tracer, key, marks);
    for (int32_t key = 0; key <= last_closed; key++)
        if (marks[key] == (CLOSED | FOLLOWS_ANOTHER)) trace_contour(&tracer, key, marks);
    return tracer.count <= tracer.capacity ? tracer.count : -1;
}
