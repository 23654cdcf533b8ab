// Reading updates. Nothing changes until the whole of one has been read and checked.
#include "net/replica.h"

#include "base/error.h"
#include "base/platform/float_mode.h"

// An estimate of the server's time takes this share of each error, and one of more seconds than this at once.
#define CLOCK_EASING 0.1
#define CLOCK_JUMP 1.0
#define DAMAGED(error, what) FAIL(error, THRONG_ERROR_FILE, "the update is damaged: %s", what)

throng_status throng_replica_create(const throng_world_def *def, float delay, throng_replica **replica,
                                    throng_error *error)
{
    REQUIRE(error, replica);
    *replica = NULL;
    if (!(delay >= 0 && delay <= 10))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "delay is %g; it must be from 0 to 10 s", (double)delay);
    throng_world *world;
    TRY(throng_world_create(def, &world, error));
    *replica = thg_heap_allocate(&world->heap, 1, sizeof **replica);
    if (!*replica) {
        throng_world_destroy(world);
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a replica");
    }
    **replica = (throng_replica){world, .delay = delay};
    return THRONG_OK;
}

void throng_replica_destroy(throng_replica *replica)
{
    if (!replica) return;
    throng_world *world = replica->world;
    for (int i = 0; i < UPDATE_HISTORY; i++) thg_heap_free(&world->heap, replica->history[i].agents.items);
    thg_heap_free(&world->heap, replica->baseline_agents.items);
    thg_heap_free(&world->heap, replica->new_agents.items);
    thg_heap_free(&world->heap, replica);
    throng_world_destroy(world);
}

throng_world *throng_replica_world(const throng_replica *replica) { return replica ? replica->world : NULL; }
uint32_t throng_replica_acknowledgement(const throng_replica *replica) { return replica ? replica->latest : 0; }
double throng_replica_time(const throng_replica *replica)
{
    return replica && replica->latest ? replica->server_seconds - replica->delay : 0;
}

static throng_status check_sighting(const throng_world *world, const net_agent *seen, throng_error *error)
{
    const int32_t *fields = seen->fields;
    const double ground = THRONG_MAX_COORDINATE * GROUND_STEPS, height = THRONG_MAX_COORDINATE * HEIGHT_STEPS,
                 timer = MAX_EFFECT_DURATION * TIMER_STEPS;
    if (!in_range(fields[NET_X], -ground, ground) || !in_range(fields[NET_Z], -ground, ground) ||
        !in_range(fields[NET_Y], -height, height) || !in_range(fields[NET_DAMAGE], 0, HEALTH_STEPS) ||
        !in_range(fields[NET_ATTACK], 0, 4 * timer + 2) || !in_range(fields[NET_HIT_TIME], 0, timer) ||
        !in_range(fields[NET_SCALE], (1 / MAX_AGENT_SCALE - 1) * SCALE_STEPS, (MAX_AGENT_SCALE - 1) * SCALE_STEPS) ||
        fields[NET_ARCHETYPE] < 0)
        return DAMAGED(error, "an agent is out of range");
    if (fields[NET_ARCHETYPE] >= world->crowd.archetypes.declared_count)
        return FAIL(error, THRONG_ERROR_STATE, "the update has archetype %u, and the replica's world has only %d",
                    (unsigned)fields[NET_ARCHETYPE] + 1, world->crowd.archetypes.declared_count);
    if (seen->id.index >= (uint32_t)world->crowd.agents.capacity)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "the update has agent %u; the replica's capacity, %d, must be at least the server's",
                    seen->id.index, world->crowd.agents.capacity);
    return THRONG_OK;
}

