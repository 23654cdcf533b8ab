// Finds a node's track in a clip, and interpolates between its keys.
#include "character/tracks.h"

#include <assimp/cimport.h>
#include <string.h>

const struct aiNodeAnim *thg_io_find_track(const struct aiAnimation *clip, const struct aiNode *node)
{
    for (unsigned i = clip->mNumChannels; i-- > 0;)
        if (strcmp(clip->mChannels[i]->mNodeName.data, node->mName.data) == 0) return clip->mChannels[i];
    return NULL;
}

// Finds the last key at or before a time, and returns the fraction of the way from it to the next. Both of assimp's key
// structs begin with their time.
static double find_key(const void *keys, size_t size, unsigned count, double time, unsigned *key)
{
#define TIME_OF(index) (*(const double *)(const void *)((const char *)keys + (index)*size))
    *key = 0;
    for (unsigned end = count; end - *key > 1;) {
        unsigned middle = (*key + end) / 2;
        *(TIME_OF(middle) <= time ? key : &end) = middle;
    }
    return *key + 1 < count && time > TIME_OF(*key) ? (time - TIME_OF(*key)) / (TIME_OF(*key + 1) - TIME_OF(*key)) : 0;
#undef TIME_OF
}

static void sample_vector(const struct aiVectorKey *keys, unsigned count, double time, struct aiVector3D *value)
{
    unsigned key;
    if (!count) return;
    float fraction = (float)find_key(keys, sizeof *keys, count, time, &key);
    struct aiVector3D from = keys[key].mValue, to = keys[key + (fraction > 0)].mValue;
    *value = (struct aiVector3D){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction,
                                 from.z + (to.z - from.z) * fraction};
}

struct aiMatrix4x4 thg_io_sample_track(const struct aiNodeAnim *track, const struct aiMatrix4x4 *rest, double time)
{
    struct aiVector3D scale, position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(rest, &scale, &rotation, &position);
    sample_vector(track->mPositionKeys, track->mNumPositionKeys, time, &position);
    sample_vector(track->mScalingKeys, track->mNumScalingKeys, time, &scale);
    if (track->mNumRotationKeys) {
        unsigned key;
        const struct aiQuatKey *keys = track->mRotationKeys;
        float fraction = (float)find_key(keys, sizeof *keys, track->mNumRotationKeys, time, &key);
        aiQuaternionInterpolate(&rotation, &keys[key].mValue, &keys[key + (fraction > 0)].mValue, fraction);
        aiQuaternionNormalize(&rotation);
    }
    // assimp's function would scale after rotating, but a node scales first.
    struct aiVector3D unit_scale = {1, 1, 1};
    struct aiMatrix4x4 matrix, scaling;
    aiMatrix4FromScalingQuaternionPosition(&matrix, &unit_scale, &rotation, &position);
    aiMatrix4Scaling(&scaling, &scale);
    aiMultiplyMatrix4(&matrix, &scaling);
    return matrix;
}
