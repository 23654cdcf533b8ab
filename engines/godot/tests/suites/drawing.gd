extends "res://suite.gd"
## What the drawers give to Godot. drawing/pictures.gd checks the pixels that come of it.

const Samples := preload("res://drawing/samples.gd")
const StandIn := preload("res://drawing/stand_in.gd")

var _kind := ThrongArchetype.new()
var _world: ThrongWorld3D
var _drawer: ThrongDrawer3D


func _set_up() -> void:
	_kind.behaviour = configure(ThrongBehaviourProfile.new(), {idle_enabled = false})
	_world = add(ThrongWorld3D.new())
	_drawer = add(ThrongDrawer3D.new(), {}, _world)


func _drawn(kind := _kind) -> MultiMesh:
	return _drawer.get_multimesh_instance(kind).multimesh


func _stand_in_look(count: int, distance: float) -> ThrongLook:
	var scene := PackedScene.new()
	var node := StandIn.new()
	scene.pack(node)
	node.free()
	return configure(ThrongLook.new(), {near_scene = scene, near_count = count, near_distance = distance})


func _shown_multimeshes(world: Node) -> Array[Node]:
	return world.find_children("*", "MultiMeshInstance3D", true, false)


func test_a_world_draws_by_itself_until_it_is_given_a_drawer() -> void:
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	world.spawn(_kind, grid(Vector3.ZERO, 3))
	await frames(2)
	check_equal(_shown_multimeshes(world).size(), 1, "the default drawer's MultiMeshes")
	var drawer: Node = add(ThrongDrawer3D.new(), {visible = false}, world)
	await frames(3)
	check_equal(_shown_multimeshes(world).size(), 0, "the MultiMeshes with a hidden drawer")
	drawer.free()
	await frames(2)
	check_equal(_shown_multimeshes(world).size(), 1, "the MultiMeshes once that is gone")


func test_each_archetype_has_one_multimesh_of_its_agents() -> void:
	_set_up()
	var other := ThrongArchetype.new()
	var agents := _world.spawn(_kind, grid(Vector3(100, 0, 0), 12))
	_world.spawn(other, grid(Vector3.ZERO, 2))
	_world.set_agent_hidden(agents[0], true)
	await frames(2)
	check_equal([_drawn().visible_instance_count, _drawn(other).visible_instance_count], [143, 4], "the counts")
	check(_drawn().custom_aabb.has_point(Vector3(105, 1, 5)), "the bounds hold the crowd")
	check(not _drawn().custom_aabb.has_point(Vector3.ZERO), "the bounds hold little else")
	_world.reset()
	await frames(3)
	check_equal(_shown_multimeshes(_world).size(), 0, "the MultiMeshes after a reset")


func test_custom_data_has_the_clip_the_flash_the_tint_and_the_corpse() -> void:
	_set_up()
	_kind.animation_corpse_time = 0.5
	var agent := _world.spawn(_kind, [Vector3.ZERO])[0]
	_world.set_agent_clip(agent, 2)
	_world.set_agent_variant(agent, 3)
	_world.damage(agent, 1)
	await frames(2)
	check_equal([_drawn().buffer[12], _drawn().buffer[15]], [ThrongLook.Action.DEATH + 2.0, 2.0], "the clip and the tint")
	check_between(_drawn().buffer[14], 0.6, 1.0, "the flash")
	_world.damage(agent, 1000)
	await frames(15)
	check_equal(int(_drawn().buffer[12]), ThrongLook.Action.DEATH, "the corpse's action")
	check_between(_drawn().buffer[13], 0.4, 0.6, "the corpse's phase")
	await frames(20)
	check_equal(_drawn().visible_instance_count, 0, "the instances once the corpse has gone")


