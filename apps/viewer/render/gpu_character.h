// A character on the graphics card.
#ifndef THRONG_VIEWER_RENDER_GPU_CHARACTER_H
#define THRONG_VIEWER_RENDER_GPU_CHARACTER_H

#include "render/crowd.h"
#include "render/gl.h"

enum { ANIMATIONS = THRONG_ANIMATION_DEATH + 1 };

typedef struct puppet {
    stream vertices;
    GLuint indices, textures[2];
    size_t triangles;
    vec3 min, max;
    float height;
    GLint rows_per_frame, clips[ANIMATIONS][3];
    bool topples;
} puppet;

puppet puppet_of(const throng_character *character);
void puppet_free(puppet *self);

// Points the bound vertex array at a buffer of bodies, from one of them on.
void use_bodies(const stream *bodies, size_t first, bool per_instance);

// With the program that is in use.
void puppet_draw(const puppet *self, device *gpu, const stream *bodies, batch own);

#endif
