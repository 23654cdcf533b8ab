extends "res://suite.gd"
## Baking characters to vertex textures.

const Samples := preload("res://drawing/samples.gd")
const BakeDialog := preload("res://addons/throng/drawing/bake_dialog.gd")

var _baker := ThrongCharacterBaker.new()


func _texel(image: Image, index: int) -> Vector3:
	var color := image.get_pixel(index % image.get_width(), floori(float(index) / image.get_width()))
	return Vector3(color.r, color.g, color.b)


# The box round a look's vertices, at a frame of a clip.
func _bounds_at(look: ThrongMeshLook, clip: int, frame: int) -> AABB:
	var count := 0
	for surface in look.mesh.get_surface_count():
		count += look.mesh.surface_get_array_len(surface)
	var first := (int(look.clips[clip].x) + frame) * count
	var box := AABB(_texel(look.positions, first), Vector3.ZERO)
	for i in range(first, first + count):
		box = box.expand(_texel(look.positions, i))
	return box


func _check_near(found: Vector3, wanted: Vector3, what: String) -> void:
	check(found.distance_to(wanted) < 0.01, "%s is %s: it is %s" % [what, wanted, found])


func test_skinned_and_rigid_parts_are_baked_without_their_travel() -> void:
	var look := _baker.bake(Samples.character())
	check_equal([look.clips[0].y, look.clips[1].y, look.clips[2].y], [21.0, 21.0, 0.0], "the frames of idle, move and attack")
	_check_near(_bounds_at(look, ThrongLook.Action.IDLE, 20).end, Vector3(0.5, 2, 0.5), "the idle corner")
	_check_near(_bounds_at(look, ThrongLook.Action.MOVE, 10).position, Vector3(-0.5, 0.5, -0.5), "the cube's corner in mid walk")
	_check_near(_bounds_at(look, ThrongLook.Action.MOVE, 10).end, Vector3(0.5, 2.5, 0.5), "the top corner in mid walk")
	check(look.materials[0] is StandardMaterial3D and look.materials[1] is ShaderMaterial, "the materials are kept")


func test_a_clip_starts_from_the_rest_pose_and_can_be_turned() -> void:
	_baker.animations = ["Idle", "Walk", "", "", "", "wave"]
	_baker.turn_degrees = 180
	var box := _bounds_at(_baker.bake(Samples.character()), ThrongLook.Action.DEATH + 1, 0)
	_check_near(box.position, Vector3(-1.5, 0, -0.5), "the low corner")
	_check_near(box.end, Vector3(0.5, 2, 0.5), "the high corner")


func test_attachments_and_blend_shapes_follow_the_animation() -> void:
	var character := Samples.character().instantiate()
	character.get_node(^"Ball").set(&"visible", false)
	var arrays := BoxMesh.new().get_mesh_arrays()
	var stretched := []
	stretched.resize(Mesh.ARRAY_MAX)
	for kind: int in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL, Mesh.ARRAY_TANGENT]:
		stretched[kind] = arrays[kind]
	stretched[Mesh.ARRAY_VERTEX] = Transform3D(Basis.from_scale(Vector3(1, 1, 5))) * (arrays[Mesh.ARRAY_VERTEX] as PackedVector3Array)
	var mesh := ArrayMesh.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	mesh.add_blend_shape(&"long")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [stretched])
	var hand: Node = add(BoneAttachment3D.new(), {name = "Hand", bone_name = "body"}, character.get_node(^"Skeleton"))
	var sword: Node = add(MeshInstance3D.new(), {name = "Sword", mesh = mesh, position = Vector3(4, 0, 0)}, hand)
	hand.owner = character
	sword.owner = character
	var wave := (character.get_node(^"AnimationPlayer") as AnimationPlayer).get_animation(&"wave")
	var track := wave.add_track(Animation.TYPE_BLEND_SHAPE)
	wave.track_set_path(track, ^"Skeleton/Hand/Sword:long")
	wave.blend_shape_track_insert_key(track, 0, 0.5)
	var scene := PackedScene.new()
	scene.pack(character)
	character.free()
	_baker.animations = ["wave"]
	_check_near(_bounds_at(_baker.bake(scene), ThrongLook.Action.IDLE, 3).end, Vector3(5.5, 1, 1.5), "the corner at the sword's tip")


