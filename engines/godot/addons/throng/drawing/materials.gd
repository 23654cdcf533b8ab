@tool
extends RefCounted
## Turns a character's own materials into ones that play vertex textures.

const INCLUDE := preload("vertex_animation.gdshaderinc")
const STANDARD := preload("standard_material.gdshaderinc")
const ANIMATE := """
	throng_paint = throng_animate(INSTANCE_CUSTOM, VERTEX_ID, COLOR, VERTEX, NORMAL, TANGENT, BINORMAL);
"""
const PAINT := """
	ALBEDO = mix(ALBEDO * throng_paint.rgb, throng_flash_color.rgb, throng_paint.a);
	EMISSION += throng_flash_color.rgb * throng_paint.a * 0.5;
"""
## The properties of a BaseMaterial3D that the standard shader has as uniforms of the same name.
const KEPT: Array[StringName] = [
	&"albedo_color", &"albedo_texture", &"vertex_color_use_as_albedo", &"vertex_color_is_srgb", &"metallic",
	&"metallic_specular", &"metallic_texture", &"roughness", &"roughness_texture", &"normal_texture", &"normal_scale",
	&"emission", &"emission_energy_multiplier", &"emission_texture", &"ao_texture", &"ao_light_affect",
	&"alpha_scissor_threshold", &"uv1_scale", &"uv1_offset",
]
## For each BaseMaterial3D.TextureChannel, the weights that pick it.
const CHANNELS: Array[Vector4] = [
	Vector4(1, 0, 0, 0), Vector4(0, 1, 0, 0), Vector4(0, 0, 1, 0), Vector4(0, 0, 0, 1), Vector4(0.333, 0.333, 0.333, 0)
]

# The instance ids of the shaders that have been made, by their code, so that each is compiled once.
static var _shaders: Dictionary[String, int] = {}


## Makes an animated material that looks like another. Null stands for Godot's default.
static func animate(source: Material) -> ShaderMaterial:
	var custom := source as ShaderMaterial
	if custom and custom.shader:
		return _from_shader(custom)
	return _from_standard(source if source is BaseMaterial3D else StandardMaterial3D.new())


# Makes a material of a shader's code, with the animation at the start of vertex(), and the tint and the flash at the
# end of fragment().
static func _with_animation(source_code: String) -> ShaderMaterial:
	# Comments go, since they may hold braces. Strings stay, since a path holds "//".
	var code := RegEx.create_from_string(r'("[^"\n]*")|//[^\n]*|(?s)/\*.*?\*/').sub(source_code, "$1", true)
	for function: String in ["vertex", "fragment"]:
		if not _find_body(code, function):
			code += "\nvoid %s() {}\n" % function
	code = code.insert(_find_body(code, "vertex").get_start(1) + 1, ANIMATE)
	code = code.insert(_find_body(code, "fragment").get_end(1) - 1, PAINT)
	var material := ShaderMaterial.new()
	material.shader = _shader_of(code.insert(code.find(";") + 1, '\n#include "%s"\n' % INCLUDE.resource_path))
	return material


static func _shader_of(code: String) -> Shader:
	var shader: Shader = instance_from_id(_shaders.get(code, 0) as int)
	if not shader:
		shader = Shader.new()
		shader.code = code
		_shaders[code] = shader.get_instance_id()
	return shader


# The match's first group is a function's body, from its opening brace to the one that closes that.
static func _find_body(code: String, function: String) -> RegExMatch:
	return RegEx.create_from_string(r"\bvoid\s+%s\s*\(\s*\)\s*(\{(?:[^{}]++|(?1))*\})" % function).search(code)


static func _from_shader(source: ShaderMaterial) -> ShaderMaterial:
	# The new shader has no folder of its own, so includes need their whole paths.
	var folder := source.shader.resource_path.get_slice("::", 0).get_base_dir()
	var code := RegEx.create_from_string(r'#include\s+"(?!\w+://)').sub(source.shader.code, "$0%s/" % folder, true)
	var material := _with_animation(code)
	for uniform: Dictionary in source.shader.get_shader_uniform_list():
		var uniform_name: StringName = uniform.name
		material.set_shader_parameter(uniform_name, source.get_shader_parameter(uniform_name))
	return material


static func _from_standard(source: BaseMaterial3D) -> ShaderMaterial:
	var code: String = "shader_type spatial;\nrender_mode " + ["cull_back", "cull_front", "cull_disabled"][source.cull_mode]
	code += ", unshaded;\n" if source.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED else ";\n"
	var is_nearest := source.texture_filter % 2 == BaseMaterial3D.TEXTURE_FILTER_NEAREST
	code += "#define FILTER %s\n" % ("filter_nearest_mipmap" if is_nearest else "filter_linear_mipmap")
	# The instances of a MultiMesh are not sorted, so every kind of transparency becomes a cutout.
	var features := {
		"CUTOUT": source.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED,
		"NORMAL_MAPPED": source.normal_enabled,
		"EMISSIVE": source.emission_enabled,
		"EMISSION_MULTIPLIES": source.emission_operator == BaseMaterial3D.EMISSION_OP_MULTIPLY,
		"OCCLUDED": source.ao_enabled,
	}
	for feature: String in features:
		if features[feature]:
			code += "#define %s\n" % feature
	var material := _with_animation(code + STANDARD.code)
	for property in KEPT:
		material.set_shader_parameter(property, source.get(property))
	var is_orm := source is ORMMaterial3D
	var maps: Array[String] = ["ao", "roughness", "metallic"]
	for i in maps.size():
		material.set_shader_parameter(maps[i] + "_channel", CHANNELS[i if is_orm else source.get(maps[i] + "_texture_channel")])
		if is_orm:
			material.set_shader_parameter(maps[i] + "_texture", (source as ORMMaterial3D).orm_texture)
			material.set_shader_parameter(maps[i], 1.0)
	return material
