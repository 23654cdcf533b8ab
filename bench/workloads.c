#include "workloads.h"

#include "support.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const workload workloads[] = {
    {"plaza", "a small crowd chases one runner over a large floor", 500, NULL},
    {"town", "eight kinds chase four runners through streets", 2000, NULL},
    {"storeys", "eight kinds chase four runners through a mesh of several floors", 3000, "zdm2.glb"},
    {"menagerie", "64 kinds, well mixed, press on one target", 9984, NULL},
    {"turrets", "twenty turrets face a horde behind a wall, and a few in the open", 5000, NULL},
    {"builder", "a tile is edited twice a second among 1,000 doors", 10000, NULL},
    {"war", "two armies see each other from 60 m", 20000, NULL},
    {"maze", "a tower defence with waves, whose maze is built during play", 1500, NULL},
    {"skirmish", "48 squads fight under 15 orders a second", 1968, NULL},
    {"raid", "a co-op shooter on three floors, with doors, crates and grenades", 900, NULL},
    {"climbing", "climbers pile up against a wall", 1500, NULL},
    {"walled-in", "the same crowd, unable to climb", 1500, NULL},
    {"reinforcements", "five agents spawn each second, anywhere reachable in a large city", 10000, NULL},
};
const int workload_count = COUNT_OF(workloads);

const workload *find_workload(const char *name)
{
    for (int i = 0; i < workload_count; i++)
        if (strcmp(workloads[i].name, name) == 0) return &workloads[i];
    quit(EXIT_USAGE, "there is no workload '%s'; --list names them", name);
}

bool workload_has_level(const workload *workload, const conditions *conditions)
{
    return !workload->mesh || strcmp(level_name(conditions->mesh), workload->mesh) == 0;
}

throng_scene *load_workload(const workload *workload, const conditions *conditions)
{
    char path[PATH_MAX], level[PATH_MAX + sizeof "level.file="];
    snprintf(path, sizeof path, "%s/%s.json", WORKLOAD_FOLDER, workload->name);
    const char *overrides[2] = {conditions->time_passes ? "settings.time_passes=true" : "settings.time_passes=false"};
    int override_count = 1;
    if (workload->mesh) {
        // A relative path in a scene would count from the scene's folder.
        char mesh[PATH_MAX];
        if (!realpath(conditions->mesh, mesh)) quit(EXIT_FAILURE, "cannot find %s", conditions->mesh);
        snprintf(level, sizeof level, "level.file=%s", mesh);
        overrides[override_count++] = level;
    }
    throng_scene *scene;
    throng_error error;
    if (throng_scene_load(path, overrides, override_count, &scene, &error) != THRONG_OK)
        quit(EXIT_FAILURE, "%s", error.message);
    return scene;
}
