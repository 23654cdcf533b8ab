// The window, its OpenGL context, and what the user does in it.
#ifndef THRONG_VIEWER_WINDOW_H
#define THRONG_VIEWER_WINDOW_H

#include "world_helpers.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef enum event_kind { EVENT_KEY, EVENT_BUTTON, EVENT_SCROLL, EVENT_CHARACTER, EVENT_ENTER, EVENT_FOCUS } event_kind;

// In GLFW's terms.
typedef struct event {
    event_kind kind;
    int code, action, modifiers;
    float scroll;
    throng_pixel pointer;
} event;

// Sizes and places are in the window's own units, of which a pixel may be a part.
typedef struct window {
    GLFWwindow *handle;
    float width, height;
    int pixel_width, pixel_height;
    float scale; // Of text, in those units.
    throng_pixel pointer;
    LIST(event) events;
    size_t due; // How many of those are this frame's.
} window;

// A width of 0 suits the screen. Close it whatever the result.
throng_status window_open(window *self, const char *title, int width, int height, bool visible, throng_error *error);
void window_close(window *self);

// Takes in the next frame's events, after waiting up to this long for one.
void window_poll(window *self, double seconds);

static inline bool window_holds(const window *self, int key) { return glfwGetKey(self->handle, key) == GLFW_PRESS; }

#endif
