-- Four fair games for a tenth of a point, which no double holds exactly.
function play(c)
  local points = { 0.7, 0.7 }
  for _ = 1, 4 do
    local battle = c:battle(1, 2)
    points[battle.winner], points[battle.loser] = points[battle.winner] + 0.1, points[battle.loser] - 0.1
    c:end_round { holdings = points }
  end
end
