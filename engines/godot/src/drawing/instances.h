// One archetype's instances on their way to a MultiMesh: choosing the nearest, ordering, and packing.
#ifndef THRONG_GODOT_DRAWING_INSTANCES_H
#define THRONG_GODOT_DRAWING_INSTANCES_H

#include <stdbool.h>
#include <throng/throng.h>

// An instance as the library writes it.
typedef struct drawn_instance {
    float transform[12]; // rows of four that end in the position: three in 3D, and two in 2D
    throng_agent_id id;
    float phase, flash, scale;
    int32_t animation, clip, variant;
} drawn_instance;

// Sets a def's layout to drawn_instance.
void set_instance_layout(throng_instance_def *def, int dimensions);

// An instance's index, and the key that it is ordered by.
typedef struct ranked_instance {
    uint32_t key, index;
} ranked_instance;

// Which agents get a pooled scene.
typedef struct near_request {
    throng_vec3 eye;
    float distance;
    int32_t count;               // the most that do
    const throng_agent_id *held; // those that have one now
    int32_t held_count;
} near_request;

// Finds the nearest living agents, nearest first, and returns how many. `nearest` has room for the request's count.
int32_t find_nearest_instances(const drawn_instance *instances, int32_t count, int dimensions,
                               const near_request *request, ranked_instance *nearest);

// Orders 2D instances as they are painted: corpses first, and then from the top of the screen down. `order` has room
// for twice `count`, and its first half receives the result.
void sort_instances_by_y(const drawn_instance *instances, int32_t count, ranked_instance *order);

// The floats of one instance in a MultiMesh's buffer: its transform, and then its custom data.
static inline int32_t packed_instance_size(int dimensions) { return 4 * dimensions + 4; }

// Writes instances in a MultiMesh's layout, in the order given, or as they stand when that is null. Returns the largest
// of their scales.
float pack_instances(const drawn_instance *instances, const ranked_instance *order, int32_t count, int dimensions,
                     float *out);

#endif
