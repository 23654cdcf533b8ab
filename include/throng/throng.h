/// Throng: moves and routes hordes of agents, with the same bits on every machine. This header includes all the others.
///
/// Every header keeps these rules, and types.h gives the units.
///
/// - A call takes what it acts on, then its inputs, then its outputs. An array goes with a stride in bytes, if it has
///   one, and a count; room for output is a `capacity`.
/// - A call that can fail returns a throng_status, and after an error nothing has changed. One that changes a world
///   leaves its message in throng_world_error. The others take a throng_error as their last argument.
/// - A def starts from its default function, and zero never means "default". An output that begins with `size` needs
///   that set to its `sizeof` before the call. Later versions add fields at the ends of both, and put `reserved` to
///   use, so leave that as it is.
/// - A `mask` has bit n set for layer n.
#ifndef THRONG_H
#define THRONG_H

#include "agent.h"
#include "archetype.h"
#include "combat.h"
#include "damage.h"
#include "draw.h"
#include "event.h"
#include "inspect.h"
#include "level.h"
#include "link.h"
#include "modifier.h"
#include "navigation.h"
#include "order.h"
#include "player.h"
#include "population.h"
#include "prop.h"
#include "query.h"
#include "reflect.h"
#include "replica.h"
#include "settings.h"
#include "snapshot.h"
#include "surface.h"
#include "target.h"
#include "trigger.h"
#include "types.h"
#include "world.h"

#endif
