-- The first seat wins three games in four, whatever has happened.
function play(c)
  local points = { 0, 0 }
  for _ = 1, 6 do
    local winner = c:chance(0.75) and 1 or 2
    c:result(1, 2, winner)
    points[winner] = points[winner] + 1
    c:end_round { holdings = points }
  end
end
