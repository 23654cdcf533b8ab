// Reading a map's JSON, and telling from the name of a layer whether it holds walls.
#include "level/json_map.h"

#include "json/document.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

throng_status thg_io_read_json_file(const char *path, json_t **root, throng_error *error)
{
    *root = NULL;
    buffer text;
    TRY(thg_io_input_read_text(path, &text, error));
    document doc;
    throng_status status = thg_io_document_parse(&doc, path, text, error);
    *root = json_incref(doc.root);
    thg_io_document_free(&doc);
    return status;
}

// Whether a word starts at `at`: after a character that is no letter, or at a capital that follows a small letter.
static bool starts_word(const char *name, const char *at)
{
    return at == name || !isalpha((unsigned char)at[-1]) ||
           (isupper((unsigned char)*at) && islower((unsigned char)at[-1]));
}

// Whether the word before `at` is a negation, as in "NoCollision" and "non-colliding", but not in "PianoCollision".
static bool follows_negation(const char *name, const char *at)
{
    static const char *const negations[] = {"no", "non", "not", "un", "without", "ignore"};
    while (at > name && strchr(" _-", at[-1])) at--;
    for (size_t i = 0; i < COUNT_OF(negations); i++) {
        size_t length = strlen(negations[i]);
        if ((size_t)(at - name) >= length && strncasecmp(at - length, negations[i], length) == 0 &&
            starts_word(name, at - length))
            return true;
    }
    return false;
}

name_meaning thg_io_name_meaning(const char *name)
{
    // Of the words that start alike, the first that fits decides.
    static const struct {
        const char *word;
        name_meaning meaning;
    } words[] = {{"collisionless", NAME_DENIES_COLLISION},
                 {"colli", NAME_SAYS_COLLISION},
                 {"wallpaper", NAME_SAYS_NOTHING},
                 {"wall", NAME_SAYS_WALL},
                 {"solid", NAME_SAYS_OBSTACLE},
                 {"obstacle", NAME_SAYS_OBSTACLE},
                 {"block", NAME_SAYS_OBSTACLE},
                 {"impassable", NAME_SAYS_OBSTACLE}};
    name_meaning strongest = NAME_SAYS_NOTHING;
    for (const char *at = name; *at; at++)
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            if (strncasecmp(at, words[i].word, strlen(words[i].word)) != 0) continue;
            if (words[i].meaning == NAME_DENIES_COLLISION || follows_negation(name, at)) return NAME_DENIES_COLLISION;
            if (words[i].meaning > strongest) strongest = words[i].meaning;
            break;
        }
    return strongest;
}

void thg_io_list_name(short_text *list, const char *name)
{
    short_text quoted = {0};
    thg_io_text_append(&quoted, "\"%.64s\"", name);
    if (!strstr(list->text, quoted.text)) thg_io_text_append(list, "%s%s", list->length ? ", " : "", quoted.text);
}
