// Features as a game meets them: together.
#include "gameplay/common.h"
#include "support/bytes.h"

// Two rooms, from X = 0 to 10 and from 12 to 22 m, and nothing between them.
static throng_world *two_rooms(int32_t capacity, throng_collider_id *east)
{
    throng_world *world = small_world(capacity);
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.idle.enabled = false;
    def.attack.swing.enabled = true;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    SET(world, navigation.auto_rebake, true);
    add_field(world, AT(0, 0, 0), 10, 10);
    throng_collider_id second = add_field(world, AT(12, 0, 0), 10, 10);
    if (east) *east = second;
    bake(world);
    return world;
}

static void add_jump(throng_world *world, uint32_t mask)
{
    throng_link_def def = throng_default_link_def(AT(9, 0, 5), AT(13, 0, 5));
    def.path = THRONG_LINK_JUMP;
    def.duration = 0.5f;
    def.mask = mask;
    assert_ok(throng_link_create(world, &def, NULL));
}

// Joins the rooms by a corridor along Z = 4 to 6 m.
static void add_corridor(throng_world *world)
{
    add_field(world, AT(10, 0, 4), 2, 2);
    run_steps(world, 1);
}

static void send(throng_world *world, const throng_agent_id *ids, int32_t count, throng_vec3 to)
{
    throng_order_def order = throng_default_order_def(to);
    assert_ok(throng_agents_order(world, ids, sizeof *ids, count, &order, NULL));
}

static void assert_near_to(const throng_world *world, const throng_agent_id *ids, int32_t count, throng_vec3 point)
{
    for (int32_t i = 0; i < count; i++) assert_near(apart(position_of(world, ids[i]), point), 0, 2.5);
}

TEST(an_order_and_a_noise_lead_over_a_link_through_saves_and_shifts_of_the_origin)
{
    for (int by_noise = 0; by_noise < 2; by_noise++) {
        throng_world *world = two_rooms(4, NULL);
        add_jump(world, UINT32_MAX);
        throng_agent_id ids[4];
        add_walkers(world, 2, 2, 4, ids);
        throng_noise_def noise = throng_default_noise_def(AT(19, 0, 7), 30);
        noise.duration = 60;
        if (by_noise)
            assert_ok(throng_world_make_noise(world, &noise));
        else
            send(world, ids, 4, noise.position);
        for (int round = 0; round < 30; round++) {
            run_steps(world, 20);
            assert_ok(throng_world_shift_origin(world, (throng_vec2){100, 0}));
            bytes saved = save_of(world);
            assert_ok(throng_world_load(world, saved.data, saved.size));
            free(saved.data);
        }
        assert_near_to(world, ids, 4, AT(19 - 3000, 0, 7));
        throng_world_destroy(world);
    }
}

TEST(an_order_takes_a_link_or_a_corridor_that_is_built_while_it_is_under_way)
{
    for (int by_link = 0; by_link < 2; by_link++) {
        throng_world *world = two_rooms(1, NULL);
        throng_agent_id walker = add_walker(world, 1, 1);
        send(world, &walker, 1, AT(19, 0, 7));
        run_steps(world, 30);
        if (by_link)
            add_jump(world, UINT32_MAX);
        else
            add_corridor(world);
        run_steps(world, 600);
        assert_near_to(world, &walker, 1, AT(19, 0, 7));
        throng_world_destroy(world);
    }
}

TEST(those_under_an_order_break_down_a_door)
{
    throng_world *world = two_rooms(3, NULL);
    add_corridor(world);
    throng_prop_def door = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    door.position = AT(11, 1, 5);
    door.half_extents = AT(0.2f, 1, 1);
    door.health = 100;
    add_prop(world, &door);
    throng_agent_id ids[3];
    add_walkers(world, 2, 2, 3, ids);
    send(world, ids, 3, AT(19, 0, 7));
    run_steps(world, 1500);
    assert_near_to(world, ids, 3, AT(19, 0, 7));
    throng_world_destroy(world);
}

