// Network updates that the first release wrote: they decode to the right agents, and a feed still writes the same
// bytes.
#include "net/scripted_server.h"
#include "support/bytes.h"
#include "support/fixture.h"

#include <stdio.h>

#define EIGHTH_TURN 0.7853982

typedef struct expected_agent {
    throng_agent_id id;
    throng_vec3 position;
    int eighths; // its yaw, in eighths of a turn
    int32_t archetype;
    float health, scale;
    int32_t clip, variant;
} expected_agent;

// The agents after each update. A null id ends each list.
static const expected_agent expected[SCRIPT_UPDATES][8] = {
    {{{0, 1}, {101.5f, 0, -48.25f}, 0, 1, 255, 1, 0, 0},
     {{1, 1}, {90.0625f, 2.5f, -60}, -2, 1, 255, 1.5f, -7, 0},
     {{2, 1}, {120, -1.03125f, -30}, 1, 2, 510, 1, 0, 100000},
     {{3, 1}, {70, 0, -50}, 0, 1, 255, 1, 0, 0},
     {{4, 1}, {100, 0, -10}, 0, 1, 255, 1, 0, 0}},
    {{{0, 1}, {101, 0.25f, -47}, -1, 1, 255, 1, 0, 0},
     {{1, 1}, {90.0625f, 2.5f, -60}, -2, 1, 255, 0.5f, -7, 0},
     {{2, 1}, {120, -1.03125f, -30}, 1, 2, 408, 1, 0, 100000},
     {{3, 3}, {80, 0, -70}, 2, 1, 255, 1, 0, 0},
     {{5, 1}, {140, 0, -50}, 0, 1, 255, 1, 0, 0}},
    {{{0, 1}, {100, 0, -51}, -1, 1, 255, 1, 0, 0},
     {{1, 1}, {110, 0, -50}, -2, 1, 255, 0.5f, -7, 0},
     {{2, 1}, {120, -1.03125f, -30}, 1, 2, 408, 1, 0, 100000},
     {{3, 3}, {80, 0, -70}, 2, 1, 255, 1, 0, 0},
     {{5, 1}, {140, 0, -50}, 0, 1, 255, 1, 0, 0}},
    {{{0, 1}, {100, 0, -51}, -1, 1, 255, 1, 0, 0},
     {{1, 1}, {110, 0, -50}, -2, 1, 255, 0.5f, -7, 0},
     {{2, 1}, {80, 9, -50}, 1, 2, 408, 1, INT32_MIN, 100000},
     {{3, 3}, {100, 9, 0}, 2, 1, 255, 1, 1 << 30, 0},
     {{5, 1}, {60, 9, -50}, 0, 1, 255, 1, INT32_MAX, 0},
     {{6, 1}, {100, 0, -81}, 0, 2, 510, 1, 0, 0}},
};

static bytes stored_update(uint32_t number)
{
    char path[64];
    (void)snprintf(path, sizeof path, "tests/net/fixtures/format_1_number_%u.update", number);
    bytes update = bytes_of_file(path);
    assert_that(update.size, "%s cannot be read", path);
    return update;
}

static void assert_agents(const throng_world *world, const expected_agent *agents)
{
    int32_t count = 0;
    for (const expected_agent *agent = agents; agent->id.generation; agent++, count++) {
        throng_vec3 position = vec3_field(world, agent->id, THRONG_AGENT_POSITION);
        assert_near(position.x, agent->position.x, 1e-3);
        assert_near(position.y, agent->position.y, 1e-3);
        assert_near(position.z, agent->position.z, 1e-3);
        assert_near(float_field(world, agent->id, THRONG_AGENT_YAW), agent->eighths * EIGHTH_TURN, 1e-3);
        assert_int_equal(int_field(world, agent->id, THRONG_AGENT_ARCHETYPE), agent->archetype);
        assert_near(float_field(world, agent->id, THRONG_AGENT_HEALTH), agent->health, 1e-3);
        assert_near(float_field(world, agent->id, THRONG_AGENT_SCALE), agent->scale, 0);
        assert_int_equal(int_field(world, agent->id, THRONG_AGENT_CLIP), agent->clip);
        assert_int_equal(int_field(world, agent->id, THRONG_AGENT_VARIANT), agent->variant);
    }
    assert_int_equal(throng_agent_count(world), count);
}

// Asserts that exactly one instance is drawn with an animation, and which, and at what phase.
static void assert_animated(throng_world *world, throng_animation animation, throng_agent_id id, float phase)
{
    throng_instance_def def = throng_default_instance_def();
    throng_instance instances[SCRIPT_CAPACITY];
    int32_t count, found = 0;
    assert_ok(throng_write_instances(world, &def, instances, SCRIPT_CAPACITY, &count, NULL));
    for (int32_t i = 0; i < count; i++) {
        if (instances[i].animation != animation) continue;
        assert_true(SAME_ID(instances[i].id, id));
        assert_near(instances[i].phase, phase, 1e-3);
        found++;
    }
    assert_int_equal(found, 1);
}

TEST(the_stored_updates_decode_to_the_agents_that_were_sent)
{
    throng_world_def def = small_world_def(SCRIPT_CAPACITY);
    throng_replica *replica;
    assert_ok(throng_replica_create(&def, 0, &replica, NULL));
    throng_world *world = throng_replica_world(replica);
    throng_archetype_def first = throng_default_archetype_def();
    assert_ok(throng_archetype_create(world, &first, &(throng_archetype_id){0}));
    add_script_archetypes(world);
    for (uint32_t number = 1; number <= SCRIPT_UPDATES; number++) {
        bytes update = stored_update(number);
        assert_ok(throng_replica_advance(replica, 0.25f, NULL));
        assert_ok(throng_replica_apply(replica, update.data, update.size, NULL));
        free(update.data);
        assert_int_equal(throng_replica_acknowledgement(replica), number);
        assert_near(throng_replica_time(replica), 0.25 * number, 1e-9);
        assert_agents(world, expected[number - 1]);
        if (number == 2) assert_animated(world, THRONG_ANIMATION_HIT, (throng_agent_id){2, 1}, 0.5f);
        if (number == 2) assert_animated(world, THRONG_ANIMATION_DEATH, (throng_agent_id){3, 1}, 0);
        // The swing began in the first of eight steps, and lasts for 32.
        if (number == 4) assert_animated(world, THRONG_ANIMATION_ATTACK, (throng_agent_id){6, 1}, 7.0f / 32);
    }
    throng_replica_destroy(replica);
}

TEST(a_feed_writes_the_stored_updates_byte_for_byte)
{
    scripted_server server = scripted_server_create();
    for (uint32_t number = 1; number <= SCRIPT_UPDATES; number++) {
        uint8_t written[SCRIPT_MAX_BYTES];
        bytes update = stored_update(number);
        assert_int_equal(scripted_server_write(&server, number, written), update.size);
        assert_memory_equal(written, update.data, update.size);
        free(update.data);
    }
    scripted_server_destroy(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stored_updates_decode_to_the_agents_that_were_sent),
        cmocka_unit_test(a_feed_writes_the_stored_updates_byte_for_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
