// Every option of every command, in one table that drives both the parsing and the help.
#include "options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct option option;

// An option's value on its way to its field.
typedef struct value {
    const option *option;
    const char *text;
    void *field;
    throng_error allowed; // What it must be, when it is refused.
} value;

struct option {
    const char *name, *value_name; // The second is null for a switch.
    unsigned commands;
    bool (*parse)(value *given);
    size_t offset;
    const char *help;
    const char *needs; // Another option, without which this one would do nothing.
    bool required;
    int32_t least;
    const char *(*choice)(int32_t index);
};

#define MUST_BE(given, ...) (describe(&(given)->allowed, THRONG_ERROR_ARGUMENT, __VA_ARGS__), false)

static bool parse_switch(value *given) { return *(bool *)given->field = true; }

static bool parse_plain(value *given)
{
    ((throng_picture_def *)given->field)->annotated = false;
    return true;
}

static bool parse_path(value *given)
{
    *(const char **)given->field = given->text;
    return *given->text || MUST_BE(given, "the name of a file");
}

static bool parse_picture(value *given)
{
    const char *dot = strrchr(given->text, '.');
    bool png = dot && strlen(dot) == 4 && (dot[1] | 0x20) == 'p' && (dot[2] | 0x20) == 'n' && (dot[3] | 0x20) == 'g';
    return png ? parse_path(given) : MUST_BE(given, "a name that ends in .png");
}

static bool parse_listed(value *given)
{
    text_list *list = given->field;
    list->items[list->count++] = given->text;
    return *given->text || MUST_BE(given, "a name");
}

static bool parse_override(value *given)
{
    (void)parse_listed(given);
    if (*given->text != '=' && strchr(given->text, '=')) return true;
    return MUST_BE(given, "KEY.PATH=VALUE, such as settings.lod.enabled=false");
}

// Takes the digits of a number within a range off a text.
static bool take_whole(const char **text, int32_t least, int32_t most, int32_t *number)
{
    char *end;
    if (**text < '0' || **text > '9') return false;
    long long whole = strtoll(*text, &end, 10);
    *text = end;
    *number = whole <= most ? (int32_t)whole : most;
    return whole >= least && whole <= most;
}

static bool parse_whole(value *given)
{
    if (take_whole(&given->text, given->option->least, INT32_MAX, given->field) && !*given->text) return true;
    return MUST_BE(given, "a whole number from %d to %d", given->option->least, INT32_MAX);
}

static bool parse_threads(value *given)
{
    int32_t most = (int32_t)throng_param_find(throng_param_table_find("world_def"), "threads", NULL)->max;
    *(int32_t *)given->field = THRONG_THREADS_AUTO;
    if (strcmp(given->text, "auto") == 0 || (take_whole(&given->text, 1, most, given->field) && !*given->text))
        return true;
    return MUST_BE(given, "auto, or a whole number from 1 to %d", most);
}

static void list_choices(const option *self, throng_error *list)
{
    size_t length = 0;
    for (int32_t i = 0; self->choice(i) && length < sizeof list->message; i++)
        length += (size_t)snprintf(list->message + length, sizeof list->message - length, "%s%s",
                                   !i                    ? ""
                                   : self->choice(i + 1) ? ", "
                                                         : " or ",
                                   self->choice(i));
}

static bool parse_choice(value *given)
{
    for (int32_t i = 0; given->option->choice(i); i++) {
        if (strcmp(given->option->choice(i), given->text) != 0) continue;
        *(int32_t *)given->field = i;
        return true;
    }
    list_choices(given->option, &given->allowed);
    return false;
}

static bool parse_size(value *given)
{
    throng_picture_def *def = given->field;
    const char *text = given->text;
    def->height = THRONG_PICTURE_AUTO;
    bool valid = take_whole(&text, THRONG_MIN_PICTURE_SIDE, THRONG_MAX_CANVAS_SIDE, &def->width);
    if (valid && *text == 'x') {
        text++;
        valid = take_whole(&text, THRONG_MIN_PICTURE_SIDE, THRONG_MAX_CANVAS_SIDE, &def->height);
    }
    if (valid && !*text) return true;
    return MUST_BE(given, "pixels, as in 800 or 800x600, each from %d to %d", THRONG_MIN_PICTURE_SIDE,
                   THRONG_MAX_CANVAS_SIDE);
}

