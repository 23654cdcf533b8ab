// The benchmark's command line, which scripts/bench documents and runs.
#include "report.h"
#include "scenes.h"
#include "support.h"
#include "workloads.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct request {
    race race;
    int agents;
    const char *json_path, *plot_path;
    int figure_count;
    figure *figures;
    int omission_count;
    omission *omissions;
} request;

static int parse_count(const char *what, const char *text, int most)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (*end || value < 1 || value > most)
        quit(EXIT_USAGE, "%s is '%s'; it must be a whole number from 1 to %d", what, text, most);
    return (int)value;
}

static throng_simd parse_simd(const char *name)
{
    for (throng_simd simd = 0; throng_simd_name(simd); simd++)
        if (strcmp(throng_simd_name(simd), name) == 0) return simd;
    quit(EXIT_USAGE, "--simd is '%s'; it must be scalar, sse2, avx2, avx512 or neon", name);
}

static void print_lists(void)
{
    puts("Comparisons:");
    for (int i = 0; i < comparison_count; i++) printf("  %-16s %s\n", comparisons[i].name, comparisons[i].title);
    puts("Contestants:");
    for (int i = 0; i < contestant_count; i++) printf("  %-16s %s\n", contestants[i]->name, contestants[i]->title);
    puts("Scenes:");
    for (int i = 0; i < scene_count; i++) printf("  %-16s %s\n", scenes[i].name, scenes[i].summary);
    puts("Workloads, the scenes of game and script:");
    for (int i = 0; i < workload_count; i++) printf("  %-16s %s\n", workloads[i].name, workloads[i].summary);
}

static void parse_options(request *request, int argc, char **argv)
{
    static const struct option options[] = {
        {"list", no_argument, NULL, 'l'},
        {"quick", no_argument, NULL, 'q'},
        {"agents", required_argument, NULL, 'a'},
        {"steps", required_argument, NULL, 's'},
        {"repeats", required_argument, NULL, 'r'},
        {"repeat-slow", no_argument, NULL, 'R'},
        {"slice", required_argument, NULL, 't'},
        {"simd", required_argument, NULL, 'v'},
        {"passes", no_argument, NULL, 'P'},
        {"map", required_argument, NULL, 'm'},
        {"json", required_argument, NULL, 'j'},
        {"plot", required_argument, NULL, 'p'},
        {"cpu-time", no_argument, NULL, 'c'},
        {"mesh", required_argument, NULL, 'M'},
        {0},
    };
    race *race = &request->race;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 'l': print_lists(); exit(EXIT_SUCCESS);
        case 'q': request->agents = STANDARD_AGENTS / 10, race->repeats = 1; break;
        case 'a': request->agents = parse_count("--agents", optarg, THRONG_MAX_AGENTS); break;
        case 's': race->steps = parse_count("--steps", optarg, 1000000); break;
        case 'r': race->repeats = parse_count("--repeats", optarg, 100); break;
        case 'R': race->repeat_slow = true; break;
        case 'c': race->cpu_time = true; break;
        case 't': race->slice = parse_count("--slice", optarg, 1000000); break;
        case 'v': race->conditions.simd = parse_simd(optarg); break;
        case 'P': race->conditions.time_passes = true; break;
        case 'm': race->conditions.city_map = strcmp(optarg, "generated") == 0 ? NULL : optarg; break;
        case 'M': race->conditions.mesh = strcmp(optarg, "generated") == 0 ? NULL : optarg; break;
        case 'j': request->json_path = optarg; break;
        case 'p': request->plot_path = optarg; break;
        default: quit(EXIT_USAGE, "scripts/bench --help lists the options");
        }
    }
}

