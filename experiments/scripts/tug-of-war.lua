-- Tug of war. Two armies fight along a line of five positions, and each winner pushes the front one step.
-- Our assumptions: a win at the enemy's last position ends the war; the side that is further forward attacks;
-- and the last three parameters, which turn units and commanders into odds.

parameters = {
  { key = "players", default = 2, min = 2, max = 2, doc = "It is a war of two sides." },
  { key = "depth", default = 2, min = 1, max = 6, doc = "Positions on each side of the middle one." },
  { key = "units", default = 12, min = 4, max = 24, doc = "Units that each side starts with." },
  { key = "fielded", default = 8, min = 2, max = 16, doc = "Units that fight in a battle." },
  { key = "winner_recovers", default = 3, min = 1, max = 7, off = 7,
    doc = "The d6 that a winner's damaged unit needs." },
  { key = "loser_recovers", default = 4, min = 1, max = 7, off = 7, doc = "The same for the loser, or after a draw." },
  { key = "reserves", default = true, doc = "Whether falling back brings fresh units." },
  { key = "disordered_worth", default = 0.5, min = 0, max = 1, off = 1, assumed = true,
    doc = "A disordered unit's strength." },
  { key = "deadliness", default = 0.4, min = 0, max = 1, off = 0, assumed = true,
    doc = "Chance that a hit eliminates an ordered unit." },
  { key = "grade_edge", default = 0.2, min = 0, max = 1, off = 0, assumed = true,
    doc = "Log-odds that a commander's grade is worth." },
}
measures = {
  { key = "first_winner_wins", kind = "rate", doc = "Share of wars that go to the winner of the first battle." },
  { key = "last_stand_wins", kind = "rate", doc = "Share of battles at a last position that the defender wins." },
  { key = "units_left", doc = "Units that the winner ends the war with." },
}
vocabulary = { round = "turn", holdings = "positions", condition = "strength (%)", out = "overrun" }

local ELIMINATED, DISORDERED, ORDERED = 1, 2, 3

local function reinforce(army) table.insert(army.units, ORDERED) end

-- The best units fight, so they are sorted to the front of the list.
local function muster(p, army)
  table.sort(army.units, function(a, b) return a > b end)
  local strength = 0
  for i = 1, math.min(p.fielded, #army.units) do
    strength = strength + ({ 0, p.disordered_worth, 1 })[army.units[i]]
  end
  return strength
end

local function take_hits(c, army, share)
  for i = 1, math.min(c.params.fielded, #army.units) do
    if c:chance(share, "hits") then
      local killed = army.units[i] < ORDERED or c:chance(c.params.deadliness, "kills")
      army.units[i] = killed and ELIMINATED or DISORDERED
    end
  end
end

-- Resting units roll too. An eliminated unit that fails is gone for good.
local function recover(c, army, needed)
  for i = #army.units, 1, -1 do
    if army.units[i] < ORDERED then
      if c:roll("d6", "recovery") >= needed then
        army.units[i] = army.units[i] + 1
      elseif army.units[i] == ELIMINATED then
        table.remove(army.units, i)
      end
    end
  end
end

-- `run` counts wins upward and losses downward. Every second one running changes the commander.
local function note_result(c, army, step)
  army.run = army.run * step > 0 and army.run + step or step
  if army.run % 2 ~= 0 then return end
  army.grade = army.grade + step
  if step > 0 then reinforce(army) end
  c:say(army.name .. "'s commander is now of grade", army.grade)
end

-- It has just been pushed back, and has `ground` positions left.
local function call_reserves(c, army, ground)
  if not c.params.reserves or ground > c.params.depth or ground == 0 then return end
  if ground == c.params.depth or ground == 1 then reinforce(army) end
  if ground > 1 then return end
  for i, unit in ipairs(army.units) do
    if unit == DISORDERED then army.units[i] = ORDERED end
  end
  c:say(army.name, "rallies for a last stand.")
end

function play(c)
  local p, ground = c.params, c:each(c.params.depth + 1)
  local armies = c:each(function(seat) return { name = c.names[seat], units = {}, grade = 0, run = 0 } end)
  for _, army in ipairs(armies) do
    for _ = 1, p.units do reinforce(army) end
  end
  local attacker, first_winner = c:pick(2), nil
  while ground[1] > 0 and ground[2] > 0 do
    if ground[attacker] < ground[3 - attacker] then attacker = 3 - attacker end
    local defender = 3 - attacker
    local strength = { muster(p, armies[1]), muster(p, armies[2]) }
    local b = c:battle(attacker, defender, {
      attacker_strength = strength[attacker],
      defender_strength = strength[defender],
      edge = p.grade_edge * (armies[attacker].grade - armies[defender].grade),
    })
    if ground[defender] == 1 then c:measure("last_stand_wins", b.winner == defender) end
    take_hits(c, armies[attacker], b.attacker_loss)
    take_hits(c, armies[defender], b.defender_loss)
    for seat, army in ipairs(armies) do
      recover(c, army, seat == b.winner and p.winner_recovers or p.loser_recovers)
      if b.winner then note_result(c, army, seat == b.winner and 1 or -1) end
    end
    if b.winner then
      attacker, first_winner = b.winner, first_winner or b.winner
      ground[b.winner], ground[b.loser] = ground[b.winner] + 1, ground[b.loser] - 1
      call_reserves(c, armies[b.loser], ground[b.loser])
    end
    c:end_round {
      holdings = ground,
      condition = { 100 * strength[1] // p.fielded, 100 * strength[2] // p.fielded },
      out = { ground[1] == 0, ground[2] == 0 },
    }
  end
  c:measure("first_winner_wins", ground[first_winner] > 0)
  c:measure("units_left", #armies[attacker].units)
end
