@tool
extends "robot.gd"
## Follows "A horde in five minutes" of docs/engines/godot.md, with no script in the scene, and then debugs the game.

var _level: Node
var _camera: Camera3D
var _world: ThrongWorld3D
var _target: ThrongTarget3D
var _spawner: ThrongSpawner3D


func run() -> void:
	await _build_scene()
	await _drag_spawner()
	await _bake_level()
	await _read_warnings()
	await _debug_game()


# Adds a node to the root through the Create New Node dialog.
func _create(type: String, properties := {}) -> Node:
	await select(_level)
	await press_key(KEY_A, true)
	if type == "ThrongWorld3D":
		await type_text("Throng")
		await take_picture("nodes")
	await type_text(type.trim_prefix("Throng") if type == "ThrongWorld3D" else type)
	await press_key(KEY_ENTER)
	var node := _level.get_child(-1)
	check(node.get_class() == type, "the dialog adds a %s" % type)
	edit(node, properties)
	return node


func _build_scene() -> void:
	_level = await open_scene(Node3D.new(), "res://level.tscn")
	var grey := StandardMaterial3D.new()
	grey.albedo_color = Color.DIM_GRAY.darkened(0.2)
	add("CSGBox3D", {name = "Floor", size = Vector3(40, 1, 40), position = Vector3(0, -0.5, 0), use_collision = true, material = grey})
	add("CSGBox3D", {name = "Wall", size = Vector3(16, 3, 1), position = Vector3(0, 1.5, 0), use_collision = true})
	_camera = add("Camera3D", {position = Vector3(0, 14, 18), rotation_degrees = Vector3(-45, 0, 0)})
	add("DirectionalLight3D", {rotation_degrees = Vector3(-50, 30, 0), shadow_enabled = true})
	_world = await _create("ThrongWorld3D")
	_target = await _create("ThrongTarget3D", {position = Vector3(0, 0, 10)})
	_spawner = await _create("ThrongSpawner3D", {position = Vector3(0, 0, -12)})


func _drag_spawner() -> void:
	await select(_spawner)
	await look(Vector3(14, 24, 25), Vector3(0, 0, 2))
	await drag(to_window(Vector3(8, 0, -12)), to_window(Vector3(7, 0, -12)))
	check(absf(_spawner.radius_max - 7) < 0.05, "the handle sets the spawner's radius: %s" % _spawner.radius_max)
	await press_key(KEY_Z, true)
	check(_spawner.radius_max == 8, "Ctrl+Z undoes the drag")
	await press_key(KEY_Z, true, true)
	check(_spawner.radius_max < 7.1, "Ctrl+Shift+Z redoes it")
	await wait_until("the scene has no warning", func() -> bool: return read_warnings(_world) == "")
	await take_picture("scene")


func _bake_level() -> void:
	await bake(_world)
	check(_world.saved_bake.resource_path == "res://level.ThrongWorld3D.res", "the bake is beside the scene")
	check(FileAccess.file_exists(_world.saved_bake.resource_path), "the bake is saved")
	var surface: Button = find_control("Surface", "Button", find_control("ThrongBakeBar"))
	check(surface.text.ends_with("Island") or surface.text.ends_with("Islands"), "the toolbar counts the islands")
	await press_key(KEY_Z, true)
	check(_world.saved_bake == null, "Ctrl+Z undoes the bake")
	await press_key(KEY_Z, true, true)

	# The top of a block that nothing can climb is an island, which the saved bake does not know yet.
	var islands: int = _world.get_surface_info()["islands"]
	add("CSGBox3D", {name = "Block", size = Vector3(6, 2, 6), position = Vector3(-14, 1, 8), use_collision = true})
	await wait_until("the world warns of its old bake", func() -> bool: return "The level has changed" in read_warnings(_world))
	await bake(_world)
	await wait_until("baking ends the warning", func() -> bool: return read_warnings(_world) == "")
	check(_world.get_surface_info()["islands"] > islands, "the block adds an island")
	await take_picture("bake")


func _read_warnings() -> void:
	edit(_spawner, {position = Vector3(0, 0, -60)})
	await wait_until("a spawner off the floor warns", func() -> bool: return "ThrongSpawner3D has no ground" in read_warnings(_spawner))
	check("ThrongSpawner3D has no ground" in read_warnings(_world), "its world warns too")
	check(read_warnings(_target) == "", "the target does not")
	await press_key(KEY_Z, true)
	await wait_until("undoing the move ends the warning", func() -> bool: return read_warnings(_spawner) == "")


