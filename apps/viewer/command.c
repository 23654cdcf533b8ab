// throng view: opens the viewer, and draws its frames in a window or into screenshots.
#include "../cli/commands.h"
#include "../cli/output.h"
#include "input.h"
#include "report.h"
#include "startup.h"
#include "ui/ui.h"

// In seconds: the most time that one frame simulates, the most processor time that it spends on doing so, and the time
// between checks of the scene file.
#define MAX_FRAME_TIME 0.25
#define RUN_BUDGET 0.02
#define WATCH_INTERVAL 0.25
// How many frames Dear ImGui needs to find the sizes of the panels.
enum { SETTLING_FRAMES = 3 };
// The scene that runs behind the list of built-in scenes when the command line names none.
#define BACKDROP_SCENE THRONG_BUILTIN_PREFIX "siege"

// Adds a time to a rolling mean. The first few frames are slow, so they replace the mean instead.
static void update_mean_ms(double *mean, double seconds, uint64_t frames)
{
    *mean += (1000 * seconds - *mean) * (frames < 4 ? 1 : 0.1);
}

// Does the part of a frame that follows the simulation: the camera, the shapes, the panels and the drawing.
static void draw_frame(viewer *self, ui *panels, float seconds)
{
    const window *app_window = &self->window;
    double started = thread_cpu_seconds();
    tools_refresh(self);
    viewer_follow(self, seconds);
    viewer_update_viewport(self);
    viewer_build_shapes(self);
    ui_build(panels, self);
    level_mesh_update(&self->level, self->session.world, self->session.world_serial);
    float pixel_ratio = (float)app_window->pixel_width / app_window->width;
    viewport in_pixels = camera_viewport(&self->camera, self->viewport.width * pixel_ratio,
                                         self->viewport.height * pixel_ratio, self->viewport.top * pixel_ratio);
    in_pixels.cut_height = self->viewport.cut_height;
    self->counts = renderer_draw(
        self->renderer,
        &(render_request){self->session.world, &self->session.live.appearance, self->session.world_serial, &self->level,
                          &self->shapes, &in_pixels, self->render_options, app_window->pixel_width,
                          app_window->pixel_height, app_window->scale * pixel_ratio, viewer_render_lag(self) > 0});
    update_mean_ms(&self->times.viewer, self->counts.upload_end_time - started, self->frame_count);
    ui_draw(panels);
    update_mean_ms(&self->times.driver, thread_cpu_seconds() - self->counts.upload_end_time, self->frame_count);
    self->frame_count++;
}

static throng_status take_screenshots(viewer *self, ui *panels, const cli_options *options, throng_error *error)
{
    const char *path = options->outputs.picture;
    for (int32_t shot = 0; shot < given_or(options->view.frames, 1); shot++) {
        if (shot) TRY(viewer_run_to(self, session_position(&self->session) + options->view.frame_interval, error));
        for (int frame = 0; frame < (shot ? 1 : SETTLING_FRAMES); frame++) {
            ui_begin(panels, self);
            draw_frame(self, panels, 0);
        }
        char *numbered = options->view.frames != NOT_GIVEN
                             ? check_alloc(numbered_path(path, session_position(&self->session)))
                             : NULL;
        throng_status status = renderer_save(self->renderer, numbered ? numbered : path, error);
        free(numbered);
        TRY(status);
    }
    return options->outputs.report ? report_write(self, panels, options->outputs.report, error) : THRONG_OK;
}

// Opens the file that was chosen or dropped, once no unsaved changes stand in the way. Returns false when it is time to
// quit. Closing the window again, while the viewer asks about the changes, discards them.
static bool handle_requests(viewer *self)
{
    window *app_window = &self->window;
    if (app_window->dropped_path) viewer_request_open(self, app_window->dropped_path);
    free(app_window->dropped_path);
    app_window->dropped_path = NULL;
    if (glfwWindowShouldClose(app_window->handle)) {
        glfwSetWindowShouldClose(app_window->handle, GLFW_FALSE);
        self->may_discard_changes = self->wants_to_quit;
        self->wants_to_quit = true;
    }
    if (viewer_awaits_answer(self)) return true;
    if (self->wants_to_quit) return false;
    if (self->path_to_open) viewer_open(self, self->path_to_open);
    viewer_cancel_request(self);
    return true;
}

