// Throng, through its public API: with its defaults, and "full", which turns level of detail and dormancy off. Each
// is also offered held to AVX2, the widest vectors that many players' processors have.
#include "contestant.h"
#include "scenes.h"
#include "support.h"

#include <stdlib.h>

static stage *create(const entry *entry, const conditions *conditions, bool full)
{
    stage *stage = allocate(1, sizeof *stage);
    find_scene(entry->scene)->build(stage, entry, conditions);
    throng_settings settings = throng_default_settings();
    stage_check(stage, throng_world_get_settings(stage->world, &settings, &stage->error));
    if (full) settings.lod.enabled = settings.dormancy.enabled = false;
    stage_check(stage, throng_world_set_settings(stage->world, &settings));
    stage_time_passes(stage, conditions);
    return stage;
}

static void *create_full(const entry *entry, const conditions *conditions) { return create(entry, conditions, true); }

static void *create_defaults(const entry *entry, const conditions *conditions)
{
    return create(entry, conditions, false);
}

static stage *create_on_avx2(const entry *entry, conditions conditions, bool full)
{
    conditions.simd = THRONG_SIMD_AVX2;
    return create(entry, &conditions, full);
}

static void *create_full_avx2(const entry *entry, const conditions *conditions)
{
    return create_on_avx2(entry, *conditions, true);
}

static void *create_defaults_avx2(const entry *entry, const conditions *conditions)
{
    return create_on_avx2(entry, *conditions, false);
}

const char *lacks_avx2(const entry *entry, const conditions *conditions)
{
    (void)entry, (void)conditions;
    return throng_simd_supported(THRONG_SIMD_AVX2) ? NULL : "AVX2";
}

static void step(void *state)
{
    stage *stage = state;
    if (stage->direct) stage->direct(stage);
    stage_check(stage, throng_world_step(stage->world));
}

static crowd_view view(void *state)
{
    stage *stage = state;
    int count = throng_agent_count(stage->world);
    body *bodies = allocate(count, sizeof *bodies);
    throng_target_def target = throng_default_target_def();
    stage_check(stage, throng_target_get(stage->world, stage->target, &target, &stage->error));
    stage_check(stage, throng_agents_read(stage->world, NULL, 0, count, THRONG_AGENT_POSITION, &bodies->position,
                                          sizeof *bodies, &stage->error));
    stage_check(stage, throng_agents_read(stage->world, NULL, 0, count, THRONG_AGENT_RADIUS, &bodies->radius,
                                          sizeof *bodies, &stage->error));
    return (crowd_view){bodies, count, target.position};
}

static throng_stats stats(void *state)
{
    stage *stage = state;
    throng_stats stats = {.size = sizeof stats};
    stage_check(stage, throng_world_get_stats(stage->world, &stats, &stage->error));
    return stats;
}

static void destroy(void *state) { stage_close(state); }

const contestant full_contestant = {"full", "Throng, full", THRONG_MAX_AGENTS, create_full,
                                    step,   view,           destroy,           .stats = stats};

const contestant defaults_contestant = {"defaults", "Throng, defaults", THRONG_MAX_AGENTS, create_defaults, step, view,
                                        destroy,    .stats = stats};

const contestant full_avx2_contestant = {
    "full-avx2", "Throng, full, AVX2", THRONG_MAX_AGENTS,  create_full_avx2, step, view,
    destroy,     .stats = stats,       .lacks = lacks_avx2};

const contestant defaults_avx2_contestant = {
    "defaults-avx2", "Throng, defaults, AVX2", THRONG_MAX_AGENTS,  create_defaults_avx2, step, view,
    destroy,         .stats = stats,           .lacks = lacks_avx2};
