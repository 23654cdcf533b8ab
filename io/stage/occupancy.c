// A spatial hash of the bodies in a world, which tells whether a new agent would overlap any of them.
#include "stage/occupancy.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

// The largest radius that an agent can have, in metres.
#define MAX_BODY_RADIUS 25.0f
// A point with more agents than this over it counts as occupied.
enum { MAX_COLUMN_HITS = 32 };

static int compare_id_indices(const void *first, const void *second)
{
    uint32_t a = ((const occupant *)first)->id.index, b = ((const occupant *)second)->id.index;
    return (a > b) - (a < b);
}

static throng_status gather_agents(occupancy *self, const throng_world *world, const throng_agent_id *leaving,
                                   int32_t leaving_count, throng_error *error)
{
    int32_t count = throng_agent_count(world);
    occupant *bodies = self->bodies;
    if (!count) return THRONG_OK;
    TRY(throng_agents_read(world, NULL, 0, count, THRONG_AGENT_POSITION, &bodies->position, sizeof *bodies, error));
    TRY(throng_agents_read(world, NULL, 0, count, THRONG_AGENT_RADIUS, &bodies->radius, sizeof *bodies, error));
    TRY(throng_agents_read(world, NULL, 0, count, THRONG_AGENT_ID, &bodies->id, sizeof *bodies, error));
    if (leaving_count) qsort(bodies, (size_t)count, sizeof *bodies, compare_id_indices);
    for (int32_t i = 0; i < leaving_count; i++) {
        occupant *found =
            bsearch(&(occupant){.id = leaving[i]}, bodies, (size_t)count, sizeof *bodies, compare_id_indices);
        if (found) found->radius = 0;
    }
    for (int32_t i = 0; i < count; i++)
        if (bodies[i].radius > 0) bodies[self->body_count++] = bodies[i];
    return THRONG_OK;
}

static throng_status gather_targets(occupancy *self, const throng_world *world, int32_t count, throng_error *error)
{
    throng_target_id *ids = thg_io_allocate_zeroed((size_t)count, sizeof *ids);
    if (!ids) return NO_MEMORY(error);
    throng_targets_list(world, ids, count);
    for (int32_t i = 0; i < count; i++) {
        throng_target_def def = throng_default_target_def();
        if (throng_target_get(world, ids[i], &def, NULL) == THRONG_OK && def.enabled && !def.destination)
            self->bodies[self->body_count++] = (occupant){.position = def.position, .radius = def.radius};
    }
    free(ids);
    return THRONG_OK;
}

static int32_t cell_of(const occupancy *self, double coordinate)
{
    return (int32_t)floor(coordinate / self->cell_size);
}

static uint32_t bucket_of(const occupancy *self, int32_t column, int32_t row)
{
    return ((uint32_t)column + (uint32_t)row * 0x9e3779b1u) & self->bucket_mask;
}

// One pass of a counting sort. Counts each bucket's members or, once `members` is allocated, fills each bucket from its
// end.
static void count_or_insert_bodies(occupancy *self)
{
    for (size_t i = 0; i < self->body_count; i++) {
        throng_vec3 position = self->bodies[i].position;
        double reach = (double)self->bodies[i].radius + self->radius;
        for (int32_t row = cell_of(self, position.z - reach); row <= cell_of(self, position.z + reach); row++)
            for (int32_t column = cell_of(self, position.x - reach); column <= cell_of(self, position.x + reach);
                 column++) {
                uint32_t *start = &self->bucket_starts[bucket_of(self, column, row)];
                if (self->members)
                    self->members[--*start] = (uint32_t)i;
                else
                    ++*start;
            }
    }
}

