-- Eight fair games, for a point each.
function play(c)
  local points = { 0, 0 }
  for _ = 1, 8 do
    local winner = c:pick(2)
    c:result(1, 2, winner)
    points[winner] = points[winner] + 1
    c:end_round { holdings = points }
  end
end
