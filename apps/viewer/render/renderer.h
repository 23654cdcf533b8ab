// Draws a frame into an off-screen image, which is then shown or saved.
#ifndef THRONG_VIEWER_RENDER_RENDERER_H
#define THRONG_VIEWER_RENDER_RENDERER_H

#include "render/crowd.h"
#include "render/level_mesh.h"

typedef struct renderer renderer;

typedef struct render_options {
    bool shadows, smooth_edges, silhouettes, dim_unselected;
    float triangle_budget; // The most triangles to spend on the crowd.
    throng_picture_colouring colouring;
} render_options;

typedef struct render_counts {
    int32_t draw_calls;
    int64_t triangles;
    size_t fine, coarse, dots; // How many bodies were drawn at each level of detail.
    double upload_end_time;    // The thread_cpu_seconds at which only the draw calls were left.
} render_counts;

// Everything that one frame is drawn from. Here the viewport is in pixels.
typedef struct render_request {
    throng_world *world; // Not const, since writing instances stores their drawn positions.
    const struct appearance *appearance;
    uint32_t world_serial; // Differs for each world that is loaded.
    level_mesh *level;
    struct shapes *shapes;
    const struct viewport *viewport;
    render_options options;
    int32_t width, height; // The size of the image, in pixels.
    float line_scale;
    bool interpolate;
} render_request;

// Needs a current OpenGL context. Destroy the renderer whatever the result.
throng_status renderer_create(renderer **created, throng_error *error);
void renderer_destroy(renderer *self);

// The graphics card's name, and whether it is really a software rasteriser.
const char *renderer_name(void);
bool renderer_is_software(void);

// Draws a frame, and leaves the image bound so that the panels can be drawn on it.
render_counts renderer_draw(renderer *self, const render_request *request);

// Copies the image to the window.
void renderer_show(const renderer *self);
throng_status renderer_save(const renderer *self, const char *path, throng_error *error);

#endif
