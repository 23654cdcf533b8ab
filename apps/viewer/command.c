// throng view: the loop of frames, in a window or into screenshots.
#include "ui/ui.h"

// In seconds: the most that a frame simulates, and that it spends on that; and how often the scene file is looked at.
#define LONGEST_FRAME 0.25
#define RUN_BUDGET 0.02
#define SEEK_BUDGET 0.08
#define WATCH_INTERVAL 0.25
// Frames that the panels need to find their sizes, and steps before a screenshot whose effects can still be seen in it.
enum { SETTLING_FRAMES = 3, EFFECT_STEPS = 40 };
// A level wider than this many metres opens on its first target.
#define WIDEST_OVERVIEW 200.0f

static void on_step(void *context)
{
    viewer *self = context;
    effects_observe(&self->effects, self->session.world, session_game(&self->session));
    self->pointer.tapped = 0;
}

static void aim_lens(viewer *self)
{
    ui_room room = ui_room_for_picture(self);
    self->top = room.top;
    self->lens = lens_of(&self->camera, room.width, room.height);
}

static void note_time(double *mean, double seconds, uint64_t frames)
{
    *mean += (1000 * seconds - *mean) * (frames < 4 ? 1 : 0.1);
}

// All of a frame that follows the simulation.
static void draw_frame(viewer *self, ui *panels, float seconds)
{
    const window *own = &self->window;
    double started = processor_seconds();
    viewer_follow(self, seconds);
    aim_lens(self);
    viewer_compose(self);
    ui_build(panels, self);
    level_mesh_update(&self->level, self->session.world, self->session.loads);
    float density = (float)own->pixel_width / own->width;
    lens in_pixels = lens_of(&self->camera, self->lens.width * density, self->lens.height * density);
    self->counts = renderer_draw(self->renderer, &(render_request){&self->session, &self->level, &self->shapes,
                                                                   &in_pixels, self->options, own->pixel_width,
                                                                   own->pixel_height, (int32_t)(self->top * density),
                                                                   own->scale * density, viewer_lag(self) > 0});
    note_time(&self->times.own, self->counts.handed_over - started, self->frames);
    ui_draw(panels);
    note_time(&self->times.driver, processor_seconds() - self->counts.handed_over, self->frames);
    self->frames++;
}

static throng_status run_to(viewer *self, int64_t position, throng_error *error)
{
    session *shown = &self->session;
    progress bar = progress_start("step", position);
    shown->notice.status = THRONG_OK;
    for (int64_t next = position - EFFECT_STEPS; next <= position && !shown->notice.status; next++) {
        if (next <= session_position(shown)) continue;
        for (session_seek(shown, next); shown->goal >= 0; progress_update(&bar, session_position(shown)))
            session_run(shown, 0, SEEK_BUDGET);
        viewer_follow(self, settings_of(shown->world).timestep);
    }
    progress_end(&bar);
    if (shown->notice.status) return (*error = shown->notice).status;
    if (session_position(shown) == position) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "there is no step %lld: the recording has %lld", (long long)position,
                (long long)session_length(shown));
}

static throng_status select_first(viewer *self, throng_error *error)
{
    const cli_options *given = self->given;
    throng_agent_id agent = {0};
    if (given->agent == NOT_GIVEN) return THRONG_OK;
    if (self->session.replay)
        agent = agent_with_index(self->session.world, (uint32_t)given->agent);
    else
        TRY(find_agent(self->session.live.history.stage, given->agent, &agent, error));
    viewer_select(self, agent, false);
    return agent.generation
               ? THRONG_OK
               : FAIL(error, THRONG_ERROR_ARGUMENT, "no agent has the index %d at this step", given->agent);
}

static void place_camera(viewer *self)
{
    const view_options *given = &self->given->view;
    aim_lens(self);
    if (!given->play) {
        self->camera.top_down = given->camera == CAMERA_TOP;
        viewer_set_camera(self, CAMERA_ALL);
        bool has_subject = self->selected_count || (self->camera.distance > 1.5f * WIDEST_OVERVIEW &&
                                                    throng_targets_list(self->session.world, NULL, 0));
        if (given->camera == CAMERA_FOLLOW || (has_subject && given->camera != CAMERA_ALL))
            viewer_set_camera(self, CAMERA_FOLLOW);
        if (self->selected_count && self->following) self->camera.distance = 16;
        viewer_follow(self, 100);
        if (given->camera == CAMERA_ORBIT) self->following = false;
    }
    float *const parts[] = {&self->camera.distance, &self->camera.yaw, &self->camera.pitch};
    for (size_t i = 0; i < COUNT_OF(parts) && i < (size_t)given->look_count; i++)
        *parts[i] = given->look[i] * (i ? DEGREE : 1);
    camera_limit(&self->camera);
    aim_lens(self);
}

// Where all are of one kind, their targets may tell them apart.
static throng_picture_colouring telling_colouring(const throng_world *world)
{
    return throng_archetype_count(world) == 1 && throng_targets_list(world, NULL, 0) > 1 ? THRONG_COLOUR_TARGET
                                                                                         : THRONG_COLOUR_ARCHETYPE;
}

