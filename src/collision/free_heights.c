// Clips each facet to the corridor's four sides, as Sutherland and Hodgman do, and cuts the heights that the remainder
// spans out of the free ranges.
#include "collision/free_heights.h"

// A triangle gains at most one corner from each side. Rounding can make a sliver look concave, and so gain more.
enum { MAX_CORNERS = 16 };

typedef struct height_search {
    collider_search search;
    const character *body;
    const corridor *way;
    free_heights *heights;
} height_search;

// Keeps the part of a polygon where dot(corner, normal) is at most `limit`, and returns its number of corners.
static int32_t clip_to_side(const vec3 *corners, int32_t count, vec2 normal, float limit, vec3 *kept)
{
    int32_t kept_count = 0;
    for (int32_t i = 0; i < count && kept_count < MAX_CORNERS - 1; i++) {
        vec3 from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];
        float before = limit - vec2_dot(vec3_xz(from), normal), after = limit - vec2_dot(vec3_xz(to), normal);
        if (before >= 0) kept[kept_count++] = from;
        if ((before >= 0) != (after >= 0)) kept[kept_count++] = vec3_lerp(from, to, before / (before - after));
    }
    return kept_count;
}

static void cut_range(free_heights *heights, height_range taken, float least_height, float start_y)
{
    free_heights left = {0};
    for (int32_t i = 0; i < heights->count; i++) {
        height_range whole = heights->ranges[i], below = {whole.low, min_float(whole.high, taken.low)},
                     above = {max_float(whole.low, taken.high), whole.high};
        if (below.high - below.low >= least_height) left.ranges[left.count++] = below;
        if (above.high - above.low >= least_height) left.ranges[left.count++] = above;
    }
    if (left.count > MAX_FREE_RANGES) {
        left.count--;
        if (start_y - left.ranges[0].high > left.ranges[left.count].low - start_y)
            memmove(left.ranges, left.ranges + 1, (size_t)left.count * sizeof *left.ranges);
    }
    *heights = left;
}

// The search's visitor. A sphere or a capsule counts as its axis, in a corridor that is wider by its radius.
static void cut_facet(collider_search *search, const facet *found)
{
    height_search *self = (height_search *)search;
    const corridor *way = self->way;
    float half_width = way->half_width + found->radius;
    vec2 right = {way->direction.z, -way->direction.x};
    vec3 corners[MAX_CORNERS] = {found->a, found->b, found->c}, clipped[MAX_CORNERS];
    int32_t count = clip_to_side(corners, 3, right, half_width, clipped);
    count = clip_to_side(clipped, count, vec2_scale(right, -1), half_width, corners);
    count = clip_to_side(corners, count, way->direction, way->length + half_width, clipped);
    count = clip_to_side(clipped, count, vec2_scale(way->direction, -1), half_width, corners);
    if (!count) return;
    height_range taken = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < count; i++)
        taken = (height_range){min_float(taken.low, corners[i].y), max_float(taken.high, corners[i].y)};
    float end_cap = found->owner->flat_ends ? 0 : found->radius;
    taken = (height_range){taken.low - end_cap + way->from.y, taken.high + end_cap + way->from.y};
    cut_range(self->heights, taken, self->body->height, way->from.y);
    if (!self->heights->count) end_search(search);
}

static bool is_solid_to_body(collider_search *search, const collider *found)
{
    return !(found->ignored_layers & ((height_search *)search)->body->layer_bit);
}

void thg_cut_free_heights(free_heights *heights, const character *body, const corridor *way)
{
    if (!heights->count || !body->colliders->count) return;
    float low = heights->ranges[0].low, high = heights->ranges[heights->count - 1].high;
    float reach = way->half_width * (fabsf(way->direction.x) + fabsf(way->direction.z));
    height_search self = {{.origin = world_pos_to_vec3(way->from),
                           .sweep = {.start = {0, (low + high) / 2 - way->from.y, 0},
                                     .delta = {way->direction.x * way->length, 0, way->direction.z * way->length},
                                     .half_extents = {reach, (high - low) / 2, reach},
                                     .max_fraction = 1},
                           .layers = body->layers,
                           .subset = body->subset,
                           .include_triggers = body->include_triggers,
                           .visit = cut_facet,
                           .filter = is_solid_to_body},
                          body,
                          way,
                          heights};
    thg_search_colliders(body->colliders, &self.search);
}
