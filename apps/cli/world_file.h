// A save or a recording, opened without a scene.
#ifndef THRONG_CLI_WORLD_FILE_H
#define THRONG_CLI_WORLD_FILE_H

#include "options.h"

typedef struct world_file {
    const char *path;
    void *bytes;           // Null for a recording in a regular file, which is read piece by piece.
    throng_replay *replay; // Null for a save.
    throng_world *world;
    throng_replay_info info; // A save has only a rules_version.
} world_file;

// Whether a path names a regular file that starts as a recording does.
bool file_is_recording(const char *path);

// Opens a recording, or also a save if `allow_save` is set. Close the file whatever the result.
throng_status world_file_open(world_file *file, const char *path, const world_options *options, bool allow_save,
                              throng_error *error);
void world_file_close(world_file *file);

// Whether the file is a recording that has steps left to play.
bool world_file_can_step(const world_file *file);
throng_status world_file_step(world_file *file, throng_error *error);

#endif
