// The one list of steering behaviours. Their names, colours, profile keys, isolations and explanations all come from
// it. Their parameters are in behaviours.c, and their code is in behaviour_stages.h.
#ifndef THRONG_CROWD_STEERING_BEHAVIOURS_H
#define THRONG_CROWD_STEERING_BEHAVIOURS_H

#include "base/params/params.h"
#include "throng/archetype.h"
#include "throng/inspect.h"

// X(NAME, name, colour, help, why)
//   NAME    the end of the behaviour's THRONG_BEHAVIOUR_ and THRONG_ISOLATE_ constants
//   name    its member of throng_behaviour_profile, which has `enabled` and `weight`, and the table `name_table`
//   colour  its arrow in the overlays, as 0xRRGGBBAA
//   help    its tooltip
//   why     the inspector's sentence when it steers most, with %s for the goal; null if explain.c composes one
// clang-format off
#define BEHAVIOURS(X)                                                                                                  \
    X(APPROACH, approach, 0x2f6bffff, "Seeks a standoff point by the target, and presses there.", NULL)                \
    X(PERSONAL_SPACE, personal_space, 0xff8c1aff, "Pushes away from neighbours, the nearer ones more.", NULL)          \
    X(IDLE, idle, 0xd0d0d0ff, "Gentle wandering for an agent with no goal.",                                           \
      "It wanders, and is only now noticing %s.")                                                                      \
    X(RETREAT, retreat, 0xff7eb6ff, "Backs away from prey.", "It is keeping away from %s.")                            \
    X(GROUP_PULL, group_pull, 0x8fd0ffff, "Steers to the mean position of nearby agents that share the target.",       \
      "It is drawn to the others that go for %s.")                                                                     \
    X(CATCH_UP, catch_up, 0x35d04aff, "Aims at where the target will be, unless a wall is in the way.",                \
      "It is aiming at where %s will be.")                                                                             \
    X(ORBIT, orbit, 0x00f0f0ff, "Circles prey, facing it.", NULL)
// clang-format on

#define COUNT_BEHAVIOUR(NAME, name, colour, help, why) +1 // NOLINT(bugprone-macro-parentheses): a term of a sum
enum {
    BEHAVIOUR_COUNT = 0 BEHAVIOURS(COUNT_BEHAVIOUR),
    ISOLATION_COUNT = BEHAVIOUR_COUNT + 3, // each behaviour alone, no isolation, and the two that mute one behaviour
};
_Static_assert(BEHAVIOUR_COUNT <= THRONG_MAX_BEHAVIOURS, "the steering panel has room for each behaviour");

// What the inspector and the overlays show of a behaviour.
typedef struct behaviour_kind {
    const char *name;
    uint32_t colour;
    const char *why;
} behaviour_kind;

// By throng_behaviour.
extern const behaviour_kind thg_behaviour_kinds[BEHAVIOUR_COUNT];

extern const throng_param_table thg_behaviour_profile_table, thg_stance_table;

// By throng_isolation: its name, and one bit for each behaviour that it mutes. A null closes the names.
extern const char *const thg_isolation_names[ISOLATION_COUNT + 1];
extern const uint32_t thg_muted_by_isolation[ISOLATION_COUNT];

// The isolation that mutes exactly these behaviours, or THRONG_ISOLATE_NOTHING.
throng_isolation thg_isolation_of(uint32_t muted_behaviours);

// One bit for each behaviour that a profile turns on with a weight above zero.
uint32_t thg_enabled_behaviours(const throng_behaviour_profile *profile);

#endif
