#include "session/editable.h"

// The kinds that have a def, and a call to get it and one to set it.
#define THINGS(X)         \
    X(target, TARGET)     \
    X(modifier, MODIFIER) \
    X(prop, PROP) X(trigger, TRIGGER) X(turret, TURRET) X(director, DIRECTOR) X(spawner, SPAWNER) X(link, LINK)

// What a prop or the bake has made is edited through that.
static bool is_derived(const throng_world *world, throng_ref thing, const ref_list *props)
{
    any_def def;
    if (thing.kind == THRONG_KIND_LINK) return subject_get(world, NULL, thing, &def) && def.link.baked;
    return thing.kind == THRONG_KIND_MODIFIER && modifier_is_of_a_prop(world, thing, props);
}

void subjects_list(const throng_world *world, ref_list *subjects)
{
#define KIND_OF(name, KIND) THRONG_KIND_##KIND,
    static const throng_kind kinds[] = {THINGS(KIND_OF)};
    subjects->count = 0;
    LIST_ADD(*subjects, (throng_ref){KIND_SETTINGS, 0, 0});
    if (throng_world_surface(world)) LIST_ADD(*subjects, (throng_ref){KIND_BAKE, 0, 0});
    for (int32_t i = 1; i <= throng_archetype_count(world); i++)
        LIST_ADD(*subjects, (throng_ref){KIND_ARCHETYPE, (uint32_t)i, 0});
    ref_list things = {0}, props = {0};
    list_things(world, THRONG_KIND_PROP, &props);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        list_things(world, kinds[kind], &things);
        for (size_t i = 0; i < things.count; i++)
            if (!is_derived(world, things.items[i], &props)) LIST_ADD(*subjects, things.items[i]);
    }
    free(things.items);
    free(props.items);
}

const throng_param_table *subject_table(throng_ref subject)
{
#define TABLE_OF(name, KIND) \
    case THRONG_KIND_##KIND: return throng_param_table_find(#name "_def");
    switch (subject.kind) {
        THINGS(TABLE_OF)
    case KIND_ARCHETYPE: return throng_param_table_find("archetype_def");
    case KIND_BAKE: return throng_param_table_find("bake_def");
    default: return throng_param_table_find("settings");
    }
}

bool subject_get(const throng_world *world, const throng_bake_def *bake, throng_ref subject, any_def *def)
{
#define GET(name, KIND) \
    case THRONG_KIND_##KIND: return throng_##name##_get(world, ID_OF(name, subject), &def->name, NULL) == THRONG_OK;
    const throng_param_table *table = subject_table(subject);
    throng_params_init(table, def, throng_param_table_size(table));
    switch (subject.kind) {
        THINGS(GET)
    case KIND_ARCHETYPE:
        return throng_archetype_get(world, (throng_archetype_id){subject.index}, &def->archetype, NULL) == THRONG_OK;
    case KIND_BAKE:
        if (bake) def->bake = *bake;
        return bake != NULL;
    default: return throng_world_get_settings(world, &def->settings, NULL) == THRONG_OK;
    }
}

throng_status subject_set(throng_world *world, throng_bake_def *bake, throng_ref subject, const any_def *def)
{
#define SET(name, KIND) \
    case THRONG_KIND_##KIND: return throng_##name##_set(world, ID_OF(name, subject), &def->name);
    switch (subject.kind) {
        THINGS(SET)
    case KIND_ARCHETYPE: return throng_archetype_set(world, (throng_archetype_id){subject.index}, &def->archetype);
    case KIND_BAKE:
        TRY(throng_world_bake(world, &def->bake));
        *bake = def->bake;
        return THRONG_OK;
    default: return throng_world_set_settings(world, &def->settings);
    }
}

throng_scene_place subject_title(const throng_world *world, const throng_stage *stage, throng_ref subject)
{
    throng_scene_place title = {.size = sizeof title};
    any_def def;
    const char *kind = subject.kind == KIND_SETTINGS    ? "settings"
                       : subject.kind == KIND_BAKE      ? "bake"
                       : subject.kind == KIND_ARCHETYPE ? "archetype"
                                                        : throng_kind_name(subject.kind);
    if (stage) throng_stage_locate(stage, subject, &title, NULL);
    if ((subject.kind == KIND_ARCHETYPE || subject.kind == THRONG_KIND_TARGET) &&
        subject_get(world, NULL, subject, &def))
        memcpy(title.name, subject.kind == KIND_ARCHETYPE ? def.archetype.name : def.target.name, sizeof title.name);
    if (!*title.name && subject.kind != KIND_SETTINGS && subject.kind != KIND_BAKE)
        (void)snprintf(title.name, sizeof title.name, "%u", subject.index);
    (void)snprintf(title.key, sizeof title.key, "%s", kind);
    return title;
}

