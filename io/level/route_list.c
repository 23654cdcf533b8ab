// Reads lists of routes: Moving AI `.scen` files, and CSV as scripts and spreadsheets write it.
#include "throng/io/route_list.h"

#include "support/input.h"
#include "support/memory.h"
#include "support/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct list_reader {
    const char *name;
    line_reader lines;
    throng_surface_info surface; // Its bounds have Y up, as the routes do until they are added.
    throng_units units;
    throng_route_list *list;
    size_t capacity;
    throng_error *error;
} list_reader;

#define BAD_LINE(reader, format, ...) \
    BAD_FILE((reader)->error, "%s:%zu: " format, (reader)->name, (reader)->lines.number, __VA_ARGS__)

static throng_status add_route(list_reader *reader, throng_listed_route route)
{
    throng_route_list *list = reader->list;
    throng_listed_route *routes =
        thg_io_grow_array(list->routes, &reader->capacity, (size_t)list->count + 1, sizeof *routes);
    if (!routes) return NO_MEMORY(reader->error);
    list->routes = routes;
    route.from = swap_axes(reader->units, route.from);
    route.to = swap_axes(reader->units, route.to);
    routes[list->count++] = route;
    return THRONG_OK;
}

// Removes the last word from a text, and returns it. A row is parsed from its end because a map's name may contain
// spaces.
static span take_last_word(span *rest)
{
    *rest = thg_io_span_trim(*rest);
    size_t start = rest->length;
    while (start && rest->data[start - 1] != ' ' && rest->data[start - 1] != '\t') start--;
    span word = {rest->data + start, rest->length - start};
    rest->length = start;
    return word;
}

static throng_vec3 cell_centre(const throng_surface_info *surface, const double *cell)
{
    return (throng_vec3){(float)(surface->min.x + (cell[0] + 0.5) * surface->cell_size), surface->min.y,
                         (float)(surface->min.z + (cell[1] + 0.5) * surface->cell_size)};
}

static throng_status read_scen_row(list_reader *reader, span line)
{
    enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, NUMBER_COUNT };
    static const char *const names[] = {"map width", "map height", "start x", "start y", "goal x", "goal y", "length"};
    span words[NUMBER_COUNT];
    for (int i = NUMBER_COUNT; i-- > 0;) words[i] = take_last_word(&line);
    (void)thg_io_span_take_word(&line); // Skip the bucket, which leaves only the map's name.
    if (!line.length)
        return BAD_LINE(reader, "%s",
                        "the row is too short; it must have a bucket, the map's name, width and height, "
                        "the start's x and y, the goal's x and y, and a length");
    double value[NUMBER_COUNT];
    for (int i = 0; i < NUMBER_COUNT; i++)
        if (!thg_io_span_to_number(words[i], &value[i]) || fabs(value[i]) > 1e9 ||
            (i != LENGTH && value[i] != floor(value[i])))
            return BAD_LINE(reader, "the %s is \"%.*s\"; it must be a %snumber", names[i], SPAN_ARGS(words[i]),
                            i == LENGTH ? "" : "whole ");
    const throng_surface_info *surface = &reader->surface;
    if (value[WIDTH] != surface->columns || value[HEIGHT] != surface->rows)
        return BAD_LINE(reader, "the row is for a map of %.0f by %.0f cells, but the level has %d by %d", value[WIDTH],
                        value[HEIGHT], surface->columns, surface->rows);
    for (int i = START_X; i <= GOAL_Y; i++)
        if (value[i] < 0 || value[i] >= value[i % 2])
            return BAD_LINE(reader, "the %s is %.0f; it must be from 0 to %.0f", names[i], value[i], value[i % 2] - 1);
    float length = value[LENGTH] < 0 ? -1 : (float)(value[LENGTH] * surface->cell_size);
    return add_route(reader, (throng_listed_route){cell_centre(surface, value + START_X),
                                                   cell_centre(surface, value + GOAL_X), length});
}

static throng_status read_scen(list_reader *reader)
{
    for (span line; thg_io_read_line(&reader->lines, &line);) {
        span rest = line, first = thg_io_span_take_word(&rest);
        if (first.length && !thg_io_span_equals_word(first, "version") && !thg_io_span_equals_word(first, "\x1a"))
            TRY(read_scen_row(reader, line));
    }
    return THRONG_OK;
}

