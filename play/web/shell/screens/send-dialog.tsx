/** Gives results as a message to send, under the player's own name. */

import { useMemo, useRef, useState } from "preact/hooks";
import { toMessage } from "../../core/result-line";
import { MAX_NAME_LENGTH } from "../../core/seats";
import { matchOfLine, useLoaded } from "../loading";
import { changeSettings, settings } from "../settings";
import { Button } from "../widgets/button";
import { type Closable, Dialog } from "../widgets/dialog";
import { isOwnName, tidyName } from "../widgets/seat-editor";

interface Props extends Closable {
  /** Their lines. */
  results: string[];
  /** Whether a match with one person in it takes the name that is typed here. */
  asksName?: boolean;
}

export function SendDialog({ results, asksName, onClose }: Props) {
  const { value: matches = [], refusal } = useLoaded(() => Promise.all(results.map(matchOfLine)));
  const [typed, setTyped] = useState(settings.name);
  const [news, setNews] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const nameBox = useRef<HTMLInputElement>(null);
  const name = tidyName(typed);
  // A run that someone has played under a name of their own keeps that.
  const own = useMemo(
    () =>
      matches.filter(
        ({ people, seats }) => asksName && people.length === 1 && isOwnName(seats[people[0]].name),
      ),
    [matches.length],
  );
  // Results are told apart by name, and everyone's first seat has the same one.
  const needsName = own.length > 0 && !name;
  for (const match of name ? own : []) {
    match.seats = match.seats.map((seat) => (seat.bot ? seat : { ...seat, name }));
  }
  const text = needsName ? "" : matches.map(toMessage).join("\n\n");

  const send = (how: () => void) => () => {
    if (!needsName) return how();
    setNews("Type your name first, so that the result is ranked as yours.");
    nameBox.current?.focus();
  };
  function copy() {
    box.current?.select();
    // Unlike `navigator.clipboard`, this works on any host and within another site's frame.
    setNews(
      document.execCommand("copy")
        ? "Copied. Paste it into a chat or a mail."
        : "Copy the selected text.",
    );
  }

  return (
    <Dialog title={results.length > 1 ? "Send your results" : "Send your result"} onClose={onClose}>
      {own.length > 0 && (
        <label class="stack">
          Your name
          <input
            type="text"
            ref={nameBox}
            maxLength={MAX_NAME_LENGTH}
            value={typed}
            onInput={({ currentTarget: { value } }) => {
              setTyped(value);
              setNews("");
              changeSettings({ name: tidyName(value) });
            }}
          />
        </label>
      )}
      <textarea
        ref={box}
        rows={4}
        readOnly
        aria-label="The message"
        value={text}
        placeholder="Your message appears here."
      />
      <p role="status">
        {refusal ?? (news || "Whoever gets it can paste it into this page or into Gridwright.")}
      </p>
      <div class="buttons">
        <Button icon="copy" class="primary" onClick={send(copy)}>
          Copy
        </Button>
        {"share" in navigator && (
          <Button
            onClick={send(() =>
              navigator
                .share({ text })
                .catch(() => setNews("It was not shared. You can copy it instead.")),
            )}
          >
            Share…
          </Button>
        )}
      </div>
    </Dialog>
  );
}
