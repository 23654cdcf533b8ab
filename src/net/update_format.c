#include "world/updates.h"

#include "base/bytes.h"

static unsigned order_for(sent_field field, unsigned order) { return field <= SENT_Z ? order : 0; }

void put_changes(bit_stream *stream, const sighting *from, const sighting *to, unsigned order)
{
    bool has_more = memcmp(from->fields + SENT_ARCHETYPE, to->fields + SENT_ARCHETYPE,
                           (SENT_FIELDS - SENT_ARCHETYPE) * sizeof(int32_t)) != 0;
    put_bits(stream, has_more, 1);
    for (sent_field field = 0; field < (has_more ? SENT_FIELDS : SENT_ARCHETYPE); field++) {
        uint32_t change = (uint32_t)to->fields[field] - (uint32_t)from->fields[field];
        // The short way round.
        if (field == SENT_YAW) change = (change + YAW_STEPS / 2) % YAW_STEPS - YAW_STEPS / 2;
        put_number(stream, fold_sign(change), order_for(field, order));
    }
}

void get_changes(bit_stream *stream, sighting *own, unsigned order)
{
    sent_field end = get_bits(stream, 1) ? SENT_FIELDS : SENT_ARCHETYPE;
    for (sent_field field = 0; field < end; field++)
        own->fields[field] =
            (int32_t)((uint32_t)own->fields[field] + unfold_sign(get_number(stream, order_for(field, order))));
    own->fields[SENT_YAW] &= YAW_STEPS - 1;
}

void put_fate(bit_stream *stream, fate outcome)
{
    int zeros = (int)outcome;
    put_bits(stream, (uint64_t)1 << zeros, (unsigned)min_int(zeros + 1, FATE_DIED));
}

fate get_fate(bit_stream *stream)
{
    fate outcome = FATE_SENT;
    while (outcome < FATE_DIED && !get_bits(stream, 1)) outcome++;
    return outcome;
}

uint32_t update_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t sum = bytes_checksum(bytes, size);
    return (uint32_t)(sum ^ sum >> 32);
}
