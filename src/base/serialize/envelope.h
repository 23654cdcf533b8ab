// What wraps a saved file: eight letters, the format's version in 4 bytes and the whole length in 8; and at the end, a
// checksum of all before it.
#ifndef THRONG_BASE_SERIALIZE_ENVELOPE_H
#define THRONG_BASE_SERIALIZE_ENVELOPE_H

#include "base/serialize/byte_stream.h"
#include "throng/types.h"

typedef struct file_format {
    char magic[9];
    uint32_t version; // the latest
    const char *noun; // for messages
} file_format;

// The letters and the version alone.
void thg_file_header_write(byte_stream *stream, const file_format *format);
throng_status thg_file_header_check(byte_stream *stream, const file_format *format, throng_error *error);

// A stream that writes must be exactly as long as what goes into it.
void thg_envelope_begin(byte_stream *stream, const file_format *format);
void thg_envelope_finish(byte_stream *stream);

// Checks an envelope, and leaves the stream on its contents.
throng_status thg_envelope_open(byte_stream *stream, const file_format *format, throng_error *error);

#endif
