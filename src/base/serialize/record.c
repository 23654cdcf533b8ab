// Flattening record types into descriptions, and converting stored records field by field. docs/snapshots.md gives the
// bytes of a description.
#include "base/serialize/record.h"

#include "base/serialize/stored_number.h"

#include <stdio.h>

// The bytes of a stored field after its name: the number type, the first bit, the bit count, the offset and the count.
enum { FIELD_TAIL_BYTES = 1 + 1 + 1 + 4 + 4 };

const record_type thg_number_records[NUMBER_TYPE_COUNT] = {
    [NUMBER_U8] = ONE_NUMBER_TYPE("value", uint8_t),   [NUMBER_U16] = ONE_NUMBER_TYPE("value", uint16_t),
    [NUMBER_U32] = ONE_NUMBER_TYPE("value", uint32_t), [NUMBER_U64] = ONE_NUMBER_TYPE("value", uint64_t),
    [NUMBER_I8] = ONE_NUMBER_TYPE("value", int8_t),    [NUMBER_I16] = ONE_NUMBER_TYPE("value", int16_t),
    [NUMBER_I32] = ONE_NUMBER_TYPE("value", int32_t),  [NUMBER_I64] = ONE_NUMBER_TYPE("value", int64_t),
    [NUMBER_F32] = ONE_NUMBER_TYPE("value", float),    [NUMBER_F64] = ONE_NUMBER_TYPE("value", double),
};

// A walk over the fields of a type that are not nested, under their dotted names.
typedef void field_visitor(const stored_field *field, const record_field *described, void *context);
typedef struct field_walk {
    field_visitor *visit;
    void *context;
    char name[MAX_STORED_NAME];
} field_walk;

// Appends a part to the first `length` letters of the walk's name, and returns the new length. A name that is too long
// comes out at MAX_STORED_NAME letters, which no reader accepts.
static uint32_t append_name(field_walk *walk, uint32_t length, const char *part)
{
    if (length && *part && length < MAX_STORED_NAME) walk->name[length++] = '.';
    while (*part && length < MAX_STORED_NAME) walk->name[length++] = *part++;
    return length;
}

static number_type number_type_of_row(const throng_param *row)
{
    switch (row->type) {
    case THRONG_PARAM_BOOL:
    case THRONG_PARAM_INT:
    case THRONG_PARAM_ENUM: return NUMBER_I32;
    case THRONG_PARAM_MASK: return NUMBER_U32;
    case THRONG_PARAM_UINT64: return NUMBER_U64;
    case THRONG_PARAM_FLOAT:
    case THRONG_PARAM_RANGE:
    case THRONG_PARAM_VEC3: return NUMBER_F32;
    case THRONG_PARAM_NAME: return NUMBER_U8;
    default: return NUMBER_NONE;
    }
}

static void walk_type(field_walk *walk, const record_type *type, uint32_t offset, uint32_t name_length);

static void walk_field(field_walk *walk, const record_field *field, uint32_t offset, uint32_t name_length)
{
    offset += field->offset;
    name_length = append_name(walk, name_length, field->name);
    if (field->nested) {
        uint32_t count = field->size / field->nested->size;
        for (uint32_t i = 0; i < count; i++) {
            char index[12] = "";
            if (count > 1) (void)snprintf(index, sizeof index, "%u", (unsigned)i);
            walk_type(walk, field->nested, offset + i * field->nested->size, append_name(walk, name_length, index));
        }
        return;
    }
    stored_field flat = {.name = walk->name,
                         .name_length = field->number == NUMBER_NONE ? 0 : name_length,
                         .number = field->number,
                         .offset = offset,
                         .count = field->size / number_size(field->number)};
    uint64_t bits = field->bits;
    for (; bits && !(bits & 1); bits >>= 1) flat.first_bit++;
    for (; bits & 1; bits >>= 1) flat.bit_count++;
    walk->visit(&flat, field, walk->context);
}