func test_culling_keeps_all_that_the_camera_sees() -> void:
	_set_up()
	var camera: Camera3D = add(Camera3D.new(), {size = 20, far = 40})
	_world.spawn(_kind, grid(Vector3.ZERO, 30, 5.0))
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for trial in 8:
		camera.projection = Camera3D.PROJECTION_ORTHOGONAL if trial % 2 else Camera3D.PROJECTION_PERSPECTIVE
		camera.look_at_from_position(Vector3(random.randf_range(-30, 30), 10, 20), Vector3(random.randf_range(-30, 30), 0, 0))
		await frames(2)
		var drawn := {}
		var buffer := _drawn().buffer
		for i in _drawn().visible_instance_count:
			drawn[Vector3(buffer[16 * i + 3], 0, buffer[16 * i + 11]).snappedf(0.5)] = true
		check_between(drawn.size(), 1, 500, "the agents drawn of 900")
		var missing := Array(_world.get_positions()).filter(
			func(at: Vector3) -> bool: return camera.is_position_in_frustum(at) and at.snappedf(0.5) not in drawn)
		check_equal(missing, [], "the agents in view that are not drawn")
	_drawer.cull = false
	await frames(2)
	check_equal(_drawn().visible_instance_count, 900, "the agents drawn with no culling")


func test_motion_is_even_whatever_the_rates_of_steps_physics_and_frames() -> void:
	_set_up()
	add(ThrongTarget3D.new(), {position = Vector3(500, 0, 0)})
	_world.settings = configure(ThrongSettings.new(), {lod_enabled = false})
	_world.spawn(_kind, [Vector3.ZERO])
	for rates: Vector2i in [Vector2i(60, 60), Vector2i(20, 60), Vector2i(50, 60), Vector2i(15, 15), Vector2i(60, 30), Vector2i(100, 120)]:
		_world.settings.timestep = 1.0 / rates.x
		Engine.physics_ticks_per_second = rates.y
		await frames(rates.y)
		await get_tree().process_frame
		var moves: Array[float] = []
		for frame in 24:
			var before := _drawn().buffer[3]
			await get_tree().process_frame
			moves.append(60 * (_drawn().buffer[3] - before))
		check(moves.min() > 3.4 and moves.max() < 3.6, "it is drawn at 3.5 m/s in each frame at %s: %s" % [rates, moves])
	Engine.physics_ticks_per_second = 60


func test_a_paused_crowd_stands_still_and_follows_the_camera() -> void:
	_set_up()
	Engine.physics_ticks_per_second = 15
	var camera: Camera3D = add(Camera3D.new(), {position = Vector3(0, 2, -50)})
	add(ThrongTarget3D.new(), {position = Vector3(50, 0, 0)})
	_world.spawn(_kind, [Vector3.ZERO])
	await frames(5)
	get_tree().paused = true
	check_equal(_drawn().visible_instance_count, 0, "the agents drawn behind the camera")
	camera.position.z = 10
	await frames(1)
	var places := {}
	for frame in 6:
		await get_tree().process_frame
		places[_drawn().buffer[3]] = _drawn().visible_instance_count
	check_equal(places.values(), [1], "the agents drawn, at each place that they had")
	Engine.physics_ticks_per_second = 60


func test_2d_agents_are_drawn_from_the_top_down_after_corpses() -> void:
	var world: ThrongWorld2D = add(ThrongWorld2D.new())
	var drawer: ThrongDrawer2D = add(ThrongDrawer2D.new(), {cull = false}, world)
	_kind.animation_corpse_time = 5
	var random := RandomNumberGenerator.new()
	random.seed = 2
	var points := PackedVector2Array()
	for i in 600:
		points.append(Vector2(random.randf_range(-900, 900), random.randf_range(-900, 900)))
	world.damage_agents(world.spawn(_kind, points).slice(0, 400), 1000)
	await frames(2)
	var multimesh := drawer.get_multimesh_instance(_kind).multimesh
	var buffer := multimesh.buffer
	var order: Array[Vector2] = []
	for i in multimesh.visible_instance_count:
		order.append(Vector2(float(buffer[12 * i + 8] != ThrongLook.Action.DEATH), snappedf(buffer[12 * i + 7], 0.01)))
	var sorted := order.duplicate()
	sorted.sort()
	check(order.size() == 600 and order == sorted, "600 instances are in order")


