// The checksum of files from format 2 on.
#ifndef THRONG_BASE_SERIALIZE_CHECKSUM_H
#define THRONG_BASE_SERIALIZE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

// XXH64 with a seed of 0. It takes 32 bytes at a time in four independent lanes, where FNV-1a takes one.
uint64_t thg_xxh64_checksum(const uint8_t *bytes, size_t size);

#endif
