// Traces a tile's walls. Each closed side knows the exact point and normal of its wall; joining those of successive
// sides, through the meeting of their tangents, gives slanted walls and sharp corners with no staircase, and contours
// with no holes. After Ju, Losasso, Schaefer and Warren, "Dual contouring of Hermite data" (2002).
#include "nav/bake/bake.h"

// In cells: how far a point may be from a line that it counts as on, and a corner from the square that it belongs in.
#define STRAIGHT_TOLERANCE 0.01f
#define CORNER_SLACK 0.25f
// Round one corner of the grid, a contour turns at most four times on each floor.
enum { MOST_TURNS = 8 };
enum { CLOSED = 1, FOLLOWS_ANOTHER = 2, TRACED = 4 };

typedef struct closed_side {
    floor_ref floor;
    int32_t side;
} closed_side;

typedef struct wall_point {
    vec2 at, normal;
    float y, ahead, behind;
} wall_point;

typedef struct tracer {
    const floor_patch *patch;
    float climb;
    wall *walls;
    int32_t count, capacity; // the count passes the capacity when they do not fit
    bool extending;          // whether the last wall ends where the next begins
    vec2 heading;            // of that wall
} tracer;

static vec2 centre_of(floor_ref floor) { return (vec2){(float)floor.x + 0.5f, (float)floor.z + 0.5f}; }

