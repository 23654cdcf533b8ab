// Turns objects' outlines into lines, translucent shapes and labels.
#include "outlines.h"

// How far an area floats over the ground, in metres.
#define AREA_LIFT 0.04f

void outline_draw(const scene_object *object, float width, uint32_t colour, shapes *into)
{
    if (object->radius > 0) {
        shapes_circle(into, object->foot, object->radius, width, colour);
        return;
    }
    transform pose = yaw_transform(object->foot, object->yaw);
    vec3 half = object->half_extents, corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = transform_point(pose, v3(i < 2 ? half.x : -half.x, 0, i % 3 ? half.z : -half.z));
    for (int i = 0; i < 4; i++) {
        vec3 corner = corners[i], next = corners[(i + 1) % 4];
        shapes_line(into, corner, next, width, colour);
        if (half.y == 0) continue;
        shapes_line(into, corner, offset_y(corner, 2 * half.y), width, colour);
        shapes_line(into, offset_y(corner, 2 * half.y), offset_y(next, 2 * half.y), width, colour);
    }
}

void outline_draw_filled(const scene_object *object, uint32_t colour, shapes *into)
{
    uint32_t fill = faded(colour, 0.16f);
    vec3 centre = offset_y(object->foot, object->half_extents.y + AREA_LIFT);
    if (object->radius > 0)
        mesh_ring(&into->translucent, centre, (throng_range){0, object->radius}, fill, fill);
    else
        mesh_box(&into->translucent, yaw_transform(centre, object->yaw), object->half_extents, fill, fill);
    outline_draw(object, 2, colour, into);
}

void outline_label(const scene_object *object, vec3 away, const char *text, uint32_t colour, shapes *into)
{
    vec3 half = object->half_extents;
    float to_rim = half.y > 0           ? 0
                   : object->radius > 0 ? object->radius
                                        : fminf(half.x / (fabsf(away.x) + 1e-6f), half.z / (fabsf(away.z) + 1e-6f));
    vec3 at = add_scaled(offset_y(object->foot, 2 * half.y), away, to_rim);
    shapes_label(into, at, at, text, colour);
}
