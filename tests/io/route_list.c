// Reading lists of routes.
#include "io/harness.h"

static throng_status load(const char *text, throng_route_list *list)
{
    played game = play("{'level': {'cell_size': 2, 'origin': [10, 0, 20], 'rows': ['....', '....', '....']}}");
    throng_status status =
        throng_route_list_load(scratch_text("routes", text), throng_world_surface(game.world), list, &failure);
    play_end(&game);
    return status;
}

static void every_spelling_gives_one_route(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "version 1\n0\ta.map\t4\t3\t0\t1\t3\t2\t3.25\n",
        "\xef\xbb\xbfversion 1.0\r\n\r\n0 my maps/a.map 4 3 0 1 3 2 3.25 \r\n",
        "0\ta.map\t4\t3\t0\t1\t3\t2\t3.25",
        "from_x,from_y,from_z,to_x,to_y,to_z,length\n11,0,23,17,0,25,6.5\n",
        "Routes of the keep\n\nLength;To X;To Z;Note;From X;From Z\n6,5;17;25;\"a;\n\"\"b\"\"\";1,1e1;23\n;;;;;\n",
        "\"from_x\"\t\"from_z\"\t\"to_x\"\t\"to_z\"\tlength\r\"11\"\t 23 \t+17\t25\t6.5\t\r",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        throng_route_list list;
        assert_ok(load(texts[i], &list));
        assert_int_equal(list.count, 1);
        assert_memory_equal(list.routes, (&(throng_listed_route){{11, 0, 23}, {17, 0, 25}, 6.5f, {0}}),
                            sizeof *list.routes);
        throng_route_list_free(&list);
    }
}

static void bad_lists_name_the_line_and_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"1,2,3,4\n", "found no header"},
        {"version 1\n0 a.map 4 3 0 1 3\n", "routes:2: the row is too short"},
        {"version 1\n0 a.map 9 9 0 1 3 2 1\n", "a map of 9 by 9 cells, but the level has 4 by 3"},
        {"version 1\n0 a.map 4 3 0 3 3 2 1\n", "the start y is 3; it must be from 0 to 2"},
        {"from_x,from_z,to_x\n", "routes:1: the header has no column to_z"},
        {"from_x,from_z,to_x,to_z,to_z\n", "the column to_z twice"},
        {"from_x,from_z,to_x,to_z\n1,2,3,4\n1,2,3\n", "routes:3: to_z is missing"},
        {"from_x,from_z,to_x,to_z\n1,5,2,5,3,4\n", "more cells than the header's 4"},
        {"from_x,from_z,to_x,to_z\n1,nan,3,4\n", "from_z is \"nan\"; it must be a plain number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_route_list list;
        assert_refused(load(cases[i][0], &list), cases[i][1]);
        assert_null(list.routes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_spelling_gives_one_route),
                                       cmocka_unit_test(bad_lists_name_the_line_and_the_cause)};
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
