// Reading from the server and writing to it, from a component.
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import { refusalOf } from "../api/refusal";
import { isUnanswered, pause } from "../api/retry";
import { useOutbox } from "../outbox/context";
import type { Kind, ReplyOf, RequestOf } from "../outbox/writes";

const ASK_AGAIN_MS = 2000;

export interface Query<T> {
  /** The latest answer. It stays while the next is on its way, so that a page does not flicker. */
  data?: T;
  refusal?: Refusal;
  /** `data` answers an earlier question, if any. */
  loading: boolean;
}

/** Runs `read` now and whenever `deps` change, until the server answers. Answers that come too late are ignored. */
export function useQuery<T>(read: (signal: AbortSignal) => Promise<T>, deps: unknown[]): Query<T> {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the caller lists what `read` depends on
  const question = useCallback(read, deps);
  const [answer, setAnswer] = useState<{ to?: unknown; data?: T; refusal?: Refusal }>({});
  useEffect(() => {
    const late = new AbortController();
    const ask = () =>
      void question(late.signal).then(
        (data) => late.signal.aborted || setAnswer({ to: question, data }),
        async (error) => {
          if (late.signal.aborted) return;
          setAnswer({ to: question, refusal: refusalOf(error) });
          if (!isUnanswered(error)) return;
          await pause(ASK_AGAIN_MS, late.signal);
          if (!late.signal.aborted) ask();
        },
      );
    ask();
    return () => late.abort();
  }, [question]);
  const loading = answer.to !== question;
  return { data: answer.data, refusal: loading ? undefined : answer.refusal, loading };
}

/** Puts a write in the outbox. A reply that was lost may come empty. */
export type Send = <K extends Kind>(kind: K, request: RequestOf<K>) => Promise<Partial<ReplyOf<K>>>;

export interface Action {
  /** Runs `work` unless it is busy. A failure becomes `refusal`. */
  run: (work: (send: Send) => Promise<unknown>) => void;
  /** It ends when a write is late, though the work still waits for the outcome. */
  busy: boolean;
  refusal?: Refusal;
  /** For when the form has changed: drops the refusal, and leaves a late write to the outbox. */
  clear: () => void;
}

export function useAction(): Action {
  const outbox = useOutbox();
  const [state, setState] = useState<{ busy: boolean; refusal?: Refusal }>({ busy: false });
  const latest = useRef({ busy: false, leave: new AbortController() }).current;
  useEffect(() => () => latest.leave.abort(), [latest]);

  const run: Action["run"] = (work) => {
    if (latest.busy) return;
    latest.leave.abort();
    const { signal } = (latest.leave = new AbortController());
    const show = (busy: boolean, refusal?: Refusal) => {
      if (signal.aborted) return;
      latest.busy = busy;
      setState({ busy, refusal });
    };
    latest.busy = true;
    setState((before) => ({ ...before, busy: true }));
    work((kind, request) =>
      outbox.send(kind, request, { signal, onWaiting: () => show(false) }),
    ).then(
      () => show(false),
      (error) => show(false, refusalOf(error)),
    );
  };
  const clear = useCallback(() => {
    if (!latest.busy) latest.leave.abort();
    setState(({ busy }) => ({ busy }));
  }, [latest]);
  return { ...state, run, clear };
}
