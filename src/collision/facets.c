#include "collision/facets.h"

#include "base/compiler.h"

// Metres by which boxes are widened, since a float 16 km out has steps of a millimetre.
#define ROUNDING 0.004f
// A block of a grid with no more cells than this is not split further.
enum { LEAF_CELLS = 4 };
// A flattened sphere is within 1% of its radius.
enum { MERIDIANS = 24, HALF_PARALLELS = 6 };

// A search, in one collider's own frame.
typedef struct visitation {
    collider_search *search;
    const collider *owner;
    swept_box beam;
    vec3 shift; // from the search's origin to the collider's
} visitation;

static vec3 placed(const visitation *self, vec3 own)
{
    return vec3_add(transform_rotate(&self->owner->transform, own), self->shift);
}

static bool still_meets(visitation *self, bounds box)
{
    self->beam.max_fraction = self->search->sweep.max_fraction;
    return self->beam.max_fraction >= 0 && swept_box_overlaps(&self->beam, box);
}

static void offer(visitation *self, vec3 a, vec3 b, vec3 c, uint8_t cost)
{
    if (!still_meets(self, bounds_of_triangle(a, b, c))) return;
    self->search->visit(self->search,
                        &(facet){placed(self, a), placed(self, b), placed(self, c), 0, self->owner, cost});
}

// A parallelogram that faces along the cross product of its two sides.
static void offer_quad(visitation *self, vec3 corner, vec3 first, vec3 second, uint8_t cost)
{
    vec3 opposite = vec3_add(vec3_add(corner, first), second);
    offer(self, corner, vec3_add(corner, first), opposite, cost);
    offer(self, corner, opposite, vec3_add(corner, second), cost);
}

// `sides` has a bit for each of +X, +Z, -X, -Z, the top and the bottom.
static void offer_box(visitation *self, bounds box, uint32_t sides, uint8_t cost)
{
    vec3 size = vec3_sub(box.max, box.min), x = {size.x, 0, 0}, y = {0, size.y, 0}, z = {0, 0, size.z};
    if (sides & 1) offer_quad(self, vec3_add(box.min, x), y, z, cost);
    if (sides & 2) offer_quad(self, vec3_add(box.min, z), x, y, cost);
    if (sides & 4) offer_quad(self, box.min, z, y, cost);
    if (sides & 8) offer_quad(self, box.min, y, x, cost);
    if (sides & 16) offer_quad(self, vec3_add(box.min, y), z, x, cost);
    if (sides & 32) offer_quad(self, box.min, x, z, cost);
}

static void offer_mesh(visitation *self)
{
    const throng_collider_def *def = &self->owner->def;
    const aabb_tree *tree = &self->owner->triangle_tree;
    aabb_tree_iterator walk;
    thg_aabb_tree_iterator_init(&walk, tree);
    while (self->beam.max_fraction >= 0 && thg_aabb_tree_next_leaf(&walk, tree, &self->beam, 0, 1))
        for (int32_t i = walk.begin; i < walk.end; i++) {
            const uint32_t *corners = def->indices + 3 * (size_t)tree->items[i];
            offer(self, def->vertices[corners[0]], def->vertices[corners[1]], def->vertices[corners[2]],
                  THRONG_TILE_OPEN);
        }
}

static vec3 sample_at(const throng_collider_def *def, int32_t x, int32_t z)
{
    return (vec3){(float)x * def->spacing, def->heights[(size_t)z * (size_t)def->columns + (size_t)x],
                  (float)z * def->spacing};
}

static uint8_t tile_at(const collider *grid, int32_t x, int32_t z)
{
    bool inside = x >= 0 && z >= 0 && x < grid->def.columns && z < grid->def.rows;
    return inside ? collider_tiles(grid)[z * grid->def.columns + x] : THRONG_TILE_OPEN;
}

// Cells from the first up to, but not including, the last.
typedef struct cell_block {
    int32_t x0, z0, x1, z1;
} cell_block;

