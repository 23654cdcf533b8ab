// What every shader knows of the frame. It matches frame_block in render/gl.h.
layout(std140) uniform frame {
    mat4 view, sun_view;
    vec4 eye;     // And where the fog begins.
    vec4 forward; // And how many pixels a line is wide.
    vec4 sun;     // Toward it, and the size of a texel of its shadow in metres; 0 for no shadows.
    vec4 pixel;   // Its size in metres, and the growth of that with depth.
};

const vec3 fog_colour = vec3(0.022, 0.028, 0.042);

float pixel_at(vec3 point) { return pixel.x + pixel.y * dot(point - eye.xyz, forward.xyz); }
vec3 linear(vec3 colour) { return colour * colour; }

// From linear light to the screen.
vec4 finish(vec3 colour, vec3 point)
{
    float haze = pixel.y > 0.0 ? smoothstep(eye.w, 4.0 * eye.w, distance(point, eye.xyz)) : 0.0;
    return vec4(sqrt(mix(colour, fog_colour, haze)), 1.0);
}
