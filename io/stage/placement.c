// Places agents over a region. Every way draws from a hexagonal lattice, whose points cannot overlap each other: a
// scatter takes a random share of a shaken one.
#include "stage/occupancy.h"
#include "stage/stage.h"
#include "support/memory.h"
#include "support/surface_cells.h"

#include <math.h>
#include <stdlib.h>

#define ROW_PITCH 0.8660254037844386 // Of a lattice of spacing 1, and so the area of each point too.
#define PI 3.14159265358979323846
// The spacing of a scatter that may spread as far as it likes, in radii.
#define EASY_SPACING 3.5

typedef struct spot {
    throng_vec3 point;
    float rank; // How far out it is: 0 at the middle of the region, and 1 at its edge.
} spot;

typedef struct rectangle {
    double min_x, min_z, max_x, max_z;
} rectangle;

typedef struct lattice {
    double spacing, shake;
    double x, z;  // One of its points.
    double reach; // The greatest rank taken.
} lattice;

typedef struct placer {
    const node *at;
    const region *area;
    float radius;
    random_stream random;
    occupancy others;

    throng_vec3 middle;
    double half_width, half_depth;
    bool round, bounded;

    const throng_surface *surface;
    throng_field *field; // Null when routes do not matter.
    float cell_size;
    throng_vec3 *cells; // The centres of those that touch the region.
    size_t cell_count, cell_capacity;

    spot *spots;
    size_t spot_count, spot_capacity;
} placer;

static double rank_of(const placer *self, double x, double z)
{
    double across = fabs(x - self->middle.x) / self->half_width, along = fabs(z - self->middle.z) / self->half_depth;
    return self->round ? sqrt(across * across + along * along) : fmax(across, along);
}

static double hole_rank(const placer *self) { return self->area->inner_radius / self->half_width; }

static bool has_route(const placer *self, throng_vec3 point)
{
    throng_flow_sample sample = {.size = sizeof sample};
    if (!self->field) return true;
    return throng_field_sample(self->field, point, &sample, NULL) == THRONG_OK &&
           (sample.status == THRONG_FLOW_STATUS_FLOW || sample.status == THRONG_FLOW_STATUS_GOAL);
}

// Stands a point on the ground, if a body fits just there.
static bool stand(const placer *self, throng_vec3 *point)
{
    if (fabsf(point->x) > THRONG_MAX_COORDINATE || fabsf(point->z) > THRONG_MAX_COORDINATE) return false;
    if (!self->surface) return true;
    throng_vec3 ground;
    if (throng_surface_nearest_point(self->surface, *point, self->radius, 2 * self->cell_size, &ground, NULL) !=
        THRONG_OK)
        return false;
    if (fabsf(ground.x - point->x) + fabsf(ground.z - point->z) > 0.005f) return false;
    *point = ground;
    return has_route(self, ground);
}

static throng_status offer(placer *self, const lattice *grid, double x, float y, double z)
{
    if (grid->shake > 0) {
        x += (2 * random_unit(&self->random) - 1) * grid->shake;
        z += (2 * random_unit(&self->random) - 1) * grid->shake;
    }
    double rank = rank_of(self, x, z);
    throng_vec3 point = {(float)x, y, (float)z};
    if (rank > grid->reach || rank < hole_rank(self) || !stand(self, &point)) return THRONG_OK;
    if (!thg_io_occupancy_is_free(&self->others, point)) return THRONG_OK;
    if (self->spot_count > 8 * (size_t)THRONG_MAX_AGENTS)
        return NODE_FAIL(self->at, THRONG_ERROR_LIMIT, " has too many points at this spacing; make it smaller");
    spot *spots = thg_io_grow_array(self->spots, &self->spot_capacity, self->spot_count + 1, sizeof *spots);
    if (!spots) return NO_MEMORY(self->at->error);
    self->spots = spots;
    spots[self->spot_count++] = (spot){point, (float)rank};
    return THRONG_OK;
}

// Offers the lattice's points in a rectangle, less its far edges, and steps over the hole.
static throng_status cover(placer *self, const lattice *grid, rectangle patch, float y)
{
    double pitch = grid->spacing * ROW_PITCH, hole = self->area->inner_radius - 2 * grid->shake;
    for (int64_t row = (int64_t)ceil((patch.min_z - grid->z) / pitch); grid->z + (double)row * pitch < patch.max_z;
         row++) {
        double z = grid->z + (double)row * pitch, first = grid->x + (row & 1 ? grid->spacing / 2 : 0);
        double off = fabs(z - self->middle.z), reach = grid->reach * self->half_width + 2 * grid->shake;
        double outer = self->round ? sqrt(fmax(reach * reach - off * off, 0)) : reach;
        double inner = off < hole ? sqrt(hole * hole - off * off) : 0;
        double from = fmax(patch.min_x, self->middle.x - outer), to = fmin(patch.max_x, self->middle.x + outer + 1e-9);
        for (int64_t column = (int64_t)ceil((from - first) / grid->spacing);; column++) {
            double x = first + (double)column * grid->spacing;
            if (x >= to) break;
            if (fabs(x - self->middle.x) < inner)
                column += (int64_t)((self->middle.x + inner - x) / grid->spacing);
            else
                TRY(offer(self, grid, x, y, z));
        }
    }
    return THRONG_OK;
}

