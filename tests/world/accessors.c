// The typed accessors of one agent, against the bulk calls: in metres with Y up, and in centimetres with Z up.
#include "support/bytes.h"
#include "support/fixture.h"

enum { COUNT = 300, STEPS = 240 };

// The last agent of a scene has been despawned.
typedef struct scene {
    throng_world *world;
    float metre;
    bool z_is_up;
    throng_target_id prey, destination;
    throng_order_id order;
    throng_agent_id ids[COUNT + 1];
} scene;

#define GET_DEFAULTS(self, name, def) \
    assert_ok(throng_world_get_defaults((self)->world, #name, &(def), sizeof(def), NULL))

// A point or a velocity, given in metres with Y up.
static throng_vec3 in_units(const scene *self, float x, float y, float z)
{
    return (throng_vec3){x * self->metre, (self->z_is_up ? z : y) * self->metre, (self->z_is_up ? y : z) * self->metre};
}

static void add_archetypes(const scene *self)
{
    throng_archetype_def def;
    GET_DEFAULTS(self, archetype_def, def);
    def.movement.max_speed.max *= 1.5f;
    assert_ok(throng_archetype_create(self->world, &def, NULL));
    def.layer = 1;
    def.health = 5000;
    def.attack.hostile_mask = 1;
    assert_ok(throng_archetype_create(self->world, &def, NULL));
}

// A jam round a target, with a fighter in it and a few agents far away.
static scene open_scene(float metre, bool z_is_up)
{
    scene self = {.metre = metre, .z_is_up = z_is_up};
    throng_world_def def = small_world_def(COUNT + 1);
    def.units_per_metre = metre;
    def.plane = z_is_up ? THRONG_PLANE_XY : THRONG_PLANE_XZ;
    assert_ok(throng_world_create(&def, &self.world, NULL));
    add_archetypes(&self);
    throng_target_def target;
    GET_DEFAULTS(&self, target_def, target);
    target.position = in_units(&self, 8, 0, 8);
    assert_ok(throng_target_create(self.world, &target, &self.prey));
    target.position = in_units(&self, -500, 0, 0);
    target.destination = true;
    assert_ok(throng_target_create(self.world, &target, &self.destination));
    throng_spawn_def spawn;
    GET_DEFAULTS(&self, spawn_def, spawn);
    for (int i = 0; i <= COUNT; i++) {
        int row = i / 17;
        spawn.archetype.index = i == 20 ? 2 : 1;
        throng_vec3 position = in_units(&self, (float)(i % 17) + (i < 10 ? 100.0f : 0), 0, (float)row);
        assert_ok(throng_agent_spawn(self.world, &spawn, position, &self.ids[i]));
    }
    assert_ok(throng_agent_despawn(self.world, self.ids[COUNT]));
    run_steps(self.world, STEPS);
    throng_order_def order;
    GET_DEFAULTS(&self, order_def, order);
    assert_ok(throng_agents_order(self.world, self.ids, 0, 1, &order, &self.order));
    return self;
}

// Sets a field by its accessor in one scene and by the bulk call in its twin. Both must change, to the same state.
#define CHECK_SETTER(typed, bulk, agent, setter, field, type, ...)                                              \
    do {                                                                                                        \
        const type value = __VA_ARGS__;                                                                         \
        uint64_t hash_before_write = throng_world_hash((typed)->world);                                         \
        assert_ok(setter((typed)->world, (typed)->ids[agent], value));                                          \
        assert_ok(throng_agents_write((bulk)->world, &(bulk)->ids[agent], 0, 1, field, &value, 0));             \
        assert_that(throng_world_hash((typed)->world) != hash_before_write, #setter " changed nothing");        \
        assert_that(throng_world_hash((typed)->world) == throng_world_hash((bulk)->world), #setter " differs"); \
        assert_int_equal(setter((typed)->world, (typed)->ids[COUNT], value), THRONG_ERROR_STALE_ID);            \
        assert_int_equal(setter(NULL, (typed)->ids[agent], value), THRONG_ERROR_ARGUMENT);                      \
    } while (0)

static void check_setters(const scene *a, const scene *b)
{
    CHECK_SETTER(a, b, 30, throng_agent_set_archetype, THRONG_AGENT_ARCHETYPE, throng_archetype_id, {2});
    CHECK_SETTER(a, b, 31, throng_agent_set_drive, THRONG_AGENT_DRIVE, throng_drive, THRONG_DRIVE_POSITION);
    CHECK_SETTER(a, b, 31, throng_agent_set_position, THRONG_AGENT_POSITION, throng_vec3, in_units(a, 1, 2, 3));
    CHECK_SETTER(a, b, 32, throng_agent_set_velocity, THRONG_AGENT_VELOCITY, throng_vec3, in_units(a, 4, 0, 5));
    CHECK_SETTER(a, b, 33, throng_agent_set_yaw, THRONG_AGENT_YAW, float, 0.625f);
    CHECK_SETTER(a, b, 34, throng_agent_set_user_data, THRONG_AGENT_USER_DATA, uint64_t, 0x123456789abcdef);
    CHECK_SETTER(a, b, 35, throng_agent_set_target_override, THRONG_AGENT_TARGET_OVERRIDE, throng_target_id,
                 a->destination);
    CHECK_SETTER(a, b, 36, throng_agent_set_speed_multiplier, THRONG_AGENT_SPEED_MULTIPLIER, float, 2);
    CHECK_SETTER(a, b, 37, throng_agent_set_hold_position, THRONG_AGENT_HOLD_POSITION, throng_bool, true);
    CHECK_SETTER(a, b, 38, throng_agent_set_external_steering, THRONG_AGENT_EXTERNAL_STEERING, throng_vec2, {1, -2});
    CHECK_SETTER(a, b, 39, throng_agent_set_awareness, THRONG_AGENT_AWARENESS, float, 0.25f);
    CHECK_SETTER(a, b, 40, throng_agent_set_health, THRONG_AGENT_HEALTH, float, 7);
    CHECK_SETTER(a, b, 41, throng_agent_set_invulnerable_time, THRONG_AGENT_INVULNERABLE_TIME, float, 3);
    CHECK_SETTER(a, b, 42, throng_agent_set_scale, THRONG_AGENT_SCALE, float, 2);
    CHECK_SETTER(a, b, 43, throng_agent_set_clip, THRONG_AGENT_CLIP, int32_t, 5);
    CHECK_SETTER(a, b, 44, throng_agent_set_variant, THRONG_AGENT_VARIANT, int32_t, 6);
    CHECK_SETTER(a, b, 44, throng_agent_set_hidden, THRONG_AGENT_HIDDEN, throng_bool, 1);
    CHECK_SETTER(a, b, 45, throng_agent_set_order, THRONG_AGENT_ORDER, throng_order_id, a->order);
}

// Reads a field in bulk, and checks that its values have a size, and that the agents do not all have one value.
static void read_varied_field(const scene *self, throng_agent_field field, void *values, size_t size)
{
    assert_int_equal(throng_agents_read(self->world, self->ids, sizeof *self->ids, 2, field, values, size - 1, NULL),
                     THRONG_ERROR_ARGUMENT);
    assert_ok(throng_agents_read(self->world, self->ids, sizeof *self->ids, COUNT, field, values, size, NULL));
    assert_that(memcmp(values, (char *)values + size, (COUNT - 1) * size) != 0, "field %d is the same for all", field);
}

// Compares an accessor with the bulk call for every agent, and checks that it writes nothing past its value.
#define CHECK_GETTER(self, getter, field, type)                                                                   \
    do {                                                                                                          \
        type all[COUNT], one[2], untouched;                                                                       \
        throng_error error;                                                                                       \
        memset(one, 0x55, sizeof one);                                                                            \
        memset(&untouched, 0x55, sizeof untouched);                                                               \
        read_varied_field(self, field, all, sizeof(type));                                                        \
        for (int i = 0; i < COUNT; i++) {                                                                         \
            assert_ok(getter((self)->world, (self)->ids[i], one, NULL));                                          \
            assert_memory_equal(&one[0], &all[i], sizeof(type));                                                  \
        }                                                                                                         \
        assert_memory_equal(&one[1], &untouched, sizeof(type));                                                   \
        assert_error(getter((self)->world, (self)->ids[COUNT], one, &error), THRONG_ERROR_STALE_ID, &error,       \
                     "no live agent");                                                                            \
        assert_error(getter((self)->world, (self)->ids[0], NULL, &error), THRONG_ERROR_ARGUMENT, &error, "null"); \
        assert_error(getter(NULL, (self)->ids[0], one, &error), THRONG_ERROR_ARGUMENT, &error, "world");          \
    } while (0)

static void check_getters_of_body_and_controls(const scene *self)
{
    CHECK_GETTER(self, throng_agent_get_archetype, THRONG_AGENT_ARCHETYPE, throng_archetype_id);
    CHECK_GETTER(self, throng_agent_get_position, THRONG_AGENT_POSITION, throng_vec3);
    CHECK_GETTER(self, throng_agent_get_velocity, THRONG_AGENT_VELOCITY, throng_vec3);
    CHECK_GETTER(self, throng_agent_get_yaw, THRONG_AGENT_YAW, float);
    CHECK_GETTER(self, throng_agent_get_radius, THRONG_AGENT_RADIUS, float);
    CHECK_GETTER(self, throng_agent_get_max_speed, THRONG_AGENT_MAX_SPEED, float);
    CHECK_GETTER(self, throng_agent_get_user_data, THRONG_AGENT_USER_DATA, uint64_t);
    CHECK_GETTER(self, throng_agent_get_target, THRONG_AGENT_TARGET, throng_target_id);
    CHECK_GETTER(self, throng_agent_get_target_override, THRONG_AGENT_TARGET_OVERRIDE, throng_target_id);
    CHECK_GETTER(self, throng_agent_get_speed_multiplier, THRONG_AGENT_SPEED_MULTIPLIER, float);
    CHECK_GETTER(self, throng_agent_get_hold_position, THRONG_AGENT_HOLD_POSITION, throng_bool);
    CHECK_GETTER(self, throng_agent_get_external_steering, THRONG_AGENT_EXTERNAL_STEERING, throng_vec2);
}

static void check_getters_of_activity(const scene *self)
{
    CHECK_GETTER(self, throng_agent_get_state, THRONG_AGENT_STATE, throng_agent_state);
    CHECK_GETTER(self, throng_agent_get_travel, THRONG_AGENT_TRAVEL, throng_travel);
    CHECK_GETTER(self, throng_agent_get_awareness, THRONG_AGENT_AWARENESS, float);
    CHECK_GETTER(self, throng_agent_get_lod_tier, THRONG_AGENT_LOD_TIER, throng_lod_tier);
    CHECK_GETTER(self, throng_agent_get_dormant, THRONG_AGENT_DORMANT, throng_bool);
    CHECK_GETTER(self, throng_agent_get_surrendered, THRONG_AGENT_SURRENDERED, throng_bool);
    CHECK_GETTER(self, throng_agent_get_aloft, THRONG_AGENT_ALOFT, throng_bool);
}

static void check_getters_of_gameplay(const scene *self)
{
    CHECK_GETTER(self, throng_agent_get_health, THRONG_AGENT_HEALTH, float);
    CHECK_GETTER(self, throng_agent_get_stun_time, THRONG_AGENT_STUN_TIME, float);
    CHECK_GETTER(self, throng_agent_get_invulnerable_time, THRONG_AGENT_INVULNERABLE_TIME, float);
    CHECK_GETTER(self, throng_agent_get_drawn_position, THRONG_AGENT_DRAWN_POSITION, throng_vec3);
    CHECK_GETTER(self, throng_agent_get_scale, THRONG_AGENT_SCALE, float);
    CHECK_GETTER(self, throng_agent_get_drive, THRONG_AGENT_DRIVE, throng_drive);
    CHECK_GETTER(self, throng_agent_get_clip, THRONG_AGENT_CLIP, int32_t);
    CHECK_GETTER(self, throng_agent_get_variant, THRONG_AGENT_VARIANT, int32_t);
    CHECK_GETTER(self, throng_agent_get_hidden, THRONG_AGENT_HIDDEN, throng_bool);
    CHECK_GETTER(self, throng_agent_get_order, THRONG_AGENT_ORDER, throng_order_id);
    CHECK_GETTER(self, throng_agent_get_hostile, THRONG_AGENT_HOSTILE, throng_agent_id);
}

// Gives the read-only fields something to tell: a crush, an agent in the air, a stun, and positions drawn between
// steps.
static void stir(const scene *self)
{
    for (int i = 100; i < 120; i++)
        assert_ok(throng_agent_relocate(self->world, self->ids[i], in_units(self, 40, 0, 40), 0));
    throng_blow_def blow = throng_default_blow_def(1);
    blow.damage.stun_time = 5;
    blow.damage.launch = 5 * self->metre;
    assert_ok(throng_agent_damage(self->world, self->ids[60], &blow));
    run_steps(self->world, 2);
    assert_ok(throng_world_advance(self->world, 0.005f));
    throng_instance_def layout = throng_default_instance_def();
    throng_instance instances[COUNT];
    int32_t count;
    assert_ok(throng_write_instances(self->world, &layout, instances, COUNT, &count, NULL));
}

static void check_accessors(float metre, bool z_is_up)
{
    scene typed = open_scene(metre, z_is_up), bulk = open_scene(metre, z_is_up);
    bytes tapes[2] = {{0}};
    throng_recording_def recordings[] = {recording_to(&tapes[0]), recording_to(&tapes[1])};
    assert_ok(throng_world_start_recording(typed.world, &recordings[0]));
    assert_ok(throng_world_start_recording(bulk.world, &recordings[1]));
    check_setters(&typed, &bulk);
    assert_ok(throng_world_stop_recording(typed.world));
    assert_ok(throng_world_stop_recording(bulk.world));
    assert_int_equal(tapes[0].size, tapes[1].size);
    assert_memory_equal(tapes[0].data, tapes[1].data, tapes[0].size);
    stir(&typed);
    check_getters_of_body_and_controls(&typed);
    check_getters_of_activity(&typed);
    check_getters_of_gameplay(&typed);
    free(tapes[0].data);
    free(tapes[1].data);
    throng_world_destroy(typed.world);
    throng_world_destroy(bulk.world);
}

TEST(accessors_match_the_bulk_calls_in_metres) { check_accessors(1, false); }

TEST(accessors_match_the_bulk_calls_in_centimetres_with_z_up) { check_accessors(100, true); }

TEST(accessors_take_and_give_the_units_of_the_world)
{
    scene self = open_scene(100, true);
    throng_agent_id agent = self.ids[50];
    throng_vec3 position, velocity;
    float radius, max_speed;
    assert_ok(throng_agent_set_drive(self.world, agent, THRONG_DRIVE_POSITION));
    // As metres, this position would be outside the world, and this velocity over the limit.
    assert_ok(throng_agent_set_position(self.world, agent, (throng_vec3){100000, 200, 300}));
    assert_ok(throng_agent_set_velocity(self.world, agent, (throng_vec3){4000, 500, 900}));
    assert_ok(throng_agent_get_position(self.world, agent, &position, NULL));
    assert_ok(throng_agent_get_velocity(self.world, agent, &velocity, NULL));
    assert_ok(throng_agent_get_radius(self.world, agent, &radius, NULL));
    assert_ok(throng_agent_get_max_speed(self.world, agent, &max_speed, NULL));
    assert_memory_equal(&position, ((float[]){100000, 200, 300}), sizeof position);
    assert_memory_equal(&velocity, ((float[]){4000, 500, 0}), sizeof velocity);
    assert_near(radius, 40, 1e-3);
    assert_true(max_speed >= 350 && max_speed <= 525);
    throng_world_destroy(self.world);
}

TEST(a_setter_converts_a_double_and_refuses_what_is_out_of_range)
{
    throng_world *world = small_world(1);
    add_prey(world, 25, 0);
    throng_agent_id agent = add_walker(world, 0, 0);
    assert_ok(throng_agent_set_speed_multiplier(world, agent, 2.0));
    run_steps(world, 60);
    throng_vec3 velocity;
    assert_ok(throng_agent_get_velocity(world, agent, &velocity, NULL));
    assert_near(velocity.x, 7, 0.01);
    assert_refused(world, throng_agent_set_speed_multiplier(world, agent, 101), THRONG_ERROR_ARGUMENT, "from 0 to 100");
    assert_refused(world, throng_agent_set_position(world, agent, velocity), THRONG_ERROR_STATE, "not driven");
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accessors_match_the_bulk_calls_in_metres),
        cmocka_unit_test(accessors_match_the_bulk_calls_in_centimetres_with_z_up),
        cmocka_unit_test(accessors_take_and_give_the_units_of_the_world),
        cmocka_unit_test(a_setter_converts_a_double_and_refuses_what_is_out_of_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
