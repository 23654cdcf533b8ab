// The instance buffer, and cameras.
#include "base/hash.h"
#include "gameplay/common.h"

enum { ROOM = 256 };
static throng_instance drawn[ROOM];

static int32_t draw_with(throng_world *world, throng_instance_def def)
{
    int32_t count;
    assert_ok(throng_write_instances(world, &def, drawn, ROOM, &count, NULL));
    return count;
}

static throng_instance draw_one(throng_world *world)
{
    assert_int_equal(draw_with(world, throng_default_instance_def()), 1);
    return drawn[0];
}

static throng_world *runner_world(throng_agent_id *runner)
{
    throng_world *world = small_world(2);
    add_prey(world, 30, 0);
    *runner = add_walker(world, 0, 0);
    return world;
}

TEST(an_agent_is_drawn_between_its_last_two_steps_past_the_last_or_at_it)
{
    const float shares[] = {[THRONG_INTERPOLATE] = 0.25f, [THRONG_EXTRAPOLATE] = 1.25f, [THRONG_NO_INTERPOLATION] = 1};
    for (throng_interpolation mode = 0; mode < COUNT_OF(shares); mode++) {
        throng_agent_id runner;
        throng_world *world = runner_world(&runner);
        run_steps(world, 6);
        throng_vec3 before = position_of(world, runner);
        float yaw = float_field(world, runner, THRONG_AGENT_YAW);
        assert_ok(throng_world_advance(world, 1.25f * STEP));
        float turned = float_field(world, runner, THRONG_AGENT_YAW) - yaw;
        assert_true(turned > 0.05f && apart(before, position_of(world, runner)) > 0.03f);
        throng_instance_def def = throng_default_instance_def();
        def.interpolation = mode;
        draw_with(world, def);
        assert_vec3(drawn->position, vec3_lerp(before, position_of(world, runner), shares[mode]), 1e-4);
        assert_near(drawn->yaw, yaw + turned * shares[mode], 2e-3);
        throng_world_destroy(world);
    }
}

TEST(a_runner_is_drawn_at_an_even_speed_at_any_frame_rate_and_its_feet_do_not_slide)
{
    const float rates[] = {24, 60, 144};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        throng_agent_id runner;
        throng_world *world = runner_world(&runner);
        assert_int_equal(draw_one(world).animation, THRONG_ANIMATION_IDLE);
        run_steps(world, 60);
        float speed = vec3_field(world, runner, THRONG_AGENT_VELOCITY).x;
        throng_instance last = draw_one(world);
        for (int frame = 0; frame < 100; frame++) {
            assert_ok(throng_world_advance(world, 1 / rates[i]));
            throng_instance now = draw_one(world);
            float walked = now.position.x - last.position.x;
            assert_near(walked, speed / rates[i], 1e-3);
            assert_true(now.animation == THRONG_ANIMATION_MOVE && now.phase >= 0 && now.phase < 1);
            assert_near(fmodf(now.phase - last.phase + 1, 1), walked / throng_default_archetype_def().animation.stride,
                        1e-4);
            last = now;
        }
        throng_world_destroy(world);
    }
}

TEST(a_spawn_or_a_relocation_does_not_streak)
{
    throng_agent_id runner;
    throng_world *world = runner_world(&runner);
    for (int jump = 0; jump < 4; jump++) {
        for (int frame = 0; frame < 20; frame++) {
            assert_ok(throng_world_advance(world, 0.7f * STEP));
            draw_one(world);
        }
        throng_vec3 to = AT(0, 0, 9 * (float)(jump + 1));
        assert_ok(jump < 2 ? throng_agent_relocate(world, runner, to, 1) : throng_agent_despawn(world, runner));
        if (jump >= 2) runner = add_agent(world, WALKER, to);
        if (jump % 2) run_steps(world, 1);
        assert_vec3(draw_one(world).position, to, 0.01);
    }
    throng_world_destroy(world);
}

// A crowd packs round prey that shakes. Returns the mean change of the drawn velocity, and the furthest offset.
static float jostle(float smoothing, float max_offset, float *furthest, uint64_t *hash)
{
    enum { COUNT = 200 };
    throng_world *world = small_world(COUNT);
    throng_target_id prey = add_prey(world, 0, 0);
    add_walkers(world, -4.5f, -9.5f, COUNT, NULL);
    run_steps(world, 120);
    throng_instance_def def = throng_default_instance_def();
    def.interpolation = THRONG_NO_INTERPOLATION;
    def.smoothing = smoothing;
    def.max_offset = max_offset;
    throng_vec3 last[COUNT] = {{0}}, moves[COUNT] = {{0}};
    float shaking = 0;
    *furthest = 0;
    for (int step = 0; step < 60; step++) {
        assert_ok(throng_target_set_position(world, prey, AT(sinf((float)step), 0, 0)));
        run_steps(world, 1);
        for (int32_t i = 0, count = smoothing < 0 ? 0 : draw_with(world, def); i < count; i++) {
            uint32_t index = drawn[i].id.index;
            throng_vec3 move = vec3_sub(drawn[i].position, last[index]);
            if (step > 1) shaking += apart(move, moves[index]);
            moves[index] = move;
            last[index] = drawn[i].position;
            *furthest = fmaxf(*furthest, apart(drawn[i].position, position_of(world, drawn[i].id)));
        }
    }
    *hash = throng_world_hash(world);
    throng_world_destroy(world);
    return shaking;
}

