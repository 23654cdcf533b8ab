extends "res://suite.gd"
## Each class of node. Every test runs in 3D and then in 2D, with lengths in metres that `_at` and `_metre` convert.

var _is_2d := false
var _metre := 1.0
var _scene: Node
var _world: Node


func _in_both(test: Callable) -> void:
	for is_2d: bool in [false, true]:
		_is_2d = is_2d
		_metre = 32.0 if is_2d else 1.0
		_scene = add(Node.new())
		if is_2d:
			add_rectangle(Vector2(-960, -960), Vector2.ONE, _scene)
			add_rectangle(Vector2(960, 960), Vector2.ONE, _scene)
		else:
			add_floor(60, _scene)
		_world = _add("ThrongWorld", {bake_cell_size = 0.5 * _metre})
		await test.call()
		_scene.queue_free()
		await frames(1)


func _at(x: float, z: float, height := 0.0) -> Variant:
	if _is_2d:
		return Vector2(x, z) * _metre
	return Vector3(x, height, z)


func _make(kind: String) -> Variant:
	return ClassDB.instantiate(kind + ("2D" if _is_2d else "3D"))


func _add(kind: String, properties := {}, parent := _scene) -> Node:
	return add(_make(kind), properties, parent)


func _add_wall(length: float) -> void:
	if _is_2d:
		add_rectangle(Vector2.ZERO, _at(1, length), _scene)
	else:
		add_box(Vector3.ZERO, Vector3(1, 8, length), _scene)


func _spawn(x: float, side: int, archetype := ThrongArchetype.new()) -> PackedInt64Array:
	var points := []
	for point in grid(Vector3(x, 0, 0), side):
		points.append(_at(point.x, point.z))
	return _world.call(&"spawn", archetype, points)


func _count() -> int:
	return _world.call(&"get_agent_count")


func _count_near(x: float, radius: float) -> int:
	var found: PackedInt64Array = _world.call(&"find_in_radius", _at(x, 0), radius * _metre)
	return found.size()


func _fighter() -> ThrongArchetype:
	return configure(ThrongArchetype.new(), {attack = configure(ThrongAttackProfile.new(), {swing_enabled = true})})


func test_target_is_chased_hurt_and_killed() -> void:
	await _in_both(_target)


func _target() -> void:
	_world.set(&"settings", configure(ThrongSettings.new(), {readout_enabled = true}))
	var carrier := _add("Node", {position = _at(5, 0)})
	var target := _add("ThrongTarget", {health = 1000}, carrier)
	var blows := watch(target, &"damaged")
	var deaths := watch(target, &"died")
	var agents := _spawn(0, 3, _fighter())
	step(_world, 240)
	check(blows.size() > 0 and blows[0][0] == 10 and blows[0][1] in agents, "an agent has dealt its damage")
	check_equal(target.get(&"health"), 1000.0 - 10 * blows.size(), "its health")
	check(target.call(&"get_readout").touching > 0, "the readout counts those who touch it")
	check_equal(_world.call(&"get_agent_target", agents[0]), target, "an agent's target")
	carrier.set(&"position", _at(-8, 0))
	step(_world, 300)
	check_equal(_count_near(-8, 3), 9, "the count that followed its parent")
	target.set(&"health", 5)
	step(_world, 120)
	check(deaths.size() == 1 and not target.get(&"enabled"), "it has died once")


func test_destination_reports_arrivals() -> void:
	await _in_both(_destination)


func _destination() -> void:
	var arrivals := watch(_add("ThrongTarget", {position = _at(8, 0), destination = true}), &"agent_arrived")
	_spawn(0, 2)
	step(_world, 500)
	check_equal(arrivals.size(), 4, "the count of arrivals")


func test_spawner() -> void:
	await _in_both(_spawner)


func _spawner() -> void:
	_add("ThrongTarget", {position = _at(20, 0)})
	var spawner := _add("ThrongSpawner", {position = _at(-15, 0), count = 30})
	var spawns := watch(spawner, &"agent_spawned")
	step(_world, 20)
	check(_count_near(-15, 9) == 30 and spawns.size() == 30, "it has spawned its count round itself")
	spawner.call(&"trigger")
	step(_world, 20)
	check_equal(_count(), 60, "the count after a second batch")
	spawner.free()
	_world.call(&"despawn_agents", _world.call(&"get_agents"))
	var shape := {shape = ThrongSpawner3D.SHAPE_POINTS, points = [_at(0, 0), _at(2, 0)]}
	_add("ThrongSpawner", shape.merged({count = 5, keep_full = true}))
	step(_world, 120)
	_world.call(&"damage_agents", _world.call(&"get_agents"), 1000)
	step(_world, 120)
	check_equal(_count(), 5, "the count that is kept full")


func test_director() -> void:
	await _in_both(_director)


