// The viewer's state, which its input, its panels and its picture share.
#ifndef THRONG_VIEWER_VIEWER_H
#define THRONG_VIEWER_VIEWER_H

#include "effects.h"
#include "render/renderer.h"
#include "window.h"

enum { MOST_SELECTED = 64 };

typedef enum tool { TOOL_SELECT, TOOL_WALL, TOOL_BLAST, TOOL_COUNT } tool;

// What a held button is doing.
typedef enum gesture { GESTURE_NONE, GESTURE_PRESS, GESTURE_ORBIT, GESTURE_PAN, GESTURE_TARGET, GESTURE_WALL } gesture;

typedef struct pointer_state {
    enum gesture gesture;
    int button;
    throng_pixel pressed, last;
    vec3 anchor;       // The point of the level that was pressed.
    throng_ref target; // That is being dragged.
    bool over_panels;
    uint32_t held, tapped; // Play mode's buttons: those that are down, and those that no step has seen yet.
} pointer_state;

// Rolling means, in milliseconds.
typedef struct frame_times {
    double frame, own, driver;
} frame_times;

typedef struct viewer {
    const cli_options *given;
    struct session session;
    struct window window;
    struct renderer *renderer;
    level_mesh level;
    struct shapes shapes;
    struct effects effects;

    struct camera camera;
    bool following;
    struct lens lens; // In the window's units.
    float top;        // Of the lens in the window.

    enum tool tool;
    pointer_state pointer;
    throng_agent_id selected[MOST_SELECTED]; // The first is inspected. One that dies stays, for the timeline.
    int32_t selected_count;
    throng_overlay_def overlays;
    bool names;

    view_panel panel; // The one that is open.
    bool side_hidden, help;
    render_options options;
    render_counts counts;
    frame_times times;
    uint64_t frames;
} viewer;

// Acts on this frame's events, but for those that the panels have taken.
void input_handle(viewer *self, bool panels_have_keys, float seconds);

// Shows what the tool would do.
void input_draw_tool(viewer *self);

// The agent, and the point of the level, at a place in the window.
throng_agent_id pick_agent(const viewer *self, throng_pixel at);
vec3 pick_ground(const viewer *self, throng_pixel at);
throng_ref pick_target(const viewer *self, throng_pixel at);
throng_ref pick_wall(const viewer *self, throng_pixel at);
ray pick_ray(const viewer *self, throng_pixel at);

// The live agent with this index, or in this storage slot; or null.
throng_agent_id agent_with_index(const throng_world *world, uint32_t index);
throng_agent_id agent_in_slot(const throng_world *world, int32_t slot);

// Null selects nobody, unless it is added.
void viewer_select(viewer *self, throng_agent_id agent, bool adding);
void viewer_set_camera(viewer *self, view_camera kind);
void viewer_set_playing(viewer *self, bool playing);
void viewer_restart(viewer *self);

// Seconds by which the picture trails the last step.
float viewer_lag(const viewer *self);

// Keeps the camera on what it follows.
void viewer_follow(viewer *self, float seconds);

// Fills the shapes. The second adds only the overlays.
void viewer_compose(viewer *self);
void overlays_draw(viewer *self);

#endif
