extends "res://suite.gd"
## Pause, time scale, changing scenes, two worlds, and freeing any node at any time.

const KINDS: Array[String] = [
	"World", "Target", "Spawner", "Recycler", "FlowModifier", "Link", "Trigger", "Turret", "Breakable", "Pushable"
]


# A scene in which agents spawn, fight and die within a second or two.
func _make_battle() -> Node3D:
	var scene := Node3D.new()
	add_floor(24, scene)
	var biter: ThrongAttackProfile = configure(ThrongAttackProfile.new(), {contact_enabled = true})
	var horde := {archetype = configure(ThrongArchetype.new(), {attack = biter}), count = 40, keep_full = true}
	add(ThrongSpawner3D.new(), horde.merged({radius_max = 4}), scene)
	var player: Node = add(ThrongTarget3D.new(), {name = "Player"}, scene)
	add(ThrongTrigger3D.new(), {carrier = player, damage_amount = 60, radius = 2}, scene)
	add(ThrongTurret3D.new(), {position = Vector3(5, 1, 0), interval = 0.05}, scene)
	add(ThrongWorld3D.new(), {name = "World", body_count = 4, bake_cell_size = 1}, scene)
	return scene


func test_pause_and_time_scale() -> void:
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	await frames(10)
	for case: Array in [[1.0, false, 40], [1.0, true, 0], [0.5, false, 20], [2.0, false, 80]]:
		Engine.time_scale = case[0]
		get_tree().paused = case[1]
		await frames(1)
		var before := world.get_step_count()
		await frames(40)
		check_between(world.get_step_count() - before, case[2] - 1, case[2] + 1, "the steps for %s" % [case])


func test_target_velocity_at_another_tick_rate() -> void:
	add(ThrongWorld3D.new())
	var target: ThrongTarget3D = add(ThrongTarget3D.new())
	Engine.physics_ticks_per_second = 30
	for i in 20:
		await get_tree().physics_frame
		target.position.x += 0.1
		target.rotation.y += 0.1
	Engine.physics_ticks_per_second = 60
	check_between(target.get_velocity().x, 2.9, 3.1, "the speed of a target that turns")


func test_changing_scenes() -> void:
	var battle := _make_battle()
	for node in battle.find_children("*", "", true, false):
		node.owner = battle
	var scene := PackedScene.new()
	scene.pack(battle)
	battle.free()
	var hashes: Array[int] = []
	for i in 3:
		get_tree().change_scene_to_packed(scene)
		await get_tree().scene_changed
		var world: ThrongWorld3D = get_tree().current_scene.get_node("World")
		while world.get_step_count() < 60:
			await world.stepped
		check(world.get_agent_count() > 0, "the scene has its horde")
		hashes.append(world.get_hash())
	await frames(1)
	get_tree().unload_current_scene()
	check_equal(hashes.count(hashes[0]), 3, "the count of runs that are the same")


func test_two_worlds() -> void:
	var scenes: Array[Node3D] = [add(_make_battle()), add(_make_battle())]
	var flat: ThrongWorld2D = add(ThrongWorld2D.new())
	var flat_target: ThrongTarget2D = add(ThrongTarget2D.new(), {}, scenes[0])
	var worlds: Array[ThrongWorld3D] = [scenes[0].get_node("World"), scenes[1].get_node("World")]
	var player: ThrongTarget3D = scenes[1].get_node("Player")
	await frames(60)
	check(player.get_throng_world() == worlds[1] and flat_target.get_throng_world() == flat, "nodes find their own")
	check(worlds[0].get_agent_count() > 0 and worlds[0].get_hash() == worlds[1].get_hash(), "neither disturbs the other")
	player.reparent(scenes[0])
	await frames(2)
	check(worlds[0].get_stats().targets == 2 and worlds[1].get_stats().targets == 0, "a node moves between worlds")
	worlds[0].free()
	await frames(2)
	check_equal(worlds[1].get_stats().targets, 2, "the count of targets that the other world has taken over")


