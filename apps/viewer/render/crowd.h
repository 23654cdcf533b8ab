// Sorts the crowd's instances into draw batches by level of detail: one batch for each character, one for the coarse
// figure, and one for dots.
#ifndef THRONG_VIEWER_RENDER_CROWD_H
#define THRONG_VIEWER_RENDER_CROWD_H

#include "camera.h"
#include "render/colouring.h"
#include "render/shapes.h"

// One body's vertex attributes, as shaders/body.vert reads them.
typedef struct body_instance {
    vec3 position;
    float yaw;
    rgba tint;           // Alpha is the strength of the damage flash.
    float width, height; // Each is the height of a character scaled to that width, or to that height.
    float pose;          // The throng_animation, plus half its phase.
} body_instance;

// The batches, in order. From BATCH_FIRST_ARCHETYPE on there is one for each archetype's own character.
enum { BATCH_DOTS, BATCH_COARSE, BATCH_BUILT_IN, BATCH_FIRST_ARCHETYPE };

// A range of the crowd's bodies that one call draws.
typedef struct batch {
    size_t first, count;
} batch;

typedef struct crowd_request {
    throng_world *world; // Not const, since writing instances stores their drawn positions.
    const struct appearance *appearance;
    const struct viewport *viewport;
    const struct shapes *shapes;               // Only the figures and the marks are read.
    const throng_character *const *characters; // The character of each batch, or null.
    size_t batch_count;
    throng_picture_colouring colouring;
    bool interpolate;
    float triangle_budget;
} crowd_request;

typedef struct scaled_instance {
    throng_instance instance;
    float scale;
} scaled_instance;

// The batches, and the buffers that are reused from frame to frame. A zeroed struct is ready for use.
typedef struct crowd {
    LIST(body_instance) bodies;
    LIST(batch) batches;
    LIST(scaled_instance) instances;
    LIST(uint8_t) sizes; // Each instance's height in pixels, and later its level of detail.
    class_list classes;  // Filled unless the colouring is by archetype.
} crowd;

// Whether a character leaves no vertex to be coloured by the tint. Such a character is drawn untinted unless a colour
// is asked for, and the tint then multiplies all of it.
bool has_own_colours(const throng_character *character);

// Reads the world's instances, and fills `bodies` and `batches`.
void crowd_build_batches(crowd *self, const crowd_request *request);
void crowd_free(crowd *self);

#endif
