// A game's own units and plane. With a power of two in a metre nothing rounds, so such a world has the bits of one in
// metres.
#include "gameplay/common.h"

enum { COUNT = 30, PIXELS = 64 };

typedef struct game {
    throng_world *world;
    float unit;
    bool z_is_up;
    throng_agent_id ids[COUNT];
} game;

#define DEFAULT(self, name, def) assert_ok(throng_world_get_defaults((self)->world, #name, &(def), sizeof(def), NULL))

static throng_vec3 way(const game *self, float x, float y, float z)
{
    return self->z_is_up ? AT(x, z, y) : AT(x, y, z);
}
static throng_vec3 point(const game *self, float x, float y, float z)
{
    return vec3_scale(way(self, x, y, z), self->unit);
}
static throng_vec3 own(const game *self, throng_vec3 metres) { return point(self, metres.x, metres.y, metres.z); }

static void build_level(const game *self)
{
    const throng_vec3 corners[] = {point(self, -20, 0, -20), point(self, -20, 0, 20), point(self, 20, 0, 20),
                                   point(self, 20, 0, -20)};
    // The cross product must point up in the game's own axes.
    const uint32_t fronts[2][6] = {{0, 1, 2, 0, 2, 3}, {0, 2, 1, 0, 3, 2}};
    throng_collider_def ground, wall;
    DEFAULT(self, collider_def, ground);
    wall = ground;
    ground.shape = THRONG_SHAPE_MESH;
    ground.vertices = corners;
    ground.indices = fronts[self->z_is_up];
    ground.vertex_count = 4;
    ground.triangle_count = 2;
    wall.position = point(self, 0, 1, 0);
    wall.half_extents = point(self, 0.5f, 1, 4);
    // About the axis that is up, by a yaw.
    wall.rotation = self->z_is_up ? (throng_quat){0, 0, -0.28f, 0.96f} : (throng_quat){0, 0.28f, 0, 0.96f};
    throng_bake_def bake;
    DEFAULT(self, bake_def, bake);
    throng_modifier_def door;
    DEFAULT(self, modifier_def, door);
    door.position = point(self, 2, 0.5f, 6);
    assert_ok(throng_world_add_collider(self->world, &ground, NULL));
    assert_ok(throng_world_add_collider(self->world, &wall, NULL));
    assert_ok(throng_world_bake(self->world, &bake));
    assert_ok(throng_modifier_create(self->world, &door, NULL));
}

static game start(float unit, bool z_is_up)
{
    throng_world_def def = small_world_def(COUNT);
    def.units_per_metre = unit;
    def.plane = z_is_up ? THRONG_PLANE_XY : THRONG_PLANE_XZ;
    game self = {.unit = unit, .z_is_up = z_is_up};
    assert_ok(throng_world_create(&def, &self.world, NULL));
    throng_archetype_def kind;
    DEFAULT(&self, archetype_def, kind);
    kind.attack.swing.enabled = true;
    kind.hitboxes[0].tag = 1;
    kind.hitboxes[0].position = point(&self, 0, 1.5f, 0.25f);
    add_kind(self.world, &kind);
    build_level(&self);
    throng_target_def prey;
    DEFAULT(&self, target_def, prey);
    prey.position = point(&self, 6, 0, 1);
    assert_ok(throng_target_create(self.world, &prey, NULL));
    throng_turret_def turret;
    DEFAULT(&self, turret_def, turret);
    turret.position = point(&self, 8, 3, 0);
    turret.weapon.speed = 12 * unit;
    turret.weapon.damage = (throng_damage){.amount = 1, .knockback = 2 * unit};
    assert_ok(throng_turret_create(self.world, &turret, NULL));
    throng_spawn_def spawn;
    DEFAULT(&self, spawn_def, spawn);
    spawn.archetype = WALKER;
    for (int i = 0; i < COUNT; i++)
        assert_ok(throng_agent_spawn(self.world, &spawn, point(&self, -6 - (float)(i % 3), 0, (float)i / 2 - 7),
                                     &self.ids[i]));
    WRITE(self.world, self.ids[0], VELOCITY, throng_vec3, 2 * unit, 0, 0);
    return self;
}

static throng_hit first_hit(const game *self, throng_vec3 to)
{
    throng_query_def ray;
    DEFAULT(self, query_def, ray);
    ray.from = point(self, 15, 1, 1);
    ray.to = point(self, to.x, 1, to.z);
    throng_hit hit = {.size = sizeof hit};
    int32_t count;
    assert_ok(throng_world_query(self->world, &ray, &hit, 1, &count, NULL));
    assert_int_equal(count, 1);
    return hit;
}

static void assert_same_readings(const game *plain, const game *other)
{
    for (int i = 0; i < COUNT; i++) {
        throng_agent_id id = plain->ids[i];
        assert_vec3(position_of(other->world, id), own(other, position_of(plain->world, id)), 0);
        assert_vec3(vec3_field(other->world, id, THRONG_AGENT_VELOCITY),
                    own(other, vec3_field(plain->world, id, THRONG_AGENT_VELOCITY)), 0);
        assert_near(float_field(other->world, id, THRONG_AGENT_RADIUS), BODY * other->unit, 0);
    }
    throng_vec3 aim = position_of(plain->world, plain->ids[0]);
    throng_hit truth = first_hit(plain, aim), hit = first_hit(other, aim);
    assert_near(hit.distance, truth.distance * other->unit, 0);
    assert_vec3(hit.point, own(other, truth.point), 0);
    assert_vec3(hit.normal, way(other, truth.normal.x, truth.normal.y, truth.normal.z), 0);
}

