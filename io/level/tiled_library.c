// Reads the tilesets and the templates of a Tiled map, for what they say of collision.
#include "level/tiled.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The names that games give the property that makes something a wall.
static const char *const property_names[] = {"collides", "collide", "collision", "collidable", "solid", "blocked"};

// Reads one property. Older maps keep true and false as texts.
static collision_property read_property(const char *name, const json_t *value)
{
    bool is_about_collision = false;
    for (size_t i = 0; i < COUNT_OF(property_names); i++)
        is_about_collision |= strcasecmp(name, property_names[i]) == 0;
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    // Maps for physics engines, such as Tiled's own examples, mark walls as static bodies.
    if (strcasecmp(name, "bodyType") == 0 && strcasecmp(text, "static") == 0) return PROPERTY_TRUE;
    if (!is_about_collision) return PROPERTY_ABSENT;
    if (json_is_true(value) || json_number_value(value) != 0 || strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0)
        return PROPERTY_TRUE;
    bool is_false =
        json_is_false(value) || json_is_number(value) || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0;
    return is_false ? PROPERTY_FALSE : PROPERTY_ABSENT;
}

collision_property thg_io_tiled_collision_property(const json_t *properties)
{
    collision_property found = PROPERTY_ABSENT;
    for (size_t i = 0; !found && i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const json_t *value = json_object_get(property, "value"),
                     *members = json_is_object(value) ? value : json_object_get(property, "properties");
        // A property whose type is a class has members: an object in JSON, and a list of properties in XML.
        found =
            members ? thg_io_tiled_collision_property(members) : read_property(text_member(property, "name"), value);
    }
    // The members of a class map each name to its value, as all properties did before Tiled 1.2.
    const char *name;
    const json_t *value;
    json_object_foreach((json_t *)properties, name, value)
    {
        if (!found) found = json_is_object(value) ? thg_io_tiled_collision_property(value) : read_property(name, value);
    }
    return found;
}

const char *thg_io_tiled_class(const json_t *thing)
{
    return *text_member(thing, "class") ? text_member(thing, "class") : text_member(thing, "type");
}

bool thg_io_tiled_is_collision_shape(const json_t *object)
{
    bool has_outline = json_object_get(object, "polygon") || json_object_get(object, "polyline") ||
                       number_member(object, "width", 0) != 0 || number_member(object, "height", 0) != 0;
    return has_outline && !json_is_true(json_object_get(object, "point")) && !json_object_get(object, "text") &&
           thg_io_tiled_collision_property(json_object_get(object, "properties")) != PROPERTY_FALSE;
}

// Reads a file that another names. One that cannot be read leaves `root` null and gets a note, since the map may not
// need it. `path` receives its path, which the caller frees.
static throng_status read_linked_file(tiled_library *self, const char *from, const char *name, const char *loss,
                                      char **path, json_t **root)
{
    *root = NULL;
    *path = thg_io_path_relative_to_file(from, name);
    if (!*path) return NO_MEMORY(self->error);
    throng_error failure;
    throng_status status = thg_io_tiled_read_file(*path, root, &failure);
    if (status == THRONG_ERROR_MEMORY) return NO_MEMORY(self->error);
    if (status != THRONG_OK) thg_io_level_file_add_note(self->file, self->path, "%s: %s", loss, failure.message);
    return THRONG_OK;
}

static void add_tile(tiled_tileset *tileset, double id, const json_t *json, const json_t *properties)
{
    if (!(id >= 0 && id <= TILE_ID_BITS)) return;
    tiled_tile *tile = &tileset->tiles[tileset->tile_count++];
    *tile = (tiled_tile){(uint32_t)id, json, NULL, thg_io_tiled_collision_property(properties)};
    const json_t *objects = json_object_get(json_object_get(json, "objectgroup"), "objects");
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (thg_io_tiled_is_collision_shape(json_array_get(objects, i))) tile->shapes = objects;
    tileset->has_walls |= tile_collides(tile);
}

static int compare_ids(const void *first, const void *second)
{
    uint32_t a = ((const tiled_tile *)first)->id, b = ((const tiled_tile *)second)->id;
    return (a > b) - (a < b);
}

