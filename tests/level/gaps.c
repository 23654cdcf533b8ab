// Gaps at any angle, with the default cells: one that is 0.1 m wider than a body is open, and a narrower one is closed.
#include "support/dice.h"
#include "support/fixture.h"

#include <stdio.h>

enum { DOOR, CORNERS, WEDGE, PILLARS, BRIDGE, GAP_KINDS };

// A barrier along a level's own Z, with one gap. Bodies cross it along the level's own X.
typedef struct gap {
    int32_t kind;
    float yaw, thickness;
    throng_vec3 centre;
    float radius, smallest_radius; // of the body, and of the archetype that sets the cells
    float start_z, goal_z;
} gap;

static gap roll_gap(dice *dice)
{
    gap rolled = {.kind = roll_below(dice, GAP_KINDS)};
    rolled.yaw = roll_below(dice, 8) ? roll_between(dice, 0, 6.2832f) : 0.7853982f * (float)roll_below(dice, 8);
    rolled.centre.x = roll_between(dice, -20, 20);
    rolled.centre.z = roll_between(dice, -20, 20);
    rolled.radius = roll_below(dice, 3) ? 0.05f * expf(roll_between(dice, 0, 4.6f)) : 0.4f;
    rolled.smallest_radius =
        roll_below(dice, 3) ? rolled.radius : fmaxf(rolled.radius * roll_between(dice, 0.3f, 1), 0.05f);
    rolled.thickness = 0.05f * rolled.radius * expf(roll_between(dice, 0, 5.3f));
    rolled.start_z = rolled.radius * roll_between(dice, -4, 4);
    rolled.goal_z = rolled.radius * roll_between(dice, -4, 4);
    return rolled;
}

static throng_vec3 place(const gap *gap, float x, float y, float z)
{
    float c = cosf(gap->yaw), s = sinf(gap->yaw);
    return (throng_vec3){gap->centre.x + c * x + s * z, y, gap->centre.z + c * z - s * x};
}

static void add_box(throng_world *world, const gap *gap, throng_vec3 centre, throng_vec3 half, float turn)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    def.position = place(gap, centre.x, centre.y, centre.z);
    def.half_extents = half;
    def.rotation = throng_quat_of_yaw(gap->yaw + turn);
    assert_ok(throng_world_add_collider(world, &def, NULL));
}

// Adds the part of the barrier on one side of the gap, from `edge` outward.
static void add_jamb(throng_world *world, const gap *gap, float side, float edge, float depth)
{
    float half = gap->thickness / 2, x = 0;
    if (gap->kind == CORNERS) {
        // Two walls that are staggered, so that the gap is the diagonal between a corner of each.
        x = (float)side * (half + 0.6f * edge);
        edge *= 0.8f;
    } else if (gap->kind == WEDGE && side > 0) {
        add_box(world, gap, (throng_vec3){0, 1, edge + 1.41421356f * gap->radius},
                (throng_vec3){gap->radius, 2, gap->radius}, 0.7853982f);
        edge += gap->radius + half;
    } else if (gap->kind == PILLARS) {
        throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_CAPSULE);
        def.radius = fmaxf(gap->radius, 0.125f) + fminf(half, gap->radius) / 2;
        def.length = 8;
        def.position = place(gap, 0, 1, side * (edge + def.radius));
        assert_ok(throng_world_add_collider(world, &def, NULL));
        edge += def.radius;
    }
    if (gap->kind == WEDGE && side > 0)
        add_box(world, gap, (throng_vec3){0, 1, edge + depth - half}, (throng_vec3){gap->radius / 2, 2, depth}, 0);
    else
        add_box(world, gap, (throng_vec3){x, 1, side * (edge + depth)}, (throng_vec3){half, 2, depth}, 0);
}

static float room_size(const gap *gap) { return 6 * gap->radius + 1.5f + gap->thickness / 2; }

static throng_vec3 in_room(const gap *gap, float side)
{
    return place(gap, side * (gap->thickness + 4 * gap->radius + 1), 0, side < 0 ? gap->start_z : gap->goal_z);
}

