// Creating and destroying characters, and choosing how one is baked or loaded.
#include "character/character.h"

#include "scene/scene.h"
#include "support/defs.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXTURE_WIDTH = 4096 };

const char *throng_role_name(throng_animation animation)
{
    static const char *const names[ROLE_COUNT] = {"idle", "move", "attack", "hit", "death"};
    return animation >= 0 && animation < ROLE_COUNT ? names[animation] : NULL;
}

throng_texture_layout throng_character_layout(int32_t vertex_count)
{
    if (vertex_count < 1) return (throng_texture_layout){1, 1};
    int32_t rows = (vertex_count - 1) / MAX_TEXTURE_WIDTH + 1;
    return (throng_texture_layout){(vertex_count - 1) / rows + 1, rows};
}

throng_vec3 thg_io_normalize_or_up(throng_vec3 vector)
{
    float length = sqrtf(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
    return length > 0 && isfinite(length) ? (throng_vec3){vector.x / length, vector.y / length, vector.z / length}
                                          : (throng_vec3){0, 1, 0};
}

void thg_io_character_bounds(const throng_character *character, int32_t frame_count, throng_vec3 *min, throng_vec3 *max)
{
    *min = *max = character->positions[0];
    for (size_t i = 0; i < (size_t)frame_count * (size_t)character->vertex_count; i++) {
        throng_vec3 point = character->positions[i];
        *min = (throng_vec3){fminf(min->x, point.x), fminf(min->y, point.y), fminf(min->z, point.z)};
        *max = (throng_vec3){fmaxf(max->x, point.x), fmaxf(max->y, point.y), fmaxf(max->z, point.z)};
    }
}

throng_status thg_io_character_create(throng_character counts, throng_character **character, throng_error *error)
{
    int64_t texels = (int64_t)counts.vertex_count * counts.frame_count,
            rows = (int64_t)throng_character_layout(counts.vertex_count).rows_per_frame * counts.frame_count;
    if (texels > THRONG_MAX_CHARACTER_TEXELS || rows > THRONG_MAX_TEXTURE_SIDE)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "%d frames of %d vertices pass the limit of %d texels in %d rows; bake fewer clips, or at a lower "
                    "rate",
                    counts.frame_count, counts.vertex_count, THRONG_MAX_CHARACTER_TEXELS, THRONG_MAX_TEXTURE_SIDE);
    throng_character *self = thg_io_allocate_zeroed(1, sizeof *self);
    if (!self) return NO_MEMORY(error);
    *self = counts;
    for (int i = 0; i < THRONG_MAX_ROLES; i++) self->roles[i] = THRONG_NO_CLIP;
    self->indices = thg_io_allocate_zeroed((size_t)counts.triangle_count, 3 * sizeof *self->indices);
    self->colours = thg_io_allocate_zeroed((size_t)counts.vertex_count, sizeof *self->colours);
    self->positions = thg_io_allocate_zeroed((size_t)texels, sizeof *self->positions);
    self->normals = thg_io_allocate_zeroed((size_t)texels, sizeof *self->normals);
    self->clips = thg_io_allocate_zeroed((size_t)counts.clip_count, sizeof *self->clips);
    if (self->indices && self->colours && self->positions && self->normals && self->clips) {
        *character = self;
        return THRONG_OK;
    }
    throng_character_destroy(self);
    return NO_MEMORY(error);
}

void throng_character_destroy(throng_character *character)
{
    if (!character) return;
    free(character->indices);
    free(character->colours);
    free(character->positions);
    free(character->normals);
    free(character->clips);
    free(character->texcoords);
    free(character->texture);
    free(character);
}

void throng_character_def_init(throng_character_def *def, size_t size)
{
    const throng_character_def defaults = {.rate = 30, .scale = 1};
    thg_io_init_def(def, size, &defaults, sizeof defaults);
}

static throng_status check_def(const throng_character_def *def, throng_error *error)
{
    if (!(def->rate >= 1 && def->rate <= 240))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "rate is %g; it must be from 1 to 240", def->rate);
    if (!(def->scale >= 1e-6f && def->scale <= 1e6f))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "scale is %g; it must be from 0.000001 to 1000000", def->scale);
    if (!(fabsf(def->turn_deg) <= 360))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "turn_deg is %g; it must be from -360 to 360", def->turn_deg);
    if (def->choice_count < 0)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "choice_count is %d; it must be 0 or more", def->choice_count);
    for (int32_t i = 0; i < def->choice_count; i++) {
        REQUIRE(error, def->choices && def->choices[i].name);
        const throng_clip_choice *choice = &def->choices[i];
        if (choice->role < THRONG_NO_CLIP || choice->role >= ROLE_COUNT || choice->looping < THRONG_LOOP_AUTO ||
            choice->looping > THRONG_LOOP_OFF)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "choices[%d] has no such role or looping", i);
    }
    return THRONG_OK;
}

throng_status throng_character_bake(const char *path, const throng_character_def *def, throng_character **character,
                                    throng_error *error)
{
    REQUIRE(error, character);
    *character = NULL;
    REQUIRE(error, path);
    throng_character_def full_def = throng_default_character_def();
    TRY(thg_io_import_def(def, offsetof(throng_character_def, log), &full_def, sizeof full_def, error));
    TRY(check_def(&full_def, error));
    if (strcmp(path, THRONG_BUILTIN_CHARACTER) == 0)
        return thg_io_path_prefix_error(path, thg_io_bake_builtin_figure(false, &full_def, character, error), error);
    if (thg_io_path_has_extension(path, ".obj"))
        return BAD_FILE(error, "%s: an OBJ file has no skin and no clips; export it as .glb, .gltf or .fbx",
                        thg_io_path_for_message(path));
    if (!thg_io_path_has_extension(path, ".glb") && !thg_io_path_has_extension(path, ".gltf") &&
        !thg_io_path_has_extension(path, ".fbx"))
        return BAD_FILE(error, "%s: a character must be a .glb, .gltf or .fbx file, or " THRONG_BUILTIN_CHARACTER,
                        thg_io_path_for_message(path));
    return thg_io_bake_skinned_model(path, &full_def, character, error);
}

throng_status throng_character_create_coarse(throng_character **character, throng_error *error)
{
    REQUIRE(error, character);
    *character = NULL;
    throng_character_def def = throng_default_character_def();
    return thg_io_bake_builtin_figure(true, &def, character, error);
}

throng_status throng_scene_load_character(const throng_scene *scene, int32_t archetype, throng_character **character,
                                          throng_error *error)
{
    REQUIRE(error, character);
    *character = NULL;
    REQUIRE(error, scene);
    if (archetype < 0 || archetype >= scene->archetype_names.count)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "archetype is %d; the scene has %d, counted from 0", archetype,
                    scene->archetype_names.count);
    doc_node root = thg_io_node_root(&scene->doc, error), archetypes = thg_io_node_member(&root, "archetypes");
    doc_node entry = thg_io_node_member(&archetypes, scene->archetypes[archetype].name),
             name = thg_io_node_member(&entry, "character");
    if (!name.value) return THRONG_OK;
    char *path = thg_io_path_relative_to_file(scene->doc.name, json_string_value(name.value));
    throng_status status = path ? throng_character_load(path, character, error) : NO_MEMORY(error);
    free(path);
    return thg_io_node_prefix_error(&name, status);
}
