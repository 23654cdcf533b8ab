// A spatial hash of the bodies in a world, which tells whether a new agent would overlap any of them.
#ifndef THRONG_IO_STAGE_OCCUPANCY_H
#define THRONG_IO_STAGE_OCCUPANCY_H

#include "support/error.h"
#include "throng/throng.h"

typedef struct occupant {
    throng_vec3 position;
    float radius;
    throng_agent_id id;
} occupant;

typedef struct occupancy {
    occupant *bodies;
    size_t body_count;
    float radius, height; // The size of the new agent.
    double cell_size;
    // A hashed grid. A body is entered in every cell from which the new agent's centre could touch it. Bucket i has the
    // bodies from members[bucket_starts[i]] up to members[bucket_starts[i + 1]].
    uint32_t *bucket_starts, *members;
    uint32_t bucket_mask;
} occupancy;

// Indexes the solid targets, and all agents except those in `leaving`. Call thg_io_occupancy_free even after a failure.
throng_status thg_io_occupancy_create(occupancy *self, const throng_world *world, const throng_archetype_def *archetype,
                                      const throng_agent_id *leaving, int32_t leaving_count, throng_error *error);

// The same, for the solid targets alone.
throng_status thg_io_occupancy_of_targets(occupancy *self, const throng_world *world,
                                          const throng_archetype_def *archetype, throng_error *error);

// Whether a new agent at a point would overlap none of a world's agents. It asks the world, and needs no index.
bool thg_io_is_clear_of_agents(const throng_world *world, throng_vec3 point, float radius, float height);

// Whether the feet of two bodies are within `reach` of each other on the ground plane, and within `height` above it.
static inline bool bodies_overlap(throng_vec3 a, throng_vec3 b, float reach, float height)
{
    float x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return x * x + z * z < reach * reach && y < height && -y < height;
}

// Whether the new agent can stand at a point without overlapping a body.
bool thg_io_occupancy_is_free(const occupancy *self, throng_vec3 point);

void thg_io_occupancy_free(occupancy *self);

#endif
