// The scene of main.gd in the C library alone: each frame is a step and the writing of a MultiMesh's buffer.
//
// Usage: arena AGENTS FRAMES
// It prints the processor's milliseconds for a frame, and the hash.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>
#include <time.h>

enum { PILLAR_EVERY = 8, WARM_UP_FRAMES = 300 };
static const float spacing = 1.5f;

typedef struct multimesh_instance {
    float transform[12], animation, phase, flash, variant;
} multimesh_instance;

static throng_world *world;

static void check(throng_status status)
{
    if (status == THRONG_OK) return;
    fprintf(stderr, "%s\n", throng_world_error(world)->message);
    exit(1);
}

static void add_box(throng_vec3 position, throng_vec3 half_extents)
{
    throng_collider_def box = throng_default_collider_def(THRONG_SHAPE_BOX);
    box.position = position;
    box.half_extents = half_extents;
    check(throng_world_add_collider(world, &box, NULL));
}

static void build_arena(throng_vec3 *positions, int32_t count)
{
    int half = (int)ceil(sqrt(count * 64.0 / 63) / 2), placed = 0;
    float reach = spacing * (float)half + 10;
    add_box((throng_vec3){0, -0.5f, 0}, (throng_vec3){reach, 0.5f, reach});
    for (int row = -half; row <= half; row++) {
        for (int column = -half; column <= half; column++) {
            throng_vec3 point = {(float)column * spacing, 0, (float)row * spacing};
            if (abs(row) % PILLAR_EVERY == PILLAR_EVERY / 2 && abs(column) % PILLAR_EVERY == PILLAR_EVERY / 2)
                add_box((throng_vec3){point.x, 1.5f, point.z}, (throng_vec3){1, 1.5f, 1});
            else if (placed < count)
                positions[placed++] = point;
        }
    }
    // The addon keeps the last layer for moving obstacles.
    throng_bake_def bake = throng_default_bake_def();
    bake.walkable_mask = UINT32_MAX >> 1;
    check(throng_world_bake(world, &bake));
}

// What the addon's drawer asks for by default.
static throng_instance_def multimesh_layout(void)
{
    throng_instance_def def = throng_default_instance_def();
    def.stride = sizeof(multimesh_instance);
    def.transform = THRONG_TRANSFORM_3X4;
    def.id_offset = def.archetype_offset = THRONG_NO_OFFSET;
    def.animation_offset = offsetof(multimesh_instance, animation);
    def.phase_offset = offsetof(multimesh_instance, phase);
    def.flash_offset = offsetof(multimesh_instance, flash);
    def.variant_offset = offsetof(multimesh_instance, variant);
    def.integers_as_floats = def.group_by_archetype = def.measure_bounds = 1;
    def.smoothing = 0.08f;
    return def;
}

int main(int argc, char **argv)
{
    if (argc != 3) return fputs("Usage: arena AGENTS FRAMES\n", stderr), 2;
    int32_t count = (int32_t)strtol(argv[1], NULL, 10), frames = (int32_t)strtol(argv[2], NULL, 10);
    throng_world_def def = throng_default_world_def();
    def.capacity = count;
    def.threads = 1;
    throng_error error;
    if (throng_world_create(&def, &world, &error) != THRONG_OK) return fprintf(stderr, "%s\n", error.message), 1;
    throng_target_def player_def = throng_default_target_def();
    snprintf(player_def.name, sizeof player_def.name, "Player");
    throng_target_id player;
    check(throng_target_create(world, &player_def, &player));
    throng_archetype_def person = throng_default_archetype_def();
    throng_spawn_def spawn = throng_default_spawn_def((throng_archetype_id){0});
    check(throng_archetype_create(world, &person, &spawn.archetype));
    throng_vec3 *positions = calloc((size_t)count, sizeof *positions);
    multimesh_instance *instances = calloc((size_t)count, sizeof *instances);
    if (!positions || !instances) abort();
    build_arena(positions, count);
    check(throng_agents_spawn(world, &spawn, positions, sizeof *positions, count, NULL, 0, NULL));

    throng_instance_def layout = multimesh_layout();
    clock_t start = 0;
    for (int32_t frame = 0, written; frame < WARM_UP_FRAMES + frames; frame++) {
        if (frame == WARM_UP_FRAMES) start = clock();
        check(throng_target_set_position(world, player, (throng_vec3){(float)abs(frame % 1024 - 512) / 32 - 8, 0, 0}));
        check(throng_world_step(world));
        check(throng_write_instances(world, &layout, instances, count, &written, NULL));
    }
    printf("%f %" PRIx64 "\n", 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / frames, throng_world_hash(world));
    free(positions);
    free(instances);
    throng_world_destroy(world);
    return 0;
}
