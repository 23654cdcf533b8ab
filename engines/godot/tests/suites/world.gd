extends "res://suite.gd"
## The world's own methods: agents, combat, queries, orders, snapshots and inspection.

var _world: ThrongWorld3D
var _person := ThrongArchetype.new()


func _ready() -> void:
	add_floor(60)
	_world = add(ThrongWorld3D.new(), {name = "World", bake_cell_size = 0.5})


func _centre(agents: PackedInt64Array) -> Vector3:
	var sum := Vector3.ZERO
	for point: Vector3 in _world.read_field(ThrongWorld3D.FIELD_POSITION, agents):
		sum += point
	return sum / agents.size()


func _bounds() -> AABB:
	var points := _world.get_positions()
	var bounds := AABB(points[0], Vector3.ZERO)
	for point in points:
		bounds = bounds.expand(point)
	return bounds


func test_spawn_and_despawn() -> void:
	var points := grid(Vector3.ZERO, 3)
	var agents := _world.spawn(_person, points)
	check_equal(_world.read_field(ThrongWorld3D.FIELD_POSITION, agents), points, "the positions")
	check_equal(_world.get_agent_archetype(agents[0]), _person, "the archetype")
	_world.despawn(agents[0])
	check(not _world.is_alive(agents[0]) and _world.get_positions().size() == 8, "one is gone")
	check(_world.relocate(agents[1], Vector3(9, 1, 9)), "relocating works")
	check_equal(_world.get_agent_position(agents[1]), Vector3(9, 0, 9), "the new position")
	check_equal(_world.spawn(_person, []).size(), 0, "the count from no positions")
	_world.reset()
	check_equal(_world.get_agent_count(), 0, "the count after a reset")


func test_every_field_reads_alike_singly_and_in_bulk() -> void:
	add(ThrongTarget3D.new())
	var agents := _world.spawn(_person, grid(Vector3(9, 0, 0), 2))
	step(_world, 10)
	for constant in ClassDB.class_get_enum_constants(&"ThrongWorld3D", &"Field"):
		var field := constant.trim_prefix("FIELD_").to_lower()
		var getter := ("is_agent_" if _world.has_method("is_agent_" + field) else "get_agent_") + field
		var many: Variant = _world.read_field(ClassDB.class_get_integer_constant(&"ThrongWorld3D", constant), agents)
		var one: Variant = agents[3] if field == "id" else _world.call(getter, agents[3])
		check_equal(many[3], int(one) if one is bool else one, field)


func test_fields_are_written() -> void:
	var agents := _world.spawn(_person, grid(Vector3.ZERO, 2, 4))
	_world.write_field(ThrongWorld3D.FIELD_HEALTH, agents, [1, 2, 3, 4])
	check_equal(_world.get_agent_health(agents[2]), 3.0, "a health from an array")
	_world.write_field(ThrongWorld3D.FIELD_SCALE, agents, 2)
	check(is_equal_approx(_world.get_agent_radius(agents[1]), 0.8), "one value goes to all")
	_world.set_agent_user_data(agents[0], -(1 << 40))
	check_equal(_world.get_agent_user_data(agents[0]), -(1 << 40), "the user data")
	_world.set_agent_drive(agents[0], ThrongWorld3D.DRIVE_VELOCITY)
	_world.set_agent_velocity(agents[0], Vector3(-2, 0, 0))
	step(_world, 60)
	check_between(_world.get_agent_position(agents[0]).x, -4.05, -3.95, "where a driven agent is")


func test_damage_blasts_and_shots() -> void:
	var deaths := watch(_world, &"agent_died")
	var ends := watch(_world, &"shot_ended")
	var agents := _world.spawn(_person, [Vector3.ZERO, Vector3(10, 0, 0), Vector3(20, 0, 0)])
	_world.damage(agents[0], 40)
	check_equal(_world.get_agent_health(agents[0]), 60.0, "the health left")
	_world.damage(agents[0], 60, {damage_tag = 7})
	_world.step()
	check_equal(deaths, [[agents[0]]], "the deaths")
	check_equal(_world.get_events("deaths")[0].tag, 7, "the tag in the event")
	_world.blast(Vector3(9, 1, 0), 3, 1000)
	_world.fire(configure(ThrongWeapon.new(), {speed = 30, radius = 0.5}), Vector3(15, 1, 0), Vector3.RIGHT)
	check_equal(_world.get_projectiles().size(), 1, "the count in flight")
	step(_world, 20)
	check(not _world.is_alive(agents[1]) and _world.get_agent_health(agents[2]) == 90, "both have hit")
	check_equal(ends[0][2], agents[2], "what the shot ended on")


