// The parameter tables, all of them, against the structs that they describe.
#include "base/params/params.h"

#include "support/test.h"

#include <stdio.h>

typedef struct any_def {
    _Alignas(max_align_t) char bytes[4096];
} any_def;

// A row within a def.
typedef struct site {
    const throng_param_table *def;
    const throng_param *row;
    uint32_t offset;
    char path[128];
} site;

static void visit_rows(site parent, const throng_param_table *table, void (*visit)(const site *site))
{
    for (int32_t i = 0; throng_param_at(table, i); i++) {
        site child = {parent.def, throng_param_at(table, i), parent.offset + throng_param_at(table, i)->offset, ""};
        int length =
            snprintf(child.path, sizeof child.path, "%s%s%s", parent.path, *parent.path ? "." : "", child.row->name);
        assert_in_range(length, 1, sizeof child.path - 1);
        visit(&child);
        if (child.row->type == THRONG_PARAM_GROUP) visit_rows(child, child.row->table, visit);
    }
}

static void for_every_row(void (*visit)(const site *site))
{
    for (int32_t i = 0; throng_param_table_at(i); i++)
        visit_rows((site){.def = throng_param_table_at(i)}, throng_param_table_at(i), visit);
}

static any_def defaults_of(const throng_param_table *table)
{
    any_def def = {{0}};
    assert_in_range(table->size, 1, sizeof def);
    throng_params_init(table, &def, table->size);
    return def;
}

// Public structs are laid out with no padding, so a byte that no row covers belongs to a field that has none.
static void check_coverage(const throng_param_table *table)
{
    uint32_t covered = 0;
    for (const throng_param *row = table->rows; row < table->rows + table->count; row++) {
        assert_that(row->offset == covered, "throng_%s has no row for the field before %s", table->name, row->name);
        covered += row->size;
        if (row->type != THRONG_PARAM_GROUP) continue;
        assert_int_equal(row->table->size, row->size);
        check_coverage(row->table);
    }
    assert_that(covered == table->size, "throng_%s has no row for its last field", table->name);
}

TEST(every_field_of_every_def_has_a_row)
{
    for (int32_t i = 0; throng_param_table_at(i); i++) check_coverage(throng_param_table_at(i));
}

// Counts the default functions in a public header, each of whose defs must have a table.
static int32_t count_listed_defs(const char *header)
{
    char line[256], name[64];
    (void)snprintf(line, sizeof line, "include/throng/%s", header);
    FILE *file = fopen(line, "r");
    assert_that(file, "cannot open %s", line);
    int32_t count = 0;
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "#include \"%63[a-z_.]", name) == 1 && strcmp(header, "throng.h") == 0)
            count += count_listed_defs(name);
        if (sscanf(line, "static inline throng_%63[a-z_]", name) != 1 || !strstr(line, " throng_default_")) continue;
        assert_that(throng_param_table_find(name), "throng_%s has no table in the registry", name);
        count++;
    }
    fclose(file);
    return count;
}

TEST(the_registry_lists_every_public_def)
{
    int32_t count = count_listed_defs("throng.h");
    assert_non_null(throng_param_table_at(count - 1));
    assert_null(throng_param_table_at(count));
    assert_null(throng_param_table_at(-1));
    assert_null(throng_param_table_find("lod_settings"));
    assert_null(throng_param_table_find(NULL));
}

static void check_description(const site *site)
{
    static const uint32_t sizes[] = {
        [THRONG_PARAM_BOOL] = 4,   [THRONG_PARAM_INT] = 4,   [THRONG_PARAM_MASK] = 4,
        [THRONG_PARAM_UINT64] = 8, [THRONG_PARAM_FLOAT] = 4, [THRONG_PARAM_RANGE] = 8,
        [THRONG_PARAM_VEC3] = 12,  [THRONG_PARAM_ENUM] = 4,  [THRONG_PARAM_NAME] = THRONG_NAME_SIZE};
    const throng_param *row = site->row;
    uint32_t offset;
    assert_ptr_equal(throng_param_find(site->def, site->path, &offset), row);
    assert_int_equal(offset, site->offset);
    if (row->type == THRONG_PARAM_OPAQUE) return;
    assert_that(*row->help && row->help[strlen(row->help) - 1] == '.', "%s needs a sentence of help", site->path);
    assert_that(row->initial >= row->min && row->initial <= row->max, "%s starts out of range", site->path);
    if (row->type != THRONG_PARAM_GROUP) assert_int_equal(row->size, sizes[row->type]);
}

