// The recycler's seven rules, one at a time. The player stands at the origin and faces +Z, and nobody else moves.
#include "gameplay/common.h"

#include <stdio.h>

enum { TICK = 15 };

// The recycler has no grace time and no quota, and there is room ahead for every agent.
static throng_world *open_ground(int32_t capacity)
{
    throng_world *world = dummy_world(capacity);
    add_prey(world, 0, 0);
    throng_settings settings = settings_of(world);
    settings.recycler.enabled = true;
    settings.recycler.grace_time = settings.recycler.keep_behind_quota = 0;
    settings.recycler.front_distance = (throng_range){14, 24};
    settings.recycler.max_per_tick = capacity;
    assert_ok(throng_world_set_settings(world, &settings));
    return world;
}

// Runs a tick, and returns how many it relocated.
static int32_t tick(throng_world *world)
{
    for (int step = 1; step < TICK; step++) {
        run_steps(world, 1);
        assert_int_equal(EVENTS(world, relocations).count, 0);
    }
    run_steps(world, 1);
    return EVENTS(world, relocations).count;
}

static int32_t ticks_until_one_moves(throng_world *world)
{
    int32_t count = 1;
    while (count < 40 && !tick(world)) count++;
    return count;
}

static throng_vec3 spot(const throng_world *world, int32_t index)
{
    return EVENT(world, relocations, population, index)->position;
}

static throng_recycler_counts counts_of(const throng_world *world)
{
    throng_recycler_counts counts = {.size = sizeof counts};
    assert_ok(throng_world_get_recycler_counts(world, &counts, NULL));
    return counts;
}

static void look_at(throng_world *world, float x, float z, float side)
{
    throng_view view = view_from_above(x, z, side);
    assert_ok(throng_world_set_views(world, &view, 0, 1));
}

static void add_stragglers(throng_world *world, int32_t count)
{
    free(add_block(world, AT(-10, 0, -90), count, 20, 1));
}

TEST(rule_1_an_agent_within_the_combat_or_the_support_radius_is_no_candidate)
{
    for (int by_combat = 0; by_combat < 2; by_combat++) {
        throng_world *world = open_ground(2);
        SET(world, recycler.support_radius, by_combat ? 5 : 13);
        SET(world, recycler.combat_radius, by_combat ? 13 : 5);
        add_walker(world, 0, -12.9f);
        throng_agent_id outside = add_walker(world, 13.1f, 0);
        assert_int_equal(tick(world), 1);
        assert_true(SAME_ID(EVENT(world, relocations, population, 0)->agent, outside) &&
                    counts_of(world).candidates == 1);
        throng_world_destroy(world);
    }
}

TEST(rule_1_coming_within_them_resets_the_time_off_screen)
{
    throng_world *world = open_ground(1);
    SET(world, recycler.grace_time, 1);
    throng_agent_id agent = add_walker(world, 0, -50);
    for (int i = 0; i < 4; i++) assert_int_equal(tick(world), 0);
    assert_ok(throng_agent_relocate(world, agent, AT(0, 0, -20), 1));
    assert_int_equal(tick(world), 0);
    assert_ok(throng_agent_relocate(world, agent, AT(0, 0, -50), 1));
    assert_int_equal(ticks_until_one_moves(world), 5);
    throng_world_destroy(world);
}

TEST(rule_2_a_candidate_has_been_out_of_every_view_for_the_grace_time)
{
    throng_world *world = open_ground(1);
    SET(world, recycler.grace_time, 1);
    add_walker(world, 0, -50);
    for (int i = 0; i < 4; i++) assert_int_equal(tick(world), 0);
    // Only the agent's shoulder is in the second view.
    const throng_view views[] = {view_from_above(500, 0, 10), view_from_above(5.3f, -50, 10)};
    assert_ok(throng_world_set_views(world, views, sizeof *views, 2));
    for (int i = 0; i < 8; i++) assert_int_equal(tick(world), 0);
    assert_ok(throng_world_set_views(world, views, sizeof *views, 1));
    // The agent may have been in view until just before the first of these ticks.
    assert_int_equal(ticks_until_one_moves(world), 5);
    throng_world_destroy(world);
}

