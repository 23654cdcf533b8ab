// The paths of files.
#ifndef THRONG_IO_SUPPORT_PATH_H
#define THRONG_IO_SUPPORT_PATH_H

#include "support/fail.h"

// The end of a path that would otherwise crowd the cause out of a message.
const char *path_for_message(const char *path);

// Puts a path before the message of a call that has failed, and passes any status on.
throng_status path_blame(const char *path, throng_status status, throng_error *error);

// Whether a path ends in an extension such as ".map", in either case.
bool path_has_extension(const char *path, const char *extension);

// `path` as seen from the folder of the file `base`, to be freed.
char *path_beside(const char *base, const char *path);

#endif
