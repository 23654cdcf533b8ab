// Intersects each facet near a tile with the tile's vertical lines and planes. See tile_scan.h.
#include "nav/bake/tile_scan.h"

#include "collision/facets.h"

// A line this many cells outside a facet still meets it, so that none slips between two that share an edge.
#define SEAM_TOLERANCE 1e-4
// A shape narrower than this many cells could stand between the planes. It is baked as a post that crosses
// one of them by the second figure.
#define MIN_COLLIDER_WIDTH 1.1f
#define PLANE_OVERLAP 0.02f
// The rounding that the gaps allow for, in cells.
#define GAP_SLACK 0.02f

typedef struct scanner {
    collider_search search;
    const surface_frame *frame;
    double left, top; // the tile's corner, in metres
    arena *scratch;
    tile_scan *found;
    bool overflowed;
} scanner;

// A facet in the tile's coordinates. It has doubles, since a ground plane's corners may be kilometres away.
typedef struct triangle {
    double at[2][3]; // the corners' X and Z, in cells
    double y[3];
    double normal[3]; // a unit vector, in metres
    uint8_t kind, cost;
    bool leaves_solid;
} triangle;

static double min_of_two(double a, double b) { return a < b ? a : b; }
static double max_of_two(double a, double b) { return a > b ? a : b; }
static double min_of_three(const double *three) { return min_of_two(min_of_two(three[0], three[1]), three[2]); }
static double max_of_three(const double *three) { return max_of_two(max_of_two(three[0], three[1]), three[2]); }

// The first and the last index whose centre lies in a span, kept within limits.
static int32_t first_centre(double from, int32_t lowest)
{
    return from - 0.5 < lowest ? lowest : WINDOW_SIDE - (int32_t)max_of_two(WINDOW_SIDE + 0.5 - from, 0);
}
static int32_t last_centre(double to, int32_t highest)
{
    return to - 0.5 > highest ? highest : (int32_t)max_of_two(to + 1.5, 0) - 2;
}

// Allocates without zeroing. `size` must be a multiple of a pointer's. When the arena is full, it ends the search and
// returns null.
static void *scan_allocate(scanner *self, size_t size)
{
    void *memory = arena_top(self->scratch);
    if (size <= self->scratch->size - self->scratch->used) {
        self->scratch->used += size;
        return memory;
    }
    self->overflowed = true;
    end_search(&self->search);
    return NULL;
}

// Inserts a hit into its column's list, in order of height.
static void add_column_hit(scanner *self, int32_t at, column_hit result)
{
    column_hit **link = &self->found->columns[at];
    // A near miss is of no use beside walkable ground.
    for (const column_hit *other = *link; result.miss > 0 && other; other = other->above)
        if (other->miss == 0 && other->kind == FACET_WALKABLE &&
            fabsf(other->height - result.height) < self->frame->step_height)
            return;
    while (*link && (*link)->height < result.height) link = &(*link)->above;
    result.above = *link;
    column_hit *kept = scan_allocate(self, sizeof *kept);
    if (kept) *(*link = kept) = result;
}

