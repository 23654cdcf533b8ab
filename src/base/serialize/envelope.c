// Writing and checking the header and the checksum of a file.
#include "base/serialize/envelope.h"

#include "base/error.h"
#include "base/serialize/checksum.h"

enum { MAGIC_BYTES = 8, CHECKSUM_BYTES = 8 };

void thg_file_header_write(byte_stream *stream, const file_format *format)
{
    for (int i = 0; i < MAGIC_BYTES; i++) stream_number(stream, (uint8_t)format->magic[i], 1);
    stream_number(stream, format->version, 4);
}

throng_status thg_file_header_check(byte_stream *stream, const file_format *format, throng_error *error)
{
    for (int i = 0; i < MAGIC_BYTES; i++)
        if (stream_number(stream, 0, 1) != (uint8_t)format->magic[i] && !stream->overran)
            return FAIL(error, THRONG_ERROR_FILE, "this is not a %s", format->noun);
    uint32_t version = (uint32_t)stream_number(stream, 0, 4);
    if (stream->overran)
        return FAIL(error, THRONG_ERROR_FILE, "the %s is cut off after %zu bytes", format->noun, stream->size);
    if (!version) return FAIL(error, THRONG_ERROR_FILE, "the %s is damaged: its format is 0", format->noun);
    if (version <= format->version) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_UNSUPPORTED, "the %s is in format %u, and this version reads up to %u",
                format->noun, version, format->version);
}

uint32_t thg_file_version(const uint8_t *file)
{
    return (uint32_t)stream_number(&(byte_stream){file + MAGIC_BYTES, .size = 4}, 0, 4);
}

uint64_t thg_envelope_checksum(const uint8_t *file, size_t size)
{
    return thg_file_version(file) == 1 ? fnv1a_checksum(file, size) : thg_xxh64_checksum(file, size);
}

void thg_envelope_begin(byte_stream *stream, const file_format *format)
{
    thg_file_header_write(stream, format);
    stream_number(stream, stream->size, 8);
}

void thg_envelope_finish(byte_stream *stream)
{
    stream_number(stream, stream->sink ? thg_envelope_checksum(stream->sink, stream->position) : 0, CHECKSUM_BYTES);
}

throng_status thg_envelope_open(byte_stream *stream, const file_format *format, throng_error *error)
{
    TRY(thg_file_header_check(stream, format, error));
    uint64_t size = stream_number(stream, 0, 8);
    if (stream->overran || size > stream->size)
        return FAIL(error, THRONG_ERROR_FILE, "the %s is cut off after %zu bytes", format->noun, stream->size);
    if (size < stream->position + CHECKSUM_BYTES)
        return FAIL(error, THRONG_ERROR_FILE, "the %s is damaged: its length is wrong", format->noun);
    stream->size = (size_t)size - CHECKSUM_BYTES;
    byte_stream tail = {stream->source, .size = (size_t)size, .position = stream->size};
    if (stream_number(&tail, 0, CHECKSUM_BYTES) == thg_envelope_checksum(stream->source, stream->size))
        return THRONG_OK;
    return FAIL(error, THRONG_ERROR_FILE, "the %s is damaged: its checksum is wrong", format->noun);
}
