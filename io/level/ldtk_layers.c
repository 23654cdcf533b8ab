// Decides which layers of an LDtk project, and which of their IntGrid values, are walls.
#include "level/ldtk.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_int_grid(const ldtk_layer *layer) { return strcmp(layer->type, "IntGrid") == 0; }

static int compare_numbers(const void *first, const void *second)
{
    uint32_t a = ((const ldtk_value *)first)->number, b = ((const ldtk_value *)second)->number;
    return (a > b) - (a < b);
}

static const char *group_name(const json_t *definition, const json_t *value)
{
    const json_t *groups = json_object_get(definition, "intGridValuesGroups");
    for (size_t i = 0; i < json_array_size(groups); i++)
        if (number_member(json_array_get(groups, i), "uid", -1) == number_member(value, "groupUid", 0))
            return text_member(json_array_get(groups, i), "identifier");
    return "";
}

// Reads the values that the project defines for a layer.
static throng_status read_values(ldtk_layer *layer, const json_t *project, throng_error *error)
{
    const json_t *definitions = json_object_get(json_object_get(project, "defs"), "layers"), *definition = NULL;
    for (size_t i = 0; !definition && i < json_array_size(definitions); i++)
        if (strcmp(text_member(json_array_get(definitions, i), "identifier"), layer->name) == 0)
            definition = json_array_get(definitions, i);
    const json_t *values = json_object_get(definition, "intGridValues");
    layer->values = thg_io_allocate_zeroed(json_array_size(values), sizeof *layer->values);
    if (!layer->values) return NO_MEMORY(error);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        double number = number_member(value, "value", (double)i + 1);
        if (number >= 1 && number <= UINT32_MAX)
            layer->values[layer->value_count++] =
                (ldtk_value){(uint32_t)number, text_member(value, "identifier"), group_name(definition, value)};
    }
    qsort(layer->values, layer->value_count, sizeof *layer->values, compare_numbers);
    return THRONG_OK;
}

throng_status thg_io_ldtk_add_layer(ldtk_layers *self, const json_t *project, const json_t *instance)
{
    const char *name = text_member(instance, "__identifier");
    if (json_object_get(self->indices, name)) return THRONG_OK;
    if (!self->indices) self->indices = json_object();
    ldtk_layer *items = thg_io_grow_array(self->items, &self->capacity, self->count + 1, sizeof *items);
    if (items) self->items = items;
    if (!items || json_object_set_new(self->indices, name, json_integer((json_int_t)self->count)) != 0)
        return NO_MEMORY(self->error);
    ldtk_layer *layer = &items[self->count++];
    *layer = (ldtk_layer){name, text_member(instance, "__type"), number_member(instance, "__gridSize", 1)};
    if (!(layer->tile_pixels >= 1))
        return BAD_MAP(self, "the layer \"%.64s\" has tiles of %g pixels, which cannot be", name, layer->tile_pixels);
    return read_values(layer, project, self->error);
}

ldtk_layer *thg_io_ldtk_layer_of(const ldtk_layers *self, const json_t *instance)
{
    return &self->items[json_integer_value(json_object_get(self->indices, text_member(instance, "__identifier")))];
}

static short_text list_layers(const ldtk_layers *self)
{
    short_text names = {0};
    for (size_t i = 0; i < self->count; i++) thg_io_list_name(&names, self->items[i].name);
    if (!names.length) thg_io_text_append(&names, "none");
    return names;
}

// Adds a value to a list for a message, by its name or else its number.
static void list_value(short_text *list, const ldtk_value *value)
{
    short_text number = {0};
    thg_io_text_append(&number, "%u", value->number);
    thg_io_list_name(list, *value->name ? value->name : number.text);
}

static bool is_number(const char *text) { return *text && strspn(text, "0123456789") == strlen(text); }

// Whether an entry of solid_values names a value.
static bool names_value(const char *entry, const ldtk_value *value)
{
    if (is_number(entry)) return strtoull(entry, NULL, 10) == value->number;
    return *entry && (strcasecmp(entry, value->name) == 0 || strcasecmp(entry, value->group) == 0);
}

static bool def_names_value(const throng_level_file_def *def, const ldtk_value *value)
{
    for (int32_t i = 0; i < def->solid_value_count; i++)
        if (names_value(def->solid_values[i], value)) return true;
    return false;
}

