// Keeps a rolling sample of agents' ids and checks them at intervals; on request, it also sweeps the whole id table.
#include "debug/handle_monitor.h"

#include "base/error.h"
#include "world/command.h"

#include <stdio.h>

// An id, and what was true of its agent when it was sampled.
typedef struct sampled_id {
    throng_agent_id id;
    int32_t archetype;
} sampled_id;

typedef struct handle_monitor {
    sampled_id sample[MAX_MONITOR_SAMPLE];
    int32_t sample_count;
    uint32_t next_index; // The agent index at which sampling continues.
    float seconds_since_check, seconds_since_summary;
    uint64_t checks, ids_checked, clean_deaths, sweeps, faults;
} handle_monitor;

void thg_monitor_destroy(throng_world *world)
{
    thg_heap_free(&world->heap, world->monitor);
    world->monitor = NULL;
    world->observers[OBSERVER_MONITOR] = NULL;
}

#ifdef THRONG_DEVELOPMENT

// At each check, one in this many of the sampled ids is replaced.
enum { REPLACED_ONE_IN = 4, LINE_SIZE = 256 };

static void report_fault(handle_monitor *monitor, const throng_log_hook *log, throng_agent_id id, const char *fault)
{
    monitor->faults++;
    char line[LINE_SIZE];
    (void)snprintf(line, sizeof line, "handle monitor: id (index %u, generation %u) %s", id.index, id.generation,
                   fault);
    if (log->write) log->write(THRONG_LOG_FAULT, line, log->context);
}

// Returns the body that a live index leads to, or null if that body belongs to another index.
static const body *find_body(const agents *agents, uint32_t index)
{
    uint32_t slot = agents->ids.links[index];
    return slot < (uint32_t)agents->count && agents->now.bodies[slot].index == index ? &agents->now.bodies[slot] : NULL;
}

// Returns whether a sampled id still names its agent. One that names another agent is reported as a fault.
static bool check_sampled_id(handle_monitor *monitor, const crowd *crowd, const throng_log_hook *log,
                             sampled_id sampled)
{
    const agents *agents = &crowd->agents;
    monitor->ids_checked++;
    int32_t age = (int32_t)(agents->ids.generations[sampled.id.index] - sampled.id.generation);
    if (age > 0) {
        monitor->clean_deaths++;
        return false;
    }
    const body *body = age == 0 ? find_body(agents, sampled.id.index) : NULL;
    if (body && variant_of(&crowd->archetypes, body).base == sampled.archetype) return true;
    report_fault(monitor, log, sampled.id, age < 0 ? "is newer than the table's generation" : "names another agent");
    return false;
}

static bool is_sampled(const handle_monitor *monitor, uint32_t index)
{
    for (int32_t i = 0; i < monitor->sample_count; i++)
        if (monitor->sample[i].id.index == index) return true;
    return false;
}

// Checks the sampled ids, drops the dead and the oldest, and refills the sample from the next indices.
static void roll_sample(handle_monitor *monitor, const crowd *crowd, int32_t sample_size, const throng_log_hook *log)
{
    const agents *agents = &crowd->agents;
    int32_t kept = 0, oldest = (monitor->sample_count + REPLACED_ONE_IN - 1) / REPLACED_ONE_IN;
    for (int32_t i = 0; i < monitor->sample_count; i++)
        if (check_sampled_id(monitor, crowd, log, monitor->sample[i]) && i >= oldest)
            monitor->sample[kept++] = monitor->sample[i];
    monitor->sample_count = kept;
    for (int32_t tried = 0; tried < agents->ids.used && monitor->sample_count < sample_size; tried++) {
        uint32_t index = monitor->next_index % (uint32_t)agents->ids.used;
        monitor->next_index = index + 1;
        const body *body = id_pool_in_use(&agents->ids, index) ? find_body(agents, index) : NULL;
        if (body && !is_sampled(monitor, index))
            monitor->sample[monitor->sample_count++] =
                (sampled_id){{index, agents->ids.generations[index]}, variant_of(&crowd->archetypes, body).base};
    }
}

