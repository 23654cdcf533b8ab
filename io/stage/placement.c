// Places agents over a region. Unless sparse_placement.c can draw them, positions come from a hexagonal lattice, so
// they cannot overlap each other. To scatter agents, the lattice is jittered and a random subset of it is taken.
#include "stage/occupancy.h"
#include "stage/sparse_placement.h"
#include "stage/standing.h"
#include "support/angles.h"
#include "support/memory.h"
#include "support/surface_cells.h"

#include <math.h>
#include <stdlib.h>

// The distance between the rows of a lattice of spacing 1, which is also the area for each point: sqrt(3) / 2.
#define ROW_PITCH 0.8660254037844386
// The spacing of agents that are scattered over an unbounded region, in agent radii.
#define LOOSE_SPACING 3.5

typedef struct candidate {
    throng_vec3 point;
    float relative_distance; // The distance from the centre of the region: 0 at the centre, and 1 at the edge.
} candidate;

typedef struct rectangle {
    double min_x, min_z, max_x, max_z;
} rectangle;

typedef struct lattice {
    double spacing;
    double jitter;       // The greatest random offset of a point along each axis.
    double x, z;         // One of the lattice's points.
    double max_distance; // Points are taken only up to this relative distance from the centre.
} lattice;

// The outline of a region on the ground plane: a box, or a disc that may have a hole.
typedef struct region_bounds {
    throng_vec3 centre;
    double half_width, half_depth;
    float inner_radius;
    bool is_disc, is_bounded;
} region_bounds;

// The ground that agents may stand on.
typedef struct walkable_ground {
    const throng_surface *surface; // Null for the endless floor.
    throng_field *field;           // The routes to the region's target. Null when routes do not matter.
    float cell_size;
    throng_vec3 *cells; // The centres of the walkable cells that touch the region.
    size_t cell_count, cell_capacity;
} walkable_ground;

typedef struct placer {
    const doc_node *node;
    const region *area;
    float radius; // The radius of the agents.
    random_stream random;
    occupancy others;
    region_bounds bounds;
    walkable_ground ground;
    candidate *candidates;
    size_t candidate_count, candidate_capacity;
} placer;

// Returns the distance of a point from the centre of a region, as a fraction of the way to its edge.
static double relative_distance_of(const region_bounds *bounds, double x, double z)
{
    double across = fabs(x - bounds->centre.x) / bounds->half_width,
           along = fabs(z - bounds->centre.z) / bounds->half_depth;
    return bounds->is_disc ? sqrt(across * across + along * along) : fmax(across, along);
}

static double relative_hole_radius(const region_bounds *bounds) { return bounds->inner_radius / bounds->half_width; }

static bool has_route(const walkable_ground *ground, throng_vec3 point)
{
    throng_flow_sample sample = {.size = sizeof sample};
    if (!ground->field) return true;
    return throng_field_sample(ground->field, point, &sample, NULL) == THRONG_OK &&
           (sample.status == THRONG_FLOW_STATUS_FLOW || sample.status == THRONG_FLOW_STATUS_GOAL);
}

// Drops a point onto the ground. Returns false unless an agent of this radius fits exactly there.
static bool snap_to_ground(const walkable_ground *ground, float radius, throng_vec3 *point)
{
    if (fabsf(point->x) > THRONG_MAX_COORDINATE || fabsf(point->z) > THRONG_MAX_COORDINATE) return false;
    if (!ground->surface) return true;
    return stand_exactly_at(ground->surface, ground->cell_size, radius, point) && has_route(ground, *point);
}

// Jitters a point of the lattice, and keeps it as a candidate if an agent can stand there.
static throng_status try_point(placer *self, const lattice *grid, double x, float y, double z)
{
    if (grid->jitter > 0) {
        x += (2 * random_unit(&self->random) - 1) * grid->jitter;
        z += (2 * random_unit(&self->random) - 1) * grid->jitter;
    }
    double relative_distance = relative_distance_of(&self->bounds, x, z);
    throng_vec3 point = {(float)x, y, (float)z};
    if (relative_distance > grid->max_distance || relative_distance < relative_hole_radius(&self->bounds) ||
        (self->area->outline.count && !thg_io_outline_contains(self->area->outline, point)) ||
        !snap_to_ground(&self->ground, self->radius, &point))
        return THRONG_OK;
    if (!thg_io_occupancy_is_free(&self->others, point)) return THRONG_OK;
    if (self->candidate_count > 8 * (size_t)THRONG_MAX_AGENTS)
        return NODE_FAIL(self->node, THRONG_ERROR_LIMIT, " has too many points at this spacing; make it smaller");
    candidate *candidates =
        thg_io_grow_array(self->candidates, &self->candidate_capacity, self->candidate_count + 1, sizeof *candidates);
    if (!candidates) return NO_MEMORY(self->node->error);
    self->candidates = candidates;
    candidates[self->candidate_count++] = (candidate){point, (float)relative_distance};
    return THRONG_OK;
}

