// The viewer without its window: the timeline, parameters and play mode.
#include "session/session.h"
#include "io/harness.h"

static cli_options given;
static session shown;

static void open_path(const char *path)
{
    given = (cli_options){.operand = path, .world = {.threads = 1, .simd = NOT_GIVEN}};
    assert_ok(session_open(&shown, &given, &failure));
}

static void go_to(int64_t step)
{
    for (session_seek(&shown, step); shown.goal >= 0;) session_run(&shown, 0, 1);
    assert_int_equal(session_position(&shown), step);
}

static edit random_edit(uint32_t *dice, throng_ref target)
{
    static const edit_kind kinds[] = {EDIT_ISOLATE, EDIT_DRAG, EDIT_DROP,     EDIT_ADD_WALL,
                                      EDIT_BLAST,   EDIT_PLAY, EDIT_CONTROLS, EDIT_CONTROLS};
    edit change = {.kind = kinds[(int)(8 * roll(dice))], .subject = target};
    change.number = change.kind == EDIT_PLAY ? !session_game(&shown)->on : (int32_t)(3 * roll(dice));
    change.to = scaled(way_of_yaw(7 * roll(dice)), 6);
    change.from = add(change.to, v3(2, 0, 1));
    change.controls = (controls){unit(change.to), change.from, (uint32_t)(8 * roll(dice))};
    return change;
}

TEST(any_step_comes_back_with_its_hash_whatever_was_done_on_the_way)
{
    enum { STEPS = 700 };
    static uint64_t hashes[STEPS + 1];
    open_path("builtin:siege");
    shown.live.history.most_keys = 5;
    uint32_t dice = 1;
    throng_ref target = throng_target_ref(throng_stage_target(shown.live.history.stage, 0));
    // The second run branches from the middle of the first.
    for (int64_t start = 0; start < STEPS; start += 420) {
        for (int64_t step = start; step <= STEPS; step++) {
            go_to(step);
            if (step == start || roll(&dice) < 0.1f) assert_true(session_edit(&shown, random_edit(&dice, target)));
            hashes[step] = throng_world_hash(shown.world);
        }
        for (int i = 0; i < 12; i++) {
            int64_t step = i < 4 ? (int64_t[]){0, STEPS, 420, 419}[i] : (int64_t)(STEPS * roll(&dice));
            go_to(step);
            assert_int_equal(throng_world_hash(shown.world), hashes[step]);
        }
    }
    assert_int_equal(shown.live.history.keys.count, 5);
    session_close(&shown);
}

TEST(frames_of_any_length_give_the_steps_of_a_plain_run)
{
    open_path("builtin:chase");
    shown.speed = 0.5f;
    uint32_t dice = 2;
    float seconds = 0;
    for (int frame = 0; frame < 200; frame++) {
        float length = 0.09f * roll(&dice) * roll(&dice);
        seconds += length;
        session_run(&shown, length, 1000);
        assert_float_equal((float)session_position(&shown) + throng_world_step_fraction(shown.world), 30 * seconds,
                           0.02);
    }
    played plain = play_file("builtin:chase", NULL);
    play_steps(&plain, (int)session_position(&shown));
    assert_int_equal(throng_world_hash(shown.world), throng_world_hash(plain.world));
    play_end(&plain);
    session_close(&shown);
}

static void nudge(const throng_param *row, void *field)
{
    float *parts = field;
    int32_t *whole = field;
    if (row->type == THRONG_PARAM_BOOL) *whole = !*whole;
    if (row->type == THRONG_PARAM_INT) *whole += *whole < row->max ? 1 : -1;
    if (row->type == THRONG_PARAM_MASK) *whole ^= 1 << 9;
    if (row->type == THRONG_PARAM_UINT64) *(uint64_t *)field = UINT64_MAX - 1;
    if (row->type == THRONG_PARAM_ENUM) *whole = !*whole;
    if (row->type == THRONG_PARAM_RANGE || row->type == THRONG_PARAM_VEC3)
        parts[1] += parts[1] < row->max - 1 ? 1.0f / 3 : 0;
    if (row->type == THRONG_PARAM_FLOAT)
        *parts = *parts < row->max * 0.9 ? *parts + fabsf(*parts) / 30 + 0.001f : *parts * 0.97f;
}

