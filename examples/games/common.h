// What the games share. Each is played by a script, prints what came of it, and fails unless that is as expected.
#ifndef GAMES_COMMON_H
#define GAMES_COMMON_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

enum { STEPS_A_SECOND = 60 };

static inline void must(throng_status status, const throng_error *error)
{
    if (status == THRONG_OK) return;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

// For a call that changes a world, which keeps the message.
#define MUST(world, call) must(call, throng_world_error(world))

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a variable
#define FOR_EVENTS(type, event, array)                                                  \
    for (const type *event = (array).data;                                              \
         (array).count && (const void *)event != throng_event_at(array, (array).count); \
         event = (const void *)((const char *)event + (array).stride))
// NOLINTEND(bugprone-macro-parentheses)

static inline throng_settings settings_of(const throng_world *world)
{
    throng_settings settings = throng_default_settings();
    throng_error error;
    must(throng_world_get_settings(world, &settings, &error), &error);
    return settings;
}

// Prints a figure, and returns whether it lies in a range.
static inline bool expect(const char *what, double value, double least, double most)
{
    bool holds = value >= least && value <= most;
    printf("%-52s %8g", what, value);
    if (!holds) printf("   FAILED: it should be from %g to %g", least, most);
    putchar('\n');
    return holds;
}

// A number below `bound`, from a linear congruential generator.
static inline int32_t random_below(uint32_t *state, uint32_t bound)
{
    *state = *state * 1664525u + 1013904223u;
    return (int32_t)((*state >> 16) % bound);
}

#endif
