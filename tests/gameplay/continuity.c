#include "gameplay/continuity.h"

#include "support/bytes.h"

enum { STEPS_BETWEEN_SAVES = 53 };

static uint64_t hash_after_run(repeatable_scene scene, int32_t threads, throng_simd simd)
{
    throng_world_def def = small_world_def(scene.capacity);
    def.threads = threads;
    def.simd = simd;
    throng_world *world = world_from(def);
    scene.set_up(world);
    run_steps(world, scene.steps);
    uint64_t hash = throng_world_hash(world);
    throng_world_destroy(world);
    return hash;
}

void assert_same_hash_at_each_width(repeatable_scene scene)
{
    uint64_t reference = hash_after_run(scene, 1, THRONG_SIMD_SCALAR);
    for (throng_simd simd = THRONG_SIMD_SCALAR + 1; throng_simd_name(simd); simd++)
        if (throng_simd_supported(simd))
            assert_that(hash_after_run(scene, 3, simd) == reference, "%s differs", throng_simd_name(simd));
}

void assert_continues_bit_for_bit(repeatable_scene scene)
{
    const throng_world_def def = small_world_def(scene.capacity);
    throng_world *world = world_from(def);
    bytes tape = {0};
    throng_recording_def recording = recording_to(&tape);
    assert_ok(throng_world_start_recording(world, &recording));
    scene.set_up(world);
    for (int step = 0; step < scene.steps; step += STEPS_BETWEEN_SAVES) {
        bytes saved = save_of(world);
        throng_world *loaded = world_from(def);
        assert_ok(throng_world_load(loaded, saved.data, saved.size));
        free(saved.data);
        throng_snapshot *snapshot = NULL;
        assert_ok(throng_world_snapshot(loaded, &snapshot));
        run_steps(loaded, 9);
        assert_ok(throng_world_restore(loaded, snapshot));
        run_steps(world, STEPS_BETWEEN_SAVES);
        run_steps(loaded, STEPS_BETWEEN_SAVES);
        assert_true(throng_world_hash(loaded) == throng_world_hash(world));
        throng_world_destroy(loaded);
    }
    assert_ok(throng_world_stop_recording(world));
    throng_replay *replay;
    assert_ok(throng_replay_create(&def, tape.data, tape.size, &replay, NULL));
    throng_status status = THRONG_OK;
    while (status == THRONG_OK) status = throng_replay_step(replay, NULL);
    assert_int_equal(status, THRONG_ERROR_NOT_FOUND);
    assert_true(throng_world_hash(throng_replay_world(replay)) == throng_world_hash(world));
    throng_replay_destroy(replay);
    free(tape.data);
    throng_world_destroy(world);
}
