/**
 * The controls under the thumb: nine large buttons for the nine options, or the choice of a start.
 */

import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../core/ordering";
import { minus, type Point, samePoint } from "../../core/points";
import { ARROWS, useKeys } from "../../shell/keys";
import { Button, Icon } from "../../shell/widgets/button";
import { NINE_OFFSETS } from "../rules/course";
import { type Option, SIGNS, toneOf } from "./options";
import { describeOutlook, describeStep } from "./text";

const HOLD_MS = 450;
const MIDDLE = 4;
const DIGITS = "789456123";
const NAMES = [
  "Up left",
  "Up",
  "Up right",
  "Left",
  "Keep speed",
  "Right",
  "Down left",
  "Down",
  "Down right",
];

interface Props {
  /** There are none while another car is to move. */
  options: Option[];
  chosen?: number;
  /** The option that a lesson or a hint points at. */
  pointedAt?: Point;
  onChoose(index?: number): void;
  onTake(index: number): void;
}

interface PadProps extends Props {
  at: Point;
  /** Whether the next tap may move another person's car. */
  isShared: boolean;
}

export function Pad({ options, chosen, pointedAt, onChoose, onTake, at, isShared }: PadProps) {
  const pad = useRef<HTMLFieldSetElement>(null);
  const press = useRef({ time: 0, wasChosen: false });
  const focus = (index: number) => pad.current?.querySelectorAll("button")[index].focus();

  // Enter then keeps the speed, whichever button it pressed last.
  useLayoutEffect(() => {
    if (chosen === undefined && pad.current?.querySelector(":focus-visible")) focus(MIDDLE);
  });

  useKeys((key) => {
    const from = chosen ?? MIDDLE;
    if (DIGITS.includes(key)) return () => onTake(DIGITS.indexOf(key));
    if (key === "Enter") return () => onTake(from);
    if (!(key in ARROWS)) return undefined;
    const [dx, dy] = ARROWS[key];
    const index = clamp((from % 3) + dx, 0, 2) + 3 * clamp(Math.floor(from / 3) + dy, 0, 2);
    return () => {
      onChoose(index);
      focus(index);
    };
  });

  /** A long press only shows the move. Whoever is slow to lift a finger can press once more. */
  function onClick(index: number, event: MouseEvent) {
    const { time, wasChosen } = press.current;
    const wasHeld = event.detail > 0 && event.timeStamp - time > HOLD_MS;
    if (!wasHeld || wasChosen) onTake(index);
  }

  return (
    <fieldset ref={pad} class="pad" aria-label="Your nine options">
      {NINE_OFFSETS.map(([dx, dy], index) => {
        const option: Option | undefined = options[index];
        const move =
          option &&
          `: move ${describeStep(minus(option.to, at)) || "nowhere"}. ${describeOutlook(option)}`;
        const isPointedAt = samePoint(option?.to, pointedAt);
        return (
          <Button
            key={NAMES[index]}
            aria-label={`${NAMES[index]}${move ?? ""}${isPointedAt ? " Suggested." : ""}`}
            data-repeats={!isShared}
            aria-disabled={!option || !!option.barred}
            class={`${index === chosen ? "chosen" : ""} ${isPointedAt ? "pointed" : ""} ${option ? "" : "waiting"}`}
            onPointerEnter={(event) => event.pointerType === "mouse" && onChoose(index)}
            onPointerLeave={(event) => event.pointerType === "mouse" && onChoose()}
            onPointerDown={({ timeStamp, pointerType }) => {
              press.current = {
                time: timeStamp,
                wasChosen: index === chosen || pointerType === "mouse",
              };
              onChoose(index);
            }}
            onContextMenu={(event) => event.preventDefault()}
            onClick={(event) => onClick(index, event)}
          >
            {dx || dy ? <Icon name="back" turn={Math.atan2(-dy, -dx)} /> : <span class="dot" />}
            {option?.outlook && (
              <svg
                class={`sign ${toneOf(option.outlook)}`}
                viewBox="-32 -32 64 64"
                aria-hidden="true"
              >
                <path d={SIGNS[option.outlook]} />
              </svg>
            )}
          </Button>
        );
      })}
    </fieldset>
  );
}

export function StartPicker({ options, chosen = 0, pointedAt, onChoose, onTake }: Props) {
  const step = (by: number) => () =>
    options.length && onChoose((chosen + by + options.length) % options.length);
  const take = () => onTake(chosen);
  useKeys((key) => {
    if (!(key in ARROWS)) return (key === "Enter" || key === "5") && take;
    return () => {
      step(ARROWS[key][0] + ARROWS[key][1])();
      document.getElementById("start-here")?.focus();
    };
  });
  const isPointedAt = samePoint(options[chosen]?.to, pointedAt);
  const isUpright = options.length > 1 && options[0].to[0] === options[1].to[0];
  const turn = isUpright ? Math.PI / 2 : 0;
  return (
    <fieldset class="pad start-picker" aria-label="Your start point" disabled={!options.length}>
      <Button label="Previous start point" data-repeats="true" onClick={step(-1)}>
        <Icon name="back" turn={turn} />
      </Button>
      <Button label="Next start point" data-repeats="true" onClick={step(1)}>
        <Icon name="back" turn={turn + Math.PI} />
      </Button>
      <Button id="start-here" class={isPointedAt ? "primary pointed" : "primary"} onClick={take}>
        Start here
      </Button>
      <span class="unseen" role="status">
        {options.length > 0 && `Point ${chosen + 1} of ${options.length}`}
      </span>
    </fieldset>
  );
}
