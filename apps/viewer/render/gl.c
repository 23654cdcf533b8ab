// Compiles the shaders, fills vertex buffers, and counts draw calls.
#include "render/gl.h"

#include "render/shaders.h"

enum { SOURCE_COUNT = 4 };

// Compiles a shader from frame.glsl, an optional library and its own source, and attaches it to a program.
static throng_status compile_and_attach(GLuint program, GLenum kind, const unsigned char *library,
                                        const unsigned char *main_source, throng_error *error)
{
    const char *const sources[SOURCE_COUNT] = {"#version 330 core\n", (const char *)frame_glsl,
                                               library ? (const char *)library : "", (const char *)main_source};
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, SOURCE_COUNT, sources, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[400] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ? THRONG_OK : FAIL(error, THRONG_ERROR_UNSUPPORTED, "the driver refuses a shader: %s", log);
}

throng_status device_create(device *self, throng_error *error)
{
    // For each program: the vertex shader's library and source, and then the fragment shader's.
    const unsigned char *const program_sources[PROGRAM_COUNT][SOURCE_COUNT] = {
        [PROGRAM_SOLID] = {NULL, solid_vert, light_glsl, solid_frag},
        [PROGRAM_SOLID_DEPTH] = {NULL, solid_vert, NULL, depth_frag},
        [PROGRAM_BODY] = {vertex_animation_glsl, body_vert, light_glsl, body_frag},
        [PROGRAM_BODY_DEPTH] = {vertex_animation_glsl, body_vert, NULL, depth_frag},
        [PROGRAM_SILHOUETTE] = {vertex_animation_glsl, body_vert, NULL, silhouette_frag},
        [PROGRAM_DOT] = {NULL, dot_vert, NULL, dot_frag},
        [PROGRAM_TRANSLUCENT] = {NULL, solid_vert, NULL, unlit_frag},
        [PROGRAM_LINE] = {NULL, line_vert, NULL, unlit_frag},
    };
    for (program_id name = 0; name < PROGRAM_COUNT; name++) {
        GLuint program = self->programs[name] = glCreateProgram();
        TRY(compile_and_attach(program, GL_VERTEX_SHADER, program_sources[name][0], program_sources[name][1], error));
        TRY(compile_and_attach(program, GL_FRAGMENT_SHADER, program_sources[name][2], program_sources[name][3], error));
        glLinkProgram(program);
        GLint linked;
        char log[400] = "";
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        if (!linked) return FAIL(error, THRONG_ERROR_UNSUPPORTED, "the driver refuses a shader: %s", log);
        device_use(self, name);
        glUniformBlockBinding(program, glGetUniformBlockIndex(program, "frame"), 0);
        glUniform1i(device_uniform(self, "shadows"), SHADOW_UNIT);
        glUniform1i(device_uniform(self, "baked_positions"), POSITION_UNIT);
        glUniform1i(device_uniform(self, "baked_normals"), NORMAL_UNIT);
        glUniform1i(device_uniform(self, "base_colour"), COLOUR_UNIT);
    }
    return THRONG_OK;
}

void device_use(device *self, program_id program) { glUseProgram(self->current = self->programs[program]); }

static void count_call(device *self, size_t triangles)
{
    self->draw_calls++;
    self->triangles += (int64_t)triangles;
}

void device_draw(device *self, GLenum mode, size_t first, size_t vertices, size_t instances)
{
    if (!vertices || !instances) return;
    glDrawArraysInstanced(mode, (GLint)first, (GLsizei)vertices, (GLsizei)instances);
    count_call(self, instances * (mode == GL_TRIANGLES ? vertices / 3 : mode == GL_POINTS ? 0 : vertices - 2));
}

void device_draw_indexed(device *self, size_t triangles, size_t instances)
{
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)(3 * triangles), GL_UNSIGNED_INT, NULL, (GLsizei)instances);
    count_call(self, triangles * instances);
}

void set_attribute(GLuint location, GLint components, size_t stride, size_t offset, bool per_instance)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components ? components : 4, components ? GL_FLOAT : GL_UNSIGNED_BYTE, !components,
                          (GLsizei)stride,
                          (const void *)offset); // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets so
    glVertexAttribDivisor(location, per_instance);
}

void vertex_buffer_fill(vertex_buffer *self, const void *items, size_t count, size_t item_size, GLenum usage)
{
    if (!self->array) {
        glGenVertexArrays(1, &self->array);
        glGenBuffers(1, &self->buffer);
    }
    glBindVertexArray(self->array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * item_size), items, usage);
    self->count = count;
}

void vertex_buffer_fill_mesh(vertex_buffer *self, const mesh *triangles, GLenum usage)
{
    vertex_buffer_fill(self, triangles->items, triangles->count, sizeof(vertex), usage);
    set_attribute(0, 3, sizeof(vertex), offsetof(vertex, position), false);
    set_attribute(1, 0, sizeof(vertex), offsetof(vertex, colour), false);
}

void vertex_buffer_draw_mesh(device *gpu, const vertex_buffer *self)
{
    glBindVertexArray(self->array);
    device_draw(gpu, GL_TRIANGLES, 0, self->count, 1);
}

void vertex_buffer_free(vertex_buffer *self)
{
    glDeleteVertexArrays(1, &self->array);
    glDeleteBuffers(1, &self->buffer);
    *self = (vertex_buffer){0};
}
