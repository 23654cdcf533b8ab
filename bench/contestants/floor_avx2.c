// The floor, compiled for AVX2 and nothing wider, for Throng on AVX2 to be compared with.
#define FLOOR_ON_AVX2
#include "floor.c" // NOLINT(bugprone-suspicious-include): the same code, under other compiler options

const contestant floor_avx2_contestant = {
    "floor-avx2",       "Floor, AVX2", 4000000, floor_create, floor_step, floor_view, .destroy = floor_destroy,
    .lacks = lacks_avx2};