// Tries each point of the lattice in a rectangle, excluding its far edges, and skips the region's hole.
static throng_status try_rectangle(placer *self, const lattice *grid, rectangle patch, float y)
{
    double pitch = grid->spacing * ROW_PITCH, hole = self->area->inner_radius - 2 * grid->jitter;
    for (int64_t row = (int64_t)ceil((patch.min_z - grid->z) / pitch); grid->z + (double)row * pitch < patch.max_z;
         row++) {
        double z = grid->z + (double)row * pitch, first = grid->x + (row & 1 ? grid->spacing / 2 : 0);
        double z_offset = fabs(z - self->bounds.centre.z),
               outer_radius = grid->max_distance * self->bounds.half_width + 2 * grid->jitter;
        double outer =
            self->bounds.is_disc ? sqrt(fmax(outer_radius * outer_radius - z_offset * z_offset, 0)) : outer_radius;
        double inner = z_offset < hole ? sqrt(hole * hole - z_offset * z_offset) : 0;
        double from = fmax(patch.min_x, self->bounds.centre.x - outer),
               to = fmin(patch.max_x, self->bounds.centre.x + outer + 1e-9);
        for (int64_t column = (int64_t)ceil((from - first) / grid->spacing);; column++) {
            double x = first + (double)column * grid->spacing;
            if (x >= to) break;
            if (fabs(x - self->bounds.centre.x) < inner)
                column += (int64_t)((self->bounds.centre.x + inner - x) / grid->spacing);
            else
                TRY(try_point(self, grid, x, y, z));
        }
    }
    return THRONG_OK;
}

// Replaces the candidates with the usable points of a lattice.
static throng_status collect_candidates(placer *self, const lattice *grid)
{
    self->candidate_count = 0;
    double depth = grid->max_distance * self->bounds.half_depth + grid->jitter + 1e-9,
           half = self->ground.cell_size / 2.0;
    double min_z = self->bounds.centre.z - depth, max_z = self->bounds.centre.z + depth;
    if (!self->ground.surface)
        return try_rectangle(self, grid, (rectangle){-INFINITY, min_z, INFINITY, max_z}, self->bounds.centre.y);
    for (const throng_vec3 *cell = self->ground.cells; cell < self->ground.cells + self->ground.cell_count; cell++) {
        rectangle patch = {cell->x - half, fmax(cell->z - half, min_z), cell->x + half, fmin(cell->z + half, max_z)};
        TRY(try_rectangle(self, grid, patch, cell->y));
    }
    return THRONG_OK;
}

