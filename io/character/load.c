// Loads a baked character as an engine would: each vertex of the mesh finds its texels by its texture coordinates.
#include "character/character.h"

#include "level/mesh_import.h"
#include "support/memory.h"
#include "json/object_schema.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

// The keys of a character's .json file.
typedef struct description {
    const char *format, *mesh, *positions, *normals, *colour;
    int32_t version, vertex_count, frame_count, width, rows_per_frame;
    throng_vec3 min, max;
    float height;
} description;

#define KEY_STRUCT description
static const key_schema description_keys[] = {
    {TEXT_KEY(format, ""), .required = true},
    {INT_KEY(version, 0, 1, THRONG_CHARACTER_VERSION, ""), .required = true},
    {TEXT_KEY(mesh, ""), .required = true},
    {TEXT_KEY(positions, ""), .required = true},
    {TEXT_KEY(normals, ""), .required = true},
    {TEXT_KEY(colour, "")},
    {INT_KEY(vertex_count, 0, 1, THRONG_MAX_CHARACTER_TEXELS, ""), .required = true},
    {INT_KEY(frame_count, 0, 2, THRONG_MAX_TEXTURE_SIDE, ""), .required = true},
    {INT_KEY(width, 0, 1, THRONG_MAX_TEXTURE_SIDE, ""), .required = true},
    {INT_KEY(rows_per_frame, 0, 1, THRONG_MAX_TEXTURE_SIDE, ""), .required = true},
    {POINT_KEY(min, ""), .required = true},
    {POINT_KEY(max, ""), .required = true},
    {FLOAT_KEY(height, "m", 0, 0.001, THRONG_MAX_COORDINATE, ""), .required = true},
    {COMPOUND_KEY("roles", OBJECT, "")},
    {COMPOUND_KEY("clips", LIST, ""), .required = true},
};
#undef KEY_STRUCT
static const object_schema description_schema = {"character", "", KEYS(description_keys)};

#define KEY_STRUCT throng_clip
static const key_schema clip_keys[] = {
    {PARAM_KEY(name, NAME, "", 0, 0, 0, ""), .required = true},
    {INT_KEY(first_frame, 0, 0, THRONG_MAX_TEXTURE_SIDE, ""), .required = true},
    {INT_KEY(frame_count, 0, 2, THRONG_MAX_TEXTURE_SIDE, ""), .required = true},
    {FLOAT_KEY(seconds, "s", 0, 0, 1e9, ""), .required = true},
    {BOOL_KEY(loop, 0, "")},
    {FLOAT_KEY(travel, "m", 0, 0, 1e9, "")},
};
#undef KEY_STRUCT
static const object_schema clip_schema = {"clip", "", KEYS(clip_keys)};

// What loading a character allocates, so that it can be freed in one place.
typedef struct character_loader {
    document doc;
    description keys;
    imported_mesh mesh;
    throng_character *character;
} character_loader;

static throng_status read_clips(throng_character *self, const doc_node *root)
{
    doc_node clips = thg_io_node_member(root, "clips"), roles = thg_io_node_member(root, "roles");
    for (int32_t i = 0; i < self->clip_count; i++) {
        doc_node node = thg_io_node_element(&clips, (size_t)i);
        throng_clip *clip = &self->clips[i];
        TRY(thg_io_read_new_object(&node, &clip_schema, clip, NULL));
        if (clip->first_frame + clip->frame_count > self->frame_count)
            return BAD_NODE(&node, " runs past the last of the %d frames", self->frame_count);
    }
    key_schema role_keys[ROLE_COUNT];
    for (throng_animation role = 0; role < ROLE_COUNT; role++)
        role_keys[role] = (key_schema){{.name = throng_role_name(role),
                                        .unit = "",
                                        .max = self->clip_count - 1,
                                        .type = THRONG_PARAM_INT,
                                        .offset = (uint32_t)role * (uint32_t)sizeof(int32_t),
                                        .size = sizeof(int32_t)}};
    return thg_io_read_object(&roles, &(object_schema){"roles", "", KEYS(role_keys)}, self->roles, NULL);
}

// Returns the index within a frame of the texel that a vertex's texture coordinates point to, or -1. assimp has flipped
// V.
static int32_t texel_of(const description *keys, const struct aiMesh *mesh, unsigned vertex)
{
    if (vertex >= mesh->mNumVertices) return -1;
    double u = mesh->mTextureCoords[0][vertex].x, v = 1 - mesh->mTextureCoords[0][vertex].y;
    if (!(u >= 0 && u < 1 && v >= 0 && v < 1)) return -1;
    int32_t texel = (int32_t)(v * keys->rows_per_frame) * keys->width + (int32_t)(u * keys->width);
    return texel < keys->vertex_count ? texel : -1;
}

