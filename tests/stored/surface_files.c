// Saved surfaces outlive the structs that wrote them, and one that is cut or changed is refused.
#include "stored/file_editing.h"
#include "support/allocator.h"
#include "support/fixture.h"

// One surface in each format: a slanted wall on a slab, under a deck. A fixture never changes.
static const char *const fixtures[] = {"tests/level/fixtures/version_1.surface",
                                       "tests/level/fixtures/version_2.surface"};

static bytes surface_file_of(const throng_world *world)
{
    bytes saved = {0};
    assert_ok(throng_surface_save(throng_world_surface(world), NULL, 0, &saved.room, NULL));
    saved.data = malloc(saved.room);
    assert_ok(throng_surface_save(throng_world_surface(world), saved.data, saved.room, &saved.size, NULL));
    return saved;
}

// Loads a surface into a new world, and frees its bytes.
static throng_world *world_on(bytes file)
{
    throng_world *world = small_world(1);
    assert_that(throng_world_load_surface(world, file.data, file.size) == THRONG_OK, "%s",
                throng_world_error(world)->message);
    free(file.data);
    return world;
}

static uint64_t hash_on(bytes file)
{
    throng_world *world = world_on(file);
    uint64_t hash = throng_world_hash(world);
    throng_world_destroy(world);
    return hash;
}

TEST(each_format_and_any_layout_give_the_same_surface)
{
    throng_world *world = world_on(bytes_of_file(fixtures[0]));
    bytes saved = surface_file_of(world);
    assert_fully_described(sections_of(saved));
    assert_int_equal(hash_on(bytes_of_file(fixtures[1])), throng_world_hash(world));
    assert_int_equal(hash_on(edited_file(saved, (file_edit){.narrows = true})), throng_world_hash(world));
    assert_int_equal(hash_on(edited_file(saved, (file_edit){.narrows = false})), throng_world_hash(world));
    assert_int_not_equal(hash_on(edited_file(saved, (file_edit){.changed = "floors/cost", .value = 9})),
                         throng_world_hash(world));
    free(saved.data);
    throng_world_destroy(world);
}

TEST(a_surface_of_each_format_that_is_cut_or_changed_is_refused)
{
    throng_world *world = world_on(bytes_of_file(fixtures[0]));
    for (int i = 0; i < COUNT_OF(fixtures); i++) {
        bytes file = bytes_of_file(fixtures[i]);
        assert_true(file.size > 0);
        for (size_t at = 0; at < file.size; at += at < 64 ? 1 : 37) {
            assert_refused(world, throng_world_load_surface(world, file.data, at), THRONG_ERROR_FILE, "saved surface");
            file.data[at] ^= 0x40;
            assert_true(throng_world_load_surface(world, file.data, file.size) > THRONG_PARTIAL);
            file.data[at] ^= 0x40;
        }
        free(file.data);
    }
    static const file_edit edits[] = {{.dropped = "frame"},
                                      {.dropped = "tiles"},
                                      {.dropped = "floors"},
                                      {.dropped = "wall_hits"},
                                      {.changed = "floors/slope_x", .value = 1e12}};
    bytes saved = surface_file_of(world);
    for (int i = 0; i < COUNT_OF(edits); i++) {
        bytes edited = edited_file(saved, edits[i]);
        assert_refused(world, throng_world_load_surface(world, edited.data, edited.size), THRONG_ERROR_FILE, "damaged");
        free(edited.data);
    }
    free(saved.data);
    throng_world_destroy(world);
}

TEST(a_surface_of_each_format_that_is_refused_memory_changes_nothing)
{
    for (int i = 0; i < COUNT_OF(fixtures); i++) {
        ledger ledger = {0};
        throng_world_def def = small_world_def(1);
        def.allocator = ledger_allocator(&ledger);
        throng_world *world = world_from(def);
        const uint64_t hash = throng_world_hash(world);
        bytes file = bytes_of_file(fixtures[i]);
        throng_status status = THRONG_ERROR_MEMORY;
        for (int64_t nth = 1; status == THRONG_ERROR_MEMORY; nth++) {
            assert_int_equal(throng_world_hash(world), hash);
            ledger.refused_request = ledger.requests + nth;
            status = throng_world_load_surface(world, file.data, file.size);
            assert_true(nth > 5 || status == THRONG_ERROR_MEMORY);
        }
        assert_ok(status);
        free(file.data);
        throng_world_destroy(world);
        assert_int_equal(ledger.bytes_held, 0);
    }
}

// With a path, it writes the first fixture's surface there in today's format.
int main(int argc, char **argv)
{
    if (argc == 2) {
        throng_world *world = world_on(bytes_of_file(fixtures[0]));
        write_fixture(argv[1], surface_file_of(world));
        throng_world_destroy(world);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_and_any_layout_give_the_same_surface),
        cmocka_unit_test(a_surface_of_each_format_that_is_cut_or_changed_is_refused),
        cmocka_unit_test(a_surface_of_each_format_that_is_refused_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
