// Flat faces. Those that look up are ruled every metre and every ten, as strongly as the paint's alpha says.
in vec3 point;
in vec4 paint;
out vec4 result;

float ruling(float spacing, vec2 footprint)
{
    vec2 gap = abs(fract(point.xz / spacing + 0.5) - 0.5) * spacing / footprint;
    return (1.0 - min(min(gap.x, gap.y), 1.0)) * (1.0 - smoothstep(0.04, 0.2, max(footprint.x, footprint.y) / spacing));
}

void main()
{
    vec3 across = dFdx(point), down = dFdy(point), normal = normalize(cross(across, down));
    vec2 footprint = abs(across.xz) + abs(down.xz) + 1e-6;
    float lines = paint.a * step(0.6, normal.y) * (0.2 * ruling(1.0, footprint) + 0.35 * ruling(10.0, footprint));
    result = finish(linear(paint.rgb) * (1.0 + lines) * light(point, normal), point);
}
