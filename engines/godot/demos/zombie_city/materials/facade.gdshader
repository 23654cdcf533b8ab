// A brick wall with a window in each bay of each floor, and shops along the street. Some rooms have their lights on.
shader_type spatial;

#include "../../common/surfaces.gdshaderinc"

// As Building.BAY and Building.STOREY.
const vec2 CELL = vec2(3.0, 3.5);

uniform float lit_share : hint_range(0.0, 1.0) = 0.24;

varying vec3 point;
varying vec3 facing;
varying vec3 eye;
varying flat vec2 address;

void vertex() {
	point = VERTEX;
	facing = NORMAL;
	eye = (inverse(MODEL_MATRIX) * vec4(CAMERA_POSITION_WORLD, 1.0)).xyz;
	address = round(MODEL_MATRIX[3].xz + 17.0 * NORMAL.xz);
}

// The brightness of the wall, floor or ceiling that a ray meets in a room behind a window.
float room(vec2 from, vec3 ray) {
	vec3 reach = vec3((0.5 * CELL * sign(ray.xy) - from) / ray.xy, 4.0 / ray.z);
	float nearest = min(reach.x, min(reach.y, reach.z));
	vec3 hit = vec3(from, 0.0) + ray * nearest;
	float paint = nearest == reach.y ? (ray.y > 0.0 ? 1.0 : 0.3) : (nearest == reach.x ? 0.6 : 0.85);
	return paint * 2.6 / (1.0 + distance(hit, vec3(0.0, 1.2, 2.0)));
}

void fragment() {
	vec2 at = face_coordinates(point, facing);
	vec2 pixel = fwidth(at);
	vec2 cell = floor(at / CELL);
	vec2 offset = (fract(at / CELL) - 0.5) * CELL;
	bool is_shop = cell.y < 1.0;
	vec2 reach = is_shop ? vec2(1.15, 1.05) : vec2(0.62, 0.92);
	vec2 in_window = offset - vec2(0.0, is_shop ? -0.2 : 0.15);

	vec3 albedo = from_srgb(COLOR.rgb) * (0.45 + 1.1 * clouds(at * vec2(0.9, 0.2) + address));
	albedo *= is_shop ? 0.7 * blocks(at, pixel, vec2(1.0, 0.5), 0.04, 0.4) : blocks(at, pixel, vec2(0.44, 0.16), 0.02, 1.5);
	float lintel = rectangle(in_window - vec2(0.0, reach.y + 0.14), vec2(reach.x + 0.16, 0.14), pixel);
	albedo = mix(albedo, vec3(0.36, 0.32, 0.27), lintel);

	float opening = rectangle(in_window, reach, pixel);
	float glass = rectangle(in_window, reach - 0.08, pixel);
	glass *= (1.0 - band(in_window.x, 0.03, pixel.x)) * (1.0 - band(in_window.y - 0.3, 0.03, pixel.y));
	albedo = mix(mix(albedo, vec3(0.03), opening), vec3(0.03, 0.045, 0.07), glass);

	vec3 view = point - eye;
	vec3 ray = vec3(face_coordinates(view, facing), -dot(view, facing));
	float luck = hash(cell + address);
	float blind = step(reach.y * (1.0 - 1.3 * hash(cell + address + 50.0)), in_window.y);
	vec3 lamp = luck < 0.15 * lit_share ? vec3(0.45, 0.75, 0.9) : mix(vec3(1.0, 0.42, 0.1), vec3(1.0, 0.66, 0.28), luck / lit_share);
	vec3 light = luck < lit_share ? 1.5 * lamp : vec3(0.02, 0.028, 0.045);

	ALBEDO = TO_OUTPUT(albedo);
	EMISSION = TO_OUTPUT(light * glass * mix(room(offset, ray), 0.45, blind));
	ROUGHNESS = mix(0.9, 0.15, glass);
}
