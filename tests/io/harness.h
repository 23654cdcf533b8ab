// What the tests of the I/O library and of the program share: a scratch folder, and scenes from strings.
#ifndef THRONG_TESTS_IO_HARNESS_H
#define THRONG_TESTS_IO_HARNESS_H

#include "support/define.h"
#include "throng/io.h"
#include "throng/throng.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define SKIPPED 77

extern throng_error failure;

#define assert_ok(call)                                           \
    do {                                                          \
        if ((call) != THRONG_OK) fail_msg("%s", failure.message); \
    } while (0)

#define assert_contains(text, part)                                           \
    do {                                                                      \
        if (!strstr(text, part)) fail_msg("\"%s\" lacks \"%s\"", text, part); \
    } while (0)

#define assert_refused(call, part)              \
    do {                                        \
        assert_int_not_equal(call, THRONG_OK);  \
        assert_contains(failure.message, part); \
    } while (0)

// For cmocka_run_group_tests: they make the scratch folder, and remove it with the files in it.
int scratch_open(void **state);
int scratch_close(void **state);

// The path of a file in the scratch folder. The last sixteen stay valid.
const char *scratch_path(const char *name);
int scratch_count(void);

// Each returns the path.
const char *scratch_bytes(const char *name, const void *bytes, size_t length);
const char *scratch_text(const char *name, const char *text);

// As scratch_text, with each apostrophe turned into a double quote.
const char *scratch_json(const char *name, const char *text);

// A whole file and a closing zero, to be freed. `length` may be null.
char *read_whole(const char *path, size_t *length);

// The path of one of the shared test files, valid as scratch_path's is, or null when it is absent.
const char *shared_path(const char *name);

// Loads a scene given as for scratch_json, with one override or null.
throng_status scene_from(const char *text, const char *override, throng_scene **scene);

typedef struct played {
    throng_scene *scene;
    throng_stage *stage;
    throng_world *world;
} played;

played play_file(const char *path, const char *override);
played play(const char *text);
void play_steps(played *game, int steps);
void play_end(played *game);

// Reads a field of the agent that the scene spawned at this place in its order.
void play_read(const played *game, int index, throng_agent_field field, void *value);
throng_vec3 play_position(const played *game, int index);
throng_target_def play_target(const played *game, const char *name);

#endif
