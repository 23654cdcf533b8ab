// Shapes that are collected in memory, and then drawn with one call for each list. Colours are 0xRRGGBBAA.
#ifndef THRONG_VIEWER_RENDER_SHAPES_H
#define THRONG_VIEWER_RENDER_SHAPES_H

#include "list.h"
#include "vector.h"

typedef struct rgba {
    uint8_t red, green, blue, alpha;
} rgba;

static inline rgba rgba_of(uint32_t colour)
{
    rgba bytes = {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour};
    return bytes;
}

// A colour with its alpha multiplied by an opacity from 0 to 1.
static inline uint32_t faded(uint32_t colour, float opacity)
{
    return (colour & ~0xffu) | (uint32_t)((float)(colour & 0xff) * clamped(opacity, 0, 1));
}

typedef struct vertex {
    vec3 position;
    rgba colour;
} vertex;

// A list of triangles, with three vertices for each.
typedef LIST(vertex) mesh;

// Adds a convex polygon, as a fan of triangles.
void mesh_polygon(mesh *self, const vec3 *corners, int32_t count, uint32_t colour);
void mesh_box(mesh *self, transform pose, vec3 half_extents, uint32_t top, uint32_t sides);

// Adds a capsule along the pose's Y axis. A length of 0 makes a sphere.
void mesh_capsule(mesh *self, transform pose, float radius, float length, int sides, uint32_t colour);

// Adds a horizontal ring, whose colour blends from its inner edge to its outer.
void mesh_ring(mesh *self, vec3 centre, throng_range radii, uint32_t inner, uint32_t outer);

typedef struct line {
    vec3 from;
    rgba colour;
    vec3 to;
    float width; // In pixels.
} line;

typedef LIST(line) line_list;

typedef struct label {
    vec3 at;   // The point that the label names.
    vec3 from; // The label is pushed away from this point, or upward if this equals `at`.
    uint32_t colour;
    char text[THRONG_NAME_SIZE];
} label;

// A character that is drawn for a target that is prey, in the same batch as the agents.
typedef struct target_figure {
    throng_instance instance;
    float radius, height;
    uint32_t colour;
} target_figure;

// Bits that change an agent's tint.
enum { MARK_SELECTED = 1, MARK_ASLEEP = 2, MARK_NAMED = 4 };

// Everything in a frame except the level and the crowd.
typedef struct shapes {
    mesh solids;           // Lit, with shadows. Alpha is the strength of the grid lines on them.
    mesh translucent;      // Unlit, and blended.
    line_list lines;       // These lines show faintly through whatever hides them.
    line_list level_lines; // These lines are hidden by whatever is in front.
    LIST(label) labels;
    LIST(target_figure) figures;
    LIST(uint8_t) marks; // MARK_ bits by agent index, up to the last marked agent.
    float cut_height;    // The cutaway's. What stands above it is not to be added.
    bool dims_crowd;     // Whether the agents that are not selected are dimmed.
} shapes;

void shapes_clear(shapes *self);
void shapes_free(shapes *self);
void shapes_line(shapes *self, vec3 from, vec3 to, float width, uint32_t colour);
void shapes_arc(shapes *self, vec3 centre, float radius, throng_range yaws, float width, uint32_t colour);
void shapes_circle(shapes *self, vec3 centre, float radius, float width, uint32_t colour);
void shapes_label(shapes *self, vec3 at, vec3 from, const char *text, uint32_t colour);
void shapes_mark(shapes *self, throng_agent_id agent, uint8_t mark);

#endif
