// Replays: playing a recording into a world, one chunk at a time.
#ifndef THRONG_PERSIST_RECORDING_REPLAY_H
#define THRONG_PERSIST_RECORDING_REPLAY_H

#include "persist/recording/chunks.h"

// Checks a whole recording, and loads its first save into `world`, whose heap the replay uses.
throng_status thg_replay_open(throng_world *world, recording_source source, throng_replay **replay,
                              throng_error *error);

// Frees a replay and closes its source. The caller then destroys its world.
void thg_replay_close(throng_replay *replay);

throng_world *thg_replay_world(const throng_replay *replay);

// The `size` of the result is not set.
const throng_replay_info *thg_replay_info(const throng_replay *replay);

// These do the work of throng_replay_step and throng_replay_seek.
throng_status thg_replay_step(throng_replay *replay, throng_error *error);
throng_status thg_replay_seek(throng_replay *replay, int64_t position, throng_error *error);

#endif
