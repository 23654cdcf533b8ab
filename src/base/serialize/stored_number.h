// Moving one number between fields of different types, without ever changing its value.
#ifndef THRONG_BASE_SERIALIZE_STORED_NUMBER_H
#define THRONG_BASE_SERIALIZE_STORED_NUMBER_H

#include "base/serialize/record.h"

// A value of any number type.
typedef struct stored_number {
    bool is_real;
    double real;
    bool is_negative; // an integer is a sign and a magnitude
    uint64_t magnitude;
} stored_number;

// In bytes.
static inline uint32_t number_size(number_type type) { return type == NUMBER_NONE ? 1 : thg_number_records[type].size; }

static inline bool number_is_integer(number_type type) { return type >= NUMBER_U8 && type <= NUMBER_I64; }
static inline bool number_is_signed_integer(number_type type) { return type >= NUMBER_I8 && type <= NUMBER_I64; }
static inline bool number_is_zero(stored_number value) { return value.is_real ? value.real == 0 : !value.magnitude; }

// Reads one element of a field from a record.
stored_number thg_number_load(const stored_field *field, uint32_t element, const void *record);

// Writes one element of a field. Returns false, and writes nothing, when the field cannot hold the value exactly.
bool thg_number_store(const stored_field *field, uint32_t element, void *record, stored_number value);

#endif
