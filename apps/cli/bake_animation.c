// throng bake-animation: turns a skinned model into a mesh and textures for a vertex shader.
#include "options.h"

#include <stdlib.h>
#include <string.h>

// Reads [ROLE=]NAME[:loop|:once], and cuts the text short after the name.
static throng_clip_choice read_choice(char *text)
{
    throng_clip_choice choice = {.name = text, .role = THRONG_NO_CLIP};
    size_t length = strcspn(text, "=");
    for (throng_animation role = 0; text[length] && throng_role_name(role); role++)
        if (strlen(throng_role_name(role)) == length && strncmp(text, throng_role_name(role), length) == 0)
            choice = (throng_clip_choice){.name = text + length + 1, .role = role};
    char *colon = strrchr(text, ':');
    if (!colon || (strcmp(colon, ":loop") != 0 && strcmp(colon, ":once") != 0)) return choice;
    choice.looping = strcmp(colon, ":loop") == 0 ? THRONG_LOOP_ON : THRONG_LOOP_OFF;
    *colon = 0;
    return choice;
}

static throng_status bake(const arguments *given, throng_character **character, throng_error *error)
{
    throng_character_def def = given->character;
    throng_clip_choice *choices = calloc((size_t)given->clips.count + 1, sizeof *choices);
    char **texts = calloc((size_t)given->clips.count + 1, sizeof *texts);
    for (; choices && texts && def.choice_count < given->clips.count; def.choice_count++) {
        texts[def.choice_count] = strdup(given->clips.items[def.choice_count]);
        if (!texts[def.choice_count]) break;
        choices[def.choice_count] = read_choice(texts[def.choice_count]);
    }
    def.choices = choices;
    throng_status status = def.choice_count == given->clips.count
                               ? throng_character_bake(given->operand, &def, character, error)
                               : NO_MEMORY(error);
    for (int32_t i = 0; texts && i < def.choice_count; i++) free(texts[i]);
    free(texts);
    free(choices);
    return status;
}

static void print_summary(const throng_character *character, const char *path)
{
    printf("%s: %d vertices, %d triangles, %d frames, %.2f m tall\n", path, character->vertex_count,
           character->triangle_count, character->frame_count, character->height);
    for (int32_t i = 0; i < character->clip_count; i++) {
        const throng_clip *clip = &character->clips[i];
        const char *role = "-";
        for (throng_animation each = 0; throng_role_name(each); each++)
            if (character->roles[each] == i) role = throng_role_name(each);
        printf("  %-6s %4d frames %6.2f s  %s  ", role, clip->frame_count, clip->seconds, clip->loop ? "loop" : "once");
        print_text(clip->name);
        putchar('\n');
    }
}

// By default it is named after the model, in the current folder.
throng_status command_bake_animation(const arguments *given, throng_error *error)
{
    const char *name = given->operand;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == ':') name = at + 1;
    char usual[512];
    (void)snprintf(usual, sizeof usual, "%.*s.character.json",
                   (int)(strrchr(name, '.') ? (size_t)(strrchr(name, '.') - name) : strlen(name)), name);
    const char *path = given->save ? given->save : usual;
    TRY(throng_file_check_writable(path, error));
    throng_character *character = NULL;
    throng_status status = bake(given, &character, error);
    if (status == THRONG_OK) status = throng_character_save(character, path, error);
    if (status == THRONG_OK) print_summary(character, path);
    throng_character_destroy(character);
    return status;
}