static throng_status prepare(viewer *self, throng_error *error)
{
    const cli_options *given = self->given;
    bool quick = renderer_is_software() && !given->outputs.picture;
    self->options =
        (render_options){.shadows = !quick,
                         .smooth_edges = !quick,

                         .dim_unselected = true,
                         .triangle_budget = quick ? 1e5f : 6e6f,
                         .colouring = given_or(given->view.colouring, telling_colouring(self->session.world))};
    self->overlays = given->picture.overlays;
    self->names = true;
    self->camera = (camera){.yaw = 12 * DEGREE, .pitch = 62 * DEGREE, .distance = 40};
    self->panel = given_or(given->view.panel, PANEL_INSPECT);
    self->session.on_step = on_step;
    self->session.context = self;
    if (given->view.play) viewer_set_playing(self, true);
    if (self->session.notice.status) return (*error = self->session.notice).status;
    if (given->view.panel != NOT_GIVEN) self->side_hidden = false;
    if (self->panel == PANEL_STATISTICS) session_time_passes(&self->session);
    TRY(run_to(self, given_or(given->steps, 0), error));
    self->session.paused = given->view.paused || given->outputs.picture;
    TRY(select_first(self, error));
    place_camera(self);
    return THRONG_OK;
}

static throng_status take_screenshots(viewer *self, ui *panels, throng_error *error)
{
    const cli_options *given = self->given;
    int stem = (int)(strlen(given->outputs.picture) - strlen(".png"));
    for (int32_t shot = 0; shot < given_or(given->view.frames, 1); shot++) {
        if (shot) TRY(run_to(self, session_position(&self->session) + given->view.frame_interval, error));
        for (int frame = 0; frame < (shot ? 1 : SETTLING_FRAMES); frame++) {
            ui_begin(panels, self);
            draw_frame(self, panels, 0);
        }
        char number[24] = "";
        if (given->view.frames != NOT_GIVEN)
            (void)snprintf(number, sizeof number, "-%06lld", (long long)session_position(&self->session));
        size_t size = strlen(given->outputs.picture) + sizeof number;
        char *path = must_have(malloc(size));
        (void)snprintf(path, size, "%.*s%s%s", stem, given->outputs.picture, number, given->outputs.picture + stem);
        throng_status status = renderer_save(self->renderer, path, error);
        free(path);
        TRY(status);
    }
    return given->outputs.report ? report_write(self, panels, error) : THRONG_OK;
}

static throng_status show_frames(viewer *self, ui *panels, throng_error *error)
{
    session *shown = &self->session;
    double last = seconds_now(), watched = last, stirred = last;
    while (!glfwWindowShouldClose(self->window.handle)) {
        bool at_rest = shown->paused && shown->goal < 0 && last - stirred > 1;
        throng_pixel pointer = self->window.pointer;
        window_poll(&self->window, at_rest || self->window.pixel_width < 1 ? WATCH_INTERVAL : 0);
        double now = seconds_now();
        if (self->window.due || pointer.x != self->window.pointer.x || pointer.y != self->window.pointer.y)
            stirred = now;
        float seconds = (float)fmin(now - last, LONGEST_FRAME);
        if (!at_rest) note_time(&self->times.frame, now - last, self->frames);
        last = now;
        if (self->window.pixel_width < 1 || self->window.pixel_height < 1) continue;
        if (now - watched >= WATCH_INTERVAL) {
            watched = now;
            bool playing = session_game(shown)->on;
            if (session_watch(shown)) viewer_set_playing(self, playing);
        }
        input_handle(self, ui_begin(panels, self), seconds);
        // Where drawing is slow, the simulation gets as long as it does.
        session_run(shown, seconds, fmax(shown->goal >= 0 ? SEEK_BUDGET : RUN_BUDGET, self->times.frame / 2000));
        draw_frame(self, panels, seconds);
        renderer_show(self->renderer);
        glfwSwapBuffers(self->window.handle);
        if (self->given->outputs.report) TRY(report_write(self, panels, error));
    }
    return THRONG_OK;
}

static throng_status view(viewer *self, ui **panels, throng_error *error)
{
    const cli_options *given = self->given;
    TRY(check_outputs(&given->outputs, given->operand, given->world.load_path, error));
    TRY(session_open(&self->session, given, error));
    TRY(window_open(&self->window, "Throng", given->view.width, given->view.height, !given->outputs.picture, error));
    TRY(renderer_create(&self->renderer, error));
    *panels = ui_create(self);
    TRY(prepare(self, error));
    return given->outputs.picture ? take_screenshots(self, *panels, error) : show_frames(self, *panels, error);
}

// So that closing the window loses no tuning.
static void list_unsaved_changes(const session *shown)
{
    string_list changes = {0};
    session_changes(shown, &changes);
    if (changes.count) fputs("These changes were not saved; --set takes each of them:\n", stderr);
    for (size_t i = 0; i < changes.count; i++) fprintf(stderr, "  %s\n", changes.items[i]);
    free(changes.items);
}

throng_status command_view(const cli_options *given, throng_error *error)
{
    viewer self = {.given = given};
    ui *panels = NULL;
    throng_status status = view(&self, &panels, error);
    list_unsaved_changes(&self.session);
    ui_destroy(panels);
    renderer_destroy(self.renderer);
    window_close(&self.window);
    level_mesh_free(&self.level);
    shapes_free(&self.shapes);
    free(self.effects.list.items);
    session_close(&self.session);
    return status;
}
