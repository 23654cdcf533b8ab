// The throng program: finds the command, and turns its result into an exit status.
#include "options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const command commands[] = {
    {"view", "SCENE", "Open a scene, a level or a recording in a window, to watch, debug or play it", FOR_VIEW,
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

static void print_operands(FILE *stream)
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
    for (const command *each = commands; each < commands + COUNT_OF(commands); each++)
        fprintf(stream, "  %-14s %-6s %s\n", each->name, each->operand ? each->operand : "", each->summary);
    print_operands(stream);
    fputs("\n'throng COMMAND --help' lists a command's options, and 'throng --version' prints the version.\n"
          "To begin: throng run builtin:door --picture door.png\n",
          stream);
}

static int print_help(const command *chosen)
{
    if (!chosen) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    printf("%s.\n\nUsage: throng %s %s%s[OPTIONS]\n\nOptions:\n", chosen->summary, chosen->name,
           chosen->operand ? chosen->operand : "", chosen->operand ? " " : "");
    options_print(chosen, stdout);
    if (chosen->bit == FOR_ANIMATION) puts("\nA MODEL is a .glb, .gltf or .fbx file, or " THRONG_BUILTIN_CHARACTER ".");
    if (chosen->operand && !(chosen->bit & (FOR_REPLAY | FOR_DIFF | FOR_ANIMATION))) print_operands(stdout);
    return EXIT_DONE;
}

static bool asks_for_help(const char *word) { return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0; }

static int perform(const command *chosen, int count, char **words)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (asks_for_help(words[i])) return print_help(chosen);
    throng_error error = {THRONG_ERROR_MEMORY, "out of memory"};
    arguments given;
    int status = EXIT_FAILED;
    const char **overrides = calloc((size_t)count + 1, sizeof *overrides);
    if (overrides && !options_parse(chosen, count, words, overrides, &given, &error))
        status = EXIT_USAGE;
    else if (overrides && chosen->run(&given, &error) == THRONG_OK)
        status = EXIT_DONE;
    free(overrides);
    if (status != EXIT_DONE) fprintf(stderr, "throng: %s\n", error.message);
    if (status == EXIT_USAGE) fprintf(stderr, "See 'throng %s --help'.\n", chosen->name);
    return status;
}

static int dispatch(int count, char **words)
{
    if (count < 1) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("throng %s\n", throng_version());
        return EXIT_DONE;
    }
    bool help = asks_for_help(words[0]) || strcmp(words[0], "help") == 0;
    if (help && count == 1) return print_help(NULL);
    const char *name = words[help ? 1 : 0];
    for (const command *each = commands; each < commands + COUNT_OF(commands); each++)
        if (strcmp(each->name, name) == 0) return help ? print_help(each) : perform(each, count - 1, words + 1);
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
