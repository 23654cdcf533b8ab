// Writes the JSON file of --report.
#include "report.h"

#include <errno.h>

// A point's position in the window, or null if it is behind the eye.
static json_t *pixel_json(const viewport *viewport, vec3 point)
{
    throng_pixel pixel;
    return viewport_project(viewport, point, &pixel) ? json_pack("[ff]", pixel.x, pixel.y + viewport->top)
                                                     : json_null();
}

static json_t *targets_json(const throng_world *world, const viewport *viewport)
{
    json_t *by_name = json_object();
    ref_list targets = {0};
    list_entities(world, THRONG_KIND_TARGET, &targets);
    throng_target_def def;
    for (size_t i = 0; i < targets.count; i++)
        if (get_drawn_target(world, ID_OF(target, targets.items[i]), 0, &def))
            json_object_set_new(by_name, def.name,
                                json_pack("{s[fff] so}", "position", def.position.x, def.position.y, def.position.z,
                                          "pixel", pixel_json(viewport, def.position)));
    free(targets.items);
    return by_name;
}

// Each object by its key, with the point that it stands on.
static json_t *objects_json(const session *current, const viewport *viewport)
{
    json_t *by_key = json_object();
    object_list objects = {0};
    if (!current->replay) session_list_objects(current, &objects);
    for (size_t i = 0; i < objects.count; i++) {
        vec3 foot = objects.items[i].foot;
        scene_key key = session_locate(current, objects.items[i].ref);
        if (!objects.items[i].is_far_end)
            json_object_set_new(
                by_key, key.path,
                json_pack("{s[fff] so}", "position", foot.x, foot.y, foot.z, "pixel", pixel_json(viewport, foot)));
    }
    free(objects.items);
    return by_key;
}

throng_status report_write(const viewer *self, const ui *panels, const char *path, throng_error *error)
{
    const session *current = &self->session;
    const render_counts *counts = &self->counts;
    int left, top;
    glfwGetWindowPos(self->window.handle, &left, &top);
    json_t *report = check_alloc(json_pack(
        "{sI sI sb si s[ii] s[ff] si sI s{sI sI sI} s{sf sf sf} so sO sO}", "frame", (json_int_t)self->frame_count,
        "step", (json_int_t)session_position(current), "paused", current->paused && current->seek_step < 0, "agents",
        throng_agent_count(current->world), "window", left, top, "pointer", self->window.pointer.x,
        self->window.pointer.y, "draw_calls", counts->draw_calls, "triangles", (json_int_t)counts->triangles, "bodies",
        "fine", (json_int_t)counts->fine, "coarse", (json_int_t)counts->coarse, "dots", (json_int_t)counts->dots, "ms",
        "step", current->step_ms, "viewer", self->times.viewer, "driver", self->times.driver, "targets",
        targets_json(current->world, &self->viewport), "texts", ui_texts(panels), "controls", ui_controls(panels)));
    json_object_set_new(report, "objects", objects_json(current, &self->viewport));
    json_object_set_new(report, "selected", json_integer((json_int_t)self->selection.agents.count));
    json_object_set_new(report, "cut_height", json_real(self->viewport.cut_height));
    // The file is renamed once it is complete. It is written in every frame, so it is not flushed to the disk.
    size_t size = strlen(path) + sizeof ".part";
    char *partial = check_alloc(malloc(size));
    (void)snprintf(partial, size, "%s.part", path);
    bool written =
        json_dump_file(report, partial, JSON_INDENT(1) | JSON_REAL_PRECISION(7)) == 0 && rename(partial, path) == 0;
    throng_status status =
        written ? THRONG_OK : FAIL(error, THRONG_ERROR_FILE, "%.300s: cannot write: %s", path, strerror(errno));
    free(partial);
    json_decref(report);
    return status;
}
