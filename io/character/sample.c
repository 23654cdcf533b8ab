// Choosing a model's clips, giving them roles, and sampling their frames.
#include "character/character.h"

#include "level/level_file.h"
#include "support/angles.h"
#include "support/memory.h"
#include "support/message_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The words that suggest a role in the name of a clip, the most likely first.
static const char *const role_words[ROLE_COUNT][5] = {{"idle", "stand"},
                                                      {"move", "run", "walk", "jog"},
                                                      {"attack", "punch", "swing", "kick"},
                                                      {"hit", "hurt", "damage"},
                                                      {"death", "dying", "die"}};

// A clip that is to be baked: its index in the model, and how the def asks for it.
typedef struct chosen_clip {
    int32_t source;
    throng_clip_choice choice;
} chosen_clip;

// Finds the clip with exactly this name, or else the only one whose name contains it.
static throng_status find_clip(const model *source, const char *name, int32_t *found, throng_error *error)
{
    suggestion hint = {.given = name};
    short_text matches = {0};
    int32_t match_count = 0;
    for (int32_t i = 0; i < source->clip_count; i++) {
        const char *clip_name = source->clips[i].name;
        thg_io_suggestion_add_candidate(&hint, clip_name);
        if (!thg_io_contains_ignoring_case(clip_name, name)) continue;
        *found = i;
        if (strcmp(clip_name, name) == 0) return THRONG_OK;
        thg_io_text_append(&matches, "%s%s", match_count++ ? ", " : "", clip_name);
    }
    if (match_count == 1) return THRONG_OK;
    if (match_count) return BAD_FILE(error, "\"%.64s\" could be any of these clips: %s", name, matches.text);
    return BAD_FILE(error, "no clip is named \"%.64s\"; %s", name, thg_io_suggestion_text(&hint).text);
}

static int32_t frame_count_for(double seconds, float rate)
{
    return 1 + (int32_t)fmin(fmax(round(seconds * rate), 1), THRONG_MAX_TEXTURE_SIDE);
}

// Guesses the clip for a role, among those that were given none: the one with the shortest name that contains the most
// likely word.
static int32_t guess_role(const throng_character *self, const chosen_clip *chosen, throng_animation role)
{
    int32_t best = THRONG_NO_CLIP;
    for (const char *const *word = role_words[role]; *word && best == THRONG_NO_CLIP; word++)
        for (int32_t i = 0; i < self->clip_count; i++)
            if (chosen[i].choice.role == THRONG_NO_CLIP && thg_io_contains_ignoring_case(self->clips[i].name, *word) &&
                (best == THRONG_NO_CLIP || strlen(self->clips[i].name) < strlen(self->clips[best].name)))
                best = i;
    return best;
}

// Gives each role its clip, and decides which clips loop.
static throng_status assign_roles(throng_character *self, const chosen_clip *chosen, throng_error *error)
{
    for (int32_t i = 0; i < self->clip_count; i++) {
        throng_animation role = chosen[i].choice.role;
        if (role == THRONG_NO_CLIP) continue;
        if (self->roles[role] != THRONG_NO_CLIP)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "two clips are given the role %s", throng_role_name(role));
        self->roles[role] = i;
    }
    for (throng_animation role = 0; role < ROLE_COUNT; role++)
        if (self->roles[role] == THRONG_NO_CLIP) self->roles[role] = guess_role(self, chosen, role);
    for (int32_t i = 0; i < self->clip_count; i++)
        self->clips[i].loop = chosen[i].choice.looping == THRONG_LOOP_AUTO
                                  ? self->roles[THRONG_ANIMATION_IDLE] == i || self->roles[THRONG_ANIMATION_MOVE] == i
                                  : chosen[i].choice.looping == THRONG_LOOP_ON;
    return THRONG_OK;
}

