// Scenes. An input may begin with an override, closed by a zero.
#include "fuzz/fuzz.h"

enum { MOST_AGENTS = 300 };

void fuzz_sow(void)
{
    static const char overridden[] =
        "archetypes.a.hitboxes.1.tag=3\0{\"archetypes\": {\"a\": {}}, /* b */ \"seed\": 1,}";
    fuzz_seed(overridden, sizeof overridden - 1);
    fuzz_seed_bytes(bytes_of_file("tests/io/fixtures/version_1.json"));
    fuzz_seed_bytes(bytes_of_file("tests/io/fixtures/script.json"));
    fuzz_seed_bytes(bytes_of_file("tests/fuzz/changing.json"));
}

static void play(const throng_scene *scene)
{
    throng_world_def def = throng_default_world_def(), small = fuzz_world_def();
    throng_stage *stage;
    fuzz_require(throng_scene_get_world_def(scene, &def, NULL));
    small.capacity = def.capacity;
    if (def.capacity > MOST_AGENTS || throng_stage_create(scene, &small, &stage, NULL) != THRONG_OK) return;
    for (int step = 0; step < 16 && throng_stage_step(stage, NULL) == THRONG_OK; step++) continue;
    throng_stage_destroy(stage);
}

static bool mentions(const uint8_t *data, size_t size, const char *word)
{
    for (size_t at = 0; at + strlen(word) <= size; at++)
        if (memcmp(data + at, word, strlen(word)) == 0) return true;
    return false;
}

void fuzz_try(uint8_t *data, size_t size)
{
    // Those keys could name any file on the machine.
    if (mentions(data, size, "\"file") || mentions(data, size, ".file") || mentions(data, size, "surface")) return;
    const char *override = (const char *)data, *zero = memchr(data, 0, size);
    size_t skipped = zero && strchr(override, '=') ? (size_t)(zero + 1 - override) : 0;
    throng_scene *scene;
    throng_error error;
    if (throng_scene_parse("input.json", override + skipped, size - skipped, &override, skipped > 0, &scene, &error) !=
        THRONG_OK)
        return;
    play(scene);
    throng_scene_destroy(scene);
}
