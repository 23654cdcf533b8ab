// Little-endian integers at any address, whatever the byte order of the processor.
#ifndef THRONG_IO_SUPPORT_BYTE_ORDER_H
#define THRONG_IO_SUPPORT_BYTE_ORDER_H

#include <stdint.h>

static inline uint32_t load_le32(const void *source)
{
    const uint8_t *bytes = source;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint64_t load_le64(const void *source)
{
    return load_le32(source) | (uint64_t)load_le32((const uint8_t *)source + 4) << 32;
}

static inline void store_le32(void *destination, uint32_t value)
{
    uint8_t *bytes = destination;
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
    bytes[2] = (uint8_t)(value >> 16);
    bytes[3] = (uint8_t)(value >> 24);
}

static inline void store_le64(void *destination, uint64_t value)
{
    store_le32(destination, (uint32_t)value);
    store_le32((uint8_t *)destination + 4, (uint32_t)(value >> 32));
}

#endif
