// Brick, stone, paving or weathered paint. Its colour is the vertices' times `color`.
shader_type spatial;

#include "surfaces.gdshaderinc"

uniform vec3 color : source_color = vec3(1.0);
uniform vec2 block_size = vec2(0.44, 0.16);
uniform float joint = 0.02;
uniform float joint_brightness = 1.5;
uniform float block_strength : hint_range(0.0, 1.0) = 1.0;
uniform float grime : hint_range(0.0, 1.0) = 0.6;
uniform float roughness : hint_range(0.0, 1.0) = 0.9;

varying vec3 point;
varying vec3 facing;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = normalize(mat3(MODEL_MATRIX) * NORMAL);
}

void fragment() {
	vec2 at = face_coordinates(point, facing);
	// Rain draws dirt into streaks down a wall.
	float dirt = clouds(at * (abs(facing.y) > 0.7 ? vec2(0.5) : vec2(1.3, 0.3)));
	vec3 albedo = FROM_UNIFORM(color) * from_srgb(COLOR.rgb) * mix(1.0, 1.7 * dirt, grime);
	ALBEDO = TO_OUTPUT(albedo * mix(1.0, blocks(at, fwidth(at), block_size, joint, joint_brightness), block_strength));
	ROUGHNESS = roughness;
}
