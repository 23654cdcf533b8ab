// Describing the records of a released format by plain numbers, so that no change to a struct can reach them.
#ifndef THRONG_BASE_SERIALIZE_FROZEN_RECORD_H
#define THRONG_BASE_SERIALIZE_FROZEN_RECORD_H

#include "base/serialize/record.h"

// Bytes that no field covers are ignored.
#define FROZEN_TYPE(bytes, field_array)                                                \
    {                                                                                  \
        .size = (bytes), .fields = (field_array), .field_count = COUNT_OF(field_array) \
    }

// Offsets and sizes are in bytes. The size of an array is that of all its elements.
#define ARRAY_AT(offset, name, type, size)          \
    {                                               \
        name, offset, size, .number = NUMBER_##type \
    }
#define STRUCT_AT(offset, name, type, size)   \
    {                                         \
        name, offset, size, .nested = &(type) \
    }
#define I32_AT(offset, name) ARRAY_AT(offset, name, I32, 4)
#define U32_AT(offset, name) ARRAY_AT(offset, name, U32, 4)
#define U64_AT(offset, name) ARRAY_AT(offset, name, U64, 8)
#define F32_AT(offset, name) ARRAY_AT(offset, name, F32, 4)
#define F64_AT(offset, name) ARRAY_AT(offset, name, F64, 8)
// Part of a word of 32 bits, whose type is U32 or I32.
#define BITS_AT(offset, name, type, mask)                        \
    {                                                            \
        name, offset, 4, .number = NUMBER_##type, .bits = (mask) \
    }

#endif
