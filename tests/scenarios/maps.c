// A crowd spread over a whole level from the test data.
#include "scenarios/scenarios.h"
#include "throng/io/level_file.h"
#include "throng/io/tile_map.h"

#include <stdio.h>
#include <string.h>

// Bodies whose centres are this near stand in one queue, in metres.
#define QUEUE_REACH 2.0
// Enough to walk the longest route of the largest maze twice, in seconds.
#define PATIENCE 2400

// Skips the test when the file is absent.
static const char *data_path(const char *kind, const char *name)
{
    const char *folder = getenv("THRONG_TEST_DATA");
    static char path[1024];
    snprintf(path, sizeof path, "%s/%s/%s", folder ? folder : "../shared/data", kind, name);
    FILE *file = fopen(path, "rb");
    if (file) {
        fclose(file);
    } else {
        print_message("%s is absent; THRONG_TEST_DATA names the folder that holds %s/\n", path, kind);
        skip();
    }
    return path;
}

static plan load_plan(const char *name)
{
    const char *path = data_path("movingai", name);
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

// Leaves its height in the rig, for the next spawn.
static point random_point(rig *rig, throng_vec3 from, uint64_t seed)
{
    throng_vec3 found = from;
    rig_must(rig, throng_surface_random_point(throng_world_surface(rig->world), from,
                                              throng_default_archetype_def().radius, seed, &found, NULL));
    rig->height = found.y;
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

// In a mesh, the inside of the walls may be the largest island.
static throng_vec3 in_the_open(const rig *rig)
{
    const plan *plan = &rig->plan;
    int tile = plan->rows / 2 * plan->columns + plan->columns / 2;
    while (plan_intrusion(plan, (point){tile % plan->columns + 0.5, floor((double)tile / plan->columns) + 0.5}, 3) > 0)
        tile++;
    return frame_to_world(&rig->frame, (point){tile % plan->columns + 0.5, floor((double)tile / plan->columns) + 0.5});
}

// Spawns a crowd all over an island, and returns the destination on it that they are sent to.
static point spread_and_send(const trial *trial, rig *rig, throng_vec3 island, int count)
{
    uint64_t draw = trial->variant->seed << 32;
    point destination = random_point(rig, island, draw++);
    throng_target_def target = throng_default_target_def();
    target.destination = true;
    target.position.y = rig->height;
    throng_spawn_def def = rig_people(rig, rig_target(rig, target, destination));
    for (int i = 0; i < trial_count(trial, count); i++) rig_spawn(rig, def, random_point(rig, island, draw++));
    return destination;
}

void cross_map(trial *trial)
{
    rig *rig = trial_open_on(trial, load_plan(trial->file));
    point destination =
        spread_and_send(trial, rig, trial->variant->meshes ? in_the_open(rig) : on_largest_island(rig), 1000);
    group crowd = rig_everyone(rig);
    while (drift(rig, crowd) > 1 && rig->time < PATIENCE) trial_picture_every(trial, rig, 60, STILL_TIME);
    int stopped = count_with(rig, crowd, THRONG_AGENT_TRAVEL, THRONG_TRAVEL_ARRIVED) +
                  count_with(rig, crowd, THRONG_AGENT_TRAVEL, THRONG_TRAVEL_BLOCKED);
    figure(trial, "time until the crowd stops, s", rig->time, UNDER, PATIENCE);
    figure(trial, "agents that report arrived or blocked", stopped, EXACTLY, crowd.count);
    figure(trial, "agents left outside the queue", count_strays(rig, destination), EXACTLY, 0);
    trial_close(trial, rig);
}

// How far each body's feet are from the colliders themselves, which the surface only stands for.
static int count_off_the_ground(const rig *rig)
{
    int off = 0;
    for (int i = 0; i < rig->count; i++) {
        throng_vec3 feet = frame_to_world(&rig->frame, rig->agents[i].at);
        float y = (float)rig->agents[i].height;
        throng_cast_def probe =
            throng_default_cast_def((throng_vec3){feet.x, y + 0.9f, feet.z}, (throng_vec3){feet.x, y - 0.4f, feet.z});
        probe.radius = 0.2f;
        throng_collider_hit hit = {.size = sizeof hit};
        rig_must(rig, throng_world_cast_colliders(rig->world, &probe, &hit, NULL));
        off += !hit.collider.generation || rig_int(rig, i, THRONG_AGENT_ALOFT);
    }
    return off;
}

void cross_mesh(trial *trial)
{
    throng_level_file_def def = throng_default_level_file_def();
    throng_level_file *file;
    throng_error error;
    def.origin = (throng_vec3){(float)trial->variant->origin.x, 0, (float)trial->variant->origin.z};
    if (throng_level_file_load(data_path("meshes", trial->file), &def, &file, &error) != THRONG_OK)
        fail_msg("%s", error.message);
    rig *rig = trial_open(trial);
    rig_must(rig, throng_level_file_add_to_world(file, rig->world, NULL));
    throng_level_file_destroy(file);
    rig_people(rig, NO_TARGET);
    rig_bake(rig);
    point destination = spread_and_send(trial, rig, on_largest_island(rig), 500);

    group crowd = rig_everyone(rig);
    int fallen = 0;
    do {
        rig_mark(rig);
        for (int second = 0; second < STILL_TIME; second++) {
            rig_run(rig, 1);
            fallen += count_off_the_ground(rig);
        }
        trial_picture_every(trial, rig, 2 * STILL_TIME, STILL_TIME);
    } while (furthest_strayed(rig, crowd) > 1 && rig->time < PATIENCE);
    figure(trial, "share that arrive, or queue behind those who have",
           1 - (double)count_strays(rig, destination) / crowd.count, AT_LEAST, 0.99);
    figure(trial, "sightings of one that is not on the ground", fallen, EXACTLY, 0);
    trial_close(trial, rig);
}
