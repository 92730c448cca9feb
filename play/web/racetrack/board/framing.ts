/** What the camera shows of a race: the car, its options, and as far ahead as it needs to stop. */

import { type Point, plus, scaled } from "../../core/points";
import type { Framing } from "../../shell/stage/camera";
import { rectAround } from "../../shell/stage/rect";
import type { TrackLevel } from "../data";
import type { Race } from "../rules/state";
import { brakingLine } from "./options";
import { paperOf } from "./track";

export function framingOf(
  level: TrackLevel,
  race: Race,
  seat: number,
  chosenStart?: Point,
): Framing {
  const car = race.cars[seat];
  const { starts } = level.rules;
  const at = car.at ?? chosenStart ?? starts[starts.length >> 1];
  const { startHeading } = level.art;
  const ahead = car.turns
    ? brakingLine(race.course, at, car.velocity).map((point) => plus(point, car.velocity))
    : [plus(at, scaled([Math.cos(startHeading), Math.sin(startHeading)], 4))];
  const whole = paperOf(level);
  return {
    moment: `${seat} ${car.trail.length}`,
    whole,
    roomyZoom: 13,
    wanted: race.turn === null ? whole : rectAround([at, ...ahead], 5),
    needed: race.turn === null ? whole : rectAround([at, plus(at, car.velocity)], 2.5),
    minZoom: race.turn === null ? 0 : 10,
    maxZoom: 22,
  };
}
