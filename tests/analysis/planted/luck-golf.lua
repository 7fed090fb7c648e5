-- Fair games. A loss adds half a point and a win takes half off, and the lowest score wins.
function play(c)
  local scores = { 0, 0 }
  for _ = 1, 5 do
    local battle = c:battle(1, 2)
    scores[battle.winner], scores[battle.loser] = scores[battle.winner] - 0.5, scores[battle.loser] + 0.5
    c:end_round { holdings = scores }
  end
  c:winner(scores[1] < scores[2] and 1 or 2)
end
