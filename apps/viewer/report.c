// --report: what the window shows, as JSON, for a program that drives it.
#include "entity_shapes.h"
#include "ui/ui.h"

#include <errno.h>

// Null for a point that is behind the eye.
static json_t *place_json(const viewer *self, vec3 point)
{
    throng_pixel seen;
    return lens_project(&self->lens, point, &seen) ? json_pack("[ff]", seen.x, seen.y + self->top) : json_null();
}

static json_t *targets_json(const viewer *self)
{
    json_t *all = json_object();
    ref_list targets = {0};
    list_things(self->session.world, THRONG_KIND_TARGET, &targets);
    throng_target_def def;
    for (size_t i = 0; i < targets.count; i++)
        if (scenery_target_at(self->session.world, ID_OF(target, targets.items[i]), 0, &def))
            json_object_set_new(all, def.name,
                                json_pack("{s[fff] so}", "position", def.position.x, def.position.y, def.position.z,
                                          "pixel", place_json(self, def.position)));
    free(targets.items);
    return all;
}

throng_status report_write(const viewer *self, const ui *panels, throng_error *error)
{
    const session *shown = &self->session;
    const render_counts *counts = &self->counts;
    int left, top;
    glfwGetWindowPos(self->window.handle, &left, &top);
    json_t *report = must_have(json_pack(
        "{sI sI sb si s[ii] s[ff] si sI s{sI sI sI} s{sf sf sf} so sO sO}", "frame", (json_int_t)self->frames, "step",
        (json_int_t)session_position(shown), "paused", shown->paused && shown->goal < 0, "agents",
        throng_agent_count(shown->world), "window", left, top, "pointer", self->window.pointer.x,
        self->window.pointer.y, "draw_calls", counts->draw_calls, "triangles", (json_int_t)counts->triangles, "bodies",
        "fine", (json_int_t)counts->fine, "coarse", (json_int_t)counts->coarse, "dots", (json_int_t)counts->dots, "ms",
        "step", shown->step_ms, "viewer", self->times.own, "driver", self->times.driver, "targets", targets_json(self),
        "texts", ui_texts(panels), "controls", ui_controls(panels)));
    // Renamed when it is whole, but not brought to the disk: it is written in every frame.
    const char *path = self->given->outputs.report;
    size_t size = strlen(path) + sizeof ".part";
    char *partial = must_have(malloc(size));
    (void)snprintf(partial, size, "%s.part", path);
    bool written =
        json_dump_file(report, partial, JSON_INDENT(1) | JSON_REAL_PRECISION(7)) == 0 && rename(partial, path) == 0;
    throng_status status =
        written ? THRONG_OK : FAIL(error, THRONG_ERROR_FILE, "%.300s: cannot write: %s", path, strerror(errno));
    free(partial);
    json_decref(report);
    return status;
}
