// The parts of a BaseMaterial3D that a character uses. materials.gd defines FILTER, and a name for each feature that
// is on, and then adds the animation as it does to any shader.

uniform vec4 albedo_color : source_color;
uniform sampler2D albedo_texture : source_color, hint_default_white, FILTER;
uniform bool vertex_color_use_as_albedo;
uniform bool vertex_color_is_srgb;
uniform float metallic;
uniform float metallic_specular;
uniform sampler2D metallic_texture : hint_default_white, FILTER;
uniform vec4 metallic_channel;
uniform float roughness;
uniform sampler2D roughness_texture : hint_default_white, FILTER;
uniform vec4 roughness_channel;
uniform sampler2D normal_texture : hint_normal, FILTER;
uniform float normal_scale;
uniform vec4 emission : source_color;
uniform float emission_energy_multiplier;
uniform sampler2D emission_texture : source_color, hint_default_black, FILTER;
uniform sampler2D ao_texture : hint_default_white, FILTER;
uniform vec4 ao_channel;
uniform float ao_light_affect;
uniform float alpha_scissor_threshold;
uniform vec3 uv1_scale;
uniform vec3 uv1_offset;

void vertex() {
	UV = UV * uv1_scale.xy + uv1_offset.xy;
	if (!vertex_color_use_as_albedo) {
		COLOR = vec4(1.0);
	} else if (vertex_color_is_srgb && !OUTPUT_IS_SRGB) {
		COLOR.rgb = pow(COLOR.rgb, vec3(2.2));
	}
}

void fragment() {
	vec4 albedo = albedo_color * texture(albedo_texture, UV) * COLOR;
	ALBEDO = albedo.rgb;
	METALLIC = metallic * dot(texture(metallic_texture, UV), metallic_channel);
	ROUGHNESS = roughness * dot(texture(roughness_texture, UV), roughness_channel);
	SPECULAR = metallic_specular;
#if defined(EMISSIVE) && defined(EMISSION_MULTIPLIES)
	EMISSION = emission.rgb * texture(emission_texture, UV).rgb * emission_energy_multiplier;
#elif defined(EMISSIVE)
	EMISSION = (emission.rgb + texture(emission_texture, UV).rgb) * emission_energy_multiplier;
#endif
#ifdef NORMAL_MAPPED
	NORMAL_MAP = texture(normal_texture, UV).rgb;
	NORMAL_MAP_DEPTH = normal_scale;
#endif
#ifdef OCCLUDED
	AO = dot(texture(ao_texture, UV), ao_channel);
	AO_LIGHT_AFFECT = ao_light_affect;
#endif
#ifdef CUTOUT
	ALPHA = albedo.a;
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif
}
