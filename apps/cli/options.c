// Every option of every command, in one table that drives both getopt_long and the help.
#include "option_values.h"

#include <getopt.h>
#include <math.h>
#include <string.h>

static const char *quality_name(int32_t index)
{
    return throng_param_find(throng_param_table_find("field_def"), "quality", NULL)->choices[index];
}

static const char *camera_name(int32_t index) { return (const char *[]){"orbit", "top", "follow", "all", NULL}[index]; }

static const char *panel_name(int32_t index)
{
    return (const char *[]){"inspect", "overlays", "parameters", "statistics", "none", NULL}[index];
}

#define FIELD(name) .offset = offsetof(cli_options, name)
enum {
    FOR_STEPPING = FOR_RUN | FOR_INSPECT,
    FOR_PICTURES = FOR_STEPPING | FOR_BAKE,
    FOR_SCENES = FOR_PICTURES | FOR_ROUTE | FOR_CHECK | FOR_VIEW,
    FOR_WORLD_FILES = FOR_REPLAY | FOR_DIFF,
};

static const option_spec option_specs[] = {
    {"--scen", "FILE", FOR_ROUTE, parse_path, FIELD(route_list_path), .required = true,
     .help = "The starts and goals: a Moving AI .scen, or a CSV of from_x,from_y,from_z,to_x,to_y,to_z"},
    {"--quality", "NAME", FOR_ROUTE, parse_choice, FIELD(route_quality), .choice_name = quality_name,
     .help = "How routes are measured, if not as the scene says"},
    {"--steps", "N", FOR_RUN, parse_integer, FIELD(steps), .help = "Steps to run; by default the scene's, or 600"},
    {"--agent", "N", FOR_INSPECT, parse_integer, FIELD(agent),
     .help = "The agent, counted from 0 in the order of spawning; without it, only the targets are shown"},
    {"--at-step", "K", FOR_INSPECT, parse_integer, FIELD(steps),
     .help = "The step to run to; by default the save's, the scene's last, or 600"},
    {"--isolate", "NAME", FOR_STEPPING | FOR_VIEW, parse_choice, FIELD(world.isolation),
     .choice_name = throng_isolation_name, .help = "Run with only some of the behaviours"},
    {"--set", "KEY.PATH=VALUE", FOR_SCENES, parse_override, FIELD(overrides),
     .help = "Change a key of the scene, as in agents.0.count=500; repeatable"},
    {"--horde", "N", FOR_RUN | FOR_VIEW, parse_integer, FIELD(horde),
     .help = "Add a player and N agents on the level's largest island, or resize the group named horde"},
    {"--threads", "N", FOR_SCENES | FOR_WORLD_FILES, parse_thread_count, FIELD(world.threads),
     .help = "Threads to use, or auto for one a processor; results do not depend on it"},
    {"--simd", "NAME", FOR_STEPPING | FOR_VIEW | FOR_WORLD_FILES, parse_choice, FIELD(world.simd),
     .choice_name = throng_simd_name, .help = "The instruction set; results do not depend on it"},
    {"--json", NULL, FOR_STEPPING | FOR_BAKE | FOR_CHECK | FOR_WORLD_FILES, parse_flag, FIELD(json),
     .help = "Print the result as one JSON object"},
    {"--passes", NULL, FOR_RUN, parse_flag, FIELD(passes), .help = "Also time each pass of a step"},
    {"--trace", "FILE.csv", FOR_RUN, parse_path, FIELD(outputs.trace),
     .help = "Write each agent's position, velocity, yaw and state at each step"},
    {"--trace-every", "K", FOR_RUN, parse_integer, FIELD(trace_interval), .min = 1, .needs = "--trace",
     .help = "Trace only step 0, every Kth step and the last"},
    {"--events", "FILE", FOR_RUN, parse_path, FIELD(outputs.events), .help = "Write the events as JSON Lines"},
    {"--load", "FILE", FOR_STEPPING, parse_path, FIELD(world.load_path), .help = "Go on from a save of this scene"},
    {"--steps", "N", FOR_REPLAY, parse_integer, FIELD(steps), .help = "Stop after this many steps"},
    {"--save", "FILE", FOR_RUN | FOR_REPLAY, parse_path, FIELD(outputs.save),
     .help = "Save the world after the last step"},
    {"--record", "FILE", FOR_RUN, parse_path, FIELD(outputs.recording), .help = "Record the run, for throng replay"},
    {"--hash-every", "K", FOR_RUN, parse_integer, FIELD(recording.hash_interval), .needs = "--record",
     .help = "Steps between the recording's hashes (30)"},
    {"--key-frame-every", "K", FOR_RUN, parse_integer, FIELD(recording.key_frame_interval), .needs = "--record",
     .help = "Steps between its key frames (1800)"},
    {"--strict", NULL, FOR_CHECK, parse_flag, FIELD(strict), .help = "Exit with status 1 if there is any warning"},
    {"--save", "FILE.surface", FOR_BAKE, parse_path, FIELD(outputs.save),
     .help = "Save the surface, for a scene or a game to load"},
    {"--picture", "FILE.png", FOR_PICTURES | FOR_REPLAY, parse_png_path, FIELD(outputs.picture),
     .help = "Draw the result from above"},
    {"--picture-every", "K", FOR_RUN, parse_integer, FIELD(picture.interval), .min = 1, .needs = "--picture",
     .help = "Also draw step 0 and every Kth step, as FILE-000060.png and so on"},
    {"--picture-size", "N|WxH", FOR_PICTURES | FOR_REPLAY, parse_picture_size, FIELD(picture.def), .needs = "--picture",
     .help = "Pixels along the longer side (1600), or along each"},
    {"--picture-view", "VIEW", FOR_PICTURES | FOR_REPLAY, parse_picture_view, FIELD(picture.def), .needs = "--picture",
     .help = "What to show: all, crowd, or X,Z,WIDTH in metres"},
    {"--picture-colour", "NAME", FOR_STEPPING, parse_choice, FIELD(picture.def.colouring), .needs = "--picture",
     .choice_name = throng_picture_colouring_name, .help = "What colours the bodies"},
    {"--picture-plain", NULL, FOR_PICTURES, parse_picture_plain, FIELD(picture.def), .needs = "--picture",
     .help = "Leave out the names, the legend and the scale bar"},
    {"--overlay", "LIST", FOR_STEPPING, parse_overlays, FIELD(picture.overlays), .needs = "--picture",
     .help = "The debugger's overlays to draw, as in steering,labels,field_directions,steering_scale=2"},
    {"--agent", "N", FOR_RUN, parse_integer, FIELD(agent), .needs = "--picture",
     .help = "Draw overlays for this agent alone, counted from 0 in the order of spawning"},
    {"--play", NULL, FOR_VIEW, parse_flag, FIELD(view.play), .help = "Start in play mode"},
    {"--paused", NULL, FOR_VIEW, parse_flag, FIELD(view.paused), .help = "Start paused"},
    {"--at-step", "K", FOR_VIEW, parse_integer, FIELD(steps), .help = "Run to this step first"},
    {"--agent", "N", FOR_VIEW, parse_integer, FIELD(agent),
     .help = "Select an agent: counted from 0 in the order of spawning, or in a recording by its index"},
    {"--overlay", "LIST", FOR_VIEW, parse_overlays, FIELD(picture.overlays),
     .help = "The overlays to start with, as in steering,labels,field_directions"},
    {"--colour", "NAME", FOR_VIEW, parse_choice, FIELD(view.colouring), .choice_name = throng_picture_colouring_name,
     .help = "What colours the bodies"},
    {"--camera", "NAME", FOR_VIEW, parse_choice, FIELD(view.camera), .choice_name = camera_name, .help = "The camera"},
    {"--look", "METRES,YAW,PITCH", FOR_VIEW, parse_look, FIELD(view),
     .help = "Its distance, and perhaps its angles in degrees"},
    {"--cut", "METRES", FOR_VIEW, parse_float, FIELD(view.cut_height),
     .help = "Cut away roofs and upper floors above this height"},
    {"--panel", "NAME", FOR_VIEW, parse_choice, FIELD(view.panel), .choice_name = panel_name,
     .help = "The panel to open; none leaves out the bars too"},
    {"--size", "WxH", FOR_VIEW, parse_window_size, FIELD(view), .help = "Of the window, or of a screenshot (1440x860)"},
    {"--screenshot", "FILE.png", FOR_VIEW, parse_png_path, FIELD(outputs.picture), .help = "Save one frame, and end"},
    {"--frames", "N", FOR_VIEW, parse_integer, FIELD(view.frames), .min = 1, .needs = "--screenshot",
     .help = "Save this many instead, as FILE-000060.png and so on"},
    {"--frame-every", "K", FOR_VIEW, parse_integer, FIELD(view.frame_interval), .min = 1, .needs = "--frames",
     .help = "Steps between those (2)"},
    {"--report", "FILE", FOR_VIEW, parse_path, FIELD(outputs.report),
     .help = "Keep a JSON file of what the window shows, for a program that drives it"},
    {"--out", "FILE.json", FOR_ANIMATION, parse_path, FIELD(outputs.save),
     .help = "The description, beside which the mesh and the textures go (MODEL.character.json)"},
    {"--clip", "CLIP", FOR_ANIMATION, parse_repeated, FIELD(clips),
     .help = "[ROLE=]NAME[:loop|:once], as in move=run; repeatable. By default, all the clips"},
    {"--rate", "N", FOR_ANIMATION, parse_float, FIELD(character.rate), .help = "Frames a second (30)"},
    {"--scale", "N", FOR_ANIMATION, parse_float, FIELD(character.scale), .help = "Multiplies all lengths"},
    {"--turn", "DEGREES", FOR_ANIMATION, parse_float, FIELD(character.turn_deg),
     .help = "A yaw that brings the model to face +Z"},
    {"--in-place", NULL, FOR_ANIMATION, parse_flag, FIELD(in_place),
     .help = "Take out root motion, and print how far each clip went"},
    {"--markdown", NULL, FOR_SCHEMA, parse_flag, FIELD(markdown), .help = "Print the reference page instead"},
};

