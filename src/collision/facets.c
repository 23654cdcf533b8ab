// Finds the colliders that a search overlaps, and turns each shape into facets.
#include "collision/facets.h"

#include "base/compiler.h"

// Metres by which boxes are widened, since a float 16 km out has steps of a millimetre.
#define ROUNDING_MARGIN 0.004f
// A block of a grid with no more cells than this is not split further.
enum { LEAF_CELLS = 4 };
// A tessellated sphere is within 1% of its radius.
enum { MERIDIANS = 24, HALF_PARALLELS = 6 };

// A search, in the local frame of one collider. For a scaled mesh or heightfield, that is the frame of its own arrays.
typedef struct local_search {
    collider_search *search;
    const collider *owner;
    swept_box sweep;
    vec3 shift; // from the search's origin to the collider's
} local_search;

// Turns a point of the collider's local frame into one relative to the search's origin.
static vec3 to_search_space(const local_search *self, vec3 local)
{
    return vec3_add(transform_rotate(&self->owner->transform, local), self->shift);
}

// Whether the sweep, which a visitor may have shortened or ended, overlaps a box in the local frame.
static bool sweep_overlaps(local_search *self, bounds box)
{
    self->sweep.max_fraction = self->search->sweep.max_fraction;
    return self->sweep.max_fraction >= 0 && swept_box_overlaps(&self->sweep, box);
}

static void visit_triangle(local_search *self, vec3 a, vec3 b, vec3 c, uint8_t cost)
{
    if (!sweep_overlaps(self, bounds_of_triangle(a, b, c))) return;
    if (self->owner->scales_arrays) {
        vec3 scale = self->owner->def.scale, second = b;
        // A mirror turns a triangle inside out, so its corners change places.
        bool is_mirrored = scale.x * scale.y * scale.z < 0;
        a = vec3_multiply(a, scale);
        b = vec3_multiply(is_mirrored ? c : b, scale);
        c = vec3_multiply(is_mirrored ? second : c, scale);
    }
    self->search->visit(self->search, &(facet){to_search_space(self, a), to_search_space(self, b),
                                               to_search_space(self, c), 0, self->owner, cost});
}

// Visits a parallelogram that faces along the cross product of its two sides.
static void visit_quad(local_search *self, vec3 corner, vec3 first, vec3 second, uint8_t cost)
{
    vec3 opposite = vec3_add(vec3_add(corner, first), second);
    visit_triangle(self, corner, vec3_add(corner, first), opposite, cost);
    visit_triangle(self, corner, opposite, vec3_add(corner, second), cost);
}

// Visits the chosen sides of a box. `sides` has a bit for each of +X, +Z, -X, -Z, the top and the bottom.
static void visit_box(local_search *self, bounds box, uint32_t sides, uint8_t cost)
{
    vec3 size = vec3_sub(box.max, box.min), x = {size.x, 0, 0}, y = {0, size.y, 0}, z = {0, 0, size.z};
    if (sides & 1) visit_quad(self, vec3_add(box.min, x), y, z, cost);
    if (sides & 2) visit_quad(self, vec3_add(box.min, z), x, y, cost);
    if (sides & 4) visit_quad(self, box.min, z, y, cost);
    if (sides & 8) visit_quad(self, box.min, y, x, cost);
    if (sides & 16) visit_quad(self, vec3_add(box.min, y), z, x, cost);
    if (sides & 32) visit_quad(self, box.min, x, z, cost);
}

static void visit_mesh(local_search *self, const vec3 *vertices, const uint32_t *indices)
{
    const aabb_tree *tree = &self->owner->triangle_tree;
    aabb_tree_iterator iterator;
    thg_aabb_tree_iterator_init(&iterator, tree);
    while (self->sweep.max_fraction >= 0 && thg_aabb_tree_next_leaf(&iterator, tree, &self->sweep, 0, 1))
        for (int32_t i = iterator.begin; i < iterator.end; i++) {
            const uint32_t *corners = indices + 3 * (size_t)tree->items[i];
            visit_triangle(self, vertices[corners[0]], vertices[corners[1]], vertices[corners[2]], THRONG_TILE_OPEN);
        }
}

