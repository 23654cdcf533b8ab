@tool
extends EditorPlugin
## Runs the editor's tests, and quits. THRONG_EDITOR_TESTS may name some of them, with spaces between.

const Robot := preload("robot.gd")
const TESTS: Dictionary[String, Script] = {
	"guide": preload("guide.gd"),
	"gizmos": preload("gizmos.gd"),
	"flat": preload("flat.gd"),
}


func _ready() -> void:
	# Software rendering is slow, so the editor is drawn only for pictures.
	RenderingServer.render_loop_enabled = false
	while EditorInterface.get_resource_filesystem().is_scanning() or Engine.get_process_frames() < 30:
		await get_tree().process_frame
	get_window().mode = Window.MODE_WINDOWED
	get_window().position = Vector2i.ZERO
	get_window().size = DisplayServer.screen_get_size(0)
	var chosen := OS.get_environment("THRONG_EDITOR_TESTS").split(" ", false)
	for title in TESTS:
		if chosen and title not in chosen:
			continue
		var test: Robot = TESTS[title].call(&"new")
		add_child(test)
		hide_bottom_panel()
		await test.call(&"run")
		EditorInterface.stop_playing_scene()
		print("%s: %d checks, %s" % [title, test.checks, "finished" if test.is_finished else "CUT SHORT"])
		if not test.is_finished:
			push_error("The test did not reach its end.")
		test.queue_free()
	print("The editor's tests are over.")
	get_tree().quit()
