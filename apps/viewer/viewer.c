// What the keys and the buttons of the panels both do, and what is in the picture.
#include "viewer.h"

#include "entity_shapes.h"

#define SELECTION_COLOUR 0xffffffffu
#define HOSTILE_COLOUR 0xff6a6affu
// In metres.
#define FOLLOW_DISTANCE 42.0f
#define PLAY_DISTANCE 29.0f

void viewer_select(viewer *self, throng_agent_id agent, bool adding)
{
    if (!adding) self->selected_count = 0;
    if (!agent.generation) return;
    int32_t place = 0;
    while (place < self->selected_count && !is_ref(throng_agent_ref(self->selected[place]), throng_agent_ref(agent)))
        place++;
    if (place == MOST_SELECTED) place--;
    if (place == self->selected_count) self->selected_count++;
    memmove(self->selected + 1, self->selected, (size_t)place * sizeof agent);
    self->selected[0] = agent;
}

// The level, the agents and the targets.
static void frame_everything(viewer *self)
{
    const throng_world *world = self->session.world;
    level_mesh_update(&self->level, world, self->session.loads);
    const level_part *parts = self->level.parts;
    vec3 min = least_of(parts[0].min, parts[1].min), max = most_of(parts[0].max, parts[1].max);
    int32_t agents = throng_agent_count(world);
    ref_list targets = {0};
    list_things(world, THRONG_KIND_TARGET, &targets);
    vec3 *points = must_have(calloc((size_t)agents + targets.count + 1, sizeof *points));
    throng_agents_read(world, NULL, 0, agents, THRONG_AGENT_POSITION, points, sizeof *points, NULL);
    size_t count = (size_t)agents;
    throng_target_def def;
    for (size_t i = 0; i < targets.count; i++)
        if (scenery_target_at(world, ID_OF(target, targets.items[i]), 0, &def)) points[count++] = def.position;
    for (size_t i = 0; i < count || min.x > max.x; i++) min = least_of(min, points[i]), max = most_of(max, points[i]);
    free(points);
    free(targets.items);
    camera_frame(&self->camera, min, max, self->lens.width / self->lens.height);
}

void viewer_set_camera(viewer *self, view_camera kind)
{
    camera *own = &self->camera;
    if (kind == CAMERA_ORBIT || kind == CAMERA_TOP) own->top_down = kind == CAMERA_TOP;
    if (kind == CAMERA_FOLLOW) own->distance = fminf(own->distance, FOLLOW_DISTANCE);
    if (kind != CAMERA_TOP) self->following = kind == CAMERA_FOLLOW;
    if (kind == CAMERA_ALL) frame_everything(self);
}

void viewer_set_playing(viewer *self, bool playing)
{
    if (playing == session_game(&self->session)->on ||
        !session_edit(&self->session, (edit){.kind = EDIT_PLAY, .number = playing}))
        return;
    self->side_hidden = playing;
    if (!playing) return;
    self->session.paused = false;
    self->selected_count = 0;
    self->camera = (camera){session_game(&self->session)->position, 0, 56 * DEGREE, PLAY_DISTANCE, false};
    self->following = true;
}

void viewer_restart(viewer *self)
{
    bool playing = session_game(&self->session)->on;
    session_restart(&self->session);
    self->effects.list.count = 0;
    viewer_set_playing(self, playing);
}

// A paused world is shown as it is, so that bodies stand on their overlays. So is a recording, which holds only steps.
float viewer_lag(const viewer *self)
{
    const session *shown = &self->session;
    if (shown->paused || shown->replay) return 0;
    return (1 - throng_world_step_fraction(shown->world)) * settings_of(shown->world).timestep;
}

static bool agent_seen_at(const viewer *self, throng_agent_id agent, vec3 *at)
{
    vec3 velocity = {0, 0, 0};
    if (throng_agent_read(self->session.world, agent, THRONG_AGENT_POSITION, at, NULL) != THRONG_OK) return false;
    throng_agent_read(self->session.world, agent, THRONG_AGENT_VELOCITY, &velocity, NULL);
    *at = along(*at, velocity, -viewer_lag(self));
    return true;
}

// The player, else the selected agent, else the first target.
void viewer_follow(viewer *self, float seconds)
{
    const game *played = session_game(&self->session);
    if ((!self->following && !played->on) || self->pointer.gesture == GESTURE_TARGET) return;
    throng_target_id target = played->player;
    if (!played->on) throng_targets_list(self->session.world, &target, 1);
    throng_target_def def;
    if ((played->on || !self->selected_count || !agent_seen_at(self, self->selected[0], &def.position)) &&
        !scenery_target_at(self->session.world, target, viewer_lag(self), &def))
        return;
    self->camera.focus = between(self->camera.focus, def.position, 1 - expf(-7 * seconds));
    float shake = 1 - (float)(world_seconds(self->session.world) - self->effects.shaken) / 0.25f;
    if (played->on && !self->session.paused && self->effects.shaken > 0 && shake > 0 && shake <= 1)
        self->camera.focus = along(self->camera.focus, way_of_yaw(40 * shake), 0.1f * shake);
}

static void draw_hostile(viewer *self, throng_agent_id agent, vec3 from)
{
    throng_agent_id hostile = {0};
    vec3 at;
    float radius = 0;
    throng_agent_read(self->session.world, agent, THRONG_AGENT_HOSTILE, &hostile, NULL);
    if (!agent_seen_at(self, hostile, &at)) return;
    throng_agent_read(self->session.world, hostile, THRONG_AGENT_RADIUS, &radius, NULL);
    shapes_circle(&self->shapes, at, radius, 2, HOSTILE_COLOUR);
    shapes_line(&self->shapes, from, along(at, unit(sub(from, at)), radius), 1, HOSTILE_COLOUR);
}

static void draw_selection(viewer *self)
{
    for (int32_t i = 0; i < self->selected_count; i++) {
        vec3 at;
        float radius = 0;
        if (!agent_seen_at(self, self->selected[i], &at)) continue;
        throng_agent_read(self->session.world, self->selected[i], THRONG_AGENT_RADIUS, &radius, NULL);
        shapes_mark(&self->shapes, self->selected[i], MARK_SELECTED);
        self->shapes.dims_crowd = self->options.dim_unselected;
        draw_hostile(self, self->selected[i], at);
        float pixel = lens_pixel_at(&self->lens, at);
        shapes_circle(&self->shapes, at, fmaxf(radius, 6 * pixel), i ? 1 : 2, SELECTION_COLOUR);
        vec3 tip = raised(at, 5 * radius), base = along(tip, self->lens.up, 14 * pixel);
        if (!self->camera.top_down)
            mesh_polygon(
                &self->shapes.glass,
                (vec3[]){tip, along(base, self->lens.right, 7 * pixel), along(base, self->lens.right, -7 * pixel)}, 3,
                SELECTION_COLOUR);
    }
}

void viewer_compose(viewer *self)
{
    const throng_world *world = self->session.world;
    float lag = viewer_lag(self);
    shapes_clear(&self->shapes);
    overlays_draw(self);
    scenery_draw(&self->session, lag, self->names, &self->shapes);
    effects_draw(&self->effects, world_seconds(world) - lag, &self->shapes);
    draw_selection(self);
    input_draw_tool(self);
}
