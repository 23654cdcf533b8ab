// Two separate worlds of "full", stepped at once on a thread each. Their combined rate is the most that this machine
// can give two threads, with its shared caches, memory and cores.
#include "contestant.h"
#include "scenes.h"
#include "support.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct twin {
    void *stage;
    double step_ms;
} twin;

static entry resolve(entry entry)
{
    if (entry.threads != 2) quit(EXIT_USAGE, "twins plays on two threads, as in twins:ring:50000:2");
    entry.scene = find_scene(entry.scene)->name;
    return entry;
}

static void *create(const entry *entry, const conditions *conditions)
{
    twin *twins = allocate(2, sizeof *twins);
    struct entry alone = *entry;
    alone.threads = 1;
    for (int i = 0; i < 2; i++) twins[i].stage = full_contestant.create(&alone, conditions);
    return twins;
}

static void *step_twin(void *state)
{
    twin *self = state;
    double start = read_seconds(false);
    full_contestant.step(self->stage);
    self->step_ms = (read_seconds(false) - start) * 1e3;
    return NULL;
}

static void step(void *state)
{
    twin *twins = state;
    pthread_t thread;
    if (pthread_create(&thread, NULL, step_twin, &twins[1]) != 0) quit(EXIT_FAILURE, "cannot start a thread");
    step_twin(&twins[0]);
    pthread_join(thread, NULL);
}

// The time for one step at the sum of the two worlds' rates.
static double combined_ms(void *state)
{
    const twin *twins = state;
    return 1 / (1 / twins[0].step_ms + 1 / twins[1].step_ms);
}

static throng_stats stats(void *state) { return full_contestant.stats(((twin *)state)->stage); }

static void destroy(void *state)
{
    twin *twins = state;
    for (int i = 0; i < 2; i++) full_contestant.destroy(twins[i].stage);
    free(twins);
}

const contestant twins_contestant = {
    "twins",        "Throng, two worlds",   THRONG_MAX_AGENTS, create, step, .destroy = destroy,
    .stats = stats, .part_ms = combined_ms, .resolve = resolve};
