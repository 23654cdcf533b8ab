// Nothing is hit through a wall or a floor. Each way of hitting is tried with and without the thing in its way.
#include "gameplay/common.h"

typedef enum barrier { NONE, BOX, BAKED_BOX, DOOR, CRATE, FENCE, SURFACE_ALONE, BARRIER_COUNT } barrier;

static void add_surface_alone(throng_world *world)
{
    throng_world *source = small_world(1);
    add_box(source, AT(-10, -1, -10), AT(10, 0, 10));
    add_wall(source, 0);
    copy_surface(source, world);
    throng_world_destroy(source);
}

// The cover is 5 cm thick, from an X of 0.
static throng_world *divided_world(barrier kind)
{
    throng_world *world = dummy_world(4);
    throng_prop_def prop = throng_default_prop_def(kind == DOOR ? THRONG_PROP_BREAKABLE : THRONG_PROP_KINEMATIC);
    throng_modifier_def fence = throng_default_modifier_def();
    prop.position = fence.position = AT(0.025f, 1.5f, 0);
    prop.half_extents = fence.half_extents = AT(0.025f, 1.5f, 20);
    if (kind == BOX || kind == BAKED_BOX) add_wall(world, 0);
    if (kind == DOOR || kind == CRATE) add_prop(world, &prop);
    if (kind == FENCE) assert_ok(throng_modifier_create(world, &fence, NULL));
    if (kind == SURFACE_ALONE) add_surface_alone(world);
    if (kind != BAKED_BOX) return world;
    add_box(world, AT(-10, -1, -10), AT(10, 0, 10));
    bake(world);
    return world;
}

// Sets up a way for something at one point to hurt a body whose feet are at another.
typedef void threat(throng_world *world, throng_vec3 from, throng_vec3 feet);

static void fire(throng_world *world, throng_vec3 from, throng_vec3 feet, throng_weapon weapon)
{
    add_agent(world, WALKER, feet);
    throng_shot_def shot = throng_default_shot_def(from, vec3_sub(vec3_add(feet, AT(0, 0.9f, 0)), from));
    shot.weapon = weapon;
    assert_ok(throng_world_fire(world, &shot, NULL));
}

static throng_weapon weapon_of(float speed, float radius, int32_t pierce, float blast_radius)
{
    throng_weapon weapon = throng_default_turret_def().weapon;
    weapon.speed = speed;
    weapon.radius = radius;
    weapon.pierce = pierce;
    weapon.blast_radius = blast_radius;
    return weapon;
}

#define SHOT(name, ...)                                                       \
    static void name(throng_world *world, throng_vec3 from, throng_vec3 feet) \
    {                                                                         \
        fire(world, from, feet, weapon_of(__VA_ARGS__));                      \
    }
SHOT(hitscan, 0, 0, 0, 0)
SHOT(piercing_beam, 0, 1, 5, 0)
SHOT(bullet, 5000, 0, 0, 0)
SHOT(boulder, 20, 1, 0, 0)
SHOT(rocket, 20, 0.1f, 0, 5)

static void blast(throng_world *world, throng_vec3 from, throng_vec3 feet)
{
    add_agent(world, WALKER, feet);
    throng_blast_def def = throng_default_blast_def(from, 5);
    assert_ok(throng_world_blast(world, &def));
}

static void turret(throng_world *world, throng_vec3 from, throng_vec3 feet)
{
    add_agent(world, WALKER, feet);
    throng_turret_def def = throng_default_turret_def();
    def.position = from;
    assert_ok(throng_turret_create(world, &def, NULL));
}

static void trap(throng_world *world, throng_vec3 from, throng_vec3 feet)
{
    add_agent(world, WALKER, feet);
    throng_trigger_def def = throng_default_trigger_def();
    def.position = from;
    def.radius = 5;
    def.damage.amount = 1;
    assert_ok(throng_trigger_create(world, &def, NULL));
}

static threat *const threats[] = {hitscan, piercing_beam, bullet, boulder, rocket, blast, turret, trap};

// Runs half a second, destroys the world, and returns whether anything but a prop was hurt.
static bool draws_blood(throng_world *world)
{
    bool drawn = false;
    for (int step = 0; step < 30; step++) {
        run_steps(world, 1);
        for (int32_t i = 0; i < EVENTS(world, damage).count; i++)
            drawn |= EVENT(world, damage, damage, i)->victim.kind != THRONG_KIND_PROP;
    }
    throng_world_destroy(world);
    return drawn;
}

