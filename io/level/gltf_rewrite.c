// Rewrites what assimp would refuse or misread in a glTF file: compressed views, quantised attributes, names that
// several nodes share, skins without bind matrices, and keys that are steps or cubic splines.
#include "level/gltf.h"
#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GLTF_FLOAT = 5126, KEYS_PER_CURVE = 8 };
// A step becomes a ramp over this fraction of the time between its keys.
#define STEP_RAMP 1e-3

// Converts the accessor that a JSON number indexes to floats. One without a view is left to Draco, which fills it.
static throng_status dequantise(gltf_file *self, const json_t *index)
{
    json_t *accessor = gltf_element(self->root, "accessors", index);
    if (!json_object_get(accessor, "bufferView") ||
        json_integer_value(json_object_get(accessor, "componentType")) == GLTF_FLOAT)
        return THRONG_OK;
    float_array array;
    throng_status status = thg_io_gltf_read_floats(self, accessor, &array);
    if (status == THRONG_OK) return thg_io_gltf_store_floats(self, accessor, array);
    free(array.values);
    return status;
}

// assimp refuses sets of attributes whose numbers have gaps, which optimisers leave when they drop unused sets. Only
// the first set of colours is used, so the others go. A gap in the texture coordinates repeats the set after it.
static throng_status close_gaps(gltf_file *self, json_t *attributes)
{
    enum { MAX_SETS = 8 };
    json_t *later = NULL;
    for (int set = MAX_SETS - 1; set >= 0; set--) {
        char name[32];
        (void)snprintf(name, sizeof name, "COLOR_%d", set);
        if (set) (void)json_object_del(attributes, name);
        (void)snprintf(name, sizeof name, "TEXCOORD_%d", set);
        if (json_object_get(attributes, name)) later = json_object_get(attributes, name);
        if (later && json_object_set(attributes, name, later) != 0) return NO_MEMORY(self->error);
    }
    return THRONG_OK;
}

static throng_status rewrite_mesh(gltf_file *self, const json_t *mesh)
{
    static const char *const prefixes[] = {"POSITION", "NORMAL", "TEXCOORD_", "WEIGHTS_"};
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        json_t *attributes = json_object_get(json_array_get(primitives, i), "attributes");
        TRY(close_gaps(self, attributes));
        const char *name;
        const json_t *index;
        json_object_foreach(attributes, name, index)
        {
            for (size_t k = 0; k < COUNT_OF(prefixes); k++)
                if (strncmp(name, prefixes[k], strlen(prefixes[k])) == 0) TRY(dequantise(self, index));
        }
    }
    return THRONG_OK;
}

// Sets a key of an object to a new accessor, and takes ownership of its values even on failure.
static throng_status add_accessor(gltf_file *self, json_t *object, const char *key, float_array array)
{
    json_t *accessors = json_object_get(self->root, "accessors"), *accessor = json_object();
    json_int_t index = (json_int_t)json_array_size(accessors);
    throng_status status = thg_io_gltf_store_floats(self, accessor, array);
    if (json_array_append_new(accessors, accessor) != 0 || json_object_set_new(object, key, json_integer(index)) != 0)
        return NO_MEMORY(self->error);
    return status;
}

// Gives a skin the identity matrices that glTF implies when it has none.
static throng_status add_bind_matrices(gltf_file *self, json_t *skin)
{
    size_t joints = json_array_size(json_object_get(skin, "joints"));
    if (!joints || json_object_get(skin, "inverseBindMatrices") ||
        !json_array_size(json_object_get(self->root, "accessors")))
        return THRONG_OK;
    float *matrices = thg_io_allocate_zeroed(joints, 16 * sizeof *matrices);
    if (!matrices) return NO_MEMORY(self->error);
    for (size_t i = 0; i < 4 * joints; i++) matrices[16 * (i / 4) + 5 * (i % 4)] = 1;
    return add_accessor(self, skin, "inverseBindMatrices", (float_array){matrices, joints, 16});
}

// Evaluates a sampler at the fraction `t` of the way from a key to the next. A spline stores an in-tangent, a value and
// an out-tangent for each key, and is the cubic Hermite curve of appendix C of the glTF specification.
static void evaluate(float_array times, float_array values, bool is_spline, size_t key, double t, float *out)
{
    const size_t width = values.components;
    const float *from = values.values + (is_spline ? 3 * key + 1 : key) * width;
    for (size_t i = 0; i < width; i++) {
        out[i] = from[i];
        if (!is_spline || t == 0) continue;
        double duration = (double)times.values[key + 1] - times.values[key], t2 = t * t, t3 = t2 * t;
        out[i] = (float)((2 * t3 - 3 * t2 + 1) * from[i] + duration * (t3 - 2 * t2 + t) * from[width + i] +
                         (3 * t2 - 2 * t3) * from[3 * width + i] + duration * (t3 - t2) * from[2 * width + i]);
    }
}

