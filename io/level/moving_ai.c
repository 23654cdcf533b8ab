// Reads the maps of the Moving AI benchmarks (Sturtevant, 2012): a header with the height and the width, then one
// symbol for each tile.
#include "level/tile_map.h"
#include "support/message_text.h"

#include <math.h>
#include <stdlib.h>

typedef struct map_reader {
    const char *name;
    line_reader lines;
    throng_error *error;
} map_reader;

#define BAD_LINE(reader, format, ...) \
    BAD_FILE((reader)->error, "%s:%zu: " format, (reader)->name, (reader)->lines.number, __VA_ARGS__)

static throng_status read_dimension(map_reader *reader, span key, span value, double *dimension)
{
    if (thg_io_span_to_number(value, dimension) && *dimension >= 1 && *dimension == floor(*dimension)) return THRONG_OK;
    return BAD_LINE(reader, "%.*s is \"%.*s\"; it must be a whole number from 1", SPAN_ARGS(key), SPAN_ARGS(value));
}

static throng_status read_header(map_reader *reader, double *width, double *height)
{
    for (span line; thg_io_read_line(&reader->lines, &line);) {
        span value = line, key = thg_io_span_take_word(&value);
        if (thg_io_span_equals_word(key, "width")) {
            TRY(read_dimension(reader, key, value, width));
        } else if (thg_io_span_equals_word(key, "height")) {
            TRY(read_dimension(reader, key, value, height));
        } else if (thg_io_span_equals_word(key, "map")) {
            if (*width > 0 && *height > 0) return THRONG_OK;
            return BAD_LINE(reader, "the header has no %s before \"map\"", *width > 0 ? "height" : "width");
        } else if (key.length && !thg_io_span_equals_word(key, "type")) {
            return BAD_LINE(reader,
                            "found \"%.*s\" where a Moving AI map has \"type\", \"height\", \"width\" or \"map\"",
                            SPAN_ARGS(line));
        }
    }
    return BAD_FILE(reader->error, "%s: the file %s", reader->name,
                    reader->lines.number ? "is cut short in its header, before the line \"map\"" : "is empty");
}

static throng_status read_row(map_reader *reader, span line, uint8_t *tiles, size_t width)
{
    for (size_t column = 0; column < line.length && column < width; column++) {
        int tile = thg_io_tile_from_symbol(line.data[column]);
        if (tile < 0)
            return BAD_FILE(
                reader->error, "%s:%zu:%zu: found %s; a tile must be one of . G S (open) or @ O T W # (solid)",
                reader->name, reader->lines.number, column + 1, thg_io_describe_character(line.data + column).text);
        tiles[column] = (uint8_t)tile;
    }
    if (line.length == width) return THRONG_OK;
    return BAD_LINE(reader, "the row has %zu tiles, but the header's width is %zu%s", line.length, width,
                    line.length < width && !reader->lines.rest.length ? "; the file is cut short" : "");
}

static throng_status read_map(map_reader *reader, throng_tile_map *map)
{
    double width = 0, height = 0;
    TRY(read_header(reader, &width, &height));
    TRY(thg_io_path_prefix_error(reader->name, thg_io_tile_map_create(map, width, height, reader->error),
                                 reader->error));
    size_t columns = (size_t)map->columns;
    int32_t row = 0;
    for (span line; thg_io_read_line(&reader->lines, &line);) {
        line = thg_io_span_trim(line);
        if (!line.length || thg_io_span_equals_word(line, "\x1a")) continue;
        if (row == map->rows) return BAD_LINE(reader, "there are more rows than the header's height of %d", map->rows);
        TRY(read_row(reader, line, map->tiles + (size_t)row++ * columns, columns));
    }
    if (row == map->rows) return THRONG_OK;
    return BAD_LINE(reader, "the file is cut short: it has %d rows, but the header's height is %d", row, map->rows);
}

throng_status thg_io_read_moving_ai_map(const char *path, throng_tile_map *map, throng_error *error)
{
    buffer text;
    TRY(thg_io_input_read_text(path, &text, error));
    map_reader reader = {thg_io_path_for_message(path), {.rest = {text.data, text.length}}, error};
    throng_status status = read_map(&reader, map);
    free(text.data);
    return status;
}
