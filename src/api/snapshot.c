// The public functions of throng/snapshot.h.
#include "throng/snapshot.h"

#include "base/error.h"
#include "debug/compare_worlds.h"
#include "persist/recording/recorder.h"
#include "persist/recording/replay.h"
#include "persist/save.h"
#include "persist/snapshot.h"
#include "world/world.h"

throng_status throng_world_snapshot(throng_world *world, throng_snapshot **snapshot)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, snapshot);
    return thg_world_snapshot(world, snapshot);
}

throng_status throng_world_restore(throng_world *world, const throng_snapshot *snapshot)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, snapshot);
    return thg_world_restore(world, snapshot);
}

void throng_snapshot_destroy(throng_snapshot *snapshot)
{
    if (snapshot) thg_snapshot_destroy(snapshot);
}

throng_status throng_world_save(const throng_world *world, void *bytes, size_t capacity, size_t *size,
                                throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, size);
    *size = thg_world_save(world, NULL, 0);
    if (bytes && capacity < *size)
        return FAIL(error, THRONG_ERROR_LIMIT, "capacity is %zu; the world takes %zu bytes", capacity, *size);
    if (bytes) thg_world_save(world, bytes, *size);
    return THRONG_OK;
}

throng_status throng_world_load(throng_world *world, const void *bytes, size_t size)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, bytes);
    return thg_world_load(world, bytes, size);
}

throng_status throng_save_rules_version(const void *bytes, size_t size, uint32_t *rules_version, throng_error *error)
{
    REQUIRE(error, bytes);
    REQUIRE(error, rules_version);
    return thg_save_rules_version(bytes, size, rules_version, error);
}

throng_status throng_worlds_compare(const throng_world *first, const throng_world *second,
                                    throng_difference *difference, throng_error *error)
{
    REQUIRE(error, first);
    REQUIRE(error, second);
    const throng_difference found = thg_compare_worlds(first, second);
    return thg_params_export(&found, sizeof found, END_OF_FIELD(throng_difference, values), difference, error);
}

void throng_recording_def_init(throng_recording_def *def, size_t size)
{
    thg_params_init(&thg_recording_def_table, def, size);
}

throng_status throng_world_start_recording(throng_world *world, const throng_recording_def *def)
{
    return world ? thg_recorder_start(world, def) : THRONG_ERROR_ARGUMENT;
}

throng_status throng_world_stop_recording(throng_world *world)
{
    return world ? thg_recorder_stop(world) : THRONG_ERROR_ARGUMENT;
}

// Creates a world, and opens a replay in it.
static throng_status open_replay(const throng_world_def *def, recording_source source, throng_replay **replay,
                                 throng_error *error)
{
    throng_world_def full;
    TRY(thg_params_import(&thg_world_def_table, def, &full, error));
    // The recording's first save brings the capacity.
    full.capacity = 1;
    throng_world *world;
    TRY(throng_world_create(&full, &world, error));
    throng_status status = thg_replay_open(world, source, replay, error);
    if (status != THRONG_OK) throng_world_destroy(world);
    return status;
}

throng_status throng_replay_create(const throng_world_def *def, const void *bytes, size_t size, throng_replay **replay,
                                   throng_error *error)
{
    REQUIRE(error, replay);
    *replay = NULL;
    REQUIRE(error, bytes);
    return open_replay(def, (recording_source){.bytes = bytes, .size = size}, replay, error);
}

throng_status throng_replay_open(const throng_world_def *def, const throng_read_hook *input, throng_replay **replay,
                                 throng_error *error)
{
    REQUIRE(error, replay);
    *replay = NULL;
    REQUIRE(error, input);
    REQUIRE(error, input->read);
    return open_replay(def, (recording_source){.hook = *input, .size = input->length}, replay, error);
}

void throng_replay_destroy(throng_replay *replay)
{
    if (!replay) return;
    throng_world *world = thg_replay_world(replay);
    // A recording of the replay's own world ends first, or it would hear of the snapshots that the replay frees.
    thg_recorder_destroy(world);
    thg_replay_close(replay);
    throng_world_destroy(world);
}

throng_world *throng_replay_world(const throng_replay *replay) { return replay ? thg_replay_world(replay) : NULL; }

throng_status throng_replay_get_info(const throng_replay *replay, throng_replay_info *info, throng_error *error)
{
    REQUIRE(error, replay);
    return thg_params_export(thg_replay_info(replay), sizeof *info, END_OF_FIELD(throng_replay_info, key_frames), info,
                             error);
}

throng_status throng_replay_step(throng_replay *replay, throng_error *error)
{
    REQUIRE(error, replay);
    return thg_replay_step(replay, error);
}

throng_status throng_replay_seek(throng_replay *replay, int64_t position, throng_error *error)
{
    REQUIRE(error, replay);
    return thg_replay_seek(replay, position, error);
}
