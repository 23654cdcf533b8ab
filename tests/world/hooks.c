// What an engine brings to a world: its allocator, its job system, its floating-point mode and its seed.
#include "base/platform/float_mode.h"
#include "support/allocator.h"
#include "support/fixture.h"
#include "support/scene.h"

#include <fenv.h>

enum { THIN = 50 };

static throng_status start_scene(scene *scene, throng_world_def def, int32_t thinning)
{
    *scene = (struct scene){.thinning = thinning};
    return throng_world_create(&def, &scene->world, NULL);
}

// Zero when a call fails.
static uint64_t play_scene(throng_world_def def, int32_t thinning)
{
    scene scene;
    throng_status status = start_scene(&scene, def, thinning);
    while (status == THRONG_OK && !scene_is_over(&scene)) status = scene_continue(&scene);
    uint64_t hash = status == THRONG_OK ? throng_world_hash(scene.world) : 0;
    throng_world_destroy(scene.world);
    return hash;
}

static uint64_t plain_hash(int32_t thinning)
{
    uint64_t hash = play_scene(small_world_def(SCENE_CAPACITY), thinning);
    assert_int_not_equal(hash, 0);
    return hash;
}

// Makes the scene's next call with each of its allocations refused in turn, until it goes through. Only a bake makes
// more than 32, nearly all alike, and of those it takes a sample.
static void continue_despite_refusals(scene *scene, ledger *ledger)
{
    throng_status status = THRONG_ERROR_MEMORY;
    uint64_t hash = throng_world_hash(scene->world);
    for (int64_t nth = 1; status == THRONG_ERROR_MEMORY; nth += nth < 32 ? 1 : nth / 4) {
        assert_int_equal(throng_world_hash(scene->world), hash);
        ledger->refused_request = scene->prey_has_moved ? 0 : ledger->requests + nth;
        status = scene_continue(scene);
        if (status != THRONG_OK) assert_mentions(throng_world_error(scene->world)->message, "memory");
    }
    assert_ok(status);
}

TEST(a_call_that_is_refused_memory_changes_nothing)
{
    ledger ledger = {0};
    throng_world_def def = small_world_def(SCENE_CAPACITY);
    def.allocator = ledger_allocator(&ledger);
    def.threads = 2;
    scene scene;
    throng_status status = THRONG_ERROR_MEMORY;
    for (int64_t nth = 1; status == THRONG_ERROR_MEMORY; nth++) {
        assert_int_equal(ledger.bytes_held, 0);
        ledger.refused_request = ledger.requests + nth;
        status = start_scene(&scene, def, THIN);
    }
    assert_ok(status);
    while (!scene_is_over(&scene)) continue_despite_refusals(&scene, &ledger);
    assert_int_equal(throng_world_hash(scene.world), plain_hash(THIN));
    assert_int_equal(stats_of(scene.world).memory_bytes, ledger.bytes_held);
    throng_world_destroy(scene.world);
    assert_int_equal(ledger.bytes_held, 0);
}

static throng_world *counted_world(ledger *ledger, int32_t capacity)
{
    throng_world_def def = small_world_def(capacity);
    def.allocator = ledger_allocator(ledger);
    return world_from(def);
}

// Returns whether the steps asked for that much memory.
static bool gather_despite_refusal(int64_t nth)
{
    ledger ledger = {0};
    throng_world *world = counted_world(&ledger, 5);
    add_courtyard(world, 0);
    throng_target_def destination = throng_default_target_def();
    destination.position = (throng_vec3){10, 0, 15};
    destination.radius = 2;
    destination.destination = true;
    assert_ok(throng_target_create(world, &destination, NULL));
    add_walkers(world, 8, 6, 5, NULL);
    SET(world, events.arrivals, true);
    SET(world, body_blocking.iterations, 2);
    ledger.refused_request = ledger.requests + nth;
    int32_t arrivals = 0, complaints = 0;
    while (arrivals < 5 && throng_world_step_count(world) < 900) {
        uint64_t hash = throng_world_hash(world);
        throng_status status = throng_world_step(world);
        arrivals += throng_world_events(world)->arrivals.count;
        if (status == THRONG_OK) continue;
        complaints++;
        assert_mentions(throng_world_error(world)->message, "memory");
        assert_int_equal(status, throng_world_hash(world) == hash ? THRONG_ERROR_MEMORY : THRONG_PARTIAL);
    }
    bool refused = ledger.requests >= ledger.refused_request;
    assert_int_equal(arrivals, 5);
    assert_int_equal(complaints, refused);
    throng_world_destroy(world);
    assert_int_equal(ledger.bytes_held, 0);
    return refused;
}