enum { FROM_X, FROM_Y, FROM_Z, TO_X, TO_Y, TO_Z, ROUTE_LENGTH, COLUMN_COUNT };
static const char *const column_names[] = {"from_x", "from_y", "from_z", "to_x", "to_y", "to_z", "length"};

typedef struct csv_layout {
    char separator;
    int position[COLUMN_COUNT]; // The position of each known column in a row, or -1.
    int width;                  // The number of cells in the header.
} csv_layout;

// Reads one cell and its separator, and returns the cell without its quotes. `ended` tells whether it was the last of
// its row. A quoted cell may contain separators and line ends.
static span take_cell(line_reader *lines, char separator, bool *ended)
{
    span *rest = &lines->rest, cell = {rest->data, 0};
    bool quoted = false, opened = false;
    for (; cell.length < rest->length; cell.length++) {
        char c = cell.data[cell.length];
        if (c == '"' && (opened || !thg_io_span_trim(cell).length)) quoted = !quoted, opened = true;
        if (!quoted && (c == separator || c == '\n')) break;
        if (c == '\n') lines->number++;
    }
    *ended = cell.length == rest->length || cell.data[cell.length] == '\n';
    size_t used = cell.length + (cell.length < rest->length ? 1 : 0);
    *rest = (span){rest->data + used, rest->length - used};
    cell = thg_io_span_trim(cell);
    if (cell.length >= 2 && cell.data[0] == '"' && cell.data[cell.length - 1] == '"')
        cell = thg_io_span_trim((span){cell.data + 1, cell.length - 2});
    return cell;
}

// Whether a header's cell names a column, ignoring case and punctuation: "From X" and "fromX" both name from_x.
static bool matches_column_name(span cell, const char *name)
{
    for (size_t i = 0; i < cell.length; i++) {
        unsigned char c = (unsigned char)cell.data[i];
        if (c >= 0x80 || strchr(" _-.\n", c)) continue;
        if (*name == '_') name++;
        if (!*name || (c | 0x20) != *name++) return false;
    }
    return !*name;
}

// Tries a line as the header, and returns how many known columns it names. `duplicate` receives a column that it
// repeats.
static int match_header(line_reader *lines, csv_layout *layout, int *duplicate)
{
    int found = 0;
    for (int i = 0; i < COLUMN_COUNT; i++) layout->position[i] = -1;
    for (bool ended = false; !ended; layout->width++) {
        span cell = take_cell(lines, layout->separator, &ended);
        for (int i = 0; i < COLUMN_COUNT; i++) {
            if (!matches_column_name(cell, column_names[i])) continue;
            if (layout->position[i] >= 0) *duplicate = i;
            layout->position[i] = layout->width;
            found++;
        }
    }
    return found;
}

static throng_status check_header(list_reader *reader, const csv_layout *layout, int duplicate)
{
    if (duplicate >= 0) return BAD_LINE(reader, "the header has the column %s twice", column_names[duplicate]);
    for (int i = 0; i < ROUTE_LENGTH; i++) {
        bool optional = (i == FROM_Y || i == TO_Y) && layout->position[FROM_Y + TO_Y - i] < 0;
        if (layout->position[i] < 0 && !optional)
            return BAD_LINE(reader, "the header has no column %s", column_names[i]);
    }
    return THRONG_OK;
}

// Finds the header and the separator. The header is the first line that names two known columns, since spreadsheets put
// titles above it.
static throng_status find_header(list_reader *reader, csv_layout *layout)
{
    enum { MAX_HEADER_LINE = 100 };
    span line;
    for (line_reader before = reader->lines; before.number < MAX_HEADER_LINE && thg_io_read_line(&reader->lines, &line);
         before = reader->lines)
        for (const char *separator = ",;\t|"; *separator; separator++) {
            line_reader after = {before.rest, before.number + 1};
            int duplicate = -1;
            *layout = (csv_layout){.separator = *separator};
            if (match_header(&after, layout, &duplicate) < 2) continue;
            reader->lines = after;
            return check_header(reader, layout, duplicate);
        }
    return BAD_FILE(reader->error,
                    "%s: %s; a list of routes must be a Moving AI .scen, or a CSV with the columns "
                    "from_x, from_y, from_z, to_x, to_y and to_z",
                    reader->name, reader->lines.number ? "found no header" : "the file is empty");
}