// Adds a hit to each column whose line meets a triangle, or nearly meets a walkable one.
static void intersect_columns(scanner *self, const triangle *shape)
{
    const double *x = shape->at[0], *z = shape->at[1], *normal = shape->normal, side = self->frame->cell_size;
    if (fabs(normal[1]) < 1e-4) return;
    double reach = shape->kind == FACET_WALKABLE ? RISER_REACH / side : SEAM_TOLERANCE;
    int32_t x0 = first_centre(min_of_three(x) - reach, -1), x1 = last_centre(max_of_three(x) + reach, TILE_SIDE);
    int32_t z0 = first_centre(min_of_three(z) - reach, -1), z1 = last_centre(max_of_three(z) + reach, TILE_SIDE);
    if (x0 > x1 || z0 > z1) return;
    // Each edge becomes a linear function, which gives the distance outside that edge.
    double out_x[3], out_z[3], out_at_zero[3], low = min_of_three(shape->y), high = max_of_three(shape->y);
    for (int i = 0; i < 3; i++) {
        double along_x = x[(i + 1) % 3] - x[i], along_z = z[(i + 1) % 3] - z[i];
        double scale = (normal[1] > 0 ? 1 : -1) / max_of_two(sqrt(along_x * along_x + along_z * along_z), 1e-12);
        out_x[i] = -along_z * scale;
        out_z[i] = along_x * scale;
        out_at_zero[i] = -out_x[i] * x[i] - out_z[i] * z[i];
    }
    double slope_x = -normal[0] / normal[1], slope_z = -normal[2] / normal[1];
    for (int32_t row = z0; row <= z1; row++)
        for (int32_t column = x0; column <= x1; column++) {
            double at_x = column + 0.5, at_z = row + 0.5, outside = -1;
            int edge = 0;
            for (int i = 0; i < 3; i++) {
                double distance = out_x[i] * at_x + out_z[i] * at_z + out_at_zero[i];
                edge = distance > outside ? i : edge;
                outside = distance > outside ? distance : outside;
            }
            if (outside > reach) continue;
            double height = shape->y[0] + (slope_x * (at_x - x[0]) + slope_z * (at_z - z[0])) * side;
            add_column_hit(self, window_index(column, row),
                           (column_hit){NULL,
                                        (float)(height < low    ? low
                                                : height > high ? high
                                                                : height),
                                        (float)slope_x,
                                        (float)slope_z,
                                        outside > SEAM_TOLERANCE ? (float)(outside * side) : 0,
                                        {(float)out_x[edge], (float)out_z[edge]},
                                        shape->kind,
                                        shape->cost,
                                        shape->leaves_solid});
        }
}

// The members of a slice that are the same for every plane through one facet.
static facet_slice slice_template(const triangle *shape)
{
    facet_slice result = {.normal = vec2_normalize((vec2){(float)shape->normal[0], (float)shape->normal[2]}),
                          .kind = shape->kind,
                          .is_upright = fabs(shape->normal[1]) < 0.2};
    double along[3];
    for (int i = 0; i < 3; i++) along[i] = shape->at[0][i] * result.normal.z - shape->at[1][i] * result.normal.x;
    result.min_along = (float)min_of_three(along);
    result.max_along = (float)max_of_three(along);
    return result;
}

// Adds a piece of a slice to each gap that the slice overlaps.
static void add_slice_to_gaps(scanner *self, const facet_slice *whole, const slice_piece **gaps)
{
    int32_t first = max_int((int32_t)(whole->at[0] + 1.5f - GAP_SLACK) - 1, 0);
    int32_t last = min_int((int32_t)(whole->at[1] + 1.5f + GAP_SLACK) - 1, TILE_SIDE);
    slice_piece *piece = first <= last ? scan_allocate(self, (size_t)(last - first + 1) * sizeof *piece) : NULL;
    float rise = whole->height[1] - whole->height[0], run = whole->at[1] - whole->at[0];
    float extra = HEIGHT_SLACK + (whole->kind == FACET_FORBIDDEN ? self->frame->step_height + FORBIDDEN_DEPTH : 0);
    for (int32_t gap = first; piece && gap <= last; gap++, piece++) {
        float begin = whole->height[0], end = whole->height[1];
        if (rise != 0 && run > 1) {
            begin = whole->height[0] + rise * clamp_float(((float)gap - 0.5f - GAP_SLACK - whole->at[0]) / run, 0, 1);
            end = whole->height[0] + rise * clamp_float(((float)gap + 0.5f + GAP_SLACK - whole->at[0]) / run, 0, 1);
        }
        *piece = (slice_piece){gaps[gap], whole, min_float(begin, end) - HEIGHT_SLACK, max_float(begin, end) + extra};
        gaps[gap] = piece;
    }
}

