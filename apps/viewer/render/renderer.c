// Uploads a frame's data and runs its passes: shadows, opaque shapes, dots, and then blended shapes and lines.
#include "render/renderer.h"

#include "render/gpu_character.h"

enum { SHADOW_MAP_SIZE = 2048, MSAA_SAMPLES = 4 };

typedef struct render_target {
    GLuint framebuffer, colour, depth;
    int32_t width, height, samples;
} render_target;

struct renderer {
    device gpu;
    GLuint uniform_buffer, shadow_framebuffer, shadow_map;
    render_target multisampled, resolved; // `multisampled` is used only when edges are smoothed.
    vertex_buffer level[LEVEL_PARTS], solids, translucent, lines, level_lines, bodies;
    crowd crowd;
    throng_character *built_in[BATCH_FIRST_ARCHETYPE];
    LIST(const throng_character *) characters; // The character of each batch, or null.
    LIST(gpu_character) gpu_characters;        // The same, uploaded.
    uint32_t world_serial;                     // The world that those were uploaded for.
};

const char *renderer_name(void) { return (const char *)glGetString(GL_RENDERER); }

bool renderer_is_software(void)
{
    return strstr(renderer_name(), "llvmpipe") || strstr(renderer_name(), "softpipe") ||
           strstr(renderer_name(), "SwiftShader");
}

static void render_target_free(render_target *self)
{
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteRenderbuffers(1, &self->colour);
    glDeleteRenderbuffers(1, &self->depth);
    *self = (render_target){0};
}

static GLuint attach_buffer(const render_target *self, GLenum format, GLenum attachment)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, self->samples, format, self->width, self->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

