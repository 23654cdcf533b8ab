// Saves outlive the structs and the rules that wrote them, and one that is cut, changed or too new is refused.
#include "persist/save.h"
#include "stored/file_editing.h"
#include "stored/sample_world.h"
#include "support/allocator.h"
#include "support/monkey.h"
#include "support/scene.h"
#include "world/rules.h"

enum { VERSION_AT = 8, OTHER_RULES = THG_RULES_VERSION - 1 };

// Each holds the sample world. A fixture never changes; `test_stored_saves FILE` writes a new one.
static const struct fixture {
    const char *path;
    uint32_t rules_version;
    // Of the version that wrote it: the world's hash when it was saved, and after assert_sample_plays_out.
    uint64_t hash, final_hash;
} fixtures[] = {
    {"tests/stored/fixtures/1.sample.world", 1, 0x7d02f141e9c50d3au, 0xa91ea5446ef7619eu},
    {"tests/stored/fixtures/2.sample.world", 1, 0x7d02f141e9c50d3au, 0xa91ea5446ef7619eu},
};

// Loads a save into a new world, and frees it.
static throng_world *world_of(bytes saved)
{
    throng_world *world = small_world(1);
    assert_that(throng_world_load(world, saved.data, saved.size) == THRONG_OK, "%s",
                throng_world_error(world)->message);
    free(saved.data);
    return world;
}

static bytes saved_sample(int32_t steps)
{
    throng_world *world = sample_world(steps);
    bytes saved = save_of(world);
    throng_world_destroy(world);
    return saved;
}

TEST(each_fixture_opens_whole_and_under_its_own_rules_continues_bit_for_bit)
{
    for (const struct fixture *fixture = fixtures; fixture < fixtures + COUNT_OF(fixtures); fixture++) {
        bytes saved = bytes_of_file(fixture->path);
        uint32_t rules_version;
        assert_ok(thg_save_rules_version(saved.data, saved.size, &rules_version, NULL));
        assert_int_equal(rules_version, fixture->rules_version);
        throng_world *world = world_of(saved);
        assert_sample_contents(world, SAMPLE_FIXTURE_STEPS);
        if (rules_version == THG_RULES_VERSION) assert_int_equal(throng_world_hash(world), fixture->hash);
        assert_sample_plays_out(world);
        if (rules_version == THG_RULES_VERSION) assert_int_equal(throng_world_hash(world), fixture->final_hash);
        throng_world_destroy(world);
    }
}

TEST(every_byte_of_every_saved_record_is_described)
{
    throng_world *world = small_world(1);
    byte_stream counter = {0};
    thg_world_write_sections(world, &counter, true);
    uint8_t *sections = malloc(counter.position);
    thg_world_write_sections(world, &(byte_stream){.sink = sections, .size = counter.position}, true);
    assert_fully_described((byte_stream){sections, .size = counter.position});
    free(sections);
    throng_world_destroy(world);
}

// A bit that is set and has no field is lost on the way, so this also finds a new flag that is not described.
static void assert_survives_new_layouts(throng_world *world, monkey ape)
{
    bytes saved = save_of(world);
    for (int narrows = 0; narrows < 2; narrows++) {
        throng_world *twins[] = {small_world(1), world_of(edited_file(saved, (file_edit){.narrows = narrows}))};
        assert_ok(throng_world_load(twins[0], saved.data, saved.size));
        assert_int_equal(throng_world_hash(twins[1]), throng_world_hash(world));
        monkey apes[] = {ape, ape};
        for (int i = 0; i < 2; i++) {
            for (int call = 0; call < 10; call++) monkey_call(&apes[i], twins[i]);
            throng_world_destroy(twins[i]);
        }
        assert_int_equal(apes[1].digest, apes[0].digest);
    }
    free(saved.data);
}

TEST(a_save_whose_every_field_has_moved_and_changed_width_continues_bit_for_bit)
{
    for (dice seed = 1; seed <= 6; seed++) {
        throng_world *world = small_world(MONKEY_CAPACITY);
        for (monkey ape = {.dice = seed << 32}; ape.calls < 600;) {
            monkey_call(&ape, world);
            if (ape.calls % 75 == 0) assert_survives_new_layouts(world, ape);
        }
        throng_world_destroy(world);
    }
    const monkey ape = {.calls = MONKEY_OPENING, .seldom_steps = true};
    scene busy = {world_from(small_world_def(SCENE_CAPACITY)), .thinning = 2};
    for (int call = 1; !scene_is_over(&busy); call++) {
        assert_ok(scene_continue(&busy));
        if (call % 100 == 0) assert_survives_new_layouts(busy.world, ape);
    }
    throng_world_destroy(busy.world);
}

