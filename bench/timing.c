#include "timing.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

static double mean(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) sum += values[i];
    return sum / count;
}

timing summarise_times(const double *step_ms, int steps, int repeats)
{
    double *typical = allocate(steps, sizeof *typical), *samples = allocate(repeats, sizeof *samples);
    for (int step = 0; step < steps; step++) {
        for (int repeat = 0; repeat < repeats; repeat++) samples[repeat] = step_ms[repeat * steps + step];
        typical[step] = quantile(samples, repeats, 0.5);
    }
    double fastest = INFINITY, slowest = 0;
    for (int repeat = 0; repeat < repeats; repeat++) {
        double repeat_ms = mean(step_ms + repeat * steps, steps);
        fastest = fmin(fastest, repeat_ms);
        slowest = fmax(slowest, repeat_ms);
    }
    timing time = {.mean_ms = mean(typical, steps)};
    time.median_ms = quantile(typical, steps, 0.5);
    time.p99_ms = quantile(typical, steps, 0.99);
    time.max_ms = quantile(typical, steps, 1);
    time.spread = (slowest - fastest) / time.mean_ms;
    free(samples);
    free(typical);
    return time;
}
