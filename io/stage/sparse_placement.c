// Rejection sampling: each point that is drawn is tested for ground, for other bodies and for a route, in that order.
#include "stage/sparse_placement.h"

#include "stage/occupancy.h"
#include "stage/standing.h"

#include <math.h>

enum {
    MAX_SPARSE_AGENTS = 1024, // Each point is compared with all those before it.
    DRAWS_PER_AGENT = 64,
    MIN_DRAWS = 256,
};
// Metres by which a look for the ground is lowered until it finds the floor below.
#define FLOOR_SEARCH_STEP 0.25f

typedef struct sampler {
    const throng_world *world;
    const throng_surface *surface;
    throng_surface_info info;
    const region *area;
    float radius, height;
    random_stream *random;
    occupancy targets;
    // The rest is for a region that must have a route to a target.
    throng_vec3 goal;
    int32_t goal_island;
    const throng_field *target_field; // The world's own. Null when it has none for this radius.
    throng_field *own_field;          // Built only once nothing else can tell whether there is a route.
} sampler;

static float draw_between(sampler *self, float low, float high)
{
    return (float)(low + random_unit(self->random) * ((double)high - low));
}

// Draws a point of a random cell of the whole surface.
static bool draw_from_level(sampler *self, throng_cell *cell, throng_vec3 *point)
{
    int32_t index = (int32_t)(random_next(self->random) % (uint64_t)self->info.walkable_cells);
    if (throng_surface_read_cells(self->surface, index, 1, cell, NULL) != THRONG_OK) return false;
    float half = self->info.cell_size / 2;
    *point = cell->centre;
    point->x += draw_between(self, -half, half);
    point->z += draw_between(self, -half, half);
    return true;
}

// Draws a point of a box or a disc, and one of the floors that a column may have. False if there is no such floor.
static bool draw_from_outline(sampler *self, throng_cell *cell, throng_vec3 *point)
{
    const region *area = self->area;
    if (area->shape == REGION_BOX) {
        point->x = draw_between(self, area->min.x, area->max.x);
        point->y = 0;
        point->z = draw_between(self, area->min.z, area->max.z);
        if (area->outline.count && !thg_io_outline_contains(area->outline, *point)) return false;
    } else {
        float x = draw_between(self, -area->radius, area->radius), z = draw_between(self, -area->radius, area->radius),
              distance = sqrtf(x * x + z * z);
        if (distance > area->radius || distance < area->inner_radius) return false;
        point->x = area->centre.x + x;
        point->z = area->centre.z + z;
    }
    int32_t floor = (int32_t)(random_next(self->random) % (uint64_t)self->info.floors);
    point->y = self->info.max.y;
    while (point->y >= self->info.min.y && throng_surface_find_cell(self->surface, *point, cell, NULL) == THRONG_OK) {
        point->y = fminf(point->y, cell->centre.y);
        if (cell->floor <= floor) return cell->floor == floor;
        point->y -= FLOOR_SEARCH_STEP;
    }
    return false;
}

static throng_flow_status flow_status_at(const throng_field *field, throng_vec3 point)
{
    throng_flow_sample sample = {.size = sizeof sample};
    bool is_read = field && throng_field_sample(field, point, &sample, NULL) == THRONG_OK;
    return is_read ? sample.status : THRONG_FLOW_STATUS_INVALID;
}

// Asks the cheapest source that knows: the baked islands, the target's field, or else a field built for the purpose.
static throng_status find_route(sampler *self, const throng_cell *cell, throng_vec3 point, bool *has_route,
                                throng_error *error)
{
    *has_route = self->area->target == NO_INDEX || cell->island == self->goal_island;
    bool islands_suffice = !self->info.has_modifiers && self->radius <= self->info.clearance_radius;
    if (self->area->target == NO_INDEX || !*has_route || islands_suffice) return THRONG_OK;
    throng_flow_status status = flow_status_at(self->target_field, point);
    if (status == THRONG_FLOW_STATUS_INVALID) {
        if (!self->own_field) TRY(build_route_field(self->surface, self->radius, self->goal, &self->own_field, error));
        status = flow_status_at(self->own_field, point);
    }
    *has_route = status == THRONG_FLOW_STATUS_FLOW || status == THRONG_FLOW_STATUS_GOAL;
    return THRONG_OK;
}

static bool is_free(const sampler *self, throng_vec3 point, const throng_vec3 *places, int32_t placed_count)
{
    for (int32_t i = 0; i < placed_count; i++)
        if (bodies_overlap(point, places[i], 2 * self->radius, self->height)) return false;
    return thg_io_occupancy_is_free(&self->targets, point) &&
           thg_io_is_clear_of_agents(self->world, point, self->radius, self->height);
}

static throng_status draw_places(sampler *self, int32_t count, throng_vec3 *places, bool *is_placed,
                                 throng_error *error)
{
    const region *area = self->area;
    int32_t placed_count = 0;
    for (int32_t draw = 0; placed_count < count && draw < MIN_DRAWS + DRAWS_PER_AGENT * count; draw++) {
        throng_cell cell = {.size = sizeof cell};
        throng_vec3 point;
        bool has_route;
        if (!(area->shape == REGION_WHOLE_LEVEL ? draw_from_level : draw_from_outline)(self, &cell, &point) ||
            cell.centre.y < area->heights.min || cell.centre.y > area->heights.max ||
            !stand_exactly_at(self->surface, self->info.cell_size, self->radius, &point) ||
            !is_free(self, point, places, placed_count))
            continue;
        TRY(find_route(self, &cell, point, &has_route, error));
        if (has_route) places[placed_count++] = point;
    }
    *is_placed = placed_count == count;
    return THRONG_OK;
}

throng_status thg_io_place_sparsely(const throng_stage *stage, const region *area,
                                    const throng_archetype_def *archetype, random_stream *random, int32_t count,
                                    throng_vec3 *places, bool *is_placed, throng_error *error)
{
    sampler self = {stage->world,
                    throng_world_surface(stage->world),
                    {.size = sizeof self.info},
                    area,
                    archetype->radius,
                    archetype->height,
                    .random = random};
    *is_placed = false;
    if (!self.surface || count > MAX_SPARSE_AGENTS || (area->shape == REGION_DISC && !(area->radius > 0)))
        return THRONG_OK;
    TRY(throng_surface_get_info(self.surface, &self.info, error));
    if (!self.info.walkable_cells) return THRONG_OK;
    if (area->target != NO_INDEX) {
        throng_target_id target = stage->script.targets[area->target].id;
        throng_target_def def = throng_default_target_def();
        throng_cell cell = {.size = sizeof cell};
        TRY(throng_target_get(stage->world, target, &def, error));
        if (throng_surface_find_cell(self.surface, def.position, &cell, NULL) != THRONG_OK) return THRONG_OK;
        self.goal = def.position;
        self.goal_island = cell.island;
        if (throng_target_get_field(stage->world, target, self.radius, &self.target_field, NULL) != THRONG_OK)
            self.target_field = NULL;
    }
    throng_status status = thg_io_occupancy_of_targets(&self.targets, stage->world, archetype, error);
    if (status == THRONG_OK) status = draw_places(&self, count, places, is_placed, error);
    thg_io_occupancy_free(&self.targets);
    throng_field_destroy(self.own_field);
    return status;
}