static throng_vec3 rotate_about_y(throng_vec3 v, float sine, float cosine)
{
    return (throng_vec3){v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
}

// Scales and rotates every frame as the def asks, and measures the character's height.
static throng_status transform_frames(throng_character *self, const throng_character_def *def, throng_error *error)
{
    float sine = (float)sin(def->turn_deg * RADIANS_PER_DEGREE),
          cosine = (float)cos(def->turn_deg * RADIANS_PER_DEGREE);
    for (size_t i = 0; i < (size_t)self->frame_count * (size_t)self->vertex_count; i++) {
        throng_vec3 position = rotate_about_y(self->positions[i], sine, cosine);
        self->positions[i] = position =
            (throng_vec3){position.x * def->scale, position.y * def->scale, position.z * def->scale};
        self->normals[i] = thg_io_normalize_or_up(rotate_about_y(self->normals[i], sine, cosine));
        if (!(fabsf(position.x) + fabsf(position.y) + fabsf(position.z) <= THRONG_MAX_COORDINATE))
            return BAD_FILE(error, "a vertex comes to lie more than 16 km out, or at no number");
    }
    int32_t idle_clip = self->roles[THRONG_ANIMATION_IDLE] == THRONG_NO_CLIP ? 0 : self->roles[THRONG_ANIMATION_IDLE];
    const throng_vec3 *frame =
        self->positions + (size_t)self->clips[idle_clip].first_frame * (size_t)self->vertex_count;
    self->height = 0.001f;
    for (int32_t i = 0; i < self->vertex_count; i++) self->height = fmaxf(self->height, frame[i].y);
    return THRONG_OK;
}

// Copies the name of a model's clip, cut at a character boundary, and samples its frames.
static void fill_clip(const model *source, int32_t from, throng_character *self, throng_clip *clip)
{
    const char *name = source->clips[from].name;
    size_t length = strnlen(name, sizeof clip->name - 1);
    while (length && (name[length] & 0xc0) == 0x80) length--;
    memcpy(clip->name, name, length);
    for (int32_t frame = 0; frame < clip->frame_count; frame++) {
        size_t first = (size_t)(clip->first_frame + frame) * (size_t)self->vertex_count;
        source->pose(source, from, (double)frame / (clip->frame_count - 1), self->positions + first,
                     self->normals + first);
    }
}

// Keeps a clip over the place where it starts, and records how far it went. A loop loses only its steady progress, so
// its hips still sway.
static void remove_root_motion(const model *source, int32_t from, float scale, throng_character *self,
                               throng_clip *clip)
{
    const throng_vec3 start = source->root(source, from, 0), end = source->root(source, from, 1);
    clip->travel = hypotf(end.x - start.x, end.z - start.z) * scale;
    for (int32_t frame = 0; frame < clip->frame_count; frame++) {
        float phase = (float)frame / (float)(clip->frame_count - 1);
        throng_vec3 at =
            clip->loop ? (throng_vec3){start.x + (end.x - start.x) * phase, 0, start.z + (end.z - start.z) * phase}
                       : source->root(source, from, phase);
        throng_vec3 *positions = self->positions + (size_t)(clip->first_frame + frame) * (size_t)self->vertex_count;
        for (int32_t i = 0; i < self->vertex_count; i++) {
            positions[i].x -= at.x - start.x;
            positions[i].z -= at.z - start.z;
        }
    }
}

static throng_status sample_clips(const model *source, const throng_character_def *def, chosen_clip *chosen,
                                  int32_t count, throng_character **character, throng_error *error)
{
    throng_character counts = {source->vertex_count, source->triangle_count, 0, count};
    for (int32_t i = 0; i < count; i++) {
        chosen[i] =
            (chosen_clip){i, def->choice_count ? def->choices[i] : (throng_clip_choice){.role = THRONG_NO_CLIP}};
        if (def->choice_count) TRY(find_clip(source, chosen[i].choice.name, &chosen[i].source, error));
        if (counts.frame_count <= THRONG_MAX_CHARACTER_TEXELS)
            counts.frame_count += frame_count_for(source->clips[chosen[i].source].seconds, def->rate);
    }
    TRY(thg_io_character_create(counts, character, error));
    throng_character *self = *character;
    source->build(source, self);
    for (int32_t i = 0, frame = 0; i < count; frame += self->clips[i++].frame_count) {
        double seconds = source->clips[chosen[i].source].seconds;
        self->clips[i] = (throng_clip){"", frame, frame_count_for(seconds, def->rate), (float)seconds};
        fill_clip(source, chosen[i].source, self, &self->clips[i]);
    }
    TRY(assign_roles(self, chosen, error));
    for (int32_t i = 0; def->remove_root_motion && source->root && i < count; i++)
        remove_root_motion(source, chosen[i].source, def->scale, self, &self->clips[i]);
    return transform_frames(self, def, error);
}

throng_status thg_io_sample_model(const model *source, const throng_character_def *def, throng_character **character,
                                  throng_error *error)
{
    int32_t count = def->choice_count ? def->choice_count : source->clip_count;
    chosen_clip *chosen = thg_io_allocate_zeroed((size_t)count, sizeof *chosen);
    throng_status status = chosen ? sample_clips(source, def, chosen, count, character, error) : NO_MEMORY(error);
    free(chosen);
    if (status == THRONG_OK) return THRONG_OK;
    throng_character_destroy(*character);
    *character = NULL;
    return status;
}
