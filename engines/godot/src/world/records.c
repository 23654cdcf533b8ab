// Converts what the C API gives into Godot's values.
#include "world/records.h"

gd_value value_at(const world_node *world, int kind, const void *at)
{
    const uint32_t *words = at;
    switch (kind) {
    case VALUE_BOOL: return gd_bool(*words);
    case VALUE_INT: return gd_int(*(const int32_t *)at);
    case VALUE_INT64: return id_value(words[0], words[1]);
    case VALUE_FLOAT: return gd_float(*(const float *)at);
    case VALUE_POINT: return point_value(world->instance.dimensions, *(const throng_vec3 *)at);
    case VALUE_PLANAR: return planar_value(world->instance.dimensions, *(const throng_vec2 *)at);
    case VALUE_ARCHETYPE: return world_archetype_of(world, *(const throng_archetype_id *)at);
    case VALUE_REF: return world_thing_value(world, *(const throng_ref *)at);
    default:
        return words[1] ? world_thing_value(world, (throng_ref){kind - VALUE_ID_OF, words[0], words[1]}) : gd_nil();
    }
}

gd_value record_value(const world_node *world, const record_member *members, const void *record)
{
    gd_value dictionary = gd_empty(GD_DICTIONARY);
    for (; members->kind; members++)
        gd_put(dictionary, members->name, value_at(world, members->kind, (const char *)record + members->offset));
    return dictionary;
}

gd_value records_value(const world_node *world, const record_member *members, throng_event_array records)
{
    gd_value array = gd_typed_array(GD_DICTIONARY, "");
    for (int32_t i = 0; i < records.count; i++)
        gd_append(array, record_value(world, members, throng_event_at(records, i)));
    return array;
}

const char *with_keys(const char *help, const record_member *members)
{
    for (int i = 0; members[i].kind; i++)
        help = gd_format("%s%s[code]%s[/code]", help, i ? ", " : " Its keys are ", members[i].name);
    return gd_format("%s.", help);
}
