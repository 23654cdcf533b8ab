// What the demos' procedural surfaces share. They work in linear colour, from colours that are written in sRGB.

vec3 from_srgb(vec3 color) {
	return pow(color, vec3(2.2));
}

// The Compatibility renderer gives colour uniforms in sRGB, and takes ALBEDO and EMISSION so too.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define FROM_UNIFORM(color) from_srgb(color)
#define TO_OUTPUT(color) pow(color, vec3(1.0 / 2.2))
#else
#define FROM_UNIFORM(color) (color)
#define TO_OUTPUT(color) (color)
#endif

// A random number from 0 to 1 for each point of whole coordinates.
float hash(vec2 point) {
	uvec2 bits = uvec2(ivec2(point) + 32768);
	uint mixed = bits.x * 1597334677u ^ bits.y * 3812015801u;
	mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
	return float(mixed >> 8u) / 16777216.0;
}

float noise(vec2 point) {
	vec2 cell = floor(point);
	vec2 part = smoothstep(0.0, 1.0, point - cell);
	return mix(mix(hash(cell), hash(cell + vec2(1, 0)), part.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), part.x), part.y);
}

// Three octaves of noise.
float clouds(vec2 point) {
	return 0.55 * noise(point) + 0.3 * noise(point * 2.7 + 11.0) + 0.15 * noise(point * 7.1 + 23.0);
}

// 1 within `reach` of zero and 0 beyond, blurred over `pixel`.
float band(float offset, float reach, float pixel) {
	return clamp((reach - abs(offset)) / max(pixel, 0.0001) + 0.5, 0.0, min(1.0, 2.0 * reach / max(pixel, 0.0001)));
}

float rectangle(vec2 offset, vec2 reach, vec2 pixel) {
	return band(offset.x, reach.x, pixel.x) * band(offset.y, reach.y, pixel.y);
}

// Coordinates in metres on the axis-aligned plane that is nearest to a face. On a wall, Y is up.
vec2 face_coordinates(vec3 point, vec3 normal) {
	return abs(normal.y) > 0.7 ? point.xz : vec2(abs(normal.x) > 0.7 ? point.z : point.x, point.y);
}

// The brightness of courses of blocks with joints between them. It fades to 1 where a block is smaller than a pixel.
float blocks(vec2 at, vec2 pixel, vec2 size, float joint, float joint_brightness) {
	vec2 grid = at / size;
	grid.x += 0.5 * floor(grid.y);
	float face = rectangle((fract(grid) - 0.5) * size, 0.5 * (size - joint), pixel);
	float brightness = mix(joint_brightness, 0.7 + 0.6 * hash(floor(grid)), face);
	return mix(brightness, 1.0, smoothstep(0.3, 1.0, max(pixel.x, pixel.y) / size.y));
}
