// What every row of the table of entity kinds must keep to.
#include "gameplay/common.h"
#include "gameplay/entities.h"
#include "world/command.h"

// Recordings hold these numbers.
TEST(the_released_kinds_keep_their_opcodes)
{
    static const struct {
        uint32_t create;
        const char *def;
    } released[] = {{112, "trigger_def"}, {116, "turret_def"},   {120, "prop_def"},
                    {124, "spawner_def"}, {128, "director_def"}, {132, "link_def"}};
    for (int i = 0; i < COUNT_OF(released); i++) {
        command_kind create, set, destroy;
        assert_true(thg_find_command_kind(released[i].create, &create));
        assert_true(thg_find_command_kind(released[i].create + 1, &set));
        assert_true(thg_find_command_kind(released[i].create + 2, &destroy));
        assert_false(thg_find_command_kind(released[i].create + 3, &destroy));
        assert_string_equal(create.table->name, released[i].def);
        assert_ptr_equal(set.table, create.table);
        assert_null(destroy.table);
    }
}

TEST(each_kind_has_a_name_opcodes_of_its_own_and_a_def_that_games_can_find)
{
    const entity_kind *kind;
    int32_t count = 0;
    for (; (kind = thg_entity_kind_at(count)) != NULL; count++) {
        assert_ptr_equal(thg_find_entity_kind(kind->id), kind);
        assert_string_equal(throng_kind_name(kind->id), kind->name);
        if (!kind->def_table) continue;
        assert_ptr_equal(throng_param_table_find(kind->def_table->name), kind->def_table);
        assert_true(kind->def_table->size <= kind->record->size);
        // A clash would find another command's table.
        command_kind create;
        assert_int_equal(kind->first_opcode % 4, 0);
        assert_true(thg_find_command_kind(kind->first_opcode, &create));
        assert_ptr_equal(create.table, kind->def_table);
    }
    assert_true(count >= 7);
}

TEST(the_kinds_names_are_the_released_ones)
{
    static const char *const names[] = {"none",    "agent",  "target",  "collider", "modifier", "prop", "projectile",
                                        "trigger", "turret", "spawner", "director", "link",     "order"};
    for (throng_kind kind = 0; kind < COUNT_OF(names); kind++) assert_string_equal(throng_kind_name(kind), names[kind]);
    assert_null(throng_kind_name(-1));
    assert_null(throng_kind_name(1000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_released_kinds_keep_their_opcodes),
        cmocka_unit_test(each_kind_has_a_name_opcodes_of_its_own_and_a_def_that_games_can_find),
        cmocka_unit_test(the_kinds_names_are_the_released_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
