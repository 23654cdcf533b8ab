// Slides a body along the walls. The body moves in strides shorter than its radius, and after each is pushed out of the
// walls that it overlaps, so it slides along them and rolls round corners. A stride that would still cross a wall, or
// wedge the body deeper, is not taken.
#include "nav/query/walls.h"

// As fractions of the radius: the longest stride, and the overlap that counts as none.
#define STRIDE_FRACTION 0.75f
#define SLOP_FRACTION 0.004f
// In cells: the stride of a body with next to no radius.
#define MIN_STRIDE 0.05f
// A move that takes more strides than this beside walls ends early.
enum { MAX_STRIDES = 512, MAX_PUSHES = 4 };

// A point's distance from a wall, and the direction that leads away from the wall.
typedef struct contact {
    vec2 normal;
    float distance; // negative behind the wall
    bool at_end;
} contact;

static inline contact contact_with(const wall *wall, vec2 point)
{
    vec2 along = vec2_sub(wall->to, wall->from);
    float fraction = wall_nearest_fraction(wall, point);
    vec2 offset = vec2_sub(vec2_sub(point, wall->from), vec2_scale(along, fraction));
    bool at_end = fraction == 0 || fraction == 1;
    float distance = vec2_length(offset);
    if (distance < 1e-4f) return (contact){vec2_normalize((vec2){-along.z, along.x}), 0, at_end};
    if (!at_end && vec2_cross(along, offset) < 0) distance = -distance;
    return (contact){vec2_scale(offset, 1 / distance), distance, at_end};
}

static contact nearest_contact(const wall_list *list, vec2 point)
{
    const wall *nearest = list->walls;
    float nearest_squared = INFINITY;
    for (const wall *wall = list->walls; wall < list->walls + list->count; wall++) {
        float squared = wall_distance_squared(wall, point);
        nearest = squared < nearest_squared ? wall : nearest;
        nearest_squared = min_float(nearest_squared, squared);
    }
    return contact_with(nearest, point);
}

// The shortest push that clears one contact by `depth`, and keeps the body's distance from the previous contact.
static vec2 push_between(vec2 normal, float depth, vec2 last_normal)
{
    float agreement = vec2_dot(normal, last_normal);
    if (agreement >= 0 || agreement < -0.98f) return vec2_scale(normal, depth);
    return vec2_scale(vec2_sub(normal, vec2_scale(last_normal, agreement)), depth / (1 - agreement * agreement));
}

// The distance to keep when a body touches two walls. Between walls that face each other, or past a corner, it is no
// more than leaves a way through.
static float passable_distance(contact now, contact last, float wanted, float radius)
{
    if (vec2_dot(now.normal, last.normal) > -0.1f && !now.at_end && !last.at_end) return wanted;
    vec2 gap = vec2_sub(vec2_scale(now.normal, now.distance), vec2_scale(last.normal, wanted));
    float half = vec2_length(gap) / 2 - radius * SLOP_FRACTION;
    return half >= radius * (1 - 2 * SLOP_FRACTION) ? min_float(wanted, half) : wanted;
}

// Pushes a point out to `wanted` from the walls, and returns the distance that it reaches.
static float push_out(const wall_list *list, vec2 *point, float wanted, float radius)
{
    vec2 start = *point;
    contact now = nearest_contact(list, start), first = now, last = {0};
    for (int32_t push = 0; push < MAX_PUSHES && now.distance < wanted - radius * SLOP_FRACTION; push++) {
        float passable = push && wanted > radius ? passable_distance(now, last, wanted, radius) : wanted;
        if (passable < wanted) {
            wanted = passable;
            *point = start;
            now = first;
            last = (contact){0};
            if (now.distance >= wanted) break;
        }
        *point = vec2_add(*point, push_between(now.normal, wanted - now.distance, last.normal));
        if (list->count == 1) return wanted;
        last = now;
        now = nearest_contact(list, *point);
    }
    return now.distance;
}

// Whether a move crosses any of the walls from its open side.
static bool passes_through(const wall_list *list, vec2 from, vec2 to)
{
    for (const wall *wall = list->walls; wall < list->walls + list->count; wall++)
        if (wall_side(wall, to) <= 0 && thg_wall_intersects_segment(wall, from, to)) return true;
    return false;
}

// Removes the walls that face away from a point, so that the far face of a thin wall never pulls a body through.
static void cull_back_faces(wall_list *list, vec2 point)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; i++)
        if (wall_side(&list->walls[i], point) >= -1e-4f) list->walls[kept++] = list->walls[i];
    list->count = kept;
}

// The move that remains of one stride once the walls have pushed the body out; zero if the stride cannot be taken.
static vec2 resolve_stride(const surface *surface, surface_point at, vec2 stride, float radius, float margin)
{
    float length = vec2_length(stride), reach = radius + margin + length;
    vec2 from = at.where.point;
    wall_list list;
    thg_gather_walls(surface, at.where, at.cell, at.y, reach, &list);
    cull_back_faces(&list, from);
    if (!list.count) return stride;

    // Try with the margin first, and without it where that does not fit.
    for (int attempt = margin > 0 ? 0 : 1; attempt < 2; attempt++) {
        float wanted = attempt ? radius : radius + margin;
        vec2 to = vec2_add(from, stride);
        float distance = push_out(&list, &to, wanted, radius);
        vec2 moved = vec2_sub(to, from);
        float moved_length = vec2_length(moved);
        // Only a body that began in a wall is pushed further than it moved, and it may meet walls not yet listed.
        if (moved_length > length + radius * SLOP_FRACTION * 2) {
            if (moved_length > reach) to = vec2_add(from, moved = vec2_scale(moved, reach / moved_length));
            thg_gather_walls(surface, at.where, at.cell, at.y, reach + radius + margin, &list);
            cull_back_faces(&list, from);
            distance = nearest_contact(&list, to).distance;
        }
        bool fits = distance >= radius * (1 - 4 * SLOP_FRACTION) || distance >= nearest_contact(&list, from).distance;
        if (fits && (moved_length < distance || !passes_through(&list, from, to))) return moved;
    }
    return (vec2){0, 0};
}

surface_point thg_slide_along_walls(const surface *surface, surface_point from, vec2 move, float radius, float margin)
{
    float remaining = vec2_length(move), longest = max_float(radius * STRIDE_FRACTION, MIN_STRIDE);
    vec2 heading = remaining > 0 ? vec2_scale(move, 1 / remaining) : move;
    if (!surface->frame.is_tile_grid) longest = min_float(longest, 1);
    for (int32_t strides = 0; strides < MAX_STRIDES; strides++) {
        float free = surface_point_free_radius(surface, from) - radius - margin;
        float length = min_float(remaining, surface->frame.is_tile_grid ? max_float(free, longest) : longest);
        vec2 stride = vec2_scale(heading, length);
        if (length > free) stride = resolve_stride(surface, from, stride, radius, margin);
        surface_point to = thg_surface_point_moved(surface, from, stride);
        // Walls have no open side toward a body that comes from off the level, so this test stops it.
        if (to.cell == NO_CELL && thg_surface_point_is_in_wall(surface, to)) break;
        from = to;
        remaining -= length;
        if (remaining <= 0 || vec2_dot(stride, heading) < length * 1e-3f) break;
    }
    return from;
}
