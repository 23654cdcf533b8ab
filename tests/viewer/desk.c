#include "viewer/desk.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_WORDS = 32, PAUSE_NANOSECONDS = 10000000, MOST_TRIES = 12000 };

json_t *report;
char *output;
static pid_t server, viewer;

// It ends with the tests, however they end.
static pid_t launch(const char *const *words, const char *log)
{
    pid_t child = fork();
    if (child) return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int file = log ? open(log, O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
    if (file >= 0) dup2(file, STDOUT_FILENO), dup2(file, STDERR_FILENO);
    execvp(words[0], (char *const *)words);
    _exit(127);
}

static int finish(pid_t *child)
{
    int status = 0;
    waitpid(*child, &status, 0);
    *child = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void stop(pid_t *child)
{
    if (*child <= 0) return;
    kill(*child, SIGTERM);
    finish(child);
}

int desk_run(const char *const *words)
{
    const char *log = scratch_path("output.txt");
    int status = finish(&(pid_t){launch(words, log)});
    free(output);
    output = read_whole(log, NULL);
    return status;
}

// Starts Xvfb, and points DISPLAY at it.
static bool desk_open(void)
{
    int ends[2];
    char text[16] = "";
    if (pipe(ends) != 0) return false;
    (void)snprintf(text, sizeof text, "%d", ends[1]);
    // With -r, a key that a busy machine is slow to release does not repeat.
    server =
        launch(WORDS("Xvfb", "-displayfd", text, "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset", "-r"),
               "/dev/null");
    close(ends[1]);
    FILE *from = fdopen(ends[0], "r");
    char display[16] = ":";
    bool ready = from && fgets(display + 1, sizeof display - 1, from);
    if (from) (void)fclose(from);
    display[strcspn(display, "\n")] = 0;
    if (!ready) return false;
    setenv("DISPLAY", display, 1);
    unsetenv("WAYLAND_DISPLAY");
    return finish(&(pid_t){launch(WORDS("xdotool", "version"), "/dev/null")}) == 0;
}

// Ends a viewer that a failed test left.
static int kill_viewer(void **state)
{
    (void)state;
    stop(&viewer);
    return 0;
}

int desk_run_tests(struct CMUnitTest *tests, size_t count, const char *filter)
{
    for (size_t i = 0; i < count; i++) tests[i].teardown_func = kill_viewer;
    if (filter) cmocka_set_test_filter(filter);
    int status = desk_open() ? _cmocka_run_group_tests("tests", tests, count, scratch_open, scratch_close) : SKIPPED;
    if (status == SKIPPED) puts("Xvfb or xdotool is not installed.");
    stop(&server);
    free(output);
    json_decref(report);
    return status;
}

void report_next(const char *awaited, int tries)
{
    if (waitpid(viewer, NULL, WNOHANG) == viewer) {
        viewer = 0;
        fail_msg("the viewer ended before %s", awaited);
    }
    if (tries > MOST_TRIES) fail_msg("never %s, in: %s", awaited, json_dumps(json_object_get(report, "texts"), 0));
    nanosleep(&(struct timespec){0, PAUSE_NANOSECONDS}, NULL);
    json_t *next = json_load_file(scratch_path("report.json"), 0, NULL);
    if (!next) return;
    json_decref(report);
    report = next;
}

double number_of(const char *key) { return json_number_value(json_object_get(report, key)); }

const char *text_of(const char *name)
{
    const char *text = json_string_value(json_object_get(json_object_get(report, "texts"), name));
    return text ? text : "";
}

bool shows(const char *name, const char *part) { return strstr(text_of(name), part) != NULL; }

static double part_of(const json_t *array, size_t index) { return json_number_value(json_array_get(array, index)); }

// A frame may have been under way, and Dear ImGui shows the result of an event in the frame after it.
static void pass_frames(void)
{
    report_next("a frame", 0);
    double frame = number_of("frame");
    WAIT_UNTIL(number_of("frame") >= frame + 3);
}

void viewer_start(const char *const *words)
{
    const char *all[MOST_WORDS] = {PROGRAM,     "view", "--size",   "900x560",
                                   "--threads", "1",    "--report", scratch_path("report.json")};
    for (int i = 0; words[i]; i++) all[8 + i] = words[i];
    (void)remove(all[7]);
    json_decref(report);
    report = NULL;
    viewer = launch(all, NULL);
    WAIT_UNTIL(number_of("frame") >= 3);
    point_at((spot){20, 300});
    point_at((spot){24, 304});
}

void viewer_quit(void)
{
    if (shows("file", " *")) {
        keyboard("key", "ctrl+q");
        WAIT_UNTIL(shows("question", "before quitting"));
    }
    assert_int_equal(desk_run(WORDS("xdotool", "key", "ctrl+q")), 0);
    assert_int_equal(finish(&viewer), 0);
}

spot control_spot(const char *name, double share)
{
    WAIT_UNTIL(json_object_get(json_object_get(report, "controls"), name));
    const json_t *box = json_object_get(json_object_get(report, "controls"), name);
    return (spot){(int)(part_of(box, 0) + share * (part_of(box, 2) - part_of(box, 0))),
                  (int)(part_of(box, 1) + part_of(box, 3)) / 2};
}

spot target_spot(const char *name)
{
    const json_t *pixel = json_object_get(json_object_get(json_object_get(report, "targets"), name), "pixel");
    return (spot){(int)part_of(pixel, 0), (int)part_of(pixel, 1)};
}

void point_at(spot where)
{
    char x[16], y[16];
    (void)snprintf(x, sizeof x, "%d", where.x + (int)part_of(json_object_get(report, "window"), 0));
    (void)snprintf(y, sizeof y, "%d", where.y + (int)part_of(json_object_get(report, "window"), 1));
    assert_int_equal(desk_run(WORDS("xdotool", "mousemove", x, y)), 0);
    WAIT_UNTIL(part_of(json_object_get(report, "pointer"), 0) == where.x &&
               part_of(json_object_get(report, "pointer"), 1) == where.y);
}

void keyboard(const char *action, const char *keys)
{
    assert_int_equal(desk_run(WORDS("xdotool", action, keys)), 0);
    pass_frames();
}

void mouse(const char *action, const char *button) { keyboard(action, button); }

void click(spot where)
{
    point_at(where);
    mouse("click", "1");
}

void drag(spot from, spot to)
{
    point_at(from);
    mouse("mousedown", "1");
    point_at(to);
    mouse("mouseup", "1");
}

void type_into(const char *control, const char *text)
{
    click(control_spot(control, 0.5));
    keyboard("key", "ctrl+a");
    keyboard("type", text);
    keyboard("key", "Return");
}
