// Poses and places one instance of a character. It is compiled after vertex_animation.glsl.
layout(location = 0) in vec2 texcoord;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 position_yaw; // xyz: the position of the feet. w: the yaw.
layout(location = 3) in vec4 tint; // rgb: the tint. a: the damage flash.
// x, y: the width and the height. z: the throng_animation plus half its phase.
layout(location = 4) in vec3 pose;
layout(location = 5) in vec2 colour_texcoord;

uniform ivec3 clips[ANIMATION_DEATH + 1]; // The clip of each throng_animation.
uniform float standing_height;
uniform bool falls_over; // Whether to tip a dying body over, because the character has no death clip.

out vec3 point, normal;
out vec4 vertex_colour;
out vec2 uv;
flat out int animation;
out float height; // The height of the vertex above the feet.

vec3 rotate_by_yaw(vec3 v)
{
    float yaw = position_yaw.w;
    return vec3(v.x * cos(yaw) + v.z * sin(yaw), v.y, v.z * cos(yaw) - v.x * sin(yaw));
}

void main()
{
    animation = int(pose.z);
    float phase = 2.0 * fract(pose.z);
    bool falling = falls_over && animation == ANIMATION_DEATH;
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
    point = position_yaw.xyz + rotate_by_yaw(point);
    normal = rotate_by_yaw(normal);
    vertex_colour = vec4(colour.rgb * mix(to_linear(tint.rgb), vec3(1.0), colour.a), tint.a);
    if (animation == ANIMATION_DEATH) vertex_colour.rgb *= 1.0 - 0.65 * smoothstep(0.0, 0.3, phase);
    uv = colour_texcoord;
    gl_Position = view * vec4(point, 1.0);
}
