// The shared code of the resources that hold Throng's parameters.
#include "resources/tunables.h"

#include <stdio.h>

static const def_properties *properties_of(const tunables *resource) { return resource->instance.def->data; }

void tunables_init(void *self)
{
    tunables *resource = self;
    const throng_param_table *table = throng_param_table_find(properties_of(resource)->table);
    throng_params_init(table, &resource->def, throng_param_table_size(table));
}

void tunables_changed(void *self)
{
    ((tunables *)self)->revision++;
    gd_emit(gd_self(self), "changed");
}

static gd_value get_in_pixels(gd_invocation call) { return gd_bool(((tunables *)call.self)->in_pixels); }

// A file holds the converted lengths, so loading it sets only the flag.
static gd_value load_in_pixels(gd_invocation call)
{
    tunables *resource = call.self;
    resource->in_pixels = gd_to_bool(call.args[0]);
    resource->revision++;
    return gd_nil();
}

static gd_value set_in_pixels(gd_invocation call)
{
    tunables *resource = call.self;
    const char *table = properties_of(resource)->table;
    bool in_pixels = gd_to_bool(call.args[0]);
    if (in_pixels == resource->in_pixels) return gd_nil();
    replace_defaults(throng_param_table_find(table), &resource->def, defaults_of(table, in_pixels ? 3 : 2),
                     defaults_of(table, in_pixels ? 2 : 3));
    resource->in_pixels = in_pixels;
    tunables_changed(resource);
    gd_emit(gd_self(resource), "property_list_changed");
    return gd_nil();
}

void tunables_bind(gd_class *class)
{
    gd_bind_property(class,
                     (gd_property){"in_pixels: bool",
                                   "Whether its lengths are shown in pixels. Turning it on converts those that have "
                                   "their defaults, at 32 pixels to a metre. A 2D world reads every length that you "
                                   "set as pixels either way.",
                                   .usage = GD_USAGE_EDITOR, .get = get_in_pixels, .set = set_in_pixels});
    gd_bind_property(class, (gd_property){"_in_pixels: bool", .usage = GD_USAGE_STORAGE | GD_USAGE_INTERNAL,
                                          .get = get_in_pixels, .set = load_in_pixels});
    def_properties properties = *(const def_properties *)gd_class_def_of(class)->data;
    properties.offset = offsetof(tunables, def);
    properties.changed = tunables_changed;
    bind_def_properties(class, properties);
}

typedef struct length_search {
    const char *name;
    def_field found;
} length_search;

static void match_length(const def_field *field, void *context)
{
    length_search *search = context;
    if (field_is_length(field) && strcmp(field->name, search->name) == 0) search->found = *field;
}

// The field of a property that is shown in pixels. For any other its row is null.
static def_field find_pixel_field(const tunables *resource, const char *name)
{
    length_search search = {.name = name};
    uint32_t offset = 0;
    if (resource->in_pixels)
        visit_fields(shown_table(properties_of(resource), &offset), "", NULL, match_length, &search);
    search.found.offset += offset;
    return search.found;
}

void tunables_present(void *self, gd_presentation *property)
{
    def_field field = find_pixel_field(self, property->name);
    if (field.row) property->hint_text = range_hint(&field, true);
}

gd_value tunables_revert(void *self, const char *property)
{
    def_field field = find_pixel_field(self, property);
    return field.row ? field_get(&field, 3, defaults_of(properties_of(self)->table, 2)) : gd_nil();
}

uint64_t tunables_stamp(uint64_t stamp, gd_value resource)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15; // 2^64 over the golden ratio
    const tunables *held = gd_instance_of(resource, NULL);
    return held ? ((stamp + held->instance.id) * multiplier + held->revision) * multiplier : stamp * multiplier + 1;
}

const char *resource_name_of(gd_value resource)
{
    const char *name = gd_to_text(gd_call(resource, "get_name"));
    if (*name || gd_to_bool(gd_call(resource, "is_built_in"))) return name;
    return gd_to_text(gd_call(gd_call(gd_call(resource, "get_path"), "get_file"), "get_basename"));
}

bool tunables_read(gd_value resource, const throng_world *world, int dimensions, void *def)
{
    const tunables *held = gd_instance_of(resource, NULL);
    if (!held) return true;
    if (held->in_pixels && dimensions == 3) {
        gd_error("a %s is in pixels, so a 3D world cannot use it.", held->instance.def->name);
        return false;
    }
    const def_properties *properties = properties_of(held);
    const throng_param_table *whole = throng_param_table_find(properties->table);
    size_t size = throng_param_table_size(whole);
    char *copy = memcpy(gd_scratch(1, size), &held->def, size);
    if (dimensions == 2 && !held->in_pixels) {
        void *scaled = gd_scratch(1, size);
        throng_world_get_defaults(world, properties->table, scaled, size, NULL);
        replace_defaults(whole, copy, defaults_of(properties->table, 3), scaled);
    }
    uint32_t offset, name_offset;
    const throng_param_table *shown = shown_table(properties, &offset);
    const char *name = resource_name_of(resource);
    if (*name && throng_param_find(shown, "name", &name_offset))
        snprintf(copy + offset + name_offset, THRONG_NAME_SIZE, "%s", name);
    memcpy((char *)def + offset, copy + offset, throng_param_table_size(shown));
    return true;
}

void tunables_adopt(gd_value resource, int dimensions)
{
    if (dimensions == 2 && !gd_is_nil(resource) && gd_in_editor()) gd_set(resource, "in_pixels", gd_bool(true));
}
