// The command line, parsed. The options are grouped so that a function can take only the group that it needs.
#ifndef THRONG_CLI_OPTIONS_H
#define THRONG_CLI_OPTIONS_H

#include "support.h"

// The value of a number or a choice whose option was not on the command line.
enum { NOT_GIVEN = INT32_MIN };

static inline int32_t given_or(int32_t value, int32_t fallback) { return value == NOT_GIVEN ? fallback : value; }

// The values of a repeatable option, in the order given.
typedef struct string_array {
    const char **items;
    int32_t count;
} string_array;

// How to create the world.
typedef struct world_options {
    int32_t threads, simd; // Each may be NOT_GIVEN.
    throng_isolation isolation;
    const char *load_path; // The save to go on from, or null.
} world_options;

// The files to write. Each path is null unless its option was given.
typedef struct output_paths {
    const char *trace, *picture, *save, *recording, *events, *report;
} output_paths;

// How to draw pictures. The viewer uses only the overlays.
typedef struct picture_options {
    throng_picture_def def;
    throng_overlay_def overlays;
    int32_t interval; // Steps between numbered pictures, or 0 for none.
    bool view_given, overlays_given;
} picture_options;

typedef int32_t view_camera;
enum { CAMERA_ORBIT, CAMERA_TOP, CAMERA_FOLLOW, CAMERA_ALL };

typedef int32_t view_panel;
enum { PANEL_INSPECT, PANEL_OVERLAYS, PANEL_PARAMETERS, PANEL_STATISTICS, PANEL_NONE };

// The options that only throng view has.
typedef struct view_options {
    int32_t width, height; // The window's size, or 0 to suit the screen.
    view_camera camera;
    view_panel panel;
    throng_picture_colouring colouring;
    float look[3];                  // The camera's distance in metres, and its yaw and pitch in degrees.
    int32_t look_count;             // How many of those three were given.
    int32_t frames, frame_interval; // How many screenshots to take, and the steps between them.
    float cut_height;               // The height above which the level is cut away, or INFINITY.
    bool play, paused;
} view_options;

typedef struct cli_options {
    const char *operand, *second_operand;
    string_array overrides; // --set
    world_options world;
    output_paths outputs;
    picture_options picture;
    view_options view;
    int32_t steps; // --steps or --at-step
    int32_t horde; // The size of the horde to add.
    int32_t agent; // The spawn number of the agent to select.
    bool json, markdown, passes, strict;
    int32_t trace_interval;
    throng_recording_def recording;
    const char *route_list_path; // --scen
    int32_t route_quality;
    throng_character_def character;
    bool in_place;
    string_array clips;
} cli_options;

// One bit for each command, so that an option can list the commands that take it.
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

typedef struct command_spec {
    const char *name;
    const char
        *operands; // Their names in the help, with a space between two and brackets round an optional one; or null.
    const char *summary;
    unsigned bit; // The command's FOR_ bit.
    throng_status (*run)(const cli_options *options, throng_error *error);
} command_spec;

// Parses a command's arguments, where `argv[0]` is its name. The values of repeatable options are listed in
// `repeated_values`, which must have room for `argc` of them. Returns false for bad usage. It uses getopt's global
// state, so call it only once.
bool options_parse(const command_spec *command, int argc, char **argv, const char **repeated_values,
                   cli_options *options, throng_error *error);

// Prints a line of help for each option that a command takes.
void options_print_help(const command_spec *command, FILE *stream);

#endif
