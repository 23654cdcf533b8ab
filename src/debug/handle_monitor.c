#include "debug/handle_monitor.h"

#include "base/error.h"
#include "world/world.h"

#include <stdio.h>

void thg_monitor_destroy(handle_monitor *monitor, heap *heap)
{
    thg_heap_free(heap, monitor->sample);
    *monitor = (struct handle_monitor){0};
}

#ifdef THRONG_DEVELOPMENT

// At each check, one in this many of the held ids makes way for another.
enum { ROLL_SHARE = 4, LINE_SIZE = 256 };

throng_status thg_monitor_configure(handle_monitor *monitor, heap *heap, const throng_monitor_settings *settings,
                                    throng_error *error)
{
    if (!settings->enabled)
        thg_monitor_destroy(monitor, heap);
    else if (!thg_heap_grow(heap, &monitor->sample, &monitor->sample_capacity, settings->sample_size,
                            sizeof(sampled_id)))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the handle monitor");
    monitor->sample_count = min_int(monitor->sample_count, settings->sample_size);
    return THRONG_OK;
}

static void report_fault(handle_monitor *monitor, const throng_log_hook *log, throng_agent_id id, const char *fault)
{
    monitor->faults++;
    char line[LINE_SIZE];
    (void)snprintf(line, sizeof line, "handle monitor: id (index %u, generation %u) %s", id.index, id.generation,
                   fault);
    if (log->write) log->write(THRONG_LOG_FAULT, line, log->context);
}

// The body that a live index leads to, or null when that body is another's.
static const body *own_body(const agents *agents, uint32_t index)
{
    uint32_t slot = agents->ids.links[index];
    return slot < (uint32_t)agents->count && agents->now.bodies[slot].index == index ? &agents->now.bodies[slot] : NULL;
}

// Whether the id is alive and well.
static bool check_held_id(handle_monitor *monitor, const crowd *crowd, const throng_log_hook *log, sampled_id held)
{
    const agents *agents = &crowd->agents;
    monitor->ids_checked++;
    int32_t age = (int32_t)(agents->ids.generations[held.id.index] - held.id.generation);
    if (age > 0) {
        monitor->clean_deaths++;
        return false;
    }
    const body *body = age == 0 ? own_body(agents, held.id.index) : NULL;
    if (body && variant_of(&crowd->archetypes, body).base == held.archetype) return true;
    report_fault(monitor, log, held.id, age < 0 ? "is newer than the table's generation" : "names another agent");
    return false;
}

static bool is_held(const handle_monitor *monitor, uint32_t index)
{
    for (int32_t i = 0; i < monitor->sample_count; i++)
        if (monitor->sample[i].id.index == index) return true;
    return false;
}

// Checks the held ids, drops the dead and the oldest, and fills up from the next indices.
static void roll_sample(handle_monitor *monitor, const crowd *crowd, int32_t sample_size, const throng_log_hook *log)
{
    const agents *agents = &crowd->agents;
    int32_t kept = 0, oldest = (monitor->sample_count + ROLL_SHARE - 1) / ROLL_SHARE;
    for (int32_t i = 0; i < monitor->sample_count; i++)
        if (check_held_id(monitor, crowd, log, monitor->sample[i]) && i >= oldest)
            monitor->sample[kept++] = monitor->sample[i];
    monitor->sample_count = kept;
    for (int32_t tried = 0; tried < agents->ids.used && monitor->sample_count < sample_size; tried++) {
        uint32_t index = monitor->next_index % (uint32_t)agents->ids.used;
        monitor->next_index = index + 1;
        const body *body = id_pool_in_use(&agents->ids, index) ? own_body(agents, index) : NULL;
        if (body && !is_held(monitor, index))
            monitor->sample[monitor->sample_count++] =
                (sampled_id){{index, agents->ids.generations[index]}, variant_of(&crowd->archetypes, body).base};
    }
}

// Ids and slots must lead to each other, one to one.
static void sweep_table(handle_monitor *monitor, const agents *agents, const throng_log_hook *log)
{
    const id_pool *ids = &agents->ids;
    monitor->sweeps++;
    for (uint32_t index = 0; index < (uint32_t)ids->used; index++)
        if (id_pool_in_use(ids, index) && !own_body(agents, index))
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

// Adds a step to a timer, and restarts it when the interval has passed, to the nearest step.
static bool is_due(float *seconds, float interval, float timestep)
{
    *seconds += timestep;
    if (*seconds + timestep / 2 < interval) return false;
    *seconds = 0;
    return true;
}

void thg_monitor_update(handle_monitor *monitor, const crowd *crowd, const throng_settings *settings,
                        const throng_log_hook *log)
{
    const throng_monitor_settings *own = &settings->handle_monitor;
    if (is_due(&monitor->seconds_since_check, own->check_interval, settings->timestep)) {
        monitor->checks++;
        roll_sample(monitor, crowd, own->sample_size, log);
        if (own->full_sweep) sweep_table(monitor, &crowd->agents, log);
    }
    if (log->write && own->log_interval > 0 &&
        is_due(&monitor->seconds_since_summary, own->log_interval, settings->timestep)) {
        char line[LINE_SIZE];
        summarise(monitor, line, sizeof line);
        log->write(THRONG_LOG_INFO, line, log->context);
    }
}

throng_status throng_world_monitor_summary(const throng_world *world, char *line, size_t capacity, throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, line);
    if (!world->settings.handle_monitor.enabled)
        return FAIL(error, THRONG_ERROR_STATE, "the handle monitor is off; set handle_monitor.enabled in the settings");
    summarise(&world->monitor, line, capacity);
    return THRONG_OK;
}

#else

static throng_status refuse(throng_error *error)
{
    return FAIL(error, THRONG_ERROR_UNSUPPORTED,
                "handle_monitor needs a development build: Debug, or one with THRONG_DEVELOPMENT on");
}

throng_status thg_monitor_configure(handle_monitor *monitor, heap *heap, const throng_monitor_settings *settings,
                                    throng_error *error)
{
    (void)monitor, (void)heap;
    return settings->enabled ? refuse(error) : THRONG_OK;
}

void thg_monitor_update(handle_monitor *monitor, const crowd *crowd, const throng_settings *settings,
                        const throng_log_hook *log)
{
    (void)monitor, (void)crowd, (void)settings, (void)log;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a development build writes the line
throng_status throng_world_monitor_summary(const throng_world *world, char *line, size_t capacity, throng_error *error)
{
    (void)world, (void)line, (void)capacity;
    return refuse(error);
}

#endif
