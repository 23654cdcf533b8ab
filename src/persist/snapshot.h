// Snapshots: copies of a world's state in memory, which share the level and the flow fields' tiles with the world.
#ifndef THRONG_PERSIST_SNAPSHOT_H
#define THRONG_PERSIST_SNAPSHOT_H

#include "throng/snapshot.h"

// These do the work of the public functions of the same names. No pointer but `*snapshot` may be null.
throng_status thg_world_snapshot(throng_world *world, throng_snapshot **snapshot);
throng_status thg_world_restore(throng_world *world, const throng_snapshot *snapshot);
void thg_snapshot_destroy(throng_snapshot *snapshot);

#endif
