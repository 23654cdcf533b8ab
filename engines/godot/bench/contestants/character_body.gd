extends "../contestant.gd"
## CharacterBody3D capsules on Jolt, which slide along each other and the pillars. To be cheap, they head straight for
## the target with no path, and hover with no gravity.

var _bodies: Array[CharacterBody3D] = []


func _physics_process(_delta: float) -> void:
	for body in _bodies:
		var ahead := target - body.position
		body.velocity = Vector3(ahead.x, 0, ahead.z).normalized() * SPEED
		body.move_and_slide()


func start(positions: PackedVector3Array) -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = RADIUS
	capsule.height = HEIGHT
	for point in positions:
		var body := CharacterBody3D.new()
		body.shape_owner_add_shape(body.create_shape_owner(body), capsule)
		body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
		body.axis_lock_linear_y = true
		body.position = point + Vector3.UP * (HEIGHT / 2 + 0.1)
		add_child(body)
		_bodies.append(body)


func get_positions() -> PackedVector3Array:
	return PackedVector3Array(_bodies.map(func(body: Node3D) -> Vector3: return body.position * Vector3(1, 0, 1)))
