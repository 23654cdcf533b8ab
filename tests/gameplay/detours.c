// Agents go round what their routes do not know, and say what stops them when they cannot.
#include "gameplay/common.h"
#include "support/dice.h"

typedef enum obstacle_kind { KINEMATIC_PROP, LATE_COLLIDER, BOX_TARGET, OBSTACLE_KINDS } obstacle_kind;

static throng_world *calm_world(int32_t capacity)
{
    throng_world *world = small_world(capacity);
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.idle.enabled = false;
    def.target_mask = 0;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    return world;
}

// A baked hall along X, whose walls are `half_width` metres from its middle.
static throng_world *hall(int32_t capacity, float half_width)
{
    throng_world *world = calm_world(capacity);
    add_box(world, AT(-26, -1, -half_width - 1), AT(26, 0, half_width + 1));
    add_box(world, AT(-26, 0, half_width), AT(26, 3, half_width + 1));
    add_box(world, AT(-26, 0, -half_width - 1), AT(26, 3, -half_width));
    bake(world);
    return world;
}

// Adds a box that is 2 m high.
static void add_obstacle(throng_world *world, obstacle_kind kind, vec2 at, vec2 half_extents, float yaw)
{
    if (kind == KINEMATIC_PROP) {
        throng_prop_def def = throng_default_prop_def(THRONG_PROP_KINEMATIC);
        def.position = AT(at.x, 1, at.z);
        def.half_extents = AT(half_extents.x, 1, half_extents.z);
        def.yaw = yaw;
        add_prop(world, &def);
    } else if (kind == LATE_COLLIDER) {
        throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
        def.position = AT(at.x, 1, at.z);
        def.half_extents = AT(half_extents.x, 1, half_extents.z);
        def.rotation = (throng_quat){0, sinf(yaw / 2), 0, cosf(yaw / 2)};
        assert_ok(throng_world_add_collider(world, &def, NULL));
    } else {
        throng_target_def def = throng_default_target_def();
        def.position = AT(at.x, 0, at.z);
        def.half_width = half_extents.x;
        def.half_depth = half_extents.z;
        def.radius = 0.05f;
        def.yaw = yaw;
        assert_ok(throng_target_create(world, &def, NULL));
    }
}

static void order_to(throng_world *world, const throng_agent_id *agents, int32_t count, throng_vec3 to)
{
    throng_order_def def = throng_default_order_def(to);
    assert_ok(throng_agents_order(world, agents, sizeof *agents, count, &def, NULL));
}

// What a lone agent did on its way from X = -10 to 20.
typedef struct walk {
    float seconds, least_z, most_z;
} walk;

static walk walk_past(throng_world *world, float z)
{
    throng_agent_id agent = add_walker(world, -10, z);
    order_to(world, &agent, 1, AT(20, 0, z));
    walk done = {0, z, z};
    for (int step = 0; position_of(world, agent).x < 18; step++) {
        throng_vec3 at = position_of(world, agent);
        done.seconds = (float)step * STEP;
        assert_that(done.seconds < 30, "the agent is stuck at %g, %g", (double)at.x, (double)at.z);
        done.least_z = fminf(done.least_z, at.z);
        done.most_z = fmaxf(done.most_z, at.z);
        run_steps(world, 1);
    }
    throng_world_destroy(world);
    return done;
}

TEST(an_agent_that_walks_dead_on_at_a_face_goes_round_its_nearer_end)
{
    for (obstacle_kind kind = 0; kind < OBSTACLE_KINDS; kind++)
        for (int side = -1; side <= 1; side++) {
            throng_world *world = kind == LATE_COLLIDER ? hall(1, 12) : calm_world(1);
            add_obstacle(world, kind, (vec2){0, -2.0f * (float)side}, (vec2){0.5f, 4}, 0);
            walk done = walk_past(world, 0);
            // The way is 28 m and a detour of at most 5, at 3.5 m/s.
            assert_true(done.seconds < 11);
            if (side) assert_near(side > 0 ? done.least_z : done.most_z, 0, 0.3);
        }
}