static throng_status read_known(throng_replica *self, bit_stream *stream, const net_agent_list *baseline,
                                unsigned order, throng_error *error)
{
    self->baseline_agents.count = 0;
    if (!LIST_RESERVE(&self->baseline_agents, &self->world->heap, baseline->count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    for (int32_t i = 0; i < baseline->count; i++) {
        net_agent *own = &self->baseline_agents.items[self->baseline_agents.count++];
        *own = baseline->items[i];
        own->status = thg_read_agent_status(stream);
        if (own->status == NET_AGENT_SENT) thg_read_agent_delta(stream, own, order);
        TRY(check_sighting(self->world, own, error));
    }
    return THRONG_OK;
}

static throng_status read_newcomers(throng_replica *self, bit_stream *stream, throng_error *error)
{
    uint32_t count = read_exp_golomb(stream, 0);
    uint64_t least_index = 0;
    self->new_agents.count = 0;
    // Each takes at least its place.
    if (count > (stream->size - stream->position) / (2 * NEW_AGENT_GOLOMB_ORDER) || count > THRONG_MAX_AGENTS)
        return DAMAGED(error, "it is cut off");
    if (!LIST_RESERVE(&self->new_agents, &self->world->heap, (int32_t)count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    net_agent viewer = {.status = NET_AGENT_SENT};
    for (int axis = NET_X; count && axis <= NET_Y; axis++)
        viewer.fields[axis] = (int32_t)zigzag_decode(read_exp_golomb(stream, NEW_AGENT_GOLOMB_ORDER));
    for (int32_t cursor = 0; count; count--) {
        net_agent *own = &self->new_agents.items[self->new_agents.count++];
        *own = viewer;
        least_index += read_exp_golomb(stream, 0);
        if (least_index >= THRONG_MAX_AGENTS) return DAMAGED(error, "an agent is out of range");
        own->id = (throng_agent_id){(uint32_t)least_index++, read_exp_golomb(stream, 0) * 2 + 1};
        thg_read_agent_delta(stream, own, NEW_AGENT_GOLOMB_ORDER);
        TRY(check_sighting(self->world, own, error));
        seek_net_agent(&self->baseline_agents, &cursor, own->id);
        const net_agent *same = cursor < self->baseline_agents.count ? &self->baseline_agents.items[cursor] : NULL;
        if (same && same->id.index == own->id.index && same->status < NET_AGENT_LEFT)
            return DAMAGED(error, "it has an agent twice");
    }
    return THRONG_OK;
}

static void take_update(throng_replica *self, uint32_t number, uint32_t time)
{
    double seconds = self->latest ? self->latest_seconds + (int32_t)(time - latest_net_snapshot(self)->time) / 1000.0
                                  : time / 1000.0;
    double error = seconds - self->server_seconds;
    self->server_seconds += self->latest && fabs(error) < CLOCK_JUMP ? error * CLOCK_EASING : error;
    self->latest_seconds = seconds;
    self->latest = number;
    net_snapshot *next = &self->history[number % UPDATE_HISTORY];
    next->number = number;
    next->time = time;
    next->agents.count = 0;
    for (int32_t old = 0, added = 0; old < self->baseline_agents.count || added < self->new_agents.count;) {
        bool old_is_next = added == self->new_agents.count ||
                           (old < self->baseline_agents.count &&
                            self->baseline_agents.items[old].id.index < self->new_agents.items[added].id.index);
        const net_agent *own = old_is_next ? &self->baseline_agents.items[old++] : &self->new_agents.items[added++];
        if (own->status < NET_AGENT_LEFT) next->agents.items[next->agents.count++] = *own;
    }
    float_mode caller = thg_float_mode_enter();
    thg_replica_sync_agents(self);
    thg_replica_interpolate(self);
    thg_float_mode_leave(caller);
}

throng_status throng_replica_apply(throng_replica *replica, const void *bytes, size_t size, throng_error *error)
{
    static const net_agent_list none;
    REQUIRE(error, replica);
    REQUIRE(error, bytes);
    if (size <= UPDATE_HEADER_BYTES + UPDATE_CHECKSUM_BYTES || size > INT32_MAX / 8)
        return DAMAGED(error, "it is cut off");
    bit_stream stream = {bytes, .size = 8 * size, .position = 8 * (size - UPDATE_CHECKSUM_BYTES)};
    if (read_bits(&stream, 8 * UPDATE_CHECKSUM_BYTES) != thg_update_checksum(bytes, size - UPDATE_CHECKSUM_BYTES))
        return DAMAGED(error, "its checksum is wrong");
    stream = (bit_stream){bytes, .size = 8 * (size - UPDATE_CHECKSUM_BYTES)};
    uint32_t format = (uint32_t)read_bits(&stream, 8), number = (uint32_t)read_bits(&stream, 32),
             age = (uint32_t)read_bits(&stream, 8);
    uint32_t time = (uint32_t)read_bits(&stream, 32), order = (uint32_t)read_bits(&stream, 8);
    if (format != UPDATE_FORMAT)
        return FAIL(error, THRONG_ERROR_UNSUPPORTED, "the update is of format %u, and this version reads %d", format,
                    UPDATE_FORMAT);
    if (age >= UPDATE_HISTORY || age >= number || order > MAX_GOLOMB_ORDER)
        return DAMAGED(error, "its head is out of range");
    if (number <= replica->latest) return THRONG_OK;
    const net_snapshot *baseline = &replica->history[(number - age) % UPDATE_HISTORY];
    if (age && baseline->number != number - age)
        return FAIL(error, THRONG_ERROR_STATE,
                    "the update builds on number %u, which this replica never took; a new replica needs a new feed",
                    number - age);
    TRY(read_known(replica, &stream, age ? &baseline->agents : &none, order, error));
    TRY(read_newcomers(replica, &stream, error));
    if (stream.overflowed || stream.size - stream.position >= 8) return DAMAGED(error, "its length is wrong");
    net_agent_list *next = &replica->history[number % UPDATE_HISTORY].agents;
    int32_t count = replica->baseline_agents.count + replica->new_agents.count;
    if (!LIST_RESERVE(next, &replica->world->heap, count - next->count) || !thg_replica_reserve(replica, count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    take_update(replica, number, time);
    return THRONG_OK;
}

throng_status throng_replica_advance(throng_replica *replica, float frame_seconds, throng_error *error)
{
    REQUIRE(error, replica);
    if (!(frame_seconds >= 0 && frame_seconds <= MAX_EFFECT_DURATION))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "frame_seconds is %g; it must be from 0 to %g s",
                    (double)frame_seconds, (double)MAX_EFFECT_DURATION);
    if (!thg_replica_reserve(replica, latest_net_snapshot(replica)->agents.count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the replica's agents");
    float_mode caller = thg_float_mode_enter();
    throng_world *world = replica->world;
    int32_t kept = 0;
    for (int32_t i = 0; i < world->gameplay.corpses.count; i++) {
        corpse dead = world->gameplay.corpses.items[i];
        dead.age += frame_seconds;
        if (dead.age < world->crowd.archetypes.items[dead.archetype].def.animation.corpse_time)
            world->gameplay.corpses.items[kept++] = dead;
    }
    world->gameplay.corpses.count = kept;
    replica->server_seconds += frame_seconds;
    thg_replica_interpolate(replica);
    thg_float_mode_leave(caller);
    return THRONG_OK;
}