enum { OPTION_COUNT = COUNT_OF(option_specs) };

void options_print_help(const command_spec *command, FILE *stream)
{
    enum { HELP_COLUMN = 26 };
    for (const option_spec *spec = option_specs; spec < option_specs + OPTION_COUNT; spec++) {
        if (!(spec->commands & command->bit)) continue;
        int width = fprintf(stream, "  %s %s", spec->name, spec->value_name ? spec->value_name : "");
        fprintf(stream, "%*s%s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", spec->help,
                spec->required ? " (required)" : "");
        if (!spec->choice_name) continue;
        char choices[512];
        format_choices(spec, choices, sizeof choices);
        fprintf(stream, "%*s(%s)\n", HELP_COLUMN, "", choices);
    }
}

// What getopt_long returns: GETOPT_OPERAND for an operand, and GETOPT_FIRST_ROW plus its row in the table for an
// option.
enum { GETOPT_OPERAND = 1, GETOPT_FIRST_ROW = 256 };

// Fills getopt_long's table with the options that a command takes.
static void list_long_options(const command_spec *command, struct option long_options[OPTION_COUNT + 1])
{
    for (int row = 0; row < OPTION_COUNT; row++) {
        const option_spec *spec = &option_specs[row];
        if (spec->commands & command->bit)
            *long_options++ =
                (struct option){spec->name + strlen("--"), spec->value_name ? required_argument : no_argument, NULL,
                                GETOPT_FIRST_ROW + row};
    }
    *long_options = (struct option){0};
}

