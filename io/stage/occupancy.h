// The bodies that are in a world, indexed to tell whether a new one would overlap any.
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
    float radius, height; // Of the new body.
    double cell_size;
    // A hashed grid, in which a body stands in every cell where the new one's centre would touch it.
    uint32_t *bucket_starts, *members;
    uint32_t bucket_mask;
} occupancy;

// Takes in the agents, but for `leaving`, and the solid targets. Free it whatever the result.
throng_status thg_io_occupancy_create(occupancy *self, const throng_world *world, const throng_archetype_def *newcomer,
                                      const throng_agent_id *leaving, int32_t leaving_count, throng_error *error);

bool thg_io_occupancy_is_free(const occupancy *self, throng_vec3 point);

void thg_io_occupancy_free(occupancy *self);

#endif