func test_queries() -> void:
	configure(_person, {hitboxes_0_tag = 5, hitboxes_0_position = Vector3(0, 1.6, 0)})
	var agents := _world.spawn(_person, [Vector3(2, 0, 0), Vector3(6, 0, 0), Vector3(0, 0, 9)])
	var eye := Vector3.UP
	var hit := _world.raycast(eye, Vector3(20, 1, 0))
	check(hit.agent == agents[0] and hit.hitbox == 0, "a ray meets the first body")
	check(Vector3(1.6, 1, 0).is_equal_approx(hit.position) and Vector3.LEFT.is_equal_approx(hit.normal), "it is there")
	check_equal(_world.raycast(eye * 1.6, Vector3(20, 1.6, 0)).hitbox, 5, "the hitbox of a head shot")
	check_equal(_world.raycast(eye, Vector3(-20, 1, 0)), {}, "a miss")
	check_equal(_world.raycast(eye, -eye, {collider_mask = 1}).collider, get_child(0), "the collider below")
	check_equal(_world.raycast_all(eye, Vector3(20, 1, 0)).size(), 2, "the count on the ray")
	check_equal(_world.find_in_radius(eye, 3), agents.slice(0, 1), "those in a sphere")
	check_equal(_world.find_in_capsule(eye, Vector3(0, 1, 9), 1), agents.slice(2), "those in a capsule")
	check_equal(_world.find_in_cone(eye, Vector3(20, 1, 0), 30), agents.slice(0, 2), "those in a cone")
	var turned := Transform3D(Basis(Vector3.UP, PI / 2), eye)
	check_equal(_world.find_in_box(turned, Vector3(10, 1, 1)), agents.slice(2), "those in a box")
	check_equal(_world.find_nearest(Vector3(7, 0, 0), 50, 1), agents.slice(1, 2), "the nearest")
	_world.spawn(_person, grid(Vector3(-15, 0, 0), 12))
	check_equal(_world.find_in_radius(eye, 50).size(), 147, "a count above the first guess")


func test_navigation_queries() -> void:
	add_box(Vector3.ZERO, Vector3(2, 4, 10))
	var target: ThrongTarget3D = add(ThrongTarget3D.new(), {position = Vector3(12, 0, 0)})
	_world.spawn(_person, [Vector3(-20, 0, 0)])
	step(_world, 20)
	var nearest: Vector3 = _world.get_nearest_point(Vector3(0.5, 0, 0), 3, 0.4)
	check_between(nearest.x, 1.39, 2.1, "the nearest ground")
	check_equal(_world.get_nearest_point(Vector3(100, 0, 0), 3), null, "the nearest ground to nowhere")
	check_equal(_world.get_island(_world.get_random_point(nearest, 3)), 0, "the island of a random point")
	var direction: Vector3 = _world.sample_flow(target, Vector3(-3, 0, 2), 0.4).direction
	check(direction.z > 0.5, "the flow leads round the wall")


func test_queued_orders() -> void:
	var ends := watch(_world, &"order_finished")
	var squad := _world.spawn(_person, grid(Vector3.ZERO, 3))
	var first := _world.order_move(squad, Vector3(10, 0, 0))
	var second := _world.order_move(squad, Vector3(10, 0, 10), {queue = true})
	step(_world, 120)
	check(_centre(squad).x > 5 and absf(_centre(squad).z) < 1, "they go to the first point first")
	step(_world, 780)
	check(_centre(squad).distance_to(Vector3(10, 0, 10)) < 2, "they end at the second")
	var done := ThrongWorld3D.ORDER_OUTCOME_DONE
	check_equal(ends, [[first, done], [second, done]], "the outcomes")


func test_formations() -> void:
	var squad := _world.spawn(_person, grid(Vector3.ZERO, 3))
	_world.order_move(squad, Vector3(10, 0, 0), {formation_shape = "line", formation_spacing = 2})
	step(_world, 600)
	check(_bounds().size.x < 1 and absf(_bounds().size.z - 16) < 1, "they stand in a line: %s" % _bounds())
	var file := PackedVector2Array()
	for i in 9:
		file.append(Vector2(0, 1.5 * (i - 4)))
	_world.order_formation(squad, Vector3(-10, 0, 0), file)
	step(_world, 900)
	check(_bounds().size.z < 1 and absf(_bounds().size.x - 12) < 1, "they stand in a file: %s" % _bounds())


