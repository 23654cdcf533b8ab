// Decodes the tile data of Tiled maps: CSV, or base64 with optional compression.
#include "level/tiled.h"

#include "support/byte_order.h"
#include "support/memory.h"

#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

// The window bits with which zlib accepts both its own header and gzip's.
enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };

static map_chunk *last_chunk(const layered_map *map) { return &map->chunks[map->chunk_count - 1]; }
static size_t tiles_in(const map_chunk *chunk) { return (size_t)(chunk->area.width * chunk->area.height); }
static const char *layer_name(const layered_map *map) { return map->layers[last_chunk(map)->layer].name; }

throng_status thg_io_tiled_check_count(layered_map *map, size_t count)
{
    size_t wanted = tiles_in(last_chunk(map));
    if (count == wanted) return THRONG_OK;
    return BAD_MAP(map, "the layer \"%.64s\" has %s tiles than the %zu of its size", layer_name(map),
                   count < wanted ? "fewer" : "more", wanted);
}

static throng_status decode_csv(layered_map *map, span text)
{
    map_chunk *chunk = last_chunk(map);
    size_t count = 0;
    for (size_t at = 0; at < text.length; at++) {
        if (strchr(", \t\n", text.data[at])) continue;
        uint64_t number = 0;
        size_t first = at;
        for (; at < text.length && text.data[at] >= '0' && text.data[at] <= '9' && number <= UINT32_MAX; at++)
            number = number * 10 + (uint64_t)(text.data[at] - '0');
        if (at-- == first || number > UINT32_MAX)
            return BAD_MAP(map, "tile %zu of the layer \"%.64s\" is not a number of 32 bits", count, layer_name(map));
        if (count < tiles_in(chunk)) chunk->filled[count] = tiled_is_filled((uint32_t)number);
        count++;
    }
    return thg_io_tiled_check_count(map, count);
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

// Fills the last chunk from base64, using two scratch buffers. It never decompresses more than the chunk holds, however
// much the data would expand to.
static throng_status decode_binary(layered_map *map, span text, const char *compression, uint8_t *packed,
                                   uint8_t *unpacked)
{
    map_chunk *chunk = last_chunk(map);
    size_t length, capacity = 4 * tiles_in(chunk);
    if (!decode_base64(text, packed, &length))
        return BAD_MAP(map, "the layer \"%.64s\" is not base64", layer_name(map));
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        length = decompress_zlib(packed, length, unpacked, capacity);
    else if (strcmp(compression, "zstd") == 0)
        length = decompress_zstd(packed, length, unpacked, capacity);
    else if (*compression)
        return BAD_MAP(map, "the layer \"%.64s\" is compressed with \"%.32s\"; only zlib, gzip and zstd are read",
                       layer_name(map), compression);
    if (length == SIZE_MAX)
        return BAD_MAP(map, "the %s data of the layer \"%.64s\" is damaged, or longer than the layer", compression,
                       layer_name(map));
    TRY(thg_io_tiled_check_count(map, length / 4));
    const uint8_t *at = *compression ? unpacked : packed;
    for (size_t i = 0; i < length / 4; i++, at += 4) chunk->filled[i] = tiled_is_filled(load_le32(at));
    return THRONG_OK;
}

throng_status thg_io_tiled_decode(layered_map *map, span text, const char *encoding, const char *compression)
{
    if (strcmp(encoding, "csv") == 0) return decode_csv(map, text);
    if (strcmp(encoding, "base64") != 0)
        return BAD_MAP(map, "the layer \"%.64s\" is encoded as \"%.32s\"; only csv and base64 are read",
                       layer_name(map), encoding);
    uint8_t *packed = thg_io_allocate_zeroed(text.length, 1),
            *unpacked = thg_io_allocate_zeroed(tiles_in(last_chunk(map)), 4);
    throng_status status = packed && unpacked
                               ? decode_binary(map, text, compression ? compression : "", packed, unpacked)
                               : NO_MEMORY(map->error);
    free(packed);
    free(unpacked);
    return status;
}

throng_status thg_io_tiled_check_orientation(layered_map *map, const char *orientation)
{
    if (!orientation || strcmp(orientation, "orthogonal") == 0 || strcmp(orientation, "isometric") == 0)
        return THRONG_OK;
    return FAIL(map->error, THRONG_ERROR_UNSUPPORTED,
                "%s: the map is %.32s; only orthogonal and isometric maps have square tiles",
                thg_io_path_for_message(map->path), orientation);
}

throng_status thg_io_tiled_finish(layered_map *map, bool infinite, double width, double height,
                                  const throng_level_file_def *def, throng_level_file *file)
{
    TRY(thg_io_map_mark_solid_layers(map, def));
    return thg_io_map_make_grid(map, 0, map->chunk_count,
                                infinite ? thg_io_map_extent(map) : (tile_area){0, 0, width, height}, 0, def, file);
}
