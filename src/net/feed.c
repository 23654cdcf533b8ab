// Writing updates for a thin client.
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "base/sort.h"
#include "crowd/grid/proximity_query.h"
#include "gameplay/combat/status_effects.h"
#include "gameplay/tables.h"
#include "nav/query/argument_checks.h"
#include "net/update_format.h"

// An agent that the client knows of is kept this much farther out, so that one at the edge does not come and go.
#define KEEPING_SHARE 1.05f
// Metres added to each distance, so that waiting counts for the very nearest too.
#define NEARNESS 2.0f
// A newcomer counts as having waited for this many updates; the bits of the viewer's place and the count of newcomers.
enum { NEWCOMER_WAIT = 4, FIXED_BITS = 4 * 64 };

#define OWNER throng_feed_def
static const throng_param feed_rows[] = {
    OPAQUE_ROW(size),
    FLOAT_ROW(radius, "m", 60, 0, THRONG_UNLIMITED_SIGHT, "Agents within this of the viewer are sent."),
    MASK_ROW(mask, UINT32_MAX, "The layers of those that are."),
};
const throng_param_table thg_feed_def_table = DEF_TABLE("feed_def", feed_rows, mask, NULL);
#undef OWNER

DEFINE_INIT(feed_def)

struct throng_feed {
    heap heap;
    const throng_world *world;
    throng_feed_def def;
    net_snapshot sent[UPDATE_HISTORY]; // by their numbers, round and round
    uint32_t written, acknowledged;
    LIST_OF(uint64_t) keys; // scratch, as is the next
    net_agent_list near;
};

// One update, as it is put together. `near` holds the agents in range, each with the fate that it is to have.
typedef struct draft {
    proximity_query probe;
    throng_feed *feed;
    const net_agent_list *baseline, *last;
    net_agent viewer;
    unsigned order;
    bool is_starved;
} draft;

throng_status throng_feed_create(const throng_world *world, const throng_feed_def *def, throng_feed **feed,
                                 throng_error *error)
{
    REQUIRE(error, feed);
    *feed = NULL;
    REQUIRE(error, world);
    throng_feed made = {.heap.hooks = world->heap.hooks, .world = world};
    TRY(thg_import_def(world->units, &thg_feed_def_table, def, &made.def, error));
    *feed = thg_heap_allocate(&made.heap, 1, sizeof made);
    if (!*feed) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a feed");
    **feed = made;
    return THRONG_OK;
}

void throng_feed_destroy(throng_feed *feed)
{
    if (!feed) return;
    heap own = feed->heap;
    for (int i = 0; i < UPDATE_HISTORY; i++) thg_heap_free(&own, feed->sent[i].agents.items);
    thg_heap_free(&own, feed->keys.items);
    thg_heap_free(&own, feed->near.items);
    thg_heap_free(&own, feed);
}

void throng_feed_acknowledge(throng_feed *feed, uint32_t acknowledgement)
{
    if (feed && acknowledgement > feed->acknowledged && acknowledgement <= feed->written)
        feed->acknowledged = acknowledgement;
}

static int32_t in_steps(double value, float steps) { return (int32_t)floor(value * steps + 0.5); }

static net_agent sighting_at(world_pos at)
{
    return (net_agent){.fields = {in_steps(at.x, GROUND_STEPS * METRES_PER_FIXED),
                                  in_steps(at.z, GROUND_STEPS * METRES_PER_FIXED), in_steps(at.y, HEIGHT_STEPS)}};
}

static net_agent sight_agent(const throng_world *world, int32_t slot)
{
    const crowd *crowd = &world->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const status_effects *state = status_effects_of(&world->gameplay, crowd, slot);
    net_agent seen = sighting_at(body_place(body));
    int32_t *fields = seen.fields;
    seen.id = agents_id_at(&crowd->agents, slot);
    fields[NET_YAW] = in_steps(thg_yaw_of_direction(unpack_vec2(crowd->agents.now.steering_states[slot].facing)),
                               YAW_STEPS / (2 * PI)) &
                      (YAW_STEPS - 1);
    fields[NET_ARCHETYPE] = variant_of(&crowd->archetypes, body).base;
    fields[NET_DAMAGE] = in_steps(
        clamp_float(crowd->agents.gameplay_states[body->index].damage_taken / def->health, 0, 1), HEALTH_STEPS);
    if (state->flags & EFFECT_ATTACKING) {
        float left =
            state->attack_time + (state->flags & EFFECT_RECOVERING ? 0 : current_attack_timing(def, state).recovery);
        fields[NET_ATTACK] = 1 + 2 * in_steps(left, TIMER_STEPS) + ((state->flags & EFFECT_RANGED_ATTACK) != 0);
    }
    fields[NET_HIT_TIME] = in_steps(state->hit_time, TIMER_STEPS);
    fields[NET_SCALE] = in_steps(agent_scale(&crowd->agents, body->index) - 1, SCALE_STEPS);
    fields[NET_CLIP] = read_agent_extras(&crowd->agents, body->index)->clip;
    fields[NET_VARIANT] = read_agent_extras(&crowd->agents, body->index)->variant;
    return seen;
}

