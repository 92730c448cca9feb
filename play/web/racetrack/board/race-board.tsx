/** The board of a race: the track, and beside it the advice and the controls. */

import { useMemo, useRef, useState } from "preact/hooks";
import { leastBy, sortedBy } from "../../core/ordering";
import { type Point, squaredDistance } from "../../core/points";
import { asSentence } from "../../core/text";
import type { BoardProps } from "../../shell/game-ui";
import { usesTouch } from "../../shell/settings";
import { Stage } from "../../shell/stage/stage";
import { useAnswer } from "../../shell/thinking";
import { Button } from "../../shell/widgets/button";
import { PlayerList } from "../../shell/widgets/player-list";
import type { Outlook, Standings } from "../bots/forecast";
import type { TrackLevel } from "../data";
import type { Action, Race, RaceView } from "../rules/state";
import { isDecided, moveOptions } from "../rules/turns";
import { framingOf } from "./framing";
import type { Option } from "./options";
import { Pad, StartPicker } from "./pad";
import { RacePicture } from "./race-picture";
import { describeOutlook, describePosition, newsOf, statusOf, warningOf } from "./text";

const FINGER_PIXELS = 22;

export function RaceBoard(props: BoardProps<Race, Action, RaceView>) {
  const { match, state: race, count, viewer, act, guide, ghosts = [] } = props;
  const { seats } = match;
  const level = match.level as TrackLevel;
  const car = race.cars[viewer];
  const [picture] = useState(() => new RacePicture(level, seats));
  const outlooks = useAnswer<(Outlook | null)[]>(
    match,
    act && car.at ? { seat: viewer, forecast: "outlooks" } : null,
  );
  const standings = useAnswer<Standings>(
    match,
    act && car.turns ? { seat: viewer, forecast: "standings" } : null,
  );
  const lastStandings = useRef(standings);
  lastStandings.current =
    standings ?? (car.turns && race.turn !== null ? lastStandings.current : undefined);
  const options = useMemo(() => {
    const all = act ? moveOptions(race, viewer) : [];
    const inOrder = car.at ? all : sortedBy(all, ({ to }) => to);
    return inOrder.map((each, n): Option => ({ ...each, outlook: outlooks?.[n] ?? null }));
  }, [race, viewer, !act, outlooks]);
  const news = useMemo(() => newsOf(match, count), [race]);

  // A choice or a refusal lasts only as long as the turn in which it was made.
  const [input, setInput] = useState<{ race?: Race; index?: number; refusal?: string }>({});
  const { index = car.at ? undefined : options.length >> 1, refusal } =
    input.race === race ? input : {};
  const chosen = index === undefined ? undefined : options[index];
  const choose = (to?: number) =>
    setInput({ race, index: to, refusal: to === index ? refusal : "" });
  function take(taken: number) {
    const option = options[taken];
    if (option) setInput({ race, index: taken, refusal: option.barred ? "" : act?.(option.to) });
  }
  function optionNear(point: Point | null, reach: number): number | undefined {
    if (!point || !options.length) return undefined;
    const nearest = leastBy([...options.keys()], (n) => [squaredDistance(options[n].to, point)]);
    return squaredDistance(options[nearest].to, point) <= reach * reach ? nearest : undefined;
  }
  /** A finger hides what it points at, so its first tap only chooses. */
  function onTap(point: Point, { pointerType }: PointerEvent, zoom: number) {
    const near = optionNear(
      point,
      pointerType === "mouse" ? 0.7 : Math.max(0.7, FINGER_PIXELS / zoom),
    );
    if (near !== undefined && (near === index || pointerType === "mouse")) take(near);
    else if (near !== undefined || car.at) choose(near);
  }
  function onHover(point: Point | null) {
    const near = optionNear(point, 0.7);
    if (near !== index && (near !== undefined || car.at)) choose(near);
  }

  const hint = props.hint as Point | undefined;
  const pointedAt = (guide?.move as Point | undefined) ?? guide?.point;
  const warning = refusal
    ? asSentence(refusal)
    : (chosen && describeOutlook(chosen)) ||
      (act && outlooks && warningOf(race, car, options, standings?.mistakes[viewer]));
  const controls = {
    options,
    chosen: index,
    pointedAt: hint ?? pointedAt ?? undefined,
    onChoose: choose,
    onTake: take,
  };
  const position = describePosition(race, viewer, seats);
  return (
    <>
      <Stage
        label={position}
        wholeName="track"
        framing={framingOf(level, race, viewer, chosen?.to)}
        paint={(pen) =>
          picture.paint(pen, { race, viewer, ghosts, options, chosen, hint, pointedAt })
        }
        onTap={onTap}
        onHover={onHover}
      />
      <section
        class={`panel race ${props.children ? "" : "driving"}`}
        style={{ "--seat": `var(--${seats[viewer].colour})` }}
      >
        <div class="report">
          <PlayerList
            seats={seats}
            viewer={viewer}
            statusOf={(n) => statusOf(race, n, lastStandings.current)}
          />
          <div role="status" class="advice">
            {act && <span class="unseen">{position}</span>}
            {warning && (
              <p class={chosen?.outlook === "finish" && !refusal ? "good" : "warning"}>{warning}</p>
            )}
            {news.map((line) => (
              <p key={line}>{line}</p>
            ))}
            {act && !guide && !warning && !news.length && <p class="faint">{instructions(race)}</p>}
          </div>
          {act && isDecided(race) && <Button onClick={() => act("retire")}>Retire</Button>}
        </div>
        {props.children ||
          (car.at ? (
            <Pad {...controls} at={car.at} isShared={match.people.length > 1} />
          ) : (
            <StartPicker {...controls} />
          ))}
      </section>
    </>
  );
}

function instructions({ round }: Race): string {
  if (!round) return "Choose your start point.";
  if (usesTouch())
    return "Each button is one of the circles. Tap it to move, or hold it to look ahead.";
  return "Click a circle, or steer with the number pad, or with the arrow keys and Enter.";
}
