/** The frame of every screen that is not a board, and the parts that such screens share. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { asSentence, capitalised, listInWords, quoted } from "../../core/text";
import { pack, pictureUrl } from "../data";
import { go } from "../navigation";
import { changeSettings, reducesMotion, settings, THEME_NAMES } from "../settings";
import { isStorageRefused } from "../storage";
import { Button, Choice } from "../widgets/button";
import { Dialog } from "../widgets/dialog";

interface Props {
  title: string;
  onBack?(): void;
  children: ComponentChildren;
}

export function Page({ title, onBack, children }: Props) {
  const [showsLook, setShowsLook] = useState(false);
  return (
    <main class="page">
      <header>
        {onBack && <Button icon="back" label="Back" class="plain" onClick={onBack} />}
        <h1 tabIndex={-1} dir="auto">
          {title}
        </h1>
        <Button class="plain" onClick={() => setShowsLook(true)}>
          Look
        </Button>
      </header>
      <StorageWarning />
      {children}
      {showsLook && (
        <Dialog title="Look" onClose={() => setShowsLook(false)}>
          <LookSettings />
        </Dialog>
      )}
    </main>
  );
}

export function StorageWarning() {
  if (!isStorageRefused()) return null;
  return (
    <p class="notice">
      This browser does not let the page store anything, so a reload loses your progress.
    </p>
  );
}

export function LookSettings() {
  return (
    <>
      <Choice
        label="Colours"
        value={settings.theme}
        options={THEME_NAMES.map((name) => [
          name,
          name === "system" ? "Automatic" : capitalised(name),
        ])}
        onChange={(theme) => changeSettings({ theme })}
      />
      <label class="switch">
        <input
          type="checkbox"
          checked={reducesMotion()}
          onChange={() => changeSettings({ reducesMotion: !reducesMotion() })}
        />
        Reduce motion
      </label>
    </>
  );
}

export function Trouble({ reason, onLeave }: { reason: string; onLeave(): void }) {
  return (
    <Page title="This cannot be shown" onBack={onLeave}>
      <p role="alert">{asSentence(reason)}</p>
    </Page>
  );
}

export function LessonButton({ game }: { game: string }) {
  return (
    <Button class="banner" onClick={() => go("lesson", game)}>
      <img src={pictureUrl(`covers/${game}`)} alt="" />
      <span>
        <b>Learn {pack.games[game].title}</b>
        <small>Two minutes. {pack.games[game].pitch}</small>
      </span>
    </Button>
  );
}

export function Footer() {
  const names = pack.leftOut.map(({ title, game }) => `${quoted(title)} (${game})`);
  return (
    <footer>
      {names.length > 0 && <p>This page cannot play {listInWords(names)}.</p>}
      {pack.licence && <p dir="auto">Licence: {pack.licence}</p>}
      <p>
        Made with Gridwright, which opens this file with all its levels. The page uses no network,
        and keeps your progress in this browser alone.
      </p>
    </footer>
  );
}
