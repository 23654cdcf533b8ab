// Puts a new viewer into the state that the command line asks for.
#ifndef THRONG_VIEWER_STARTUP_H
#define THRONG_VIEWER_STARTUP_H

#include "viewer.h"

// Sets the options, runs to the first step, selects the agent and places the camera. The session, the window and the
// renderer must be open.
throng_status viewer_apply_options(viewer *self, const cli_options *options, throng_error *error);

#endif
