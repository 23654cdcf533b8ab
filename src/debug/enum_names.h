// The names of the values of the enums that the inspector shows. Each list ends in a null.
#ifndef THRONG_DEBUG_ENUM_NAMES_H
#define THRONG_DEBUG_ENUM_NAMES_H

#include <stddef.h>

static const char *const state_names[] = {"idle",    "approaching", "pressing", "following_crowd", "fighting",
                                          "on_link", "driven",      "unloaded", "returning",       NULL};
static const char *const travel_names[] = {"moving", "arrived", "blocked", "no_route", NULL};
static const char *const tier_names[] = {"full", "reduced", "cheap", NULL};
static const char *const drive_names[] = {"none", "velocity", "position", NULL};
static const char *const inspected_order_names[] = {"move", "attack", "patrol", "follow", "hold", "stop", NULL};
static const char *const silence_names[] = {"none",   "off",      "isolated", "skipped_by_lod", "condition_unmet",
                                            "asleep", "untraced", NULL};
static const char *const candidacy_names[] = {"blocked",      "surrendered", "asleep",     "off",
                                              "not_steering", "moving",      "just_woken", NULL};
static const char *const flow_status_names[] = {"flow",     "goal",          "unreachable", "unwalkable",
                                                "off grid", "invalid field", NULL};
static const char *const height_state_names[] = {"grounded", "falling", "flying",    "diving", "pulling_up",
                                                 "climbing", "braced",  "over_wall", NULL};

#endif
