/** The players of a match, each with a few words on how they stand. */

import type { Seat } from "../../core/seats";
import { Portrait } from "./button";

interface Props {
  seats: Seat[];
  viewer: number;
  statusOf(seat: number): string;
}

export function PlayerList({ seats, viewer, statusOf }: Props) {
  return (
    <ul class="rows players" aria-label="Players">
      {seats.map((seat, n) => (
        <li
          key={n}
          class={n === viewer ? "viewer" : ""}
          style={{ "--seat": `var(--${seat.colour})` }}
        >
          <Portrait seat={seat} />
          <span class="grows">
            <b class="one-line" dir="auto">
              {seat.bot ? `${seat.name} (${seat.bot})` : seat.name}
            </b>
            <small>{statusOf(n)}</small>
          </span>
        </li>
      ))}
    </ul>
  );
}
