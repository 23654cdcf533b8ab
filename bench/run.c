#include "run.h"

#include "ring.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

#define RUNNING_SPEED 4.0f

// The target's route, which it runs to and fro.
typedef struct run {
    int count, from, heading; // it has left corner `from` for corner `from + heading`
    float along;              // by this many metres
    throng_vec3 corners[];
} run;

static float apart(throng_vec3 a, throng_vec3 b) { return hypotf(a.x - b.x, a.z - b.z); }

streets find_streets(stage *stage)
{
    const throng_surface *surface = throng_world_surface(stage->world);
    throng_surface_info info = {.size = sizeof info};
    stage_check(stage, throng_surface_get_info(surface, &info, &stage->error));
    throng_cell *cells = allocate(info.walkable_cells, sizeof *cells);
    cells->size = sizeof *cells;
    stage_check(stage, throng_surface_read_cells(surface, 0, info.walkable_cells, cells, &stage->error));
    int count = 0;
    for (int i = 0; i < info.walkable_cells; i++)
        if (cells[i].island == 0 && cells[i].clearance >= RING_RADIUS) cells[count++] = cells[i];
    return (streets){cells, count, {(info.min.x + info.max.x) / 2, 0, (info.min.z + info.max.z) / 2}};
}

// The street nearest a point, or with a `sign` of -1 the farthest.
static throng_vec3 pick_street(const streets *streets, throng_vec3 point, float sign)
{
    throng_vec3 best = streets->cells->centre;
    for (int i = 1; i < streets->count; i++)
        if (sign * apart(streets->cells[i].centre, point) < sign * apart(best, point)) best = streets->cells[i].centre;
    return best;
}

static run *plan_run(stage *stage, const streets *streets)
{
    throng_vec3 start = pick_street(streets, streets->middle, 1), end = pick_street(streets, start, -1);
    throng_field_def def = throng_default_field_def();
    def.quality = THRONG_FLOW_GRID; // its routes keep to the middles of cells
    throng_field *field;
    stage_check(stage, throng_field_create(throng_world_surface(stage->world), &def, &field, &stage->error));
    stage_check(stage, throng_field_build_from(field, end, start, &stage->error));
    throng_route route = {.size = sizeof route};
    stage_check(stage, throng_field_route(field, start, NULL, 0, &route, &stage->error));
    if (route.point_count < 2 || route.length <= 0) quit(EXIT_FAILURE, "the level has no way to run along");
    run *run = allocate(1, sizeof *run + (size_t)route.point_count * sizeof *run->corners);
    run->count = route.point_count;
    run->heading = 1;
    stage_check(stage, throng_field_route(field, start, run->corners, run->count, &route, &stage->error));
    throng_field_destroy(field);
    return run;
}

static void run_on(stage *stage)
{
    run *run = stage->script;
    run->along += RUNNING_SPEED * RING_TIMESTEP;
    for (;;) {
        throng_vec3 from = run->corners[run->from], to = run->corners[run->from + run->heading];
        float length = apart(from, to);
        if (run->along < length) {
            float share = run->along / length;
            throng_vec3 at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                              from.z + (to.z - from.z) * share};
            stage_check(stage, throng_target_set_position(stage->world, stage->target, at));
            return;
        }
        run->along -= length;
        run->from += run->heading;
        if (run->from == 0 || run->from == run->count - 1) run->heading = -run->heading;
    }
}

void start_run(stage *stage, const streets *streets)
{
    run *run = plan_run(stage, streets);
    throng_target_def target = throng_default_target_def();
    target.position = run->corners[0];
    stage_check(stage, throng_target_set(stage->world, stage->target, &target));
    stage->script = run;
    stage->direct = run_on;
}
