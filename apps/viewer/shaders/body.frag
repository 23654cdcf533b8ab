in vec3 point, normal;
in vec4 paint;
out vec4 result;

void main()
{
    vec3 lit = paint.rgb * (0.12 + light(point, normalize(normal)));
    result = finish(mix(lit, vec3(1.0, 0.85, 0.7), 0.8 * paint.a * paint.a), point);
}
