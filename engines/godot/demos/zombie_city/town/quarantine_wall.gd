@tool
extends StaticBody3D
## The concrete wall that cuts the town in two, along X from its origin.
##
## No route leads round it. It is on the physics layer that the zombies' [code]climbing_wall_mask[/code] names, so they
## pile up against it and spill over.

const CONCRETE := preload("../materials/barrier.tres")
const PANEL := Vector3(2.0, 5.0, 0.9)

@export_range(1, 200) var panels := 63:
	set(value):
		panels = value
		if is_node_ready():
			_ready()


func _ready() -> void:
	var boxes := BoxBuilder.new(self)
	boxes.block(AABB(Vector3.ZERO, PANEL * Vector3(panels, 1, 1)))
	for i in panels:
		var color := Color(0.66, 0.65, 0.62).darkened(0.06 * (hash(i) % 4))
		boxes.draw(AABB(Vector3(i * PANEL.x + 0.03, 0, 0), PANEL - Vector3(0.06, 0, 0)), CONCRETE, color)
		boxes.draw(AABB(Vector3(i * PANEL.x - 0.1, 0, 0.1), Vector3(0.2, PANEL.y - 0.1, PANEL.z - 0.2)), CONCRETE, color.darkened(0.6))
	boxes.finish()
