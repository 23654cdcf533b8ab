// The viewer's state, which its input, its panels and its picture share.
#ifndef THRONG_VIEWER_VIEWER_H
#define THRONG_VIEWER_VIEWER_H

#include "cutaway.h"
#include "effects.h"
#include "render/renderer.h"
#include "selection.h"
#include "tools.h"
#include "window.h"

// The most seconds that one frame spends on seeking.
#define SEEK_BUDGET 0.08

// What the held mouse button is doing. GESTURE_PRESS has not yet moved far enough to count as a drag.
typedef enum gesture { GESTURE_NONE, GESTURE_PRESS, GESTURE_ORBIT, GESTURE_PAN, GESTURE_TOOL } gesture;

typedef struct pointer_state {
    enum gesture gesture;
    int button, modifiers;      // GLFW's, as they were at the press.
    throng_pixel pressed, last; // Where the button went down, and where the pointer was last handled.
    bool over_panels;
    uint32_t held, tapped; // Play mode's BUTTON_ bits: those held down, and those pressed since the last step.
} pointer_state;

// Rolling means of the time that frames take, in milliseconds.
typedef struct frame_times {
    double frame;  // From one frame to the next.
    double viewer; // Processor time in the viewer's own code, up to the last upload.
    double driver; // Processor time in the draw calls.
} frame_times;

typedef struct viewer {
    struct session session;
    struct window window;
    struct renderer *renderer;
    level_mesh level;
    struct shapes shapes;
    struct effects effects;

    struct camera camera;
    bool following; // Whether the camera follows an agent or a target.
    struct cutaway cutaway;
    struct viewport viewport; // In the window's units.

    struct tools tools;
    pointer_state pointer;
    struct selection selection;
    throng_overlay_def overlays;
    bool show_target_names;

    view_panel panel;         // The open tab of the side panel.
    throng_ref parameters_of; // The object that the Parameters panel edits.
    bool side_panel_hidden, help_open, chooser_open;
    // What the user has asked for, which waits while there are unsaved changes: to open a file, or to quit.
    char *path_to_open;
    bool wants_to_quit, may_discard_changes;
    struct render_options render_options;
    render_counts counts;
    frame_times times;
    uint64_t frame_count;
} viewer;

void viewer_set_camera(viewer *self, view_camera kind);

// Asks for a scene, a level or a recording to be opened in place of this one.
void viewer_request_open(viewer *self, const char *path);

// Whether a request to open or to quit is waiting for the user to say what becomes of the unsaved changes.
bool viewer_awaits_answer(const viewer *self);
void viewer_cancel_request(viewer *self);

// Starts or stops play mode.
void viewer_set_playing(viewer *self, bool playing);

// Goes back to step 0, and stays in play mode if that is on.
void viewer_restart(viewer *self);

// The seconds by which the interpolated picture trails the last step.
float viewer_render_lag(const viewer *self);

// Eases the camera toward what it follows, and moves the cutaway with that, for a frame of this length.
void viewer_follow(viewer *self, float seconds);

// The height that the cutaway has now, or else one just over the heads of what the camera would follow.
float viewer_first_cut_height(const viewer *self);
void viewer_toggle_cutaway(viewer *self);

// Fits the viewport to the camera, and to the part of the window that the panels leave.
void viewer_update_viewport(viewer *self);

// Runs forward to a step without drawing, and shows the progress on the terminal.
throng_status viewer_run_to(viewer *self, int64_t position, throng_error *error);

// Fills `shapes` with this frame's overlays, entities, effects, selection and tool.
void viewer_build_shapes(viewer *self);

#endif
