@tool
extends AcceptDialog
## Shows how far a bake has got, and lets the user cancel it.

## Milliseconds between redraws, each of which holds the bake up.
const REDRAW_INTERVAL := 100

var _bar := ProgressBar.new()
var _is_cancelled := false
var _last_redraw := 0


func _init(world: Node) -> void:
	title = "Baking %s" % world.name
	ok_button_text = "Cancel"
	unresizable = true
	_bar.show_percentage = false
	_bar.custom_minimum_size = Vector2(360, 20) * EditorInterface.get_editor_scale()
	add_child(_bar)
	confirmed.connect(_cancel)
	canceled.connect(_cancel)


## The callback for [method ThrongWorld3D.bake].
func report(share: float) -> bool:
	if Time.get_ticks_msec() - _last_redraw >= REDRAW_INTERVAL:
		# The bake holds the main thread, so the bar cannot redraw itself, and its fill is drawn here.
		_bar.get_theme_stylebox(&"fill").draw(_bar.get_canvas_item(), Rect2(Vector2.ZERO, _bar.size * Vector2(share, 1)))
		RenderingServer.force_draw()
		# The dialog is modal, so no input can reach the scene.
		DisplayServer.process_events()
		_last_redraw = Time.get_ticks_msec()
	return not _is_cancelled


func _cancel() -> void:
	_is_cancelled = true
