// The format of network updates, which a feed and a replica share: agents as updates describe them, and their coding.
// docs/networks.md gives the layout.
#ifndef THRONG_NET_UPDATE_FORMAT_H
#define THRONG_NET_UPDATE_FORMAT_H

#include "base/maths.h"
#include "base/slot_map.h"
#include "net/bit_stream.h"
#include "throng/replica.h"

enum {
    UPDATE_FORMAT = 1,
    UPDATE_HISTORY = 32, // how many updates each side keeps, to use as baselines
    UPDATE_HEADER_BYTES = 11,
    UPDATE_CHECKSUM_BYTES = 4,
    MAX_GOLOMB_ORDER = 15,
    NEW_AGENT_GOLOMB_ORDER = 9, // for the X and Z of a new agent, which are relative to the viewer's
};

// Fields are sent as whole numbers of steps.
#define GROUND_STEPS 16.0f // in a metre of X or Z
#define HEIGHT_STEPS 32.0f // in a metre of Y
#define SCALE_STEPS 256.0f // in a scale of 1
#define TIMER_STEPS 32.0f  // in a second
enum {
    YAW_STEPS = 64,     // in a turn
    HEALTH_STEPS = 255, // in an archetype's whole health
};

// The fields of an agent, in the order in which they are sent.
typedef enum net_field {
    NET_X,
    NET_Z,
    NET_Y,
    NET_YAW,
    NET_ARCHETYPE, // this field and the later ones seldom change, so one flag says whether any has
    NET_DAMAGE,    // the health that it has lost
    NET_ATTACK,    // 0 for none; else 1, plus twice the time that the attack has left, plus 1 if it is ranged
    NET_HIT_TIME,  // the time that its hit animation has left
    NET_SCALE,     // its scale, less 1
    NET_CLIP,
    NET_VARIANT,
    NET_FIELD_COUNT
} net_field;

// What an update says of an agent that was in its baseline. An agent that is new in the update counts as sent.
typedef enum net_agent_status {
    NET_AGENT_SENT,    // its changes follow
    NET_AGENT_SKIPPED, // there was no room for its changes
    NET_AGENT_LEFT,    // it is out of range, or gone without a corpse
    NET_AGENT_DIED,    // it has left a corpse
} net_agent_status;

// An agent, quantized as updates describe it.
typedef struct net_agent {
    throng_agent_id id;
    int32_t fields[NET_FIELD_COUNT];
    net_agent_status status;
    int32_t updates_waited; // updates since it was last sent, or -1 if it is new; only a feed keeps this
} net_agent;

typedef LIST_OF(net_agent) net_agent_list;

// The agents that a client has after one update.
typedef struct net_snapshot {
    uint32_t number;       // of the update, from 1
    uint32_t time;         // the server's time in milliseconds, which wraps
    net_agent_list agents; // in the order of their ids' indices
} net_snapshot;

// Writes the changes from one state of an agent to another. `golomb_order` is that of the code for X and Z.
void thg_write_agent_delta(bit_stream *stream, const net_agent *from, const net_agent *to, unsigned golomb_order);
// Reads such changes, and adds them to an agent.
void thg_read_agent_delta(bit_stream *stream, net_agent *agent, unsigned golomb_order);

// A status is in unary: as many zeros as its value, and then a one, which the last status leaves out.
void thg_write_agent_status(bit_stream *stream, net_agent_status status);
net_agent_status thg_read_agent_status(bit_stream *stream);

// The checksum that ends an update: 64-bit FNV-1a, with its halves joined by exclusive or.
uint32_t thg_update_checksum(const uint8_t *bytes, size_t size);

// Finds an agent in a list that is in index order, or returns null. `cursor` starts at 0, and the indices that are
// asked for must rise from call to call.
static inline const net_agent *seek_net_agent(const net_agent_list *list, int32_t *cursor, throng_agent_id id)
{
    while (*cursor < list->count && list->items[*cursor].id.index < id.index) ++*cursor;
    const net_agent *found = *cursor < list->count ? &list->items[*cursor] : NULL;
    return found && found->id.index == id.index && found->id.generation == id.generation ? found : NULL;
}

#endif
