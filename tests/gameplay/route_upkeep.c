// A world's fields while the level and the goals change, against fields that are built afresh.
#include "gameplay/common.h"
#include "nav/flow/flow_field.h"
#include "support/dice.h"

enum { SIDE = 72, WATCHERS = 24, DOORS = 6 };

static throng_flow_sample sample_at(const throng_field *field, throng_vec3 point)
{
    throng_flow_sample sample = {.size = sizeof sample};
    assert_ok(throng_field_sample(field, point, &sample, NULL));
    return sample;
}

static const throng_field *public_field_of(const throng_world *world, throng_target_id target)
{
    const throng_field *field;
    assert_ok(throng_target_get_field(world, target, BODY, &field, NULL));
    return field;
}

// The routes that agents follow, which a read does not bring up to date. They are valid until the next call.
static const throng_field *field_of(const throng_world *world, throng_target_id target)
{
    static flow_field as_kept;
    as_kept = *public_field_of(world, target);
    as_kept.navigator = NULL;
    return &as_kept;
}

static throng_field *fresh_field(const throng_world *world, throng_vec3 goal)
{
    throng_field_def def = throng_default_field_def();
    def.radius = BODY;
    throng_field *field;
    assert_ok(throng_field_create(throng_world_surface(world), &def, &field, NULL));
    assert_ok(throng_field_build(field, goal, NULL));
    return field;
}

static throng_flow_panel flow_of(const throng_world *world, throng_agent_id agent)
{
    throng_inspection inspection = {.size = sizeof inspection};
    assert_ok(throng_world_inspect(world, agent, &inspection, NULL));
    return inspection.flow;
}

// Spawns an agent that asks for its routes, and stays where it is.
static throng_agent_id add_watcher(throng_world *world, throng_vec3 at)
{
    throng_spawn_def def = throng_default_spawn_def(WALKER);
    def.speed_multiplier = 0;
    throng_agent_id id;
    assert_ok(throng_agent_spawn(world, &def, at, &id));
    return id;
}

static void fill_tiles(throng_world *world, throng_collider_id grid, int32_t column, int32_t row, int32_t columns,
                       int32_t rows, uint8_t tile)
{
    uint8_t tiles[1024];
    assert_ok(throng_world_set_tiles(world, grid, column, row, columns, rows, memset(tiles, tile, sizeof tiles)));
}

static throng_world *editable_world(int32_t side, throng_collider_id *grid)
{
    throng_world *world = small_world(512);
    SET(world, navigation.auto_rebake, true);
    *grid = add_field(world, AT(0, 0, 0), side, side);
    return world;
}

static throng_vec3 random_tile(dice *dice)
{
    float x = (float)roll_below(dice, SIDE) + 0.5f;
    return AT(x, 0, (float)roll_below(dice, SIDE) + 0.5f);
}

// Draws a short or long line of wall, open ground or mud.
static void edit_tiles(throng_world *world, throng_collider_id grid, dice *dice)
{
    static const uint8_t kinds[] = {THRONG_TILE_SOLID, THRONG_TILE_SOLID, THRONG_TILE_SOLID, THRONG_TILE_OPEN, 5};
    int32_t length = 1 + roll_below(dice, 30), along = roll_below(dice, SIDE - length + 1);
    int32_t across = roll_below(dice, SIDE);
    uint8_t tile = kinds[roll_below(dice, COUNT_OF(kinds))];
    if (roll_below(dice, 2))
        fill_tiles(world, grid, along, across, length, 1, tile);
    else
        fill_tiles(world, grid, across, along, 1, length, tile);
}

static void toggle_door(throng_world *world, throng_modifier_id *door, dice *dice)
{
    if (door->generation) {
        assert_ok(throng_modifier_destroy(world, *door));
        *door = (throng_modifier_id){0};
        return;
    }
    throng_modifier_def def = throng_default_modifier_def();
    def.position = random_tile(dice);
    def.half_extents = roll_below(dice, 2) ? AT(4.5f, 1, 0.5f) : AT(0.5f, 1, 4.5f);
    assert_ok(throng_modifier_create(world, &def, door));
}