// Checks that ids and slots lead to each other, one to one.
static void sweep_table(handle_monitor *monitor, const agents *agents, const throng_log_hook *log)
{
    const id_pool *ids = &agents->ids;
    monitor->sweeps++;
    for (uint32_t index = 0; index < (uint32_t)ids->used; index++)
        if (id_pool_in_use(ids, index) && !find_body(agents, index))
            report_fault(monitor, log, (throng_agent_id){index, ids->generations[index]},
                         "leads to no body of its own");
    for (int32_t slot = 0; slot < agents->count; slot++) {
        uint32_t index = agents->now.bodies[slot].index;
        if (!id_pool_in_use(ids, index) || ids->links[index] != (uint32_t)slot)
            report_fault(monitor, log, (throng_agent_id){index, 0}, "is borne by a body that it does not lead to");
    }
}

static void summarise(const handle_monitor *monitor, char *line, size_t size)
{
    (void)snprintf(
        line, size,
        "handle monitor: %llu faults; %llu checks, %llu ids checked, %llu died cleanly, %llu sweeps, %d held",
        (unsigned long long)monitor->faults, (unsigned long long)monitor->checks,
        (unsigned long long)monitor->ids_checked, (unsigned long long)monitor->clean_deaths,
        (unsigned long long)monitor->sweeps, monitor->sample_count);
}

// Adds a timestep to a timer, and restarts it when the interval has passed, to the nearest step.
static bool is_due(float *seconds, float interval, float timestep)
{
    *seconds += timestep;
    if (*seconds + timestep / 2 < interval) return false;
    *seconds = 0;
    return true;
}

// Runs the checks and logs the summary, each if its interval has passed.
static void run_due_checks(throng_world *world)
{
    handle_monitor *monitor = world->monitor;
    const crowd *crowd = &world->crowd;
    const throng_settings *settings = &world->settings;
    const throng_log_hook *log = &world->log;
    const throng_monitor_settings *options = &settings->handle_monitor;
    if (is_due(&monitor->seconds_since_check, options->check_interval, settings->timestep)) {
        monitor->checks++;
        roll_sample(monitor, crowd, options->sample_size, log);
        if (options->full_sweep) sweep_table(monitor, &crowd->agents, log);
    }
    if (log->write && options->log_interval > 0 &&
        is_due(&monitor->seconds_since_summary, options->log_interval, settings->timestep)) {
        char line[LINE_SIZE];
        summarise(monitor, line, sizeof line);
        log->write(THRONG_LOG_INFO, line, log->context);
    }
}

// A restore or a load brings other agents, of which the sample says nothing.
static void on_state_replaced(throng_world *world, const throng_snapshot *snapshot)
{
    (void)snapshot;
    world->monitor->sample_count = 0;
}

// The sample remembers archetypes, so a call that changes them would look like a fault.
static void on_command_applied(throng_world *world, const command *command)
{
    if (command->kind->opcode == OP_WRITE_AGENTS &&
        *(const throng_agent_field *)command->arguments == THRONG_AGENT_ARCHETYPE)
        world->monitor->sample_count = 0;
}

static const world_observer monitor_observer = {
    .command_applied = on_command_applied, .step_ended = run_due_checks, .state_replaced = on_state_replaced};

throng_status thg_monitor_configure(throng_world *world, const throng_monitor_settings *settings)
{
    if (!settings->enabled) {
        thg_monitor_destroy(world);
        return THRONG_OK;
    }
    if (!world->monitor) world->monitor = thg_heap_allocate(&world->heap, 1, sizeof *world->monitor);
    if (!world->monitor) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the handle monitor");
    world->monitor->sample_count = min_int(world->monitor->sample_count, settings->sample_size);
    world->observers[OBSERVER_MONITOR] = &monitor_observer;
    return THRONG_OK;
}

throng_status thg_monitor_summary(const throng_world *world, char *line, size_t capacity, throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, line);
    if (!world->monitor)
        return FAIL(error, THRONG_ERROR_STATE, "the handle monitor is off; set handle_monitor.enabled in the settings");
    summarise(world->monitor, line, capacity);
    return THRONG_OK;
}

#else

static throng_status refuse(throng_error *error)
{
    return FAIL(error, THRONG_ERROR_UNSUPPORTED,
                "handle_monitor needs a development build: Debug, or one with THRONG_DEVELOPMENT on");
}

throng_status thg_monitor_configure(throng_world *world, const throng_monitor_settings *settings)
{
    return settings->enabled ? refuse(&world->error) : THRONG_OK;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a development build writes the line
throng_status thg_monitor_summary(const throng_world *world, char *line, size_t capacity, throng_error *error)
{
    (void)world, (void)line, (void)capacity;
    return refuse(error);
}

#endif
