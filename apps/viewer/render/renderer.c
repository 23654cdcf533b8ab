#include "render/renderer.h"

#include "render/gpu_character.h"

enum { SHADOW_SIDE = 2048, SAMPLES = 4 };

typedef struct image {
    GLuint frame, colour, depth;
    int32_t width, height, samples;
} image;

struct renderer {
    device gpu;
    GLuint block, shadow_frame, shadow_map;
    image smooth, plain; // The first, when edges are smoothed, is resolved into the second.
    stream level[LEVEL_PARTS], solids, glass, lines, level_lines, bodies;
    crowd crowd;
    throng_character *built_in[BATCH_NAMED];
    LIST(const throng_character *) characters; // For each batch.
    LIST(puppet) puppets;                      // Likewise.
    uint32_t load;                             // The session's, when those were made.
};

const char *renderer_name(void) { return (const char *)glGetString(GL_RENDERER); }

bool renderer_is_software(void)
{
    return strstr(renderer_name(), "llvmpipe") || strstr(renderer_name(), "softpipe") ||
           strstr(renderer_name(), "SwiftShader");
}

static void image_free(image *self)
{
    glDeleteFramebuffers(1, &self->frame);
    glDeleteRenderbuffers(1, &self->colour);
    glDeleteRenderbuffers(1, &self->depth);
    *self = (image){0};
}

static GLuint attach_buffer(const image *self, GLenum format, GLenum attachment)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, self->samples, format, self->width, self->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static void image_bind(image *self, int32_t width, int32_t height, int32_t samples)
{
    if (self->width != width || self->height != height) {
        image_free(self);
        *self = (image){.width = width, .height = height, .samples = samples};
        glGenFramebuffers(1, &self->frame);
        glBindFramebuffer(GL_FRAMEBUFFER, self->frame);
        self->colour = attach_buffer(self, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        self->depth = attach_buffer(self, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, self->frame);
}

static void image_copy(const image *self, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->frame);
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
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIDE, SHADOW_SIDE, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 NULL);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        glTexParameteri(GL_TEXTURE_2D, (GLenum)settings[i][0], settings[i][1]);
    glGenFramebuffers(1, &self->shadow_frame);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_frame);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, self->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

throng_status renderer_create(renderer **created, throng_error *error)
{
    renderer *self = *created = must_have(calloc(1, sizeof *self));
    TRY(device_create(&self->gpu, error));
    throng_character_def def = throng_default_character_def();
    TRY(throng_character_bake(THRONG_BUILTIN_CHARACTER, &def, &self->built_in[BATCH_BUILT_IN], error));
    TRY(throng_character_create_coarse(&self->built_in[BATCH_COARSE], error));
    glGenBuffers(1, &self->block);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->block);
    create_shadow_map(self);
    return THRONG_OK;
}

// What is on the card goes with the context.
void renderer_destroy(renderer *self)
{
    if (!self) return;
    for (int i = 0; i < BATCH_NAMED; i++) throng_character_destroy(self->built_in[i]);
    crowd_free(&self->crowd);
    free(self->characters.items);
    free(self->puppets.items);
    free(self);
}

static void upload_characters(renderer *self, const session *shown)
{
    for (size_t i = 0; i < self->puppets.count; i++) puppet_free(&self->puppets.items[i]);
    self->characters.count = self->puppets.count = 0;
    for (size_t i = 0; i < BATCH_NAMED + shown->live.characters.count; i++) {
        const throng_character *character =
            i < BATCH_NAMED ? self->built_in[i] : shown->live.characters.items[i - BATCH_NAMED];
        LIST_ADD(self->characters, character); // NOLINT(bugprone-sizeof-expression): a list of pointers
        LIST_ADD(self->puppets, character ? puppet_of(character) : (puppet){0});
    }
    self->load = shown->loads;
}

static void upload_lines(stream *into, const line_list *lines)
{
    stream_fill(into, lines->items, lines->count, sizeof(line), GL_STREAM_DRAW);
    set_attribute(0, 3, sizeof(line), offsetof(line, from), true);
    set_attribute(1, 0, sizeof(line), offsetof(line, colour), true);
    set_attribute(2, 4, sizeof(line), offsetof(line, to), true);
}

static void upload(renderer *self, const render_request *request)
{
    if (self->load != request->session->loads) upload_characters(self, request->session);
    for (int i = 0; i < LEVEL_PARTS; i++) {
        level_part *part = &request->level->parts[i];
        if (!part->changed) continue;
        stream_fill_mesh(&self->level[i], &part->triangles, GL_STATIC_DRAW);
        free(part->triangles.items);
        part->triangles = (mesh){0};
        part->changed = false;
    }
    shapes *loose = request->shapes;
    level_mesh_add_floor(request->level, request->lens->focus, 8 * request->lens->distance + 400, &loose->solids);
    stream_fill_mesh(&self->solids, &loose->solids, GL_STREAM_DRAW);
    stream_fill_mesh(&self->glass, &loose->glass, GL_STREAM_DRAW);
    upload_lines(&self->lines, &loose->lines);
    upload_lines(&self->level_lines, &loose->level_lines);
    crowd_gather(&self->crowd, &(crowd_request){request->session, request->lens, loose, self->characters.items,
                                                self->characters.count, request->options.colouring,
                                                request->interpolate, request->options.triangle_budget});
    stream_fill(&self->bodies, self->crowd.bodies.items, self->crowd.bodies.count, sizeof(body), GL_STREAM_DRAW);
    use_bodies(&self->bodies, 0, false);
}

