// The player and the horde that --horde adds to a level, as overrides of its scene.
#ifndef THRONG_CLI_HORDE_H
#define THRONG_CLI_HORDE_H

#include "options.h"

// The archetype that a scene gets when it needs agents and has none: its name, and the override that adds it.
#define HORDE_ARCHETYPE "zombie"
#define HORDE_ARCHETYPE_OVERRIDE                                                                \
    "archetypes." HORDE_ARCHETYPE "={\"health\": 30, \"movement\": {\"max_speed\": [2, 3.5]}, " \
    "\"attack\": {\"swing\": {\"enabled\": true, \"damage\": {\"amount\": 5}}}, \"animation\": {\"corpse_time\": 2}}"

// The overrides that add a horde, in order: at most one each for its archetype, its player and its group.
typedef struct horde_overrides {
    char items[3][1024];
    int32_t count;
} horde_overrides;

// Finds the overrides that give a scene a group named "horde" of `count` agents, and an archetype and a player if it
// lacks those. With NOT_GIVEN the count suits the level, and a scene gets no horde if it has agents, directors or no
// ground.
throng_status plan_horde(const char *path, string_array overrides, const world_options *world, int32_t count,
                         horde_overrides *horde, throng_error *error);

// Loads the command line's scene, with its --set and then its --horde.
throng_status load_scene_with_horde(const cli_options *options, throng_scene **scene, throng_error *error);

#endif
