/** Chooses who plays: how many, their names, and which are bots. */

import { useState } from "preact/hooks";
import {
  BOT_NAMES,
  type BotName,
  MAX_NAME_LENGTH,
  playerKey,
  type Seat,
  withNewSeat,
} from "../../core/seats";
import { capitalised, oneLine, quoted } from "../../core/text";
import { pack } from "../data";
import { changeSettings, settings } from "../settings";
import { Button, Portrait } from "./button";

/** Returns the seat of whoever owns the device. */
export const ownSeat = (): Seat => ({
  ...pack.seats[0],
  name: settings.name || pack.seats[0].name,
});

export const isOwnName = (name: string): boolean =>
  [pack.seats[0].name, settings.name].includes(name);

export const tidyName = (typed: string): string => oneLine(typed).trim();

interface Props {
  min: number;
  max: number;
  startCaption: string;
  /** Returns why the seats cannot play, or "". */
  onStart(seats: Seat[]): string;
}

export function SeatEditor({ min, max, startCaption, onStart }: Props) {
  const [seats, setSeats] = useState(() => {
    const last = settings.seats.length ? settings.seats.slice(0, max) : [ownSeat()];
    return last.length > 1 ? last : withNewSeat(last, pack.seats, null);
  });
  const [problem, setProblem] = useState("");
  const change = (at: number, changes: Partial<Seat>) =>
    setSeats(seats.map((seat, n) => (n === at ? { ...seat, ...changes } : seat)));

  function start(event: Event) {
    event.preventDefault();
    const named = seats.map((seat) => ({ ...seat, name: tidyName(seat.name) }));
    const objection = objectionTo(named);
    if (!objection) changeSettings({ seats: named });
    setProblem(objection || onStart(named));
  }

  return (
    <form class="stack">
      <ul class="rows">
        {seats.map((seat, n) => (
          <li key={seat.colour}>
            <Portrait seat={seat} />
            <input
              type="text"
              class="grows"
              aria-label={`Name of player ${n + 1}`}
              maxLength={MAX_NAME_LENGTH}
              value={seat.name}
              onInput={(event) => change(n, { name: event.currentTarget.value })}
            />
            <select
              aria-label={`Who plays as player ${n + 1}`}
              value={seat.bot ?? ""}
              onChange={(event) =>
                change(n, { bot: (event.currentTarget.value as BotName) || null })
              }
            >
              <option value="">Person</option>
              {BOT_NAMES.map((bot) => (
                <option key={bot} value={bot}>{`${capitalised(bot)} bot`}</option>
              ))}
            </select>
            {seats.length > min && (
              <Button
                icon="close"
                label={`Remove player ${n + 1}`}
                class="plain"
                onClick={() => setSeats(seats.filter((each) => each !== seat))}
              />
            )}
          </li>
        ))}
      </ul>
      {seats.length < max && (
        <Button onClick={() => setSeats(withNewSeat(seats, pack.seats, null))}>Add a player</Button>
      )}
      <p role="alert" class="error">
        {problem}
      </p>
      {/* A host's frame may forbid forms to submit, but Enter in a field still clicks this. */}
      <button type="submit" class="primary" onClick={start}>
        {startCaption}
      </button>
    </form>
  );
}

function objectionTo(seats: Seat[]): string {
  const keys = seats.map(playerKey);
  const twice = seats.find((_, n) => keys.indexOf(keys[n]) < n);
  if (seats.some((seat) => !seat.name)) return "Every player needs a name.";
  if (twice) return `Two players are called ${quoted(twice.name)}. Give each their own name.`;
  return seats.every((seat) => seat.bot) ? "At least one player must be a person." : "";
}
