// Gathering a world's statistics.
#include "debug/stats.h"

#include "world/commands/targets.h"
#include "world/world.h"

throng_stats thg_world_stats(const throng_world *world)
{
    const agents *agents = &world->crowd.agents;
    const id_pool *target_ids = &world->crowd.targets.ids;
    throng_stats stats = {.agents = agents->count,
                          .capacity = agents->capacity,
                          .targets = target_ids->used - target_ids->free_count,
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
