// The world of the saved fixtures: a little of everything that a save holds. It uses only the first release's API.
#ifndef THRONG_TESTS_STORED_SAMPLE_WORLD_H
#define THRONG_TESTS_STORED_SAMPLE_WORLD_H

#include "support/fixture.h"

// The fixtures were saved after this many steps, while agents cross the link.
enum { SAMPLE_FIXTURE_STEPS = 200 };

// Builds the sample and runs it. It ends with a shot in flight, events to report, and flow fields that are half built.
throng_world *sample_world(int32_t steps);

// Asserts what the sample holds, as far as that does not depend on the rules of the simulation.
void assert_sample_contents(const throng_world *world, int32_t steps);

// Runs the sample on, and asserts that every agent gets to its goal without entering a wall or a blocking modifier.
void assert_sample_plays_out(throng_world *world);

#endif
