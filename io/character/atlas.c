// Gives a character one texture, so that it is drawn in one call. Where its materials have several, the part of each
// that is used is copied into an atlas, packed in shelves, and the texture coordinates are moved to match.
#include "character/skin.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The longest side of an atlas, and the texels round each patch that keep filtering from reaching the next.
enum { MAX_ATLAS_SIDE = 8192, PADDING = 8 };

// The part of one texture that is used, and its place in the atlas.
typedef struct patch {
    const skin_texture *texture; // Null for the white patch of the vertices that have none.
    bool is_used;
    double low[2], high[2];    // In the texture's texels. They lie outside it where it repeats.
    double size[2], corner[2]; // In the atlas's texels, with the padding.
} patch;

static double side_of(const skin_texture *texture, int axis)
{
    return !texture ? 0 : axis ? texture->height : texture->width;
}

// Finds the part of each texture that vertices use. The white patch comes first.
static void measure_patches(const skin *self, patch *patches)
{
    for (size_t i = 0; i < self->vertex_count; i++) {
        const vertex_attributes *vertex = &self->vertices[i].attributes;
        patch *own = &patches[vertex->texture + 1];
        own->texture = vertex->texture == NO_TEXTURE ? NULL : &self->textures[vertex->texture];
        for (int axis = 0; axis < 2; axis++) {
            double at = vertex->texcoord[axis] * side_of(own->texture, axis);
            own->low[axis] = own->is_used ? fmin(own->low[axis], floor(at)) : floor(at);
            own->high[axis] = own->is_used ? fmax(own->high[axis], ceil(at)) : ceil(at);
        }
        own->is_used = true;
    }
}

// Places the patches in rows, each shrunk by `reduction`. `size` receives the atlas's.
static void pack_patches(patch *patches, size_t count, double reduction, double size[2])
{
    double area = 0, row_width = 0, x = 0, top = 0;
    for (patch *each = patches; each < patches + count; each++) {
        for (int axis = 0; each->is_used && axis < 2; axis++)
            each->size[axis] = ceil((each->high[axis] - each->low[axis]) / reduction) + 2 * PADDING;
        area += each->size[0] * each->size[1];
        row_width = fmax(row_width, each->size[0]);
    }
    row_width = fmax(row_width, fmin(1.5 * sqrt(area), MAX_ATLAS_SIDE));
    size[0] = size[1] = 0;
    for (patch *each = patches; each < patches + count; each++) {
        if (x + each->size[0] > row_width) x = 0, top = size[1];
        each->corner[0] = x, each->corner[1] = top;
        x += each->size[0];
        size[0] = fmax(size[0], x);
        size[1] = fmax(size[1], top + each->size[1]);
    }
}

// Returns the column or the row of a texture that a texel anywhere shows.
static size_t wrap_texel(double texel, int side, enum aiTextureMapMode mode)
{
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) return (size_t)fmin(fmax(texel, 0), side - 1);
    double period = mode == aiTextureMapMode_Mirror ? 2.0 * side : side, at = texel - period * floor(texel / period);
    return (size_t)(at < side ? at : period - 1 - at);
}

static void copy_patch(const patch *self, double reduction, throng_character *character)
{
    const skin_texture *texture = self->texture;
    for (size_t y = 0; y < (size_t)self->size[1]; y++) {
        uint8_t(*row)[4] = character->texture + ((size_t)self->corner[1] + y) * (size_t)character->texture_width +
                           (size_t)self->corner[0];
        if (!texture) memset(row, UINT8_MAX, (size_t)self->size[0] * sizeof *row);
        for (size_t x = 0; texture && x < (size_t)self->size[0]; x++) {
            size_t column = wrap_texel(floor(self->low[0] + ((double)x - PADDING + 0.5) * reduction), texture->width,
                                       texture->wrap[0]),
                   line = wrap_texel(floor(self->low[1] + ((double)y - PADDING + 0.5) * reduction), texture->height,
                                     texture->wrap[1]);
            memcpy(row[x], texture->pixels[line * (size_t)texture->width + column], sizeof *row);
            if (!texture->has_cutouts) row[x][3] = UINT8_MAX;
        }
    }
}

