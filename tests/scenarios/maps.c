// A crowd spread over a whole map from the Moving AI benchmarks.
#include "scenarios/scenarios.h"
#include "throng/io/tile_map.h"

#include <stdio.h>
#include <string.h>

// Bodies whose centres are this near stand in one queue, in metres.
#define QUEUE_REACH 2.0
// Enough to walk the longest route of the largest maze twice, in seconds.
#define PATIENCE 2400

// Skips the test when the map is absent.
static plan load_plan(const char *name)
{
    const char *folder = getenv("THRONG_TEST_DATA");
    char path[1024];
    snprintf(path, sizeof path, "%s/movingai/%s", folder ? folder : "../shared/data", name);
    FILE *file = fopen(path, "rb");
    if (file) {
        fclose(file);
    } else {
        print_message("%s is absent; THRONG_TEST_DATA names the folder that holds movingai/\n", path);
        skip();
    }
    throng_tile_map map;
    throng_error error;
    if (throng_tile_map_load(path, &map, &error) != THRONG_OK) fail_msg("%s", error.message);
    plan plan = {.columns = map.columns, .rows = map.rows, .tiles = allocate(map.columns * map.rows, 1)};
    memcpy(plan.tiles, map.tiles, (size_t)map.columns * (size_t)map.rows);
    throng_tile_map_free(&map);
    return plan;
}

static throng_vec3 on_largest_island(const rig *rig)
{
    throng_cell cell = {.size = sizeof cell, .island = -1};
    for (int32_t index = 0; cell.island != 0; index++)
        rig_must(rig, throng_surface_read_cells(throng_world_surface(rig->world), index, 1, &cell, NULL));
    return cell.centre;
}

static point random_point(const rig *rig, throng_vec3 from, uint64_t seed)
{
    throng_vec3 found = from;
    rig_must(rig, throng_surface_random_point(throng_world_surface(rig->world), from,
                                              throng_default_archetype_def().radius, seed, &found, NULL));
    return frame_to_scene(&rig->frame, found);
}

typedef struct queue {
    bool *joined;
    bool grew;
} queue;

static void join_queue(const rig *rig, int agent, int other, void *context)
{
    (void)rig;
    queue *queue = context;
    if (queue->joined[agent] || !queue->joined[other]) return;
    queue->joined[agent] = queue->grew = true;
}

// Those that no chain of bodies joins to one that has arrived at the destination itself.
static int count_strays(const rig *rig, point destination)
{
    queue queue = {allocate(rig->count, sizeof(bool)), true};
    for (int i = 0; i < rig->count; i++)
        queue.joined[i] = distance(rig->agents[i].at, destination) <= ARRIVAL_REACH &&
                          rig_int(rig, i, THRONG_AGENT_TRAVEL) == THRONG_TRAVEL_ARRIVED;
    while (queue.grew) {
        queue.grew = false;
        visit_pairs(rig, rig_everyone(rig), QUEUE_REACH, join_queue, &queue);
    }
    int strays = 0;
    for (int i = 0; i < rig->count; i++) strays += !queue.joined[i];
    free(queue.joined);
    return strays;
}

void cross_map(trial *trial)
{
    rig *rig = trial_open_on(trial, load_plan(trial->file));
    throng_vec3 mainland = on_largest_island(rig);
    uint64_t draw = trial->variant->seed << 32;
    point destination = random_point(rig, mainland, draw++);
    throng_spawn_def def = rig_people(rig, rig_destination(rig, destination));
    for (int i = 0; i < trial_count(trial, 1000); i++) rig_spawn(rig, def, random_point(rig, mainland, draw++));

    group crowd = rig_everyone(rig);
    while (drift(rig, crowd) > 1 && rig->time < PATIENCE) trial_picture_every(trial, rig, 60, STILL_TIME);
    int stopped = count_with(rig, crowd, THRONG_AGENT_TRAVEL, THRONG_TRAVEL_ARRIVED) +
                  count_with(rig, crowd, THRONG_AGENT_TRAVEL, THRONG_TRAVEL_BLOCKED);
    figure(trial, "time until the crowd stops, s", rig->time, UNDER, PATIENCE);
    figure(trial, "agents that report arrived or blocked", stopped, EXACTLY, crowd.count);
    figure(trial, "agents left outside the queue", count_strays(rig, destination), EXACTLY, 0);
    trial_close(trial, rig);
}
