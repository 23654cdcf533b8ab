// Plans a bake of any colliders: chooses its bounds and its cell size, and finds the tiles that the colliders reach, by
// halving the bounds recursively.
#include "base/error.h"
#include "collision/facets.h"
#include "nav/bake/bake.h"
#include "nav/tables.h"

// The automatic cell size: a fraction of the clearance radius, its limits in metres, and its value for a radius of 0.
// Larger cells would measure a gap less finely than to a few centimetres.
#define CELL_PER_RADIUS 0.8f
#define MIN_AUTO_CELL_SIZE 0.1f
#define MAX_AUTO_CELL_SIZE 1.0f
#define CELL_WITHOUT_RADIUS 0.4f
// In metres: a facet longer than the first is a ground plane, and the second is how much of a ground plane is kept
// round what stands on it.
#define GROUND_PLANE_SIZE 100.0f
#define GROUND_PLANE_MARGIN 32.0f
// A ground plane is trimmed when the level has more cells than this, and this many times the area of everything else.
#define TRIMMED_CELLS 1e6
#define TRIMMED_RATIO 4
// A storey is at least these multiples of the headroom and of the step height.
#define STOREY_PER_HEADROOM 0.6f
#define STOREY_PER_STEP 1.2f
// In a level of tile grids at several heights, the automatic clearance radius is at most this fraction of a tile, which
// keeps a door of one tile open.
#define CLEARANCE_PER_TILE 0.4f
// An automatic cell size grows until the level has no more tiles than this.
enum { MAX_AUTO_TILES = 4000000 / TILE_COLUMNS };

// Finds the bounds of the level: `all` of everything, and `detail` of everything but ground planes.
typedef struct extent_search {
    collider_search search;
    bounds all, detail;
    bool has_grid;
} extent_search;

static void add_facet_to_extent(collider_search *search, const facet *found)
{
    extent_search *self = (extent_search *)search;
    bounds box = found->radius > 0 ? found->owner->box : bounds_of_triangle(found->a, found->b, found->c);
    self->all = bounds_union(self->all, box);
    if (max_float(box.max.x - box.min.x, box.max.z - box.min.z) <= GROUND_PLANE_SIZE)
        self->detail = bounds_union(self->detail, box);
}

// The search's filter. Tile grids and heightfields are added by their bounding boxes, and their facets are skipped.
static bool filter_for_extent(collider_search *search, const collider *found)
{
    extent_search *self = (extent_search *)search;
    self->has_grid |= found->def.shape == THRONG_SHAPE_TILE_GRID;
    if (found->def.shape != THRONG_SHAPE_TILE_GRID && found->def.shape != THRONG_SHAPE_HEIGHTFIELD) return true;
    self->all = bounds_union(self->all, found->box);
    self->detail = bounds_union(self->detail, found->box);
    return false;
}

static bounds widened(bounds box, float metres)
{
    return bounds_around(bounds_centre(box), vec3_add(bounds_half_extents(box), (vec3){metres, 0, metres}));
}

// The bounds of a bake whose def gives none.
static bounds automatic_bounds(const extent_search *extent, const surface_frame *frame)
{
    if (frame->has_endless_floor) return widened(extent->all, GROUND_PLANE_MARGIN);
    // With a rim of void, the level's edges become walls.
    bounds all = widened(extent->all, frame->cell_size), detail = widened(extent->detail, GROUND_PLANE_MARGIN);
    if (bounds_are_empty(extent->detail) || bounds_area_xz(all) < TRIMMED_CELLS * frame->cell_size * frame->cell_size ||
        bounds_area_xz(all) < TRIMMED_RATIO * bounds_area_xz(detail))
        return all;
    return (bounds){{max_float(all.min.x, detail.min.x), 0, max_float(all.min.z, detail.min.z)},
                    {min_float(all.max.x, detail.max.x), 0, min_float(all.max.z, detail.max.z)}};
}

