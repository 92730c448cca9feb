/** Paints one moment of a race, layer on layer. */

import { type Point, samePoint } from "../../core/points";
import type { Seat } from "../../core/seats";
import type { Ghost } from "../../shell/game-ui";
import { theme } from "../../shell/settings";
import { type Pen, withAlpha } from "../../shell/stage/pen";
import type { TrackLevel } from "../data";
import { isRacing, type Race } from "../rules/state";
import { legalPoints } from "../rules/turns";
import { Odometer, paintCar, paintGhost, paintName, paintTrail, positionAlong } from "./cars";
import {
  type Option,
  paintOption,
  paintPreview,
  paintRivalsOptions,
  paintVelocity,
} from "./options";
import { paintMinimap, paintSprintSigns, paintTrack, trackColours } from "./track";

// A phone has no room for a list of the cars, so bots bear their names while they set off.
const NAMED_ROUNDS = 3;

export interface Moment {
  race: Race;
  viewer: number;
  ghosts: Ghost[];
  /** The viewer's, while it is their turn. */
  options: Option[];
  chosen?: Option;
  hint?: Point;
  pointedAt?: Point | null;
}

export class RacePicture {
  private readonly odometers: Odometer[];
  private readonly ghostOdometer = new Odometer();

  constructor(
    private readonly level: TrackLevel,
    private readonly seats: Seat[],
  ) {
    this.odometers = seats.map(() => new Odometer());
  }

  /** Returns whether a car is still on its way. */
  paint(pen: Pen, moment: Moment): boolean {
    const { level } = this;
    const { race, viewer, ghosts } = moment;
    const cars = race.cars
      .map((car, n) => ({
        car,
        seat: this.seats[n],
        steps: this.odometers[n].read(car.trail.length - 1),
      }))
      .filter(({ car, steps }) => car.at && steps >= 0);
    const turns = race.cars[viewer].turns;
    const ghostTurns = this.ghostOdometer.read(turns);

    paintTrack(pen, level);
    paintSprintSigns(pen, level, race.round === 0);
    for (const [n, ghost] of ghosts.entries())
      paintGhost(pen, ghost, n, ghostTurns, level.art.startHeading);
    for (const { car, seat, steps } of cars) paintTrail(pen, car, seat, steps);
    for (const { car, seat, steps } of cars)
      paintCar(pen, car, seat, steps, level.art.startHeading);
    for (const { car, seat, steps } of cars) {
      const isNamed = seat !== this.seats[viewer] && (!seat.bot || race.round <= NAMED_ROUNDS);
      if (isNamed) paintName(pen, car, seat, steps);
    }
    if (race.turn !== null) this.paintOptions(pen, moment);
    const dots = cars.map(({ car, seat, steps }): [Point, string] => [
      positionAlong(
        car.trail.map((step) => step.to),
        steps,
      ),
      theme()[seat.colour],
    ]);
    const own = cars.findIndex(({ seat }) => seat === this.seats[viewer]);
    paintMinimap(pen, level, [...dots, ...dots.slice(own, own + 1)]);
    return (
      ghostTurns < turns ||
      race.cars.some(
        (car, n) => this.odometers[n].read(car.trail.length - 1) < car.trail.length - 1,
      )
    );
  }

  private paintOptions(pen: Pen, { race, viewer, options, chosen, hint, pointedAt }: Moment): void {
    const { course, cars } = race;
    const car = cars[viewer];
    const colourOf = (seat: number) => theme()[this.seats[seat].colour];
    const colour = colourOf(viewer);
    if (course.gates.length && race.round && isRacing(car)) {
      pen.line(course.nextGate(car.passed), withAlpha(colour, 0.35), pen.atLeast(0.6, 6));
    }
    const rivals = [...cars.keys()].filter(
      (n) => race.round && !cars[n].waits && (n !== viewer || !options.length),
    );
    paintRivalsOptions(
      pen,
      rivals.map((seat) => [legalPoints(race, seat), colourOf(seat)]),
    );
    if (car.at && options.length) paintVelocity(pen, car.at, car.velocity, colour);
    if (car.at && chosen && !chosen.barred) paintPreview(pen, course, car.at, chosen.to, colour);
    for (const option of options)
      paintOption(pen, option, colour, samePoint(option.to, chosen?.to), car.at);
    if (hint) {
      pen.symbol("star", hint, 0.42, trackColours().ink);
      pen.symbol("star", hint, 0.32, "#ffc928");
    }
    if (pointedAt) pen.pointer(pointedAt, 0.62, theme());
  }
}
