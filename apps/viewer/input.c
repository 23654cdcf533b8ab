// Handles the keys, moves the camera with the mouse, and passes other clicks to the tools or to play mode.
#include "input.h"

#include "picking.h"

// How far a press may move and still be a click, in the window's units.
#define CLICK_TOLERANCE 4.0f

static bool is_playing(const viewer *self) { return session_play_mode(&self->session)->active; }

// Whether the input goes to the player. While play mode is paused, the mouse selects and moves the camera again.
static bool is_controlling_player(const viewer *self) { return is_playing(self) && !self->session.paused; }

static void step_by(session *current, int64_t steps)
{
    session_seek(current, (current->seek_step >= 0 ? current->seek_step : session_position(current)) + steps);
}

// A key with Ctrl. A text box keeps those that select and undo for itself.
static void on_shortcut(viewer *self, const input_event *key, bool panels_have_keys)
{
    session *current = &self->session;
    bool has_shift = key->modifiers & GLFW_MOD_SHIFT;
    if (key->code == GLFW_KEY_Q) glfwSetWindowShouldClose(self->window.handle, GLFW_TRUE);
    if (key->code == GLFW_KEY_O) self->chooser_open = true;
    if (key->code == GLFW_KEY_S && !current->replay) session_save(current);
    if (self->pointer.gesture == GESTURE_TOOL || panels_have_keys) return;
    if (key->code == GLFW_KEY_A) selection_set_all(&self->selection, current->world);
    if (key->code == GLFW_KEY_Z && !has_shift) session_undo(current);
    if (key->code == GLFW_KEY_Y || (key->code == GLFW_KEY_Z && has_shift)) session_redo(current);
}

// Escape backs out of one thing at a time.
static void on_escape(viewer *self)
{
    if (self->help_open) {
        self->help_open = false;
    } else if (self->pointer.gesture == GESTURE_TOOL) {
        tools_cancel_drag(self);
        self->pointer.gesture = GESTURE_NONE;
    } else if (self->tools.current != TOOL_SELECT) {
        tools_choose(self, TOOL_SELECT);
    } else if (self->selection.agents.count) {
        selection_clear(&self->selection);
    } else {
        viewer_set_playing(self, false);
    }
}

static void on_key(viewer *self, const input_event *key)
{
    session *current = &self->session;
    int64_t step_count = key->modifiers & GLFW_MOD_SHIFT ? 60 : 1;
    if (key->code == GLFW_KEY_LEFT || key->code == GLFW_KEY_RIGHT)
        step_by(current, key->code == GLFW_KEY_LEFT ? -step_count : step_count);
    if (key->code == GLFW_KEY_PAGE_UP || key->code == GLFW_KEY_PAGE_DOWN)
        cutaway_set_height(&self->cutaway,
                           viewer_first_cut_height(self) + (key->code == GLFW_KEY_PAGE_UP ? CUT_STEP : -CUT_STEP));
    if (key->action != GLFW_PRESS) return;
    switch (key->code) {
    case GLFW_KEY_SPACE:
        if (is_controlling_player(self))
            self->pointer.tapped |= BUTTON_DASH;
        else
            current->paused = !current->paused;
        break;
    case GLFW_KEY_P: current->paused = !current->paused; break;
    case GLFW_KEY_R: viewer_restart(self); break;
    case GLFW_KEY_G: viewer_set_playing(self, !is_playing(self)); break;
    case GLFW_KEY_O: viewer_set_camera(self, CAMERA_ORBIT); break;
    case GLFW_KEY_T: viewer_set_camera(self, CAMERA_TOP); break;
    case GLFW_KEY_F: viewer_set_camera(self, CAMERA_FOLLOW); break;
    case GLFW_KEY_Z: viewer_set_camera(self, CAMERA_ALL); break;
    case GLFW_KEY_TAB: self->side_panel_hidden = !self->side_panel_hidden; break;
    case GLFW_KEY_F1: self->help_open = !self->help_open; break;
    case GLFW_KEY_X: viewer_toggle_cutaway(self); break;
    case GLFW_KEY_ESCAPE: on_escape(self); break;
    case GLFW_KEY_DELETE:
    case GLFW_KEY_BACKSPACE: tools_delete_selected(self); break;
    default:
        for (tool each = 0; each < TOOL_COUNT && !is_playing(self) && self->pointer.gesture == GESTURE_NONE; each++)
            if (key->code == tool_infos[each].key) tools_choose(self, each);
    }
}

// Maps a mouse button to play mode's BUTTON_ bit, or to 0.
static uint32_t play_button(int button)
{
    return button == GLFW_MOUSE_BUTTON_LEFT ? BUTTON_FIRE : button == GLFW_MOUSE_BUTTON_RIGHT ? BUTTON_GRENADE : 0;
}

static void on_press(viewer *self, const input_event *press)
{
    pointer_state *pointer = &self->pointer;
    if (is_controlling_player(self)) {
        pointer->held |= play_button(press->code);
        pointer->tapped |= play_button(press->code);
        return;
    }
    if (pointer->gesture != GESTURE_NONE) return;
    pointer->button = press->code;
    pointer->pressed = pointer->last = press->pointer;
    pointer->modifiers = press->modifiers;
    pointer->gesture = GESTURE_PRESS;
    tools_press(self);
}

static void pan(viewer *self, vec3 offset)
{
    self->camera.focus = add(self->camera.focus, offset);
    self->following = false;
}

// The horizontal direction that points up the screen.
static vec3 screen_up_on_ground(const viewport *viewport) { return cross(v3(0, 1, 0), viewport->right); }

