// The sky just before sunset, with streaks of cloud that the sun lights from below.
shader_type sky;

#include "../../common/surfaces.gdshaderinc"

void sky() {
	float height = max(EYEDIR.y, 0.0);
	float sunward = pow(0.5 + 0.5 * dot(EYEDIR, LIGHT0_DIRECTION), 3.0);
	vec3 horizon = mix(vec3(0.36, 0.2, 0.24), vec3(1.3, 0.5, 0.14), sunward);
	vec3 color = mix(vec3(0.035, 0.07, 0.17), horizon, exp(-5.0 * height));
	float cloud = smoothstep(0.48, 0.75, clouds(EYEDIR.xz / (height + 0.12) * vec2(0.7, 1.8)));
	color = mix(color, mix(vec3(0.16, 0.09, 0.13), vec3(1.0, 0.36, 0.16), sunward), 0.75 * cloud * smoothstep(0.0, 0.1, height));
	color += vec3(3.0, 1.7, 0.7) * pow(sunward, 300.0);
	COLOR = TO_OUTPUT(color);
}