// Reads `count` finite numbers with commas between them.
static bool read_numbers(const char *text, float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtof(text, &end);
        if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? ',' : 0)) return false;
        text = end + 1;
    }
    return true;
}

static bool parse_number(value *given)
{
    return read_numbers(given->text, given->field, 1) || MUST_BE(given, "a number");
}

static bool parse_window(value *given)
{
    enum { LEAST = 64, MOST = 8192 };
    view_arguments *view = given->field;
    const char *text = given->text;
    if (take_whole(&text, LEAST, MOST, &view->width) && *text++ == 'x' &&
        take_whole(&text, LEAST, MOST, &view->height) && !*text)
        return true;
    return MUST_BE(given, "pixels, as in 1280x720, each from %d to %d", LEAST, MOST);
}

static bool parse_look(value *given)
{
    view_arguments *view = given->field;
    for (view->look_count = 1; view->look_count <= 3; view->look_count++)
        if (read_numbers(given->text, view->look, view->look_count) && view->look[0] > 0) return true;
    return MUST_BE(given, "metres above 0, and then perhaps a yaw and a pitch in degrees, as in 30,45,50");
}

static bool parse_view(value *given)
{
    throng_picture_def *def = given->field;
    def->view = strcmp(given->text, "all") == 0     ? THRONG_VIEW_ALL
                : strcmp(given->text, "crowd") == 0 ? THRONG_VIEW_CROWD
                                                    : THRONG_VIEW_AREA;
    if (def->view != THRONG_VIEW_AREA) return true;
    float numbers[3];
    if (!read_numbers(given->text, numbers, 3) || numbers[2] < 0.01f || numbers[2] > 1e6f)
        return MUST_BE(given, "all, crowd, or X,Z,WIDTH: a centre and a width in metres, as in 20,10,50");
    def->centre = (throng_vec2){numbers[0], numbers[1]};
    def->extent = numbers[2];
    return true;
}

// One of the overlay def's switches or numbers, as NAME or NAME=NUMBER.
static bool take_overlay(value *given, const char *text, size_t length)
{
    const throng_param_table *table = throng_param_table_find("overlay_def");
    size_t name_length = strcspn(text, "=,"), used = 0;
    const throng_param *row;
    char names[sizeof given->allowed.message] = "";
    for (int32_t i = 0; (row = throng_param_at(table, i)) != NULL; i++) {
        if ((row->type != THRONG_PARAM_BOOL && row->type != THRONG_PARAM_FLOAT) || strncmp(row->name, "view_", 5) == 0)
            continue;
        if (strlen(row->name) == name_length && memcmp(row->name, text, name_length) == 0) break;
        if (row->type == THRONG_PARAM_BOOL && used < sizeof names)
            used += (size_t)snprintf(names + used, sizeof names - used, " %s", row->name);
    }
    if (!row) return MUST_BE(given, "a list from:%s", names);
    void *field = (char *)given->field + row->offset;
    if (row->type == THRONG_PARAM_BOOL) {
        *(throng_bool *)field = true;
        return name_length == length || MUST_BE(given, "a list in which %s has no value", row->name);
    }
    char *end = NULL;
    float number = name_length < length ? strtof(text + name_length + 1, &end) : NAN;
    *(float *)field = number;
    if (end == text + length && end > text + name_length + 1 && number >= row->min && number <= row->max) return true;
    return MUST_BE(given, "a list in which %s= has a number from %g to %g", row->name, row->min, row->max);
}

static bool parse_overlays(value *given)
{
    for (const char *text = given->text;; text++) {
        size_t length = strcspn(text, ",");
        if (!take_overlay(given, text, length)) return false;
        text += length;
        if (!*text) return true;
    }
}

static const char *quality_name(int32_t index)
{
    return throng_param_find(throng_param_table_find("field_def"), "quality", NULL)->choices[index];
}

static const char *camera_name(int32_t index) { return (const char *[]){"orbit", "top", "follow", "all", NULL}[index]; }

static const char *panel_name(int32_t index)
{
    return (const char *[]){"inspect", "overlays", "parameters", "statistics", "none", NULL}[index];
}

#define FIELD(name) .offset = offsetof(arguments, name)
enum {
    FOR_STEPPING = FOR_RUN | FOR_INSPECT,
    FOR_PICTURES = FOR_STEPPING | FOR_BAKE,
    FOR_SCENES = FOR_PICTURES | FOR_ROUTE | FOR_CHECK | FOR_VIEW,
    FOR_FILES = FOR_REPLAY | FOR_DIFF,
};

