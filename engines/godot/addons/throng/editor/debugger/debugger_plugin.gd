@tool
extends EditorDebuggerPlugin
## Gives each debugging session a Throng tab, and passes that the game's messages.

const Tab := preload("tab.gd")

var _tabs: Dictionary[int, Tab] = {}


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	var tab := Tab.new()
	tab.message_posted.connect(session.send_message)
	session.started.connect(tab.forget_worlds)
	session.stopped.connect(tab.forget_worlds)
	session.add_session_tab(tab)
	_tabs[session_id] = tab


func _has_capture(capture: String) -> bool:
	return capture == "throng"


func _capture(message: String, data: Array, session_id: int) -> bool:
	return _tabs[session_id].receive(message.trim_prefix("throng:"), data)
