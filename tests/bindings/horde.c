// The scene that every package and binding runs: a horde chases a runner, in the open or round a wall.
//
// Usage: horde open|walled AGENTS [INSTRUCTION_SET]
// Each line of input is a number of frames, each a step and a read of all positions. The answer to it is a line with
// the world's hash, the first agent's X in whole millimetres, the instruction set, and the processor's seconds.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/throng.h>
#include <time.h>

enum { ROW = 300 };

static throng_world *world;

static void check(throng_status status)
{
    if (status == THRONG_OK) return;
    fprintf(stderr, "%s\n", throng_world_error(world)->message);
    exit(1);
}

static throng_target_id populate(throng_vec3 *positions, int32_t count)
{
    throng_archetype_def zombie_def = throng_default_archetype_def();
    zombie_def.movement.max_speed = (throng_range){2.5f, 4};
    throng_archetype_id zombie;
    check(throng_archetype_create(world, &zombie_def, &zombie));

    for (int32_t i = 0; i < count; i++) {
        int32_t row = i / ROW;
        positions[i] = (throng_vec3){(float)(i % ROW), 0, (float)row};
    }
    throng_spawn_def horde = throng_default_spawn_def(zombie);
    check(throng_agents_spawn(world, &horde, positions, sizeof *positions, count, NULL, 0, NULL));

    throng_target_def runner_def = throng_default_target_def();
    throng_target_id runner;
    check(throng_target_create(world, &runner_def, &runner));
    return runner;
}

static void build_wall(void)
{
    throng_collider_def wall = throng_default_collider_def(THRONG_SHAPE_BOX);
    wall.position = (throng_vec3){10, 1, -2};
    wall.half_extents = (throng_vec3){6, 1, 0.5f};
    check(throng_world_add_collider(world, &wall, NULL));
    throng_bake_def bake = throng_default_bake_def();
    check(throng_world_bake(world, &bake));
}

int main(int argc, char **argv)
{
    int32_t count = argc > 2 ? (int32_t)strtol(argv[2], NULL, 10) : 0;
    if (count < 1) return fputs("Usage: horde open|walled AGENTS [INSTRUCTION_SET]\n", stderr), 2;
    throng_world_def def = throng_default_world_def();
    def.capacity = count;
    def.seed = 7;
    def.threads = 1;
    while (argc > 3 && throng_simd_name(def.simd) && strcmp(throng_simd_name(def.simd), argv[3]) != 0) def.simd++;
    throng_error error;
    if (throng_world_create(&def, &world, &error) != THRONG_OK) return fprintf(stderr, "%s\n", error.message), 1;
    throng_vec3 *positions = calloc((size_t)count, sizeof *positions);
    if (!positions) return 1;
    throng_target_id runner = populate(positions, count);
    if (strcmp(argv[1], "walled") == 0) build_wall();
    throng_stats stats = {.size = sizeof stats};
    check(throng_world_get_stats(world, &stats, NULL));

    for (char line[32]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        clock_t start = clock();
        for (long frames = strtol(line, NULL, 10); frames > 0; frames--) {
            float x = (float)throng_world_step_count(world) / 32;
            check(throng_target_set_position(world, runner, (throng_vec3){x, 0, -8}));
            check(throng_world_step(world));
            check(throng_agents_read(world, NULL, 0, count, THRONG_AGENT_POSITION, positions, sizeof *positions, NULL));
        }
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        printf("%016" PRIx64 " %d %s %f\n", throng_world_hash(world), (int)(positions[0].x * 1000.0),
               throng_simd_name(stats.simd), seconds);
    }
    free(positions);
    throng_world_destroy(world);
    return 0;
}
