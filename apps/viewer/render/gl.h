// The OpenGL objects that the parts of the renderer share.
#ifndef THRONG_VIEWER_RENDER_GL_H
#define THRONG_VIEWER_RENDER_GL_H

#include "render/shapes.h"

#include <epoxy/gl.h>

// The uniform block that every shader reads. Its layout must match shaders/frame.glsl.
typedef struct frame_uniforms {
    throng_view view, sun_view;
    vec3 eye;
    float fog_start;
    vec3 forward;
    float line_scale;
    vec3 sun;
    float shadow_texel, pixel_size, pixel_growth, cut_height, padding;
} frame_uniforms;

// Texture units.
enum { SHADOW_UNIT = 1, POSITION_UNIT, NORMAL_UNIT, COLOUR_UNIT };

typedef enum program_id {
    PROGRAM_SOLID,
    PROGRAM_SOLID_DEPTH,
    PROGRAM_BODY,
    PROGRAM_BODY_DEPTH,
    PROGRAM_SILHOUETTE,
    PROGRAM_DOT,
    PROGRAM_TRANSLUCENT,
    PROGRAM_LINE,
    PROGRAM_COUNT
} program_id;

// The shader programs, and the counts of what this frame has drawn.
typedef struct device {
    GLuint programs[PROGRAM_COUNT];
    GLuint current;
    int32_t draw_calls;
    int64_t triangles;
} device;

throng_status device_create(device *self, throng_error *error);
void device_use(device *self, program_id program);
static inline GLint device_uniform(const device *self, const char *name)
{
    return glGetUniformLocation(self->current, name);
}

// Each makes and counts one draw call. The first makes none if there is nothing to draw.
void device_draw(device *self, GLenum mode, size_t first, size_t vertices, size_t instances);
void device_draw_indexed(device *self, size_t triangles, size_t instances);

// A vertex array with one buffer. A zeroed one is created when it is first filled.
typedef struct vertex_buffer {
    GLuint array, buffer;
    size_t count;
} vertex_buffer;

// Binds the array, and replaces the buffer's contents.
void vertex_buffer_fill(vertex_buffer *self, const void *items, size_t count, size_t item_size, GLenum usage);
void vertex_buffer_fill_mesh(vertex_buffer *self, const mesh *triangles, GLenum usage);
void vertex_buffer_draw_mesh(device *gpu, const vertex_buffer *self);
void vertex_buffer_free(vertex_buffer *self);

// Points a vertex attribute at `components` floats in the bound buffer, or at a colour of four bytes if that is 0.
void set_attribute(GLuint location, GLint components, size_t stride, size_t offset, bool per_instance);

#endif
