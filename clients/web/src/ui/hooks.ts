// Reading from the server and writing to it, from a component.
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import { refusalOf } from "../api/refusal";
import { isUnanswered, newRequestId } from "../api/retry";

export interface Query<T> {
  /** The latest answer. It stays while the next is on its way, so that a page does not flicker. */
  data?: T;
  refusal?: Refusal;
  /** `data` answers an earlier question, if any. */
  loading: boolean;
}

/** Runs `read` now and whenever `deps` change, and ignores answers that come too late. */
export function useQuery<T>(read: (signal: AbortSignal) => Promise<T>, deps: unknown[]): Query<T> {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the caller lists what `read` depends on
  const question = useCallback(read, deps);
  const [answer, setAnswer] = useState<{ to?: unknown; data?: T; refusal?: Refusal }>({});
  useEffect(() => {
    const late = new AbortController();
    question(late.signal).then(
      (data) => late.signal.aborted || setAnswer({ to: question, data }),
      (error) => late.signal.aborted || setAnswer({ to: question, refusal: refusalOf(error) }),
    );
    return () => late.abort();
  }, [question]);
  const loading = answer.to !== question;
  return { data: answer.data, refusal: loading ? undefined : answer.refusal, loading };
}

export interface Action {
  /** Runs `write` unless one is under way. A failure becomes `refusal`. */
  run: (write: (requestId: string) => Promise<unknown>) => void;
  busy: boolean;
  refusal?: Refusal;
  clear: () => void;
}

/** A request id is kept until the server answers, so that pressing the button again cannot write twice. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; refusal?: Refusal }>({ busy: false });
  const attempt = useRef({ id: "", running: false }).current;
  const run: Action["run"] = (write) => {
    if (attempt.running) return;
    attempt.running = true;
    attempt.id ||= newRequestId();
    setState((before) => ({ ...before, busy: true }));
    const finish = (refusal: Refusal | undefined, answered: boolean) => {
      attempt.running = false;
      if (answered) attempt.id = "";
      setState({ busy: false, refusal });
    };
    write(attempt.id).then(
      () => finish(undefined, true),
      (error) => finish(refusalOf(error), !isUnanswered(error)),
    );
  };
  return { ...state, run, clear: () => setState(({ busy }) => ({ busy })) };
}
