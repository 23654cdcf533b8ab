// What the rows of the inspector mean.
#ifndef THRONG_VIEWER_UI_INSPECTOR_HELP_H
#define THRONG_VIEWER_UI_INSPECTOR_HELP_H

typedef struct meaning {
    const char *unit; // Empty for none.
    const char *help; // Null for a row that has none.
} meaning;

// By its dotted path in what `throng inspect --json` prints.
meaning meaning_of(const char *path);

#endif