static wall_hit find_stop(const floor_patch *patch, closed_side closed)
{
    const floor_tile *tile = patch->tiles[patch_column_of(patch, closed.floor)->tile];
    const wall_hit *stops = tile_wall_hits(tile);
    int32_t key = patch_index(patch, closed.floor) * SIDES + closed.side, low = 0;
    for (int32_t high = tile->wall_hit_count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (stops[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < tile->wall_hit_count && stops[low].key == key) return stops[low];
    return (wall_hit){key, 0.5f, side_vector(side_turned(closed.side, 2)), 0.5f, 0.5f};
}

static wall_point point_of(const floor_patch *patch, closed_side closed)
{
    wall_hit stop = find_stop(patch, closed);
    return (wall_point){vec2_add(centre_of(closed.floor), vec2_scale(side_vector(closed.side), stop.distance)),
                        stop.normal, patch_floor(patch, closed.floor)->height, stop.ahead, stop.behind};
}

// The next closed side along a contour. False where it runs out of the bounds.
static bool follow(const floor_patch *patch, closed_side from, closed_side *next)
{
    *next = (closed_side){from.floor, side_turned(from.side, 1)};
    for (int32_t turn = 0; turn < MOST_TURNS; turn++) {
        if (!patch_step(patch, next->floor, next->side, &next->floor))
            return patch_floor(patch, next->floor)->neighbour_floor[next->side] != SIDE_OUT_OF_BOUNDS;
        next->side = side_turned(next->side, -1);
    }
    return false;
}

static void add_piece(tracer *tracer, vec2 from, vec2 to, float from_y, float to_y)
{
    vec2 along = vec2_sub(to, from);
    if (vec2_dot(along, along) == 0) return;
    if (tracer->extending && tracer->count <= tracer->capacity) {
        wall *last = &tracer->walls[tracer->count - 1];
        vec2 whole = vec2_sub(to, last->from);
        if (vec2_dot(along, tracer->heading) > 0 && fabsf(vec2_cross(tracer->heading, whole)) < STRAIGHT_TOLERANCE &&
            fabsf(to_y - last->from_y) <= tracer->climb / 2) {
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
static float room_in_square(vec2 point, vec2 along, vec2 corner)
{
    float room = 2;
    if (fabsf(along.x) > 1e-3f) room = min_float(room, (corner.x + copysignf(0.5f, along.x) - point.x) / along.x);
    if (fabsf(along.z) > 1e-3f) room = min_float(room, (corner.z + copysignf(0.5f, along.z) - point.z) / along.z);
    return max_float(room, 0);
}

// The bends between two successive points, which both lie round `corner`. Returns how many.
static int32_t find_bends(wall_point first, wall_point second, vec2 corner, vec2 bends[2])
{
    vec2 onward = tangent_of(first.normal), backward = vec2_scale(tangent_of(second.normal), -1);
    vec2 chord = vec2_sub(second.at, first.at);
    float turn = vec2_cross(onward, backward);
    if (fabsf(turn) > 0.05f) {
        float first_run = vec2_cross(chord, backward) / turn, second_run = vec2_cross(chord, onward) / turn;
        bends[0] = vec2_add(first.at, vec2_scale(onward, first_run));
        if (first_run >= 0 && second_run >= 0 && fabsf(bends[0].x - corner.x) <= 0.5f + CORNER_SLACK &&
            fabsf(bends[0].z - corner.z) <= 0.5f + CORNER_SLACK)
            return 1;
    }
    if (vec2_dot(first.normal, second.normal) > -0.5f) return 0;
    // The two faces of a thin wall, which ends here.
    bends[0] = vec2_add(first.at, vec2_scale(onward, min_float(first.ahead, room_in_square(first.at, onward, corner))));
    bends[1] = vec2_add(second.at,
                        vec2_scale(backward, min_float(second.behind, room_in_square(second.at, backward, corner))));
    return 2;
}

static void join(tracer *tracer, closed_side from, const closed_side *to)
{
    vec2 onward = side_vector(side_turned(from.side, 1));
    vec2 corner = vec2_add(centre_of(from.floor), vec2_scale(vec2_add(side_vector(from.side), onward), 0.5f));
    wall_point first = point_of(tracer->patch, from);
    wall_point second = to ? point_of(tracer->patch, *to) : (wall_point){.at = corner, .y = first.y};
    vec2 bends[2], at = first.at;
    int32_t bend_count = find_bends(first, second, corner, bends);
    for (int32_t i = 0; i < bend_count; at = bends[i++]) add_piece(tracer, at, bends[i], first.y, first.y);
    add_piece(tracer, at, second.at, first.y, second.y);
}

static int32_t key_of(const floor_patch *patch, closed_side closed)
{
    return patch_index(patch, closed.floor) * SIDES + closed.side;
}

static closed_side side_of_key(const floor_patch *patch, int32_t key)
{
    return (closed_side){patch_ref(patch, key / SIDES), key % SIDES};
}

static void trace_from(tracer *tracer, int32_t key, uint8_t *marks)
{
    tracer->extending = false;
    for (closed_side at = side_of_key(tracer->patch, key), next; !(marks[key] & TRACED); at = next) {
        marks[key] |= TRACED;
        bool goes_on = follow(tracer->patch, at, &next);
        join(tracer, at, goes_on ? &next : NULL);
        if (!goes_on || !patch_in_centre_tile(next.floor)) return;
        key = key_of(tracer->patch, next);
    }
}

int32_t thg_trace_walls(const floor_patch *patch, float climb, uint8_t *work, arena *scratch)
{
    int32_t keys = floor_count(patch->tiles[4]) * SIDES;
    for (int32_t key = 0; key < keys; key++) {
        closed_side closed = side_of_key(patch, key), next;
        if (patch_step(patch, closed.floor, closed.side, &next.floor) ||
            patch_floor(patch, closed.floor)->neighbour_floor[closed.side] == SIDE_OUT_OF_BOUNDS)
            continue;
        work[key] |= CLOSED;
        if (follow(patch, closed, &next) && patch_in_centre_tile(next.floor))
            work[key_of(patch, next)] |= FOLLOWS_ANOTHER;
    }
    tracer tracer = {patch, climb, arena_top(scratch), .capacity = thg_arena_capacity_left(scratch, sizeof(wall))};
    // First the contours that come in from another tile, so that each is traced whole; then the closed loops.
    for (int32_t key = 0; key < keys; key++)
        if (work[key] == CLOSED) trace_from(&tracer, key, work);
    for (int32_t key = 0; key < keys; key++)
        if (work[key] == (CLOSED | FOLLOWS_ANOTHER)) trace_from(&tracer, key, work);
    return tracer.count <= tracer.capacity ? tracer.count : -1;
}
