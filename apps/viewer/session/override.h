// Writes an edited parameter as a scene override, KEY.PATH=VALUE.
#ifndef THRONG_VIEWER_SESSION_OVERRIDE_H
#define THRONG_VIEWER_SESSION_OVERRIDE_H

#include "session/editable.h"

// The override that gives a scene the value which `def` has at a dotted path. Free the result. It is null if the object
// is not in the scene.
char *format_override(const throng_stage *stage, throng_ref object, const any_def *def, const char *path);

#endif
