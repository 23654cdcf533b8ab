#include "client.h"

void client_connect(client *self, const throng_world *server, const throng_world_def *def, uint32_t seed)
{
    throng_error error;
    throng_feed_def feed = throng_default_feed_def();
    *self = (client){.random = seed};
    must(throng_feed_create(server, &feed, &self->feed, &error), &error);
    must(throng_replica_create(def, 2.0f * UPDATE_PERIOD / STEPS_A_SECOND, &self->replica, &error), &error);
}

// When what is sent now arrives, or 0 if it is lost.
static int32_t arrival(client *self, int32_t step)
{
    bool is_lost = random_below(&self->random, 100) < LOSS_PERCENT;
    self->sent++;
    self->lost += is_lost;
    return is_lost ? 0 : step + LEAST_DELAY + random_below(&self->random, MOST_DELAY - LEAST_DELAY + 1);
}

void client_run(client *self, int32_t step, throng_vec3 viewer)
{
    throng_error error;
    if (step % UPDATE_PERIOD == 0) {
        int next = step / UPDATE_PERIOD % IN_FLIGHT;
        throng_status status = throng_feed_write(self->feed, viewer, self->flying[next].bytes, PACKET_BYTES,
                                                 &self->flying[next].size, &error);
        // Those who did not fit come first next time.
        if (status != THRONG_PARTIAL) must(status, &error);
        self->flying[next].due = arrival(self, step);
    }
    for (int i = 0; step && i < IN_FLIGHT; i++) {
        if (self->flying[i].answer_due == step) throng_feed_acknowledge(self->feed, self->flying[i].answer);
        if (self->flying[i].due != step) continue;
        must(throng_replica_apply(self->replica, self->flying[i].bytes, self->flying[i].size, &error), &error);
        self->flying[i].answer = throng_replica_acknowledgement(self->replica);
        self->flying[i].answer_due = arrival(self, step);
    }
    must(throng_replica_advance(self->replica, 1.0f / STEPS_A_SECOND, &error), &error);
}

void client_disconnect(client *self)
{
    throng_feed_destroy(self->feed);
    throng_replica_destroy(self->replica);
}