// Turns a press into a drag once it has moved far enough, and then carries out the drag.
static void on_move(viewer *self, throng_pixel at)
{
    pointer_state *pointer = &self->pointer;
    if (pointer->gesture == GESTURE_PRESS) {
        if (hypotf(at.x - pointer->pressed.x, at.y - pointer->pressed.y) <= CLICK_TOLERANCE) return;
        bool is_left = pointer->button == GLFW_MOUSE_BUTTON_LEFT;
        pointer->gesture = is_left && !(pointer->modifiers & GLFW_MOD_CONTROL) && tools_take_drag(self) ? GESTURE_TOOL
                           : is_left && !self->camera.top_down                                          ? GESTURE_ORBIT
                                                                                                        : GESTURE_PAN;
    }
    float dx = at.x - pointer->last.x, dy = at.y - pointer->last.y,
          pixel = viewport_pixel_size_at(&self->viewport, self->camera.focus);
    if (dx == 0 && dy == 0) return;
    pointer->last = at;
    if (pointer->gesture == GESTURE_TOOL) tools_drag(self);
    if (pointer->gesture == GESTURE_PAN)
        pan(self, add_scaled(scaled(self->viewport.right, -dx * pixel), screen_up_on_ground(&self->viewport),
                             dy * pixel / fmaxf(-self->viewport.forward.y, 0.3f)));
    if (pointer->gesture != GESTURE_ORBIT) return;
    self->camera.yaw -= 0.006f * dx;
    self->camera.pitch += 0.006f * dy;
}

static void on_release(viewer *self, const input_event *release)
{
    pointer_state *pointer = &self->pointer;
    pointer->held &= ~play_button(release->code);
    if (pointer->gesture == GESTURE_NONE || release->code != pointer->button) return;
    on_move(self, release->pointer);
    if (pointer->gesture == GESTURE_PRESS && release->code == GLFW_MOUSE_BUTTON_LEFT) tools_click(self);
    if (pointer->gesture == GESTURE_PRESS && release->code == GLFW_MOUSE_BUTTON_RIGHT) tools_right_click(self);
    if (pointer->gesture == GESTURE_TOOL) tools_finish_drag(self);
    pointer->gesture = GESTURE_NONE;
}

// Zooms. A camera that follows nothing also moves toward the pointer as it zooms in.
static void on_scroll(viewer *self, const input_event *scroll)
{
    camera *cam = &self->camera;
    float before = cam->distance;
    cam->distance *= powf(0.85f, scroll->scroll);
    camera_clamp(cam);
    if (!self->following && cam->distance < before)
        cam->focus = lerp3(pick_ground(self->session.world, &self->viewport, scroll->pointer), cam->focus,
                           cam->distance / before);
}

// The direction on the ground that W, A, S and D ask for.
static vec3 held_direction(const window *window, const viewport *viewport)
{
    if (window_key_down(window, GLFW_KEY_LEFT_CONTROL) || window_key_down(window, GLFW_KEY_RIGHT_CONTROL))
        return v3(0, 0, 0);
    return normalized(add_scaled(
        scaled(viewport->right, (float)(window_key_down(window, GLFW_KEY_D) - window_key_down(window, GLFW_KEY_A))),
        screen_up_on_ground(viewport),
        (float)(window_key_down(window, GLFW_KEY_W) - window_key_down(window, GLFW_KEY_S))));
}

// Records the player's controls as an edit. Unchanged controls are left out, except after a rewind, when the edit must
// discard what was played from here before.
static void send_controls(viewer *self, vec3 direction)
{
    const play_mode *play = session_play_mode(&self->session);
    const history *timeline = &self->session.live.history;
    vec3 aim_point = ray_at_height(pick_ray(&self->viewport, self->window.pointer), play->position.y + MUZZLE_HEIGHT);
    controls now = {direction, horizontal(sub(aim_point, play->position)), self->pointer.held | self->pointer.tapped};
    bool is_unchanged = now.buttons == play->controls.buttons && vec3_length(sub(now.move, play->controls.move)) == 0 &&
                        vec3_length(sub(now.aim, play->controls.aim)) < 0.02f;
    if (play->health > 0 && (!is_unchanged || timeline->applied_edits < timeline->edits.count))
        session_edit(&self->session, (edit){.kind = EDIT_CONTROLS, .controls = now});
}

void input_handle(viewer *self, bool panels_have_keys, float seconds)
{
    for (size_t i = 0; i < self->window.frame_event_count; i++) {
        const input_event *event = &self->window.events.items[i];
        tools_refresh(self);
        bool is_shortcut = event->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER);
        if (event->kind == EVENT_KEY && is_shortcut && event->action == GLFW_PRESS)
            on_shortcut(self, event, panels_have_keys);
        if (event->kind == EVENT_KEY && !is_shortcut && event->action != GLFW_RELEASE && !panels_have_keys)
            on_key(self, event);
        if (event->kind == EVENT_BUTTON && event->action == GLFW_RELEASE) on_release(self, event);
        if (self->pointer.over_panels) continue;
        if (event->kind == EVENT_BUTTON && event->action == GLFW_PRESS) on_press(self, event);
        if (event->kind == EVENT_SCROLL) on_scroll(self, event);
    }
    on_move(self, self->window.pointer);
    vec3 direction = panels_have_keys ? v3(0, 0, 0) : held_direction(&self->window, &self->viewport);
    if (is_controlling_player(self))
        send_controls(self, direction);
    else if (vec3_length(direction) > 0)
        pan(self, scaled(direction, 0.8f * self->camera.distance * seconds));
    camera_clamp(&self->camera);
}