// The shadow map moves by whole texels and grows in steps, so that its edges do not crawl.
static frame_block block_of(const render_request *request)
{
    const lens *lens = request->lens;
    float side = powf(1.25f, ceilf(logf(2.4f * lens->distance + 10) / logf(1.25f))), texel = side / SHADOW_SIDE;
    vec3 sun = unit(v3(-0.5f, 0.78f, 0.38f)), right = unit(cross(v3(0, 1, 0), sun)), up = cross(sun, right);
    vec3 centre = along(lens->focus, levelled(lens->forward), 0.2f * lens->distance);
    centre = along(along(centre, right, -fmodf(dot(centre, right), texel)), up, -fmodf(dot(centre, up), texel));
    throng_camera_def def = throng_default_camera_def(along(centre, sun, side + 50), centre);
    def.orthographic = true;
    def.height = side;
    def.aspect = 1;
    def.far_distance = 2 * side + 100;
    frame_block block = {lens->view,       lens->view,          lens->eye, 1.6f * lens->distance + 50,
                         lens->forward,    request->line_scale, sun,       0,
                         lens->pixel_size, lens->pixel_growth,  {0}};
    if (request->options.shadows && throng_camera_view(&def, &block.sun_view, NULL) == THRONG_OK)
        block.shadow_texel = texel;
    return block;
}

static void begin_pass(renderer *self, const frame_block *block)
{
    glBindBuffer(GL_UNIFORM_BUFFER, self->block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *block, block, GL_STREAM_DRAW);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_bodies(renderer *self, program_name program)
{
    device_use(&self->gpu, program);
    for (size_t i = self->puppets.count; i-- > BATCH_COARSE;)
        puppet_draw(&self->puppets.items[i], &self->gpu, &self->bodies, self->crowd.batches.items[i]);
}

static void draw_opaque(renderer *self, program_name solid, program_name bodies, bool silhouettes)
{
    device_use(&self->gpu, solid);
    for (int i = 0; i < LEVEL_PARTS; i++) stream_draw_mesh(&self->gpu, &self->level[i]);
    stream_draw_mesh(&self->gpu, &self->solids);
    if (silhouettes) {
        glDepthFunc(GL_GREATER);
        glDepthMask(GL_FALSE);
        draw_bodies(self, PROGRAM_SILHOUETTE);
        glDepthMask(GL_TRUE);
        glDepthFunc(GL_LEQUAL);
    }
    draw_bodies(self, bodies);
}

static void draw_lines(renderer *self, const stream *lines, GLenum depth_test, float opacity)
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
    device_use(&self->gpu, PROGRAM_GLASS);
    stream_draw_mesh(&self->gpu, &self->glass);
    glDisable(GL_POLYGON_OFFSET_FILL);
    device_use(&self->gpu, PROGRAM_LINE);
    draw_lines(self, &self->level_lines, GL_LEQUAL, 1);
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
    frame_block block = block_of(request);
    double handed_over = processor_seconds();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glClearColor(0.148f, 0.167f, 0.205f, 1);
    if (block.shadow_texel > 0) {
        frame_block from_sun = block;
        from_sun.view = block.sun_view;
        glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_frame);
        glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
        begin_pass(self, &from_sun);
        draw_opaque(self, PROGRAM_SOLID_DEPTH, PROGRAM_BODY_DEPTH, false);
    }
    image_bind(&self->plain, request->width, request->height, 0);
    if (request->options.smooth_edges) image_bind(&self->smooth, request->width, request->height, SAMPLES);
    GLsizei height = (GLsizei)request->lens->height;
    glViewport(0, request->height - request->top - height, (GLsizei)request->lens->width, height);
    begin_pass(self, &block);
    draw_opaque(self, PROGRAM_SOLID, PROGRAM_BODY, request->options.silhouettes);
    const batch *batches = self->crowd.batches.items;
    device_use(gpu, PROGRAM_DOT);
    glBindVertexArray(self->bodies.array);
    device_draw(gpu, GL_POINTS, 0, batches[BATCH_DOTS].count, 1);
    draw_blended(self);
    glActiveTexture(GL_TEXTURE0);
    if (request->options.smooth_edges) image_copy(&self->smooth, self->plain.frame);
    return (render_counts){gpu->draw_calls,
                           gpu->triangles,
                           self->crowd.bodies.count - batches[BATCH_BUILT_IN].first,
                           batches[BATCH_COARSE].count,
                           batches[BATCH_DOTS].count,
                           handed_over};
}

void renderer_show(const renderer *self) { image_copy(&self->plain, 0); }

throng_status renderer_save(const renderer *self, const char *path, throng_error *error)
{
    const image *own = &self->plain;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return FAIL(error, THRONG_ERROR_LIMIT, "the graphics card cannot draw %d by %d pixels", own->width,
                    own->height);
    size_t row = 3 * (size_t)own->width;
    uint8_t *pixels = must_have(malloc(row * (size_t)own->height));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int32_t y = 0; y < own->height; y++)
        glReadPixels(0, own->height - 1 - y, own->width, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels + row * (size_t)y);
    throng_status status = throng_file_save_picture(path, pixels, own->width, own->height, error);
    free(pixels);
    return status;
}
