@tool
extends StaticBody3D
## A stone wall or tower with battlements. Its origin is the middle of its foot.

const STONE := preload("../materials/stone.tres")
const MERLON := Vector3(0.9, 0.9, 0.9)

@export var size := Vector3(6, 10, 6):
	set(value):
		size = value.max(MERLON * 2.0)
		if is_node_ready():
			_ready()


func _ready() -> void:
	var boxes := BoxBuilder.new(self)
	var body := AABB(size * Vector3(-0.5, 0, -0.5), size)
	boxes.solid(body, STONE, Color.WHITE)
	var ledge := AABB(body.position + Vector3(-0.3, size.y - 0.6, -0.3), Vector3(size.x + 0.6, 0.8, size.z + 0.6))
	boxes.draw(ledge, STONE, Color.WHITE)
	var gaps := Vector2i(Vector2(ledge.size.x, ledge.size.z) / (2.0 * MERLON.x))
	for x in gaps.x + 1:
		for z in gaps.y + 1:
			if x % gaps.x == 0 or z % gaps.y == 0:
				var along := (ledge.size - MERLON) * Vector3(float(x) / gaps.x, 0, float(z) / gaps.y)
				boxes.draw(AABB(ledge.position + along + Vector3.UP * ledge.size.y, MERLON), STONE, Color.WHITE)
	boxes.finish()
