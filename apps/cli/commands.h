// The commands of the throng program. Each is in the file of its name, and command_view is in apps/viewer.
#ifndef THRONG_CLI_COMMANDS_H
#define THRONG_CLI_COMMANDS_H

#include "options.h"

throng_status command_bake(const cli_options *options, throng_error *error);
throng_status command_bake_animation(const cli_options *options, throng_error *error);
throng_status command_check(const cli_options *options, throng_error *error);
throng_status command_diff(const cli_options *options, throng_error *error);
throng_status command_inspect(const cli_options *options, throng_error *error);
throng_status command_replay(const cli_options *options, throng_error *error);
throng_status command_route(const cli_options *options, throng_error *error);
throng_status command_run(const cli_options *options, throng_error *error);
throng_status command_schema(const cli_options *options, throng_error *error);
throng_status command_view(const cli_options *options, throng_error *error);

// Ends each message that says why the viewer cannot open.
#define NO_WINDOW_HINT "To simulate with no window, use: throng run SCENE --picture FILE.png"

#endif