static throng_status collect(placer *self, const lattice *grid)
{
    self->spot_count = 0;
    double depth = grid->reach * self->half_depth + grid->shake + 1e-9, half = self->cell_size / 2.0;
    double min_z = self->middle.z - depth, max_z = self->middle.z + depth;
    if (!self->surface) return cover(self, grid, (rectangle){-INFINITY, min_z, INFINITY, max_z}, self->middle.y);
    for (const throng_vec3 *cell = self->cells; cell < self->cells + self->cell_count; cell++) {
        rectangle patch = {cell->x - half, fmax(cell->z - half, min_z), cell->x + half, fmin(cell->z + half, max_z)};
        TRY(cover(self, grid, patch, cell->y));
    }
    return THRONG_OK;
}

static int by_rank(const void *first, const void *second)
{
    const spot *a = first, *b = second;
    const float keys[][2] = {
        {a->rank, b->rank}, {a->point.z, b->point.z}, {a->point.x, b->point.x}, {a->point.y, b->point.y}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static double outline_area(const placer *self) { return (self->round ? PI : 4) * self->half_width * self->half_depth; }

// The most that a point may be shaken along each axis without meeting its neighbour.
static double shake_for(const placer *self, double spacing)
{
    double shake = fmax(spacing - 2 * self->radius, 0) / sqrt(8);
    return self->surface ? fmin(shake, self->cell_size) : shake;
}

// Takes the points nearest the middle.
static throng_status fill_outward(placer *self, double spacing, double shake, size_t count)
{
    lattice grid = {spacing, shake, self->middle.x, self->middle.z, 0};
    double share = 1.1 * (double)(count + 8) * spacing * spacing * ROW_PITCH / outline_area(self);
    do {
        grid.reach = fmin(sqrt(hole_rank(self) * hole_rank(self) + share), 1);
        TRY(collect(self, &grid));
        share *= 2;
    } while (self->spot_count < count && grid.reach < 1);
    if (self->spot_count < count)
        return BAD_NODE(self->at, " holds %zu agents %g m apart, not %zu; make it larger, or the spacing smaller",
                        self->spot_count, spacing, count);
    qsort(self->spots, self->spot_count, sizeof *self->spots, by_rank);
    return THRONG_OK;
}

// Tightens the lattice until it has enough points. `crowded` tells that bodies had to overlap.
static throng_status find_enough(placer *self, size_t count, bool *crowded)
{
    double area = outline_area(self) * (1 - hole_rank(self) * hole_rank(self)), touching = 2.0 * self->radius;
    if (self->surface) area = fmin(area, (double)self->cell_count * self->cell_size * self->cell_size);
    double even = sqrt(area / (ROW_PITCH * (double)count));
    // Where there is room, three points for each agent hide the lattice.
    double spacing = fmax(fmax(even / sqrt(3), fmin(even, 3.0 * self->radius)), touching);
    while (spacing * spacing * (64.0 * (double)count + 1e6) > area) {
        lattice grid = {spacing, shake_for(self, spacing), self->middle.x, self->middle.z, 1};
        grid.x += random_unit(&self->random) * spacing;
        grid.z += random_unit(&self->random) * spacing;
        TRY(collect(self, &grid));
        if (self->spot_count >= count) return THRONG_OK;
        double tighter = spacing * 0.98 * fmax(sqrt((double)self->spot_count / (double)count), 0.5);
        if (spacing == touching) {
            thg_io_occupancy_free(&self->others);
            *crowded = true;
        }
        spacing = spacing > touching ? fmax(tighter, touching) : tighter;
    }
    return BAD_NODE(self->at, " has next to no ground where a body of radius %g m fits", (double)self->radius);
}

static throng_status scatter(placer *self, const throng_log_hook *log, size_t count)
{
    bool crowded = false;
    TRY(find_enough(self, count, &crowded));
    for (size_t i = 0; i < count; i++) {
        size_t other = i + (size_t)(random_next(&self->random) % (self->spot_count - i));
        spot taken = self->spots[other];
        self->spots[other] = self->spots[i];
        self->spots[i] = taken;
    }
    if (!crowded || !log->write) return THRONG_OK;
    throng_error warning;
    node at = node_with_error(self->at, &warning);
    thg_io_node_set_error(&at, THRONG_OK, " is too small for %zu agents to stand apart, so they start overlapping",
                          count);
    log->write(THRONG_LOG_INFO, warning.message, log->context);
    return THRONG_OK;
}

static void set_outline(placer *self, throng_vec3 goal, const throng_surface_info *info)
{
    const region *area = self->area;
    bool whole_level = area->outline == OUTLINE_NONE && self->surface;
    self->round = area->outline != OUTLINE_BOX && !whole_level;
    self->bounded = !self->round || area->radius > 0;
    if (self->round) {
        self->middle = area->outline == OUTLINE_DISC ? area->centre : goal;
        self->half_width = self->half_depth = self->bounded ? area->radius : 3.0 * THRONG_MAX_COORDINATE;
        return;
    }
    throng_vec3 min = whole_level ? info->min : area->min, max = whole_level ? info->max : area->max;
    self->middle = (throng_vec3){(min.x + max.x) / 2, min.y, (min.z + max.z) / 2};
    self->half_width = ((double)max.x - min.x) / 2;
    self->half_depth = ((double)max.z - min.z) / 2;
}

static throng_status gather_cells(placer *self, cell_reader *reader)
{
    self->cell_size = reader->info.cell_size;
    for (const throng_cell *cell; (cell = cell_reader_next(reader));) {
        throng_vec3 centre = cell->centre;
        if (fabs((double)centre.x - self->middle.x) > self->half_width + self->cell_size / 2 ||
            fabs((double)centre.z - self->middle.z) > self->half_depth + self->cell_size / 2 ||
            centre.y < self->area->heights.min || centre.y > self->area->heights.max || !has_route(self, centre))
            continue;
        throng_vec3 *cells = thg_io_grow_array(self->cells, &self->cell_capacity, self->cell_count + 1, sizeof *cells);
        if (!cells) return NO_MEMORY(self->at->error);
        self->cells = cells;
        cells[self->cell_count++] = centre;
    }
    if (self->cell_count) return THRONG_OK;
    return BAD_NODE(self->at, " has no walkable ground%s", self->field ? " with a route to the target" : "");
}

static throng_status survey(placer *self, const throng_stage *stage)
{
    throng_error *error = self->at->error;
    throng_target_def goal = throng_default_target_def();
    if (self->area->target != NONE)
        TRY(throng_target_get(stage->world, stage->targets[self->area->target].id, &goal, error));
    if (!self->surface) {
        if (stage->scene->level.at && (self->area->outline == OUTLINE_NONE || self->area->target != NONE))
            return BAD_NODE(self->at, " needs a baked level; bake it, or give a box or a disc");
        set_outline(self, goal.position, NULL);
        return THRONG_OK;
    }
    if (self->area->target != NONE) {
        throng_field_def def = throng_default_field_def();
        def.quality = THRONG_FLOW_GRID;
        def.radius = self->radius;
        TRY(thg_io_node_prefix_error(self->at, throng_field_create(self->surface, &def, &self->field, error)));
        TRY(thg_io_node_prefix_error(self->at, throng_field_build(self->field, goal.position, error)));
    }
    cell_reader reader;
    TRY(cell_reader_open(&reader, self->surface, error));
    set_outline(self, goal.position, &reader.info);
    return gather_cells(self, &reader);
}

static throng_status choose_spots(placer *self, const throng_stage *stage, float spacing, size_t count)
{
    TRY(survey(self, stage));
    double easy = EASY_SPACING * self->radius;
    if (spacing > 0) return fill_outward(self, spacing, 0, count);
    return self->bounded ? scatter(self, &stage->log, count) : fill_outward(self, easy, shake_for(self, easy), count);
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
    node parent = node_with_error(group->at, error), at = thg_io_node_member(&parent, "region");
    placer self = {.at = &at,
                   .area = &place->region,
                   .radius = archetype.radius,
                   .random = random_stream_create(stage->seed, RANDOM_PLACEMENT, stage->placements++),
                   .surface = throng_world_surface(stage->world)};
    throng_status status =
        thg_io_occupancy_create(&self.others, stage->world, &archetype, moving, moving ? count : 0, error);
    if (status == THRONG_OK) status = choose_spots(&self, stage, place->spacing, (size_t)count);
    for (int32_t i = 0; status == THRONG_OK && i < count; i++) places[i] = self.spots[i].point;
    thg_io_occupancy_free(&self.others);
    throng_field_destroy(self.field);
    free(self.cells);
    free(self.spots);
    return status;
}
