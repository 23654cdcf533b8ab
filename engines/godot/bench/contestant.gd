@abstract extends Node3D
## A way to move a crowd at a target. Each has the size and the speed of Throng's default agent.

const RADIUS := 0.4
const HEIGHT := 1.8
const SPEED := 3.5

var target := Vector3.ZERO


## Puts an agent at each position. The level is the parent's other children.
@abstract func start(positions: PackedVector3Array) -> void


@abstract func get_positions() -> PackedVector3Array


func get_hash() -> String:
	return "-"
