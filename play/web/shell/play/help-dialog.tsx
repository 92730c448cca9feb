/** A game's rules in brief, the level's medals, and the keys. */

import { uiOf } from "../../boards";
import type { Level } from "../../core/game";
import { pack } from "../data";
import { medalOf } from "../progress";
import { usesTouch } from "../settings";
import { type Closable, Dialog } from "../widgets/dialog";
import { MedalList } from "../widgets/medal-list";

export function HelpDialog({ level, onClose }: Closable & { level: Level }) {
  const { help, keys } = uiOf(level);
  const camera: [string, string][] = usesTouch()
    ? [["Looking round", "Drag the board to move it, and pinch to zoom."]]
    : [
        ...keys,
        ["Z; +, −", "Show the whole board; zoom. You can also drag it, and use the wheel."],
      ];
  return (
    <Dialog title={`How to play ${pack.games[level.game].title}`} onClose={onClose}>
      <dl>
        {[...help, ...camera].map(([heading, text]) => (
          <div key={heading}>
            <dt>{heading}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <MedalList level={level} won={medalOf(level)} />
    </Dialog>
  );
}
