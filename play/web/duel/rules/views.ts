/** What each seat may know (D5 to D8). All that a player is shown or told comes from here. */

import { GAME_MASTER } from "../../core/game";
import {
  type Duel,
  type DuelView,
  type Figure,
  FLOOR,
  GLOWS,
  ROCK,
  SEEN,
  VISIBLE_LIGHT,
} from "./state";

/** An onlooker, whose seat is null, could tell a player. So their view is blank until the end. */
export function viewOf(duel: Duel, seat: number | null): DuelView {
  const { terrain, players, round, total, outcome } = duel;
  const { box, options } = terrain;
  const view = { options, box, seat, round, total, outcome, order: null };
  if (seat === GAME_MASTER || (seat === null && outcome)) {
    const chart = buildChart(duel, terrain.knownToMaster, new Uint8Array(box.size).fill(1));
    return {
      ...view,
      chart,
      figures: players.map(({ at, points, report }) => ({ at, points, report })),
    };
  }
  if (seat === null) return { ...view, chart: new Uint8Array(box.size), figures: [null, null] };
  const { at, points, report, known, order } = players[seat];
  const other = players[1 - seat];
  const inSight = terrain.visibleFrom(at);
  const figures: (Figure | null)[] = [null, null];
  figures[seat] = { at, points, report: report && { ...report, flew: 1 } };
  if (inSight[box.index(other.at)])
    figures[1 - seat] = { at: other.at, points: null, report: null };
  return { ...view, chart: buildChart(duel, known, inSight), figures, order };
}

function buildChart(duel: Duel, known: Uint8Array, inSight: Uint8Array): Uint8Array {
  const { terrain } = duel;
  const chart = new Uint8Array(known.length);
  for (let index = 0; index < chart.length; index++) {
    if (known[index]) chart[index] = terrain.obstacles[index] ? ROCK : FLOOR;
  }
  duel.players.forEach((player, seat) => {
    for (const index of terrain.litBy(player)) {
      if (inSight[index]) chart[index] |= GLOWS[seat] | SEEN;
    }
  });
  for (const index of duel.lights) if (inSight[index]) chart[index] |= VISIBLE_LIGHT;
  return chart;
}