static vec3 heightfield_vertex(const throng_collider_def *def, int32_t x, int32_t z)
{
    return (vec3){(float)x * def->spacing, def->heights[(size_t)z * (size_t)def->columns + (size_t)x],
                  (float)z * def->spacing};
}

// The cost of a tile. Tiles outside the grid are open.
static uint8_t tile_at(const collider *grid, int32_t x, int32_t z)
{
    bool inside = x >= 0 && z >= 0 && x < grid->def.columns && z < grid->def.rows;
    return inside ? collider_tiles(grid)[z * grid->def.columns + x] : THRONG_TILE_OPEN;
}

// A rectangle of a heightfield's or a tile grid's cells, from x0 and z0 up to, but not including, x1 and z1.
typedef struct cell_block {
    int32_t x0, z0, x1, z1;
} cell_block;

static bounds box_of_block(const collider *grid, cell_block block)
{
    float spacing = grid->def.spacing;
    const bounds *whole = grid->scales_arrays ? &grid->unscaled_box : &grid->local_box;
    return (bounds){{(float)block.x0 * spacing, whole->min.y, (float)block.z0 * spacing},
                    {(float)block.x1 * spacing, whole->max.y, (float)block.z1 * spacing}};
}

// Visits a heightfield cell's two triangles, an open tile's floor, or a solid tile's top and exposed sides.
static void visit_cell(local_search *self, int32_t x, int32_t z)
{
    const collider *grid = self->owner;
    const throng_collider_def *def = &grid->def;
    if (def->shape == THRONG_SHAPE_HEIGHTFIELD) {
        vec3 first = heightfield_vertex(def, x, z), last = heightfield_vertex(def, x + 1, z + 1);
        vec3 left = heightfield_vertex(def, x, z + 1), right = heightfield_vertex(def, x + 1, z);
        if (first.y == THRONG_HOLE || last.y == THRONG_HOLE) return;
        if (left.y != THRONG_HOLE) visit_triangle(self, first, left, last, THRONG_TILE_OPEN);
        if (right.y != THRONG_HOLE) visit_triangle(self, first, last, right, THRONG_TILE_OPEN);
        return;
    }
    bounds box = box_of_block(grid, (cell_block){x, z, x + 1, z + 1});
    uint8_t cost = tile_at(grid, x, z);
    uint32_t sides = 16;
    if (cost == THRONG_TILE_SOLID)
        sides |= (tile_at(grid, x + 1, z) ? 1u : 0) | (tile_at(grid, x, z + 1) ? 2u : 0) |
                 (tile_at(grid, x - 1, z) ? 4u : 0) | (tile_at(grid, x, z - 1) ? 8u : 0);
    else
        box.max.y = 0;
    visit_box(self, box, sides, cost);
}

// Visits a block by halves, the half nearer to the start of the sweep first, so that an early hit cuts off the rest.
static void visit_block(local_search *self, cell_block block)
{
    int32_t width = block.x1 - block.x0, depth = block.z1 - block.z0;
    if (width <= 0 || depth <= 0 || !sweep_overlaps(self, box_of_block(self->owner, block))) return;
    if ((int64_t)width * depth <= LEAF_CELLS) {
        for (int32_t z = block.z0; z < block.z1; z++)
            for (int32_t x = block.x0; x < block.x1; x++) visit_cell(self, x, z);
        return;
    }
    cell_block first = block, second = block;
    if (width > depth)
        first.x1 = second.x0 = block.x0 + width / 2;
    else
        first.z1 = second.z0 = block.z0 + depth / 2;
    bool backward = (width > depth ? self->sweep.delta.x : self->sweep.delta.z) < 0;
    visit_block(self, backward ? second : first);
    visit_block(self, backward ? first : second);
}

