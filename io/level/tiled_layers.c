// Lists the layers of a Tiled map, and decides which of them are walls.
#include "level/tiled_map.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool has_type(const json_t *layer, const char *type) { return strcmp(text_member(layer, "type"), type) == 0; }

// Lists a rectangle of a layer's tiles. `holder` is a chunk's object or, in a finite map, the layer itself. Nothing is
// decoded yet, so that a map past the limit is refused before any of it is decompressed.
static throng_status add_chunk(tiled_map *self, int32_t layer, const json_t *holder)
{
    const char *name = self->layers[layer].name;
    tile_area cells = {number_member(holder, "x", 0), number_member(holder, "y", 0),
                       number_member(holder, "width", number_member(self->root, "width", 0)),
                       number_member(holder, "height", number_member(self->root, "height", 0))};
    if (!(cells.width >= 1 && cells.height >= 1 && fabs(cells.x) <= MAX_TILE_COORDINATE &&
          fabs(cells.y) <= MAX_TILE_COORDINATE) ||
        cells.width != floor(cells.width) || cells.height != floor(cells.height))
        return BAD_MAP(self, "the layer \"%.64s\" is %g by %g tiles at (%g, %g), which cannot be", name, cells.width,
                       cells.height, cells.x, cells.y);
    self->tile_count += cells.width * cells.height;
    if (cells.width * cells.height > THRONG_MAX_CELLS || self->tile_count > MAX_TOTAL_TILES)
        return FAIL(
            self->error, THRONG_ERROR_LIMIT,
            "%s: the layer \"%.64s\", of %.0f by %.0f tiles, passes the limit of %d cells, or of 1 GiB for all layers",
            thg_io_path_for_message(self->path), name, cells.width, cells.height, THRONG_MAX_CELLS);
    map_chunk *chunks = thg_io_grow_array(self->chunks, &self->chunk_capacity, self->chunk_count + 1, sizeof *chunks);
    if (!chunks) return NO_MEMORY(self->error);
    self->chunks = chunks;
    chunks[self->chunk_count++] = (map_chunk){layer, cells, json_object_get(holder, "data")};
    return THRONG_OK;
}

static throng_status add_layers(tiled_map *self, const json_t *list, int32_t parent)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i), *chunks = json_object_get(json, "chunks");
        map_layer *layers =
            thg_io_grow_array(self->layers, &self->layer_capacity, self->layer_count + 1, sizeof *layers);
        if (!layers) return NO_MEMORY(self->error);
        self->layers = layers;
        int32_t index = (int32_t)self->layer_count++;
        map_point base = parent < 0 ? (map_point){0, 0} : layers[parent].offset;
        layers[index] =
            (map_layer){json,
                        text_member(json, "name"),
                        parent,
                        {base.x + number_member(json, "offsetx", 0), base.y + number_member(json, "offsety", 0)}};
        bool has_content = has_type(json, "tilelayer") || has_type(json, "objectgroup");
        for (int32_t above = index; has_content && above >= 0; above = layers[above].parent)
            layers[above].has_content = true;
        // An empty layer of an infinite map has no chunks, and in XML some white space for its data.
        bool is_one_chunk = !chunks && json_object_get(json, "data") &&
                            !(is_infinite(self) && thg_io_path_has_extension(self->path, ".tmx"));
        if (has_type(json, "tilelayer") && is_one_chunk) TRY(add_chunk(self, index, json));
        if (has_type(json, "tilelayer") && !is_one_chunk && !chunks && !is_infinite(self))
            return BAD_MAP(self, "the layer \"%.64s\" has no data", layers[index].name);
        for (size_t k = 0; k < json_array_size(chunks); k++) TRY(add_chunk(self, index, json_array_get(chunks, k)));
        TRY(add_layers(self, json_object_get(json, "layers"), index));
    }
    return THRONG_OK;
}

short_text thg_io_tiled_list_layers(const tiled_map *self)
{
    short_text names = {0};
    for (size_t i = 0; i < self->layer_count; i++)
        if (self->layers[i].has_content) thg_io_list_name(&names, self->layers[i].name);
    if (!names.length) thg_io_text_append(&names, "none");
    return names;
}

