#include "play/events.h"

#include "base/maths.h"

#define DESCRIBE_EVENT(upper, lower, type) \
    {sizeof(throng_##type##_event), offsetof(throng_event_settings, lower), offsetof(throng_events, lower)},

static const struct {
    uint32_t size;
    size_t setting, array; // offsets
} kinds[EVENT_KIND_COUNT] = {EVENT_KINDS(DESCRIBE_EVENT)};

// A list starts with room for so many, or each rare burst in a long game would make it grow again.
enum { LEAST_ROOM = 64 };
static const measured attack_members[] = {
    MEASURED(throng_attack_event, from, POINT), MEASURED(throng_attack_event, to, POINT), {0}};
static const measured damage_members[] = {MEASURED(throng_damage_event, knockback, LENGTH),
                                          MEASURED(throng_damage_event, point, POINT),
                                          MEASURED(throng_damage_event, direction, WAY),
                                          {0}};
static const measured death_members[] = {MEASURED(throng_death_event, position, POINT), {0}};
static const measured impact_members[] = {
    MEASURED(throng_impact_event, point, POINT), MEASURED(throng_impact_event, normal, WAY), {0}};
static const measured population_members[] = {MEASURED(throng_population_event, position, POINT), {0}};
static const measured *const members[EVENT_KIND_COUNT] = {
    [EVENT_ATTACKS] = attack_members,        [EVENT_DAMAGE] = damage_members,     [EVENT_DEATHS] = death_members,
    [EVENT_IMPACTS] = impact_members,        [EVENT_SPAWNS] = population_members, [EVENT_DESPAWNS] = population_members,
    [EVENT_RELOCATIONS] = population_members};

static bool is_wanted(const throng_event_settings *wanted, event_kind kind)
{
    return *(const throng_bool *)(const void *)((const char *)wanted + kinds[kind].setting);
}

bool events_reserve(event_log *log, heap *heap, const throng_event_settings *wanted, event_kind kind, int32_t more)
{
    event_list *list = &log->raised[kind];
    return !is_wanted(wanted, kind) ||
           (more <= INT32_MAX - list->count &&
            heap_grow(heap, &list->items, &list->capacity, max_int(list->count + more, more ? LEAST_ROOM : 0),
                      kinds[kind].size));
}

bool events_add(event_log *log, heap *heap, const throng_event_settings *wanted, event_kind kind, uint64_t step,
                const void *event)
{
    if (!is_wanted(wanted, kind)) return true;
    if (!events_reserve(log, heap, wanted, kind, 1)) return false;
    char *added = log->raised[kind].items + (size_t)log->raised[kind].count++ * kinds[kind].size;
    memcpy(added, event, kinds[kind].size);
    memcpy(added, &step, sizeof step);
    return true;
}

static void show(event_log *log, event_kind kind)
{
    throng_event_array array = {log->shown[kind].items, log->shown[kind].count, kinds[kind].size};
    memcpy((char *)&log->published + kinds[kind].array, &array, sizeof array);
}

void events_publish(event_log *log, units game)
{
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        event_list spare = {log->shown[kind].items, 0, log->shown[kind].capacity};
        log->shown[kind] = log->raised[kind];
        log->raised[kind] = spare;
        for (int32_t i = 0; units_are_own(game) && i < log->shown[kind].count; i++)
            members_out(game, members[kind], log->shown[kind].items + (size_t)i * kinds[kind].size);
        show(log, kind);
    }
}

void events_hide(event_log *log)
{
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        log->shown[kind].count = 0;
        show(log, kind);
    }
}

void events_archive(archive *self, event_log *log)
{
    ARCHIVE_LIST(self, &log->quarries);
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        event_list *list = &log->raised[kind];
        archive_list(self, &list->items, &list->count, &list->capacity, kinds[kind].size);
    }
}

void events_destroy(event_log *log, heap *heap)
{
    heap_free(heap, log->quarries.items);
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        heap_free(heap, log->shown[kind].items);
        heap_free(heap, log->raised[kind].items);
    }
}