TEST(smoothing_calms_a_packed_crowd_within_its_offset_and_feeds_nothing_back)
{
    float furthest;
    uint64_t undrawn, hash;
    jostle(-1, 1, &furthest, &undrawn);
    float raw = jostle(0, 1, &furthest, &hash);
    assert_near(furthest, 0, 0);
    float calm = jostle(throng_default_instance_def().smoothing, 1, &furthest, &hash);
    assert_that(calm < 0.6f * raw && furthest <= BODY + 1e-3f, "it shakes by %g, against %g", calm, raw);
    jostle(5, 0.1f, &furthest, &hash);
    assert_near(furthest, 0.1 * BODY, 1e-3);
    assert_int_equal(hash, undrawn);
}

TEST(the_animation_runs_through_an_attack_a_hit_and_death)
{
    throng_world *world = small_world(1);
    throng_archetype_def def = dummy_def();
    def.attack.swing.enabled = true;
    def.animation.corpse_time = 1;
    add_prey(world, 0, 1.2f);
    throng_agent_id agent = add_agent(world, add_kind(world, &def), AT(0, 0, 0));
    for (int step = 0; step < 36; step++) {
        run_steps(world, 1);
        assert_int_equal(draw_one(world).animation, THRONG_ANIMATION_ATTACK);
        assert_near(drawn->phase, step / 36.0, 1e-3);
    }
    throng_blow_def blow = throng_default_blow_def(WHOLE / 2);
    assert_ok(throng_agent_damage(world, agent, &blow));
    assert_near(draw_one(world).flash, 1, 0);
    run_steps(world, 3);
    assert_int_equal(draw_one(world).animation, THRONG_ANIMATION_HIT);
    assert_true(fabsf(drawn->phase - 0.25f) < 1e-3f && fabsf(drawn->flash - 0.75f) < 1e-3f);
    run_steps(world, 9);
    assert_true(draw_one(world).animation == THRONG_ANIMATION_IDLE && drawn->flash == 0);

    assert_ok(throng_agent_damage(world, agent, &blow));
    run_steps(world, 30);
    assert_true(draw_one(world).animation == THRONG_ANIMATION_DEATH && SAME_ID(drawn->id, agent));
    assert_near(drawn->phase, 0.5, 1e-3);
    // The corpse takes no room, in the world or on the ground.
    throng_agent_id heir = add_agent(world, WALKER, AT(0, 0, 0.3f));
    run_steps(world, 31);
    assert_true(SAME_ID(draw_one(world).id, heir));
    throng_world_destroy(world);
}

TEST(a_corpse_is_thrown_by_its_last_blow_but_not_through_a_wall)
{
    throng_world *world = small_world(1);
    throng_archetype_def def = dummy_def();
    def.animation.corpse_time = 9;
    add_wall(world, 3);
    throng_blow_def blow = throng_default_blow_def(WHOLE);
    blow.damage.knockback = 50;
    blow.damage.launch = 3;
    blow.direction.x = 1;
    assert_ok(throng_agent_damage(world, add_agent(world, add_kind(world, &def), AT(0, 0, 0)), &blow));
    run_steps(world, 10);
    assert_true(draw_one(world).position.y > 0.1f);
    run_steps(world, 120);
    assert_vec3(draw_one(world).position, AT(3 - BODY, 0, 0), 0.02);
    throng_world_destroy(world);
}

TEST(both_matrices_turn_z_to_the_facing_and_only_the_named_bytes_are_written)
{
    throng_world *world = dummy_world(1);
    throng_agent_id agent = add_walker(world, 3, 4);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_YAW, &(float){0.5f}));
    const float s = sinf(0.5f), c = cosf(0.5f);
    const float expected[2][18] = {{7, c, 0, s, 3, 0, 1, 0, 0, -s, 0, c, 4, 7, 7, 7, 7, 7},
                                   {7, c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, 3, 0, 4, 1, 7}};
    for (int i = 0; i < 2; i++) {
        throng_instance_def def = throng_default_instance_def();
        def.transform = i ? THRONG_TRANSFORM_4X4 : THRONG_TRANSFORM_3X4;
        def.stride = sizeof *expected;
        def.transform_offset = sizeof(float);
        def.id_offset = def.archetype_offset = def.animation_offset = def.phase_offset = def.flash_offset =
            THRONG_NO_OFFSET;
        float written[18];
        int32_t count;
        for (int part = 0; part < 18; part++) written[part] = 7;
        assert_ok(throng_write_instances(world, &def, written, 1, &count, NULL));
        for (int part = 0; part < 18; part++) assert_near(written[part], expected[i][part], 1e-4);
    }
    throng_world_destroy(world);
}

