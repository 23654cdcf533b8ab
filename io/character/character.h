// What the code that bakes, saves and loads characters shares.
#ifndef THRONG_IO_CHARACTER_CHARACTER_H
#define THRONG_IO_CHARACTER_CHARACTER_H

#include "support/input.h"
#include "throng/io/character.h"

#define CHARACTER_FORMAT "throng-character"
enum { ROLE_COUNT = THRONG_ANIMATION_DEATH + 1, MAX_TEXEL_VALUE = 65535 };

// Allocates a character with the counts that `counts` has, zeroed and with no roles, or refuses it as too large.
throng_status thg_io_character_create(throng_character counts, throng_character **character, throng_error *error);

// An animation clip of a model, before it is sampled.
typedef struct source_clip {
    const char *name;
    double seconds;
} source_clip;

// An animated mesh that can be sampled into a character. Its triangles are the same in every pose.
typedef struct model {
    int32_t vertex_count, triangle_count, clip_count;
    const source_clip *clips;
    // Fills in a character's indices and colours.
    void (*build)(const struct model *self, throng_character *character);
    // Fills in one frame of a clip, at a phase from 0 to 1. The normals need not be normalised.
    void (*pose)(const struct model *self, int32_t clip, double phase, throng_vec3 *positions, throng_vec3 *normals);
    // Returns where the joint that carries a clip's root motion is. It is null for a model that stays in place.
    throng_vec3 (*root)(const struct model *self, int32_t clip, double phase);
} model;

// Makes a character from the clips of a model that a def chooses.
throng_status thg_io_sample_model(const model *source, const throng_character_def *def, throng_character **character,
                                  throng_error *error);

// Bakes the built-in character. With `coarse`, it has few triangles, for drawing from afar.
throng_status thg_io_bake_builtin_figure(bool coarse, const throng_character_def *def, throng_character **character,
                                         throng_error *error);

// Bakes the skinned meshes and the rigid parts of a glTF or FBX file.
throng_status thg_io_bake_skinned_model(const char *path, const throng_character_def *def, throng_character **character,
                                        throng_error *error);

// Decodes an image to red, green, blue and alpha. The caller frees the pixels. A message does not name the file.
throng_status thg_io_decode_image(span bytes, int *width, int *height, uint8_t (**pixels)[4], throng_error *error);

// Returns a vector scaled to length 1, or straight up if it has no length.
throng_vec3 thg_io_normalize_or_up(throng_vec3 vector);

// Gives the bounding box of the character's first `frame_count` frames.
void thg_io_character_bounds(const throng_character *character, int32_t frame_count, throng_vec3 *min,
                             throng_vec3 *max);

// Encodes the first frame as a GLB file. Its first texture coordinates give each vertex's texel within a frame's rows,
// and its second are the character's own, if it has them.
throng_status thg_io_character_write_mesh(const throng_character *character, buffer *bytes, throng_error *error);

#endif
