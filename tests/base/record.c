// Stored records are converted between the layouts of two versions, and the checksum is XXH64.
#include "base/serialize/record.h"

#include "base/maths_3d.h"
#include "base/serialize/checksum.h"
#include "base/serialize/common_records.h"
#include "support/dice.h"
#include "support/test.h"

// One struct in two versions. The second moves, widens, renames, adds and drops fields.
typedef struct old_unit {
    int16_t lean;
    uint8_t slots[2];
    float mass;
    vec2 velocity;
    uint32_t status;
    uint32_t dropped;
} old_unit;

typedef struct new_unit {
    double weight;
    uint64_t status;
    int64_t lean;
    uint16_t slots[3];
    int16_t turn;
    vec3 velocity;
    float added;
} new_unit;

#define OWNER old_unit
static const record_field old_fields[] = {
    NUMBER_FIELD("lean", lean),
    ARRAY_FIELD("slots", slots),
    NUMBER_FIELD("mass", mass),
    NESTED_FIELD("velocity", velocity, thg_vec2_record),
    BITS_FIELD("goal", status, 0x3ff),
    BITS_FIELD("asleep", status, 1 << 10),
    SIGNED_BITS_FIELD("turn", status, 0xff000000),
    NUMBER_FIELD("dropped", dropped),
};
static const record_type old_record = RECORD_TYPE(old_fields);
#undef OWNER

#define OWNER new_unit
static const record_field new_fields[] = {
    NUMBER_FIELD("mass", weight),
    BITS_FIELD("asleep", status, 1),
    BITS_FIELD("goal", status, 0xffffull << 30),
    NUMBER_FIELD("lean", lean),
    ARRAY_FIELD("slots", slots),
    NUMBER_FIELD("turn", turn),
    NESTED_FIELD("velocity", velocity, thg_vec3_record),
    NUMBER_FIELD_OR("added", added, 0.1),
};
static const record_type new_record = RECORD_TYPE(new_fields);
#undef OWNER

enum { DESCRIPTION_ROOM = 4096 };

static bool convert(const record_type *from, const void *stored, const record_type *to, void *records, size_t count)
{
    uint8_t bytes[DESCRIPTION_ROOM];
    byte_stream writer = {.sink = bytes, .size = sizeof bytes};
    record_description description;
    thg_record_write_description(&writer, from);
    assert_true(thg_record_read_description(&(byte_stream){bytes, .size = writer.position}, &description));
    assert_int_equal(thg_record_match(&description, to).is_identical, from == to);
    return thg_record_convert(&description, stored, to, records, count);
}

TEST(fields_that_moved_widened_or_were_added_need_no_code)
{
    const old_unit stored[] = {{-300, {7, 255}, 0.3f, {1, -2}, 0xfe0007ff, 9}, {5, {0, 1}, 80, {0, 3}, 0x7f000002, 9}};
    new_unit units[2];
    memset(units, 0xaa, sizeof units);
    assert_true(convert(&old_record, stored, &new_record, units, 2));
    const new_unit expected[] = {{0.3f, 0x3ffull << 30 | 1, -300, {7, 255, 0}, -2, {1, 0, -2}, 0.1f},
                                 {80, 2ull << 30, 5, {0, 1, 0}, 127, {0, 0, 3}, 0.1f}};
    assert_memory_equal(units, expected, sizeof units);

    old_unit back[2];
    assert_true(convert(&new_record, units, &old_record, back, 2));
    back[0].dropped = back[1].dropped = 9;
    assert_memory_equal(back, stored, sizeof back);
    assert_true(convert(&old_record, stored, &old_record, back, 2));
    assert_memory_equal(back, stored, sizeof back);
}

TEST(a_value_that_does_not_fit_is_refused)
{
    const new_unit misfits[] = {{.weight = 0.3}, {.weight = 1e39},     {.status = 0x400ull << 30},
                                {.lean = 32768}, {.lean = -32769},     {.slots = {256}},
                                {.turn = -129},  {.slots = {0, 0, 1}}, {.turn = 128}};
    old_unit unit;
    for (int i = 0; i < COUNT_OF(misfits); i++)
        assert_that(!convert(&new_record, &misfits[i], &old_record, &unit, 1), "misfit %d was accepted", i);
    assert_true(convert(&new_record, &(new_unit){.lean = -32768, .turn = -128}, &old_record, &unit, 1));
}

// The oracle: whether a type holds a whole number of at most 62 bits, by C's own conversions.
static bool holds(number_type type, int64_t value)
{
    switch (type) {
    case NUMBER_U8: return value == (uint8_t)value;
    case NUMBER_U16: return value == (uint16_t)value;
    case NUMBER_U32: return value == (uint32_t)value;
    case NUMBER_U64: return value >= 0;
    case NUMBER_I8: return value == (int8_t)value;
    case NUMBER_I16: return value == (int16_t)value;
    case NUMBER_I32: return value == (int32_t)value;
    case NUMBER_F32: return value == (int64_t)(float)value;
    case NUMBER_F64: return value == (int64_t)(double)value;
    default: return true;
    }
}

