// Situations that go wrong in crowd simulations. Each runs with the default settings, unless it names one.
#ifndef THRONG_TESTS_SCENARIOS_SCENARIOS_H
#define THRONG_TESTS_SCENARIOS_SCENARIOS_H

#include "scenarios/trial.h"

// An agent that reports arriving alone must be this near its destination, in metres.
#define ARRIVAL_REACH 1.5

typedef void scenario_fn(trial *trial);

// crowds.c
scenario_fn press_on_target, spawn_on_one_point, surround_target, chase_in_circles, boss_through_crowd, sleep_and_wake;

// journeys.c
scenario_fn swap_places, counterflow, pass_immovable_row, gather_at_destination, stop_from_speed, overtake;

// routes.c
scenario_fn leave_by_door, meet_in_passage, pass_pillar, walk_straight, round_corner, target_walled_in;

// maps.c
scenario_fn cross_map, cross_mesh;

// levels.c
scenario_fn press_on_pen, knock_at_wall, choose_bridge, shut_door, fit_through_gap, cross_over_and_under;

#endif
