// The crowd's instances, sorted into batches: one for each character, one for the coarse figure, and one for dots.
#ifndef THRONG_VIEWER_RENDER_CROWD_H
#define THRONG_VIEWER_RENDER_CROWD_H

#include "camera.h"
#include "render/shapes.h"
#include "session/session.h"

// As shaders/body.vert takes it.
typedef struct body {
    vec3 position;
    float yaw;
    rgba tint;           // Its alpha is the flash.
    float width, height; // Each as the height of a character of that size.
    float pose;          // The animation, plus half the phase.
} body;

// The characters that archetypes name follow these, by archetype.
enum { BATCH_DOTS, BATCH_COARSE, BATCH_BUILT_IN, BATCH_NAMED };

typedef struct batch {
    size_t first, count;
} batch;

typedef struct crowd_request {
    const struct session *session;
    const struct lens *lens;
    const struct shapes *shapes;               // For its actors and marks.
    const throng_character *const *characters; // For each batch; null where there is none.
    size_t batch_count;
    throng_picture_colouring colouring;
    bool interpolate;
    float triangle_budget;
} crowd_request;

typedef struct scaled_instance {
    throng_instance seen;
    float scale;
} scaled_instance;

// It starts at zero.
typedef struct crowd {
    LIST(body) bodies;
    LIST(batch) batches;
    LIST(scaled_instance) instances;
    LIST(uint8_t) sizes;   // On screen, of each instance.
    LIST(uint8_t) classes; // For colouring, by an agent's index.
} crowd;

// Whether a character keeps no part for its tint. Then a tint multiplies all of it, and it has none until it needs one.
bool has_own_colours(const throng_character *character);

void crowd_gather(crowd *self, const crowd_request *request);
void crowd_free(crowd *self);

// The colour of a class, and its name for a legend: false past the last.
uint32_t crowd_colour(const session *shown, throng_picture_colouring colouring, int32_t index);
bool crowd_class_name(const throng_world *world, throng_picture_colouring colouring, int32_t index,
                      char name[THRONG_NAME_SIZE]);

// Fills `classes`.
void crowd_classify(crowd *self, const throng_world *world, throng_picture_colouring colouring);

#endif
