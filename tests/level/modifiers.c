// Flow modifiers, and the congestion bias.
#include "behaviours/common.h"
#include "support/dice.h"

#include <string.h>

static const point WEST = {-10, 0}, EAST = {10, 0};

// A wall across the room, with a door of 2 m in the middle and one 15 m off.
static rig *open_rooms(void)
{
    rig *rig = rig_open();
    plan plan = room_with_wall((box){0, -20, 1, 20});
    plan_fill(&plan, (box){0, -1, 1, 1}, THRONG_TILE_OPEN);
    plan_fill(&plan, (box){0, 14, 1, 16}, THRONG_TILE_OPEN);
    rig_build(rig, plan);
    return rig;
}

static throng_modifier_def door_def(throng_modifier_route route, bool blocks_agents)
{
    throng_modifier_def def = throng_default_modifier_def();
    def.position.x = 0.5f;
    def.half_extents = (throng_vec3){0.5f, 1, 1};
    def.route = route;
    def.blocks_agents = blocks_agents;
    return def;
}

static throng_modifier_id add(rig *rig, throng_modifier_def def)
{
    throng_modifier_id id = {0};
    rig_must(rig, throng_modifier_create(rig->world, &def, &id));
    return id;
}

static double route_length(const rig *rig)
{
    throng_field_def def = throng_default_field_def();
    throng_field *field = NULL;
    throng_route route = {.size = sizeof route};
    rig_must(rig, throng_field_create(throng_world_surface(rig->world), &def, &field, NULL));
    rig_must(rig, throng_field_build(field, frame_to_world(&rig->frame, EAST), NULL));
    rig_must(rig, throng_field_route(field, frame_to_world(&rig->frame, WEST), NULL, 0, &route, NULL));
    throng_field_destroy(field);
    return route.length;
}

