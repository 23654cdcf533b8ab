// Runs the kernels of the chosen instruction set over the whole crowd.
#include "base/platform/cpu.h"
#include "crowd/movement/movement.h"
#include "crowd/steering/kernels.h"

enum { SWEEP_GRAIN = 1024, MAX_SWEEP_PARTS = 1024 };

extern const sweep_kernels thg_kernels_scalar, thg_kernels_sse2, thg_kernels_avx2, thg_kernels_avx512, thg_kernels_neon,
    thg_kernels_wasm;

const sweep_kernels *thg_sweep_kernels_for(throng_simd simd)
{
    if (!thg_simd_supported(simd)) return NULL;
    switch (simd) {
    case THRONG_SIMD_SCALAR: return &thg_kernels_scalar;
#if defined(ARCH_X86_64)
    case THRONG_SIMD_SSE2: return &thg_kernels_sse2;
    case THRONG_SIMD_AVX2: return &thg_kernels_avx2;
    case THRONG_SIMD_AVX512: return &thg_kernels_avx512;
#elif defined(ARCH_ARM64)
    case THRONG_SIMD_NEON: return &thg_kernels_neon;
#elif defined(ARCH_WASM)
    case THRONG_SIMD_WASM: return &thg_kernels_wasm;
#endif
    default: return NULL;
    }
}

typedef struct sweep_job {
    crowd *crowd;
    const crowd_step *step;
    int32_t parts;
    move_result results[MAX_SWEEP_PARTS];
} sweep_job;

static void sweep_part(int32_t part, void *context)
{
    sweep_job *job = context;
    int32_t count = job->crowd->agents.count;
    slot_range slots = {split_point(count, job->parts, part), split_point(count, job->parts, part + 1)};
    job->results[part] = job->step->kernels->sweep(job->crowd, job->step, slots);
}

void thg_crowd_steer_and_move(crowd *crowd, const crowd_step *step)
{
    sweep_job job = {.crowd = crowd,
                     .step = step,
                     .parts =
                         thg_scheduler_task_count(step->scheduler, crowd->agents.count, SWEEP_GRAIN, MAX_SWEEP_PARTS)};
    thg_scheduler_run(step->scheduler, sweep_part, job.parts, &job);
    move_result all = {0};
    for (int32_t part = 0; part < job.parts; part++) all = merge_move_results(all, job.results[part]);
    crowd->may_have_events |= all.has_events;
    crowd->grid.drift = to_metres(all.max_displacement);
}

// Moves a range of agents by the shifts that a contact pass found.
static void apply_corrections(crowd *crowd, const crowd_step *step, slot_range slots)
{
    thg_shift_bodies(crowd, step, slots, crowd->contact_corrections + slots.begin);
}

void thg_crowd_relax_contacts(crowd *crowd, const crowd_step *step)
{
    const throng_body_blocking_settings *blocking = &step->settings->body_blocking;
    slot_range all = {0, crowd->agents.count};
    for (int32_t pass = 1; blocking->enabled && pass < blocking->iterations; pass++) {
        thg_crowd_parallel_for(crowd, step, all, SWEEP_GRAIN, step->kernels->separate);
        thg_crowd_parallel_for(crowd, step, all, SWEEP_GRAIN, apply_corrections);
    }
    // Queries need to know how far the agents now are from where the grid has them.
    float drift = 0;
    for (int32_t slot = 0; slot < all.end; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        drift = max_float(drift, max_float(fabsf((float)grid_units(body->x) - crowd->grid.x[slot]),
                                           fabsf((float)grid_units(body->z) - crowd->grid.z[slot])));
    }
    crowd->grid.drift = (drift + 1) / GRID_UNITS_PER_METRE;
}