TEST(an_agent_goes_round_a_round_target_that_is_exactly_in_its_way)
{
    throng_world *world = calm_world(1);
    throng_target_def tower = throng_default_target_def();
    tower.radius = 3;
    assert_ok(throng_target_create(world, &tower, NULL));
    assert_true(walk_past(world, 0).seconds < 11);
}

TEST(an_agent_takes_the_longer_way_when_a_wall_closes_the_shorter)
{
    for (obstacle_kind kind = KINEMATIC_PROP; kind <= LATE_COLLIDER; kind++) {
        throng_world *world = hall(1, 6);
        add_obstacle(world, kind, (vec2){0, 1.2f}, (vec2){0.5f, 4.2f}, 0);
        walk done = walk_past(world, 2.5f);
        assert_true(done.least_z < -3.3f && done.most_z < 3);
    }
}

TEST(an_agent_backs_out_of_a_pocket)
{
    for (obstacle_kind kind = 0; kind < OBSTACLE_KINDS; kind++) {
        throng_world *world = kind == LATE_COLLIDER ? hall(1, 12) : calm_world(1);
        add_obstacle(world, kind, (vec2){0, 0}, (vec2){0.3f, 3}, 0);
        add_obstacle(world, kind, (vec2){-2.5f, 3}, (vec2){2.8f, 0.3f}, 0);
        add_obstacle(world, kind, (vec2){-2.5f, -3}, (vec2){2.8f, 0.3f}, 0);
        assert_true(walk_past(world, 0.5f).seconds < 15);
    }
}

// Adds a box, an L, or a row of crates with gaps of any width, at any angle.
static void add_random_obstacles(throng_world *world, dice *dice, obstacle_kind kind)
{
    float yaw = roll_below(dice, 3) ? roll_between(dice, 0, 6.28f) : 0, size = roll_between(dice, 1, 4);
    vec2 along = {sinf(yaw), cosf(yaw)}, across = {along.z, -along.x};
    int32_t layout = roll_below(dice, 3);
    if (layout == 0) {
        add_obstacle(world, kind, (vec2){0, 0}, (vec2){roll_between(dice, 0.1f, 3), size}, yaw);
    } else if (layout == 1) {
        add_obstacle(world, kind, (vec2){0, 0}, (vec2){0.3f, size}, yaw);
        add_obstacle(world, kind, vec2_scale(vec2_sub(along, across), size), (vec2){size, 0.3f}, yaw);
    } else {
        float spacing = roll_between(dice, 1, 2.1f);
        for (int i = -3; i <= 3; i++)
            add_obstacle(world, kind, vec2_scale(along, spacing * (float)i), (vec2){0.5f, 0.5f},
                         yaw + roll_between(dice, -0.3f, 0.3f));
    }
}

TEST(lone_agents_and_crowds_get_past_random_boxes_corners_and_rows)
{
    enum { CROWD = 40, SEEDS = 36 };
    for (int seed = 0; seed < SEEDS; seed++) {
        dice dice = (uint64_t)seed * 1000;
        obstacle_kind kind = (obstacle_kind)(seed % OBSTACLE_KINDS);
        int32_t count = roll_below(&dice, 2) ? CROWD : 1, past = 0;
        throng_world *world = kind == LATE_COLLIDER || roll_below(&dice, 2) ? hall(count, 13) : calm_world(count);
        add_random_obstacles(world, &dice, kind);
        throng_agent_id ids[CROWD];
        add_walkers(world, -22, roll_between(&dice, -2, 1), count, ids);
        order_to(world, ids, count, AT(21, 0, 0));
        for (int second = 0; second < 35 && past < count; second++) {
            run_steps(world, 60);
            past = 0;
            for (int32_t i = 0; i < count; i++) past += position_of(world, ids[i]).x > 12;
        }
        assert_that(past == count, "seed %d: %d of %d got past", seed, past, count);
        throng_world_destroy(world);
    }
}