// The cell that holds a local coordinate, clamped to the range from 0 to `cells`.
static int32_t cell_of(float metres, float spacing, int32_t cells)
{
    return (int32_t)clamp_float(metres / spacing, 0, (float)cells);
}

// Visits the cells of a heightfield or a tile grid that lie under the sweep's bounds.
static void visit_grid(local_search *self)
{
    const throng_collider_def *def = &self->owner->def;
    int32_t extra_samples = def->shape == THRONG_SHAPE_HEIGHTFIELD, columns = def->columns - extra_samples,
            rows = def->rows - extra_samples;
    const swept_box *sweep = &self->sweep;
    bounds box = bounds_union(bounds_around(sweep->start, sweep->half_extents),
                              bounds_around(vec3_add(sweep->start, sweep->delta), sweep->half_extents));
    visit_block(self, (cell_block){cell_of(box.min.x, def->spacing, columns), cell_of(box.min.z, def->spacing, rows),
                                   min_int(cell_of(box.max.x, def->spacing, columns) + 1, columns),
                                   min_int(cell_of(box.max.z, def->spacing, rows) + 1, rows)});
}

// Turns a sweep in a collider's local frame into one in the frame of its unscaled arrays.
static void remove_scale(swept_box *sweep, vec3 scale)
{
    vec3 inverse = {1 / scale.x, 1 / scale.y, 1 / scale.z};
    sweep->start = vec3_multiply(sweep->start, inverse);
    sweep->delta = vec3_multiply(sweep->delta, inverse);
    sweep->half_extents = vec3_multiply(sweep->half_extents, vec3_abs(inverse));
}

// Visits the one facet of a sphere or a capsule, whose scale is even.
static void visit_rounded(const local_search *self)
{
    const throng_collider_def *def = &self->owner->def;
    float scale = fabsf(def->scale.x);
    vec3 end = {0, def->shape == THRONG_SHAPE_CAPSULE ? def->length / 2 * scale : 0, 0};
    self->search->visit(self->search,
                        &(facet){to_search_space(self, vec3_scale(end, -1)), to_search_space(self, end),
                                 to_search_space(self, end), def->radius * scale, self->owner, THRONG_TILE_OPEN});
}

void thg_search_collider(const collider *collider, collider_search *search)
{
    const rigid_transform *transform = &collider->transform, extents = transform_abs(transform);
    const throng_collider_def *def = &collider->def;
    vec3 shift = vec3_sub(transform->position, search->origin);
    local_search self = {
        search,
        collider,
        {transform_inverse_rotate(transform, vec3_sub(search->sweep.start, shift)),
         transform_inverse_rotate(transform, search->sweep.delta),
         vec3_add(transform_inverse_rotate(&extents, search->sweep.half_extents), vec3_splat(ROUNDING_MARGIN)),
         search->sweep.max_fraction},
        shift};
    if (!sweep_overlaps(&self, collider->local_box)) return;
    if (collider->solid.triangle_count) {
        visit_mesh(&self, collider->solid.vertices, collider->solid.indices);
        return;
    }
    if (collider->scales_arrays) remove_scale(&self.sweep, def->scale);
    switch (def->shape) {
    case THRONG_SHAPE_BOX: visit_box(&self, collider->local_box, 63, THRONG_TILE_OPEN); break;
    case THRONG_SHAPE_MESH: visit_mesh(&self, def->vertices, def->indices); break;
    case THRONG_SHAPE_HEIGHTFIELD:
    case THRONG_SHAPE_TILE_GRID: visit_grid(&self); break;
    default: visit_rounded(&self);
    }
}

static bool is_wanted(const collider *candidate, uint32_t layers, int subset)
{
    return candidate->live && (layers >> candidate->def.layer & 1) &&
           !(subset == COLLIDERS_UNBAKED && candidate->baked);
}

