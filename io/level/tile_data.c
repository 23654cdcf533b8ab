// Decodes the tile data of Tiled maps: an array of numbers, CSV, or base64 with optional compression.
#include "level/json_map.h"

#include "support/byte_order.h"
#include "support/memory.h"

#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

// The window bits with which zlib accepts both its own header and gzip's.
enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };

// The tiles of one rectangle of a layer, as they are decoded.
typedef struct tile_decoder {
    const char *path, *layer_name;
    uint32_t *tiles;
    size_t count;
    throng_error *error;
} tile_decoder;

static throng_status check_count(const tile_decoder *self, size_t count)
{
    if (count == self->count) return THRONG_OK;
    return BAD_MAP(self, "the layer \"%.64s\" has %s tiles than the %zu of its size", self->layer_name,
                   count < self->count ? "fewer" : "more", self->count);
}

static throng_status bad_tile(const tile_decoder *self, size_t index)
{
    return BAD_MAP(self, "tile %zu of the layer \"%.64s\" is not a number of 32 bits", index, self->layer_name);
}

static throng_status decode_numbers(const tile_decoder *self, const json_t *numbers)
{
    TRY(check_count(self, json_array_size(numbers)));
    for (size_t i = 0; i < self->count; i++) {
        const json_t *value = json_array_get(numbers, i);
        double number = json_number_value(value);
        if (!json_is_number(value) || number < 0 || number > UINT32_MAX) return bad_tile(self, i);
        self->tiles[i] = (uint32_t)number;
    }
    return THRONG_OK;
}

static throng_status decode_csv(const tile_decoder *self, span text)
{
    size_t count = 0;
    for (size_t at = 0; at < text.length; at++) {
        if (strchr(", \t\n", text.data[at])) continue;
        uint64_t number = 0;
        size_t first = at;
        for (; at < text.length && text.data[at] >= '0' && text.data[at] <= '9' && number <= UINT32_MAX; at++)
            number = number * 10 + (uint64_t)(text.data[at] - '0');
        if (at-- == first || number > UINT32_MAX) return bad_tile(self, count);
        if (count < self->count) self->tiles[count] = (uint32_t)number;
        count++;
    }
    return check_count(self, count);
}

// Returns false at a character that is not base64. Padding is optional, so it is kept from the decoder.
static bool decode_base64(span text, uint8_t *bytes, size_t *length)
{
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    for (*length = 0; text.length;) {
        span digits = thg_io_span_take_until(&text, '=');
        size_t decoded;
        if (!base64_decode_update(&decoder, &decoded, bytes + *length, digits.length, digits.data)) return false;
        *length += decoded;
    }
    return true;
}

// These two return the decompressed length, or SIZE_MAX for data that is damaged or exceeds `capacity`.
static size_t decompress_zlib(uint8_t *packed, size_t length, uint8_t *destination, size_t capacity)
{
    z_stream stream = {.avail_in = (uInt)length, .avail_out = (uInt)capacity};
    stream.next_in = packed;
    stream.next_out = destination;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) return SIZE_MAX;
    size_t written = inflate(&stream, Z_FINISH) == Z_STREAM_END ? stream.total_out : SIZE_MAX;
    inflateEnd(&stream);
    return written;
}

static size_t decompress_zstd(const uint8_t *packed, size_t length, uint8_t *destination, size_t capacity)
{
    size_t written = ZSTD_decompress(destination, capacity, packed, length);
    return ZSTD_isError(written) ? SIZE_MAX : written;
}

// Decodes base64, using two scratch buffers. It never decompresses more than the tiles need, however
// much the data would expand to.
static throng_status decode_binary(const tile_decoder *self, span text, const char *compression, uint8_t *packed,
                                   uint8_t *unpacked)
{
    size_t length, capacity = 4 * self->count;
    if (!decode_base64(text, packed, &length))
        return BAD_MAP(self, "the layer \"%.64s\" is not base64", self->layer_name);
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        length = decompress_zlib(packed, length, unpacked, capacity);
    else if (strcmp(compression, "zstd") == 0)
        length = decompress_zstd(packed, length, unpacked, capacity);
    else if (*compression)
        return BAD_MAP(self, "the layer \"%.64s\" is compressed with \"%.32s\"; only zlib, gzip and zstd are read",
                       self->layer_name, compression);
    if (length == SIZE_MAX)
        return BAD_MAP(self, "the %s data of the layer \"%.64s\" is damaged, or longer than the layer", compression,
                       self->layer_name);
    TRY(check_count(self, length / 4));
    const uint8_t *at = *compression ? unpacked : packed;
    for (size_t i = 0; i < length / 4; i++, at += 4) self->tiles[i] = load_le32(at);
    return THRONG_OK;
}

static throng_status decode_text(const tile_decoder *self, span text, const char *encoding, const char *compression)
{
    if (strcmp(encoding, "csv") == 0) return decode_csv(self, text);
    if (strcmp(encoding, "base64") != 0)
        return BAD_MAP(self, "the layer \"%.64s\" is encoded as \"%.32s\"; only csv and base64 are read",
                       self->layer_name, encoding);
    uint8_t *packed = thg_io_allocate_zeroed(text.length, 1), *unpacked = thg_io_allocate_zeroed(self->count, 4);
    throng_status status =
        packed && unpacked ? decode_binary(self, text, compression, packed, unpacked) : NO_MEMORY(self->error);
    free(packed);
    free(unpacked);
    return status;
}

throng_status thg_io_decode_tiles(const char *path, const char *layer_name, const json_t *layer, const json_t *data,
                                  size_t count, uint32_t **tiles, throng_error *error)
{
    *tiles = thg_io_allocate_zeroed(count, sizeof **tiles);
    if (!*tiles) return NO_MEMORY(error);
    const tile_decoder self = {path, layer_name, *tiles, count, error};
    if (!json_is_string(data)) return decode_numbers(&self, data);
    const char *encoding = text_member(layer, "encoding");
    return decode_text(&self, thg_io_span_from_string(json_string_value(data)), *encoding ? encoding : "base64",
                       text_member(layer, "compression"));
}
