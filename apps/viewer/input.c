// The keys and the pointer, outside the panels.
#include "viewer.h"

// How far a press may move and still be a click, in the window's units.
#define CLICK_SLACK 4.0f
#define SHORTEST_WALL 0.5f
#define TOOL_COLOUR 0xffffffc0u

static bool is_playing(const viewer *self) { return session_game(&self->session)->on; }

// In a paused game the pointer is the debugger's again.
static bool has_controls(const viewer *self) { return is_playing(self) && !self->session.paused; }

static void step_by(session *shown, int64_t steps)
{
    session_seek(shown, (shown->goal >= 0 ? shown->goal : session_position(shown)) + steps);
}

static void on_key(viewer *self, const event *key)
{
    session *shown = &self->session;
    int64_t stride = key->modifiers & GLFW_MOD_SHIFT ? 60 : 1;
    if (key->code == GLFW_KEY_LEFT || key->code == GLFW_KEY_RIGHT)
        step_by(shown, key->code == GLFW_KEY_LEFT ? -stride : stride);
    if (key->action != GLFW_PRESS) return;
    if (key->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) {
        if (key->code == GLFW_KEY_S && !shown->replay) session_save(shown);
        if (key->code == GLFW_KEY_Q) glfwSetWindowShouldClose(self->window.handle, GLFW_TRUE);
        return;
    }
    switch (key->code) {
    case GLFW_KEY_SPACE:
        if (has_controls(self))
            self->pointer.tapped |= BUTTON_DASH;
        else
            shown->paused = !shown->paused;
        break;
    case GLFW_KEY_P: shown->paused = !shown->paused; break;
    case GLFW_KEY_R: viewer_restart(self); break;
    case GLFW_KEY_G: viewer_set_playing(self, !is_playing(self)); break;
    case GLFW_KEY_O: viewer_set_camera(self, CAMERA_ORBIT); break;
    case GLFW_KEY_T: viewer_set_camera(self, CAMERA_TOP); break;
    case GLFW_KEY_F: viewer_set_camera(self, CAMERA_FOLLOW); break;
    case GLFW_KEY_Z: viewer_set_camera(self, CAMERA_ALL); break;
    case GLFW_KEY_TAB: self->side_hidden = !self->side_hidden; break;
    case GLFW_KEY_F1: self->help = !self->help; break;
    case GLFW_KEY_ESCAPE:
        if (!self->help && !self->selected_count) viewer_set_playing(self, false);
        if (!self->help) self->selected_count = 0;
        self->help = false;
        break;
    default:
        if (key->code >= GLFW_KEY_1 && key->code < GLFW_KEY_1 + TOOL_COUNT && !shown->replay)
            self->tool = (tool)(key->code - GLFW_KEY_1);
    }
}

static uint32_t game_button(int button)
{
    return button == GLFW_MOUSE_BUTTON_LEFT ? BUTTON_FIRE : button == GLFW_MOUSE_BUTTON_RIGHT ? BUTTON_GRENADE : 0;
}

static void on_press(viewer *self, const event *press)
{
    pointer_state *pointer = &self->pointer;
    if (has_controls(self)) {
        pointer->held |= game_button(press->code);
        pointer->tapped |= game_button(press->code);
        return;
    }
    if (pointer->gesture != GESTURE_NONE) return;
    pointer->button = press->code;
    pointer->pressed = pointer->last = press->pointer;
    pointer->anchor = pick_ground(self, press->pointer);
    pointer->target = self->session.replay || is_playing(self) || self->tool != TOOL_SELECT
                          ? (throng_ref){0}
                          : pick_target(self, press->pointer);
    pointer->gesture = press->code != GLFW_MOUSE_BUTTON_LEFT ? GESTURE_PAN : GESTURE_PRESS;
}

static void on_click(viewer *self, const event *release)
{
    pointer_state *pointer = &self->pointer;
    throng_ref wall = self->tool == TOOL_WALL ? pick_wall(self, release->pointer) : (throng_ref){0};
    if (wall.kind) session_edit(&self->session, (edit){.kind = EDIT_REMOVE_WALL, .subject = wall});
    if (self->tool == TOOL_BLAST && session_edit(&self->session, (edit){.kind = EDIT_BLAST, .to = pointer->anchor}))
        effects_add_blast(&self->effects, self->session.world, pointer->anchor, BLAST_RADIUS);
    if (self->tool != TOOL_SELECT) return;
    viewer_select(self, pick_agent(self, release->pointer), release->modifiers & GLFW_MOD_SHIFT);
    if (self->selected_count) self->side_hidden = false;
}

static vec3 wall_end(const viewer *self, throng_pixel at)
{
    return ray_at_height(pick_ray(self, at), self->pointer.anchor.y);
}

// On the ground that agents can reach, where there is some near.
static void drag_target(viewer *self, throng_pixel at)
{
    vec3 ground = pick_ground(self, at), nearest;
    const throng_surface *surface = throng_world_surface(self->session.world);
    if (surface && throng_surface_nearest_point(surface, ground, 0, 12, &nearest, NULL) == THRONG_OK) ground = nearest;
    session_edit(&self->session, (edit){.kind = EDIT_DRAG, .subject = self->pointer.target, .to = ground});
}

static void pan(viewer *self, vec3 by)
{
    self->camera.focus = add(self->camera.focus, by);
    self->following = false;
}

// The way on the ground that is up on the screen.
static vec3 screen_ahead(const viewer *self) { return cross(v3(0, 1, 0), self->lens.right); }

