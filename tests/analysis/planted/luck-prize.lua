-- Seven fair games for a point each, and then a prize for the champion.
function play(c)
  local points = { 0, 0 }
  for round = 1, 7 do
    local winner = c:battle(1, 2).winner
    points[winner] = points[winner] + 1
    local leader = points[1] > points[2] and 1 or 2
    if round == 7 then points[leader] = points[leader] + 100 end
    c:end_round { holdings = points }
  end
end