bool row_is_offered(const throng_param *row)
{
    if (row->offset == offsetof(throng_link_def, baked) && strcmp(row->name, "baked") == 0) return false;
    if (row->type != THRONG_PARAM_GROUP) return row->type != THRONG_PARAM_OPAQUE && row->type != THRONG_PARAM_NAME;
    const throng_param *inner;
    for (int32_t i = 0; (inner = throng_param_at(row->table, i)) != NULL; i++)
        if (row_is_offered(inner)) return true;
    return false;
}

// With as few digits as give the same float back.
static json_t *number_json(float value)
{
    char text[32] = "";
    for (int digits = 1; digits <= 9 && (digits == 1 || strtof(text, NULL) != value); digits++)
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
    return value == floorf(value) && fabsf(value) < 1e9f ? json_integer((json_int_t)value)
                                                         : json_real(strtod(text, NULL));
}

static json_t *value_json(const throng_param *row, const char *field);

static json_t *group_json(const throng_param_table *table, const char *field)
{
    bool is_array = throng_param_find(table, "0", NULL) != NULL;
    json_t *group = is_array ? json_array() : json_object();
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)) != NULL; i++) {
        if (!row_is_offered(row)) continue;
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

static json_t *mix_json(const throng_world *world, const throng_director_def *def)
{
    json_t *mix = json_array();
    for (const throng_mix_entry *entry = def->mix; entry < def->mix + THRONG_MAX_MIX; entry++) {
        throng_archetype_def kind = throng_default_archetype_def();
        if (throng_archetype_get(world, entry->archetype, &kind, NULL) == THRONG_OK)
            json_array_append_new(mix,
                                  json_pack("{ss so}", "archetype", kind.name, "weight", number_json(entry->weight)));
    }
    return mix;
}

// A scene gives an array whole, so `key` is cut short at one.
static json_t *scene_value(const throng_world *world, throng_ref subject, const any_def *def, char *key)
{
    char *digit = key;
    while ((digit = strchr(digit, '.')) != NULL && (digit[1] < '0' || digit[1] > '9')) digit++;
    if (digit) *digit = 0;
    if (strcmp(key, "point_count") == 0) memcpy(key, "points", sizeof "points");
    if (strcmp(key, "mix") == 0) return mix_json(world, &def->director);
    uint32_t offset;
    const throng_param *row = throng_param_find(subject_table(subject), key, &offset);
    json_t *value = value_json(row, (const char *)def + offset);
    while (strcmp(key, "points") == 0 && json_array_size(value) > (size_t)def->spawner.point_count)
        json_array_remove(value, json_array_size(value) - 1);
    return value;
}

char *subject_assignment(const throng_stage *stage, throng_ref subject, const any_def *def, const char *path)
{
    throng_scene_place place = {.size = sizeof place, .key = "settings"};
    if (subject.kind > 0 && throng_stage_locate(stage, subject, &place, NULL) != THRONG_OK) return NULL;
    char key[128];
    (void)snprintf(key, sizeof key, "%s", path);
    json_t *value = scene_value(throng_stage_world(stage), subject, def, key);
    char *text = must_have(json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9)));
    const char *name = def->archetype.name;
    json_t *whole = subject.kind != KIND_ARCHETYPE
                        ? json_sprintf("%s.%s=%s", subject.kind == KIND_BAKE ? "level.bake" : place.key, key, text)
                    : strpbrk(name, ".[") ? json_sprintf("archetypes[%s].%s=%s", name, key, text)
                                          : json_sprintf("archetypes.%s.%s=%s", name, key, text);
    char *assignment = must_have(strdup(json_string_value(must_have(whole))));
    json_decref(whole);
    json_decref(value);
    free(text);
    return assignment;
}
