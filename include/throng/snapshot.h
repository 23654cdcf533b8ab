/// Snapshots, saves and recordings.
///
/// Each holds all that affects later steps, so that the same calls then give the same hashes, ids and events. Drawn
/// positions, timing and the handle monitor are left out. Restoring or loading empties the events of the last step.
#ifndef THRONG_SNAPSHOT_H
#define THRONG_SNAPSHOT_H

#include "world.h"

/// A world at one moment, in memory, for rollback. It shares with its world what has not changed since.
typedef struct throng_snapshot throng_snapshot;

/// Takes a snapshot into `*snapshot`. Pass null there for a new snapshot, or one of this world's snapshots to reuse its
/// memory. After a failure, that snapshot is unchanged.
THRONG_API throng_status throng_world_snapshot(throng_world *world, throng_snapshot **snapshot);

/// Restores a world to one of its own snapshots, earlier or later. The snapshot is unchanged.
THRONG_API throng_status throng_world_restore(throng_world *world, const throng_snapshot *snapshot);

/// Frees a snapshot. Null is allowed. Destroying a world frees its remaining snapshots.
THRONG_API void throng_snapshot_destroy(throng_snapshot *snapshot);

/// Writes a world as bytes that any platform and any later version can load. `size` receives how many it takes. With
/// `bytes` null it writes none, and THRONG_ERROR_LIMIT means that they did not fit.
THRONG_API throng_status throng_world_save(const throng_world *world, void *bytes, size_t capacity, size_t *size,
                                           throng_error *error);

/// Replaces everything in a world, including its seed and capacity, with a save. Bytes after the end of the save are
/// ignored.
THRONG_API throng_status throng_world_load(throng_world *world, const void *bytes, size_t size);

/// Checks a save's header and checksum, and gives the throng_rules_version of the library that wrote it. A save from
/// another version of the rules still loads, and continues under this library's rules.
THRONG_API throng_status throng_save_rules_version(const void *bytes, size_t size, uint32_t *rules_version,
                                                   throng_error *error);

/// Where two worlds first differ.
typedef struct throng_difference {
    uint32_t size;     ///< The size of this struct. Set it before the call.
    throng_bool found; ///< Whether the worlds differ. If not, the other fields are zero.
    /// The agent of lowest index that differs; null when the difference is elsewhere.
    throng_agent_id agent;
    char field[THRONG_NAME_SIZE];     ///< The agent's field, or the part of the world.
    char values[2][THRONG_NAME_SIZE]; ///< What each world has there.
} throng_difference;

/// Compares everything that the hash covers. Rules and inputs come first, since they are likelier to be the cause.
THRONG_API throng_status throng_worlds_compare(const throng_world *first, const throng_world *second,
                                               throng_difference *difference, throng_error *error);

/// The function that stores a recording's bytes.
typedef struct throng_write_hook {
    /// Receives the next bytes, on the thread that called Throng. It returns 0 if it could not keep them, which ends
    /// the recording.
    throng_bool (*write)(const void *bytes, size_t size, void *context);
    /// Passed to `write`.
    void *context;
} throng_write_hook;

/// How to record. Start from throng_default_recording_def.
typedef struct throng_recording_def {
    uint32_t size;              ///< The size of this struct, set by its default function.
    int32_t hash_interval;      ///< Steps between hashes, which a replay checks itself against; 0 for none.
    int32_t key_frame_interval; ///< Steps between saves, from which a replay can seek; 0 for none.
    uint32_t reserved;          ///< Reserved for later versions.
    throng_write_hook output;   ///< The function that stores the recording.
} throng_recording_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_recording_def_init(throng_recording_def *def, size_t size);

/// The default def.
static inline throng_recording_def throng_default_recording_def(void)
{
    throng_recording_def def;
    throng_recording_def_init(&def, sizeof def);
    return def;
}

/// Records a save of the world, and then every call that changes it. A load records another save. A restore takes a few
/// bytes, except that the first restore of a snapshot from before the last key frame or load records a save.
THRONG_API throng_status throng_world_start_recording(throng_world *world, const throng_recording_def *def);

/// Ends the recording with a last hash. If a failure ended the recording earlier, this call reports it. What was
/// written until then can be replayed, as can a recording that a crash cut off.
THRONG_API throng_status throng_world_stop_recording(throng_world *world);

/// A recording being played.
typedef struct throng_replay throng_replay;

/// Opens a recording at its start, in a world of its own. The def's seed and capacity are ignored. The bytes must
/// outlive the replay.
THRONG_API throng_status throng_replay_create(const throng_world_def *def, const void *bytes, size_t size,
                                              throng_replay **replay, throng_error *error);

/// Where a recording is read from. Its functions are called on the thread that called Throng.
typedef struct throng_read_hook {
    /// The length of the recording, in bytes.
    uint64_t length;
    /// Copies the `size` bytes at `offset`, which lie within the recording, into `bytes`. It returns 0 if it could not,
    /// and the replay's call then fails with THRONG_ERROR_FILE and can be tried again.
    throng_bool (*read)(uint64_t offset, void *bytes, size_t size, void *context);
    /// Unless null, it is called when the replay is destroyed. It is not called when opening fails.
    void (*close)(void *context);
    /// Passed to `read` and `close`.
    void *context;
} throng_read_hook;

/// Like throng_replay_create, for a recording that is read through a hook. Opening reads the recording through once, to
/// check it. Whatever its size, the replay holds only a world, one save, and the snapshots that the game held.
THRONG_API throng_status throng_replay_open(const throng_world_def *def, const throng_read_hook *input,
                                            throng_replay **replay, throng_error *error);

/// Frees a replay and its world. Null is allowed.
THRONG_API void throng_replay_destroy(throng_replay *replay);

/// A replay's world, to be read and drawn. Changing it makes the replay diverge.
THRONG_API throng_world *throng_replay_world(const throng_replay *replay);

/// A replay's statistics. It counts the steps that were run, so steps that were rolled back and repeated count twice.
typedef struct throng_replay_info {
    uint32_t size;          ///< The size of this struct. Set it before the call.
    throng_bool whole;      ///< Whether the recording was ended, and not cut off.
    int64_t steps;          ///< How many steps the recording holds.
    int64_t position;       ///< How many steps have been played.
    int64_t hashes;         ///< How many hashes the recording holds.
    int64_t key_frames;     ///< How many saves the recording holds, including the first.
    uint32_t rules_version; ///< The throng_rules_version of the library that recorded it.
    /// Whether the recording has this library's rules. If not, the world drifts from the recorded one, so the replay
    /// checks no hash, skips the calls that no longer apply, and returns to each key frame.
    throng_bool checks_hashes;
    /// How many calls have been skipped so far. A call that is played again after a seek counts again.
    int64_t skipped_calls;
} throng_replay_info;

/// Describes a replay.
THRONG_API throng_status throng_replay_get_info(const throng_replay *replay, throng_replay_info *info,
                                                throng_error *error);

/// Plays the calls up to the next step, and that step. The last step also plays the calls after it. Returns
/// THRONG_ERROR_NOT_FOUND at the end. When a hash differs it returns THRONG_ERROR_DIVERGED, with the steps in its
/// message, and the replay can still go on. A recording from other rules never gives THRONG_ERROR_DIVERGED; see
/// throng_replay_info.
THRONG_API throng_status throng_replay_step(throng_replay *replay, throng_error *error);

/// Seeks to a position, starting from the last key frame before it.
THRONG_API throng_status throng_replay_seek(throng_replay *replay, int64_t position, throng_error *error);

#endif
