// A scene's entities and cameras, their actions in the timeline, and the events file.
#include "io/harness.h"

#include <math.h>

// Bodies that stay where they are put.
#define DUMMIES "'archetypes': {'a': {'health': 100, 'immovable': true}, 'b': {'immovable': true}}, "

static throng_ref found(const played *game, throng_kind kind, const char *name)
{
    throng_ref ref;
    assert_ok(throng_stage_find(game->stage, kind, name, &ref, &failure));
    return ref;
}

#define ID(game, type, KIND, name)                                     \
    ((throng_##type##_id){found(game, THRONG_KIND_##KIND, name).index, \
                          found(game, THRONG_KIND_##KIND, name).generation})

static int32_t count_of(const played *game, throng_kind kind) { return throng_world_list(game->world, kind, NULL, 0); }

static float health_of(const played *game, int index)
{
    float health;
    play_read(game, index, THRONG_AGENT_HEALTH, &health);
    return health;
}

static float prop_health(const played *game, const char *name)
{
    throng_prop_state state = {.size = sizeof state};
    assert_ok(throng_prop_get_state(game->world, ID(game, prop, PROP, name), &state, &failure));
    return state.health;
}

TEST(each_kind_is_added_changed_by_its_given_keys_alone_and_removed)
{
    static const throng_kind kinds[] = {THRONG_KIND_PROP, THRONG_KIND_TRIGGER, THRONG_KIND_TURRET, THRONG_KIND_DIRECTOR,
                                        THRONG_KIND_SPAWNER};
    played game = play(
        "{" DUMMIES "'targets': [{'name': 't'}], 'directors': [{'mix': 'a', 'enabled': false}], 'timeline': ["
        "{'step': 1, 'add_prop': {'name': 'x', 'health': 7}}, {'step': 1, 'add_trigger': {'name': 'x', 'carrier': "
        "'t'}},"
        "{'step': 1, 'add_turret': {'name': 'x', 'weapon': {'range': 9}}},"
        "{'step': 1, 'add_director': {'name': 'x', 'target': 't', 'enabled': false, 'mix': [{'archetype': 'b', "
        "'weight': 3}, {'archetype': 'a'}]}},"
        "{'step': 1, 'add_spawner': {'name': 'x', 'director': 'x', 'follow': 't', 'shape': 'points', 'points': [[1, 0, "
        "2]]}},"
        "{'step': 2, 'set_prop': {'name': 'x', 'open': true}}, {'step': 2, 'set_trigger': {'name': 'x', 'radius': 4}},"
        "{'step': 2, 'set_turret': {'name': 'x', 'weapon': {'pierce': 2}}}, {'step': 2, 'set_director': {'name': 'x', "
        "'max_alive': 5}},"
        "{'step': 2, 'set_spawner': {'name': 'x', 'weight': 2}}, {'step': 3, 'remove_prop': 'x'}, {'step': 3, "
        "'remove_trigger': 'x'},"
        "{'step': 3, 'remove_turret': 'x'}, {'step': 3, 'remove_spawner': 'x'}, {'step': 3, 'remove_director': 'x'}]}");
    assert_refused(throng_stage_find(game.stage, THRONG_KIND_PROP, "x", &(throng_ref){0}, &failure), "\"x\"");
    play_steps(&game, 3);
    throng_prop_def prop = throng_default_prop_def(0);
    throng_trigger_def trigger = throng_default_trigger_def();
    throng_turret_def turret = throng_default_turret_def();
    throng_director_def director = throng_default_director_def(0, (throng_archetype_id){0});
    throng_spawner_def spawner = throng_default_spawner_def((throng_director_id){0});
    assert_ok(throng_prop_get(game.world, ID(&game, prop, PROP, "x"), &prop, &failure));
    assert_ok(throng_trigger_get(game.world, ID(&game, trigger, TRIGGER, "x"), &trigger, &failure));
    assert_ok(throng_turret_get(game.world, ID(&game, turret, TURRET, "x"), &turret, &failure));
    assert_ok(throng_director_get(game.world, ID(&game, director, DIRECTOR, "x"), &director, &failure));
    assert_ok(throng_spawner_get(game.world, ID(&game, spawner, SPAWNER, "x"), &spawner, &failure));
    assert_true(prop.health == 7 && prop.open);
    assert_true(trigger.radius == 4 && trigger.carrier.kind == THRONG_KIND_TARGET);
    assert_true(turret.weapon.range == 9 && turret.weapon.pierce == 2);
    assert_true(director.max_alive == 5 && director.target.generation && director.mix[0].weight == 3);
    assert_memory_equal(&director.mix[0].archetype, &(throng_archetype_id){2}, sizeof(throng_archetype_id));
    assert_true(spawner.weight == 2 && spawner.director.index == 1 && spawner.follow.generation);
    assert_true(spawner.point_count == 1 && spawner.points[0].z == 2);
    play_steps(&game, 1);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_int_equal(count_of(&game, kinds[i]), kinds[i] == THRONG_KIND_DIRECTOR);
    play_end(&game);
}

TEST(blows_blasts_shots_and_repairs_land)
{
    played game = play(
        "{" DUMMIES "'agents': [{'name': 'near', 'archetype': 'a', 'positions': [[0, 0, 0], [0, 0, 5]]},"
        "{'archetype': 'a', 'positions': [[20, 0, 0], [40, 0, 0]]}], 'props': [{'name': 'gate', 'position': [0, 0, "
        "30], 'health': 50}],"
        "'timeline': [{'step': 0, 'damage': {'group': 'near', 'damage': {'amount': 1}}},"
        "{'step': 0, 'blast': {'position': [20, 1, 0], 'radius': 2, 'falloff': 0, 'damage': {'amount': 2}}},"
        "{'step': 0, 'fire': {'from': [40, 1, 5], 'direction': [0, 0, -1], 'weapon': {'damage': {'amount': 3}}}},"
        "{'step': 0, 'damage': {'prop': 'gate', 'damage': {'amount': 30}}},"
        "{'step': 1, 'repair_prop': {'name': 'gate', 'health': 4}}, {'step': 2, 'repair_prop': {'name': 'gate'}}]}");
    static const float left[] = {99, 99, 98, 97}, gate[] = {20, 24, 50};
    for (int i = 0; i < 3; i++) {
        play_steps(&game, 1);
        assert_true(prop_health(&game, "gate") == gate[i]);
    }
    for (int i = 0; i < 4; i++) assert_true(health_of(&game, i) == left[i]);
    play_end(&game);
}

TEST(a_director_has_room_for_each_batch_and_spawns_out_of_a_cameras_sight)
{
    played game = play("{" DUMMIES "'targets': [{'name': 't', 'position': [100, 0, 0]}],"
                       "'cameras': [{'follow': 't', 'position': [0, 30, 1], 'look_at': [0, 0, 0]}],"
                       "'directors': [{'name': 'd', 'mode': 'one_shot', 'batch': 3, 'mix': 'a'}],"
                       "'spawners': [{'follow': 't', 'radius': [4, 8], 'off_screen': true}],"
                       "'timeline': [{'step': 10, 'set_cameras': []}, {'step': 20, 'trigger_director': 'd'}]}");
    for (int batches = 0; batches < 3; batches++) {
        int32_t count;
        play_steps(&game, 10);
        throng_stage_agents(game.stage, &count);
        assert_true(count == 3 * batches && throng_agent_count(game.world) == count);
    }
    assert_true(fabsf(play_position(&game, 5).x - 100) <= 8);
    play_end(&game);
}

TEST(the_timeline_goes_on_when_what_it_names_has_died_or_gone)
{
    played game =
        play("{" DUMMIES "'agents': [{'name': 'boss', 'archetype': 'a', 'positions': [[0, 0, 0]]},"
             "{'name': 'rest', 'archetype': 'a', 'positions': [[9, 0, 0]]}], 'targets': [{'name': 't'}],"
             "'triggers': [{'name': 'aura', 'carrier': 'boss'}, {'name': 'ward', 'carrier': 't'}, {'name': 'loose'}],"
             "'directors': [{'name': 'd', 'mix': 'a', 'target': 't', 'enabled': false}], 'spawners': [{'name': 's', "
             "'follow': 't'}],"
             "'timeline': [{'step': 1, 'damage': {'group': 'boss', 'damage': {'amount': 100}}}, {'step': 1, "
             "'remove_target': 't'},"
             "{'step': 3, 'set_trigger': {'name': 'aura', 'radius': 3}}, {'step': 1, 'set_trigger': {'name': 'ward', "
             "'radius': 3}},"
             "{'step': 3, 'set_trigger': {'name': 'loose', 'carrier': 'boss'}},"
             "{'step': 3, 'add_turret': {'name': 'gun', 'carrier': 'boss'}}, {'step': 3, 'set_turret': {'name': 'gun', "
             "'interval': 2}},"
             "{'step': 3, 'set_director': {'name': 'd', 'max_alive': 2}}, {'step': 3, 'set_spawner': {'name': 's', "
             "'weight': 2}},"
             "{'step': 3, 'damage': {'group': 'rest', 'source': 'boss', 'damage': {'amount': 1}}},"
             "{'step': 3, 'damage': {'group': 'rest', 'source': 't', 'damage': {'amount': 1}}},"
             "{'step': 5, 'remove_trigger': 'aura'}, {'step': 5, 'remove_turret': 'gun'}]}");
    play_steps(&game, 5);
    assert_true(count_of(&game, THRONG_KIND_TRIGGER) == 0 && count_of(&game, THRONG_KIND_TURRET) == 0);
    play_steps(&game, 1);
    assert_true(health_of(&game, 1) == 98);
    play_end(&game);
}

// A scene that gives one agent an order with some keys.
#define ORDER(keys)                                                                                     \
    "{'archetypes': {'a': {}}, 'agents': [{'name': 'g', 'archetype': 'a', 'positions': [[0, 0, 0]]}], " \
    "'timeline': [{'step': 1, 'order': {'group': 'g', " keys "}}]}"

TEST(mistakes_are_refused_with_their_place)
{
    static const char *const cases[][2] = {
        {"{'props': [{'kind': 'sliding', 'health': 3}]}", "props[0].health would do nothing"},
        {"{'triggers': [{'yaw': 1}]}", "triggers[0].yaw would do nothing"},
        {"{'turrets': [{'carrier': 'nobody'}]}", "no target is named \"nobody\""},
        {"{'directors': [{}]}", "directors[0] needs the key \"mix\""},
        {"{'spawners': [{}]}", "spawners[0] has no director"},
        {"{'cameras': [{'position': [0, 9, 1], 'height': 3}]}", "cameras[0].height would do nothing"},
        {ORDER("'kind': 'attack'"), "needs the key \"victim\""},
        {ORDER("'kind': 'patrol'"), "needs the key \"position\""},
        {ORDER("'kind': 'hold', 'position': [1, 0, 1]"), "order.position would do nothing"},
        {ORDER("'kind': 'follow', 'victim': 'nobody'"), "names no target, prop or group"},
        {ORDER("'position': [1, 0, 1], 'formation': {'columns': 3}"), "columns is only for"},
        {ORDER("'kind': 'stop', 'formation': {'shape': 'box'}"), "formation is only for"},
        {"{'timeline': [{'step': 1, 'damage': {}}]}", "\"group\" or \"prop\""},
        {"{'props': [{'name': 'p'}], 'timeline': [{'step': 2, 'repair_prop': {'name': 'p'}}, {'step': 1, "
         "'remove_prop': 'p'}]}",
         "removed by then"},
        {"{'props': [{'name': 'p'}], 'timeline': [{'step': 9, 'set_prop': {'name': 'p', 'kind': 'sliding'}}]}",
         "kind cannot change"},
        {"{'props': [{'name': 'p', 'kind': 'sliding'}], 'timeline': [{'step': 9, 'repair_prop': {'name': 'p'}}]}",
         "not breakable"},
        {"{'props': [{'name': 'p', 'kind': 'sliding'}], 'timeline': [{'step': 9, 'damage': {'prop': 'p'}}]}",
         "not breakable"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_scene *scene;
        assert_refused(scene_from(cases[i][0], NULL, &scene), cases[i][1]);
    }
}

// The second agent takes the first one's index, and must still have a number of its own.
TEST(the_events_file_names_things_as_the_scene_does)
{
    played game = play(
        "{'archetypes': {'a \\'b\\'': {'health': 5, 'immovable': true}}, 'agents': [{'name': 'first', 'archetype': "
        "'a \\'b\\'', 'positions': [[1, 0, 2]], 'user_data': '18446744073709551615'}], 'targets': [{'name': 'hero', "
        "'position': [50, 0, 0]}],"
        "'triggers': [{'name': 'pit\\n', 'position': [9, 1, 0]}], 'timeline': ["
        "{'step': 1, 'damage': {'group': 'first', 'source': 'hero', 'damage': {'amount': 5, 'tag': -7}}},"
        "{'step': 3, 'spawn': {'archetype': 'a \\'b\\'', 'positions': [[9, 0, 0]]}}]}");
    throng_event_file *file;
    assert_ok(throng_event_file_open(scratch_path("events"), &file, &failure));
    for (int step = 0; step < 5; step++) {
        play_steps(&game, 1);
        assert_ok(throng_event_file_write(file, game.stage, &failure));
    }
    assert_ok(throng_event_file_finish(file, &failure));
    char *text = read_whole(scratch_path("events"), NULL);
    for (char *c = text; (c = strchr(c, '"'));) *c = '\'';
    assert_contains(text, "{'step':2,'event':'damage','victim':{'kind':'agent','id':0},");
    assert_contains(text,
                    "}\n{'step':2,'event':'death','agent':0,'user_data':'18446744073709551615','archetype':'a \\'b\\'',"
                    "'position':[1.0,0.0,2.0],'source':{'kind':'target','id':'hero'},'owner':{'kind':'target','id':'"
                    "hero'},'tag':-7,'hitbox':0,'target':null}\n"
                    "{'step':4,'event':'trigger','agent':1,'user_data':0,'trigger':'pit\\n','entered':true}\n");
    free(text);
    play_end(&game);
}

TEST(a_scene_gives_orders_makes_noises_edits_tiles_adds_links_and_shifts_its_origin)
{
    played game =
        play("{'settings': {'navigation': {'auto_rebake': true}}, 'level': {'rows': ['..........', '..........']},"
             "'archetypes': {'a': {'behaviour': {'idle': {'enabled': false}}}, 'b': {'radius': 0.2}},"
             "'agents': [{'name': 'g', 'archetype': 'a', 'positions': [[1, 0, 1]], 'variant': 4}], 'timeline': ["
             "{'step': 1, 'set_tiles': {'column': 5, 'rows': ['#', '#']}}, {'step': 2, 'order': {'group': 'g', "
             "'position': [9, 0, 1]}},"
             "{'step': 180, 'add_link': {'name': 'l', 'from': [4, 0, 1], 'to': [7, 0, 1], 'duration': 0.1}},"
             "{'step': 180, 'order': {'group': 'g', 'position': [9, 0, 1]}}, {'step': 400, 'shift_origin': [100, 0]},"
             "{'step': 400, 'noise': {'position': [-99, 0, 1]}},"
             "{'step': 600, 'set_agents': {'group': 'g', 'archetype': 'b', 'scale': 2, 'drive': 'position', "
             "'position': [0, 5, 0]}}]}");
    const float expected[] = {4.5f, 9, -99};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        play_steps(&game, i ? 205 : 180);
        assert_float_equal(play_position(&game, 0).x, expected[i], 1.2f);
    }
    play_steps(&game, 20);
    float radius;
    int32_t variant;
    play_read(&game, 0, THRONG_AGENT_RADIUS, &radius);
    play_read(&game, 0, THRONG_AGENT_VARIANT, &variant);
    assert_true(radius == 0.4f && variant == 4 && play_position(&game, 0).y == 5);
    play_end(&game);
}

TEST(a_scene_queues_attacks_on_a_target_a_prop_and_a_group_and_reports_how_each_ends)
{
    played game = play(
        "{'archetypes': {'a': {'target_mask': 0, 'attack': {'swing': {'enabled': true}}}, 'b': {'health': 1, "
        "'passive': true}},"
        "'targets': [{'name': 'keep', 'position': [5, 0, 0], 'health': 1}],"
        "'props': [{'name': 'gate', 'kind': 'breakable', 'position': [5, 0.5, 5], 'health': 1}],"
        "'agents': [{'name': 'g', 'archetype': 'a', 'positions': [[0, 0, 0]]},"
        "           {'name': 'foe', 'archetype': 'b', 'positions': [[0, 0, 5]]}], 'timeline': ["
        "{'step': 0, 'order': {'group': 'g', 'kind': 'attack', 'victim': 'keep'}},"
        "{'step': 0, 'order': {'group': 'g', 'kind': 'attack', 'victim': 'gate', 'queue': true}},"
        "{'step': 0, 'order': {'group': 'g', 'kind': 'attack', 'victim': 'foe', 'queue': true}},"
        "{'step': 0, 'order': {'group': 'g', 'position': [-5, 0, 0], 'formation': {'shape': 'line'}, 'queue': true}},"
        "{'step': 899, 'order': {'group': 'g', 'kind': 'follow', 'victim': 'foe'}}]}");
    throng_event_file *file;
    assert_ok(throng_event_file_open(scratch_path("events"), &file, &failure));
    for (int step = 0; step < 900; step++) {
        play_steps(&game, 1);
        assert_ok(throng_event_file_write(file, game.stage, &failure));
    }
    assert_ok(throng_event_file_finish(file, &failure));
    char *text = read_whole(scratch_path("events"), NULL);
    for (char *c = text; (c = strchr(c, '"'));) *c = '\'';
    assert_contains(text, "'event':'order_end','order':0,'kind':'attack','outcome':'victim_gone'}");
    assert_contains(text, "'order':1,'kind':'attack','outcome':'victim_gone'}");
    assert_contains(text, "'order':2,'kind':'attack','outcome':'victim_gone'}");
    assert_contains(text, "'order':3,'kind':'move','outcome':'done'}");
    assert_float_equal(play_position(&game, 0).x, -5, 0.3f);
    free(text);
    play_end(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_added_changed_by_its_given_keys_alone_and_removed),
        cmocka_unit_test(blows_blasts_shots_and_repairs_land),
        cmocka_unit_test(a_director_has_room_for_each_batch_and_spawns_out_of_a_cameras_sight),
        cmocka_unit_test(the_timeline_goes_on_when_what_it_names_has_died_or_gone),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
        cmocka_unit_test(the_events_file_names_things_as_the_scene_does),
        cmocka_unit_test(a_scene_gives_orders_makes_noises_edits_tiles_adds_links_and_shifts_its_origin),
        cmocka_unit_test(a_scene_queues_attacks_on_a_target_a_prop_and_a_group_and_reports_how_each_ends),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
