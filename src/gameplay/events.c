// Stores events by kind, and publishes them to the game.
#include "gameplay/events.h"

#include "base/maths.h"
#include "gameplay/event_records.h"

#define DESCRIBE_EVENT(upper, lower, type)                                                                          \
    {sizeof(throng_##type##_event), offsetof(throng_event_settings, lower), offsetof(throng_events, lower), #lower, \
     &thg_##type##_event_record},

static const struct {
    uint32_t size;
    size_t setting_offset; // Of the kind's switch in throng_event_settings.
    size_t array_offset;   // Of the kind's array in throng_events.
    const char *stored_name;
    const record_type *record;
} kinds[EVENT_KIND_COUNT] = {EVENT_KINDS(DESCRIBE_EVENT)};

// A list starts with room for this many events, so that a rare burst late in a game seldom makes a step allocate.
enum { MIN_CAPACITY = 64 };

// The fields of each kind of event that are converted to the game's units.
static const unit_field attack_unit_fields[] = {
    UNIT_FIELD(throng_attack_event, from, POINT), UNIT_FIELD(throng_attack_event, to, POINT), {0}};
static const unit_field damage_unit_fields[] = {UNIT_FIELD(throng_damage_event, knockback, LENGTH),
                                                UNIT_FIELD(throng_damage_event, point, POINT),
                                                UNIT_FIELD(throng_damage_event, direction, DIRECTION),
                                                {0}};
static const unit_field death_unit_fields[] = {UNIT_FIELD(throng_death_event, position, POINT), {0}};
static const unit_field impact_unit_fields[] = {
    UNIT_FIELD(throng_impact_event, point, POINT), UNIT_FIELD(throng_impact_event, normal, DIRECTION), {0}};
static const unit_field population_unit_fields[] = {UNIT_FIELD(throng_population_event, position, POINT), {0}};
static const unit_field *const unit_fields[EVENT_KIND_COUNT] = {
    [EVENT_ATTACKS] = attack_unit_fields,        [EVENT_DAMAGE] = damage_unit_fields,
    [EVENT_DEATHS] = death_unit_fields,          [EVENT_IMPACTS] = impact_unit_fields,
    [EVENT_SPAWNS] = population_unit_fields,     [EVENT_DESPAWNS] = population_unit_fields,
    [EVENT_RELOCATIONS] = population_unit_fields};

static bool is_enabled(const throng_event_settings *enabled, event_kind kind)
{
    return *(const throng_bool *)(const void *)((const char *)enabled + kinds[kind].setting_offset);
}

bool thg_events_reserve(event_log *log, heap *heap, const throng_event_settings *enabled, event_kind kind, int32_t more)
{
    event_list *list = &log->pending[kind];
    return !is_enabled(enabled, kind) ||
           (more <= INT32_MAX - list->count &&
            thg_heap_grow(heap, &list->items, &list->capacity, max_int(list->count + more, more ? MIN_CAPACITY : 0),
                          kinds[kind].size));
}

bool thg_events_add(event_log *log, heap *heap, const throng_event_settings *enabled, event_kind kind, uint64_t step,
                    const void *event)
{
    if (!is_enabled(enabled, kind)) return true;
    if (!thg_events_reserve(log, heap, enabled, kind, 1)) return false;
    char *added = log->pending[kind].items + (size_t)log->pending[kind].count++ * kinds[kind].size;
    memcpy(added, event, kinds[kind].size);
    memcpy(added, &step, sizeof step);
    return true;
}

// Points the game's array of a kind at the readable list.
static void update_published_array(event_log *log, event_kind kind)
{
    throng_event_array array = {log->readable[kind].items, log->readable[kind].count, kinds[kind].size};
    memcpy((char *)&log->published + kinds[kind].array_offset, &array, sizeof array);
}

void thg_events_publish(event_log *log, game_units units)
{
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        event_list spare = {log->readable[kind].items, 0, log->readable[kind].capacity};
        log->readable[kind] = log->pending[kind];
        log->pending[kind] = spare;
        for (int32_t i = 0; units_need_conversion(units) && i < log->readable[kind].count; i++)
            thg_fields_to_game(units, unit_fields[kind], log->readable[kind].items + (size_t)i * kinds[kind].size);
        update_published_array(log, kind);
    }
}

void thg_events_hide(event_log *log)
{
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        log->readable[kind].count = 0;
        update_published_array(log, kind);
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
