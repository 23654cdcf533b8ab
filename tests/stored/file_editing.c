// Rewriting the sections of a file, and checking their descriptions.
#include "stored/file_editing.h"

#include "base/serialize/envelope.h"
#include "base/serialize/stored_number.h"
#include "support/test.h"

#include <stdio.h>

enum { LENGTH_AT = 12, RULES_AT = 20, CHECKSUM_BYTES = 8, MAX_FIELDS = 1024, PATH_SIZE = 2 * MAX_STORED_NAME };

byte_stream sections_of(bytes file)
{
    bool is_save = memcmp(file.data, "THRONGWD", 8) == 0;
    return (byte_stream){file.data, .size = file.size - CHECKSUM_BYTES, .position = RULES_AT + (is_save ? 4u : 0u)};
}

static void reseal(bytes file)
{
    memcpy(file.data + LENGTH_AT, &(uint64_t){file.size}, sizeof(uint64_t));
    thg_envelope_finish(&(byte_stream){.sink = file.data, .size = file.size, .position = file.size - CHECKSUM_BYTES});
}

void set_rules_version(bytes save, uint32_t version)
{
    memcpy(save.data + RULES_AT, &version, sizeof version);
    reseal(save);
}

static bool is_named(const section *list, const char *name)
{
    return name && list->name_length == strlen(name) && memcmp(list->name, name, list->name_length) == 0;
}

void spoil_section(bytes save, const char *name)
{
    byte_stream stream = sections_of(save);
    section list;
    do assert_true(thg_section_read(&stream, &list));
    while (!is_named(&list, name));
    memset(save.data + (list.records - save.data), 0xff, list.count);
    reseal(save);
}

static void path_of(const section *list, const stored_field *field, char path[PATH_SIZE])
{
    (void)snprintf(path, PATH_SIZE, "%.*s/%.*s", (int)list->name_length, list->name, (int)field->name_length,
                   field->name);
}

static bool is_field(const section *list, const stored_field *field, const char *wanted)
{
    char path[PATH_SIZE];
    path_of(list, field, path);
    return wanted && strcmp(path, wanted) == 0;
}

static bool type_holds_field(number_type type, const section *list, const stored_field *field)
{
    uint64_t scratch = 0;
    for (size_t i = 0; i < list->count; i++)
        for (uint32_t element = 0; element < field->count; element++) {
            stored_number value = thg_number_load(field, element, list->records + i * list->description.record_size);
            if (!thg_number_store(&(stored_field){.number = type}, 0, &scratch, value)) return false;
        }
    return true;
}

static number_type new_type(const section *list, const stored_field *field, bool narrows)
{
    static const number_type narrow[] = {NUMBER_U8, NUMBER_I8, NUMBER_U16, NUMBER_I16, NUMBER_U32, NUMBER_I32};
    if (!number_is_integer(field->number))
        return narrows && type_holds_field(NUMBER_F32, list, field) ? NUMBER_F32 : NUMBER_F64;
    for (int i = 0; narrows && i < COUNT_OF(narrow); i++)
        if (type_holds_field(narrow[i], list, field)) return narrow[i];
    return field->number == NUMBER_U64 ? NUMBER_U64 : NUMBER_I64;
}

// Writes every other field of a list, from the first or the second, as a column of its own.
static void write_column(byte_stream *out, const char *name, const section *list, int parity, file_edit edit)
{
    static record_field fields[MAX_FIELDS];
    static char names[MAX_FIELDS][MAX_STORED_NAME];
    record_field *first = fields + MAX_FIELDS;
    const record_field *changed = NULL;
    stored_field field;
    size_t position = 0;
    for (int number = 0; thg_record_next_field(&list->description, &position, &field); number++) {
        if (field.number == NUMBER_NONE || number % 2 != parity || is_field(list, &field, edit.dropped)) continue;
        assert_true(number < MAX_FIELDS);
        number_type type = new_type(list, &field, edit.narrows);
        (void)snprintf(names[number], MAX_STORED_NAME, "%.*s", (int)field.name_length, field.name);
        *--first = (record_field){names[number], .size = field.count * number_size(type), .number = type};
        if (is_field(list, &field, edit.changed)) changed = first;
    }
    record_type type = {.fields = first, .field_count = (int32_t)(fields + MAX_FIELDS - first)};
    for (int32_t i = 0; i < type.field_count; i++) {
        first[i].offset = type.size;
        type.size += first[i].size;
    }
    if (!type.size) return;
    uint8_t *records = malloc(list->count * type.size + 1);
    assert_that(records && thg_record_convert(&list->description, list->records, &type, records, list->count),
                "%s does not convert", name);
    for (size_t i = 0; changed && i < list->count; i++)
        assert_true(thg_number_store(&(stored_field){.number = changed->number, .offset = changed->offset}, 0,
                                     records + i * type.size, (stored_number){.is_real = true, .real = edit.value}));
    thg_section_write(out, name, &type, records, list->count);
    free(records);
}

