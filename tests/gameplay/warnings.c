// throng_world_check. Each case spoils one sound scene in one way.
#include "gameplay/common.h"
#include "throng/io.h"

#include <stdio.h>

enum { TEXT_SIZE = 4096, MOST_CHANGES = 3 };

static void append(const char *warning, void *text)
{
    size_t used = strlen(text);
    snprintf((char *)text + used, TEXT_SIZE - used, "%s\n", warning);
}

// Checks a scene with overrides, which end at a null.
static int32_t check_scene(const char *path, const char *json, const char *const *changes, char text[TEXT_SIZE])
{
    int32_t count = 0;
    while (changes && count < MOST_CHANGES && changes[count]) count++;
    throng_scene *scene;
    throng_stage *stage;
    throng_error error;
    throng_status status = json ? throng_scene_parse(path, json, strlen(json), changes, count, &scene, &error)
                                : throng_scene_load(path, changes, count, &scene, &error);
    assert_that(status == THRONG_OK && throng_stage_create(scene, NULL, &stage, &error) == THRONG_OK, "%s",
                error.message);
    const throng_world *world = throng_stage_world(stage);
    uint64_t hash = throng_world_hash(world);
    *text = 0;
    count = throng_world_check(world, append, text);
    assert_int_equal(throng_world_check(world, NULL, NULL), count);
    assert_int_equal(throng_world_hash(world), hash);
    throng_stage_destroy(stage);
    throng_scene_destroy(scene);
    return count;
}

TEST(the_scenes_of_games_that_are_shipped_draw_no_warning)
{
    const char *const paths[] = {"builtin:endless", "builtin:siege", "builtin:defence"};
    char text[TEXT_SIZE];
    for (int i = 0; i < COUNT_OF(paths); i++) assert_that(check_scene(paths[i], NULL, NULL, text) == 0, "%s", text);
}

// A room, a closed cell at an X of 9 to 11 m, and one of each device.
static const char sound_scene[] =
    "{\"version\": 1, \"capacity\": 50,"
    " \"settings\": {\"recycler\": {\"enabled\": true}},"
    " \"level\": {\"rows\": [\"........#..\", \"........#..\", \"........#..\", \"........#..\"],"
    "             \"modifiers\": [{\"name\": \"gate\", \"position\": [6, 0, 0]}]},"
    " \"archetypes\": {\"orc\": {\"attack\": {\"swing\": {\"enabled\": true}}}},"
    " \"targets\": [{\"name\": \"hero\", \"position\": [1, 0, 1]}],"
    " \"cameras\": [{\"position\": [1, 2, 1], \"look_at\": [1, 0, 1]}],"
    " \"props\": [{\"position\": [6, 0, 3]}], \"triggers\": [{}], \"turrets\": [{}],"
    " \"directors\": [{\"mode\": \"maintain\", \"max_alive\": 5, \"mix\": [{\"archetype\": \"orc\"}]}],"
    " \"spawners\": [{\"position\": [4, 0, 2], \"radius\": [0, 0.5], \"off_screen\": true}]}";

static const struct {
    const char *warning, *changes[MOST_CHANGES];
} cases[] = {
    {"allows none of the targets", {"archetypes.orc.target_mask=[3]"}},
    {"an empty target_mask", {"archetypes.orc.target_mask=0"}},
    {"stands off at 5 m", {"archetypes.orc.behaviour.approach.standoff=5"}},
    {"events.damage is off", {"settings.events.damage=false"}},
    {"no prey in its target_mask, no hostile and no prop", {"targets.hero.destination=true", "props=[]"}},
    {"walls_block_sight", {"archetypes.orc.behaviour.awareness.walls_block_sight=true", "level=null"}},
    {"layer 7 are in no mask",
     {"level.colliders=[{\"layer\": 7}]",
      "settings={\"obstacle_blocking\": {\"mask\": [0]}, \"grounding\": {\"mask\": [0]}}", "level.bake=false"}},
    {"no baked surface", {"level.bake=false"}},
    {"no walkable cell", {"level.rows=[\"##\"]", "targets=[]"}},
    {"congestion", {"settings.navigation.congestion_reroute=true", "level=null"}},
    {"changes no route", {"level.rows=null"}},
    {"obstacle_blocking is on, and its mask is empty", {"settings.obstacle_blocking.mask=0"}},
    {"grounding is on, and its mask is empty", {"settings.grounding.mask=0"}},
    {"neither blocks agents", {"level.modifiers.gate.blocks_agents=false", "level.modifiers.gate.route=free"}},
    {"trigger 0 has a mask", {"triggers.0.mask=[3]"}},
    {"events.triggers is off", {"settings.events.triggers=false"}},
    {"no carrier", {"triggers.0.orbit_speed=1"}},
    {"turret 0 has a hurt_mask", {"turrets.0.weapon.hurt_mask=[3]"}},
    {"no archetype attacks", {"archetypes.orc.attack.swing.enabled=false"}},
    {"blocks_routes", {"props.0.blocks_routes=true", "props.0.kind=pushable", "level=null"}},
    {"no ground with room", {"spawners.0.position=[40, 0, 2]"}},
    {"keeps off screen, and is all on screen", {"cameras.0.position=[1, 30, 1]"}},
    {"1 agent with no route to a target",
     {"agents=[{\"archetype\": \"orc\", \"positions\": [[10, 0, 2], [3, 0, 2]]}]"}},
    {"is unreachable", {"spawners.0.position=[10, 0, 2]"}},
    {"spawner 0 keeps off screen, but the world has no view", {"cameras=[]"}},
    {"has no spawner", {"spawners=[]"}},
    {"no archetype with any weight", {"directors.0.mix.0.weight=0"}},
    {"max_alive of 0", {"directors.0.max_alive=0"}},
    {"rate of 0", {"directors.0.mode=continuous", "directors.0.rate=0"}},
    {"has room for 50", {"directors.0.max_alive=51"}},
    {"player_mask", {"settings.recycler.player_mask=[3]"}},
    {"the recycler has a mask", {"settings.recycler.mask=[3]"}},
    {"plain sight", {"cameras=[]"}},
    {"arc ahead of \"hero\"", {"cameras.0.position=[1, 300, 1]"}},
};

