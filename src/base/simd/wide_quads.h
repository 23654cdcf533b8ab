// gather_quads and scatter_quads for the vector instruction sets, each of which supplies three functions. load_quads
// and store_quads move the quads of lanes n, n + 4, n + 8 and so on to and from one vector. transpose_quads swaps rows
// and columns within each group of four lanes: out[i][j] = in[j][i].
#ifndef THRONG_BASE_SIMD_WIDE_QUADS_H
#define THRONG_BASE_SIMD_WIDE_QUADS_H

_Static_assert(LANES % 4 == 0, "a vector holds a whole number of quads");

FORCE_INLINE void gather_quads(const char *const from[LANES], size_t offset, wide_int words[4])
{
    wide_int quads[4] = {load_quads(from, offset), load_quads(from + 1, offset), load_quads(from + 2, offset),
                         load_quads(from + 3, offset)};
    transpose_quads(quads, words);
}

FORCE_INLINE void scatter_quads(char *const to[LANES], size_t offset, const wide_int words[4])
{
    wide_int quads[4];
    transpose_quads(words, quads);
    store_quads(to, offset, quads[0]);
    store_quads(to + 1, offset, quads[1]);
    store_quads(to + 2, offset, quads[2]);
    store_quads(to + 3, offset, quads[3]);
}

#endif
