# Plays each trial of trials.json with its exported script, and writes the paths of the feet to paths.json.
extends SceneTree

const ACTIONS = {"jump": "ui_accept", "down": "ui_down", "run": "run"}


func _init():
	var file = File.new()
	file.open("res://trials.json", File.READ)
	var trials = parse_json(file.get_as_text())
	InputMap.add_action("run")
	var paths = []
	for trial in trials:
		paths.append(yield(play(trial), "completed"))
	file.open("res://paths.json", File.WRITE)
	file.store_string(to_json(paths))
	file.close()
	quit()


func play(trial):
	Engine.iterations_per_second = trial.tick_rate
	for action in InputMap.get_actions():
		Input.action_release(action)
	# The new tick rate holds from the next frame.
	yield(self, "idle_frame")
	yield(self, "physics_frame")
	var level = Node2D.new()
	for block in trial.blocks:
		level.add_child(with_box(StaticBody2D.new(), block.rect))
	var player = with_box(KinematicBody2D.new(), [-trial.body[0] / 2, -trial.body[1]] + trial.body)
	var script = GDScript.new()
	script.source_code = trial.godot3
	script.reload()
	player.set_script(script)
	player.set("run_action", "run")
	level.add_child(player)
	root.add_child(level)

	var path = []
	for tick in trial.ticks:
		Input.action_press("ui_left", max(-tick.steer, 0))
		Input.action_press("ui_right", max(tick.steer, 0))
		for button in ACTIONS:
			hold(ACTIONS[button], tick[button])
		if tick.hit:
			player.knock_back(Vector2(tick.hit[0], tick.hit[1]))
		yield(self, "physics_frame")
		path.append([player.position.x, player.position.y])
	level.free()
	return path


func with_box(body, rect):
	var box = CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.shape.extents = Vector2(rect[2], rect[3]) / 2
	box.position = Vector2(rect[0], rect[1]) + box.shape.extents
	body.add_child(box)
	return body


func hold(action, down):
	if not down:
		Input.action_release(action)
	elif not Input.is_action_pressed(action):
		Input.action_press(action)
