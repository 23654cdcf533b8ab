// The OpenGL objects that the parts of the renderer share.
#ifndef THRONG_VIEWER_RENDER_GL_H
#define THRONG_VIEWER_RENDER_GL_H

#include "render/shapes.h"

#include <epoxy/gl.h>

// As in shaders/frame.glsl.
typedef struct frame_block {
    throng_view view, sun_view;
    vec3 eye;
    float fog_start;
    vec3 forward;
    float line_scale;
    vec3 sun;
    float shadow_texel, pixel_size, pixel_growth, padding[2];
} frame_block;

enum { SHADOW_UNIT = 1, POSITION_UNIT, NORMAL_UNIT };

typedef enum program_name {
    PROGRAM_SOLID,
    PROGRAM_SOLID_DEPTH,
    PROGRAM_BODY,
    PROGRAM_BODY_DEPTH,
    PROGRAM_SILHOUETTE,
    PROGRAM_DOT,
    PROGRAM_GLASS,
    PROGRAM_LINE,
    PROGRAM_COUNT
} program_name;

typedef struct device {
    GLuint programs[PROGRAM_COUNT];
    GLuint current;
    int32_t draw_calls; // Of this frame, as is the next.
    int64_t triangles;
} device;

throng_status device_create(device *self, throng_error *error);
void device_use(device *self, program_name program);
static inline GLint device_uniform(const device *self, const char *name)
{
    return glGetUniformLocation(self->current, name);
}

// Each makes one call, unless there is nothing to draw.
void device_draw(device *self, GLenum mode, size_t first, size_t vertices, size_t instances);
void device_draw_indexed(device *self, size_t triangles, size_t instances);

// A vertex array with one buffer. It starts at zero.
typedef struct stream {
    GLuint array, buffer;
    size_t count;
} stream;

// Binds it, and replaces its contents.
void stream_fill(stream *self, const void *items, size_t count, size_t item_size, GLenum usage);
void stream_fill_mesh(stream *self, const mesh *triangles, GLenum usage);
void stream_draw_mesh(device *gpu, const stream *self);
void stream_free(stream *self);

// Points an attribute at floats in the bound buffer; or, with 0 parts, at a colour of four bytes.
void set_attribute(GLuint location, GLint parts, size_t stride, size_t offset, bool per_instance);

#endif
