// What the commands of the throng program share.
#ifndef THRONG_CLI_H
#define THRONG_CLI_H

#include "throng/io.h"
#include "throng/throng.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

#define TRY(call)                             \
    do {                                      \
        throng_status tried = (call);         \
        if (tried != THRONG_OK) return tried; \
    } while (0)

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

// As a number or a choice: not on the command line.
enum { NOT_GIVEN = INT32_MIN };

typedef struct text_list {
    const char **items;
    int32_t count;
} text_list;

typedef int32_t view_camera;
enum { CAMERA_ORBIT, CAMERA_TOP, CAMERA_FOLLOW, CAMERA_ALL };

typedef int32_t view_panel;
enum { PANEL_INSPECT, PANEL_OVERLAYS, PANEL_PARAMETERS, PANEL_STATISTICS, PANEL_NONE };

// The options that only throng view has.
typedef struct view_arguments {
    int32_t width, height; // 0 to suit the screen.
    view_camera camera;
    view_panel panel;
    throng_picture_colouring colouring;
    float look[3]; // Distance, yaw and pitch.
    int32_t look_count, frames, frame_every;
    bool play, paused;
    const char *report;
} view_arguments;

#define WITHOUT_A_WINDOW "To simulate with no window, use: throng run SCENE --picture FILE.png"

// The command line, parsed.
typedef struct arguments {
    const char *operand, *second_operand;
    text_list overrides;
    int32_t steps, threads, simd, quality, agent, isolation;
    bool json, markdown, passes, strict;
    const char *trace, *picture, *scen, *save, *load, *record, *events;
    throng_recording_def recording;
    int32_t trace_every, picture_every;
    throng_picture_def picture_def;
    throng_overlay_def overlays;
    bool view_given, overlays_given;
    view_arguments view;
    throng_character_def character;
    text_list clips;
} arguments;

// One bit for each command, so that an option can list those that take it.
enum {
    FOR_RUN = 1,
    FOR_ROUTE = 2,
    FOR_BAKE = 4,
    FOR_SCHEMA = 8,
    FOR_INSPECT = 16,
    FOR_CHECK = 32,
    FOR_REPLAY = 64,
    FOR_DIFF = 128,
    FOR_VIEW = 256,
    FOR_ANIMATION = 512
};

typedef struct command {
    const char *name;
    const char *operand; // Null when it takes none; with a space when it takes two.
    const char *summary;
    unsigned bit;
    throng_status (*run)(const arguments *given, throng_error *error);
} command;

throng_status command_run(const arguments *given, throng_error *error);
throng_status command_inspect(const arguments *given, throng_error *error);
throng_status command_check(const arguments *given, throng_error *error);
throng_status command_replay(const arguments *given, throng_error *error);
throng_status command_diff(const arguments *given, throng_error *error);
throng_status command_route(const arguments *given, throng_error *error);
throng_status command_bake(const arguments *given, throng_error *error);
throng_status command_view(const arguments *given, throng_error *error);
throng_status command_bake_animation(const arguments *given, throng_error *error);
throng_status command_schema(const arguments *given, throng_error *error);

// Parses the words after a command's name. `overrides` must have room for them all. False means bad usage.
bool options_parse(const command *chosen, int count, char **words, const char **overrides, arguments *given,
                   throng_error *error);

void options_print(const command *chosen, FILE *stream);

PRINTF_LIKE(3) void describe(throng_error *error, throng_status status, const char *format, ...);

// Fills an error, and yields its status in plain sight of static analysis.
#define FAIL(error, status, ...) (describe(error, status, __VA_ARGS__), (throng_status)(status))
#define NO_MEMORY(error) FAIL(error, THRONG_ERROR_MEMORY, "out of memory")

static inline int32_t given_or(int32_t value, int32_t otherwise) { return value == NOT_GIVEN ? otherwise : value; }

// Loads the operand, with the overrides.
throng_status load_scene(const arguments *given, throng_scene **scene, throng_error *error);

// Builds a scene's stage with the threads, the instruction set, the save and the isolation asked for, and its log on
// standard error.
throng_status create_stage(const arguments *given, const throng_scene *scene, throng_stage **stage,
                           throng_error *error);

// Refuses, before the work, outputs that cannot be written or would replace the input or each other.
throng_status check_outputs(const arguments *given, throng_error *error);

// The agent that --agent names, which must be alive; null when it names none.
throng_status find_agent(const arguments *given, const throng_stage *stage, throng_agent_id *agent,
                         throng_error *error);

// Draws a stage's world to a file, with the overlays asked for.
throng_status draw_stage(const arguments *given, const throng_stage *stage, throng_picture_def def, const char *path,
                         throng_error *error);

// Prints a name from a file, which must not drive the terminal.
void print_text(const char *text);

// Null if memory ran out. Without a stage, agents have no numbers.
json_t *panels_json(const throng_world *world, const throng_stage *stage, const throng_inspection *panels);

// Saves a canvas, and frees it.
throng_status save_canvas(throng_canvas *canvas, const char *path, throng_error *error);

// Prints a value, which is null if memory ran out, and frees it.
throng_status print_json(json_t *value, throng_error *error);

typedef struct hash_text {
    char digits[17];
} hash_text;

hash_text hash_of(const throng_world *world);

// By a clock that never goes back.
double seconds_now(void);

// A line on standard error that shows how long work is going. It appears only on a terminal, after half a second.
typedef struct progress {
    const char *noun;
    int64_t total;
    double started, shown;
    bool wanted, visible;
} progress;

progress progress_start(const char *noun, int64_t total);
void progress_update(progress *self, int64_t done);
void progress_end(progress *self);

#endif
