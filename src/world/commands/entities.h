// Devices: the things of the game's rules that have ids. Their kinds run from THRONG_KIND_PROP on.
#ifndef THRONG_WORLD_DEVICES_H
#define THRONG_WORLD_DEVICES_H

#include "world/world.h"

roster *roster_of(const throng_world *world, throng_kind kind);

// Reports a null world, and a null or stale id.
throng_status find_device(const throng_world *world, throng_kind kind, uint32_t index, uint32_t generation,
                          throng_error *error);

#endif
