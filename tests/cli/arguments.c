// The forms of command line that the throng program accepts and refuses. Set THRONG_TEST_PROGRAM to hold another build,
// such as a release, to the same cases.
#include "cli/program.h"

#include <unistd.h>

#define RING "builtin:ring"
#define FEW "--set=agents.0.count=3"

typedef struct usage_case {
    int status;
    const char *text; // Expected on standard output for status 0, and otherwise on standard error.
    const char *words[9];
} usage_case;

// Runs each case without POSIXLY_CORRECT and with it, since by default that makes getopt stop at the first operand.
static void check_cases(const usage_case *cases, size_t count)
{
    for (int posix = 0; posix < 2; posix++) {
        assert_int_equal(posix ? setenv("POSIXLY_CORRECT", "1", 1) : unsetenv("POSIXLY_CORRECT"), 0);
        for (const usage_case *each = cases; each < cases + count; each++) {
            int status = run_words(each->words);
            assert_contains(each->status ? err : out, each->text);
            assert_int_equal(status, each->status);
            assert_string_equal(each->status ? out : err, "");
            if (status == 2) assert_int_equal(count_lines(err), 2);
        }
    }
    assert_int_equal(unsetenv("POSIXLY_CORRECT"), 0);
}

TEST(options_stand_anywhere_in_either_form_and_the_last_one_wins)
{
    static const usage_case cases[] = {
        {0, "steps    2 ", {"run", RING, FEW, "--steps", "2"}},
        {0, "steps    2 ", {"run", "--steps", "2", FEW, RING}},
        {0, "steps    2 ", {"run", FEW, RING, "--steps=2"}},
        {0, "steps    2 ", {"run", FEW, "--steps=2", "--", RING}},
        {0, "steps    2 ", {"run", FEW, RING, "--steps=2", "--"}},
        {0, "steps    1 ", {"run", "--steps=2", RING, FEW, "--steps", "1"}},
        {0, "\"agents\": 5,", {"run", "--json", RING, FEW, "--set", "agents.0.count=5", "--steps=0", "--json"}},
        {1, "first: cannot read", {"diff", "first", "--json", "second"}},
        {1, "first: cannot read", {"diff", "first", "--", "--second"}},
        {1, "--json: cannot read", {"replay", "--", "--json"}},
        {1, "--: cannot read", {"replay", "--", "--"}},
        {1, "-: cannot read", {"replay", "--", "-"}},
        {1, "-h: cannot read", {"replay", "--", "-h"}},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(a_value_may_start_with_one_dash_or_after_an_equals_sign_with_two)
{
    static const usage_case cases[] = {
        {1, "-list: cannot read", {"route", "builtin:door", "--scen", "-list"}},
        {1, "-: cannot read", {"route", "builtin:door", "--scen", "-"}},
        {1, "--a=b: cannot read", {"route", "builtin:door", "--scen=--a=b"}},
        {2, "--scen needs a value: FILE", {"route", "builtin:door", "--scen", "--list"}},
        {2, "--scen needs a value: FILE", {"route", "--scen", "--", "builtin:door"}},
        {2, "--scen needs a value: FILE", {"route", "builtin:door", "--scen"}},
        {2, "--scen is ''; it must be the name of a file", {"route", "--scen=", "builtin:door"}},
        {2, "--scen is ''; it must be the name of a file", {"route", "--scen", "", "builtin:door"}},
    };
    check_cases(cases, COUNT_OF(cases));
    SUCCEEDS("run", RING, FEW, "--steps=0", "--picture", scratch_path("a.PnG"), "--picture-size=64", "--picture-view",
             "-20,-10,50");
    assert_int_equal(access(scratch_path("a.PnG"), F_OK), 0);
}

TEST(abbreviations_and_other_mistakes_are_refused_by_name)
{
    static const usage_case cases[] = {
        {2, "run has no option --step\n", {"run", RING, "--step", "2"}},
        {2, "run has no option --step\n", {"run", RING, "--step=2"}},
        {2, "run has no option --step\n", {"run", RING, "--step"}},
        {2, "run has no option --js\n", {"run", RING, "--js"}},
        {2, "run has no option --js\n", {"run", RING, "--js=1"}},
        {2, "run has no option --pic\n", {"run", RING, "--pic", "a.png"}},
        {2, "run has no option --hel\n", {"run", RING, "--hel"}},
        {2, "run has no option --strict\n", {"run", RING, "--strict"}},
        {2, "run has no option -json\n", {"run", RING, "-json"}},
        {2, "run has no option -hx\n", {"run", RING, "-hx"}},
        {2, "run has no option -:\n", {"run", RING, "-:"}},
        {2, "run has no option -\xc3\xa9\n", {"run", RING, "-\xc3\xa9"}},
        {2, "run has no option -\n", {"run", "-"}},
        {2, "schema has no option --\n", {"schema", "--=1"}},
        {2, "--json takes no value", {"run", RING, "--json=1"}},
        {2, "--json takes no value", {"run", RING, "--json="}},
        {2, "'more' is one argument too many", {"run", RING, "more", "--fast"}},
        {2, "'--json' is one argument too many", {"run", RING, "--", "--json"}},
        {2, "'' is one argument too many", {"schema", ""}},
        {2, "diff needs two files", {"diff", "first"}},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(help_wins_over_mistakes)
{
    static const usage_case cases[] = {
        {0, "Usage: throng COMMAND", {"-h"}},
        {0, "Usage: throng run", {"help", "run"}},
        {0, "Usage: throng run", {"--help", "run"}},
        {0, "Usage: throng run", {"run", "--fast", "a", "b", "--help"}},
        {0, "Usage: throng run", {"run", RING, "--trace", "-h"}},
    };
    check_cases(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_stand_anywhere_in_either_form_and_the_last_one_wins),
        cmocka_unit_test(a_value_may_start_with_one_dash_or_after_an_equals_sign_with_two),
        cmocka_unit_test(abbreviations_and_other_mistakes_are_refused_by_name),
        cmocka_unit_test(help_wins_over_mistakes),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
