#include "gameplay/events.h"

#include "base/maths.h"
#include "gameplay/event_records.h"

#define DESCRIBE_EVENT(upper, lower, type)                                                                          \
    {sizeof(throng_##type##_event), offsetof(throng_event_settings, lower), offsetof(throng_events, lower), #lower, \
     &thg_##type##_event_record},

static const struct {
    uint32_t size;
    size_t setting, array; // offsets
    const char *stored_name;
    const record_type *record;
} kinds[EVENT_KIND_COUNT] = {EVENT_KINDS(DESCRIBE_EVENT)};

// A list starts with room for so many, or each rare burst in a long game would make it grow again.
enum { LEAST_ROOM = 64 };
static const unit_field attack_members[] = {
    UNIT_FIELD(throng_attack_event, from, POINT), UNIT_FIELD(throng_attack_event, to, POINT), {0}};
static const unit_field damage_members[] = {UNIT_FIELD(throng_damage_event, knockback, LENGTH),
                                            UNIT_FIELD(throng_damage_event, point, POINT),
                                            UNIT_FIELD(throng_damage_event, direction, DIRECTION),
                                            {0}};
static const unit_field death_members[] = {UNIT_FIELD(throng_death_event, position, POINT), {0}};
static const unit_field impact_members[] = {
    UNIT_FIELD(throng_impact_event, point, POINT), UNIT_FIELD(throng_impact_event, normal, DIRECTION), {0}};
static const unit_field population_members[] = {UNIT_FIELD(throng_population_event, position, POINT), {0}};
static const unit_field *const members[EVENT_KIND_COUNT] = {
    [EVENT_ATTACKS] = attack_members,        [EVENT_DAMAGE] = damage_members,     [EVENT_DEATHS] = death_members,
    [EVENT_IMPACTS] = impact_members,        [EVENT_SPAWNS] = population_members, [EVENT_DESPAWNS] = population_members,
    [EVENT_RELOCATIONS] = population_members};

static bool is_wanted(const throng_event_settings *wanted, event_kind kind)
{
    return *(const throng_bool *)(const void *)((const char *)wanted + kinds[kind].setting);
}

bool thg_events_reserve(event_log *log, heap *heap, const throng_event_settings *wanted, event_kind kind, int32_t more)
{
    event_list *list = &log->pending[kind];
    return !is_wanted(wanted, kind) ||
           (more <= INT32_MAX - list->count &&
            thg_heap_grow(heap, &list->items, &list->capacity, max_int(list->count + more, more ? LEAST_ROOM : 0),
                          kinds[kind].size));
}

bool thg_events_add(event_log *log, heap *heap, const throng_event_settings *wanted, event_kind kind, uint64_t step,
                    const void *event)
{
    if (!is_wanted(wanted, kind)) return true;
    if (!thg_events_reserve(log, heap, wanted, kind, 1)) return false;
    char *added = log->pending[kind].items + (size_t)log->pending[kind].count++ * kinds[kind].size;
    memcpy(added, event, kinds[kind].size);
    memcpy(added, &step, sizeof step);
    return true;
}

static void show(event_log *log, event_kind kind)
{
    throng_event_array array = {log->readable[kind].items, log->readable[kind].count, kinds[kind].size};
    memcpy((char *)&log->published + kinds[kind].array, &array, sizeof array);
}

void thg_events_publish(event_log *log, game_units game)
{
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        event_list spare = {log->readable[kind].items, 0, log->readable[kind].capacity};
        log->readable[kind] = log->pending[kind];
        log->pending[kind] = spare;
        for (int32_t i = 0; units_need_conversion(game) && i < log->readable[kind].count; i++)
            thg_fields_to_game(game, members[kind], log->readable[kind].items + (size_t)i * kinds[kind].size);
        show(log, kind);
    }
}

void thg_events_hide(event_log *log)
{
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        log->readable[kind].count = 0;
        show(log, kind);
    }
}

void thg_events_archive(archive *self, event_log *log)
{
    thg_archive_enter(self, "events");
    ARCHIVE_LIST(self, "last_attention", &thg_attention_event_record, &log->last_attention);
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        event_list *list = &log->pending[kind];
        ARCHIVE_LIST(self, kinds[kind].stored_name, kinds[kind].record, list);
    }
    thg_archive_leave(self);
}

void thg_events_destroy(event_log *log, heap *heap)
{
    thg_heap_free(heap, log->last_attention.items);
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        thg_heap_free(heap, log->readable[kind].items);
        thg_heap_free(heap, log->pending[kind].items);
    }
}
