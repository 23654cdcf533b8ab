// The state of a scene's script, which follows the world in a save. Every format has a seed, and checksums are mended.
#include "fuzz/fuzz.h"

#include <zlib.h>

FUZZ_NUMBERS

static throng_scene *scene;
static throng_stage *stage;
static bytes world;

void fuzz_sow(void)
{
    throng_world_def def = fuzz_world_def();
    def.capacity = 64;
    fuzz_require(throng_scene_load("tests/io/fixtures/script.json", NULL, 0, &scene, NULL));
    fuzz_require(throng_stage_create(scene, &def, &stage, NULL));
    for (int step = 0; step < 12; step++) {
        const char *path = fuzz_file("seed.save", "", 0);
        fuzz_require(throng_stage_step(stage, NULL));
        fuzz_require(throng_stage_save(stage, path, NULL));
        bytes whole = bytes_of_file(path);
        free(world.data);
        world = save_of(throng_stage_world(stage));
        fuzz_seed(whole.data + world.size, whole.size - world.size);
        free(whole.data);
    }
    fuzz_seed_bytes(bytes_of_file("tests/io/fixtures/version_1.script"));
    fuzz_seed_bytes(bytes_of_file("tests/io/fixtures/version_2.script"));
}

void fuzz_try(uint8_t *data, size_t size)
{
    if (size >= sizeof(uint32_t)) {
        size_t summed = size - sizeof(uint32_t);
        memcpy(data + summed, &(uint32_t){(uint32_t)crc32_z(0, data, summed)}, sizeof(uint32_t));
    }
    uint8_t *whole = malloc(world.size + size);
    if (!whole) abort();
    memcpy(whole, world.data, world.size);
    memcpy(whole + world.size, data, size);
    throng_event_file *events;
    if (throng_stage_load(stage, fuzz_file("input.save", whole, world.size + size), NULL) == THRONG_OK) {
        fuzz_require(throng_event_file_open(fuzz_file("events", "", 0), &events, NULL));
        for (int step = 0; step < 4; step++)
            if (throng_stage_step(stage, NULL) == THRONG_OK) throng_event_file_write(events, stage, NULL);
        throng_event_file_discard(events);
    }
    free(whole);
}
