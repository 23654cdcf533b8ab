#include "render/shapes.h"

enum { RING_SIDES = 40, MOST_LABELS = 400 };

placing upright(vec3 position, float yaw) { return (placing){position, {0, sinf(yaw / 2), 0, cosf(yaw / 2)}}; }

void mesh_polygon(mesh *self, const vec3 *corners, int32_t count, uint32_t colour)
{
    for (int32_t i = 2; i < count; i++) {
        LIST_RESERVE(*self, self->count + 3);
        const int32_t triangle[] = {0, i - 1, i};
        for (int k = 0; k < 3; k++) self->items[self->count++] = (vertex){corners[triangle[k]], rgba_of(colour)};
    }
}

void mesh_box(mesh *self, placing at, vec3 half_extents, uint32_t top, uint32_t sides)
{
    // A corner's bits are its X, Y and Z.
    static const int faces[6][4] = {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    vec3 corners[8], h = half_extents;
    for (int i = 0; i < 8; i++) corners[i] = placed(at, v3(i & 1 ? h.x : -h.x, i & 2 ? h.y : -h.y, i & 4 ? h.z : -h.z));
    for (int i = 0; i < 6; i++) {
        const int *face = faces[i];
        mesh_polygon(self, (vec3[]){corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]]}, 4,
                     i ? sides : top);
    }
}

void mesh_capsule(mesh *self, placing at, float radius, float length, int sides, uint32_t colour)
{
    // The equator comes twice, with the cylinder between.
    int quarter = (sides + 3) / 4;
    for (int band = -quarter - 1; band < quarter; band++)
        for (int side = 0; side < sides; side++) {
            vec3 corners[4];
            for (int i = 0; i < 4; i++) {
                int ring = band + i / 2, step = side + (i == 1 || i == 2);
                float latitude = PI / 2 * (float)(ring < 0 ? ring + 1 : ring) / (float)quarter;
                vec3 out = scaled(way_of_yaw(2 * PI * (float)step / (float)sides), radius * cosf(latitude));
                corners[i] = placed(at, raised(out, radius * sinf(latitude) + (ring < 0 ? -length : length) / 2));
            }
            mesh_polygon(self, corners, 4, colour);
        }
}

void mesh_ring(mesh *self, vec3 centre, throng_range radii, uint32_t inner, uint32_t outer)
{
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int side = 0; side < RING_SIDES; side++)
        for (int i = 0; i < 6; i++) {
            vec3 way = way_of_yaw(2 * PI * (float)(side + corners[i][0]) / RING_SIDES);
            bool out = corners[i][1];
            LIST_ADD(*self, (vertex){along(centre, way, out ? radii.max : radii.min), rgba_of(out ? outer : inner)});
        }
}

void shapes_clear(shapes *self)
{
    self->solids.count = self->glass.count = self->lines.count = self->labels.count = self->actors.count = 0;
    self->level_lines.count = self->marks.count = 0;
    self->dims_crowd = false;
}

void shapes_free(shapes *self)
{
    free(self->solids.items);
    free(self->glass.items);
    free(self->lines.items);
    free(self->labels.items);
    free(self->actors.items);
    free(self->level_lines.items);
    free(self->marks.items);
}

void shapes_line(shapes *self, vec3 from, vec3 to, float width, uint32_t colour)
{
    LIST_ADD(self->lines, (line){from, rgba_of(colour), to, width});
}

void shapes_arc(shapes *self, vec3 centre, float radius, throng_range yaws, float width, uint32_t colour)
{
    int pieces = 1 + (int)((yaws.max - yaws.min) * clamped(3 + radius, 3, 16));
    vec3 last = along(centre, way_of_yaw(yaws.min), radius);
    for (int i = 1; i <= pieces; i++) {
        vec3 next = along(centre, way_of_yaw(yaws.min + (yaws.max - yaws.min) * (float)i / (float)pieces), radius);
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
    label made = {at, from, colour, ""};
    (void)snprintf(made.text, sizeof made.text, "%s", text);
    if (*text && self->labels.count < MOST_LABELS) LIST_ADD(self->labels, made);
}

void shapes_mark(shapes *self, throng_agent_id agent, uint8_t mark)
{
    while (self->marks.count <= agent.index) LIST_ADD(self->marks, 0);
    self->marks.items[agent.index] |= mark;
}
