// Adds the colliders of a node to a world, and remembers where they came from.
#include "level/shapes.h"

#include <math.h>

bool choose_layer(collider_source *source, gd_value physics_layers)
{
    uint32_t layers = (uint32_t)(gd_to_int(physics_layers) & gd_to_int(source->world->level.mask));
    if (!layers) return false;
    for (source->layer = 0; !(layers >> source->layer & 1);) source->layer++;
    // The last layer is kept for what moves, so a static body there goes on the one before.
    source->layer = source->moves ? MOVING_LAYER : source->layer - (source->layer == MOVING_LAYER);
    return true;
}

void widen_bounds(level_collider *collider, throng_vec3 point)
{
    collider->min = (throng_vec3){fminf(collider->min.x, point.x), fminf(collider->min.y, point.y),
                                  fminf(collider->min.z, point.z)};
    collider->max = (throng_vec3){fmaxf(collider->max.x, point.x), fmaxf(collider->max.y, point.y),
                                  fmaxf(collider->max.z, point.z)};
}

level_collider empty_bounds(void)
{
    return (level_collider){.min = {INFINITY, INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY, -INFINITY}};
}

// A transform without its scale.
static gd_transform3d rigid_part(const gd_transform3d *transform)
{
    gd_transform3d rigid = *transform;
    throng_quat rotation = rotation_of(transform);
    gd_value quaternion = gd_from_bytes(GD_QUATERNION, &rotation);
    gd_to_bytes(gd_construct(GD_BASIS, &quaternion, 1), GD_BASIS, rigid.rows, sizeof rigid.rows);
    return rigid;
}

uint64_t hash_numbers(uint64_t hash, const float *numbers, size_t count)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15; // 2^64 over the golden ratio
    const float steps_per_unit = 128, largest = 1e9f;
    for (size_t i = 0; i < count; i++) {
        hash += fabsf(numbers[i]) < largest ? (uint64_t)llroundf(numbers[i] * steps_per_unit) : UINT32_MAX;
        hash = (hash ^ hash >> 29) * multiplier + 1;
    }
    return hash;
}

static uint64_t hash_collider(const throng_collider_def *def, const level_collider *collider)
{
    throng_vec3 min = collider->min, max = collider->max;
    const float outline[] = {(float)def->shape, (float)def->layer, min.x,          min.y, min.z, max.x, max.y, max.z,
                             def->rotation.x,   def->rotation.y,   def->rotation.z};
    uint64_t hash = hash_numbers(0, outline, COUNT_OF(outline));
    if (def->vertices) hash = hash_numbers(hash, (const float *)def->vertices, 3 * (size_t)def->vertex_count);
    if (def->heights) hash = hash_numbers(hash, def->heights, (size_t)def->columns * (size_t)def->rows);
    return hash;
}

static void register_collider(const collider_source *source, throng_collider_def *def, level_collider collider,
                              const gd_transform3d *pose)
{
    world_node *world = source->world;
    def->layer = source->layer;
    if (throng_world_add_collider(world->sim, def, &collider.id) != THRONG_OK) {
        gd_error("a shape of %s is left out of the level: %s.", gd_to_text(gd_call(source->node, "get_path")),
                 throng_world_error(world->sim)->message);
        return;
    }
    collider.node = gd_id_of(source->node);
    collider.hash = hash_collider(def, &collider);
    collider.moves = source->moves;
    if (source->moves) {
        collider.placed = global_transform_of(source->node);
        gd_transform3d to_body =
                           transform_of(gd_call(gd_from_bytes(GD_TRANSFORM3D, &collider.placed), "affine_inverse")),
                       rigid = rigid_part(pose);
        collider.local = multiply_transforms(&to_body, &rigid);
        world->level.moving_count++;
    }
    GD_APPEND(world->level.colliders, collider);
    world_set_owner(world, (throng_ref){THRONG_KIND_COLLIDER, collider.id.index, collider.id.generation},
                    collider.node);
}

static bool is_flattened(const gd_transform3d *transform)
{
    return gd_to_float(gd_call(gd_from_bytes(GD_BASIS, transform->rows), "determinant")) == 0;
}

void add_collider(const collider_source *source, throng_collider_def *def, const gd_transform3d *transform,
                  throng_vec3 reach)
{
    if (is_flattened(transform)) return;
    def->position = transform->origin;
    def->rotation = rotation_of(transform);
    // Rounding in a rotation must not make an even scale look uneven, which would turn a sphere into triangles.
    throng_vec3 scale = gd_to_vector3(gd_call(gd_from_bytes(GD_BASIS, transform->rows), "get_scale"));
    const float tolerance = 1e-4f;
    if (fabsf(scale.y - scale.x) + fabsf(scale.z - scale.x) < tolerance * fabsf(scale.x))
        scale.y = scale.z = scale.x = fabsf(scale.x - 1) < tolerance ? 1 : scale.x;
    def->scale = (throng_vec3){def->scale.x * scale.x, def->scale.y * scale.y, def->scale.z * scale.z};
    level_collider collider = empty_bounds();
    for (int corner = 0; corner < 8; corner++)
        widen_bounds(&collider, transform_point(transform, (throng_vec3){corner & 1 ? reach.x : -reach.x,
                                                                         corner & 2 ? reach.y : -reach.y,
                                                                         corner & 4 ? reach.z : -reach.z}));
    register_collider(source, def, collider, transform);
}

void add_vertex_collider(const collider_source *source, throng_collider_def *def, const gd_transform3d *transform,
                         const throng_vec3 *vertices, int32_t count)
{
    if (count == 0 || is_flattened(transform)) return;
    gd_transform3d pose = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, transform->origin}, linear = *transform;
    linear.origin = (throng_vec3){0};
    throng_vec3 *turned = gd_scratch((size_t)count, sizeof *turned);
    level_collider collider = empty_bounds();
    for (int32_t i = 0; i < count; i++) {
        turned[i] = transform_point(&linear, vertices[i]);
        widen_bounds(&collider, transform_point(&pose, turned[i]));
    }
    def->position = pose.origin;
    def->vertices = turned;
    def->vertex_count = count;
    register_collider(source, def, collider, &pose);
}