TEST(each_set_up_that_would_do_nothing_draws_its_warning)
{
    char text[TEXT_SIZE];
    assert_that(check_scene("sound", sound_scene, NULL, text) == 0, "%s", text);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_scene("spoilt", sound_scene, cases[i].changes, text);
        assert_mentions(text, cases[i].warning);
    }
}

TEST(a_recycler_that_has_never_found_a_spot_draws_a_warning)
{
    throng_world *world = dummy_world(2);
    add_box(world, AT(-2, -1, -60), AT(2, 0, 2));
    bake(world);
    add_prey(world, 0, 0);
    add_walker(world, 0, -50);
    SET(world, recycler.enabled, true);
    SET(world, recycler.require_offscreen, false);
    SET(world, recycler.keep_behind_quota, 0);
    assert_int_equal(throng_world_check(world, NULL, NULL), 0);
    run_steps(world, 15);
    char text[TEXT_SIZE] = "";
    assert_int_equal(throng_world_check(world, append, text), 1);
    assert_mentions(text, "found no spot");
    throng_world_destroy(world);
}

TEST(agents_draw_a_warning_when_only_gaps_too_narrow_for_them_lead_to_their_target)
{
    throng_world *world = dummy_world(3);
    throng_archetype_def def = throng_default_archetype_def();
    throng_archetype_id slim = add_kind(world, &def);
    def.radius = 1.2f;
    throng_archetype_id wide = add_kind(world, &def);
    add_box(world, AT(-10, -1, -10), AT(10, 0, 10));
    add_box(world, AT(0, 0, -10), AT(1, 3, -1));
    add_box(world, AT(0, 0, 1), AT(1, 3, 10));
    bake(world);
    throng_target_id beyond = add_prey(world, 6, 0);
    add_agent(world, slim, AT(-5, 0, 4));
    throng_agent_id ogre = add_agent(world, wide, AT(-5, 0, 0));
    char text[TEXT_SIZE] = "";
    assert_int_equal(throng_world_check(world, append, text), 1);
    assert_mentions(text, "radius 1.2 m fits leads from agent 1 to target 0");
    add_prey(world, -5, -6);
    assert_int_equal(throng_world_check(world, NULL, NULL), 0);
    assert_ok(throng_agent_write(world, ogre, THRONG_AGENT_TARGET_OVERRIDE, &beyond));
    assert_int_equal(throng_world_check(world, NULL, NULL), 1);
    throng_world_destroy(world);
}

TEST(a_collider_draws_a_warning_until_it_is_baked)
{
    for (int is_tiled = 0; is_tiled < 2; is_tiled++) {
        throng_world *world = dummy_world(1);
        if (is_tiled)
            add_field(world, AT(-10, 0, -10), 20, 20);
        else
            add_box(world, AT(-10, -1, -10), AT(10, 0, 10));
        bake(world);
        add_box(world, AT(0, 0, 0), AT(2, 2, 2));
        char text[TEXT_SIZE] = "";
        assert_int_equal(throng_world_check(world, append, text), 1);
        assert_mentions(text, "collider 1 is missing from the bake");
        bake(world);
        assert_int_equal(throng_world_check(world, NULL, NULL), 0);
        throng_world_destroy(world);
    }
}

TEST(agents_that_are_sent_to_more_targets_than_there_are_slots_draw_a_warning)
{
    enum { SLOTS = 256 };
    throng_world *world = dummy_world(SLOTS + 1);
    char text[TEXT_SIZE] = "";
    for (int i = 0; i <= SLOTS; i++) {
        throng_target_id spot = add_destination(world, (float)i, 9);
        assert_ok(throng_agent_write(world, add_walker(world, (float)i, 0), THRONG_AGENT_TARGET_OVERRIDE, &spot));
        if (i < SLOTS - 1) continue;
        run_steps(world, 60);
        assert_int_equal(throng_world_check(world, append, text), i == SLOTS);
    }
    assert_mentions(text, "more than the 256 targets");
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scenes_of_games_that_are_shipped_draw_no_warning),
        cmocka_unit_test(each_set_up_that_would_do_nothing_draws_its_warning),
        cmocka_unit_test(a_recycler_that_has_never_found_a_spot_draws_a_warning),
        cmocka_unit_test(agents_draw_a_warning_when_only_gaps_too_narrow_for_them_lead_to_their_target),
        cmocka_unit_test(a_collider_draws_a_warning_until_it_is_baked),
        cmocka_unit_test(agents_that_are_sent_to_more_targets_than_there_are_slots_draw_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
