// Agents that change: their scale, their archetype, what the game drives, and those that are passive.
#include "gameplay/common.h"

TEST(the_body_and_the_mass_follow_the_scale)
{
    throng_world *world = dummy_world(4);
    throng_agent_id giant = add_walker(world, 0, 0), plain = add_walker(world, 0, 20);
    WRITE(world, giant, SCALE, float, 2);
    assert_near(float_field(world, giant, THRONG_AGENT_RADIUS), 2 * BODY, 1e-5);
    assert_int_equal(int_field(world, giant, THRONG_AGENT_ARCHETYPE), WALKER.index);
    assert_int_equal(throng_archetype_count(world), 1);
    throng_blow_def shove = throng_default_blow_def(0);
    shove.damage.knockback = 16;
    shove.direction.x = 1;
    assert_ok(throng_agents_damage(world, (throng_agent_id[]){giant, plain}, sizeof giant, 2, &shove, NULL, 0));
    assert_near(vec3_field(world, plain, THRONG_AGENT_VELOCITY).x / vec3_field(world, giant, THRONG_AGENT_VELOCITY).x,
                8, 0.01);
    assert_refused(world, throng_agent_write(world, giant, THRONG_AGENT_SCALE, &(float){9}), THRONG_ERROR_ARGUMENT,
                   "scale");

    throng_archetype_def wider = dummy_def();
    wider.radius = 1;
    assert_ok(throng_archetype_set(world, WALKER, &wider));
    assert_near(float_field(world, giant, THRONG_AGENT_RADIUS), 2, 1e-5);
    throng_world_destroy(world);
}

TEST(every_scale_is_kept_to_within_its_step_and_sizes_out_of_use_are_freed)
{
    throng_world *world = dummy_world(4);
    throng_agent_id agent = add_walker(world, 0, 0);
    for (int i = 0; i < 3 * THRONG_MAX_ARCHETYPES; i++) {
        float scale = 0.125f + 7.875f * (float)i / (3 * THRONG_MAX_ARCHETYPES);
        WRITE(world, agent, SCALE, float, scale);
        WRITE(world, agent, DRIVE, throng_drive, i % 3);
        assert_true(float_field(world, agent, THRONG_AGENT_SCALE) == scale);
        assert_near(float_field(world, agent, THRONG_AGENT_RADIUS) / BODY / scale, 1, 0.022);
    }
    throng_world_destroy(world);
}

TEST(a_giant_reaches_farther)
{
    for (int scale = 1; scale <= 3; scale += 2) {
        throng_world *world = dummy_world(4);
        throng_archetype_def def = dummy_def();
        def.attack.swing.enabled = true;
        def.attack.swing.reach = 0.5f;
        add_prey(world, (float)scale * BODY + 0.5f + 1, 0);
        WRITE(world, add_agent(world, add_kind(world, &def), AT(0, 0, 0)), SCALE, float, (float)scale);
        assert_int_equal(damage_in(world, 90) > 0, scale == 3);
        throng_world_destroy(world);
    }
}

TEST(a_change_of_archetype_keeps_the_id_and_the_share_of_health)
{
    throng_world *world = dummy_world(4);
    throng_archetype_def def = throng_default_archetype_def();
    def.radius = 1;
    def.health = 4 * WHOLE;
    throng_archetype_id brute = add_kind(world, &def);
    throng_agent_id agent = add_walker(world, 0, 0);
    add_prey(world, 20, 0);
    WRITE(world, agent, HEALTH, float, WHOLE / 4);
    WRITE(world, agent, ARCHETYPE, throng_archetype_id, brute.index);
    run_steps(world, 120);
    assert_near(health_of(world, agent), WHOLE, 1e-3);
    assert_near(float_field(world, agent, THRONG_AGENT_RADIUS), 1, 0);
    assert_true(position_of(world, agent).x > 3);
    assert_refused(world, throng_agent_write(world, agent, THRONG_AGENT_ARCHETYPE, &(throng_archetype_id){3}),
                   THRONG_ERROR_STALE_ID, "archetype");
    throng_world_destroy(world);
}

