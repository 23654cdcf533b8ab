// A baked character's mesh and animation textures, uploaded to the graphics card.
#ifndef THRONG_VIEWER_RENDER_GPU_CHARACTER_H
#define THRONG_VIEWER_RENDER_GPU_CHARACTER_H

#include "render/crowd.h"
#include "render/gl.h"

// shaders/frame.glsl repeats the value of THRONG_ANIMATION_DEATH.
enum { ANIMATION_COUNT = THRONG_ANIMATION_DEATH + 1 };

typedef struct gpu_character {
    vertex_buffer vertices;
    GLuint indices, textures[3]; // The textures hold the positions, the normals and the base colour.
    size_t triangles;
    vec3 min, max; // The bounds of all frames.
    float height;
    GLint rows_per_frame, clips[ANIMATION_COUNT][3]; // A clip is its first frame, frame count and loop flag.
    bool falls_over; // Whether the shader tips a dying body over, for want of a death clip.
} gpu_character;

gpu_character gpu_character_create(const throng_character *character);
void gpu_character_free(gpu_character *self);

// Points the bound vertex array at a buffer of body_instance, starting at item `first`.
void bind_body_attributes(const vertex_buffer *bodies, size_t first, bool per_instance);

// Draws a range of bodies as this character, with the program that is in use.
void gpu_character_draw(const gpu_character *self, device *gpu, const vertex_buffer *bodies, batch range);

#endif