TEST(no_weapon_hits_through_a_wall)
{
    const float muzzles[] = {-3, -0.2f};
    for (barrier kind = NONE; kind < BARRIER_COUNT; kind++)
        for (int i = 0; i < COUNT_OF(threats); i++)
            for (int muzzle = 0; muzzle < COUNT_OF(muzzles); muzzle++) {
                throng_world *world = divided_world(kind);
                threats[i](world, AT(muzzles[muzzle], 1.2f, 0), AT(0.55f, 0, 0));
                assert_that(draws_blood(world) == (kind == NONE), "barrier %d, threat %d, muzzle %d", kind, i, muzzle);
            }
}

static void add_floor(throng_world *world, float height)
{
    add_box(world, AT(-5, height - 0.05f, -5), AT(5, height, 5));
}

TEST(no_weapon_hits_through_a_floor)
{
    for (int has_floor = 0; has_floor < 2; has_floor++)
        for (int i = 0; i < COUNT_OF(threats); i++) {
            throng_world *world = dummy_world(4);
            if (has_floor) add_floor(world, 2);
            threats[i](world, AT(0.1f, 2.2f, 0), AT(0, 0, 0));
            assert_that(draws_blood(world) == !has_floor, "floor %d, threat %d", has_floor, i);
        }
}

static void add_fighter(throng_world *world, bool swings, float height, throng_vec3 at)
{
    throng_archetype_def def = dummy_def();
    def.immovable = def.flying = true;
    def.height = height;
    def.attack.swing.enabled = swings;
    def.attack.contact.enabled = !swings;
    add_agent(world, add_kind(world, &def), at);
}

TEST(no_attack_hits_through_a_wall)
{
    for (barrier kind = NONE; kind < BARRIER_COUNT; kind++)
        for (int swings = 0; swings < 2; swings++) {
            throng_world *world = divided_world(kind);
            add_fighter(world, swings, 1.8f, AT(-0.55f, 0, 0));
            add_prey(world, 0.4f, 0);
            assert_that(draws_blood(world) == (kind == NONE), "barrier %d, swings %d", kind, swings);
        }
}

TEST(a_door_that_shuts_in_the_wind_up_stops_the_swing)
{
    throng_world *world = divided_world(NONE);
    add_fighter(world, true, 1.8f, AT(-0.55f, 0, 0));
    add_prey(world, 0.6f, 0);
    run_steps(world, 1);
    assert_int_equal(EVENTS(world, attacks).count, 1);
    add_wall(world, 0);
    assert_false(draws_blood(world));
}

// The lower body is tall enough to reach through the floor.
TEST(no_attack_hits_through_a_floor)
{
    for (int variant = 0; variant < 8; variant++) {
        bool has_floor = variant & 1, swings = variant & 2, prey_is_above = variant & 4;
        throng_world *world = dummy_world(4);
        add_fighter(world, swings, 4, AT(0.95f, prey_is_above ? 0 : 3, 0));
        if (has_floor) add_floor(world, 3);
        throng_target_def prey = throng_default_target_def();
        prey.position.y = prey_is_above ? 3 : 0;
        prey.height = 4;
        assert_ok(throng_target_create(world, &prey, NULL));
        assert_that(draws_blood(world) == !has_floor, "variant %d", variant);
    }
}

TEST(knockback_shoves_nobody_through_a_wall)
{
    throng_world *world = divided_world(BOX);
    throng_agent_id struck = add_walker(world, -2, 0), behind = add_walker(world, 0.5f, 0);
    throng_blow_def blow = throng_default_blow_def(0);
    blow.damage.knockback = 100;
    blow.direction.x = 1;
    assert_ok(throng_agent_damage(world, struck, &blow));
    run_steps(world, 30);
    assert_near(position_of(world, struck).x, -BODY, 0.05);
    assert_vec3(position_of(world, behind), AT(0.5f, 0, 0), 0);
    throng_world_destroy(world);
}

TEST(a_blast_with_no_cover_mask_passes_walls)
{
    throng_world *world = divided_world(BOX);
    add_walker(world, 1, 0);
    throng_blast_def def = throng_default_blast_def(AT(-1, 1, 0), 5);
    def.cover_mask = 0;
    assert_ok(throng_world_blast(world, &def));
    assert_true(draws_blood(world));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_weapon_hits_through_a_wall),
        cmocka_unit_test(no_weapon_hits_through_a_floor),
        cmocka_unit_test(no_attack_hits_through_a_wall),
        cmocka_unit_test(a_door_that_shuts_in_the_wind_up_stops_the_swing),
        cmocka_unit_test(no_attack_hits_through_a_floor),
        cmocka_unit_test(knockback_shoves_nobody_through_a_wall),
        cmocka_unit_test(a_blast_with_no_cover_mask_passes_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
