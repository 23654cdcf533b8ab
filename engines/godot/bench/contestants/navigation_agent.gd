extends "../contestant.gd"
## NavigationAgent3D with avoidance, as Godot's manual sets it up, on plain nodes with no physics. To be cheap, each asks
## for a new path only once a second, and looks for neighbours within 3 m where the default is 50.

const FRAMES_BETWEEN_PATHS := 60

var _bodies: Array[Node3D] = []
var _agents: Array[NavigationAgent3D] = []


func _physics_process(_delta: float) -> void:
	for i in range(Engine.get_physics_frames() % FRAMES_BETWEEN_PATHS, _agents.size(), FRAMES_BETWEEN_PATHS):
		_agents[i].target_position = target
	for i in _agents.size():
		var ahead := _agents[i].get_next_path_position() - _bodies[i].position
		_agents[i].velocity = Vector3(ahead.x, 0, ahead.z).normalized() * SPEED


func start(positions: PackedVector3Array) -> void:
	var mesh := NavigationMesh.new()
	var geometry := NavigationMeshSourceGeometryData3D.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, get_parent())
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	add_child(region)
	while not NavigationServer3D.map_get_closest_point_owner(region.get_navigation_map(), target).is_valid():
		await get_tree().physics_frame
	for point in positions:
		var body := Node3D.new()
		var agent := NavigationAgent3D.new()
		agent.avoidance_enabled = true
		agent.radius = RADIUS
		agent.max_speed = SPEED
		agent.neighbor_distance = 3
		agent.velocity_computed.connect(_move.bind(body))
		body.position = point
		body.add_child(agent)
		add_child(body)
		_bodies.append(body)
		_agents.append(agent)


func get_positions() -> PackedVector3Array:
	return PackedVector3Array(_bodies.map(func(body: Node3D) -> Vector3: return body.position))


func _move(velocity: Vector3, body: Node3D) -> void:
	body.position += velocity / Engine.physics_ticks_per_second
