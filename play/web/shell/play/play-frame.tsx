/** The frame round a board: the title bar, and the theme that the game wants. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { uiOf } from "../../boards";
import type { Level } from "../../core/game";
import { useKeys } from "../keys";
import { themeStyle } from "../settings";
import { Button } from "../widgets/button";

interface Props {
  level: Level;
  title?: string;
  subtitle: string;
  onBack(): void;
  buttons?: ComponentChildren;
  children: ComponentChildren;
}

export function PlayFrame({
  level,
  title = level.title,
  subtitle,
  onBack,
  buttons,
  children,
}: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  useKeys((key) => key === "Escape" && onBack);
  return (
    <main class="play" style={uiOf(level).isAlwaysDark ? themeStyle("dark") : undefined}>
      <header>
        <Button icon="back" label="Back" class="plain" onClick={onBack} />
        <div class="grows">
          <h1 ref={heading} class="one-line" tabIndex={-1} dir="auto">
            {title}
          </h1>
          <small class="one-line">{subtitle}</small>
        </div>
        {buttons}
      </header>
      {children}
    </main>
  );
}
