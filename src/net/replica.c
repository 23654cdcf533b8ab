// Reads the updates that a thin client receives. Nothing changes until the whole of an update has been read and
// checked.
#include "net/replica.h"

#include "base/error.h"
#include "world/world.h"

// The estimate of the server's time is corrected by this fraction of its error with each update.
#define CLOCK_EASING 0.1
// An error of this many seconds or more is corrected at once.
#define CLOCK_SNAP_SECONDS 1.0
#define DAMAGED(error, what) FAIL(error, THRONG_ERROR_FILE, "the update is damaged: %s", what)

void thg_replica_free_updates(throng_replica *replica)
{
    heap *heap = &replica->world->heap;
    for (int i = 0; i < UPDATE_HISTORY; i++) thg_heap_free(heap, replica->history[i].agents.items);
    thg_heap_free(heap, replica->baseline_agents.items);
    thg_heap_free(heap, replica->new_agents.items);
}

// Checks that a decoded agent's fields are in range, and that the replica's world has its archetype and room for its
// id.
static throng_status validate_agent(const throng_world *world, const net_agent *agent, throng_error *error)
{
    const int32_t *fields = agent->fields;
    const double max_xz = THRONG_MAX_COORDINATE * GROUND_STEPS, max_y = THRONG_MAX_COORDINATE * HEIGHT_STEPS,
                 max_timer = MAX_EFFECT_DURATION * TIMER_STEPS;
    if (!in_range(fields[NET_X], -max_xz, max_xz) || !in_range(fields[NET_Z], -max_xz, max_xz) ||
        !in_range(fields[NET_Y], -max_y, max_y) || !in_range(fields[NET_DAMAGE], 0, HEALTH_STEPS) ||
        !in_range(fields[NET_ATTACK], 0, 4 * max_timer + 2) || !in_range(fields[NET_HIT_TIME], 0, max_timer) ||
        !in_range(fields[NET_SCALE], (1 / MAX_AGENT_SCALE - 1) * SCALE_STEPS, (MAX_AGENT_SCALE - 1) * SCALE_STEPS) ||
        fields[NET_ARCHETYPE] < 0)
        return DAMAGED(error, "an agent is out of range");
    if (fields[NET_ARCHETYPE] >= world->crowd.archetypes.declared_count)
        return FAIL(error, THRONG_ERROR_STATE, "the update has archetype %u, and the replica's world has only %d",
                    (unsigned)fields[NET_ARCHETYPE] + 1, world->crowd.archetypes.declared_count);
    if (world->crowd.archetypes.items[fields[NET_ARCHETYPE]].is_destroyed)
        return FAIL(error, THRONG_ERROR_STATE, "the update has archetype %u, which the replica's world has destroyed",
                    (unsigned)fields[NET_ARCHETYPE] + 1);
    if (agent->id.index >= (uint32_t)world->crowd.agents.capacity)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "the update has agent %u; the replica's capacity, %d, must be at least the server's",
                    agent->id.index, world->crowd.agents.capacity);
    return THRONG_OK;
}

