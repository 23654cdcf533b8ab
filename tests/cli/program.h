// Runs the throng program as a user does: the one of this build, or the one that THRONG_TEST_PROGRAM names.
#ifndef THRONG_TESTS_CLI_PROGRAM_H
#define THRONG_TESTS_CLI_PROGRAM_H

#include "io/harness.h"

#include <jansson.h>

// What the last run printed.
extern char *out, *err;

// Zero is no cap.
typedef struct caps {
    size_t memory_bytes, file_bytes, processor_seconds;
    bool survives_full_file; // Whether a write past `file_bytes` fails, as on a full disk. Otherwise it kills.
} caps;

// Returns the exit status, or minus the signal that ended it. The words are closed by a null.
int run_capped(caps caps, const char *const *words);

// The same with no caps, where a signal fails the test.
int run_words(const char *const *words);

#define WORDS(...) ((const char *[]){__VA_ARGS__, NULL})
#define RUN(...) run_words(WORDS(__VA_ARGS__))
#define SUCCEEDS(...)                                   \
    do {                                                \
        if (RUN(__VA_ARGS__) != 0) fail_msg("%s", err); \
    } while (0)

json_t *printed_json(void);
int count_lines(const char *text);

#endif
