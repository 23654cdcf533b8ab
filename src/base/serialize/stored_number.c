// Loading and storing the numbers of records, which are little-endian and need no alignment.
#include "base/serialize/stored_number.h"

#include <float.h>
#include <math.h>

// The bits that an integer field has, moved down to bit 0.
static uint64_t value_mask(const stored_field *field)
{
    uint32_t width = field->bit_count ? field->bit_count : 8 * number_size(field->number);
    return UINT64_MAX >> (64 - width);
}

static size_t element_offset(const stored_field *field, uint32_t element)
{
    return field->offset + (size_t)element * number_size(field->number);
}

stored_number thg_number_load(const stored_field *field, uint32_t element, const void *record)
{
    const uint8_t *bytes = (const uint8_t *)record + element_offset(field, element);
    if (field->number == NUMBER_F32) {
        float single;
        memcpy(&single, bytes, sizeof single);
        return (stored_number){.is_real = true, .real = single};
    }
    if (field->number == NUMBER_F64) {
        stored_number value = {.is_real = true};
        memcpy(&value.real, bytes, sizeof value.real);
        return value;
    }
    uint64_t word = 0, mask = value_mask(field);
    memcpy(&word, bytes, number_size(field->number));
    word = word >> field->first_bit & mask;
    bool is_negative = number_is_signed_integer(field->number) && word > mask / 2;
    return (stored_number){.is_negative = is_negative, .magnitude = is_negative ? mask - word + 1 : word};
}

// Each of these two changes a value's form, and returns false when that would round it.
static bool make_integer(stored_number *value)
{
    if (!value->is_real) return true;
    double size = fabs(value->real);
    if (!(size < 0x1p64)) return false;
    *value = (stored_number){.is_negative = value->real < 0, .magnitude = (uint64_t)size};
    return (double)value->magnitude == size;
}

static bool make_real(stored_number *value)
{
    if (value->is_real) return true;
    double size = (double)value->magnitude;
    if (size >= 0x1p64 || (uint64_t)size != value->magnitude) return false;
    *value = (stored_number){.is_real = true, .real = value->is_negative ? -size : size};
    return true;
}

static bool store_real(number_type type, uint8_t *bytes, double real)
{
    if (type == NUMBER_F64) {
        memcpy(bytes, &real, sizeof real);
        return true;
    }
    if (fabs(real) <= DBL_MAX && (fabs(real) > FLT_MAX || (double)(float)real != real)) return false;
    memcpy(bytes, &(float){(float)real}, sizeof(float));
    return true;
}

bool thg_number_store(const stored_field *field, uint32_t element, void *record, stored_number value)
{
    uint8_t *bytes = (uint8_t *)record + element_offset(field, element);
    if (!number_is_integer(field->number)) return make_real(&value) && store_real(field->number, bytes, value.real);
    if (!make_integer(&value)) return false;
    uint64_t word = 0, mask = value_mask(field);
    uint64_t largest = number_is_signed_integer(field->number) ? mask / 2 + value.is_negative
                       : value.is_negative                     ? 0
                                                               : mask;
    if (value.magnitude > largest) return false;
    uint64_t bits = (value.is_negative ? 0 - value.magnitude : value.magnitude) & mask;
    memcpy(&word, bytes, number_size(field->number));
    word = (word & ~(mask << field->first_bit)) | bits << field->first_bit;
    memcpy(bytes, &word, number_size(field->number));
    return true;
}
