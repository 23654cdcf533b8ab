// The C interface to the panels.
#ifndef THRONG_VIEWER_UI_UI_H
#define THRONG_VIEWER_UI_UI_H

#include "viewer.h"

#include <jansson.h>

typedef struct ui ui;

// The part of the window that the panels leave for the picture. It begins at the window's left edge.
typedef struct picture_area {
    float top, width, height;
} picture_area;

// Starts Dear ImGui in a window. With `keeps_report`, each frame records its texts and controls.
ui *ui_create(const window *window, bool keeps_report);

// `self` may be null.
void ui_destroy(ui *self);

picture_area ui_picture_area(const viewer *app);

// Call these three in turn for each frame. ui_begin passes the frame's events to the panels, and returns whether they
// want the keyboard.
bool ui_begin(ui *self, viewer *app);
void ui_build(ui *self, viewer *app);
void ui_draw(ui *self);

// With --report: each text that the last frame showed, and the corners of each control, by name.
json_t *ui_texts(const ui *self);
json_t *ui_controls(const ui *self);

#endif
