// Meadow, with a track over the bridge, and mud and shingle by the river.
shader_type spatial;

#include "../../common/surfaces.gdshaderinc"

varying vec3 point;

void vertex() {
	point = VERTEX;
}

void fragment() {
	vec2 at = point.xz;
	float patches = clouds(at * 0.06);
	float tufts = clouds(at * 0.9);
	vec3 albedo = mix(vec3(0.06, 0.13, 0.025), vec3(0.23, 0.25, 0.06), smoothstep(0.25, 0.75, patches));
	float from_track = abs(at.x + 34.0 - 30.0 * smoothstep(12.0, 60.0, abs(at.y)));
	float bare = max(1.0 - smoothstep(1.2, 2.6, from_track + 2.0 * tufts - 1.0), 1.0 - smoothstep(-0.45, -0.1, point.y + 0.3 * tufts - 0.15));
	albedo = mix(albedo, vec3(0.3, 0.23, 0.13), bare);
	ALBEDO = TO_OUTPUT(albedo * (0.65 + 0.7 * tufts));
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
}
