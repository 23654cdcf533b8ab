#include "nav/bake/tile_scan.h"

#include "collision/facets.h"

// A line this many cells outside a facet still meets it, so that none slips between two that share an edge.
#define SEAM 1e-4
// A shape narrower than this many cells could stand between the planes, so it is baked as a post of that width.
#define THINNEST 1.1f
// The rounding that the gaps allow for, in cells and in metres.
#define GAP_SLACK 0.02f
#define HEIGHT_SLACK 0.01f

typedef struct scanner {
    collider_search search;
    const surface_frame *frame;
    double left, top; // the tile's corner, in metres
    arena *scratch;
    tile_scan *found;
    bool overflowed;
} scanner;

// Doubles, since a ground plane's corners may be kilometres away.
typedef struct triangle {
    double at[2][3]; // X and Z
    double y[3];
    double normal[3]; // a unit vector, in metres
    uint8_t kind, cost;
    bool leaves_solid;
} triangle;

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }
static double least_of(const double *three) { return lesser(lesser(three[0], three[1]), three[2]); }
static double most_of(const double *three) { return greater(greater(three[0], three[1]), three[2]); }

// The first and the last index whose centre lies in a span, kept within limits.
static int32_t first_centre(double from, int32_t least)
{
    return from - 0.5 < least ? least : WINDOW_SIDE - (int32_t)greater(WINDOW_SIDE + 0.5 - from, 0);
}
static int32_t last_centre(double to, int32_t most)
{
    return to - 0.5 > most ? most : (int32_t)greater(to + 1.5, 0) - 2;
}

// What is taken has a pointer in it or is padded to suit one, and is not zeroed.
static void *take(scanner *self, size_t size)
{
    void *room = arena_top(self->scratch);
    if (size <= self->scratch->size - self->scratch->used) {
        self->scratch->used += size;
        return room;
    }
    self->overflowed = true;
    end_search(&self->search);
    return NULL;
}

static void add_crossing(scanner *self, int32_t at, crossing made)
{
    crossing **link = &self->found->columns[at];
    // A near miss is of no use beside walkable ground.
    for (const crossing *other = *link; made.miss > 0 && other; other = other->above)
        if (other->miss == 0 && other->kind == FACET_WALKABLE &&
            fabsf(other->height - made.height) < self->frame->step_height)
            return;
    while (*link && (*link)->height < made.height) link = &(*link)->above;
    made.above = *link;
    crossing *kept = take(self, sizeof *kept);
    if (kept) *(*link = kept) = made;
}

static void cross_columns(scanner *self, const triangle *shape)
{
    const double *x = shape->at[0], *z = shape->at[1], *normal = shape->normal, side = self->frame->cell_size;
    if (fabs(normal[1]) < 1e-4) return;
    double reach = shape->kind == FACET_WALKABLE ? RISER_REACH / side : SEAM;
    int32_t x0 = first_centre(least_of(x) - reach, -1), x1 = last_centre(most_of(x) + reach, TILE_SIDE);
    int32_t z0 = first_centre(least_of(z) - reach, -1), z1 = last_centre(most_of(z) + reach, TILE_SIDE);
    if (x0 > x1 || z0 > z1) return;
    // Each edge as the distance outside it.
    double out_x[3], out_z[3], out_at_zero[3], low = least_of(shape->y), high = most_of(shape->y);
    for (int i = 0; i < 3; i++) {
        double along_x = x[(i + 1) % 3] - x[i], along_z = z[(i + 1) % 3] - z[i];
        double scale = (normal[1] > 0 ? 1 : -1) / greater(sqrt(along_x * along_x + along_z * along_z), 1e-12);
        out_x[i] = -along_z * scale;
        out_z[i] = along_x * scale;
        out_at_zero[i] = -out_x[i] * x[i] - out_z[i] * z[i];
    }
    double slope_x = -normal[0] / normal[1], slope_z = -normal[2] / normal[1];
    for (int32_t row = z0; row <= z1; row++)
        for (int32_t column = x0; column <= x1; column++) {
            double at_x = column + 0.5, at_z = row + 0.5, outside = -1;
            for (int i = 0; i < 3; i++) {
                double distance = out_x[i] * at_x + out_z[i] * at_z + out_at_zero[i];
                outside = distance > outside ? distance : outside;
            }
            if (outside > reach) continue;
            double height = shape->y[0] + (slope_x * (at_x - x[0]) + slope_z * (at_z - z[0])) * side;
            add_crossing(self, window_index(column, row),
                         (crossing){NULL,
                                    (float)(height < low    ? low
                                            : height > high ? high
                                                            : height),
                                    (float)slope_x, (float)slope_z, outside > SEAM ? (float)(outside * side) : 0,
                                    shape->kind, shape->cost, shape->leaves_solid});
        }
}

// The part of a cut that all the planes through one facet share.
static facet_slice cut_pattern(const triangle *shape)
{
    facet_slice made = {.normal = vec2_normalize((vec2){(float)shape->normal[0], (float)shape->normal[2]}),
                        .kind = shape->kind,
                        .is_upright = fabs(shape->normal[1]) < 0.2};
    double along[3];
    for (int i = 0; i < 3; i++) along[i] = shape->at[0][i] * made.normal.z - shape->at[1][i] * made.normal.x;
    made.min_along = (float)least_of(along);
    made.max_along = (float)most_of(along);
    return made;
}

