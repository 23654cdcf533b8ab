// Foliage: a lumpy surface, in a shade of its own for each tree.
shader_type spatial;

#include "../../common/surfaces.gdshaderinc"

uniform vec3 dark : source_color;
uniform vec3 light : source_color;

varying vec3 point;
varying flat float shade;

void vertex() {
	shade = hash(floor(MODEL_MATRIX[3].xz * 0.5));
	VERTEX *= 0.8 + 0.4 * hash(round(VERTEX.xz * 5.0 + VERTEX.y * 3.0));
	point = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	NORMAL = normalize(cross(dFdx(point), dFdy(point)));
	NORMAL *= sign(dot(NORMAL, VIEW));
	ALBEDO = mix(dark, light, shade);
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
}
