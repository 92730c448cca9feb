/**
 * Finds a fast clean line with a bounded amount of work, which the desktop's exhaustive search
 * would not allow on a phone. On the line of par it only follows that.
 */

import { hasPoint, minus, type Point, plus, samePoint } from "../../core/points";
import { BEHIND_THE_LINE, type Course, speedOf } from "../rules/course";
import type { Car } from "../rules/state";
import { distancesOf, FAR } from "./distances";
import { Braking, stateKey } from "./sight";

const MAX_STATES = 9000; // that one search goes on from
const KEPT_PER_SPEED = 60; // in each turn. Slow cars are kept too, since the fast ones may all crash
const MAX_STATES_AT_A_JUMP = 150_000;

interface Node {
  at: Point;
  velocity: Point;
  passed: number;
  /** The move now that leads here. */
  first: Point;
  toGo: number;
}

/** Returns the one of `points` that begins the fastest line found, or null if none is clean. */
export function plannedPoint(course: Course, car: Car, points: Point[]): Point | null {
  if (car.excursion) return null;
  const onPar = nextOnParLine(course, car);
  if (onPar && hasPoint(points, onPar)) return onPar;
  const { at } = car;
  const firsts = points
    .filter((to) => !at || course.isClean(at, to))
    .map((to): Node => {
      const startsBehind = hasPoint(course.data.starts, to) ? 0 : course.leastPassed;
      const passed = at ? course.gatesAfterMove(car.passed, at, to)[0] : startsBehind;
      return { at: to, velocity: minus(to, at ?? to), passed, first: to, toGo: 0 };
    });
  return search(course, firsts);
}

function nextOnParLine(course: Course, car: Car): Point | undefined {
  const line = course.data.parLine;
  if (!car.at) return line[0];
  for (let turn = 0, passed = 0; turn + 1 < line.length; turn++) {
    const [here, next] = [line[turn], line[turn + 1]];
    const velocity = minus(here, line[Math.max(0, turn - 1)]);
    if (samePoint(here, car.at) && samePoint(velocity, car.velocity) && passed === car.passed) {
      return next;
    }
    [passed] = course.gatesAfterMove(passed, here, next);
  }
  return undefined;
}

/** A breadth-first search that keeps, of each speed, only the cars that have got furthest. */
function search(course: Course, firsts: Node[]): Point | null {
  const distances = distancesOf(course);
  const seen = new Set(firsts.map((each) => stateKey(course, each.at, each.velocity, each.passed)));
  const turns: Node[][] = [];
  let isBlind = false;
  for (let nodes = firsts, work = 0; nodes.length; nodes = following(course, nodes, seen)) {
    const finisher = nodes.find((node) => course.isFinish(node.passed, node.at));
    if (finisher) return finisher.first;
    for (const node of nodes) node.toGo = distances.toGo(node.at, node.passed);
    nodes.sort((a, b) => a.toGo - b.toGo);
    // Before a gap no distance is known. Then every car is kept, until one has found the run-up.
    isBlind = distances.ahead(nodes[0].at, nodes[0].passed) >= FAR;
    if (!isBlind) nodes = bestOfEachSpeed(nodes);
    turns.push(nodes);
    work += nodes.length;
    if (work > (isBlind ? MAX_STATES_AT_A_JUMP : MAX_STATES)) break;
  }
  if (isBlind) return null;
  const braking = new Braking(course);
  const canStop = (node: Node) => braking.costAfter(node.at, node.velocity, node.passed) < Infinity;
  let best: Node | undefined;
  for (const nodes of turns.reverse()) {
    best = nodes.find((node) => (!best || node.toGo <= best.toGo) && canStop(node)) ?? best;
  }
  return best?.first ?? null;
}

function bestOfEachSpeed(nodes: Node[]): Node[] {
  const counts = new Uint32Array(64);
  return nodes.filter((node) => counts[speedOf(node.velocity)]++ < KEPT_PER_SPEED);
}

/** Returns the states one clean move on that have not been seen. None backs over the start line. */
function following(course: Course, nodes: Node[], seen: Set<number>): Node[] {
  const found: Node[] = [];
  for (const { at, velocity: before, passed: passedBefore, first } of nodes) {
    for (const velocity of course.nextVelocities(at, before)) {
      const to = plus(at, velocity);
      if (!course.isOnTrack(to)) continue;
      const passed = course.gatesAfterMove(passedBefore, at, to)[0];
      const key = stateKey(course, to, velocity, passed);
      if (seen.has(key) || (passed === BEHIND_THE_LINE && passedBefore > passed)) continue;
      seen.add(key);
      if (course.isClean(at, to)) found.push({ at: to, velocity, passed, first, toGo: 0 });
    }
  }
  return found;
}
