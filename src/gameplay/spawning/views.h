// The game's views, as view-projection matrices, and the test of whether an agent is on screen in any of them.
#ifndef THRONG_GAMEPLAY_SPAWNING_VIEWS_H
#define THRONG_GAMEPLAY_SPAWNING_VIEWS_H

#include "base/origin_shift.h"
#include "crowd/crowd.h"
#include "throng/population.h"

// The largest magnitude of an entry of a view's matrix.
#define MAX_VIEW_MATRIX_ENTRY 1e12f

typedef LIST_OF(throng_view) view_list;

extern const record_type thg_view_record;

bool thg_validate_views(const view_list *views);
void thg_shift_views(view_list *views, const origin_shift *shift);

// The six planes of a view. Each is a unit normal that points inward, and then a distance.
typedef struct frustum {
    float planes[6][4];
} frustum;

// `padding` is the fraction of the screen that is added on each side.
frustum thg_frustum_from_view(const throng_view *view, float padding);

// Whether any part of an upright body may be in view.
static inline bool frustum_overlaps_body(const frustum *view, vec3 feet, float radius, float height)
{
    float half_height = max_float(height / 2, radius);
    for (int i = 0; i < 6; i++) {
        const float *plane = view->planes[i];
        float centre_distance = plane[0] * feet.x + plane[1] * (feet.y + half_height) + plane[2] * feet.z + plane[3];
        if (centre_distance + fabsf(plane[1]) * half_height < -radius) return false;
    }
    return true;
}

// With a count of 0, everything is off screen.
typedef struct view_frustums {
    int32_t count;
    frustum views[THRONG_MAX_VIEWS];
} view_frustums;

void thg_view_frustums_init(view_frustums *frustums, const view_list *views, float padding);

static inline bool is_on_screen(const view_frustums *frustums, world_pos feet, const body_shape *shape)
{
    for (int32_t i = 0; i < frustums->count; i++)
        if (frustum_overlaps_body(&frustums->views[i], world_pos_to_vec3(feet), shape->bounding_radius, shape->height))
            return true;
    return false;
}

#endif
