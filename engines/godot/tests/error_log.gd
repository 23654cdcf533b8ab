extends Logger
## Collects the errors and warnings that Godot reports.

var messages := PackedStringArray()


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	messages.append(code + rationale)
