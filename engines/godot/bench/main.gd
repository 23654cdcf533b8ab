extends Node3D
## Times one contestant in the arena, and prints a line: the processor's milliseconds for a frame, the 99th percentile of
## overlap, how many agents are within 10 m of the target, how many are in a pillar, and Throng's hash.
##
## The arguments are the contestant, the number of agents, and the number of frames to time. arena.c has the same scene.

const Contestant := preload("contestant.gd")

const SPACING := 1.5
## A pillar stands in the place of every eighth agent of every eighth row.
const PILLAR_EVERY := 8
const PILLAR_SIZE := Vector3(2, 3, 2)
const WARM_UP_FRAMES := 300

var _pillars := PackedVector3Array()


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	var script: GDScript = load("res://contestants/%s.gd" % arguments[0])
	var contestant: Contestant = script.new()
	var frames := int(arguments[2])
	var positions := _build_arena(int(arguments[1]))
	add_child(contestant)
	await contestant.start(positions)
	var start := 0.0
	for frame in WARM_UP_FRAMES + frames:
		if frame == WARM_UP_FRAMES:
			start = _processor_seconds()
		contestant.target = Vector3(absf(frame % 1024 - 512) / 32.0 - 8, 0, 0)
		await get_tree().physics_frame
		await get_tree().process_frame
	var milliseconds := 1000 * (_processor_seconds() - start) / frames
	positions = contestant.get_positions()
	var near := 0
	var in_pillars := 0
	for point in positions:
		near += int(point.distance_to(contestant.target) < 10)
		in_pillars += int(_is_in_pillar(point))
	prints("result", milliseconds, _overlap_p99(positions), near, in_pillars, contestant.get_hash())
	get_tree().quit()


# Adds the floor and the pillars, and returns where the agents start: in a square round the origin.
func _build_arena(count: int) -> PackedVector3Array:
	var half := ceili(sqrt(count * 64 / 63.0) / 2)
	var side := 2 * SPACING * half + 20
	_add_box(Vector3(0, -0.5, 0), Vector3(side, 1, side))
	var positions := PackedVector3Array()
	for row in range(-half, half + 1):
		for column in range(-half, half + 1):
			var point := Vector3(column, 0, row) * SPACING
			if 2 * posmod(row, PILLAR_EVERY) == PILLAR_EVERY and 2 * posmod(column, PILLAR_EVERY) == PILLAR_EVERY:
				_pillars.append(point)
				_add_box(point + Vector3.UP * PILLAR_SIZE.y / 2, PILLAR_SIZE)
			elif positions.size() < count:
				positions.append(point)
	return positions


func _add_box(at: Vector3, size: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = size
	var body := StaticBody3D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), box)
	body.position = at
	add_child(body)


func _is_in_pillar(point: Vector3) -> bool:
	for pillar in _pillars:
		if maxf(absf(point.x - pillar.x), absf(point.z - pillar.z)) < PILLAR_SIZE.x / 2:
			return true
	return false


# Of each agent's deepest overlap with another, as a share of their diameter.
func _overlap_p99(positions: PackedVector3Array) -> float:
	var diameter := 2 * Contestant.RADIUS
	var deepest := PackedFloat32Array()
	deepest.resize(positions.size())
	positions.sort()
	for i in positions.size():
		for k in range(i + 1, positions.size()):
			if positions[k].x - positions[i].x >= diameter:
				break
			var overlap := 1 - positions[i].distance_to(positions[k]) / diameter
			deepest[i] = maxf(deepest[i], overlap)
			deepest[k] = maxf(deepest[k], overlap)
	deepest.sort()
	return deepest[int(0.99 * deepest.size())]


# The time that all of this process's threads have run, which Linux counts in nanoseconds.
func _processor_seconds() -> float:
	var nanoseconds := 0
	for thread in DirAccess.get_directories_at("/proc/self/task"):
		var file := FileAccess.open("/proc/self/task/%s/schedstat" % thread, FileAccess.READ)
		nanoseconds += int(file.get_line().get_slice(" ", 0))
	return nanoseconds / 1e9
