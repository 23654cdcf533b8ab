extends "res://suite.gd"
## Each kind of 3D collider, and the level's changes during play.

const WEST := Vector3(-10, 0, 0)
const EAST := Vector3(10, 0, 0)


# Checks that the level has an obstacle round the origin that reaches this far along X, and no further.
func _check_obstacle(world: ThrongWorld3D, reach: float, what: String) -> void:
	var hit := world.raycast(WEST + Vector3.UP, EAST + Vector3.UP, {collider_mask = 1})
	var met: Vector3 = hit.get("position", Vector3.INF)
	check_between(-met.x, reach - 0.05, reach + 0.05, "the reach of " + what)
	check(not world.is_line_clear(WEST, EAST), what + " is baked")
	check(world.find_route(WEST, EAST).size() > 2, "a route bends round " + what)


func _shapes() -> Array[Shape3D]:
	var cube: BoxMesh = configure(BoxMesh.new(), {size = Vector3(2, 4, 2)})
	return [
		configure(BoxShape3D.new(), {size = cube.size}),
		configure(SphereShape3D.new(), {radius = 1}),
		configure(CapsuleShape3D.new(), {height = 4, radius = 1}),
		configure(CylinderShape3D.new(), {height = 4, radius = 1}),
		cube.create_convex_shape(),
		cube.create_trimesh_shape(),
	]


func test_each_shape_scaled_or_not() -> void:
	add_floor(24)
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	for shape in _shapes():
		for scale: Vector3 in [Vector3.ONE, Vector3.ONE * 2, Vector3(3, 2, 1.5), Vector3(-2, 2, 2)]:
			var body: Node = add_body(StaticBody3D.new(), shape, {position = Vector3.UP, scale = scale})
			_check_obstacle(world, absf(scale.x), "a %s at scale %s" % [shape.get_class(), scale])
			body.free()
			check(world.is_line_clear(WEST, EAST), "a freed body is gone from the bake")


func test_shape_offsets_and_turned_parents() -> void:
	add_floor()
	var parent: Node3D = add(Node3D.new(), {rotation = Vector3(0, PI / 2, 0), position = Vector3(0, 1, 3)})
	var body := add_box(Vector3(1, 0, 0), Vector3(2, 4, 6), parent)
	configure(body.get_child(0), {position = Vector3(2, 0, 0)})
	_check_obstacle(add(ThrongWorld3D.new()), 3, "a turned box")


func test_collision_polygon() -> void:
	add_floor()
	var outline := PackedVector2Array([Vector2(-2, 0), Vector2(2, 0), Vector2(2, 3), Vector2(-2, 3)])
	add(CollisionPolygon3D.new(), {polygon = outline, depth = 4}, add(StaticBody3D.new()))
	_check_obstacle(add(ThrongWorld3D.new()), 2, "a polygon")


func test_csg() -> void:
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	add(CSGBox3D.new(), {size = Vector3(30, 1, 30), position = Vector3(0, 2.5, 0), use_collision = true})
	var wall := {size = Vector3(1, 4, 30), position = Vector3(0, 5, 0), use_collision = true}
	var root: CSGBox3D = add(CSGBox3D.new(), wall)
	await world.baked
	var up := Vector3(0, 3, 0)
	check(world.get_island(WEST + up) >= 0, "the floor is walkable")
	check(world.get_island(WEST + up) != world.get_island(EAST + up), "the wall parts the floor")
	add(CSGBox3D.new(), {size = Vector3(2, 6, 3), operation = CSGShape3D.OPERATION_SUBTRACTION}, root)
	check(world.is_line_clear(WEST + up, EAST + up, 0.4), "the door that is cut later is open")


func test_grid_map() -> void:
	add_floor()
	var library := MeshLibrary.new()
	library.create_item(0)
	var slab: Shape3D = configure(BoxShape3D.new(), {size = Vector3(1, 2, 2)})
	library.set_item_shapes(0, [slab, Transform3D.IDENTITY])
	var map: GridMap = add(GridMap.new(), {mesh_library = library, cell_center_x = false, cell_center_z = false})
	map.set_cell_item(Vector3i.ZERO, 0)
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	_check_obstacle(world, 0.5, "a cell")
	map.set_cell_item(Vector3i.ZERO, 0, map.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2)))
	world.refresh_level_node(map)
	_check_obstacle(world, 1, "a turned cell")


func test_height_map_with_a_hole() -> void:
	var heights := PackedFloat32Array()
	for row in 15:
		for column in 15:
			heights.append(NAN if absi(row - 7) < 2 and absi(column - 7) < 2 else 5 + 0.1 * column)
	var shape: Shape3D = configure(HeightMapShape3D.new(), {map_width = 15, map_depth = 15, map_data = heights})
	add_body(StaticBody3D.new(), shape, {scale = Vector3.ONE * 2})
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	var agent := world.spawn(ThrongArchetype.new(), [Vector3(-10, 10.5, 0)])[0]
	check_between(world.get_agent_position(agent).y, 10.35, 10.45, "the height of the slope")
	check_equal(world.get_island(Vector3(0, 11.4, 0)), -1, "the island in the hole")
	check(world.find_route(Vector3(-10, 10.4, 0), Vector3(10, 12.4, 0)).size() > 2, "a route avoids the hole")


