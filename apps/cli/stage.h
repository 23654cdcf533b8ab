// Builds a stage, which is a scene with its running world, as the command line asks; and draws it.
#ifndef THRONG_CLI_STAGE_H
#define THRONG_CLI_STAGE_H

#include "options.h"

#include <jansson.h>

throng_status load_scene(const char *path, string_array overrides, throng_scene **scene, throng_error *error);

// Returns the value that a scene has at a dotted path, or null if it has none. The caller releases it.
json_t *read_scene_value(const throng_scene *scene, const char *path);

// A log hook that writes to standard error.
void write_log(throng_log_level level, const char *message, void *context);

// Logs the notes on a scene's level file, for a command that builds no stage to log them.
void log_level_notes(const throng_scene *scene);

// Builds a scene's stage, with its log on standard error. Destroy the stage whatever the result.
throng_status create_stage(const throng_scene *scene, const world_options *options, throng_stage **stage,
                           throng_error *error);

// Finds the agent with a spawn number, and fails unless it is alive. NOT_GIVEN gives the null id.
throng_status find_agent(const throng_stage *stage, int32_t spawn_number, throng_agent_id *agent, throng_error *error);

// Draws a stage's world to a file. The overlays cover the agent with this spawn number, or all agents if it is
// NOT_GIVEN.
throng_status draw_stage(const throng_stage *stage, const picture_options *options, int32_t spawn_number,
                         const char *path, throng_error *error);

#endif
