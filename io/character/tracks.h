// The tracks of a clip that assimp has read, each of which moves one node.
#ifndef THRONG_IO_CHARACTER_TRACKS_H
#define THRONG_IO_CHARACTER_TRACKS_H

#include <assimp/scene.h>

// Returns the track that moves a node in a clip, or null.
const struct aiNodeAnim *thg_io_find_track(const struct aiAnimation *clip, const struct aiNode *node);

// Returns a node's local transform at a time in ticks. Whatever the track lacks comes from the rest pose.
struct aiMatrix4x4 thg_io_sample_track(const struct aiNodeAnim *track, const struct aiMatrix4x4 *rest, double time);

#endif
