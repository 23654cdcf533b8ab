#include "link.h"

void link_send(lossy_link *self, int32_t tick, packet contents)
{
    self->sent++;
    if (random_below(&self->random, 100) < LOSS_PERCENT) {
        self->lost++;
        return;
    }
    int32_t place = tick % (MOST_DELAY + 1);
    self->flying[place].contents = contents;
    self->flying[place].due = tick + LEAST_DELAY + random_below(&self->random, MOST_DELAY - LEAST_DELAY + 1);
}

bool link_receive(lossy_link *self, int32_t tick, packet *arrived)
{
    for (int32_t place = 0; place <= MOST_DELAY; place++) {
        if (!self->flying[place].due || self->flying[place].due > tick) continue;
        *arrived = self->flying[place].contents;
        self->flying[place].due = 0;
        return true;
    }
    return false;
}
