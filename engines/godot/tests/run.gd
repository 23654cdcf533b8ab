extends SceneTree
## Runs each method whose name starts with "test_" in each script of suites/. Words after "--" choose the tests whose
## suite or name holds one of them:
##
##     scripts/godot --headless --fixed-fps 60 --path engines/godot/tests -s run.gd -- level pause

const Suite := preload("suite.gd")
const ErrorLog := preload("error_log.gd")

var _log := ErrorLog.new()
var _passed := 0
var _failed := 0


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	for file in ResourceLoader.list_directory("res://suites"):
		if file.ends_with(".gd"):
			await _run_suite("res://suites/" + file)
	OS.remove_logger(_log)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(0 if _passed > 0 and _failed == 0 else 1)


func _run_suite(path: String) -> void:
	var script: GDScript = load(path)
	if not script.can_instantiate():
		_failed += 1
		return
	for method in script.get_script_method_list():
		var title := "%s.%s" % [path.get_file().get_basename(), method.name]
		var words := Array(OS.get_cmdline_user_args())
		if str(method.name).begins_with("test_") and (words.is_empty() or words.any(title.contains)):
			await _run_test(script, method.name, title)


func _run_test(script: GDScript, method: StringName, title: String) -> void:
	var orphans := Node.get_orphan_node_ids().size()
	var suite: Suite = script.new()
	suite.errors = _log
	_log.messages.clear()
	root.add_child(suite)
	await suite.call(method)
	var checks := suite.checks
	suite.queue_free()
	paused = false
	Engine.time_scale = 1.0
	await process_frame
	await process_frame
	if checks == 0:
		push_error("The test checked nothing.")
	if Node.get_orphan_node_ids().size() > orphans:
		push_error("The test left nodes outside the tree.")
	if _log.messages.is_empty():
		_passed += 1
	else:
		_failed += 1
		print("FAILED ", title)
