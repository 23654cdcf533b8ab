/// Thin clients: a server writes compact updates of the agents near a viewer, and a replica shows them.
///
/// The game carries the bytes one way and the acknowledgements the other, by any transport. Either may be lost,
/// repeated or late.
#ifndef THRONG_REPLICA_H
#define THRONG_REPLICA_H

#include "world.h"

/// The least room for an update, in bytes.
#define THRONG_MIN_UPDATE_SIZE 64

/// A feed (replication stream): what a server keeps for one client. It is no part of the world's state.
typedef struct throng_feed throng_feed;

/// A feed. Start from throng_default_feed_def.
typedef struct throng_feed_def {
    uint32_t size; ///< The size of this struct, set by its default function.
    float radius;  ///< Metres from the viewer within which agents are sent.
    uint32_t mask; ///< The layers of the agents that are sent.
} throng_feed_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_feed_def_init(throng_feed_def *def, size_t size);

/// The default def.
static inline throng_feed_def throng_default_feed_def(void)
{
    throng_feed_def def;
    throng_feed_def_init(&def, sizeof def);
    return def;
}

/// Creates a feed of a world, which must outlive it. Feeds only read their world, so each may run on its own thread.
THRONG_API throng_status throng_feed_create(const throng_world *world, const throng_feed_def *def, throng_feed **feed,
                                            throng_error *error);

/// Frees a feed. Null is allowed.
THRONG_API void throng_feed_destroy(throng_feed *feed);

/// Writes the next update, as changes since the latest acknowledged one. Positions are accurate to 5 cm. THRONG_PARTIAL
/// means that some agents did not fit in `capacity`. The nearest agents, and those that have waited longest, go first.
THRONG_API throng_status throng_feed_write(throng_feed *feed, throng_vec3 viewer, void *bytes, size_t capacity,
                                           size_t *size, throng_error *error);

/// Tells a feed which update its client has, with the number from throng_replica_acknowledgement. An old or unknown
/// number is ignored.
THRONG_API void throng_feed_acknowledge(throng_feed *feed, uint32_t acknowledgement);

/// A client's copy of the agents that a feed sends.
typedef struct throng_replica throng_replica;

/// Creates a replica with a world of its own, whose capacity must be at least the server's. The replica shows the past
/// by `delay` seconds, so that it has two updates to interpolate between. Use two or three update intervals.
THRONG_API throng_status throng_replica_create(const throng_world_def *def, float delay, throng_replica **replica,
                                               throng_error *error);

/// Frees a replica and its world. Null is allowed.
THRONG_API void throng_replica_destroy(throng_replica *replica);

/// A replica's world, whose agents have the server's ids. Give it the server's archetypes, in order, and any colliders;
/// then query it and draw it, but do not step it.
THRONG_API throng_world *throng_replica_world(const throng_replica *replica);

/// Applies an update. A repeated or late update changes nothing. A damaged one is refused with THRONG_ERROR_FILE.
THRONG_API throng_status throng_replica_apply(throng_replica *replica, const void *bytes, size_t size,
                                              throng_error *error);

/// The number to send back to the server: that of the latest update that was applied, or 0.
THRONG_API uint32_t throng_replica_acknowledgement(const throng_replica *replica);

/// Advances a replica by a frame, and interpolates its agents between updates. An agent with no later update stays
/// where it is.
THRONG_API throng_status throng_replica_advance(throng_replica *replica, float frame_seconds, throng_error *error);

/// The time that a replica shows, in seconds: the server's step count times its timestep. A server needs it to judge a
/// client's shot.
THRONG_API double throng_replica_time(const throng_replica *replica);

#endif
