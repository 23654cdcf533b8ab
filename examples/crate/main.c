// A crowd shoves a crate down an alley and into a wall. ODE simulates the crate, and Throng the crowd.
//
// Each frame the game gives Throng the crate's place, and gives ODE the crowd's force. The program fails unless the
// crate ends against the wall.
#include <math.h>
#include <ode/ode.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

#define FRAME_SECONDS (1.0f / 60)
#define ALLEY_END 10.0f
#define CRATE_HALF 0.8f
enum { CROWD = 120, FRAMES = 480, MOST_CONTACTS = 4 };

typedef struct game {
    throng_world *crowd;
    throng_prop_id prop;
    dWorldID physics;
    dSpaceID space;
    dJointGroupID contacts;
    dBodyID crate;
} game;

static void check(const game *game, throng_status status)
{
    if (status == THRONG_OK) return;
    fprintf(stderr, "Throng gave status %d: %s\n", status, game->crowd ? throng_world_error(game->crowd)->message : "");
    exit(EXIT_FAILURE);
}

// Both engines know each wall.
static void add_wall(const game *game, throng_vec3 centre, throng_vec3 half)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    def.position = centre;
    def.half_extents = half;
    check(game, throng_world_add_collider(game->crowd, &def, NULL));
    dGeomSetPosition(dCreateBox(game->space, 2 * half.x, 2 * half.y, 2 * half.z), centre.x, centre.y, centre.z);
}

static void add_crate(game *game)
{
    throng_prop_def def = throng_default_prop_def(THRONG_PROP_PUSHABLE);
    def.position = (throng_vec3){0, CRATE_HALF, 0};
    def.half_extents = (throng_vec3){CRATE_HALF, CRATE_HALF, CRATE_HALF};
    def.force_per_agent = 200;
    def.max_crowd_force = 600;
    check(game, throng_prop_create(game->crowd, &def, &game->prop));

    dMass mass;
    dMassSetBoxTotal(&mass, 80, 2 * CRATE_HALF, 2 * CRATE_HALF, 2 * CRATE_HALF);
    game->crate = dBodyCreate(game->physics);
    dBodySetMass(game->crate, &mass);
    dBodySetPosition(game->crate, def.position.x, def.position.y, def.position.z);
    dGeomSetBody(dCreateBox(game->space, 2 * CRATE_HALF, 2 * CRATE_HALF, 2 * CRATE_HALF), game->crate);
}

// They want prey beyond the alley's end, so they press on whatever is in their way.
static void add_crowd(const game *game)
{
    throng_target_def prey = throng_default_target_def();
    prey.position.x = ALLEY_END + 3;
    check(game, throng_target_create(game->crowd, &prey, NULL));
    throng_archetype_def walker = throng_default_archetype_def();
    throng_archetype_id kind;
    check(game, throng_archetype_create(game->crowd, &walker, &kind));
    throng_spawn_def spawn = throng_default_spawn_def(kind);
    for (int i = 0; i < CROWD; i++) {
        int rank = i / 2;
        check(game, throng_agent_spawn(game->crowd, &spawn, (throng_vec3){-3 - (float)rank, 0, i % 2 ? 0.45f : -0.45f},
                                       NULL));
    }
}

static void add_contacts(void *context, dGeomID first, dGeomID second)
{
    const game *game = context;
    dContact found[MOST_CONTACTS] = {0};
    if (!dGeomGetBody(first) && !dGeomGetBody(second)) return;
    for (int i = 0, count = dCollide(first, second, MOST_CONTACTS, &found->geom, sizeof *found); i < count; i++) {
        found[i].surface.mode = dContactApprox1;
        found[i].surface.mu = 0.35f;
        dJointAttach(dJointCreateContact(game->physics, game->contacts, &found[i]), dGeomGetBody(first),
                     dGeomGetBody(second));
    }
}

static throng_prop_state run_frame(game *game)
{
    // From ODE to Throng. A prop is upright, so it takes only the yaw: where the body's own Z points.
    const dReal *at = dBodyGetPosition(game->crate), *turn = dBodyGetRotation(game->crate);
    throng_prop_def def = throng_default_prop_def(THRONG_PROP_PUSHABLE);
    check(game, throng_prop_get(game->crowd, game->prop, &def, NULL));
    def.position = (throng_vec3){(float)at[0], (float)at[1], (float)at[2]};
    def.yaw = (float)atan2(turn[2], turn[10]);
    check(game, throng_prop_set(game->crowd, game->prop, &def));
    check(game, throng_world_advance(game->crowd, FRAME_SECONDS));

    // And back.
    throng_prop_state state = {.size = sizeof state};
    check(game, throng_prop_get_state(game->crowd, game->prop, &state, NULL));
    dBodyAddForce(game->crate, state.force.x, 0, state.force.z);
    dBodyAddTorque(game->crate, 0, state.torque, 0);
    dSpaceCollide(game->space, game, add_contacts);
    dWorldStep(game->physics, FRAME_SECONDS);
    dJointGroupEmpty(game->contacts);
    return state;
}

int main(void)
{
    dInitODE();
    game game = {.physics = dWorldCreate(), .space = dSimpleSpaceCreate(NULL), .contacts = dJointGroupCreate(0)};
    dWorldSetGravity(game.physics, 0, -9.81f, 0);
    throng_world_def def = throng_default_world_def();
    def.capacity = CROWD;
    check(&game, throng_world_create(&def, &game.crowd, NULL));
    add_wall(&game, (throng_vec3){-30, -0.5f, 0}, (throng_vec3){50, 0.5f, 5});
    add_wall(&game, (throng_vec3){ALLEY_END + 0.5f, 1.5f, 0}, (throng_vec3){0.5f, 1.5f, 2});
    for (int side = -1; side <= 1; side += 2)
        add_wall(&game, (throng_vec3){ALLEY_END - 40, 1.5f, 1.5f * (float)side}, (throng_vec3){40, 1.5f, 0.5f});
    add_crate(&game);
    add_crowd(&game);

    for (int frame = 1; frame <= FRAMES; frame++) {
        throng_prop_state state = run_frame(&game);
        if (frame % 60 == 0)
            printf("%2d s: the crate is %5.2f m along, and %d press on it with %3.0f N\n", frame / 60,
                   (double)dBodyGetPosition(game.crate)[0], state.pressing, (double)state.force.x);
    }
    double gap = ALLEY_END - CRATE_HALF - (double)dBodyGetPosition(game.crate)[0];
    printf("It ends %.2f m from the wall.\n", fabs(gap));

    throng_world_destroy(game.crowd);
    dJointGroupDestroy(game.contacts);
    dSpaceDestroy(game.space);
    dWorldDestroy(game.physics);
    dCloseODE();
    return fabs(gap) < 0.05 ? EXIT_SUCCESS : EXIT_FAILURE;
}
