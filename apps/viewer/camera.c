// Fits the camera to a box, and converts between points of the world and pixels.
#include "camera.h"

#define FIELD_OF_VIEW_DEG 40.0f
#define MIN_DISTANCE 2.0f
#define MAX_DISTANCE 40000.0f
// The least height of the top-down camera above its focus, in metres.
#define MIN_TOP_DOWN_HEIGHT 300.0f

static float tan_half_fov(void) { return tanf(FIELD_OF_VIEW_DEG * DEGREE / 2); }

void camera_clamp(camera *self)
{
    self->focus = clamp_to_world(self->focus);
    self->pitch = clamped(self->pitch, 3 * DEGREE, 88 * DEGREE);
    self->distance = clamped(self->distance, MIN_DISTANCE, MAX_DISTANCE);
}

void camera_fit_box(camera *self, vec3 min, vec3 max, float aspect)
{
    self->focus = lerp3(min, max, 0.5f);
    self->focus.y = min.y;
    viewport axes = camera_viewport(self, aspect, 1, 0);
    self->distance = 12;
    for (int corner = 0; corner < 8; corner++) {
        vec3 point =
            sub(v3(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z), self->focus);
        float needed =
            1.08f * fmaxf(fabsf(dot(point, axes.right)) / aspect, fabsf(dot(point, axes.up))) / tan_half_fov();
        self->distance = fmaxf(self->distance, needed - (self->top_down ? 0 : dot(point, axes.forward)));
    }
    camera_clamp(self);
}

viewport camera_viewport(const camera *self, float width, float height, float top)
{
    float pixel_angle = 2 * tan_half_fov() / height,
          eye_distance = self->top_down ? fmaxf(self->distance, MIN_TOP_DOWN_HEIGHT) : self->distance;
    vec3 back = self->top_down ? v3(0, 1, 0)
                               : offset_y(scaled(yaw_to_direction(self->yaw), cosf(self->pitch)), sinf(self->pitch));
    viewport result = {.eye = add_scaled(self->focus, back, eye_distance),
                       .forward = scaled(back, -1),
                       .right = self->top_down ? v3(1, 0, 0) : yaw_to_direction(self->yaw + PI / 2),
                       .focus = self->focus,
                       .width = width,
                       .height = height,
                       .top = top,
                       .distance = self->distance,
                       .pixel_size = self->top_down ? pixel_angle * self->distance : 0,
                       .pixel_growth = self->top_down ? 0 : pixel_angle,
                       .cut_height = INFINITY};
    result.up = cross(result.right, result.forward);
    throng_camera_def def = throng_default_camera_def(result.eye, self->focus);
    def.orthographic = self->top_down;
    def.field_of_view_deg = FIELD_OF_VIEW_DEG;
    def.height = pixel_angle * height * self->distance;
    def.aspect = clamped(width / height, 0.01f, 100);
    def.near_distance = self->distance / 20;
    def.far_distance = self->top_down ? 2 * eye_distance : 8 * eye_distance + 400;
    throng_camera_view(&def, &result.view, NULL);
    return result;
}

bool viewport_project(const viewport *self, vec3 point, throng_pixel *pixel)
{
    float size = viewport_pixel_size_at(self, point);
    vec3 from_eye = sub(point, self->eye);
    *pixel = (throng_pixel){self->width / 2 + dot(from_eye, self->right) / size,
                            self->height / 2 - dot(from_eye, self->up) / size};
    return size > 1e-6f;
}

ray viewport_ray(const viewport *self, throng_pixel pixel)
{
    vec3 offset = add_scaled(scaled(self->right, pixel.x - self->width / 2), self->up, self->height / 2 - pixel.y);
    return (ray){add_scaled(self->eye, offset, self->pixel_size),
                 normalized(add_scaled(self->forward, offset, self->pixel_growth))};
}

vec3 ray_at_height(ray line, float height)
{
    vec3 point =
        add_scaled(line.origin, line.direction, fabsf(line.origin.y - height) / fmaxf(-line.direction.y, 0.02f));
    return v3(clamped(point.x, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE), height,
              clamped(point.z, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE));
}
