// Throng's queries, on the ring as it starts: the first hit of a ray, and all that overlaps a sphere.
#include "contestant.h"
#include "probes.h"
#include "scenes.h"
#include "support.h"

#include <stdlib.h>

typedef struct asker {
    stage *stage;
    probes probes;
} asker;

static void *create(const entry *entry, const conditions *conditions)
{
    asker *self = allocate(1, sizeof *self);
    stage *stage = self->stage = full_contestant.create(entry, conditions);
    // A step sorts them, and they must stay where the rivals have them.
    const throng_archetype_id walker = {1};
    throng_archetype_def def = throng_default_archetype_def();
    stage_check(stage, throng_archetype_get(stage->world, walker, &def, &stage->error));
    def.immovable = true;
    stage_check(stage, throng_archetype_set(stage->world, walker, &def));
    full_contestant.step(stage);
    return self;
}

static void prepare(void *state)
{
    asker *self = state;
    draw_probes(&self->probes, throng_agent_count(self->stage->world));
}

static void ask(asker *self, throng_query_kind kind, float radius)
{
    stage *stage = self->stage;
    throng_query_def def = throng_default_query_def(kind, self->probes.from[0]);
    def.radius = radius;
    throng_hit hits[MOST_OVERLAPS] = {{.size = sizeof *hits}};
    for (int32_t i = 0, count; i < PROBE_COUNT; i++) {
        def.from = self->probes.from[i];
        def.to = self->probes.to[i];
        stage_check(stage, throng_world_query(stage->world, &def, hits, MOST_OVERLAPS, &count, &stage->error));
    }
}

static void cast_rays(void *state) { ask(state, THRONG_QUERY_FIRST_HIT, 0); }
static void find_overlaps(void *state) { ask(state, THRONG_QUERY_SPHERE, OVERLAP_RADIUS); }

static void destroy(void *state)
{
    stage_close(((asker *)state)->stage);
    free(state);
}

const contestant rays_contestant = {"rays",    "Throng, 1,000 rays", THRONG_MAX_AGENTS,  create,
                                    cast_rays, .destroy = destroy,   .rest = PROBE_REST, .prepare = prepare};
const contestant overlaps_contestant = {
    "overlaps",    "Throng, 1,000 overlaps", THRONG_MAX_AGENTS,  create,
    find_overlaps, .destroy = destroy,       .rest = PROBE_REST, .prepare = prepare};
