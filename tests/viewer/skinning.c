#include "viewer/skinning.h"

#include "io/harness.h"

#include <math.h>

enum { MOST_NODES = 64 };

// Translation, rotation and scale.
typedef struct node_pose {
    double parts[3][4];
    int parent;
} node_pose;

static const char *const part_names[] = {"translation", "rotation", "scale"};

static size_t number(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}
static json_t *item(const json_t *object, const char *list, size_t index)
{
    return json_array_get(json_object_get(object, list), index);
}

glb glb_open(const char *path)
{
    char *bytes = read_whole(path, NULL);
    uint32_t length;
    memcpy(&length, bytes + 12, sizeof length);
    return (glb){bytes, bytes + 28 + length, json_loadb(bytes + 20, length, 0, NULL)};
}

void glb_close(glb *file)
{
    json_decref(file->root);
    free(file->bytes);
}

typedef struct accessor {
    const char *data;
    size_t count, type;
} accessor;

static accessor accessor_at(const glb *file, const json_t *owner, const char *key)
{
    const json_t *own = item(file->root, "accessors", number(owner, key));
    const json_t *view = item(file->root, "bufferViews", number(own, "bufferView"));
    assert_null(json_object_get(view, "byteStride"));
    return (accessor){file->binary + number(view, "byteOffset") + number(own, "byteOffset"), number(own, "count"),
                      number(own, "componentType")};
}

static double value_at(accessor from, size_t index)
{
    enum { BYTES = 5121, SHORTS = 5123 };
    float real;
    uint16_t whole;
    if (from.type == BYTES) return (uint8_t)from.data[index];
    if (from.type == SHORTS) return *(uint16_t *)memcpy(&whole, from.data + 2 * index, 2);
    return *(float *)memcpy(&real, from.data + 4 * index, 4);
}

static void play_channel(const glb *file, const json_t *sampler, double time, size_t width, double *value)
{
    accessor times = accessor_at(file, sampler, "input"), keys = accessor_at(file, sampler, "output");
    size_t key = 0;
    while (key + 1 < times.count && value_at(times, key + 1) <= time) key++;
    size_t next = key + 1 < times.count && time > value_at(times, key) ? key + 1 : key;
    double to = next == key ? 0 : (time - value_at(times, key)) / (value_at(times, next) - value_at(times, key)),
           from = 1 - to, cosine = 0;
    for (size_t i = 0; width == 4 && i < 4; i++) cosine += value_at(keys, 4 * key + i) * value_at(keys, 4 * next + i);
    double angle = acos(fmin(fabs(cosine), 1));
    if (width == 4 && angle > 1e-6) from = sin(from * angle) / sin(angle), to = sin(to * angle) / sin(angle);
    for (size_t i = 0; i < width; i++)
        value[i] = from * value_at(keys, width * key + i) + (cosine < 0 ? -to : to) * value_at(keys, width * next + i);
}

static void pose_nodes(const glb *file, const json_t *clip, double phase, node_pose *nodes)
{
    size_t count = json_array_size(json_object_get(file->root, "nodes"));
    assert_true(count <= MOST_NODES);
    for (size_t i = 0; i < MOST_NODES; i++) nodes[i] = (node_pose){{{0}, {0, 0, 0, 1}, {1, 1, 1}}, -1};
    for (size_t i = 0; i < count; i++) {
        const json_t *node = item(file->root, "nodes", i);
        for (size_t part = 0; part < 3; part++)
            for (size_t k = 0; item(node, part_names[part], k); k++)
                nodes[i].parts[part][k] = json_number_value(item(node, part_names[part], k));
        for (size_t k = 0; item(node, "children", k); k++)
            nodes[json_integer_value(item(node, "children", k))].parent = (int)i;
    }
    double start = INFINITY, end = 0;
    for (size_t i = 0; item(clip, "samplers", i); i++) {
        accessor times = accessor_at(file, item(clip, "samplers", i), "input");
        start = fmin(start, value_at(times, 0)), end = fmax(end, value_at(times, times.count - 1));
    }
    for (size_t i = 0; item(clip, "channels", i); i++) {
        const json_t *channel = item(clip, "channels", i), *target = json_object_get(channel, "target");
        for (size_t part = 0; part < 3; part++)
            if (strcmp(json_string_value(json_object_get(target, "path")), part_names[part]) == 0)
                play_channel(file, item(clip, "samplers", number(channel, "sampler")), start + phase * (end - start),
                             part == 1 ? 4 : 3, nodes[number(target, "node")].parts[part]);
    }
}

// Takes a point from a node's frame up to the world's.
static void to_world(const node_pose *nodes, int node, double v[3])
{
    for (; node >= 0; node = nodes[node].parent) {
        const double *q = nodes[node].parts[1];
        double twist[3];
        for (int i = 0; i < 3; i++) v[i] *= nodes[node].parts[2][i];
        for (int i = 0; i < 3; i++) twist[i] = 2 * (q[(i + 1) % 3] * v[(i + 2) % 3] - q[(i + 2) % 3] * v[(i + 1) % 3]);
        for (int i = 0; i < 3; i++)
            v[i] += q[3] * twist[i] + q[(i + 1) % 3] * twist[(i + 2) % 3] - q[(i + 2) % 3] * twist[(i + 1) % 3] +
                    nodes[node].parts[0][i];
    }
}

int32_t glb_skin(const glb *file, size_t clip, double phase, throng_vec3 *vertices)
{
    node_pose nodes[MOST_NODES];
    pose_nodes(file, item(file->root, "animations", clip), phase, nodes);
    const json_t *skin = item(file->root, "skins", 0), *mesh = item(file->root, "meshes", 0);
    accessor binds = accessor_at(file, skin, "inverseBindMatrices");
    int32_t count = 0;
    for (size_t piece = 0; item(mesh, "primitives", piece); piece++) {
        const json_t *own = json_object_get(item(mesh, "primitives", piece), "attributes");
        accessor rest = accessor_at(file, own, "POSITION"), joints = accessor_at(file, own, "JOINTS_0"),
                 weights = accessor_at(file, own, "WEIGHTS_0");
        for (size_t i = 0; i < rest.count; i++) {
            double sum[3] = {0};
            for (size_t k = 4 * i; k < 4 * i + 4; k++) {
                if (value_at(weights, k) == 0) continue;
                size_t joint = (size_t)value_at(joints, k);
                double v[3] = {0};
                for (size_t cell = 0; cell < 16; cell++)
                    if (cell % 4 < 3)
                        v[cell % 4] +=
                            value_at(binds, 16 * joint + cell) * (cell < 12 ? value_at(rest, 3 * i + cell / 4) : 1);
                to_world(nodes, (int)json_integer_value(item(skin, "joints", joint)), v);
                for (int axis = 0; axis < 3; axis++) sum[axis] += value_at(weights, k) * v[axis];
            }
            vertices[count++] = (throng_vec3){(float)sum[0], (float)sum[1], (float)sum[2]};
        }
    }
    return count;
}