TEST(without_require_offscreen_neither_views_nor_the_grace_time_count)
{
    throng_world *world = open_ground(1);
    SET(world, recycler.grace_time, 10);
    SET(world, recycler.require_offscreen, false);
    add_walker(world, 0, -50);
    look_at(world, 0, 0, 200);
    assert_int_equal(tick(world), 1);
    throng_world_destroy(world);
}

TEST(rule_3_the_highest_score_goes_first)
{
    // With radii of 25 and 45 m the agents score 0.25, 0.6, 0.75, 0.95, 1.45, 2, 2 and 2.5. Of equals the first spawned
    // wins.
    const float along_z[] = {30, -27, 40, 44, -44, 46, 300, -46};
    const uint32_t order[] = {7, 5, 6, 4, 3, 2, 1, 0};
    for (int at_once = 0; at_once < 2; at_once++) {
        throng_world *world = open_ground(8);
        SET(world, recycler.max_per_tick, at_once ? 8 : 1);
        for (int i = 0; i < 8; i++) add_walker(world, 0, along_z[i]);
        for (int i = 0; i < 8; i++) {
            if (!at_once || i == 0) tick(world);
            assert_int_equal(EVENT(world, relocations, population, at_once ? i : 0)->agent.index, order[i]);
        }
        throng_world_destroy(world);
    }
}

TEST(rule_3_holds_among_more_candidates_than_a_tick_keeps)
{
    throng_world *world = open_ground(400);
    SET(world, recycler.max_per_tick, 3);
    SET(world, recycler.max_failures_per_tick, 1);
    SET(world, recycler.recycle_radius, 1000);
    for (int i = 0; i < 400; i++) add_walker(world, 30 + (float)(i * 37 % 400), 1);
    assert_int_equal(tick(world), 3);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(EVENT(world, relocations, population, (int32_t)i)->agent.index * 37 % 400, 399 - i);
    throng_world_destroy(world);
}

TEST(rule_4_the_quota_stays_behind)
{
    // Of 20 agents, 12 are far behind, 2 near behind, and 6 far ahead.
    const struct {
        float quota;
        int32_t kept;
    } cases[] = {{0, 2}, {0.2f, 4}, {0.21f, 5}, {0.6f, 12}, {1, 14}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        throng_world *world = open_ground(20);
        SET(world, recycler.keep_behind_quota, cases[i].quota);
        add_stragglers(world, 12);
        add_walkers(world, 0, -5, 2, NULL);
        add_walkers(world, 0, 60, 6, NULL);
        assert_int_equal(tick(world), 20 - cases[i].kept);
        assert_int_equal(counts_of(world).kept_behind, cases[i].kept - 2);
        assert_int_equal(tick(world), 0);
        throng_world_destroy(world);
    }
}

TEST(rule_5_spots_are_uniform_in_distance_and_in_angle)
{
    enum { COUNT = 800 };
    throng_world *world = open_ground(COUNT);
    SET(world, recycler.front_distance, ((throng_range){100, 900}));
    SET(world, recycler.front_arc_deg, 80);
    add_stragglers(world, COUNT);
    assert_int_equal(tick(world), COUNT);
    int32_t quarters[2][4] = {{0}};
    for (int32_t i = 0; i < COUNT; i++) {
        throng_vec3 at = spot(world, i);
        const float shares[] = {(hypotf(at.x, at.z) - 100) / 800,
                                atan2f(at.x, at.z) / (80 * RADIANS_PER_DEGREE) + 0.5f};
        for (int which = 0; which < 2; which++) {
            assert_true(shares[which] >= 0 && shares[which] < 1);
            quarters[which][(int)(4 * shares[which])]++;
        }
    }
    for (int kind = 0; kind < 2; kind++)
        for (int i = 0; i < 4; i++) assert_near(quarters[kind][i], COUNT / 4.0, 40);
    throng_world_destroy(world);
}

