// Answering attacks, calling for help, leashes, holding fire and ground, sight cones, and awareness that spreads.
#include "gameplay/common.h"
#include "support/bytes.h"

enum { RED, BLUE, SECOND = 60 };

// A soldier who stands still until it has a reason to move, and cannot be killed in a test's time.
static throng_archetype_def soldier(int32_t side)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.layer = side;
    def.health = 1e6f;
    def.behaviour.idle.enabled = false;
    def.attack.hostile_mask = 1u << (1 - side);
    def.attack.swing.enabled = true;
    return def;
}

static throng_agent_id add_one(throng_world *world, throng_archetype_def def, float x, float z)
{
    return add_agent(world, add_kind(world, &def), AT(x, 0, z));
}

// A blue agent that does nothing, and that the test moves.
static throng_agent_id add_bait(throng_world *world, float x, float z)
{
    throng_archetype_def def = dummy_def();
    def.layer = BLUE;
    def.health = 1e6f;
    return add_one(world, def, x, z);
}

static void hurt(throng_world *world, throng_agent_id victim, throng_ref attacker, float amount)
{
    throng_blow_def blow = throng_default_blow_def(amount);
    blow.source = attacker;
    assert_ok(throng_agent_damage(world, victim, &blow));
}

static void put(throng_world *world, throng_agent_id agent, throng_vec3 at)
{
    assert_ok(throng_agent_relocate(world, agent, at, 0));
}

static void send(throng_world *world, throng_agent_id agent, throng_vec3 to, bool engage)
{
    throng_order_def order = throng_default_order_def(to);
    order.engage = engage;
    assert_ok(throng_agents_order(world, &agent, 0, 1, &order, NULL));
}

static throng_inspection inspect(const throng_world *world, throng_agent_id agent)
{
    throng_inspection panels = {.size = sizeof panels};
    assert_ok(throng_world_inspect(world, agent, &panels, NULL));
    return panels;
}

static float awareness_of(const throng_world *world, throng_agent_id agent)
{
    return float_field(world, agent, THRONG_AGENT_AWARENESS);
}

// Runs steps, and returns the farthest that an agent gets from a point.
static float farthest_from(throng_world *world, throng_agent_id agent, throng_vec3 point, int32_t steps)
{
    float farthest = 0;
    for (int32_t step = 0; step < steps; step++) {
        run_steps(world, 1);
        farthest = fmaxf(farthest, apart(position_of(world, agent), point));
    }
    return farthest;
}

TEST(an_agent_goes_for_a_hostile_attacker_from_any_distance_until_it_forgets)
{
    for (int is_far = 0; is_far < 2; is_far++) {
        throng_world *world = small_world(2);
        throng_agent_id guard = add_one(world, soldier(RED), 0, 0), sniper = add_bait(world, is_far ? 500 : 20, 0);
        assert_near(farthest_from(world, guard, AT(0, 0, 0), SECOND), 0, 0);
        hurt(world, guard, throng_agent_ref(sniper), 1);
        run_steps(world, SECOND);
        assert_names(inspect(world, guard).stance.attacker, AGENT, sniper);
        assert_why(world, guard, "which attacked it");
        float dealt = damage_in(world, 9 * SECOND);
        assert_true(is_far ? dealt == 0 : dealt > 0);
        assert_near(position_of(world, guard).x, is_far ? 8 * 3.5 : 19, 1.2);
        assert_int_equal(inspect(world, guard).intent.state, is_far ? THRONG_STATE_IDLE : THRONG_STATE_FIGHTING);
        throng_world_destroy(world);
    }
}