#define BAD_USAGE(...) (set_error(error, THRONG_ERROR_ARGUMENT, __VA_ARGS__), false)

// Checks and stores the option for which getopt_long has just returned `result`. `word` is the argument that it read.
static bool store_option(const command_spec *command, int result, const char *word, cli_options *options,
                         bool seen[OPTION_COUNT], throng_error *error)
{
    int row = (result == '?' || result == ':' ? optopt : result) - GETOPT_FIRST_ROW;
    size_t name_length = strcspn(word, "=");
    // Abbreviations are refused: a script that used one would break when a new option made it ambiguous.
    if (row < 0 || name_length != strlen(option_specs[row].name))
        return BAD_USAGE("%s has no option %.*s", command->name, (int)name_length, word);
    const option_spec *spec = &option_specs[row];
    if (result == '?') return BAD_USAGE("%s takes no value", spec->name);
    // In "--trace --json" the value was forgotten. A value that starts with two dashes is written "--trace=--json".
    if (result == ':' || (spec->value_name && word[name_length] != '=' && strncmp(optarg, "--", 2) == 0))
        return BAD_USAGE("%s needs a value: %s", spec->name, spec->value_name);
    seen[row] = true;
    option_value value = {.spec = spec, .text = optarg, .field = (char *)options + spec->offset};
    return spec->parse(&value) || BAD_USAGE("%s is '%.80s'; it must be %s", spec->name, optarg, value.expected.message);
}

static bool takes_two_operands(const command_spec *command)
{
    return command->operands && strchr(command->operands, ' ');
}