static bool is_named_like_wall(const ldtk_value *value)
{
    name_meaning own = thg_io_name_meaning(value->name);
    return (own != NAME_SAYS_NOTHING ? own : thg_io_name_meaning(value->group)) > NAME_SAYS_NOTHING;
}

static bool has_value_like_wall(const ldtk_layer *layer)
{
    for (size_t i = 0; i < layer->value_count; i++)
        if (is_named_like_wall(&layer->values[i])) return true;
    return false;
}

// Whether a value's name says that it can be walked on. Side views call their walls "ground", so that word counts only
// beside a value that is named like a wall.
static bool is_named_like_floor(const ldtk_value *value, bool layer_has_walls)
{
    static const char *const words[] = {"floor", "door", "ladder", "stair", "path",  "road", "bridge",
                                        "grass", "walk", "open",   "empty", "spawn", "exit"};
    if (is_named_like_wall(value) || thg_io_contains_ignoring_case(value->name, "unwalk")) return false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (thg_io_contains_ignoring_case(value->name, words[i])) return true;
    return thg_io_name_meaning(value->name) == NAME_DENIES_COLLISION ||
           (layer_has_walls && thg_io_contains_ignoring_case(value->name, "ground"));
}

// Makes a layer solid, with every value that is not named like a floor. If all are, the layer's choice overrules them.
static void make_solid(ldtk_layer *layer)
{
    bool has_walls = has_value_like_wall(layer), any = false;
    for (size_t i = 0; i < layer->value_count; i++)
        any |= layer->values[i].is_solid = !is_named_like_floor(&layer->values[i], has_walls);
    for (size_t i = 0; !any && i < layer->value_count; i++) layer->values[i].is_solid = true;
    layer->is_solid = layer->has_solid_other_values = true;
}

static throng_status choose_named_layers(ldtk_layers *self)
{
    for (int32_t i = 0; i < self->def->solid_layer_count; i++) {
        bool is_found = false;
        for (size_t k = 0; k < self->count; k++) {
            if (strcasecmp(self->items[k].name, self->def->solid_layers[i]) != 0) continue;
            make_solid(&self->items[k]);
            is_found = true;
        }
        if (!is_found)
            return BAD_MAP(self, "no layer is named \"%.64s\"; there are: %s", self->def->solid_layers[i],
                           list_layers(self).text);
    }
    return THRONG_OK;
}

// Returns what a layer's name says of it. Layers of tiles and entities named like "wall" are mostly for looks.
static name_meaning meaning_of(const ldtk_layer *layer)
{
    name_meaning meaning = thg_io_name_meaning(layer->name);
    bool can_be_walls = is_int_grid(layer) || (meaning == NAME_SAYS_COLLISION && strcmp(layer->type, "AutoLayer") != 0);
    return can_be_walls ? meaning : NAME_DENIES_COLLISION;
}

// Chooses the layers whose names are the strongest sign of walls; or else the values that are named like walls; or
// else the only IntGrid layer.
static void choose_likely_layers(ldtk_layers *self)
{
    name_meaning strongest = NAME_SAYS_NOTHING;
    size_t unnamed_grids = 0;
    bool has_values_like_walls = false;
    for (size_t i = 0; i < self->count; i++) {
        name_meaning meaning = meaning_of(&self->items[i]);
        if (meaning > strongest) strongest = meaning;
        unnamed_grids += meaning == NAME_SAYS_NOTHING;
        has_values_like_walls |= meaning == NAME_SAYS_NOTHING && has_value_like_wall(&self->items[i]);
    }
    for (size_t i = 0; i < self->count; i++) {
        ldtk_layer *layer = &self->items[i];
        if (meaning_of(layer) != strongest) continue;
        if (strongest > NAME_SAYS_NOTHING || (!has_values_like_walls && unnamed_grids == 1)) {
            make_solid(layer);
            continue;
        }
        for (size_t k = 0; k < layer->value_count; k++)
            layer->is_solid |= layer->values[k].is_solid = is_named_like_wall(&layer->values[k]);
    }
}