func test_the_nearest_agents_get_pooled_scenes() -> void:
	_set_up()
	_kind.look = _stand_in_look(5, 12)
	var camera: Camera3D = add(Camera3D.new(), {position = Vector3(0.3, 1, 0.7)})
	_drawer.cull = false
	var agents := Array(_world.spawn(_kind, grid(Vector3.ZERO, 15, 4.0)))
	var nodes := {}
	var balance: Array[int] = [0]
	_drawer.scene_taken.connect(func(_agent: int, node: Node) -> void: nodes[node] = true; balance[0] += 1)
	_drawer.scene_returned.connect(func(_agent: int, _node: Node) -> void: balance[0] -= 1)
	for place: Vector3 in [Vector3(0.3, 1, 0.7), Vector3(21, 1, -18.5), Vector3(-15.1, 1, 22.2)]:
		camera.position = place
		await frames(2)
		agents.sort_custom(func(a: int, b: int) -> bool:
			return _world.get_agent_position(a).distance_to(place) < _world.get_agent_position(b).distance_to(place))
		for agent: int in agents.slice(0, 5):
			var node: StandIn = _drawer.get_agent_scene(agent)
			check(node.agent == agent and node.action == ThrongLook.Action.IDLE, "the scene was told of its agent")
			check_between(node.global_position.distance_to(_world.get_agent_position(agent)), 0, 0.01, "its distance from that")
		check_equal([_drawn().visible_instance_count, nodes.size(), balance[0]], [220, 5, 5], "the instances, nodes and loans")
	camera.position.y = 15
	await frames(2)
	check_equal([_drawn().visible_instance_count, balance[0]], [225, 0], "the instances and loans with nobody near")


func test_the_game_may_free_or_keep_a_pooled_scene() -> void:
	_set_up()
	_kind.look = _stand_in_look(4, 50)
	add(Camera3D.new(), {position = Vector3(0, 2, 10)})
	var agents := _world.spawn(_kind, grid(Vector3.ZERO, 2))
	await frames(2)
	_drawer.get_agent_scene(agents[0]).free()
	var ragdoll := _drawer.get_agent_scene(agents[1])
	_drawer.scene_returned.connect(func(_agent: int, node: Node) -> void: node.reparent(self), CONNECT_ONE_SHOT)
	_world.damage(agents[1], 1000)
	await frames(2)
	check(_drawer.get_agent_scene(agents[0]) != null, "a freed scene is replaced")
	check_equal(ragdoll.get_parent(), self, "the kept scene's parent")
	_drawer.scene_returned.connect(func(_agent: int, _node: Node) -> void: _world.queue_free())
	_world.despawn(agents[2])
	await frames(3)
	check(not is_instance_valid(_world), "a callback can free the world")


func test_edits_of_a_look_apply_during_play() -> void:
	_set_up()
	var look := ThrongLook.new()
	_kind.look = look
	_world.spawn(_kind, [Vector3.ZERO])
	await frames(2)
	var height := _drawn().custom_aabb.size.y
	look.cast_shadows = false
	_kind.height = 5
	await frames(2)
	check_equal(_drawer.get_multimesh_instance(_kind).cast_shadow, GeometryInstance3D.SHADOW_CASTING_SETTING_OFF, "shadows")
	check(_drawn().custom_aabb.size.y > 2 * height, "the figure has grown")


func test_a_look_that_cannot_be_drawn_is_reported_once() -> void:
	_set_up()
	_world.spawn(_kind, [Vector3.ZERO])
	for look: Resource in [Curve.new(), SpriteFrames.new(), ThrongMeshLook.new()]:
		_kind.look = look
		await check_error("figure is drawn", frames.bind(3))
		check(_drawn().mesh != null and _drawn().visible_instance_count == 1, "the figure stands in")
	add(ThrongDrawer2D.new())
	await check_error("must be a child of a ThrongWorld2D", frames.bind(3))
	await check_error("world must be", ThrongInstanceWriter.new().write.bind(self))
