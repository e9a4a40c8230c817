# An ordinary CharacterBody2D with acceleration and a jump cut. The heavy one also falls faster, up to a cap.
extends SceneTree

const ACTIONS = ["ui_left", "ui_right", "ui_accept"]

var buttons: Array
var frame := 0


class Player extends CharacterBody2D:
	var gravity: float = ProjectSettings.get_setting("physics/2d/default_gravity")
	var is_heavy := false
	var trace: FileAccess
	var time := 0.0

	func _physics_process(delta: float) -> void:
		if not is_on_floor():
			velocity.y += gravity * delta * (1.6 if is_heavy and velocity.y > 0 else 1.0)
		if is_heavy:
			velocity.y = minf(velocity.y, 420)
		if Input.is_action_just_pressed("ui_accept") and is_on_floor():
			velocity.y = -420
		if Input.is_action_just_released("ui_accept") and velocity.y < 0:
			velocity.y *= 0.45
		var direction := Input.get_axis("ui_left", "ui_right")
		velocity.x = move_toward(velocity.x, direction * 220, (1200 if direction else 1800) * delta)
		move_and_slide()

		time += delta
		var held = ACTIONS.map(func(action): return int(Input.is_action_pressed(action)))
		trace.store_line("%.4f,%.2f,%.2f,%d,%d,%d" % ([time, position.x, position.y] + held))


func _initialize() -> void:
	var args := OS.get_cmdline_user_args()
	var plan = JSON.parse_string(FileAccess.get_file_as_string(args[0]))
	buttons = plan.buttons
	for block in plan.blocks:
		add_box(StaticBody2D.new(), Rect2(block[0], block[1], block[2], block[3]))
	var player := Player.new()
	player.is_heavy = args.has("heavy")
	player.trace = FileAccess.open(args[1], FileAccess.WRITE)
	player.trace.store_line("time,x,y,left,right,jump")
	add_box(player, Rect2(-8, -32, 16, 32))


func _process(_delta: float) -> bool:
	for index in ACTIONS.size():
		if buttons[frame][index] and not Input.is_action_pressed(ACTIONS[index]):
			Input.action_press(ACTIONS[index])
		elif not buttons[frame][index] and Input.is_action_pressed(ACTIONS[index]):
			Input.action_release(ACTIONS[index])
	frame += 1
	return frame == buttons.size()


func add_box(body: PhysicsBody2D, box: Rect2) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.size = box.size
	collider.position = box.get_center()
	body.add_child(collider)
	root.add_child(body)
