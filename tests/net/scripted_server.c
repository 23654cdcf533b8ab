// The game drives every agent but one that stands still, so the updates do not depend on how a crowd moves.
#include "net/scripted_server.h"

#include "support/fixture.h"

#define SET_FIELD(server, agent, field, type, ...) \
    assert_ok(throng_agent_write((server)->world, (server)->agents[agent], THRONG_AGENT_##field, &(type){__VA_ARGS__}))

static const throng_archetype_id BRUTE = {2};
static const throng_vec3 VIEWER = {100, 0, -50};

void add_script_archetypes(throng_world *world)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.approach.enabled = def.behaviour.personal_space.enabled = def.behaviour.idle.enabled = false;
    def.health = 255;
    def.animation.hit_time = 0.5f;
    def.animation.corpse_time = 10;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    def.health = 510;
    def.attack.swing.enabled = true;
    def.attack.swing.wind_up = def.attack.swing.recovery = 0.5f;
    assert_ok(throng_archetype_create(world, &def, &(throng_archetype_id){0}));
}

scripted_server scripted_server_create(void)
{
    throng_world_def def = small_world_def(SCRIPT_CAPACITY);
    scripted_server server = {.world = world_from(def)};
    SET(server.world, timestep, 1.0f / 32);
    add_script_archetypes(server.world);
    throng_feed_def feed = throng_default_feed_def();
    feed.radius = 60;
    assert_ok(throng_feed_create(server.world, &feed, &server.feed, NULL));
    return server;
}

void scripted_server_destroy(scripted_server *server)
{
    throng_feed_destroy(server->feed);
    throng_world_destroy(server->world);
}

static void spawn(scripted_server *server, int agent, throng_archetype_id archetype, throng_vec3 position, float yaw)
{
    throng_spawn_def def = throng_default_spawn_def(archetype);
    def.yaw = yaw;
    assert_ok(throng_agent_spawn(server->world, &def, position, &server->agents[agent]));
}

static void spawn_driven(scripted_server *server, int agent, throng_vec3 position, float yaw)
{
    spawn(server, agent, WALKER, (throng_vec3){position.x, 0, position.z}, yaw);
    SET_FIELD(server, agent, DRIVE, throng_drive, THRONG_DRIVE_POSITION);
    SET_FIELD(server, agent, POSITION, throng_vec3, position.x, position.y, position.z);
}

static void hurt(scripted_server *server, int agent, float amount)
{
    throng_blow_def blow = throng_default_blow_def(amount);
    assert_ok(throng_agent_damage(server->world, server->agents[agent], &blow));
}

// Every agent is new, and there is no baseline.
static void play_first(scripted_server *server)
{
    spawn_driven(server, 0, (throng_vec3){101.5f, 0, -48.25f}, 0);
    spawn_driven(server, 1, (throng_vec3){90.0625f, 2.5f, -60}, -1.5707964f);
    spawn_driven(server, 2, (throng_vec3){120, -1.03125f, -30}, 0.7853982f);
    spawn_driven(server, 3, (throng_vec3){70, 0, -50}, 0);
    spawn_driven(server, 4, (throng_vec3){100, 0, -10}, 0);
    spawn_driven(server, 5, (throng_vec3){300, 0, 0}, 0); // out of range
    SET_FIELD(server, 1, SCALE, float, 1.5f);
    SET_FIELD(server, 1, CLIP, int32_t, -7);
    SET_FIELD(server, 2, VARIANT, int32_t, 100000);
    SET_FIELD(server, 2, ARCHETYPE, throng_archetype_id, BRUTE.index);
}

// Agents move, turn through yaw 0, are hurt, die, go out of range and come into it, and an index is used again.
static void play_second(scripted_server *server)
{
    SET_FIELD(server, 0, POSITION, throng_vec3, 101, 0.25f, -47);
    SET_FIELD(server, 0, YAW, float, -0.7853982f);
    SET_FIELD(server, 1, SCALE, float, 0.5f);
    SET_FIELD(server, 4, POSITION, throng_vec3, 100, 0, 200);
    SET_FIELD(server, 5, POSITION, throng_vec3, 140, 0, -50);
    hurt(server, 2, 102);
    hurt(server, 3, 1000);
    spawn_driven(server, 6, (throng_vec3){80, 0, -70}, 1.5707964f);
}

// Every agent moves far, and the update has room for only the nearest.
static void play_third(scripted_server *server)
{
    SET_FIELD(server, 0, POSITION, throng_vec3, 100, 0, -51);
    SET_FIELD(server, 1, POSITION, throng_vec3, 110, 0, -50);
    SET_FIELD(server, 2, POSITION, throng_vec3, 80, 9, -50);
    SET_FIELD(server, 5, POSITION, throng_vec3, 60, 9, -50);
    SET_FIELD(server, 6, POSITION, throng_vec3, 100, 9, 0);
    SET_FIELD(server, 2, CLIP, int32_t, INT32_MIN);
    SET_FIELD(server, 5, CLIP, int32_t, INT32_MAX);
    SET_FIELD(server, 6, CLIP, int32_t, 1 << 30);
}

// The skipped agents catch up, and a new one winds up a swing at prey.
static void play_fourth(scripted_server *server)
{
    add_prey(server->world, 100, -80);
    spawn(server, 7, BRUTE, (throng_vec3){100, 0, -81}, 0);
}

size_t scripted_server_write(scripted_server *server, uint32_t number, uint8_t bytes[SCRIPT_MAX_BYTES])
{
    static void (*const script[SCRIPT_UPDATES])(scripted_server *) = {play_first, play_second, play_third, play_fourth};
    script[number - 1](server);
    run_steps(server->world, 8);
    size_t size, capacity = number == 3 ? THRONG_MIN_UPDATE_SIZE : SCRIPT_MAX_BYTES;
    assert_int_equal(throng_feed_write(server->feed, VIEWER, bytes, capacity, &size, NULL),
                     number == 3 ? THRONG_PARTIAL : THRONG_OK);
    throng_feed_acknowledge(server->feed, number);
    return size;
}
