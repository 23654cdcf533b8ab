// Turns views into frustums, and checks and shifts their matrices.
#include "gameplay/spawning/views.h"

#include "base/serialize/archive.h"

#define OWNER throng_view
static const record_field view_fields[] = {
    ARRAY_FIELD("matrix", matrix),
};
const record_type thg_view_record = RECORD_TYPE(view_fields);
#undef OWNER

bool thg_validate_views(const view_list *views)
{
    return views->count <= THRONG_MAX_VIEWS &&
           thg_floats_are_within(views->items, (size_t)views->count * sizeof(throng_view), MAX_VIEW_MATRIX_ENTRY);
}

void thg_shift_views(view_list *views, const origin_shift *shift)
{
    // A view never prevents a shift.
    if (shift->is_dry_run) return;
    // The matrices are column-major, so the entries of a row lie 4 apart, and its translation is the last.
    for (int32_t i = 0; i < views->count; i++)
        for (float *row = views->items[i].matrix; row < views->items[i].matrix + 4; row++)
            row[12] = clamp_float(row[12] - row[0] * shift->metres.x - row[8] * shift->metres.z, -MAX_VIEW_MATRIX_ENTRY,
                                  MAX_VIEW_MATRIX_ENTRY);
}

// After Gribb and Hartmann, "Fast extraction of viewing frustum planes from the world-view-projection matrix" (2001).
frustum thg_frustum_from_view(const throng_view *view, float padding)
{
    frustum result;
    for (int side = 0; side < 6; side++) {
        float *plane = result.planes[side], width = side < 4 ? 1 + 2 * padding : 1, sign = side % 2 ? -1 : 1;
        for (int i = 0; i < 4; i++) plane[i] = view->matrix[4 * i + 3] * width + view->matrix[4 * i + side / 2] * sign;
        // A far plane at infinity has no normal. It becomes all zero, and so hides nothing.
        float length = vec3_length((vec3){plane[0], plane[1], plane[2]});
        for (int i = 0; i < 4; i++) plane[i] = length > 1e-12f ? plane[i] / length : 0;
    }
    return result;
}

void thg_view_frustums_init(view_frustums *frustums, const view_list *views, float padding)
{
    frustums->count = views->count;
    for (int32_t i = 0; i < views->count; i++) frustums->views[i] = thg_frustum_from_view(&views->items[i], padding);
}
