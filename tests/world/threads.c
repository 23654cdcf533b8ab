// Worlds on threads of their own. The thread sanitizer runs this too.
#include "base/platform/platform.h"
#include "support/bytes.h"
#include "support/fixture.h"
#include "support/monkey.h"
#include "support/scene.h"

// The scene, and then a monkey that is rolled back. It gives the hash of their recording, and asserts nothing, so that
// any thread may call it.
static void play_alone(void *hash)
{
    throng_world_def def = small_world_def(SCENE_CAPACITY);
    scene scene = {.thinning = 50};
    throng_snapshot *snapshot = NULL;
    bytes tape = {0};
    throng_recording_def recording = recording_to(&tape);
    throng_status status = throng_world_create(&def, &scene.world, NULL);
    if (status == THRONG_OK) status = throng_world_start_recording(scene.world, &recording);
    while (status == THRONG_OK && !scene_is_over(&scene)) status = scene_continue(&scene);
    for (monkey ape = {.calls = MONKEY_OPENING, .seldom_steps = true}; status == THRONG_OK && ape.calls < 150;) {
        if (ape.calls == 80) status = throng_world_snapshot(scene.world, &snapshot);
        if (ape.calls == 100) status = throng_world_restore(scene.world, snapshot);
        monkey_call(&ape, scene.world);
    }
    throng_world_destroy(scene.world);
    *(uint64_t *)hash = status == THRONG_OK ? hash_bytes(0, tape.data, tape.size) : 0;
    free(tape.data);
}

TEST(worlds_share_nothing)
{
    thread threads[2];
    uint64_t hashes[2], expected;
    for (int i = 0; i < 2; i++) assert_true(thg_thread_start(&threads[i], play_alone, &hashes[i]));
    for (int i = 0; i < 2; i++) thg_thread_join(&threads[i]);
    play_alone(&expected);
    assert_true(expected && hashes[0] == expected && hashes[1] == expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_share_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