TEST(a_spawner_beyond_a_link_or_a_gate_serves_only_those_who_may_pass)
{
    for (int variant = 0; variant < 4; variant++) {
        bool may_pass = variant % 2;
        throng_world *world = two_rooms(10, NULL);
        throng_modifier_def gate = throng_default_modifier_def();
        gate.position = AT(11, 1, 5);
        gate.half_extents = AT(0.5f, 1, 1);
        gate.mask = may_pass ? 2 : 1;
        if (variant < 2) {
            add_jump(world, may_pass ? 1 : 2);
        } else {
            add_corridor(world);
            assert_ok(throng_modifier_create(world, &gate, NULL));
        }
        add_prey(world, 19, 7);
        throng_director_def def = throng_default_director_def(THRONG_DIRECT_MAINTAIN, WALKER);
        def.max_alive = 10;
        throng_director_id director;
        assert_ok(throng_director_create(world, &def, &director));
        throng_spawner_def where = throng_default_spawner_def(director);
        where.position = AT(5, 0, 5);
        where.radius = (throng_range){0, 4};
        assert_ok(throng_spawner_create(world, &where, NULL));
        run_steps(world, 60);
        assert_that(throng_agent_count(world) == (may_pass ? 10 : 0), "variant %d spawned %d", variant,
                    throng_agent_count(world));
        throng_world_destroy(world);
    }
}

TEST(one_that_lands_from_a_link_on_ground_that_has_been_unloaded_freezes_or_is_despawned)
{
    for (throng_unloading rule = THRONG_UNLOAD_FREEZE; rule <= THRONG_UNLOAD_DESPAWN; rule++) {
        throng_collider_id east;
        throng_world *world = two_rooms(1, &east);
        SET(world, navigation.unloading, rule);
        add_jump(world, UINT32_MAX);
        add_prey(world, 19, 7);
        throng_agent_id walker = add_walker(world, 8, 5);
        for (int step = 0; step < 200 && position_of(world, walker).x < 10.2f; step++) run_steps(world, 1);
        assert_ok(throng_world_remove_collider(world, east));
        run_steps(world, 200);
        assert_int_equal(throng_agent_count(world), rule == THRONG_UNLOAD_FREEZE);
        if (rule == THRONG_UNLOAD_FREEZE) {
            assert_vec3(position_of(world, walker), AT(13, 0, 5), 0.1);
            add_field(world, AT(12, 0, 0), 10, 10);
            run_steps(world, 300);
            assert_near_to(world, &walker, 1, AT(19, 0, 7));
        }
        throng_world_destroy(world);
    }
}

TEST(a_giant_waits_at_a_corridor_until_it_shrinks)
{
    throng_world *world = two_rooms(1, NULL);
    add_corridor(world);
    add_prey(world, 19, 7);
    throng_agent_id giant = add_walker(world, 3, 3);
    WRITE(world, giant, SCALE, float, 4);
    run_steps(world, 300);
    assert_true(position_of(world, giant).x < 10);
    assert_int_equal(int_field(world, giant, THRONG_AGENT_TRAVEL), THRONG_TRAVEL_NO_ROUTE);
    WRITE(world, giant, SCALE, float, 1);
    run_steps(world, 400);
    assert_near_to(world, &giant, 1, AT(19, 0, 7));
    throng_world_destroy(world);
}

TEST(archers_raze_a_group_of_buildings_one_after_another)
{
    throng_world *world = two_rooms(3, NULL);
    add_corridor(world);
    throng_archetype_def archer = throng_default_archetype_def();
    archer.attack.ranged.enabled = true;
    archer.attack.ranged.weapon.range = 4;
    archer.attack.ranged.weapon.speed = 20;
    assert_ok(throng_archetype_set(world, WALKER, &archer));
    throng_target_def house = throng_default_target_def();
    house.group = 1;
    house.health = 50;
    house.half_width = house.half_depth = 1;
    const throng_vec3 sites[] = {{7, 0, 2}, {15, 0, 8}, {19, 0, 2}};
    for (int i = 0; i < COUNT_OF(sites); i++) {
        house.position = sites[i];
        assert_ok(throng_target_create(world, &house, NULL));
    }
    add_walkers(world, 1, 8, 3, NULL);
    int32_t razed = 0;
    for (int step = 0; step < 2400; step++) {
        run_steps(world, 1);
        for (int32_t i = 0; i < EVENTS(world, deaths).count; i++, razed++)
            assert_true(EVENT(world, deaths, death, i)->target.generation);
    }
    assert_true(razed == 3 && stats_of(world).active_targets == 0);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_order_and_a_noise_lead_over_a_link_through_saves_and_shifts_of_the_origin),
        cmocka_unit_test(an_order_takes_a_link_or_a_corridor_that_is_built_while_it_is_under_way),
        cmocka_unit_test(those_under_an_order_break_down_a_door),
        cmocka_unit_test(a_spawner_beyond_a_link_or_a_gate_serves_only_those_who_may_pass),
        cmocka_unit_test(one_that_lands_from_a_link_on_ground_that_has_been_unloaded_freezes_or_is_despawned),
        cmocka_unit_test(a_giant_waits_at_a_corridor_until_it_shrinks),
        cmocka_unit_test(archers_raze_a_group_of_buildings_one_after_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
