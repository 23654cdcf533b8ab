// Puts the viewer into its first state for a scene: as the command line asks, or for a file that is opened later.
#ifndef THRONG_VIEWER_STARTUP_H
#define THRONG_VIEWER_STARTUP_H

#include "viewer.h"

// Sets the options, runs to the first step, selects the agent and places the camera. The session, the window and the
// renderer must be open.
throng_status viewer_apply_options(viewer *self, const cli_options *options, throng_error *error);

// Opens another file in the window. If that fails, the user gets a notice and the old scene goes on.
void viewer_open(viewer *self, const char *path);

#endif