static bounds box_of_block(const collider *grid, cell_block block)
{
    float spacing = grid->def.spacing;
    return (bounds){{(float)block.x0 * spacing, grid->local_box.min.y, (float)block.z0 * spacing},
                    {(float)block.x1 * spacing, grid->local_box.max.y, (float)block.z1 * spacing}};
}

static void offer_cell(visitation *self, int32_t x, int32_t z)
{
    const collider *grid = self->owner;
    const throng_collider_def *def = &grid->def;
    if (def->shape == THRONG_SHAPE_HEIGHTFIELD) {
        offer(self, sample_at(def, x, z), sample_at(def, x, z + 1), sample_at(def, x + 1, z + 1), THRONG_TILE_OPEN);
        offer(self, sample_at(def, x, z), sample_at(def, x + 1, z + 1), sample_at(def, x + 1, z), THRONG_TILE_OPEN);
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
    offer_box(self, box, sides, cost);
}

static void offer_block(visitation *self, cell_block block)
{
    int32_t width = block.x1 - block.x0, depth = block.z1 - block.z0;
    if (width <= 0 || depth <= 0 || !still_meets(self, box_of_block(self->owner, block))) return;
    if ((int64_t)width * depth <= LEAF_CELLS) {
        for (int32_t z = block.z0; z < block.z1; z++)
            for (int32_t x = block.x0; x < block.x1; x++) offer_cell(self, x, z);
        return;
    }
    cell_block first = block, second = block;
    if (width > depth)
        first.x1 = second.x0 = block.x0 + width / 2;
    else
        first.z1 = second.z0 = block.z0 + depth / 2;
    bool backward = (width > depth ? self->beam.delta.x : self->beam.delta.z) < 0;
    offer_block(self, backward ? second : first);
    offer_block(self, backward ? first : second);
}

static int32_t cell_of(float metres, float spacing, int32_t cells)
{
    return (int32_t)clamp_float(metres / spacing, 0, (float)cells);
}

static void offer_grid(visitation *self)
{
    const throng_collider_def *def = &self->owner->def;
    int32_t rim = def->shape == THRONG_SHAPE_HEIGHTFIELD, columns = def->columns - rim, rows = def->rows - rim;
    const swept_box *beam = &self->beam;
    bounds box = bounds_union(bounds_around(beam->start, beam->half_extents),
                              bounds_around(vec3_add(beam->start, beam->delta), beam->half_extents));
    offer_block(self, (cell_block){cell_of(box.min.x, def->spacing, columns), cell_of(box.min.z, def->spacing, rows),
                                   min_int(cell_of(box.max.x, def->spacing, columns) + 1, columns),
                                   min_int(cell_of(box.max.z, def->spacing, rows) + 1, rows)});
}

void thg_search_collider(const collider *collider, collider_search *search)
{
    const rigid_transform *pose = &collider->transform, extents = transform_abs(pose);
    const throng_collider_def *def = &collider->def;
    vec3 shift = vec3_sub(pose->position, search->origin),
         end = {0, def->shape == THRONG_SHAPE_CAPSULE ? def->length / 2 : 0, 0};
    visitation self = {search,
                       collider,
                       {transform_inverse_rotate(pose, vec3_sub(search->sweep.start, shift)),
                        transform_inverse_rotate(pose, search->sweep.delta),
                        vec3_add(transform_inverse_rotate(&extents, search->sweep.half_extents), vec3_splat(ROUNDING)),
                        search->sweep.max_fraction},
                       shift};
    if (!still_meets(&self, collider->local_box)) return;
    switch (def->shape) {
    case THRONG_SHAPE_BOX: offer_box(&self, collider->local_box, 63, THRONG_TILE_OPEN); break;
    case THRONG_SHAPE_MESH: offer_mesh(&self); break;
    case THRONG_SHAPE_HEIGHTFIELD:
    case THRONG_SHAPE_TILE_GRID: offer_grid(&self); break;
    default:
        search->visit(search, &(facet){placed(&self, vec3_scale(end, -1)), placed(&self, end), placed(&self, end),
                                       def->radius, collider, THRONG_TILE_OPEN});
    }
}

static bool is_wanted(const collider *member, uint32_t layers, int tag)
{
    return member->live && (layers >> member->def.layer & 1) && !(tag == COLLIDERS_UNBAKED && member->baked);
}

static void consider(const collider *member, collider_search *search, swept_box *wide)
{
    wide->max_fraction = search->sweep.max_fraction;
    if (wide->max_fraction >= 0 && is_wanted(member, search->layers, search->subset) &&
        (search->include_triggers || !member->def.trigger) && swept_box_overlaps(wide, member->box) &&
        (!search->filter || search->filter(search, member)))
        thg_search_collider(member, search);
}

void thg_search_colliders(const collider_set *set, collider_search *search)
{
    swept_box wide = search->sweep;
    wide.start = vec3_add(wide.start, search->origin);
    wide.half_extents = vec3_add(wide.half_extents, vec3_splat(ROUNDING));
    aabb_tree_iterator walk;
    thg_aabb_tree_iterator_init(&walk, &set->tree);
    while (wide.max_fraction >= 0 && thg_aabb_tree_next_leaf(&walk, &set->tree, &wide, search->subset, search->layers))
        for (int32_t i = walk.begin; i < walk.end; i++) consider(&set->colliders[set->tree.items[i]], search, &wide);
    for (int32_t i = set->tree.count; i < set->ids.used; i++) consider(&set->colliders[i], search, &wide);
}

typedef struct glance {
    collider_search search;
    bool found;
} glance;

static bool note_collider(collider_search *search, const collider *found)
{
    (void)found;
    ((glance *)search)->found = true;
    end_search(search);
    return false;
}

bool thg_colliders_may_overlap(const collider_set *set, bounds box, uint32_t layers, int tag)
{
    glance self = {
        .search = {.sweep = {.start = bounds_centre(box), .half_extents = bounds_half_extents(box), .max_fraction = 1},
                   .layers = layers,
                   .subset = tag,
                   .include_triggers = true,
                   .filter = note_collider}};
    thg_search_colliders(set, &self.search);
    return self.found;
}

// Rings run from the pole at `a` to that at `b`, and the equator is there twice.
static vec3 point_on_capsule(const facet *round, int32_t ring, int32_t meridian)
{
    const rigid_transform *pose = &round->owner->transform;
    bool upper = ring > HALF_PARALLELS;
    vec2 tilt = thg_direction_of_yaw(PI / 2 * (float)(ring - upper) / HALF_PARALLELS);
    vec2 turn = thg_direction_of_yaw(2 * PI * (float)(meridian % MERIDIANS) / MERIDIANS);
    vec3 own = {turn.x * tilt.x, -tilt.z, turn.z * tilt.x};
    return vec3_add(upper ? round->b : round->a, vec3_scale(transform_rotate(pose, own), round->radius));
}

void thg_tessellate_facet(const facet *round, collider_search *search,
                          void (*visit)(collider_search *search, const facet *found))
{
    vec3 below[MERIDIANS + 1], above[MERIDIANS + 1];
    for (int32_t ring = 0; ring <= 2 * HALF_PARALLELS + 1; ring++) {
        for (int32_t i = 0; i <= MERIDIANS; i++) above[i] = point_on_capsule(round, ring, i);
        for (int32_t i = 0; ring && i < MERIDIANS; i++) {
            visit(search, &(facet){below[i], below[i + 1], above[i + 1], 0, round->owner, round->cost});
            visit(search, &(facet){below[i], above[i + 1], above[i], 0, round->owner, round->cost});
        }
        memcpy(below, above, sizeof below);
    }
}