// Sets a frame's origin and size to cover a box. The grid lies on multiples of the cell size, so that a level's cells
// do not depend on its bounds.
static void fit_grid(surface_frame *frame, bounds box)
{
    double side = frame->cell_size, first_x = floor(box.min.x / side), first_z = floor(box.min.z / side);
    frame->origin_x = first_x * side;
    frame->origin_z = first_z * side;
    frame->columns = max_int((int32_t)(ceil(box.max.x / side) - first_x), 1);
    frame->rows = max_int((int32_t)(ceil(box.max.z / side) - first_z), 1);
}

typedef struct overlap_search {
    collider_search search;
    bool found;
} overlap_search;

// A separating axis test: whether a rectangle lies wholly to one side of a triangle, along the normal of one edge.
static bool edge_separates(vec3 from, vec3 to, vec3 third, const swept_box *square)
{
    vec2 along = vec3_xz(vec3_sub(to, from));
    float own = vec2_cross(along, vec3_xz(vec3_sub(third, from))),
          centre = vec2_cross(along, vec3_xz(vec3_sub(square->start, from)));
    float spread = fabsf(along.x) * square->half_extents.z + fabsf(along.z) * square->half_extents.x;
    return centre - spread > max_float(own, 0) || centre + spread < min_float(own, 0);
}

static void test_facet_overlap(collider_search *search, const facet *found)
{
    const swept_box *square = &search->sweep;
    if (found->radius == 0 &&
        (edge_separates(found->a, found->b, found->c, square) || edge_separates(found->b, found->c, found->a, square) ||
         edge_separates(found->c, found->a, found->b, square)))
        return;
    ((overlap_search *)search)->found = true;
    end_search(search);
}

// Whether any baked facet overlaps a range of tiles.
static bool level_overlaps(const collider_set *colliders, const surface_frame *frame, tile_range range)
{
    if (frame->has_endless_floor) return true;
    double side = (double)frame->cell_size * TILE_SIDE;
    vec3 centre = {(float)(frame->origin_x + side * (range.x0 + range.x1) / 2), 0,
                   (float)(frame->origin_z + side * (range.z0 + range.z1) / 2)};
    vec3 half = {(float)(side * (range.x1 - range.x0) / 2), 2 * THRONG_MAX_COORDINATE,
                 (float)(side * (range.z1 - range.z0) / 2)};
    overlap_search self = {.search = {centre,
                                      {.half_extents = half, .max_fraction = 1},
                                      baked_collider_mask(frame),
                                      COLLIDERS_ALL,
                                      .visit = test_facet_overlap}};
    thg_search_colliders(colliders, &self.search);
    return self.found;
}

bool thg_list_occupied_tiles(const bake_request *request, const surface_frame *frame, tile_range range,
                             int32_t max_count, tile_list *tiles)
{
    int32_t width = range.x1 - range.x0, depth = range.z1 - range.z0;
    if (width <= 0 || depth <= 0 || tiles->count > max_count || !level_overlaps(request->colliders, frame, range))
        return true;
    if (width == 1 && depth == 1) return thg_tile_list_add(tiles, request->heap, range.x0, range.z0);
    tile_range first = range, second = range;
    if (width > depth)
        first.x1 = second.x0 = range.x0 + width / 2;
    else
        first.z1 = second.z0 = range.z0 + depth / 2;
    return thg_list_occupied_tiles(request, frame, first, max_count, tiles) &&
           thg_list_occupied_tiles(request, frame, second, max_count, tiles);
}

// Lists the tiles within a box. When there are too many, it enlarges an automatic cell size, or else fails.
static throng_status choose_cells(const bake_request *request, bounds box, surface_frame *frame, tile_list *tiles,
                                  throng_error *error)
{
    bool is_automatic = request->def->cell_size == THRONG_BAKE_AUTO;
    int32_t max_count = is_automatic ? MAX_AUTO_TILES : MAX_TILES;
    for (;;) {
        fit_grid(frame, box);
        tile_range all = {0, 0, (frame->columns + TILE_SIDE - 1) / TILE_SIDE,
                          (frame->rows + TILE_SIDE - 1) / TILE_SIDE};
        tiles->count = 0;
        if (!thg_list_occupied_tiles(request, frame, all, max_count, tiles))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", tiles->count);
        if (tiles->count <= max_count) return THRONG_OK;
        if (!is_automatic)
            return FAIL(error, THRONG_ERROR_LIMIT,
                        "cell_size is %g m, which gives the level more than %d cells; raise it, or give bounds",
                        (double)frame->cell_size, THRONG_MAX_CELLS);
        frame->cell_size *= 1.25f;
    }
}

