// The small components that every page is made of.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import { Icon } from "../art/icons";
import { OutboxNotices } from "../outbox/notices";
import { followLink, useClosedByBack } from "./back";
import type { Query } from "./hooks";
import { refusalText } from "./text";

interface Titled {
  title: string;
  children?: ComponentChildren;
}

export function Page({
  title,
  lead,
  tools,
  children,
}: Titled & { lead?: string; tools?: ComponentChildren }) {
  return (
    <div class="page">
      <div class="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p class="quiet">{lead}</p>}
        </div>
        {tools && <div class="row">{tools}</div>}
      </div>
      {children}
    </div>
  );
}

export function Section({ title, children }: Titled) {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Refused({ refusal, id }: { refusal: Refusal | undefined; id?: string }) {
  if (!refusal) return null;
  return (
    <p class="refusal" role="alert" id={id}>
      {refusalText(refusal)} {refusal.rule && <cite>{refusal.rule}</cite>}
    </p>
  );
}

/** For every preview that the server cut short. */
export function StoppedEarly() {
  return (
    <p class="notice">
      This preview stops early, at a roll or a reveal that has not been made. More will happen than
      it shows.
    </p>
  );
}

/** Shows a query's answer, or why there is none. */
export function Loaded<T>({
  query,
  children,
}: {
  query: Query<T>;
  children: (data: T) => ComponentChildren;
}) {
  if (query.refusal) return <Refused refusal={query.refusal} />;
  if (query.data === undefined) return <p class="quiet">Reading the ledger…</p>;
  return <>{children(query.data)}</>;
}

/** A control under its name. */
export function Labelled({ title, children }: Titled) {
  return (
    <label class="field">
      <span class="field-name">{title}</span>
      {children}
    </label>
  );
}

export function Dialog({
  title,
  wide,
  onClose,
  children,
}: Titled & { wide?: boolean; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removing, gives the focus back to whatever opened it.
    return () => element?.close();
  }, []);
  useClosedByBack(onClose);
  // The second half of a double click on whatever opened it would land on one of its controls.
  const clicked = useRef(false);
  const dropSecondClick = (event: MouseEvent) => {
    clicked.current ||= event.detail === 1;
    if (clicked.current || event.detail === 0) return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      onCancel={(event) => event.target === dialog.current && onClose()}
      onClickCapture={dropSecondClick}
      onClick={followLink}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <button type="button" class="icon-button" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
        <OutboxNotices />
      </div>
      {children}
    </dialog>
  );
}

/** A table that scrolls sideways on a phone, by keyboard too. */
export function ScrollingTable({ title, children }: Titled) {
  return (
    <div class="scrolling-table" role="group" aria-label={title} tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}
