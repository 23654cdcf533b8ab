// The viewer's actions, which the keys and the panels' buttons share, and the shapes of each frame.
#include "viewer.h"

#include "../cli/progress.h"
#include "entity_shapes.h"
#include "overlays.h"
#include "ui/ui.h"

// The camera's distances, in metres: the most when it starts to follow, and the first in play mode.
#define FOLLOW_DISTANCE 42.0f
#define PLAY_DISTANCE 29.0f
// How many of the last steps of viewer_run_to are run one by one, so that their effects show in a screenshot.
enum { EFFECT_STEPS = 40 };

// Moves the camera to show the level, the agents and the targets.
static void fit_camera_to_world(viewer *self)
{
    const throng_world *world = self->session.world;
    level_mesh_update(&self->level, world, self->session.world_serial);
    const level_part *parts = self->level.parts;
    vec3 min = vec3_min(parts[0].min, parts[1].min), max = vec3_max(parts[0].max, parts[1].max);
    int32_t agents = throng_agent_count(world);
    ref_list targets = {0};
    list_entities(world, THRONG_KIND_TARGET, &targets);
    vec3 *points = check_alloc(calloc((size_t)agents + targets.count + 1, sizeof *points));
    throng_agents_read(world, NULL, 0, agents, THRONG_AGENT_POSITION, points, sizeof *points, NULL);
    size_t count = (size_t)agents;
    throng_target_def def;
    for (size_t i = 0; i < targets.count; i++)
        if (get_drawn_target(world, ID_OF(target, targets.items[i]), 0, &def)) points[count++] = def.position;
    for (size_t i = 0; i < count || min.x > max.x; i++) min = vec3_min(min, points[i]), max = vec3_max(max, points[i]);
    free(points);
    free(targets.items);
    camera_fit_box(&self->camera, min, max, self->viewport.width / self->viewport.height);
}

void viewer_set_camera(viewer *self, view_camera kind)
{
    camera *cam = &self->camera;
    if (kind == CAMERA_ORBIT || kind == CAMERA_TOP) cam->top_down = kind == CAMERA_TOP;
    if (kind == CAMERA_FOLLOW) cam->distance = fminf(cam->distance, FOLLOW_DISTANCE);
    if (kind != CAMERA_TOP) self->following = kind == CAMERA_FOLLOW;
    if (kind == CAMERA_ORBIT || kind == CAMERA_ALL) self->cutaway.ceiling_seconds = 0;
    if (kind == CAMERA_ALL) fit_camera_to_world(self);
}

void viewer_request_open(viewer *self, const char *path)
{
    char *copy = check_alloc(strdup(path));
    viewer_cancel_request(self);
    self->path_to_open = copy;
    self->chooser_open = false;
}

bool viewer_awaits_answer(const viewer *self)
{
    return (self->path_to_open || self->wants_to_quit) && !self->may_discard_changes &&
           session_has_changes(&self->session);
}

void viewer_cancel_request(viewer *self)
{
    free(self->path_to_open);
    self->path_to_open = NULL;
    self->wants_to_quit = self->may_discard_changes = false;
}

void viewer_set_playing(viewer *self, bool playing)
{
    if (playing == session_play_mode(&self->session)->active ||
        !session_edit(&self->session, (edit){.kind = EDIT_PLAY, .number = playing}))
        return;
    self->side_panel_hidden = playing;
    if (!playing) return;
    self->session.paused = false;
    selection_clear(&self->selection);
    tools_choose(self, TOOL_SELECT);
    self->camera = (camera){session_play_mode(&self->session)->position, 0, 56 * DEGREE, PLAY_DISTANCE, false};
    self->following = true;
}

void viewer_restart(viewer *self)
{
    bool playing = session_play_mode(&self->session)->active;
    session_restart(&self->session);
    self->effects.list.count = 0;
    viewer_set_playing(self, playing);
}

// A paused world has no lag, so that bodies line up with their overlays. Nor has a recording, which holds only whole
// steps.
float viewer_render_lag(const viewer *self)
{
    const session *current = &self->session;
    if (current->paused || current->replay) return 0;
    return (1 - throng_world_step_fraction(current->world)) * world_settings(current->world).timestep;
}

