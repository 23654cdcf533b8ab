// A world in numbers, and the names of what it reports.
#include "debug/stats.h"

#include "world/commands/targets.h"
#include "world/world.h"

static int32_t count_targets(const targets *targets)
{
    int32_t count = 0;
    FOR_EACH_INDEX(index, targets) count++;
    return count;
}

throng_stats thg_world_stats(const throng_world *world)
{
    const agents *agents = &world->crowd.agents;
    throng_stats stats = {.agents = agents->count,
                          .capacity = agents->capacity,
                          .targets = count_targets(&world->crowd.targets),
                          .active_targets = thg_world_count_active_targets(world),
                          .threads = world->scheduler.threads,
                          .simd = world->simd,
                          .memory_bytes = world->heap.bytes_held};
    for (int32_t slot = 0; slot < agents->count; slot++) {
        uint32_t status = agents->now.bodies[slot].status;
        stats.agents_in_tier[steering_field(&agents->now.steering_states[slot], STEERING_TIER_SHIFT)]++;
        stats.dormant += (status & STATUS_ASLEEP) != 0;
        stats.surrendered += (status & STATUS_SURRENDERED) != 0;
    }
    memcpy(stats.pass_ms, world->pass_times.last_ms, sizeof world->pass_times.last_ms);
    memcpy(stats.mean_pass_ms, world->pass_times.mean_ms, sizeof world->pass_times.mean_ms);
    return stats;
}