TEST(rule_5_spots_lie_in_a_band_and_distances_that_are_out_of_order_are_pushed_outward)
{
    const struct {
        float combat_radius, recycle_radius;
        throng_range given, used;
    } cases[] = {{12, 45, throng_default_settings().recycler.front_distance, {30, 40}},
                 {12, 45, {5, 20}, {12, 20}},
                 {12, 45, {30, 20}, {30, 30}},
                 {12, 5, {14, 24}, {14, 24}},
                 {60, 45, {14, 24}, {60, 60}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        enum { COUNT = 30 };
        throng_world *world = open_ground(COUNT);
        SET(world, recycler.combat_radius, cases[i].combat_radius);
        SET(world, recycler.recycle_radius, cases[i].recycle_radius);
        SET(world, recycler.front_distance, cases[i].given);
        assert_near(settings_of(world).recycler.front_distance.min, cases[i].given.min, 0);
        add_stragglers(world, COUNT);
        assert_int_equal(tick(world), COUNT);
        float nearest = INFINITY, farthest = 0;
        for (int32_t agent = 0; agent < COUNT; agent++) {
            nearest = fminf(nearest, apart(spot(world, agent), AT(0, 0, 0)));
            farthest = fmaxf(farthest, apart(spot(world, agent), AT(0, 0, 0)));
        }
        float tolerance = (cases[i].used.max - cases[i].used.min) / 8;
        assert_near(nearest, cases[i].used.min + tolerance, tolerance + 1e-3);
        assert_near(farthest, cases[i].used.max - tolerance, tolerance + 1e-3);
        throng_world_destroy(world);
    }
}

TEST(rule_6_no_spot_is_within_the_combat_radius_of_any_player)
{
    throng_world *world = open_ground(40);
    add_prey(world, 0, 20);
    add_stragglers(world, 40);
    int32_t moved = tick(world);
    assert_true(moved > 30 && counts_of(world).too_near > 0);
    for (int32_t i = 0; i < moved; i++) assert_true(apart(spot(world, i), AT(0, 0, 20)) >= 11.99f);
    throng_world_destroy(world);
}

TEST(rule_6_no_spot_is_in_the_padded_viewport)
{
    throng_world *world = open_ground(100);
    SET(world, recycler.viewport_padding, 0.25f);
    SET(world, recycler.max_placement_attempts, 64);
    look_at(world, 0, 15, 12);
    add_stragglers(world, 100);
    assert_int_equal(tick(world), 100);
    float nearest = INFINITY;
    for (int32_t i = 0; i < 100; i++)
        nearest = fminf(nearest, fmaxf(fabsf(spot(world, i).x), fabsf(spot(world, i).z - 15)));
    assert_true(nearest >= 9 + BODY && nearest < 10 && counts_of(world).on_screen > 0);
    throng_world_destroy(world);
}

// The ground ends at an X of -5, and a wall at an X of 5 shuts off what is beyond it.
TEST(rule_6_no_spot_is_unwalkable_unreachable_or_occupied)
{
    throng_world *world = open_ground(60);
    SET(world, recycler.max_placement_attempts, 256);
    add_box(world, AT(-5, -1, -40), AT(30, 0, 30));
    add_box(world, AT(5, 0, -40), AT(5.5f, 9, 30));
    bake(world);
    free(add_block(world, AT(-4, 0, -38), 60, 8, 1));
    assert_int_equal(tick(world), 60);
    for (int32_t i = 0; i < 60; i++) {
        assert_true(spot(world, i).x > -5 && spot(world, i).x < 5 - 0.9f * BODY);
        for (int32_t other = 0; other < i; other++)
            assert_true(apart(spot(world, i), spot(world, other)) > 2 * BODY - 1e-3f);
    }
    throng_recycler_counts counts = counts_of(world);
    assert_true(counts.unwalkable > 0 && counts.unreachable > 0 && counts.occupied > 0);
    throng_world_destroy(world);
}

TEST(rule_6_a_candidate_waits_for_a_later_tick_after_its_attempts)
{
    throng_world *world = open_ground(3);
    SET(world, recycler.max_placement_attempts, 5);
    look_at(world, 0, 0, 60);
    add_stragglers(world, 3);
    assert_int_equal(tick(world), 0);
    assert_true(counts_of(world).on_screen == 15 && counts_of(world).unplaced == 3);
    assert_ok(throng_world_set_views(world, NULL, 0, 0));
    assert_int_equal(tick(world), 3);
    throng_world_destroy(world);
}

TEST(rule_7_a_tick_ends_after_so_many_successes_and_failures_do_not_count)
{
    throng_world *world = open_ground(100);
    SET(world, recycler.max_per_tick, 10);
    SET(world, recycler.max_placement_attempts, 1);
    look_at(world, -25, 20, 50);
    add_stragglers(world, 100);
    for (int i = 0; i < 3; i++) assert_int_equal(tick(world), 10);
    throng_recycler_counts counts = counts_of(world);
    assert_true(counts.unplaced > 10 && counts.recycled == 30 && counts.ticks == 3 &&
                counts.candidates == 100 + 90 + 80);
    throng_world_destroy(world);
}

// Moves the player for a second, and returns the way from it to where a straggler is then put.
static throng_vec3 forward_after(throng_world *world, throng_vec3 velocity)
{
    throng_target_id player;
    throng_target_def def = throng_default_target_def();
    throng_targets_list(world, &player, 1);
    assert_ok(throng_target_get(world, player, &def, NULL));
    for (int step = 0; step < 4 * TICK; step++) {
        if (step == 3 * TICK) add_walker(world, 0, -500);
        def.position = vec3_add(def.position, vec3_scale(velocity, STEP));
        assert_ok(throng_target_set_position(world, player, def.position));
        run_steps(world, 1);
    }
    assert_ok(throng_agent_despawn(world, EVENT(world, relocations, population, 0)->agent));
    return vec3_normalize(vec3_sub(spot(world, 0), def.position));
}

TEST(forward_is_the_smoothed_travel_held_at_rest_or_else_the_facing)
{
    throng_world *world = open_ground(1);
    SET(world, recycler.front_arc_deg, 0);
    assert_vec3(forward_after(world, AT(-4, 0, 0)), AT(-1, 0, 0), 1e-3);
    assert_vec3(forward_after(world, AT(0, 0, 0)), AT(-1, 0, 0), 1e-3);
    throng_vec3 turning = forward_after(world, AT(0, 0, -4));
    assert_true(turning.z < -0.95f && turning.x < -0.01f);
    SET(world, recycler.use_facing, true);
    assert_vec3(forward_after(world, AT(4, 0, 0)), AT(0, 0, 1), 1e-3);
    throng_world_destroy(world);
}

TEST(masks_say_who_is_moved_and_who_is_a_player_and_any_player_protects)
{
    throng_world *world = open_ground(3);
    throng_archetype_def boss = dummy_def();
    boss.layer = 1;
    add_agent(world, add_kind(world, &boss), AT(0, 0, -90));
    throng_target_def other = throng_default_target_def();
    other.position.x = 200;
    other.layer = 1;
    assert_ok(throng_target_create(world, &other, NULL));
    add_walker(world, 210, 0);
    SET(world, recycler.mask, 1);
    assert_int_equal(tick(world), 0);
    add_walker(world, 250, 0);
    assert_true(tick(world) == 1 && apart(spot(world, 0), other.position) <= 24);
    SET(world, recycler.player_mask, 1);
    assert_int_equal(tick(world), 2);
    throng_world_destroy(world);
}

TEST(relocating_keeps_the_id_and_the_state_and_respawning_resets_them)
{
    for (throng_recycle_mode mode = 0; mode < 2; mode++) {
        throng_world *world = open_ground(1);
        SET(world, recycler.mode, mode);
        throng_agent_id agent = add_walker(world, 0, -90);
        throng_blow_def blow = throng_default_blow_def(30);
        assert_ok(throng_agent_damage(world, agent, &blow));
        assert_ok(throng_agent_write(world, agent, THRONG_AGENT_USER_DATA, &(uint64_t){42}));
        bool respawns = mode == THRONG_RECYCLE_RESPAWN;
        assert_int_equal(tick(world), !respawns);
        assert_int_equal(throng_agent_alive(world, agent), !respawns);
        assert_true(EVENTS(world, despawns).count == respawns && EVENTS(world, spawns).count == respawns);
        const throng_population_event *arrival =
            respawns ? EVENT(world, spawns, population, 0) : EVENT(world, relocations, population, 0);
        assert_true(arrival->user_data == 42 && position_of(world, arrival->agent).z > 0);
        assert_near(health_of(world, arrival->agent), respawns ? WHOLE : 70, 0);
        throng_world_destroy(world);
    }
}

typedef struct arcs {
    int count;
    float radii[5], sweeps[5];
    float filled_area;
    char labels[80];
} arcs;

static void note_arc(throng_vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context)
{
    arcs *seen = context;
    assert_true(centre.x == 0 && centre.z == 0 && colour && seen->count < COUNT_OF(seen->radii));
    seen->radii[seen->count] = radius;
    seen->sweeps[seen->count++] = (to_yaw - from_yaw) / RADIANS_PER_DEGREE;
}

// The area is positive for corners that run anticlockwise as seen from above.
static void note_fill(const throng_vec3 *corners, int32_t count, uint32_t colour, void *context)
{
    assert_true((colour & 0xff) < 0x80);
    for (int32_t i = 0; i < count; i++) {
        throng_vec3 from = corners[i], to = corners[(i + 1) % count];
        ((arcs *)context)->filled_area += (from.z * to.x - from.x * to.z) / 2;
    }
}

static void note_label(throng_vec3 at, const char *text, uint32_t colour, void *context)
{
    arcs *seen = context;
    size_t length = strlen(seen->labels);
    assert_true(colour && at.y == 0);
    (void)snprintf(seen->labels + length, sizeof seen->labels - length, "%s;", text);
}

TEST(the_overlay_shows_the_three_zones_and_the_arc)
{
    throng_world *world = open_ground(1);
    arcs seen = {0};
    throng_overlay_def def = throng_default_overlay_def();
    def.recycler = true;
    def.hooks = (throng_overlay_hooks){.arc = note_arc, .fill = note_fill, .label = note_label, .context = &seen};
    assert_ok(throng_world_draw_overlays(world, &def, NULL, 0, 0, NULL));
    const float radii[] = {12, 25, 45, 14, 24};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        assert_near(seen.radii[i], radii[i], 0);
        assert_near(seen.sweeps[i], i < 3 ? 360 : 140, 1e-3);
    }
    assert_near(seen.filled_area, PI * (24 * 24 - 14 * 14) * 140 / 360, 1);
    assert_string_equal(seen.labels, "combat;support;recycle;placement;forward (travel);");
    throng_world_destroy(world);
}