static void walk_row(field_walk *walk, const throng_param_table *table, const throng_param *row, uint32_t offset,
                     uint32_t name_length)
{
    record_type group = {.size = row->size, .table = row->table};
    record_field field = {row->name,
                          row->offset,
                          row->size,
                          number_type_of_row(row),
                          .initial = row->initial,
                          .initial_width = row->initial_width};
    if (row->type == THRONG_PARAM_GROUP) field.nested = &group;
    if (row->type == THRONG_PARAM_OPAQUE) {
        bool is_def_size = table->min_size && row->offset == 0;
        if (!is_def_size && strcmp(row->name, "reserved") != 0) return;
        if (is_def_size) field.initial = table->size;
    }
    walk_field(walk, &field, offset, name_length);
}

static void walk_type(field_walk *walk, const record_type *type, uint32_t offset, uint32_t name_length)
{
    for (int32_t i = 0; type->table && i < type->table->count; i++)
        if (type->table->rows[i].offset < type->size)
            walk_row(walk, type->table, &type->table->rows[i], offset, name_length);
    for (int32_t i = 0; i < type->field_count; i++) walk_field(walk, &type->fields[i], offset, name_length);
}

static void for_each_field(const record_type *type, field_visitor *visit, void *context)
{
    walk_type(&(field_walk){.visit = visit, .context = context}, type, 0, 0);
}

static void write_field(const stored_field *field, const record_field *described, void *stream)
{
    (void)described;
    stream_number(stream, field->name_length, 1);
    stream_write(stream, field->name, field->name_length);
    stream_number(stream, field->number, 1);
    stream_number(stream, field->first_bit, 1);
    stream_number(stream, field->bit_count, 1);
    stream_number(stream, field->offset, 4);
    stream_number(stream, field->count, 4);
}

void thg_record_write_description(byte_stream *stream, const record_type *type)
{
    stream_number(stream, type->size, 4);
    byte_stream length = *stream;
    stream_number(stream, 0, 4);
    size_t start = stream->position;
    for_each_field(type, write_field, stream);
    stream_number(&length, stream->position - start, 4);
}

bool thg_record_next_field(const record_description *description, size_t *position, stored_field *field)
{
    size_t left = description->fields_size - *position;
    const uint8_t *bytes = description->fields + *position;
    if (!left || left < 1u + bytes[0] + FIELD_TAIL_BYTES) return false;
    const uint8_t *tail = bytes + 1 + bytes[0];
    *field = (stored_field){(const char *)bytes + 1, bytes[0], tail[0], .first_bit = tail[1], .bit_count = tail[2]};
    memcpy(&field->offset, tail + 3, 4);
    memcpy(&field->count, tail + 7, 4);
    *position += 1u + bytes[0] + FIELD_TAIL_BYTES;
    return true;
}

static bool field_is_valid(const stored_field *field, uint32_t record_size)
{
    if (field->number >= NUMBER_TYPE_COUNT || field->name_length >= MAX_STORED_NAME) return false;
    uint64_t size = number_size(field->number);
    bool bits_fit = field->bit_count ? number_is_integer(field->number) && field->count == 1 &&
                                           field->first_bit + field->bit_count <= 8 * size
                                     : !field->first_bit;
    return bits_fit && (field->number == NUMBER_NONE) == !field->name_length &&
           field->offset + field->count * size <= record_size;
}

bool thg_record_read_description(byte_stream *stream, record_description *description)
{
    *description = (record_description){.record_size = (uint32_t)stream_number(stream, 0, 4)};
    description->fields_size = (size_t)stream_number(stream, 0, 4);
    description->fields = stream_skip(stream, description->fields_size);
    if (stream->overran) return false;
    size_t position = 0;
    for (stored_field field; thg_record_next_field(description, &position, &field);) {
        if (!field_is_valid(&field, description->record_size)) return false;
        description->named_count += field.number != NUMBER_NONE;
    }
    return position == description->fields_size;
}

// Finds stored fields by name. Each search goes on from the last find, so fields that kept their order cost one step.
typedef struct field_search {
    const record_description *description;
    size_t position;
} field_search;

static bool find_field(field_search *search, const stored_field *wanted, stored_field *found)
{
    if (wanted->number == NUMBER_NONE || !search->description->fields_size) return false;
    size_t start = search->position;
    do {
        bool is_found = thg_record_next_field(search->description, &search->position, found) &&
                        found->name_length == wanted->name_length &&
                        memcmp(found->name, wanted->name, wanted->name_length) == 0;
        if (search->position == search->description->fields_size) search->position = 0;
        if (is_found) return true;
    } while (search->position != start);
    return false;
}

