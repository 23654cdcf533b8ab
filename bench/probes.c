#include "probes.h"

#include "ring.h"
#include "support.h"

#include <math.h>

#define TURN 6.2831853f

void draw_probes(probes *probes, int agents)
{
    float extent = ring_extent(agents);
    for (int i = 0; i < PROBE_COUNT; i++) {
        float range = extent * sqrtf(draw_share(&probes->random)), bearing = TURN * draw_share(&probes->random),
              heading = TURN * draw_share(&probes->random);
        throng_vec3 from = probes->from[i] = (throng_vec3){range * cosf(bearing), 1, range * sinf(bearing)};
        probes->to[i] = (throng_vec3){from.x + RAY_LENGTH * cosf(heading), 1, from.z + RAY_LENGTH * sinf(heading)};
    }
}