TEST(an_agent_pushes_a_sliding_crate_until_it_jams_and_then_goes_round)
{
    throng_world *world = hall(1, 12);
    add_obstacle(world, LATE_COLLIDER, (vec2){2, 0}, (vec2){0.5f, 0.5f}, 0);
    throng_prop_def def = throng_default_prop_def(THRONG_PROP_SLIDING);
    def.position = AT(0, 1, 0);
    def.half_extents = AT(0.5f, 1, 2);
    throng_prop_id crate = add_prop(world, &def);
    throng_agent_id agent = add_walker(world, -3, 0);
    order_to(world, &agent, 1, AT(20, 0, 0));
    run_steps(world, 900);
    assert_near(prop_def(world, crate).position.x, 1, 0.1);
    assert_true(position_of(world, agent).x > 19);
    throng_world_destroy(world);
}

TEST(the_inspector_names_the_obstacle_that_an_agent_goes_round_or_cannot_pass)
{
    const char *const rounded[] = {"going round prop 0", "going round collider 3", "going round target 0"};
    const char *const stopping[] = {"leads into prop 0", "leads into collider 3"};
    for (obstacle_kind kind = 0; kind < OBSTACLE_KINDS; kind++) {
        throng_world *world = kind == BOX_TARGET ? calm_world(1) : hall(1, 12);
        add_obstacle(world, kind, (vec2){0, 0}, (vec2){0.5f, 8}, 0);
        throng_agent_id agent = add_walker(world, -3, 0);
        order_to(world, &agent, 1, AT(20, 0, 0));
        run_steps(world, 90);
        assert_why(world, agent, rounded[kind]);
        throng_world_destroy(world);
        if (kind == BOX_TARGET) continue;

        world = hall(1, 3);
        add_obstacle(world, kind, (vec2){0, 0}, (vec2){0.5f, 3}, 0);
        agent = add_walker(world, -3, 0);
        order_to(world, &agent, 1, AT(20, 0, 0));
        run_steps(world, 200);
        assert_vec3(position_of(world, agent), AT(-0.5f - BODY, 0, 0), 0.1);
        assert_why(world, agent, stopping[kind]);
        throng_world_destroy(world);
    }
}

TEST(the_inspector_names_a_guard_that_blocks_a_passage)
{
    throng_world *world = hall(2, 0.6f);
    throng_archetype_def heavy = dummy_def();
    heavy.immovable = true;
    throng_agent_id guard = add_agent(world, add_kind(world, &heavy), AT(0, 0, 0)), agent = add_walker(world, -3, 0);
    WRITE(world, guard, HOLD_POSITION, throng_bool, true);
    order_to(world, &agent, 1, AT(20, 0, 0));
    run_steps(world, 600);
    assert_why(world, agent, "position-holding agent 0 does not make way");
    throng_world_destroy(world);
}

TEST(the_inspector_names_a_hostile_or_a_box_target_that_closes_the_only_way)
{
    for (int is_hostile = 0; is_hostile < 2; is_hostile++) {
        throng_world *world = hall(2, 0.6f);
        throng_archetype_def foe = dummy_def();
        foe.layer = 1;
        foe.immovable = true;
        foe.attack.hostile_mask = 1;
        if (is_hostile)
            add_agent(world, add_kind(world, &foe), AT(0, 0, 0));
        else
            add_obstacle(world, BOX_TARGET, (vec2){0, 0}, (vec2){0.5f, 0.6f}, 0);
        throng_agent_id agent = add_walker(world, -3, 0);
        order_to(world, &agent, 1, AT(20, 0, 0));
        run_steps(world, 600);
        assert_why(world, agent, is_hostile ? "hostile agent 0 does not make way" : "leads into target 0");
        throng_world_destroy(world);
    }
}

TEST(a_fighter_goes_round_a_low_crate_to_its_hostile)
{
    throng_world *world = calm_world(2);
    throng_archetype_def def = throng_default_archetype_def(), foe = dummy_def();
    def.attack.swing.enabled = true;
    def.attack.hostile_mask = 2;
    foe.layer = 1;
    throng_prop_def crate = throng_default_prop_def(THRONG_PROP_KINEMATIC);
    crate.position = AT(0, 0.3f, 0);
    crate.half_extents = AT(0.5f, 0.3f, 2);
    add_prop(world, &crate);
    add_agent(world, add_kind(world, &def), AT(-2, 0, 0));
    add_agent(world, add_kind(world, &foe), AT(2, 0, 0));
    assert_true(damage_in(world, 300) > 0);
    throng_world_destroy(world);
}