// Orders candidates from the centre outward. Ties go by position, so that every qsort gives the same order.
static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    const float keys[][2] = {{a->relative_distance, b->relative_distance},
                             {a->point.z, b->point.z},
                             {a->point.x, b->point.x},
                             {a->point.y, b->point.y}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static double outline_area(const region_bounds *bounds)
{
    return (bounds->is_disc ? PI : 4) * bounds->half_width * bounds->half_depth;
}

// Returns how far a point can be jittered along each axis without its agent touching a neighbour.
static double max_jitter(const placer *self, double spacing)
{
    double jitter = fmax(spacing - 2 * self->radius, 0) / sqrt(8);
    return self->ground.surface ? fmin(jitter, self->ground.cell_size) : jitter;
}

// Collects at least `count` candidates, sorted from the centre outward.
static throng_status fill_outward(placer *self, double spacing, double jitter, size_t count)
{
    lattice grid = {spacing, jitter, self->bounds.centre.x, self->bounds.centre.z, 0};
    double area_fraction = 1.1 * (double)(count + 8) * spacing * spacing * ROW_PITCH / outline_area(&self->bounds);
    do {
        grid.max_distance =
            fmin(sqrt(relative_hole_radius(&self->bounds) * relative_hole_radius(&self->bounds) + area_fraction), 1);
        TRY(collect_candidates(self, &grid));
        area_fraction *= 2;
    } while (self->candidate_count < count && grid.max_distance < 1);
    if (self->candidate_count < count)
        return BAD_NODE(self->node, " holds %zu agents %g m apart, not %zu; make it larger, or the spacing smaller",
                        self->candidate_count, spacing, count);
    qsort(self->candidates, self->candidate_count, sizeof *self->candidates, compare_candidates);
    return THRONG_OK;
}

// Tightens the lattice until it gives `count` candidates. Sets `crowded` if agents have to overlap for that.
static throng_status collect_enough_candidates(placer *self, size_t count, bool *crowded)
{
    double area = outline_area(&self->bounds) *
                  (1 - relative_hole_radius(&self->bounds) * relative_hole_radius(&self->bounds)),
           touching = 2.0 * self->radius;
    if (self->ground.surface)
        area = fmin(area, (double)self->ground.cell_count * self->ground.cell_size * self->ground.cell_size);
    double even_spacing = sqrt(area / (ROW_PITCH * (double)count));
    // Where there is space, aim for three candidates for each agent, which hides the lattice.
    double spacing = fmax(fmax(even_spacing / sqrt(3), fmin(even_spacing, 3.0 * self->radius)), touching);
    while (spacing * spacing * (64.0 * (double)count + 1e6) > area) {
        lattice grid = {spacing, max_jitter(self, spacing), self->bounds.centre.x, self->bounds.centre.z, 1};
        grid.x += random_unit(&self->random) * spacing;
        grid.z += random_unit(&self->random) * spacing;
        TRY(collect_candidates(self, &grid));
        if (self->candidate_count >= count) return THRONG_OK;
        double tighter = spacing * 0.98 * fmax(sqrt((double)self->candidate_count / (double)count), 0.5);
        if (spacing == touching) {
            thg_io_occupancy_free(&self->others);
            *crowded = true;
        }
        spacing = spacing > touching ? fmax(tighter, touching) : tighter;
    }
    return BAD_NODE(self->node, " has next to no ground where a body of radius %g m fits", (double)self->radius);
}

// Moves a random `count` of the candidates to the front, and logs a note if they overlap.
static throng_status scatter(placer *self, const throng_log_hook *log, size_t count)
{
    bool crowded = false;
    TRY(collect_enough_candidates(self, count, &crowded));
    for (size_t i = 0; i < count; i++) {
        size_t other = i + (size_t)(random_next(&self->random) % (self->candidate_count - i));
        candidate taken = self->candidates[other];
        self->candidates[other] = self->candidates[i];
        self->candidates[i] = taken;
    }
    if (!crowded || !log->write) return THRONG_OK;
    throng_error warning;
    doc_node node = node_with_error(self->node, &warning);
    thg_io_node_set_error(&node, THRONG_OK, " is too small for %zu agents to stand apart, so they start overlapping",
                          count);
    log->write(THRONG_LOG_INFO, warning.message, log->context);
    return THRONG_OK;
}

// Returns the outline of a region. One with no shape is the whole of `level` or, if that is null, a disc round `goal`.
static region_bounds bounds_of_region(const region *area, throng_vec3 goal, const throng_surface_info *level)
{
    bool whole_level = area->shape == REGION_WHOLE_LEVEL && level;
    region_bounds bounds = {.inner_radius = area->inner_radius, .is_disc = area->shape != REGION_BOX && !whole_level};
    bounds.is_bounded = !bounds.is_disc || area->radius > 0;
    if (bounds.is_disc) {
        bounds.centre = area->shape == REGION_DISC ? area->centre : goal;
        bounds.half_width = bounds.half_depth = bounds.is_bounded ? area->radius : 3.0 * THRONG_MAX_COORDINATE;
        return bounds;
    }
    throng_vec3 min = whole_level ? level->min : area->min, max = whole_level ? level->max : area->max;
    bounds.centre = (throng_vec3){(min.x + max.x) / 2, min.y, (min.z + max.z) / 2};
    bounds.half_width = ((double)max.x - min.x) / 2;
    bounds.half_depth = ((double)max.z - min.z) / 2;
    return bounds;
}

static throng_status gather_cells(placer *self, cell_reader *reader)
{
    self->ground.cell_size = reader->info.cell_size;
    for (const throng_cell *cell; (cell = cell_reader_next(reader));) {
        throng_vec3 centre = cell->centre;
        if (fabs((double)centre.x - self->bounds.centre.x) > self->bounds.half_width + self->ground.cell_size / 2 ||
            fabs((double)centre.z - self->bounds.centre.z) > self->bounds.half_depth + self->ground.cell_size / 2 ||
            centre.y < self->area->heights.min || centre.y > self->area->heights.max ||
            !has_route(&self->ground, centre))
            continue;
        throng_vec3 *cells = thg_io_grow_array(self->ground.cells, &self->ground.cell_capacity,
                                               self->ground.cell_count + 1, sizeof *cells);
        if (!cells) return NO_MEMORY(self->node->error);
        self->ground.cells = cells;
        cells[self->ground.cell_count++] = centre;
    }
    if (self->ground.cell_count) return THRONG_OK;
    return BAD_NODE(self->node, " has no walkable ground%s", self->ground.field ? " with a route to the target" : "");
}

// Finds the region's outline, and the walkable cells within it.
static throng_status find_ground(placer *self, const throng_stage *stage)
{
    throng_error *error = self->node->error;
    throng_target_def goal = throng_default_target_def();
    if (self->area->target != NO_INDEX)
        TRY(throng_target_get(stage->world, stage->script.targets[self->area->target].id, &goal, error));
    if (!self->ground.surface) {
        if (stage->scene->level.node && (self->area->shape == REGION_WHOLE_LEVEL || self->area->target != NO_INDEX))
            return BAD_NODE(self->node, " needs a baked level; bake it, or give a box or a disc");
        self->bounds = bounds_of_region(self->area, goal.position, NULL);
        return THRONG_OK;
    }
    if (self->area->target != NO_INDEX)
        TRY(thg_io_node_prefix_error(self->node, build_route_field(self->ground.surface, self->radius, goal.position,
                                                                   &self->ground.field, error)));
    cell_reader reader;
    TRY(cell_reader_open(&reader, self->ground.surface, error));
    self->bounds = bounds_of_region(self->area, goal.position, &reader.info);
    return gather_cells(self, &reader);
}

// Chooses the agents' positions, and leaves them as the first `count` candidates.
static throng_status choose_positions(placer *self, const throng_stage *stage, float spacing, size_t count)
{
    TRY(find_ground(self, stage));
    double loose = LOOSE_SPACING * self->radius;
    if (spacing > 0) return fill_outward(self, spacing, 0, count);
    return self->bounds.is_bounded ? scatter(self, &stage->log, count)
                                   : fill_outward(self, loose, max_jitter(self, loose), count);
}

throng_status thg_io_place_agents(throng_stage *stage, const agent_group *group, const throng_agent_id *moving,
                                  int32_t count, throng_vec3 *places, throng_error *error)
{
    const placement *place = &group->place;
    if (place->positions.count) {
        for (int32_t i = 0; i < count; i++) places[i] = place->positions.points[i % place->positions.count];
        return THRONG_OK;
    }
    throng_archetype_def archetype = throng_default_archetype_def();
    TRY(throng_archetype_get(stage->world, stage_archetype(group->archetype_index), &archetype, error));
    doc_node parent = node_with_error(group->node, error), node = thg_io_node_member(&parent, "region");
    placer self = {.node = &node,
                   .area = &place->region,
                   .radius = archetype.radius,
                   .random =
                       random_stream_create(stage->script.seed, RANDOM_PLACEMENT, stage->script.placement_count++),
                   .ground.surface = throng_world_surface(stage->world)};
    // A lattice takes a pass over the whole level, which is too slow once the game is running.
    bool is_placed = false;
    if (throng_world_step_count(stage->world) > 0 && !(place->spacing > 0))
        TRY(thg_io_node_prefix_error(&node, thg_io_place_sparsely(stage, self.area, &archetype, &self.random, count,
                                                                  places, &is_placed, error)));
    if (is_placed) return THRONG_OK;
    throng_status status =
        thg_io_occupancy_create(&self.others, stage->world, &archetype, moving, moving ? count : 0, error);
    if (status == THRONG_OK) status = choose_positions(&self, stage, place->spacing, (size_t)count);
    for (int32_t i = 0; status == THRONG_OK && i < count; i++) places[i] = self.candidates[i].point;
    thg_io_occupancy_free(&self.others);
    throng_field_destroy(self.ground.field);
    free(self.ground.cells);
    free(self.candidates);
    return status;
}