// Returns what a layer's property, its class or its name says of it.
static name_meaning meaning_of(const map_layer *layer)
{
    collision_property property = thg_io_tiled_collision_property(json_object_get(layer->json, "properties"));
    if (property) return property == PROPERTY_TRUE ? NAME_SAYS_COLLISION : NAME_DENIES_COLLISION;
    name_meaning by_class = thg_io_name_meaning(text_member(layer->json, "class"));
    return by_class != NAME_SAYS_NOTHING ? by_class : thg_io_name_meaning(layer->name);
}

// Marks the layers that the def names as solid, with the layers within them.
static throng_status choose_named_layers(tiled_map *self)
{
    for (int32_t i = 0; i < self->def->solid_layer_count; i++) {
        bool is_found = false;
        for (size_t k = 0; k < self->layer_count; k++) {
            map_layer *layer = &self->layers[k];
            bool matches = layer->has_content && strcasecmp(layer->name, self->def->solid_layers[i]) == 0;
            layer->is_solid |= matches || (layer->parent >= 0 && self->layers[layer->parent].is_solid);
            is_found |= matches;
        }
        if (!is_found)
            return BAD_MAP(self, "no layer of tiles or objects is named \"%.64s\"; there are: %s",
                           self->def->solid_layers[i], thg_io_tiled_list_layers(self).text);
    }
    self->has_walls = true;
    return THRONG_OK;
}

// Marks the layers whose names are the strongest sign of walls as solid, with the layers within them. A map that has a
// layer for collision often has one named "Walls" for their looks.
static void choose_likely_layers(tiled_map *self)
{
    name_meaning strongest = NAME_SAYS_OBSTACLE;
    for (size_t i = 0; i < self->layer_count; i++)
        if (self->layers[i].has_content && meaning_of(&self->layers[i]) > strongest)
            strongest = meaning_of(&self->layers[i]);
    for (size_t i = 0; i < self->layer_count; i++) {
        map_layer *layer = &self->layers[i];
        const map_layer *group = layer->parent < 0 ? &(map_layer){0} : &self->layers[layer->parent];
        name_meaning meaning = meaning_of(layer);
        layer->is_passable = meaning == NAME_DENIES_COLLISION || (group->is_passable && meaning != NAME_SAYS_COLLISION);
        layer->is_solid = layer->has_content && !layer->is_passable && (meaning == strongest || group->is_solid);
        self->has_walls |= layer->is_solid;
        if (!layer->is_solid && !layer->is_passable && meaning > NAME_SAYS_NOTHING &&
            (json_array_size(json_object_get(layer->json, "objects")) ||
             (has_type(layer->json, "imagelayer") && meaning == NAME_SAYS_COLLISION)))
            thg_io_level_file_add_note(
                self->file, self->path, "the layer \"%.64s\" is not read as walls; %s", layer->name,
                layer->has_content ? "to have it so, list it in solid_layers" : "load its image as a PNG mask");
    }
}

// Decodes every chunk, which also finds those that are damaged, and keeps the ones that can hold walls.
static throng_status decode_chunks(tiled_map *self)
{
    for (size_t i = 0; i < self->chunk_count; i++) {
        map_chunk *chunk = &self->chunks[i];
        const map_layer *layer = &self->layers[chunk->layer];
        TRY(thg_io_decode_tiles(self->path, layer->name, layer->json, chunk->data,
                                (size_t)(chunk->cells.width * chunk->cells.height), &chunk->tiles, self->error));
        if (layer->is_solid || (self->library.has_walls && !layer->is_passable)) continue;
        free(chunk->tiles);
        chunk->tiles = NULL;
    }
    return THRONG_OK;
}

throng_status thg_io_tiled_read_layers(tiled_map *self, const json_t *layers)
{
    TRY(add_layers(self, layers, -1));
    TRY(thg_io_tiled_read_tilesets(&self->library, self->root));
    if (self->def->solid_layer_count)
        TRY(choose_named_layers(self));
    else
        choose_likely_layers(self);
    return decode_chunks(self);
}

bool thg_io_tiled_is_wall(tiled_map *self, const map_layer *layer, bool collides)
{
    bool is_restricted = self->def->solid_layer_count > 0;
    self->leaves_walls_out |= collides && is_restricted && !layer->is_solid;
    bool result = layer->is_solid || (collides && !is_restricted && !layer->is_passable);
    self->has_walls |= result;
    return result;
}
