// Vectors and growing lists, for the viewer's C and its C++.
#ifndef THRONG_VIEWER_WORLD_HELPERS_H
#define THRONG_VIEWER_WORLD_HELPERS_H

#include "../cli/commands.h"
#include "../cli/inspection_json.h"
#include "../cli/output.h"
#include "../cli/progress.h"
#include "../cli/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265f
#define DEGREE (PI / 180)

typedef throng_vec3 vec3;

static inline vec3 v3(float x, float y, float z)
{
    vec3 made = {x, y, z};
    return made;
}

static inline vec3 add(vec3 a, vec3 b) { return v3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline vec3 sub(vec3 a, vec3 b) { return v3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline vec3 scaled(vec3 a, float by) { return v3(a.x * by, a.y * by, a.z * by); }
static inline vec3 along(vec3 from, vec3 way, float by) { return add(from, scaled(way, by)); }
static inline vec3 between(vec3 a, vec3 b, float share) { return along(a, sub(b, a), share); }
static inline vec3 raised(vec3 a, float by) { return v3(a.x, a.y + by, a.z); }
static inline vec3 levelled(vec3 a) { return v3(a.x, 0, a.z); }
static inline vec3 least_of(vec3 a, vec3 b) { return v3(fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z)); }
static inline vec3 most_of(vec3 a, vec3 b) { return v3(fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z)); }
static inline vec3 cross(vec3 a, vec3 b)
{
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length_of(vec3 a) { return sqrtf(dot(a, a)); }
static inline vec3 unit(vec3 a) { return scaled(a, 1 / fmaxf(length_of(a), 1e-12f)); }
static inline vec3 way_of_yaw(float yaw) { return v3(sinf(yaw), 0, cosf(yaw)); }
static inline float yaw_of_way(vec3 way) { return atan2f(way.x, way.z); }
static inline float clamped(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline vec3 rotated(vec3 point, throng_quat by)
{
    vec3 axis = v3(by.x, by.y, by.z), twist = scaled(cross(axis, point), 2 / (dot(axis, axis) + by.w * by.w));
    return add(along(point, twist, by.w), cross(axis, twist));
}

// The next of a stream of numbers from 0 to 1.
static inline float roll(uint32_t *dice)
{
    *dice = *dice * 1664525u + 1013904223u;
    return (float)(*dice >> 8) / (1 << 24);
}

// Starts at zero.
#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

// Gives room for `needed` items. Like `must_have`, it ends the program when memory is out.
void *grown(void *items, size_t *capacity, size_t needed, size_t item_size);
void *must_have(void *block);

#define LIST_RESERVE(list, needed)                                                                                   \
    ((needed) > (list).capacity ? (list).items = grown((list).items, &(list).capacity, needed, sizeof *(list).items) \
                                : 0)
#define LIST_RESIZE(list, size) ((list).count = (size), LIST_RESERVE(list, (list).count + 1))
#define LIST_ADD(list, ...) (LIST_RESERVE(list, (list).count + 1), (list).items[(list).count++] = (__VA_ARGS__))

typedef LIST(throng_ref) ref_list;

// Fills a list with a world's things of a kind.
void list_things(const throng_world *world, throng_kind kind, ref_list *list);

#define ID_OF(kind, ref) ((throng_##kind##_id){(ref).index, (ref).generation})

static inline bool is_ref(throng_ref a, throng_ref b)
{
    return a.kind == b.kind && a.index == b.index && a.generation == b.generation;
}

// Whether a modifier is the one that a prop keeps where it stands, and no thing of its own.
bool modifier_is_of_a_prop(const throng_world *world, throng_ref modifier, const ref_list *props);

// That the calling thread has used.
double processor_seconds(void);

throng_settings settings_of(const throng_world *world);

#endif
