/// Throng: moves and routes hordes of agents, with the same bits on every machine. This header includes all the others.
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