TEST(a_number_converts_between_any_two_types_exactly_or_not_at_all)
{
    const record_type *wide = &thg_number_records[NUMBER_I64];
    dice dice = 0;
    for (int round = 0; round < 20000; round++) {
        number_type first = (number_type)(1 + roll_below(&dice, NUMBER_TYPE_COUNT - 1));
        number_type second = (number_type)(1 + roll_below(&dice, NUMBER_TYPE_COUNT - 1));
        int64_t value = (int64_t)1 << roll_below(&dice, 62), back = 0;
        value += roll_below(&dice, 3) - 1;
        if (roll_below(&dice, 2)) value = -value;
        uint64_t in_first, in_second;
        assert_int_equal(convert(wide, &value, &thg_number_records[first], &in_first, 1), holds(first, value));
        if (!holds(first, value)) continue;
        assert_int_equal(convert(&thg_number_records[first], &in_first, &thg_number_records[second], &in_second, 1),
                         holds(second, value));
        if (holds(second, value))
            assert_true(convert(&thg_number_records[second], &in_second, wide, &back, 1) && back == value);
    }
    int64_t whole;
    static const double not_whole[] = {0.5, NAN, INFINITY, 0x1p63};
    for (int i = 0; i < COUNT_OF(not_whole); i++)
        assert_false(convert(&thg_number_records[NUMBER_F64], &not_whole[i], wide, &whole, 1));
}

typedef struct test_def {
    uint32_t size;
    float speed;
    uint32_t reserved[2];
} test_def;

typedef struct later_def {
    uint32_t size;
    float speed;
    int32_t carved;
    uint32_t reserved;
    float appended;
} later_def;

#define OWNER test_def
static const throng_param def_rows[] = {OPAQUE_ROW(size), FLOAT_ROW(speed, "", 1, 0, 9, ""), OPAQUE_ROW(reserved)};
static const throng_param_table def_table = DEF_TABLE("test_def", def_rows, reserved, NULL);
static const record_type def_record = TABLE_RECORD_TYPE(def_table);
#undef OWNER

#define OWNER later_def
static const throng_param later_rows[] = {
    OPAQUE_ROW(size),     FLOAT_ROW(speed, "", 1, 0, 9, ""),      INT_ROW(carved, "", 6, 0, 9, ""),
    OPAQUE_ROW(reserved), FLOAT_ROW(appended, "", 0.7, 0, 9, ""),
};
static const throng_param_table later_table = DEF_TABLE("test_def", later_rows, reserved, NULL);
static const record_type later_record = TABLE_RECORD_TYPE(later_table);
#undef OWNER

TEST(a_def_that_has_grown_gets_its_new_size_and_its_tables_defaults)
{
    later_def def;
    assert_true(convert(&def_record, &(test_def){sizeof(test_def), 4, {77, 77}}, &later_record, &def, 1));
    assert_memory_equal(&def, (&(later_def){sizeof def, 4, 6, 0, 0.7f}), sizeof def);
}

TEST(a_description_that_is_cut_or_reaches_outside_its_record_is_refused)
{
    static const record_field wrong[] = {
        {"past_the_end", 2, 4, .number = NUMBER_U32},
        {"wraps_round", UINT32_MAX, 4, .number = NUMBER_U32},
        {"too_many_bits", 0, 1, .number = NUMBER_U8, .bits = 0x1f0},
        {"bits_of_a_float", 0, 4, .number = NUMBER_F32, .bits = 1},
        {"", 0, 4, .number = NUMBER_U32},
    };
    uint8_t bytes[DESCRIPTION_ROOM];
    record_description description;
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        byte_stream writer = {.sink = bytes, .size = sizeof bytes};
        thg_record_write_description(&writer, &(record_type){4, &wrong[i], .field_count = 1});
        assert_false(thg_record_read_description(&(byte_stream){bytes, .size = writer.position}, &description));
    }
    byte_stream writer = {.sink = bytes, .size = sizeof bytes};
    thg_record_write_description(&writer, &old_record);
    for (size_t size = 0; size <= writer.position; size++)
        assert_int_equal(thg_record_read_description(&(byte_stream){bytes, .size = size}, &description),
                         size == writer.position);
}

// The sums are those of libxxhash 0.8.1, for the bytes 0, 1, 2 and so on.
TEST(the_checksum_is_xxh64)
{
    static const struct {
        size_t size;
        uint64_t sum;
    } known[] = {{0, 0xef46db3751d8e999u},  {3, 0xe5c7bb4533bc65ddu},  {4, 0xffced8604453cc1eu},
                 {15, 0xa948f5f0f6abac2du}, {31, 0xc346d2b59b4d8ee1u}, {32, 0xcbf59c5116ff32b4u},
                 {77, 0x93f85c1b6280ead3u}, {256, 0x1facbe8406cd904bu}};
    uint8_t bytes[256];
    for (int i = 0; i < COUNT_OF(bytes); i++) bytes[i] = (uint8_t)i;
    for (int i = 0; i < COUNT_OF(known); i++) assert_int_equal(thg_xxh64_checksum(bytes, known[i].size), known[i].sum);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_that_moved_widened_or_were_added_need_no_code),
        cmocka_unit_test(a_value_that_does_not_fit_is_refused),
        cmocka_unit_test(a_number_converts_between_any_two_types_exactly_or_not_at_all),
        cmocka_unit_test(a_def_that_has_grown_gets_its_new_size_and_its_tables_defaults),
        cmocka_unit_test(a_description_that_is_cut_or_reaches_outside_its_record_is_refused),
        cmocka_unit_test(the_checksum_is_xxh64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
