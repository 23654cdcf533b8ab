// The public functions of throng/event.h.
#include "world/world.h"

const throng_events *throng_world_events(const throng_world *world)
{
    static const throng_events none = {0};
    return world ? &world->events.published : &none;
}
