-- An ordinary controller with its own collisions, half-step gravity and a lerp, on frames of real, uneven length.
-- It logs whole pixels, as they would be drawn.

local blocks, buttons, trace
local player = { x = 0, y = 0, vx = 0, vy = 0, grounded = true }
local frame, time, was_held = 0, 0, false

function love.load(args)
  blocks, buttons = dofile(args[1])
  trace = io.open(args[2], "w")
  trace:write("time,x,y,left,right,jump\n")
end

local function overlap()
  for _, block in ipairs(blocks) do
    local left, top, width, height = unpack(block)
    if player.x + 8 > left and player.x - 8 < left + width and player.y > top and player.y - 32 < top + height then
      return left, top, left + width, top + height
    end
  end
end

function love.update(dt)
  frame = frame + 1
  if not buttons[frame] then
    trace:close()
    return love.event.quit()
  end
  dt = math.min(dt, 1 / 30)
  local left, right, jump = unpack(buttons[frame])
  if jump == 1 and not was_held and player.grounded then player.vy = -520 end
  if jump == 0 and was_held and player.vy < 0 then player.vy = player.vy / 2 end
  was_held = jump == 1

  player.vx = player.vx + ((right - left) * 180 - player.vx) * 9 * dt
  player.x = player.x + player.vx * dt
  local low, _, high = overlap()
  if low then player.x, player.vx = player.vx > 0 and low - 8 or high + 8, 0 end

  player.vy = player.vy + 1500 * dt / 2
  player.y = player.y + player.vy * dt
  local _, top, _, bottom = overlap()
  player.grounded = top and player.vy > 0
  player.vy = top and 0 or player.vy + 1500 * dt / 2
  if top then player.y = player.grounded and top or bottom + 32 end

  time = time + dt
  local x, y = math.floor(player.x + 0.5), math.floor(player.y + 0.5)
  trace:write(("%.4f,%d,%d,%d,%d,%d\n"):format(time, x, y, left, right, jump))
  love.timer.sleep(0.010 + 0.010 * love.math.random())
end