// Reads a number. A comma is a decimal mark unless it is the separator, and the Unicode minus sign is accepted.
static bool read_number(span cell, char separator, double *number)
{
    char plain[64];
    size_t length = 0;
    if (cell.length >= sizeof plain) return false;
    for (size_t i = 0; i < cell.length; i++) {
        bool minus = cell.length - i >= 3 && memcmp(cell.data + i, "\xe2\x88\x92", 3) == 0;
        plain[length++] = (char)(minus ? '-' : cell.data[i] == ',' && separator != ',' ? '.' : cell.data[i]);
        if (minus) i += 2;
    }
    return thg_io_span_to_number((span){plain, length}, number);
}

static throng_status read_csv_row(list_reader *reader, const csv_layout *layout)
{
    span cells[COLUMN_COUNT] = {{0}};
    bool blank = true, ended = false;
    reader->lines.number++;
    for (int position = 0; !ended; position++) {
        span cell = take_cell(&reader->lines, layout->separator, &ended);
        if (!cell.length || thg_io_span_equals_word(cell, "\x1a")) continue;
        if (position >= layout->width)
            return BAD_LINE(reader, "the row has more cells than the header's %d", layout->width);
        blank = false;
        for (int i = 0; i < COLUMN_COUNT; i++)
            if (layout->position[i] == position) cells[i] = cell;
    }
    if (blank) return THRONG_OK;
    float value[COLUMN_COUNT] = {[FROM_Y] = reader->surface.min.y, [TO_Y] = reader->surface.min.y, [ROUTE_LENGTH] = -1};
    for (int i = 0; i < COLUMN_COUNT; i++) {
        double number, limit = i == ROUTE_LENGTH ? 1e9 : (double)THRONG_MAX_COORDINATE * reader->units.per_metre;
        if (layout->position[i] < 0 || (i == ROUTE_LENGTH && !cells[i].length)) continue;
        if (!cells[i].length) return BAD_LINE(reader, "%s is missing", column_names[i]);
        if (!read_number(cells[i], layout->separator, &number) || fabs(number) > limit)
            return BAD_LINE(reader, "%s is \"%.*s\"; it must be a plain number from %.0f to %.0f", column_names[i],
                            SPAN_ARGS(cells[i]), -limit, limit);
        value[i] = (float)number;
    }
    return add_route(reader, (throng_listed_route){{value[FROM_X], value[FROM_Y], value[FROM_Z]},
                                                   {value[TO_X], value[TO_Y], value[TO_Z]},
                                                   value[ROUTE_LENGTH]});
}

static throng_status read_csv(list_reader *reader)
{
    csv_layout layout;
    TRY(find_header(reader, &layout));
    while (reader->lines.rest.length) TRY(read_csv_row(reader, &layout));
    return THRONG_OK;
}

// Whether a text is a `.scen` file, which starts with "version 1" or, in the oldest format, with a bucket's number.
static bool is_scen(line_reader lines)
{
    for (span line; thg_io_read_line(&lines, &line);) {
        span first = thg_io_span_take_word(&line);
        double number;
        if (!first.length) continue;
        if (thg_io_span_equals_word(first, "version")) return thg_io_span_to_number(line, &number);
        return thg_io_span_to_number(first, &number) && thg_io_span_to_number(take_last_word(&line), &number) &&
               !thg_io_span_to_number(thg_io_span_take_word(&line), &number);
    }
    return false;
}

throng_status throng_route_list_load(const char *path, const throng_surface *surface, throng_route_list *list,
                                     throng_error *error)
{
    REQUIRE(error, path);
    REQUIRE(error, list);
    *list = (throng_route_list){0};
    list_reader reader = {
        .name = thg_io_path_for_message(path), .surface.size = sizeof reader.surface, .list = list, .error = error};
    TRY(throng_surface_get_info(surface, &reader.surface, error));
    reader.units = throng_surface_units(surface);
    reader.surface.min = swap_axes(reader.units, reader.surface.min);
    buffer text;
    TRY(thg_io_input_read_text(path, &text, error));
    reader.lines.rest = (span){text.data, text.length};
    throng_status status = is_scen(reader.lines) ? read_scen(&reader) : read_csv(&reader);
    free(text.data);
    if (status != THRONG_OK) throng_route_list_free(list);
    return status;
}

void throng_route_list_free(throng_route_list *list)
{
    if (!list) return;
    free(list->routes);
    *list = (throng_route_list){0};
}
