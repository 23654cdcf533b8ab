// Saved surfaces of each format, past their checksum.
#include "fuzz/fuzz.h"

FUZZ_NUMBERS

void fuzz_sow(void)
{
    static const char *const scenes[] = {
        "{\"level\": {\"rows\": [\"................\", \".##..3....####..\", \"...#............\"]}}",
        "{\"level\": {\"bake\": {\"cell_size\": 1}, \"colliders\": [{\"position\": [8, -1, 2], \"half_extents\": [9, "
        "1, 3]},"
        "{\"position\": [6, 3, 2], \"half_extents\": [3, 0.2, 2]}, {\"position\": [12, 0, 2], \"shape\": "
        "\"sphere\"}]}}",
    };
    fuzz_seed_bytes(bytes_of_file("tests/level/fixtures/version_1.surface"));
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        throng_scene *scene;
        throng_surface *surface;
        uint8_t saved[1 << 16];
        size_t size;
        fuzz_require(throng_scene_parse("seed", scenes[i], strlen(scenes[i]), NULL, 0, &scene, NULL));
        fuzz_require(throng_scene_bake(scene, NULL, 1, &surface, NULL));
        fuzz_require(throng_surface_save(surface, saved, sizeof saved, &size, NULL));
        fuzz_seed(saved, size);
        throng_surface_destroy(surface);
        throng_scene_destroy(scene);
    }
}

void fuzz_try(uint8_t *data, size_t size)
{
    throng_world *world = fuzz_world();
    fuzz_seal(data, size);
    if (throng_world_load_surface(world, data, size) == THRONG_OK) {
        throng_archetype_def kind = throng_default_archetype_def();
        throng_spawn_def spawn = throng_default_spawn_def((throng_archetype_id){1});
        throng_target_def target = throng_default_target_def();
        target.position = (throng_vec3){15.5f, 0, 2.5f};
        spawn.snap_distance = 4;
        throng_archetype_create(world, &kind, NULL);
        throng_target_create(world, &target, NULL);
        throng_world_reserve(world, 8);
        for (int i = 0; i < 8; i++) throng_agent_spawn(world, &spawn, (throng_vec3){(float)(2 * i), 0, 1}, NULL);
        fuzz_use_world(world);
    }
    throng_world_destroy(world);
}