static const option options[] = {
    {"--scen", "FILE", FOR_ROUTE, parse_path, FIELD(scen), .required = true,
     .help = "The starts and goals: a Moving AI .scen, or a CSV of from_x,from_y,from_z,to_x,to_y,to_z"},
    {"--quality", "NAME", FOR_ROUTE, parse_choice, FIELD(quality), .choice = quality_name,
     .help = "How routes are measured, if not as the scene says"},
    {"--steps", "N", FOR_RUN, parse_whole, FIELD(steps), .help = "Steps to run; by default the scene's, or 600"},
    {"--agent", "N", FOR_INSPECT, parse_whole, FIELD(agent),
     .help = "The agent, counted from 0 in the order of spawning; without it, only the targets are shown"},
    {"--at-step", "K", FOR_INSPECT, parse_whole, FIELD(steps),
     .help = "The step to run to; by default the save's, the scene's last, or 600"},
    {"--isolate", "NAME", FOR_STEPPING | FOR_VIEW, parse_choice, FIELD(isolation), .choice = throng_isolation_name,
     .help = "Run with only some of the behaviours"},
    {"--set", "KEY.PATH=VALUE", FOR_SCENES, parse_override, FIELD(overrides),
     .help = "Change a key of the scene, as in agents.0.count=500; repeatable"},
    {"--threads", "N", FOR_SCENES | FOR_FILES, parse_threads, FIELD(threads),
     .help = "Threads to use, or auto for one a processor; results do not depend on it"},
    {"--simd", "NAME", FOR_STEPPING | FOR_VIEW | FOR_FILES, parse_choice, FIELD(simd), .choice = throng_simd_name,
     .help = "The instruction set; results do not depend on it"},
    {"--json", NULL, FOR_STEPPING | FOR_BAKE | FOR_CHECK | FOR_FILES, parse_switch, FIELD(json),
     .help = "Print the result as one JSON object"},
    {"--passes", NULL, FOR_RUN, parse_switch, FIELD(passes), .help = "Also time each pass of a step"},
    {"--trace", "FILE.csv", FOR_RUN, parse_path, FIELD(trace),
     .help = "Write each agent's position, velocity, yaw and state at each step"},
    {"--trace-every", "K", FOR_RUN, parse_whole, FIELD(trace_every), .least = 1, .needs = "--trace",
     .help = "Trace only step 0, every Kth step and the last"},
    {"--events", "FILE", FOR_RUN, parse_path, FIELD(events), .help = "Write the events as JSON Lines"},
    {"--load", "FILE", FOR_STEPPING, parse_path, FIELD(load), .help = "Go on from a save of this scene"},
    {"--steps", "N", FOR_REPLAY, parse_whole, FIELD(steps), .help = "Stop after this many steps"},
    {"--save", "FILE", FOR_RUN | FOR_REPLAY, parse_path, FIELD(save), .help = "Save the world after the last step"},
    {"--record", "FILE", FOR_RUN, parse_path, FIELD(record), .help = "Record the run, for throng replay"},
    {"--hash-every", "K", FOR_RUN, parse_whole, FIELD(recording.hash_interval), .needs = "--record",
     .help = "Steps between the recording's hashes (30)"},
    {"--key-frame-every", "K", FOR_RUN, parse_whole, FIELD(recording.key_frame_interval), .needs = "--record",
     .help = "Steps between its key frames (1800)"},
    {"--strict", NULL, FOR_CHECK, parse_switch, FIELD(strict), .help = "Exit with status 1 if there is any warning"},
    {"--save", "FILE.surface", FOR_BAKE, parse_path, FIELD(save),
     .help = "Save the surface, for a scene or a game to load"},
    {"--picture", "FILE.png", FOR_PICTURES | FOR_REPLAY, parse_picture, FIELD(picture),
     .help = "Draw the result from above"},
    {"--picture-every", "K", FOR_RUN, parse_whole, FIELD(picture_every), .least = 1, .needs = "--picture",
     .help = "Also draw step 0 and every Kth step, as FILE-000060.png and so on"},
    {"--picture-size", "N|WxH", FOR_PICTURES | FOR_REPLAY, parse_size, FIELD(picture_def), .needs = "--picture",
     .help = "Pixels along the longer side (1600), or along each"},
    {"--picture-view", "VIEW", FOR_PICTURES | FOR_REPLAY, parse_view, FIELD(picture_def), .needs = "--picture",
     .help = "What to show: all, crowd, or X,Z,WIDTH in metres"},
    {"--picture-colour", "NAME", FOR_STEPPING, parse_choice, FIELD(picture_def.colouring), .needs = "--picture",
     .choice = throng_picture_colouring_name, .help = "What colours the bodies"},
    {"--picture-plain", NULL, FOR_PICTURES, parse_plain, FIELD(picture_def), .needs = "--picture",
     .help = "Leave out the names, the legend and the scale bar"},
    {"--overlay", "LIST", FOR_STEPPING, parse_overlays, FIELD(overlays), .needs = "--picture",
     .help = "The debugger's overlays to draw, as in steering,labels,field_directions,steering_scale=2"},
    {"--agent", "N", FOR_RUN, parse_whole, FIELD(agent), .needs = "--picture",
     .help = "Draw overlays for this agent alone, counted from 0 in the order of spawning"},
    {"--play", NULL, FOR_VIEW, parse_switch, FIELD(view.play), .help = "Start in play mode"},
    {"--paused", NULL, FOR_VIEW, parse_switch, FIELD(view.paused), .help = "Start paused"},
    {"--at-step", "K", FOR_VIEW, parse_whole, FIELD(steps), .help = "Run to this step first"},
    {"--agent", "N", FOR_VIEW, parse_whole, FIELD(agent),
     .help = "Select an agent: counted from 0 in the order of spawning, or in a recording by its index"},
    {"--overlay", "LIST", FOR_VIEW, parse_overlays, FIELD(overlays),
     .help = "The overlays to start with, as in steering,labels,field_directions"},
    {"--colour", "NAME", FOR_VIEW, parse_choice, FIELD(view.colouring), .choice = throng_picture_colouring_name,
     .help = "What colours the bodies"},
    {"--camera", "NAME", FOR_VIEW, parse_choice, FIELD(view.camera), .choice = camera_name, .help = "The camera"},
    {"--look", "METRES,YAW,PITCH", FOR_VIEW, parse_look, FIELD(view),
     .help = "Its distance, and perhaps its angles in degrees"},
    {"--panel", "NAME", FOR_VIEW, parse_choice, FIELD(view.panel), .choice = panel_name,
     .help = "The panel to open; none leaves out the bars too"},
    {"--size", "WxH", FOR_VIEW, parse_window, FIELD(view), .help = "Of the window, or of a screenshot (1440x860)"},
    {"--screenshot", "FILE.png", FOR_VIEW, parse_picture, FIELD(picture), .help = "Save one frame, and end"},
    {"--frames", "N", FOR_VIEW, parse_whole, FIELD(view.frames), .least = 1, .needs = "--screenshot",
     .help = "Save this many instead, as FILE-000060.png and so on"},
    {"--frame-every", "K", FOR_VIEW, parse_whole, FIELD(view.frame_every), .least = 1, .needs = "--frames",
     .help = "Steps between those (2)"},
    {"--report", "FILE", FOR_VIEW, parse_path, FIELD(view.report),
     .help = "Keep a JSON file of what the window shows, for a program that drives it"},
    {"--out", "FILE.json", FOR_ANIMATION, parse_path, FIELD(save),
     .help = "The description, beside which the mesh and the textures go (MODEL.character.json)"},
    {"--clip", "CLIP", FOR_ANIMATION, parse_listed, FIELD(clips),
     .help = "[ROLE=]NAME[:loop|:once], as in move=run; repeatable. By default, all the clips"},
    {"--rate", "N", FOR_ANIMATION, parse_number, FIELD(character.rate), .help = "Frames a second (30)"},
    {"--scale", "N", FOR_ANIMATION, parse_number, FIELD(character.scale), .help = "Multiplies all lengths"},
    {"--turn", "DEGREES", FOR_ANIMATION, parse_number, FIELD(character.turn_deg),
     .help = "A yaw that brings the model to face +Z"},
    {"--markdown", NULL, FOR_SCHEMA, parse_switch, FIELD(markdown), .help = "Print the reference page instead"},
};