TEST(every_row_is_described_and_can_be_found)
{
    for_every_row(check_description);
    const throng_param_table *settings = throng_param_table_find("settings");
    const char *const wrong[] = {"", "lod.", "lo", "lod.enabled.x", "timestep.x", "enabled", NULL};
    for (int i = 0; i < COUNT_OF(wrong); i++) assert_null(throng_param_find(settings, wrong[i], NULL));
}

static void check_refusal(const site *site, uint32_t part, const void *value)
{
    any_def def = defaults_of(site->def);
    memcpy(def.bytes + site->offset + part, value, 4);
    throng_error error;
    assert_error(throng_params_validate(site->def, &def, &error), THRONG_ERROR_ARGUMENT, &error, "must be from");
    assert_that(strncmp(error.message, site->path, strlen(site->path)) == 0, "\"%s\" is not about %s", error.message,
                site->path);
}

static void check_range(const site *site)
{
    const throng_param *row = site->row;
    if (row->type == THRONG_PARAM_BOOL || row->type == THRONG_PARAM_INT || row->type == THRONG_PARAM_ENUM) {
        if (row->min > INT32_MIN) check_refusal(site, 0, &(int32_t){(int32_t)row->min - 1});
        if (row->max < INT32_MAX) check_refusal(site, 0, &(int32_t){(int32_t)row->max + 1});
    } else if (row->type == THRONG_PARAM_FLOAT || row->type == THRONG_PARAM_RANGE || row->type == THRONG_PARAM_VEC3) {
        for (uint32_t part = 0; part < row->size; part += 4) {
            check_refusal(site, part, &(float){nextafterf((float)row->min, -INFINITY)});
            check_refusal(site, part, &(float){nextafterf((float)row->max, INFINITY)});
            check_refusal(site, part, &(float){NAN});
        }
    }
}

TEST(defaults_pass_and_each_value_just_out_of_range_is_named)
{
    for (int32_t i = 0; throng_param_table_at(i); i++) {
        any_def def = defaults_of(throng_param_table_at(i));
        assert_ok(throng_params_validate(throng_param_table_at(i), &def, NULL));
    }
    for_every_row(check_range);
}

static void check_hash(const site *site)
{
    if (site->row->type == THRONG_PARAM_GROUP) return;
    any_def def = defaults_of(site->def);
    uint64_t before = thg_params_hash(0, site->def, &def);
    def.bytes[site->offset + site->row->size - 1] ^= 1;
    bool counts = site->row->type != THRONG_PARAM_NAME && site->row->type != THRONG_PARAM_OPAQUE;
    assert_int_equal(thg_params_hash(0, site->def, &def) != before, counts);
}

TEST(every_tunable_joins_the_hash) { for_every_row(check_hash); }

TEST(reversed_ranges_and_unclosed_names_are_refused)
{
    const throng_param_table *table = throng_param_table_find("archetype_def");
    throng_error error;
    throng_archetype_def def = throng_default_archetype_def();
    def.movement.max_speed = (throng_range){3, 2};
    assert_error(throng_params_validate(table, &def, &error), THRONG_ERROR_ARGUMENT, &error, "movement.max_speed");
    memset(def.name, 'x', sizeof def.name);
    assert_error(throng_params_validate(table, &def, &error), THRONG_ERROR_ARGUMENT, &error, "name is too long");
}

// A def as a later version would have it, after a release that ended at `released`.
typedef struct grown_def {
    uint32_t size;
    float released, added;
} grown_def;

#define OWNER grown_def
static const throng_param grown_rows[] = {OPAQUE_ROW(size), FLOAT_ROW(released, "", 1, 0, 9, "Old."),
                                          FLOAT_ROW(added, "", 2, 0, 9, "New.")};
static const throng_param_table grown_table = DEF_TABLE("grown_def", grown_rows, released, NULL);
#undef OWNER

