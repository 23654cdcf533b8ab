// Choosing a model's clips, giving them roles, and sampling their frames.
#include "character/character.h"

#include "level/level_file.h"
#include "support/memory.h"
#include "support/message_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// What the name of a clip has in it when it suits a role, the likeliest first.
static const char *const role_words[ROLE_COUNT][5] = {{"idle", "stand"},
                                                      {"move", "run", "walk", "jog"},
                                                      {"attack", "punch", "swing", "kick"},
                                                      {"hit", "hurt", "damage"},
                                                      {"death", "dying", "die"}};

typedef struct pick {
    int32_t source;
    throng_clip_choice choice;
} pick;

static throng_status find_clip(const model *source, const char *name, int32_t *found, throng_error *error)
{
    suggestion hint = {.given = name};
    short_text fits = {0};
    int32_t fitting = 0;
    for (int32_t i = 0; i < source->clip_count; i++) {
        const char *own = source->clips[i].name;
        thg_io_suggestion_add_candidate(&hint, own);
        if (!thg_io_contains_ignoring_case(own, name)) continue;
        *found = i;
        if (strcmp(own, name) == 0) return THRONG_OK;
        thg_io_text_append(&fits, "%s%s", fitting++ ? ", " : "", own);
    }
    if (fitting == 1) return THRONG_OK;
    if (fitting) return BAD_FILE(error, "\"%.64s\" could be any of these clips: %s", name, fits.text);
    return BAD_FILE(error, "no clip is named \"%.64s\"; %s", name, thg_io_suggestion_text(&hint).text);
}

static int32_t frames_of(double seconds, float rate)
{
    return 1 + (int32_t)fmin(fmax(round(seconds * rate), 1), THRONG_MAX_TEXTURE_SIDE);
}

// Of the clips that were given no role, the one with the shortest name that has the likeliest word.
static int32_t guess_role(const throng_character *self, const pick *picks, throng_animation role)
{
    int32_t best = THRONG_NO_CLIP;
    for (const char *const *word = role_words[role]; *word && best == THRONG_NO_CLIP; word++)
        for (int32_t i = 0; i < self->clip_count; i++)
            if (picks[i].choice.role == THRONG_NO_CLIP && thg_io_contains_ignoring_case(self->clips[i].name, *word) &&
                (best == THRONG_NO_CLIP || strlen(self->clips[i].name) < strlen(self->clips[best].name)))
                best = i;
    return best;
}

static throng_status cast_roles(throng_character *self, const pick *picks, throng_error *error)
{
    for (int32_t i = 0; i < self->clip_count; i++) {
        throng_animation role = picks[i].choice.role;
        if (role == THRONG_NO_CLIP) continue;
        if (self->roles[role] != THRONG_NO_CLIP)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "two clips are given the role %s", throng_role_name(role));
        self->roles[role] = i;
    }
    for (throng_animation role = 0; role < ROLE_COUNT; role++)
        if (self->roles[role] == THRONG_NO_CLIP) self->roles[role] = guess_role(self, picks, role);
    for (int32_t i = 0; i < self->clip_count; i++)
        self->clips[i].loop = picks[i].choice.looping == THRONG_LOOP_AUTO
                                  ? self->roles[THRONG_ANIMATION_IDLE] == i || self->roles[THRONG_ANIMATION_MOVE] == i
                                  : picks[i].choice.looping == THRONG_LOOP_ON;
    return THRONG_OK;
}

static throng_vec3 turned(throng_vec3 v, float sine, float cosine)
{
    return (throng_vec3){v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
}

// Scales and turns every frame, and measures the result.
static throng_status place_frames(throng_character *self, const throng_character_def *def, throng_error *error)
{
    float sine = (float)sin(def->turn_deg * DEGREE), cosine = (float)cos(def->turn_deg * DEGREE);
    for (size_t i = 0; i < (size_t)self->frame_count * (size_t)self->vertex_count; i++) {
        throng_vec3 at = turned(self->positions[i], sine, cosine);
        self->positions[i] = at = (throng_vec3){at.x * def->scale, at.y * def->scale, at.z * def->scale};
        self->normals[i] = thg_io_normalize_or_up(turned(self->normals[i], sine, cosine));
        if (!(fabsf(at.x) + fabsf(at.y) + fabsf(at.z) <= THRONG_MAX_COORDINATE))
            return BAD_FILE(error, "a vertex comes to lie more than 16 km out, or at no number");
    }
    int32_t standing = self->roles[THRONG_ANIMATION_IDLE] == THRONG_NO_CLIP ? 0 : self->roles[THRONG_ANIMATION_IDLE];
    const throng_vec3 *frame = self->positions + (size_t)self->clips[standing].first_frame * (size_t)self->vertex_count;
    self->height = 0.001f;
    for (int32_t i = 0; i < self->vertex_count; i++) self->height = fmaxf(self->height, frame[i].y);
    return THRONG_OK;
}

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

static throng_status sample(const model *source, const throng_character_def *def, pick *picks, int32_t count,
                            throng_character **character, throng_error *error)
{
    throng_character counts = {source->vertex_count, source->triangle_count, 0, count};
    for (int32_t i = 0; i < count; i++) {
        picks[i] = (pick){i, def->choice_count ? def->choices[i] : (throng_clip_choice){.role = THRONG_NO_CLIP}};
        if (def->choice_count) TRY(find_clip(source, picks[i].choice.name, &picks[i].source, error));
        if (counts.frame_count <= THRONG_MAX_CHARACTER_TEXELS)
            counts.frame_count += frames_of(source->clips[picks[i].source].seconds, def->rate);
    }
    TRY(thg_io_character_create(counts, character, error));
    throng_character *self = *character;
    source->build(source, self);
    for (int32_t i = 0, frame = 0; i < count; frame += self->clips[i++].frame_count) {
        double seconds = source->clips[picks[i].source].seconds;
        self->clips[i] = (throng_clip){"", frame, frames_of(seconds, def->rate), (float)seconds};
        fill_clip(source, picks[i].source, self, &self->clips[i]);
    }
    TRY(cast_roles(self, picks, error));
    return place_frames(self, def, error);
}

throng_status thg_io_sample_model(const model *source, const throng_character_def *def, throng_character **character,
                                  throng_error *error)
{
    int32_t count = def->choice_count ? def->choice_count : source->clip_count;
    pick *picks = thg_io_allocate_zeroed((size_t)count, sizeof *picks);
    throng_status status = picks ? sample(source, def, picks, count, character, error) : NO_MEMORY(error);
    free(picks);
    if (status == THRONG_OK) return THRONG_OK;
    throng_character_destroy(*character);
    *character = NULL;
    return status;
}
