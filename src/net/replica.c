// Reading updates. Nothing changes until the whole of one has been read and checked.
#include "world/replica.h"

#include "base/error.h"
#include "base/float_mode.h"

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
    *replica = heap_allocate(&world->heap, 1, sizeof **replica);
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
    for (int i = 0; i < KEPT_UPDATES; i++) heap_free(&world->heap, replica->taken[i].agents.items);
    heap_free(&world->heap, replica->known.items);
    heap_free(&world->heap, replica->newcomers.items);
    heap_free(&world->heap, replica);
    throng_world_destroy(world);
}

throng_world *throng_replica_world(const throng_replica *replica) { return replica ? replica->world : NULL; }
uint32_t throng_replica_acknowledgement(const throng_replica *replica) { return replica ? replica->latest : 0; }
double throng_replica_time(const throng_replica *replica)
{
    return replica && replica->latest ? replica->server_seconds - replica->delay : 0;
}

static throng_status check_sighting(const throng_world *world, const sighting *seen, throng_error *error)
{
    const int32_t *fields = seen->fields;
    const double ground = THRONG_MAX_COORDINATE * GROUND_STEPS, height = THRONG_MAX_COORDINATE * HEIGHT_STEPS,
                 timer = LONGEST_EFFECT * TIMER_STEPS;
    if (!lies_in(fields[SENT_X], -ground, ground) || !lies_in(fields[SENT_Z], -ground, ground) ||
        !lies_in(fields[SENT_Y], -height, height) || !lies_in(fields[SENT_WOUNDS], 0, HEALTH_STEPS) ||
        !lies_in(fields[SENT_ATTACK], 0, 4 * timer + 2) || !lies_in(fields[SENT_HIT], 0, timer) ||
        !lies_in(fields[SENT_SCALE], (1 / MOST_SCALE - 1) * SCALE_STEPS, (MOST_SCALE - 1) * SCALE_STEPS) ||
        fields[SENT_ARCHETYPE] < 0)
        return DAMAGED(error, "an agent is out of range");
    if (fields[SENT_ARCHETYPE] >= world->crowd.archetypes.declared)
        return FAIL(error, THRONG_ERROR_STATE, "the update has archetype %u, and the replica's world has only %d",
                    (unsigned)fields[SENT_ARCHETYPE] + 1, world->crowd.archetypes.declared);
    if (seen->id.index >= (uint32_t)world->crowd.agents.capacity)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "the update has agent %u; the replica's capacity, %d, must be at least the server's",
                    seen->id.index, world->crowd.agents.capacity);
    return THRONG_OK;
}

