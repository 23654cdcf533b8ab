// The parts of a crowd's archive. Each validate function checks what its archive function has read from a file.
#ifndef THRONG_CROWD_CROWD_ARCHIVE_H
#define THRONG_CROWD_CROWD_ARCHIVE_H

#include "crowd/crowd.h"

// Far beyond what any speed, time or area comes to, and short of overflowing when squared.
#define MAX_SAVED_MAGNITUDE 1e15f

void thg_archetypes_archive(archive *self, archetypes *archetypes);
// `populations` has the number of agents of each archetype.
bool thg_archetypes_validate(const archetypes *archetypes, const int32_t *populations);

void thg_targets_archive(archive *self, targets *targets);
bool thg_targets_validate(const targets *targets);
// Has the followers of every order ask for their routes again, after the flow fields have been dropped.
void thg_targets_request_routes(targets *targets);

// A read grows the whole crowd to the archive's capacity.
void thg_agents_archive(archive *self, crowd *crowd);
// The targets must have been validated first.
bool thg_agents_validate(const crowd *crowd);

#endif