#define EVERYTHING                                                                                    \
    "{'level':{'rows':['....','....'],'cell_size':3,'bake':true,'modifiers':[{'position':[9,0,3]}]}," \
    "'profiles':{'movement':{'m':{'acceleration':3}}},'archetypes':{'a.b':{'movement':'m'}},"         \
    "'targets':[{'position':[2,0,2]}],'props':[{'position':[6,0,3]}],'triggers':[{}],'turrets':[{}]," \
    "'links':[{'from':[1,0,1],'to':[9,0,4]}],"                                                        \
    "'directors':[{'mix':'a.b'}],'spawners':[{'shape':'points','points':[[1,0,1],[2,0,1]]}]}"

// Changes one field and saves it. A scene refuses a key that its other keys leave with nothing to do, and
// one corner of a bake without the other.
static bool survives_saving(throng_ref subject, const throng_param *row, const char *path, uint32_t offset)
{
    any_def def, loaded;
    assert_true(subject_get(shown.world, &shown.live.history.state.bake, subject, &def));
    nudge(row, (char *)&def + offset);
    if (!session_set_parameter(&shown, subject, &def, path)) return false;
    session_save(&shown);
    bool saved = shown.notice.status == THRONG_OK;
    if (!saved && !strstr(shown.notice.message, "must lie beyond min"))
        assert_contains(shown.notice.message, "would do nothing");
    assert_true(session_reload(&shown, false));
    assert_true(subject_get(shown.world, &shown.live.history.state.bake, subject, &loaded));
    if (saved && memcmp((char *)&def + offset, (char *)&loaded + offset, row->size) != 0)
        fail_msg("%s came back changed", path);
    scratch_json("all.json", EVERYTHING);
    assert_true(session_reload(&shown, false));
    return saved;
}

static int save_each(throng_ref subject, const throng_param_table *table, const char *prefix, uint32_t offset)
{
    int saved = 0;
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)) != NULL; i++) {
        char path[128];
        (void)snprintf(path, sizeof path, "%s%s%s", prefix, row->name, row->table ? "." : "");
        bool is_later_entry = row->name[0] > '0' && row->name[0] <= '9';
        if (row_is_offered(row) && !is_later_entry)
            saved += row->table ? save_each(subject, row->table, path, offset + row->offset)
                                : survives_saving(subject, row, path, offset + row->offset);
    }
    return saved;
}

TEST(the_parameters_of_every_kind_of_thing_come_back_from_the_scene)
{
    open_path(scratch_json("all.json", EVERYTHING));
    ref_list subjects = {0};
    subjects_list(shown.world, &subjects);
    assert_int_equal(subjects.count, 11);
    int total = 0;
    for (size_t i = 0; i < subjects.count; i++) {
        int saved = save_each(subjects.items[i], subject_table(subjects.items[i]), "", 0);
        assert_true(saved >= 3);
        total += saved;
    }
    print_message("%d parameters were saved.\n", total);
    assert_true(total > 250);
    free(subjects.items);
    session_close(&shown);
}

static float mass_now(void)
{
    any_def def;
    assert_true(subject_get(shown.world, NULL, (throng_ref){KIND_ARCHETYPE, 1, 0}, &def));
    return def.archetype.mass;
}

TEST(a_change_outlives_a_restart_and_an_edit_on_disk)
{
    open_path(scratch_json("kept.json", "{'archetypes':{'a':{}}}"));
    go_to(10);
    any_def def = {.archetype = throng_default_archetype_def()};
    def.archetype.mass = 7;
    strcpy(def.archetype.name, "a");
    assert_true(session_set_parameter(&shown, (throng_ref){KIND_ARCHETYPE, 1, 0}, &def, "mass"));
    go_to(9);
    assert_float_equal(mass_now(), 1, 0);
    go_to(20);
    session_restart(&shown);
    assert_float_equal(mass_now(), 7, 0);
    assert_false(session_watch(&shown));
    scratch_json("kept.json", "{'seed':12,'archetypes':{'a':{}}}");
    assert_true(session_watch(&shown));
    assert_float_equal(mass_now(), 7, 0);
    session_save(&shown);
    assert_false(session_watch(&shown));
    char *text = read_whole(shown.path, NULL);
    assert_string_equal(text, "{\"seed\":12,\"archetypes\":{\"a\":{\"mass\": 7}}}");
    free(text);
    session_close(&shown);
}

