// Small set-ups that the behaviour tests share. Their rigs have no frame, so scene and world coordinates agree.
#ifndef THRONG_TESTS_BEHAVIOURS_COMMON_H
#define THRONG_TESTS_BEHAVIOURS_COMMON_H

#include "rig/measure.h"
#include "support/define.h"

#define RUN_SPEED 3.5
// From the centre of a default agent to that of default prey, when they touch.
#define TOUCHING_PREY 0.9

static inline throng_range exactly(float value) { return (throng_range){value, value}; }

// The default archetype with every behaviour off.
static inline throng_archetype_def inert_archetype(void)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.approach.enabled = false;
    def.behaviour.personal_space.enabled = false;
    def.behaviour.idle.enabled = false;
    return def;
}

// One agent of a new archetype, which chooses its own target.
static inline int spawn_one(rig *rig, const throng_archetype_def *def, point at)
{
    return rig_spawn(rig, rig_kind(rig, def, NO_TARGET), at);
}

static inline int spawn_person(rig *rig, point at) { return rig_spawn(rig, rig_people(rig, NO_TARGET), at); }

// Six immovable bodies close round a point, the first of them along +X.
static inline group spawn_cage(rig *rig, point centre)
{
    throng_archetype_def def = inert_archetype();
    def.immovable = true;
    throng_spawn_def post = rig_kind(rig, &def, NO_TARGET);
    group cage = {rig->count, 6};
    for (int i = 0; i < cage.count; i++) rig_spawn(rig, post, point_add(centre, polar(0.82, 60 * i * DEGREE)));
    return cage;
}

static inline void relocate(rig *rig, int agent, point to)
{
    rig_must(rig, throng_agent_relocate(rig->world, rig->agents[agent].id, frame_to_world(&rig->frame, to), 1));
    rig_look(rig);
}

static inline void steer(rig *rig, int agent, float x, float z)
{
    rig_write(rig, agent, THRONG_AGENT_EXTERNAL_STEERING, &(throng_vec2){x, z});
}

static inline double speed_of(const rig *rig, int agent) { return point_length(rig->agents[agent].velocity); }

static inline double between(const rig *rig, int agent, int other)
{
    return distance(rig->agents[agent].at, rig->agents[other].at);
}

static inline bool goes_for(const rig *rig, int agent, throng_target_id target)
{
    throng_target_id chosen = NO_TARGET;
    rig_must(rig, throng_agent_read(rig->world, rig->agents[agent].id, THRONG_AGENT_TARGET, &chosen, NULL));
    return chosen.index == target.index && chosen.generation == target.generation;
}

static inline throng_stats stats_of(const rig *rig)
{
    throng_stats stats = {.size = sizeof stats};
    rig_must(rig, throng_world_get_stats(rig->world, &stats, NULL));
    return stats;
}

// A floor of 40 m by 40 m round the origin, with one wall on it.
static inline plan room_with_wall(box wall)
{
    plan room = plan_room((box){-20, -20, 20, 20});
    plan_fill(&room, wall, THRONG_TILE_SOLID);
    return room;
}

#endif
