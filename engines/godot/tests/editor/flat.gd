@tool
extends "robot.gd"
## Builds a 2D horde with no script, bakes it, and debugs it beside a second world.


func run() -> void:
	var root := await open_scene(Node2D.new(), "res://flat.tscn")
	var wall := RectangleShape2D.new()
	wall.size = Vector2(32, 240)
	add("CollisionShape2D", {shape = wall}, add("StaticBody2D", {position = Vector2(480, 270)}))
	var world := add("ThrongWorld2D")
	add("ThrongTarget2D", {name = "Player", position = Vector2(800, 270)})
	add("ThrongSpawner2D", {position = Vector2(200, 270), radius_max = 150, count = 60})
	add("ThrongRecycler2D")
	add("ThrongWorld2D", {name = "Empty"}, add("Node2D", {name = "Other"}))
	await bake(world)
	await wait_until("nothing warns", func() -> bool: return root.get_children().all(func(node: Node) -> bool: return read_warnings(node) == ""))
	await take_picture("bake-2d")

	var tab := await play()
	await wait_until("the horde runs", func() -> bool: return tab.report["step"] > 100)
	await click(find_control("Pause", "Button", tab))
	await wait_until("the crowd pauses", func() -> bool: return tab.report["is_paused"])
	(find_control("Browse", "HSlider", tab) as HSlider).value = 7
	await wait_until("the slider follows an agent", func() -> bool: return tab.report["has_agent"])
	var intent: Dictionary = tab.report["intent"]

	var worlds: OptionButton = find_control("World", "OptionButton", tab)
	check(worlds.item_count == 2, "the tab lists both worlds")
	worlds.item_selected.emit(1)
	await wait_until("the other world is empty", func() -> bool: return not tab.report.is_empty() and tab.report["statistics"]["agents"] == 0)
	click_in_game(intent["position"])
	await wait_until("a click picks the agent and its world", func() -> bool: return tab.report.get("followed") == intent["agent"])
	check('"Player"' in (find_control("Why", "Label", tab) as Label).text, "the tab says why")
	var rows := read_panels(tab)
	check(rows["Intent/Target Distance"].ends_with(" px"), "lengths are in pixels")
	check(rows.has("Recycler/Recycled"), "the recycler's counts are shown")
	for option: String in ["surface", "field_directions", "velocity", "personal_space", "recycler"]:
		(tab.find_child(option, true, false) as CheckBox).button_pressed = true
	await wait_for_reports(tab, 3)
	take_game_picture("overlays-2d")
	await click(find_control("Overlays", "Button", tab))
	await take_picture("debugger-2d")
	await press_key(KEY_ESCAPE)
	is_finished = true
