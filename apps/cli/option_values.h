// Parsers for the values of options, one for each type of value.
#ifndef THRONG_CLI_OPTION_VALUES_H
#define THRONG_CLI_OPTION_VALUES_H

#include "options.h"

typedef struct option_value option_value;

// A row of the table of options.
typedef struct option_spec {
    const char *name;       // With its two dashes.
    const char *value_name; // The value's name in the help, or null for a flag, which takes no value.
    unsigned commands;      // The FOR_ bits of the commands that take the option.
    bool (*parse)(option_value *value);
    size_t offset; // Where the value goes in cli_options.
    const char *help;
    const char *needs; // Another option, without which this one would do nothing.
    bool required;
    int32_t min;                               // The lowest value that parse_integer takes.
    const char *(*choice_name)(int32_t index); // Names the values that parse_choice takes. Null past the last.
} option_spec;

// A parser's input and output. The parser stores `text` in `field`, or fills `expected` and returns false.
struct option_value {
    const option_spec *spec;
    const char *text;
    void *field;
    throng_error expected; // Its message completes the sentence "It must be ...".
};

// Each parser's comment gives the type of its field.
bool parse_flag(option_value *value);          // bool
bool parse_integer(option_value *value);       // int32_t
bool parse_thread_count(option_value *value);  // int32_t
bool parse_choice(option_value *value);        // int32_t, the index of the name
bool parse_float(option_value *value);         // float
bool parse_path(option_value *value);          // const char *
bool parse_png_path(option_value *value);      // const char *
bool parse_repeated(option_value *value);      // string_array
bool parse_override(option_value *value);      // string_array
bool parse_picture_plain(option_value *value); // throng_picture_def
bool parse_picture_size(option_value *value);  // throng_picture_def
bool parse_picture_view(option_value *value);  // throng_picture_def
bool parse_overlays(option_value *value);      // throng_overlay_def
bool parse_window_size(option_value *value);   // view_options
bool parse_look(option_value *value);          // view_options

// Writes an option's choices as "a, b or c".
void format_choices(const option_spec *spec, char *text, size_t size);

#endif
