@tool
extends Node
## What the editor's tests extend: it works the editor with keys and the mouse, and reads what the editor shows.

const Sketch := preload("res://addons/throng/editor/gizmos/sketch.gd")
const Sketcher := preload("res://addons/throng/editor/gizmos/sketcher.gd")
const Tab := preload("res://addons/throng/editor/debugger/tab.gd")

## Milliseconds after which a wait fails.
const PATIENCE := 60_000

var checks := 0
## A test sets this as its last step, since a script error would end it silently.
var is_finished := false


func check(holds: bool, claim: String) -> void:
	checks += 1
	if not holds:
		push_error("It is not true that " + claim)


func frames(count := 2) -> void:
	for i in count:
		await get_tree().process_frame


## Waits until a claim holds, and fails if it never does.
func wait_until(claim: String, holds: Callable) -> void:
	var end := Time.get_ticks_msec() + PATIENCE
	while not holds.call() and Time.get_ticks_msec() < end:
		await get_tree().create_timer(0.1).timeout
	check(holds.call(), claim)


## Saves the screen in the folder that THRONG_PICTURES names.
func take_picture(title: String) -> void:
	# The inspector takes some tenths of a second to show an edit.
	await get_tree().create_timer(0.3).timeout
	await frames(3)
	RenderingServer.force_draw()
	get_viewport().get_texture().get_image().save_png(OS.get_environment("THRONG_PICTURES").path_join(title + ".png"))


## Opens a new scene that has only a root.
func open_scene(root: Node, path: String) -> Node:
	var scene := PackedScene.new()
	root.name = path.get_file().get_basename().capitalize()
	scene.pack(root)
	EditorInterface.set_main_screen_editor("3D" if root is Node3D else "2D")
	root.free()
	ResourceSaver.save(scene, path)
	EditorInterface.get_resource_filesystem().update_file(path)
	EditorInterface.open_scene_from_path(path)
	await frames()
	return EditorInterface.get_edited_scene_root()


## Adds a node to the scene as one action, and sets its properties.
func add(type: String, properties := {}, parent := EditorInterface.get_edited_scene_root()) -> Node:
	var node: Node = ClassDB.instantiate(type)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Add " + type, UndoRedo.MERGE_DISABLE, parent)
	history.add_do_method(parent, &"add_child", node, true)
	history.add_do_property(node, &"owner", EditorInterface.get_edited_scene_root())
	history.add_do_reference(node)
	history.add_undo_method(parent, &"remove_child", node)
	history.commit_action()
	edit(node, properties)
	return node


## Sets properties as the inspector would.
func edit(node: Node, properties: Dictionary) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	for property: String in properties:
		assert(property in node, "%s has no %s" % [node, property])
		history.create_action("Set " + property, UndoRedo.MERGE_DISABLE, node)
		history.add_do_property(node, property, properties[property])
		history.add_undo_property(node, property, node.get(property))
		history.commit_action()


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await frames(3)


func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func press_key(key: Key, with_control := false, with_shift := false) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.ctrl_pressed = with_control
		event.shift_pressed = with_shift
		event.pressed = is_pressed
		send(event)
	await frames()


func type_text(text: String) -> void:
	for character in text:
		var event := InputEventKey.new()
		event.unicode = character.unicode_at(0)
		event.pressed = true
		send(event)
	await frames()


func move_mouse(to: Vector2) -> void:
	var event := InputEventMouseMotion.new()
	event.position = to
	event.global_position = to
	event.button_mask = Input.get_mouse_button_mask()
	send(event)


func set_button(at: Vector2, is_pressed: bool, button := MOUSE_BUTTON_LEFT) -> void:
	var event := InputEventMouseButton.new()
	event.position = at
	event.global_position = at
	event.button_index = button
	event.pressed = is_pressed
	send(event)


func click(control: Control) -> void:
	check(control.is_visible_in_tree(), "%s can be seen" % control.name)
	await drag(control.get_global_rect().get_center(), control.get_global_rect().get_center())


## Drags between two points of the editor's window. A right click cancels a drag.
func drag(from: Vector2, to: Vector2, cancels := false) -> void:
	move_mouse(from)
	set_button(from, true)
	move_mouse(from.lerp(to, 0.5))
	move_mouse(to)
	if cancels:
		set_button(to, true, MOUSE_BUTTON_RIGHT)
		set_button(to, false, MOUSE_BUTTON_RIGHT)
	set_button(to, false)
	await frames()


