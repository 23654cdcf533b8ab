#include "input.h"

#include "picking.h"

// How far a press may move and still be a click, in the window's units.
#define CLICK_TOLERANCE 4.0f
#define MIN_WALL_LENGTH 0.5f
#define TOOL_COLOUR 0xffffffc0u

static bool is_playing(const viewer *self) { return session_play_mode(&self->session)->active; }

// Whether the input goes to the player. While play mode is paused, the mouse selects and moves the camera again.
static bool is_controlling_player(const viewer *self) { return is_playing(self) && !self->session.paused; }

static void step_by(session *current, int64_t steps)
{
    session_seek(current, (current->seek_step >= 0 ? current->seek_step : session_position(current)) + steps);
}

static void on_key(viewer *self, const input_event *key)
{
    session *current = &self->session;
    int64_t step_count = key->modifiers & GLFW_MOD_SHIFT ? 60 : 1;
    if (key->code == GLFW_KEY_LEFT || key->code == GLFW_KEY_RIGHT)
        step_by(current, key->code == GLFW_KEY_LEFT ? -step_count : step_count);
    if (key->action != GLFW_PRESS) return;
    if (key->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) {
        if (key->code == GLFW_KEY_S && !current->replay) session_save(current);
        if (key->code == GLFW_KEY_Q) glfwSetWindowShouldClose(self->window.handle, GLFW_TRUE);
        return;
    }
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
    case GLFW_KEY_ESCAPE:
        if (!self->help_open && !self->selection.count) viewer_set_playing(self, false);
        if (!self->help_open) self->selection.count = 0;
        self->help_open = false;
        break;
    default:
        if (key->code >= GLFW_KEY_1 && key->code < GLFW_KEY_1 + TOOL_COUNT && !current->replay)
            self->tool = (tool)(key->code - GLFW_KEY_1);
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
    pointer->anchor = pick_ground(self->session.world, &self->viewport, press->pointer);
    pointer->target = self->session.replay || is_playing(self) || self->tool != TOOL_SELECT
                          ? (throng_ref){0}
                          : pick_target(self->session.world, &self->viewport, viewer_render_lag(self), press->pointer);
    pointer->gesture = press->code != GLFW_MOUSE_BUTTON_LEFT ? GESTURE_PAN : GESTURE_PRESS;
}

static void on_click(viewer *self, const input_event *release)
{
    pointer_state *pointer = &self->pointer;
    throng_ref wall = self->tool == TOOL_WALL ? pick_obstacle(self->session.world, &self->viewport, release->pointer)
                                              : (throng_ref){0};
    if (is_user_wall(self->session.live.history.stage, wall))
        session_edit(&self->session, (edit){.kind = EDIT_REMOVE_WALL, .object = wall});
    if (self->tool == TOOL_BLAST && session_edit(&self->session, (edit){.kind = EDIT_BLAST, .to = pointer->anchor}))
        effects_add_blast(&self->effects, self->session.world, pointer->anchor, BLAST_RADIUS);
    if (self->tool != TOOL_SELECT) return;
    selection_set(&self->selection, pick_agent(self->session.world, &self->viewport, release->pointer),
                  release->modifiers & GLFW_MOD_SHIFT);
    if (self->selection.count) self->side_panel_hidden = false;
}

// The end of the wall that is being dragged out, at the height of its start.
static vec3 wall_end(const viewer *self, throng_pixel at)
{
    return ray_at_height(pick_ray(&self->viewport, at), self->pointer.anchor.y);
}

// Moves the dragged target to the pointer, snapped to walkable ground if there is some within 12 m.
static void drag_target(viewer *self, throng_pixel at)
{
    vec3 ground = pick_ground(self->session.world, &self->viewport, at), nearest;
    const throng_surface *surface = throng_world_surface(self->session.world);
    if (surface && throng_surface_nearest_point(surface, ground, 0, 12, &nearest, NULL) == THRONG_OK) ground = nearest;
    session_edit(&self->session, (edit){.kind = EDIT_DRAG_TARGET, .object = self->pointer.target, .to = ground});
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
        pointer->gesture = pointer->target.kind      ? GESTURE_TARGET
                           : self->tool == TOOL_WALL ? GESTURE_WALL
                           : self->camera.top_down   ? GESTURE_PAN
                                                     : GESTURE_ORBIT;
    }
    float dx = at.x - pointer->last.x, dy = at.y - pointer->last.y,
          pixel = viewport_pixel_size_at(&self->viewport, self->camera.focus);
    if (dx == 0 && dy == 0) return;
    pointer->last = at;
    if (pointer->gesture == GESTURE_TARGET) drag_target(self, at);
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
    vec3 end = wall_end(self, release->pointer);
    if (pointer->gesture == GESTURE_PRESS) on_click(self, release);
    if (pointer->gesture == GESTURE_TARGET)
        session_edit(&self->session, (edit){.kind = EDIT_RELEASE_TARGET, .object = pointer->target});
    if (pointer->gesture == GESTURE_WALL && vec3_length(sub(end, pointer->anchor)) >= MIN_WALL_LENGTH)
        session_edit(&self->session, (edit){.kind = EDIT_ADD_WALL, .from = pointer->anchor, .to = end});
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
        if (event->kind == EVENT_KEY && event->action != GLFW_RELEASE &&
            (!panels_have_keys || event->modifiers & GLFW_MOD_CONTROL))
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

void input_draw_tool(viewer *self)
{
    const pointer_state *pointer = &self->pointer;
    if (is_controlling_player(self) || self->tool == TOOL_SELECT ||
        (pointer->over_panels && pointer->gesture != GESTURE_WALL))
        return;
    if (pointer->gesture != GESTURE_WALL) {
        shapes_circle(&self->shapes, pick_ground(self->session.world, &self->viewport, self->window.pointer),
                      self->tool == TOOL_BLAST ? BLAST_RADIUS : 0.3f, 2, TOOL_COLOUR);
        return;
    }
    vec3 end = wall_end(self, self->window.pointer);
    mesh_polygon(&self->shapes.translucent,
                 (vec3[]){pointer->anchor, end, offset_y(end, WALL_HEIGHT), offset_y(pointer->anchor, WALL_HEIGHT)}, 4,
                 0x7fa8d890);
    shapes_line(&self->shapes, pointer->anchor, end, 3, TOOL_COLOUR);
}
