// The functions of throng/replica.h: feeds on a server, and replicas on its thin clients.
#include "net/replica.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "nav/query/argument_checks.h"
#include "net/feed.h"
#include "world/world.h"

void throng_feed_def_init(throng_feed_def *def, size_t size) { thg_params_init(&thg_feed_def_table, def, size); }

throng_status throng_feed_create(const throng_world *world, const throng_feed_def *def, throng_feed **feed,
                                 throng_error *error)
{
    REQUIRE(error, feed);
    *feed = NULL;
    REQUIRE(error, world);
    throng_feed made = {.heap.hooks = world->heap.hooks, .world = world};
    TRY(thg_import_def(world->units, &thg_feed_def_table, def, &made.def, error));
    *feed = thg_heap_allocate(&made.heap, 1, sizeof made);
    if (!*feed) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a feed");
    **feed = made;
    return THRONG_OK;
}

void throng_feed_destroy(throng_feed *feed)
{
    if (feed) thg_feed_destroy(feed);
}

throng_status throng_feed_write(throng_feed *feed, throng_vec3 viewer, void *bytes, size_t capacity, size_t *size,
                                throng_error *error)
{
    REQUIRE(error, feed);
    REQUIRE(error, bytes);
    REQUIRE(error, size);
    *size = 0;
    if (capacity < THRONG_MIN_UPDATE_SIZE || capacity > INT32_MAX / 8)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "capacity must be from %d to %d bytes", THRONG_MIN_UPDATE_SIZE,
                    INT32_MAX / 8);
    TRY(import_point(feed->world->units, "viewer", &viewer, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_feed_write(feed, world_pos_from_vec3(viewer), bytes, capacity, size, error);
    thg_float_mode_leave(caller);
    return status;
}

void throng_feed_acknowledge(throng_feed *feed, uint32_t acknowledgement)
{
    if (feed && acknowledgement > feed->acknowledged && acknowledgement <= feed->latest)
        feed->acknowledged = acknowledgement;
}

throng_status throng_replica_create(const throng_world_def *def, float delay, throng_replica **replica,
                                    throng_error *error)
{
    REQUIRE(error, replica);
    *replica = NULL;
    if (!(delay >= 0 && delay <= 10))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "delay is %g; it must be from 0 to 10 s", (double)delay);
    throng_world *world;
    TRY(throng_world_create(def, &world, error));
    *replica = thg_heap_allocate(&world->heap, 1, sizeof **replica);
    if (!*replica) {
        throng_world_destroy(world);
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a replica");
    }
    **replica = (throng_replica){world, .delay = delay};
    return THRONG_OK;
}

void throng_replica_destroy(throng_replica *replica)
{
    if (!replica) return;
    throng_world *world = replica->world;
    thg_replica_free_updates(replica);
    thg_heap_free(&world->heap, replica);
    throng_world_destroy(world);
}

throng_world *throng_replica_world(const throng_replica *replica) { return replica ? replica->world : NULL; }

throng_status throng_replica_apply(throng_replica *replica, const void *bytes, size_t size, throng_error *error)
{
    REQUIRE(error, replica);
    REQUIRE(error, bytes);
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_replica_apply(replica, bytes, size, error);
    thg_float_mode_leave(caller);
    return status;
}

uint32_t throng_replica_acknowledgement(const throng_replica *replica) { return replica ? replica->latest : 0; }

throng_status throng_replica_advance(throng_replica *replica, float frame_seconds, throng_error *error)
{
    REQUIRE(error, replica);
    if (!(frame_seconds >= 0 && frame_seconds <= MAX_EFFECT_DURATION))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "frame_seconds is %g; it must be from 0 to %g s",
                    (double)frame_seconds, (double)MAX_EFFECT_DURATION);
    float_mode caller = thg_float_mode_enter();
    bool advanced = thg_replica_advance(replica, frame_seconds);
    thg_float_mode_leave(caller);
    return advanced ? THRONG_OK : FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the replica's agents");
}

double throng_replica_time(const throng_replica *replica) { return replica ? replica_shown_time(replica) : 0; }
