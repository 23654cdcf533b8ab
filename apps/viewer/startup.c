// Chooses the first camera, colouring and selection for a scene that has just been opened.
#include "startup.h"

#include "../cli/stage.h"

// A level wider than this many metres opens with the camera on its first target.
#define MAX_OVERVIEW_WIDTH 200.0f

static void on_step(void *context)
{
    viewer *self = context;
    effects_add_from_events(&self->effects, self->session.world, session_play_mode(&self->session));
    self->pointer.tapped = 0;
}

// Selects the agent that --agent names: by spawn number in a live scene, and by index in a recording.
static throng_status select_initial_agent(viewer *self, int32_t number, throng_error *error)
{
    throng_agent_id agent = {0};
    if (number == NOT_GIVEN) return THRONG_OK;
    if (self->session.replay)
        agent = agent_with_index(self->session.world, (uint32_t)number);
    else
        TRY(find_agent(self->session.live.history.stage, number, &agent, error));
    selection_set(&self->selection, agent, false);
    return agent.generation ? THRONG_OK
                            : FAIL(error, THRONG_ERROR_ARGUMENT, "no agent has the index %d at this step", number);
}

static bool is_first_target_indoors(const throng_world *world)
{
    throng_target_id target = {0};
    throng_target_def def;
    throng_targets_list(world, &target, 1);
    return get_drawn_target(world, target, 0, &def) && ceiling_over(world, def.position) < INFINITY;
}

static void place_camera(viewer *self, const view_options *options)
{
    viewer_update_viewport(self);
    if (!options->play) {
        self->camera.top_down = options->camera == CAMERA_TOP;
        viewer_set_camera(self, CAMERA_ALL);
        bool is_selected = self->selection.agents.count > 0,
             should_follow = is_selected || is_first_target_indoors(self->session.world) ||
                             (self->camera.distance > 1.5f * MAX_OVERVIEW_WIDTH &&
                              throng_targets_list(self->session.world, NULL, 0));
        if (options->camera == CAMERA_FOLLOW || (should_follow && options->camera != CAMERA_ALL))
            viewer_set_camera(self, CAMERA_FOLLOW);
        if (is_selected && self->following) self->camera.distance = 16;
        viewer_follow(self, 100);
        if (options->camera == CAMERA_ORBIT) self->following = false;
    }
    float *const look_fields[] = {&self->camera.distance, &self->camera.yaw, &self->camera.pitch};
    for (size_t i = 0; i < COUNT_OF(look_fields) && i < (size_t)options->look_count; i++)
        *look_fields[i] = options->look[i] * (i ? DEGREE : 1);
    camera_clamp(&self->camera);
    viewer_update_viewport(self);
}

// Colours agents by target when there is one archetype and several targets, and otherwise by archetype.
static throng_picture_colouring default_colouring(const throng_world *world)
{
    return throng_archetype_count(world) == 1 && throng_targets_list(world, NULL, 0) > 1 ? THRONG_COLOUR_TARGET
                                                                                         : THRONG_COLOUR_ARCHETYPE;
}

// Resets whatever belongs to the scene that was open before.
static void begin_session(viewer *self)
{
    self->render_options.colouring = default_colouring(self->session.world);
    self->camera = (camera){.yaw = 12 * DEGREE, .pitch = 62 * DEGREE, .distance = 40};
    self->cutaway = (cutaway){.follows = true};
    self->parameters_of = (throng_ref){KIND_SETTINGS, 0, 0};
    self->pointer = (pointer_state){0};
    self->overlays.field_target = (throng_target_id){0};
    selection_clear(&self->selection);
    tools_reset(&self->tools);
    self->session.on_step = on_step;
    self->session.context = self;
}

void viewer_open(viewer *self, const char *path)
{
    session *current = &self->session;
    world_options world = {.threads = current->options.world.threads, .simd = current->options.world.simd};
    session opened;
    throng_error error;
    if (session_open(&opened, &(session_options){.path = path, .world = world, .horde = NOT_GIVEN}, &error) !=
        THRONG_OK) {
        session_notify(current, error.status, "%s", error.message);
        session_close(&opened);
        return;
    }
    opened.world_serial = current->world_serial + 1;
    opened.revision = current->revision + 1;
    if (session_play_mode(current)->active) self->side_panel_hidden = false;
    session_close(current);
    *current = opened;
    begin_session(self);
    place_camera(self, &(view_options){.camera = NOT_GIVEN});
}

throng_status viewer_apply_options(viewer *self, const cli_options *options, throng_error *error)
{
    bool low_quality = renderer_is_software() && !options->outputs.picture;
    self->render_options = (render_options){.shadows = !low_quality,
                                            .smooth_edges = !low_quality,
                                            .dim_unselected = true,
                                            .triangle_budget = low_quality ? 1e5f : 6e6f};
    begin_session(self);
    self->render_options.colouring = given_or(options->view.colouring, self->render_options.colouring);
    if (options->view.cut_height < INFINITY) cutaway_set_height(&self->cutaway, options->view.cut_height);
    self->chooser_open = !options->operand;
    self->overlays = options->picture.overlays;
    self->show_target_names = true;
    self->panel = given_or(options->view.panel, PANEL_INSPECT);
    if (options->view.play) viewer_set_playing(self, true);
    if (self->session.notice.status) return (*error = self->session.notice).status;
    if (options->view.panel != NOT_GIVEN) self->side_panel_hidden = false;
    TRY(viewer_run_to(self, given_or(options->steps, 0), error));
    self->session.paused = options->view.paused || options->outputs.picture;
    TRY(select_initial_agent(self, options->agent, error));
    place_camera(self, &options->view);
    return THRONG_OK;
}
