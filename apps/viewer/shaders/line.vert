// Each instance is a line, drawn as a strip that faces the eye.
layout(location = 0) in vec3 from;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 to; // And its width in pixels.
out vec4 paint;

void main()
{
    vec3 point = gl_VertexID < 2 ? from : to.xyz, sight = pixel.y > 0.0 ? normalize(point - eye.xyz) : forward.xyz;
    vec3 aside = normalize(cross(to.xyz - from, sight) + 1e-12);
    float size = abs(pixel_at(point));
    point += aside * size * forward.w * to.w * ((gl_VertexID & 1) == 0 ? -0.5 : 0.5) - sight * (0.1 + 6.0 * size);
    paint = colour;
    gl_Position = view * vec4(point, 1.0);
}
