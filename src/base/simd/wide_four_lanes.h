// count_lanes and compress_lanes for the instruction sets of four lanes, which have no instruction for either.
#ifndef THRONG_BASE_SIMD_WIDE_FOUR_LANES_H
#define THRONG_BASE_SIMD_WIDE_FOUR_LANES_H

_Static_assert(LANES == 4, "the table of bit counts has 16 entries");

// popcount(lanes), from a table with one hexadecimal digit for each mask.
FORCE_INLINE int32_t count_lanes(uint32_t lanes) { return (int32_t)(0x4332322132212110u >> (4 * lanes) & 7); }

FORCE_INLINE void compress_lanes(int32_t *to, const int32_t *from, uint32_t lanes)
{
    for (int lane = 0; lane < LANES; lane++) {
        *to = from[lane];
        to += lanes >> lane & 1;
    }
}

#endif