// Gives a sampler keys between which straight lines follow its steps or its spline.
static throng_status resample(gltf_file *self, json_t *sampler, float_array times, float_array values, bool is_spline)
{
    size_t per_key = is_spline ? KEYS_PER_CURVE : 2, count = (times.count - 1) * per_key + 1;
    float_array new_times = {thg_io_allocate_zeroed(count, sizeof(float)), count, 1},
                new_values = {thg_io_allocate_zeroed(count, values.components * sizeof(float)), count,
                              values.components};
    if (!new_times.values || !new_values.values) {
        free(new_times.values);
        free(new_values.values);
        return NO_MEMORY(self->error);
    }
    for (size_t i = 0; i < count; i++) {
        size_t key = i / per_key, part = i % per_key;
        double t = is_spline ? (double)part / KEYS_PER_CURVE : (double)part * (1 - STEP_RAMP);
        new_times.values[i] = (float)(times.values[key] + (part ? t * (times.values[key + 1] - times.values[key]) : 0));
        evaluate(times, values, is_spline, key, t, new_values.values + i * values.components);
    }
    (void)json_object_del(sampler, "interpolation");
    throng_status first = add_accessor(self, sampler, "input", new_times),
                  second = add_accessor(self, sampler, "output", new_values);
    return first != THRONG_OK ? first : second;
}

static throng_status rewrite_sampler(gltf_file *self, json_t *sampler)
{
    const char *interpolation = json_string_value(json_object_get(sampler, "interpolation"));
    if (!interpolation || strcmp(interpolation, "LINEAR") == 0)
        return dequantise(self, json_object_get(sampler, "output"));
    bool is_spline = strcmp(interpolation, "CUBICSPLINE") == 0;
    float_array times, values = {0};
    throng_status status =
        thg_io_gltf_read_floats(self, gltf_element(self->root, "accessors", json_object_get(sampler, "input")), &times);
    if (status == THRONG_OK)
        status = thg_io_gltf_read_floats(
            self, gltf_element(self->root, "accessors", json_object_get(sampler, "output")), &values);
    // The weights of morph targets have more values than this, and are not played.
    if (status == THRONG_OK && values.count == (is_spline ? 3 : 1) * times.count)
        status = resample(self, sampler, times, values, is_spline);
    free(times.values);
    free(values.values);
    return status;
}

static throng_status rewrite_animations(gltf_file *self)
{
    const json_t *animations = json_object_get(self->root, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *samplers = json_object_get(json_array_get(animations, i), "samplers");
        for (size_t k = 0; k < json_array_size(samplers); k++) TRY(rewrite_sampler(self, json_array_get(samplers, k)));
    }
    return THRONG_OK;
}

// Puts its index before the name of each element of a top-level array. assimp ties bones and tracks to nodes by name,
// and keeps no other trace of which element something came from.
static throng_status number_names(gltf_file *self, const char *list)
{
    enum { MAX_NAME_BYTES = 1000 }; // assimp drops a name of 1,024 bytes or more.
    const json_t *elements = json_object_get(self->root, list);
    for (size_t i = 0; i < json_array_size(elements); i++) {
        json_t *element = json_array_get(elements, i);
        const char *name = json_string_value(json_object_get(element, "name"));
        if (json_is_object(element) &&
            json_object_set_new(element, "name",
                                json_sprintf("%zu:%s", i, name && strlen(name) < MAX_NAME_BYTES ? name : "")) != 0)
            return NO_MEMORY(self->error);
    }
    return THRONG_OK;
}

throng_status thg_io_gltf_rewrite(gltf_file *self, bool with_animation)
{
    TRY(thg_io_gltf_decompress_views(self));
    const json_t *meshes = json_object_get(self->root, "meshes"), *skins = json_object_get(self->root, "skins");
    for (size_t i = 0; i < json_array_size(meshes); i++) TRY(rewrite_mesh(self, json_array_get(meshes, i)));
    for (size_t i = 0; i < json_array_size(skins); i++) TRY(add_bind_matrices(self, json_array_get(skins, i)));
    if (with_animation) TRY(rewrite_animations(self));
    TRY(number_names(self, "nodes"));
    return number_names(self, "materials");
}