func _director() -> void:
	_add("ThrongTarget")
	var far := _add("ThrongTarget", {position = _at(20, 0)})
	var kinds: Array[ThrongArchetype] = [ThrongArchetype.new(), ThrongArchetype.new()]
	var encounter := {mode = ThrongDirector.MODE_ENCOUNTER, rate = 60, total = 40, target = far}
	var director: ThrongDirector = add(ThrongDirector.new(), encounter, _scene)
	director.archetypes = kinds
	director.weights = [1, 4]
	_add("ThrongSpawner", {}, director)
	var ends := watch(director, &"encounter_finished")
	step(_world, 90)
	var spawned: Array = _world.call(&"read_field", ThrongWorld3D.FIELD_ARCHETYPE)
	var targets: Array = _world.call(&"read_field", ThrongWorld3D.FIELD_TARGET)
	check_between(spawned.count(kinds[0]), 1, 16, "the count of the rarer archetype")
	check(director.get_state().alive == 40 and targets.count(far) == 40, "all go for its target")
	_world.call(&"damage_agents", _world.call(&"get_agents"), 1000)
	step(_world, 5)
	check_equal(ends.size(), 1, "the count of ends")


func test_recycler_keeps_out_of_the_camera() -> void:
	await _in_both(_recycler)


func _recycler() -> void:
	var player := _add("ThrongTarget", {position = _at(0, 0)})
	var camera := _add("Camera", {position = _at(0, 0, 60)})
	configure(camera, {zoom = Vector2.ONE * 0.01} if _is_2d else {rotation = Vector3(-PI / 2, 0, 0)})
	var rules := {grace_time = 0, keep_behind_quota = 0, combat_radius = 4 * _metre, support_radius = 8 * _metre}
	rules.merge({front_distance_min = 10 * _metre, front_distance_max = 14 * _metre})
	var recycler := _add("ThrongRecycler", rules, player)
	var moves := watch(_world, &"agent_recycled")
	_spawn(-25, 3)
	await frames(40)
	check_equal(moves.size(), 0, "the count recycled in sight")
	configure(camera, {zoom = Vector2.ONE * 8} if _is_2d else {position = Vector3(0, 4, 0)})
	await frames(40)
	check(moves.size() >= 9 and _count_near(-25, 10) == 0, "all are recycled out of sight")
	check_equal(recycler.call(&"get_counts").recycled, moves.size(), "its count")


func test_flow_modifier() -> void:
	await _in_both(_flow_modifier)


func _flow_modifier() -> void:
	var target := _add("ThrongTarget", {position = _at(10, 0)})
	var kind := ThrongArchetype.new()
	_spawn(-6, 3, kind)
	step(_world, 5)
	var gate: Node = configure(_make("ThrongFlowModifier"), {half_extents = _at(1, 100, 2)})
	check(_world.call(&"would_cut", gate, _at(0, 0), target, kind, [_at(-6, 0)]), "it would cut the route")
	_scene.add_child(gate)
	step(_world, 300)
	check_equal(_count_near(10, 9), 0, "the count past a closed gate")
	gate.free()
	step(_world, 360)
	check_equal(_count_near(10, 4), 9, "the count past an open one")


func test_link() -> void:
	await _in_both(_link)


func _link() -> void:
	_add_wall(64)
	_add("ThrongTarget", {position = _at(8, 0)})
	var link := _add("ThrongLink", {position = _at(-3, 0), end_position = _at(6, 0), path = ThrongLink3D.PATH_PORTAL})
	var entries := watch(link, &"agent_entered")
	var exits := watch(link, &"agent_exited")
	_spawn(-8, 2)
	step(_world, 480)
	check(entries.size() == 4 and exits.size() == 4 and _count_near(8, 4) == 4, "all have crossed the wall")


func test_trigger() -> void:
	await _in_both(_trigger)


func _trigger() -> void:
	var player := _add("ThrongTarget", {position = _at(12, 0)})
	var box := {shape = ThrongTrigger3D.SHAPE_BOX, half_extents = _at(6, 0.5, 2)}
	var line := _add("ThrongTrigger", box)
	line.call(&"rotate" if _is_2d else &"rotate_y", 1.3)
	var entries := watch(line, &"agent_entered")
	var exits := watch(line, &"agent_exited")
	_add("ThrongTrigger", {carrier = player, radius = 3 * _metre, damage_amount = 1000})
	var kills := watch(_world, &"agent_killed")
	_spawn(-6, 3)
	step(_world, 400)
	check(entries.size() == 9 and exits.size() == 9, "all have crossed the line")
	check(kills.size() == 9 and kills[0][3] == player, "the aura has killed all, for its carrier")


func test_turret() -> void:
	await _in_both(_turret)


func _turret() -> void:
	var weapon: ThrongWeapon = configure(ThrongWeapon.new(), {damage_amount = 0})
	var turret := _add("ThrongTurret", {position = _at(8, 0, 1), weapon = weapon, interval = 0.1})
	var shots := watch(turret, &"fired")
	_spawn(0, 2)
	step(_world, 60)
	check(shots.size() >= 9 and _count() == 4, "it fires harmless shots")
	weapon.damage_amount = 100
	step(_world, 60)
	check_equal(_count(), 0, "the count after its weapon was edited")


func test_breakable() -> void:
	await _in_both(_breakable)