TEST(a_step_that_is_refused_memory_says_so_and_loses_no_route_or_event)
{
    int64_t nth = 1;
    while (gather_despite_refusal(nth)) nth++;
    assert_true(nth > 4);
}

TEST(a_steady_step_allocates_nothing)
{
    ledger ledger = {0};
    throng_world *world = counted_world(&ledger, 60);
    throng_agent_id ids[60];
    add_courtyard(world, 0);
    throng_target_id prey = add_prey(world, 2, 17);
    add_walkers(world, 2, 1, 60, ids);
    SET(world, body_blocking.iterations, 2);
    SET(world, readout.enabled, true);
    SET(world, time_passes, true);
    int64_t requests = 0;
    for (int step = 0; step < 300; step++) {
        if (step == 100) requests = ledger.requests;
        assert_ok(throng_target_set_position(world, prey, (throng_vec3){2 + (float)step / 20, 0, 17}));
        assert_ok(throng_agent_despawn(world, ids[step % 60]));
        ids[step % 60] = add_walker(world, 2 + (float)(step % 16), 2);
        run_steps(world, 1);
    }
    assert_int_equal(ledger.requests, requests);
    throng_world_destroy(world);
}

// A job system that does nothing until it is asked to finish, and then runs the tasks backwards.
typedef struct lazy_jobs {
    throng_task_fn *task;
    void *context;
    int32_t waiting, sets;
} lazy_jobs;

static void *enqueue_lazily(throng_task_fn *task, int32_t count, void *task_context, void *context)
{
    lazy_jobs *jobs = context;
    assert_int_equal(jobs->waiting, 0);
    *jobs = (lazy_jobs){task, task_context, count, jobs->sets + 1};
    return &jobs->waiting;
}

static void finish_backwards(void *handle, void *context)
{
    lazy_jobs *jobs = context;
    assert_ptr_equal(handle, &jobs->waiting);
    fesetround(FE_DOWNWARD);
    while (jobs->waiting > 0) jobs->task(--jobs->waiting, jobs->context);
    fesetround(FE_TONEAREST);
}

TEST(an_engines_job_system_gives_the_same_bits)
{
    lazy_jobs jobs = {0};
    throng_world_def def = small_world_def(SCENE_CAPACITY);
    def.threads = 5;
    def.tasks = (throng_task_hooks){enqueue_lazily, finish_backwards, &jobs};
    assert_int_equal(play_scene(def, 1), plain_hash(1));
    assert_true(jobs.sets >= 10);
}

// Flush to zero and round toward zero, and on x86 take denormal inputs for zero.
#if ARCH_X86_64
#define ENGINE_MODE (0x1f80 | 0x8000 | 0x6000 | 0x40)
#else
#define ENGINE_MODE (1 << 24 | 3 << 22)
#endif

TEST(a_caller_that_flushes_to_zero_gets_the_same_bits_and_keeps_its_mode)
{
    throng_world_def def = small_world_def(SCENE_CAPACITY);
    def.threads = 2;
    volatile float tiny = 1e-30f, product;
    thg_float_mode_leave(ENGINE_MODE);
    uint64_t hash = play_scene(def, 10);
    product = tiny * 1e-10f;
    assert_int_equal(thg_float_mode_enter(), ENGINE_MODE);
    assert_true(product == 0 && tiny * 1e-10f > 0);
    assert_int_equal(hash, plain_hash(10));
}

TEST(worlds_differ_by_seed)
{
    float wandered[2];
    for (int seed = 0; seed < 2; seed++) {
        throng_world_def def = small_world_def(1);
        def.seed = (uint64_t)seed << 40;
        throng_world *world = world_from(def);
        throng_agent_id agent = add_walker(world, 0, 0);
        run_steps(world, 120);
        wandered[seed] = vec3_field(world, agent, THRONG_AGENT_POSITION).x;
        throng_world_destroy(world);
    }
    assert_true(wandered[0] != wandered[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_is_refused_memory_changes_nothing),
        cmocka_unit_test(a_step_that_is_refused_memory_says_so_and_loses_no_route_or_event),
        cmocka_unit_test(a_steady_step_allocates_nothing),
        cmocka_unit_test(an_engines_job_system_gives_the_same_bits),
        cmocka_unit_test(a_caller_that_flushes_to_zero_gets_the_same_bits_and_keeps_its_mode),
        cmocka_unit_test(worlds_differ_by_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