func test_world_boundary() -> void:
	add_body(StaticBody3D.new(), configure(WorldBoundaryShape3D.new(), {plane = Plane(Vector3.UP, -1)}))
	add_box(Vector3.ZERO, Vector3(2, 6, 4))
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	var agent := world.spawn(ThrongArchetype.new(), [WEST])[0]
	step(world, 30)
	check_between(world.get_agent_position(agent).y, -1.01, -0.99, "the height of the plane")
	check(not world.is_line_clear(Vector3(-3, -1, 0), Vector3(3, -1, 0)), "what stands on it is baked")


func test_what_is_left_out() -> void:
	add_floor()
	var shape: Shape3D = configure(BoxShape3D.new(), {size = Vector3(1, 4, 4)})
	add_body(StaticBody3D.new(), shape, {collision_layer = 2})
	add_body(Area3D.new(), shape)
	add_body(CharacterBody3D.new(), shape)
	add(CSGBox3D.new(), {size = Vector3(1, 4, 4)})
	configure(add_box(Vector3.ZERO, Vector3(1, 4, 4)).get_child(0), {disabled = true})
	var base := add_box(Vector3.ZERO, Vector3(1, 4, 4))
	var target: Node = add(ThrongTarget3D.new(), {}, base)
	var world: ThrongWorld3D = add(ThrongWorld3D.new(), {level_mask = 1})
	check(world.is_line_clear(WEST, EAST), "none of them is a wall")
	target.free()
	check(not world.is_line_clear(WEST, EAST), "a body that loses its target is a wall")
	base.free()
	world.level_mask = 3
	check(not world.is_line_clear(WEST, EAST), "a layer that is added to the mask counts")


func test_level_root() -> void:
	var level: Node = add(Node3D.new())
	add_floor(40, level)
	add_box(Vector3.ZERO, Vector3(1, 4, 4))
	var world: ThrongWorld3D = add(ThrongWorld3D.new(), {level_root = level})
	check(world.is_line_clear(WEST, EAST), "a body outside the root is left out")
	world.level_root = null
	check(not world.is_line_clear(WEST, EAST), "the parent is the root by default")


func test_animatable_body_sweeps_agents() -> void:
	add_floor()
	var shape: Shape3D = configure(BoxShape3D.new(), {size = Vector3(1, 4, 12)})
	var plough: Node3D = add_body(AnimatableBody3D.new(), shape, {position = Vector3(-5, 1, 0)})
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	world.spawn(ThrongArchetype.new(), grid(Vector3.ZERO, 3))
	check(world.is_line_clear(WEST, EAST), "it is not baked")
	create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(plough, ^"position:x", 5, 3)
	await frames(182)
	for point in world.get_positions():
		check(point.x > 5.5, "an agent at %s is ahead of it" % point)


func test_bake_progress_and_cancelling() -> void:
	add_floor()
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	var shares: Array[float] = []
	check(world.bake(shares.append), "the bake works")
	check(shares.size() > 1 and shares[0] < shares[-1], "progress rises")
	check(not world.bake(func(_share: float) -> bool: return false), "false cancels it")
	check(world.get_island(WEST) == 0, "the old surface stays")


func test_saved_bake() -> void:
	add_floor()
	var wall := add_box(Vector3.ZERO, Vector3(1, 4, 4))
	add(ThrongTarget3D.new(), {position = EAST})
	var first: ThrongWorld3D = add(ThrongWorld3D.new(), {bake_cell_size = 0.25})
	var file := FileAccess.create_temp(FileAccess.WRITE, "bake", "res")
	check_equal(ResourceSaver.save(first.create_bake(), file.get_path()), OK, "saving")
	first.free()
	var world: ThrongWorld3D = add(ThrongWorld3D.new(), {saved_bake = load(file.get_path())})
	await world.baked
	check_equal(world.get_surface_info().cell_size, 0.25, "the cell size")
	check("saved bake" in str(world.check()), "a bake with other settings is a warning")
	world.bake_cell_size = 0.25
	check("saved bake" not in str(world.check()), "the bake is up to date")
	wall.position.x += 1
	world.saved_bake = world.saved_bake
	check("saved bake" in str(world.check()), "a stale bake is a warning")


func test_shifted_origin() -> void:
	add_floor()
	var wall := add_box(Vector3.ZERO, Vector3(1, 4, 4))
	var world: ThrongWorld3D = add(ThrongWorld3D.new())
	var agent := world.spawn(ThrongArchetype.new(), [WEST])[0]
	var origin := Vector3(100, 0, 0)
	world.shift_origin(origin)
	for body: Node3D in [get_child(0), wall]:
		body.position -= origin
	check_equal(world.get_agent_position(agent), WEST - origin, "the agent's position")
	check(not world.is_line_clear(WEST - origin, EAST - origin), "the wall has moved")
	wall.free()
	check(world.is_line_clear(WEST - origin, EAST - origin), "its new place is baked when it goes")