// Asserts that a kept field agrees with a fresh one on whether there is a route from a point, and that following it
// gets there by a way that costs at most `stretch` times as much.
static void assert_leads_there(const throng_field *kept, const throng_field *fresh, throng_vec3 from, float stretch,
                               int32_t seed)
{
    throng_flow_sample right = sample_at(fresh, from);
    if (right.status > THRONG_FLOW_STATUS_UNREACHABLE) return;
    assert_that((sample_at(kept, from).status == THRONG_FLOW_STATUS_UNREACHABLE) ==
                    (right.status == THRONG_FLOW_STATUS_UNREACHABLE),
                "seed %d: the fields disagree on a route from %g, %g", seed, (double)from.x, (double)from.z);
    if (right.status != THRONG_FLOW_STATUS_FLOW) return;
    throng_follower_def follower = throng_default_follower_def();
    follower.speed = stretch * right.distance + 4;
    throng_vec3 at = from;
    assert_ok(throng_field_follow(kept, &follower, 1, &at, NULL, NULL));
    assert_that(sample_at(fresh, at).distance < 1.5f || sample_at(fresh, at).status == THRONG_FLOW_STATUS_GOAL,
                "seed %d: from %g, %g a follower got only to %g, %g", seed, (double)from.x, (double)from.z,
                (double)at.x, (double)at.z);
}

// Even seeds keep the goal still, so that their fields are repaired; odd ones move it too.
TEST(after_any_edits_and_moves_a_field_traps_nobody_and_converges_to_a_fresh_one)
{
    for (int32_t seed = 0; seed < 16; seed++) {
        dice dice = (uint64_t)seed << 32;
        throng_collider_id grid;
        throng_world *world = editable_world(SIDE, &grid);
        // With a small budget, edits come while builds are under way.
        SET(world, navigation.cell_budget, seed % 4 < 2 ? 32768 : 6000);
        for (int32_t i = 0; i < 30; i++) edit_tiles(world, grid, &dice);
        bake(world);
        throng_vec3 goal = random_tile(&dice);
        throng_target_id prey = add_prey(world, goal.x, goal.z);
        throng_agent_id watchers[WATCHERS];
        for (int32_t i = 0; i < WATCHERS; i++) watchers[i] = add_watcher(world, random_tile(&dice));
        throng_modifier_id doors[DOORS] = {{0}};
        run_steps(world, 5);
        for (int32_t burst = 0; burst < 12; burst++) {
            for (int32_t changes = 1 + roll_below(&dice, 6); changes; changes--) {
                int32_t kind = roll_below(&dice, seed % 2 ? 5 : 2);
                if (kind == 0) edit_tiles(world, grid, &dice);
                if (kind == 1) toggle_door(world, &doors[roll_below(&dice, DOORS)], &dice);
                if (kind == 2) goal = random_tile(&dice);
                if (kind == 3) goal.x = clamp_float(goal.x + (float)(roll_below(&dice, 7) - 3), 0.5f, SIDE - 0.5f);
                if (kind == 4) goal.z = clamp_float(goal.z + (float)(roll_below(&dice, 7) - 3), 0.5f, SIDE - 0.5f);
                assert_ok(throng_target_set_position(world, prey, goal));
                run_steps(world, roll_below(&dice, 3));
            }
            // This is before the goal counts as at rest, and before a repaired field is built afresh.
            run_steps(world, 28);
            throng_field *fresh = fresh_field(world, goal);
            for (int32_t i = 0; i < WATCHERS; i++)
                assert_leads_there(field_of(world, prey), fresh, position_of(world, watchers[i]), 1.5f, seed);
            throng_field_destroy(fresh);
        }
        run_steps(world, 150);
        throng_field *fresh = fresh_field(world, goal);
        for (int32_t tile = 0; tile < SIDE * SIDE; tile++) {
            int32_t row = tile / SIDE;
            throng_vec3 at = AT((float)(tile % SIDE) + 0.5f, 0, (float)row + 0.5f);
            throng_flow_sample kept = sample_at(field_of(world, prey), at), right = sample_at(fresh, at);
            if (right.status == THRONG_FLOW_STATUS_UNWALKABLE) continue;
            assert_int_equal(kept.status, right.status);
            if (right.status == THRONG_FLOW_STATUS_FLOW)
                assert_near(kept.distance, right.distance, 0.002 * right.distance + 0.75);
        }
        throng_field_destroy(fresh);
        throng_world_destroy(world);
    }
}