TEST(the_inspector_remembers_an_order_that_failed_until_the_next)
{
    throng_world *world = calm_world(1);
    add_box(world, AT(-10, -1, -5), AT(10, 0, 5));
    add_wall(world, 0);
    bake(world);
    throng_agent_id agent = add_walker(world, -5, 0);
    order_to(world, &agent, 1, AT(5, 0, 0));
    run_steps(world, 400);
    assert_why(world, agent, "order failed");
    order_to(world, &agent, 1, AT(-5, 0, 0));
    run_steps(world, 400);
    assert_why(world, agent, "nothing to do");
    throng_world_destroy(world);
}

// Whether the inspector's sentence about an agent has some words in it.
static bool says(const throng_world *world, throng_agent_id agent, const char *words)
{
    throng_inspection panels = {.size = sizeof panels};
    assert_ok(throng_world_inspect(world, agent, &panels, NULL));
    return strstr(panels.why, words) != NULL;
}

TEST(the_inspector_tells_of_squeezing_past_making_way_and_going_back)
{
    throng_world *world = hall(2, 0.9f);
    throng_agent_id idler = add_walker(world, 0, 0), agent = add_walker(world, -3, 0);
    order_to(world, &agent, 1, AT(20, 0, 0));
    bool has_squeezed = false, has_made_way = false, has_gone_back = false;
    for (int step = 0; step < 400; step++) {
        run_steps(world, 1);
        has_squeezed |= says(world, agent, "squeezing past");
        has_made_way |= says(world, idler, "making way");
        has_gone_back |= has_made_way && says(world, idler, "going back to its place");
    }
    assert_true(has_squeezed && has_made_way && has_gone_back);
    throng_world_destroy(world);
}

TEST(agents_of_several_orders_back_out_together_and_the_inspector_says_so)
{
    throng_world *world = hall(4, 0.5f);
    throng_agent_id behind = add_walker(world, 4, 0), ahead = add_walker(world, 3, 0);
    throng_agent_id first = add_walker(world, -3, 0), second = add_walker(world, -4, 0);
    order_to(world, &behind, 1, AT(-20, 0, 0));
    order_to(world, &first, 1, AT(20, 0, 0));
    order_to(world, &second, 1, AT(18, 0, 0));
    order_to(world, &ahead, 1, AT(-18, 0, 0));
    bool has_backed = false;
    for (int step = 0; step < 600; step++) {
        run_steps(world, 1);
        has_backed |= says(world, ahead, "backing out of a narrow passage");
        assert_false(says(world, first, "backing out"));
    }
    assert_true(has_backed);
    assert_true(vec3_field(world, first, THRONG_AGENT_POSITION).x > 5);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_that_walks_dead_on_at_a_face_goes_round_its_nearer_end),
        cmocka_unit_test(an_agent_goes_round_a_round_target_that_is_exactly_in_its_way),
        cmocka_unit_test(an_agent_takes_the_longer_way_when_a_wall_closes_the_shorter),
        cmocka_unit_test(an_agent_backs_out_of_a_pocket),
        cmocka_unit_test(lone_agents_and_crowds_get_past_random_boxes_corners_and_rows),
        cmocka_unit_test(an_agent_pushes_a_sliding_crate_until_it_jams_and_then_goes_round),
        cmocka_unit_test(the_inspector_names_the_obstacle_that_an_agent_goes_round_or_cannot_pass),
        cmocka_unit_test(the_inspector_names_a_guard_that_blocks_a_passage),
        cmocka_unit_test(the_inspector_names_a_hostile_or_a_box_target_that_closes_the_only_way),
        cmocka_unit_test(a_fighter_goes_round_a_low_crate_to_its_hostile),
        cmocka_unit_test(the_inspector_remembers_an_order_that_failed_until_the_next),
        cmocka_unit_test(agents_of_several_orders_back_out_together_and_the_inspector_says_so),
        cmocka_unit_test(the_inspector_tells_of_squeezing_past_making_way_and_going_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
