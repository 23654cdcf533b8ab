// Record types: descriptions of the structs that go into files. A file keeps the description beside the records, so a
// later version can match fields by name, whatever has become of the struct.
//
//     #define OWNER turret
//     static const record_field turret_fields[] = {
//         NESTED_FIELD("def", def, turret_def_record),
//         NUMBER_FIELD("cooldown", cooldown),
//         NUMBER_FIELD_OR("ammunition", ammunition, 100), // what a file without the field gets
//     };
//     const record_type thg_turret_record = RECORD_TYPE(turret_fields);
//     #undef OWNER
//
// The name in quotes is the stored one. It never changes, and is never used again for another meaning or unit.
#ifndef THRONG_BASE_SERIALIZE_RECORD_H
#define THRONG_BASE_SERIALIZE_RECORD_H

#include "base/params/params.h"
#include "base/serialize/byte_stream.h"

#include <stddef.h>

// Files hold these values.
typedef enum number_type {
    NUMBER_NONE, // bytes that hold nothing to keep
    NUMBER_U8,
    NUMBER_U16,
    NUMBER_U32,
    NUMBER_U64,
    NUMBER_I8,
    NUMBER_I16,
    NUMBER_I32,
    NUMBER_I64,
    NUMBER_F32,
    NUMBER_F64,
    NUMBER_TYPE_COUNT
} number_type;

// clang-format off
#define NUMBER_TYPE_OF(value) _Generic((value), \
    uint8_t: NUMBER_U8, uint16_t: NUMBER_U16, uint32_t: NUMBER_U32, uint64_t: NUMBER_U64, \
    int8_t: NUMBER_I8, int16_t: NUMBER_I16, int32_t: NUMBER_I32, int64_t: NUMBER_I64, \
    float: NUMBER_F32, double: NUMBER_F64)
// clang-format on

typedef struct record_type record_type;

// A member of a struct: a number, some bits of one, a nested struct, or an array of numbers or structs.
typedef struct record_field {
    const char *name;          // as stored; empty for a nested struct whose fields take no prefix
    uint32_t offset, size;     // of the whole member, in bytes
    number_type number;        // for a member that is not nested
    const record_type *nested; // or null
    uint64_t bits;             // a run of bits within the number; 0 for all of it
    double initial;            // for a file that lacks the field
    double initial_width;      // added to that for the greater end of a range
} record_field;

struct record_type {
    uint32_t size;
    const record_field *fields;
    int32_t field_count;
    // Null, or a parameter table whose rows are fields too, with the table's defaults. Its `size` and `reserved` rows
    // hold nothing to keep. Any other opaque row has no type, so it needs an entry in `fields`.
    const throng_param_table *table;
};

// These describe the struct that OWNER names.
#define RECORD_TYPE(field_array)                                                             \
    {                                                                                        \
        .size = sizeof(OWNER), .fields = (field_array), .field_count = COUNT_OF(field_array) \
    }
#define TABLE_RECORD_TYPE(param_table)                 \
    {                                                  \
        .size = sizeof(OWNER), .table = &(param_table) \
    }
#define TABLE_RECORD_TYPE_WITH(param_table, field_array)                                                              \
    {                                                                                                                 \
        .size = sizeof(OWNER), .fields = (field_array), .field_count = COUNT_OF(field_array), .table = &(param_table) \
    }

// These describe the elements of an array that are each one field.
#define ONE_FIELD_TYPE(c_type, ...)                                                                                    \
    {                                                                                                                  \
        .size = sizeof(c_type), .fields = &(const record_field){.size = sizeof(c_type), __VA_ARGS__}, .field_count = 1 \
    }
#define ONE_NUMBER_TYPE(stored_name, c_type) \
    ONE_FIELD_TYPE(c_type, .name = (stored_name), .number = NUMBER_TYPE_OF((c_type)0))
#define ONE_STRUCT_TYPE(stored_name, c_type, type) ONE_FIELD_TYPE(c_type, .name = (stored_name), .nested = &(type))

