// throng view, in a program that was built without the viewer.
#include "options.h"

throng_status command_view(const arguments *given, throng_error *error)
{
    (void)given;
    return FAIL(error, THRONG_ERROR_UNSUPPORTED,
                "this program was built without the viewer, which needs GLFW, epoxy and Dear ImGui; scripts/demo "
                "installs them where there is a display. " WITHOUT_A_WINDOW);
}