TEST(a_plain_move_an_override_a_held_position_and_a_stance_each_keep_it_from_its_attacker)
{
    enum { ATTACK_MOVE, MOVE, OVERRIDE, HOLD, NO_RETALIATION, HOLD_FIRE, HOLD_GROUND, FRIENDLY_FIRE, CASES };
    for (int which = 0; which < CASES; which++) {
        throng_world *world = small_world(3);
        throng_archetype_def def = soldier(RED);
        if (which == NO_RETALIATION) def.behaviour.stance.retaliation_time = 0;
        def.behaviour.stance.hold_fire = which == HOLD_FIRE;
        def.behaviour.stance.hold_ground = which == HOLD_GROUND;
        throng_agent_id guard = add_one(world, def, 0, 0);
        throng_agent_id attacker = which == FRIENDLY_FIRE ? add_one(world, def, 20, 0) : add_bait(world, 20, 0);
        throng_target_id ordered = which == OVERRIDE ? add_prey(world, 0, 50) : (throng_target_id){0};
        WRITE(world, guard, TARGET_OVERRIDE, throng_target_id, ordered.index, ordered.generation);
        if (which <= MOVE) send(world, guard, AT(0, 0, 50), which == ATTACK_MOVE);
        if (which == HOLD) WRITE(world, guard, HOLD_POSITION, throng_bool, true);
        hurt(world, guard, throng_agent_ref(attacker), 1);
        run_steps(world, 2 * SECOND);
        assert_near(position_of(world, guard).x, which == ATTACK_MOVE ? 6 : 0, which == ATTACK_MOVE ? 1 : 0.01);
        if (which == HOLD) assert_why(world, guard, "stands its ground against");
        if (which == HOLD_FIRE) assert_why(world, guard, "holds its fire");
        throng_world_destroy(world);
    }
}

TEST(an_agent_between_two_attackers_keeps_to_one)
{
    throng_world *world = small_world(3);
    throng_agent_id guard = add_one(world, soldier(RED), 0, 0),
                    snipers[] = {add_bait(world, 20, 0), add_bait(world, -20, 0)};
    for (int shot = 0; shot < 8; shot++) {
        hurt(world, guard, throng_agent_ref(snipers[shot % 2]), 1);
        run_steps(world, SECOND / 2);
    }
    assert_true(position_of(world, guard).x > 12);
    throng_world_destroy(world);
}

TEST(prey_that_hurts_an_agent_is_hunted_unseen_but_draws_no_creep_off_its_lane)
{
    for (int has_lane = 0; has_lane < 2; has_lane++) {
        throng_world *world = small_world(1);
        throng_target_def nearer = throng_default_target_def();
        nearer.position.z = 30;
        nearer.destination = has_lane;
        assert_ok(throng_target_create(world, &nearer, NULL));
        throng_target_id sniper = add_prey(world, 90, 0);
        throng_archetype_def def = soldier(RED);
        def.behaviour.awareness.sight_distance = 10;
        throng_agent_id zombie = add_one(world, def, 0, 0);
        run_steps(world, SECOND);
        hurt(world, zombie, throng_target_ref(sniper), 1);
        run_steps(world, 6 * SECOND);
        assert_near(position_of(world, zombie).x, has_lane ? 0 : 6 * 3.5, has_lane ? 0.01 : 1);
        if (!has_lane) assert_why(world, zombie, "since that attacked it");
        run_steps(world, 6 * SECOND);
        if (!has_lane) assert_near(awareness_of(world, zombie), 0, 0);
        throng_world_destroy(world);
    }
}

TEST(a_call_reaches_the_friends_within_its_radius_and_no_further_and_the_dead_make_none)
{
    for (int kills = 0; kills < 2; kills++) {
        throng_world *world = small_world(8);
        throng_archetype_def def = soldier(RED);
        def.behaviour.stance.call_radius = 5;
        throng_archetype_id kind = add_kind(world, &def);
        throng_agent_id line[6], sniper = add_bait(world, 0, 40);
        for (int i = 0; i < COUNT_OF(line); i++) line[i] = add_agent(world, kind, AT(2.0f * (float)i, 0, 0));
        run_steps(world, 1);
        hurt(world, line[0], throng_agent_ref(sniper), kills ? 1e7f : 1);
        run_steps(world, 2 * SECOND);
        for (int i = 1; i < COUNT_OF(line); i++) assert_int_equal(position_of(world, line[i]).z > 4, !kills && i <= 2);
        throng_world_destroy(world);
    }
}

static throng_archetype_def leashed(float leash)
{
    throng_archetype_def def = soldier(RED);
    def.behaviour.stance.leash = leash;
    return def;
}

// Moves a bait along a straight line at 3 m/s, and returns the farthest that an agent gets from a point meanwhile.
static float lure(throng_world *world, throng_agent_id bait, throng_vec3 to, throng_agent_id agent, throng_vec3 point)
{
    throng_vec3 from = position_of(world, bait);
    float farthest = 0;
    for (int32_t step = 1, steps = (int32_t)(apart(from, to) / (3 * STEP)); step <= steps; step++) {
        put(world, bait, vec3_lerp(from, to, (float)step / (float)steps));
        farthest = fmaxf(farthest, farthest_from(world, agent, point, 1));
    }
    return farthest;
}

