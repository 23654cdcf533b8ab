// The scenes that are built into the library. CMake makes the list from the files in scenes/.
#ifndef THRONG_IO_SCENE_BUILTIN_H
#define THRONG_IO_SCENE_BUILTIN_H

#include <stddef.h>

typedef struct builtin_scene {
    const char *name;
    const unsigned char *text;
    size_t length;
} builtin_scene;

extern const builtin_scene thg_io_builtin_scenes[];
extern const size_t thg_io_builtin_scene_count;

#endif
