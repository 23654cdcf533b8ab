// Copying public defs to and from callers. A def starts with its size, and is shorter in a caller that was compiled
// against an older header.
#ifndef THRONG_IO_SUPPORT_DEFS_H
#define THRONG_IO_SUPPORT_DEFS_H

#include "support/error.h"

// Fills a caller's def of `size` bytes from `defaults`, and sets its size field. Does nothing if `def` is null.
void thg_io_init_def(void *def, size_t size, const void *defaults, size_t defaults_size);

// Copies a caller's def over `defaults`, after checking that its size is from `min_size` to `size`.
throng_status thg_io_import_def(const void *def, size_t min_size, void *defaults, size_t size, throng_error *error);

// Copies the full-sized def `value` into a caller's def, as far as that def's size allows.
throng_status thg_io_export_def(const void *value, size_t size, void *def, throng_error *error);

#endif
