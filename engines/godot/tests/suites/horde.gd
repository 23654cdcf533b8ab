extends "res://suite.gd"
## A horde from three nodes and no script, round a wall.


func test_3d() -> void:
	add_floor()
	add_box(Vector3(0, 1, 0), Vector3(1, 2, 16))
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	add(ThrongTarget3D.new(), {position = Vector3(10, 0, 0)})
	add(ThrongSpawner3D.new(), {position = Vector3(-10, 0, 0), count = 60})
	await world.baked
	var inside_wall := 0
	for i in 90:
		await frames(10)
		for point in world.get_positions():
			inside_wall += int(absf(point.x) < 0.5 and absf(point.z) < 8)
	check_equal(inside_wall, 0, "the count of agents seen in the wall")
	check_equal(world.find_in_radius(Vector3(10, 0, 0), 7).size(), 60, "the count at the target")


func test_2d() -> void:
	add_rectangle(Vector2.ZERO, Vector2(32, 512))
	var world: ThrongWorld2D = add(ThrongWorld2D.new())
	add(ThrongTarget2D.new(), {position = Vector2(320, 0)})
	add(ThrongSpawner2D.new(), {position = Vector2(-320, 0), count = 60})
	await world.baked
	var inside_wall := 0
	for i in 90:
		await frames(10)
		for point in world.get_positions():
			inside_wall += int(absf(point.x) < 16 and absf(point.y) < 256)
	check_equal(inside_wall, 0, "the count of agents seen in the wall")
	check_equal(world.find_in_radius(Vector2(320, 0), 224).size(), 60, "the count at the target")