func test_other_orders() -> void:
	var soldier: ThrongArchetype = configure(ThrongArchetype.new(), {attack = ThrongAttackProfile.new()})
	soldier.attack.swing_enabled = true
	var squad := _world.spawn(soldier, grid(Vector3.ZERO, 2))
	var victim := _world.spawn(_person, [Vector3(10, 0, 0)])[0]
	_world.order_attack(squad, victim)
	step(_world, 600)
	check(not _world.is_alive(victim), "an attack kills its victim")
	var leader: Node3D = add(ThrongTarget3D.new(), {position = Vector3(-10, 0, 0)})
	_world.order_hold(squad)
	step(_world, 120)
	check(_centre(squad).x > 5, "those who hold ignore a target")
	_world.order_follow(squad, leader)
	step(_world, 480)
	check(_centre(squad).x < -5, "followers go to their leader")
	var patrol := _world.order_patrol(squad, Vector3.ZERO)
	step(_world, 600)
	check_equal(_world.get_agent_order(squad[0]), patrol, "the order of a patrol, which never ends")
	_world.order_stop(squad)
	_world.step()
	check_equal(_world.get_agent_order(squad[0]), 0, "the order after a stop")


func test_noise() -> void:
	var agents := _world.spawn(_person, [Vector3.ZERO])
	_world.make_noise(Vector3(10, 0, 0), 20)
	step(_world, 150)
	check(_centre(agents).x > 6, "it draws an agent")


func _start_battle() -> void:
	add_box(Vector3.ZERO, Vector3(1, 4, 8)).name = "Wall"
	add(ThrongTarget3D.new(), {name = "Player", position = Vector3(10, 0, 0)})
	add(ThrongSpawner3D.new(), {name = "Spawner", position = Vector3(-12, 0, 0), count = 50, keep_full = true})
	add(ThrongTurret3D.new(), {name = "Turret", position = Vector3(-4, 1, 8), interval = 0.02})
	step(_world, 60)


func test_snapshot() -> void:
	_start_battle()
	var snapshot := _world.take_snapshot()
	step(_world, 60)
	var later := _world.get_hash()
	check(_world.restore_snapshot(snapshot) and _world.get_hash() != later, "it goes back")
	step(_world, 60)
	check_equal(_world.get_hash(), later, "the hash after the same steps")
	check_equal(_world.take_snapshot(snapshot), snapshot, "a snapshot that is used again")
	get_node("Player").free()
	get_node("Wall").free()
	_world.step()
	_world.restore_snapshot(snapshot)
	_world.step()
	check_equal(_world.get_stats().targets, 0, "the count of targets whose nodes are gone")
	check(_world.is_line_clear(Vector3(-5, 0, 0), Vector3(5, 0, 0)), "a freed wall stays gone")


func test_save_loads_in_a_new_world() -> void:
	_start_battle()
	var bytes := _world.save_state()
	step(_world, 60)
	var later := _world.get_hash()
	_world.free()
	_world = add(ThrongWorld3D.new(), {name = "World"})
	check(_world.load_state(bytes), "it loads")
	step(_world, 60)
	check_equal(_world.get_hash(), later, "the hash after the same steps")
	check_equal(_world.get_agent_target(_world.get_agents()[0]), get_node("Player"), "an agent's target")


func test_recording() -> void:
	_start_battle()
	var file := FileAccess.create_temp(FileAccess.WRITE)
	check(_world.start_recording(file), "it starts")
	var start := file.get_position()
	step(_world, 30)
	_world.stop_recording()
	check(start > 0 and file.get_length() > start, "the steps are written")


func test_inspection() -> void:
	_start_battle()
	var agent := _world.get_agents()[0]
	var panels := _world.inspect(agent)
	check("Player" in _world.explain(agent), "the explanation names the target: " + _world.explain(agent))
	check_equal(panels.keys(), _world.describe_inspection().keys(), "the panels")
	var lines: PackedVector3Array = _world.get_overlays([agent]).lines
	check(lines.size() > 0, "an agent has overlays")
	_world.time_passes(true)
	_world.step()
	check(_world.get_stats().pass_ms.move > 0, "passes are timed")
	_world.isolate(ThrongWorld3D.ISOLATION_IDLE)
	step(_world, 90)
	for velocity in _world.get_velocities():
		check(velocity.length() < 2, "nobody runs while only idling is on")


func test_connecting_turns_events_on() -> void:
	_person.behaviour = configure(ThrongBehaviourProfile.new(), {awareness_sight_distance = 5})
	var agent := _world.spawn(_person, [Vector3.ZERO])[0]
	var target: Node3D = add(ThrongTarget3D.new(), {position = Vector3(20, 0, 0)})
	step(_world, 300)
	var noticed := watch(_world, &"agent_noticed")
	_world.step()
	target.position = _world.get_agent_position(agent) + Vector3(3, 0, 0)
	step(_world, 30)
	check_equal(noticed, [[agent, target]], "who noticed whom")


func test_check_gives_warnings() -> void:
	add(ThrongTarget3D.new(), {layer = 2})
	_world.spawn(_person, [Vector3(5, 0, 0)])
	_person.target_mask = 1
	check("target_mask" in str(_world.check()), "an archetype that can chase nothing has a warning")
	_person.target_mask = 2
	check_equal(_world.check(), PackedStringArray(), "the warnings once it can")