TEST(a_leashed_unit_chases_to_the_end_of_its_leash_and_comes_back_every_time)
{
    throng_world *world = small_world(2);
    throng_agent_id guard = add_one(world, leashed(10), 0, 0), bait = add_bait(world, 0, 0);
    for (int round = 0; round < 4; round++) {
        put(world, bait, AT(4, 0, 0));
        assert_near(lure(world, bait, AT(15, 0, 0), guard, AT(0, 0, 0)), 10.25, 0.25);
        throng_inspection panels = inspect(world, guard);
        assert_true(panels.intent.state == THRONG_STATE_RETURNING && panels.stance.has_post &&
                    !panels.intent.hostile.generation);
        assert_why(world, guard, "going back to its post");
        run_steps(world, 5 * SECOND);
        assert_int_equal(inspect(world, guard).intent.state, THRONG_STATE_IDLE);
        assert_near(float_field(world, guard, THRONG_AGENT_YAW), 0, 0.1);
        assert_near(apart(position_of(world, guard), AT(0, 0, 0)), 0, 0.2);
    }
    // It does not start after a hostile that it could not reach, and the game can give it a new post.
    put(world, guard, AT(50, 0, 0));
    throng_archetype_def short_leash = leashed(3);
    assert_ok(throng_archetype_set(world, (throng_archetype_id){2}, &short_leash));
    run_steps(world, 1);
    put(world, bait, AT(55, 0, 0));
    assert_near(farthest_from(world, guard, AT(50, 0, 0), 2 * SECOND), 0, 0.01);
    throng_world_destroy(world);
}

TEST(a_leashed_unit_comes_back_round_the_corners_that_it_chased_prey_round)
{
    throng_world *world = small_world(1);
    static const char *const rows[] = {"....#.......", "....#.......", "....#..##...",
                                       "....#..#....", ".......#....", ".......#...."};
    add_rows(world, AT(0, 0, 0), rows, COUNT_OF(rows));
    bake(world);
    throng_target_id prey = add_prey(world, 9, 5);
    throng_archetype_def def = leashed(12);
    def.behaviour.awareness.decay_time = 0.5f;
    throng_agent_id guard = add_one(world, def, 1, 1);
    run_steps(world, 8 * SECOND);
    assert_near(apart(position_of(world, guard), AT(9, 0, 5)), 1, 0.3);
    assert_ok(throng_target_destroy(world, prey));
    run_steps(world, 8 * SECOND);
    assert_near(apart(position_of(world, guard), AT(1, 0, 1)), 0, 0.2);
    throng_world_destroy(world);
}

TEST(a_leashed_unit_leaves_prey_beyond_its_leash_alone_and_comes_back_from_a_noise)
{
    throng_world *world = small_world(1);
    throng_target_id prey = add_prey(world, 12, 0);
    throng_agent_id guard = add_one(world, leashed(8), 0, 0);
    assert_near(farthest_from(world, guard, AT(0, 0, 0), 2 * SECOND), 0, 0);
    assert_why(world, guard, "beyond its leash");
    assert_ok(throng_target_set_position(world, prey, AT(6, 0, 0)));
    assert_true(damage_in(world, 3 * SECOND) > 0);
    assert_ok(throng_target_set_position(world, prey, AT(30, 0, 0)));
    assert_near(farthest_from(world, guard, AT(0, 0, 0), 6 * SECOND), 8.25, 0.25);
    assert_near(farthest_from(world, guard, AT(0, 0, 0), 2 * SECOND), 0, 0.2);
    throng_noise_def noise = throng_default_noise_def(AT(0, 0, 15), 20);
    assert_ok(throng_world_make_noise(world, &noise));
    assert_near(farthest_from(world, guard, AT(0, 0, 0), 7 * SECOND), 8.25, 0.25);
    assert_near(apart(position_of(world, guard), AT(0, 0, 0)), 0, 0.2);
    throng_world_destroy(world);
}