static void on_move(viewer *self, throng_pixel at)
{
    pointer_state *pointer = &self->pointer;
    if (pointer->gesture == GESTURE_PRESS) {
        if (hypotf(at.x - pointer->pressed.x, at.y - pointer->pressed.y) <= CLICK_SLACK) return;
        pointer->gesture = pointer->target.kind      ? GESTURE_TARGET
                           : self->tool == TOOL_WALL ? GESTURE_WALL
                           : self->camera.top_down   ? GESTURE_PAN
                                                     : GESTURE_ORBIT;
    }
    float across = at.x - pointer->last.x, down = at.y - pointer->last.y,
          pixel = lens_pixel_at(&self->lens, self->camera.focus);
    if (across == 0 && down == 0) return;
    pointer->last = at;
    if (pointer->gesture == GESTURE_TARGET) drag_target(self, at);
    if (pointer->gesture == GESTURE_PAN)
        pan(self, along(scaled(self->lens.right, -across * pixel), screen_ahead(self),
                        down * pixel / fmaxf(-self->lens.forward.y, 0.3f)));
    if (pointer->gesture != GESTURE_ORBIT) return;
    self->camera.yaw -= 0.006f * across;
    self->camera.pitch += 0.006f * down;
}

static void on_release(viewer *self, const event *release)
{
    pointer_state *pointer = &self->pointer;
    pointer->held &= ~game_button(release->code);
    if (pointer->gesture == GESTURE_NONE || release->code != pointer->button) return;
    on_move(self, release->pointer);
    vec3 end = wall_end(self, release->pointer);
    if (pointer->gesture == GESTURE_PRESS) on_click(self, release);
    if (pointer->gesture == GESTURE_TARGET)
        session_edit(&self->session, (edit){.kind = EDIT_DROP, .subject = pointer->target});
    if (pointer->gesture == GESTURE_WALL && length_of(sub(end, pointer->anchor)) >= SHORTEST_WALL)
        session_edit(&self->session, (edit){.kind = EDIT_ADD_WALL, .from = pointer->anchor, .to = end});
    pointer->gesture = GESTURE_NONE;
}

// A free camera closes in on the pointer.
static void on_scroll(viewer *self, const event *scroll)
{
    camera *own = &self->camera;
    float before = own->distance;
    own->distance *= powf(0.85f, scroll->scroll);
    camera_limit(own);
    if (!self->following && own->distance < before)
        own->focus = between(pick_ground(self, scroll->pointer), own->focus, own->distance / before);
}

static vec3 held_direction(const viewer *self)
{
    const window *own = &self->window;
    if (window_holds(own, GLFW_KEY_LEFT_CONTROL) || window_holds(own, GLFW_KEY_RIGHT_CONTROL)) return v3(0, 0, 0);
    return unit(along(scaled(self->lens.right, (float)(window_holds(own, GLFW_KEY_D) - window_holds(own, GLFW_KEY_A))),
                      screen_ahead(self), (float)(window_holds(own, GLFW_KEY_W) - window_holds(own, GLFW_KEY_S))));
}

// Controls that have not changed are left out of the history, unless they replace what was played from here before.
static void send_controls(viewer *self, vec3 direction)
{
    const game *played = session_game(&self->session);
    const history *past = &self->session.live.history;
    vec3 aimed = ray_at_height(pick_ray(self, self->window.pointer), played->position.y + MUZZLE_HEIGHT);
    controls now = {direction, levelled(sub(aimed, played->position)), self->pointer.held | self->pointer.tapped};
    bool same = now.buttons == played->controls.buttons && length_of(sub(now.move, played->controls.move)) == 0 &&
                length_of(sub(now.aim, played->controls.aim)) < 0.02f;
    if (played->health > 0 && (!same || past->applied < past->edits.count))
        session_edit(&self->session, (edit){.kind = EDIT_CONTROLS, .controls = now});
}

void input_handle(viewer *self, bool panels_have_keys, float seconds)
{
    for (size_t i = 0; i < self->window.due; i++) {
        const event *each = &self->window.events.items[i];
        if (each->kind == EVENT_KEY && each->action != GLFW_RELEASE &&
            (!panels_have_keys || each->modifiers & GLFW_MOD_CONTROL))
            on_key(self, each);
        if (each->kind == EVENT_BUTTON && each->action == GLFW_RELEASE) on_release(self, each);
        if (self->pointer.over_panels) continue;
        if (each->kind == EVENT_BUTTON && each->action == GLFW_PRESS) on_press(self, each);
        if (each->kind == EVENT_SCROLL) on_scroll(self, each);
    }
    on_move(self, self->window.pointer);
    vec3 direction = panels_have_keys ? v3(0, 0, 0) : held_direction(self);
    if (has_controls(self))
        send_controls(self, direction);
    else if (length_of(direction) > 0)
        pan(self, scaled(direction, 0.8f * self->camera.distance * seconds));
    camera_limit(&self->camera);
}

void input_draw_tool(viewer *self)
{
    const pointer_state *pointer = &self->pointer;
    if (has_controls(self) || self->tool == TOOL_SELECT || (pointer->over_panels && pointer->gesture != GESTURE_WALL))
        return;
    if (pointer->gesture != GESTURE_WALL) {
        shapes_circle(&self->shapes, pick_ground(self, self->window.pointer),
                      self->tool == TOOL_BLAST ? BLAST_RADIUS : 0.3f, 2, TOOL_COLOUR);
        return;
    }
    vec3 end = wall_end(self, self->window.pointer);
    mesh_polygon(&self->shapes.glass,
                 (vec3[]){pointer->anchor, end, raised(end, WALL_HEIGHT), raised(pointer->anchor, WALL_HEIGHT)}, 4,
                 0x7fa8d890);
    shapes_line(&self->shapes, pointer->anchor, end, 3, TOOL_COLOUR);
}