func _breakable() -> void:
	_add("ThrongTarget", {position = _at(8, 0)})
	var door := _add("ThrongBreakable", {position = _at(0, 0, 1), half_extents = _at(0.25, 40, 1), health = 100})
	var breaks := watch(door, &"broken")
	var blows := watch(door, &"damaged")
	door.call(&"damage", 30)
	door.call(&"repair", 10)
	check_equal(door.call(&"get_health_left"), 80.0, "its health")
	_spawn(-5, 3, _fighter())
	step(_world, 600)
	check(blows.size() >= 8 and breaks.size() == 1 and door.call(&"is_broken"), "the crowd has broken it")
	check_equal(_count_near(8, 4), 9, "the count that got through")


func test_pushable() -> void:
	await _in_both(_pushable)


func _pushable() -> void:
	_add("ThrongTarget", {position = _at(20, 0)})
	var shape: Resource = _make("RectangleShape" if _is_2d else "BoxShape")
	shape.set(&"size", _at(1, 6, 1))
	var heavy := {position = _at(0, 0, 0.6), mass = 100, gravity_scale = 0, linear_damp = 2, lock_rotation = true}
	var crate: Node = add_body(_make("RigidBody"), shape, heavy, _scene)
	_add("ThrongPushable", {half_extents = _at(0.5, 3, 0.5)}, crate)
	_spawn(-5, 5)
	await frames(240)
	check_between(crate.get(&"position").x / _metre, 0.5, 12, "how far the crowd has pushed it")
	_world.call(&"despawn_agents", _world.call(&"get_agents"))
	var still: ThrongArchetype = configure(ThrongArchetype.new(), {passive = true})
	var agent := _spawn(crate.get(&"position").x / _metre - 3, 1, still)[0]
	var start: float = _world.call(&"get_agent_position", agent).x
	for i in 120:
		crate.call(&"apply_central_force", _at(-1000, 0))
		await get_tree().physics_frame
	check(_world.call(&"get_agent_position", agent).x < start - _metre, "it pushes an agent in turn")


func test_character_is_slowed_and_never_lifted() -> void:
	await _in_both(_character)


func _character() -> void:
	var shape: Resource = _make("CapsuleShape")
	configure(shape, {height = 1.8 * _metre, radius = 0.5 * _metre})
	var body: Node = add_body(_make("CharacterBody"), shape, {position = _at(-20, 0, 0.95)}, _scene)
	_add("ThrongTarget", {position = _at(0, 0, -0.9)}, body)
	var distances: Array[float] = []
	var most_touching := 0
	for has_crowd: bool in [false, true]:
		var start: float = body.get(&"position").x / _metre
		if has_crowd:
			_spawn(start + 8, 12)
		for i in 180:
			await get_tree().physics_frame
			body.set(&"velocity", _at(4, 0))
			most_touching = maxi(most_touching, _world.call(&"resolve_character", body))
			body.call(&"move_and_slide")
		distances.append(body.get(&"position").x / _metre - start)
	check_between(distances[0], 11.9, 12.1, "its run in the open")
	check_between(distances[1], 0, 6, "its run into a crowd")
	check(most_touching > 1 and (_is_2d or is_equal_approx(body.get(&"position").y, 0.95)), "it is held, not lifted")


func test_pooled_bodies() -> void:
	await _in_both(_pooled_bodies)


func _pooled_bodies() -> void:
	var focus := _add("Node", {position = _at(-10, 0)})
	configure(_world, {body_count = 4, body_layer = 2, body_focus = focus})
	var still: ThrongArchetype = configure(ThrongArchetype.new(), {passive = true})
	var west := _spawn(-10, 2, still)
	var east := _spawn(10, 2, still)
	var shape: Resource = _make("CircleShape" if _is_2d else "SphereShape")
	shape.set(&"radius", 15 * _metre)
	var area: Node = add_body(_make("Area"), shape, {collision_mask = 2}, _scene)
	var entered: Array[int] = []
	area.connect(&"body_entered", func(body: Node) -> void: entered.append(_world.call(&"get_agent_of_body", body)))
	await frames(5)
	check(_agent_on_ray(-15, 0) == west[2] and _agent_on_ray(15, 0) == 0, "rays find the nearest agents only")
	focus.set(&"position", _at(10, 0))
	await frames(10)
	check(_agent_on_ray(-15, 0) == 0 and _agent_on_ray(15, 0) == east[3], "the bodies follow the focus")
	focus.set(&"position", _at(-10, 0))
	await frames(10)
	var wanted := west + east + west
	wanted.sort()
	entered.sort()
	check_equal(PackedInt64Array(entered), wanted, "the agents that an area saw enter")
	check_equal(_world.call(&"get_agent_of_body", area), 0, "the agent of another body")


func _agent_on_ray(from: float, to: float) -> int:
	var ray: Object = _make("PhysicsRayQueryParameters")
	configure(ray, {from = _at(from, 0.5, 1), to = _at(to, 0.5, 1), collision_mask = 2})
	var space: Object = _world.call(&"get_world_2d" if _is_2d else &"get_world_3d").direct_space_state
	var hit: Dictionary = space.call(&"intersect_ray", ray)
	return _world.call(&"get_agent_of_body", hit.get("collider"))
