// Changing the values in a JSON file, and no other byte of it.
#ifndef THRONG_IO_JSON_REWRITE_H
#define THRONG_IO_JSON_REWRITE_H

#include "json/document.h"

// `file` is the bytes of a file, `text` what they decode to, and `before` what that parses to. `result` receives the
// bytes of a file that parses to `after`, which must have every key that `before` has. Free it whatever the status.
throng_status thg_io_rewrite_json(buffer file, const char *text, json_t *before, json_t *after, buffer *result,
                                  throng_error *error);

#endif