TEST(a_field_or_a_section_that_a_save_lacks_takes_its_default)
{
    bytes saved = saved_sample(SAMPLE_FIXTURE_STEPS);
    throng_world *world = world_of(edited_file(saved, (file_edit){.dropped = "turrets.items/def.interval"}));
    throng_turret_def turret = throng_default_turret_def();
    assert_ok(throng_turret_get(world, (throng_turret_id){0, 1}, &turret, NULL));
    assert_true(!turret.enabled && turret.interval == throng_default_turret_def().interval);
    throng_world_destroy(world);

    world = world_of(edited_file(saved, (file_edit){.dropped = "settings"}));
    throng_settings settings = settings_of(world), defaults = throng_default_settings();
    assert_memory_equal(&settings, &defaults, sizeof settings);
    throng_world_destroy(world);

    world = world_of(edited_file(saved, (file_edit){.dropped = "agents.by_index/damage_taken"}));
    assert_near(float_field(world, (throng_agent_id){5, 1}, THRONG_AGENT_HEALTH), 100, 0);
    throng_world_destroy(world);
    free(saved.data);
}

static void assert_edit_is_refused(bytes saved, file_edit edit, throng_status status, const char *message)
{
    throng_world *world = small_world(1);
    add_walker(world, 1, 2);
    bytes edited = edited_file(saved, edit);
    assert_refused(world, throng_world_load(world, edited.data, edited.size), status, message);
    free(edited.data);
    throng_world_destroy(world);
}

TEST(a_value_that_does_not_fit_or_a_part_that_is_needed_and_missing_is_refused)
{
    bytes saved = saved_sample(1);
    assert_edit_is_refused(saved, (file_edit){.changed = "agents.by_slot/asleep", .value = 2}, THRONG_ERROR_FILE,
                           "agents.by_slot.asleep");
    assert_edit_is_refused(saved, (file_edit){.changed = "step_count/value", .value = 0x1p63}, THRONG_ERROR_FILE,
                           "out of range");
    static const char *const needed[] = {"agents.generations", "agents.by_slot",  "agents.capacity",
                                         "archetypes.items",   "colliders.items", "colliders.geometry",
                                         "props.generations",  "surface",         "flow_fields"};
    for (int i = 0; i < COUNT_OF(needed); i++)
        assert_edit_is_refused(saved, (file_edit){.dropped = needed[i]}, THRONG_ERROR_FILE, "damaged");
    free(saved.data);
}

TEST(what_this_version_does_not_know_is_dropped_from_earlier_rules_and_refused_from_later_ones)
{
    bytes saved = saved_sample(1);
    set_rules_version(saved, THG_RULES_VERSION - 1);
    throng_world_destroy(world_of(edited_file(saved, (file_edit){.added = "weather"})));
    set_rules_version(saved, THG_RULES_VERSION + 1);
    assert_edit_is_refused(saved, (file_edit){.added = "weather"}, THRONG_ERROR_UNSUPPORTED, "all of its weather");
    assert_edit_is_refused(saved, (file_edit){.added = "step_count"}, THRONG_ERROR_UNSUPPORTED,
                           "all of its step_count");
    throng_world_destroy(world_of(saved));
}

static bool is_building_a_field(throng_world *world)
{
    throng_inspection panels = {.size = sizeof panels};
    assert_ok(throng_world_inspect(world, (throng_agent_id){11, 1}, &panels, NULL));
    return panels.flow.building;
}

TEST(a_save_from_other_rules_keeps_its_contents_and_builds_its_routes_again)
{
    // Before the first routes, on the way, while the link is crossed, and at rest.
    static const int32_t steps[] = {10, 60, SAMPLE_FIXTURE_STEPS, 400, 1200};
    int half_built = 0;
    for (int i = 0; i < COUNT_OF(steps); i++) {
        throng_world *world = sample_world(steps[i]);
        half_built += is_building_a_field(world);
        bytes saved = save_of(world);
        throng_world_destroy(world);
        set_rules_version(saved, OTHER_RULES);
        spoil_section(saved, "flow_fields");
        world = world_of(saved);
        assert_sample_contents(world, steps[i]);
        // What it then saves is of today's rules, and must load under them.
        throng_world *reloaded = world_of(save_of(world));
        assert_sample_plays_out(world);
        assert_sample_plays_out(reloaded);
        assert_int_equal(throng_world_hash(reloaded), throng_world_hash(world));
        throng_world_destroy(world);
        throng_world_destroy(reloaded);
    }
    assert_true(half_built > 0);
}