func test_a_world_that_leaves_the_tree_keeps_its_agents() -> void:
	add_floor()
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	add(ThrongTarget3D.new(), {position = Vector3(10, 0, 0)})
	var agent := world.spawn(ThrongArchetype.new(), [Vector3.ZERO])[0]
	remove_child(world)
	await frames(30)
	check_equal(world.get_agent_position(agent), Vector3.ZERO, "its position outside the tree")
	add_child(world)
	await frames(240)
	check(world.get_agent_position(agent).x > 8, "it goes on when the world is back")


func test_handlers_may_free_anything() -> void:
	for signal_name: StringName in [&"agent_spawned", &"agent_damaged", &"agent_died", &"stepped"]:
		for victim: NodePath in [^".", ^"Player"]:
			var scene: Node3D = add(_make_battle())
			var doomed := scene.get_node(victim)
			# Godot itself refuses to free an object, or its parent, in the middle of that object's signal.
			var release := doomed.queue_free if doomed == scene else func() -> void: doomed.free()
			var handler := func(..._arguments: Array) -> void: release.call()
			scene.get_node("World").connect(signal_name, handler, CONNECT_ONE_SHOT)
			await frames(50)
			check(not is_instance_valid(doomed), "%s has freed %s" % [signal_name, victim])
			if is_instance_valid(scene):
				scene.free()


func test_a_handler_may_remove_the_world() -> void:
	var scene: Node3D = add(_make_battle())
	var world: ThrongWorld3D = scene.get_node("World")
	var snapshot := world.take_snapshot()
	var remove_world := func(_amount: float, _source: Variant, _knockback: Vector3) -> void: scene.remove_child(world)
	scene.get_node("Player").connect(&"damaged", remove_world, CONNECT_ONE_SHOT)
	await frames(60)
	check(not world.is_inside_tree(), "it has left in the middle of its signals")
	world.free()
	check(snapshot.get_reference_count() == 1, "a snapshot outlives its world")


func test_random_edits() -> void:
	for run in 6:
		var random := RandomNumberGenerator.new()
		random.seed = run
		var form := "2D" if run % 2 else "3D"
		var scene: Node = add(Node.new() if run % 2 else _make_battle())
		# A node without a world is an error, so one is always there.
		var last_world: Node = add(ClassDB.instantiate("ThrongWorld" + form), {level_root = scene})
		for i in 150:
			_edit_at_random(scene, form, random)
			if random.randf() < 0.5:
				await frames(1)
		for world in scene.find_children("*", "ThrongWorld" + form, true, false):
			world.free()
		await frames(2)
		var targets := scene.find_children("*", "ThrongTarget" + form, true, false).size()
		check_equal(last_world.call(&"get_stats").targets, targets, "the count of targets with seed %d" % run)
		scene.free()
		last_world.free()


func _edit_at_random(scene: Node, form: String, random: RandomNumberGenerator) -> void:
	var nodes := scene.find_children("*", "", true, false).filter(_is_ours)
	var node: Node = nodes[random.randi() % nodes.size()] if nodes else scene
	var other: Node = nodes[random.randi() % nodes.size()] if nodes else scene
	var spot := Vector2(random.randf_range(-3, 3), random.randf_range(-3, 3))
	var place := {"2D": spot * 32, "3D": Vector3(spot.x, 0, spot.y)}
	match random.randi() % 8 if node != scene else 0:
		0, 1, 2:
			var added: Node = ClassDB.instantiate("Throng" + KINDS[random.randi() % KINDS.size()] + form)
			added.set(&"count", 20)
			added.set(&"level_root", scene)
			added.set(&"bake_cell_size", 1 if form == "3D" else 32)
			if other.is_class("ThrongTarget" + form):
				added.set(&"carrier", other)
				added.set(&"follow", other)
			(node if random.randf() < 0.3 else scene).add_child(added)
		3:
			node.free()
		4:
			node.queue_free()
		5:
			if node != other and not node.is_ancestor_of(other):
				node.reparent(other)
		6:
			node.set(&"position", place[form])
		7:
			if node.has_method(&"reset"):
				node.call(&"reset")


func _is_ours(node: Node) -> bool:
	return node.get_class().begins_with("Throng")