TEST(the_same_game_in_pixels_or_with_z_up_has_the_same_hash_and_reads_back_in_its_own_terms)
{
    for (int variant = 1; variant < 4; variant++) {
        game plain = start(1, false), other = start(variant & 1 ? PIXELS : 1, variant & 2);
        int32_t blows = 0;
        for (int step = 0; step < 360; step++) {
            run_steps(plain.world, 1);
            run_steps(other.world, 1);
            assert_int_equal(throng_world_hash(other.world), throng_world_hash(plain.world));
            for (int32_t i = 0; i < EVENTS(plain.world, damage).count; i++, blows++) {
                const throng_damage_event *truth = EVENT(plain.world, damage, damage, i),
                                          *blow = EVENT(other.world, damage, damage, i);
                assert_vec3(blow->point, own(&other, truth->point), 0);
                assert_near(blow->knockback, truth->knockback * other.unit, 0);
            }
        }
        assert_true(blows > 10);
        assert_same_readings(&plain, &other);
        throng_world_destroy(plain.world);
        throng_world_destroy(other.world);
    }
}

TEST(a_matrix_turns_the_model_to_face_its_way_without_mirroring_it)
{
    for (int z_is_up = 0; z_is_up < 2; z_is_up++) {
        game self = start(PIXELS, z_is_up);
        assert_ok(throng_agents_despawn(self.world, self.ids + 1, sizeof *self.ids, COUNT - 1));
        WRITE(self.world, self.ids[0], YAW, float, 0.5f);
        throng_instance_def def;
        DEFAULT(&self, instance_def, def);
        def.stride = 64;
        def.transform = THRONG_TRANSFORM_4X4;
        def.id_offset = def.archetype_offset = def.animation_offset = def.phase_offset = def.flash_offset =
            THRONG_NO_OFFSET;
        def.interpolation = THRONG_NO_INTERPOLATION;
        struct {
            throng_vec3 axis;
            float last;
        } columns[4];
        assert_ok(throng_write_instances(self.world, &def, columns, 1, &(int32_t){0}, NULL));
        assert_vec3(columns[z_is_up ? 1 : 2].axis, way(&self, sinf(0.5f), 0, cosf(0.5f)), 1e-3);
        assert_vec3(columns[z_is_up ? 2 : 1].axis, way(&self, 0, 1, 0), 0);
        assert_vec3(vec3_cross(columns[0].axis, columns[1].axis), columns[2].axis, 1e-3);
        assert_vec3(columns[3].axis, position_of(self.world, self.ids[0]), 0.01);
        throng_world_destroy(self.world);
    }
}

TEST(settings_in_centimetres_can_be_read_and_written_back_and_an_unknown_def_is_refused)
{
    game self = start(100, true);
    throng_settings settings = settings_of(self.world), metres = throng_default_settings();
    assert_near(settings.recycler.combat_radius, 100 * metres.recycler.combat_radius, 1e-3);
    assert_ok(throng_world_set_settings(self.world, &settings));
    throng_error error;
    assert_error(throng_world_get_defaults(self.world, "zombie_def", &settings, sizeof settings, &error),
                 THRONG_ERROR_NOT_FOUND, &error, "zombie_def");
    throng_world_destroy(self.world);
}

TEST(a_camera_in_centimetres_with_z_up_sees_what_is_higher_as_higher)
{
    throng_world_def def = small_world_def(1);
    def.units_per_metre = 100;
    def.plane = THRONG_PLANE_XY;
    throng_world *world;
    assert_ok(throng_world_create(&def, &world, NULL));
    throng_archetype_def in_metres = throng_default_archetype_def();
    assert_refused(world, throng_archetype_create(world, &in_metres, NULL), THRONG_ERROR_ARGUMENT, "100 units each");
    throng_camera_def camera;
    assert_ok(throng_world_get_defaults(world, "camera_def", &camera, sizeof camera, NULL));
    camera.position = AT(500000, 0, 200);
    camera.look_at = AT(500000, 1000, 200);
    throng_view view = view_of(camera);
    throng_vec3 above = project(&view, AT(500000, 1000, 400));
    assert_near(above.x, 0, 1e-3);
    assert_near(above.y, 0.2f / tanf(25 * PI / 180), 1e-3);
    camera.position = AT(500000, 1000, 2000);
    view = view_of(camera);
    throng_vec3 aside = project(&view, AT(500100, 1100, 0));
    assert_true(aside.x > 0.05f && aside.y > 0.05f);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_game_in_pixels_or_with_z_up_has_the_same_hash_and_reads_back_in_its_own_terms),
        cmocka_unit_test(a_matrix_turns_the_model_to_face_its_way_without_mirroring_it),
        cmocka_unit_test(settings_in_centimetres_can_be_read_and_written_back_and_an_unknown_def_is_refused),
        cmocka_unit_test(a_camera_in_centimetres_with_z_up_sees_what_is_higher_as_higher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