TEST(any_world_from_other_rules_loads_and_runs)
{
    for (dice seed = 1; seed <= 6; seed++) {
        throng_world *world = small_world(MONKEY_CAPACITY);
        for (monkey ape = {.dice = seed << 32}; ape.calls < 600;) {
            monkey_call(&ape, world);
            if (ape.calls % 40) continue;
            bytes saved = save_of(world);
            set_rules_version(saved, THG_RULES_VERSION + 1);
            throng_world *loaded = world_of(saved);
            for (throng_kind kind = THRONG_KIND_AGENT; kind <= THRONG_KIND_ORDER; kind++)
                assert_int_equal(throng_world_list(loaded, kind, NULL, 0), throng_world_list(world, kind, NULL, 0));
            throng_world_destroy(world);
            world = loaded;
            // The monkey may have queued an edit that only a whole bake can take in.
            if (throng_world_step(world) != THRONG_OK)
                assert_non_null(strstr(throng_world_error(world)->message, "bake all of it"));
        }
        throng_world_destroy(world);
    }
}

// Loads the first bytes of a save from a block of their own size, so that the sanitizer sees any read past them.
static throng_status load_part(throng_world *world, bytes saved, size_t size)
{
    uint8_t *part = memcpy(malloc(size + !size), saved.data, size);
    throng_status status = throng_world_load(world, part, size);
    free(part);
    return status;
}

TEST(a_save_of_each_format_that_is_cut_changed_or_newer_is_refused)
{
    throng_world *world = small_world(3);
    add_walker(world, 1, 2);
    uint64_t hash = throng_world_hash(world);
    for (int i = 0; i < COUNT_OF(fixtures); i++) {
        bytes saved = bytes_of_file(fixtures[i].path);
        for (size_t at = 0; at < saved.size; at += at < 64 || at + 200 > saved.size ? 1 : 131) {
            assert_error(load_part(world, saved, at), THRONG_ERROR_FILE, throng_world_error(world), "cut off");
            saved.data[at] ^= (uint8_t)(1 << at % 8);
            assert_true(throng_world_load(world, saved.data, saved.size) > THRONG_PARTIAL);
            saved.data[at] ^= (uint8_t)(1 << at % 8);
        }
        saved.data[VERSION_AT] = 9;
        assert_refused(world, throng_world_load(world, saved.data, saved.size), THRONG_ERROR_UNSUPPORTED,
                       "format 9, and this version reads up to 2");
        free(saved.data);
    }
    assert_int_equal(throng_world_hash(world), hash);
    throng_world_destroy(world);
}

static void assert_each_allocation_may_fail(bytes saved)
{
    ledger ledger = {0};
    throng_world_def def = small_world_def(3);
    def.allocator = ledger_allocator(&ledger);
    throng_world *world = world_from(def);
    assert_ok(throng_world_reserve(world, 4));
    const uint64_t hash = throng_world_hash(world);
    const int64_t bytes_held = ledger.bytes_held;
    int64_t nth = 1;
    for (;; nth++) {
        ledger.refused_request = ledger.requests + nth;
        throng_status status = throng_world_load(world, saved.data, saved.size);
        if (status == THRONG_OK) break;
        assert_error(status, THRONG_ERROR_MEMORY, throng_world_error(world), "out of memory");
        assert_true(throng_world_hash(world) == hash && ledger.bytes_held == bytes_held);
    }
    assert_true(nth > 50 && ledger.requests < ledger.refused_request);
    ledger.refused_request = 0;
    assert_sample_contents(world, SAMPLE_FIXTURE_STEPS);
    throng_world_destroy(world);
    assert_int_equal(ledger.bytes_held, 0);
    free(saved.data);
}

TEST(a_load_of_each_format_that_is_refused_memory_changes_nothing)
{
    for (int i = 0; i < COUNT_OF(fixtures); i++) assert_each_allocation_may_fail(bytes_of_file(fixtures[i].path));
    bytes saved = saved_sample(SAMPLE_FIXTURE_STEPS);
    set_rules_version(saved, OTHER_RULES);
    assert_each_allocation_may_fail(saved);
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        write_fixture(argv[1], saved_sample(SAMPLE_FIXTURE_STEPS));
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fixture_opens_whole_and_under_its_own_rules_continues_bit_for_bit),
        cmocka_unit_test(every_byte_of_every_saved_record_is_described),
        cmocka_unit_test(a_save_whose_every_field_has_moved_and_changed_width_continues_bit_for_bit),
        cmocka_unit_test(a_field_or_a_section_that_a_save_lacks_takes_its_default),
        cmocka_unit_test(a_value_that_does_not_fit_or_a_part_that_is_needed_and_missing_is_refused),
        cmocka_unit_test(what_this_version_does_not_know_is_dropped_from_earlier_rules_and_refused_from_later_ones),
        cmocka_unit_test(a_save_from_other_rules_keeps_its_contents_and_builds_its_routes_again),
        cmocka_unit_test(any_world_from_other_rules_loads_and_runs),
        cmocka_unit_test(a_save_of_each_format_that_is_cut_changed_or_newer_is_refused),
        cmocka_unit_test(a_load_of_each_format_that_is_refused_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