// Lists a tileset's tiles. Before Tiled 1.2, the JSON has two objects that map their ids to them and to their
// properties.
static throng_status list_tiles(tiled_tileset *tileset, throng_error *error)
{
    json_t *tiles = json_object_get(tileset->json, "tiles"),
           *properties = json_object_get(tileset->json, "tileproperties");
    tileset->tiles = thg_io_allocate_zeroed(
        json_array_size(tiles) + json_object_size(tiles) + json_object_size(properties), sizeof *tileset->tiles);
    if (!tileset->tiles) return NO_MEMORY(error);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        add_tile(tileset, number_member(tile, "id", -1), tile, json_object_get(tile, "properties"));
    }
    const char *id;
    const json_t *value;
    json_object_foreach(tiles, id, value)
    {
        add_tile(tileset, (double)strtol(id, NULL, 10), value, json_object_get(properties, id));
    }
    json_object_foreach(properties, id, value)
    {
        if (!json_object_get(tiles, id)) add_tile(tileset, (double)strtol(id, NULL, 10), NULL, value);
    }
    qsort(tileset->tiles, tileset->tile_count, sizeof *tileset->tiles, compare_ids);
    return THRONG_OK;
}

// Reads a tileset that the file `from` holds or names.
static throng_status read_tileset(tiled_library *self, const char *from, json_t *entry, tiled_tileset *tileset)
{
    double first = number_member(entry, "firstgid", 1);
    tileset->first_number = first >= 1 && first <= TILE_ID_BITS ? (uint32_t)first : TILE_ID_BITS + 1;
    if (*text_member(entry, "source")) {
        char *path;
        throng_status status = read_linked_file(self, from, text_member(entry, "source"),
                                                "any collision in a tileset is left out", &path, &tileset->json);
        free(path);
        TRY(status);
    } else {
        tileset->json = json_incref(entry);
    }
    return list_tiles(tileset, self->error);
}

static int compare_first_numbers(const void *first, const void *second)
{
    uint32_t a = ((const tiled_tileset *)first)->first_number, b = ((const tiled_tileset *)second)->first_number;
    return (a > b) - (a < b);
}

throng_status thg_io_tiled_read_tilesets(tiled_library *self, const json_t *map)
{
    const json_t *list = json_object_get(map, "tilesets");
    self->tilesets = thg_io_allocate_zeroed(json_array_size(list), sizeof *self->tilesets);
    self->template_indices = json_object();
    if (!self->tilesets || !self->template_indices) return NO_MEMORY(self->error);
    for (size_t i = 0; i < json_array_size(list); i++) {
        TRY(read_tileset(self, self->path, json_array_get(list, i), &self->tilesets[self->tileset_count++]));
        self->has_walls |= self->tilesets[i].has_walls;
    }
    qsort(self->tilesets, self->tileset_count, sizeof *self->tilesets, compare_first_numbers);
    return THRONG_OK;
}

throng_status thg_io_tiled_find_template(tiled_library *self, const char *name, const tiled_template **found)
{
    const json_t *index = json_object_get(self->template_indices, name);
    if (index) {
        *found = &self->templates[json_integer_value(index)];
        return THRONG_OK;
    }
    tiled_template *templates =
        thg_io_grow_array(self->templates, &self->template_capacity, self->template_count + 1, sizeof *templates);
    if (templates) self->templates = templates;
    if (!templates ||
        json_object_set_new(self->template_indices, name, json_integer((json_int_t)self->template_count)) != 0)
        return NO_MEMORY(self->error);
    tiled_template *added = &templates[self->template_count++];
    *added = (tiled_template){0};
    *found = added;
    char *path;
    throng_status status = read_linked_file(self, self->path, name, "the objects of a template lack its name and shape",
                                            &path, &added->json);
    json_t *tileset = json_object_get(added->json, "tileset");
    if (!tileset) tileset = json_array_get(json_object_get(added->json, "tilesets"), 0);
    if (status == THRONG_OK) status = read_tileset(self, path, tileset, &added->tileset);
    free(path);
    return status;
}

placed_tile thg_io_tiled_find_tile(const tiled_tileset *tilesets, size_t count, uint32_t number)
{
    uint32_t id = number & TILE_ID_BITS;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (tilesets[middle].first_number <= id)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low) return (placed_tile){number};
    const tiled_tileset *tileset = &tilesets[low - 1];
    const tiled_tile wanted = {id - tileset->first_number};
    return (placed_tile){number, tileset->json,
                         bsearch(&wanted, tileset->tiles, tileset->tile_count, sizeof wanted, compare_ids)};
}

static void free_tileset(tiled_tileset *tileset)
{
    json_decref(tileset->json);
    free(tileset->tiles);
}

void thg_io_tiled_library_free(tiled_library *self)
{
    for (size_t i = 0; i < self->tileset_count; i++) free_tileset(&self->tilesets[i]);
    for (size_t i = 0; i < self->template_count; i++) {
        free_tileset(&self->templates[i].tileset);
        json_decref(self->templates[i].json);
    }
    free(self->tilesets);
    free(self->templates);
    json_decref(self->template_indices);
}
