// What the 2D looks share. An instance's custom data is its clip, its phase, its flash and its tint.

// The quad's corner and size round an agent's feet, in pixels.
uniform vec4 rect;
uniform bool has_shadow;
uniform sampler2D throng_tints : source_color, filter_nearest;
uniform vec4 throng_flash_color : source_color;

const int DEATH = 4;

vec4 tint_of(vec4 custom) {
	return texelFetch(throng_tints, ivec2(int(custom.w + 0.5) % textureSize(throng_tints, 0).x, 0), 0);
}

// A corpse fades at the end of its time.
float opacity_of(vec4 custom) {
	return int(custom.x + 0.5) == DEATH ? 1.0 - smoothstep(0.7, 1.0, custom.y) : 1.0;
}

// Flashes a body, and lays it over its shadow. `from_centre` is 1 at the shadow's edge.
vec4 finish(vec4 body, vec4 custom, float from_centre) {
	float shadow = has_shadow ? 0.35 * (1.0 - smoothstep(0.6, 1.0, from_centre)) : 0.0;
	float alpha = body.a + shadow * (1.0 - body.a);
	vec3 color = mix(body.rgb, throng_flash_color.rgb, custom.z * throng_flash_color.a);
	return vec4(color * body.a / max(alpha, 0.001), alpha * opacity_of(custom));
}
