/**
 * Finds a fast clean line with a bounded amount of work, which the desktop's exhaustive search
 * would not allow on a phone. On the line of par it only follows that.
 */

import { leastBy } from "../../core/ordering";
import { hasPoint, minus, type Point, samePoint, squaredDistance } from "../../core/points";
import type { Gate } from "../data";
import { BEHIND_THE_LINE, type Course, Surface, sideOf, speedOf } from "../rules/course";
import type { Car } from "../rules/state";
import { distancesOf, FAR } from "./distances";
import { Braking, stateKey } from "./sight";

// How many states one search goes on from. The first turns get fewer: a slow car need not see far,
// and the browser has not yet compiled this code for speed.
const MAX_STATES = 4000;
const STATES_PER_TURN = 500;
const MAX_STATES_AT_A_JUMP = 150_000;
// So many are kept in each turn. Slow cars are too, since the fast ones may all crash.
const KEPT_PER_SPEED = 30;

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
  const { at } = car;
  const [parStart = points[0]] = course.data.parLine;
  if (!at) return leastBy(points, (point) => [squaredDistance(point, parStart)]);
  if (car.excursion) return null;
  const onPar = nextOnParLine(course, car);
  if (onPar && hasPoint(points, onPar)) return onPar;
  const firsts = points
    .filter((to) => course.isClean(at, to))
    .map((to): Node => {
      const [passed] = course.gatesAfterMove(car.passed, at, to);
      return { at: to, velocity: minus(to, at), passed, first: to, toGo: 0 };
    });
  return search(course, firsts, Math.min(MAX_STATES, STATES_PER_TURN * (car.turns + 1)));
}

function nextOnParLine(course: Course, car: Car): Point | undefined {
  const line = course.data.parLine;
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
function search(course: Course, firsts: Node[], maxStates: number): Point | null {
  const distances = distancesOf(course);
  const turns: Node[][] = [];
  const kept = new Set<number>();
  let isBlind = false;
  for (let nodes = firsts, work = 0; nodes.length; nodes = following(course, nodes)) {
    for (const node of nodes) {
      const isHome = course.isFinish(node.passed, node.at);
      node.toGo = isHome ? -Infinity : distances.toGo(node.at, node.passed);
    }
    nodes.sort((a, b) => (a.toGo < b.toGo ? -1 : +(a.toGo > b.toGo)));
    // Before a gap no distance is known. Then every car is kept, until one has found the run-up.
    isBlind = nodes[0].toGo > -Infinity && distances.ahead(nodes[0].at, nodes[0].passed) >= FAR;
    nodes = bestOfEachSpeed(course, nodes, kept, isBlind ? Infinity : KEPT_PER_SPEED);
    if (nodes[0]?.toGo === -Infinity) return nodes[0].first;
    turns.push(nodes);
    work += nodes.length;
    if (work > (isBlind ? MAX_STATES_AT_A_JUMP : maxStates)) break;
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

/**
 * Whether a move is clean is the slow question, so it is asked only of those that would be kept.
 */
function bestOfEachSpeed(course: Course, nodes: Node[], kept: Set<number>, most: number): Node[] {
  const counts = new Uint32Array(64);
  return nodes.filter(({ at, velocity, passed }) => {
    const speed = speedOf(velocity);
    if (counts[speed] >= most) return false;
    const key = stateKey(course, at, velocity, passed);
    if (kept.has(key) || !course.isClean(minus(at, velocity), at)) return false;
    kept.add(key);
    counts[speed]++;
    return true;
  });
}

/** Returns the states one move on that are on the track. None backs over the start line. */
function following(course: Course, nodes: Node[]): Node[] {
  const { gates } = course;
  const found: Node[] = [];
  for (const node of nodes) {
    const { at, passed: before, first } = node;
    const mayPassGate =
      gates.length > 0 &&
      (mayCross(course.nextGate(before), node) ||
        mayCross(gates.at(before % gates.length) as Gate, node));
    for (const velocity of course.nextVelocities(at, node.velocity)) {
      const to: Point = [at[0] + velocity[0], at[1] + velocity[1]];
      if (course.surfaceAt(to) === Surface.grass) continue;
      const passed = mayPassGate ? course.gatesAfterMove(before, at, to)[0] : before;
      if (passed !== BEHIND_THE_LINE || before === passed)
        found.push({ at: to, velocity, passed, first, toGo: 0 });
    }
  }
  return found;
}

/** Returns false if none of the car's next moves can reach the straight line through a gate. */
function mayCross(gate: Gate, { at, velocity }: Node): boolean {
  const breadth = Math.abs(gate[1][0] - gate[0][0]) + Math.abs(gate[1][1] - gate[0][1]);
  return Math.abs(sideOf(gate[0], gate[1], at)) <= breadth * (speedOf(velocity) + 1);
}
