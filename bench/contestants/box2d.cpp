// The ring in Box2D 2.4: frictionless circles that cannot turn, each pushed toward the target; and queries on it as it
// starts.
#include "contestant.h"
#include "probes.h"
#include "ring.h"
#include "support.h"

#include <box2d/box2d.h>

#include <cstdlib>
#include <map>
#include <memory>

namespace
{

constexpr int velocity_iterations = 8, position_iterations = 3; // as Box2D's manual suggests

void add_body(b2World &world, throng_vec3 position)
{
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position.Set(position.x, position.z);
    def.fixedRotation = true;
    b2CircleShape circle;
    circle.m_radius = RING_RADIUS;
    b2FixtureDef fixture;
    fixture.shape = &circle;
    fixture.density = 1;
    fixture.friction = 0;
    world.CreateBody(&def)->CreateFixture(&fixture);
}

void *create(const entry *entry, const conditions * /*conditions*/)
{
    auto *world = new b2World(b2Vec2_zero);
    world->SetAllowSleeping(false);
    world->SetContinuousPhysics(false);
    throng_vec3 *points = ring_points(entry->agents);
    for (int i = 0; i < entry->agents; i++) add_body(*world, points[i]);
    std::free(points);
    return world;
}

void steer(b2Body &body)
{
    b2Vec2 heading = -body.GetPosition();
    heading.Normalize();
    b2Vec2 acceleration = (1 / RING_TIMESTEP) * (RING_MAX_SPEED * heading - body.GetLinearVelocity());
    float size = acceleration.Length();
    if (size > RING_ACCELERATION) acceleration *= RING_ACCELERATION / size;
    body.ApplyForceToCenter(body.GetMass() * acceleration, true);
}

void step(void *state)
{
    auto *world = static_cast<b2World *>(state);
    for (b2Body *body = world->GetBodyList(); body; body = body->GetNext()) steer(*body);
    world->Step(RING_TIMESTEP, velocity_iterations, position_iterations);
}

crowd_view view(void *state)
{
    const auto *world = static_cast<const b2World *>(state);
    crowd_view crowd = {static_cast<body *>(allocate(world->GetBodyCount(), sizeof(body))), 0, {}};
    for (const b2Body *each = world->GetBodyList(); each; each = each->GetNext())
        crowd.bodies[crowd.count++] = {{each->GetPosition().x, 0, each->GetPosition().y}, RING_RADIUS};
    return crowd;
}

void destroy(void *state) { delete static_cast<b2World *>(state); }

struct asker final : b2RayCastCallback, b2QueryCallback {
    const b2World *world = nullptr;
    probes places = {};
    b2Vec2 centre = b2Vec2_zero;
    b2Fixture *found[MOST_OVERLAPS] = {};
    int count = 0;

    float ReportFixture(b2Fixture *fixture, const b2Vec2 & /*point*/, const b2Vec2 & /*normal*/,
                        float fraction) override
    {
        found[0] = fixture;
        return fraction;
    }

    // The quickest exact test for two circles. It leaves them unsorted, and finds no point or normal.
    bool ReportFixture(b2Fixture *fixture) override
    {
        float touch = OVERLAP_RADIUS + fixture->GetShape()->m_radius;
        if (b2DistanceSquared(fixture->GetBody()->GetPosition(), centre) <= touch * touch) found[count++] = fixture;
        return count < MOST_OVERLAPS;
    }
};

// A large tree takes long to build and queries leave it as it is, so each size is built once.
void *create_asker(const entry *entry, const conditions *conditions)
{
    static std::map<int, std::unique_ptr<b2World>> worlds;
    std::unique_ptr<b2World> &world = worlds[entry->agents];
    if (!world) world.reset(static_cast<b2World *>(create(entry, conditions)));
    auto *self = new asker;
    self->world = world.get();
    return self;
}

void prepare_asker(void *state)
{
    auto *self = static_cast<asker *>(state);
    draw_probes(&self->places, self->world->GetBodyCount());
}

b2Vec2 flat(throng_vec3 point) { return {point.x, point.z}; }

void cast_rays(void *state)
{
    auto *self = static_cast<asker *>(state);
    for (int i = 0; i < PROBE_COUNT; i++)
        self->world->RayCast(self, flat(self->places.from[i]), flat(self->places.to[i]));
}

void find_overlaps(void *state)
{
    auto *self = static_cast<asker *>(state);
    const b2Vec2 half(OVERLAP_RADIUS, OVERLAP_RADIUS);
    for (throng_vec3 from : self->places.from) {
        self->centre = flat(from);
        self->count = 0;
        self->world->QueryAABB(self, {self->centre - half, self->centre + half});
    }
}

void destroy_asker(void *state) { delete static_cast<asker *>(state); }

} // namespace

const contestant box2d_contestant = {"box2d", "Box2D 2.4", 1000000, create,  step,    view,    destroy, nullptr,
                                     nullptr, 0,           nullptr, nullptr, nullptr, nullptr, nullptr, false};
const contestant box2d_rays_contestant = {
    "box2d-rays", "Box2D, 1,000 rays", 1000000,       create_asker, cast_rays, nullptr, destroy_asker, nullptr,
    nullptr,      PROBE_REST,          prepare_asker, nullptr,      nullptr,   nullptr, nullptr,       false};
const contestant box2d_overlaps_contestant = {"box2d-overlaps", "Box2D, 1,000 overlaps",
                                              1000000,          create_asker,
                                              find_overlaps,    nullptr,
                                              destroy_asker,    nullptr,
                                              nullptr,          PROBE_REST,
                                              prepare_asker,    nullptr,
                                              nullptr,          nullptr,
                                              nullptr,          false};
