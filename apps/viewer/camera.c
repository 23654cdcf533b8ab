#include "camera.h"

#define FIELD_OF_VIEW_DEG 40.0f
#define NEAREST 2.0f
#define FURTHEST 40000.0f
// How far above its focus a camera without perspective is, at least.
#define CEILING 300.0f

static float half_tangent(void) { return tanf(FIELD_OF_VIEW_DEG * DEGREE / 2); }

void camera_limit(camera *self)
{
    vec3 limit = v3(THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    self->focus = least_of(most_of(self->focus, scaled(limit, -1)), limit);
    self->pitch = clamped(self->pitch, 3 * DEGREE, 88 * DEGREE);
    self->distance = clamped(self->distance, NEAREST, FURTHEST);
}

void camera_frame(camera *self, vec3 min, vec3 max, float aspect)
{
    self->focus = between(min, max, 0.5f);
    self->focus.y = min.y;
    lens axes = lens_of(self, aspect, 1);
    self->distance = 12;
    for (int corner = 0; corner < 8; corner++) {
        vec3 at =
            sub(v3(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z), self->focus);
        float reach = 1.08f * fmaxf(fabsf(dot(at, axes.right)) / aspect, fabsf(dot(at, axes.up))) / half_tangent();
        self->distance = fmaxf(self->distance, reach - (self->top_down ? 0 : dot(at, axes.forward)));
    }
    camera_limit(self);
}

lens lens_of(const camera *self, float width, float height)
{
    float spread = 2 * half_tangent() / height, away = self->top_down ? fmaxf(self->distance, CEILING) : self->distance;
    vec3 back =
        self->top_down ? v3(0, 1, 0) : raised(scaled(way_of_yaw(self->yaw), cosf(self->pitch)), sinf(self->pitch));
    lens made = {.eye = along(self->focus, back, away),
                 .forward = scaled(back, -1),
                 .right = self->top_down ? v3(1, 0, 0) : way_of_yaw(self->yaw + PI / 2),
                 .focus = self->focus,
                 .width = width,
                 .height = height,
                 .distance = self->distance,
                 .pixel_size = self->top_down ? spread * self->distance : 0,
                 .pixel_growth = self->top_down ? 0 : spread};
    made.up = cross(made.right, made.forward);
    throng_camera_def def = throng_default_camera_def(made.eye, self->focus);
    def.orthographic = self->top_down;
    def.field_of_view_deg = FIELD_OF_VIEW_DEG;
    def.height = spread * height * self->distance;
    def.aspect = clamped(width / height, 0.01f, 100);
    def.near_distance = self->distance / 20;
    def.far_distance = self->top_down ? 2 * away : 8 * away + 400;
    throng_camera_view(&def, &made.view, NULL);
    return made;
}

bool lens_project(const lens *self, vec3 point, throng_pixel *pixel)
{
    float size = lens_pixel_at(self, point);
    vec3 seen = sub(point, self->eye);
    *pixel =
        (throng_pixel){self->width / 2 + dot(seen, self->right) / size, self->height / 2 - dot(seen, self->up) / size};
    return size > 1e-6f;
}

ray lens_ray(const lens *self, throng_pixel pixel)
{
    vec3 aside = along(scaled(self->right, pixel.x - self->width / 2), self->up, self->height / 2 - pixel.y);
    return (ray){along(self->eye, aside, self->pixel_size), unit(along(self->forward, aside, self->pixel_growth))};
}

vec3 ray_at_height(ray line, float height)
{
    vec3 at = along(line.from, line.way, fabsf(line.from.y - height) / fmaxf(-line.way.y, 0.02f));
    return v3(clamped(at.x, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE), height,
              clamped(at.z, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE));
}
