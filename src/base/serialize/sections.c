// Writing, finding and reading the sections of a file. docs/snapshots.md gives their bytes.
#include "base/serialize/sections.h"

#include <stdio.h>

void thg_section_begin(byte_stream *stream, const char *name, const record_type *type, size_t count)
{
    stream_number(stream, strlen(name), 1);
    stream_write(stream, name, strlen(name));
    thg_record_write_description(stream, type);
    stream_number(stream, count, 8);
}

void thg_section_write(byte_stream *stream, const char *name, const record_type *type, const void *records,
                       size_t count)
{
    thg_section_begin(stream, name, type, count);
    stream_write(stream, records, count * type->size);
}

bool thg_section_read(byte_stream *stream, section *read)
{
    *read = (section){.name_length = (uint32_t)stream_number(stream, 0, 1)};
    read->name = (const char *)stream_skip(stream, read->name_length);
    if (!thg_record_read_description(stream, &read->description)) return false;
    if (read->name_length >= MAX_STORED_NAME || !read->description.record_size) return false;
    uint64_t count = stream_number(stream, 0, 8);
    read->count = (size_t)count;
    read->records = stream_skip_items(stream, count, read->description.record_size);
    return !stream->overran;
}

// The first section of a name from `start` on, or null.
static section *find_section(const section_index *index, int32_t start, const char *name, size_t name_length)
{
    for (int32_t i = start; i < index->count; i++) {
        section *candidate = &index->sections[i];
        if (candidate->name_length == name_length && memcmp(candidate->name, name, name_length) == 0) return candidate;
    }
    return NULL;
}

static section *first_column(const section_index *index, const char *name)
{
    return find_section(index, 0, name, strlen(name));
}

static section *next_column(const section_index *index, const section *column)
{
    return find_section(index, (int32_t)(column - index->sections) + 1, column->name, column->name_length);
}

throng_status thg_sections_open(section_index *index, heap *heap, byte_stream stream, format_decoder *decode)
{
    *index = (section_index){0};
    if (decode) {
        byte_stream counter = {0};
        if (!decode(stream, &counter)) return THRONG_ERROR_FILE;
        index->decoded = thg_heap_allocate(heap, counter.position, 1);
        if (!index->decoded) return THRONG_ERROR_MEMORY;
        decode(stream, &(byte_stream){.sink = index->decoded, .size = counter.position});
        stream = (byte_stream){index->decoded, .size = counter.position};
    }
    for (int32_t capacity = 0; stream_left(&stream); index->count++) {
        section next;
        if (index->count == MAX_SECTIONS || !thg_section_read(&stream, &next)) return THRONG_ERROR_FILE;
        const section *sibling = find_section(index, 0, next.name, next.name_length);
        if (sibling && sibling->count != next.count) return THRONG_ERROR_FILE;
        if (!thg_heap_grow(heap, &index->sections, &capacity, index->count + 1, sizeof next))
            return THRONG_ERROR_MEMORY;
        index->sections[index->count] = next;
    }
    return THRONG_OK;
}

void thg_sections_destroy(section_index *index, heap *heap)
{
    thg_heap_free(heap, index->sections);
    thg_heap_free(heap, index->decoded);
}

size_t thg_sections_length(const section_index *index, const char *name)
{
    const section *found = first_column(index, name);
    return found ? found->count : 0;
}

byte_stream thg_sections_bytes(section_index *index, const char *name)
{
    static const uint8_t nothing[1];
    const section *found = thg_list_open(index, name, BYTE_RECORD).identical;
    return (byte_stream){found ? found->records : nothing, .size = found ? found->count : 0};
}

void thg_sections_skip(section_index *index, const char *name)
{
    for (section *column = first_column(index, name); column; column = next_column(index, column))
        column->known_fields = column->description.named_count;
}

const section *thg_sections_find_unknown(const section_index *index)
{
    for (int32_t i = 0; i < index->count; i++) {
        const section *candidate = &index->sections[i];
        if (candidate->count && candidate->known_fields < candidate->description.named_count) return candidate;
    }
    return NULL;
}

list_reader thg_list_open(section_index *index, const char *name, const record_type *type)
{
    section *first = first_column(index, name);
    list_reader list = {index, type, first, .left = first ? first->count : 0};
    for (section *column = first; column && !list.identical; column = next_column(index, column)) {
        record_match match = thg_record_match(&column->description, type);
        column->known_fields += match.shared_fields;
        if (match.is_identical) list.identical = column;
    }
    return list;
}

static const uint8_t *record_at(const section *column, size_t number)
{
    return column->records + number * column->description.record_size;
}

bool thg_list_read(list_reader *list, void *records, size_t count)
{
    if (!count || count > list->left) return !count;
    size_t start = list->first->count - list->left;
    list->left -= count;
    if (list->identical) {
        memcpy(records, record_at(list->identical, start), count * list->type->size);
        return true;
    }
    thg_record_set_defaults(list->type, records, count);
    for (const section *column = list->first; column; column = next_column(list->index, column)) {
        stored_field misfit;
        if (thg_record_merge(&column->description, record_at(column, start), list->type, records, count, &misfit))
            continue;
        (void)snprintf(list->index->misfit, sizeof list->index->misfit, "%.*s.%.*s", (int)column->name_length,
                       column->name, (int)misfit.name_length, misfit.name);
        return false;
    }
    return true;
}

bool thg_list_read_all(list_reader *list, void *records, size_t count)
{
    if (list->first) return list->left == count && thg_list_read(list, records, count);
    thg_record_set_defaults(list->type, records, count);
    return true;
}
