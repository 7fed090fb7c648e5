-- Whoever is behind has better odds.
function play(c)
  local points = { 0, 0 }
  for _ = 1, 7 do
    local winner = c:battle(1, 2, { edge = 0.6 * (points[2] - points[1]) }).winner
    points[winner] = points[winner] + 1
    c:end_round { holdings = points }
  end
end