// A crowd that has just lost some, so that a few have changed slots, is drawn over several frames.
static uint64_t hash_of_frames(throng_simd simd, throng_transform transform)
{
    throng_world_def world_def = small_world_def(ROOM);
    world_def.simd = simd;
    throng_world *world = world_from(world_def);
    throng_agent_id ids[ROOM];
    add_prey(world, 0, 0);
    add_walkers(world, -4.5f, -12.5f, ROOM, ids);
    run_steps(world, 60);
    throng_instance_def def = throng_default_instance_def();
    def.transform = transform;
    if (transform == THRONG_TRANSFORM_3X4) {
        def.stride = 52;
        def.phase_offset = 48;
        def.id_offset = def.archetype_offset = def.animation_offset = def.flash_offset = THRONG_NO_OFFSET;
    }
    static char bytes[ROOM * 52];
    uint64_t hash = 0;
    for (int32_t frame = 0, count; frame < 20; frame++) {
        assert_ok(throng_world_advance(world, 0.013f));
        assert_ok(throng_agent_despawn(world, ids[11 * frame]));
        assert_ok(throng_write_instances(world, &def, bytes, ROOM, &count, NULL));
        hash = hash_bytes(hash, bytes, (size_t)count * (size_t)def.stride);
    }
    throng_world_destroy(world);
    return hash;
}

TEST(every_instruction_set_draws_the_same_bits)
{
    for (throng_transform transform = 0; transform <= THRONG_TRANSFORM_3X4; transform++) {
        uint64_t expected = hash_of_frames(THRONG_SIMD_SCALAR, transform);
        for (throng_simd simd = THRONG_SIMD_SSE2; throng_simd_name(simd); simd++)
            if (throng_simd_supported(simd)) assert_int_equal(hash_of_frames(simd, transform), expected);
    }
}

TEST(each_of_a_crowd_is_drawn_from_its_own_last_place_and_with_its_own_yaw)
{
    throng_world *world = small_world(ROOM);
    throng_agent_id ids[ROOM];
    throng_vec3 before[ROOM];
    add_prey(world, 0, 0);
    add_walkers(world, -4.5f, -12.5f, ROOM, ids);
    run_steps(world, 40);
    assert_ok(throng_agents_read(world, ids, sizeof *ids, ROOM, THRONG_AGENT_POSITION, before, sizeof *before, NULL));
    run_steps(world, 1);
    throng_instance_def def = throng_default_instance_def();
    def.smoothing = 0;
    assert_int_equal(draw_with(world, def), ROOM);
    for (int i = 0; i < ROOM; i++) assert_vec3(drawn[i].position, before[drawn[i].id.index], 1e-4);
    def.interpolation = THRONG_NO_INTERPOLATION;
    draw_with(world, def);
    for (int i = 0; i < ROOM; i++) assert_near(drawn[i].yaw, float_field(world, drawn[i].id, THRONG_AGENT_YAW), 3e-5);
    throng_world_destroy(world);
}

// 15 by 15 agents, 3 m apart, of three archetypes in turn.
static throng_world *parade(void)
{
    throng_world *world = dummy_world(225);
    throng_archetype_def def = dummy_def();
    add_kind(world, &def);
    add_kind(world, &def);
    for (int i = 0; i < 225; i++) {
        int row = i / 15;
        add_agent(world, (throng_archetype_id){1 + (uint32_t)i % 3},
                  AT(3 * (float)(i % 15) - 21, 0, 3 * (float)row - 21));
    }
    run_steps(world, 1);
    return world;
}

