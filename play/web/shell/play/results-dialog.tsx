/** How a match ended: the places, the medal, and what the next medal takes. */

import type { ComponentChildren } from "preact";
import { uiOf } from "../../boards";
import type { Outcome } from "../../core/game";
import { AID_NAMES, type Match } from "../../core/match";
import { bestPerson, medalEarned, rankOf } from "../../core/medals";
import { sortedBy } from "../../core/ordering";
import { capitalised, listInWords, ordinal } from "../../core/text";
import { progressOf } from "../progress";
import { MedalPicture, Portrait, seatTitle } from "../widgets/button";
import { type Closable, Dialog } from "../widgets/dialog";

interface Props extends Closable {
  match: Match;
  isNewBest: boolean;
  children: ComponentChildren;
}

export function ResultsDialog({ match, isNewBest, onClose, children }: Props) {
  const ui = uiOf(match.level);
  const { places } = match.outcome as Outcome;
  const person = bestPerson(match);
  const { best } = progressOf(match.level);
  return (
    <Dialog title={ui.headline(match) || headlineOf(match)} onClose={onClose}>
      <div class="award">
        <MedalPicture medal={medalEarned(match, person)} isNamed={false} />
        <p>
          {medalNews(match, person)}
          {best && (
            <small>{`${isNewBest ? "New personal best" : "Your best"}: ${best.text}`}</small>
          )}
        </p>
      </div>
      <ol class="rows">
        {sortedBy([...places.keys()], (seat) => [places[seat]]).map((seat) => (
          <li key={seat}>
            {places.length > 1 && <b>{ordinal(places[seat])}</b>}
            <Portrait seat={match.seats[seat]} />
            <span class="grows">
              <bdi>{seatTitle(match.seats[seat])}</bdi>
              <small>{match.resigned.includes(seat) ? "resigned" : ui.verdict(match, seat)}</small>
            </span>
          </li>
        ))}
      </ol>
      <div class="figures">
        {ui.figures(match, person).map(([figure, caption]) => (
          <p key={caption}>
            <b>{figure}</b> <small>{caption}</small>
          </p>
        ))}
      </div>
      <div class="buttons">{children}</div>
    </Dialog>
  );
}

function headlineOf({ outcome, seats }: Match): string {
  const names = outcome?.winners.map((seat) => seats[seat].name) ?? [];
  if (seats.length === 1) return names.length ? "Finished!" : "Game over";
  if (names.length > 1) return `${listInWords(names)} share the win`;
  return names.length ? `${names[0]} wins!` : "A draw";
}

function medalNews(match: Match, seat: number): string {
  const aids = match.aidsOf(seat).map((aid) => AID_NAMES[aid]);
  if (aids.length) return `This was practice, with ${listInWords(aids)}, so it wins no medal.`;
  const needsBot = match.game.minSeats > 1 && match.people.length === match.seats.length;
  if (needsBot) return "Medals are won against bots.";
  const medal = medalEarned(match, seat);
  const next = match.level.medals.find((each) => rankOf(each.medal) > rankOf(medal));
  const forWhom = match.people.length > 1 ? ` for ${match.seats[seat].name}` : "";
  const won = medal ? `${capitalised(medal)} medal${forWhom}!` : "No medal this time.";
  const lacking = next && match.game.shortfall(match, seat, next);
  return lacking ? `${won} ${capitalised(next.medal)} needs ${lacking}.` : won;
}