// Makes the values that the def names the only walls among the IntGrid layers. A number is looked for in the layers
// that are already solid, and a name in all of them unless the def names the layers too.
static throng_status choose_named_values(ldtk_layers *self)
{
    const throng_level_file_def *def = self->def;
    for (size_t i = 0; i < self->count; i++) {
        self->items[i].has_solid_other_values = false;
        for (size_t k = 0; k < self->items[i].value_count; k++) self->items[i].values[k].is_solid = false;
    }
    for (int32_t entry = 0; entry < def->solid_value_count; entry++) {
        const char *text = def->solid_values[entry];
        short_text candidates = {0};
        bool is_found = false;
        for (size_t i = 0; i < self->count; i++) {
            ldtk_layer *layer = &self->items[i];
            if (!is_int_grid(layer) || (!layer->is_solid && (def->solid_layer_count || is_number(text)))) continue;
            is_found |= is_number(text) && !layer->value_count;
            for (ldtk_value *value = layer->values; value < layer->values + layer->value_count; value++) {
                list_value(&candidates, value);
                if (names_value(text, value)) is_found = value->is_solid = true;
            }
        }
        if (is_found) continue;
        if (!candidates.length)
            return BAD_MAP(self, "it is not clear which layer has the value \"%.64s\"; give solid_layers, out of: %s",
                           text, list_layers(self).text);
        return BAD_MAP(self, "no IntGrid value is \"%.64s\"; there are: %s", text, candidates.text);
    }
    for (size_t i = 0; i < self->count; i++)
        for (size_t k = 0; k < self->items[i].value_count; k++)
            self->items[i].is_solid |= self->items[i].values[k].is_solid;
    return THRONG_OK;
}

throng_status thg_io_ldtk_choose_walls(ldtk_layers *self)
{
    if (self->def->solid_layer_count)
        TRY(choose_named_layers(self));
    else
        choose_likely_layers(self);
    return self->def->solid_value_count ? choose_named_values(self) : THRONG_OK;
}

bool thg_io_ldtk_is_wall(const ldtk_layers *self, ldtk_layer *layer, uint32_t number)
{
    const ldtk_value undefined = {number, "", ""};
    ldtk_value *value = bsearch(&undefined, layer->values, layer->value_count, sizeof undefined, compare_numbers);
    if (!value) return layer->has_solid_other_values || (layer->is_solid && def_names_value(self->def, &undefined));
    value->is_used = true;
    return value->is_solid;
}

// Adds a note on a layer's values, unless all that are used are walls by their names, or by the layer's and being one.
// A layer that is in use but is not solid gets a note too, if other layers were chosen over it.
static void note_values(const ldtk_layers *self, const ldtk_layer *layer, bool project_has_walls)
{
    short_text walls = {0}, open = {0};
    size_t used = 0, guessed = 0;
    for (const ldtk_value *value = layer->values; value < layer->values + layer->value_count; value++) {
        if (!value->is_used) continue;
        list_value(value->is_solid ? &walls : &open, value);
        used++;
        guessed += !is_named_like_wall(value);
    }
    bool is_named = self->def->solid_layer_count || meaning_of(layer) > NAME_SAYS_NOTHING;
    if (layer->is_solid && guessed && (used > 1 || open.length || !is_named))
        thg_io_level_file_add_note(self->file, self->path,
                                   "in the layer \"%.32s\", the walls are %.60s%s%.50s; "
                                   "solid_values chooses others",
                                   layer->name, walls.length ? walls.text : "none", open.length ? ", and not " : "",
                                   open.text);
    if (!layer->is_solid && used && project_has_walls && meaning_of(layer) != NAME_DENIES_COLLISION &&
        !self->def->solid_layer_count)
        thg_io_level_file_add_note(self->file, self->path,
                                   "the layer \"%.64s\" is not read as walls; to have it so, list it in solid_layers",
                                   layer->name);
}

void thg_io_ldtk_note_guesses(const ldtk_layers *self)
{
    bool has_walls = false;
    for (size_t i = 0; i < self->count; i++) has_walls |= self->items[i].is_solid;
    for (size_t i = 0; !self->def->solid_value_count && i < self->count; i++)
        note_values(self, &self->items[i], has_walls);
    if (!has_walls)
        thg_io_level_file_add_note(
            self->file, self->path,
            "nothing in it is named like a wall, so it is all open; give solid_layers, out of: %s",
            list_layers(self).text);
}

void thg_io_ldtk_layers_free(ldtk_layers *self)
{
    for (size_t i = 0; i < self->count; i++) free(self->items[i].values);
    free(self->items);
    json_decref(self->indices);
}