TEST(bad_views_are_refused)
{
    throng_world *world = open_ground(1);
    throng_view view = view_from_above(0, 0, 10);
    assert_refused(world, throng_world_set_views(world, &view, 0, THRONG_MAX_VIEWS + 1), THRONG_ERROR_LIMIT, "16");
    view.matrix[7] = NAN;
    assert_refused(world, throng_world_set_views(world, &view, 0, 1), THRONG_ERROR_ARGUMENT, "views[0]");
    throng_world_destroy(world);
}

TEST(a_player_that_holds_no_slot_protects_those_near_it_and_is_served)
{
    throng_world *world = open_ground(2);
    SET(world, targeting.max_active_targets, 1);
    throng_target_def second = throng_default_target_def();
    second.position.x = 500;
    second.priority = 0.001f;
    throng_target_id unchased;
    assert_ok(throng_target_create(world, &second, &unchased));
    add_walker(world, 503, 0);
    throng_agent_id straggler = add_walker(world, 500, -90);
    assert_int_equal(tick(world), 1);
    throng_target_state state = {.size = sizeof state};
    assert_ok(throng_target_get_state(world, unchased, &state, NULL));
    assert_int_equal(state.slot, -1);
    assert_true(apart(position_of(world, straggler), second.position) < 25);
    throng_world_destroy(world);
}

