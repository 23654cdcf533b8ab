// Casts the pointer's ray against the level, the agents, the targets and the objects' outlines.
#include "picking.h"

#include "world_helpers.h"

// How far off a click may be, in the window's units.
#define PICK_TOLERANCE 12.0f
// How far from its centre an area may reach on screen and still be picked anywhere inside, likewise.
#define SMALL_AREA 90.0f
// How many metres a point is moved to reach walkable ground.
#define SNAP_DISTANCE 12.0f

ray pick_ray(const viewport *viewport, throng_pixel at)
{
    return viewport_ray(viewport, (throng_pixel){at.x, at.y - viewport->top});
}

// A query along the pointer's ray, from below the cutaway, as far as the camera sees and within the world's limits.
static throng_query_def ray_query(const viewport *viewport, throng_pixel at)
{
    ray line = pick_ray(viewport, at);
    if (line.origin.y > viewport->cut_height) line.origin = ray_at_height(line, viewport->cut_height);
    throng_query_def def = throng_default_query_def(THRONG_QUERY_FIRST_HIT, clamp_to_world(line.origin));
    def.to = clamp_to_world(add_scaled(line.origin, line.direction, 4 * viewport->distance + 400));
    return def;
}

static throng_hit first_hit(const throng_world *world, const throng_query_def *def)
{
    throng_hit hit = {.size = sizeof hit};
    int32_t count = 0;
    throng_world_query(world, def, &hit, 1, &count, NULL);
    return count ? hit : (throng_hit){0};
}

vec3 pick_ground(const throng_world *world, const viewport *viewport, throng_pixel at)
{
    throng_query_def line = ray_query(viewport, at);
    throng_cast_def def = throng_default_cast_def(line.from, line.to);
    throng_collider_hit hit = {.size = sizeof hit};
    throng_world_cast_colliders(world, &def, &hit, NULL);
    return hit.collider.generation ? hit.point : ray_at_height(pick_ray(viewport, at), 0);
}

vec3 pick_walkable(const throng_world *world, const viewport *viewport, throng_pixel at)
{
    vec3 ground = pick_ground(world, viewport, at), nearest;
    const throng_surface *surface = throng_world_surface(world);
    bool is_near =
        surface && throng_surface_nearest_point(surface, ground, 0, SNAP_DISTANCE, &nearest, NULL) == THRONG_OK;
    return is_near ? nearest : ground;
}

// The queries use drawn positions, since those are what the user aimed at.
throng_agent_id pick_agent(const throng_world *world, const viewport *viewport, throng_pixel at)
{
    throng_query_def def = ray_query(viewport, at);
    def.positions = THRONG_POSITIONS_DRAWN;
    def.collider_mask = UINT32_MAX;
    throng_hit hit = first_hit(world, &def);
    if (hit.what.kind == THRONG_KIND_AGENT) return throng_ref_agent(hit.what);
    def = throng_default_query_def(THRONG_QUERY_NEAREST, pick_ground(world, viewport, at));
    def.positions = THRONG_POSITIONS_DRAWN;
    def.radius = PICK_TOLERANCE * viewport_pixel_size_at(viewport, def.from);
    return throng_ref_agent(first_hit(world, &def).what);
}

throng_ref pick_obstacle(const throng_world *world, const viewport *viewport, throng_pixel at)
{
    throng_query_def def = ray_query(viewport, at);
    def.mask = 0;
    def.collider_mask = UINT32_MAX;
    return first_hit(world, &def).what;
}

// A round target is tested at five points up its height, and the nearest on screen wins. A box is hit on its top face.
throng_ref pick_target(const throng_world *world, const viewport *viewport, float lag, throng_pixel at)
{
    ref_list targets = {0};
    list_entities(world, THRONG_KIND_TARGET, &targets);
    throng_ref found = {0};
    float nearest = 1;
    for (size_t i = 0; i < targets.count; i++) {
        throng_target_def def;
        if (!get_drawn_target(world, ID_OF(target, targets.items[i]), lag, &def)) continue;
        vec3 on_top = sub(ray_at_height(pick_ray(viewport, at), def.position.y + (def.destination ? 0 : def.height)),
                          def.position);
        vec3 local = transform_point(yaw_transform(v3(0, 0, 0), -def.yaw), on_top);
        if (!found.kind && fabsf(local.x) < def.half_width && fabsf(local.z) < def.half_depth) found = targets.items[i];
        float tolerance =
            fmaxf(PICK_TOLERANCE, fminf(def.radius, 0.5f) / viewport_pixel_size_at(viewport, def.position));
        for (int sample = 0; sample <= 4; sample++) {
            throng_pixel pixel;
            if (!viewport_project(
                    viewport, offset_y(def.position, (def.destination ? FLAG_HEIGHT : def.height) * (float)sample / 4),
                    &pixel))
                continue;
            float miss = hypotf(pixel.x - at.x, pixel.y + viewport->top - at.y) / tolerance;
            if (miss < nearest) nearest = miss, found = targets.items[i];
        }
    }
    free(targets.items);
    return found;
}

// How far along a ray it enters an object's box, grown by a margin; or INFINITY if it misses. This is the slab test.
static float distance_to_box(ray line, const scene_object *object, float margin)
{
    transform unturn = yaw_transform(v3(0, 0, 0), -object->yaw);
    vec3 from = transform_point(unturn, sub(line.origin, offset_y(object->foot, object->half_extents.y))),
         along = transform_point(unturn, line.direction), half = object->half_extents;
    const float axes[3][3] = {{from.x, along.x, half.x}, {from.y, along.y, half.y}, {from.z, along.z, half.z}};
    float enter = 0, leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        float speed = copysignf(fmaxf(fabsf(axes[i][1]), 1e-9f), axes[i][1]), middle = -axes[i][0] / speed,
              reach = (axes[i][2] + margin) / fabsf(speed);
        enter = fmaxf(enter, middle - reach);
        leave = fminf(leave, middle + reach);
    }
    return enter <= leave ? enter : INFINITY;
}

// The size of an area in metres if the ray picks it, or else INFINITY.
static float size_if_picked(ray line, const scene_object *area, float pixel)
{
    vec3 offset = sub(ray_at_height(line, area->foot.y), area->foot), half = area->half_extents;
    float outside = area->radius > 0 ? vec3_length(offset) - area->radius
                                     : fmaxf(fabsf(offset.x) - half.x, fabsf(offset.z) - half.z),
          size = fmaxf(area->radius, fmaxf(half.x, half.z));
    bool is_picked = fabsf(outside) < PICK_TOLERANCE * pixel || (outside < 0 && size < SMALL_AREA * pixel);
    return is_picked ? size : INFINITY;
}

scene_object pick_object(const object_list *objects, const viewport *viewport, throng_pixel at)
{
    ray line = pick_ray(viewport, at);
    scene_object box = {0}, area = {0};
    float nearest = INFINITY, smallest = INFINITY;
    for (size_t i = 0; i < objects->count; i++) {
        const scene_object *object = &objects->items[i];
        float pixel = viewport_pixel_size_at(viewport, object->foot);
        if (object->foot.y >= viewport->cut_height) continue;
        if (object->half_extents.y > 0) {
            float distance = distance_to_box(line, object, PICK_TOLERANCE / 3 * fmaxf(pixel, 0));
            if (distance < nearest) nearest = distance, box = *object;
        } else {
            float size = size_if_picked(line, object, pixel);
            if (size < smallest) smallest = size, area = *object;
        }
    }
    return box.ref.kind ? box : area;
}
