// The uniforms and helpers that every shader gets. The block must match frame_uniforms in render/gl.h.
layout(std140) uniform frame {
    mat4 view, sun_view;
    vec4 eye; // xyz: the eye's position. w: the distance at which the fog begins.
    vec4 forward; // xyz: the view direction. w: the factor for the widths of lines.
    vec4 sun; // xyz: toward the sun. w: the size of a shadow texel in metres, or 0 for no shadows.
    // x: a pixel's size in metres at the eye. y: its growth with each metre of depth. z: the height of the cutaway.
    vec4 pixel;
};

const int ANIMATION_DEATH = 4; // THRONG_ANIMATION_DEATH
const vec3 fog_colour = vec3(0.022, 0.028, 0.042);

float pixel_size_at(vec3 point) { return pixel.x + pixel.y * dot(point - eye.xyz, forward.xyz); }
vec3 to_linear(vec3 colour) { return colour * colour; }

// Adds fog to a linear colour, and encodes it for the screen with a gamma of 2.
vec4 fog_and_encode(vec3 colour, vec3 point)
{
    float fog = pixel.y > 0.0 ? smoothstep(eye.w, 4.0 * eye.w, distance(point, eye.xyz)) : 0.0;
    return vec4(sqrt(mix(colour, fog_colour, fog)), 1.0);
}
