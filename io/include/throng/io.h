/// Throng's I/O library, `throng_io`: scenes, level files, saves, traces and pictures. This header includes all the
/// others.
///
/// The library follows the conventions of the core, and uses only its public API. Its own memory comes from the C
/// library.
#ifndef THRONG_IO_H
#define THRONG_IO_H

#include "io/canvas.h"
#include "io/character.h"
#include "io/editing.h"
#include "io/event_file.h"
#include "io/file.h"
#include "io/level_file.h"
#include "io/picture.h"
#include "io/route_list.h"
#include "io/scene.h"
#include "io/stage.h"
#include "io/tile_map.h"
#include "io/trace.h"

#endif
