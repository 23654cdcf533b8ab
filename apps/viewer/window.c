#include "window.h"

enum { USUAL_WIDTH = 1440, USUAL_HEIGHT = 860, LEAST_WIDTH = 800, LEAST_HEIGHT = 480 };

static void record(GLFWwindow *handle, event happened)
{
    window *self = glfwGetWindowUserPointer(handle);
    happened.pointer = self->pointer;
    LIST_ADD(self->events, happened);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    record(handle, (event){.kind = EVENT_KEY, .code = key, .action = action, .modifiers = modifiers});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    record(handle, (event){.kind = EVENT_BUTTON, .code = button, .action = action, .modifiers = modifiers});
}

static void on_scroll(GLFWwindow *handle, double across, double down)
{
    (void)across;
    record(handle, (event){.kind = EVENT_SCROLL, .scroll = (float)down});
}

static void on_character(GLFWwindow *handle, unsigned code)
{
    record(handle, (event){.kind = EVENT_CHARACTER, .code = (int)code});
}
static void on_enter(GLFWwindow *handle, int entered) { record(handle, (event){.kind = EVENT_ENTER, .code = entered}); }
static void on_focus(GLFWwindow *handle, int focused) { record(handle, (event){.kind = EVENT_FOCUS, .code = focused}); }

static void on_pointer(GLFWwindow *handle, double x, double y)
{
    ((window *)glfwGetWindowUserPointer(handle))->pointer = (throng_pixel){(float)x, (float)y};
}

static throng_status refuse(const char *lack, throng_error *error)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    return FAIL(error, THRONG_ERROR_UNSUPPORTED, "the viewer needs %s (%.200s). " NO_WINDOW_HINT, lack,
                cause ? cause : "no cause was given");
}

static void measure(window *self)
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
    if (!glfwInit()) return refuse("a display, and there is none", error);
    GLFWmonitor *screen = visible ? glfwGetPrimaryMonitor() : NULL;
    if (screen) glfwGetMonitorContentScale(screen, &self->scale, NULL);
    if (!width) {
        int room_across = INT32_MAX, room_down = INT32_MAX;
        if (screen) glfwGetMonitorWorkarea(screen, NULL, NULL, &room_across, &room_down);
        width = (int)fmaxf(fminf(USUAL_WIDTH * self->scale, 0.94f * (float)room_across), LEAST_WIDTH);
        height = (int)fmaxf(fminf(USUAL_HEIGHT * self->scale, 0.92f * (float)room_down), LEAST_HEIGHT);
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, visible);
    self->handle = glfwCreateWindow(width, height, title, NULL, NULL);
    if (!self->handle) return refuse("OpenGL 3.3, which this display lacks", error);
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
    measure(self);
    self->scale = clamped(self->scale * self->width / (float)self->pixel_width, 1, 4);
    return THRONG_OK;
}

void window_close(window *self)
{
    glfwTerminate();
    free(self->events.items);
}

// Dear ImGui sees only which keys are down in each frame, so the release of one that types nothing waits for the next.
static bool must_wait(const window *self, size_t index)
{
    const event *events = self->events.items, *own = &events[index];
    if (own->kind != EVENT_KEY || own->action != GLFW_RELEASE) return false;
    for (size_t i = 0; i < index; i++)
        if (events[i].kind == EVENT_KEY && events[i].code == own->code &&
            (own->code >= GLFW_KEY_ESCAPE || events[i].modifiers & GLFW_MOD_CONTROL))
            return true;
    return false;
}

void window_poll(window *self, double seconds)
{
    self->events.count -= self->due;
    if (self->events.count)
        memmove(self->events.items, self->events.items + self->due, self->events.count * sizeof(event));
    if (seconds > 0 && !self->events.count)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    for (self->due = 0; self->due < self->events.count && !must_wait(self, self->due);) self->due++;
    measure(self);
}
