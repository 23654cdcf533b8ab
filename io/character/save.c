// Saves a baked character: its textures, a mesh, and the JSON that describes them.
#include "character/character.h"

#include "support/memory.h"
#include "support/output.h"

#include <jansson.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

// The files of a character. The description is committed last, so that it never names files that do not exist yet.
enum { MESH, POSITIONS, NORMALS, COLOUR, DESCRIPTION, FILE_COUNT };

// What saving a character allocates, so that it can be freed in one place.
typedef struct character_saver {
    const throng_character *character;
    char *paths[FILE_COUNT];
    buffer contents[FILE_COUNT];
    output files[FILE_COUNT];
    throng_vec3 min, max;
} character_saver;

static uint16_t quantize(float value, float low, float high, int steps)
{
    return (uint16_t)(lround(high > low ? ((double)value - low) / ((double)high - low) * steps : 0) *
                      (MAX_TEXEL_VALUE / steps));
}

// Encodes vectors as a 16-bit PNG. Each component is quantised from `low` to `high` in `steps` steps, which must divide
// MAX_TEXEL_VALUE.
static throng_status encode_texture(const throng_character *self, const throng_vec3 *values, throng_vec3 low,
                                    throng_vec3 high, int steps, buffer *bytes, throng_error *error)
{
    throng_texture_layout layout = throng_character_layout(self->vertex_count);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)layout.width,
                       .height = (uint32_t)(layout.rows_per_frame * self->frame_count),
                       .format = PNG_FORMAT_LINEAR_RGB};
    uint16_t(*texels)[3] = thg_io_allocate_zeroed((size_t)image.width * image.height, sizeof *texels);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    bytes->data = texels ? malloc(size) : NULL;
    for (int32_t frame = 0; bytes->data && frame < self->frame_count; frame++)
        for (int32_t i = 0; i < self->vertex_count; i++, values++) {
            uint16_t *texel = texels[(size_t)frame * image.width * (size_t)layout.rows_per_frame + (size_t)i];
            texel[0] = quantize(values->x, low.x, high.x, steps);
            texel[1] = quantize(values->y, low.y, high.y, steps);
            texel[2] = quantize(values->z, low.z, high.z, steps);
        }
    bool written = bytes->data && png_image_write_to_memory(&image, bytes->data, &size, 0, texels, 0, NULL);
    bytes->length = size;
    free(texels);
    return written ? THRONG_OK : NO_MEMORY(error);
}

static throng_status encode_colour(const throng_character *self, buffer *bytes, throng_error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)self->texture_width,
                       .height = (uint32_t)self->texture_height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    bytes->data = malloc(size);
    bool written = bytes->data && png_image_write_to_memory(&image, bytes->data, &size, 0, self->texture, 0, NULL);
    bytes->length = size;
    return written ? THRONG_OK : NO_MEMORY(error);
}

static const char *file_name(const char *path) { return strrchr(path, '/') ? strrchr(path, '/') + 1 : path; }

