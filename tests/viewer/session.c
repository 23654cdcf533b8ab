// The viewer without its window: the timeline, parameters and play mode.
#include "io/harness.h"
#include "session/placing.h"

static session opened;

static void open_path(const char *path)
{
    session_options options = {.path = path, .world = {.threads = 1, .simd = NOT_GIVEN}, .horde = NOT_GIVEN};
    assert_ok(session_open(&opened, &options, &failure));
}

static void go_to(int64_t step)
{
    for (session_seek(&opened, step); opened.seek_step >= 0;) session_run(&opened, 0, 1);
    assert_int_equal(session_position(&opened), step);
}

static bool make_random_edit(uint32_t *rng_state, throng_ref target)
{
    static const edit_kind kinds[] = {EDIT_ISOLATE, EDIT_DRAG_TARGET, EDIT_RELEASE_TARGET, EDIT_ADD_ENTITY,
                                      EDIT_BLAST,   EDIT_PLAY,        EDIT_CONTROLS,       EDIT_CONTROLS};
    edit change = {.kind = kinds[(int)(8 * random_float(rng_state))], .object = target};
    change.number =
        change.kind == EDIT_PLAY ? !session_play_mode(&opened)->active : (int32_t)(3 * random_float(rng_state));
    change.to = scaled(yaw_to_direction(7 * random_float(rng_state)), 6);
    vec3 from = add(change.to, v3(2, 0, 1));
    change.controls = (controls){normalized(change.to), from, (uint32_t)(8 * random_float(rng_state))};
    if (change.kind != EDIT_ADD_ENTITY) return session_edit(&opened, change);
    return session_place(&opened, &(placement){.kind = PLACE_WALL, .from = from, .to = change.to},
                         &(scene_key){"", ""});
}

TEST(any_step_comes_back_with_its_hash_whatever_was_done_on_the_way)
{
    enum { STEPS = 700 };
    static uint64_t hashes[STEPS + 1];
    open_path("builtin:siege");
    opened.live.history.max_key_frames = 5;
    uint32_t rng_state = 1;
    throng_ref target = throng_target_ref(throng_stage_target(opened.live.history.stage, 0));
    // The second run branches from the middle of the first.
    for (int64_t start = 0; start < STEPS; start += 420) {
        for (int64_t step = start; step <= STEPS; step++) {
            go_to(step);
            if (step == start || random_float(&rng_state) < 0.1f) assert_true(make_random_edit(&rng_state, target));
            hashes[step] = throng_world_hash(opened.world);
        }
        for (int i = 0; i < 12; i++) {
            int64_t step = i < 4 ? (int64_t[]){0, STEPS, 420, 419}[i] : (int64_t)(STEPS * random_float(&rng_state));
            go_to(step);
            assert_int_equal(throng_world_hash(opened.world), hashes[step]);
        }
    }
    assert_int_equal(opened.live.history.key_frames.count, 5);
    session_close(&opened);
}

TEST(frames_of_any_length_give_the_steps_of_a_plain_run)
{
    open_path("builtin:chase");
    opened.speed = 0.5f;
    uint32_t rng_state = 2;
    float seconds = 0;
    for (int frame = 0; frame < 200; frame++) {
        float length = 0.09f * random_float(&rng_state) * random_float(&rng_state);
        seconds += length;
        session_run(&opened, length, 1000);
        assert_float_equal((float)session_position(&opened) + throng_world_step_fraction(opened.world), 30 * seconds,
                           0.02);
    }
    played plain = play_file("builtin:chase", NULL);
    play_steps(&plain, (int)session_position(&opened));
    assert_int_equal(throng_world_hash(opened.world), throng_world_hash(plain.world));
    play_end(&plain);
    session_close(&opened);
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
static bool survives_saving(throng_ref object, const throng_param *row, const char *path, uint32_t offset)
{
    any_def def, loaded;
    assert_true(editable_get(opened.world, &opened.live.history.state.bake, object, &def));
    nudge(row, (char *)&def + offset);
    if (!session_set_parameter(&opened, object, &def, path)) return false;
    session_save(&opened);
    bool saved = opened.notice.status == THRONG_OK;
    if (!saved && !strstr(opened.notice.message, "must lie beyond min"))
        assert_contains(opened.notice.message, "would do nothing");
    assert_true(session_reload(&opened, false));
    assert_true(editable_get(opened.world, &opened.live.history.state.bake, object, &loaded));
    if (saved && memcmp((char *)&def + offset, (char *)&loaded + offset, row->size) != 0)
        fail_msg("%s came back changed", path);
    scratch_json("all.json", EVERYTHING);
    assert_true(session_reload(&opened, false));
    return saved;
}

static int save_each(throng_ref object, const throng_param_table *table, const char *prefix, uint32_t offset)
{
    int saved = 0;
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)) != NULL; i++) {
        char path[128];
        (void)snprintf(path, sizeof path, "%s%s%s", prefix, row->name, row->table ? "." : "");
        bool is_later_entry = row->name[0] > '0' && row->name[0] <= '9';
        if (param_is_editable(row) && !is_later_entry)
            saved += row->table ? save_each(object, row->table, path, offset + row->offset)
                                : survives_saving(object, row, path, offset + row->offset);
    }
    return saved;
}

TEST(the_parameters_of_every_kind_of_thing_come_back_from_the_scene)
{
    open_path(scratch_json("all.json", EVERYTHING));
    ref_list objects = {0};
    editables_list(opened.world, &objects);
    assert_int_equal(objects.count, 11);
    int total = 0;
    for (size_t i = 0; i < objects.count; i++) {
        int saved = save_each(objects.items[i], editable_table(objects.items[i]), "", 0);
        assert_true(saved >= 3);
        total += saved;
    }
    print_message("%d parameters were saved.\n", total);
    assert_true(total > 250);
    free(objects.items);
    session_close(&opened);
}

