// Parses the value of each kind of option, and says what a bad one should have been.
#include "option_values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Refuses a value: says what was expected, and evaluates to false.
#define MUST_BE(value, ...) (set_error(&(value)->expected, THRONG_ERROR_ARGUMENT, __VA_ARGS__), false)

bool parse_flag(option_value *value) { return *(bool *)value->field = true; }

bool parse_picture_plain(option_value *value)
{
    ((throng_picture_def *)value->field)->annotated = false;
    return true;
}

bool parse_path(option_value *value)
{
    *(const char **)value->field = value->text;
    return *value->text || MUST_BE(value, "the name of a file");
}

bool parse_png_path(option_value *value)
{
    const char *dot = strrchr(value->text, '.');
    bool is_png = dot && strcasecmp(dot, ".png") == 0;
    return is_png ? parse_path(value) : MUST_BE(value, "a name that ends in .png");
}

bool parse_repeated(option_value *value)
{
    string_array *list = value->field;
    list->items[list->count++] = value->text;
    return *value->text || MUST_BE(value, "a name");
}

bool parse_override(option_value *value)
{
    (void)parse_repeated(value);
    if (*value->text != '=' && strchr(value->text, '=')) return true;
    return MUST_BE(value, "KEY.PATH=VALUE, such as settings.lod.enabled=false");
}

// Reads an unsigned decimal number from the front of a text, and moves the text past it. Returns false if there is
// none, or if it is out of range.
static bool consume_integer(const char **text, int32_t min, int32_t max, int32_t *number)
{
    char *end;
    if (**text < '0' || **text > '9') return false;
    long long parsed = strtoll(*text, &end, 10);
    *text = end;
    *number = parsed <= max ? (int32_t)parsed : max;
    return parsed >= min && parsed <= max;
}

bool parse_integer(option_value *value)
{
    if (consume_integer(&value->text, value->spec->min, INT32_MAX, value->field) && !*value->text) return true;
    return MUST_BE(value, "a whole number from %d to %d", value->spec->min, INT32_MAX);
}

bool parse_thread_count(option_value *value)
{
    int32_t max = (int32_t)throng_param_find(throng_param_table_find("world_def"), "threads", NULL)->max;
    *(int32_t *)value->field = THRONG_THREADS_AUTO;
    if (strcmp(value->text, "auto") == 0 || (consume_integer(&value->text, 1, max, value->field) && !*value->text))
        return true;
    return MUST_BE(value, "auto, or a whole number from 1 to %d", max);
}

void format_choices(const option_spec *spec, char *text, size_t size)
{
    size_t length = 0;
    for (int32_t i = 0; spec->choice_name(i) && length < size; i++) {
        const char *separator = i == 0 ? "" : spec->choice_name(i + 1) ? ", " : " or ";
        length += (size_t)snprintf(text + length, size - length, "%s%s", separator, spec->choice_name(i));
    }
}

bool parse_choice(option_value *value)
{
    for (int32_t i = 0; value->spec->choice_name(i); i++) {
        if (strcmp(value->spec->choice_name(i), value->text) != 0) continue;
        *(int32_t *)value->field = i;
        return true;
    }
    format_choices(value->spec, value->expected.message, sizeof value->expected.message);
    return false;
}

bool parse_picture_size(option_value *value)
{
    throng_picture_def *def = value->field;
    const char *text = value->text;
    def->height = THRONG_PICTURE_AUTO;
    bool valid = consume_integer(&text, THRONG_MIN_PICTURE_SIDE, THRONG_MAX_CANVAS_SIDE, &def->width);
    if (valid && *text == 'x') {
        text++;
        valid = consume_integer(&text, THRONG_MIN_PICTURE_SIDE, THRONG_MAX_CANVAS_SIDE, &def->height);
    }
    if (valid && !*text) return true;
    return MUST_BE(value, "pixels, as in 800 or 800x600, each from %d to %d", THRONG_MIN_PICTURE_SIDE,
                   THRONG_MAX_CANVAS_SIDE);
}

