/// Characters: a mesh with its position and normal at each frame of each clip, for a vertex shader to play.
#ifndef THRONG_IO_CHARACTER_H
#define THRONG_IO_CHARACTER_H

#include "scene.h"
#include "throng/draw.h"

/// The newest version of the baked format that this library reads.
#define THRONG_CHARACTER_VERSION 2
/// The path that stands for the character that the library generates.
#define THRONG_BUILTIN_CHARACTER "builtin:character"
/// The most texels along a side of a character's textures.
#define THRONG_MAX_TEXTURE_SIDE 16384
/// The most vertices times frames that a character can have.
#define THRONG_MAX_CHARACTER_TEXELS 33554432
/// The length of `roles` in throng_character.
#define THRONG_MAX_ROLES 8
/// As a clip or a role: none.
#define THRONG_NO_CLIP (-1)

/// A run of frames. The first is at phase 0 and the last at phase 1, in a loop too.
typedef struct throng_clip {
    char name[THRONG_NAME_SIZE]; ///< The clip's name in the model.
    int32_t first_frame;         ///< The index of its first frame among the character's.
    int32_t frame_count;         ///< How many frames the clip has; at least 2.
    float seconds;               ///< The clip's duration, as it was animated.
    throng_bool loop;            ///< Whether the phase wraps round, instead of stopping at the end.
    float travel;                ///< The metres of root motion that the bake removed. For a walk, this is the stride.
    uint32_t reserved[3];        ///< Reserved for later versions.
} throng_clip;

/// A character, in metres with Y up, facing +Z. Only the library makes one, and later versions may add members.
typedef struct throng_character {
    int32_t vertex_count, triangle_count, frame_count, clip_count; ///< The lengths of its arrays.
    uint32_t *indices; ///< Three for each triangle, anticlockwise from outside.
    /// For each vertex: linear red, green and blue, and then how little of an instance's tint it takes.
    uint8_t (*colours)[4];
    throng_vec3 *positions;          ///< `vertex_count` for each frame in turn.
    throng_vec3 *normals;            ///< Unit vectors, in the order of `positions`.
    throng_clip *clips;              ///< In the order of their frames.
    int32_t roles[THRONG_MAX_ROLES]; ///< The clip for each throng_animation, or THRONG_NO_CLIP.
    float height;                    ///< The character's standing height.
    uint32_t reserved;               ///< Reserved for later versions.
    /// For each vertex: where it is in `texture`, which repeats, from the top left corner. Null if the model has none.
    float (*texcoords)[2];
    /// The base colour, which multiplies `colours`, row by row from the top; or null. It is sRGB, and an alpha below a
    /// half is a hole.
    uint8_t (*texture)[4];
    int32_t texture_width, texture_height; ///< The size of `texture`, in texels.
} throng_character;

/// The lower-case name of the role that plays an animation, or null past the last.
THRONG_API const char *throng_role_name(throng_animation animation);

/// Whether a clip loops.
typedef int32_t throng_looping;
enum {
    THRONG_LOOP_AUTO = 0, ///< The clip loops if it plays idle or move.
    THRONG_LOOP_ON = 1,   ///< The clip loops.
    THRONG_LOOP_OFF = 2,  ///< The clip plays once.
};

/// A clip to bake.
typedef struct throng_clip_choice {
    const char *name;       ///< The clip's name in the model, or a part that no other name has.
    throng_animation role;  ///< The animation that it plays, or THRONG_NO_CLIP to choose by its name.
    throng_looping looping; ///< Whether the clip loops.
    uint32_t reserved[4];   ///< Reserved for later versions.
} throng_clip_choice;

/// How to bake. Start from throng_default_character_def.
typedef struct throng_character_def {
    uint32_t size;                     ///< The size of this struct, set by its default function.
    float rate;                        ///< Frames a second, from 1 to 240.
    float scale;                       ///< Multiplies all lengths, after an FBX file's own unit.
    float turn_deg;                    ///< A yaw that brings the model to face +Z.
    int32_t choice_count;              ///< The length of `choices`. With 0, every clip is baked.
    throng_bool remove_root_motion;    ///< Whether to keep each clip over the place where it starts.
    const throng_clip_choice *choices; ///< The clips to bake.
    throng_log_hook log;               ///< Receives notes on what is left out, such as a missing texture.
} throng_character_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_character_def_init(throng_character_def *def, size_t size);

/// The default def: every clip, at 30 frames a second.
static inline throng_character_def throng_default_character_def(void)
{
    throng_character_def def;
    throng_character_def_init(&def, sizeof def);
    return def;
}

/// Bakes the skinned meshes and the rigid parts of a .gltf, .glb or .fbx file; or THRONG_BUILTIN_CHARACTER.
THRONG_API throng_status throng_character_bake(const char *path, const throng_character_def *def,
                                               throng_character **character, throng_error *error);

/// Generates the built-in character with a quarter of its triangles, for the middle distance.
THRONG_API throng_status throng_character_create_coarse(throng_character **character, throng_error *error);

/// Writes a description to NAME.json, and NAME.mesh.glb, NAME.positions.png and NAME.normals.png beside it, with
/// NAME.colour.png if it has a texture. None is replaced until all are written.
THRONG_API throng_status throng_character_save(const throng_character *character, const char *path,
                                               throng_error *error);

/// Reads what throng_character_save wrote, by the path of its description.
THRONG_API throng_status throng_character_load(const char *path, throng_character **character, throng_error *error);

/// Reads the character that one of a scene's archetypes names, counted from 0. It gives null if that names none.
THRONG_API throng_status throng_scene_load_character(const throng_scene *scene, int32_t archetype,
                                                     throng_character **character, throng_error *error);

/// Frees a character. Null is allowed.
THRONG_API void throng_character_destroy(throng_character *character);

/// Where a character's vertices lie in its textures. Vertex v of frame f is in column v % `width` of row
/// f * `rows_per_frame` + v / `width`.
typedef struct throng_texture_layout {
    int32_t width;          ///< The width of the textures, in texels.
    int32_t rows_per_frame; ///< How many rows each frame takes.
} throng_texture_layout;

/// The layout for this many vertices.
THRONG_API throng_texture_layout throng_character_layout(int32_t vertex_count);

#endif