static float mass_now(void)
{
    any_def def;
    assert_true(editable_get(opened.world, NULL, (throng_ref){KIND_ARCHETYPE, 1, 0}, &def));
    return def.archetype.mass;
}

TEST(a_change_outlives_a_restart_and_an_edit_on_disk)
{
    open_path(scratch_json("kept.json", "{'archetypes':{'a':{}}}"));
    go_to(10);
    any_def def = {.archetype = throng_default_archetype_def()};
    def.archetype.mass = 7;
    strcpy(def.archetype.name, "a");
    assert_true(session_set_parameter(&opened, (throng_ref){KIND_ARCHETYPE, 1, 0}, &def, "mass"));
    go_to(9);
    assert_float_equal(mass_now(), 1, 0);
    go_to(20);
    session_restart(&opened);
    assert_float_equal(mass_now(), 7, 0);
    assert_false(session_reload_if_changed(&opened));
    scratch_json("kept.json", "{'seed':12,'archetypes':{'a':{}}}");
    assert_true(session_reload_if_changed(&opened));
    assert_float_equal(mass_now(), 7, 0);
    session_save(&opened);
    assert_false(session_reload_if_changed(&opened));
    char *text = read_whole(opened.path, NULL);
    assert_string_equal(text, "{\"seed\":12,\"archetypes\":{\"a\":{\"mass\": 7}}}");
    free(text);
    session_close(&opened);
}

// Shoots at the nearest, goes for health, runs the way that is clearest, and dashes when it is touched.
static controls fight(const play_mode *play)
{
    enum { MAX_HITS = 48, DIRECTIONS = 12 };
    throng_hit hits[MAX_HITS] = {{.size = sizeof *hits}};
    throng_query_def query = throng_default_query_def(THRONG_QUERY_NEAREST, offset_y(play->position, 1));
    query.radius = 16;
    int32_t count = 0;
    throng_world_query(opened.world, &query, hits, MAX_HITS, &count, NULL);
    controls chosen = {v3(0, 0, 0), count ? horizontal(sub(hits[0].point, play->position)) : v3(0, 0, 1),
                       count ? BUTTON_FIRE | BUTTON_GRENADE : 0};
    if (count && hits[0].distance < 0.9f) chosen.buttons |= BUTTON_DASH;
    float best = INFINITY;
    for (int i = 0; count && i < DIRECTIONS; i++) {
        vec3 direction = yaw_to_direction(2 * PI * (float)i / DIRECTIONS),
             to = add_scaled(play->position, direction, 2.5f);
        throng_bool clear = false;
        throng_surface_line_is_clear(throng_world_surface(opened.world), play->position, to, 0.3f, &clear, NULL);
        float danger = clear ? -0.1f * dot(direction, play->controls.move) : 100;
        for (int32_t k = 0; k < count && k < MAX_HITS; k++)
            danger += 4 / (1 + powf(vec3_length(horizontal(sub(hits[k].point, to))), 2));
        for (const pickup *each = play->pickups; each < play->pickups + MAX_PICKUPS; each++)
            danger -= each->seconds_left > 0 && play->health < 80 ? 12 / (2 + vec3_length(sub(each->position, to))) : 0;
        if (danger < best) best = danger, chosen.move = direction;
    }
    return chosen;
}

// It decides five times a second, as a person might.
static play_mode play_scene(const char *path, bool fighting, float seconds)
{
    open_path(path);
    assert_true(session_edit(&opened, (edit){.kind = EDIT_PLAY, .number = 1}));
    const play_mode *play = session_play_mode(&opened);
    while (play->health > 0 && play->seconds < seconds) {
        if (fighting) assert_true(session_edit(&opened, (edit){.kind = EDIT_CONTROLS, .controls = fight(play)}));
        go_to(session_position(&opened) + 12);
    }
    play_mode result = *play;
    print_message("%s, %s: %.0f s, %d kills, %.0f health, %d agents\n", path, fighting ? "fighting" : "standing",
                  play->seconds, play->kills, play->health, throng_agent_count(opened.world));
    session_close(&opened);
    return result;
}

TEST(a_player_who_stands_dies_and_one_who_fights_lasts)
{
    const char *const scenes[] = {"builtin:endless", "builtin:siege"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        play_mode idle = play_scene(scenes[i], false, 120);
        assert_float_equal(idle.health, 0, 0);
        play_mode fighter = play_scene(scenes[i], true, idle.seconds + 20);
        assert_true(fighter.health > 0 && fighter.kills > 100 && fighter.rank >= 1);
    }
}

TEST(a_beaten_wave_brings_a_larger_one)
{
    open_path(scratch_json(
        "waves.json",
        "{'archetypes':{'a':{'health':1}},'targets':[{}],'triggers':[{'radius':30,'damage':{'amount':9}}],"
        "'directors':[{'mode':'encounter','total':4,'rate':60,'mix':'a'}],'spawners':[{'radius':[5,9]}]}"));
    assert_true(session_edit(&opened, (edit){.kind = EDIT_PLAY, .number = 1}));
    go_to(330);
    throng_ref director;
    throng_director_state state = {.size = sizeof state};
    throng_world_list(opened.world, THRONG_KIND_DIRECTOR, &director, 1);
    assert_ok(throng_director_get_state(opened.world, ID_OF(director, director), &state, &failure));
    assert_int_equal(state.spawned, 7);
    session_close(&opened);
    open_path("builtin:door");
    assert_false(session_edit(&opened, (edit){.kind = EDIT_PLAY, .number = 1}));
    assert_contains(opened.notice.message, "nobody to play");
    session_close(&opened);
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
