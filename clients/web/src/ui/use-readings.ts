// For what is read again now and then, with no stream to say when.
import { useEffect, useState } from "preact/hooks";

const READ_AGAIN_MS = 60_000;

/** A count that goes up now and then while the page is in view, and when it comes back into view. */
export function useReadings(): number {
  const [readings, setReadings] = useState(0);
  useEffect(() => {
    const again = () => document.hidden || setReadings((count) => count + 1);
    const timer = setInterval(again, READ_AGAIN_MS);
    document.addEventListener("visibilitychange", again);
    addEventListener("online", again);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", again);
      removeEventListener("online", again);
    };
  }, []);
  return readings;
}
