// Turns the values of defs into JSON, by their parameter tables.
#include "session/override.h"

json_t *number_json(float value)
{
    char text[32] = "";
    for (int digits = 1; digits <= 9 && (digits == 1 || strtof(text, NULL) != value); digits++)
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
    return value == floorf(value) && fabsf(value) < 1e9f ? json_integer((json_int_t)value)
                                                         : json_real(strtod(text, NULL));
}

static json_t *value_json(const throng_param *row, const char *field);

// A group of parameters as a JSON object, or as an array if its rows are numbered.
static json_t *group_json(const throng_param_table *table, const char *field)
{
    bool is_array = throng_param_find(table, "0", NULL) != NULL;
    json_t *group = is_array ? json_array() : json_object();
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)) != NULL; i++) {
        if (!param_is_editable(row)) continue;
        json_t *value = value_json(row, field + row->offset);
        (void)(is_array ? json_array_append_new(group, value) : json_object_set_new(group, row->name, value));
    }
    return group;
}

static json_t *value_json(const throng_param *row, const char *field)
{
    const void *value = field;
    const float *parts = value;
    switch (row->type) {
    case THRONG_PARAM_BOOL: return json_boolean(*(const throng_bool *)value);
    case THRONG_PARAM_INT: return json_integer(*(const int32_t *)value);
    case THRONG_PARAM_MASK: return json_integer(*(const uint32_t *)value);
    case THRONG_PARAM_UINT64: return json_sprintf("%llu", (unsigned long long)*(const uint64_t *)value);
    case THRONG_PARAM_ENUM: return json_string(row->choices[*(const int32_t *)value]);
    case THRONG_PARAM_GROUP: return group_json(row->table, field);
    case THRONG_PARAM_VEC3:
        return json_pack("[ooo]", number_json(parts[0]), number_json(parts[1]), number_json(parts[2]));
    case THRONG_PARAM_RANGE:
        if (parts[0] != parts[1]) return json_pack("[oo]", number_json(parts[0]), number_json(parts[1]));
        break;
    default: break;
    }
    return number_json(parts[0]);
}

json_t *parameter_json(throng_ref object, const any_def *def, const char *path)
{
    uint32_t offset;
    const throng_param *row = throng_param_find(editable_table(object), path, &offset);
    return value_json(row, (const char *)def + offset);
}

// A director's mix as a scene writes it, with archetypes by name.
static json_t *mix_json(const throng_world *world, const throng_director_def *def)
{
    json_t *mix = json_array();
    for (const throng_mix_entry *entry = def->mix; entry < def->mix + THRONG_MAX_MIX; entry++) {
        throng_archetype_def archetype = throng_default_archetype_def();
        if (throng_archetype_get(world, entry->archetype, &archetype, NULL) == THRONG_OK)
            json_array_append_new(
                mix, json_pack("{ss so}", "archetype", archetype.name, "weight", number_json(entry->weight)));
    }
    return mix;
}

// The JSON for the value at `key`. A scene can only give an array whole, so a key inside an array is cut back to the
// array's own.
static json_t *scene_value(const throng_world *world, throng_ref object, const any_def *def, char *key)
{
    char *digit = key;
    while ((digit = strchr(digit, '.')) != NULL && (digit[1] < '0' || digit[1] > '9')) digit++;
    if (digit) *digit = 0;
    if (strcmp(key, "point_count") == 0) memcpy(key, "points", sizeof "points");
    if (strcmp(key, "mix") == 0) return mix_json(world, &def->director);
    json_t *value = parameter_json(object, def, key);
    while (strcmp(key, "points") == 0 && json_array_size(value) > (size_t)def->spawner.point_count)
        json_array_remove(value, json_array_size(value) - 1);
    return value;
}

char *make_override(const char *key, const char *name, json_t *value)
{
    char *text = check_alloc(json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9)));
    size_t size = strlen(key) + (name ? strlen(name) : 0) + strlen(text) + sizeof ".=";
    char *scene_override = check_alloc(malloc(size));
    (void)snprintf(scene_override, size, "%s%s%s=%s", key, name ? "." : "", name ? name : "", text);
    json_decref(value);
    free(text);
    return scene_override;
}

char *parameter_override(const throng_world *world, throng_ref object, const char *entity_key, const any_def *def,
                         const char *path)
{
    if (object.kind > 0 && !*entity_key) return NULL;
    char key[2 * THRONG_NAME_SIZE], name[128];
    if (object.kind != KIND_ARCHETYPE)
        (void)snprintf(key, sizeof key, "%s",
                       object.kind == KIND_BAKE       ? "level.bake"
                       : object.kind == KIND_SETTINGS ? "settings"
                                                      : entity_key);
    else if (strpbrk(def->archetype.name, ".["))
        (void)snprintf(key, sizeof key, "archetypes[%s]", def->archetype.name);
    else
        (void)snprintf(key, sizeof key, "archetypes.%s", def->archetype.name);
    (void)snprintf(name, sizeof name, "%s", path);
    json_t *value = scene_value(world, object, def, name);
    return make_override(key, name, value);
}
