#include "world_helpers.h"

#include <time.h>

void *must_have(void *block)
{
    if (block) return block;
    fputs("throng: out of memory\n", stderr);
    exit(EXIT_FAILED);
}

void *grown(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    *capacity = needed + needed / 2 + 16;
    return must_have(realloc(items, *capacity * item_size));
}

void list_things(const throng_world *world, throng_kind kind, ref_list *list)
{
    LIST_RESIZE(*list, (size_t)throng_world_list(world, kind, NULL, 0));
    throng_world_list(world, kind, list->items, (int32_t)list->count);
}

throng_settings settings_of(const throng_world *world)
{
    throng_settings settings = throng_default_settings();
    throng_world_get_settings(world, &settings, NULL);
    return settings;
}

double processor_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool modifier_is_of_a_prop(const throng_world *world, throng_ref modifier, const ref_list *props)
{
    throng_modifier_def own = throng_default_modifier_def();
    throng_prop_def prop = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    throng_modifier_get(world, ID_OF(modifier, modifier), &own, NULL);
    for (size_t i = 0; i < props->count; i++)
        if (throng_prop_get(world, ID_OF(prop, props->items[i]), &prop, NULL) == THRONG_OK &&
            length_of(sub(prop.position, own.position)) == 0 && prop.yaw == own.yaw)
            return true;
    return false;
}
