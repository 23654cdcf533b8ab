// throng view, in a program that was built without the viewer.
#include "commands.h"

throng_status command_view(const cli_options *options, throng_error *error)
{
    (void)options;
    return FAIL(error, THRONG_ERROR_UNSUPPORTED,
                "this program was built without the viewer, which needs GLFW, epoxy and Dear ImGui; scripts/demo "
                "installs them where there is a display. " NO_WINDOW_HINT);
}
