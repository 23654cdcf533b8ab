// Scopes, which own the temporary values and memory of one call from Godot, and send its signals when it ends.
//
// The binding layer opens a scope round every call into the addon. Code that makes many values in a loop may open one
// of its own.
#ifndef THRONG_GODOT_BINDING_SCOPE_H
#define THRONG_GODOT_BINDING_SCOPE_H

#include "binding/value.h"

#ifdef __GNUC__
#define GD_PRINTF __attribute__((format(printf, 1, 2)))
#else
#define GD_PRINTF
#endif

typedef struct gd_scope {
    size_t first_temporary, first_signal;
    const char *outer_subject;
} gd_scope;

// Opens a scope. Its errors begin with `subject`, such as "ThrongWorld3D.spawn"; null keeps the outer scope's.
gd_scope gd_open_scope(const char *subject);

// Sends the signals that were queued in the scope, and then frees its values and its memory.
void gd_close_scope(gd_scope scope);

// Hands a value that the caller owns to the current scope.
gd_value gd_temporary(gd_value owned);

// Zeroed memory that lasts until the current scope closes.
void *gd_scratch(size_t count, size_t size);

// As realloc. Like Godot's own containers, it ends the process when there is no memory.
void *gd_reallocate(void *block, size_t count, size_t size);

// Formats a text that lasts until the current scope closes.
GD_PRINTF const char *gd_format(const char *format, ...);

// Reports an error in Godot's log and debugger. It returns nil, so that a method can return it.
GD_PRINTF gd_value gd_error(const char *format, ...);

// Reports a warning in the same way.
GD_PRINTF void gd_warning(const char *format, ...);

// gd_emit(object, "signal", arguments...) queues a signal until the current scope closes. The game's handlers therefore
// never run in the middle of the addon's code, and may free or change anything. `name` must be a literal. A nil object
// sends nothing.
#define gd_emit(object, ...) GD_WITH_ARGUMENTS(gd_emit_with, object, __VA_ARGS__, gd_nil())
void gd_emit_with(gd_value object, const char *name, const gd_value *arguments, int count);

// A growing array of one type. All zero is empty, and free(list.items) releases it.
#define GD_LIST(type)           \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

// Appends an item to a GD_LIST.
#define GD_APPEND(list, ...)                                                                              \
    do {                                                                                                  \
        if ((list).count == (list).capacity) {                                                            \
            (list).capacity = 2 * (list).capacity + 16;                                                   \
            (list).items = gd_reallocate((list).items, (list).capacity,                                   \
                                         sizeof(*(list).items)); /* NOLINT(bugprone-sizeof-expression) */ \
        }                                                                                                 \
        (list).items[(list).count] = __VA_ARGS__;                                                         \
        (list).count++;                                                                                   \
    } while (0)

#endif
