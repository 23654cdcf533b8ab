// Draws a body that is too far away for a mesh as one point. The attributes are those of body.vert.
layout(location = 2) in vec4 position_yaw;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec3 pose;
out vec4 vertex_colour;
flat out float size;

void main()
{
    bool dead = pose.z >= float(ANIMATION_DEATH);
    vec3 point = position_yaw.xyz + vec3(0.0, pose.y * (dead ? 0.1 : 0.55), 0.0);
    size = 0.42 * pose.x / pixel_size_at(point);
    float shade = 0.6 + 0.3 * cos(position_yaw.w - 0.6) * cos(position_yaw.w - 0.6);
    vertex_colour = fog_and_encode(mix(to_linear(tint.rgb) * (dead ? 0.25 : shade), vec3(1.0), tint.a), point);
    gl_PointSize = max(size, 1.0);
    gl_Position = view * vec4(point, 1.0);
}