static bool have_same_encoding(const stored_field *a, const stored_field *b)
{
    return a->number == b->number && a->first_bit == b->first_bit && a->bit_count == b->bit_count;
}

typedef struct match_job {
    field_search search;
    record_match match;
} match_job;

static void match_field(const stored_field *field, const record_field *described, void *context)
{
    (void)described;
    match_job *job = context;
    stored_field stored;
    if (field->number == NUMBER_NONE) return;
    bool is_shared = find_field(&job->search, field, &stored);
    job->match.shared_fields += is_shared;
    if (!is_shared || !have_same_encoding(&stored, field) || stored.offset != field->offset ||
        stored.count != field->count)
        job->match.is_identical = false;
}

record_match thg_record_match(const record_description *description, const record_type *type)
{
    match_job job = {{description, 0}, {.is_identical = description->record_size == type->size}};
    for_each_field(type, match_field, &job);
    if (job.match.shared_fields != description->named_count) job.match.is_identical = false;
    return job.match;
}

static void set_default(const stored_field *field, const record_field *described, void *record)
{
    if (described->initial == 0 && described->initial_width == 0) return;
    // The one default among the bytes that are not kept is the size at the start of a def.
    stored_field written = *field;
    if (field->number == NUMBER_NONE)
        written = (stored_field){.number = NUMBER_U32, .offset = field->offset, .count = 1};
    for (uint32_t i = 0; i < written.count; i++) {
        double initial = described->initial + (i ? described->initial_width : 0);
        stored_number value = {.is_real = true, .real = field->number == NUMBER_F32 ? (double)(float)initial : initial};
        thg_number_store(&written, i, record, value);
    }
}

void thg_record_set_defaults(const record_type *type, void *records, size_t count)
{
    if (!count) return;
    memset(records, 0, type->size);
    for_each_field(type, set_default, records);
    for (size_t i = 1; i < count; i++) memcpy((uint8_t *)records + i * type->size, records, type->size);
}

// Converts one field of one record. An array may have grown, and may have shrunk by elements that are zero.
static bool convert_field(const stored_field *from, const uint8_t *stored, const stored_field *to, uint8_t *record)
{
    if (have_same_encoding(from, to) && !to->bit_count && from->count <= to->count) {
        memcpy(record + to->offset, stored + from->offset, (size_t)from->count * number_size(from->number));
        return true;
    }
    for (uint32_t i = 0; i < from->count; i++) {
        stored_number value = thg_number_load(from, i, stored);
        if (i < to->count ? !thg_number_store(to, i, record, value) : !number_is_zero(value)) return false;
    }
    return true;
}

typedef struct merge_job {
    field_search search;
    const uint8_t *stored;
    uint8_t *records;
    size_t record_size, count;
    bool fits;
    stored_field last; // the stored field that was converted last
} merge_job;

static void merge_field(const stored_field *field, const record_field *described, void *context)
{
    (void)described;
    merge_job *job = context;
    if (!job->fits || !find_field(&job->search, field, &job->last)) return;
    size_t stored_size = job->search.description->record_size;
    for (size_t i = 0; job->fits && i < job->count; i++)
        job->fits =
            convert_field(&job->last, job->stored + i * stored_size, field, job->records + i * job->record_size);
}

bool thg_record_merge(const record_description *description, const void *stored, const record_type *type, void *records,
                      size_t count, stored_field *misfit)
{
    merge_job job = {{description, 0}, stored, records, type->size, count, .fits = true};
    for_each_field(type, merge_field, &job);
    if (!job.fits && misfit) *misfit = job.last;
    return job.fits;
}

bool thg_record_convert(const record_description *description, const void *stored, const record_type *type,
                        void *records, size_t count)
{
    if (count && thg_record_match(description, type).is_identical) {
        memcpy(records, stored, count * type->size);
        return true;
    }
    thg_record_set_defaults(type, records, count);
    return thg_record_merge(description, stored, type, records, count, NULL);
}
