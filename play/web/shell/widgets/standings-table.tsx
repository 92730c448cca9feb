/** The table of a series, or of the results that friends have sent. */

import { type Run, rankPlayers } from "../../core/standings";
import { ordinal } from "../../core/text";
import { pack } from "../data";
import { Portrait, seatTitle } from "./button";

/** There is a list of runs for each of the pack's levels. */
export function StandingsTable({ runsByLevel }: { runsByLevel: Run[][] }) {
  const played = [...pack.levels.keys()].filter((n) => runsByLevel[n].length);
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            <th aria-label="Place" />
            <th>Player</th>
            <th>Points</th>
            {played.map((n) => (
              <th key={n} dir="auto">
                {pack.levels[n].title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rankPlayers(runsByLevel, pack.points).map(({ place, player, points, placings }) => (
            <tr key={seatTitle(player)}>
              <td>{ordinal(place)}</td>
              <th scope="row">
                <Portrait seat={player} /> <bdi>{seatTitle(player)}</bdi>
              </th>
              <td>
                <b>{points}</b>
              </td>
              {played.map((n) => (
                <td key={n}>
                  {placings[n]?.points ?? "–"}
                  <small>{placings[n]?.run.text}</small>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
