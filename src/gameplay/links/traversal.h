// Takes agents across links. An agent on a link is driven along its path, and does not steer.
#ifndef THRONG_GAMEPLAY_LINKS_TRAVERSAL_H
#define THRONG_GAMEPLAY_LINKS_TRAVERSAL_H

#include "gameplay/links/links.h"
#include "gameplay/query/proximity.h"
#include "gameplay/spawning/population.h"

// An agent that is crossing a link, or is the next to enter it.
typedef struct link_traversal {
    uint64_t user_data; // The agent's, kept for the event that says that it has left the link.
    throng_agent_id agent;
    throng_link_id link;
    throng_bool backward, has_entered;
    // The path, duration and arc are copied from the link, so that the agent gets across even if the link is destroyed.
    throng_link_path path;
    float duration, arc_height, elapsed;
    world_pos start;    // Where the agent stood.
    world_pos entrance; // The link's own end on that side.
    world_pos end;      // Where the agent will stand.
    float
        run_time; // For an agent that pours over a ledge, the seconds until it is at the edge, which is its `entrance`.
} link_traversal;

typedef LIST_OF(link_traversal) link_traversal_list;

// For an agent whose route goes on by a link: has it enter the link, or wait as the next to, unless another already
// waits.
void thg_start_link_traversal(link_traversal_list *traversals, slot_map *links, const population_context *population,
                              int32_t slot);

// Advances the agents on links by a step, and lets those that wait enter. This pass runs after the crowd has moved.
// `slots` is scratch.
void thg_update_link_traversals(link_traversal_list *traversals, slot_map *links, const population_context *population,
                                key_list *slots);

extern const record_type thg_link_traversal_record;

bool thg_validate_link_traversals(const link_traversal_list *traversals);
void thg_shift_link_traversals(link_traversal_list *traversals, origin_shift *shift);

#endif