func _debug_game() -> void:
	var tab := await play()
	check(_level.find_children("*").all(func(node: Node) -> bool: return node.get_script() == null), "the scene has no script")
	await wait_until("the horde runs", func() -> bool: return tab.report["step"] > 270)
	await click(find_control("Pause", "Button", tab))
	await wait_until("the crowd pauses", func() -> bool: return tab.report["is_paused"])
	check(tab.report["statistics"]["agents"] == 200, "the spawner has made its 200 agents")
	take_game_picture("horde")
	var agent := await _pick_nearest(tab)
	var why: Label = find_control("Why", "Label", tab)
	check(why.text.begins_with("Agent %d: It " % (agent & 0xffffffff)) and "ThrongTarget3D" in why.text, "the tab says why: " + why.text)
	print(why.text)
	_check_panels(tab)
	await _take_debugger_pictures(tab)

	var step: int = tab.report["step"]
	await click(find_control("Step", "Button", tab))
	await wait_until("Step runs one step", func() -> bool: return tab.report["step"] == step + 1)
	await _isolate(tab)
	_check_monitors()
	EditorInterface.stop_playing_scene()
	await wait_until("the tab empties when the game ends", func() -> bool: return tab.report.is_empty())
	is_finished = true


# Browses some agents for the one that is nearest to the camera, follows another, and then clicks the first in the game.
func _pick_nearest(tab: Tab) -> int:
	var browser: HSlider = find_control("Browse", "HSlider", tab)
	var nearest := {}
	for index in range(1, 9):
		var before: int = tab.report["followed"]
		browser.value = index
		await wait_until("the slider follows another agent", func() -> bool: return tab.report["followed"] != before)
		if index < 8 and (not nearest or tab.report["intent"]["position"].z > nearest["position"].z):
			nearest = tab.report["intent"]
	var chest: Vector3 = _camera.global_transform.affine_inverse() * (nearest["position"] + Vector3.UP * 1.5)
	var size := Vector2(ProjectSettings.get_setting("display/window/size/viewport_width"), ProjectSettings.get_setting("display/window/size/viewport_height"))
	click_in_game(size / 2 + Vector2(chest.x, -chest.y) / -chest.z * size.y / 2 / tan(deg_to_rad(_camera.fov) / 2))
	await wait_until("a click picks the agent under it", func() -> bool: return tab.report["followed"] == nearest["agent"])
	return nearest["agent"]


func _check_panels(tab: Tab) -> void:
	var rows := read_panels(tab)
	for path: String in ["Intent/State", "Intent/Awareness", "Facing/Forward", "Steering/Approach", "Steering/Orbit", "Steering/Final Steering",
			"Dormancy/Window Steps", "Surrender/Enters Above", "Surface Flow/Grid Size", "Stance/Attacker", "Statistics/Agents", "Step Time/Move"]:
		check(rows.get(path, "") != "", "the panels show " + path)
	check(rows["Intent/Target"] == "Level/ThrongTarget3D", "the agent's target is named")
	check(rows["Targets/Level/ThrongTarget3D"] == "Chased in slot 0", "the target is listed with its slot")
	check(rows["Surface Flow/Status"] == "Flow", "the agent is on a route")
	check(rows["Steering/Approach"].to_float() > 0, "approach steers the agent")


func _take_debugger_pictures(tab: Tab) -> void:
	await wait_for_reports(tab, 3)
	take_game_picture("overlays")
	await take_tab_picture(tab, "debugger")
	for box: CheckBox in tab.find_children("*", "CheckBox", true, false):
		box.button_pressed = true
	await wait_for_reports(tab, 3)
	take_game_picture("all-overlays")
	for box: CheckBox in tab.find_children("*", "CheckBox", true, false):
		box.button_pressed = box.name in [&"steering", &"flow_cell", &"standoff", &"labels"]


func _isolate(tab: Tab) -> void:
	var menu: OptionButton = find_control("Isolation", "OptionButton", tab)
	check(find_control("Warning", "Label", tab) == null, "there is no warning before isolation")
	menu.item_selected.emit(ThrongWorld3D.ISOLATION_ALL_BUT_APPROACH)
	await click(find_control("Step", "Button", tab))
	await wait_until("isolation mutes approach", func() -> bool: return read_panels(tab)["Steering/Approach"] == "0.00  Isolated")
	check(find_control("Warning", "Label", tab) != null, "the tab warns of isolation")


func _check_monitors() -> void:
	var profiler := get_tree().root.find_children("*", "EditorPerformanceProfiler", true, false)[0]
	var item := (profiler.find_children("*", "Tree", true, false)[0] as Tree).get_root()
	var values: Dictionary[String, String] = {}
	while item:
		if item.get_parent() and item.get_parent().get_text(0) == "Throng":
			values[item.get_text(0)] = item.get_text(1)
		item = item.get_next_in_tree()
	check(values.get("Agents") == "200", "the monitors count the agents: %s" % values)
	check(str(values.get("Move Pass")).ends_with("ms"), "the monitors time the passes")
