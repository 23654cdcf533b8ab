// The window, its OpenGL context, and its input events.
#ifndef THRONG_VIEWER_WINDOW_H
#define THRONG_VIEWER_WINDOW_H

#include "list.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef enum input_event_kind {
    EVENT_KEY,
    EVENT_BUTTON,
    EVENT_SCROLL,
    EVENT_CHARACTER,
    EVENT_ENTER,
    EVENT_FOCUS
} input_event_kind;

// An event from GLFW. The code, the action and the modifiers are GLFW's constants.
typedef struct input_event {
    input_event_kind kind;
    int code, action, modifiers;
    float scroll;
    throng_pixel pointer;
} input_event;

// Sizes and positions are in GLFW's screen coordinates, here called the window's units. On a dense display, one unit is
// several pixels.
typedef struct window {
    GLFWwindow *handle;
    float width, height;
    int pixel_width, pixel_height;
    float scale; // The scale of text and panels.
    throng_pixel pointer;
    LIST(input_event) events;
    size_t frame_event_count; // How many of the queued events belong to this frame.
    char *dropped_path;       // The last file that was dropped on the window, or null. Whoever takes it frees it.
} window;

// Opens the window, with a size to suit the screen if `width` is 0. Close the window whatever the result.
throng_status window_open(window *self, const char *title, int width, int height, bool visible, throng_error *error);
void window_close(window *self);

// Collects the next frame's events, after waiting up to `seconds` for one.
void window_poll(window *self, double seconds);

static inline bool window_key_down(const window *self, int key) { return glfwGetKey(self->handle, key) == GLFW_PRESS; }

#endif
