// The city: agents all over a street map, and a target that runs through it.
#ifndef THRONG_BENCH_CITY_H
#define THRONG_BENCH_CITY_H

#include "scenes.h"

void build_city(stage *stage, const entry *entry, const conditions *conditions);

#endif