TEST(a_small_edit_of_a_large_field_is_repaired_at_once)
{
    throng_collider_id grid;
    throng_world *world = editable_world(400, &grid);
    bake(world);
    throng_target_id keep = add_prey(world, 10.5f, 200.5f);
    throng_agent_id watcher = add_watcher(world, AT(390.5f, 0, 200.5f));
    run_steps(world, 60);
    assert_false(flow_of(world, watcher).building);
    // A whole build takes more than ten steps.
    fill_tiles(world, grid, 380, 197, 1, 7, THRONG_TILE_SOLID);
    run_steps(world, 2);
    assert_false(flow_of(world, watcher).building);
    throng_field *fresh = fresh_field(world, AT(10.5f, 0, 200.5f));
    assert_true(fabsf(sample_at(field_of(world, keep), AT(381.5f, 0, 200.5f)).direction.z) > 0.7f);
    assert_leads_there(field_of(world, keep), fresh, AT(390.5f, 0, 200.5f), 1.02f, 0);
    throng_field_destroy(fresh);
    throng_world_destroy(world);
}

TEST(a_field_becomes_whole_though_edits_come_faster_than_it_is_built)
{
    throng_collider_id grid;
    throng_world *world = editable_world(400, &grid);
    SET(world, navigation.cell_budget, 8192);
    bake(world);
    throng_target_id keep = add_prey(world, 10.5f, 200.5f);
    throng_agent_id watcher = add_watcher(world, AT(390.5f, 0, 200.5f));
    for (int32_t edit = 0; edit < 16; edit++) {
        fill_tiles(world, grid, 100, 193 + edit, 1, 1, THRONG_TILE_SOLID);
        run_steps(world, 20);
    }
    assert_false(flow_of(world, watcher).building);
    throng_field *fresh = fresh_field(world, AT(10.5f, 0, 200.5f));
    assert_leads_there(field_of(world, keep), fresh, AT(390.5f, 0, 200.5f), 1.05f, 0);
    throng_field_destroy(fresh);
    throng_world_destroy(world);
}

TEST(every_agent_gets_a_route_though_the_level_or_the_goal_changes_at_every_step)
{
    for (int32_t kind = 0; kind < 3; kind++) {
        throng_collider_id grid;
        throng_world *world = editable_world(200, &grid);
        SET(world, navigation.cell_budget, 4096);
        // The agent that is nearest in a straight line is the farthest along the route.
        fill_tiles(world, grid, 20, 0, 1, 195, THRONG_TILE_SOLID);
        bake(world);
        throng_target_id prey = add_prey(world, 10, 10);
        throng_agent_id watchers[WATCHERS];
        for (int32_t i = 0; i < WATCHERS; i++)
            watchers[i] = add_watcher(world, AT(22 + 7 * (float)i, 0, 3 + 8 * (float)i));
        if (kind == 2) {
            throng_order_def order = throng_default_order_def(AT(10, 0, 10));
            assert_ok(throng_agents_order(world, watchers, 0, WATCHERS, &order, NULL));
        }
        for (int32_t step = 0; step < 240; step++) {
            if (kind == 1)
                assert_ok(throng_target_set_position(world, prey, AT(10, 0, step % 2 ? 10 : 60)));
            else
                fill_tiles(world, grid, 12, 14, 1, 1, (uint8_t)(step % 2));
            run_steps(world, 1);
        }
        for (int32_t i = 0; i < WATCHERS; i++)
            assert_int_equal(flow_of(world, watchers[i]).status, THRONG_FLOW_STATUS_FLOW);
        throng_world_destroy(world);
    }
}

// A town of 12 m blocks and 8 m streets, or a square with one long wall, in cells of 0.4 m.
static throng_world *chase_world(bool is_town)
{
    throng_world *world = small_world(512);
    add_box(world, AT(-60, -1, -60), AT(60, 0, 60));
    for (int32_t i = 0; is_town && i < 36; i++) {
        int32_t row = i / 6;
        throng_vec3 corner = AT(20 * (float)(i % 6) - 56, 0, 20 * (float)row - 56);
        add_box(world, corner, vec3_add(corner, AT(12, 3, 12)));
    }
    if (!is_town) add_box(world, AT(-25, 0, 10), AT(25, 3, 10.6f));
    throng_bake_def def = throng_default_bake_def();
    def.cell_size = 0.4f;
    assert_ok(throng_world_bake(world, &def));
    return world;
}