// Reads what has become of each agent of the baseline, into `baseline_agents`.
static throng_status read_baseline_agents(throng_replica *replica, bit_stream *stream, const net_agent_list *baseline,
                                          unsigned golomb_order, throng_error *error)
{
    replica->baseline_agents.count = 0;
    if (!LIST_RESERVE(&replica->baseline_agents, &replica->world->heap, baseline->count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    for (int32_t i = 0; i < baseline->count; i++) {
        net_agent *agent = &replica->baseline_agents.items[replica->baseline_agents.count++];
        *agent = baseline->items[i];
        agent->status = thg_read_agent_status(stream);
        if (agent->status == NET_AGENT_SENT) thg_read_agent_delta(stream, agent, golomb_order);
        TRY(validate_agent(replica->world, agent, error));
    }
    return THRONG_OK;
}

// Reads the agents that were not in the baseline, into `new_agents`.
static throng_status read_new_agents(throng_replica *replica, bit_stream *stream, throng_error *error)
{
    uint32_t count = read_exp_golomb(stream, 0);
    uint64_t next_index = 0;
    replica->new_agents.count = 0;
    // Each new agent takes at least the bits of its X and Z.
    if (count > (stream->size - stream->position) / (2 * NEW_AGENT_GOLOMB_ORDER) || count > THRONG_MAX_AGENTS)
        return DAMAGED(error, "it is cut off");
    if (!LIST_RESERVE(&replica->new_agents, &replica->world->heap, (int32_t)count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    net_agent viewer = {.status = NET_AGENT_SENT};
    for (int axis = NET_X; count && axis <= NET_Y; axis++)
        viewer.fields[axis] = (int32_t)zigzag_decode(read_exp_golomb(stream, NEW_AGENT_GOLOMB_ORDER));
    for (int32_t cursor = 0; count; count--) {
        net_agent *agent = &replica->new_agents.items[replica->new_agents.count++];
        *agent = viewer;
        next_index += read_exp_golomb(stream, 0);
        if (next_index >= THRONG_MAX_AGENTS) return DAMAGED(error, "an agent is out of range");
        agent->id = (throng_agent_id){(uint32_t)next_index++, read_exp_golomb(stream, 0) * 2 + 1};
        thg_read_agent_delta(stream, agent, NEW_AGENT_GOLOMB_ORDER);
        TRY(validate_agent(replica->world, agent, error));
        seek_net_agent(&replica->baseline_agents, &cursor, agent->id);
        const net_agent *same =
            cursor < replica->baseline_agents.count ? &replica->baseline_agents.items[cursor] : NULL;
        if (same && same->id.index == agent->id.index && same->status < NET_AGENT_LEFT)
            return DAMAGED(error, "it has an agent twice");
    }
    return THRONG_OK;
}

// Makes the update that has been read the latest: corrects the clock, merges the two lists of agents into the history
// in index order, and brings the replica's world up to date.
static void commit_update(throng_replica *replica, uint32_t number, uint32_t time)
{
    double seconds = replica->latest
                         ? replica->latest_seconds + (int32_t)(time - latest_net_snapshot(replica)->time) / 1000.0
                         : time / 1000.0;
    double clock_error = seconds - replica->server_seconds;
    replica->server_seconds +=
        replica->latest && fabs(clock_error) < CLOCK_SNAP_SECONDS ? clock_error * CLOCK_EASING : clock_error;
    replica->latest_seconds = seconds;
    replica->latest = number;
    net_snapshot *next = &replica->history[number % UPDATE_HISTORY];
    next->number = number;
    next->time = time;
    next->agents.count = 0;
    for (int32_t old = 0, added = 0; old < replica->baseline_agents.count || added < replica->new_agents.count;) {
        bool old_is_next = added == replica->new_agents.count ||
                           (old < replica->baseline_agents.count &&
                            replica->baseline_agents.items[old].id.index < replica->new_agents.items[added].id.index);
        const net_agent *agent =
            old_is_next ? &replica->baseline_agents.items[old++] : &replica->new_agents.items[added++];
        if (agent->status < NET_AGENT_LEFT) next->agents.items[next->agents.count++] = *agent;
    }
    thg_replica_sync_agents(replica);
    thg_replica_interpolate(replica);
}

throng_status thg_replica_apply(throng_replica *replica, const uint8_t *bytes, size_t size, throng_error *error)
{
    static const net_agent_list none;
    if (size <= UPDATE_HEADER_BYTES + UPDATE_CHECKSUM_BYTES || size > INT32_MAX / 8)
        return DAMAGED(error, "it is cut off");
    bit_stream stream = {bytes, .size = 8 * size, .position = 8 * (size - UPDATE_CHECKSUM_BYTES)};
    if (read_bits(&stream, 8 * UPDATE_CHECKSUM_BYTES) != thg_update_checksum(bytes, size - UPDATE_CHECKSUM_BYTES))
        return DAMAGED(error, "its checksum is wrong");
    stream = (bit_stream){bytes, .size = 8 * (size - UPDATE_CHECKSUM_BYTES)};
    uint32_t format = (uint32_t)read_bits(&stream, 8), number = (uint32_t)read_bits(&stream, 32),
             baseline_age = (uint32_t)read_bits(&stream, 8);
    uint32_t time = (uint32_t)read_bits(&stream, 32), golomb_order = (uint32_t)read_bits(&stream, 8);
    if (format != UPDATE_FORMAT)
        return FAIL(error, THRONG_ERROR_UNSUPPORTED, "the update is of format %u, and this version reads %d", format,
                    UPDATE_FORMAT);
    if (baseline_age >= UPDATE_HISTORY || baseline_age >= number || golomb_order > MAX_GOLOMB_ORDER)
        return DAMAGED(error, "its head is out of range");
    if (number <= replica->latest) return THRONG_OK;
    const net_snapshot *baseline = &replica->history[(number - baseline_age) % UPDATE_HISTORY];
    if (baseline_age && baseline->number != number - baseline_age)
        return FAIL(error, THRONG_ERROR_STATE,
                    "the update builds on number %u, which this replica never took; a new replica needs a new feed",
                    number - baseline_age);
    TRY(read_baseline_agents(replica, &stream, baseline_age ? &baseline->agents : &none, golomb_order, error));
    TRY(read_new_agents(replica, &stream, error));
    if (stream.overflowed || stream.size - stream.position >= 8) return DAMAGED(error, "its length is wrong");
    net_agent_list *next = &replica->history[number % UPDATE_HISTORY].agents;
    int32_t count = replica->baseline_agents.count + replica->new_agents.count;
    if (!LIST_RESERVE(next, &replica->world->heap, count - next->count) || !thg_replica_reserve(replica, count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    commit_update(replica, number, time);
    return THRONG_OK;
}
