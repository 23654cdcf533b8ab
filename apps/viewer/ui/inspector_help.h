// The units and tooltips of the Inspect panel's rows.
#ifndef THRONG_VIEWER_UI_INSPECTOR_HELP_H
#define THRONG_VIEWER_UI_INSPECTOR_HELP_H

typedef struct row_help {
    const char *unit; // Empty if the value has no unit.
    const char *help; // Null for a row that has none.
} row_help;

// Looks up a row by its dotted path in what `throng inspect --json` prints.
row_help inspector_row_help(const char *path);

#endif
