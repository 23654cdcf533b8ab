// Lighting: a warm sun that casts shadows, and a cool sky.
uniform sampler2DShadow shadows;

// 1 in sunlight and 0 in shadow. Shadows fade out toward the edge of the shadow map.
float sun_visibility(vec3 point, vec3 normal)
{
    if (sun.w == 0.0) return 1.0;
    vec3 shadow_coord = (sun_view * vec4(point + (normal + sun.xyz) * 1.2 * sun.w, 1.0)).xyz;
    float outside = smoothstep(0.85, 1.0, max(abs(shadow_coord.x), abs(shadow_coord.y)));
    return max(textureLod(shadows, shadow_coord * 0.5 + 0.5, 0.0), outside);
}

vec3 light(vec3 point, vec3 normal)
{
    vec3 sky = mix(vec3(0.16, 0.15, 0.17), vec3(0.36, 0.43, 0.58), 0.5 + 0.5 * normal.y);
    return sky + vec3(1.05, 0.9, 0.68) * max(dot(normal, sun.xyz), 0.0) * sun_visibility(point, normal);
}