static throng_status allocate_texture(throng_character *character, double width, double height, throng_error *error)
{
    character->texture_width = (int32_t)width;
    character->texture_height = (int32_t)height;
    character->texture = thg_io_allocate_zeroed((size_t)(width * height), sizeof *character->texture);
    return character->texture ? THRONG_OK : NO_MEMORY(error);
}

static throng_status make_atlas(const skin *self, patch *patches, size_t count, throng_character *character)
{
    double reduction = 1, size[2];
    pack_patches(patches, count, reduction, size);
    while (size[0] > MAX_ATLAS_SIDE || size[1] > MAX_ATLAS_SIDE) {
        reduction *= 2;
        if (reduction > 1e12)
            return FAIL(self->error, THRONG_ERROR_LIMIT, "its %zu textures do not fit the limit of %d texels a side",
                        count - 1, MAX_ATLAS_SIDE);
        pack_patches(patches, count, reduction, size);
    }
    if (reduction > 1)
        thg_io_skin_warn(self, "its textures are shrunk to 1/%.0f, to fit in one of %d texels a side", reduction,
                         MAX_ATLAS_SIDE);
    TRY(allocate_texture(character, size[0], size[1], self->error));
    // The gaps are opaque, so that the smaller copies that an engine makes of the atlas get no holes from them.
    memset(character->texture, UINT8_MAX, (size_t)(size[0] * size[1]) * sizeof *character->texture);
    for (size_t i = 0; i < count; i++) copy_patch(&patches[i], reduction, character);
    for (size_t i = 0; i < self->vertex_count; i++) {
        const patch *own = &patches[self->vertices[i].attributes.texture + 1];
        for (int axis = 0; axis < 2; axis++) {
            double texel = (character->texcoords[i][axis] * side_of(own->texture, axis) - own->low[axis]) / reduction;
            character->texcoords[i][axis] = (float)((own->corner[axis] + PADDING + texel) / size[axis]);
        }
    }
    return THRONG_OK;
}

// Whether a patch's texture looks the same when it repeats, as a character's does.
static bool can_repeat(const patch *self)
{
    for (int axis = 0; axis < 2; axis++)
        if (self->texture->wrap[axis] != aiTextureMapMode_Wrap &&
            (self->low[axis] < 1 || self->high[axis] > side_of(self->texture, axis) - 1))
            return false;
    return true;
}

static throng_status copy_texture(const skin_texture *texture, throng_character *character, throng_error *error)
{
    TRY(allocate_texture(character, texture->width, texture->height, error));
    size_t count = (size_t)texture->width * (size_t)texture->height;
    memcpy(character->texture, texture->pixels, count * sizeof *texture->pixels);
    for (size_t i = 0; !texture->has_cutouts && i < count; i++) character->texture[i][3] = UINT8_MAX;
    return THRONG_OK;
}

throng_status thg_io_skin_make_texture(const skin *self, throng_character *character)
{
    if (!self->has_texcoords) return THRONG_OK;
    character->texcoords = thg_io_allocate_zeroed(self->vertex_count, sizeof *character->texcoords);
    if (!character->texcoords) return NO_MEMORY(self->error);
    for (size_t i = 0; i < self->vertex_count; i++)
        memcpy(character->texcoords[i], self->vertices[i].attributes.texcoord, sizeof *character->texcoords);
    size_t count = self->texture_count + 1, used = 0;
    patch *patches = thg_io_allocate_zeroed(count, sizeof *patches);
    if (!patches) return NO_MEMORY(self->error);
    measure_patches(self, patches);
    const patch *last = NULL;
    for (size_t i = 0; i < count; i++)
        if (patches[i].is_used) last = &patches[i], used++;
    throng_status status = THRONG_OK;
    if (last && last->texture)
        status = used == 1 && can_repeat(last) ? copy_texture(last->texture, character, self->error)
                                               : make_atlas(self, patches, count, character);
    free(patches);
    return status;
}
