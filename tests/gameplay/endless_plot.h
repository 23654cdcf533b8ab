// The manual's plot of how many agents are ahead of the player.
#ifndef THRONG_TESTS_GAMEPLAY_ENDLESS_PLOT_H
#define THRONG_TESTS_GAMEPLAY_ENDLESS_PLOT_H

enum { RUN_SECONDS = 600, HORDE = 300 };

// Each array has the mean for every second.
void plot_agents_ahead(const char *folder, const float *with_recycler, const float *without);

#endif
