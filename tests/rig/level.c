// Levels for a rig.
#include "rig/rig.h"

#define WALL_HEIGHT 3

void rig_bake(rig *rig)
{
    throng_bake_def bake = throng_default_bake_def();
    if (rig->clearance > 0) bake.clearance_radius = rig->clearance;
    rig_must(rig, throng_world_bake(rig->world, &bake));
}

static void take_plan(rig *rig, plan plan)
{
    if (rig->plan.tiles) rig_must(rig, throng_world_remove_collider(rig->world, rig->collider));
    free(rig->plan.tiles);
    rig->plan = plan;
}

void rig_build(rig *rig, plan plan)
{
    take_plan(rig, plan);
    rig_must(rig, plan_add_to_world(&plan, &rig->frame, rig->world, &rig->collider));
    rig_bake(rig);
}

// Its vertices are from the frame's origin.
typedef struct mesh {
    frame frame;
    throng_vec3 *vertices;
    uint32_t *indices;
    int32_t quads;
} mesh;

static mesh mesh_start(const rig *rig, int most_quads)
{
    return (mesh){{rig->frame.x_axis, rig->frame.z_axis, ORIGIN},
                  allocate(4 * most_quads, sizeof(throng_vec3)),
                  allocate(6 * most_quads, sizeof(uint32_t)),
                  0};
}

// Corners that run from +Z toward +X face up.
static void add_quad(mesh *mesh, const point corners[4], const double heights[4])
{
    static const uint32_t order[] = {0, 1, 2, 0, 2, 3};
    bool mirrored = mesh->frame.x_axis.x * mesh->frame.z_axis.z < mesh->frame.x_axis.z * mesh->frame.z_axis.x;
    for (int i = 0; i < 4; i++) {
        mesh->vertices[4 * mesh->quads + i] = frame_to_world(&mesh->frame, corners[i]);
        mesh->vertices[4 * mesh->quads + i].y = (float)heights[i];
    }
    for (int i = 0; i < 6; i++)
        mesh->indices[6 * mesh->quads + i] = 4 * (uint32_t)mesh->quads + order[mirrored ? 5 - i : i];
    mesh->quads++;
}

static void add_slope(mesh *mesh, box area, double first, double second)
{
    add_quad(
        mesh,
        (point[]){
            {area.min_x, area.min_z}, {area.min_x, area.max_z}, {area.max_x, area.max_z}, {area.max_x, area.min_z}},
        (double[]){first, first, second, second});
}

static throng_collider_id mesh_finish(rig *rig, mesh *mesh)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_MESH);
    def.position = frame_to_world(&rig->frame, ORIGIN);
    def.vertices = mesh->vertices;
    def.indices = mesh->indices;
    def.vertex_count = 4 * mesh->quads;
    def.triangle_count = 2 * mesh->quads;
    throng_collider_id id = {0};
    rig_must(rig, throng_world_add_collider(rig->world, &def, &id));
    free(mesh->vertices);
    free(mesh->indices);
    return id;
}

static bool is_open(const plan *plan, int column, int row)
{
    return column >= 0 && row >= 0 && column < plan->columns && row < plan->rows &&
           plan->tiles[row * plan->columns + column] != THRONG_TILE_SOLID;
}

// Ground lies under all of it, and the walls are hollow, as a modeller would leave them.
void rig_build_mesh(rig *rig, plan plan)
{
    static const point corners[] = {{1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}};
    take_plan(rig, plan);
    mesh mesh = mesh_start(rig, 4 * plan.columns * plan.rows + 1);
    add_slope(&mesh, (box){plan.corner.x, plan.corner.z, plan.corner.x + plan.columns, plan.corner.z + plan.rows}, 0,
              0);
    for (int tile = 0; tile < plan.columns * plan.rows; tile++) {
        int column = tile % plan.columns, row = tile / plan.columns;
        point at = point_add(plan.corner, (point){column, row});
        for (int side = 0; side < 4 && is_open(&plan, column, row); side++) {
            if (is_open(&plan, column + (side == 0) - (side == 2), row + (side == 1) - (side == 3))) continue;
            point from = point_add(at, corners[side]), to = point_add(at, corners[side + 1]);
            add_quad(&mesh, (point[]){from, to, to, from}, (double[]){0, 0, WALL_HEIGHT, WALL_HEIGHT});
        }
    }
    rig->collider = mesh_finish(rig, &mesh);
    rig->clearance = throng_default_archetype_def().radius;
    rig_bake(rig);
}

void rig_ramp(rig *rig, box area, double height_at_min_x, double height_at_max_x)
{
    mesh mesh = mesh_start(rig, 1);
    add_slope(&mesh, area, height_at_min_x, height_at_max_x);
    mesh_finish(rig, &mesh);
}

throng_collider_id rig_collider(rig *rig, throng_collider_def def, point at, double height)
{
    def.position = frame_to_world(&rig->frame, at);
    def.position.y = (float)height;
    def.rotation = throng_quat_of_yaw((float)atan2(rig->frame.z_axis.x, rig->frame.z_axis.z));
    throng_collider_id id = {0};
    rig_must(rig, throng_world_add_collider(rig->world, &def, &id));
    return id;
}

throng_collider_id rig_box(rig *rig, box area, double low, double high)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    def.half_extents = (throng_vec3){(float)(area.max_x - area.min_x) / 2, (float)(high - low) / 2,
                                     (float)(area.max_z - area.min_z) / 2};
    return rig_collider(rig, def, (point){(area.min_x + area.max_x) / 2, (area.min_z + area.max_z) / 2},
                        (low + high) / 2);
}
