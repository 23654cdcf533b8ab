// The viewer's state, which its input, its panels and its picture share.
#ifndef THRONG_VIEWER_VIEWER_H
#define THRONG_VIEWER_VIEWER_H

#include "effects.h"
#include "render/renderer.h"
#include "selection.h"
#include "session/session.h"
#include "window.h"

// The most seconds that one frame spends on seeking.
#define SEEK_BUDGET 0.08

typedef enum tool { TOOL_SELECT, TOOL_WALL, TOOL_BLAST, TOOL_COUNT } tool;

// What the held mouse button is doing. GESTURE_PRESS has not yet moved far enough to count as a drag.
typedef enum gesture { GESTURE_NONE, GESTURE_PRESS, GESTURE_ORBIT, GESTURE_PAN, GESTURE_TARGET, GESTURE_WALL } gesture;

typedef struct pointer_state {
    enum gesture gesture;
    int button;
    throng_pixel pressed, last; // Where the button went down, and where the pointer was last handled.
    vec3 anchor;                // The point of the level that was pressed.
    throng_ref target;          // The target that is being dragged.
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
    bool following;           // Whether the camera follows an agent or a target.
    struct viewport viewport; // In the window's units.

    enum tool tool;
    pointer_state pointer;
    struct selection selection;
    throng_overlay_def overlays;
    bool show_target_names;

    view_panel panel; // The open tab of the side panel.
    bool side_panel_hidden, help_open;
    struct render_options render_options;
    render_counts counts;
    frame_times times;
    uint64_t frame_count;
} viewer;

void viewer_set_camera(viewer *self, view_camera kind);

// Starts or stops play mode.
void viewer_set_playing(viewer *self, bool playing);

// Goes back to step 0, and stays in play mode if that is on.
void viewer_restart(viewer *self);

// The seconds by which the interpolated picture trails the last step.
float viewer_render_lag(const viewer *self);

// Eases the camera toward what it follows, for a frame of this length.
void viewer_follow(viewer *self, float seconds);

// Fits the viewport to the camera, and to the part of the window that the panels leave.
void viewer_update_viewport(viewer *self);

// Runs forward to a step without drawing, and shows the progress on the terminal.
throng_status viewer_run_to(viewer *self, int64_t position, throng_error *error);

// Fills `shapes` with this frame's overlays, entities, effects, selection and tool.
void viewer_build_shapes(viewer *self);

#endif