// The share of their speed, from 0 to 2, that watchers would lose on average by following a kept field and not a fresh
// one.
static float lost_headway(const throng_world *world, throng_target_id prey, throng_vec3 goal,
                          const throng_agent_id *watchers, int32_t count)
{
    throng_field *fresh = fresh_field(world, goal);
    float lost = 0;
    for (int32_t i = 0; i < count; i++) {
        throng_vec3 at = position_of(world, watchers[i]);
        lost += 1 - vec2_dot(sample_at(field_of(world, prey), at).direction, sample_at(fresh, at).direction);
    }
    throng_field_destroy(fresh);
    return lost / (float)count;
}

TEST(a_crowd_turns_promptly_toward_a_running_or_teleported_player)
{
    enum { COUNT = 100 };
    for (int32_t is_town = 0; is_town < 2; is_town++) {
        throng_world *world = chase_world(is_town);
        throng_vec3 goal = AT(-40, 0, 0);
        throng_target_id prey = add_prey(world, goal.x, goal.z);
        throng_agent_id watchers[COUNT];
        dice dice = 7;
        for (int32_t i = 0; i < COUNT; i++) {
            float street = 20 * (float)roll_below(&dice, 5) - 40 + 2.5f, along = roll_between(&dice, -50, 50);
            watchers[i] = add_watcher(world, i % 2 ? AT(street, 0, along) : AT(along, 0, street));
        }
        run_steps(world, 60);
        float running = 0;
        for (int32_t step = 1; step <= 900; step++) {
            goal.x += 5 * STEP;
            assert_ok(throng_target_set_position(world, prey, goal));
            run_steps(world, 1);
            if (step % 50 == 0) running += lost_headway(world, prey, goal, watchers, COUNT) / 18;
        }
        goal = AT(-20, 0, 40);
        assert_ok(throng_target_set_position(world, prey, goal));
        int32_t steps = 0;
        for (; steps < 60 && lost_headway(world, prey, goal, watchers, COUNT) > 0.02f; steps += 2) run_steps(world, 2);
        // Rebuilding whole fields all the time loses 0.004, and takes 10 to 12 steps. Most of the further loss is where
        // two ways round a block are about as long.
        assert_that(running < 0.035f && steps <= 10, "%g lost behind a runner, %d steps after a teleport",
                    (double)running, steps);
        throng_world_destroy(world);
    }
}

// A field of 400 by 400 m with long walls. Its goal is beyond `max_active_targets`, so steps build next to none of it.
static throng_world *sparse_world(throng_collider_id *grid, throng_target_id *prey)
{
    throng_world *world = editable_world(400, grid);
    SET(world, targeting.max_active_targets, 1);
    for (int32_t i = 1; i < 8; i++) fill_tiles(world, *grid, 50 * i, 20 * i, 1, 200, THRONG_TILE_SOLID);
    bake(world);
    throng_target_def def = throng_default_target_def();
    def.priority = 1000;
    assert_ok(throng_target_create(world, &def, NULL));
    *prey = add_prey(world, 10, 10);
    assert_ok(throng_agent_set_target_override(world, add_watcher(world, AT(12, 0, 12)), *prey));
    return world;
}

static void assert_reads_are_fresh(const throng_world *world, throng_target_id prey, throng_vec3 goal, dice *dice)
{
    const throng_field *field = public_field_of(world, prey);
    throng_field *fresh = fresh_field(world, goal);
    for (int32_t i = 0; i < 20; i++) {
        float side = i % 2 ? 400 : 60, x = roll_between(dice, 0, side);
        throng_vec3 at = AT(x, 0, roll_between(dice, 0, side)), corners[64];
        throng_flow_sample right = sample_at(fresh, at), read = sample_at(field, at);
        if (right.status != THRONG_FLOW_STATUS_FLOW) continue;
        assert_int_equal(read.status, THRONG_FLOW_STATUS_FLOW);
        assert_near(read.length, right.length, 0.3f * right.length + 2);
        throng_route route = {.size = sizeof route};
        assert_ok(throng_field_route(field, at, corners, COUNT_OF(corners), &route, NULL));
        assert_vec3(corners[route.point_count - 1], goal, 0.01f);
    }
    throng_field_destroy(fresh);
}

