extends "res://suite.gd"
## Draws agents with a real renderer, and checks the pixels. .ci/godot/drawing runs it in each renderer, and exported.

const Samples := preload("samples.gd")
const SIDE := 96
const COLORS: Array[Color] = [
	Color.RED, Color.GREEN, Color.BLUE, Color.YELLOW, Color.CYAN, Color.MAGENTA, Color(1, 0.5, 0), Color(0, 0.5, 1)
]

var _view: SubViewport
var _picture: Image


func _ready() -> void:
	for test: Callable in [_test_figure, _test_character, _test_directions, _test_sprite_timing, _test_figure_2d]:
		_view = add(SubViewport.new(), {size = Vector2i(SIDE, SIDE), own_world_3d = true,
			render_target_update_mode = SubViewport.UPDATE_ALWAYS})
		await get_tree().process_frame
		await test.call()
		_view.queue_free()
	print("%d checks of pictures with %s" % [checks, RenderingServer.get_current_rendering_method()])
	get_tree().quit()


func _shoot() -> void:
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	_picture = _view.get_texture().get_image()


func _check_pixel(at: Vector2, wanted: Color, what: String) -> void:
	var found := _picture.get_pixelv(at)
	check(Vector3(found.r - wanted.r, found.g - wanted.g, found.b - wanted.b).length() < 0.25, "%s is %s: it is %s" % [what, wanted, found])


func _still_kind(look: Resource) -> ThrongArchetype:
	return configure(ThrongArchetype.new(), {look = look, passive = true, animation_corpse_time = 1})


# A camera that looks along -Z, at 24 pixels to a metre, with the origin at (48, 72). White light comes from all round.
func _stage_3d() -> ThrongWorld3D:
	var environment: Environment = configure(Environment.new(), {background_mode = Environment.BG_COLOR,
		ambient_light_source = Environment.AMBIENT_SOURCE_COLOR, ambient_light_color = Color.WHITE})
	add(Camera3D.new(), {projection = Camera3D.PROJECTION_ORTHOGONAL, size = 4, far = 20, position = Vector3(0, 1, 5),
		environment = environment}, _view)
	return add(ThrongWorld3D.new(), {auto_step = false}, _view)


func _stage_2d() -> ThrongWorld2D:
	add(ColorRect.new(), {size = Vector2(SIDE, SIDE), color = Color.GRAY}, _view)
	return add(ThrongWorld2D.new(), {auto_step = false}, _view)


func _test_figure() -> void:
	var world := _stage_3d()
	var look: ThrongLook = configure(ThrongLook.new(), {tints = [Color.RED, Color.GREEN], flash_color = Color.BLUE})
	var agent := world.spawn(_still_kind(look), [Vector3.ZERO])[0]
	const CHEST := Vector2(48, 42)
	world.set_agent_variant(agent, 2)
	await _shoot()
	_check_pixel(CHEST, Color.GREEN, "the figure's shirt")
	world.damage(agent, 1)
	await _shoot()
	_check_pixel(CHEST, Color.BLUE, "the flash")
	world.damage(agent, 1000)
	step(world, 30)
	await _shoot()
	_check_pixel(CHEST, Color.BLACK, "the air over the corpse")
	check(_picture.get_pixel(48, 68).get_luminance() > 0.02, "the corpse lies on the ground")