// Slices a triangle with the plane through one row (axis 0) or column (axis 1) of centres.
static void slice_with_plane(scanner *self, const triangle *shape, int axis, int32_t line, const facet_slice *pattern)
{
    const double *along = shape->at[axis], *across = shape->at[!axis];
    double at[3], height[3], plane = line + 0.5;
    vec2 normals[3];
    int ends = 0;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        if ((across[i] >= plane) == (across[next] >= plane)) continue;
        double fraction = (plane - across[i]) / (across[next] - across[i]);
        at[ends] = along[i] + (along[next] - along[i]) * fraction;
        height[ends] = shape->y[i] + (shape->y[next] - shape->y[i]) * fraction;
        normals[ends++] =
            (vec2){(float)(shape->at[1][next] - shape->at[1][i]), (float)(shape->at[0][i] - shape->at[0][next])};
    }
    if (ends != 2) return;
    int first = at[1] < at[0];
    if (at[!first] < -1 || at[first] > TILE_SIDE + 1) return;
    facet_slice *result = scan_allocate(self, (sizeof *result + 7) / 8 * 8);
    if (!result) return;
    *result = *pattern;
    for (int end = 0; end < 2; end++) {
        int own = end ? !first : first;
        double kept = at[own] < -1 ? -1 : at[own] > TILE_SIDE + 1 ? TILE_SIDE + 1 : at[own];
        result->at[end] = (float)kept;
        result->height[end] =
            (float)(kept == at[own] ? height[own]
                                    : height[0] + (height[1] - height[0]) * (kept - at[0]) / (at[1] - at[0]));
        result->edge_normals[end] = normals[own];
    }
    add_slice_to_gaps(self, result, self->found->gaps[axis][line]);
}

static facet_kind classify_facet(const surface_frame *frame, const triangle *shape, bool is_walkable)
{
    if (shape->normal[1] <= 0) return FACET_OTHER;
    if (shape->normal[1] >= frame->min_normal_y) return is_walkable ? FACET_WALKABLE : FACET_FORBIDDEN;
    return is_walkable && max_of_three(shape->y) - min_of_three(shape->y) <= frame->step_height ? FACET_RISER
                                                                                                : FACET_OTHER;
}

// Scans a facet that has no radius. Its owner is null if it is the endless floor.
static void scan_flat_facet(collider_search *search, const facet *found)
{
    scanner *self = (scanner *)search;
    const surface_frame *frame = self->frame;
    const vec3 corners[] = {found->a, found->b, found->c};
    triangle shape = {.cost = found->cost};
    double edges[2][3];
    for (int i = 0; i < 3; i++) {
        shape.at[0][i] = (corners[i].x - self->left) / frame->cell_size;
        shape.at[1][i] = (corners[i].z - self->top) / frame->cell_size;
        shape.y[i] = corners[i].y;
        edges[0][i] = (double)vec3_component(found->b, i) - vec3_component(found->a, i);
        edges[1][i] = (double)vec3_component(found->c, i) - vec3_component(found->a, i);
    }
    double *normal = shape.normal;
    for (int i = 0; i < 3; i++)
        normal[i] = edges[0][(i + 1) % 3] * edges[1][(i + 2) % 3] - edges[0][(i + 2) % 3] * edges[1][(i + 1) % 3];
    double length = sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    if (length < 1e-12) return;
    for (int i = 0; i < 3; i++) normal[i] /= length;
    bool is_walkable =
        !found->owner || (collider_is_solid_on(found->owner, frame->walkable_mask) && found->cost != THRONG_TILE_SOLID);
    shape.kind = (uint8_t)classify_facet(frame, &shape, is_walkable);
    shape.leaves_solid = found->owner && collider_is_closed(found->owner) && normal[1] > 0 &&
                         (found->owner->def.shape != THRONG_SHAPE_TILE_GRID || found->cost == THRONG_TILE_SOLID);

    intersect_columns(self, &shape);
    facet_slice pattern = slice_template(&shape);
    for (int axis = 0; axis < 2; axis++)
        for (int32_t line = first_centre(min_of_three(shape.at[!axis]), 0),
                     last = last_centre(max_of_three(shape.at[!axis]), TILE_SIDE - 1);
             line <= last; line++)
            slice_with_plane(self, &shape, axis, line, &pattern);
}

