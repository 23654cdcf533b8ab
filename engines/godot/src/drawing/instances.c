// Chooses, orders and packs instances. Nothing here calls Godot.
#include "drawing/instances.h"

#include <stddef.h>
#include <string.h>

// An agent that has a pooled scene counts as this much nearer, squared, so that scenes do not pass to and fro.
#define HELD_FACTOR (0.85f * 0.85f)
// The Compatibility renderer keeps custom data as half floats, which hold whole numbers below this exactly.
#define EXACT_HALF_FLOATS 2048u

void set_instance_layout(throng_instance_def *def, int dimensions)
{
    def->stride = sizeof(drawn_instance);
    def->transform = dimensions == 2 ? THRONG_TRANSFORM_2X4 : THRONG_TRANSFORM_3X4;
    def->transform_offset = offsetof(drawn_instance, transform);
    def->id_offset = offsetof(drawn_instance, id);
    def->archetype_offset = THRONG_NO_OFFSET;
    def->animation_offset = offsetof(drawn_instance, animation);
    def->phase_offset = offsetof(drawn_instance, phase);
    def->flash_offset = offsetof(drawn_instance, flash);
    def->scale_offset = offsetof(drawn_instance, scale);
    def->clip_offset = offsetof(drawn_instance, clip);
    def->variant_offset = offsetof(drawn_instance, variant);
}

// A key that orders as its float does.
static uint32_t key_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

static bool is_held(const near_request *request, throng_agent_id agent)
{
    for (int32_t i = 0; i < request->held_count; i++)
        if (request->held[i].index == agent.index && request->held[i].generation == agent.generation) return true;
    return false;
}

int32_t find_nearest_instances(const drawn_instance *instances, int32_t count, int dimensions,
                               const near_request *request, ranked_instance *nearest)
{
    int32_t found = 0;
    uint32_t limit = key_of(request->distance * request->distance);
    for (int32_t i = 0; request->count > 0 && i < count; i++) {
        const float *rows = instances[i].transform;
        float x = rows[3] - request->eye.x, y = rows[7] - request->eye.y,
              z = dimensions == 3 ? rows[11] - request->eye.z : 0;
        float squared = x * x + y * y + z * z;
        uint32_t key = key_of(squared * HELD_FACTOR);
        if (key >= limit || instances[i].animation == THRONG_ANIMATION_DEATH) continue;
        if (!is_held(request, instances[i].id)) key = key_of(squared);
        if (key >= limit) continue;
        if (found < request->count) found++;
        int32_t place = found - 1;
        for (; place > 0 && nearest[place - 1].key > key; place--) nearest[place] = nearest[place - 1];
        nearest[place] = (ranked_instance){key, (uint32_t)i};
        if (found == request->count) limit = nearest[found - 1].key;
    }
    return found;
}

// A radix sort, a byte at a time from the lowest.
void sort_instances_by_y(const drawn_instance *instances, int32_t count, ranked_instance *order)
{
    ranked_instance *from = order, *to = order + count;
    uint32_t starts[4][256] = {{0}};
    for (int32_t i = 0; i < count; i++) {
        uint32_t is_alive = instances[i].animation != THRONG_ANIMATION_DEATH;
        uint32_t key = is_alive << 31 | key_of(instances[i].transform[7]) >> 1;
        from[i] = (ranked_instance){key, (uint32_t)i};
        for (int byte = 0; byte < 4; byte++) starts[byte][key >> 8 * byte & 255]++;
    }
    for (int byte = 0; byte < 4; byte++) {
        for (uint32_t digit = 0, sum = 0; digit < 256; digit++) {
            sum += starts[byte][digit];
            starts[byte][digit] = sum - starts[byte][digit];
        }
        for (int32_t i = 0; i < count; i++) to[starts[byte][from[i].key >> 8 * byte & 255]++] = from[i];
        ranked_instance *sorted = to;
        to = from;
        from = sorted;
    }
}

// The custom data is the clip, the phase, the flash and the tint. A clip of the game's follows the five animations.
static inline void pack_custom_data(const drawn_instance *instance, float *out)
{
    // With no variant, the tint is a multiplicative hash of the agent's index.
    uint32_t tint = instance->variant ? (uint32_t)instance->variant - 1 : instance->id.index * 0x9e3779b1u >> 21;
    out[0] = instance->clip > 0 ? (float)THRONG_ANIMATION_DEATH + (float)instance->clip : (float)instance->animation;
    out[1] = instance->phase;
    out[2] = instance->flash;
    out[3] = (float)(tint % EXACT_HALF_FLOATS);
}

float pack_instances(const drawn_instance *instances, const ranked_instance *order, int32_t count, int dimensions,
                     float *out)
{
    float max_scale = 0;
    for (int32_t i = 0; i < count; i++, out += packed_instance_size(dimensions)) {
        const drawn_instance *instance = order ? &instances[order[i].index] : &instances[i];
        // In 2D the custom data then takes the place of the third row.
        memcpy(out, instance->transform, sizeof instance->transform);
        pack_custom_data(instance, out + (dimensions == 2 ? 8 : 12));
        if (instance->scale > max_scale) max_scale = instance->scale;
    }
    return max_scale;
}