func _test_character() -> void:
	var world := _stage_3d()
	var baker: ThrongCharacterBaker = configure(ThrongCharacterBaker.new(), {animations = ["Idle", "Walk", "", "", "", "wave"]})
	ResourceSaver.save(baker.bake(Samples.character()), "user://look.res")
	var look: ThrongMeshLook = load("user://look.res")
	DirAccess.remove_absolute("user://look.res")
	var agent := world.spawn(_still_kind(look), [Vector3.ZERO])[0]
	await _shoot()
	_check_pixel(Vector2(48, 60), Color.RED, "the cube's texture")
	_check_pixel(Vector2(48, 36), Color.BLUE, "the ball's own shader")
	world.set_agent_clip(agent, 1)
	await _shoot()
	_check_pixel(Vector2(48, 60), Color.BLACK, "the place that the cube has left")
	_check_pixel(Vector2(72, 60), Color.RED, "the cube in its clip")
	_check_pixel(Vector2(48, 36), Color.BLUE, "the ball in that clip")
	look.tints = [Color.BLACK]
	look.tinted_materials = [1]
	await _shoot()
	_check_pixel(Vector2(72, 60), Color.RED, "the cube, which takes no tint")
	_check_pixel(Vector2(48, 36), Color.BLACK, "the ball's own shader, tinted")
	# Light from the left casts the cube's shadow on a wall, 1 m further right.
	add(MeshInstance3D.new(), {mesh = configure(QuadMesh.new(), {size = Vector2(9, 9)}), position = Vector3(0, 0, -1)}, _view)
	add(DirectionalLight3D.new(), {shadow_enabled = true, rotation_degrees = Vector3(0, -45, 0)}, _view)
	_view.get_camera_3d().environment.ambient_light_energy = 0
	await _shoot()
	_check_pixel(Vector2(90, 60), Color.BLACK, "the shadow of the posed cube")
	look.cast_shadows = false
	await _shoot()
	check_between(_picture.get_pixel(90, 60).r, 0.4, 1, "the light there with no shadows")


func _test_directions() -> void:
	var world := _stage_2d()
	var kind := _still_kind(null)
	var points := PackedVector2Array()
	for way in 8:
		points.append(Vector2(12 + 24 * (way & 3), 40 + 40 * (way >> 2)))
	var agents := PackedInt64Array()
	for way in 8:
		# Clockwise from the right, and a little off each, since straight up and down are neither left nor right.
		agents.append_array(world.spawn(kind, [points[way]], {yaw = wrapf(PI / 2 - way * PI / 4 - 0.1, -PI, PI)}))
	var eight: Dictionary[String, Array] = {}
	for way in 8:
		eight["idle_" + ["e", "se", "s", "sw", "w", "nw", "n", "ne"][way]] = [COLORS[way]]
	var sided := SpriteFrames.new()
	sided.add_frame(&"default", Samples.texture(COLORS[0], COLORS[1]))
	var four := Samples.sprites({"walk_side": [COLORS[0]], "walk_down": [COLORS[1]], "walk_up": [COLORS[2]]})
	var cases: Dictionary[SpriteFrames, Array] = {
		Samples.sprites(eight): range(8), four: [0, 1, 1, 0, 0, 2, 2, 0], sided: [1, 1, 0, 0, 0, 0, 1, 1]}
	for sprites in cases:
		kind.look = sprites
		await _shoot()
		for way in 8:
			_check_pixel(points[way] + Vector2(4, -11), COLORS[cases[sprites][way]], "the top right of the sprite that faces %d" % way)


func _test_sprite_timing() -> void:
	var world := _stage_2d()
	var sprites := Samples.sprites({"idle": [Color.RED], "die": [Color.GREEN, Color.BLUE], "cheer": [Color.YELLOW]})
	var look: ThrongSpriteLook = configure(ThrongSpriteLook.new(), {frames = sprites, clips = ["cheer"], scale = 2, pivot = Vector2(0.5, 1)})
	var agent := world.spawn(_still_kind(look), [Vector2(48, 60)])[0]
	world.set_agent_clip(agent, 1)
	await _shoot()
	_check_pixel(Vector2(34, 30), Color.YELLOW, "the corner of a scaled clip")
	check(_picture.get_pixel(48, 62).r < Color.GRAY.r - 0.1, "a shadow lies under the sprite")
	look.flash_color = Color.TRANSPARENT
	world.damage(agent, 1000)
	for color: Color in [Color.GREEN, Color.BLUE, Color.BLUE]:
		await _shoot()
		_check_pixel(Vector2(48, 44), color, "the death, at five frames a second")
		step(world, 18)


func _test_figure_2d() -> void:
	var world := _stage_2d()
	add(Camera2D.new(), {position = Vector2(5000, 5000), zoom = Vector2(2, 2)}, _view)
	world.spawn(_still_kind(configure(ThrongLook.new(), {tints = [Color.RED]})), [Vector2(5000, 5000)])
	await _shoot()
	_check_pixel(Vector2(62, 48), Color.RED, "the shoulder of the 2D figure, far from the origin")
