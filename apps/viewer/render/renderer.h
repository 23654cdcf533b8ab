// Draws a frame into an image of its own, which is then shown or saved.
#ifndef THRONG_VIEWER_RENDER_RENDERER_H
#define THRONG_VIEWER_RENDER_RENDERER_H

#include "render/crowd.h"
#include "render/level_mesh.h"
#include "session/session.h"

typedef struct renderer renderer;

typedef struct render_options {
    bool shadows, smooth_edges, silhouettes, dim_unselected;
    float triangle_budget; // For the crowd.
    throng_picture_colouring colouring;
} render_options;

typedef struct render_counts {
    int32_t draw_calls;
    int64_t triangles;
    size_t fine, coarse, dots; // Bodies.
    double handed_over;        // By processor_seconds: when all was uploaded, and only the calls that draw were left.
} render_counts;

// The part of the image that a lens fills begins at its left edge, `top` pixels down.
typedef struct render_request {
    const struct session *session;
    level_mesh *level;
    struct shapes *shapes;
    const struct lens *lens;
    render_options options;
    int32_t width, height, top;
    float line_scale;
    bool interpolate;
} render_request;

// With a current context. Destroy it whatever the result.
throng_status renderer_create(renderer **created, throng_error *error);
void renderer_destroy(renderer *self);

// The graphics card, and whether it is only the processor.
const char *renderer_name(void);
bool renderer_is_software(void);

// Leaves the image bound, for the panels to be drawn on.
render_counts renderer_draw(renderer *self, const render_request *request);

void renderer_show(const renderer *self);
throng_status renderer_save(const renderer *self, const char *path, throng_error *error);

#endif