TEST(an_older_shorter_def_gets_the_later_defaults_and_is_never_overrun)
{
    const size_t old_size = offsetof(grown_def, added);
    grown_def old = {.added = -77}, full;
    throng_params_init(&grown_table, &old, old_size);
    assert_true(old.size == old_size && old.released == 1 && old.added == -77);
    old.released = 5;
    assert_ok(thg_params_import(&grown_table, &old, &full, NULL));
    assert_true(full.size == sizeof full && full.released == 5 && full.added == 2);
    full.released = 6;
    assert_ok(thg_params_export(&full, sizeof full, old_size, &old, NULL));
    assert_true(old.size == old_size && old.released == 6 && old.added == -77);
}

TEST(a_def_of_an_impossible_size_is_refused)
{
    const uint32_t sizes[] = {0, offsetof(grown_def, added) - 1, sizeof(grown_def) + 1, UINT32_MAX};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        grown_def def = {.size = sizes[i]}, full = {0};
        throng_error error;
        assert_error(thg_params_import(&grown_table, &def, &full, &error), THRONG_ERROR_ARGUMENT, &error,
                     "throng_default_grown_def");
        assert_error(thg_params_export(&full, sizeof full, grown_table.min_size, &def, &error), THRONG_ERROR_ARGUMENT,
                     &error, "size is");
    }
}

TEST(the_inspection_has_a_row_for_every_field)
{
    const throng_param_table *table = throng_param_table_find("inspection");
    assert_int_equal(throng_param_table_size(table), sizeof(throng_inspection));
    check_coverage(table);
    uint32_t offset;
    const throng_param *row = throng_param_find(table, "steering.behaviours.orbit.silence", &offset);
    assert_int_equal(offset, offsetof(throng_inspection, steering.behaviours[THRONG_BEHAVIOUR_ORBIT].silence));
    assert_string_equal(row->choices[THRONG_SILENCE_ASLEEP], "asleep");
    assert_int_equal(throng_param_find(table, "why", NULL)->type, THRONG_PARAM_TEXT);
}

static void check_slider(const site *site)
{
    const throng_param *row = site->row;
    throng_slider slider = {.size = sizeof slider};
    bool is_number = row->type == THRONG_PARAM_INT || row->type == THRONG_PARAM_FLOAT ||
                     row->type == THRONG_PARAM_RANGE || row->type == THRONG_PARAM_VEC3;
    assert_int_equal(throng_param_get_slider(row, &slider, NULL), is_number ? THRONG_OK : THRONG_ERROR_ARGUMENT);
    if (!is_number) return;
    assert_that(row->min <= slider.min && slider.min <= row->initial + 1e-6 && row->initial <= slider.max + 1e-6 &&
                    slider.max <= row->max && slider.min < slider.max,
                "%s has a slider from %g to %g", site->path, slider.min, slider.max);
    const double stops[] = {slider.min, row->initial, slider.max};
    for (int i = 0; i < COUNT_OF(stops); i++)
        assert_that(fabs(remainder(stops[i], slider.step)) < 1e-6, "%s cannot stop at %g", site->path, stops[i]);
}

TEST(every_number_has_a_slider_that_can_stop_at_its_default)
{
    for_every_row(check_slider);
    throng_slider slider = {.size = sizeof slider};
    const throng_param *radius = throng_param_find(throng_param_table_find("archetype_def"), "radius", NULL);
    assert_ok(throng_param_get_slider(radius, &slider, NULL));
    assert_near(slider.min, 0.05, 1e-6);
    assert_near(slider.max, 2, 1e-6);
    assert_near(slider.step, 0.01, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_every_def_has_a_row),
        cmocka_unit_test(the_registry_lists_every_public_def),
        cmocka_unit_test(every_row_is_described_and_can_be_found),
        cmocka_unit_test(defaults_pass_and_each_value_just_out_of_range_is_named),
        cmocka_unit_test(every_tunable_joins_the_hash),
        cmocka_unit_test(reversed_ranges_and_unclosed_names_are_refused),
        cmocka_unit_test(an_older_shorter_def_gets_the_later_defaults_and_is_never_overrun),
        cmocka_unit_test(a_def_of_an_impossible_size_is_refused),
        cmocka_unit_test(the_inspection_has_a_row_for_every_field),
        cmocka_unit_test(every_number_has_a_slider_that_can_stop_at_its_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
