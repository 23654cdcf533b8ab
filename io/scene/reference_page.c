// Writes the reference page: every key of a scene, as Markdown tables made from the object schemas.
#include "scene/scene.h"
#include "json/values.h"

#include <string.h>

enum { MAX_SCHEMAS = 64 };

typedef struct page_writer {
    throng_write_fn *write;
    void *context;
    // The schemas that get a section, in the order in which they are first mentioned.
    const object_schema *schemas[MAX_SCHEMAS];
    size_t schema_count;
} page_writer;

static void put(const page_writer *out, const char *text) { out->write(text, strlen(text), out->context); }

// Writes a table cell, with Markdown's special characters escaped.
static void put_cell(const page_writer *out, const char *text)
{
    put(out, " ");
    for (; *text; text++) {
        if (strchr("|*<", *text)) put(out, "\\");
        out->write(text, 1, out->context);
    }
    put(out, " |");
}

static short_text describe_param(const throng_param *param)
{
    short_text result = {0};
    const char *kind = param->type == THRONG_PARAM_INT     ? "whole number"
                       : param->type == THRONG_PARAM_RANGE ? "number or [min, max]"
                       : param->type == THRONG_PARAM_VEC3  ? "[x, y, z]"
                                                           : "number";
    switch (param->type) {
    case THRONG_PARAM_BOOL: thg_io_text_append(&result, "true or false"); break;
    case THRONG_PARAM_MASK: thg_io_text_append(&result, "layers"); break;
    case THRONG_PARAM_UINT64: thg_io_text_append(&result, "64-bit whole number"); break;
    case THRONG_PARAM_NAME: thg_io_text_append(&result, "string of up to %d bytes", THRONG_NAME_SIZE - 1); break;
    case THRONG_PARAM_ENUM:
        for (int i = 0; param->choices[i]; i++) thg_io_text_append(&result, "%s`%s`", i ? ", " : "", param->choices[i]);
        break;
    default: thg_io_text_append(&result, "%s %s", kind, thg_io_format_range(param).text);
    }
    return result;
}

static short_text describe_type(const key_schema *key)
{
    if (key->kind == KEY_PARAM) return describe_param(&key->param);
    static const char *const kinds[] = {
        [KEY_TEXT] = "string",
        [KEY_VEC2] = "[x, z] ",
        [KEY_TEXTS] = "array of strings",
        [KEY_POINTS] = "array of [x, y, z]",
        [KEY_OBJECT] = "",
        [KEY_LIST] = "array of ",
        [KEY_MAP] = "object of ",
    };
    short_text result = {0};
    thg_io_text_append(&result, "%s%s%s", key->shorthands & OR_TEXT ? "string or " : "",
                       key->shorthands & OR_BOOL ? "true, false or " : "", kinds[key->kind]);
    if (key->kind == KEY_VEC2) thg_io_text_append(&result, "%s", thg_io_format_range(&key->param).text);
    if (key->schema) thg_io_text_append(&result, "[%s](#%s)", key->schema->name, key->schema->name);
    return result;
}

static short_text describe_default(const key_schema *key)
{
    const throng_param *param = &key->param;
    short_text result = {0}, number = thg_io_format_number(param->initial);
    if (key->required || key->when_absent)
        thg_io_text_append(&result, "%s", key->required ? "required" : key->when_absent);
    else if (param->type == THRONG_PARAM_BOOL)
        thg_io_text_append(&result, "%s", param->initial != 0 ? "true" : "false");
    else if (param->type == THRONG_PARAM_ENUM)
        thg_io_text_append(&result, "`%s`", param->choices[(int)param->initial]);
    else if (param->type == THRONG_PARAM_VEC3)
        thg_io_text_append(&result, "[%s, %s, %s]", number.text, number.text, number.text);
    else if (param->initial_width != 0)
        thg_io_text_append(&result, "[%s, %s]", number.text,
                           thg_io_format_number(param->initial + param->initial_width).text);
    else if (param->type == THRONG_PARAM_MASK && param->initial == UINT32_MAX)
        thg_io_text_append(&result, "all");
    else if (key->kind == KEY_PARAM && param->type != THRONG_PARAM_NAME)
        return number;
    return result;
}

// Queues a section for a schema, unless it already has one.
static void queue_schema(page_writer *out, const object_schema *schema)
{
    for (size_t i = 0; i < out->schema_count; i++)
        if (out->schemas[i] == schema) return;
    if (out->schema_count < MAX_SCHEMAS) out->schemas[out->schema_count++] = schema;
}

// Writes a table row for each key of a schema, and for the keys of its nested groups.
static void put_rows(page_writer *out, const object_schema *schema, const throng_param_table *table, const char *prefix)
{
    key_schema key;
    for (size_t i = 0; thg_io_schema_key_at(schema, table, i, &key); i++) {
        bool group = key.param.type == THRONG_PARAM_GROUP, is_array = thg_io_param_is_array(&key.param);
        short_text name = {0}, nested_prefix = {0};
        thg_io_text_append(&name, "`%s%s`", prefix, key.param.name);
        put(out, "|");
        put_cell(out, name.text);
        put_cell(out, is_array ? "array of objects" : group ? "object" : describe_type(&key).text);
        put_cell(out, group ? "" : describe_default(&key).text);
        put_cell(out, key.param.help);
        put(out, "\n");
        if (key.schema) queue_schema(out, key.schema);
        thg_io_text_append(&nested_prefix, "%s%s%s.", prefix, key.param.name, is_array ? "[]" : "");
        if (group)
            put_rows(out, &(object_schema){0}, is_array ? throng_param_at(key.param.table, 0)->table : key.param.table,
                     nested_prefix.text);
    }
}

throng_status throng_scene_write_reference(throng_write_fn *write, void *context, throng_error *error)
{
    REQUIRE(error, write);
    page_writer out = {write, context, {&thg_io_scene_schema}, 1};
    put(&out, "# Reference\n\n"
              "Every key of a [scene](scenes.md). The keys of settings, archetypes, targets, spawns and bakes are the\n"
              "fields of the C structs, with the same defaults and ranges. A dotted key stands in nested objects.\n"
              "*Layers* are an array of numbers from 0 to 31, or their bits as one number.\n\n"
              "`throng schema --markdown > docs/reference.md` makes this page from the library's parameter tables.\n");
    for (size_t i = 0; i < out.schema_count; i++) {
        const object_schema *schema = out.schemas[i];
        const char *const parts[] = {"\n## ", schema->name, "\n\n", schema->help,
                                     "\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n"};
        for (size_t part = 0; part < COUNT_OF(parts); part++) put(&out, parts[part]);
        put_rows(&out, schema, thg_io_schema_param_table(schema), "");
    }
    return THRONG_OK;
}
