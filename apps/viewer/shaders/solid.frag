// Lights flat faces. Those that face up get a grid line every metre and every ten, as strong as the colour's alpha.
in vec3 point;
in vec4 vertex_colour;
out vec4 frag_colour;

// How much of this pixel a grid line covers. `footprint` is the pixel's size in metres, and the grid fades when it is
// too fine.
float grid_line(float spacing, vec2 footprint)
{
    vec2 gap = abs(fract(point.xz / spacing + 0.5) - 0.5) * spacing / footprint;
    return (1.0 - min(min(gap.x, gap.y), 1.0)) * (1.0 - smoothstep(0.04, 0.2, max(footprint.x, footprint.y) / spacing));
}

void main()
{
    vec3 dx = dFdx(point), dy = dFdy(point), normal = normalize(cross(dx, dy));
    vec2 footprint = abs(dx.xz) + abs(dy.xz) + 1e-6;
    float grid = 0.2 * grid_line(1.0, footprint) + 0.35 * grid_line(10.0, footprint);
    float lines = vertex_colour.a * step(0.6, normal.y) * grid;
    frag_colour = fog_and_encode(to_linear(vertex_colour.rgb) * (1.0 + lines) * light(point, normal), point);
}
