/** A level's three medals, with what each takes. */

import type { Level, Medal } from "../../core/game";
import { rankOf } from "../../core/medals";
import { capitalised } from "../../core/text";
import { MedalPicture } from "./button";

export function MedalList({ level, won }: { level: Level; won: Medal | null }) {
  return (
    <ul class="rows medals" aria-label="Medals">
      {level.medals.map(({ medal, requirement }) => (
        <li key={medal}>
          <MedalPicture medal={medal} isNamed={false} />
          <b>{capitalised(medal)}</b>
          <span class="grows">{requirement}</span>
          {rankOf(medal) <= rankOf(won) && <b class="good">✓ won</b>}
        </li>
      ))}
    </ul>
  );
}
