// Updates for a thin client, twenty a second, of a crowd that never catches its prey. Writing one and applying it are
// timed.
#include "contestant.h"
#include "ring.h"
#include "scenes.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

// An acknowledgement takes as long as two updates, which is 100 ms.
enum { STEPS_BETWEEN = 3, ROUND_TRIP = 2, MOST_BYTES_EACH = 64 };
// The prey's circle, in metres and radians a second.
#define CIRCLE 80.0f
#define CIRCLING 0.15f

typedef struct connection {
    stage *stage;
    throng_feed *feed;
    throng_replica *replica;
    int agents;
    uint32_t updates;
    double bytes, worst_error;
    uint8_t *update;
    throng_agent_id *ids;
} connection;

static void *create(const entry *entry, const conditions *conditions)
{
    connection *self = allocate(1, sizeof *self);
    stage *stage = self->stage = full_contestant.create(entry, conditions);
    self->agents = entry->agents;
    self->update = allocate(entry->agents + 1, MOST_BYTES_EACH);
    self->ids = allocate(entry->agents, sizeof *self->ids);
    throng_feed_def feed = throng_default_feed_def();
    feed.radius = 2 * CIRCLE + ring_extent(entry->agents);
    throng_world_def def = throng_default_world_def();
    def.capacity = entry->agents;
    def.threads = 1;
    throng_archetype_def walker = throng_default_archetype_def();
    stage_check(stage, throng_feed_create(stage->world, &feed, &self->feed, &stage->error));
    stage_check(stage, throng_replica_create(&def, 0, &self->replica, &stage->error));
    stage_check(stage, throng_archetype_create(throng_replica_world(self->replica), &walker, NULL));
    stage_check(stage, throng_agents_read(stage->world, NULL, 0, self->agents, THRONG_AGENT_ID, self->ids,
                                          sizeof *self->ids, &stage->error));
    return self;
}

static void measure_error(connection *self)
{
    stage *stage = self->stage;
    for (int i = 0; i < self->agents; i++) {
        throng_vec3 truth, shown;
        stage_check(stage, throng_agent_get_position(stage->world, self->ids[i], &truth, &stage->error));
        stage_check(
            stage, throng_agent_get_position(throng_replica_world(self->replica), self->ids[i], &shown, &stage->error));
        self->worst_error =
            fmax(self->worst_error, hypotf(hypotf(truth.x - shown.x, truth.z - shown.z), truth.y - shown.y));
    }
}

static void play_on(void *state)
{
    connection *self = state;
    stage *stage = self->stage;
    if (self->updates) measure_error(self);
    float angle = CIRCLING * RING_TIMESTEP * (float)(STEPS_BETWEEN * self->updates);
    stage_check(stage, throng_target_set_position(stage->world, stage->target,
                                                  (throng_vec3){CIRCLE * cosf(angle), 0, CIRCLE * sinf(angle)}));
    for (int i = 0; i < STEPS_BETWEEN; i++) full_contestant.step(stage);
    stage_check(stage, throng_replica_advance(self->replica, STEPS_BETWEEN * RING_TIMESTEP, &stage->error));
}

static void send_update(void *state)
{
    connection *self = state;
    stage *stage = self->stage;
    size_t size;
    stage_check(stage, throng_feed_write(self->feed, (throng_vec3){0}, self->update,
                                         (size_t)(self->agents + 1) * MOST_BYTES_EACH, &size, &stage->error));
    stage_check(stage, throng_replica_apply(self->replica, self->update, size, &stage->error));
    self->bytes += (double)size;
    if (++self->updates > ROUND_TRIP) throng_feed_acknowledge(self->feed, self->updates - ROUND_TRIP);
}

static findings report(void *state)
{
    const connection *self = state;
    return (findings){.bytes_per_agent = self->bytes / self->updates / self->agents, .worst_error = self->worst_error};
}

static void destroy(void *state)
{
    connection *self = state;
    throng_feed_destroy(self->feed);
    throng_replica_destroy(self->replica);
    stage_close(self->stage);
    free(self->update);
    free(self->ids);
    free(self);
}

const contestant feed_contestant = {"feed",      "Throng, an update", THRONG_MAX_AGENTS,  create,
                                    send_update, .destroy = destroy,  .prepare = play_on, .findings = report};