static throng_world *world_with_gap(const gap *gap, float width, throng_archetype_id *body)
{
    throng_world_def world_def = small_world_def(4);
    throng_world *world = NULL;
    assert_ok(throng_world_create(&world_def, &world, NULL));
    throng_archetype_def def = throng_default_archetype_def();
    def.radius = gap->smallest_radius;
    assert_ok(throng_archetype_create(world, &def, body));
    def.radius = gap->radius;
    assert_ok(throng_archetype_create(world, &def, body));
    float room = room_size(gap), half = gap->thickness / 2;
    if (gap->kind == BRIDGE) {
        // The rooms are joined by a plank, over a chasm that is too wide to be a crack.
        half += gap->radius + 0.15f;
        for (int side = -1; side < 2; side += 2)
            add_box(world, gap, (throng_vec3){(float)side * (half + room / 2), -0.5f, 0},
                    (throng_vec3){room / 2, 0.5f, room}, 0);
        add_box(world, gap, (throng_vec3){0, -0.5f, 0}, (throng_vec3){half + 0.1f, 0.5f, width / 2}, 0);
    } else {
        add_box(world, gap, (throng_vec3){0, -0.5f, 0}, (throng_vec3){gap->thickness + room, 0.5f, room}, 0);
        for (int side = -1; side < 2; side += 2) add_jamb(world, gap, (float)side, width / 2, room / 2);
    }
    throng_bake_def bake = throng_default_bake_def();
    assert_ok(throng_world_bake(world, &bake));
    return world;
}

static bool has_route(const throng_world *world, const gap *gap)
{
    throng_field_def def = throng_default_field_def();
    def.radius = gap->radius;
    throng_field *field = NULL;
    throng_flow_sample sample = {.size = sizeof sample};
    assert_ok(throng_field_create(throng_world_surface(world), &def, &field, NULL));
    assert_ok(throng_field_build(field, in_room(gap, 1), NULL));
    assert_ok(throng_field_sample(field, in_room(gap, -1), &sample, NULL));
    throng_field_destroy(field);
    return sample.status == THRONG_FLOW_STATUS_FLOW;
}

static bool walks_through(throng_world *world, const gap *gap, throng_archetype_id body)
{
    throng_vec3 goal = in_room(gap, 1), start = in_room(gap, -1);
    add_destination(world, goal.x, goal.z);
    throng_spawn_def spawn = throng_default_spawn_def(body);
    throng_agent_id agent;
    assert_ok(throng_agent_spawn(world, &spawn, start, &agent));
    // It has the time to walk the whole way at a metre a second, and a little more.
    for (int steps = 0; (float)steps < 60 * (3 + 2 * gap->thickness + 16 * gap->radius); steps += 15) {
        run_steps(world, 15);
        throng_vec3 at = vec3_field(world, agent, THRONG_AGENT_POSITION);
        if ((at.x - gap->centre.x) * cosf(gap->yaw) - (at.z - gap->centre.z) * sinf(gap->yaw) >
            gap->thickness + gap->radius)
            return true;
    }
    return false;
}

// The tops of the walls do not count.
static bool ground_is_one_island(const throng_surface *surface)
{
    throng_cell cell = {.size = sizeof cell};
    for (int32_t i = 0, island = -1; throng_surface_read_cells(surface, i, 1, &cell, NULL) == THRONG_OK; i++) {
        if (cell.centre.y > 0.5f) continue;
        if (island >= 0 && cell.island != island) return false;
        island = cell.island;
    }
    return true;
}

static int32_t fault(const char *what, uint64_t seed, const gap *gap)
{
    fprintf(stderr, "seed %d %s: kind %d, radius %g (%g), thickness %g, yaw %g\n", (int)seed, what, gap->kind,
            (double)gap->radius, (double)gap->smallest_radius, (double)gap->thickness, (double)gap->yaw);
    return 1;
}

enum { SEEDS = 300 };

TEST(a_gap_a_tenth_of_a_metre_wider_than_a_body_is_routed_and_walked)
{
    int32_t faults = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        gap gap = roll_gap(&(dice){seed << 8});
        throng_archetype_id body;
        throng_world *world = world_with_gap(&gap, 2 * gap.radius + 0.1f, &body);
        if (!has_route(world, &gap))
            faults += fault("has no route", seed, &gap);
        else if (!walks_through(world, &gap, body))
            faults += fault("is not walked", seed, &gap);
        else if (!ground_is_one_island(throng_world_surface(world)))
            faults += fault("has stray islands", seed, &gap);
        throng_world_destroy(world);
    }
    assert_int_equal(faults, 0);
}

TEST(a_gap_narrower_than_a_body_has_no_route)
{
    int32_t faults = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        gap gap = roll_gap(&(dice){seed << 8});
        throng_archetype_id body;
        // Walls are exact to about a hundredth of a cell.
        throng_world *world = world_with_gap(&gap, 2 * gap.radius - fmaxf(0.03f * gap.radius, 0.005f), &body);
        if (has_route(world, &gap)) faults += fault("has a route", seed, &gap);
        throng_world_destroy(world);
    }
    assert_int_equal(faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_a_tenth_of_a_metre_wider_than_a_body_is_routed_and_walked),
        cmocka_unit_test(a_gap_narrower_than_a_body_has_no_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