// Enters CONTESTANT:SCENE:AGENTS[:THREADS], cutting up the text.
static void enter_custom(race *race, char *text)
{
    const char *contestant = strtok(text, ":"), *scene = strtok(NULL, ":"), *agents = strtok(NULL, ":");
    const char *threads = strtok(NULL, "");
    if (!agents) quit(EXIT_USAGE, "an entry is CONTESTANT:SCENE:AGENTS[:THREADS], such as full:ring:50000:2");
    race_enter(race,
               (entry){contestant, scene, parse_count("the count", agents, find_contestant(contestant)->most_agents),
                       threads ? parse_count("the thread count", threads, 1024) : 1});
}

static bool is_named(const comparison *comparison, char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(comparison->name, names[i]) == 0) return true;
    return false;
}

static bool is_comparison(char *name)
{
    for (int i = 0; i < comparison_count; i++)
        if (is_named(&comparisons[i], &name, 1)) return true;
    return false;
}

// Enters a row, or notes why it cannot be run here. The rows of one name stand together, and are noted once.
static void enter_row(request *request, const comparison *row)
{
    const char *need = race_lacks(&request->race, &row->top.entry);
    int noted = request->omission_count;
    if (!need)
        request->figures[request->figure_count++] = figure_enter(&request->race, row, request->agents);
    else if (noted == 0 || strcmp(request->omissions[noted - 1].name, row->name) != 0)
        request->omissions[request->omission_count++] = (omission){row->name, need};
}

static void enter_names(request *request, char **names, int count)
{
    for (int i = 0; i < comparison_count; i++) {
        const comparison *row = &comparisons[i];
        bool threaded = row->top.entry.threads > 1 || row->bottom.entry.threads > 1;
        if (count > 0 ? is_named(row, names, count) : !(threaded && request->race.cpu_time)) enter_row(request, row);
    }
    for (int i = 0; i < count; i++) {
        if (strchr(names[i], ':'))
            enter_custom(&request->race, names[i]);
        else if (!is_comparison(names[i]))
            quit(EXIT_USAGE, "there is no comparison '%s'; --list names them", names[i]);
    }
}

static void describe_machine(report *report)
{
    report->processor_count = (int)sysconf(_SC_NPROCESSORS_ONLN);
    snprintf(report->processor, sizeof report->processor, "model unknown");
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file) return;
    char line[256];
    while (fgets(line, sizeof line, file))
        if (sscanf(line, "model name : %127[ -~]", report->processor) == 1) break;
    fclose(file);
}

static FILE *open_output(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file) quit(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    return file;
}

// Finds a bad path before the race instead of after it, and keeps what the file holds.
static void try_output(const char *path)
{
    if (path) fclose(open_output(path, "a"));
}

static void save(const char *path, void (*write_report)(FILE *, const report *), const report *report)
{
    if (!path) return;
    FILE *file = open_output(path, "w");
    write_report(file, report);
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed) quit(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    fprintf(stderr, "Wrote %s\n", path);
}

int main(int argc, char **argv)
{
    request request = {.race = {.steps = STANDARD_STEPS, .repeats = 3, .slice = 20}, .agents = STANDARD_AGENTS};
    parse_options(&request, argc, argv);
    request.figures = allocate(comparison_count, sizeof(figure));
    request.omissions = allocate(comparison_count, sizeof(omission));
    enter_names(&request, argv + optind, argc - optind);
    if (request.race.result_count == 0)
        quit(EXIT_FAILURE, "%s needs %s", request.omissions->name, request.omissions->need);
    try_output(request.json_path);
    try_output(request.plot_path);

    race_run(&request.race);

    report report = {.race = &request.race, .figures = request.figures, .figure_count = request.figure_count};
    report.omissions = request.omissions;
    report.omission_count = request.omission_count;
    report.standard = request.agents == STANDARD_AGENTS && request.race.steps == STANDARD_STEPS;
    describe_machine(&report);
    write_tables(stdout, &report);
    if (fflush(stdout) != 0) quit(EXIT_FAILURE, "cannot write the tables: %s", strerror(errno));
    save(request.json_path, write_json, &report);
    save(request.plot_path, write_plot, &report);
    free(request.figures);
    free(request.omissions);
    return EXIT_SUCCESS;
}
