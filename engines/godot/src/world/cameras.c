// The cameras: they tell spawners and the recycler what is in sight, and keep the agents near them at full detail.
#include "world/world.h"

gd_value world_cameras(const world_node *world)
{
    gd_value cameras = gd_empty(GD_ARRAY), viewport = gd_call(gd_self(world), "get_viewport");
    for (int32_t i = 0, count = gd_size(world->cameras); i < count; i++) {
        gd_value camera = gd_at(world->cameras, i);
        if (gd_is(camera, world->instance.dimensions == 2 ? "Camera2D" : "Camera3D") &&
            gd_to_bool(gd_call(camera, "is_inside_tree")))
            gd_append(cameras, camera);
    }
    if (gd_size(world->cameras) > 0 || gd_is_nil(viewport)) return cameras;
    gd_value current = gd_call(viewport, world->instance.dimensions == 2 ? "get_camera_2d" : "get_camera_3d");
    if (!gd_is_nil(current)) gd_append(cameras, current);
    return cameras;
}

static gd_value viewport_of(gd_value camera)
{
    return gd_is(camera, "Viewport") ? camera : gd_call(camera, "get_viewport");
}
static gd_vec2 screen_size_of(gd_value viewport)
{
    return gd_to_vector2(gd_get(gd_call(viewport, "get_visible_rect"), "size"));
}

// The canvas transform takes the world to pixels, and the screen's size takes those to clip space.
static throng_view view_of_canvas(gd_value viewport)
{
    gd_transform3d canvas = transform_of(gd_call(viewport, "get_canvas_transform"));
    gd_vec2 size = screen_size_of(viewport);
    float across = size.x > 0 ? 2 / size.x : 0, down = size.y > 0 ? 2 / size.y : 0;
    const float depth = 1e-6f; // puts every height inside the view
    return (throng_view){{canvas.rows[0][0] * across, canvas.rows[1][0] * down, 0, 0, canvas.rows[0][1] * across,
                          canvas.rows[1][1] * down, 0, 0, 0, 0, depth, 0, canvas.origin.x * across - 1,
                          canvas.origin.y * down - 1, 0, 1}};
}

throng_view view_of_camera(const world_node *world, gd_value camera)
{
    if (world->instance.dimensions == 2) return view_of_canvas(viewport_of(camera));
    float projection[4][4], eye[4][4];
    gd_value inverse = gd_call(gd_call(camera, "get_camera_transform"), "affine_inverse");
    gd_to_bytes(gd_call(camera, "get_camera_projection"), GD_PROJECTION, projection, sizeof projection);
    gd_to_bytes(gd_construct(GD_PROJECTION, &inverse, 1), GD_PROJECTION, eye, sizeof eye);
    throng_view view = {{0}};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            for (int k = 0; k < 4; k++) view.matrix[4 * column + row] += projection[k][row] * eye[column][k];
    return view;
}

throng_vec3 eye_of_camera(const world_node *world, gd_value camera)
{
    if (world->instance.dimensions == 3) return global_transform_of(camera).origin;
    gd_value viewport = viewport_of(camera);
    gd_transform3d to_world = transform_of(gd_call(gd_call(viewport, "get_canvas_transform"), "affine_inverse"));
    gd_vec2 size = screen_size_of(viewport);
    return (throng_vec3){to_world.origin.x + (to_world.rows[0][0] * size.x + to_world.rows[0][1] * size.y) / 2,
                         to_world.origin.y + (to_world.rows[1][0] * size.x + to_world.rows[1][1] * size.y) / 2, 0};
}

void world_sync_cameras(world_node *world)
{
    gd_value cameras = gd_to_bool(world->use_cameras) ? world_cameras(world) : gd_nil();
    int32_t count = gd_size(cameras);
    if (count == 0 && !world->has_views) return;
    throng_view *views = gd_scratch((size_t)count, sizeof *views);
    throng_vec3 *eyes = gd_scratch((size_t)count, sizeof *eyes);
    for (int32_t i = 0; i < count; i++) {
        views[i] = view_of_camera(world, gd_at(cameras, i));
        eyes[i] = eye_of_camera(world, gd_at(cameras, i));
    }
    world_succeeded(world, throng_world_set_views(world->sim, views, sizeof *views, count));
    world_succeeded(world, throng_world_set_points_of_interest(world->sim, eyes, sizeof *eyes, count));
    world->has_views = count > 0;
}

static gd_value set_points_of_interest(gd_invocation call)
{
    world_node *world = call.self;
    if (gd_to_bool(world->use_cameras))
        return gd_error("the cameras give the points of interest. Turn use_cameras off first.");
    world_sync_cameras(world);
    world_succeeded(world, throng_world_set_points_of_interest(world->sim, points_of(call.args[0]), sizeof(throng_vec3),
                                                               gd_size(call.args[0])));
    return gd_nil();
}

void bind_world_cameras(gd_class *class)
{
    gd_bind_property(
        class, (gd_property){
                   "use_cameras: bool = true",
                   "Whether the cameras tell the simulation what is in sight, and where agents keep full detail. That "
                   "changes the hash, so turn it off for lockstep.",
                   .offset = offsetof(world_node, use_cameras)});
    gd_bind_property(
        class, (gd_property){"cameras: Array[Camera#D]",
                             "Up to 16 cameras, as for a split screen. With none, it uses the viewport's current one.",
                             .offset = offsetof(world_node, cameras)});
    bind_world_method(class, "set_points_of_interest(points: PackedVector#Array)", set_points_of_interest,
                      "With [member use_cameras] off, gives up to 16 points near which agents keep full detail.");
}