TEST(a_targets_field_can_be_read_anywhere_and_reads_change_nothing)
{
    throng_collider_id grid;
    throng_target_id prey;
    throng_world *read = sparse_world(&grid, &prey), *unread = sparse_world(&grid, &prey);
    dice dice = 3;
    for (int32_t step = 1; step <= 240; step++) {
        throng_vec3 goal = step < 160 ? AT(10, 0, 10 + 0.1f * (float)step) : AT(390, 0, 300);
        for (int32_t i = 0; i < 2; i++) {
            throng_world *world = i ? read : unread;
            assert_ok(throng_target_set_position(world, prey, goal));
            if (step == 70) fill_tiles(world, grid, 50, 0, 1, 20, THRONG_TILE_SOLID);
            run_steps(world, 1);
        }
        if (step % 40) continue;
        if (step == 40)
            assert_int_equal(sample_at(field_of(read, prey), AT(380, 0, 380)).status, THRONG_FLOW_STATUS_INVALID);
        assert_reads_are_fresh(read, prey, goal, &dice);
        assert_int_equal(throng_world_hash(read), throng_world_hash(unread));

        // A restore drops all that earlier reads have built, and the same read gives the same bits.
        throng_snapshot *snapshot = NULL;
        throng_flow_sample before = sample_at(public_field_of(read, prey), AT(120, 0, 30));
        assert_ok(throng_world_snapshot(read, &snapshot));
        assert_ok(throng_world_restore(read, snapshot));
        throng_snapshot_destroy(snapshot);
        throng_flow_sample after = sample_at(public_field_of(read, prey), AT(120, 0, 30));
        assert_memory_equal(&before, &after, sizeof before);
    }
    throng_world_destroy(read);
    throng_world_destroy(unread);
}

TEST(lengths_are_in_metres_and_distances_in_cost)
{
    for (int32_t seed = 0; seed < 6; seed++) {
        dice dice = (uint64_t)seed << 32;
        throng_collider_id grid;
        throng_world *world = editable_world(SIDE, &grid);
        for (int32_t i = 0; i < 20; i++) edit_tiles(world, grid, &dice);
        for (int32_t i = 0; i < 12; i++) {
            int32_t column = roll_below(&dice, SIDE - 20), row = roll_below(&dice, SIDE - 20);
            fill_tiles(world, grid, column, row, 20, 20, (uint8_t)(2 + roll_below(&dice, 8)));
        }
        bake(world);
        throng_vec3 goal = random_tile(&dice);
        throng_field *field = fresh_field(world, goal);
        float error = 0, total = 0, cost = 0;
        for (int32_t i = 0; i < 40; i++) {
            throng_vec3 at = random_tile(&dice);
            throng_flow_sample first = sample_at(field, at), sample = first;
            throng_follower_def follower = throng_default_follower_def();
            follower.speed = 1;
            int32_t strides = 0;
            for (; sample.status == THRONG_FLOW_STATUS_FLOW && strides < 4000; strides++)
                assert_ok(throng_field_follow(field, &follower, 0.25f, &at, &sample, NULL));
            if (sample.status != THRONG_FLOW_STATUS_GOAL) continue;
            float walked = 0.25f * (float)strides;
            error += fabsf(first.length - walked);
            total += walked;
            cost += first.distance;
        }
        assert_that(error <= 0.05f * total && cost >= 1.1f * total, "seed %d: %g m off in %g m, costing %g", seed,
                    (double)error, (double)total, (double)cost);
        throng_field_destroy(field);
        throng_world_destroy(world);
    }
}

static throng_target_id add_building(throng_world *world, throng_vec3 at, float half_width, float half_depth)
{
    throng_target_def def = throng_default_target_def();
    def.position = at;
    def.half_width = half_width;
    def.half_depth = half_depth;
    def.layer = 5;
    throng_target_id id;
    assert_ok(throng_target_create(world, &def, &id));
    return id;
}