static throng_status read_known(throng_replica *self, bit_stream *stream, const sighting_list *baseline, unsigned order,
                                throng_error *error)
{
    self->known.count = 0;
    if (!LIST_RESERVE(&self->known, &self->world->heap, baseline->count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    for (int32_t i = 0; i < baseline->count; i++) {
        sighting *own = &self->known.items[self->known.count++];
        *own = baseline->items[i];
        own->fate = get_fate(stream);
        if (own->fate == FATE_SENT) get_changes(stream, own, order);
        TRY(check_sighting(self->world, own, error));
    }
    return THRONG_OK;
}

static throng_status read_newcomers(throng_replica *self, bit_stream *stream, throng_error *error)
{
    uint32_t count = get_number(stream, 0);
    uint64_t least_index = 0;
    self->newcomers.count = 0;
    // Each takes at least its place.
    if (count > (stream->size - stream->position) / (2 * NEWCOMER_ORDER) || count > THRONG_MAX_AGENTS)
        return DAMAGED(error, "it is cut off");
    if (!LIST_RESERVE(&self->newcomers, &self->world->heap, (int32_t)count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    sighting viewer = {.fate = FATE_SENT};
    for (int axis = SENT_X; count && axis <= SENT_Y; axis++)
        viewer.fields[axis] = (int32_t)unfold_sign(get_number(stream, NEWCOMER_ORDER));
    for (int32_t cursor = 0; count; count--) {
        sighting *own = &self->newcomers.items[self->newcomers.count++];
        *own = viewer;
        least_index += get_number(stream, 0);
        if (least_index >= THRONG_MAX_AGENTS) return DAMAGED(error, "an agent is out of range");
        own->id = (throng_agent_id){(uint32_t)least_index++, get_number(stream, 0) * 2 + 1};
        get_changes(stream, own, NEWCOMER_ORDER);
        TRY(check_sighting(self->world, own, error));
        seek_sighting(&self->known, &cursor, own->id);
        const sighting *same = cursor < self->known.count ? &self->known.items[cursor] : NULL;
        if (same && same->id.index == own->id.index && same->fate < FATE_LEFT)
            return DAMAGED(error, "it has an agent twice");
    }
    return THRONG_OK;
}

static void take_update(throng_replica *self, uint32_t number, uint32_t time)
{
    double seconds =
        self->latest ? self->latest_seconds + (int32_t)(time - latest_outlook(self)->time) / 1000.0 : time / 1000.0;
    double error = seconds - self->server_seconds;
    self->server_seconds += self->latest && fabs(error) < CLOCK_JUMP ? error * CLOCK_EASING : error;
    self->latest_seconds = seconds;
    self->latest = number;
    outlook *next = &self->taken[number % KEPT_UPDATES];
    next->number = number;
    next->time = time;
    next->agents.count = 0;
    for (int32_t old = 0, added = 0; old < self->known.count || added < self->newcomers.count;) {
        bool old_is_next =
            added == self->newcomers.count ||
            (old < self->known.count && self->known.items[old].id.index < self->newcomers.items[added].id.index);
        const sighting *own = old_is_next ? &self->known.items[old++] : &self->newcomers.items[added++];
        if (own->fate < FATE_LEFT) next->agents.items[next->agents.count++] = *own;
    }
    float_mode caller = float_mode_enter();
    replica_cast(self);
    replica_pose(self);
    float_mode_leave(caller);
}

throng_status throng_replica_apply(throng_replica *replica, const void *bytes, size_t size, throng_error *error)
{
    static const sighting_list none;
    REQUIRE(error, replica);
    REQUIRE(error, bytes);
    if (size <= UPDATE_HEAD_BYTES + UPDATE_TAIL_BYTES || size > INT32_MAX / 8) return DAMAGED(error, "it is cut off");
    bit_stream stream = {bytes, .size = 8 * size, .position = 8 * (size - UPDATE_TAIL_BYTES)};
    if (get_bits(&stream, 8 * UPDATE_TAIL_BYTES) != update_checksum(bytes, size - UPDATE_TAIL_BYTES))
        return DAMAGED(error, "its checksum is wrong");
    stream = (bit_stream){bytes, .size = 8 * (size - UPDATE_TAIL_BYTES)};
    uint32_t format = (uint32_t)get_bits(&stream, 8), number = (uint32_t)get_bits(&stream, 32),
             age = (uint32_t)get_bits(&stream, 8);
    uint32_t time = (uint32_t)get_bits(&stream, 32), order = (uint32_t)get_bits(&stream, 8);
    if (format != UPDATE_FORMAT)
        return FAIL(error, THRONG_ERROR_UNSUPPORTED, "the update is of format %u, and this version reads %d", format,
                    UPDATE_FORMAT);
    if (age >= KEPT_UPDATES || age >= number || order > MOST_ORDER) return DAMAGED(error, "its head is out of range");
    if (number <= replica->latest) return THRONG_OK;
    const outlook *baseline = &replica->taken[(number - age) % KEPT_UPDATES];
    if (age && baseline->number != number - age)
        return FAIL(error, THRONG_ERROR_STATE,
                    "the update builds on number %u, which this replica never took; a new replica needs a new feed",
                    number - age);
    TRY(read_known(replica, &stream, age ? &baseline->agents : &none, order, error));
    TRY(read_newcomers(replica, &stream, error));
    if (stream.overran || stream.size - stream.position >= 8) return DAMAGED(error, "its length is wrong");
    sighting_list *next = &replica->taken[number % KEPT_UPDATES].agents;
    int32_t count = replica->known.count + replica->newcomers.count;
    if (!LIST_RESERVE(next, &replica->world->heap, count - next->count) || !replica_make_room(replica, count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    take_update(replica, number, time);
    return THRONG_OK;
}

throng_status throng_replica_advance(throng_replica *replica, float frame_seconds, throng_error *error)
{
    REQUIRE(error, replica);
    if (!(frame_seconds >= 0 && frame_seconds <= LONGEST_EFFECT))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "frame_seconds is %g; it must be from 0 to %g s",
                    (double)frame_seconds, (double)LONGEST_EFFECT);
    if (!replica_make_room(replica, latest_outlook(replica)->agents.count))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the replica's agents");
    float_mode caller = float_mode_enter();
    throng_world *world = replica->world;
    int32_t kept = 0;
    for (int32_t i = 0; i < world->play.corpses.count; i++) {
        corpse dead = world->play.corpses.items[i];
        dead.age += frame_seconds;
        if (dead.age < world->crowd.archetypes.items[dead.archetype].def.animation.corpse_time)
            world->play.corpses.items[kept++] = dead;
    }
    world->play.corpses.count = kept;
    replica->server_seconds += frame_seconds;
    replica_pose(replica);
    float_mode_leave(caller);
    return THRONG_OK;
}
