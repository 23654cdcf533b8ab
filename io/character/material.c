// Finds the base colour texture of a model's material, and decodes its image with stb_image.
#include "character/skin.h"
#include "support/memory.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

throng_status thg_io_decode_image(span bytes, int *width, int *height, uint8_t (**pixels)[4], throng_error *error)
{
    const stbi_uc *data = (const stbi_uc *)bytes.data;
    *pixels = NULL;
    if (stbi_info_from_memory(data, (int)bytes.length, width, height, NULL) &&
        (*width > THRONG_MAX_TEXTURE_SIDE || *height > THRONG_MAX_TEXTURE_SIDE))
        return FAIL(error, THRONG_ERROR_LIMIT, "it is %d by %d, past the limit of %d a side", *width, *height,
                    THRONG_MAX_TEXTURE_SIDE);
    stbi_uc *decoded = stbi_load_from_memory(data, (int)bytes.length, width, height, NULL, 4);
    if (!decoded) return BAD_FILE(error, "it is not a PNG, JPEG, TGA or BMP image, or is damaged or cut short");
    size_t count = (size_t)*width * (size_t)*height;
    *pixels = thg_io_allocate_zeroed(count, sizeof **pixels);
    if (*pixels) memcpy(*pixels, decoded, count * sizeof **pixels);
    stbi_image_free(decoded);
    return *pixels ? THRONG_OK : NO_MEMORY(error);
}

static const char *file_name(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

// Returns the image within the model that a name stands for, or null. assimp names one by "*" and its index, or by the
// file that it came from.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++)
        if (*name == '*' ? strtoul(name + 1, NULL, 10) == i
                         : strcasecmp(file_name(scene->mTextures[i]->mFilename.data), file_name(name)) == 0)
            return scene->mTextures[i];
    return NULL;
}

static throng_status read_image(const skin *self, skin_texture *texture, throng_error *error)
{
    const struct aiTexture *embedded = find_embedded(self->source.scene, texture->name);
    // An embedded image that is still encoded has no height, and its length in bytes as its width.
    if (embedded && !embedded->mHeight)
        return thg_io_decode_image((span){(const char *)embedded->pcData, embedded->mWidth}, &texture->width,
                                   &texture->height, &texture->pixels, error);
    // An FBX file often has a path on the artist's own machine, with the image now beside it.
    buffer bytes;
    if (thg_io_read_linked_file(self->path, texture->name, &bytes, NULL) != THRONG_OK)
        TRY(thg_io_read_linked_file(self->path, file_name(texture->name), &bytes, error));
    throng_status status = thg_io_decode_image((span){bytes.data, bytes.length}, &texture->width, &texture->height,
                                               &texture->pixels, error);
    free(bytes.data);
    return status;
}

// Gives the index of the texture that is like `wanted`, and adds it if it is new. One that cannot be read gets a
// warning, and the index NO_TEXTURE.
static throng_status add_texture(skin *self, const char *name, skin_texture wanted, int32_t *index)
{
    for (size_t i = 0; i < self->texture_count; i++) {
        const skin_texture *known = &self->textures[i];
        if (strcmp(known->name, name) != 0 || known->wrap[0] != wanted.wrap[0] || known->wrap[1] != wanted.wrap[1] ||
            known->has_cutouts != wanted.has_cutouts)
            continue;
        *index = known->pixels ? (int32_t)i : NO_TEXTURE;
        return THRONG_OK;
    }
    skin_texture *textures =
        thg_io_grow_array(self->textures, &self->texture_capacity, self->texture_count + 1, sizeof *textures);
    if (!textures) return NO_MEMORY(self->error);
    self->textures = textures;
    skin_texture *added = &textures[self->texture_count++];
    *added = wanted;
    added->name = strdup(name);
    throng_error failure;
    throng_status status = added->name ? read_image(self, added, &failure) : THRONG_ERROR_MEMORY;
    if (status == THRONG_ERROR_MEMORY) return NO_MEMORY(self->error);
    if (status != THRONG_OK)
        thg_io_skin_warn(self, "the texture \"%.64s\" is left out: %s", file_name(name), failure.message);
    *index = status == THRONG_OK ? (int32_t)self->texture_count - 1 : NO_TEXTURE;
    return THRONG_OK;
}

static double element_or(const json_t *array, size_t index, double fallback)
{
    return json_is_number(json_array_get(array, index)) ? json_number_value(json_array_get(array, index)) : fallback;
}

// Reads a KHR_texture_transform, which scales, then turns, and then offsets. Quantised coordinates depend on it.
static void read_transform(const json_t *extension, texture_use *use)
{
    const json_t *offset = json_object_get(extension, "offset"), *scale = json_object_get(extension, "scale"),
                 *channel = json_object_get(extension, "texCoord");
    double angle = json_number_value(json_object_get(extension, "rotation")), sine = sin(angle), cosine = cos(angle);
    double across = element_or(scale, 0, 1), down = element_or(scale, 1, 1);
    const double matrix[2][3] = {{cosine * across, sine * down, element_or(offset, 0, 0)},
                                 {-sine * across, cosine * down, element_or(offset, 1, 0)}};
    memcpy(use->matrix, matrix, sizeof matrix);
    if (json_is_integer(channel)) use->channel = (unsigned)json_integer_value(channel);
}

throng_status thg_io_skin_find_texture(skin *self, const struct aiMesh *mesh, texture_use *use)
{
    const struct aiMaterial *material = thg_io_mesh_material(&self->source, mesh);
    const json_t *json = thg_io_gltf_material(&self->source, mesh),
                 *info = json_object_get(json_object_get(json, "pbrMetallicRoughness"), "baseColorTexture");
    const char *alpha_mode = json_string_value(json_object_get(json, "alphaMode"));
    skin_texture wanted = {.has_cutouts = alpha_mode && strcmp(alpha_mode, "OPAQUE") != 0};
    struct aiString name = {0};
    enum aiTextureMapMode wrap[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    *use = (texture_use){NO_TEXTURE};
    static const enum aiTextureType types[] = {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR};
    for (size_t i = 0; material && !name.length && i < COUNT_OF(types); i++)
        (void)aiGetMaterialTexture(material, types[i], 0, &name, NULL, &use->channel, NULL, NULL, wrap, NULL);
    read_transform(gltf_extension(info, "KHR_texture_transform"), use);
    if (use->channel >= AI_MAX_NUMBER_OF_TEXTURECOORDS || !mesh->mTextureCoords[use->channel]) use->channel = 0;
    if (info && !name.length) thg_io_skin_warn(self, "a texture is left out, because it is not a PNG or a JPEG");
    if (!name.length || !mesh->mTextureCoords[use->channel]) return THRONG_OK;
    memcpy(wanted.wrap, wrap, sizeof wanted.wrap);
    return add_texture(self, name.data, wanted, &use->texture);
}
