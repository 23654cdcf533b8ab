// Finds any facet that blocks a line, widens it to the largest polygon that is known to be solid, and makes its shadow.
#include "collision/occluder.h"

#include "collision/cast.h"

// Metres by which an occluder is shrunk and its shadow is set back, so that rounding never hides what a ray would see.
#define MARGIN 0.005f
// An occluder casts no shadow from an eye that is within this many metres of its plane.
#define MIN_EYE_DISTANCE 0.03f
// A wall of tiles is followed for this many tiles to each side. The rest of it is another occluder.
enum { MAX_WALL_TILES = 64 };

typedef struct line_search {
    collider_search search;
    bool is_blocked;
    facet blocker; // It has no owner when the line starts inside a box or a solid.
} line_search;

static void test_facet(collider_search *search, const facet *found)
{
    line_search *self = (line_search *)search;
    sweep_hit touch;
    if (!thg_sweep_facet(found, search->sweep.delta, 0, 1, &touch)) return;
    self->is_blocked = true;
    self->blocker = *found;
    end_search(search);
}

static bool block_if_inside(collider_search *search, const collider *found)
{
    if (!collider_contains(found, search->origin, (vec3){0, 0, 0})) return true;
    ((line_search *)search)->is_blocked = true;
    end_search(search);
    return false;
}

static bool is_solid_tile(const collider *grid, int32_t x, int32_t z)
{
    return x >= 0 && z >= 0 && x < grid->def.columns && z < grid->def.rows &&
           collider_tiles(grid)[z * grid->def.columns + x] == THRONG_TILE_SOLID;
}

// Lengthens the side of a solid tile, in its grid's frame, for as long as it runs between a solid and an open tile.
static bounds lengthen_tile_wall(const collider *grid, bounds side, bool runs_along_x)
{
    float spacing = grid->def.spacing;
    int32_t x = (int32_t)(side.min.x / spacing + 0.5f), z = (int32_t)(side.min.z / spacing + 0.5f);
    int32_t along_x = runs_along_x, along_z = !runs_along_x, tiles[2] = {0, 0};
    for (int end = 0; end < 2; end++)
        for (; tiles[end] < MAX_WALL_TILES; tiles[end]++) {
            int32_t offset = (end ? 1 : -1) * (tiles[end] + 1), next_x = x + offset * along_x,
                    next_z = z + offset * along_z;
            if (is_solid_tile(grid, next_x, next_z) == is_solid_tile(grid, next_x - along_z, next_z - along_x)) break;
        }
    vec3 tile = {(float)along_x * spacing, 0, (float)along_z * spacing};
    return (bounds){vec3_sub(side.min, vec3_scale(tile, (float)tiles[0])),
                    vec3_add(side.max, vec3_scale(tile, (float)tiles[1]))};
}

// A rectangle from its centre and half of each side.
static occluder make_rectangle(vec3 centre, vec3 first, vec3 second)
{
    vec3 diagonal = vec3_add(first, second), other = vec3_sub(first, second);
    return (occluder){
        {vec3_add(centre, diagonal), vec3_add(centre, other), vec3_sub(centre, diagonal), vec3_sub(centre, other)}, 4};
}

// The face of a box, or the wall of tiles, that a triangle is half of.
static occluder occluder_of_face(const facet *half_face, vec3 origin)
{
    const collider *owner = half_face->owner;
    const rigid_transform *transform = &owner->transform;
    vec3 shift = vec3_sub(transform->position, origin);
    bounds face = bounds_of_triangle(transform_inverse_rotate(transform, vec3_sub(half_face->a, shift)),
                                     transform_inverse_rotate(transform, vec3_sub(half_face->b, shift)),
                                     transform_inverse_rotate(transform, vec3_sub(half_face->c, shift)));
    vec3 half = bounds_half_extents(face);
    bool is_level = half.y <= min_float(half.x, half.z), runs_along_x = half.x > half.z;
    if (!is_level && owner->def.shape == THRONG_SHAPE_TILE_GRID) face = lengthen_tile_wall(owner, face, runs_along_x);
    half = vec3_sub(bounds_half_extents(face), vec3_splat(MARGIN));
    vec3 x = vec3_scale(transform->x, max_float(half.x, 0)), y = vec3_scale(transform->y, max_float(half.y, 0)),
         z = vec3_scale(transform->z, max_float(half.z, 0));
    return make_rectangle(vec3_add(transform_rotate(transform, bounds_centre(face)), shift),
                          is_level || runs_along_x ? x : z, is_level ? z : y);
}

// A rectangle inside a sphere or a capsule, along its axis and across the line to it.
static occluder occluder_of_capsule(const facet *rounded)
{
    vec3 centre = vec3_lerp(rounded->a, rounded->b, 0.5f), axis = rounded->owner->transform.y;
    // The corners reach 0.99 radii from the ends of the axis.
    return make_rectangle(centre, vec3_add(vec3_sub(rounded->b, centre), vec3_scale(axis, 0.4f * rounded->radius)),
                          vec3_scale(vec3_normalize(vec3_cross(axis, centre)), 0.9f * rounded->radius));
}

static occluder occluder_of_triangle(const facet *triangle)
{
    vec3 centre = vec3_scale(vec3_add(vec3_add(triangle->a, triangle->b), triangle->c), 1.0f / 3);
    occluder shrunk = {{triangle->a, triangle->b, triangle->c}, 3};
    for (int i = 0; i < 3; i++) shrunk.corners[i] = vec3_lerp(shrunk.corners[i], centre, 0.001f);
    return shrunk;
}

bool thg_colliders_block_line(const collider_set *set, vec3 from, vec3 to, uint32_t layers, occluder *found)
{
    if (!set->count) return false;
    swept_box sweep = {.delta = vec3_sub(to, from), .max_fraction = 1};
    line_search self = {{from, sweep, layers, COLLIDERS_ALL, false, test_facet, block_if_inside}, .is_blocked = false};
    thg_search_colliders(set, &self.search);
    if (!self.is_blocked || !found) return self.is_blocked;
    const facet *blocker = &self.blocker;
    bool has_rectangular_faces =
        blocker->owner && collider_is_closed(blocker->owner) && !blocker->owner->solid.triangle_count;
    *found = !blocker->owner         ? (occluder){.corner_count = 0}
             : blocker->radius > 0   ? occluder_of_capsule(blocker)
             : has_rectangular_faces ? occluder_of_face(blocker, from)
                                     : occluder_of_triangle(blocker);
    return true;
}

// The direction of a cross product. It is found in doubles, because a long wall's corners are nearly opposite.
static vec3 unit_cross(vec3 a, vec3 b)
{
    double x = (double)a.y * b.z - (double)a.z * b.y, y = (double)a.z * b.x - (double)a.x * b.z,
           z = (double)a.x * b.y - (double)a.y * b.x;
    return vec3_normalize((vec3){(float)x, (float)y, (float)z});
}

bool thg_shadow_init(shadow *self, const occluder *caster)
{
    const vec3 *corners = caster->corners;
    int32_t count = caster->corner_count;
    if (!count) return false;
    vec3 normal = unit_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[1]));
    float distance = vec3_dot(normal, corners[0]), sign = distance < 0 ? -1 : 1;
    for (int32_t i = 0; i < MAX_OCCLUDER_CORNERS; i++)
        self->normals[i] = vec3_scale(unit_cross(corners[i % count], corners[(i + 1) % count]), sign);
    self->normals[MAX_OCCLUDER_CORNERS] = vec3_scale(normal, sign);
    self->distance = fabsf(distance) + MARGIN;
    return fabsf(distance) > MIN_EYE_DISTANCE;
}
