extends "res://suite.gd"
## Each kind of 2D collider.

const WEST := Vector2(-150, 0)
const EAST := Vector2(150, 0)


# Adds a world, with posts that make its surface wide enough for the routes.
func _add_world() -> ThrongWorld2D:
	add_rectangle(Vector2(-300, -300), Vector2(8, 8))
	add_rectangle(Vector2(300, 300), Vector2(8, 8))
	return add(ThrongWorld2D.new())


func _check_obstacle(world: ThrongWorld2D, reach: float, what: String) -> void:
	var met: Vector2 = world.raycast(WEST, EAST, {collider_mask = 1}).get("position", Vector2.INF)
	check_between(-met.x, reach - 1, reach + 1, "the reach of " + what)
	check(not world.is_line_clear(WEST, EAST), what + " is baked")
	check(world.find_route(WEST, EAST).size() > 2, "a route bends round " + what)


func _square(half: float) -> PackedVector2Array:
	return [Vector2(-half, -half), Vector2(half, -half), Vector2(half, half), Vector2(-half, half)]


func test_each_shape_scaled_or_not() -> void:
	var world := _add_world()
	var side := _square(32)
	for shape: Shape2D in [
		configure(RectangleShape2D.new(), {size = Vector2(64, 64)}),
		configure(CircleShape2D.new(), {radius = 32}),
		configure(CapsuleShape2D.new(), {height = 100, radius = 32}),
		configure(ConvexPolygonShape2D.new(), {points = side}),
		configure(SegmentShape2D.new(), {a = Vector2(-31.5, -32), b = Vector2(-31.5, 32)}),
		configure(ConcavePolygonShape2D.new(), {segments = [Vector2(-31.5, -32), Vector2(-31.5, 32)]}),
	]:
		for scale: Vector2 in [Vector2.ONE, Vector2(2, 1.5), Vector2(1, -1)]:
			var body: Node = add_body(StaticBody2D.new(), shape, {scale = scale})
			_check_obstacle(world, 32 * scale.x, "a %s at scale %s" % [shape.get_class(), scale])
			body.free()
			check(world.is_line_clear(WEST, EAST), "a freed body is gone from the bake")


func test_concave_collision_polygon() -> void:
	var cup := [Vector2(-64, -96), Vector2(64, -96), Vector2(64, 96), Vector2(-64, 96), Vector2(-64, 64)]
	cup += [Vector2(32, 64), Vector2(32, -64), Vector2(-64, -64)]
	add(CollisionPolygon2D.new(), {polygon = cup}, add(StaticBody2D.new()))
	var world := _add_world()
	_check_obstacle(world, -32, "a cup")
	check(world.is_line_clear(WEST, Vector2.ZERO), "its inside is open")


func test_world_boundary() -> void:
	add_body(StaticBody2D.new(), WorldBoundaryShape2D.new(), {position = Vector2(0, 50)})
	var world: ThrongWorld2D = add(ThrongWorld2D.new())
	add(ThrongTarget2D.new(), {position = Vector2(0, 300)})
	var agent := world.spawn(ThrongArchetype.new(), [Vector2(0, -50)])[0]
	step(world, 120)
	check_between(world.get_agent_position(agent).y, -60, 38, "where the line holds an agent")


func test_tile_map_layer() -> void:
	var tiles: TileSet = configure(TileSet.new(), {tile_size = Vector2i(64, 64)})
	tiles.add_physics_layer()
	var image := Image.create_empty(64, 64, false, Image.FORMAT_L8)
	var atlas := TileSetAtlasSource.new()
	configure(atlas, {texture = ImageTexture.create_from_image(image), texture_region_size = tiles.tile_size})
	tiles.add_source(atlas)
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-32, -20), Vector2(8, -20), Vector2(8, 28), Vector2(-32, 28)])
	var map: TileMapLayer = add(TileMapLayer.new(), {tile_set = tiles, position = Vector2(-32, -32)})
	var world := _add_world()
	var flip := TileSetAtlasSource.TRANSFORM_FLIP_H
	var transpose := TileSetAtlasSource.TRANSFORM_TRANSPOSE
	var reaches := {0: 32, flip: 8, transpose: 20, transpose | flip: 28}
	for turn: int in reaches:
		map.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO, turn)
		world.refresh_level_node(map)
		_check_obstacle(world, reaches[turn], "a tile with the flags %d" % turn)
		await frames(2)
		var hit := map.get_world_2d().direct_space_state.intersect_ray(PhysicsRayQueryParameters2D.create(WEST, EAST))
		var met: Vector2 = hit.position
		check_equal(-roundi(met.x), reaches[turn], "its reach in Godot's own physics")


func test_animatable_body_sweeps_agents() -> void:
	var shape: Shape2D = configure(RectangleShape2D.new(), {size = Vector2(32, 400)})
	var plough: Node2D = add_body(AnimatableBody2D.new(), shape, {position = WEST})
	var world: ThrongWorld2D = add(ThrongWorld2D.new())
	var agent := world.spawn(ThrongArchetype.new(), [Vector2.ZERO])[0]
	create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(plough, ^"position", EAST, 3)
	await frames(182)
	check(world.get_agent_position(agent).x > EAST.x + 16, "the agent is ahead of it")