static throng_status index_bodies(occupancy *self, throng_error *error)
{
    // Sizing cells by the root mean square radius keeps the number of entries proportional to the number of bodies,
    // whatever their sizes.
    double squares = 0;
    for (size_t i = 0; i < self->body_count; i++) squares += (double)self->bodies[i].radius * self->bodies[i].radius;
    self->cell_size = 2 * (self->radius + sqrt(squares / (double)self->body_count));
    size_t buckets = 16;
    while (buckets < 2 * self->body_count) buckets *= 2;
    self->bucket_mask = (uint32_t)buckets - 1;
    self->bucket_starts = thg_io_allocate_zeroed(buckets + 1, sizeof *self->bucket_starts);
    if (!self->bucket_starts) return NO_MEMORY(error);
    count_or_insert_bodies(self);
    for (size_t i = 1; i <= buckets; i++) self->bucket_starts[i] += self->bucket_starts[i - 1];
    self->members = thg_io_allocate_zeroed(self->bucket_starts[buckets], sizeof *self->members);
    if (!self->members) return NO_MEMORY(error);
    count_or_insert_bodies(self);
    return THRONG_OK;
}

throng_status thg_io_occupancy_create(occupancy *self, const throng_world *world, const throng_archetype_def *archetype,
                                      const throng_agent_id *leaving, int32_t leaving_count, throng_error *error)
{
    int32_t targets = throng_targets_list(world, NULL, 0);
    *self = (occupancy){.radius = archetype->radius, .height = archetype->height};
    self->bodies = thg_io_allocate_zeroed((size_t)throng_agent_count(world) + (size_t)targets, sizeof *self->bodies);
    if (!self->bodies) return NO_MEMORY(error);
    TRY(gather_agents(self, world, leaving, leaving_count, error));
    TRY(gather_targets(self, world, targets, error));
    return self->body_count ? index_bodies(self, error) : THRONG_OK;
}

throng_status thg_io_occupancy_of_targets(occupancy *self, const throng_world *world,
                                          const throng_archetype_def *archetype, throng_error *error)
{
    int32_t targets = throng_targets_list(world, NULL, 0);
    *self = (occupancy){.radius = archetype->radius, .height = archetype->height};
    self->bodies = thg_io_allocate_zeroed((size_t)targets, sizeof *self->bodies);
    if (!self->bodies) return NO_MEMORY(error);
    TRY(gather_targets(self, world, targets, error));
    return self->body_count ? index_bodies(self, error) : THRONG_OK;
}

bool thg_io_is_clear_of_agents(const throng_world *world, throng_vec3 point, float radius, float height)
{
    // The query is a tall column, so that it meets each body where that is widest.
    throng_query_def column = throng_default_query_def(THRONG_QUERY_CAPSULE, point);
    column.from.y = fmaxf(point.y - height, -THRONG_MAX_COORDINATE);
    column.to.y = fminf(point.y + height + MAX_BODY_RADIUS, THRONG_MAX_COORDINATE);
    column.radius = radius;
    throng_hit hits[MAX_COLUMN_HITS] = {{.size = sizeof *hits}};
    int32_t count;
    if (throng_world_query(world, &column, hits, MAX_COLUMN_HITS, &count, NULL) != THRONG_OK) return false;
    for (int32_t i = 0; i < count; i++) {
        throng_vec3 feet;
        if (throng_agent_read(world, throng_ref_agent(hits[i].what), THRONG_AGENT_POSITION, &feet, NULL) != THRONG_OK ||
            fabsf(feet.y - point.y) < height)
            return false;
    }
    return true;
}

bool thg_io_occupancy_is_free(const occupancy *self, throng_vec3 point)
{
    if (!self->members) return true;
    uint32_t bucket = bucket_of(self, cell_of(self, point.x), cell_of(self, point.z));
    for (uint32_t i = self->bucket_starts[bucket]; i < self->bucket_starts[bucket + 1]; i++) {
        const occupant *body = &self->bodies[self->members[i]];
        if (bodies_overlap(point, body->position, body->radius + self->radius, self->height)) return false;
    }
    return true;
}

void thg_io_occupancy_free(occupancy *self)
{
    free(self->bodies);
    free(self->bucket_starts);
    free(self->members);
    *self = (occupancy){0};
}