TEST(a_leashed_unit_on_the_march_goes_back_to_its_route)
{
    throng_world *world = small_world(2);
    throng_agent_id guard = add_one(world, leashed(8), 0, 0), bait = add_bait(world, 4, 20);
    send(world, guard, AT(0, 0, 60), true);
    run_steps(world, 4 * SECOND + SECOND / 2);
    assert_int_equal(inspect(world, guard).intent.state, THRONG_STATE_FIGHTING);
    throng_vec3 post = inspect(world, guard).stance.post;
    assert_near(post.z, 15, 1.5);
    lure(world, bait, AT(13, 0, 20), guard, post);
    assert_why(world, guard, "end of its leash");
    lure(world, bait, AT(40, 0, 20), guard, post);
    run_steps(world, 6 * SECOND);
    assert_near(apart(position_of(world, guard), AT(0, 0, 60)), 0, 0.5);
    throng_world_destroy(world);
}

TEST(a_leashed_block_goes_back_to_its_places)
{
    enum { COUNT = 64 };
    throng_world *world = small_world(COUNT + 1);
    throng_archetype_def def = leashed(10);
    def.attack.aggro_radius = 20;
    throng_archetype_id kind = add_kind(world, &def);
    throng_agent_id guards[COUNT], bait = add_bait(world, 6, 4);
    throng_vec3 posts[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int rank = i / 8, file = i % 8;
        guards[i] = add_agent(world, kind, posts[i] = AT(-1.2f * (float)rank, 0, 1.2f * (float)file));
    }
    run_steps(world, 3 * SECOND);
    lure(world, bait, AT(40, 0, 4), guards[0], posts[0]);
    run_steps(world, 10 * SECOND);
    int back = 0;
    for (int i = 0; i < COUNT; i++) back += apart(position_of(world, guards[i]), posts[i]) < 0.5f;
    assert_in_range(back, COUNT * 95 / 100, COUNT);
    throng_world_destroy(world);
}

TEST(a_unit_that_is_cut_off_from_its_post_takes_a_new_one)
{
    throng_world *world = small_world(2);
    throng_agent_id guard = add_one(world, leashed(10), 0, 0), bait = add_bait(world, 4, 0);
    lure(world, bait, AT(15, 0, 0), guard, AT(0, 0, 0));
    add_wall(world, 6);
    put(world, bait, AT(90, 0, 0));
    run_steps(world, 7 * SECOND);
    throng_inspection panels = inspect(world, guard);
    assert_int_equal(panels.intent.state, THRONG_STATE_IDLE);
    assert_near(panels.stance.post.x, 6 + BODY, 0.2);
    throng_world_destroy(world);
}

TEST(holding_fire_stops_every_attack_and_holding_ground_every_chase)
{
    for (int holds_fire = 0; holds_fire < 2; holds_fire++)
        for (int is_prey = 0; is_prey < 2; is_prey++)
            for (int is_near = 0; is_near < 2; is_near++) {
                throng_world *world = small_world(2);
                throng_archetype_def def = soldier(RED);
                def.attack.aggro_radius = 12;
                def.attack.ranged.enabled = true;
                def.attack.ranged.weapon.range = 5;
                def.behaviour.stance.hold_fire = holds_fire;
                def.behaviour.stance.hold_ground = !holds_fire;
                throng_agent_id guard = add_one(world, def, 0, 0);
                if (is_prey)
                    add_prey(world, is_near ? 4.9f : 8, 0);
                else
                    add_bait(world, is_near ? 4.9f : 8, 0);
                assert_int_equal(damage_in(world, 4 * SECOND) > 0, is_near && !holds_fire);
                assert_int_equal(position_of(world, guard).x > 0.01f, is_prey && holds_fire);
                send(world, guard, AT(0, 0, 5), false);
                run_steps(world, SECOND);
                assert_true(position_of(world, guard).z > 1);
                throng_world_destroy(world);
            }
}

TEST(an_order_to_attack_outranks_every_stance)
{
    throng_world *world = small_world(2);
    throng_archetype_def def = leashed(3);
    def.behaviour.stance.hold_fire = def.behaviour.stance.hold_ground = true;
    throng_agent_id guard = add_one(world, def, 0, 0);
    throng_order_def order = throng_default_order_def(AT(0, 0, 0));
    order.kind = THRONG_ORDER_ATTACK;
    order.victim = throng_agent_ref(add_bait(world, 15, 0));
    run_steps(world, 1);
    assert_ok(throng_agents_order(world, &guard, 0, 1, &order, NULL));
    assert_true(damage_in(world, 6 * SECOND) > 0);
    assert_near(position_of(world, guard).x, 14, 0.3);
    throng_world_destroy(world);
}