// A tile grid has no facets under its solid tiles. This scans one for the top of such a tile, since the floors below
// it would otherwise count as inside the wall.
static void scan_underside_of_tile(collider_search *search, const facet *top)
{
    if (!top->owner || top->owner->def.shape != THRONG_SHAPE_TILE_GRID || top->cost != THRONG_TILE_SOLID ||
        top->a.y != top->b.y || top->a.y != top->c.y)
        return;
    vec3 down = {0, -top->owner->def.length, 0};
    scan_flat_facet(search, &(facet){vec3_add(top->a, down), vec3_add(top->c, down), vec3_add(top->b, down), 0,
                                     top->owner, THRONG_TILE_SOLID});
}

static void scan_facet(collider_search *search, const facet *found)
{
    scan_underside_of_tile(search, found);
    if (found->radius > 0)
        thg_tessellate_facet(found, search, scan_flat_facet);
    else
        scan_flat_facet(search, found);
}

// The metres from a coordinate to the nearest plane of centres along its axis, with their sign.
static float offset_to_plane(double at, double origin, double cell_size)
{
    double cells = (at - origin) / cell_size;
    return (float)((floor(cells) + 0.5 - cells) * cell_size);
}

// The search's filter. A collider that could stand between the planes is skipped. Its bounding box is scanned in its
// place, stretched just across the nearest plane if it is on none.
static bool replace_thin_collider(collider_search *search, const collider *found)
{
    const surface_frame *frame = ((scanner *)search)->frame;
    vec3 half = bounds_half_extents(found->box), centre = bounds_centre(found->box);
    if (max_float(half.x, half.z) >= frame->cell_size * MIN_COLLIDER_WIDTH / 2) return true;
    vec2 to_plane = {offset_to_plane(centre.x, frame->origin_x, frame->cell_size),
                     offset_to_plane(centre.z, frame->origin_z, frame->cell_size)};
    vec3 reached = centre;
    if (fabsf(to_plane.x) - half.x < fabsf(to_plane.z) - half.z)
        reached.x += to_plane.x;
    else
        reached.z += to_plane.z;
    float overlap = PLANE_OVERLAP * frame->cell_size;
    bounds box = bounds_union(found->box, bounds_around(reached, (vec3){overlap, 0, overlap}));
    collider post = {.def = found->def,
                     .live = true,
                     .transform = transform_from_quat(bounds_centre(box), (throng_quat){.w = 1}),
                     .local_box = bounds_around((vec3){0, 0, 0}, bounds_half_extents(box))};
    post.def.shape = THRONG_SHAPE_BOX;
    thg_search_collider(&post, search);
    return false;
}

bool thg_scan_tile(const floor_source *source, const tile *tile, arena *scratch, tile_scan *found)
{
    const surface_frame *frame = &source->surface->frame;
    double side = (double)frame->cell_size * TILE_SIDE;
    scanner self = {.frame = frame,
                    .left = frame->origin_x + tile->x * side,
                    .top = frame->origin_z + tile->z * side,
                    .scratch = scratch,
                    .found = found};
    float reach = (float)side / 2 + frame->cell_size * (0.5f + MIN_COLLIDER_WIDTH) + RISER_REACH;
    vec3 centre = {(float)(self.left + side / 2), 0, (float)(self.top + side / 2)};
    self.search = (collider_search){
        .sweep = {centre, .half_extents = {reach, 2 * THRONG_MAX_COORDINATE, reach}, .max_fraction = 1},
        .layers = baked_collider_mask(frame),
        .visit = scan_facet,
        .filter = replace_thin_collider};
    memset(found, 0, sizeof *found);
    if (frame->has_endless_floor)
        scan_flat_facet(&self.search,
                        &(facet){vec3_add(centre, (vec3){-2 * reach, 0, -2 * reach}),
                                 vec3_add(centre, (vec3){-2 * reach, 0, 6 * reach}),
                                 vec3_add(centre, (vec3){6 * reach, 0, -2 * reach}), .cost = THRONG_TILE_OPEN});
    thg_search_colliders(source->colliders, &self.search);
    return !self.overflowed;
}
