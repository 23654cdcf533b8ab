// The search for the nearest agent that can be seen from a point, which turrets and fighters share. One ray that meets
// a wall rules out every agent in that wall's shadow. Where that does not help, a search that has used up its rays
// stops, and a later one resumes it, so no number of hidden agents hides one that is in sight.
#ifndef THRONG_GAMEPLAY_QUERY_SIGHT_SEARCH_H
#define THRONG_GAMEPLAY_QUERY_SIGHT_SEARCH_H

#include "gameplay/query/agent_tree.h"
#include "gameplay/query/scenery.h"

typedef struct sight_search sight_search;

// A caller that needs more context puts this first in a struct of its own. Distances are in metres, from the eye to the
// surface of a body.
struct sight_search {
    world_pos eye;
    float max_distance;
    bool ignores_height;   // Whether distances are measured on the ground plane.
    uint32_t layers;       // Of the agents to find.
    uint32_t cover_mask;   // The layers of the colliders that hide them.
    int32_t ignored_slot;  // An agent to pass over, or -1.
    int32_t max_rays;      // More are cast only at agents that are exactly as far away as the last.
    float resume_distance; // From the last search's result. After the nearest few agents, this one skips to it.
    // A further test of an agent that is in sight. It may be null.
    bool (*accepts)(const sight_search *search, int32_t slot);
};

typedef struct sight_result {
    int32_t slot;          // -1 when no agent was found.
    float resume_distance; // Where the search ran out of rays, or 0 when it finished.
} sight_result;

// The rays for each of a step's searches: an equal share of what the step allows, but never too few to get on.
int32_t thg_rays_per_search(int32_t rays_per_step, int32_t search_count);

// Searches the living agents of a tree. Ties go to the lower index. Many threads may search one tree at once.
sight_result thg_find_nearest_in_sight(const crowd *crowd, const scenery *scenery, const agent_tree *tree,
                                       const sight_search *search);

#endif