TEST(an_agent_takes_the_route_to_an_attacker_that_it_cannot_walk_straight_to)
{
    throng_world *world = small_world(2);
    static const char *const rows[] = {"....#.......", "....#.......", "....#.......",
                                       "....#.......", "............", "............"};
    add_rows(world, AT(0, 0, 0), rows, COUNT_OF(rows));
    bake(world);
    throng_agent_id guard = add_one(world, soldier(RED), 1, 1), sniper = add_bait(world, 11, 1);
    hurt(world, guard, throng_agent_ref(sniper), 1);
    run_steps(world, 1);
    assert_true(damage_in(world, 7 * SECOND) > 0);
    throng_world_destroy(world);
}

// The guard faces +Z, and a yaw is the bearing of what it may see.
TEST(a_cone_hides_the_prey_and_the_hostiles_outside_it)
{
    for (int is_prey = 0; is_prey < 2; is_prey++)
        for (int degrees = -175; degrees < 180; degrees += 25) {
            throng_world *world = small_world(2);
            throng_archetype_def def = soldier(RED);
            def.behaviour.awareness.sight_cone_deg = 120;
            throng_agent_id guard = add_one(world, def, 0, 0);
            vec2 at = vec2_scale(thg_direction_of_yaw((float)degrees * RADIANS_PER_DEGREE), 1.1f);
            throng_ref other = is_prey ? throng_target_ref(add_prey(world, at.x, at.z))
                                       : throng_agent_ref(add_bait(world, at.x, at.z));
            assert_int_equal(damage_in(world, 2 * SECOND) > 0, abs(degrees) < 60);
            if (is_prey && abs(degrees) > 60) assert_why(world, guard, "outside its sight cone");
            hurt(world, guard, other, 1);
            run_steps(world, 1);
            assert_true(damage_in(world, 2 * SECOND) > 0);
            throng_world_destroy(world);
        }
}

TEST(awareness_spreads_along_a_chain_stops_at_a_gap_and_dies_out)
{
    throng_world *world = small_world(8);
    throng_target_id prey = add_prey(world, -4, 0);
    throng_archetype_def def = soldier(RED);
    def.movement.max_speed = (throng_range){0, 0};
    def.behaviour.awareness.sight_distance = 5;
    def.behaviour.awareness.spread_radius = 3.5f;
    throng_archetype_id kind = add_kind(world, &def);
    throng_agent_id chain[8];
    for (int i = 0; i < COUNT_OF(chain); i++)
        chain[i] = add_agent(world, kind, AT(3.0f * (float)i + (i > 5 ? 1.0f : 0), 0, 0));
    run_steps(world, 2 * SECOND);
    for (int i = 0; i < COUNT_OF(chain); i++)
        assert_true(i > 5 ? awareness_of(world, chain[i]) == 0 : awareness_of(world, chain[i]) > 0.4f);
    assert_ok(throng_target_set_position(world, prey, AT(-50, 0, 0)));
    run_steps(world, 4 * SECOND);
    for (int i = 0; i < COUNT_OF(chain); i++) assert_near(awareness_of(world, chain[i]), 0, 0);
    throng_world_destroy(world);
}