// Finds the player, or else the selected agent, or else the first target. Returns false if there is none of them.
static bool find_subject(const viewer *self, vec3 *position)
{
    const throng_world *world = self->session.world;
    const play_mode *play = session_play_mode(&self->session);
    float lag = viewer_render_lag(self);
    if (!play->active && get_drawn_agent_position(world, selection_first(&self->selection), lag, position)) return true;
    throng_target_id target = play->player;
    if (!play->active) throng_targets_list(world, &target, 1);
    throng_target_def def;
    if (!get_drawn_target(world, target, lag, &def)) return false;
    *position = def.position;
    return true;
}

// The camera keeps still during a tool's drag. A grenade shakes it.
void viewer_follow(viewer *self, float seconds)
{
    const play_mode *play = session_play_mode(&self->session);
    vec3 subject;
    if (self->pointer.gesture == GESTURE_TOOL || !(self->following || play->active) || !find_subject(self, &subject))
        return;
    cutaway_follow(&self->cutaway, self->session.world, subject, seconds);
    self->camera.focus = lerp3(self->camera.focus, subject, 1 - expf(-7 * seconds));
    float shake = 1 - (float)(world_seconds(self->session.world) - self->effects.shake_time) / 0.25f;
    if (play->active && !self->session.paused && self->effects.shake_time > 0 && shake > 0 && shake <= 1)
        self->camera.focus = add_scaled(self->camera.focus, yaw_to_direction(40 * shake), 0.1f * shake);
}

float viewer_first_cut_height(const viewer *self)
{
    float height = cutaway_height(&self->cutaway);
    vec3 subject = self->camera.focus;
    find_subject(self, &subject);
    return height < INFINITY ? height : subject.y + CUT_ABOVE_FLOOR;
}

void viewer_toggle_cutaway(viewer *self)
{
    if (cutaway_height(&self->cutaway) < INFINITY)
        cutaway_switch_off(&self->cutaway);
    else
        cutaway_set_height(&self->cutaway, viewer_first_cut_height(self));
}

void viewer_update_viewport(viewer *self)
{
    picture_area room = ui_picture_area(self);
    self->viewport = camera_viewport(&self->camera, room.width, room.height, room.top);
    self->viewport.cut_height = cutaway_height(&self->cutaway);
}

throng_status viewer_run_to(viewer *self, int64_t position, throng_error *error)
{
    session *current = &self->session;
    progress bar = progress_start("step", position);
    current->notice.status = THRONG_OK;
    for (int64_t next = position - EFFECT_STEPS; next <= position && !current->notice.status; next++) {
        if (next <= session_position(current)) continue;
        for (session_seek(current, next); current->seek_step >= 0; progress_update(&bar, session_position(current)))
            session_run(current, 0, SEEK_BUDGET);
        viewer_follow(self, world_settings(current->world).timestep);
    }
    progress_end(&bar);
    if (current->notice.status) return (*error = current->notice).status;
    if (session_position(current) == position) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "there is no step %lld: the recording has %lld", (long long)position,
                (long long)session_length(current));
}

void viewer_build_shapes(viewer *self)
{
    const throng_world *world = self->session.world;
    float lag = viewer_render_lag(self);
    shapes_clear(&self->shapes);
    self->shapes.cut_height = self->viewport.cut_height;
    overlays_draw(world, self->overlays, &self->selection, &self->viewport, &self->shapes);
    entity_shapes_draw(world, session_play_mode(&self->session), lag, self->show_target_names, &self->shapes);
    effects_draw(&self->effects, world_seconds(world) - lag, &self->shapes);
    if (selection_draw(&self->selection, world, &self->viewport, lag,
                       !self->camera.top_down && self->viewport.cut_height == INFINITY, &self->shapes))
        self->shapes.dims_crowd = self->render_options.dim_unselected;
    if (!session_play_mode(&self->session)->active) tools_draw(self);
}
