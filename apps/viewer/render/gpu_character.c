// Uploads a baked character's mesh and textures, and draws its instances.
#include "render/gpu_character.h"

typedef struct character_vertex {
    float texcoord[2];
    uint8_t colour[4];
    float colour_texcoord[2];
} character_vertex;

// Makes a texture of a vector for each vertex in each frame. As in the baked files, each axis has 16 bits, from `low`
// to `high`.
static GLuint upload_frames(const throng_character *character, const vec3 *values, vec3 low, vec3 high)
{
    throng_texture_layout layout = throng_character_layout(character->vertex_count);
    size_t frame_size = (size_t)layout.width * (size_t)layout.rows_per_frame;
    uint16_t(*texels)[4] = check_alloc(calloc(frame_size * (size_t)character->frame_count, sizeof *texels));
    vec3 quantum = scaled(sub(high, low), 1.0f / UINT16_MAX);
    for (size_t frame = 0; frame < (size_t)character->frame_count; frame++)
        for (size_t i = 0; i < (size_t)character->vertex_count; i++) {
            vec3 at = sub(*values++, low);
            const float quantized[] = {at.x / quantum.x, at.y / quantum.y, at.z / quantum.z};
            for (int axis = 0; axis < 3; axis++)
                texels[frame * frame_size + i][axis] = (uint16_t)clamped(quantized[axis] + 0.5f, 0, UINT16_MAX);
        }
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, layout.width, layout.rows_per_frame * character->frame_count, 0, GL_RGBA,
                 GL_UNSIGNED_SHORT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    free(texels);
    return texture;
}

// Makes the texture of the base colour, which is one white texel for a character that has none.
static GLuint upload_colour(const throng_character *character)
{
    static const uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, character->texture ? character->texture_width : 1,
                 character->texture ? character->texture_height : 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 character->texture ? *character->texture : white);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

static void upload_mesh(gpu_character *self, const throng_character *character)
{
    throng_texture_layout layout = throng_character_layout(character->vertex_count);
    character_vertex *vertices = check_alloc(calloc((size_t)character->vertex_count, sizeof *vertices));
    bool tints_all = has_own_colours(character);
    for (int32_t i = 0; i < character->vertex_count; i++) {
        int32_t column = i % layout.width, row = i / layout.width;
        vertices[i].texcoord[0] = ((float)column + 0.5f) / (float)layout.width;
        vertices[i].texcoord[1] = ((float)row + 0.5f) / (float)layout.rows_per_frame;
        memcpy(vertices[i].colour, character->colours[i], sizeof vertices[i].colour);
        if (character->texcoords)
            memcpy(vertices[i].colour_texcoord, character->texcoords[i], sizeof *character->texcoords);
        if (tints_all) vertices[i].colour[3] = 0;
    }
    vertex_buffer_fill(&self->vertices, vertices, (size_t)character->vertex_count, sizeof *vertices, GL_STATIC_DRAW);
    free(vertices);
    set_attribute(0, 2, sizeof(character_vertex), offsetof(character_vertex, texcoord), false);
    set_attribute(1, 0, sizeof(character_vertex), offsetof(character_vertex, colour), false);
    set_attribute(5, 2, sizeof(character_vertex), offsetof(character_vertex, colour_texcoord), false);
    glGenBuffers(1, &self->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(3 * self->triangles * sizeof(uint32_t)), character->indices,
                 GL_STATIC_DRAW);
    self->rows_per_frame = layout.rows_per_frame;
}

gpu_character gpu_character_create(const throng_character *character)
{
    const int32_t *roles = character->roles;
    gpu_character self = {.triangles = (size_t)character->triangle_count,
                          .max = v3(0.001f, 0.001f, 0.001f),
                          .height = character->height,
                          .falls_over = roles[THRONG_ANIMATION_DEATH] == THRONG_NO_CLIP};
    for (size_t i = 0; i < (size_t)character->frame_count * (size_t)character->vertex_count; i++) {
        self.min = vec3_min(self.min, character->positions[i]);
        self.max = vec3_max(self.max, character->positions[i]);
    }
    // A role with no clip plays the idle clip, or the first clip if there is no idle.
    for (throng_animation role = 0; role < ANIMATION_COUNT; role++) {
        int32_t index = roles[role] != THRONG_NO_CLIP ? roles[role] : roles[THRONG_ANIMATION_IDLE];
        const throng_clip *clip = &character->clips[index != THRONG_NO_CLIP ? index : 0];
        memcpy(self.clips[role], (GLint[]){clip->first_frame, clip->frame_count, clip->loop}, sizeof self.clips[role]);
    }
    glActiveTexture(GL_TEXTURE0);
    self.textures[0] = upload_frames(character, character->positions, self.min, self.max);
    self.textures[1] = upload_frames(character, character->normals, v3(-1, -1, -1), v3(1, 1, 1));
    self.textures[2] = upload_colour(character);
    upload_mesh(&self, character);
    return self;
}

void gpu_character_free(gpu_character *self)
{
    vertex_buffer_free(&self->vertices);
    glDeleteBuffers(1, &self->indices);
    glDeleteTextures(3, self->textures);
}

void bind_body_attributes(const vertex_buffer *bodies, size_t first, bool per_instance)
{
    size_t start = first * sizeof(body_instance);
    glBindBuffer(GL_ARRAY_BUFFER, bodies->buffer);
    set_attribute(2, 4, sizeof(body_instance), start + offsetof(body_instance, position), per_instance);
    set_attribute(3, 0, sizeof(body_instance), start + offsetof(body_instance, tint), per_instance);
    set_attribute(4, 3, sizeof(body_instance), start + offsetof(body_instance, width), per_instance);
}

void gpu_character_draw(const gpu_character *self, device *gpu, const vertex_buffer *bodies, batch range)
{
    if (!range.count) return;
    for (GLenum i = 0; i < 3; i++) {
        glActiveTexture(GL_TEXTURE0 + POSITION_UNIT + i);
        glBindTexture(GL_TEXTURE_2D, self->textures[i]);
    }
    glUniform3f(device_uniform(gpu, "baked_min"), self->min.x, self->min.y, self->min.z);
    glUniform3f(device_uniform(gpu, "baked_max"), self->max.x, self->max.y, self->max.z);
    glUniform1i(device_uniform(gpu, "baked_rows_per_frame"), self->rows_per_frame);
    glUniform3iv(device_uniform(gpu, "clips"), ANIMATION_COUNT, self->clips[0]);
    glUniform1f(device_uniform(gpu, "standing_height"), self->height);
    glUniform1i(device_uniform(gpu, "falls_over"), self->falls_over);
    glBindVertexArray(self->vertices.array);
    bind_body_attributes(bodies, range.first, true);
    device_draw_indexed(gpu, self->triangles, range.count);
}