func test_parts_that_share_a_material_become_one_surface_however_they_are_scaled() -> void:
	var character := Node3D.new()
	var ball: Mesh = configure(SphereMesh.new(), {material = StandardMaterial3D.new(), radial_segments = 16, rings = 8})
	for mesh: Mesh in [ball, BoxMesh.new(), ball]:
		var part: Node = add(MeshInstance3D.new(), {mesh = mesh, scale = Vector3(3 - 2 * character.get_child_count(), 1, 0.3)}, character)
		part.owner = character
	var scene := PackedScene.new()
	scene.pack(character)
	character.free()
	var look := _baker.bake(scene)
	check_equal(look.mesh.get_surface_count(), 2, "the surfaces")
	var indices: PackedInt32Array = look.mesh.surface_get_arrays(0)[Mesh.ARRAY_INDEX]
	var least := 1.0
	for i in range(0, indices.size(), 3):
		var corners: Array[Vector3] = []
		for index in indices.slice(i, i + 3):
			corners.append(_texel(look.positions, index))
		var face := (corners[2] - corners[0]).cross(corners[1] - corners[0])
		if face.length() > 0.001:
			least = minf(least, face.normalized().dot(_texel(look.normals, indices[i]) * 2 - Vector3.ONE))
	check_between(least, 0.3, 1, "the worst agreement of a face with its normal")


func test_a_bake_that_cannot_be_made_says_why() -> void:
	check(not _baker.bake(null) and "no scene" in _baker.error, "a missing scene is named")
	_baker.animations = ["dance"]
	check(not _baker.bake(Samples.character()) and '"dance"' in _baker.error, "a missing animation is named")
	_baker.animations = []
	_baker.frames_per_second = 1e6
	check(not _baker.bake(Samples.character()) and "limit" in _baker.error, "too many frames are refused")


func test_animations_are_found_by_their_words() -> void:
	var names := PackedStringArray(["Armature|WalkBack", "Armature|Walk", "HitReact", "white", "zombie_dying"])
	var found := ThrongLook.Action.values().map(func(action: ThrongLook.Action) -> String: return ThrongLook.find_animation(names, action))
	check_equal(found, ["", "Armature|Walk", "", "HitReact", "zombie_dying"], "the animations of the actions")


func test_the_dialog_saves_a_look_and_keeps_its_settings_at_the_next_bake() -> void:
	var folder := DirAccess.create_temp("throng")
	var path := folder.get_current_dir().path_join("cube.scn")
	ResourceSaver.save(Samples.character(), path)
	for bake in 2:
		var dialog: BakeDialog = add(BakeDialog.new(path))
		dialog.confirmed.emit()
		var look: ThrongMeshLook = load(path.replace(".scn", "_look.res"))
		check_equal([look.clips[ThrongLook.Action.MOVE].y, look.scale], [21.0, 1.0 + bake], "the saved frames and scale")
		look.scale = 2
		ResourceSaver.save(look)


func test_a_real_character_is_posed_as_godot_poses_it() -> void:
	var path := OS.get_environment("THRONG_TEST_DATA").path_join("characters/mannequiny.glb")
	if not FileAccess.file_exists(path):
		print("SKIPPED: THRONG_TEST_DATA has no characters/mannequiny.glb")
		checks += 1
		return
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_file(path, state)
	var character: Node = add(document.generate_scene(state))
	var scene := PackedScene.new()
	scene.pack(character)
	_baker.frames_per_second = 5
	var look := _baker.bake(scene)
	check_between(look.mesh.get_faces().size() / 3.0, 1000, _baker.max_triangles, "the triangles")
	var player: AnimationPlayer = character.find_child("AnimationPlayer")
	var skeleton: Skeleton3D = character.find_children("*", "Skeleton3D")[0]
	var clip := look.clips[ThrongLook.Action.MOVE]
	check(look.clips[ThrongLook.Action.ATTACK].y > 1 and look.materials.size() == 3, "it has an attack, and three materials")
	player.play(&"run_root_001")
	for frame in int(clip.y) - 1:
		player.seek(clip.z * frame / (clip.y - 1), true)
		var bones := AABB(skeleton.global_transform * skeleton.get_bone_global_pose(0).origin, Vector3.ZERO)
		for bone in skeleton.get_bone_count():
			bones = bones.expand(skeleton.global_transform * skeleton.get_bone_global_pose(bone).origin)
		var skin := _bounds_at(look, ThrongLook.Action.MOVE, frame)
		check(skin.grow(0.05).encloses(bones) and bones.grow(0.3).encloses(skin), "the skin %s fits the bones %s" % [skin, bones])
