// The ring in DetourCrowd: one square polygon, with separation on, and with or without obstacle avoidance.
#include "contestant.h"
#include "ring.h"
#include "support.h"

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <cstdlib>

namespace
{

constexpr int most_agents = 10000; // its proximity grid counts in 16 bits, with up to four items an agent
constexpr float height = 2;

// The floor's reach, in metres. At the usual 12 radii DetourCrowd is no faster, and the whole ring sinks into the
// middle.
constexpr float neighbour_range = 1;

struct detour_ring {
    dtNavMesh mesh;
    dtCrowd crowd;
};

void require(bool done, const char *what)
{
    if (!done) quit(EXIT_FAILURE, "DetourCrowd could not %s", what);
}

void build_square(dtNavMesh &mesh, unsigned short half_side)
{
    const auto side = static_cast<unsigned short>(2 * half_side);
    const unsigned short border = 0xffff, walkable = 1;
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, border, border, border, border};
    const unsigned char area = 0;
    dtNavMeshCreateParams params = {};
    params.verts = corners;
    params.vertCount = params.nvp = 4;
    params.polys = polygon;
    params.polyFlags = &walkable;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.bmax[0] = params.bmax[2] = half_side;
    params.bmin[0] = params.bmin[2] = -params.bmax[0];
    params.bmax[1] = params.walkableHeight = height;
    params.walkableRadius = params.walkableClimb = RING_RADIUS;
    params.cs = params.ch = 1;
    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size), "build its mesh");
    require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load its mesh");
}

dtCrowdAgentParams agent_params(int flags)
{
    dtCrowdAgentParams params = {};
    params.radius = RING_RADIUS;
    params.height = height;
    params.maxAcceleration = RING_ACCELERATION;
    params.maxSpeed = RING_MAX_SPEED;
    params.collisionQueryRange = neighbour_range;
    params.pathOptimizationRange = 30 * RING_RADIUS;
    params.separationWeight = 2;
    params.updateFlags = static_cast<unsigned char>(flags);
    return params;
}

template <int flags> void *create(const entry *entry, const conditions * /*conditions*/)
{
    auto *ring = new detour_ring;
    dtCrowd &crowd = ring->crowd;
    build_square(ring->mesh, static_cast<unsigned short>(ring_extent(entry->agents) + 50));
    require(crowd.init(entry->agents, RING_RADIUS, &ring->mesh), "start");

    const float target[3] = {};
    dtPolyRef square = 0;
    crowd.getNavMeshQuery()->findNearestPoly(target, crowd.getQueryExtents(), crowd.getFilter(0), &square, nullptr);
    const dtCrowdAgentParams params = agent_params(flags);
    throng_vec3 *points = ring_points(entry->agents);
    for (int i = 0; i < entry->agents; i++) {
        const float position[3] = {points[i].x, 0, points[i].z};
        require(crowd.addAgent(position, &params) == i, "add an agent");
        require(crowd.getAgent(i)->state == DT_CROWDAGENT_STATE_WALKING, "place an agent");
        require(crowd.requestMoveTarget(i, square, target), "send an agent");
    }
    std::free(points);
    return ring;
}

void step(void *state) { static_cast<detour_ring *>(state)->crowd.update(RING_TIMESTEP, nullptr); }

crowd_view view(void *state)
{
    dtCrowd &crowd = static_cast<detour_ring *>(state)->crowd;
    const int count = crowd.getAgentCount();
    auto *bodies = static_cast<body *>(allocate(count, sizeof(body)));
    for (int i = 0; i < count; i++) {
        const float *position = crowd.getAgent(i)->npos;
        bodies[i] = {{position[0], 0, position[2]}, RING_RADIUS};
    }
    return {bodies, count, {}};
}

void destroy(void *state) { delete static_cast<detour_ring *>(state); }

constexpr int plain = DT_CROWD_SEPARATION, avoiding = DT_CROWD_SEPARATION | DT_CROWD_OBSTACLE_AVOIDANCE;

} // namespace

const contestant detour_contestant = {"detour", "DetourCrowd", most_agents, create<plain>, step,    view,    destroy,
                                      nullptr,  nullptr,       0,           nullptr,       nullptr, nullptr, nullptr,
                                      nullptr,  false};

const contestant detour_avoiding_contestant = {"detour-avoiding",
                                               "DetourCrowd, avoiding",
                                               most_agents,
                                               create<avoiding>,
                                               step,
                                               view,
                                               destroy,
                                               nullptr,
                                               nullptr,
                                               0,
                                               nullptr,
                                               nullptr,
                                               nullptr,
                                               nullptr,
                                               nullptr,
                                               false};
