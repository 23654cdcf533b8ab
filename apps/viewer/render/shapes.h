// Shapes that are gathered in memory, and then drawn with one call for each list. Colours are 0xRRGGBBAA.
#ifndef THRONG_VIEWER_RENDER_SHAPES_H
#define THRONG_VIEWER_RENDER_SHAPES_H

#include "world_helpers.h"

typedef struct rgba {
    uint8_t red, green, blue, alpha;
} rgba;

static inline rgba rgba_of(uint32_t colour)
{
    rgba bytes = {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour};
    return bytes;
}

// With its alpha multiplied by a share.
static inline uint32_t faded(uint32_t colour, float share)
{
    return (colour & ~0xffu) | (uint32_t)((float)(colour & 0xff) * clamped(share, 0, 1));
}

typedef struct vertex {
    vec3 position;
    rgba colour;
} vertex;

// Three vertices for each triangle.
typedef LIST(vertex) mesh;

typedef struct placing {
    vec3 position;
    throng_quat rotation;
} placing;

static inline vec3 placed(placing by, vec3 point) { return add(by.position, rotated(point, by.rotation)); }
placing upright(vec3 position, float yaw);

void mesh_polygon(mesh *self, const vec3 *corners, int32_t count, uint32_t colour);
void mesh_box(mesh *self, placing at, vec3 half_extents, uint32_t top, uint32_t sides);
// Along its own Y; a sphere with no length.
void mesh_capsule(mesh *self, placing at, float radius, float length, int sides, uint32_t colour);
// A level ring, whose colour runs from one edge to the other.
void mesh_ring(mesh *self, vec3 centre, throng_range radii, uint32_t inner, uint32_t outer);

typedef struct line {
    vec3 from;
    rgba colour;
    vec3 to;
    float width; // In pixels.
} line;

typedef LIST(line) line_list;

typedef struct label {
    vec3 at;
    vec3 from; // It lies beyond `at` as seen from here, or above it where they are one.
    uint32_t colour;
    char text[THRONG_NAME_SIZE];
} label;

// A character that is no agent: prey.
typedef struct actor {
    throng_instance instance;
    float radius, height;
    uint32_t colour;
} actor;

// What sets an agent apart from its crowd.
enum { MARK_SELECTED = 1, MARK_ASLEEP = 2 };

// All of a frame but the level and the crowd.
typedef struct shapes {
    mesh solids;           // Lit, with shadows. Their alpha says how strongly they are ruled.
    mesh glass;            // Unlit, and blended.
    line_list lines;       // They show faintly through what hides them.
    line_list level_lines; // These do not.
    LIST(label) labels;
    LIST(actor) actors;
    LIST(uint8_t) marks; // By an agent's index, as far as the last that has one.
    bool dims_crowd;     // Whether those who are not selected step back.
} shapes;

void shapes_clear(shapes *self);
void shapes_free(shapes *self);
void shapes_line(shapes *self, vec3 from, vec3 to, float width, uint32_t colour);
void shapes_arc(shapes *self, vec3 centre, float radius, throng_range yaws, float width, uint32_t colour);
void shapes_circle(shapes *self, vec3 centre, float radius, float width, uint32_t colour);
void shapes_label(shapes *self, vec3 at, vec3 from, const char *text, uint32_t colour);
void shapes_mark(shapes *self, throng_agent_id agent, uint8_t mark);

#endif
