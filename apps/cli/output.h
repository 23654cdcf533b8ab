// What the commands write: checks on output paths, and printing.
#ifndef THRONG_CLI_OUTPUT_H
#define THRONG_CLI_OUTPUT_H

#include "options.h"

#include <jansson.h>

// Refuses outputs that cannot be written, or that would replace an input or each other. Call it before the work.
throng_status check_outputs(const output_paths *paths, const char *input_path, const char *load_path,
                            throng_error *error);

// Puts a step's number before a path's extension, as in FILE-000060.png. Free the result, which is null if memory ran
// out.
char *numbered_path(const char *path, int64_t step);

// Saves a canvas, and destroys it.
throng_status save_canvas(throng_canvas *canvas, const char *path, throng_error *error);

// Prints a JSON value, and releases it. A null value means that memory ran out.
throng_status print_json(json_t *value, throng_error *error);

// Prints text that came from a file, with '?' for each control character, so that it cannot drive the terminal.
void print_untrusted(const char *text);

// A world's hash as 16 hexadecimal digits.
typedef struct hash_text {
    char digits[17];
} hash_text;

hash_text format_world_hash(const throng_world *world);

#endif
