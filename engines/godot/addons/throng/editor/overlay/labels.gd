@tool
extends RefCounted
## Draws labels on a control, at places in a 2D or a 3D world, and keeps them from covering each other.

var _canvas: Control
var _view: Variant
var _taken: Array[Rect2] = []


## [param view] is a Camera3D, or the Transform2D that takes a 2D world to the control.
func _init(canvas: Control, view: Variant) -> void:
	_canvas = canvas
	_view = view


## Where a global position is on the control. It is infinite for one that is behind the camera.
func project(position: Variant) -> Vector2:
	if _view is Transform2D:
		return _view * position
	var camera: Camera3D = _view
	return Vector2.INF if camera.is_position_behind(position) else camera.unproject_position(position)


## Draws labels such as those of [method ThrongWorld3D.get_overlays].
func draw(labels: Array[Dictionary]) -> void:
	var font := _canvas.get_theme_font(&"font", &"Label")
	var size := _canvas.get_theme_font_size(&"font_size", &"Label")
	for label in labels:
		var text: String = label["text"]
		var color: Color = label["color"]
		var extent := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size)
		var box := Rect2(project(label["position"]) + Vector2(size / 2.0, -extent.y), extent)
		if not box.is_finite():
			continue
		while _is_taken(box):
			box.position.y += extent.y / 4
		_taken.append(box)
		var baseline := (box.position + Vector2(0, font.get_ascent(size))).round()
		_canvas.draw_string_outline(font, baseline, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, ceili(size / 3.0), Color.BLACK)
		_canvas.draw_string(font, baseline, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, Color(color.lightened(0.25), 1))


func _is_taken(box: Rect2) -> bool:
	return _taken.any(func(other: Rect2) -> bool: return other.intersects(box))