TEST(culling_keeps_all_that_is_in_view_and_groups_stand_together)
{
    throng_world *world = parade();
    throng_instance_def def = throng_default_instance_def();
    throng_instance all[ROOM];
    int32_t total = draw_with(world, def), count, groups[3];
    memcpy(all, drawn, sizeof all);
    def.group_by_archetype = true;
    for (int variant = 0; variant < 3; variant++) {
        throng_camera_def camera = throng_default_camera_def(AT(2, 8, 6), AT(-4, 0, -3));
        camera.orthographic = variant == 1;
        camera.height = 10;
        def.view = view_of(camera);
        def.cull = variant < 2;
        assert_ok(throng_write_instances(world, &def, drawn, ROOM, &count, groups));
        assert_true(def.cull ? count > 10 && count < 150 : count == total);
        assert_int_equal(groups[0] + groups[1] + groups[2], count);
        bool is_drawn[ROOM] = {false};
        for (int32_t i = 0; i < count; i++) {
            assert_int_equal(drawn[i].archetype.index, 1 + (i >= groups[0]) + (i >= groups[0] + groups[1]));
            assert_false(is_drawn[drawn[i].id.index]);
            is_drawn[drawn[i].id.index] = true;
        }
        for (int32_t i = 0; i < 2 * total; i++) {
            throng_vec3 seen = project(&def.view, vec3_add(all[i / 2].position, AT(0, i % 2 ? 1.8f : 0, 0)));
            if (fmaxf(fmaxf(fabsf(seen.x), fabsf(seen.y)), fabsf(seen.z)) <= 1)
                assert_true(is_drawn[all[i / 2].id.index]);
        }
    }
    throng_world_destroy(world);
}

TEST(a_small_buffer_is_filled_and_a_bad_layout_is_refused)
{
    throng_world *world = parade();
    throng_instance_def def = throng_default_instance_def();
    def.group_by_archetype = true;
    int32_t count, groups[3];
    drawn[100].phase = -1;
    assert_refused(world, throng_write_instances(world, &def, drawn, 100, &count, groups), THRONG_PARTIAL,
                   "100 of 225");
    assert_true(count == 225 && groups[0] == 75 && groups[1] == 25 && groups[2] == 0 && drawn[100].phase == -1);
    throng_instance_def bad[] = {def, def, def, def};
    const char *const causes[] = {"overlaps", "stride", "smoothing", "view"};
    bad[0].id_offset = 12;
    bad[1].stride = 36;
    bad[2].smoothing = NAN;
    bad[3].cull = true;
    bad[3].view.matrix[3] = INFINITY;
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_refused(world, throng_write_instances(world, &bad[i], drawn, ROOM, &count, NULL), THRONG_ERROR_ARGUMENT,
                       causes[i]);
    throng_world_destroy(world);
}

TEST(a_camera_puts_the_corners_of_its_frustum_at_those_of_clip_space)
{
    throng_camera_def camera = throng_default_camera_def(AT(1, 2, 3), AT(1, 2, -7));
    camera.field_of_view_deg = 90;
    camera.height = 10;
    camera.aspect = 2;
    camera.near_distance = 1;
    camera.far_distance = 100;
    throng_view view = view_of(camera);
    assert_vec3(project(&view, AT(3, 3, 2)), AT(1, 1, -1), 1e-4);
    assert_vec3(project(&view, AT(-199, -98, -97)), AT(-1, -1, 1), 1e-4);
    camera.orthographic = true;
    view = view_of(camera);
    assert_vec3(project(&view, AT(11, 7, 2)), AT(1, 1, -1), 1e-4);
    assert_vec3(project(&view, AT(-9, -3, -97)), AT(-1, -1, 1), 1e-4);
    view = view_from_above(0, 0, 2);
    assert_true(project(&view, AT(1, 0, -1)).x == 1 && project(&view, AT(1, 0, -1)).y == 1);
    throng_error error;
    camera.far_distance = 1;
    assert_error(throng_camera_view(&camera, &view, &error), THRONG_ERROR_ARGUMENT, &error, "far_distance");
    camera.look_at = camera.position;
    assert_error(throng_camera_view(&camera, &view, &error), THRONG_ERROR_ARGUMENT, &error, "look_at");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_is_drawn_between_its_last_two_steps_past_the_last_or_at_it),
        cmocka_unit_test(a_runner_is_drawn_at_an_even_speed_at_any_frame_rate_and_its_feet_do_not_slide),
        cmocka_unit_test(a_spawn_or_a_relocation_does_not_streak),
        cmocka_unit_test(smoothing_calms_a_packed_crowd_within_its_offset_and_feeds_nothing_back),
        cmocka_unit_test(the_animation_runs_through_an_attack_a_hit_and_death),
        cmocka_unit_test(a_corpse_is_thrown_by_its_last_blow_but_not_through_a_wall),
        cmocka_unit_test(both_matrices_turn_z_to_the_facing_and_only_the_named_bytes_are_written),
        cmocka_unit_test(every_instruction_set_draws_the_same_bits),
        cmocka_unit_test(each_of_a_crowd_is_drawn_from_its_own_last_place_and_with_its_own_yaw),
        cmocka_unit_test(culling_keeps_all_that_is_in_view_and_groups_stand_together),
        cmocka_unit_test(a_small_buffer_is_filled_and_a_bad_layout_is_refused),
        cmocka_unit_test(a_camera_puts_the_corners_of_its_frustum_at_those_of_clip_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