// Handles input, simulates and draws until the window closes. While paused and idle, it waits for events.
static throng_status run_window_loop(viewer *self, ui *panels, const char *report_path, throng_error *error)
{
    session *current = &self->session;
    double last_frame_time = seconds_now(), last_watch_time = last_frame_time, last_input_time = last_frame_time;
    while (handle_requests(self)) {
        bool is_idle = current->paused && current->seek_step < 0 && last_frame_time - last_input_time > 1;
        throng_pixel pointer = self->window.pointer;
        window_poll(&self->window, is_idle || self->window.pixel_width < 1 ? WATCH_INTERVAL : 0);
        double now = seconds_now();
        if (self->window.frame_event_count || pointer.x != self->window.pointer.x ||
            pointer.y != self->window.pointer.y)
            last_input_time = now;
        float seconds = (float)fmin(now - last_frame_time, MAX_FRAME_TIME);
        if (!is_idle) update_mean_ms(&self->times.frame, now - last_frame_time, self->frame_count);
        last_frame_time = now;
        if (self->window.pixel_width < 1 || self->window.pixel_height < 1) continue;
        if (now - last_watch_time >= WATCH_INTERVAL) {
            last_watch_time = now;
            bool playing = session_play_mode(current)->active;
            if (session_reload_if_changed(current)) viewer_set_playing(self, playing);
        }
        input_handle(self, ui_begin(panels, self), seconds);
        // When frames are slow, the simulation may take half of one, which is about as long as the drawing takes.
        session_run(current, seconds,
                    fmax(current->seek_step >= 0 ? SEEK_BUDGET : RUN_BUDGET, self->times.frame / 2000));
        draw_frame(self, panels, seconds);
        renderer_show(self->renderer);
        glfwSwapBuffers(self->window.handle);
        if (report_path) TRY(report_write(self, panels, report_path, error));
    }
    return THRONG_OK;
}

static throng_status open_and_run(viewer *self, ui **panels, const cli_options *options, throng_error *error)
{
    TRY(check_outputs(&options->outputs, options->operand, options->world.load_path, error));
    session_options source = {options->operand ? options->operand : BACKDROP_SCENE, options->overrides, options->world,
                              options->horde, options->view.play};
    TRY(session_open(&self->session, &source, error));
    TRY(window_open(&self->window, "Throng", options->view.width, options->view.height, !options->outputs.picture,
                    error));
    TRY(renderer_create(&self->renderer, error));
    *panels = ui_create(&self->window, options->outputs.report != NULL);
    TRY(viewer_apply_options(self, options, error));
    return options->outputs.picture ? take_screenshots(self, *panels, options, error)
                                    : run_window_loop(self, *panels, options->outputs.report, error);
}

// Prints the unsaved changes, so that even discarding them by mistake loses nothing.
static void print_unsaved_changes(const session *current)
{
    string_list changes = {0};
    session_list_changes(current, &changes);
    if (changes.count) fputs("These changes were not saved; --set takes each of them:\n", stderr);
    for (size_t i = 0; i < changes.count; i++) fprintf(stderr, "  %s\n", changes.items[i]);
    free(changes.items);
}

throng_status command_view(const cli_options *options, throng_error *error)
{
    viewer self = {0};
    ui *panels = NULL;
    throng_status status = open_and_run(&self, &panels, options, error);
    print_unsaved_changes(&self.session);
    ui_destroy(panels);
    renderer_destroy(self.renderer);
    window_close(&self.window);
    level_mesh_free(&self.level);
    shapes_free(&self.shapes);
    free(self.effects.list.items);
    free(self.selection.agents.items);
    free(self.tools.objects.items);
    free(self.path_to_open);
    session_close(&self.session);
    return status;
}
