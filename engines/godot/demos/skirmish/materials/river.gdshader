// Running water, which is clear enough to show the ford.
shader_type spatial;

#include "../../common/surfaces.gdshaderinc"

varying vec2 at;

void vertex() {
	at = VERTEX.xz;
}

void fragment() {
	float ripples = clouds(at * vec2(0.5, 1.3) - vec2(0.6 * TIME, 0.0));
	ALBEDO = TO_OUTPUT(mix(vec3(0.02, 0.13, 0.19), vec3(0.2, 0.38, 0.44), smoothstep(0.45, 0.85, ripples)));
	ALPHA = 0.72;
	ROUGHNESS = 0.25;
}
