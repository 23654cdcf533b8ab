/// Pictures of a world or a surface, from above.
#ifndef THRONG_IO_PICTURE_H
#define THRONG_IO_PICTURE_H

#include "canvas.h"
#include "throng/inspect.h"
#include "throng/surface.h"

/// What a picture shows.
typedef int32_t throng_picture_view;
enum {
    THRONG_VIEW_ALL = 0,   ///< The level, the agents and the targets.
    THRONG_VIEW_CROWD = 1, ///< The agents and the targets.
    THRONG_VIEW_AREA = 2,  ///< The def's `centre` and `extent`.
};

/// What decides the colour of a body.
typedef int32_t throng_picture_colouring;
enum {
    THRONG_COLOUR_ARCHETYPE = 0, ///< The agent's archetype.
    THRONG_COLOUR_STATE = 1,     ///< The agent's throng_agent_state.
    THRONG_COLOUR_SPEED = 2,     ///< The agent's speed, as a fraction of its max speed.
    THRONG_COLOUR_TRAVEL = 3,    ///< The agent's throng_travel.
    THRONG_COLOUR_REST = 4,      ///< Whether the agent is awake, dormant or surrendered.
    THRONG_COLOUR_LOD = 5,       ///< The agent's throng_lod_tier.
    THRONG_COLOUR_TARGET = 6,    ///< The agent's target.
};

/// The lower-case name of a colouring, or null when there is no such colouring.
THRONG_API const char *throng_picture_colouring_name(throng_picture_colouring colouring);

/// As a height: whatever suits the view, with the width then taken as the longer side.
#define THRONG_PICTURE_AUTO (-1)
/// The fewest pixels along a side of a picture.
#define THRONG_MIN_PICTURE_SIDE 16

/// How to draw. Start from throng_default_picture_def.
typedef struct throng_picture_def {
    uint32_t size;                      ///< The size of this struct, set by its default function.
    int32_t width;                      ///< The width, in pixels.
    int32_t height;                     ///< The height in pixels, or THRONG_PICTURE_AUTO.
    throng_picture_view view;           ///< What to show.
    throng_vec2 centre;                 ///< The middle of THRONG_VIEW_AREA.
    float extent;                       ///< The width of that area. Like `centre`, it is in the world's units.
    throng_picture_colouring colouring; ///< What decides the colour of a body.
    throng_bool annotated;              ///< Whether to add names, a legend and a scale bar.
    int32_t selected_count;             ///< The length of `selected`.
    /// The debugger's overlays to draw on a world, or null. The picture supplies their hooks and their view.
    const throng_overlay_def *overlays;
    const throng_agent_id *selected; ///< The agents that the overlays cover. All others are dimmed.
} throng_picture_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_picture_def_init(throng_picture_def *def, size_t size);

/// The default def: everything, 1600 pixels along the longer side, coloured by archetype, and annotated.
static inline throng_picture_def throng_default_picture_def(void)
{
    throng_picture_def def;
    throng_picture_def_init(&def, sizeof def);
    return def;
}

/// Fixes a def's size and view at what they come to for a world now, so that a run of frames keeps still.
THRONG_API throng_status throng_picture_fit(const throng_world *world, throng_picture_def *def, throng_error *error);

/// Draws a world's walls, agents and targets on a new canvas, whose view is set for drawing more on top.
THRONG_API throng_status throng_picture_of_world(const throng_world *world, const throng_picture_def *def,
                                                 throng_canvas **canvas, throng_error *error);

/// Draws a surface's walkable cells on a new canvas, each island in a colour of its own, and each floor in a panel.
THRONG_API throng_status throng_picture_of_surface(const throng_surface *surface, const throng_picture_def *def,
                                                   throng_canvas **canvas, throng_error *error);

#endif
