// Running a world with a subset of the behaviours.
#include "debug/inspector.h"
#include "world/command.h"

static const char *const isolation_names[] = {
    "nothing", "approach",         "personal_space",         "idle", "retreat", "group_pull", "catch_up",
    "orbit",   "all_but_approach", "all_but_personal_space", NULL};

#define ALL_BUT(behaviour) (((1u << BEHAVIOUR_COUNT) - 1) & ~(1u << (behaviour)))

// By throng_isolation.
static const uint32_t muted_behaviours[] = {0,
                                            ALL_BUT(BEHAVIOUR_APPROACH),
                                            ALL_BUT(BEHAVIOUR_PERSONAL_SPACE),
                                            ALL_BUT(BEHAVIOUR_IDLE),
                                            ALL_BUT(BEHAVIOUR_RETREAT),
                                            ALL_BUT(BEHAVIOUR_GROUP_PULL),
                                            ALL_BUT(BEHAVIOUR_CATCH_UP),
                                            ALL_BUT(BEHAVIOUR_ORBIT),
                                            1u << BEHAVIOUR_APPROACH,
                                            1u << BEHAVIOUR_PERSONAL_SPACE};

typedef struct isolate_arguments {
    throng_isolation isolation;
} isolate_arguments;

#define OWNER isolate_arguments
static const throng_param isolate_rows[] = {
    ENUM_ROW(isolation, THRONG_ISOLATE_NOTHING, isolation_names, "Which behaviours run."),
};
static const throng_param_table isolate_table = GROUP_TABLE("isolate", isolate_rows, NULL);
#undef OWNER

const char *throng_isolation_name(throng_isolation isolation) { return NAME_OF(isolation_names, isolation); }

throng_isolation thg_isolation_of(const crowd *crowd)
{
    throng_isolation isolation = COUNT_OF(muted_behaviours) - 1;
    while (isolation > 0 && muted_behaviours[isolation] != crowd->muted_behaviours) isolation--;
    return isolation;
}

static throng_status apply_isolate(throng_world *world, const command *command)
{
    const isolate_arguments *arguments = command->arguments;
    if (arguments->isolation != thg_isolation_of(&world->crowd)) thg_world_wake_all_agents(world);
    world->crowd.muted_behaviours = muted_behaviours[arguments->isolation];
    return THRONG_OK;
}

const command_kind thg_isolate_behaviours_command = {OP_ISOLATE_BEHAVIOURS, &isolate_table, apply_isolate};

throng_status throng_world_isolate(throng_world *world, throng_isolation isolation)
{
    return thg_command_run(
        world, &(command){.kind = &thg_isolate_behaviours_command, .arguments = &(isolate_arguments){isolation}});
}
