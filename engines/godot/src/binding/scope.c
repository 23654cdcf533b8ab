// The scopes of each thread: their temporary values, their queued signals, and the subject of their errors.
#include "binding/scope.h"

#include "binding/interface.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct temporary {
    gd_value value;
    void *memory;
} temporary;

typedef struct queued_signal {
    uint64_t object;
    const char *name;
    gd_value *arguments; // the first is room for the name
    int count;
} queued_signal;

// Godot loads resources on several threads.
static _Thread_local struct {
    GD_LIST(temporary) temporaries;
    GD_LIST(queued_signal) signals;
    const char *subject;
    int depth;
} current;

gd_scope gd_open_scope(const char *subject)
{
    gd_scope scope = {current.temporaries.count, current.signals.count, current.subject};
    if (subject) current.subject = subject;
    current.depth++;
    return scope;
}

void gd_close_scope(gd_scope scope)
{
    // A handler or a destructor may call the addon again, and so move the lists. Each item is copied before its use.
    for (size_t i = scope.first_signal; i < current.signals.count; i++) {
        queued_signal queued = current.signals.items[i];
        gd_value object = gd_object(queued.object);
        queued.arguments[0] = gd_name(queued.name);
        if (!gd_is_nil(object)) gd_call_with(object, "emit_signal", queued.arguments, queued.count);
    }
    current.signals.count = scope.first_signal;
    while (current.temporaries.count > scope.first_temporary) {
        temporary last = current.temporaries.items[--current.temporaries.count];
        godot.variant_destroy(&last.value);
        free(last.memory);
    }
    current.subject = scope.outer_subject;
    if (--current.depth > 0) return;
    free(current.temporaries.items);
    free(current.signals.items);
    memset(&current, 0, sizeof current);
}

gd_value gd_temporary(gd_value owned)
{
    if (gd_type_of(owned) > GD_FLOAT) GD_APPEND(current.temporaries, (temporary){owned, NULL});
    return owned;
}

void *gd_reallocate(void *block, size_t count, size_t size)
{
    void *moved = count < SIZE_MAX / size ? realloc(block, count * size + 1) : NULL;
    if (moved) return moved;
    godot.print_error("Throng is out of memory.", __func__, __FILE__, __LINE__, true);
    abort();
}

void *gd_scratch(size_t count, size_t size)
{
    void *memory = gd_reallocate(NULL, count, size);
    GD_APPEND(current.temporaries, (temporary){gd_nil(), memory});
    return memset(memory, 0, count * size);
}

static const char *format_list(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = gd_scratch(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

const char *gd_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

static void report(GDExtensionInterfacePrintError print, const char *format, va_list arguments)
{
    const char *subject = current.subject ? current.subject : "Throng";
    print(gd_format("%s: %s", subject, format_list(format, arguments)), subject, "addons/throng", 0, true);
}

gd_value gd_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(godot.print_error, format, arguments);
    va_end(arguments);
    return gd_nil();
}

void gd_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(godot.print_warning, format, arguments);
    va_end(arguments);
}

void gd_emit_with(gd_value object, const char *name, const gd_value *arguments, int count)
{
    if (!gd_id_of(object)) return;
    queued_signal queued = {gd_id_of(object), name, gd_scratch((size_t)count + 1, sizeof(gd_value)), count + 1};
    for (int i = 0; i < count; i++) queued.arguments[i + 1] = gd_hold(arguments[i]);
    GD_APPEND(current.signals, queued);
}
