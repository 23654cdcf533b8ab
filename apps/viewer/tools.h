// The tools: what the mouse does in the picture, apart from moving the camera.
#ifndef THRONG_VIEWER_TOOLS_H
#define THRONG_VIEWER_TOOLS_H

#include "session/placing.h"

struct viewer;

// From TOOL_FIRST_PLACING on, there is one tool for each placement_kind, in that order.
typedef int32_t tool;
enum { TOOL_SELECT, TOOL_BLAST, TOOL_MOVE, TOOL_FIRST_PLACING, TOOL_COUNT = TOOL_FIRST_PLACING + PLACE_LINK + 1 };

typedef struct tool_info {
    const char *name;
    char key; // As GLFW has it.
    const char *help;
} tool_info;

extern const tool_info tool_infos[TOOL_COUNT];

// What a drag with a tool is doing.
typedef enum tool_drag { DRAG_NONE, DRAG_TARGET, DRAG_BOX, DRAG_OBJECT, DRAG_PLACEMENT } tool_drag;

typedef struct tools {
    tool current;
    placement_options options;
    throng_order_def order; // The kind, the formation and so on of the order that a right-click gives.

    // The object that is selected, of kind 0 for none, and its key, by which it is found after the scene is loaded
    // again.
    scene_object selected;
    scene_key selected_key;
    uint32_t world_serial; // The world that `selected` is in.

    tool_drag drag;
    vec3 anchor;          // The point of the level that was pressed.
    scene_object pressed; // The object or the target that was pressed.
    object_list objects;  // Scratch space.
} tools;

// Goes back to the select tool and the default options.
void tools_reset(tools *self);
void tools_choose(struct viewer *app, tool chosen);

// Brings the selected object up to date, and forgets what belonged to a world that has been replaced.
void tools_refresh(struct viewer *app);

// The mouse's events, at the positions in the viewer's pointer_state. After a press comes either a click or, if the
// tool takes it, a drag.
void tools_press(struct viewer *app);
void tools_click(struct viewer *app);
void tools_right_click(struct viewer *app);
bool tools_take_drag(struct viewer *app);
void tools_drag(struct viewer *app);
void tools_finish_drag(struct viewer *app);
void tools_cancel_drag(struct viewer *app);

void tools_delete_selected(struct viewer *app);

// Gives an order to the selected agents that are alive.
void tools_give_order(struct viewer *app, throng_order_def order);

// Adds the outlines of the scene's objects, and a preview of what the tool would do.
void tools_draw(struct viewer *app);

#endif
