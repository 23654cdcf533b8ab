// Opens the window with GLFW, and queues its events for each frame.
#include "window.h"

#include "../cli/commands.h"
#include "vector.h"

enum { DEFAULT_WIDTH = 1440, DEFAULT_HEIGHT = 860, MIN_WIDTH = 800, MIN_HEIGHT = 480 };

static void queue_event(GLFWwindow *handle, input_event event)
{
    window *self = glfwGetWindowUserPointer(handle);
    event.pointer = self->pointer;
    LIST_ADD(self->events, event);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    queue_event(handle, (input_event){.kind = EVENT_KEY, .code = key, .action = action, .modifiers = modifiers});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    queue_event(handle, (input_event){.kind = EVENT_BUTTON, .code = button, .action = action, .modifiers = modifiers});
}

static void on_scroll(GLFWwindow *handle, double x_offset, double y_offset)
{
    (void)x_offset;
    queue_event(handle, (input_event){.kind = EVENT_SCROLL, .scroll = (float)y_offset});
}

static void on_character(GLFWwindow *handle, unsigned code)
{
    queue_event(handle, (input_event){.kind = EVENT_CHARACTER, .code = (int)code});
}
static void on_enter(GLFWwindow *handle, int entered)
{
    queue_event(handle, (input_event){.kind = EVENT_ENTER, .code = entered});
}
static void on_focus(GLFWwindow *handle, int focused)
{
    queue_event(handle, (input_event){.kind = EVENT_FOCUS, .code = focused});
}

static void on_pointer(GLFWwindow *handle, double x, double y)
{
    ((window *)glfwGetWindowUserPointer(handle))->pointer = (throng_pixel){(float)x, (float)y};
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    window *self = glfwGetWindowUserPointer(handle);
    if (count < 1) return;
    free(self->dropped_path);
    self->dropped_path = check_alloc(strdup(paths[0]));
}

// Reports that the viewer lacks something that it needs, with GLFW's reason.
static throng_status fail_without(const char *requirement, throng_error *error)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    return FAIL(error, THRONG_ERROR_UNSUPPORTED, "the viewer needs %s (%.200s). " NO_WINDOW_HINT, requirement,
                cause ? cause : "no cause was given");
}

static void read_size(window *self)
{
    int width, height;
    glfwGetWindowSize(self->handle, &width, &height);
    glfwGetFramebufferSize(self->handle, &self->pixel_width, &self->pixel_height);
    self->width = (float)width;
    self->height = (float)height;
}

throng_status window_open(window *self, const char *title, int width, int height, bool visible, throng_error *error)
{
    *self = (window){.scale = 1};
    if (!glfwInit()) return fail_without("a display, and there is none", error);
    GLFWmonitor *screen = visible ? glfwGetPrimaryMonitor() : NULL;
    if (screen) glfwGetMonitorContentScale(screen, &self->scale, NULL);
    if (!width) {
        int work_area_width = INT32_MAX, work_area_height = INT32_MAX;
        if (screen) glfwGetMonitorWorkarea(screen, NULL, NULL, &work_area_width, &work_area_height);
        width = (int)fmaxf(fminf(DEFAULT_WIDTH * self->scale, 0.94f * (float)work_area_width), MIN_WIDTH);
        height = (int)fmaxf(fminf(DEFAULT_HEIGHT * self->scale, 0.92f * (float)work_area_height), MIN_HEIGHT);
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, visible);
    self->handle = glfwCreateWindow(width, height, title, NULL, NULL);
    if (!self->handle) return fail_without("OpenGL 3.3, which this display lacks", error);
    glfwMakeContextCurrent(self->handle);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(self->handle, self);
    glfwSetKeyCallback(self->handle, on_key);
    glfwSetMouseButtonCallback(self->handle, on_button);
    glfwSetScrollCallback(self->handle, on_scroll);
    glfwSetCharCallback(self->handle, on_character);
    glfwSetCursorEnterCallback(self->handle, on_enter);
    glfwSetWindowFocusCallback(self->handle, on_focus);
    glfwSetCursorPosCallback(self->handle, on_pointer);
    glfwSetDropCallback(self->handle, on_drop);
    read_size(self);
    self->scale = clamped(self->scale * self->width / (float)self->pixel_width, 1, 4);
    return THRONG_OK;
}

void window_close(window *self)
{
    glfwTerminate();
    free(self->events.items);
    free(self->dropped_path);
}

// Whether an event must wait for the next frame. Dear ImGui sees only which keys are down in each frame, so a key that
// types no character must not be pressed and released within one.
static bool defer_to_next_frame(const window *self, size_t index)
{
    const input_event *events = self->events.items, *event = &events[index];
    if (event->kind != EVENT_KEY || event->action != GLFW_RELEASE) return false;
    for (size_t i = 0; i < index; i++)
        if (events[i].kind == EVENT_KEY && events[i].code == event->code &&
            (event->code >= GLFW_KEY_ESCAPE || events[i].modifiers & GLFW_MOD_CONTROL))
            return true;
    return false;
}

void window_poll(window *self, double seconds)
{
    self->events.count -= self->frame_event_count;
    if (self->events.count)
        memmove(self->events.items, self->events.items + self->frame_event_count,
                self->events.count * sizeof(input_event));
    if (seconds > 0 && !self->events.count)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    for (self->frame_event_count = 0;
         self->frame_event_count < self->events.count && !defer_to_next_frame(self, self->frame_event_count);)
        self->frame_event_count++;
    read_size(self);
}
