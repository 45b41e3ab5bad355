// IndexedDB may be full, switched off or stuck, and none of those may stop the page.

const TIMEOUT_MS = 5000;

/** What `step` gives; nothing if it fails or takes too long. */
export async function attempt<T>(step: () => Promise<T>): Promise<T | undefined> {
  try {
    return await Promise.race([
      step(),
      new Promise<undefined>((resolve) => setTimeout(resolve, TIMEOUT_MS)),
    ]);
  } catch {
    return undefined;
  }
}
