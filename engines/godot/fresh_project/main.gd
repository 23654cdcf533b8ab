extends Node
## Makes the calls of hash.c, and prints the hash. Without a window it then runs the example, and prints how that went.


func _ready() -> void:
	await _print_hash()
	if DisplayServer.get_name() == "headless":
		await _run_example()
	get_tree().quit()


func _add_box(scene: Node, at: Vector3, size: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = size
	var body := StaticBody3D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), box)
	body.position = at
	scene.add_child(body)


func _print_hash() -> void:
	var scene := Node3D.new()
	var world := ThrongWorld3D.new()
	var player := ThrongTarget3D.new()
	var camera := Camera3D.new()
	world.seed = 7
	world.use_cameras = false
	player.name = "Player"
	camera.position = Vector3(0, 2, 30)
	_add_box(scene, Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	_add_box(scene, Vector3(0, 1, -4), Vector3(16, 2, 1))
	for node: Node in [world, player, camera]:
		scene.add_child(node)
	add_child(scene)

	var positions := PackedVector3Array()
	for z in 20:
		for x in 20:
			positions.append(Vector3(x - 10, 0, z))
	var agents := world.spawn(ThrongArchetype.new(), positions)
	world.order_move(agents.slice(0, 20), Vector3(20, 0, 20), {formation_shape = "wedge"})
	for step in 120:
		player.position = Vector3(step / 32.0, 0, -8)
		if step == 60:
			world.blast(Vector3(0, 1, 5), 4, 150, {damage_knockback = 5})
		await world.stepped
	print("renderer ", RenderingServer.get_current_rendering_driver_name())
	print("hash %s with %d agents" % [String.num_uint64(world.get_hash(), 16), world.get_agent_count()])
	scene.queue_free()
	await scene.tree_exited


func _run_example() -> void:
	await get_tree().process_frame
	var script: GDScript = load("res://horde.gd")
	var example: Node = script.new()
	add_child(example)
	var world: ThrongWorld3D = example.get(&"world")
	var in_wall := 0
	for step in 1200:
		await world.stepped
		for point in world.get_positions():
			in_wall += int(absf(point.x) < 0.5 and absf(point.z) < 12)
	print("%d arrived, %d seen in the wall" % [world.find_in_radius(Vector3(14, 0, 0), 10).size(), in_wall])
