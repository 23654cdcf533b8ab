// The quarantine wall: stained concrete panels with a band of warning stripes.
shader_type spatial;

#include "../../common/surfaces.gdshaderinc"

varying vec3 point;
varying vec3 facing;

void vertex() {
	point = VERTEX;
	facing = NORMAL;
}

void fragment() {
	vec2 at = face_coordinates(point, facing);
	vec2 pixel = fwidth(at);
	vec3 albedo = from_srgb(COLOR.rgb) * (0.35 + 1.3 * clouds(at * vec2(1.6, 0.3)));
	vec3 stripes = mix(vec3(0.02), vec3(0.8, 0.5, 0.03), band(mod(at.x + at.y, 1.0) - 0.5, 0.25, pixel.x + pixel.y));
	float paint = band(point.y - 3.9, 0.35, pixel.y) * smoothstep(0.2, 0.4, clouds(at * 3.0));
	ALBEDO = TO_OUTPUT(mix(albedo, stripes, paint));
	ROUGHNESS = 0.9;
}
