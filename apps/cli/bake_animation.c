// throng bake-animation: turns an animated model into a mesh and textures for a vertex shader.
#include "commands.h"
#include "output.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>

// Parses [ROLE=]NAME[:loop|:once]. The result's name points into the text, which is cut off after it.
static throng_clip_choice parse_clip_choice(char *text)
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

static throng_status bake_character(const char *model_path, throng_character_def def, string_array clips,
                                    throng_character **character, throng_error *error)
{
    throng_clip_choice *choices = calloc((size_t)clips.count + 1, sizeof *choices);
    char **copies = calloc((size_t)clips.count + 1, sizeof *copies);
    for (; choices && copies && def.choice_count < clips.count; def.choice_count++) {
        copies[def.choice_count] = strdup(clips.items[def.choice_count]);
        if (!copies[def.choice_count]) break;
        choices[def.choice_count] = parse_clip_choice(copies[def.choice_count]);
    }
    def.choices = choices;
    throng_status status =
        def.choice_count == clips.count ? throng_character_bake(model_path, &def, character, error) : NO_MEMORY(error);
    for (int32_t i = 0; copies && i < def.choice_count; i++) free(copies[i]);
    free(copies);
    free(choices);
    return status;
}

static void print_summary(const throng_character *character, const char *path)
{
    printf("%s: %d vertices, %d triangles, %d frames, %.2f m tall\n", path, character->vertex_count,
           character->triangle_count, character->frame_count, character->height);
    if (character->texture) printf("  texture of %d by %d\n", character->texture_width, character->texture_height);
    for (int32_t i = 0; i < character->clip_count; i++) {
        const throng_clip *clip = &character->clips[i];
        const char *role = "-";
        for (throng_animation candidate = 0; throng_role_name(candidate); candidate++)
            if (character->roles[candidate] == i) role = throng_role_name(candidate);
        printf("  %-6s %4d frames %6.2f s  %s  ", role, clip->frame_count, clip->seconds, clip->loop ? "loop" : "once");
        print_untrusted(clip->name);
        if (clip->travel >= 0.005f) printf(", which went %.2f m", clip->travel);
        putchar('\n');
    }
}

throng_status command_bake_animation(const cli_options *options, throng_error *error)
{
    // The default output is in the current folder, and takes the model's name without folder, prefix or extension.
    const char *name = options->operand;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == ':') name = at + 1;
    char default_path[512];
    (void)snprintf(default_path, sizeof default_path, "%.*s.character.json",
                   (int)(strrchr(name, '.') ? (size_t)(strrchr(name, '.') - name) : strlen(name)), name);
    const char *path = options->outputs.save ? options->outputs.save : default_path;
    TRY(throng_file_check_writable(path, error));
    throng_character *character = NULL;
    throng_character_def def = options->character;
    def.remove_root_motion = options->in_place;
    def.log.write = write_log;
    throng_status status = bake_character(options->operand, def, options->clips, &character, error);
    if (status == THRONG_OK) status = throng_character_save(character, path, error);
    if (status == THRONG_OK) print_summary(character, path);
    throng_character_destroy(character);
    return status;
}
