// The recorder: an observer that writes a save of a world, and then all that happens to it.
#ifndef THRONG_PERSIST_RECORDING_RECORDER_H
#define THRONG_PERSIST_RECORDING_RECORDER_H

#include "throng/reflect.h"
#include "throng/snapshot.h"

extern const throng_param_table thg_recording_def_table;

// These do the work of throng_world_start_recording and throng_world_stop_recording.
throng_status thg_recorder_start(throng_world *world, const throng_recording_def *def);
throng_status thg_recorder_stop(throng_world *world);

// Ends a recording, if there is one, as a crash would: with no last chunk.
void thg_recorder_destroy(throng_world *world);

#endif
