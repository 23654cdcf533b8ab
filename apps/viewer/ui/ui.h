// The panels, as the viewer's C sees them.
#ifndef THRONG_VIEWER_UI_UI_H
#define THRONG_VIEWER_UI_UI_H

#include "viewer.h"

typedef struct ui ui;

// What the panels leave of the window, from its left edge.
typedef struct ui_room {
    float top, width, height;
} ui_room;

ui *ui_create(const viewer *app);
// Null is allowed.
void ui_destroy(ui *self);

ui_room ui_room_for_picture(const viewer *app);

// A frame is these three in turn. The first gives the panels the frame's events, and tells whether they want the keys.
bool ui_begin(ui *self, viewer *app);
void ui_build(ui *self, viewer *app);
void ui_draw(ui *self);

// With --report: each text that the last frame showed, and the corners of each control, by name.
json_t *ui_texts(const ui *self);
json_t *ui_controls(const ui *self);

throng_status report_write(const viewer *self, const ui *panels, throng_error *error);

#endif
