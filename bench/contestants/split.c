// Throng with its defaults, split as for many cores. The tasks run in turn and are timed, which shows how much work is
// in none of them, and how long each set would take if every task went to the first core that is free.
#include "contestant.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

typedef struct split {
    void *world;
    double seconds, in_tasks, side_by_side; // on this thread's clock
} split;

static void *run_in_turn(throng_task_fn *task, int32_t count, void *task_context, void *context)
{
    split *self = context;
    double busy[MODELLED_CORES] = {0}, longest = 0, now = read_seconds(true);
    for (int32_t i = 0; i < count; i++) {
        double start = now, *first_free = busy;
        task(i, task_context);
        now = read_seconds(true);
        for (double *core = busy; core < busy + MODELLED_CORES; core++)
            if (*core < *first_free) first_free = core;
        *first_free += now - start;
        longest = fmax(longest, *first_free);
        self->in_tasks += now - start;
    }
    self->side_by_side += longest;
    return NULL;
}

static void finish(void *set, void *context) { (void)set, (void)context; }

static void *create(const entry *entry, const conditions *conditions)
{
    split *self = allocate(1, sizeof *self);
    struct entry wide = *entry;
    struct conditions hooked = *conditions;
    wide.threads = MODELLED_CORES;
    hooked.tasks = (throng_task_hooks){run_in_turn, finish, self};
    *self = (split){.world = defaults_contestant.create(&wide, &hooked)};
    return self;
}

static void step(void *state)
{
    split *self = state;
    double start = read_seconds(true);
    defaults_contestant.step(self->world);
    self->seconds += read_seconds(true) - start;
}

static throng_stats stats(void *state) { return defaults_contestant.stats(((split *)state)->world); }

static findings report(void *state)
{
    const split *self = state;
    double unsplit = self->seconds - self->in_tasks;
    return (findings){.unsplit_share = unsplit / self->seconds,
                      .speed_up = self->seconds / (unsplit + self->side_by_side)};
}

static void destroy(void *state)
{
    defaults_contestant.destroy(((split *)state)->world);
    free(state);
}

const contestant split_contestant = {"split", "Throng, split for 16", THRONG_MAX_AGENTS, create,
                                     step,    .destroy = destroy,     .stats = stats,    .findings = report};
