// Lights a body, and blends in its damage flash, whose strength is the colour's alpha.
in vec3 point, normal;
in vec4 vertex_colour;
in vec2 uv;
out vec4 frag_colour;

uniform sampler2D base_colour;

void main()
{
    vec4 texel = texture(base_colour, uv);
    if (texel.a < 0.5) discard;
    vec3 lit = texel.rgb * vertex_colour.rgb * (0.12 + light(point, normalize(normal)));
    frag_colour = fog_and_encode(mix(lit, vec3(1.0, 0.85, 0.7), 0.8 * vertex_colour.a * vertex_colour.a), point);
}