static void note_agent(proximity_query *probe, int32_t slot)
{
    draft *self = (draft *)probe;
    throng_feed *feed = self->feed;
    self->is_starved |= !LIST_RESERVE(&feed->keys, &feed->heap, 1);
    if (!self->is_starved) feed->keys.items[feed->keys.count++] = feed->world->crowd.agents.now.bodies[slot].index;
}

static float metres_between(const net_agent *a, const net_agent *b)
{
    return vec2_length(
               (vec2){(float)(a->fields[NET_X] - b->fields[NET_X]), (float)(a->fields[NET_Z] - b->fields[NET_Z])}) /
           GROUND_STEPS;
}

static bool gather(draft *self, net_snapshot *next)
{
    throng_feed *feed = self->feed;
    feed->keys.count = feed->near.count = 0;
    thg_crowd_query_proximity(&feed->world->crowd, &self->probe);
    int32_t count = feed->keys.count, cursor = 0;
    if (self->is_starved || !LIST_RESERVE(&feed->keys, &feed->heap, count + 1) ||
        !LIST_RESERVE(&feed->near, &feed->heap, count) ||
        !LIST_RESERVE(&next->agents, &feed->heap, count - next->agents.count))
        return false;
    thg_sort_keys(feed->keys.items, count, feed->keys.items + count);
    for (int32_t i = 0; i < count; i++) {
        net_agent seen = sight_agent(feed->world, (int32_t)feed->world->crowd.agents.ids.links[feed->keys.items[i]]);
        const net_agent *known = seek_net_agent(self->last, &cursor, seen.id);
        seen.updates_waited = known ? known->updates_waited : -1;
        if (metres_between(&seen, &self->viewer) <= feed->def.radius * (known ? KEEPING_SHARE : 1))
            feed->near.items[feed->near.count++] = seen;
    }
    return true;
}

// The order that suits the mean move.
static unsigned choose_order(const draft *self)
{
    const net_agent_list *near = &self->feed->near;
    uint64_t sum = 0, count = 0;
    for (int32_t i = 0, cursor = 0; i < near->count; i++) {
        const net_agent *known = seek_net_agent(self->baseline, &cursor, near->items[i].id);
        for (int axis = NET_X; known && axis <= NET_Z; axis++, count++)
            sum += (uint64_t)min_int(
                (int32_t)zigzag_encode((uint32_t)(near->items[i].fields[axis] - known->fields[axis])), 256);
    }
    unsigned order = 0;
    while (order < MAX_GOLOMB_ORDER && sum > count * 3 << order) order++;
    return order;
}

// The bits that sending an agent takes, beyond saying that it is skipped.
static size_t bits_to_send(const draft *self, const net_agent *seen, const net_agent *known)
{
    bit_stream counter = {0};
    thg_write_agent_delta(&counter, known ? known : &self->viewer, seen, known ? self->order : NEW_AGENT_GOLOMB_ORDER);
    if (known) return counter.position - 1;
    write_exp_golomb(&counter, seen->id.index, 0);
    write_exp_golomb(&counter, seen->id.generation / 2, 0);
    return counter.position;
}

// Decides who is sent, within some bits. Returns how many are left out.
static int32_t allot(draft *self, size_t bits)
{
    throng_feed *feed = self->feed;
    uint64_t *keys = feed->keys.items;
    bits -= 3 * (size_t)self->baseline->count;
    for (int32_t i = 0, cursor = 0; i < feed->near.count; i++) {
        net_agent *seen = &feed->near.items[i];
        const net_agent *known = seek_net_agent(self->baseline, &cursor, seen->id);
        // One that the client may have had already must not vanish again.
        float turn = !known && seen->updates_waited >= 0
                         ? 0
                         : (metres_between(seen, &self->viewer) + NEARNESS) /
                               (float)(seen->updates_waited < 0 ? NEWCOMER_WAIT : 1 + seen->updates_waited);
        // Its turn, its bits and its place each have their part of the key.
        keys[i] =
            (uint64_t)(float_bits(turn) >> 8) << 40 | (uint64_t)bits_to_send(self, seen, known) << 24 | (uint32_t)i;
        bits += known != NULL;
    }
    thg_sort_keys(keys, feed->near.count, keys + feed->near.count);
    int32_t left_out = 0;
    for (int32_t i = 0; i < feed->near.count; i++) {
        size_t cost = keys[i] >> 24 & 0xffff;
        bool fits = cost <= bits;
        feed->near.items[keys[i] & 0xffffff].status = fits ? NET_AGENT_SENT : NET_AGENT_SKIPPED;
        bits -= fits ? cost : 0;
        left_out += !fits;
    }
    return left_out;
}

// The newest corpses are the likeliest.
static bool has_died(const throng_world *world, throng_agent_id id)
{
    for (int32_t i = world->gameplay.corpses.count - 1; i >= 0 && !throng_agent_alive(world, id); i--)
        if (refs_equal(throng_agent_ref(world->gameplay.corpses.items[i].id), throng_agent_ref(id))) return true;
    return false;
}