TEST(pickups_pillars_guards_and_those_under_orders_stay_where_they_are)
{
    throng_world *world = open_ground(5);
    throng_archetype_def pickup = dummy_def(), pillar = dummy_def();
    pickup.passive = pillar.immovable = true;
    add_agent(world, add_kind(world, &pickup), AT(0, 0, -90));
    add_agent(world, add_kind(world, &pillar), AT(2, 0, -90));
    WRITE(world, add_walker(world, 4, -90), HOLD_POSITION, throng_bool, true);
    throng_agent_id sent = add_walker(world, 6, -90), straggler = add_walker(world, 8, -90);
    throng_order_def order = throng_default_order_def(AT(0, 0, -200));
    assert_ok(throng_agents_order(world, &sent, 0, 1, &order, NULL));
    assert_int_equal(tick(world), 1);
    assert_true(SAME_ID(EVENT(world, relocations, population, 0)->agent, straggler));
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rule_1_an_agent_within_the_combat_or_the_support_radius_is_no_candidate),
        cmocka_unit_test(rule_1_coming_within_them_resets_the_time_off_screen),
        cmocka_unit_test(rule_2_a_candidate_has_been_out_of_every_view_for_the_grace_time),
        cmocka_unit_test(without_require_offscreen_neither_views_nor_the_grace_time_count),
        cmocka_unit_test(rule_3_the_highest_score_goes_first),
        cmocka_unit_test(rule_3_holds_among_more_candidates_than_a_tick_keeps),
        cmocka_unit_test(rule_4_the_quota_stays_behind),
        cmocka_unit_test(rule_5_spots_are_uniform_in_distance_and_in_angle),
        cmocka_unit_test(rule_5_spots_lie_in_a_band_and_distances_that_are_out_of_order_are_pushed_outward),
        cmocka_unit_test(rule_6_no_spot_is_within_the_combat_radius_of_any_player),
        cmocka_unit_test(rule_6_no_spot_is_in_the_padded_viewport),
        cmocka_unit_test(rule_6_no_spot_is_unwalkable_unreachable_or_occupied),
        cmocka_unit_test(rule_6_a_candidate_waits_for_a_later_tick_after_its_attempts),
        cmocka_unit_test(rule_7_a_tick_ends_after_so_many_successes_and_failures_do_not_count),
        cmocka_unit_test(forward_is_the_smoothed_travel_held_at_rest_or_else_the_facing),
        cmocka_unit_test(masks_say_who_is_moved_and_who_is_a_player_and_any_player_protects),
        cmocka_unit_test(relocating_keeps_the_id_and_the_state_and_respawning_resets_them),
        cmocka_unit_test(the_overlay_shows_the_three_zones_and_the_arc),
        cmocka_unit_test(bad_views_are_refused),
        cmocka_unit_test(a_player_that_holds_no_slot_protects_those_near_it_and_is_served),
        cmocka_unit_test(pickups_pillars_guards_and_those_under_orders_stay_where_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
