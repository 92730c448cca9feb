/** A modal dialog, which is a sheet at the foot of a phone's screen. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button";

export interface Closable {
  onClose(): void;
}

interface Props extends Closable {
  title: string;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [dialog, opener] = [ref.current, document.activeElement as HTMLElement | null];
    // It closes at the end of a tap outside, or that tap would press whatever lies behind.
    let isPressedOutside = false;
    dialog?.addEventListener("pointerdown", ({ target }) => {
      isPressedOutside = target === dialog;
    });
    dialog?.addEventListener(
      "click",
      ({ target }) => isPressedOutside && target === dialog && onClose(),
    );
    dialog?.showModal();
    // Not a button, which a key that was meant for the board would press.
    dialog?.querySelector<HTMLElement>("[data-focus-first]")?.focus();
    dialog?.querySelector<HTMLElement>("textarea:not([readonly])")?.focus();
    return () => {
      dialog?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={ref} aria-label={title} onCancel={onClose}>
      <div class="sheet">
        <header>
          <h2 tabIndex={-1} data-focus-first dir="auto">
            {title}
          </h2>
          <Button icon="close" label="Close" class="plain" onClick={onClose} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmProps extends Closable {
  question: string;
  /** What is lost. */
  warning: string;
  keep: string;
  proceed: string;
  onProceed?(): void;
}

/** Asks before something is lost. */
export function ConfirmDialog({
  question,
  warning,
  keep,
  proceed,
  onProceed,
  onClose,
}: ConfirmProps) {
  return (
    <Dialog title={question} onClose={onClose}>
      <p>{warning}</p>
      <div class="buttons">
        <Button onClick={onClose}>{keep}</Button>
        <Button class="primary" onClick={onProceed}>
          {proceed}
        </Button>
      </div>
    </Dialog>
  );
}
