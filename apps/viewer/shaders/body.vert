// One character, instanced. It follows vertex_animation.glsl.
layout(location = 0) in vec2 texcoord;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 place; // Its feet and its yaw.
layout(location = 3) in vec4 tint;  // And its flash.
layout(location = 4) in vec3 pose;  // Its width and height, and its throng_animation plus half its phase.

uniform ivec3 clips[5];
uniform float standing_height;
uniform bool topples; // Whether it has no clip to die by.

out vec3 point, normal;
out vec4 paint;
flat out int animation;
out float height; // Above its feet.

vec3 turned(vec3 v) { return vec3(v.x * cos(place.w) + v.z * sin(place.w), v.y, v.z * cos(place.w) - v.x * sin(place.w)); }

void main()
{
    animation = int(pose.z);
    float phase = 2.0 * fract(pose.z);
    bool falling = topples && animation == 4;
    play_clip(texcoord, clips[animation], falling ? 0.0 : phase, point, normal);
    point *= pose.xyx / standing_height;
    if (falling) {
        float angle = 1.57 * smoothstep(0.0, 0.2, phase);
        mat2 tilt = mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
        point.yz = tilt * point.yz;
        normal.yz = tilt * normal.yz;
        point.y += pose.y * (0.04 * angle - 0.25 * smoothstep(0.75, 1.0, phase));
    }
    height = point.y;
    point = place.xyz + turned(point);
    normal = turned(normal);
    paint = vec4(colour.rgb * mix(linear(tint.rgb), vec3(1.0), colour.a), tint.a);
    if (animation == 4) paint.rgb *= 1.0 - 0.65 * smoothstep(0.0, 0.3, phase);
    gl_Position = view * vec4(point, 1.0);
}