TEST(the_crowd_parts_round_one_whose_position_is_driven)
{
    enum { COUNT = 49 };
    throng_world *world = dummy_world(COUNT + 1);
    throng_agent_id *crowd = add_block(world, AT(-3, 0, -3.1f), COUNT, 7, 1), held = add_walker(world, -6, 0);
    assert_refused(world, throng_agent_write(world, held, THRONG_AGENT_POSITION, &AT(1, 0, 0)), THRONG_ERROR_STATE,
                   "driven");
    WRITE(world, held, DRIVE, throng_drive, THRONG_DRIVE_POSITION);
    for (int step = 0; step <= 240; step++) {
        throng_vec3 at = {-6 + (float)step / 40, 0, 0};
        assert_ok(throng_agent_write(world, held, THRONG_AGENT_POSITION, &at));
        run_steps(world, 1);
        assert_vec3(position_of(world, held), at, 1e-4);
    }
    run_steps(world, 30);
    for (int i = 0; i < COUNT; i++)
        assert_true(apart(position_of(world, crowd[i]), position_of(world, held)) > 1.8f * BODY);
    assert_int_equal(int_field(world, held, THRONG_AGENT_STATE), THRONG_STATE_DRIVEN);
    assert_why(world, held, "drives its position");
    free(crowd);
    throng_world_destroy(world);
}

TEST(one_that_is_let_go_in_the_air_falls_and_resumes_its_chase)
{
    throng_world *world = small_world(4);
    throng_agent_id agent = add_walker(world, 0, 0);
    add_prey(world, 30, 0);
    WRITE(world, agent, DRIVE, throng_drive, THRONG_DRIVE_POSITION);
    WRITE(world, agent, POSITION, throng_vec3, 0, 4, 0);
    run_steps(world, 60);
    assert_vec3(position_of(world, agent), AT(0, 4, 0), 1e-4);
    WRITE(world, agent, DRIVE, throng_drive, THRONG_DRIVE_NONE);
    run_steps(world, 10);
    assert_near(position_of(world, agent).y, 3.5, 0.49);
    run_steps(world, 170);
    assert_true(position_of(world, agent).y == 0 && position_of(world, agent).x > 3);
    throng_world_destroy(world);
}

TEST(a_driven_velocity_passes_max_speed_and_no_wall)
{
    throng_world *world = small_world(4);
    throng_agent_id agent = add_walker(world, 0, 0);
    add_prey(world, -30, 0);
    add_wall(world, 15);
    WRITE(world, agent, DRIVE, throng_drive, THRONG_DRIVE_VELOCITY);
    WRITE(world, agent, VELOCITY, throng_vec3, 10, 0, 0);
    run_steps(world, 60);
    assert_vec3(position_of(world, agent), AT(10, 0, 0), 0.01);
    run_steps(world, 60);
    assert_near(position_of(world, agent).x, 15 - BODY, 0.05);
    throng_world_destroy(world);
}

TEST(a_passive_agent_neither_steers_nor_attacks_and_is_still_found)
{
    throng_world *world = small_world(4);
    throng_archetype_def def = throng_default_archetype_def();
    def.passive = def.attack.swing.enabled = def.attack.contact.enabled = def.attack.ranged.enabled = true;
    def.attack.hostile_mask = 1;
    throng_archetype_id pickup = add_kind(world, &def);
    throng_agent_id near = add_agent(world, pickup, AT(0, 0, 0)), far = add_agent(world, pickup, AT(-4, 0, 0));
    add_prey(world, 0.95f, 0);
    assert_near(damage_in(world, 240), 0, 0);
    assert_vec3(position_of(world, far), AT(-4, 0, 0), 0);
    assert_why(world, far, "passive");
    throng_query_def query = throng_default_query_def(THRONG_QUERY_NEAREST, AT(1, 0, 0));
    query.radius = 9;
    throng_hit hit = {.size = sizeof hit};
    assert_ok(throng_world_query(world, &query, &hit, 1, &(int32_t){0}, NULL));
    assert_names(hit.what, AGENT, near);
    throng_world_destroy(world);
}

