// The ring in Box2D 2.4: frictionless circles that cannot turn, each pushed toward the target.
#include "contestant.h"
#include "ring.h"
#include "support.h"

#include <box2d/box2d.h>

#include <cstdlib>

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

} // namespace

const contestant box2d_contestant = {"box2d", "Box2D 2.4", 1000000, create, step, view, destroy, nullptr, nullptr, 0};
