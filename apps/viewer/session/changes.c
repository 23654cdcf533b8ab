// The parameter changes that a session has not saved, as scene overrides.
#include "session/session.h"

// Whether two overrides, which may be null, set the same key.
static bool have_same_key(const char *a, const char *b) { return a && b && strncmp(a, b, strcspn(a, "=") + 1) == 0; }

// Adds an override to a list, in place of any that has the same key.
static void add_change(string_list *changes, char *change)
{
    size_t index = 0;
    while (index < changes->count && !have_same_key(changes->items[index], change)) index++;
    if (index < changes->count)
        changes->items[index] = change;
    else if (change)
        LIST_ADD(*changes, change);
}

void session_list_changes(const session *self, string_list *changes)
{
    const history *timeline = &self->live.history;
    changes->count = 0;
    for (size_t i = 0; i < self->carried_changes.count; i++) add_change(changes, self->carried_changes.items[i]);
    for (size_t i = 0; i < timeline->applied_edits; i++)
        if (timeline->edits.items[i].scene_override) add_change(changes, timeline->edits.items[i].scene_override);
}

static void forget_if_same_key(char **stored, const char *change)
{
    if (change && !have_same_key(*stored, change)) return;
    free(*stored);
    *stored = NULL;
}

// The change is copied first, since it may be one of the strings that are freed.
void session_forget_change(session *self, const char *change)
{
    char *copy = change ? check_alloc(strdup(change)) : NULL;
    history *timeline = &self->live.history;
    for (size_t i = 0; i < self->carried_changes.count; i++) forget_if_same_key(&self->carried_changes.items[i], copy);
    for (size_t i = 0; i < timeline->applied_edits; i++)
        forget_if_same_key(&timeline->edits.items[i].scene_override, copy);
    free(copy);
}
