// A display of the tests' own, with the viewer on it, and a keyboard and a mouse. All waiting is for what --report
// says.
#ifndef THRONG_TESTS_VIEWER_DESK_H
#define THRONG_TESTS_VIEWER_DESK_H

#include "io/harness.h"

#include <jansson.h>

// The words of a command.
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Runs the tests whose names match `filter`, or all if that is null, on a display of their own. Returns main's status,
// which is SKIPPED if Xvfb or xdotool is not installed.
int desk_run_tests(struct CMUnitTest *tests, size_t count, const char *filter);

// Runs a command to its end, and gives its exit status. `output` receives what it printed.
int desk_run(const char *const *words);
extern char *output;

// Starts `throng view` with these arguments, and waits for its first frames. The second has it quit by its keys,
// and discard any changes.
void viewer_start(const char *const *words);
void viewer_quit(void);

// The latest report, and the way to the next. That fails the test if the viewer has ended, or a wait lasts minutes.
extern json_t *report;
void report_next(const char *awaited, int tries);

#define WAIT_UNTIL(condition) \
    for (int tries = 0; !(condition); tries++) report_next(#condition, tries)

double number_of(const char *key);
// Empty when the window shows no such text.
const char *text_of(const char *name);
bool shows(const char *name, const char *part);

typedef struct spot {
    int x, y;
} spot;

// A share of the way across a control, once that is there.
spot control_spot(const char *name, double share);
spot target_spot(const char *name);

// Each returns when the viewer has seen it, and drawn the result.
void point_at(spot where);
void mouse(const char *action, const char *button);
void click(spot where);
void drag(spot from, spot to);
void keyboard(const char *action, const char *keys);

// Clicks a control, and replaces its text.
void type_into(const char *control, const char *text);

// Drops a file on the window. The path must be absolute.
void drop_file(const char *path);

#endif