// Binds a render target, after creating it anew if its size has changed.
static void render_target_bind(render_target *self, int32_t width, int32_t height, int32_t samples)
{
    if (self->width != width || self->height != height) {
        render_target_free(self);
        *self = (render_target){.width = width, .height = height, .samples = samples};
        glGenFramebuffers(1, &self->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
        self->colour = attach_buffer(self, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        self->depth = attach_buffer(self, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
}

static void render_target_blit(const render_target *self, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, self->width, self->height, 0, 0, self->width, self->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

static void create_shadow_map(renderer *self)
{
    static const GLint settings[][2] = {{GL_TEXTURE_MIN_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE}};
    glGenTextures(1, &self->shadow_map);
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, self->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        glTexParameteri(GL_TEXTURE_2D, (GLenum)settings[i][0], settings[i][1]);
    glGenFramebuffers(1, &self->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, self->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

throng_status renderer_create(renderer **created, throng_error *error)
{
    renderer *self = *created = check_alloc(calloc(1, sizeof *self));
    TRY(device_create(&self->gpu, error));
    throng_character_def def = throng_default_character_def();
    TRY(throng_character_bake(THRONG_BUILTIN_CHARACTER, &def, &self->built_in[BATCH_BUILT_IN], error));
    TRY(throng_character_create_coarse(&self->built_in[BATCH_COARSE], error));
    glGenBuffers(1, &self->uniform_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->uniform_buffer);
    create_shadow_map(self);
    return THRONG_OK;
}

// The OpenGL objects are not deleted here, since they go with the context.
void renderer_destroy(renderer *self)
{
    if (!self) return;
    for (int i = 0; i < BATCH_FIRST_ARCHETYPE; i++) throng_character_destroy(self->built_in[i]);
    crowd_free(&self->crowd);
    free(self->characters.items);
    free(self->gpu_characters.items);
    free(self);
}

static void upload_characters(renderer *self, const appearance *appearance)
{
    for (size_t i = 0; i < self->gpu_characters.count; i++) gpu_character_free(&self->gpu_characters.items[i]);
    self->characters.count = self->gpu_characters.count = 0;
    for (size_t i = 0; i < BATCH_FIRST_ARCHETYPE + appearance->characters.count; i++) {
        const throng_character *character =
            i < BATCH_FIRST_ARCHETYPE ? self->built_in[i] : appearance->characters.items[i - BATCH_FIRST_ARCHETYPE];
        LIST_ADD(self->characters, character); // NOLINT(bugprone-sizeof-expression): a list of pointers
        LIST_ADD(self->gpu_characters, character ? gpu_character_create(character) : (gpu_character){0});
    }
}

static void upload_lines(vertex_buffer *into, const line_list *lines)
{
    vertex_buffer_fill(into, lines->items, lines->count, sizeof(line), GL_STREAM_DRAW);
    set_attribute(0, 3, sizeof(line), offsetof(line, from), true);
    set_attribute(1, 0, sizeof(line), offsetof(line, colour), true);
    set_attribute(2, 4, sizeof(line), offsetof(line, to), true);
}

static void upload(renderer *self, const render_request *request)
{
    if (self->world_serial != request->world_serial) upload_characters(self, request->appearance);
    self->world_serial = request->world_serial;
    for (int i = 0; i < LEVEL_PARTS; i++) {
        level_part *part = &request->level->parts[i];
        if (!part->changed) continue;
        vertex_buffer_fill_mesh(&self->level[i], &part->triangles, GL_STATIC_DRAW);
        free(part->triangles.items);
        part->triangles = (mesh){0};
        part->changed = false;
    }
    shapes *frame_shapes = request->shapes;
    level_mesh_add_floor(request->level, request->viewport->focus, 8 * request->viewport->distance + 400,
                         &frame_shapes->solids);
    vertex_buffer_fill_mesh(&self->solids, &frame_shapes->solids, GL_STREAM_DRAW);
    vertex_buffer_fill_mesh(&self->translucent, &frame_shapes->translucent, GL_STREAM_DRAW);
    upload_lines(&self->lines, &frame_shapes->lines);
    upload_lines(&self->level_lines, &frame_shapes->level_lines);
    crowd_build_batches(&self->crowd,
                        &(crowd_request){request->world, request->appearance, request->viewport, frame_shapes,
                                         self->characters.items, self->characters.count, request->options.colouring,
                                         request->interpolate, request->options.triangle_budget});
    vertex_buffer_fill(&self->bodies, self->crowd.bodies.items, self->crowd.bodies.count, sizeof(body_instance),
                       GL_STREAM_DRAW);
    bind_body_attributes(&self->bodies, 0, false);
}

// Fills the uniforms of the camera and the sun. The shadow map moves by whole texels and grows in steps, so that shadow
// edges do not crawl.
static frame_uniforms make_frame_uniforms(const render_request *request)
{
    const viewport *viewport = request->viewport;
    float side = powf(1.25f, ceilf(logf(2.4f * viewport->distance + 10) / logf(1.25f))), texel = side / SHADOW_MAP_SIZE;
    vec3 sun = normalized(v3(-0.5f, 0.78f, 0.38f)), right = normalized(cross(v3(0, 1, 0), sun)), up = cross(sun, right);
    vec3 centre = add_scaled(viewport->focus, horizontal(viewport->forward), 0.2f * viewport->distance);
    centre =
        add_scaled(add_scaled(centre, right, -fmodf(dot(centre, right), texel)), up, -fmodf(dot(centre, up), texel));
    throng_camera_def def = throng_default_camera_def(add_scaled(centre, sun, side + 50), centre);
    def.orthographic = true;
    def.height = side;
    def.aspect = 1;
    def.far_distance = 2 * side + 100;
    frame_uniforms uniforms = {viewport->view,
                               viewport->view,
                               viewport->eye,
                               1.6f * viewport->distance + 50,
                               viewport->forward,
                               request->line_scale,
                               sun,
                               0,
                               viewport->pixel_size,
                               viewport->pixel_growth,
                               fminf(viewport->cut_height, 2 * THRONG_MAX_COORDINATE),
                               0};
    if (request->options.shadows && throng_camera_view(&def, &uniforms.sun_view, NULL) == THRONG_OK)
        uniforms.shadow_texel = texel;
    return uniforms;
}

static void begin_pass(renderer *self, const frame_uniforms *uniforms)
{
    glBindBuffer(GL_UNIFORM_BUFFER, self->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *uniforms, uniforms, GL_STREAM_DRAW);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_bodies(renderer *self, program_id program)
{
    device_use(&self->gpu, program);
    for (size_t i = self->gpu_characters.count; i-- > BATCH_COARSE;)
        gpu_character_draw(&self->gpu_characters.items[i], &self->gpu, &self->bodies, self->crowd.batches.items[i]);
}

static void draw_opaque(renderer *self, program_id solid, program_id bodies, bool silhouettes)
{
    device_use(&self->gpu, solid);
    glEnable(GL_CLIP_DISTANCE0);
    for (int i = 0; i < LEVEL_PARTS; i++) vertex_buffer_draw_mesh(&self->gpu, &self->level[i]);
    vertex_buffer_draw_mesh(&self->gpu, &self->solids);
    glDisable(GL_CLIP_DISTANCE0);
    if (silhouettes) {
        glDepthFunc(GL_GREATER);
        glDepthMask(GL_FALSE);
        draw_bodies(self, PROGRAM_SILHOUETTE);
        glDepthMask(GL_TRUE);
        glDepthFunc(GL_LEQUAL);
    }
    draw_bodies(self, bodies);
}

static void draw_lines(renderer *self, const vertex_buffer *lines, GLenum depth_test, float opacity)
{
    glBindVertexArray(lines->array);
    glDepthFunc(depth_test);
    glUniform1f(device_uniform(&self->gpu, "opacity"), opacity);
    device_draw(&self->gpu, GL_TRIANGLE_STRIP, 0, 4, lines->count);
}

static void draw_blended(renderer *self)
{
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-2, -64);
    glEnable(GL_CLIP_DISTANCE0);
    device_use(&self->gpu, PROGRAM_TRANSLUCENT);
    vertex_buffer_draw_mesh(&self->gpu, &self->translucent);
    glDisable(GL_POLYGON_OFFSET_FILL);
    device_use(&self->gpu, PROGRAM_LINE);
    draw_lines(self, &self->level_lines, GL_LEQUAL, 1);
    glDisable(GL_CLIP_DISTANCE0);
    draw_lines(self, &self->lines, GL_GREATER, 0.8f);
    draw_lines(self, &self->lines, GL_LEQUAL, 1);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

render_counts renderer_draw(renderer *self, const render_request *request)
{
    device *gpu = &self->gpu;
    gpu->draw_calls = 0, gpu->triangles = 0;
    upload(self, request);
    frame_uniforms uniforms = make_frame_uniforms(request);
    double upload_end_time = thread_cpu_seconds();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glClearColor(0.148f, 0.167f, 0.205f, 1);
    if (uniforms.shadow_texel > 0) {
        frame_uniforms from_sun = uniforms;
        from_sun.view = uniforms.sun_view;
        glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_framebuffer);
        glViewport(0, 0, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
        begin_pass(self, &from_sun);
        draw_opaque(self, PROGRAM_SOLID_DEPTH, PROGRAM_BODY_DEPTH, false);
    }
    render_target_bind(&self->resolved, request->width, request->height, 0);
    if (request->options.smooth_edges)
        render_target_bind(&self->multisampled, request->width, request->height, MSAA_SAMPLES);
    GLsizei height = (GLsizei)request->viewport->height;
    glViewport(0, request->height - (GLint)request->viewport->top - height, (GLsizei)request->viewport->width, height);
    begin_pass(self, &uniforms);
    draw_opaque(self, PROGRAM_SOLID, PROGRAM_BODY, request->options.silhouettes);
    const batch *batches = self->crowd.batches.items;
    device_use(gpu, PROGRAM_DOT);
    glBindVertexArray(self->bodies.array);
    device_draw(gpu, GL_POINTS, 0, batches[BATCH_DOTS].count, 1);
    draw_blended(self);
    glActiveTexture(GL_TEXTURE0);
    if (request->options.smooth_edges) render_target_blit(&self->multisampled, self->resolved.framebuffer);
    return (render_counts){gpu->draw_calls,
                           gpu->triangles,
                           self->crowd.bodies.count - batches[BATCH_BUILT_IN].first,
                           batches[BATCH_COARSE].count,
                           batches[BATCH_DOTS].count,
                           upload_end_time};
}

void renderer_show(const renderer *self) { render_target_blit(&self->resolved, 0); }

throng_status renderer_save(const renderer *self, const char *path, throng_error *error)
{
    const render_target *target = &self->resolved;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return FAIL(error, THRONG_ERROR_LIMIT, "the graphics card cannot draw %d by %d pixels", target->width,
                    target->height);
    size_t row_bytes = 3 * (size_t)target->width;
    uint8_t *pixels = check_alloc(malloc(row_bytes * (size_t)target->height));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int32_t y = 0; y < target->height; y++)
        glReadPixels(0, target->height - 1 - y, target->width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     pixels + row_bytes * (size_t)y);
    throng_status status = throng_file_save_picture(path, pixels, target->width, target->height, error);
    free(pixels);
    return status;
}