TEST(an_idle_agent_sleeps_alone_and_its_tier_goes_by_the_points_of_interest)
{
    throng_world *world = dummy_world(4);
    throng_agent_id near = add_walker(world, 0, 0), far = add_walker(world, 500, 0);
    assert_ok(throng_world_set_points_of_interest(world, &AT(1, 0, 0), 0, 1));
    run_steps(world, 240);
    assert_true(int_field(world, near, THRONG_AGENT_DORMANT) && int_field(world, far, THRONG_AGENT_DORMANT));
    assert_int_equal(int_field(world, near, THRONG_AGENT_LOD_TIER), THRONG_LOD_FULL);
    assert_int_equal(int_field(world, far, THRONG_AGENT_LOD_TIER), THRONG_LOD_CHEAP);
    throng_world_destroy(world);
}

TEST(the_instance_buffer_gives_back_the_scale_the_clip_and_the_variant_also_of_a_corpse)
{
    struct {
        float matrix[16], scale;
        int32_t clip, variant;
    } drawn;
    throng_world *world = dummy_world(4);
    throng_archetype_def kind = dummy_def();
    kind.animation.corpse_time = 1;
    throng_agent_id agent = add_agent(world, add_kind(world, &kind), AT(3, 0, 5));
    WRITE(world, agent, SCALE, float, 1.5f);
    WRITE(world, agent, CLIP, int32_t, 7);
    WRITE(world, agent, VARIANT, int32_t, -2);
    throng_instance_def def = throng_default_instance_def();
    def.stride = sizeof drawn;
    def.transform = THRONG_TRANSFORM_4X4;
    def.id_offset = def.archetype_offset = def.animation_offset = def.phase_offset = def.flash_offset =
        THRONG_NO_OFFSET;
    def.scale_offset = 64;
    def.clip_offset = 68;
    def.variant_offset = 72;
    for (int is_dead = 0; is_dead < 2; is_dead++) {
        throng_blow_def blow = throng_default_blow_def(is_dead ? WHOLE : 0);
        int32_t count;
        assert_ok(throng_agent_damage(world, agent, &blow));
        run_steps(world, 1);
        assert_ok(throng_write_instances(world, &def, &drawn, 1, &count, NULL));
        assert_true(count == 1 && drawn.scale == 1.5f && drawn.variant == -2 && (is_dead || drawn.clip == 7));
        assert_true(drawn.matrix[5] == 1.5f && drawn.matrix[12] == 3 && drawn.matrix[14] == 5);
    }
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_body_and_the_mass_follow_the_scale),
        cmocka_unit_test(every_scale_is_kept_to_within_its_step_and_sizes_out_of_use_are_freed),
        cmocka_unit_test(a_giant_reaches_farther),
        cmocka_unit_test(a_change_of_archetype_keeps_the_id_and_the_share_of_health),
        cmocka_unit_test(the_crowd_parts_round_one_whose_position_is_driven),
        cmocka_unit_test(one_that_is_let_go_in_the_air_falls_and_resumes_its_chase),
        cmocka_unit_test(a_driven_velocity_passes_max_speed_and_no_wall),
        cmocka_unit_test(a_passive_agent_neither_steers_nor_attacks_and_is_still_found),
        cmocka_unit_test(an_idle_agent_sleeps_alone_and_its_tier_goes_by_the_points_of_interest),
        cmocka_unit_test(the_instance_buffer_gives_back_the_scale_the_clip_and_the_variant_also_of_a_corpse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