// Copies the indices, the colours and the texture coordinates. Returns false if the mesh does not fit the description.
static bool copy_mesh(const description *keys, const struct aiMesh *mesh, throng_character *self)
{
    for (unsigned i = 0; i < 3 * mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i / 3];
        int32_t texel = face->mNumIndices == 3 ? texel_of(keys, mesh, face->mIndices[i % 3]) : -1;
        if (texel < 0) return false;
        self->indices[i] = (uint32_t)texel;
        if (self->texcoords) {
            struct aiVector3D own = mesh->mTextureCoords[1][face->mIndices[i % 3]];
            memcpy(self->texcoords[texel], (float[]){own.x, 1 - own.y}, sizeof *self->texcoords);
        }
        struct aiColor4D colour =
            mesh->mColors[0] ? mesh->mColors[0][face->mIndices[i % 3]] : (struct aiColor4D){1, 1, 1, 1};
        const float channels[] = {colour.r, colour.g, colour.b, colour.a};
        for (int channel = 0; channel < 4; channel++)
            self->colours[texel][channel] = (uint8_t)lroundf(255 * fminf(fmaxf(channels[channel], 0), 1));
    }
    return true;
}

static throng_status read_mesh(character_loader *self, const char *path, int32_t clip_count, throng_error *error)
{
    if (!thg_io_path_has_extension(path, ".glb"))
        return BAD_FILE(error, "%s: it must be a .glb file", thg_io_path_for_message(path));
    TRY(thg_io_mesh_import(path, false, &self->mesh, error));
    const struct aiMesh *mesh = self->mesh.scene->mNumMeshes == 1 ? self->mesh.scene->mMeshes[0] : NULL;
    if (mesh && mesh->mTextureCoords[0] && mesh->mNumFaces && (!self->keys.colour || mesh->mTextureCoords[1])) {
        TRY(thg_io_character_create((throng_character){self->keys.vertex_count, (int32_t)mesh->mNumFaces,
                                                       self->keys.frame_count, clip_count, .height = self->keys.height},
                                    &self->character, error));
        if (self->keys.version >= 2 && mesh->mTextureCoords[1]) {
            self->character->texcoords = thg_io_allocate_zeroed((size_t)self->keys.vertex_count, sizeof(float[2]));
            if (!self->character->texcoords) return NO_MEMORY(error);
        }
        if (copy_mesh(&self->keys, mesh, self->character)) return THRONG_OK;
    }
    return BAD_FILE(error, "%s: this is not the mesh that was baked with the description",
                    thg_io_path_for_message(path));
}

static float dequantize(uint16_t level, float low, float high)
{
    return (float)(low + ((double)high - low) * level / MAX_TEXEL_VALUE);
}

static throng_status decode_texture(const description *keys, png_image *image, throng_vec3 low, throng_vec3 high,
                                    throng_vec3 *values, throng_error *error)
{
    size_t frame_size = (size_t)keys->width * (size_t)keys->rows_per_frame;
    if (image->width != (uint32_t)keys->width || image->height != (uint32_t)(keys->rows_per_frame * keys->frame_count))
        return BAD_FILE(error, "it is %u by %u, and the description says %d by %d", image->width, image->height,
                        keys->width, keys->rows_per_frame * keys->frame_count);
    if (image->format != PNG_FORMAT_LINEAR_RGB) return BAD_FILE(error, "it must be RGB, with 16 bits for each");
    uint16_t(*texels)[3] = thg_io_allocate_zeroed(frame_size * (size_t)keys->frame_count, sizeof *texels);
    if (!texels) return NO_MEMORY(error);
    bool decoded = png_image_finish_read(image, NULL, texels, 0, NULL);
    for (int32_t frame = 0; decoded && frame < keys->frame_count; frame++)
        for (int32_t i = 0; i < keys->vertex_count; i++) {
            const uint16_t *texel = texels[(size_t)frame * frame_size + (size_t)i];
            *values++ = (throng_vec3){dequantize(texel[0], low.x, high.x), dequantize(texel[1], low.y, high.y),
                                      dequantize(texel[2], low.z, high.z)};
        }
    free(texels);
    return decoded ? THRONG_OK : BAD_FILE(error, "the file is damaged or cut short: %s", image->message);
}

