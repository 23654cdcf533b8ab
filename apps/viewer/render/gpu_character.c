#include "render/gpu_character.h"

typedef struct puppet_vertex {
    float texcoord[2];
    uint8_t colour[4];
} puppet_vertex;

// As the baked textures have them: 16 bits for each part, from `low` to `high`.
static GLuint upload_frames(const throng_character *character, const vec3 *values, vec3 low, vec3 high)
{
    throng_texture_layout layout = throng_character_layout(character->vertex_count);
    size_t frame_size = (size_t)layout.width * (size_t)layout.rows_per_frame;
    uint16_t(*texels)[4] = must_have(calloc(frame_size * (size_t)character->frame_count, sizeof *texels));
    vec3 span = scaled(sub(high, low), 1.0f / UINT16_MAX);
    for (size_t frame = 0; frame < (size_t)character->frame_count; frame++)
        for (size_t i = 0; i < (size_t)character->vertex_count; i++) {
            vec3 at = sub(*values++, low);
            const float levels[] = {at.x / span.x, at.y / span.y, at.z / span.z};
            for (int part = 0; part < 3; part++)
                texels[frame * frame_size + i][part] = (uint16_t)clamped(levels[part] + 0.5f, 0, UINT16_MAX);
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

static void upload_mesh(puppet *self, const throng_character *character)
{
    throng_texture_layout layout = throng_character_layout(character->vertex_count);
    puppet_vertex *vertices = must_have(calloc((size_t)character->vertex_count, sizeof *vertices));
    bool tints_all = has_own_colours(character);
    for (int32_t i = 0; i < character->vertex_count; i++) {
        int32_t column = i % layout.width, row = i / layout.width;
        vertices[i].texcoord[0] = ((float)column + 0.5f) / (float)layout.width;
        vertices[i].texcoord[1] = ((float)row + 0.5f) / (float)layout.rows_per_frame;
        memcpy(vertices[i].colour, character->colours[i], sizeof vertices[i].colour);
        if (tints_all) vertices[i].colour[3] = 0;
    }
    stream_fill(&self->vertices, vertices, (size_t)character->vertex_count, sizeof *vertices, GL_STATIC_DRAW);
    free(vertices);
    set_attribute(0, 2, sizeof(puppet_vertex), offsetof(puppet_vertex, texcoord), false);
    set_attribute(1, 0, sizeof(puppet_vertex), offsetof(puppet_vertex, colour), false);
    glGenBuffers(1, &self->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(3 * self->triangles * sizeof(uint32_t)), character->indices,
                 GL_STATIC_DRAW);
    self->rows_per_frame = layout.rows_per_frame;
}

puppet puppet_of(const throng_character *character)
{
    const int32_t *roles = character->roles;
    puppet self = {.triangles = (size_t)character->triangle_count,
                   .max = v3(0.001f, 0.001f, 0.001f),
                   .height = character->height,
                   .topples = roles[THRONG_ANIMATION_DEATH] == THRONG_NO_CLIP};
    for (size_t i = 0; i < (size_t)character->frame_count * (size_t)character->vertex_count; i++) {
        self.min = least_of(self.min, character->positions[i]);
        self.max = most_of(self.max, character->positions[i]);
    }
    // Idle stands in for a role that has no clip, and the first clip for that.
    for (throng_animation each = 0; each < ANIMATIONS; each++) {
        int32_t index = roles[each] != THRONG_NO_CLIP ? roles[each] : roles[THRONG_ANIMATION_IDLE];
        const throng_clip *clip = &character->clips[index != THRONG_NO_CLIP ? index : 0];
        memcpy(self.clips[each], (GLint[]){clip->first_frame, clip->frame_count, clip->loop}, sizeof self.clips[each]);
    }
    glActiveTexture(GL_TEXTURE0);
    self.textures[0] = upload_frames(character, character->positions, self.min, self.max);
    self.textures[1] = upload_frames(character, character->normals, v3(-1, -1, -1), v3(1, 1, 1));
    upload_mesh(&self, character);
    return self;
}

void puppet_free(puppet *self)
{
    stream_free(&self->vertices);
    glDeleteBuffers(1, &self->indices);
    glDeleteTextures(2, self->textures);
}

void use_bodies(const stream *bodies, size_t first, bool per_instance)
{
    size_t start = first * sizeof(body);
    glBindBuffer(GL_ARRAY_BUFFER, bodies->buffer);
    set_attribute(2, 4, sizeof(body), start + offsetof(body, position), per_instance);
    set_attribute(3, 0, sizeof(body), start + offsetof(body, tint), per_instance);
    set_attribute(4, 3, sizeof(body), start + offsetof(body, width), per_instance);
}

void puppet_draw(const puppet *self, device *gpu, const stream *bodies, batch own)
{
    if (!own.count) return;
    for (GLenum i = 0; i < 2; i++) {
        glActiveTexture(GL_TEXTURE0 + POSITION_UNIT + i);
        glBindTexture(GL_TEXTURE_2D, self->textures[i]);
    }
    glUniform3f(device_uniform(gpu, "baked_min"), self->min.x, self->min.y, self->min.z);
    glUniform3f(device_uniform(gpu, "baked_max"), self->max.x, self->max.y, self->max.z);
    glUniform1i(device_uniform(gpu, "baked_rows_per_frame"), self->rows_per_frame);
    glUniform3iv(device_uniform(gpu, "clips"), ANIMATIONS, self->clips[0]);
    glUniform1f(device_uniform(gpu, "standing_height"), self->height);
    glUniform1i(device_uniform(gpu, "topples"), self->topples);
    glBindVertexArray(self->vertices.array);
    use_bodies(bodies, own.first, true);
    device_draw_indexed(gpu, self->triangles, own.count);
}
