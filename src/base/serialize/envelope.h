// What wraps a saved file: eight letters, the format's version in 4 bytes and the whole length in 8; and at the end, a
// checksum of all before it.
#ifndef THRONG_BASE_SERIALIZE_ENVELOPE_H
#define THRONG_BASE_SERIALIZE_ENVELOPE_H

#include "base/serialize/byte_stream.h"
#include "throng/types.h"

typedef struct file_format {
    char magic[9];
    uint32_t version; // the latest, which is the one that is written
    const char *noun; // what messages call such a file
} file_format;

// These two write and check the letters and the version alone.
void thg_file_header_write(byte_stream *stream, const file_format *format);
throng_status thg_file_header_check(byte_stream *stream, const file_format *format, throng_error *error);

// These two come before and after the contents. A stream that writes must be exactly as long as the whole file.
void thg_envelope_begin(byte_stream *stream, const file_format *format);
void thg_envelope_finish(byte_stream *stream);

// The checksum of a file's first `size` bytes, which include its header: FNV-1a in format 1, and XXH64 from then on.
uint64_t thg_envelope_checksum(const uint8_t *file, size_t size);

// The format of a file whose header has been checked.
uint32_t thg_file_version(const uint8_t *file);

// Checks an envelope, and leaves the stream on its contents.
throng_status thg_envelope_open(byte_stream *stream, const file_format *format, throng_error *error);

#endif
