import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  isWide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, isWide, onClose, children }: Props) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const opened = dialog.current;
    opened?.showModal();
    // Closing the dialog gives the focus back to whatever opened it.
    return () => opened?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={isWide ? "large" : ""}
      aria-labelledby={id}
      onClose={onClose}
      onMouseDown={(event) => {
        if (event.target === dialog.current) onClose();
      }}
    >
      <div class="dialog-body">
        <div class="space-between dialog-header">
          <h2 id={id}>{title}</h2>
          <button onClick={onClose}>Close</button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
