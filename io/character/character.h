// What baking, generating, saving and loading characters share.
#ifndef THRONG_IO_CHARACTER_CHARACTER_H
#define THRONG_IO_CHARACTER_CHARACTER_H

#include "support/input.h"
#include "throng/io/character.h"

#define CHARACTER_FORMAT "throng-character"
#define DEGREE (3.14159265358979323846 / 180)
enum { ROLE_COUNT = THRONG_ANIMATION_DEATH + 1, FULL_LEVEL = 65535 };

// Makes a character with room for what `counts` has, all zero and with no roles, or refuses it as too large.
throng_status thg_io_character_create(throng_character counts, throng_character **character, throng_error *error);

// A clip of a model.
typedef struct source_clip {
    const char *name;
    double seconds;
} source_clip;

// Something that can be posed. Its mesh is the same in every pose.
typedef struct model {
    int32_t vertex_count, triangle_count, clip_count;
    const source_clip *clips;
    // Fills the indices and the colours.
    void (*build)(const struct model *self, throng_character *character);
    // Fills one frame, at a phase from 0 to 1. The normals may have any length.
    void (*pose)(const struct model *self, int32_t clip, double phase, throng_vec3 *positions, throng_vec3 *normals);
} model;

// Chooses a model's clips, and samples them.
throng_status thg_io_sample_model(const model *source, const throng_character_def *def, throng_character **character,
                                  throng_error *error);

throng_status thg_io_bake_builtin_figure(bool coarse, const throng_character_def *def, throng_character **character,
                                         throng_error *error);
throng_status thg_io_bake_skinned_model(const char *path, const throng_character_def *def, throng_character **character,
                                        throng_error *error);

// Gives a vector length 1; zero becomes up.
throng_vec3 thg_io_normalize_or_up(throng_vec3 vector);

// The bytes of a GLB file of the first frame, whose texture coordinates say where each vertex is in a frame's rows.
throng_status thg_io_character_write_mesh(const throng_character *character, buffer *bytes, throng_error *error);

#endif
