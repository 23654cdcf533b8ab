/// Traces: where each agent of a stage was, as CSV with the columns `step,id,archetype,x,y,z,vx,vz,yaw,state`. Like a
/// scene, a trace is in metres with Y up, whatever the units of the world.
#ifndef THRONG_IO_TRACE_H
#define THRONG_IO_TRACE_H

#include "stage.h"

/// A trace being written. It appears at its path when it is finished.
typedef struct throng_trace throng_trace;

/// Starts a trace with its header.
THRONG_API throng_status throng_trace_open(const char *path, throng_trace **trace, throng_error *error);

/// Adds a row for each live agent. `id` is its place in throng_stage_agents.
THRONG_API throng_status throng_trace_write(throng_trace *trace, const throng_stage *stage, throng_error *error);

/// Puts the file in place, and frees the trace even on failure.
THRONG_API throng_status throng_trace_finish(throng_trace *trace, throng_error *error);

/// Frees a trace, and leaves no file. Null is allowed.
THRONG_API void throng_trace_discard(throng_trace *trace);

#endif
