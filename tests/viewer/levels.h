// A small level in each format that the viewer opens.
#ifndef THRONG_TESTS_VIEWER_LEVELS_H
#define THRONG_TESTS_VIEWER_LEVELS_H

// The names of the files, closed by a null. Each level is open ground of about 32 by 24 m.
extern const char *const level_names[];

// Writes them all into the scratch folder.
void write_levels(void);

#endif
