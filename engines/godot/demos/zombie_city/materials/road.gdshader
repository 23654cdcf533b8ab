// Cracked asphalt with puddles, and the markings of the avenue and of the streets that cross it.
shader_type spatial;

#include "../../common/surfaces.gdshaderinc"

// The Z of the middle of each cross street.
uniform vec4 streets;

varying vec2 at;

void vertex() {
	at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 pixel = fwidth(at);
	vec4 gaps = abs(at.y - streets);
	float to_street = min(min(gaps.x, gaps.y), min(gaps.z, gaps.w));
	vec2 dashes = vec2(band(mod(at.x, 6.0) - 3.0, 1.5, pixel.x), band(mod(at.y, 6.0) - 3.0, 1.5, pixel.y));
	float white = band(abs(at.x) - 4.6, 0.08, pixel.x) * dashes.y * step(10.0, to_street);
	white += band(to_street, 0.08, pixel.y) * dashes.x * step(12.0, abs(at.x));
	white += band(to_street - 7.5, 1.4, pixel.y) * band(mod(at.x, 1.2) - 0.6, 0.3, pixel.x) * step(abs(at.x), 8.4);
	float yellow = band(abs(at.x) - 0.18, 0.07, pixel.x) * step(10.0, to_street);

	float wear = clouds(at * 1.7);
	float damp = clouds(at * 0.16);
	float puddle = smoothstep(0.6, 0.66, damp);
	float crack = band(clouds(at * 0.35 + 40.0) - 0.5, 0.004, 0.3 * length(pixel));
	vec3 albedo = vec3(0.085, 0.085, 0.095) * (0.7 + 0.6 * wear) * (1.4 - damp) * (0.85 + 0.3 * noise(at * 22.0));
	albedo = mix(albedo, vec3(0.6), white * smoothstep(0.25, 0.5, wear));
	albedo = mix(albedo, vec3(0.65, 0.42, 0.05), yellow * smoothstep(0.25, 0.5, wear));
	ALBEDO = TO_OUTPUT(albedo * (1.0 - 0.6 * crack) * (1.0 - 0.45 * puddle));
	ROUGHNESS = mix(0.8, 0.2, puddle);
}
