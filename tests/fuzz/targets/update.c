// Network updates, past their checksum, to a replica that has taken one already.
#include "fuzz/fuzz.h"
#include "net/update_format.h"

enum { AGENTS = 12, ROOM = 1024 };

static uint8_t first[ROOM];
static size_t first_size;

static void add_archetypes(throng_world *world)
{
    throng_archetype_def kind = throng_default_archetype_def();
    kind.attack.swing.enabled = true;
    fuzz_require(throng_archetype_create(world, &kind, NULL));
    kind.attack.ranged.enabled = true;
    fuzz_require(throng_archetype_create(world, &kind, NULL));
}

void fuzz_sow(void)
{
    throng_world *server = fuzz_world();
    throng_feed_def def = throng_default_feed_def();
    throng_target_def prey = throng_default_target_def();
    throng_blow_def blow = throng_default_blow_def(60);
    throng_agent_id ids[AGENTS];
    throng_feed *feed;
    add_archetypes(server);
    fuzz_require(throng_world_reserve(server, AGENTS));
    fuzz_require(throng_target_create(server, &prey, NULL));
    fuzz_require(throng_feed_create(server, &def, &feed, NULL));
    for (int i = 0; i < AGENTS; i++) {
        throng_spawn_def spawn = throng_default_spawn_def((throng_archetype_id){1 + (uint32_t)i % 2});
        fuzz_require(throng_agent_spawn(server, &spawn, (throng_vec3){(float)i, 0, 2}, &ids[i]));
        fuzz_require(throng_agent_write(server, ids[i], THRONG_AGENT_SCALE, &(float){1 + (float)i / 8}));
        fuzz_require(throng_agent_damage(server, ids[i / 2], &blow));
        for (int step = 0; step < 10; step++) fuzz_require(throng_world_step(server));
        if (i < AGENTS / 2) continue;
        uint8_t update[ROOM];
        size_t size;
        fuzz_require(throng_feed_write(feed, prey.position, update, ROOM, &size, NULL));
        fuzz_seed(update, size);
        if (!first_size) memcpy(first, update, first_size = size);
        throng_feed_acknowledge(feed, 1);
    }
    throng_feed_destroy(feed);
    throng_world_destroy(server);
}

static void look_at(throng_replica *replica)
{
    throng_instance_def layout = throng_default_instance_def();
    throng_query_def query = throng_default_query_def(THRONG_QUERY_SPHERE, (throng_vec3){0});
    throng_instance drawn[4 * AGENTS];
    int32_t count;
    query.radius = 20;
    for (int frame = 0; frame < 3; frame++) {
        throng_replica_advance(replica, 0.05f, NULL);
        throng_write_instances(throng_replica_world(replica), &layout, drawn, 4 * AGENTS, &count, NULL);
        throng_world_query(throng_replica_world(replica), &query, NULL, 0, &count, NULL);
    }
}

void fuzz_try(uint8_t *data, size_t size)
{
    throng_world_def def = fuzz_world_def();
    throng_replica *replica;
    def.capacity = 2 * AGENTS;
    fuzz_require(throng_replica_create(&def, 0.1f, &replica, NULL));
    add_archetypes(throng_replica_world(replica));
    fuzz_require(throng_replica_apply(replica, first, first_size, NULL));
    if (size > UPDATE_CHECKSUM_BYTES) {
        uint32_t checksum = thg_update_checksum(data, size - UPDATE_CHECKSUM_BYTES);
        for (size_t i = 0; i < UPDATE_CHECKSUM_BYTES; i++)
            data[size - UPDATE_CHECKSUM_BYTES + i] = (uint8_t)(checksum >> 8 * i);
    }
    uint64_t hash = throng_world_hash(throng_replica_world(replica));
    bool is_refused = throng_replica_apply(replica, data, size, NULL) != THRONG_OK;
    if (is_refused &&
        (throng_world_hash(throng_replica_world(replica)) != hash || throng_replica_acknowledgement(replica) != 1))
        abort();
    look_at(replica);
    throng_replica_destroy(replica);
}