TEST(routes_go_round_box_targets_as_they_come_move_and_go)
{
    throng_collider_id grid;
    throng_world *world = editable_world(60, &grid);
    bake(world);
    throng_target_id prey = add_prey(world, 55, 30);
    throng_agent_id watcher = add_watcher(world, AT(20, 0, 30));
    assert_ok(throng_agent_set_target_override(world, watcher, prey));
    run_steps(world, 5);
    float open = flow_of(world, watcher).length;
    throng_target_id building = add_building(world, AT(30, 0, 30), 2, 10);
    run_steps(world, 20);
    assert_in_range(flow_of(world, watcher).length, open + 6, open + 16);
    assert_true(fabsf(flow_of(world, watcher).direction.z) > 0.6f);
    // Its own field leads straight to it.
    assert_near(sample_at(field_of(world, building), AT(20, 0, 30)).direction.x, 1, 0.01);

    assert_ok(throng_target_set_position(world, building, AT(30, 0, 48)));
    run_steps(world, 20);
    assert_near(flow_of(world, watcher).length, open, 0.5);
    assert_ok(throng_target_destroy(world, building));
    // One that closes the only way is gone up to, as a barricade is.
    building = add_building(world, AT(30, 0, 30), 2, 31);
    run_steps(world, 20);
    assert_int_equal(flow_of(world, watcher).status, THRONG_FLOW_STATUS_FLOW);
    assert_true(flow_of(world, watcher).direction.x > 0.9f && flow_of(world, watcher).distance > 10 * open);
    assert_ok(throng_target_destroy(world, building));
    run_steps(world, 20);
    assert_near(flow_of(world, watcher).distance, open, 0.5);
    throng_world_destroy(world);
}

TEST(agents_are_routed_to_every_target_that_they_are_sent_to_up_to_the_limit)
{
    enum { COUNT = THRONG_MAX_ACTIVE_TARGETS + 8 };
    throng_collider_id grid;
    throng_world *world = editable_world(SIDE, &grid);
    SET(world, targeting.max_active_targets, 1);
    bake(world);
    throng_target_def def = throng_default_target_def();
    def.position = AT(36, 0, 70);
    def.priority = 1000;
    throng_target_id player;
    assert_ok(throng_target_create(world, &def, &player));
    throng_agent_id free_agent = add_watcher(world, AT(70, 0, 70)), sent[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        int32_t row = i / 33;
        sent[i] = add_watcher(world, AT(2 + 2 * (float)(i % 33), 0, 2 + 2 * (float)row));
        assert_ok(throng_agent_set_target_override(
            world, sent[i], add_destination(world, 2 + 2 * (float)(i % 33), 40 + 2 * (float)row)));
    }
    run_steps(world, 120);
    int32_t routed = 0;
    for (int32_t i = 0; i < COUNT; i++) {
        if (flow_of(world, sent[i]).status == THRONG_FLOW_STATUS_FLOW)
            routed++;
        else {
            WRITE(world, sent[i], SPEED_MULTIPLIER, float, 1);
            assert_why(world, sent[i], "all 256 are in use");
        }
    }
    assert_int_equal(routed, THRONG_MAX_ACTIVE_TARGETS - 1);
    assert_true(SAME_ID(target_field(world, free_agent, THRONG_AGENT_TARGET), player));
    for (int32_t i = 0; i < COUNT; i++)
        assert_ok(throng_agent_set_target_override(world, sent[i], (throng_target_id){0}));
    run_steps(world, 1);
    assert_int_equal(stats_of(world).active_targets, 1);
    throng_world_destroy(world);
}

TEST(directions_run_along_a_tight_door_at_any_angle)
{
    for (int32_t round = 0; round < 24; round++) {
        float yaw = (float)round * 0.065f, width = 0.9f + 0.15f * (float)(round % 4);
        vec2 across = thg_direction_of_yaw(yaw), along = {across.z, -across.x};
        throng_world *world = small_world(1);
        add_box(world, AT(-7, -1, -7), AT(7, 0, 7));
        for (int32_t side = -1; side <= 1; side += 2) {
            throng_collider_def wall = throng_default_collider_def(THRONG_SHAPE_BOX);
            wall.position = vec3_add_planar(AT(0, 1.5f, 0), vec2_scale(across, (float)side * (6 + width / 2)));
            wall.half_extents = AT(0.5f, 1.5f, 6);
            wall.rotation = (throng_quat){0, sinf(yaw / 2), 0, cosf(yaw / 2)};
            assert_ok(throng_world_add_collider(world, &wall, NULL));
        }
        bake(world);
        throng_field *field = fresh_field(world, vec3_add_planar(AT(0, 0, 0), vec2_scale(along, 6)));
        for (int32_t step = -10; step <= 5; step++) {
            vec2 direction =
                sample_at(field, vec3_add_planar(AT(0, 0, 0), vec2_scale(along, 0.1f * (float)step))).direction;
            assert_that(vec2_dot(direction, along) > 0.9f, "round %d, step %d: %g", round, step,
                        (double)vec2_dot(direction, along));
        }
        throng_field_destroy(field);
        throng_world_destroy(world);
    }
}

