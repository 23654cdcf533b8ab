extends Control
## Draws over the battle: each regiment's strength, the routes of orders, and what the player is dragging.

const INK := Color(1.0, 0.93, 0.55)
const SHADE := Color(0, 0, 0, 0.55)
const BAR := Vector2(44, 6)

@export var commander: Commander


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var world := commander.army.world
	for army: Army in [commander.army, commander.army.enemy]:
		for regiment in army.get_regiments():
			var above := Regiment.middle_of(world, regiment.soldiers) + Vector3.UP * 6.0
			if commander.camera.is_position_in_frustum(above):
				var corner := commander.camera.unproject_position(above) - BAR / 2.0
				draw_rect(Rect2(corner, BAR).grow(2), SHADE)
				draw_rect(Rect2(corner, Vector2(BAR.x * regiment.soldiers.size() / regiment.count, BAR.y)), army.color.lightened(0.2))
	for route in commander.routes:
		if route.soldiers:
			_draw_route(Regiment.middle_of(world, route.soldiers), route)
	if commander.is_dragging() and commander.held == MOUSE_BUTTON_LEFT:
		var box := Rect2(commander.pressed_at, commander.pointer - commander.pressed_at).abs()
		draw_rect(box, Color(INK, 0.12))
		draw_rect(box, INK, false, 1.5)
	elif commander.is_dragging():
		var middle := (commander.pressed_at + commander.pointer) / 2.0
		draw_line(commander.pressed_at, commander.pointer, INK, 3.0, true)
		draw_line(middle, middle + (commander.pointer - middle).normalized().orthogonal() * 30.0, INK, 3.0, true)


func _draw_route(from: Vector3, route: Commander.Route) -> void:
	var camera := commander.camera
	for to: Vector3 in route.points.values():
		if not camera.is_position_behind(from) and not camera.is_position_behind(to):
			var foot := camera.unproject_position(to)
			draw_dashed_line(camera.unproject_position(from), foot, INK, 2.0, 8.0, true, true)
			draw_circle(foot, 4.0, INK, true, -1.0, true)
			draw_line(foot, foot + Vector2(0, -28), INK, 2.0)
			draw_colored_polygon([foot + Vector2(0, -28), foot + Vector2(18, -22), foot + Vector2(0, -16)], INK)
		from = to