// Reads a texture into vectors whose components run from `low` to `high`.
static throng_status read_texture(const description *keys, const char *path, throng_vec3 low, throng_vec3 high,
                                  throng_vec3 *values, throng_error *error)
{
    enum { END_CHUNK_TAIL = 8 };
    buffer bytes;
    TRY(thg_io_input_read(path, &bytes, error));
    png_image image = {.version = PNG_IMAGE_VERSION};
    // A PNG ends with the name of its IEND chunk and a CRC, whose absence shows that it was cut short.
    bool has_end_chunk =
        bytes.length > END_CHUNK_TAIL && memcmp(bytes.data + bytes.length - END_CHUNK_TAIL, "IEND", 4) == 0;
    throng_status status = has_end_chunk && png_image_begin_read_from_memory(&image, bytes.data, bytes.length)
                               ? decode_texture(keys, &image, low, high, values, error)
                               : BAD_FILE(error, "the file is not a PNG, or is damaged or cut short");
    png_image_free(&image);
    free(bytes.data);
    return thg_io_path_prefix_error(path, status, error);
}

// Reads the base colour texture, which the description at `path` names.
static throng_status read_colour(const char *path, const char *name, throng_character *character, throng_error *error)
{
    buffer bytes;
    TRY(thg_io_read_linked_file(path, name, &bytes, error));
    throng_status status = thg_io_decode_image((span){bytes.data, bytes.length}, &character->texture_width,
                                               &character->texture_height, &character->texture, error);
    free(bytes.data);
    return thg_io_path_prefix_error(name, status, error);
}

static throng_status read_description(character_loader *self, const doc_node *root)
{
    doc_node format = thg_io_node_member(root, "format"), version = thg_io_node_member(root, "version"),
             width = thg_io_node_member(root, "width");
    doc_node clips = thg_io_node_member(root, "clips");
    if (!json_is_string(format.value) || strcmp(json_string_value(format.value), CHARACTER_FORMAT) != 0)
        return BAD_FILE(root->error, "%s: this is not a baked character; make one with throng bake-animation",
                        thg_io_path_for_message(self->doc.name));
    if (json_number_value(version.value) > THRONG_CHARACTER_VERSION)
        return NODE_FAIL(&version, THRONG_ERROR_UNSUPPORTED,
                         " is %s; this release of Throng reads characters up to version %d",
                         thg_io_node_value_text(&version).text, THRONG_CHARACTER_VERSION);
    TRY(thg_io_read_new_object(root, &description_schema, &self->keys, NULL));
    if (self->keys.version < 2) TRY(thg_io_forbid_key(root, "colour", "version 1 has no texture"));
    throng_texture_layout layout = throng_character_layout(self->keys.vertex_count);
    if (layout.width != self->keys.width || layout.rows_per_frame != self->keys.rows_per_frame)
        return BAD_NODE(&width, " and rows_per_frame must be %d and %d, for %d vertices", layout.width,
                        layout.rows_per_frame, self->keys.vertex_count);
    return json_array_size(clips.value) ? THRONG_OK : MUST_BE(&clips, "an array of at least one clip");
}

static throng_status load_character(character_loader *self, const char *path, char *files[3], throng_error *error)
{
    buffer text;
    if (!thg_io_path_has_extension(path, ".json"))
        return BAD_FILE(error, "%s: a character must be the .json that throng bake-animation writes",
                        thg_io_path_for_message(path));
    TRY(thg_io_input_read_text(path, &text, error));
    TRY(thg_io_document_parse(&self->doc, path, text, error));
    doc_node root = thg_io_node_root(&self->doc, error);
    TRY(read_description(self, &root));
    const description *keys = &self->keys;
    const char *const names[] = {keys->mesh, keys->positions, keys->normals};
    for (int i = 0; i < 3; i++) {
        files[i] = thg_io_path_relative_to_file(path, names[i]);
        if (!files[i]) return NO_MEMORY(error);
    }
    TRY(read_mesh(self, files[0], (int32_t)json_array_size(json_object_get(root.value, "clips")), error));
    throng_character *character = self->character;
    TRY(read_clips(character, &root));
    TRY(read_texture(keys, files[1], keys->min, keys->max, character->positions, error));
    TRY(read_texture(keys, files[2], (throng_vec3){-1, -1, -1}, (throng_vec3){1, 1, 1}, character->normals, error));
    for (size_t i = 0; i < (size_t)keys->frame_count * (size_t)keys->vertex_count; i++)
        character->normals[i] = thg_io_normalize_or_up(character->normals[i]);
    return keys->colour ? read_colour(path, keys->colour, character, error) : THRONG_OK;
}

throng_status throng_character_load(const char *path, throng_character **character, throng_error *error)
{
    REQUIRE(error, character);
    *character = NULL;
    REQUIRE(error, path);
    character_loader self = {0};
    char *files[3] = {0};
    throng_status status = load_character(&self, path, files, error);
    for (int i = 0; i < 3; i++) free(files[i]);
    thg_io_mesh_release(&self.mesh);
    thg_io_document_free(&self.doc);
    if (status == THRONG_OK)
        *character = self.character;
    else
        throng_character_destroy(self.character);
    return status;
}