static void write_agents(const draft *self, bit_stream *stream, net_snapshot *next)
{
    const net_agent_list *near = &self->feed->near;
    for (int32_t i = 0, cursor = 0; i < self->baseline->count; i++) {
        const net_agent *known = &self->baseline->items[i], *seen = seek_net_agent(near, &cursor, known->id);
        thg_write_agent_status(stream, seen                                     ? seen->status
                                       : has_died(self->feed->world, known->id) ? NET_AGENT_DIED
                                                                                : NET_AGENT_LEFT);
        if (seen && seen->status == NET_AGENT_SENT) thg_write_agent_delta(stream, known, seen, self->order);
    }
    uint32_t newcomers = 0, least_index = 0;
    for (int32_t i = 0, cursor = 0; i < near->count; i++)
        newcomers +=
            near->items[i].status == NET_AGENT_SENT && !seek_net_agent(self->baseline, &cursor, near->items[i].id);
    write_exp_golomb(stream, newcomers, 0);
    for (int axis = NET_X; newcomers && axis <= NET_Y; axis++)
        write_exp_golomb(stream, zigzag_encode((uint32_t)self->viewer.fields[axis]), NEW_AGENT_GOLOMB_ORDER);
    next->agents.count = 0;
    for (int32_t i = 0, cursor = 0; i < near->count; i++) {
        const net_agent *seen = &near->items[i], *known = seek_net_agent(self->baseline, &cursor, seen->id);
        if (!known && seen->status != NET_AGENT_SENT) continue;
        net_agent *kept = &next->agents.items[next->agents.count++];
        *kept = seen->status == NET_AGENT_SENT ? *seen : *known;
        kept->updates_waited = seen->status == NET_AGENT_SENT ? 0 : max_int(seen->updates_waited, 0) + 1;
        if (known) continue;
        write_exp_golomb(stream, seen->id.index - least_index, 0);
        write_exp_golomb(stream, seen->id.generation / 2, 0);
        thg_write_agent_delta(stream, &self->viewer, seen, NEW_AGENT_GOLOMB_ORDER);
        least_index = seen->id.index + 1;
    }
}

static throng_status write_update(throng_feed *feed, world_pos viewer, uint8_t *bytes, size_t capacity, size_t *size,
                                  throng_error *error)
{
    static const net_agent_list none;
    const throng_world *world = feed->world;
    uint32_t number = feed->written + 1,
             age = feed->acknowledged && number - feed->acknowledged < UPDATE_HISTORY ? number - feed->acknowledged : 0;
    size_t bits = 8 * (capacity - UPDATE_HEADER_BYTES - UPDATE_CHECKSUM_BYTES) - FIXED_BITS;
    net_snapshot *next = &feed->sent[number % UPDATE_HISTORY];
    if (age && 3 * (size_t)feed->sent[feed->acknowledged % UPDATE_HISTORY].agents.count > bits) age = 0;
    draft self = {{viewer, {0, 0}, feed->def.radius * KEEPING_SHARE + 1, feed->def.mask, note_agent},
                  feed,
                  age ? &feed->sent[feed->acknowledged % UPDATE_HISTORY].agents : &none,
                  &feed->sent[feed->written % UPDATE_HISTORY].agents,
                  sighting_at(viewer),
                  0,
                  false};
    if (!gather(&self, next)) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    self.order = choose_order(&self);
    int32_t left_out = allot(&self, bits);
    feed->written = next->number = number;
    next->time = (uint32_t)(uint64_t)((double)world->step_count * world->settings.timestep * 1000 + 0.5);

    bit_stream stream = {.output = memset(bytes, 0, capacity)};
    const uint32_t head[][2] = {{UPDATE_FORMAT, 8}, {number, 32}, {age, 8}, {next->time, 32}, {self.order, 8}};
    for (int i = 0; i < COUNT_OF(head); i++) write_bits(&stream, head[i][0], head[i][1]);
    write_agents(&self, &stream, next);
    stream.position = (stream.position + 7) / 8 * 8;
    write_bits(&stream, thg_update_checksum(bytes, stream.position / 8), 8 * UPDATE_CHECKSUM_BYTES);
    *size = stream.position / 8;
    return left_out
               ? FAIL(error, THRONG_PARTIAL, "%d of %d agents fitted", feed->near.count - left_out, feed->near.count)
               : THRONG_OK;
}

throng_status throng_feed_write(throng_feed *feed, throng_vec3 viewer, void *bytes, size_t capacity, size_t *size,
                                throng_error *error)
{
    REQUIRE(error, feed);
    REQUIRE(error, bytes);
    REQUIRE(error, size);
    *size = 0;
    if (capacity < THRONG_MIN_UPDATE_SIZE || capacity > INT32_MAX / 8)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "capacity must be from %d to %d bytes", THRONG_MIN_UPDATE_SIZE,
                    INT32_MAX / 8);
    TRY(import_point(feed->world->units, "viewer", &viewer, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = write_update(feed, world_pos_from_vec3(viewer), bytes, capacity, size, error);
    thg_float_mode_leave(caller);
    return status;
}