// Visits a collider's facets if it passes the search's layers, subset, bounds and filter.
static void search_if_wanted(const collider *candidate, collider_search *search, swept_box *world_sweep)
{
    world_sweep->max_fraction = search->sweep.max_fraction;
    if (world_sweep->max_fraction >= 0 && is_wanted(candidate, search->layers, search->subset) &&
        (search->include_triggers || !candidate->def.trigger) && swept_box_overlaps(world_sweep, candidate->box) &&
        (!search->filter || search->filter(search, candidate)))
        thg_search_collider(candidate, search);
}

void thg_search_colliders(const collider_set *set, collider_search *search)
{
    swept_box world_sweep = search->sweep;
    world_sweep.start = vec3_add(world_sweep.start, search->origin);
    world_sweep.half_extents = vec3_add(world_sweep.half_extents, vec3_splat(ROUNDING_MARGIN));
    aabb_tree_iterator iterator;
    thg_aabb_tree_iterator_init(&iterator, &set->tree);
    while (world_sweep.max_fraction >= 0 &&
           thg_aabb_tree_next_leaf(&iterator, &set->tree, &world_sweep, search->subset, search->layers))
        for (int32_t i = iterator.begin; i < iterator.end; i++)
            search_if_wanted(&set->colliders[set->tree.items[i]], search, &world_sweep);
    for (int32_t i = set->tree.count; i < set->ids.used; i++)
        search_if_wanted(&set->colliders[i], search, &world_sweep);
}

typedef struct any_collider_search {
    collider_search search;
    bool found;
} any_collider_search;

static bool stop_at_first(collider_search *search, const collider *found)
{
    (void)found;
    ((any_collider_search *)search)->found = true;
    end_search(search);
    return false;
}

bool thg_colliders_may_overlap(const collider_set *set, bounds box, uint32_t layers, int subset)
{
    any_collider_search self = {
        .search = {.sweep = {.start = bounds_centre(box), .half_extents = bounds_half_extents(box), .max_fraction = 1},
                   .layers = layers,
                   .subset = subset,
                   .include_triggers = true,
                   .filter = stop_at_first}};
    thg_search_colliders(set, &self.search);
    return self.found;
}

// A vertex of a tessellated capsule. Rings run from the pole at `a` to the pole at `b`, with an equator at each end.
static vec3 point_on_capsule(const facet *rounded, int32_t ring, int32_t meridian)
{
    const rigid_transform *transform = &rounded->owner->transform;
    bool upper = ring > HALF_PARALLELS;
    vec2 tilt = thg_direction_of_yaw(PI / 2 * (float)(ring - upper) / HALF_PARALLELS);
    vec2 turn = thg_direction_of_yaw(2 * PI * (float)(meridian % MERIDIANS) / MERIDIANS);
    vec3 local = {turn.x * tilt.x, -tilt.z, turn.z * tilt.x};
    return vec3_add(upper ? rounded->b : rounded->a, vec3_scale(transform_rotate(transform, local), rounded->radius));
}

void thg_tessellate_facet(const facet *rounded, collider_search *search,
                          void (*visit)(collider_search *search, const facet *found))
{
    vec3 below[MERIDIANS + 1], above[MERIDIANS + 1];
    for (int32_t ring = 0; ring <= 2 * HALF_PARALLELS + 1; ring++) {
        for (int32_t i = 0; i <= MERIDIANS; i++) above[i] = point_on_capsule(rounded, ring, i);
        for (int32_t i = 0; ring && i < MERIDIANS; i++) {
            visit(search, &(facet){below[i], below[i + 1], above[i + 1], 0, rounded->owner, rounded->cost});
            visit(search, &(facet){below[i], above[i + 1], above[i], 0, rounded->owner, rounded->cost});
        }
        memcpy(below, above, sizeof below);
    }
}