void options_print(const command *chosen, FILE *stream)
{
    for (const option *each = options; each < options + COUNT_OF(options); each++) {
        if (!(each->commands & chosen->bit)) continue;
        throng_error choices;
        int width = fprintf(stream, "  %s %s", each->name, each->value_name ? each->value_name : "");
        fprintf(stream, "%*s%s%s\n", width < 26 ? 26 - width : 1, "", each->help, each->required ? " (required)" : "");
        if (!each->choice) continue;
        list_choices(each, &choices);
        fprintf(stream, "%26s(%s)\n", "", choices.message);
    }
}

static const option *find_option(const command *chosen, const char *name, size_t length)
{
    for (const option *each = options; each < options + COUNT_OF(options); each++)
        if ((each->commands & chosen->bit) && strlen(each->name) == length && memcmp(each->name, name, length) == 0)
            return each;
    return NULL;
}

#define BAD_USAGE(...) (describe(error, THRONG_ERROR_ARGUMENT, __VA_ARGS__), false)

// Takes one option, with its value after '=' or in the next word.
static bool take_option(const command *chosen, char ***word, char **end, arguments *given, bool *seen,
                        throng_error *error)
{
    size_t length = strcspn(**word, "=");
    const option *found = find_option(chosen, **word, length);
    if (!found) return BAD_USAGE("%s has no option %.*s", chosen->name, (int)length, **word);
    const char *text = (**word)[length] ? **word + length + 1 : NULL;
    if (text && !found->value_name) return BAD_USAGE("%s takes no value", found->name);
    if (!text && found->value_name) {
        if (*word + 1 == end || strncmp((*word)[1], "--", 2) == 0)
            return BAD_USAGE("%s needs a value: %s", found->name, found->value_name);
        text = *++*word;
    }
    seen[found - options] = true;
    value taken = {.option = found, .text = text, .field = (char *)given + found->offset};
    return found->parse(&taken) || BAD_USAGE("%s is '%.80s'; it must be %s", found->name, text, taken.allowed.message);
}

