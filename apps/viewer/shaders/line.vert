// Expands each instance, a line, into a strip of four vertices that faces the eye.
layout(location = 0) in vec3 from;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 to; // xyz: the line's end. w: its width in pixels.
out vec4 vertex_colour;

void main()
{
    vec3 point = gl_VertexID < 2 ? from : to.xyz;
    gl_ClipDistance[0] = pixel.z - point.y;
    vec3 view_direction = pixel.y > 0.0 ? normalize(point - eye.xyz) : forward.xyz;
    vec3 sideways = normalize(cross(to.xyz - from, view_direction) + 1e-12);
    float size = abs(pixel_size_at(point));
    float side = (gl_VertexID & 1) == 0 ? -0.5 : 0.5;
    point += sideways * size * forward.w * to.w * side - view_direction * (0.1 + 6.0 * size);
    vertex_colour = colour;
    gl_Position = view * vec4(point, 1.0);
}