bytes edited_file(bytes file, file_edit edit)
{
    static section lists[MAX_SECTIONS];
    bytes edited = {.room = 64 * file.size};
    edited.data = malloc(edited.room);
    byte_stream in = sections_of(file), out = {.sink = edited.data, .size = edited.room};
    stream_write(&out, file.data, in.position);
    int count = 0;
    while (stream_left(&in)) assert_true(thg_section_read(&in, &lists[count++]));
    while (count--) {
        const section *list = &lists[count];
        char name[MAX_STORED_NAME];
        (void)snprintf(name, sizeof name, "%.*s", (int)list->name_length, list->name);
        if (is_named(list, edit.dropped)) continue;
        if (thg_record_match(&list->description, BYTE_RECORD).is_identical)
            thg_section_write(&out, name, BYTE_RECORD, list->records, list->count);
        else
            for (int parity = 0; parity < 2; parity++) write_column(&out, name, list, parity, edit);
    }
    if (edit.added) thg_section_write(&out, edit.added, NUMBER_RECORD(edit.value), &edit.value, 1);
    assert_false(out.overran);
    edited.size = out.position + CHECKSUM_BYTES;
    reseal(edited);
    return edited;
}

static void assert_fields_cover_record(const section *list)
{
    // For each byte, the bits that a field holds, and whether a field's word includes it.
    uint8_t *held = calloc(list->description.record_size, 2), *is_covered = held + list->description.record_size;
    assert_that(held, "out of memory");
    char path[PATH_SIZE];
    size_t position = 0;
    for (stored_field field; thg_record_next_field(&list->description, &position, &field);) {
        uint32_t size = field.count * number_size(field.number);
        path_of(list, &field, path);
        memset(is_covered + field.offset, 1, size);
        for (uint32_t i = 0; i < (field.bit_count ? field.bit_count : 8 * size); i++) {
            uint32_t bit = 8 * field.offset + field.first_bit + i;
            assert_that(!(held[bit / 8] >> bit % 8 & 1), "%s overlaps another field", path);
            held[bit / 8] |= (uint8_t)(1 << bit % 8);
        }
    }
    for (uint32_t at = 0; at < list->description.record_size; at++)
        assert_that(is_covered[at], "no field describes byte %u of the records of %.*s", at, (int)list->name_length,
                    list->name);
    free(held);
}

void assert_fully_described(byte_stream sections)
{
    enum { MAX_PATHS = 4 * MAX_FIELDS };
    static char paths[MAX_PATHS][PATH_SIZE];
    int count = 0;
    while (stream_left(&sections)) {
        section list;
        assert_true(thg_section_read(&sections, &list));
        assert_fields_cover_record(&list);
        size_t position = 0;
        for (stored_field field; thg_record_next_field(&list.description, &position, &field);) {
            if (field.number == NUMBER_NONE) continue;
            assert_true(count < MAX_PATHS);
            path_of(&list, &field, paths[count]);
            for (int i = 0; i < count; i++)
                assert_that(strcmp(paths[i], paths[count]) != 0, "two fields are %s", paths[i]);
            count++;
        }
    }
    assert_true(count > 0);
}

void write_fixture(const char *path, bytes contents)
{
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(contents.data, 1, contents.size, file) == contents.size && fclose(file) == 0);
    free(contents.data);
}
