// The reference page: every key of a scene, as Markdown tables made from the forms.
#include "scene/scene.h"
#include "json/values.h"

#include <string.h>

enum { MOST_FORMS = 64 };

typedef struct page {
    throng_write_fn *write;
    void *context;
    const form *forms[MOST_FORMS]; // In the order in which they are first named.
    size_t form_count;
} page;

static void put(const page *out, const char *text) { out->write(text, strlen(text), out->context); }

static void put_cell(const page *out, const char *text)
{
    put(out, " ");
    for (; *text; text++) {
        if (strchr("|*<", *text)) put(out, "\\");
        out->write(text, 1, out->context);
    }
    put(out, " |");
}

static short_text param_words(const throng_param *row)
{
    short_text words = {0};
    const char *kind = row->type == THRONG_PARAM_INT     ? "whole number"
                       : row->type == THRONG_PARAM_RANGE ? "number or [min, max]"
                       : row->type == THRONG_PARAM_VEC3  ? "[x, y, z]"
                                                         : "number";
    switch (row->type) {
    case THRONG_PARAM_BOOL: thg_io_text_append(&words, "true or false"); break;
    case THRONG_PARAM_MASK: thg_io_text_append(&words, "layers"); break;
    case THRONG_PARAM_UINT64: thg_io_text_append(&words, "64-bit whole number"); break;
    case THRONG_PARAM_NAME: thg_io_text_append(&words, "string of up to %d bytes", THRONG_NAME_SIZE - 1); break;
    case THRONG_PARAM_ENUM:
        for (int i = 0; row->choices[i]; i++) thg_io_text_append(&words, "%s`%s`", i ? ", " : "", row->choices[i]);
        break;
    default: thg_io_text_append(&words, "%s %s", kind, thg_io_format_range(row).text);
    }
    return words;
}

static short_text type_words(const key_schema *key)
{
    if (key->shape == SHAPE_PARAM) return param_words(&key->row);
    static const char *const kinds[] = {
        [SHAPE_TEXT] = "string",
        [SHAPE_VEC2] = "[x, z] ",
        [SHAPE_TEXTS] = "array of strings",
        [SHAPE_POINTS] = "array of [x, y, z]",
        [SHAPE_OBJECT] = "",
        [SHAPE_LIST] = "array of ",
        [SHAPE_MAP] = "object of ",
    };
    short_text words = {0};
    thg_io_text_append(&words, "%s%s%s", key->shorthands & OR_TEXT ? "string or " : "",
                       key->shorthands & OR_BOOL ? "true, false or " : "", kinds[key->shape]);
    if (key->shape == SHAPE_VEC2) thg_io_text_append(&words, "%s", thg_io_format_range(&key->row).text);
    if (key->form) thg_io_text_append(&words, "[%s](#%s)", key->form->name, key->form->name);
    return words;
}

static short_text default_words(const key_schema *key)
{
    const throng_param *row = &key->row;
    short_text words = {0}, number = thg_io_format_number(row->initial);
    if (key->required || key->absent)
        thg_io_text_append(&words, "%s", key->required ? "required" : key->absent);
    else if (row->type == THRONG_PARAM_BOOL)
        thg_io_text_append(&words, "%s", row->initial != 0 ? "true" : "false");
    else if (row->type == THRONG_PARAM_ENUM)
        thg_io_text_append(&words, "`%s`", row->choices[(int)row->initial]);
    else if (row->type == THRONG_PARAM_VEC3)
        thg_io_text_append(&words, "[%s, %s, %s]", number.text, number.text, number.text);
    else if (row->type == THRONG_PARAM_MASK && row->initial == UINT32_MAX)
        thg_io_text_append(&words, "all");
    else if (key->shape == SHAPE_PARAM && row->type != THRONG_PARAM_NAME)
        return number;
    return words;
}

static void note_form(page *out, const form *shape)
{
    for (size_t i = 0; i < out->form_count; i++)
        if (out->forms[i] == shape) return;
    if (out->form_count < MOST_FORMS) out->forms[out->form_count++] = shape;
}

static void put_rows(page *out, const form *shape, const throng_param_table *table, const char *prefix)
{
    key_schema key;
    for (size_t i = 0; thg_io_schema_key_at(shape, table, i, &key); i++) {
        bool group = key.row.type == THRONG_PARAM_GROUP, is_array = thg_io_param_is_array(&key.row);
        short_text name = {0}, deeper = {0};
        thg_io_text_append(&name, "`%s%s`", prefix, key.row.name);
        put(out, "|");
        put_cell(out, name.text);
        put_cell(out, is_array ? "array of objects" : group ? "object" : type_words(&key).text);
        put_cell(out, group ? "" : default_words(&key).text);
        put_cell(out, key.row.help);
        put(out, "\n");
        if (key.form) note_form(out, key.form);
        thg_io_text_append(&deeper, "%s%s%s.", prefix, key.row.name, is_array ? "[]" : "");
        if (group)
            put_rows(out, &(form){0}, is_array ? throng_param_at(key.row.table, 0)->table : key.row.table, deeper.text);
    }
}

throng_status throng_scene_write_reference(throng_write_fn *write, void *context, throng_error *error)
{
    REQUIRE(error, write);
    page out = {write, context, {&thg_io_scene_schema}, 1};
    put(&out, "# Reference\n\n"
              "Every key of a [scene](scenes.md). The keys of settings, archetypes, targets, spawns and bakes are the\n"
              "fields of the C structs, with the same defaults and ranges. A dotted key stands in nested objects.\n"
              "*Layers* are an array of numbers from 0 to 31, or their bits as one number.\n\n"
              "`throng schema --markdown > docs/reference.md` makes this page from the library's parameter tables.\n");
    for (size_t i = 0; i < out.form_count; i++) {
        const form *shape = out.forms[i];
        const char *const parts[] = {"\n## ", shape->name, "\n\n", shape->help,
                                     "\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n"};
        for (size_t part = 0; part < COUNT_OF(parts); part++) put(&out, parts[part]);
        put_rows(&out, shape, thg_io_schema_param_table(shape), "");
    }
    return THRONG_OK;
}
