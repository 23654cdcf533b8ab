extends RefCounted
## Characters and sprites for the tests of drawing, in colours that a picture can tell apart.


static func texture(left: Color, right: Color, side := 16) -> Texture2D:
	var image := Image.create_empty(side, side, false, Image.FORMAT_RGBA8)
	image.fill(left)
	image.fill_rect(Rect2i(side >> 1, 0, side >> 1, side), right)
	return ImageTexture.create_from_image(image)


## SpriteFrames from the colours of each animation's frames.
static func sprites(animations: Dictionary[String, Array]) -> SpriteFrames:
	var frames := SpriteFrames.new()
	for name in animations:
		frames.add_animation(name)
		for color: Color in animations[name]:
			frames.add_frame(name, texture(color, color))
	return frames


## A skinned cube of 1 m with a red texture, under a ball that has no skin and a blue ShaderMaterial. In "Idle" they
## stand still. In "Walk" both rise 1 m and travel 3 m. In "wave" the cube is 1 m to the right.
static func character() -> PackedScene:
	var root := Node3D.new()
	var skeleton := Skeleton3D.new()
	_adopt(root, skeleton, "Skeleton")
	skeleton.add_bone("body")
	var cube := MeshInstance3D.new()
	cube.mesh = _skinned_cube()
	_adopt(skeleton, cube, "Cube")
	cube.skeleton = ^".."
	var ball := MeshInstance3D.new()
	ball.mesh = _ball()
	ball.position.y = 1.5
	_adopt(root, ball, "Ball")
	var library := AnimationLibrary.new()
	library.add_animation(&"Idle", _animation(Vector3.ZERO, Vector3.ZERO))
	library.add_animation(&"Walk", _animation(Vector3.ZERO, Vector3(0, 1, 3)))
	library.add_animation(&"wave", _animation(Vector3.RIGHT, Vector3.RIGHT, false))
	var player := AnimationPlayer.new()
	player.add_animation_library(&"", library)
	_adopt(root, player, "AnimationPlayer")
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


static func _adopt(parent: Node, child: Node, name: String) -> void:
	child.name = name
	parent.add_child(child)
	child.owner = parent.owner if parent.owner else parent


static func _skinned_cube() -> Mesh:
	var material := StandardMaterial3D.new()
	material.albedo_texture = texture(Color.RED, Color.RED)
	var arrays := BoxMesh.new().get_mesh_arrays()
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var bones := PackedInt32Array()
	var weights := PackedFloat32Array()
	for vertex in vertices:
		bones.append_array([0, 0, 0, 0])
		weights.append_array([1, 0, 0, 0])
	arrays[Mesh.ARRAY_VERTEX] = Transform3D(Basis(), Vector3(0, 0.5, 0)) * vertices
	arrays[Mesh.ARRAY_BONES] = bones
	arrays[Mesh.ARRAY_WEIGHTS] = weights
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, material)
	return mesh


static func _ball() -> Mesh:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = """shader_type spatial; render_mode unshaded; uniform vec3 paint; // void vertex() {}
		void fragment() { /* } */ if (UV.x < 2.0) { ALBEDO = paint; } }"""
	material.set_shader_parameter(&"paint", Vector3(0, 0, 1))
	var ball := SphereMesh.new()
	ball.radial_segments = 8
	ball.rings = 3
	ball.material = material
	return ball


static func _animation(from: Vector3, to: Vector3, moves_ball := true) -> Animation:
	var animation := Animation.new()
	for part: String in ["Skeleton:body", "Ball"] if moves_ball else ["Skeleton:body"]:
		var track := animation.add_track(Animation.TYPE_POSITION_3D)
		var rest := Vector3(0, 1.5 if part == "Ball" else 0.0, 0)
		animation.track_set_path(track, part)
		animation.position_track_insert_key(track, 0, rest + from)
		animation.position_track_insert_key(track, 1, rest + to)
	return animation
