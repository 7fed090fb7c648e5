-- Whoever won the last game wins the next six times in ten.
function play(c)
  local points, winner = { 0, 0 }, c:pick(2)
  for _ = 1, 9 do
    if not c:chance(0.6) then winner = 3 - winner end
    c:result(1, 2, winner)
    points[winner] = points[winner] + 1
    c:end_round { holdings = points }
  end
end
