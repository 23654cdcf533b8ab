// Saved surfaces. docs/levels.md gives the format; thg_load_surface is declared in bake.h, with the other ways to make
// one.
#ifndef THRONG_NAV_BAKE_SURFACE_FILE_H
#define THRONG_NAV_BAKE_SURFACE_FILE_H

#include "base/serialize/sections.h"
#include "nav/surface/surface.h"

// Returns the size of a surface's file. Unless `bytes` is null, it also writes the file, and `size` must be that size.
size_t thg_save_surface(const surface *surface, void *bytes, size_t size);

// The format_decoder of format 1.
bool thg_decode_surface_format_1(byte_stream contents, byte_stream *sections);

#endif
