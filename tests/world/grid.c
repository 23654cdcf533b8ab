// The neighbour grid against brute force.
#include "support/dice.h"
#include "support/fixture.h"
#include "world/world.h"

enum { MOST = 13000 };

typedef struct layout {
    int32_t count, threads;
    float centre, half_side;
} layout;

static const layout layouts[] = {
    {1, 1, 0, 1},          {300, 1, 0, 0},      {2000, 1, 0, 30},   {2000, 1, 15980, 20},
    {2000, 1, -15980, 20}, {MOST, 3, 0, 16000}, {MOST, 7, 100, 90},
};

static throng_vec3 roll_position(dice *dice, layout layout)
{
    float x = roll_between(dice, -layout.half_side, layout.half_side);
    return (throng_vec3){layout.centre + x, 0, layout.centre + roll_between(dice, -layout.half_side, layout.half_side)};
}

static throng_world *scatter(dice *dice, layout layout)
{
    static const float radii[] = {0.05f, 0.5f, 3, 25};
    throng_world_def def = small_world_def(layout.count);
    def.threads = layout.threads;
    throng_world *world = world_from(def);
    for (int i = 0; i < COUNT_OF(radii); i++) {
        throng_archetype_def archetype = throng_default_archetype_def();
        archetype.radius = radii[i];
        assert_ok(throng_archetype_create(world, &archetype, NULL));
    }
    for (int32_t i = 0; i < layout.count; i++) {
        throng_spawn_def spawn = throng_default_spawn_def((throng_archetype_id){i % 50 ? 1 : 2 + (uint32_t)i / 50 % 4});
        assert_ok(throng_agent_spawn(world, &spawn, roll_position(dice, layout), NULL));
    }
    return world;
}

static const body *sorted_body(const crowd *crowd, int32_t slot)
{
    return &crowd->agents.before.bodies[crowd->grid.order[slot]];
}

// A permutation, in order of size class, row, X and former slot.
static void check_order(const crowd *crowd)
{
    static bool taken[MOST];
    memset(taken, 0, sizeof taken);
    const grid *grid = &crowd->grid;
    assert_int_equal(grid->classes[grid->class_count - 1].end, crowd->agents.count);
    int64_t last[4] = {-1};
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        assert_in_range(grid->order[slot], 0, crowd->agents.count - 1);
        assert_false(taken[grid->order[slot]]);
        taken[grid->order[slot]] = true;
        const body *body = sorted_body(crowd, slot);
        uint32_t own = crowd->archetypes.shapes[body_archetype(body)].size_class;
        assert_in_range(slot, grid->classes[own].begin, grid->classes[own].end - 1);
        int64_t key[4] = {own, grid_units(body->z) / grid->classes[own].row_height, grid_units(body->x),
                          grid->order[slot]};
        int part = 0;
        while (part < 3 && key[part] == last[part]) part++;
        assert_that(key[part] > last[part], "slot %d is out of order in part %d of its key", slot, part);
        memcpy(last, key, sizeof key);
    }
}

// A walk visits each agent in its square once, and none far outside it.
static void check_walk(const crowd *crowd, world_pos centre, float reach)
{
    static char visits[MOST];
    memset(visits, 0, sizeof visits);
    for (grid_iterator walk = thg_grid_iterator_start(&crowd->grid, centre, reach); thg_grid_iterator_next(&walk);)
        for (int32_t slot = walk.begin; slot < walk.end; slot++) visits[slot]++;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = sorted_body(crowd, slot);
        vec2 offset = world_pos_delta(centre, body_place(body));
        const size_class *own = &crowd->grid.classes[crowd->archetypes.shapes[body_archetype(body)].size_class];
        float row = (float)own->row_height / GRID_UNITS_PER_METRE;
        bool inside = fabsf(offset.x) <= reach && fabsf(offset.z) <= reach;
        bool near = fabsf(offset.x) <= reach + 0.05f && fabsf(offset.z) <= reach + row + 0.05f;
        assert_in_range(visits[slot], inside, near);
    }
}

TEST(the_sort_and_its_walks_agree_with_brute_force)
{
    dice dice = 1;
    for (const layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
        throng_world *world = scatter(&dice, *layout);
        const crowd *crowd = &world->crowd;
        // Unsorted at first, then nearly sorted, then with ever more strays.
        for (int round = 0; round < 4; round++) {
            run_steps(world, 1);
            check_order(crowd);
            for (int i = 0; i < 10; i++) {
                world_pos centre = i % 2 ? world_pos_from_vec3(roll_position(&dice, *layout))
                                         : body_place(sorted_body(crowd, roll_below(&dice, crowd->agents.count)));
                check_walk(crowd, centre, i < 2 ? 0 : roll_between(&dice, 0, 300 / (float)(i * i)));
            }
            for (int32_t i = 0; i < round * layout->count / 8; i++) {
                throng_agent_id agent = agents_id_at(&crowd->agents, roll_below(&dice, crowd->agents.count));
                assert_ok(i % 4 ? throng_agent_relocate(world, agent, roll_position(&dice, *layout), 0)
                                : throng_agent_despawn(world, agent));
            }
        }
        throng_world_destroy(world);
    }
}

TEST(an_empty_grid_has_nothing_to_walk)
{
    throng_world *world = small_world(1);
    assert_ok(throng_agent_despawn(world, add_walker(world, 0, 0)));
    run_steps(world, 1);
    grid_iterator walk = thg_grid_iterator_start(&world->crowd.grid, (world_pos){0}, 100);
    assert_false(thg_grid_iterator_next(&walk));
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sort_and_its_walks_agree_with_brute_force),
        cmocka_unit_test(an_empty_grid_has_nothing_to_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
