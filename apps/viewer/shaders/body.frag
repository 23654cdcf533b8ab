// Lights a body, and blends in its damage flash, whose strength is the colour's alpha.
in vec3 point, normal;
in vec4 vertex_colour;
out vec4 frag_colour;

void main()
{
    vec3 lit = vertex_colour.rgb * (0.12 + light(point, normalize(normal)));
    frag_colour = fog_and_encode(mix(lit, vec3(1.0, 0.85, 0.7), 0.8 * vertex_colour.a * vertex_colour.a), point);
}
