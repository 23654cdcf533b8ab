// What a feed and a replica share: the agents as updates describe them, and their coding. See docs/networks.md for the
// layout.
#ifndef THRONG_NET_UPDATE_FORMAT_H
#define THRONG_NET_UPDATE_FORMAT_H

#include "net/bit_stream.h"
#include "throng/replica.h"
#include "world/world.h"

enum {
    UPDATE_FORMAT = 1,
    UPDATE_HISTORY = 32,
    UPDATE_HEADER_BYTES = 11,
    UPDATE_CHECKSUM_BYTES = 4,
    MAX_GOLOMB_ORDER = 15
};

// The steps of what is sent, in each metre, turn, whole, or second.
#define GROUND_STEPS 16.0f
#define HEIGHT_STEPS 32.0f
#define SCALE_STEPS 256.0f
#define TIMER_STEPS 32.0f
enum { YAW_STEPS = 64, HEALTH_STEPS = 255 };

typedef enum net_field {
    NET_X,
    NET_Z,
    NET_Y,
    NET_YAW,
    NET_ARCHETYPE, // this and the rest change seldom
    NET_DAMAGE,
    NET_ATTACK, // 0, or 1 plus twice the time that it has left, plus 1 for a shot
    NET_HIT_TIME,
    NET_SCALE, // less 1
    NET_CLIP,
    NET_VARIANT,
    NET_FIELD_COUNT
} net_field;

// What an update says of an agent that was in its baseline. One that is new in it counts as sent.
typedef enum net_agent_status { NET_AGENT_SENT, NET_AGENT_SKIPPED, NET_AGENT_LEFT, NET_AGENT_DIED } net_agent_status;

typedef struct net_agent {
    throng_agent_id id;
    int32_t fields[NET_FIELD_COUNT];
    net_agent_status status;
    int32_t updates_waited; // updates since it was last sent; only a feed keeps it
} net_agent;

typedef LIST_OF(net_agent) net_agent_list;

// The agents as one update leaves them, by index.
typedef struct net_snapshot {
    uint32_t number; // from 1
    uint32_t time;   // milliseconds, which wrap
    net_agent_list agents;
} net_snapshot;

// The changes from one sighting to another. `order` suits the code to the moves of this update.
void thg_write_agent_delta(bit_stream *stream, const net_agent *from, const net_agent *to, unsigned order);
void thg_read_agent_delta(bit_stream *stream, net_agent *own, unsigned order);

void thg_write_agent_status(bit_stream *stream, net_agent_status outcome);
net_agent_status thg_read_agent_status(bit_stream *stream);

// The order for the place of a new agent, which counts from the viewer's.
enum { NEW_AGENT_GOLOMB_ORDER = 9 };

uint32_t thg_update_checksum(const uint8_t *bytes, size_t size);

// The sighting of an index, or null. `cursor` starts at 0, and indices must rise from call to call.
static inline const net_agent *seek_net_agent(const net_agent_list *list, int32_t *cursor, throng_agent_id id)
{
    while (*cursor < list->count && list->items[*cursor].id.index < id.index) ++*cursor;
    const net_agent *found = *cursor < list->count ? &list->items[*cursor] : NULL;
    return found && found->id.index == id.index && found->id.generation == id.generation ? found : NULL;
}

#endif
