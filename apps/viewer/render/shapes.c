// Builds the triangles, lines and labels of simple shapes.
#include "render/shapes.h"

enum { RING_SIDES = 40, MAX_LABELS = 400 };

void mesh_polygon(mesh *self, const vec3 *corners, int32_t count, uint32_t colour)
{
    for (int32_t i = 2; i < count; i++) {
        LIST_RESERVE(*self, self->count + 3);
        const int32_t triangle[] = {0, i - 1, i};
        for (int k = 0; k < 3; k++) self->items[self->count++] = (vertex){corners[triangle[k]], rgba_of(colour)};
    }
}

void mesh_box(mesh *self, transform pose, vec3 half_extents, uint32_t top, uint32_t sides)
{
    // A corner's bits are its X, Y and Z.
    static const int faces[6][4] = {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    vec3 corners[8], half = half_extents;
    for (int i = 0; i < 8; i++)
        corners[i] =
            transform_point(pose, v3(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z));
    for (int i = 0; i < 6; i++) {
        const int *face = faces[i];
        mesh_polygon(self, (vec3[]){corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]]}, 4,
                     i ? sides : top);
    }
}

void mesh_capsule(mesh *self, transform pose, float radius, float length, int sides, uint32_t colour)
{
    // The equator comes twice, with the cylinder between.
    int quarter = (sides + 3) / 4;
    for (int band = -quarter - 1; band < quarter; band++)
        for (int side = 0; side < sides; side++) {
            vec3 corners[4];
            for (int i = 0; i < 4; i++) {
                int ring = band + i / 2, step = side + (i == 1 || i == 2);
                float latitude = PI / 2 * (float)(ring < 0 ? ring + 1 : ring) / (float)quarter;
                vec3 out = scaled(yaw_to_direction(2 * PI * (float)step / (float)sides), radius * cosf(latitude));
                corners[i] =
                    transform_point(pose, offset_y(out, radius * sinf(latitude) + (ring < 0 ? -length : length) / 2));
            }
            mesh_polygon(self, corners, 4, colour);
        }
}

void mesh_ring(mesh *self, vec3 centre, throng_range radii, uint32_t inner, uint32_t outer)
{
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int side = 0; side < RING_SIDES; side++)
        for (int i = 0; i < 6; i++) {
            vec3 direction = yaw_to_direction(2 * PI * (float)(side + corners[i][0]) / RING_SIDES);
            bool out = corners[i][1];
            LIST_ADD(*self, (vertex){add_scaled(centre, direction, out ? radii.max : radii.min),
                                     rgba_of(out ? outer : inner)});
        }
}

void shapes_clear(shapes *self)
{
    self->solids.count = self->translucent.count = self->lines.count = self->labels.count = self->figures.count = 0;
    self->level_lines.count = self->marks.count = 0;
    self->dims_crowd = false;
}

void shapes_free(shapes *self)
{
    free(self->solids.items);
    free(self->translucent.items);
    free(self->lines.items);
    free(self->labels.items);
    free(self->figures.items);
    free(self->level_lines.items);
    free(self->marks.items);
}

void shapes_line(shapes *self, vec3 from, vec3 to, float width, uint32_t colour)
{
    LIST_ADD(self->lines, (line){from, rgba_of(colour), to, width});
}

void shapes_arc(shapes *self, vec3 centre, float radius, throng_range yaws, float width, uint32_t colour)
{
    int segments = 1 + (int)((yaws.max - yaws.min) * clamped(3 + radius, 3, 16));
    vec3 last = add_scaled(centre, yaw_to_direction(yaws.min), radius);
    for (int i = 1; i <= segments; i++) {
        vec3 next =
            add_scaled(centre, yaw_to_direction(yaws.min + (yaws.max - yaws.min) * (float)i / (float)segments), radius);
        shapes_line(self, last, next, width, colour);
        last = next;
    }
}

void shapes_circle(shapes *self, vec3 centre, float radius, float width, uint32_t colour)
{
    shapes_arc(self, centre, radius, (throng_range){0, 2 * PI}, width, colour);
}

void shapes_label(shapes *self, vec3 at, vec3 from, const char *text, uint32_t colour)
{
    label new_label = {at, from, colour, ""};
    (void)snprintf(new_label.text, sizeof new_label.text, "%s", text);
    if (*text && self->labels.count < MAX_LABELS) LIST_ADD(self->labels, new_label);
}

void shapes_mark(shapes *self, throng_agent_id agent, uint8_t mark)
{
    while (self->marks.count <= agent.index) LIST_ADD(self->marks, 0);
    self->marks.items[agent.index] |= mark;
}
