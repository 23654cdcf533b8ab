// Codes the parts of a network update that a feed writes and a replica reads.
#include "net/update_format.h"

#include "base/serialize/byte_stream.h"

// Only X and Z use the update's order. The changes of other fields are mostly zero, and use order 0.
static unsigned golomb_order_of(net_field field, unsigned golomb_order) { return field <= NET_Z ? golomb_order : 0; }

void thg_write_agent_delta(bit_stream *stream, const net_agent *from, const net_agent *to, unsigned golomb_order)
{
    bool has_rare_changes = memcmp(from->fields + NET_ARCHETYPE, to->fields + NET_ARCHETYPE,
                                   (NET_FIELD_COUNT - NET_ARCHETYPE) * sizeof(int32_t)) != 0;
    write_bits(stream, has_rare_changes, 1);
    for (net_field field = 0; field < (has_rare_changes ? NET_FIELD_COUNT : NET_ARCHETYPE); field++) {
        uint32_t change = (uint32_t)to->fields[field] - (uint32_t)from->fields[field];
        // A change of yaw is the shorter way round.
        if (field == NET_YAW) change = (change + YAW_STEPS / 2) % YAW_STEPS - YAW_STEPS / 2;
        write_exp_golomb(stream, zigzag_encode(change), golomb_order_of(field, golomb_order));
    }
}

void thg_read_agent_delta(bit_stream *stream, net_agent *agent, unsigned golomb_order)
{
    net_field end = read_bits(stream, 1) ? NET_FIELD_COUNT : NET_ARCHETYPE;
    for (net_field field = 0; field < end; field++)
        agent->fields[field] = (int32_t)((uint32_t)agent->fields[field] +
                                         zigzag_decode(read_exp_golomb(stream, golomb_order_of(field, golomb_order))));
    agent->fields[NET_YAW] &= YAW_STEPS - 1;
}

void thg_write_agent_status(bit_stream *stream, net_agent_status status)
{
    int zeros = (int)status;
    write_bits(stream, (uint64_t)1 << zeros, (unsigned)min_int(zeros + 1, NET_AGENT_DIED));
}

net_agent_status thg_read_agent_status(bit_stream *stream)
{
    net_agent_status status = NET_AGENT_SENT;
    while (status < NET_AGENT_DIED && !read_bits(stream, 1)) status++;
    return status;
}

uint32_t thg_update_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t sum = fnv1a_checksum(bytes, size);
    return (uint32_t)(sum ^ sum >> 32);
}
