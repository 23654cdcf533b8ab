// The changes that a session has not saved, and undoing them. Changes are scene overrides, in the order that they
// apply.
#include "session/session.h"

// Changes of one parameter that come within this many seconds of each other are undone together, as a drag's are.
#define DRAG_PAUSE 0.7

void free_strings(string_list *list)
{
    for (size_t i = 0; i < list->count; i++) free(list->items[i]);
    free(list->items);
    *list = (string_list){0};
}

// Whether two overrides, which may be null, set the same key.
static bool have_same_key(const char *a, const char *b) { return a && b && strncmp(a, b, strcspn(a, "=") + 1) == 0; }

// Whether an override adds or removes an entry of a list. The same key may name another entry before and after it.
static bool changes_a_list(const char *change)
{
    const char *equals = strchr(change, '=');
    return equals[-1] == '-' || strcmp(equals, "=null") == 0;
}

size_t first_independent_change(const string_list *changes)
{
    size_t first = changes->count;
    while (first && !changes_a_list(changes->items[first - 1])) first--;
    return first;
}

// Adds an override to a list, in place of an earlier one of the same key if that is safe.
static void add_change(string_list *changes, char *change)
{
    if (!change) return;
    size_t index = changes_a_list(change) ? changes->count : first_independent_change(changes);
    while (index < changes->count && !have_same_key(changes->items[index], change)) index++;
    if (index < changes->count)
        changes->items[index] = change;
    else
        LIST_ADD(*changes, change);
}

void session_list_changes(const session *self, string_list *changes)
{
    const history *timeline = &self->live.history;
    changes->count = 0;
    for (size_t i = 0; i < self->carried_changes.count; i++) add_change(changes, self->carried_changes.items[i]);
    for (size_t i = 0; i < timeline->applied_edits; i++) add_change(changes, timeline->edits.items[i].scene_override);
}

string_list session_copy_changes(const session *self)
{
    string_list changes = {0};
    session_list_changes(self, &changes);
    for (size_t i = 0; i < changes.count; i++) changes.items[i] = check_alloc(strdup(changes.items[i]));
    return changes;
}

bool session_has_changes(const session *self)
{
    string_list changes = {0};
    session_list_changes(self, &changes);
    free(changes.items);
    return changes.count > 0;
}

// Walks back from the latest change. The change is copied first, since it may be one of the strings that are freed.
void session_forget_change(session *self, const char *change)
{
    char *copy = change ? check_alloc(strdup(change)) : NULL;
    history *timeline = &self->live.history;
    size_t carried = self->carried_changes.count;
    for (size_t i = carried + timeline->applied_edits; i-- > 0;) {
        char **stored =
            i < carried ? &self->carried_changes.items[i] : &timeline->edits.items[i - carried].scene_override;
        if (copy && *stored && changes_a_list(*stored)) break;
        if (copy && !have_same_key(*stored, copy)) continue;
        free(*stored);
        *stored = NULL;
    }
    free(copy);
}

static void clear_steps(undo_stack *stack)
{
    for (size_t i = 0; i < stack->count; i++) free_strings(&stack->items[i].changes);
    free(stack->items);
    *stack = (undo_stack){0};
}

void session_clear_undo(session *self)
{
    clear_steps(&self->undo);
    clear_steps(&self->redo);
}

void session_push_undo(session *self, string_list before, const char *title, bool may_merge)
{
    bool follows_edit = self->undo.count && !self->redo.count;
    undo_step step = {before, seconds_now(), ""};
    (void)snprintf(step.title, sizeof step.title, "%s", title);
    clear_steps(&self->redo);
    if (may_merge && follows_edit) {
        undo_step *last = &self->undo.items[self->undo.count - 1];
        if (step.time - last->time < DRAG_PAUSE && strcmp(last->title, step.title) == 0) {
            last->time = step.time;
            free_strings(&before);
            return;
        }
    }
    LIST_ADD(self->undo, step);
}

// Loads the changes of the last step of one stack, and keeps the present ones on the other.
static bool swap_step(session *self, undo_stack *from, undo_stack *to, const char *verb, const char *done)
{
    if (!from->count) {
        session_notify(self, THRONG_OK, "There is nothing to %s.", verb);
        return false;
    }
    undo_step step = from->items[from->count - 1];
    string_list present = session_copy_changes(self);
    throng_error error;
    if (session_load_changes(self, &step.changes, &error) != THRONG_OK) {
        session_notify(self, error.status, "Cannot %s: %.480s", verb, error.message);
        free_strings(&present);
        return false;
    }
    from->count--;
    step.changes = present;
    step.time = 0;
    LIST_ADD(*to, step);
    session_notify(self, THRONG_OK, "%s: %s.", done, step.title);
    return true;
}

bool session_undo(session *self) { return swap_step(self, &self->undo, &self->redo, "undo", "Undone"); }
bool session_redo(session *self) { return swap_step(self, &self->redo, &self->undo, "redo", "Redone"); }

bool session_change_scene(session *self, string_list *added, const char *title)
{
    string_list before = session_copy_changes(self), after = session_copy_changes(self);
    for (size_t i = 0; i < added->count; i++) LIST_ADD(after, added->items[i]);
    free(added->items);
    *added = (string_list){0};
    throng_error error;
    if (session_load_changes(self, &after, &error) == THRONG_OK) {
        session_push_undo(self, before, title, false);
        return true;
    }
    session_notify(self, error.status, "Cannot %.90s: %.400s", title, error.message);
    free_strings(&before);
    free_strings(&after);
    return false;
}

bool session_edit_and_record(session *self, edit change, const char *title, bool may_merge)
{
    string_list before = session_copy_changes(self);
    bool is_applied = session_edit(self, change);
    if (is_applied && change.scene_override)
        session_push_undo(self, before, title, may_merge);
    else
        free_strings(&before);
    return is_applied;
}