static void file_in_gaps(scanner *self, const facet_slice *whole, const slice_piece **gaps)
{
    int32_t first = max_int((int32_t)(whole->at[0] + 1.5f - GAP_SLACK) - 1, 0);
    int32_t last = min_int((int32_t)(whole->at[1] + 1.5f + GAP_SLACK) - 1, TILE_SIDE);
    slice_piece *piece = first <= last ? take(self, (size_t)(last - first + 1) * sizeof *piece) : NULL;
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

static void cut_plane(scanner *self, const triangle *shape, int axis, int32_t line, const facet_slice *pattern)
{
    const double *along = shape->at[axis], *across = shape->at[!axis];
    double at[3], height[3], plane = line + 0.5;
    vec2 normals[3];
    int ends = 0;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        if ((across[i] >= plane) == (across[next] >= plane)) continue;
        double share = (plane - across[i]) / (across[next] - across[i]);
        at[ends] = along[i] + (along[next] - along[i]) * share;
        height[ends] = shape->y[i] + (shape->y[next] - shape->y[i]) * share;
        normals[ends++] =
            (vec2){(float)(shape->at[1][next] - shape->at[1][i]), (float)(shape->at[0][i] - shape->at[0][next])};
    }
    if (ends != 2) return;
    int first = at[1] < at[0];
    if (at[!first] < -1 || at[first] > TILE_SIDE + 1) return;
    facet_slice *made = take(self, (sizeof *made + 7) / 8 * 8);
    if (!made) return;
    *made = *pattern;
    for (int end = 0; end < 2; end++) {
        int own = end ? !first : first;
        double kept = at[own] < -1 ? -1 : at[own] > TILE_SIDE + 1 ? TILE_SIDE + 1 : at[own];
        made->at[end] = (float)kept;
        made->height[end] =
            (float)(kept == at[own] ? height[own]
                                    : height[0] + (height[1] - height[0]) * (kept - at[0]) / (at[1] - at[0]));
        made->edge_normals[end] = normals[own];
    }
    file_in_gaps(self, made, self->found->gaps[axis][line]);
}

static facet_kind kind_of(const surface_frame *frame, const triangle *shape, bool is_walkable)
{
    if (shape->normal[1] <= 0) return FACET_OTHER;
    if (shape->normal[1] >= frame->min_normal_y) return is_walkable ? FACET_WALKABLE : FACET_FORBIDDEN;
    return is_walkable && most_of(shape->y) - least_of(shape->y) <= frame->step_height ? FACET_RISER : FACET_OTHER;
}

// The endless floor has no owner.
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
    shape.kind = (uint8_t)kind_of(frame, &shape, is_walkable);
    shape.leaves_solid = found->owner && collider_is_closed(found->owner) && normal[1] > 0 &&
                         (found->owner->def.shape != THRONG_SHAPE_TILE_GRID || found->cost == THRONG_TILE_SOLID);

    cross_columns(self, &shape);
    facet_slice pattern = cut_pattern(&shape);
    for (int axis = 0; axis < 2; axis++)
        for (int32_t line = first_centre(least_of(shape.at[!axis]), 0),
                     last = last_centre(most_of(shape.at[!axis]), TILE_SIDE - 1);
             line <= last; line++)
            cut_plane(self, &shape, axis, line, &pattern);
}

static void scan_facet(collider_search *search, const facet *found)
{
    if (found->radius > 0)
        thg_tessellate_facet(found, search, scan_flat_facet);
    else
        scan_flat_facet(search, found);
}

static bool is_wide_enough(collider_search *search, const collider *found)
{
    float least = ((scanner *)search)->frame->cell_size * THINNEST / 2;
    vec3 half = bounds_half_extents(found->box);
    if (half.x >= least || half.z >= least) return true;
    collider post = {.def = found->def,
                     .live = true,
                     .transform = transform_from_quat(bounds_centre(found->box), (throng_quat){.w = 1}),
                     .local_box = bounds_around((vec3){0, 0, 0}, (vec3){least, half.y, least})};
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
    float reach = (float)side / 2 + frame->cell_size * (0.5f + THINNEST) + RISER_REACH;
    vec3 centre = {(float)(self.left + side / 2), 0, (float)(self.top + side / 2)};
    self.search = (collider_search){
        .sweep = {centre, .half_extents = {reach, 2 * THRONG_MAX_COORDINATE, reach}, .max_fraction = 1},
        .layers = baked_collider_mask(frame),
        .visit = scan_facet,
        .filter = is_wide_enough};
    memset(found, 0, sizeof *found);
    if (frame->has_endless_floor)
        scan_flat_facet(&self.search,
                        &(facet){vec3_add(centre, (vec3){-2 * reach, 0, -2 * reach}),
                                 vec3_add(centre, (vec3){-2 * reach, 0, 6 * reach}),
                                 vec3_add(centre, (vec3){6 * reach, 0, -2 * reach}), .cost = THRONG_TILE_OPEN});
    thg_search_colliders(source->colliders, &self.search);
    return !self.overflowed;
}
