// The throng program: finds the command, and turns its result into an exit status.
#include "commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const command_spec commands[] = {
    {"view", "[SCENE]", "Open a scene, a level or a recording in a window, to watch, edit, debug or play it", FOR_VIEW,
     command_view},
    {"run", "SCENE", "Simulate a scene with no window, and report its timing and hash", FOR_RUN, command_run},
    {"inspect", "SCENE", "Run a scene to a step, and explain what one agent is doing", FOR_INSPECT, command_inspect},
    {"check", "SCENE", "Validate a scene, and warn of set-ups that would do nothing", FOR_CHECK, command_check},
    {"replay", "FILE", "Replay a recording, and verify its hashes", FOR_REPLAY, command_replay},
    {"diff", "A B", "Name where two saves or recordings first differ", FOR_DIFF, command_diff},
    {"route", "LEVEL", "Print index,length for each start and goal in a list", FOR_ROUTE, command_route},
    {"bake", "LEVEL", "Bake a level, and report its cells, floors and islands", FOR_BAKE, command_bake},
    {"bake-animation", "MODEL", "Bake a skinned character's clips into textures, for a vertex shader", FOR_ANIMATION,
     command_bake_animation},
    {"schema", NULL, "Print the JSON Schema of scenes", FOR_SCHEMA, command_schema},
};

static void print_operand_help(FILE *stream)
{
    fputs("\nA SCENE is a JSON file, a level file, or one of:", stream);
    for (int32_t i = 0; throng_scene_builtin_name(i); i++)
        fprintf(stream, "%s" THRONG_BUILTIN_PREFIX "%s", i % 4 ? " " : "\n  ", throng_scene_builtin_name(i));
    fputs("\nA LEVEL is an .obj, .gltf, .glb, .fbx, .map, .png, .tmx, .tmj, .ldtk or .surface file, or a scene that "
          "has one.\n",
          stream);
}

static void print_overview(FILE *stream)
{
    fputs("Throng moves and routes hordes of agents.\n\nUsage: throng COMMAND [ARGUMENTS]\n\nCommands:\n", stream);
    for (const command_spec *command = commands; command < commands + COUNT_OF(commands); command++)
        fprintf(stream, "  %-14s %-7s %s\n", command->name, command->operands ? command->operands : "",
                command->summary);
    print_operand_help(stream);
    fputs("\n'throng COMMAND --help' lists a command's options, and 'throng --version' prints the version.\n"
          "To begin: throng run builtin:door --picture door.png\n",
          stream);
}

// Prints a command's help, or the overview if `command` is null.
static int print_help(const command_spec *command)
{
    if (!command) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    printf("%s.\n\nUsage: throng %s %s%s[OPTIONS]\n\nOptions:\n", command->summary, command->name,
           command->operands ? command->operands : "", command->operands ? " " : "");
    options_print_help(command, stdout);
    if (command->bit == FOR_ANIMATION)
        puts("\nA MODEL is a .glb, .gltf or .fbx file, or " THRONG_BUILTIN_CHARACTER ".");
    if (command->operands && !(command->bit & (FOR_REPLAY | FOR_DIFF | FOR_ANIMATION))) print_operand_help(stdout);
    return EXIT_DONE;
}

static bool asks_for_help(const char *word) { return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0; }

// Runs a command, whose name is `argv[0]`, and returns the exit status.
static int run_command(const command_spec *command, int argc, char **argv)
{
    // A request for help wins over every mistake, even where it stands in place of an option's value.
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (asks_for_help(argv[i])) return print_help(command);
    throng_error error = {THRONG_ERROR_MEMORY, "out of memory"};
    cli_options options;
    int status = EXIT_FAILED;
    const char **repeated_values = calloc((size_t)argc, sizeof *repeated_values);
    if (repeated_values && !options_parse(command, argc, argv, repeated_values, &options, &error))
        status = EXIT_USAGE;
    else if (repeated_values && command->run(&options, &error) == THRONG_OK)
        status = EXIT_DONE;
    free(repeated_values);
    if (status != EXIT_DONE) fprintf(stderr, "throng: %s\n", error.message);
    if (status == EXIT_USAGE) fprintf(stderr, "See 'throng %s --help'.\n", command->name);
    return status;
}

// Finds the command that the first argument names, and runs it or prints its help. Returns the exit status.
static int dispatch(int argc, char **argv)
{
    if (argc < 1) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[0], "--version") == 0) {
        printf("throng %s\n", throng_version());
        return EXIT_DONE;
    }
    bool help = asks_for_help(argv[0]) || strcmp(argv[0], "help") == 0;
    if (help && argc == 1) return print_help(NULL);
    const char *name = argv[help ? 1 : 0];
    for (const command_spec *command = commands; command < commands + COUNT_OF(commands); command++)
        if (strcmp(command->name, name) == 0) return help ? print_help(command) : run_command(command, argc, argv);
    fprintf(stderr, "throng: '%s' is not a command; they are:", name);
    for (size_t i = 0; i < COUNT_OF(commands); i++) fprintf(stderr, " %s", commands[i].name);
    fputs("\nSee 'throng --help'.\n", stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fprintf(stderr, "throng: cannot write to standard output: %s\n", strerror(errno));
    return EXIT_FAILED;
}
