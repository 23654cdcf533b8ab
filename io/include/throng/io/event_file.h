/// A stage's events as JSON Lines. Each line is an object with `step`, `event`, and the fields of that kind's struct.
/// Like a scene, the file is in metres with Y up, whatever the units of the world.
#ifndef THRONG_IO_EVENT_FILE_H
#define THRONG_IO_EVENT_FILE_H

#include "stage.h"

/// A file of events being written. It appears at its path when it is finished.
typedef struct throng_event_file throng_event_file;

/// Starts an empty event file.
THRONG_API throng_status throng_event_file_open(const char *path, throng_event_file **file, throng_error *error);

/// Adds the events of the stage's last step. An agent is identified by its index in throng_stage_agents, and other
/// objects by their names, if they have any.
THRONG_API throng_status throng_event_file_write(throng_event_file *file, const throng_stage *stage,
                                                 throng_error *error);

/// Puts the file in place, and frees it even on failure.
THRONG_API throng_status throng_event_file_finish(throng_event_file *file, throng_error *error);

/// Frees an event file, and leaves nothing on disk. Null is allowed.
THRONG_API void throng_event_file_discard(throng_event_file *file);

#endif
