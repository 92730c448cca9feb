/** Buttons, and the icons and small pictures that go with them. */

import type { ButtonHTMLAttributes } from "preact";
import type { Medal } from "../../core/game";
import type { Seat } from "../../core/seats";
import { type IconName, pack, pictureUrl } from "../data";

export function Icon({ name, turn = 0 }: { name: IconName; turn?: number }) {
  const style = {
    "--icon": `url("${pictureUrl(`icons/${name}`)}")`,
    transform: `rotate(${turn}rad)`,
  };
  return <span class="icon" style={style} />;
}

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon?: IconName;
  /** The name of a button that has no words on it. */
  label?: string;
}

export function Button({ icon, label, children, ...rest }: Props) {
  return (
    <button type="button" aria-label={label} title={label} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function Portrait({ seat }: { seat: Seat }) {
  return (
    <span class="portrait" style={{ color: `var(--${seat.colour})` }}>
      <img src={pictureUrl(`portraits/${seat.picture}`)} alt="" />
      <svg viewBox="-90 -90 180 180" aria-hidden="true">
        <path d={pack.symbols[seat.symbol]} />
      </svg>
    </span>
  );
}

/** With `isNamed` false, words beside it say what it is. */
export function MedalPicture({
  medal,
  isNamed = true,
}: {
  medal: Medal | null;
  isNamed?: boolean;
}) {
  return (
    medal && (
      <img
        class="medal"
        src={pictureUrl(`medals/${medal}`)}
        alt={isNamed ? `${medal} medal` : ""}
      />
    )
  );
}

export const seatTitle = ({ name, bot }: Seat): string => (bot ? `${name} (${bot} bot)` : name);

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: [value: T, caption: string][];
  onChange(value: T): void;
}

/** A row of buttons of which one is pressed. */
export function Choice<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map(([each, caption], n) => (
        <Button key={n} aria-pressed={each === value} onClick={() => onChange(each)}>
          {caption}
        </Button>
      ))}
    </fieldset>
  );
}
