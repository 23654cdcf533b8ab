#include "net/update_format.h"

#include "base/serialize/byte_stream.h"

static unsigned order_for(net_field field, unsigned order) { return field <= NET_Z ? order : 0; }

void thg_write_agent_delta(bit_stream *stream, const net_agent *from, const net_agent *to, unsigned order)
{
    bool has_more = memcmp(from->fields + NET_ARCHETYPE, to->fields + NET_ARCHETYPE,
                           (NET_FIELD_COUNT - NET_ARCHETYPE) * sizeof(int32_t)) != 0;
    write_bits(stream, has_more, 1);
    for (net_field field = 0; field < (has_more ? NET_FIELD_COUNT : NET_ARCHETYPE); field++) {
        uint32_t change = (uint32_t)to->fields[field] - (uint32_t)from->fields[field];
        // The short way round.
        if (field == NET_YAW) change = (change + YAW_STEPS / 2) % YAW_STEPS - YAW_STEPS / 2;
        write_exp_golomb(stream, zigzag_encode(change), order_for(field, order));
    }
}

void thg_read_agent_delta(bit_stream *stream, net_agent *own, unsigned order)
{
    net_field end = read_bits(stream, 1) ? NET_FIELD_COUNT : NET_ARCHETYPE;
    for (net_field field = 0; field < end; field++)
        own->fields[field] =
            (int32_t)((uint32_t)own->fields[field] + zigzag_decode(read_exp_golomb(stream, order_for(field, order))));
    own->fields[NET_YAW] &= YAW_STEPS - 1;
}

void thg_write_agent_status(bit_stream *stream, net_agent_status outcome)
{
    int zeros = (int)outcome;
    write_bits(stream, (uint64_t)1 << zeros, (unsigned)min_int(zeros + 1, NET_AGENT_DIED));
}

net_agent_status thg_read_agent_status(bit_stream *stream)
{
    net_agent_status outcome = NET_AGENT_SENT;
    while (outcome < NET_AGENT_DIED && !read_bits(stream, 1)) outcome++;
    return outcome;
}

uint32_t thg_update_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t sum = fnv1a_checksum(bytes, size);
    return (uint32_t)(sum ^ sum >> 32);
}