static bool store_operand(const command_spec *command, const char *word, cli_options *options, throng_error *error)
{
    if (command->operands && !options->operand)
        options->operand = word;
    else if (takes_two_operands(command) && !options->second_operand)
        options->second_operand = word;
    else
        return BAD_USAGE("'%.80s' is one argument too many", word);
    return true;
}

// Stores every argument, and notes in `seen` which rows of the table were used.
static bool store_arguments(const command_spec *command, int argc, char **argv, cli_options *options,
                            bool seen[OPTION_COUNT], throng_error *error)
{
    struct option long_options[OPTION_COUNT + 1];
    list_long_options(command, long_options);
    for (;;) {
        const char *word = argv[optind];
        // The '-' returns operands where they stand, so options may follow them even if POSIXLY_CORRECT is set. The ':'
        // silences getopt's own messages, and tells a missing value from an unknown option.
        int result = getopt_long(argc, argv, "-:", long_options, NULL);
        if (result == -1) break;
        // A lone dash is refused as an unknown option, since no command reads standard input.
        bool is_operand = result == GETOPT_OPERAND && strcmp(word, "-") != 0;
        if (is_operand ? !store_operand(command, word, options, error)
                       : !store_option(command, result, word, options, seen, error))
            return false;
    }
    // Whatever is left came after "--".
    for (int i = optind; i < argc; i++)
        if (!store_operand(command, argv[i], options, error)) return false;
    return true;
}

static bool was_given(const bool seen[OPTION_COUNT], const char *name)
{
    for (int row = 0; row < OPTION_COUNT; row++)
        if (seen[row] && strcmp(option_specs[row].name, name) == 0) return true;
    return false;
}

// Refuses a command line that lacks an operand, a required option, or an option that another one needs.
static bool check_complete(const command_spec *command, const cli_options *options, const bool seen[OPTION_COUNT],
                           throng_error *error)
{
    if (takes_two_operands(command) && !options->second_operand) return BAD_USAGE("%s needs two files", command->name);
    if (command->operands && command->operands[0] != '[' && !options->operand)
        return BAD_USAGE("%s needs a %s", command->name, command->operands);
    for (const char *const *name = (const char *const[]){"--set", "--horde", "--play", "--agent", NULL}; *name; name++)
        if (!options->operand && was_given(seen, *name)) return BAD_USAGE("%s needs a SCENE", *name);
    for (int row = 0; row < OPTION_COUNT; row++) {
        const option_spec *spec = &option_specs[row];
        if (spec->required && (spec->commands & command->bit) && !seen[row])
            return BAD_USAGE("%s needs %s %s", command->name, spec->name, spec->value_name);
        if (seen[row] && spec->needs && !was_given(seen, spec->needs))
            return BAD_USAGE("%s does nothing without %s", spec->name, spec->needs);
    }
    return true;
}

bool options_parse(const command_spec *command, int argc, char **argv, const char **repeated_values,
                   cli_options *options, throng_error *error)
{
    *options = (cli_options){
        .overrides.items = repeated_values,
        .clips.items = repeated_values, // No command takes both --set and --clip.
        .world = {.threads = NOT_GIVEN, .simd = NOT_GIVEN},
        .picture = {.def = throng_default_picture_def(), .overlays = throng_default_overlay_def()},
        .view = {.camera = NOT_GIVEN,
                 .panel = NOT_GIVEN,
                 .colouring = NOT_GIVEN,
                 .frames = NOT_GIVEN,
                 .frame_interval = 2,
                 .cut_height = INFINITY},
        .steps = NOT_GIVEN,
        .horde = NOT_GIVEN,
        .agent = NOT_GIVEN,
        .trace_interval = 1,
        .recording = throng_default_recording_def(),
        .route_quality = NOT_GIVEN,
        .character = throng_default_character_def(),
    };
    // --overlay names every overlay that is wanted, so those that are on by default start off.
    picture_options *picture = &options->picture;
    picture->overlays.steering = picture->overlays.flow_cell = picture->overlays.standoff = picture->overlays.labels =
        false;
    bool seen[OPTION_COUNT] = {false};
    if (!store_arguments(command, argc, argv, options, seen, error)) return false;
    picture->view_given = was_given(seen, "--picture-view");
    picture->overlays_given = was_given(seen, "--overlay");
    if (!picture->overlays_given) picture->overlays = throng_default_overlay_def();
    return check_complete(command, options, seen, error);
}