TEST(routes_and_bodies_are_blocked_separately)
{
    const struct {
        throng_modifier_route route;
        bool blocks_agents;
        float cost;
        bool detours, arrives;
    } cases[] = {{THRONG_ROUTE_BLOCKED, true, 1, true, true},
                 {THRONG_ROUTE_BLOCKED, false, 1, true, true},
                 {THRONG_ROUTE_COSTLY, false, 2, false, true},
                 {THRONG_ROUTE_COSTLY, false, 50, true, true},
                 {THRONG_ROUTE_FREE, true, 1, false, false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        rig *rig = open_rooms();
        throng_modifier_def def = door_def(cases[i].route, cases[i].blocks_agents);
        def.cost = cases[i].cost;
        add(rig, def);
        assert_int_equal(route_length(rig) > 30, cases[i].detours);
        int agent = rig_spawn(rig, rig_people(rig, rig_destination(rig, EAST)), WEST);
        rig_run(rig, 14);
        assert_int_equal(rig->agents[agent].arrivals, cases[i].arrives);
        if (!cases[i].arrives) assert_about(rig->agents[agent].at.x, -0.4, 0.06);
        rig_close(rig);
    }
}

// The caller frees them.
static throng_cell *read_cells(const rig *rig, size_t *size)
{
    throng_surface_info info = {.size = sizeof info};
    rig_must(rig, throng_surface_get_info(throng_world_surface(rig->world), &info, NULL));
    throng_cell *cells = allocate(info.walkable_cells, sizeof *cells);
    cells->size = sizeof *cells;
    rig_must(rig, throng_surface_read_cells(throng_world_surface(rig->world), 0, info.walkable_cells, cells, NULL));
    *size = (size_t)info.walkable_cells * sizeof *cells;
    return cells;
}

static bool have_same_cells(const rig *first, const rig *second)
{
    size_t size, other_size;
    throng_cell *cells = read_cells(first, &size), *others = read_cells(second, &other_size);
    bool same = size == other_size && memcmp((const char *)cells, (const char *)others, size) == 0;
    free(cells);
    free(others);
    return same;
}

TEST(overlapping_modifiers_come_off_in_any_order)
{
    enum { COUNT = 12 };
    for (uint64_t seed = 0; seed < 8; seed++) {
        dice dice = seed << 32;
        rig *all = open_rooms(), *kept = open_rooms();
        throng_modifier_id ids[COUNT];
        for (int i = 0; i < COUNT; i++) {
            throng_modifier_def def = door_def(roll_below(&dice, 3), i % 2);
            def.shape = roll_below(&dice, 2);
            def.position.x = roll_between(&dice, -9, -4);
            def.position.z = roll_between(&dice, -9, -4);
            def.yaw = roll_between(&dice, -3, 3);
            def.radius = def.cost = roll_between(&dice, 1, 3);
            ids[i] = add(all, def);
            if (i < (int)seed % 4) add(kept, def);
        }
        assert_false(have_same_cells(all, kept));
        for (int left = COUNT; left > (int)seed % 4; left--) {
            int pick = (int)seed % 4 + roll_below(&dice, left - (int)seed % 4);
            rig_must(all, throng_modifier_destroy(all->world, ids[pick]));
            ids[pick] = ids[left - 1];
        }
        assert_true(have_same_cells(all, kept));
        rig_close(all);
        rig_close(kept);
    }
}

TEST(one_rides_on_a_collider_and_goes_with_it)
{
    rig *rig = open_rooms();
    throng_modifier_def def = door_def(THRONG_ROUTE_BLOCKED, true);
    def.collider = rig_box(rig, (box){0, -1, 1, 1}, 0, 2);
    def.position.x = 0;
    def.move_threshold = 3;
    throng_modifier_id id = add(rig, def);
    const struct {
        float z;
        bool detours;
    } moves[] = {{-2.5f, true}, {-4, false}, {0, true}};
    for (int i = 0; i < COUNT_OF(moves); i++) {
        rig_must(rig, throng_world_move_collider(rig->world, def.collider, (throng_vec3){0.5f, 1, moves[i].z},
                                                 throng_quat_of_yaw(0)));
        assert_int_equal(route_length(rig) > 30, moves[i].detours);
    }
    rig_must(rig, throng_world_remove_collider(rig->world, def.collider));
    assert_at_most(route_length(rig), 21);
    assert_int_equal(throng_modifier_destroy(rig->world, id), THRONG_ERROR_STALE_ID);
    rig_close(rig);
}

TEST(one_outlives_a_bake_and_leaves_other_storeys_alone)
{
    rig *rig = open_rooms();
    throng_modifier_def def = door_def(THRONG_ROUTE_BLOCKED, true);
    throng_modifier_id id = add(rig, def);
    rig_bake(rig);
    assert_at_least(route_length(rig), 30);
    def.position.y = 8;
    rig_must(rig, throng_modifier_set(rig->world, id, &def));
    assert_at_most(route_length(rig), 21);
    rig_close(rig);
}

TEST(agents_under_a_new_one_are_moved_out_and_not_into_the_wall)
{
    rig *rig = open_rooms();
    throng_archetype_def still = inert_archetype();
    group crowd = rig_spawn_block(rig, rig_kind(rig, &still, NO_TARGET), (point){-1.5, -10}, 9, 3, 1);
    throng_modifier_def def = door_def(THRONG_ROUTE_BLOCKED, true);
    def.position = (throng_vec3){-2, 0, -10};
    def.half_extents = (throng_vec3){2, 1, 3};
    add(rig, def);
    rig_look(rig);
    FOR_EACH(i, crowd) {
        point at = rig->agents[i].at;
        assert_true(at.x < 0 && (at.x < -4.38 || fabs(at.z + 10) > 3.38));
    }
    rig_run(rig, 1);
    rig_close(rig);
}

TEST(the_congestion_bias_bends_a_walker_round_a_crowd)
{
    double nearest[2] = {INFINITY, INFINITY};
    for (int biased = 0; biased < 2; biased++) {
        rig *rig = rig_open();
        rig->settings.navigation.congestion_bias = (float)biased;
        rig_apply_settings(rig);
        rig_build(rig, plan_room((box){-40, -20, 40, 20}));
        throng_archetype_def post = inert_archetype();
        post.immovable = true;
        rig_spawn_block(rig, rig_kind(rig, &post, NO_TARGET), (point){0, 2.5}, 60, 4, 0.9);
        int agent = rig_spawn(rig, rig_people(rig, rig_destination(rig, (point){35, 0})), (point){-20, 0});
        while (rig->agents[agent].at.x < 5) {
            rig_run(rig, GLANCE);
            if (rig->agents[agent].at.x > 0) nearest[biased] = fmin(nearest[biased], 2.5 - rig->agents[agent].at.z);
        }
        rig_close(rig);
    }
    assert_at_least(nearest[1], nearest[0] + 0.3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_and_bodies_are_blocked_separately),
        cmocka_unit_test(overlapping_modifiers_come_off_in_any_order),
        cmocka_unit_test(one_rides_on_a_collider_and_goes_with_it),
        cmocka_unit_test(one_outlives_a_bake_and_leaves_other_storeys_alone),
        cmocka_unit_test(agents_under_a_new_one_are_moved_out_and_not_into_the_wall),
        cmocka_unit_test(the_congestion_bias_bends_a_walker_round_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