static bool was_given(const command *chosen, const bool *seen, const char *name)
{
    const option *found = find_option(chosen, name, strlen(name));
    return found && seen[found - options];
}

static bool check_needs(const command *chosen, const bool *seen, throng_error *error)
{
    for (const option *each = options; each < options + COUNT_OF(options); each++) {
        if (each->required && (each->commands & chosen->bit) && !seen[each - options])
            return BAD_USAGE("%s needs %s %s", chosen->name, each->name, each->value_name);
        if (!seen[each - options] || !each->needs) continue;
        if (!was_given(chosen, seen, each->needs))
            return BAD_USAGE("%s does nothing without %s", each->name, each->needs);
    }
    return true;
}

bool options_parse(const command *chosen, int count, char **words, const char **overrides, arguments *given,
                   throng_error *error)
{
    *given = (arguments){.overrides.items = overrides,
                         .steps = NOT_GIVEN,
                         .threads = NOT_GIVEN,
                         .simd = NOT_GIVEN,
                         .quality = NOT_GIVEN,
                         .agent = NOT_GIVEN,
                         .clips.items = overrides, // No command takes both.
                         .character = throng_default_character_def(),
                         .view = {.camera = NOT_GIVEN,
                                  .panel = NOT_GIVEN,
                                  .colouring = NOT_GIVEN,
                                  .frames = NOT_GIVEN,
                                  .frame_every = 2},
                         .trace_every = 1,
                         .recording = throng_default_recording_def(),
                         .overlays = throng_default_overlay_def(),
                         .picture_def = throng_default_picture_def()};
    // A list names all that it wants.
    given->overlays.steering = given->overlays.flow_cell = given->overlays.standoff = given->overlays.labels = false;
    bool seen[COUNT_OF(options)] = {false}, options_ended = false,
         takes_two = chosen->operand && strchr(chosen->operand, ' ');
    for (char **word = words; word < words + count; word++) {
        if (!options_ended && strcmp(*word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && **word == '-') {
            if (!take_option(chosen, &word, words + count, given, seen, error)) return false;
        } else if (chosen->operand && !given->operand) {
            given->operand = *word;
        } else if (takes_two && !given->second_operand) {
            given->second_operand = *word;
        } else {
            return BAD_USAGE("'%.80s' is one argument too many", *word);
        }
    }
    if (takes_two && !given->second_operand) return BAD_USAGE("%s needs two files", chosen->name);
    if (chosen->operand && !given->operand) return BAD_USAGE("%s needs a %s", chosen->name, chosen->operand);
    given->view_given = was_given(chosen, seen, "--picture-view");
    given->overlays_given = was_given(chosen, seen, "--overlay");
    if (!given->overlays_given) given->overlays = throng_default_overlay_def();
    return check_needs(chosen, seen, error);
}