static throng_status write_description(character_saver *self, throng_error *error)
{
    const throng_character *character = self->character;
    throng_texture_layout layout = throng_character_layout(character->vertex_count);
    json_t *clips = json_array(), *roles = json_object();
    int failed = 0;
    for (const throng_clip *clip = character->clips; clip < character->clips + character->clip_count; clip++)
        failed |= json_array_append_new(clips, json_pack("{ss si si sf sb}", "name", clip->name, "first_frame",
                                                         clip->first_frame, "frame_count", clip->frame_count, "seconds",
                                                         clip->seconds, "loop", clip->loop));
    // A character that has nothing of version 2 is written as version 1, which every release reads.
    int version = character->texcoords ? 2 : 1;
    for (int32_t i = 0; i < character->clip_count; i++) {
        if (character->clips[i].travel == 0) continue;
        failed |=
            json_object_set_new(json_array_get(clips, (size_t)i), "travel", json_real(character->clips[i].travel));
        version = 2;
    }
    for (throng_animation role = 0; role < ROLE_COUNT; role++)
        if (character->roles[role] != THRONG_NO_CLIP)
            failed |= json_object_set_new(roles, throng_role_name(role), json_integer(character->roles[role]));
    json_t *root = json_pack(
        "{ss si ss ss ss si si si si s[fff] s[fff] sf so so}", "format", CHARACTER_FORMAT, "version", version, "mesh",
        file_name(self->paths[MESH]), "positions", file_name(self->paths[POSITIONS]), "normals",
        file_name(self->paths[NORMALS]), "vertex_count", character->vertex_count, "frame_count", character->frame_count,
        "width", layout.width, "rows_per_frame", layout.rows_per_frame, "min", self->min.x, self->min.y, self->min.z,
        "max", self->max.x, self->max.y, self->max.z, "height", character->height, "roles", roles, "clips", clips);
    if (character->texture) failed |= json_object_set_new(root, "colour", json_string(file_name(self->paths[COLOUR])));
    char *text = root && !failed ? json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) : NULL;
    json_decref(root);
    if (!text) return BAD_FILE(error, "its name, or that of a clip, is not UTF-8");
    self->contents[DESCRIPTION] = (buffer){text, strlen(text) + 1};
    text[strlen(text)] = '\n';
    return THRONG_OK;
}

static throng_status save_character(character_saver *self, const char *path, throng_error *error)
{
    static const char *const suffixes[DESCRIPTION] = {".mesh.glb", ".positions.png", ".normals.png", ".colour.png"};
    const throng_character *character = self->character;
    int stem = (int)(strlen(path) - strlen(".json"));
    for (int i = 0; i < FILE_COUNT; i++) {
        if (i == COLOUR && !character->texture) continue;
        const char *suffix = i == DESCRIPTION ? path + stem : suffixes[i];
        size_t size = (size_t)stem + strlen(suffix) + 1;
        self->paths[i] = malloc(size);
        if (!self->paths[i]) return NO_MEMORY(error);
        (void)snprintf(self->paths[i], size, "%.*s%s", stem, path, suffix);
        TRY(thg_io_output_open(&self->files[i], self->paths[i], error));
    }
    thg_io_character_bounds(character, character->frame_count, &self->min, &self->max);
    TRY(thg_io_path_prefix_error(path, write_description(self, error), error));
    TRY(thg_io_character_write_mesh(character, &self->contents[MESH], error));
    TRY(encode_texture(character, character->positions, self->min, self->max, MAX_TEXEL_VALUE,
                       &self->contents[POSITIONS], error));
    TRY(encode_texture(character, character->normals, (throng_vec3){-1, -1, -1}, (throng_vec3){1, 1, 1}, UINT8_MAX,
                       &self->contents[NORMALS], error));
    if (character->texture) TRY(encode_colour(character, &self->contents[COLOUR], error));
    for (int i = 0; i < FILE_COUNT; i++) {
        if (!self->paths[i]) continue;
        thg_io_output_write(&self->files[i], self->contents[i].data, self->contents[i].length);
        TRY(thg_io_output_flush(&self->files[i], error));
    }
    for (int i = 0; i < FILE_COUNT; i++)
        if (self->paths[i]) TRY(thg_io_output_commit(&self->files[i], error));
    return THRONG_OK;
}

throng_status throng_character_save(const throng_character *character, const char *path, throng_error *error)
{
    REQUIRE(error, character);
    REQUIRE(error, path);
    if (!thg_io_path_has_extension(path, ".json"))
        return BAD_FILE(error, "%s: the name of a baked character must end in .json", thg_io_path_for_message(path));
    character_saver self = {character};
    throng_status status = save_character(&self, path, error);
    for (int i = 0; i < FILE_COUNT; i++) {
        thg_io_output_discard(&self.files[i]);
        free(self.paths[i]);
        free(self.contents[i].data);
    }
    return status;
}
