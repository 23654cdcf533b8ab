// A body too far away for a mesh.
layout(location = 2) in vec4 place;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec3 pose;
out vec4 paint;
flat out float size;

void main()
{
    bool dead = pose.z >= 4.0;
    vec3 point = place.xyz + vec3(0.0, pose.y * (dead ? 0.1 : 0.55), 0.0);
    size = 0.42 * pose.x / pixel_at(point);
    float shade = 0.6 + 0.3 * cos(place.w - 0.6) * cos(place.w - 0.6);
    paint = finish(mix(linear(tint.rgb) * (dead ? 0.25 : shade), vec3(1.0), tint.a), point);
    gl_PointSize = max(size, 1.0);
    gl_Position = view * vec4(point, 1.0);
}
