// Observers: how the recorder and the handle monitor, which lie in folders that world/ cannot include, hear what
// happens to a world. An observer changes nothing that is simulated.
#ifndef THRONG_WORLD_OBSERVER_H
#define THRONG_WORLD_OBSERVER_H

#include "throng/settings.h"
#include "throng/snapshot.h"

struct command;

// Any callback may be null. Each runs on the thread that called Throng, after the event that it names.
typedef struct world_observer {
    // The command was accepted. It has full-sized arguments, in metres.
    void (*command_applied)(throng_world *world, const struct command *command);
    void (*step_ended)(throng_world *world);
    // The snapshot is new, or has been filled again.
    void (*snapshot_taken)(throng_world *world, const throng_snapshot *snapshot);
    void (*snapshot_destroyed)(throng_world *world, const throng_snapshot *snapshot);
    // The world has been restored to `snapshot`, or loaded from a save if that is null.
    void (*state_replaced)(throng_world *world, const throng_snapshot *snapshot);
} world_observer;

// Each observer has its own place in a world, which is null while it is off.
enum { OBSERVER_MONITOR, OBSERVER_RECORDER, OBSERVER_COUNT };

// Calls one callback of each observer that is on. The first argument after `callback` is the world.
#define NOTIFY_OBSERVERS(callback, ...)                                                                 \
    do {                                                                                                \
        for (int observer_index = 0; observer_index < OBSERVER_COUNT; observer_index++) {               \
            const world_observer *observer = OBSERVED_WORLD(__VA_ARGS__, 0)->observers[observer_index]; \
            if (observer && observer->callback) observer->callback(__VA_ARGS__);                        \
        }                                                                                               \
    } while (0)
#define OBSERVED_WORLD(world, ...) (world)

// Turns the handle monitor on or off, or resizes it, before the world takes new settings. On failure nothing changes.
typedef throng_status configure_monitor_fn(throng_world *world, const throng_monitor_settings *settings);

#endif