// At each moment of a chase and a return, a save, a snapshot and a shift of the origin all lead to the same end.
TEST(a_chase_and_a_return_survive_saves_snapshots_recordings_and_origin_shifts)
{
    throng_world *world = small_world(4), *loaded = small_world(4);
    throng_archetype_def def = leashed(6);
    def.behaviour.stance.call_radius = 3;
    throng_agent_id guard = add_one(world, def, 0, 0), helper = add_one(world, def, 0, 2),
                    sniper = add_bait(world, 30, 0);
    bytes tape = {0};
    throng_recording_def recording = recording_to(&tape);
    assert_ok(throng_world_start_recording(world, &recording));
    hurt(world, guard, throng_agent_ref(sniper), 1);
    throng_snapshot *snapshot = NULL;
    int seen_returning = 0;
    for (int moment = 0; moment < 10; moment++) {
        bytes saved = save_of(world);
        assert_ok(throng_world_load(loaded, saved.data, saved.size));
        free(saved.data);
        assert_ok(throng_world_snapshot(world, &snapshot));
        run_steps(world, 7);
        assert_ok(throng_world_restore(world, snapshot));
        run_steps(world, SECOND / 2);
        run_steps(loaded, SECOND / 2);
        assert_int_equal(throng_world_hash(loaded), throng_world_hash(world));
        seen_returning += inspect(world, helper).intent.state == THRONG_STATE_RETURNING;
        assert_ok(throng_world_shift_origin(world, (throng_vec2){0, 64}));
    }
    assert_true(seen_returning >= 2);
    assert_near(apart(position_of(world, helper), AT(0, 0, 2 - 640)), 0, 0.2);
    assert_ok(throng_world_stop_recording(world));
    throng_replay *replay;
    throng_world_def host = small_world_def(4);
    assert_ok(throng_replay_create(&host, tape.data, tape.size, &replay, NULL));
    while (throng_replay_step(replay, NULL) == THRONG_OK) continue;
    assert_int_equal(throng_world_hash(throng_replay_world(replay)), throng_world_hash(world));
    throng_replay_destroy(replay);
    free(tape.data);
    throng_snapshot_destroy(snapshot);
    throng_world_destroy(loaded);
    throng_world_destroy(world);
}

static void note_radius(throng_vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context)
{
    assert_true(centre.y == 0 && colour);
    *(float *)context += radius * (to_yaw - from_yaw) / (2 * PI);
}

TEST(the_overlay_draws_the_cone_the_leash_and_a_call)
{
    throng_world *world = small_world(2);
    throng_archetype_def def = leashed(100);
    def.behaviour.stance.call_radius = 10;
    def.behaviour.awareness.sight_distance = 4;
    def.behaviour.awareness.sight_cone_deg = 90;
    throng_agent_id guard = add_one(world, def, 0, 0);
    hurt(world, guard, throng_agent_ref(add_bait(world, 30, 0)), 1);
    run_steps(world, 1);
    float turns = 0;
    throng_overlay_def overlays = throng_default_overlay_def();
    overlays.stance = true;
    overlays.hooks = (throng_overlay_hooks){.arc = note_radius, .context = &turns};
    assert_ok(throng_world_draw_overlays(world, &overlays, &guard, 0, 1, NULL));
    assert_near(turns, 100 + 10 + 4 / 4.0, 1e-3);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_goes_for_a_hostile_attacker_from_any_distance_until_it_forgets),
        cmocka_unit_test(a_plain_move_an_override_a_held_position_and_a_stance_each_keep_it_from_its_attacker),
        cmocka_unit_test(an_agent_between_two_attackers_keeps_to_one),
        cmocka_unit_test(prey_that_hurts_an_agent_is_hunted_unseen_but_draws_no_creep_off_its_lane),
        cmocka_unit_test(a_call_reaches_the_friends_within_its_radius_and_no_further_and_the_dead_make_none),
        cmocka_unit_test(a_leashed_unit_chases_to_the_end_of_its_leash_and_comes_back_every_time),
        cmocka_unit_test(a_leashed_unit_comes_back_round_the_corners_that_it_chased_prey_round),
        cmocka_unit_test(a_leashed_unit_leaves_prey_beyond_its_leash_alone_and_comes_back_from_a_noise),
        cmocka_unit_test(a_leashed_unit_on_the_march_goes_back_to_its_route),
        cmocka_unit_test(a_leashed_block_goes_back_to_its_places),
        cmocka_unit_test(a_unit_that_is_cut_off_from_its_post_takes_a_new_one),
        cmocka_unit_test(holding_fire_stops_every_attack_and_holding_ground_every_chase),
        cmocka_unit_test(an_order_to_attack_outranks_every_stance),
        cmocka_unit_test(an_agent_takes_the_route_to_an_attacker_that_it_cannot_walk_straight_to),
        cmocka_unit_test(a_cone_hides_the_prey_and_the_hostiles_outside_it),
        cmocka_unit_test(awareness_spreads_along_a_chain_stops_at_a_gap_and_dies_out),
        cmocka_unit_test(a_chase_and_a_return_survive_saves_snapshots_recordings_and_origin_shifts),
        cmocka_unit_test(the_overlay_draws_the_cone_the_leash_and_a_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
