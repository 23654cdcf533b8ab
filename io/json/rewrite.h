// Rewriting the changed values of a JSON file, and keeping every other byte.
#ifndef THRONG_IO_JSON_REWRITE_H
#define THRONG_IO_JSON_REWRITE_H

#include "json/document.h"

// Fills `result` with the bytes of a file that parses to `after`. `file` is the original bytes, `text` is those
// decoded, and `before` is that text parsed. An object or an array keeps its text if it has only gained items at
// its end, or lost one item; otherwise it is written anew. Free `result` even after a failure.
throng_status thg_io_rewrite_json(buffer file, const char *text, json_t *before, json_t *after, buffer *result,
                                  throng_error *error);

#endif