#define OWNER_MEMBER(member) (((OWNER *)0)->member)
#define MEMBER_FIELD(stored_name, member, ...)                                                                     \
    {                                                                                                              \
        .name = (stored_name), .offset = offsetof(OWNER, member), .size = sizeof OWNER_MEMBER(member), __VA_ARGS__ \
    }

#define NUMBER_FIELD_OR(name, member, value) \
    MEMBER_FIELD(name, member, .number = NUMBER_TYPE_OF(OWNER_MEMBER(member)), .initial = (value))
#define NUMBER_FIELD(name, member) NUMBER_FIELD_OR(name, member, 0)
#define ARRAY_FIELD(name, member) MEMBER_FIELD(name, member, .number = NUMBER_TYPE_OF(OWNER_MEMBER(member)[0]))
// A struct, or an array of structs. Their fields are stored as "name.field", or as "name.0.field" and so on.
#define NESTED_FIELD(name, member, type) MEMBER_FIELD(name, member, .nested = &(type))
// A flag or an unsigned number that is packed into a word, by its mask.
#define BITS_FIELD(name, member, mask) \
    MEMBER_FIELD(name, member, .number = NUMBER_TYPE_OF(OWNER_MEMBER(member)), .bits = (mask))
// A number in two's complement that is packed into a word of 32 bits.
#define SIGNED_BITS_FIELD(name, member, mask) MEMBER_FIELD(name, member, .number = NUMBER_I32, .bits = (mask))
// Padding, or a member that is derived after loading.
#define UNUSED_FIELD(member) MEMBER_FIELD("", member, .number = NUMBER_NONE)

// Records that are one number, whose field is named "value".
extern const record_type thg_number_records[NUMBER_TYPE_COUNT];
#define NUMBER_RECORD(value) (&thg_number_records[NUMBER_TYPE_OF(value)])

// The longest dotted name, with its closing zero.
enum { MAX_STORED_NAME = 128 };

// A field as a file describes it, with the nesting flattened away.
typedef struct stored_field {
    const char *name; // dotted, and not closed by a zero
    uint32_t name_length;
    number_type number;
    uint32_t offset;
    uint32_t count;                // of numbers; of bytes for NUMBER_NONE
    uint32_t first_bit, bit_count; // both 0 for whole numbers
} stored_field;

// A description that has been read and checked. It points into the file's bytes.
typedef struct record_description {
    uint32_t record_size;
    uint32_t named_count; // of the fields that are not NUMBER_NONE
    const uint8_t *fields;
    size_t fields_size;
} record_description;

// Writes the description of a type. A stream with no sink counts its bytes.
void thg_record_write_description(byte_stream *stream, const record_type *type);

// Reads a description. Returns false when it is cut off, or a field does not lie within the record.
bool thg_record_read_description(byte_stream *stream, record_description *description);

// Gives the field at `*position`, which starts at 0, and moves on to the next. Returns false after the last.
bool thg_record_next_field(const record_description *description, size_t *position, stored_field *field);

// How a description relates to a type.
typedef struct record_match {
    uint32_t shared_fields; // those that both have, by name
    bool is_identical;      // whether stored records can be copied as they are
} record_match;
record_match thg_record_match(const record_description *description, const record_type *type);

// Gives every field of `count` records its default, and zeroes the bytes between.
void thg_record_set_defaults(const record_type *type, void *records, size_t count);

// Overwrites those fields of `count` records that the description has too, with the stored values, which need no
// alignment. Returns false when a value cannot be held exactly; `misfit`, unless null, then receives the field.
bool thg_record_merge(const record_description *description, const void *stored, const record_type *type, void *records,
                      size_t count, stored_field *misfit);

// Reads `count` stored records: by one copy if the description is the type's, and otherwise by the two calls above.
bool thg_record_convert(const record_description *description, const void *stored, const record_type *type,
                        void *records, size_t count);

#endif