// Twelve sizes, a near gap that only the smaller six fit, and a far one that all do.
TEST(sizes_share_a_field_except_where_a_gap_tells_them_apart)
{
    enum { SIZES = 12 };
    throng_world *world = small_world(SIZES);
    add_box(world, AT(-20, -1, -20), AT(20, 0, 20));
    add_box(world, AT(0, 0, -20), AT(0.5f, 3, -0.55f));
    add_box(world, AT(0, 0, 0.55f), AT(0.5f, 3, 16));
    throng_bake_def def = throng_default_bake_def();
    def.clearance_radius = 0.4f;
    assert_ok(throng_world_bake(world, &def));
    throng_target_id prey = add_prey(world, 15, 0);
    throng_agent_id agents[SIZES];
    float radii[SIZES];
    for (int32_t i = 0; i < SIZES; i++) {
        throng_archetype_def kind = throng_default_archetype_def();
        kind.radius = radii[i] = i < SIZES / 2 ? 0.4f + 0.015f * (float)i : 0.5f + 0.011f * (float)i;
        agents[i] = add_agent(world, add_kind(world, &kind), AT(5, 0, 1.5f * (float)i - 9));
        WRITE(world, agents[i], SPEED_MULTIPLIER, float, 0);
    }
    const throng_field *fields[SIZES];
    for (int32_t round = 0; round < 3; round++) {
        assert_ok(throng_target_set_position(world, prey, AT(round == 1 ? -15 : 15, 0, 0)));
        run_steps(world, 420);
        int32_t field_count = 0;
        for (int32_t i = 0; i < SIZES; i++) {
            assert_ok(throng_target_get_field(world, prey, radii[i], &fields[i], NULL));
            field_count += !i || fields[i] != fields[i - 1];
            assert_that((flow_of(world, agents[i]).length < 28) == (round != 1 || i < SIZES / 2), "size %d in round %d",
                        i, round);
        }
        if (round != 1) assert_in_range(field_count, 2, 4);
    }
    throng_world_destroy(world);
}

TEST(a_short_order_takes_the_same_memory_on_any_map)
{
    uint64_t bytes[2];
    for (int32_t large = 0; large < 2; large++) {
        throng_collider_id grid;
        throng_world *world = editable_world(large ? 600 : 200, &grid);
        bake(world);
        for (int32_t i = 0; i <= 100; i++) {
            throng_agent_id agent = add_watcher(world, AT(50 + (float)i, 0, 100));
            throng_order_def order = throng_default_order_def(AT(50 + (float)i, 0, 110));
            assert_ok(throng_agents_order(world, &agent, 0, 1, &order, NULL));
            run_steps(world, 2);
            assert_int_equal(flow_of(world, agent).status, THRONG_FLOW_STATUS_FLOW);
            if (!i) bytes[large] = stats_of(world).memory_bytes;
        }
        bytes[large] = stats_of(world).memory_bytes - bytes[large];
        throng_world_destroy(world);
    }
    assert_in_range(bytes[1], 1, bytes[0] + bytes[0] / 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_edits_and_moves_a_field_traps_nobody_and_converges_to_a_fresh_one),
        cmocka_unit_test(a_small_edit_of_a_large_field_is_repaired_at_once),
        cmocka_unit_test(a_field_becomes_whole_though_edits_come_faster_than_it_is_built),
        cmocka_unit_test(every_agent_gets_a_route_though_the_level_or_the_goal_changes_at_every_step),
        cmocka_unit_test(a_crowd_turns_promptly_toward_a_running_or_teleported_player),
        cmocka_unit_test(a_targets_field_can_be_read_anywhere_and_reads_change_nothing),
        cmocka_unit_test(lengths_are_in_metres_and_distances_in_cost),
        cmocka_unit_test(routes_go_round_box_targets_as_they_come_move_and_go),
        cmocka_unit_test(agents_are_routed_to_every_target_that_they_are_sent_to_up_to_the_limit),
        cmocka_unit_test(sizes_share_a_field_except_where_a_gap_tells_them_apart),
        cmocka_unit_test(directions_run_along_a_tight_door_at_any_angle),
        cmocka_unit_test(a_short_order_takes_the_same_memory_on_any_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
