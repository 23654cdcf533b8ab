// A world in numbers, and the names of what it reports.
#include "base/error.h"
#include "world/world.h"

static const char *const pass_names[PASS_COUNT] = {"targets", "fields",     "sort",   "move", "contacts",
                                                   "report",  "population", "combat", "level"};
static const char *const state_names[] = {"idle",     "approaching", "pressing", "following_crowd",
                                          "fighting", "on_link",     "driven",   "unloaded"};
static const char *const travel_names[] = {"moving", "arrived", "blocked", "no_route"};
static const char *const tier_names[] = {"full", "reduced", "cheap"};

const char *throng_pass_name(throng_pass pass) { return NAME_OF(pass_names, pass); }
const char *throng_agent_state_name(throng_agent_state state) { return NAME_OF(state_names, state); }
const char *throng_travel_name(throng_travel travel) { return NAME_OF(travel_names, travel); }
const char *throng_lod_tier_name(throng_lod_tier tier) { return NAME_OF(tier_names, tier); }

throng_status throng_world_get_stats(const throng_world *world, throng_stats *stats, throng_error *error)
{
    REQUIRE(error, world);
    const agents *agents = &world->crowd.agents;
    throng_stats full = {.agents = agents->count,
                         .capacity = agents->capacity,
                         .targets = throng_targets_list(world, NULL, 0),
                         .active_targets = thg_world_count_active_targets(world),
                         .threads = world->scheduler.threads,
                         .simd = world->simd,
                         .memory_bytes = world->heap.bytes_held};
    for (int32_t slot = 0; slot < agents->count; slot++) {
        uint32_t status = agents->now.bodies[slot].status;
        full.agents_in_tier[steering_field(&agents->now.steering_states[slot], STEERING_TIER_SHIFT)]++;
        full.dormant += (status & STATUS_ASLEEP) != 0;
        full.surrendered += (status & STATUS_SURRENDERED) != 0;
    }
    memcpy(full.pass_ms, world->pass_times.last_ms, sizeof world->pass_times.last_ms);
    memcpy(full.mean_pass_ms, world->pass_times.mean_ms, sizeof world->pass_times.mean_ms);
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_stats, mean_pass_ms), stats, error);
}