// Shoots at the nearest, goes for health, runs the way that is clearest, and dashes when it is touched.
static controls fight(const game *own)
{
    enum { SEEN = 48, WAYS = 12 };
    throng_hit hits[SEEN] = {{.size = sizeof *hits}};
    throng_query_def query = throng_default_query_def(THRONG_QUERY_NEAREST, raised(own->position, 1));
    query.radius = 16;
    int32_t count = 0;
    throng_world_query(shown.world, &query, hits, SEEN, &count, NULL);
    controls chosen = {v3(0, 0, 0), count ? levelled(sub(hits[0].point, own->position)) : v3(0, 0, 1),
                       count ? BUTTON_FIRE | BUTTON_GRENADE : 0};
    if (count && hits[0].distance < 0.9f) chosen.buttons |= BUTTON_DASH;
    float best = INFINITY;
    for (int i = 0; count && i < WAYS; i++) {
        vec3 way = way_of_yaw(2 * PI * (float)i / WAYS), to = along(own->position, way, 2.5f);
        throng_bool clear = false;
        throng_surface_line_is_clear(throng_world_surface(shown.world), own->position, to, 0.3f, &clear, NULL);
        float danger = clear ? -0.1f * dot(way, own->controls.move) : 100;
        for (int32_t k = 0; k < count && k < SEEN; k++)
            danger += 4 / (1 + powf(length_of(levelled(sub(hits[k].point, to))), 2));
        for (const pickup *each = own->pickups; each < own->pickups + MOST_PICKUPS; each++)
            danger -= each->seconds_left > 0 && own->health < 80 ? 12 / (2 + length_of(sub(each->position, to))) : 0;
        if (danger < best) best = danger, chosen.move = way;
    }
    return chosen;
}

// It decides five times a second, as a person might.
static game play_scene(const char *path, bool fighting, float seconds)
{
    open_path(path);
    assert_true(session_edit(&shown, (edit){.kind = EDIT_PLAY, .number = 1}));
    const game *own = session_game(&shown);
    while (own->health > 0 && own->seconds < seconds) {
        if (fighting) assert_true(session_edit(&shown, (edit){.kind = EDIT_CONTROLS, .controls = fight(own)}));
        go_to(session_position(&shown) + 12);
    }
    game result = *own;
    print_message("%s, %s: %.0f s, %d kills, %.0f health, %d agents\n", path, fighting ? "fighting" : "standing",
                  own->seconds, own->kills, own->health, throng_agent_count(shown.world));
    session_close(&shown);
    return result;
}

TEST(a_player_who_stands_dies_and_one_who_fights_lasts)
{
    const char *const scenes[] = {"builtin:endless", "builtin:siege"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        game idle = play_scene(scenes[i], false, 120);
        assert_float_equal(idle.health, 0, 0);
        game keen = play_scene(scenes[i], true, idle.seconds + 20);
        assert_true(keen.health > 0 && keen.kills > 100 && keen.rank >= 1);
    }
}

TEST(a_beaten_wave_brings_a_larger_one)
{
    open_path(scratch_json(
        "waves.json",
        "{'archetypes':{'a':{'health':1}},'targets':[{}],'triggers':[{'radius':30,'damage':{'amount':9}}],"
        "'directors':[{'mode':'encounter','total':4,'rate':60,'mix':'a'}],'spawners':[{'radius':[5,9]}]}"));
    assert_true(session_edit(&shown, (edit){.kind = EDIT_PLAY, .number = 1}));
    go_to(330);
    throng_ref director;
    throng_director_state state = {.size = sizeof state};
    throng_world_list(shown.world, THRONG_KIND_DIRECTOR, &director, 1);
    assert_ok(throng_director_get_state(shown.world, ID_OF(director, director), &state, &failure));
    assert_int_equal(state.spawned, 7);
    session_close(&shown);
    open_path("builtin:door");
    assert_false(session_edit(&shown, (edit){.kind = EDIT_PLAY, .number = 1}));
    assert_contains(shown.notice.message, "nobody to play");
    session_close(&shown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_step_comes_back_with_its_hash_whatever_was_done_on_the_way),
        cmocka_unit_test(frames_of_any_length_give_the_steps_of_a_plain_run),
        cmocka_unit_test(the_parameters_of_every_kind_of_thing_come_back_from_the_scene),
        cmocka_unit_test(a_change_outlives_a_restart_and_an_edit_on_disk),
        cmocka_unit_test(a_player_who_stands_dies_and_one_who_fights_lasts),
        cmocka_unit_test(a_beaten_wave_brings_a_larger_one),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
