// What a feed and a replica share: the agents as updates describe them, and their coding. See docs/networks.md for the
// layout.
#ifndef THRONG_WORLD_UPDATES_H
#define THRONG_WORLD_UPDATES_H

#include "base/bits.h"
#include "throng/replica.h"
#include "world/world.h"

enum { UPDATE_FORMAT = 1, KEPT_UPDATES = 32, UPDATE_HEAD_BYTES = 11, UPDATE_TAIL_BYTES = 4, MOST_ORDER = 15 };

// The steps of what is sent, in each metre, turn, whole, or second.
#define GROUND_STEPS 16.0f
#define HEIGHT_STEPS 32.0f
#define SCALE_STEPS 256.0f
#define TIMER_STEPS 32.0f
enum { YAW_STEPS = 64, HEALTH_STEPS = 255 };

typedef enum sent_field {
    SENT_X,
    SENT_Z,
    SENT_Y,
    SENT_YAW,
    SENT_ARCHETYPE, // this and the rest change seldom
    SENT_WOUNDS,
    SENT_ATTACK, // 0, or 1 plus twice the time that it has left, plus 1 for a shot
    SENT_HIT,
    SENT_SCALE, // less 1
    SENT_CLIP,
    SENT_VARIANT,
    SENT_FIELDS
} sent_field;

// What an update says of an agent that was in its baseline. One that is new in it counts as sent.
typedef enum fate { FATE_SENT, FATE_SKIPPED, FATE_LEFT, FATE_DIED } fate;

typedef struct sighting {
    throng_agent_id id;
    int32_t fields[SENT_FIELDS];
    fate fate;
    int32_t waited; // updates since it was last sent; only a feed keeps it
} sighting;

typedef LIST_OF(sighting) sighting_list;

// The agents as one update leaves them, by index.
typedef struct outlook {
    uint32_t number; // from 1
    uint32_t time;   // milliseconds, which wrap
    sighting_list agents;
} outlook;

// The changes from one sighting to another. `order` suits the code to the moves of this update.
void put_changes(bit_stream *stream, const sighting *from, const sighting *to, unsigned order);
void get_changes(bit_stream *stream, sighting *own, unsigned order);

void put_fate(bit_stream *stream, fate outcome);
fate get_fate(bit_stream *stream);

// The order for the place of a new agent, which counts from the viewer's.
enum { NEWCOMER_ORDER = 9 };

uint32_t update_checksum(const uint8_t *bytes, size_t size);

// The sighting of an index, or null. `cursor` starts at 0, and indices must rise from call to call.
static inline const sighting *seek_sighting(const sighting_list *list, int32_t *cursor, throng_agent_id id)
{
    while (*cursor < list->count && list->items[*cursor].id.index < id.index) ++*cursor;
    const sighting *found = *cursor < list->count ? &list->items[*cursor] : NULL;
    return found && found->id.index == id.index && found->id.generation == id.generation ? found : NULL;
}

#endif
