// Plays what `throng bake-animation` writes. Put it before a vertex shader, in GLSL 3.30 or GLSL ES 3.00.

// NAME.positions.png and NAME.normals.png, as 16-bit linear RGB, with their first row at texel 0.
uniform sampler2D baked_positions, baked_normals;
// `min`, `max` and `rows_per_frame` of NAME.json.
uniform vec3 baked_min, baked_max;
uniform int baked_rows_per_frame;

// `texcoord` is the mesh's, as glTF has it. `clip` is a clip's `first_frame`, `frame_count` and `loop`. `phase` runs
// from 0 to 1 through it: an instance's, or a time divided by the clip's `seconds`.
void play_clip(vec2 texcoord, ivec3 clip, float phase, out vec3 position, out vec3 normal)
{
    float frames = (clip.z != 0 ? fract(phase) : clamp(phase, 0.0, 1.0)) * float(clip.y - 1);
    int frame = min(int(frames), clip.y - 2);
    float blend = frames - float(frame);

    ivec2 before = ivec2(texcoord * vec2(textureSize(baked_positions, 0).x, baked_rows_per_frame));
    before.y += (clip.x + frame) * baked_rows_per_frame;
    ivec2 after = before + ivec2(0, baked_rows_per_frame);

    vec3 texel = mix(texelFetch(baked_positions, before, 0).rgb, texelFetch(baked_positions, after, 0).rgb, blend);
    position = mix(baked_min, baked_max, texel);
    texel = mix(texelFetch(baked_normals, before, 0).rgb, texelFetch(baked_normals, after, 0).rgb, blend);
    normal = normalize(texel * 2.0 - 1.0);
}