// The side of the smallest tile, if the level is nothing but tile grids at several heights. Otherwise infinity.
static float smallest_tile_of_storeys(const collider_set *colliders, const surface_frame *frame)
{
    float side = INFINITY, lowest = INFINITY, highest = -INFINITY;
    for (int32_t i = 0; i < colliders->ids.used; i++) {
        const collider *grid = &colliders->colliders[i];
        if (!collider_is_solid_on(grid, baked_collider_mask(frame))) continue;
        if (grid->def.shape != THRONG_SHAPE_TILE_GRID) return INFINITY;
        side = min_float(side, grid->def.spacing);
        lowest = min_float(lowest, grid->def.position.y);
        highest = max_float(highest, grid->def.position.y);
    }
    return highest > lowest ? side : INFINITY;
}

throng_status thg_plan_mesh_bake(const bake_request *request, surface_frame *frame, tile_list *tiles,
                                 throng_error *error)
{
    const throng_bake_def *def = request->def;
    extent_search extent = {{.sweep = {.half_extents = vec3_splat(2 * THRONG_MAX_COORDINATE), .max_fraction = 1},
                             .layers = baked_collider_mask(frame),
                             .visit = add_facet_to_extent,
                             .filter = filter_for_extent},
                            EMPTY_BOUNDS,
                            EMPTY_BOUNDS,
                            false};
    thg_search_colliders(request->colliders, &extent.search);
    if (bounds_are_empty(extent.all))
        return FAIL(error, THRONG_ERROR_STATE,
                    "walkable_mask and unwalkable_mask take in none of the level's colliders, triggers aside");
    frame->has_endless_floor = thg_colliders_have_floor(request->colliders, def->floor, baked_collider_mask(frame)) &&
                               (def->floor == THRONG_FLOOR_ON || !extent.has_grid);
    if (def->clearance_radius < 0)
        frame->clearance_radius = min_float(frame->clearance_radius,
                                            CLEARANCE_PER_TILE * smallest_tile_of_storeys(request->colliders, frame));
    float radius = frame->clearance_radius;
    frame->cell_size = def->cell_size > 0 ? def->cell_size
                       : radius > 0 ? clamp_float(radius * CELL_PER_RADIUS, MIN_AUTO_CELL_SIZE, MAX_AUTO_CELL_SIZE)
                                    : CELL_WITHOUT_RADIUS;
    bounds box = def->bounded ? (bounds){def->min, def->max} : automatic_bounds(&extent, frame);
    frame->can_grow = !def->bounded && !frame->has_endless_floor && bounds_area_xz(box) >= bounds_area_xz(extent.all);
    TRY(choose_cells(request, box, frame, tiles, error));

    // A slope that is exactly the limit must not be lost to rounding.
    vec2 slope = thg_direction_of_yaw((def->max_slope_deg + 0.05f) * RADIANS_PER_DEGREE);
    frame->min_normal_y = slope.z;
    frame->step_height = def->max_step_height;
    frame->records_ceilings = def->agent_height == THRONG_BAKE_AUTO;
    float storey_body = frame->records_ceilings ? min_float(frame->headroom, DEFAULT_AGENT_HEIGHT) : frame->headroom;
    frame->storey_height = max_float(max_float(storey_body * STOREY_PER_HEADROOM, frame->step_height * STOREY_PER_STEP),
                                     frame->cell_size * slope.x / slope.z * 1.05f);
    frame->headroom = max_float(frame->headroom, frame->storey_height * 1.05f);
    frame->min_y = def->bounded ? def->min.y : -2 * THRONG_MAX_COORDINATE;
    frame->max_y = def->bounded ? def->max.y : 2 * THRONG_MAX_COORDINATE;
    return THRONG_OK;
}
