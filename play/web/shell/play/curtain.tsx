/** Hides the board while a duel's players hand the device over. */

import { useKeys } from "../keys";
import { Button, Portrait } from "../widgets/button";
import type { Session } from "./session";

/**
 * Its button has no focus, and is far from the last one pressed, so a second press shows nothing.
 */
export function Curtain({ session }: { session: Session }) {
  const seat = session.match.seats[session.viewer];
  const lift = () => session.liftCurtain();
  useKeys((key) => key === String(session.viewer + 1) && lift);
  return (
    <div class="curtain stack">
      <Portrait seat={seat} />
      <div role="alert">
        <h2>
          Hand over to <bdi>{seat.name}</bdi>
        </h2>
      </div>
      <p class="faint">Only one player may see each board.</p>
      <Button class="primary" onClick={lift}>
        <span>
          I am <bdi>{seat.name}</bdi>
        </span>
        <kbd>{session.viewer + 1}</kbd>
      </Button>
    </div>
  );
}