// Parses a text that is exactly `count` finite numbers with commas between them.
static bool parse_floats(const char *text, float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtof(text, &end);
        if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? ',' : 0)) return false;
        text = end + 1;
    }
    return true;
}

bool parse_float(option_value *value)
{
    return parse_floats(value->text, value->field, 1) || MUST_BE(value, "a number");
}

bool parse_window_size(option_value *value)
{
    enum { MIN_SIDE = 64, MAX_SIDE = 8192 };
    view_options *view = value->field;
    const char *text = value->text;
    if (consume_integer(&text, MIN_SIDE, MAX_SIDE, &view->width) && *text++ == 'x' &&
        consume_integer(&text, MIN_SIDE, MAX_SIDE, &view->height) && !*text)
        return true;
    return MUST_BE(value, "pixels, as in 1280x720, each from %d to %d", MIN_SIDE, MAX_SIDE);
}

// Takes DISTANCE, DISTANCE,YAW or DISTANCE,YAW,PITCH.
bool parse_look(option_value *value)
{
    view_options *view = value->field;
    for (view->look_count = 1; view->look_count <= 3; view->look_count++)
        if (parse_floats(value->text, view->look, view->look_count) && view->look[0] > 0) return true;
    return MUST_BE(value, "metres above 0, and then perhaps a yaw and a pitch in degrees, as in 30,45,50");
}

bool parse_picture_view(option_value *value)
{
    throng_picture_def *def = value->field;
    def->view = strcmp(value->text, "all") == 0     ? THRONG_VIEW_ALL
                : strcmp(value->text, "crowd") == 0 ? THRONG_VIEW_CROWD
                                                    : THRONG_VIEW_AREA;
    if (def->view != THRONG_VIEW_AREA) return true;
    float numbers[3];
    if (!parse_floats(value->text, numbers, 3) || numbers[2] < 0.01f || numbers[2] > 1e6f)
        return MUST_BE(value, "all, crowd, or X,Z,WIDTH: a centre and a width in metres, as in 20,10,50");
    def->centre = (throng_vec2){numbers[0], numbers[1]};
    def->extent = numbers[2];
    return true;
}

// Sets one field of the overlay def from the first `length` characters of a text: NAME for a switch, or NAME=NUMBER.
// The def's view_ fields are not offered, since the picture or the camera decides them.
static bool parse_overlay_item(option_value *value, const char *text, size_t length)
{
    const throng_param_table *table = throng_param_table_find("overlay_def");
    size_t name_length = strcspn(text, "=,"), used = 0;
    const throng_param *row;
    char names[sizeof value->expected.message] = "";
    for (int32_t i = 0; (row = throng_param_at(table, i)) != NULL; i++) {
        if ((row->type != THRONG_PARAM_BOOL && row->type != THRONG_PARAM_FLOAT) || strncmp(row->name, "view_", 5) == 0)
            continue;
        if (strlen(row->name) == name_length && memcmp(row->name, text, name_length) == 0) break;
        if (row->type == THRONG_PARAM_BOOL && used < sizeof names)
            used += (size_t)snprintf(names + used, sizeof names - used, " %s", row->name);
    }
    if (!row) return MUST_BE(value, "a list from:%s", names);
    void *field = (char *)value->field + row->offset;
    if (row->type == THRONG_PARAM_BOOL) {
        *(throng_bool *)field = true;
        return name_length == length || MUST_BE(value, "a list in which %s has no value", row->name);
    }
    char *end = NULL;
    float number = name_length < length ? strtof(text + name_length + 1, &end) : NAN;
    *(float *)field = number;
    if (end == text + length && end > text + name_length + 1 && number >= row->min && number <= row->max) return true;
    return MUST_BE(value, "a list in which %s= has a number from %g to %g", row->name, row->min, row->max);
}

bool parse_overlays(option_value *value)
{
    for (const char *text = value->text;; text++) {
        size_t length = strcspn(text, ",");
        if (!parse_overlay_item(value, text, length)) return false;
        text += length;
        if (!*text) return true;
    }
}