## Where a global point of the edited scene is in the editor's window.
func to_window(point: Variant) -> Vector2:
	var viewport := EditorInterface.get_editor_viewport_3d() if point is Vector3 else EditorInterface.get_editor_viewport_2d()
	var corner := (viewport.get_parent() as Control).global_position
	return corner + (viewport.get_camera_3d().unproject_position(point) if point is Vector3 else viewport.global_canvas_transform * point)


func look(from: Vector3, at: Vector3) -> void:
	EditorInterface.get_editor_viewport_3d().get_camera_3d().look_at_from_position(from, at)
	await frames(3)


## The first visible control that has a name, or else a class.
func find_control(title: String, type := "", under: Node = get_tree().root) -> Control:
	var found := under.find_children(title, type, true, false).filter(func(node: Node) -> bool:
		return node is Control and (node as Control).is_visible_in_tree())
	return found[0] if found else null


## The tooltip of the warning that the Scene dock shows beside a node, or nothing.
func read_warnings(node: Node) -> String:
	var tree: Tree = find_control("*", "Tree", find_control("*", "SceneTreeEditor"))
	var item := tree.get_root()
	while item and item.get_text(0) != node.name:
		item = item.get_next_in_tree()
	for button in item.get_button_count(0) if item else 0:
		if "warning" in item.get_button_tooltip_text(0, button):
			return " ".join(item.get_button_tooltip_text(0, button).replace("\n", " ").split(" ", false))
	return ""


## Presses the Bake button of a world, and waits for the file.
func bake(world: Node) -> void:
	var before: Resource = world.get(&"saved_bake")
	await select(world)
	await click(find_control("Bake", "Button", find_control("ThrongBakeBar")))
	await wait_until("the world has a new bake", func() -> bool: return world.get(&"saved_bake") != before)


## Saves the scene, runs it, and opens the debugger's tab.
func play() -> Tab:
	EditorInterface.save_scene_as(EditorInterface.get_edited_scene_root().scene_file_path, false)
	await press_key(KEY_F6)
	var tab: Tab = get_tree().root.find_children("Throng", "VBoxContainer", true, false)[0]
	var ancestor: Node = tab
	while ancestor:
		if ancestor.get_parent() is TabContainer:
			(ancestor.get_parent() as TabContainer).current_tab = (ancestor.get_parent() as TabContainer).get_tab_idx_from_control(ancestor as Control)
		ancestor = ancestor.get_parent()
	await wait_until("the game reports", func() -> bool: return not tab.report.is_empty())
	return tab


## Clicks in the game's window, through the X server.
func click_in_game(at: Vector2) -> void:
	var words := "search --onlyvisible --name DEBUG mousemove --window %%1 %d %d click 1" % [at.x, at.y]
	check(OS.execute("xdotool", words.split(" ")) == 0, "the game's window is clicked")


## As [method take_picture], with the debugger's tab as large as it goes.
func take_tab_picture(tab: Tab, title: String) -> void:
	EditorInterface.distraction_free_mode = true
	await press_key(KEY_F12, false, true)
	await wait_for_reports(tab, 2)
	await take_picture(title)
	await press_key(KEY_F12, false, true)
	EditorInterface.distraction_free_mode = false
	await frames()


func take_game_picture(title: String) -> void:
	var output: Array[String] = []
	OS.execute("xdotool", "search --onlyvisible --name DEBUG getwindowgeometry --shell".split(" "), output)
	var geometry := ConfigFile.new()
	geometry.parse("[window]\n" + output[0])
	var numbers := ["X", "Y", "WIDTH", "HEIGHT"].map(func(key: String) -> int: return geometry.get_value("window", key))
	var picture := DisplayServer.screen_get_image(0).get_region(Rect2i(numbers[0], numbers[1], numbers[2], numbers[3]))
	picture.save_png(OS.get_environment("THRONG_PICTURES").path_join(title + ".png"))


## Waits for some more reports, so that the game has drawn what it was last told to.
func wait_for_reports(tab: Tab, count: int) -> void:
	for i in count:
		var last := tab.report
		await wait_until("another report comes", func() -> bool: return not is_same(tab.report, last))


## The text of each row of the tab's panels, by its path, such as "Intent/State".
func read_panels(tab: Tab) -> Dictionary[String, String]:
	var rows: Dictionary[String, String] = {}
	for tree: Tree in tab.find_children("*", "Tree", true, false):
		var item := tree.get_root().get_next_in_tree()
		while item:
			var parent := item.get_parent()
			rows[("" if parent == tree.get_root() else parent.get_text(0) + "/") + item.get_text(0)] = item.get_text(1)
			item = item.get_next_in_tree()
	return rows
