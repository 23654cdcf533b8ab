// Writes the updates that a server sends to one thin client.
#include "net/feed.h"

#include "base/error.h"
#include "base/sort.h"
#include "crowd/grid/proximity_query.h"
#include "gameplay/combat/attack_time.h"
#include "world/world.h"

// An agent that the client already has stays in range out to this multiple of the radius, so that one at the edge does
// not come and go.
#define KEEP_RADIUS_SCALE 1.05f
// Metres added to each distance in an agent's priority, so that waiting counts for the very nearest agents too.
#define PRIORITY_DISTANCE_BIAS 2.0f
enum {
    NEW_AGENT_WAIT = 4,          // an agent that is new to the client counts as having waited for this many updates
    RESERVED_BITS = 4 * 64,      // the most that the count of new agents and the viewer's three coordinates take
    MAX_STATUS_BITS = 3,         // the longest code of a net_agent_status
    KEYS_PER_BASELINE_AGENT = 8, // the table of removed agents has up to this many entries for each of them
};

#define OWNER throng_feed_def
static const throng_param feed_rows[] = {
    OPAQUE_ROW(size),
    FLOAT_ROW(radius, "m", 60, 0, THRONG_UNLIMITED_SIGHT, "Agents within this of the viewer are sent."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that are sent."),
};
const throng_param_table thg_feed_def_table = DEF_TABLE("feed_def", feed_rows, mask, NULL);
#undef OWNER

// One update, while it is put together.
typedef struct update_builder {
    proximity_query query; // first, so that the query's visitor can cast it to the builder
    throng_feed *feed;
    const net_agent_list *baseline; // the acknowledged update that changes are measured from; may be empty
    const net_agent_list *previous; // the last update that was written
    net_agent viewer;               // only its position is set
    unsigned golomb_order;          // of the code for moves in X and Z
    bool out_of_memory;
    uint32_t removed_mask; // of the hash table of removed agents, which is one less than its size
} update_builder;

void thg_feed_destroy(throng_feed *feed)
{
    heap heap_copy = feed->heap; // a copy, since the feed itself is freed with it
    for (int i = 0; i < UPDATE_HISTORY; i++) thg_heap_free(&heap_copy, feed->history[i].agents.items);
    thg_heap_free(&heap_copy, feed->keys.items);
    thg_heap_free(&heap_copy, feed->nearby.items);
    thg_heap_free(&heap_copy, feed);
}

// Rounds a value to a whole number of steps, of which there are `steps` in each unit.
static int32_t quantize(double value, float steps) { return (int32_t)floor(value * steps + 0.5); }

// A net_agent with a position, and every other field zero.
static net_agent net_agent_at(world_pos at)
{
    return (net_agent){.fields = {quantize(at.x, GROUND_STEPS * METRES_PER_FIXED),
                                  quantize(at.z, GROUND_STEPS * METRES_PER_FIXED), quantize(at.y, HEIGHT_STEPS)}};
}

// The agent in a slot, as an update describes it.
static net_agent quantize_agent(const throng_world *world, int32_t slot)
{
    const crowd *crowd = &world->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const status_effects *effects = status_effects_of(&world->gameplay.status_effects, crowd, slot);
    net_agent agent = net_agent_at(body_place(body));
    int32_t *fields = agent.fields;
    agent.id = agents_id_at(&crowd->agents, slot);
    fields[NET_YAW] = quantize(thg_yaw_of_direction(unpack_vec2(crowd->agents.now.steering_states[slot].facing)),
                               YAW_STEPS / (2 * PI)) &
                      (YAW_STEPS - 1);
    fields[NET_ARCHETYPE] = variant_of(&crowd->archetypes, body).base;
    fields[NET_DAMAGE] = quantize(
        clamp_float(crowd->agents.gameplay_states[body->index].damage_taken / def->health, 0, 1), HEALTH_STEPS);
    if (effects->flags & EFFECT_ATTACKING)
        fields[NET_ATTACK] = 1 + 2 * quantize(attack_time_left(def, effects), TIMER_STEPS) +
                             ((effects->flags & EFFECT_RANGED_ATTACK) != 0);
    fields[NET_HIT_TIME] = quantize(effects->hit_time, TIMER_STEPS);
    fields[NET_SCALE] = quantize(agent_scale(&crowd->agents, body->index) - 1, SCALE_STEPS);
    fields[NET_CLIP] = read_agent_extras(&crowd->agents, body->index)->clip;
    fields[NET_VARIANT] = read_agent_extras(&crowd->agents, body->index)->variant;
    return agent;
}

// Visits an agent near the viewer, and appends the index of its id to the feed's keys.
static void add_candidate(proximity_query *query, int32_t slot)
{
    update_builder *builder = (update_builder *)query;
    throng_feed *feed = builder->feed;
    builder->out_of_memory |= !LIST_RESERVE(&feed->keys, &feed->heap, 1);
    if (!builder->out_of_memory)
        feed->keys.items[feed->keys.count++] = feed->world->crowd.agents.now.bodies[slot].index;
}

static float metres_between(const net_agent *a, const net_agent *b)
{
    return vec2_length(
               (vec2){(float)(a->fields[NET_X] - b->fields[NET_X]), (float)(a->fields[NET_Z] - b->fields[NET_Z])}) /
           GROUND_STEPS;
}

// Fills the feed's `nearby` in index order, and makes room for those agents in `next`. False when out of memory.
static bool find_agents_in_range(update_builder *builder, net_snapshot *next)
{
    throng_feed *feed = builder->feed;
    feed->keys.count = feed->nearby.count = 0;
    thg_crowd_query_proximity(&feed->world->crowd, &builder->query);
    int32_t count = feed->keys.count, cursor = 0;
    if (builder->out_of_memory ||
        !LIST_RESERVE(&feed->keys, &feed->heap,
                      max_int(count, KEYS_PER_BASELINE_AGENT * builder->baseline->count) + 1) ||
        !LIST_RESERVE(&feed->nearby, &feed->heap, count) ||
        !LIST_RESERVE(&next->agents, &feed->heap, count - next->agents.count))
        return false;
    thg_sort_keys(feed->keys.items, count, feed->keys.items + count);
    for (int32_t i = 0; i < count; i++) {
        net_agent agent =
            quantize_agent(feed->world, (int32_t)feed->world->crowd.agents.ids.links[feed->keys.items[i]]);
        const net_agent *known = seek_net_agent(builder->previous, &cursor, agent.id);
        agent.updates_waited = known ? known->updates_waited : -1;
        if (metres_between(&agent, &builder->viewer) <= feed->def.radius * (known ? KEEP_RADIUS_SCALE : 1))
            feed->nearby.items[feed->nearby.count++] = agent;
    }
    return true;
}

// The order of the exponential Golomb code that suits the mean move in X and Z since the baseline.
static unsigned choose_golomb_order(const update_builder *builder)
{
    const net_agent_list *nearby = &builder->feed->nearby;
    uint64_t sum = 0, count = 0;
    for (int32_t i = 0, cursor = 0; i < nearby->count; i++) {
        const net_agent *known = seek_net_agent(builder->baseline, &cursor, nearby->items[i].id);
        for (int axis = NET_X; known && axis <= NET_Z; axis++, count++)
            sum += (uint64_t)min_int(
                (int32_t)zigzag_encode((uint32_t)(nearby->items[i].fields[axis] - known->fields[axis])), 256);
    }
    unsigned order = 0;
    while (order < MAX_GOLOMB_ORDER && sum > count * 3 << order) order++;
    return order;
}

// The bits that sending an agent takes, beyond saying that it is skipped. `known` is the agent in the baseline, or
// null.
static size_t bits_to_send(const update_builder *builder, const net_agent *agent, const net_agent *known)
{
    bit_stream counter = {0};
    thg_write_agent_delta(&counter, known ? known : &builder->viewer, agent,
                          known ? builder->golomb_order : NEW_AGENT_GOLOMB_ORDER);
    if (known) return counter.position - 1;
    write_exp_golomb(&counter, agent->id.index, 0);
    write_exp_golomb(&counter, agent->id.generation / 2, 0);
    return counter.position;
}

// Marks each nearby agent as sent or skipped, by priority, within a budget of bits. Returns how many are skipped.
static int32_t choose_agents_to_send(update_builder *builder, size_t bits)
{
    throng_feed *feed = builder->feed;
    uint64_t *keys = feed->keys.items;
    bits -= MAX_STATUS_BITS * (size_t)builder->baseline->count;
    for (int32_t i = 0, cursor = 0; i < feed->nearby.count; i++) {
        net_agent *agent = &feed->nearby.items[i];
        const net_agent *known = seek_net_agent(builder->baseline, &cursor, agent->id);
        // Lower priorities go first. An agent that was sent after the baseline may be on the client already, and
        // must not vanish again, so it has priority 0.
        float priority = !known && agent->updates_waited >= 0
                             ? 0
                             : (metres_between(agent, &builder->viewer) + PRIORITY_DISTANCE_BIAS) /
                                   (float)(agent->updates_waited < 0 ? NEW_AGENT_WAIT : 1 + agent->updates_waited);
        // The sort key: 24 bits of priority, 16 of the cost in bits, and 24 of the index in `nearby`.
        keys[i] = (uint64_t)(float_bits(priority) >> 8) << 40 | (uint64_t)bits_to_send(builder, agent, known) << 24 |
                  (uint32_t)i;
        bits += known != NULL; // saying that it is skipped takes one bit less than MAX_STATUS_BITS
    }
    thg_sort_keys(keys, feed->nearby.count, keys + feed->nearby.count);
    int32_t skipped_count = 0;
    for (int32_t i = 0; i < feed->nearby.count; i++) {
        size_t cost = keys[i] >> 24 & 0xffff;
        bool fits = cost <= bits;
        feed->nearby.items[keys[i] & 0xffffff].status = fits ? NET_AGENT_SENT : NET_AGENT_SKIPPED;
        bits -= fits ? cost : 0;
        skipped_count += !fits;
    }
    return skipped_count;
}

// The baseline's agents that have left the world are kept in a hash table with linear probing, in the feed's keys. An
// entry is an agent's id, with this bit set if the agent has a corpse, or 0 when it is free.
#define HAS_CORPSE ((uint64_t)1 << 31)

static uint64_t key_of_id(throng_agent_id id) { return (uint64_t)id.generation << 32 | id.index; }

// An agent's entry in the table of removed agents, or the free one where it belongs.
static uint64_t *find_removed(const update_builder *builder, throng_agent_id id)
{
    uint64_t *table = builder->feed->keys.items;
    uint32_t at = (uint32_t)(id.index * 0x9e3779b97f4a7c15u >> 32) & builder->removed_mask;
    while (table[at] && (table[at] & ~HAS_CORPSE) != key_of_id(id)) at = (at + 1) & builder->removed_mask;
    return &table[at];
}

// Fills the table of removed agents, with one pass over the corpses.
static void find_dead_agents(update_builder *builder)
{
    const throng_world *world = builder->feed->world;
    const net_agent_list *baseline = builder->baseline;
    uint32_t removed_count = 0, size = 1;
    for (int32_t i = 0; i < baseline->count; i++)
        removed_count += agents_slot_of(&world->crowd.agents, baseline->items[i].id) < 0;
    while (2 * size <= KEYS_PER_BASELINE_AGENT * removed_count) size *= 2;
    builder->removed_mask = size - 1;
    memset(builder->feed->keys.items, 0, size * sizeof(uint64_t));
    if (!removed_count) return;
    for (int32_t i = 0; i < baseline->count; i++) {
        throng_agent_id id = baseline->items[i].id;
        if (agents_slot_of(&world->crowd.agents, id) < 0) *find_removed(builder, id) = key_of_id(id);
    }
    // The newest corpses are the likeliest, so they come first.
    for (int32_t i = world->gameplay.corpses.count - 1; i >= 0 && removed_count; i--) {
        uint64_t *entry = find_removed(builder, world->gameplay.corpses.items[i].id);
        if (!*entry) continue;
        *entry |= HAS_CORPSE;
        removed_count--;
    }
}

// Writes the body of an update: the baseline's agents, and then the new ones. `next` receives the agents as the client
// will then have them.
static void write_agents(const update_builder *builder, bit_stream *stream, net_snapshot *next)
{
    const net_agent_list *nearby = &builder->feed->nearby;
    for (int32_t i = 0, cursor = 0; i < builder->baseline->count; i++) {
        const net_agent *known = &builder->baseline->items[i], *agent = seek_net_agent(nearby, &cursor, known->id);
        thg_write_agent_status(stream, agent                                            ? agent->status
                                       : *find_removed(builder, known->id) & HAS_CORPSE ? NET_AGENT_DIED
                                                                                        : NET_AGENT_LEFT);
        if (agent && agent->status == NET_AGENT_SENT)
            thg_write_agent_delta(stream, known, agent, builder->golomb_order);
    }
    uint32_t new_count = 0, next_index = 0;
    for (int32_t i = 0, cursor = 0; i < nearby->count; i++)
        new_count += nearby->items[i].status == NET_AGENT_SENT &&
                     !seek_net_agent(builder->baseline, &cursor, nearby->items[i].id);
    write_exp_golomb(stream, new_count, 0);
    for (int axis = NET_X; new_count && axis <= NET_Y; axis++)
        write_exp_golomb(stream, zigzag_encode((uint32_t)builder->viewer.fields[axis]), NEW_AGENT_GOLOMB_ORDER);
    next->agents.count = 0;
    for (int32_t i = 0, cursor = 0; i < nearby->count; i++) {
        const net_agent *agent = &nearby->items[i], *known = seek_net_agent(builder->baseline, &cursor, agent->id);
        if (!known && agent->status != NET_AGENT_SENT) continue;
        net_agent *kept = &next->agents.items[next->agents.count++];
        *kept = agent->status == NET_AGENT_SENT ? *agent : *known;
        kept->updates_waited = agent->status == NET_AGENT_SENT ? 0 : max_int(agent->updates_waited, 0) + 1;
        if (known) continue;
        write_exp_golomb(stream, agent->id.index - next_index, 0);
        write_exp_golomb(stream, agent->id.generation / 2, 0);
        thg_write_agent_delta(stream, &builder->viewer, agent, NEW_AGENT_GOLOMB_ORDER);
        next_index = agent->id.index + 1;
    }
}

throng_status thg_feed_write(throng_feed *feed, world_pos viewer, uint8_t *bytes, size_t capacity, size_t *size,
                             throng_error *error)
{
    static const net_agent_list none;
    const throng_world *world = feed->world;
    uint32_t number = feed->latest + 1,
             baseline_age =
                 feed->acknowledged && number - feed->acknowledged < UPDATE_HISTORY ? number - feed->acknowledged : 0;
    size_t bits = 8 * (capacity - UPDATE_HEADER_BYTES - UPDATE_CHECKSUM_BYTES) - RESERVED_BITS;
    net_snapshot *next = &feed->history[number % UPDATE_HISTORY];
    // A baseline is dropped when the statuses of its agents alone might not fit.
    if (baseline_age &&
        MAX_STATUS_BITS * (size_t)feed->history[feed->acknowledged % UPDATE_HISTORY].agents.count > bits)
        baseline_age = 0;
    update_builder builder = {{viewer, {0, 0}, feed->def.radius * KEEP_RADIUS_SCALE + 1, feed->def.mask, add_candidate},
                              feed,
                              baseline_age ? &feed->history[feed->acknowledged % UPDATE_HISTORY].agents : &none,
                              &feed->history[feed->latest % UPDATE_HISTORY].agents,
                              net_agent_at(viewer),
                              0,
                              false,
                              0};
    if (!find_agents_in_range(&builder, next)) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an update");
    builder.golomb_order = choose_golomb_order(&builder);
    int32_t skipped_count = choose_agents_to_send(&builder, bits);
    find_dead_agents(&builder);
    feed->latest = next->number = number;
    next->time = (uint32_t)(uint64_t)((double)world->step_count * world->settings.timestep * 1000 + 0.5);

    bit_stream stream = {.output = bytes};
    const uint32_t header[][2] = {
        {UPDATE_FORMAT, 8}, {number, 32}, {baseline_age, 8}, {next->time, 32}, {builder.golomb_order, 8}};
    for (int i = 0; i < COUNT_OF(header); i++) write_bits(&stream, header[i][0], header[i][1]);
    write_agents(&builder, &stream, next);
    write_bits(&stream, 0, (unsigned)((8 - stream.position % 8) % 8));
    write_bits(&stream, thg_update_checksum(bytes, stream.position / 8), 8 * UPDATE_CHECKSUM_BYTES);
    *size = stream.position / 8;
    return skipped_count ? FAIL(error, THRONG_PARTIAL, "%d of %d agents fitted", feed->nearby.count - skipped_count,
                                feed->nearby.count)
                         : THRONG_OK;
}
